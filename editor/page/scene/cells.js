// A layer's tiles as a grid of cells. A cell is a tile's number in the scene, with three flips in its top
// bits.
/** @import { Fields, Point, Scene } from '../core/types.js' */
import { state } from '../core/state.js';
import { drawPicture, tilePicture } from './art.js';
import { apply } from './geometry.js';
import { transformBy } from './pen.js';

/** @type {Record<string, number>} */
export const FLIPS = { h: 0x80000000, v: 0x40000000, d: 0x20000000 };
export const NUMBER_MASK = 0x0fffffff;

/**
 * @typedef {object} Grid
 * @property {number} width
 * @property {number} height
 * @property {Point} block  As drawn.
 * @property {DOMMatrix} toMap  From columns and rows.
 * @property {(column: number, row: number) => number} at
 */

/** @param {(number | string)[]} runs  As in a file: 3, "2h*4". @param {number} width */
function expand(runs, width) {
    const cells = new Uint32Array(width);
    let column = 0;
    for (const run of runs) {
        const [, number, flips, count = 1] = /^(\d+)([hvd]*)(?:\*(\d+))?$/.exec(String(run)) ?? ['', '0', ''];
        cells.fill(
            [...flips].reduce((cell, flip) => cell + FLIPS[flip], Number(number)),
            column,
            (column += Number(count)),
        );
    }
    return cells;
}

/** @type {WeakMap<Fields, Grid>} */
const grids = new WeakMap();

/**
 * Rows are expanded when they are first read.
 * @param {Scene} scene
 * @param {Fields} tiles
 * @returns {Grid}
 */
export function gridOf(scene, tiles) {
    const known = grids.get(tiles);
    if (known) {
        return known;
    }
    /** @type {Point} */
    const block = tiles.block ?? scene.block;
    const [width, height] = [0, 1].map((axis) =>
        Math.ceil((scene.size[axis] * scene.block[axis]) / block[axis]),
    );
    const [offsetX, offsetY] = tiles.offset ?? [0, 0];
    const written = new Map((tiles.row ?? []).map((/** @type {Fields} */ row) => [row.index, row.cells]));
    /** @type {Uint32Array[]} */
    const rows = [];
    /** @type {Grid} */
    const grid = {
        width,
        height,
        block,
        toMap: new DOMMatrix()
            .translate(offsetX, offsetY)
            .multiply(scene.toMap)
            .scale(block[scene.isIsometric ? 1 : 0], block[1]),
        at: (column, row) => (rows[row] ??= expand(written.get(row) ?? [], width))[column] ?? 0,
    };
    grids.set(tiles, grid);
    return grid;
}

/** @param {Scene} scene @param {number} cell */
export function tileOf(scene, cell) {
    const number = cell & NUMBER_MASK;
    const set = scene.tilesets.findLast((candidate) => candidate.first <= number);
    return { type: set && state.types.get(set.file), index: number - (set?.first ?? 0) };
}

/**
 * Flips the unit square as a cell says.
 * @param {number} cell
 */
export function flipMatrix(cell) {
    const [horizontal, vertical] = [cell & FLIPS.h, cell & FLIPS.v];
    const mirror = new DOMMatrix([
        horizontal ? -1 : 1,
        0,
        0,
        vertical ? -1 : 1,
        horizontal ? 1 : 0,
        vertical ? 1 : 0,
    ]);
    return cell & FLIPS.d ? mirror.multiply(new DOMMatrix([0, 1, 1, 0, 0, 0])) : mirror;
}

/**
 * From the unit square to where a tile's picture lies on the map: it stands on its block's bottom-left
 * corner.
 * @param {Scene} scene @param {Grid} grid @param {Point} place @param {number} cell @param {Fields} set
 * @param {number[]} size
 */
export function tilePlacement(scene, grid, [column, row], cell, set, size) {
    const [width, height] = (set.fit ?? 'none') === 'none' ? size : grid.block;
    const [across, down] = cell & FLIPS.d ? [height, width] : [width, height];
    const [x, y] = apply(grid.toMap, scene.isIsometric ? [column + 0.5, row + 1.5] : [column, row + 1]);
    const [offsetX, offsetY] = set.offset ?? [0, 0];
    return new DOMMatrix([across, 0, 0, down, x + offsetX, y + offsetY - down]).multiply(flipMatrix(cell));
}

/**
 * The context must be in the map's coordinates.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Grid} grid
 * @param {Point} place
 * @param {number} cell
 */
export function drawCell(context, scene, grid, place, cell) {
    const { type, index } = tileOf(scene, cell);
    const picture = tilePicture(type, index);
    if (picture && type?.tileset) {
        context.save();
        transformBy(context, tilePlacement(scene, grid, place, cell, type.tileset, picture.area.slice(2)));
        drawPicture(context, picture, [0, 0, 1, 1]);
        context.restore();
    }
}

/**
 * The cells that are joined to one and equal to it, each as row * width + column.
 * @param {Grid} grid
 * @param {Point} start
 */
export function floodFrom(grid, [column, row]) {
    const { width, height } = grid;
    const wanted = grid.at(column, row);
    const seen = new Uint8Array(width * height);
    /** @type {number[]} */
    const found = [];
    /** @param {number} x @param {number} y */
    const visit = (x, y) => {
        if (x >= 0 && y >= 0 && x < width && y < height && !seen[y * width + x] && grid.at(x, y) === wanted) {
            seen[y * width + x] = 1;
            found.push(y * width + x);
        }
    };
    visit(column, row);
    for (const index of found) {
        const [x, y] = [index % width, Math.floor(index / width)];
        visit(x - 1, y);
        visit(x + 1, y);
        visit(x, y - 1);
        visit(x, y + 1);
    }
    return found;
}

/**
 * As the `paint` operation takes them: column, row, count, cell.
 * @param {Map<number, number>} cells
 * @param {number} width
 */
export function runsOf(cells, width) {
    /** @type {number[]} */
    const runs = [];
    let previous = NaN;
    for (const index of Uint32Array.from(cells.keys()).sort()) {
        const cell = cells.get(index) ?? 0;
        if (index === previous + 1 && index % width > 0 && cell === runs.at(-1)) {
            runs[runs.length - 2]++;
        } else {
            runs.push(index % width, Math.floor(index / width), 1, cell);
        }
        previous = index;
    }
    return runs;
}

/** @param {number[][]} stamp @param {'h' | 'v'} flip */
export function flipStamp(stamp, flip) {
    const rows = stamp.map((row) => row.map((cell) => cell && (cell ^ FLIPS[flip]) >>> 0));
    return flip === 'h' ? rows.map((row) => row.reverse()) : rows.reverse();
}

/**
 * A quarter turn clockwise is a diagonal flip, then a horizontal one.
 * @param {number[][]} stamp
 */
export function turnStamp(stamp) {
    /** @param {number} cell */
    const transposed = (cell) =>
        cell &&
        (cell & NUMBER_MASK) +
            (cell & FLIPS.h ? FLIPS.v : 0) +
            (cell & FLIPS.v ? FLIPS.h : 0) +
            (cell & FLIPS.d ? 0 : FLIPS.d);
    return flipStamp(
        stamp[0].map((_, column) => stamp.map((row) => transposed(row[column]))),
        'h',
    );
}
