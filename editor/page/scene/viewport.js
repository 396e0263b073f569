// The scene's canvas: panning, zooming, and handing the pointer to the tool.
/** @import { Drag, Point, Pointer, Scene } from '../core/types.js' */
import { debounced } from '../core/api.js';
import { takesText } from '../core/commands.js';
import { byId, canvasById, contextOf } from '../core/dom.js';
import { on, state } from '../core/state.js';
import { currentTool } from '../tools/tools.js';
import { camera, fit, groundToScreen, lookAt, panBy, zoomStep, zoomTo } from './camera.js';
import { apply, distance, minus } from './geometry.js';
import { placeAt } from './lattice.js';
import { objectOrigin } from './model.js';
import { PREVIEW_MILLISECONDS, isPreviewing } from './motion.js';
import { pictures, requestPicture } from './pictures.js';
import { renderScene } from './render.js';
import { guides } from './snap.js';

const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];
const CLICK_PIXELS = 4;
/** A mouse's wheel turns by notches of about this much; a touchpad sends less. */
const NOTCH = 50;
/** How much of a tile set's sheet is shown at first, each way. */
const SHEET_TILES = 8;

const canvas = canvasById('viewport');
/** @type {Map<string, {x: number, y: number, zoom: number}>} */
const cameras = new Map();
/** @type {Drag | null} */
let drag = null;
/** @type {MouseEvent | null} */
let lastEvent = null;
let shownFile = '';
let isSpaceHeld = false;
let isRedrawDue = false;

/** @param {MouseEvent} event @param {Scene} scene @returns {Pointer} */
export function pointerOf(event, scene) {
    const { left, top } = canvas.getBoundingClientRect();
    /** @type {Point} */
    const screen = [event.clientX - left, event.clientY - top];
    return { screen, ground: apply(groundToScreen(scene).inverse(), screen), event };
}

/** Null while it is elsewhere. */
export const currentPointer = () => lastEvent && state.scene && pointerOf(lastEvent, state.scene);

function draw() {
    isRedrawDue = false;
    const { scene } = state;
    if (scene && !canvas.hidden) {
        const context = contextOf(canvas);
        context.setTransform(canvas.width / camera.width, 0, 0, canvas.height / camera.height, 0, 0);
        renderScene(context, scene);
        currentTool().draw?.(context, scene, drag || isSpaceHeld ? null : currentPointer());
    }
}

export function redraw() {
    if (!isRedrawDue) {
        isRedrawDue = true;
        requestAnimationFrame(draw);
    }
}

/** @param {Scene} scene */
export function fitScene(scene) {
    if (scene.isObject) {
        const { sprite, tileset } = state.draft?.record ?? {};
        const [width, height] =
            sprite?.frame_size ??
            (tileset?.tile_size
                ? [tileset.tile_size[0] * SHEET_TILES, tileset.tile_size[1] * SHEET_TILES]
                : [64, 64]);
        const [x, y] = minus(objectOrigin(scene), sprite?.origin ?? [0, 0]);
        fit([x - width / 4, y - height / 4, 1.5 * width, 1.5 * height], 12);
    } else {
        fit([0, 0, ...scene.mapSize], 4);
    }
}

function measure() {
    const centre = byId('centre');
    [camera.width, camera.height] = [Math.max(1, centre.clientWidth), Math.max(1, centre.clientHeight)];
    [canvas.width, canvas.height] = [camera.width, camera.height].map((side) =>
        Math.round(side * devicePixelRatio),
    );
}

function followDocument() {
    const file = state.scene ? (state.draft?.file ?? '') : '';
    if (file !== shownFile) {
        cameras.set(shownFile, { ...camera });
        shownFile = file;
        endDrag();
        pictures.outlines.clear();
        pictures.previews.clear();
        measure();
        const kept = cameras.get(file);
        if (kept) {
            lookAt([kept.x, kept.y], kept.zoom);
        } else if (state.scene) {
            fitScene(state.scene);
        }
    }
}

/** @param {Pointer} start @param {Scene} scene @returns {Drag} */
function pan(start, scene) {
    let last = start.screen;
    canvas.style.cursor = 'grabbing';
    return {
        move({ screen }) {
            panBy(minus(screen, last));
            last = screen;
        },
        finish(end) {
            if (start.event.button === RIGHT_BUTTON && distance(start.screen, end.screen) < CLICK_PIXELS) {
                currentTool().rightClick?.(end, scene);
            }
        },
        cancel() {},
    };
}

/** @param {Pointer} [pointer]  Without one, the drag is cancelled. */
function endDrag(pointer) {
    const ended = drag;
    drag = null;
    if (pointer) {
        ended?.finish(pointer);
    } else {
        ended?.cancel();
    }
    guides.fill(null);
    canvas.style.cursor = '';
    redraw();
}

/** @param {Pointer} pointer @param {Scene} scene */
function move(pointer, scene) {
    lastEvent = pointer.event;
    const [x, y] = minus(pointer.ground, objectOrigin(scene));
    const block = scene.isObject ? '' : `   block ${placeAt(scene.lattice, [x, y]).join(', ')}`;
    byId('position').textContent = `${Math.floor(x)}, ${Math.floor(y)}${block}`;
    if (drag) {
        drag.move(pointer);
    } else {
        canvas.style.cursor = isSpaceHeld ? 'grab' : (currentTool().cursor?.(pointer, scene) ?? 'crosshair');
    }
}

/** @param {Pointer} pointer @param {Scene} scene */
function press(pointer, scene) {
    const event = /** @type {PointerEvent} */ (pointer.event);
    canvas.focus();
    canvas.setPointerCapture(event.pointerId);
    drag ??=
        (event.button !== LEFT_BUTTON || isSpaceHeld
            ? pan(pointer, scene)
            : currentTool().press(pointer, scene)) ?? null;
}

/** @param {Pointer} pointer */
function turnWheel({ screen, event }) {
    const { deltaX, deltaY, deltaMode, ctrlKey, shiftKey } = /** @type {WheelEvent} */ (event);
    event.preventDefault();
    if (shiftKey) {
        panBy([-deltaX - deltaY, 0]);
    } else if (deltaMode !== 0 || (Math.abs(deltaY) >= NOTCH && deltaX === 0)) {
        zoomStep(-deltaY, screen);
    } else if (ctrlKey) {
        zoomTo(camera.zoom * Math.exp(-deltaY / 100), screen);
    } else {
        panBy([-deltaX, -deltaY]);
    }
}

/** @param {KeyboardEvent} event */
function watchKeys(event) {
    if (event.code === 'Space' && !takesText(event.target) && (lastEvent || isSpaceHeld)) {
        event.preventDefault();
        isSpaceHeld = event.type === 'keydown';
        canvas.style.cursor = isSpaceHeld ? 'grab' : '';
    } else if (drag && event.type === 'keydown') {
        // No command may change the file under a drag.
        event.preventDefault();
        if (event.key === 'Escape') {
            endDrag();
        }
    }
}

/** @param {string} type @param {(pointer: Pointer, scene: Scene) => void} listener */
function listen(type, listener) {
    canvas.addEventListener(
        type,
        (event) => {
            if (state.scene) {
                listener(pointerOf(/** @type {MouseEvent} */ (event), state.scene), state.scene);
                redraw();
            }
        },
        { passive: false },
    );
}

/** Each picture of a preview asks for the next. One that cannot be had would be built again each time. */
const continuePreview = debounced(
    PREVIEW_MILLISECONDS,
    () => isPreviewing() && !state.pictureFault && state.isConnected && requestPicture(),
);

export function startViewport() {
    on(['picture'], continuePreview);
    document.addEventListener('visibilitychange', continuePreview);
    listen('pointerdown', press);
    listen('pointermove', move);
    listen('pointerup', endDrag);
    listen('pointercancel', () => endDrag());
    listen('pointerleave', () => {
        lastEvent = null;
        byId('position').textContent = '';
        guides.fill(null);
    });
    listen('dblclick', (pointer, scene) => currentTool().doubleClick?.(pointer, scene));
    listen('wheel', turnWheel);
    listen('contextmenu', ({ event }) => event.preventDefault());
    window.addEventListener('keydown', watchKeys, true);
    window.addEventListener('keyup', watchKeys, true);
    window.addEventListener('blur', () => (isSpaceHeld = false));
    new ResizeObserver(() => {
        measure();
        lookAt([camera.x, camera.y]);
        draw();
    }).observe(byId('centre'));
    on(['document'], followDocument);
    on(['document', 'camera', 'view', 'play'], requestPicture);
    on(['document', 'camera', 'view', 'play', 'selection', 'tool', 'picture', 'art', 'types'], redraw);
    on(
        ['document', 'tool', 'play'],
        () => state.play || (byId('hint').textContent = state.scene ? currentTool().hint : ''),
    );
}
