// The stamp's way from scene to scene. Its cells are numbers in one scene's tile sets, and the next scene may
// number the same set otherwise, or lack it.
/** @import { Scene, Stamp } from '../core/types.js' */
import { followMoves } from '../core/files.js';
import { on, state } from '../core/state.js';
import { tilesetLayout } from '../scene/art.js';
import { NUMBER_MASK, tileOf } from '../scene/cells.js';
import { GAP, stampOf } from '../scene/stamps.js';

/** @typedef {Scene['tilesets']} Tilesets */

const NO_STAMP = stampOf([[0]]);

/** What was last chosen, and where. @type {{stamp: Stamp, tilesets: Tilesets} | null} */
let chosen = null;
/** What this file last made the stamp. If it is another now, one has been chosen since. */
let carried = state.stamp;
/** @type {Tilesets} */
let shownTilesets = [];

/** @param {Stamp} stamp @param {Tilesets} from @param {Tilesets} to */
function renumbered(stamp, from, to) {
    /** @param {number} cell */
    const renumber = (cell) => {
        const old = from.findLast((set) => set.first <= (cell & NUMBER_MASK));
        const same = to.find((set) => set.file === old?.file && set.first === old.first);
        const fresh = same ?? to.find((set) => set.file === old?.file);
        return cell === GAP ? GAP : old && fresh ? cell - old.first + fresh.first : NaN;
    };
    const rows = stamp.rows.map((row) => row.map(renumber));
    return rows.flat().some(Number.isNaN) ? NO_STAMP : { ...stamp, rows };
}

on(['document'], () => {
    if (state.stamp !== carried) {
        chosen = { stamp: state.stamp, tilesets: shownTilesets };
    }
    shownTilesets = state.scene?.tilesets ?? [];
    state.stamp = carried = chosen
        ? renumbered(chosen.stamp, chosen.tilesets, shownTilesets)
        : stampOf([[shownTilesets[0]?.first ?? 0]]);
});

followMoves((moved) => {
    /** @param {Tilesets} sets */
    const followed = (sets) => sets.map((set) => ({ ...set, file: moved(set.file) }));
    shownTilesets = followed(shownTilesets);
    chosen &&= { ...chosen, tilesets: followed(chosen.tilesets) };
});

/** Whether the scene has every tile of the stamp. @param {Scene} scene */
export function hasStamp(scene) {
    return state.stamp.rows.flat().every((cell) => {
        const { type, index } = tileOf(scene, cell);
        return cell === GAP || (type && index < (tilesetLayout(type)?.count ?? Infinity));
    });
}
