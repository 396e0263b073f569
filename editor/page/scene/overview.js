// The overview map. Its picture also fills in the viewport's edges while the camera moves.
import { coalesced, debounced } from '../core/api.js';
import { canvasById, contextOf } from '../core/dom.js';
import { on, state } from '../core/state.js';
import { LEAST_ZOOM, camera, lookAt } from './camera.js';
import { cornersOf } from './geometry.js';
import { COLOURS, strokePolygon, transformBy } from './pen.js';
import { fetchFrame, pictures } from './pictures.js';

const SHOWN_SIZE = [190, 130];
const PICTURE_SIDE = 512;
const MOST_PICTURE_SIDE = 2048;
const QUIET_MILLISECONDS = 300;

const canvas = canvasById('overview');
let scale = 1;

function draw() {
    const { scene } = state;
    if (!scene || canvas.hidden) {
        return;
    }
    scale = Math.min(...scene.mapSize.map((side, axis) => SHOWN_SIZE[axis] / side));
    [canvas.width, canvas.height] = scene.mapSize.map((side) => Math.max(1, Math.round(side * scale)));
    const context = contextOf(canvas);
    const toCanvas = new DOMMatrix().scale(scale);
    if (pictures.overview && pictures.overview.file === state.draft?.file) {
        context.imageSmoothingQuality = 'medium';
        transformBy(context, toCanvas.multiply(pictures.overview.toMap));
        context.drawImage(pictures.overview.image, 0, 0);
        context.resetTransform();
    }
    const [width, height] = [camera.width / camera.zoom, camera.height / camera.zoom];
    const view = [camera.x - width / 2, camera.y - height / 2, width, height];
    strokePolygon(context, toCanvas, cornersOf(view), COLOURS.selection);
    // With all of the scene in view it would only cover a corner, and take the clicks meant for that.
    const showsAll = scene.mapSize.every(
        (side, axis) => view[axis] <= 0 && view[axis] + view[axis + 2] >= side,
    );
    canvas.style.visibility = showsAll ? 'hidden' : '';
}

const refresh = coalesced(async () => {
    const { scene } = state;
    if (scene && !scene.isObject && !state.play) {
        const zoom = Math.max(Math.min(PICTURE_SIDE / Math.max(...scene.mapSize), 1), LEAST_ZOOM);
        const [width, height] = scene.mapSize.map((side) =>
            Math.min(Math.ceil(side * zoom), MOST_PICTURE_SIDE),
        );
        const view = { x: scene.mapSize[0] / 2, y: scene.mapSize[1] / 2, zoom, width, height };
        // A failure is the main picture's to report.
        pictures.overview =
            (await fetchFrame(scene, view, { outlines: false }).catch(() => null))?.frame ?? null;
        draw();
    }
});

/** @param {PointerEvent} event */
function steer(event) {
    if (event.buttons & 1) {
        canvas.setPointerCapture(event.pointerId);
        lookAt([event.offsetX / scale, event.offsetY / scale]);
    }
}

export function startOverview() {
    canvas.onpointerdown = canvas.onpointermove = steer;
    on(['document', 'view', 'play'], debounced(QUIET_MILLISECONDS, refresh));
    on(['document', 'view', 'play', 'camera'], draw);
}
