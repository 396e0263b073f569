// Draws the viewport: the runtime's last picture, moved to where the camera now is, and the editor's marks.
/** @import { Point, Scene } from '../core/types.js' */
/** @import { Frame } from './pictures.js' */
import { selectedItems } from '../core/selection.js';
import { state } from '../core/state.js';
import { camera, groundInView, groundToScreen, mapToScreen } from './camera.js';
import { apply, boxesMeet, cornersOf } from './geometry.js';
import { extentOf, outlineOfCell, placesNear } from './lattice.js';
import { shownItems, objectOrigin } from './model.js';
import { MARK_RADIUS, hullOf, outlineOf, positionOf } from './outlines.js';
import { COLOURS, drawDot, strokePath, strokePolygon, tracePolygon, transformBy } from './pen.js';
import { pictures } from './pictures.js';
import { gridIsStaggered, gridStep, guides } from './snap.js';
import { drawSheet, drawSolidTiles } from './wireframe.js';

const LEAST_GRID_PIXELS = 8;
const LEAST_STAGGERED_PIXELS = 12;
/** How far, on the ground, an object's origin may be out of view while its marks are still drawn. */
const OBJECT_REACH = 1024;

/** @param {CanvasRenderingContext2D} context @param {Frame | null} frame */
function drawFrame(context, frame) {
    if (frame && frame.file === state.draft?.file) {
        context.save();
        transformBy(context, mapToScreen().multiply(frame.toMap));
        context.drawImage(frame.image, 0, 0);
        context.restore();
    }
}

/**
 * What lies beyond the scene's bounds still shows, faintly.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 */
function drawBounds(context, scene) {
    const bounds = cornersOf([0, 0, ...extentOf(scene.lattice, scene.size)]);
    context.beginPath();
    context.rect(0, 0, camera.width, camera.height);
    tracePolygon(context, mapToScreen(), cornersOf([0, 0, ...scene.mapSize]));
    context.fillStyle = `${COLOURS.outside}${scene.isIsometric ? '80' : 'c8'}`;
    context.fill('evenodd');
    strokePolygon(context, groundToScreen(scene), bounds, '#ffffff40');
}

/**
 * Diamonds and hexagons cannot be thinned out, so they are left out when they are small.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 */
function drawStaggeredGrid(context, scene) {
    const { lattice, size } = scene;
    const toScreen = groundToScreen(scene);
    if (Math.sqrt(lattice.pitch[0] * lattice.pitch[1]) * camera.zoom >= LEAST_STAGGERED_PIXELS) {
        context.beginPath();
        for (const place of placesNear(lattice, size, groundInView(scene))) {
            tracePolygon(context, toScreen, outlineOfCell(lattice, place));
        }
        strokePath(context, '#ffffff20');
    }
}

/**
 * Zoomed out, it keeps every second line, then every fourth.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 */
function drawGrid(context, scene) {
    const toScreen = groundToScreen(scene);
    const inView = groundInView(scene);
    const step = gridStep(scene);
    const stride =
        2 ** Math.max(0, Math.ceil(Math.log2(LEAST_GRID_PIXELS / (Math.min(...step) * camera.zoom))));
    const low = [0, 1].map((axis) => Math.max(0, inView[axis]));
    const high = [0, 1].map((axis) =>
        Math.min(extentOf(scene.lattice, scene.size)[axis], inView[axis] + inView[axis + 2]),
    );
    context.beginPath();
    for (const axis of low[0] < high[0] && low[1] < high[1] ? [0, 1] : []) {
        const spacing = step[axis] * stride;
        for (let line = Math.ceil(low[axis] / spacing) * spacing; line <= high[axis]; line += spacing) {
            tracePolygon(
                context,
                toScreen,
                axis === 0
                    ? [
                          [line, low[1]],
                          [line, high[1]],
                      ]
                    : [
                          [low[0], line],
                          [high[0], line],
                      ],
            );
        }
    }
    strokePath(context, Math.min(...step) * camera.zoom < 2 * LEAST_GRID_PIXELS ? '#ffffff0a' : '#ffffff18');
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {(number | null)[]} lines  An x and a y.
 * @param {string} colour
 */
function drawLines(context, scene, [x, y], colour) {
    const [left, top, width, height] = groundInView(scene);
    if (x !== null) {
        strokePolygon(
            context,
            groundToScreen(scene),
            [
                [x, top],
                [x, top + height],
            ],
            colour,
        );
    }
    if (y !== null) {
        strokePolygon(
            context,
            groundToScreen(scene),
            [
                [left, y],
                [left + width, y],
            ],
            colour,
        );
    }
}

/**
 * Whether the runtime would have told of an object here, had the build not skipped it or failed.
 * @param {Point} origin
 */
function isLeftOut(origin) {
    const { main, previews } = pictures;
    if (!main || main.file !== state.draft?.file) {
        return state.pictureFault !== '';
    }
    return (
        previews.size === 0 &&
        boxesMeet([0, 0, main.image.width, main.image.height], [...apply(main.toMap.inverse(), origin), 0, 0])
    );
}

/**
 * Colliders, and a mark for each object that would not show otherwise.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 */
function drawObjects(context, scene) {
    const toScreen = mapToScreen();
    const inView = groundInView(scene);
    for (const object of shownItems(scene, 'placement')) {
        const [x, y] = positionOf(object);
        const isUnseen = !pictures.outlines.get(object.id)?.sprite || object.record.visible === false;
        if (
            (isUnseen || state.view.wireframe) &&
            boxesMeet(inView, [x - OBJECT_REACH, y - OBJECT_REACH, 2 * OBJECT_REACH, 2 * OBJECT_REACH])
        ) {
            const { origin, collider } = outlineOf(scene, object);
            collider.forEach((piece) =>
                strokePolygon(
                    context,
                    toScreen,
                    piece,
                    state.view.wireframe ? COLOURS.collider : `${COLOURS.collider}70`,
                    0.1,
                ),
            );
            if (isUnseen && (pictures.outlines.has(object.id) || isLeftOut(origin))) {
                const [centreX, centreY] = apply(toScreen, origin);
                const diamond = new DOMMatrix([MARK_RADIUS, 0, 0, MARK_RADIUS, centreX, centreY]);
                strokePolygon(
                    context,
                    diamond,
                    [
                        [0, -1],
                        [1, 0],
                        [0, 1],
                        [-1, 0],
                    ],
                    '#d9b8ff',
                    0.5,
                );
            }
        }
    }
}

/**
 * A dark edge keeps them visible on any art.
 * @param {CanvasRenderingContext2D} context @param {Scene} scene
 */
function drawShapes(context, scene) {
    const toScreen = mapToScreen();
    for (const shape of shownItems(scene, 'shape')) {
        context.lineWidth = scene.isObject ? 1 : 4;
        strokePolygon(context, toScreen, hullOf(scene, shape), '#000000a0');
        context.lineWidth = scene.isObject ? 1 : 2;
        strokePath(context, COLOURS.shape, 0.2);
    }
    context.lineWidth = 1;
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene */
function drawSelection(context, scene) {
    const toScreen = mapToScreen();
    const items = selectedItems('placement', 'shape');
    context.beginPath();
    items.forEach((item) => tracePolygon(context, toScreen, hullOf(scene, item)));
    context.lineWidth = 3;
    strokePath(context, '#00000080');
    context.lineWidth = 1;
    strokePath(context, COLOURS.selection, 0.1);
    for (const object of items.length === 1 ? selectedItems('placement') : []) {
        drawDot(context, apply(groundToScreen(scene), positionOf(object)), COLOURS.selection, 3);
    }
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene */
export function renderScene(context, scene) {
    context.imageSmoothingEnabled = false;
    context.fillStyle = scene.isObject ? '#2b2f3a' : (scene.record.background ?? 'black');
    context.fillRect(0, 0, camera.width, camera.height);
    drawFrame(context, pictures.overview);
    drawFrame(context, pictures.main);
    pictures.previews.forEach((_, preview) => preview(context, scene));
    if (scene.isObject) {
        drawLines(context, scene, objectOrigin(scene), '#ffffff50');
    } else {
        drawBounds(context, scene);
    }
    const file = state.draft?.file ?? '';
    const record = state.draft?.whole ?? state.draft?.record;
    if (scene.isObject && record?.tileset) {
        drawSheet(context, scene, { file, name: '', category: null, tileset: record.tileset });
    } else if (state.view.grid) {
        (gridIsStaggered(scene) ? drawStaggeredGrid : drawGrid)(context, scene);
    }
    if (state.view.wireframe) {
        drawSolidTiles(context, scene);
    }
    drawShapes(context, scene);
    drawObjects(context, scene);
    drawSelection(context, scene);
    drawLines(context, scene, guides, COLOURS.guide);
}
