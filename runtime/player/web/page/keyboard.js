// The keyboard, by the names in formats/schema/keys.c.
import { switchFullscreen } from './screen.js';

/** @import { InputSink } from './protocol.js' */

/**
 * The places whose names differ from their codes, other than letters and digits.
 * @type {Record<string, string>}
 */
const PLACES = {
    ArrowLeft: 'Left',
    ArrowRight: 'Right',
    ArrowUp: 'Up',
    ArrowDown: 'Down',
    Enter: 'Return',
    ShiftLeft: 'Left Shift',
    ShiftRight: 'Right Shift',
    ControlLeft: 'Left Ctrl',
    ControlRight: 'Right Ctrl',
    AltLeft: 'Left Alt',
    AltRight: 'Right Alt',
    Minus: '-',
    Equal: '=',
    BracketLeft: '[',
    BracketRight: ']',
    Backslash: '\\',
    Semicolon: ';',
    Quote: "'",
    Backquote: '`',
    Comma: ',',
    Period: '.',
    Slash: '/',
    NumpadAdd: 'Keypad +',
    NumpadSubtract: 'Keypad -',
    NumpadMultiply: 'Keypad *',
    NumpadDivide: 'Keypad /',
    NumpadDecimal: 'Keypad .',
};
/** In a frame, these would scroll the page around it. */
const SCROLLING_KEYS = ['Left', 'Right', 'Up', 'Down', 'Space', 'PageUp', 'PageDown', 'Home', 'End'];

/**
 * As on the desktop, a key goes by its label, and on a layout without Latin letters by its place.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code, shiftKey }) {
    const isSign = /^[-=[\]\\;'`,./]$/.test(key) && !shiftKey && !/^(Numpad|Digit)/.test(code);
    if (isSign || /^[a-z]$/i.test(key)) {
        return key.toUpperCase();
    }
    return PLACES[code] ?? code.replace(/^(Key|Digit)/, '').replace(/^Numpad/, 'Keypad ');
}

/**
 * The browser keeps its shortcuts, unless the game uses the modifier too.
 * @param {KeyboardEvent} event @param {string[]} bound
 */
function isShortcut(event, bound) {
    const uses = (/** @type {string} */ modifier) => bound.some((name) => name.endsWith(modifier));
    return event.metaKey || (event.ctrlKey && !uses('Ctrl')) || (event.altKey && !uses('Alt'));
}

/** @param {string[]} bound the keys that the game's actions have @param {InputSink} send @param {AbortSignal} signal */
export function watchKeyboard(bound, send, signal) {
    /**
     * A key is released under the name that it was pressed by, whatever Shift has done to its label since.
     * @type {Map<string, string>}
     */
    const held = new Map();

    /** @param {string} code */
    function release(code) {
        const name = held.get(code);
        if (name !== undefined) {
            held.delete(code);
            send({ kind: 'key', name, down: false });
        }
    }

    /** @param {KeyboardEvent} event */
    function press(event) {
        const name = nameOf(event);
        if (name === 'Return' && event.altKey && !event.repeat) {
            switchFullscreen();
        } else if (!isShortcut(event, bound)) {
            if (bound.includes(name) || SCROLLING_KEYS.includes(name)) {
                event.preventDefault();
            }
            if (!held.has(event.code)) {
                held.set(event.code, name);
                send({ kind: 'key', name, down: true });
            }
        }
    }

    const releaseAll = () => [...held.keys()].forEach(release);
    addEventListener('keydown', press, { signal });
    // macOS tells of no release while Command is down.
    addEventListener('keyup', (event) => (event.key === 'Meta' ? releaseAll() : release(event.code)), { signal });
    addEventListener('blur', releaseAll, { signal });
    document.addEventListener('visibilitychange', releaseAll, { signal });
}
