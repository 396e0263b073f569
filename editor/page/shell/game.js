// Shows the game in play, and passes the keyboard, the pointer and gamepads on to it.
/** @import { Fields, Point } from '../core/types.js' */
import { decodeFrame } from '../core/api.js';
import { byId, canvasById, contextOf } from '../core/dom.js';
import { inspect, link, linkInOrder, live } from '../core/play.js';
import { on, state } from '../core/state.js';
import { contains, pairs } from '../scene/geometry.js';
import { COLOURS, strokePolygon } from '../scene/pen.js';

const PAUSED_MILLISECONDS = 80;
const STEP_MILLISECONDS = 1000 / 60;
/** A wheel's notch scrolls by more than this, and a touchpad by less. */
const NOTCH_PIXELS = 50;
/** By their bits in an event's `buttons`. */
const BUTTONS = ['mouse:left', 'mouse:right', 'mouse:middle'];

const canvas = canvasById('game');
/** @type {Set<string>} */
const heldKeys = new Set();
/** By a gamepad's number and its control's code. @type {Map<string, number>} */
const padAmounts = new Map();
let wheelPixels = 0;
/** From the game's screen to the canvas. */
let placement = new DOMMatrix();
/** @type {Fields[]} */
let outlines = [];
let isLooping = false;

/** @param {HTMLImageElement} image */
function draw(image) {
    [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight];
    const fit = Math.min(canvas.width / image.width, canvas.height / image.height);
    const scale = fit >= 2 ? Math.floor(fit) : fit;
    const [left, top] = [
        (canvas.width - image.width * scale) / 2,
        (canvas.height - image.height * scale) / 2,
    ].map(Math.floor);
    placement = new DOMMatrix([scale, 0, 0, scale, left, top]);
    const context = contextOf(canvas);
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(image, left, top, image.width * scale, image.height * scale);
    context.rect(left, top, image.width * scale, image.height * scale);
    context.clip();
    for (const object of outlines) {
        for (const piece of state.view.wireframe ? object.collider : []) {
            strokePolygon(context, placement, pairs(piece), COLOURS.collider);
        }
        if (object.id === live.id && (object.sprite ?? object.collider[0])) {
            strokePolygon(context, placement, pairs(object.sprite ?? object.collider[0]), COLOURS.selection);
        }
    }
}

async function showFrames() {
    isLooping = true;
    while (state.play) {
        const started = performance.now();
        passGamepads();
        const wantsOutlines = state.view.wireframe || live.id !== null || state.play.paused;
        const [frame, found] = await Promise.all(
            [link('frame'), wantsOutlines && link('outlines')].map((reply) =>
                Promise.resolve(reply).catch(() => null),
            ),
        );
        outlines = found?.objects ?? [];
        if (frame) {
            draw(await decodeFrame(frame));
        }
        const period =
            frame && !state.play?.paused && !document.hidden ? STEP_MILLISECONDS : PAUSED_MILLISECONDS;
        await new Promise((resolve) => setTimeout(resolve, started + period - performance.now()));
    }
    isLooping = false;
}

/**
 * A key that games cannot use is refused, which does no harm.
 * @param {string} command @param {Fields} options
 */
function pass(command, options) {
    linkInOrder(command, options).catch(() => undefined);
}

/**
 * The player knows the browser's codes, and learns the layout from what each key types.
 * @param {string} name @param {boolean} isDown @param {string} type
 */
function sendKey(name, isDown, type = 'Unidentified') {
    if (isDown !== heldKeys.has(name)) {
        heldKeys[isDown ? 'add' : 'delete'](name);
        pass('key', isDown ? { name, type } : { name, type, up: true });
    }
}

/** @param {KeyboardEvent} event */
function passKey(event) {
    if (/^F\d+$/.test(event.code) || event.metaKey) {
        return;
    }
    event.preventDefault();
    const isDown = event.type === 'keydown';
    const hasAltGraph = event.getModifierState('AltGraph');
    const isPlain = /^[a-z]$/i.test(event.key) || !(event.shiftKey || event.altKey || hasAltGraph);
    sendKey(event.code, isDown, isPlain ? event.key : undefined);
    if (isDown && [...event.key].length === 1 && (!event.ctrlKey || hasAltGraph)) {
        pass('input', { type: event.key });
    }
}

/** @param {WheelEvent} event */
function passWheel(event) {
    event.preventDefault();
    wheelPixels += event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : NOTCH_PIXELS);
    if (Math.abs(wheelPixels) >= NOTCH_PIXELS) {
        pass('key', { name: 'mouse:wheel', count: -Math.sign(wheelPixels) });
        wheelPixels = 0;
    }
}

/** @param {number} id @param {string} name @param {number} amount */
function passControl(id, name, amount) {
    // Each change is a request, so a stick's noise is rounded away.
    const value = Math.max(0, Math.round(amount * 20) / 20);
    if (value !== (padAmounts.get(`${id} ${name}`) ?? 0)) {
        padAmounts.set(`${id} ${name}`, value);
        pass('key', { name, id, value });
    }
}

function passGamepads() {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    pads.forEach((pad, number) => {
        pad.buttons.forEach((button, index) => passControl(number + 1, `Button${index}`, button.value));
        pad.axes.forEach((lean, index) => {
            passControl(number + 1, `Axis${index}-`, -lean);
            passControl(number + 1, `Axis${index}+`, lean);
        });
    });
    for (const [id, name] of [...padAmounts.keys()].map((control) => control.split(' '))) {
        if (Number(id) > pads.length) {
            passControl(Number(id), name, 0);
        }
    }
}

/** @param {PointerEvent} event */
function passPointer(event) {
    const { x, y } = placement.inverse().transformPoint({ x: event.offsetX, y: event.offsetY });
    if (!state.play?.paused) {
        pass('pointer', event.buttons & 1 ? { x, y, down: true } : { x, y });
        BUTTONS.forEach((name, bit) => sendKey(name, (event.buttons & (1 << bit)) !== 0));
    } else if (event.type === 'pointerdown') {
        /** @param {number[] | null} corners */
        const isHit = (corners) => corners !== null && contains(pairs(corners), [x, y]);
        inspect(
            outlines.findLast((object) => isHit(object.sprite) || object.collider.some(isHit))?.id ?? null,
        );
    }
}

export function startGameView() {
    canvas.onkeydown = canvas.onkeyup = passKey;
    canvas.onpointerdown = canvas.onpointerup = canvas.onpointermove = passPointer;
    canvas.onwheel = passWheel;
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onblur = () => [...heldKeys].forEach((name) => sendKey(name, false));
    on(['play'], () => {
        if (state.play) {
            byId('hint').textContent =
                'The keyboard plays the game. F6 pauses; then click an object to inspect it. Shift+F5 stops.';
        }
        if (state.play && !isLooping) {
            canvas.focus();
            showFrames();
        }
    });
}
