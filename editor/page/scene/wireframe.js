// The solid parts of the tiles in view.
/** @import { Fields, ObjectType, Point, Scene } from '../core/types.js' */
import { tilePicture, tilesetLayout } from './art.js';
import { camera, mapToScreen } from './camera.js';
import { flipMatrix, gridOf, tileOf, tilePlacement } from './cells.js';
import { apply, boundsOf, boxesMeet, cornersOf, polygonOf } from './geometry.js';
import { cornerOf, outlineOfCell, placesNear } from './lattice.js';
import { shownItems, objectOrigin } from './model.js';
import { COLOURS, strokePath, strokePolygon, tracePolygon } from './pen.js';

/** Below this many screen pixels to a block, the lines would hide the scene. */
const LEAST_BLOCK_PIXELS = 6;
const LEAST_NUMBERED_PIXELS = 20;
const UNIT_SQUARE = cornersOf([0, 0, 1, 1]);

/**
 * The solid polygons of a tile, in the unit square.
 * @param {Fields | undefined} tile
 * @param {number[]} size
 * @returns {Point[][]}
 */
function solidParts(tile, size) {
    /** @type {number[]} */
    const quadrants = tile?.quadrants ?? [];
    /** @type {Point[][]} */
    const outlines = tile
        ? [tile, ...(tile.shape ?? [])].map(polygonOf).filter((polygon) => polygon.length > 0)
        : [];
    const parts = [
        ...quadrants.flatMap((isSolid, index) =>
            isSolid ? [cornersOf([(index % 2) / 2, (index >> 1) / 2, 0.5, 0.5])] : [],
        ),
        ...outlines.map((polygon) =>
            polygon.map(([x, y]) => /** @type {Point} */ ([x / size[0], y / size[1]])),
        ),
    ];
    return parts.length === 0 && (tile?.solid || tile?.one_way) ? [UNIT_SQUARE] : parts;
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Fields} tiles */
function traceTiles(context, scene, tiles) {
    const grid = gridOf(scene, tiles);
    const toScreen = mapToScreen();
    const gridToScreen = toScreen.multiply(grid.toMap);
    const fromScreen = gridToScreen.inverse();
    const inView = boundsOf(
        cornersOf([0, 0, camera.width, camera.height]).map((corner) => apply(fromScreen, corner)),
    );
    const { lattice } = grid;
    /** @type {Map<number, {parts: Point[][], set: Fields, size: number[]}>} */
    const known = new Map();
    /** @param {number} cell */
    const describe = (cell) => {
        const { type, index } = tileOf(scene, cell);
        const set = type?.tileset ?? {};
        const size = scene.isIsometric ? lattice.cell : (set.tile_size ?? grid.block);
        const tile = set.tile?.find((/** @type {Fields} */ candidate) => candidate.index === index);
        const description = { parts: tiles.solid ? [UNIT_SQUARE] : solidParts(tile, size), set, size };
        known.set(cell, description);
        return description;
    };
    for (const place of placesNear(lattice, [grid.width, grid.height], inView)) {
        const cell = grid.at(...place);
        const { parts, set, size } = known.get(cell) ?? describe(cell);
        for (const part of cell ? parts : []) {
            if (part === UNIT_SQUARE) {
                tracePolygon(context, gridToScreen, outlineOfCell(lattice, place));
            } else {
                tracePolygon(
                    context,
                    scene.isIsometric
                        ? gridToScreen
                              .translate(...cornerOf(lattice, place))
                              .scale(...lattice.cell)
                              .multiply(flipMatrix(cell))
                        : toScreen.multiply(tilePlacement(scene, grid, place, cell, set, size)),
                    part,
                );
            }
        }
    }
}

/**
 * Over the sheet of a tile set's own file: each tile's border, number and solid parts.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {ObjectType} type
 */
export function drawSheet(context, scene, type) {
    const toScreen = mapToScreen().translate(...objectOrigin(scene));
    /** @type {Map<number, Fields>} */
    const special = new Map(type.tileset?.tile?.map((/** @type {Fields} */ tile) => [tile.index, tile]));
    const count = type.tileset?.image ? (tilesetLayout(type)?.count ?? 0) : 0;
    context.font = '10px sans-serif';
    for (let index = 0; index < count; index++) {
        const [x, y, width, height] = tilePicture(type, index)?.area ?? [0, 0, 0, 0];
        const fromTile = toScreen.translate(x, y).scale(width, height);
        const isInView = boxesMeet(
            [fromTile.e, fromTile.f, fromTile.a, fromTile.d],
            [0, 0, camera.width, camera.height],
        );
        if (isInView && !special.get(index)?.image && fromTile.a >= LEAST_NUMBERED_PIXELS) {
            strokePolygon(context, fromTile, UNIT_SQUARE, '#ffffff30');
            solidParts(special.get(index), [width, height]).forEach((part) =>
                strokePolygon(context, fromTile, part, COLOURS.collider, 0.12),
            );
            context.strokeStyle = 'black';
            context.fillStyle = 'white';
            context.strokeText(String(index), fromTile.e + 3, fromTile.f + 11);
            context.fillText(String(index), fromTile.e + 3, fromTile.f + 11);
        }
    }
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene */
export function drawSolidTiles(context, scene) {
    context.beginPath();
    for (const { record } of shownItems(scene, 'tiles')) {
        if (record.collide !== false && gridOf(scene, record).block[1] * camera.zoom >= LEAST_BLOCK_PIXELS) {
            traceTiles(context, scene, record);
        }
    }
    strokePath(context, `${COLOURS.collider}b0`);
}
