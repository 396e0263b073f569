// The part of the map that the viewport shows. Each open file keeps its own.
/** @import { Point, Scene } from '../core/types.js' */
import { emit } from '../core/state.js';
import { apply, boundsOf, cornersOf } from './geometry.js';

export const LEAST_ZOOM = 1 / 64;
const MOST_ZOOM = 32;
const ZOOM_STEPS = [
    1 / 64,
    1 / 32,
    1 / 16,
    1 / 8,
    1 / 4,
    1 / 3,
    1 / 2,
    2 / 3,
    1,
    1.5,
    2,
    3,
    4,
    6,
    8,
    12,
    16,
    24,
    32,
];
const FIT_MARGIN = 0.94;

/** x and y are the point of the map at the middle of the viewport. */
export const camera = { x: 0, y: 0, zoom: 1, width: 1, height: 1 };

/** Shifted by whole pixels, as the runtime's view is. */
export function mapToScreen() {
    const { x, y, zoom, width, height } = camera;
    return new DOMMatrix([
        zoom,
        0,
        0,
        zoom,
        Math.floor(width / 2) - Math.round(x * zoom),
        Math.floor(height / 2) - Math.round(y * zoom),
    ]);
}

/** @param {Scene} scene */
export const groundToScreen = (scene) => mapToScreen().multiply(scene.toMap);

/**
 * The box around the ground that is in view.
 * @param {Scene} scene
 */
export function groundInView(scene) {
    const inverse = groundToScreen(scene).inverse();
    return boundsOf(cornersOf([0, 0, camera.width, camera.height]).map((corner) => apply(inverse, corner)));
}

/** @param {Point} centre @param {number} zoom */
export function lookAt([x, y], zoom = camera.zoom) {
    Object.assign(camera, { x, y, zoom });
    emit('camera');
}

/** @param {Point} offset  In screen pixels. */
export const panBy = ([x, y]) => lookAt([camera.x - x / camera.zoom, camera.y - y / camera.zoom]);

/** @param {number} wanted @param {Point} fixed  The point of the screen that stays where it is. */
export function zoomTo(wanted, fixed = [camera.width / 2, camera.height / 2]) {
    const zoom = Math.min(Math.max(wanted, LEAST_ZOOM), MOST_ZOOM);
    const change = 1 / camera.zoom - 1 / zoom;
    lookAt(
        [
            camera.x + (fixed[0] - camera.width / 2) * change,
            camera.y + (fixed[1] - camera.height / 2) * change,
        ],
        zoom,
    );
}

/** @param {number} direction @param {Point} [fixed] */
export function zoomStep(direction, fixed) {
    const next =
        direction > 0
            ? ZOOM_STEPS.find((zoom) => zoom > camera.zoom * 1.01)
            : ZOOM_STEPS.findLast((zoom) => zoom < camera.zoom / 1.01);
    zoomTo(next ?? camera.zoom, fixed);
}

/** @param {number[]} box  On the map. @param {number} mostZoom */
export function fit([x, y, width, height], mostZoom) {
    const exact = Math.min(
        (FIT_MARGIN * camera.width) / width,
        (FIT_MARGIN * camera.height) / height,
        mostZoom,
    );
    lookAt([x + width / 2, y + height / 2], Math.max(exact >= 2 ? Math.floor(exact) : exact, LEAST_ZOOM));
}
