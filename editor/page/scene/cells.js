// A layer's tiles as a grid of cells. A cell is a tile's number in the scene, with its flips and turns in
// its top bits.
/** @import { Fields, Point, Scene } from '../core/types.js' */
/** @import { Lattice } from './lattice.js' */
import { state } from '../core/state.js';
import { drawPicture, tilePicture } from './art.js';
import { apply, plus } from './geometry.js';
import { cornerOf, latticeOf, stepsToNeighbours } from './lattice.js';
import { transformBy } from './pen.js';

/** @type {Record<string, number>} */
export const FLIPS = { h: 0x80000000, v: 0x40000000, d: 0x20000000, t: 0x10000000 };
export const HALF_TURN = FLIPS.h | FLIPS.v;
export const NUMBER_MASK = 0x0fffffff;

/**
 * @typedef {object} Grid
 * @property {number} width
 * @property {number} height
 * @property {Point} block  As drawn.
 * @property {Lattice} lattice
 * @property {DOMMatrix} toMap  From the lattice's points.
 * @property {(row: number) => Uint32Array} row
 * @property {(column: number, row: number) => number} at
 */

/** @param {(number | string)[]} runs  As in a file: 3, "2h*4". @param {number} width */
function expand(runs, width) {
    const cells = new Uint32Array(width);
    let column = 0;
    for (const run of runs) {
        if (typeof run === 'number') {
            cells[column++] = run;
            continue;
        }
        const [, number, flips, count = 1] = /^(\d+)([hvdt]*)(?:\*(\d+))?$/.exec(run) ?? ['', '0', ''];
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
        lattice: latticeOf(scene.record, scene.block, block),
        toMap: new DOMMatrix().translate(offsetX, offsetY).multiply(scene.toMap),
        row: (row) => (rows[row] ??= expand(written.get(row) ?? [], width)),
        at: (column, row) => grid.row(row)[column] ?? 0,
    };
    grids.set(tiles, grid);
    return grid;
}

/** @param {Scene} scene @param {number} cell */
export function tileOf(scene, cell) {
    const number = cell & NUMBER_MASK;
    const set = scene.tilesets.findLast((candidate) => candidate.first <= number);
    return {
        type: set && (state.types.get(set.file) ?? scene.linkedSets.get(set.file)),
        index: number - (set?.first ?? 0),
    };
}

/** How often a hexagon is turned by 60 degrees. @param {number} cell */
export const sixthsOf = (cell) => (cell & FLIPS.d ? 1 : 0) + (cell & FLIPS.t ? 2 : 0);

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
export function tilePlacement(scene, grid, place, cell, set, size) {
    const [width, height] = (set.fit ?? 'none') === 'none' ? size : grid.block;
    const [flips, sixths] =
        grid.lattice.kind === 'hexagonal' ? [cell & HALF_TURN, sixthsOf(cell)] : [cell, 0];
    const [across, down] = flips & FLIPS.d ? [height, width] : [width, height];
    const side = grid.lattice.cell[1];
    const foot = plus(cornerOf(grid.lattice, place), scene.isIsometric ? [side / 2, side * 1.5] : [0, side]);
    const [x, y] = apply(grid.toMap, foot);
    const [offsetX, offsetY] = set.offset ?? [0, 0];
    return new DOMMatrix()
        .translate(x + offsetX + across / 2, y + offsetY - down / 2)
        .rotate(60 * sixths)
        .scale(across, down)
        .translate(-0.5, -0.5)
        .multiply(flipMatrix(flips));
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
 * The cells that are joined to one and equal to it, as runs of cell 0.
 * @param {Grid} grid
 * @param {Point} start
 */
export function floodFrom(grid, [column, row]) {
    const { width, height, lattice } = grid;
    const wanted = grid.at(column, row);
    const rows = Array.from({ length: height }, (_, index) => grid.row(index));
    const seen = new Uint8Array(width * height);
    const found = new Uint32Array(width * height);
    let count = 0;
    /** @param {number} x @param {number} y */
    const visit = (x, y) => {
        if (x >= 0 && y >= 0 && x < width && y < height && !seen[y * width + x] && rows[y][x] === wanted) {
            seen[y * width + x] = 1;
            found[count++] = y * width + x;
        }
    };
    const steps = [0, 1].map((line) => Int8Array.from(stepsToNeighbours(lattice, [line, line]).flat()));
    visit(column, row);
    for (let next = 0; next < count; next++) {
        const x = found[next] % width;
        const y = (found[next] - x) / width;
        const own = steps[(lattice.shiftsColumns ? x : y) & 1];
        for (let step = 0; step < own.length; step += 2) {
            visit(x + own[step], y + own[step + 1]);
        }
    }
    return rows.flatMap((_, y) => runsAlong(seen.subarray(y * width, (y + 1) * width), y));
}

/** @param {Uint8Array} marks  Of one row. @param {number} row */
function runsAlong(marks, row) {
    const runs = [];
    for (let start = marks.indexOf(1); start >= 0;) {
        const gap = marks.indexOf(0, start);
        const end = gap < 0 ? marks.length : gap;
        runs.push(start, row, end - start, 0);
        start = marks.indexOf(1, end);
    }
    return runs;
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
