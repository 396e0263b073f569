// Picks the tiles of a terrain that fit together. Neighbouring cells share the points at their corners and at
// the middles of their edges, and each point has a material. A stroke sets some points; then every cell that
// touches one gets the tile whose marks come closest to its points.
/** @import { Fields, Point } from '../core/types.js' */
/** @import { Grid } from './cells.js' */
/** @import { Lattice } from './lattice.js' */
import { FLIPS, NUMBER_MASK, flipMatrix } from './cells.js';
import { boundsOf, minus, plus } from './geometry.js';
import { centreOf, placeAt } from './lattice.js';

/**
 * @typedef {{cell: number, marks: number[], weight: number}} Piece  Its marks are in the order of SPOTS.
 * @typedef {object} Terrain
 * @property {Piece[]} pieces  That the brush may use.
 * @property {Map<number, number[]>} marks  Of every flip of each tile, by cell.
 * @property {number[]} spots  Those of SPOTS that it marks.
 * @property {boolean} hasEdges
 * @property {number} materialCount
 * @property {number[][]} distances  How many tiles it takes to get from one material to another.
 * @typedef {{material: number, squares: Point[]}} Stroke  Material 0 erases.
 */

/** In halves of a cell: the four corners, then the four edges, as a file has them. @type {Point[]} */
export const SPOTS = [
    [0, 0],
    [2, 0],
    [0, 2],
    [2, 2],
    [1, 0],
    [2, 1],
    [1, 2],
    [0, 1],
];
const [CORNERS, EDGES] = [
    [0, 1, 2, 3],
    [4, 5, 6, 7],
];
const NO_MARKS = SPOTS.map(() => 0);
/** Where two materials have no tile in common, a third is laid between them, at most this many cells wide. */
const MOST_RINGS = 3;
/** The distance between materials that no chain of tiles joins. */
const FAR = 100;
const SETTLED_COST = 100 * FAR;
/** So many squares in from a rectangle's border, nothing outside it has a say. */
const BORDER_SQUARES = 2;
/** A square's column is within this of 0. */
const KEY_SPAN = 1 << 20;

/** @param {Point} point */
const keyOf = ([x, y]) => y * 2 * KEY_SPAN + x;
/** @param {Point} square @param {number} spot @returns {Point} */
const pointOf = ([x, y], spot) => [2 * x + SPOTS[spot][0], 2 * y + SPOTS[spot][1]];

/** @param {Point} point @returns {Point[]} */
function squaresAt([x, y]) {
    /** @param {number} half */
    const beside = (half) => (half & 1 ? [(half - 1) / 2] : [half / 2 - 1, half / 2]);
    return beside(y).flatMap((row) => beside(x).map((column) => /** @type {Point} */ ([column, row])));
}

/** @param {Fields} tile @returns {number[]} */
export const marksOf = (tile) => [...(tile.corners ?? [0, 0, 0, 0]), ...(tile.edges ?? [0, 0, 0, 0])];

/** For each combination of flips, the spot from which each spot's mark comes. */
const ORIENTATIONS = Array.from({ length: 8 }, (_, bits) => {
    const flips = (bits & 1 ? FLIPS.h : 0) + (bits & 2 ? FLIPS.v : 0) + (bits & 4 ? FLIPS.d : 0);
    const back = flipMatrix(flips).inverse();
    const sources = SPOTS.map(([x, y]) => back.transformPoint({ x: x / 2, y: y / 2 })).map((from) =>
        SPOTS.findIndex(([x, y]) => x === from.x * 2 && y === from.y * 2),
    );
    return { flips, sources, isMirrored: back.a * back.d - back.b * back.c < 0 };
});

/** @param {Fields} record @param {(typeof ORIENTATIONS)[number]} orientation */
function allows({ flip_x: mirrors, flip_y: inverts, rotate }, { flips, isMirrored }) {
    if (rotate) {
        return !isMirrored || mirrors || inverts;
    }
    return !(flips & FLIPS.d) && (mirrors || !(flips & FLIPS.h)) && (inverts || !(flips & FLIPS.v));
}

/** By Floyd and Warshall's method. @param {Fields[]} tiles @param {number} count  Of materials. */
function distancesAmong(tiles, count) {
    const distances = Array.from({ length: count + 1 }, () => Array(count + 1).fill(FAR));
    for (const marks of tiles.map((tile) => marksOf(tile).filter(Boolean))) {
        marks.forEach((from) => marks.forEach((to) => (distances[from][to] = 1)));
    }
    for (let between = 1; between <= count; between++) {
        for (const row of distances) {
            distances[between].forEach((rest, to) => (row[to] = Math.min(row[to], row[between] + rest)));
        }
    }
    return distances;
}

/** @param {Fields} record @param {number} first  The cell of its tile set's tile 0. @returns {Terrain} */
export function terrainOf(record, first) {
    /** @type {Fields[]} */
    const tiles = record.tile ?? [];
    const all = tiles.flatMap((tile) =>
        ORIENTATIONS.map((orientation) => ({
            cell: first + tile.index + orientation.flips,
            marks: orientation.sources.map((spot) => marksOf(tile)[spot]),
            weight: tile.weight ?? 1,
            isAllowed: allows(record, orientation),
        })),
    );
    const [hasCorners, hasEdges] = ['corners', 'edges'].map((key) =>
        tiles.some((tile) => tile[key]?.some(Boolean)),
    );
    const materialCount = record.materials?.length || 1;
    return {
        pieces: all.filter((piece) => piece.isAllowed),
        marks: new Map(all.map(({ cell, marks }) => [cell, marks])),
        spots: [...(hasCorners || !hasEdges ? CORNERS : []), ...(hasEdges ? EDGES : [])],
        hasEdges,
        materialCount,
        distances: distancesAmong(tiles, materialCount),
    };
}

// The brush works on squares. Staggered diamonds are squares too, counted down to the right and down to the left.

/** @param {Lattice} lattice */
const topTipOf = (lattice) => minus(centreOf(lattice, [0, 0]), [0, lattice.cell[1] / 2]);

/** In squares and parts of one. @param {Lattice} lattice @param {Point} point @returns {Point} */
export function toSquares(lattice, point) {
    const [x, y] = lattice.kind === 'square' ? point : minus(point, topTipOf(lattice));
    const [across, down] = [x / lattice.cell[0], y / lattice.cell[1]];
    return lattice.kind === 'square' ? [across, down] : [down + across, down - across];
}

/** @param {Lattice} lattice @param {Point} squares @returns {Point} */
export function fromSquares(lattice, [x, y]) {
    const [width, height] = lattice.cell;
    return lattice.kind === 'square'
        ? [x * width, y * height]
        : plus(topTipOf(lattice), [((x - y) * width) / 2, ((x + y) * height) / 2]);
}

/** Its index among the grid's cells, or -1 outside. @param {Grid} grid @param {Point} square */
function indexOf({ lattice, width, height }, square) {
    const [column, row] =
        lattice.kind === 'square' ? square : placeAt(lattice, fromSquares(lattice, plus(square, [0.5, 0.5])));
    return column >= 0 && row >= 0 && column < width && row < height ? row * width + column : -1;
}

/** @param {Grid} grid @param {number} index */
const cellAt = (grid, index) => (index < 0 ? 0 : grid.at(index % grid.width, Math.floor(index / grid.width)));

/**
 * The points that a stroke sets. Without edges, each of its squares stands for the corner at its top-left. With
 * them it is a cell, and a point has the material if every cell at it has.
 * @param {Grid} grid @param {Terrain} terrain @param {Stroke} stroke
 */
function pointsOfStroke(grid, terrain, { material, squares }) {
    if (!terrain.hasEdges) {
        return squares.map((square) => ({ point: pointOf(square, 0), mark: material }));
    }
    const painted = new Set(squares.map(keyOf));
    const isClosed =
        terrain.materialCount > 1 &&
        terrain.pieces.every(({ marks }) => terrain.spots.every((spot) => marks[spot]));
    /** @param {Point} square */
    const hasMaterial = (square) => {
        const marks = terrain.marks.get(cellAt(grid, indexOf(grid, square)));
        return painted.has(keyOf(square)) || (marks && (marks.includes(material) || !marks.some(Boolean)));
    };
    return squares.flatMap((square) =>
        terrain.spots.flatMap((spot) => {
            const point = pointOf(square, spot);
            // In a set whose materials meet each other and never nothing, a cell is painted whole.
            return material === 0 || isClosed || squaresAt(point).every(hasMaterial)
                ? [{ point, mark: material }]
                : [];
        }),
    );
}

/**
 * The pieces that come closest. A point that is settled outweighs all that are not, and where a point has no
 * material yet, the first is the least harm.
 * @param {Terrain} terrain @param {Piece[]} pieces @param {number[]} wanted @param {boolean[]} settled
 */
function closest({ spots, distances }, pieces, wanted, settled) {
    const costs = pieces.map(({ marks }) =>
        spots.reduce((sum, spot) => {
            const isNew = wanted[spot] === 0;
            const harm = isNew
                ? Math.min(marks[spot], 2)
                : 1 + (marks[spot] ? distances[wanted[spot]][marks[spot]] : 1);
            return sum + (marks[spot] === wanted[spot] ? 0 : settled[spot] ? SETTLED_COST : harm);
        }, 0),
    );
    const least = costs.reduce((first, second) => Math.min(first, second));
    return pieces.filter((_, index) => costs[index] === least);
}

/** By weight, and always the same for one cell, so that a preview holds. @param {Piece[]} pieces @param {number} index */
function pickFor(pieces, index) {
    let mixed = Math.imul(index + 1, 0x9e3779b1);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
    let left =
        (((mixed ^ (mixed >>> 13)) >>> 0) / 2 ** 32) * pieces.reduce((sum, { weight }) => sum + weight, 0);
    return pieces.find(({ weight }) => (left -= weight) < 0) ?? pieces[0];
}

/**
 * The cells that a stroke changes, by their indexes.
 * @param {Grid} grid @param {Terrain} terrain @param {Stroke} stroke
 */
export function paintTerrain(grid, terrain, stroke) {
    const given = pointsOfStroke(grid, terrain, stroke);
    const points = new Map(given.map(({ point, mark }) => [keyOf(point), mark]));
    const painted = new Set(terrain.hasEdges ? stroke.squares.map(keyOf) : []);
    const nothing = { cell: 0, marks: NO_MARKS, weight: 1 };
    const orNothing = [...terrain.pieces.filter(({ marks }) => marks.some(Boolean)), nothing];
    /** @type {Map<number, number>} */
    const cells = new Map();
    /** @type {Map<string, Piece[]>} */
    const known = new Map();
    const done = new Set();

    /** Gives the squares whose points it had to change. @param {Point} square */
    const settle = (square) => {
        const [index, isPainted] = [indexOf(grid, square), painted.has(keyOf(square))];
        const old = cellAt(grid, index);
        const own = terrain.marks.get(old);
        const keys = SPOTS.map((_, spot) => keyOf(pointOf(square, spot)));
        const wanted = keys.map((key, spot) => points.get(key) ?? own?.[spot] ?? 0);
        const settled = keys.map((key) => points.has(key));
        const isErased = stroke.material === 0 && isPainted;
        const fits = terrain.spots.every((spot) => wanted[spot] === (own?.[spot] ?? 0));
        if (index < 0 || (fits && !isErased && (own || !isPainted))) {
            return [];
        }
        // With edges, a cell that has lost its last neighbour is still there.
        const stays = terrain.hasEdges && (isPainted || own !== undefined);
        const question = `${stays} ${wanted} ${settled}`;
        const best =
            known.get(question) ?? closest(terrain, stays ? terrain.pieces : orNothing, wanted, settled);
        known.set(question, best);
        const { cell, marks } = isErased ? nothing : pickFor(best, index);
        if (own || cell & NUMBER_MASK) {
            cells.set(index, cell);
        }
        const changed = terrain.materialCount > 1 ? terrain.spots.filter((spot) => !settled[spot]) : [];
        changed
            .filter((spot) => wanted[spot] && marks[spot])
            .forEach((spot) => points.set(keys[spot], marks[spot]));
        return changed
            .filter((spot) => wanted[spot] && marks[spot] && marks[spot] !== wanted[spot])
            .flatMap((spot) => squaresAt(pointOf(square, spot)));
    };

    let ring = [
        ...(terrain.hasEdges ? stroke.squares : []),
        ...given.flatMap(({ point }) => squaresAt(point)),
    ];
    for (let count = 0; count <= MOST_RINGS && terrain.pieces.length > 0; count++) {
        ring = ring.flatMap((square) =>
            done.has(keyOf(square)) || !done.add(keyOf(square)) ? [] : settle(square),
        );
    }
    return cells;
}

/**
 * The same for a rectangle, of which only the border is worked out square by square.
 * @param {Grid} grid @param {Terrain} terrain @param {number} material @param {Point} first @param {Point} last
 */
export function fillTerrain(grid, terrain, material, first, last) {
    const reach =
        grid.lattice.kind === 'square' ? Math.max(grid.width, grid.height) + 1 : grid.width + grid.height;
    /** @param {Point} square @returns {Point} */
    const near = ([x, y]) => [Math.min(Math.max(x, -reach), reach), Math.min(Math.max(y, -reach), reach)];
    const [left, top, width, height] = boundsOf([near(first), near(last)]);
    /** @type {Point[]} */
    const squares = [];
    /** @type {number[]} */
    const inner = [];
    for (let y = 0; y <= height; y++) {
        for (let x = 0; x <= width; x++) {
            const depth = Math.min(x, y, width - x, height - y);
            if (depth <= BORDER_SQUARES) {
                squares.push([left + x, top + y]);
            }
            if (depth >= BORDER_SQUARES) {
                inner.push(indexOf(grid, [left + x, top + y]));
            }
        }
    }
    const cells = paintTerrain(grid, terrain, { material, squares });
    const whole = closest(
        terrain,
        terrain.pieces,
        SPOTS.map(() => material),
        SPOTS.map(() => true),
    );
    const fitting = new Set(whole.map(({ cell }) => cell));
    for (const index of inner.filter((found) => found >= 0)) {
        const old = cellAt(grid, index);
        if (material === 0) {
            cells.set(index, terrain.marks.has(old) ? 0 : old);
        } else {
            cells.set(index, fitting.has(old) ? old : pickFor(whole, index).cell);
        }
    }
    return cells;
}
