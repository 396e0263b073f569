// Where cells lie, as formats/schema/grid.c has it. A staggered grid is worked out for shifted rows; shifted
// columns are the same, transposed.
/** @import { Fields, Point } from '../core/types.js' */
import { cornersOf, minus, plus } from './geometry.js';

/**
 * Places are a column and a row. Points are on the ground, from the grid's own origin.
 * @typedef {object} Lattice
 * @property {'square' | 'staggered' | 'hexagonal'} kind
 * @property {boolean} shiftsColumns
 * @property {number} parity  Of the rows or columns that are shifted.
 * @property {Point} cell  The size of the box around one.
 * @property {Point} pitch  From one column to the next, and from one row to the next.
 * @property {Point} shift
 */

/** Transposes a pair if columns are shifted. @param {{shiftsColumns: boolean}} lattice @param {Point} pair @returns {Point} */
export const asRows = ({ shiftsColumns }, [x, y]) => (shiftsColumns ? [y, x] : [x, y]);

/**
 * @param {Fields} scene  Its record.
 * @param {Point} sceneBlock
 * @param {Point} block  Of the tiles.
 * @returns {Lattice}
 */
export function latticeOf(scene, sceneBlock, block = sceneBlock) {
    const kind = scene.orientation;
    if (kind !== 'staggered' && kind !== 'hexagonal') {
        /** @type {Point} */
        const cell = kind === 'isometric' ? [block[1], block[1]] : block;
        return { kind: 'square', shiftsColumns: false, parity: 1, cell, pitch: cell, shift: [0, 0] };
    }
    const axis = { shiftsColumns: scene.stagger_axis === 'x' };
    const [across, along] = asRows(axis, block);
    const length = asRows(axis, sceneBlock)[1];
    const side = kind === 'hexagonal' ? Math.floor(((scene.hex_side ?? length / 2) * along) / length) : 0;
    const half = Math.max(Math.floor(across / 2), 1);
    const tip = Math.max(Math.floor((along - side) / 2), side > 0 ? 0 : 1);
    return {
        ...axis,
        kind,
        parity: scene.stagger_index === 'even' ? 0 : 1,
        cell: asRows(axis, [2 * half, side + 2 * tip]),
        pitch: asRows(axis, [2 * half, side + tip]),
        shift: asRows(axis, [half, 0]),
    };
}

/** 1 if a row or column is shifted, else 0. @param {Lattice} lattice @param {number} line */
export const shiftOf = ({ kind, parity }, line) => Number(kind !== 'square' && (line & 1) === parity);

/** The top-left corner of the box around a cell. @param {Lattice} lattice @param {Point} place @returns {Point} */
export const cornerOf = (lattice, [column, row]) => [
    column * lattice.pitch[0] + shiftOf(lattice, row) * lattice.shift[0],
    row * lattice.pitch[1] + shiftOf(lattice, column) * lattice.shift[1],
];

/** @param {Lattice} lattice @param {Point} place */
export const centreOf = (lattice, place) =>
    plus(cornerOf(lattice, place), [lattice.cell[0] / 2, lattice.cell[1] / 2]);

/** @param {Lattice} lattice */
function measuresOf(lattice) {
    const [[width, height], [, down], [half]] = [lattice.cell, lattice.pitch, lattice.shift].map((pair) =>
        asRows(lattice, pair),
    );
    return { width, height, down, half, tip: height - down };
}

/** @param {Lattice} lattice @param {Point} point @returns {Point} */
export function placeAt(lattice, point) {
    const [x, y] = asRows(lattice, point);
    const { width, down, half, tip } = measuresOf(lattice);
    /** @param {number} row */
    const inRow = (row) => asRows(lattice, [Math.floor((x - shiftOf(lattice, row) * half) / width), row]);
    const row = Math.floor(y / down);
    const inside = asRows(lattice, minus(point, cornerOf(lattice, inRow(row))));
    // On either side of a cell's upper tip lies the row above.
    return inRow(inside[1] * half < tip * Math.abs(inside[0] - half) ? row - 1 : row);
}

/** @param {Lattice} lattice @param {Point} place @returns {Point[]} */
export function outlineOfCell(lattice, place) {
    const { width, height, down, half, tip } = measuresOf(lattice);
    /** @type {Point[]} */
    const corners =
        half > 0
            ? [
                  [0, tip],
                  [half, 0],
                  [width, tip],
                  [width, down],
                  [half, height],
                  [0, down],
              ]
            : cornersOf([0, 0, width, height]);
    const corner = cornerOf(lattice, place);
    return corners.map((point) => plus(corner, asRows(lattice, point)));
}

/**
 * The steps in columns and rows to the cells that share an edge with one.
 * @param {Lattice} lattice
 * @param {Point} place
 */
export function stepsToNeighbours(lattice, place) {
    const { down, half, tip } = measuresOf(lattice);
    const lean = shiftOf(lattice, asRows(lattice, place)[1]) ? 1 : -1;
    const steps = [
        [0, -1],
        [0, 1],
        ...(down > tip
            ? [
                  [-1, 0],
                  [1, 0],
              ]
            : []),
        ...(half > 0
            ? [
                  [lean, -1],
                  [lean, 1],
              ]
            : []),
    ];
    return steps.map(([across, along]) => asRows(lattice, [across, along]));
}

/**
 * The cells along a straight line, after the first.
 * @param {Lattice} lattice @param {Point} from @param {Point} to
 */
export function placesBetween(lattice, from, to) {
    const start = centreOf(lattice, from);
    const way = minus(centreOf(lattice, to), start);
    const { width, down, half } = measuresOf(lattice);
    const [across, along] = asRows(lattice, way).map(Math.abs);
    const steps = Math.max(1, along / down, across / width + (half > 0 ? along / down / 2 : 0));
    return Array.from({ length: steps }, (_, step) =>
        placeAt(lattice, plus(start, [(way[0] * (step + 1)) / steps, (way[1] * (step + 1)) / steps])),
    );
}

/**
 * The cells of a grid of that size that are in or next to a box.
 * @param {Lattice} lattice @param {Point} size @param {number[]} box
 * @returns {Generator<Point>}
 */
export function* placesNear({ pitch }, size, box) {
    const [left, top] = [0, 1].map((axis) => Math.max(0, Math.floor(box[axis] / pitch[axis]) - 1));
    const [right, bottom] = [0, 1].map((axis) =>
        Math.min(size[axis], (box[axis] + box[axis + 2]) / pitch[axis] + 1),
    );
    for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) {
            yield [column, row];
        }
    }
}

/** The ground that so many columns and rows take up. @param {Lattice} lattice @param {Point} size @returns {Point} */
export function extentOf(lattice, size) {
    /** @param {number} axis */
    const along = (axis) =>
        (size[axis] - 1) * lattice.pitch[axis] +
        lattice.cell[axis] +
        (size[1 - axis] > 1 || shiftOf(lattice, 0) ? lattice.shift[axis] : 0);
    return [along(0), along(1)];
}

/** How far apart the cells are that lie exactly beside or below each other. @param {Lattice} lattice */
export function periodOf(lattice) {
    const { width, down, half } = measuresOf(lattice);
    return asRows(lattice, [width, half > 0 ? 2 * down : down]);
}
