// The canvas: its place in the page, full screen, and the pointer on it.
import { element } from './messages.js';

/** @import { InputSink, Picture } from './protocol.js' */

/** By their bits in an event's `buttons`. */
const BUTTONS = ['mouse:left', 'mouse:right', 'mouse:middle'];
const LEAST_SHARE = 0.75;
/** A wheel's notch scrolls by more than this, and a touchpad by less. */
const NOTCH_PIXELS = 50;

const canvas = /** @type {HTMLCanvasElement} */ (element('screen'));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
let isWheelWanted = false;
/** The game has asked for full screen, which a browser grants only soon after a key, a click or a touch. */
let awaitsFullscreen = false;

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

/** @param {boolean} on @param {InputSink} send */
export function askFullscreen(on, send) {
    awaitsFullscreen = on && document.fullscreenEnabled && !document.fullscreenElement;
    if (awaitsFullscreen) {
        // If it is refused, the next key or touch tries again.
        document.documentElement.requestFullscreen({ navigationUI: 'hide' }).catch(() => undefined);
    } else if (!on && document.fullscreenElement) {
        document.exitFullscreen();
    } else if (on && !document.fullscreenEnabled) {
        send({ kind: 'fullscreen', on: false });
    }
}

/** @param {InputSink} send */
function watchFullscreen(send) {
    document.addEventListener('fullscreenchange', () => {
        awaitsFullscreen = false;
        send({ kind: 'fullscreen', on: Boolean(document.fullscreenElement) });
    });
    for (const type of ['keyup', 'pointerup']) {
        addEventListener(type, () => awaitsFullscreen && askFullscreen(true, send));
    }
}

/**
 * While the game does not read the wheel, it scrolls the page around a frame.
 * @param {boolean} wanted
 */
export function wantWheel(wanted) {
    isWheelWanted = wanted;
}

/** @param {InputSink} send */
function watchWheel(send) {
    let pixels = 0;
    /** @param {WheelEvent} event */
    function turn(event) {
        if (isWheelWanted && !event.ctrlKey) {
            event.preventDefault();
            pixels += event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : NOTCH_PIXELS);
        }
        if (Math.abs(pixels) >= NOTCH_PIXELS) {
            send({ kind: 'wheel', notches: -Math.sign(pixels) });
            pixels = 0;
        }
    }
    element('stage').addEventListener('wheel', turn, { passive: false });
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
        for (const [bit, code] of BUTTONS.entries()) {
            if ((held ^ event.buttons) & (1 << bit)) {
                send({ kind: 'place', code, down: (event.buttons & (1 << bit)) !== 0 });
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
    watchWheel(send);
    watchFullscreen(send);
    // A frame has it only if the page around it allows, and an iPhone never.
    element('fullscreen').hidden = !document.fullscreenEnabled;
    element('fullscreen').onclick = () => {
        element('fullscreen').blur();
        switchFullscreen();
    };
}

/**
 * Gives the memory that can be used again, if any.
 * @param {Picture} picture
 */
export function showPicture(picture) {
    if ('pixels' in picture) {
        context.putImageData(new ImageData(new Uint8ClampedArray(picture.pixels), picture.width, picture.height), 0, 0);
        return picture.pixels;
    }
    context.drawImage(picture, 0, 0);
    picture.close();
    return undefined;
}
