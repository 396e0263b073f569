// The terrain brush, and its part of the Tiles palette.
/** @import { Fields, ObjectType, Point, Pointer, Scene } from '../core/types.js' */
import { box, contextOf, element, iconButton, span } from '../core/dom.js';
import { followMoves } from '../core/files.js';
import { on, state } from '../core/state.js';
import { editTerrain } from '../form/terrain.js';
import { drawPictureWithin, tilePicture } from '../scene/art.js';
import { mapToScreen } from '../scene/camera.js';
import { apply, cornersOf, plus } from '../scene/geometry.js';
import { COLOURS, strokePath, tracePolygon } from '../scene/pen.js';
import { fillTerrain, fromSquares, marksOf, paintTerrain, terrainOf, toSquares } from '../scene/terrain.js';
import { showPanel } from '../shell/docks.js';
import { notify, showFailure } from '../shell/notices.js';
import { activeGrid, beginStroke, drawPainting, paintingOf, requireTilesShown } from './paint.js';
import { addTool, useTool } from './tools.js';

const SWATCH_SIDE = 24;
/** A larger stroke is worked out only when it ends. */
const MOST_PREVIEWED_SQUARES = 16384;

/** @type {{file: string, name: string, material: number} | null} */
let chosen = null;
/** @type {{record: Fields, first: number, terrain: ReturnType<typeof terrainOf>} | null} */
let prepared = null;

/** The one that was chosen, or else the scene's first. @param {Scene} scene */
function brushIn(scene) {
    const all = scene.tilesets.flatMap(({ first, file }) =>
        (state.types.get(file)?.tileset?.terrain ?? []).map((/** @type {Fields} */ record) => ({
            first,
            file,
            record,
        })),
    );
    const same = all.find(({ file, record }) => file === chosen?.file && record.name === chosen?.name);
    const found = same ?? all[0];
    if (!found) {
        return null;
    }
    if (!prepared || prepared.record !== found.record || prepared.first !== found.first) {
        prepared = { ...found, terrain: terrainOf(found.record, found.first) };
    }
    const { terrain } = /** @type {NonNullable<typeof prepared>} */ (prepared);
    const material = Math.min(same && chosen ? chosen.material : 1, terrain.materialCount);
    return { file: found.file, name: found.record.name, terrain, material };
}

/** The cell under the pointer or, for a terrain of corners, the nearest corner. @param {Scene} scene @param {Pointer} pointer @param {boolean} hasEdges */
function squareAt(scene, { ground }, hasEdges) {
    const grid = activeGrid(scene);
    const point = toSquares(grid.lattice, apply(grid.toMap.inverse().multiply(scene.toMap), ground));
    return /** @type {Point} */ (point.map(hasEdges ? Math.floor : Math.round));
}

/** Each shares an edge with the one before, so that a road has no gaps. @param {Point} from @param {Point} to */
function squaresBetween([x, y], to) {
    const [across, down] = [to[0] - x, to[1] - y];
    /** @type {Point[]} */
    const squares = [[x, y]];
    for (let [stepsX, stepsY] = [0, 0]; stepsX < Math.abs(across) || stepsY < Math.abs(down);) {
        if ((stepsX + 0.5) * Math.abs(down) < (stepsY + 0.5) * Math.abs(across)) {
            stepsX++;
        } else {
            stepsY++;
        }
        squares.push([x + stepsX * Math.sign(across), y + stepsY * Math.sign(down)]);
    }
    return squares;
}

/** @param {MouseEvent} event */
const erases = (event) => event.ctrlKey || event.metaKey;

/** @param {Pointer} start @param {Scene} scene @param {NonNullable<ReturnType<typeof brushIn>>} brush */
function dragTerrain(start, scene, { terrain, material }) {
    const stroke = beginStroke(scene, erases(start.event) ? 'Erase terrain' : 'Paint terrain');
    const { grid } = stroke;
    const first = squareAt(scene, start, terrain.hasEdges);
    /** @type {Map<string, Point>} */
    const visited = new Map([[first.join(), first]]);
    let last = first;
    const paint = () => {
        const laid = erases(start.event) ? 0 : material;
        const cells = start.event.shiftKey
            ? fillTerrain(grid, terrain, laid, first, last)
            : paintTerrain(grid, terrain, { material: laid, squares: [...visited.values()] });
        stroke.show(paintingOf(grid, cells));
    };
    paint();
    return {
        cancel: stroke.cancel,
        /** @param {Pointer} pointer */
        move(pointer) {
            const next = squareAt(scene, pointer, terrain.hasEdges);
            const hasMoved = next.join() !== last.join();
            squaresBetween(last, next).forEach((square) => visited.set(square.join(), square));
            last = next;
            const size = start.event.shiftKey
                ? Math.abs((last[0] - first[0]) * (last[1] - first[1]))
                : visited.size;
            if (hasMoved && size <= MOST_PREVIEWED_SQUARES) {
                paint();
            }
        },
        finish() {
            paint();
            stroke.finish();
        },
    };
}

addTool({
    id: 'terrain',
    title: 'Paint a terrain',
    key: 'T',
    hint: 'Drag to paint a terrain, and its edges and corners follow. With Shift, a rectangle; with Ctrl, erase.',
    press(pointer, scene) {
        const brush = brushIn(scene);
        if (scene.lattice.kind === 'hexagonal') {
            return notify('Terrains are for squares and diamonds, and this scene has hexagons.', 'error');
        }
        if (!brush?.terrain.pieces.length) {
            showPanel('tiles');
            return notify('Mark the tiles of a terrain first, with Add terrain under Tiles.', 'error');
        }
        try {
            requireTilesShown();
        } catch (failure) {
            return showFailure(failure);
        }
        return dragTerrain(pointer, scene, brush);
    },
    draw(context, scene, pointer) {
        const brush = brushIn(scene);
        if (!pointer || !brush || scene.lattice.kind === 'hexagonal') {
            return;
        }
        const [grid, { terrain, material }] = [activeGrid(scene), brush];
        const square = squareAt(scene, pointer, terrain.hasEdges);
        if (!erases(pointer.event)) {
            context.globalAlpha = 0.8;
            drawPainting(
                context,
                scene,
                grid,
                paintingOf(grid, paintTerrain(grid, terrain, { material, squares: [square] })),
            );
            context.globalAlpha = 1;
        }
        const outline = cornersOf([...plus(square, terrain.hasEdges ? [0, 0] : [-0.5, -0.5]), 1, 1]);
        context.beginPath();
        tracePolygon(
            context,
            mapToScreen().multiply(grid.toMap),
            outline.map((corner) => fromSquares(grid.lattice, corner)),
        );
        strokePath(context, 'black');
        strokePath(context, erases(pointer.event) ? COLOURS.erase : COLOURS.selection);
    },
});

/** The tile that has most of it. @param {ObjectType} type @param {Fields} record @param {number} material */
function swatch(type, record, material) {
    /** @param {Fields} tile */
    const amount = (tile) => marksOf(tile).filter((mark) => mark === material).length;
    const [fullest] = [...(record.tile ?? [])].sort((first, second) => amount(second) - amount(first));
    const picture = fullest && tilePicture(type, fullest.index);
    const canvas = element('canvas', { width: SWATCH_SIDE, height: SWATCH_SIDE });
    if (picture) {
        drawPictureWithin(contextOf(canvas), picture, [0, 0, SWATCH_SIDE, SWATCH_SIDE]);
    }
    return canvas;
}

/** A row for each terrain of a tile set, with a button for each material. @param {ObjectType} type */
export function terrainRows(type) {
    const rows = (type.tileset?.terrain ?? []).map((/** @type {Fields} */ record) => {
        const { name, materials } = record;
        const buttons = (materials?.length ? materials : [name]).map(
            (/** @type {string} */ title, /** @type {number} */ index) => {
                const choice = { file: type.file, name, material: index + 1 };
                const onclick = () => {
                    chosen = choice;
                    useTool('terrain');
                };
                const properties = {
                    className: 'flat material',
                    title: `Paint ${title} (T)`,
                    'data-choice': JSON.stringify(choice),
                    onclick,
                };
                return element('button', properties, swatch(type, record, index + 1), span('', title));
            },
        );
        return box(
            'terrain',
            buttons,
            iconButton('brush', `Mark the tiles of ${name}`, () => editTerrain(type.file, name)),
        );
    });
    return box('terrains', rows);
}

/** @param {string} file  Of a tile set. */
export async function addTerrain(file) {
    const name = await editTerrain(file);
    if (name) {
        chosen = { file, name, material: 1 };
        useTool('terrain');
    }
}

export function markMaterial() {
    const brush = state.scene && state.tool === 'terrain' ? brushIn(state.scene) : null;
    const choice = JSON.stringify(brush && { file: brush.file, name: brush.name, material: brush.material });
    for (const made of document.querySelectorAll('.material')) {
        made.setAttribute('aria-pressed', String(made.getAttribute('data-choice') === choice));
    }
}

on(['tool'], markMaterial);
followMoves((moved) => (chosen &&= { ...chosen, file: moved(chosen.file) }));
