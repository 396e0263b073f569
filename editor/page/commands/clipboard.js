// Cut, copy, paste and duplicate. A copy lands within the scene, and never exactly on its like.
/** @import { Fields, Item, Operation, Point, Pointer, Scene } from '../core/types.js' */
import { edit } from '../core/documents.js';
import { followMoves } from '../core/files.js';
import { relative, resolve } from '../core/paths.js';
import { itemsOf, layerNumbered, requireShown, select } from '../core/selection.js';
import { state } from '../core/state.js';
import { camera, groundInView } from '../scene/camera.js';
import { apply, boundsOf, boxesMeet, minus, plus, polygonOf, tidyPoint } from '../scene/geometry.js';
import { extentOf } from '../scene/lattice.js';
import { gridStep, snapper } from '../scene/snap.js';
import { moved } from '../tools/changes.js';
import { addMissingLayers, addToLayer } from './layers.js';

/**
 * Items, each with the file of its type and the key of its layer, and the scene that their paths start from.
 * @typedef {Item & {file?: string, layerKey?: string}} Copy
 * @typedef {{items: Copy[], from: string}} Copies
 */

const MOST_STEPS_ASIDE = 64;
/** @type {Point[]} */
const WAYS_ASIDE = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
];

/** @type {Copies} */
let clipboard = { items: [], from: '' };

followMoves((pathNow) => {
    const { items, from } = clipboard;
    /** @param {Fields} script */
    const followed = (script) => ({
        ...script,
        file: relative(pathNow(from), pathNow(resolve(from, script.file))),
    });
    clipboard = {
        from: pathNow(from),
        items: items.map((item) => ({
            ...item,
            file: item.file && pathNow(item.file),
            record: { ...item.record, script: item.record.script?.map(followed) },
        })),
    };
});

export const hasClipboard = () => clipboard.items.length > 0;

/** @param {Set<string>} selection @returns {Copies} */
function copiesOf(selection) {
    const items = itemsOf(selection, 'placement', 'shape').map((item) => ({
        ...item,
        file: state.scene?.uses.get(item.record.type),
        layerKey: layerNumbered(item.layer)?.key,
    }));
    return { items, from: state.draft?.file ?? '' };
}

/** @param {Item} item @returns {Point[]} */
const pointsOf = ({ type, record }) => (type === 'shape' ? polygonOf(record) : [record.at ?? [0, 0]]);

/** The box around them on the ground, in which an object takes a pixel. @param {Item[]} items */
const boxAround = (items) =>
    boundsOf(
        items.flatMap((item) =>
            item.type === 'shape' ? pointsOf(item) : [pointsOf(item)[0], plus(pointsOf(item)[0], [1, 1])],
        ),
    );

/**
 * The nearest offset, by steps of the grid, that leaves the box within the scene.
 * @param {Scene} scene @param {number[]} box @param {Point} offset
 */
function keptInside(scene, box, offset) {
    const [extent, step] = [extentOf(scene.lattice, scene.size), gridStep(scene)];
    const kept = offset.map((wanted, axis) => {
        /** @param {number} excess */
        const stepsOver = (excess) => Math.max(0, Math.ceil(excess / step[axis])) * step[axis];
        const pulledBack = wanted - stepsOver(box[axis] + box[axis + 2] + wanted - extent[axis]);
        return pulledBack + stepsOver(-(box[axis] + pulledBack));
    });
    return /** @type {Point} */ (kept);
}

/**
 * The offset nearest to the wanted one at which no copy lies on its like.
 * @param {Scene} scene @param {Copy[]} items @param {Point} wanted @param {(item: Copy) => Item | undefined} layerOf
 * @param {boolean} staysInside
 */
function freeOffset(scene, items, wanted, layerOf, staysInside) {
    /** @param {Item} item @param {unknown[]} kind @param {Point} offset */
    const spotOf = (item, kind, offset) =>
        [kind, pointsOf(item).map((point) => tidyPoint(plus(point, offset)))].join();
    const taken = new Set(
        itemsOf(scene.items.keys(), 'placement', 'shape').map((item) =>
            spotOf(item, [item.layer, scene.uses.get(item.record.type)], [0, 0]),
        ),
    );
    const [box, [across, down]] = [boxAround(items), gridStep(scene)];
    const candidates = WAYS_ASIDE.flatMap(([x, y]) =>
        Array.from({ length: MOST_STEPS_ASIDE }, (_, count) =>
            plus(wanted, [count * x * across, count * y * down]),
        ),
    ).map((offset) => (staysInside ? keptInside(scene, box, offset) : offset));
    /** @param {Point} offset */
    const isFree = (offset) =>
        !items.some((item) => taken.has(spotOf(item, [layerOf(item)?.layer, item.file], offset)));
    return candidates.find(isFree) ?? candidates[0];
}

/**
 * @param {Copies} copies @param {Point} offset @param {(item: Copy) => Item | undefined} layerOf
 * @returns {Operation[]}
 */
function copyOperations({ items, from }, offset, layerOf) {
    /** @param {Fields} script */
    const rebased = (script) => ({
        ...script,
        file: relative(state.draft?.file ?? '', resolve(from, script.file)),
    });
    return items.map((item) => {
        const layer = layerOf(item);
        requireShown(layer);
        const [at, value] = [layer?.at ?? [], { ...item.record, ...moved(item, offset) }];
        return item.type === 'shape'
            ? { do: 'add', at, key: 'shape', value }
            : {
                  do: 'place',
                  at,
                  file: item.file,
                  value: { ...value, script: item.record.script?.map(rebased) },
              };
    });
}

/** In another scene, that is the layer of the same number. @param {Copy} item */
const ownLayer = (item) => state.scene?.items.get(item.layerKey ?? '') ?? layerNumbered(item.layer);

export function duplicate() {
    const { selection } = state;
    const operations = () => {
        const [{ scene }, copies] = [state, copiesOf(selection)];
        if (!scene || copies.items.length === 0) {
            return [];
        }
        // What was put outside on purpose has its copies there too.
        const isInside = !keptInside(scene, boxAround(copies.items), [0, 0]).some(Boolean);
        return copyOperations(copies, freeOffset(scene, copies.items, [0, 0], ownLayer, isInside), ownLayer);
    };
    return edit('Duplicate', operations, true);
}

/**
 * To the pointer. Without one, nowhere if the copies are in view, and else to the middle of the view.
 * @param {Scene} scene @param {Item[]} items @param {Pointer | null} pointer @returns {Point}
 */
function wayOfPaste(scene, items, pointer) {
    if (!pointer && boxesMeet(boxAround(items), groundInView(scene))) {
        return [0, 0];
    }
    const target = pointer?.ground ?? apply(scene.toMap.inverse(), [camera.x, camera.y]);
    const [x, y] = boxAround(items.slice(0, 1));
    return minus(snapper(scene)(target, pointer?.event ?? new MouseEvent('click')), [x, y]);
}

/**
 * Things of one layer go into the active layer, and things of several keep theirs.
 * @param {Pointer | null} pointer
 */
export function paste(pointer) {
    const copies = clipboard;
    const { items } = copies;
    /** @param {(item: Copy) => Item | undefined} layerOf */
    const operations = (layerOf) => {
        const { scene } = state;
        const offset = scene && freeOffset(scene, items, wayOfPaste(scene, items, pointer), layerOf, true);
        return offset ? copyOperations(copies, offset, layerOf) : [];
    };
    if (items.every((item) => item.layer === items[0].layer)) {
        return addToLayer('Paste', () => operations(() => layerNumbered(state.layer)));
    }
    addMissingLayers(items.filter((item) => !ownLayer(item)).map((item) => item.layer));
    return edit('Paste', () => operations(ownLayer), true);
}

export function copy() {
    clipboard = copiesOf(state.selection);
}

/** Removes just what it has copied. */
export function cut() {
    const { selection } = state;
    copy();
    select([]);
    return edit('Cut', () => {
        // Edits that were under way may have moved or replaced them.
        const copies = copiesOf(selection);
        Object.assign(clipboard, copies.items.length > 0 ? copies : {});
        return copies.items.map(({ at }) => ({ do: 'remove', at }));
    });
}
