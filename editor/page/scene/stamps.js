// What the brush paints. On a staggered grid a stamp's own rows interlock, and it keeps that shape whether it
// starts on a shifted row or not.
/** @import { Point, Stamp } from '../core/types.js' */
/** @import { Lattice } from './lattice.js' */
import { FLIPS, HALF_TURN, NUMBER_MASK, sixthsOf } from './cells.js';
import { boundsOf, minus } from './geometry.js';
import { asRows, shiftOf } from './lattice.js';

/** Where a turned stamp has no cell. */
export const GAP = -1;

/** @param {number} number @param {number} length */
const wrap = (number, length) => ((number % length) + length) % length;

/** @param {number[][]} rows @returns {Stamp} */
export const stampOf = (rows) => ({ rows, lean: 1 });

/**
 * Where one of a stamp's cells lies from its first, in columns and rows. Shifts make halves.
 * @param {Lattice} lattice @param {number} lean @param {Point} index
 */
function offsetIn(lattice, lean, index) {
    const [across, along] = asRows(lattice, index);
    return asRows(lattice, [across + (lattice.kind === 'square' ? 0 : (lean * (along & 1)) / 2), along]);
}

/** @param {Lattice} lattice @param {Stamp} stamp */
const piecesOf = (lattice, { rows, lean }) =>
    rows
        .flatMap((cells, row) =>
            cells.map((cell, column) => ({ cell, at: offsetIn(lattice, lean, [column, row]) })),
        )
        .filter(({ cell }) => cell !== GAP);

/**
 * The cells that a stamp covers.
 * @param {Lattice} lattice @param {Stamp} stamp @param {Point} origin
 */
export function placesUnder(lattice, stamp, origin) {
    const [left, top] = asRows(lattice, origin);
    return piecesOf(lattice, stamp).map(({ at }) => {
        const [across, along] = asRows(lattice, at);
        const slip = (shiftOf(lattice, top) - shiftOf(lattice, top + along)) / 2;
        return asRows(lattice, [left + across + slip, top + along]);
    });
}

/**
 * The stamp's cell at a place, with the stamp repeated from `origin`.
 * @param {Lattice} lattice @param {Stamp} stamp @param {Point} origin @param {Point} place
 */
export function patternAt(lattice, { rows, lean }, origin, place) {
    const [left, top] = asRows(lattice, origin);
    const [across, along] = asRows(lattice, place);
    const [breadth, length] = asRows(lattice, [rows[0].length, rows.length]);
    const line = wrap(along - top, length);
    const own = lattice.kind === 'square' ? 0 : lean * (line & 1);
    const slip = Math.floor((shiftOf(lattice, along) - shiftOf(lattice, top) - own) / 2);
    const [column, row] = asRows(lattice, [wrap(across - left + slip, breadth), line]);
    return rows[row][column];
}

/**
 * The same for every place at once: rows of cells that repeat from the grid's first. Shifted rows can double
 * the stamp's period.
 * @param {Lattice} lattice @param {Stamp} stamp @param {Point} origin
 */
export function patternOf(lattice, stamp, origin) {
    const repeats = lattice.kind === 'square' ? 1 : 2;
    return Array.from({ length: repeats * stamp.rows.length }, (_, row) =>
        Array.from({ length: repeats * stamp.rows[0].length }, (__, column) =>
            patternAt(lattice, stamp, origin, [column, row]),
        ),
    );
}

/**
 * @param {Lattice} lattice
 * @param {{cell: number, at: Point}[]} pieces
 * @param {number} lean
 * @returns {Stamp}
 */
function layOut(lattice, pieces, lean) {
    const [left, top] = boundsOf(pieces.map(({ at }) => at));
    const unshifted = pieces.map(({ at }) => {
        const moved = minus(at, [left, top]);
        return minus(moved, minus(offsetIn(lattice, lean, moved), moved));
    });
    const [firstColumn, firstRow, width, height] = boundsOf(unshifted);
    const rows = Array.from({ length: height + 1 }, () => Array(width + 1).fill(GAP));
    unshifted.forEach(([column, row], index) => {
        rows[row - firstRow][column - firstColumn] = pieces[index].cell;
    });
    return { rows, lean };
}

/**
 * @param {Lattice} lattice @param {Stamp} stamp
 * @param {(at: Point) => Point} move @param {(cell: number) => number} change
 */
function transformed(lattice, stamp, move, change) {
    const pieces = piecesOf(lattice, stamp).map(({ cell, at }) => ({
        cell: cell && change(cell) >>> 0,
        at: move(at),
    }));
    const [forwards, backwards] = [1, -1].map((lean) => layOut(lattice, pieces, lean));
    return backwards.rows.flat().length < forwards.rows.flat().length ? backwards : forwards;
}

/** A hexagon's cell with another turn. @param {number} cell @param {number} sixths */
function withSixths(cell, sixths) {
    const turn = wrap(sixths, 6);
    const mirrored = (cell & (NUMBER_MASK | HALF_TURN)) ^ (turn >= 3 ? HALF_TURN : 0);
    return mirrored | [0, FLIPS.d, FLIPS.t][turn % 3];
}

/** @param {Lattice} lattice @param {Stamp} stamp @param {'h' | 'v'} flip */
export const flipStamp = (lattice, stamp, flip) =>
    transformed(
        lattice,
        stamp,
        ([x, y]) => (flip === 'h' ? [-x, y] : [x, -y]),
        (cell) => (lattice.kind === 'hexagonal' ? withSixths(cell, -sixthsOf(cell)) : cell) ^ FLIPS[flip],
    );

/** A quarter turn clockwise is a diagonal flip, then a horizontal one. @param {number} cell */
const quarterTurned = (cell) =>
    (cell & NUMBER_MASK) |
    (cell & FLIPS.h ? FLIPS.v : 0) |
    (cell & FLIPS.v ? 0 : FLIPS.h) |
    (cell & FLIPS.d ? 0 : FLIPS.d);

/**
 * Clockwise, so that each neighbour of a cell takes the place of the next.
 * @param {Lattice} lattice @param {Stamp} stamp
 */
export function turnStamp(lattice, stamp) {
    const way = lattice.shiftsColumns ? -1 : 1;
    const [cosine, acrossByAlong, alongByAcross] = {
        square: [0, 1, 1],
        staggered: [0, 0.5, 2],
        hexagonal: [0.5, 0.75, 1],
    }[lattice.kind];
    /** @param {Point} at */
    const move = (at) => {
        const [across, along] = asRows(lattice, at);
        return asRows(lattice, [
            cosine * across - way * acrossByAlong * along,
            cosine * along + way * alongByAcross * across,
        ]);
    };
    return transformed(lattice, stamp, move, (cell) =>
        lattice.kind === 'hexagonal' ? withSixths(cell, sixthsOf(cell) + 1) : quarterTurned(cell),
    );
}

/**
 * The stamp without the turns that only hexagons can take, unless the grid is of hexagons.
 * @param {Lattice} lattice @param {Stamp} stamp @returns {Stamp}
 */
export const stampFor = ({ kind }, stamp) =>
    kind === 'hexagonal'
        ? stamp
        : {
              ...stamp,
              rows: stamp.rows.map((row) =>
                  row.map((cell) => (cell === GAP ? GAP : (cell & ~FLIPS.t) >>> 0)),
              ),
          };
