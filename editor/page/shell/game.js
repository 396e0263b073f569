// Shows the game in play, and passes the keyboard and the pointer on to it.
/** @import { Fields, Point } from '../core/types.js' */
import { decodeFrame } from '../core/api.js';
import { byId, canvasById, contextOf } from '../core/dom.js';
import { inspect, link, linkInOrder, live } from '../core/play.js';
import { on, state } from '../core/state.js';
import { contains, pairs } from '../scene/geometry.js';
import { COLOURS, strokePolygon } from '../scene/pen.js';

const PAUSED_MILLISECONDS = 80;
const STEP_MILLISECONDS = 1000 / 60;

/** Where the link's name is not the browser's code without its prefix. @type {Record<string, string>} */
const KEY_NAMES = {
    ShiftLeft: 'Left Shift',
    ShiftRight: 'Right Shift',
    ControlLeft: 'Left Ctrl',
    ControlRight: 'Right Ctrl',
    AltLeft: 'Left Alt',
    AltRight: 'Right Alt',
    Equal: '=',
    BracketLeft: '[',
    BracketRight: ']',
    Quote: "'",
    Backquote: '`',
    NumpadAdd: 'Keypad +',
    NumpadSubtract: 'Keypad -',
    NumpadMultiply: 'Keypad *',
    NumpadDivide: 'Keypad /',
    NumpadDecimal: 'Keypad .',
};

const canvas = canvasById('game');
/** @type {Set<string>} */
const heldKeys = new Set();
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

/** @param {string} name @param {boolean} isDown */
function sendKey(name, isDown) {
    if (isDown !== heldKeys.has(name)) {
        heldKeys[isDown ? 'add' : 'delete'](name);
        // A key that games cannot use is refused, which does no harm.
        linkInOrder('key', isDown ? { name } : { name, up: true }).catch(() => undefined);
    }
}

/** @param {KeyboardEvent} event */
function passKey(event) {
    if (!/^F\d+$/.test(event.code) && !event.metaKey) {
        event.preventDefault();
        sendKey(
            KEY_NAMES[event.code] ??
                event.code.replace(/^(Key|Digit|Arrow)/, '').replace('Numpad', 'Keypad '),
            event.type === 'keydown',
        );
    }
}

/** @param {PointerEvent} event */
function passPointer(event) {
    const { x, y } = placement.inverse().transformPoint({ x: event.offsetX, y: event.offsetY });
    if (!state.play?.paused) {
        linkInOrder('pointer', event.buttons & 1 ? { x, y, down: true } : { x, y }).catch(() => undefined);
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
