// The canvas: its place in the page, full screen, and the pointer on it.
import { element } from './messages.js';

/** @import { InputSink, Picture } from './protocol.js' */

/** By their bits in an event's `buttons`. */
const BUTTONS = ['mouse:left', 'mouse:right', 'mouse:middle'];
const LEAST_SHARE = 0.75;

const canvas = /** @type {HTMLCanvasElement} */ (element('screen'));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));

/**
 * Centred, and scaled by a whole number of the display's own pixels, as on the desktop. But nobody can resize a phone
 * or a frame, so where that would leave the picture small, it fills the room.
 */
function fit() {
    const area = element('stage').getBoundingClientRect();
    const ratio = devicePixelRatio;
    const [width, height] = [Math.round(area.width * ratio), Math.round(area.height * ratio)];
    const most = Math.min(width / canvas.width, height / canvas.height);
    const scale = Math.floor(most) >= LEAST_SHARE * most ? Math.floor(most) : most;
    Object.assign(canvas.style, {
        left: `${Math.floor((width - canvas.width * scale) / 2) / ratio}px`,
        top: `${Math.floor((height - canvas.height * scale) / 2) / ratio}px`,
        width: `${(canvas.width * scale) / ratio}px`,
        height: `${(canvas.height * scale) / ratio}px`,
        imageRendering: scale >= 1 ? 'pixelated' : 'auto',
    });
}

/** The ratio changes with zoom, and when the window moves to another display. */
function followPixelRatio() {
    fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', followPixelRatio, { once: true });
}

export function switchFullscreen() {
    if (document.fullscreenElement) {
        document.exitFullscreen();
    } else if (document.fullscreenEnabled) {
        document.documentElement.requestFullscreen({ navigationUI: 'hide' });
    }
}

/** @param {InputSink} send */
function watchPointer(send) {
    let held = 0;
    /** @param {PointerEvent} event */
    function update(event) {
        if (event.type === 'pointerdown') {
            element('stage').setPointerCapture(event.pointerId);
        }
        const box = canvas.getBoundingClientRect();
        const x = Math.floor(((event.clientX - box.left) * canvas.width) / box.width);
        const y = Math.floor(((event.clientY - box.top) * canvas.height) / box.height);
        for (const [bit, name] of BUTTONS.entries()) {
            if ((held ^ event.buttons) & (1 << bit)) {
                send({ kind: 'key', name, down: (event.buttons & (1 << bit)) !== 0 });
            }
        }
        held = event.buttons;
        if (Number.isFinite(x + y)) {
            send({ kind: 'pointer', x, y, down: (held & 1) !== 0 });
        }
    }
    for (const type of /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])) {
        element('stage').addEventListener(type, update);
    }
    element('stage').addEventListener('contextmenu', (event) => event.preventDefault());
}

/** @param {[number, number]} size @param {InputSink} send */
export function openScreen(size, send) {
    [canvas.width, canvas.height] = size;
    new ResizeObserver(fit).observe(element('stage'));
    followPixelRatio();
    watchPointer(send);
    // A frame has it only if the page around it allows, and an iPhone never.
    element('fullscreen').hidden = !document.fullscreenEnabled;
    element('fullscreen').onclick = () => {
        element('fullscreen').blur();
        switchFullscreen();
    };
}

/** @param {Picture} picture */
export function showPicture({ pixels, width, height }) {
    context.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
}
