// The keyboard and typed text. Keys go to the module by their codes, and it knows what they mean.
import { element } from './messages.js';
import { switchFullscreen } from './screen.js';

/** @import { InputSink } from './protocol.js' */

/** Text comes through a field that nobody sees, so that accents, input methods and a phone's keyboard work. */
const field = /** @type {HTMLInputElement} */ (element('typing'));
/**
 * The names of the keys that the game's actions have.
 * @type {string[]}
 */
let bound = [];

/** @param {string[]} names */
export function setBoundKeys(names) {
    bound = names;
}

/** @param {boolean} wanted */
export function wantText(wanted) {
    if (field.hidden === wanted) {
        field.hidden = !wanted;
        field.focus({ preventScroll: true });
    }
}

/**
 * The browser keeps its shortcuts, unless the game uses the modifier too.
 * @param {KeyboardEvent} event
 */
function isShortcut(event) {
    const uses = (/** @type {string} */ modifier) => bound.some((name) => name.endsWith(modifier));
    return event.metaKey || (event.ctrlKey && !uses('Ctrl')) || (event.altKey && !uses('Alt'));
}

/**
 * Other keys are kept from the browser, since in a frame they would scroll the page around it.
 * @param {KeyboardEvent} event
 */
function isForBrowser({ key, code, ctrlKey, altKey }) {
    const isCharacter = [...key].length === 1 || key === 'Dead';
    if (!field.hidden && isCharacter) {
        return true;
    }
    const isBound = [code.replace(/^(Key|Digit)/, ''), key.toUpperCase()].some((name) => bound.includes(name));
    return !isBound && (/^(F\d+|Tab|Escape)$/.test(code) || (isCharacter && key !== ' ' && (ctrlKey || altKey)));
}

/**
 * What the key types by itself, if the event shows that.
 * @param {KeyboardEvent} event
 */
function typedBy(event) {
    const isChanged = event.shiftKey || event.altKey || event.getModifierState('AltGraph');
    return !isChanged || /^[a-z]$/i.test(event.key) ? event.key : '';
}

/**
 * Only some browsers tell the layout, and not to a frame. Elsewhere the module learns it key by key.
 * @param {InputSink} send
 */
export async function sendLayout(send) {
    const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
    const layout = await keyboard?.getLayoutMap().catch(() => undefined);
    layout?.forEach((types, code) => send({ kind: 'layout', code, types }));
}

/** @param {InputSink} send @param {AbortSignal} signal */
function watchText(send, signal) {
    /** @param {Event} event */
    function take(event) {
        if (!(event instanceof InputEvent && event.isComposing)) {
            send({ kind: 'text', text: field.value });
            field.value = '';
        }
    }
    field.addEventListener('input', take, { signal });
    field.addEventListener('compositionend', take, { signal });
    // A click takes the focus away, and a phone shows its keyboard only in answer to a touch.
    addEventListener('click', () => field.focus({ preventScroll: true }), { signal });
}

/** @param {InputSink} send @param {AbortSignal} signal */
export function watchKeyboard(send, signal) {
    /** @type {Set<string>} */
    const held = new Set();
    /** A phone's keys have no places. @param {KeyboardEvent} event */
    const codeOf = (event) => event.code || event.key;

    /** @param {string} code */
    function release(code) {
        if (held.delete(code)) {
            send({ kind: 'place', code, down: false });
        }
    }

    /** @param {KeyboardEvent} event */
    function press(event) {
        const code = codeOf(event);
        if (code === 'Enter' && event.altKey && !event.repeat) {
            switchFullscreen();
        } else if (!isShortcut(event) && !event.isComposing) {
            if (!isForBrowser(event)) {
                event.preventDefault();
            }
            if (!held.has(code)) {
                held.add(code);
                send({ kind: 'layout', code, types: typedBy(event) });
                send({ kind: 'place', code, down: true });
            }
        }
    }

    const releaseAll = () => [...held].forEach(release);
    addEventListener('keydown', press, { signal });
    // macOS tells of no release while Command is down.
    addEventListener('keyup', (event) => (event.key === 'Meta' ? releaseAll() : release(codeOf(event))), { signal });
    addEventListener('blur', releaseAll, { signal });
    document.addEventListener('visibilitychange', releaseAll, { signal });
    watchText(send, signal);
}
