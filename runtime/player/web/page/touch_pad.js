// The pad on a touch screen: a cross for the four directions, and a button for each other action.
import { element } from './messages.js';

/** @import { InputSink } from './protocol.js' */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
/** Of the cross's half width. */
const DEAD_ZONE = 0.15;
/** The cosine of the widest angle at which a direction holds: 60 degrees, which leaves 30 for each diagonal. */
const LEAST_ALIGNMENT = 0.5;

/** @param {string} action */
function addButton(action) {
    const button = document.createElement('div');
    const isDirection = Object.hasOwn(DIRECTIONS, action);
    button.dataset.action = action;
    button.role = 'button';
    button.ariaLabel = action;
    button.textContent = isDirection || action === 'pause' ? '' : action.replaceAll('_', ' ');
    element(isDirection ? 'cross' : action === 'pause' ? 'pad' : 'buttons').append(button);
    return button;
}

/**
 * A thumb that began on the cross steers from wherever it slides to.
 * @param {PointerEvent} event
 */
function directionsAt(event) {
    const box = element('cross').getBoundingClientRect();
    const x = (2 * (event.clientX - box.left)) / box.width - 1;
    const y = (2 * (event.clientY - box.top)) / box.height - 1;
    const reach = Math.hypot(x, y);
    return Object.entries(DIRECTIONS)
        .filter(([, [across, down]]) => reach > DEAD_ZONE && x * across + y * down > LEAST_ALIGNMENT * reach)
        .map(([action]) => action);
}

/**
 * Any other finger presses the button that it is over now.
 * @param {PointerEvent} event
 */
function buttonsAt(event) {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    return under instanceof HTMLElement && under.dataset.action ? [under.dataset.action] : [];
}

/** It shows from the start on a phone, and elsewhere from a touch until a key is pressed. */
function showWhenTouched() {
    const show = (/** @type {boolean} */ shown) => document.body.classList.toggle('touch', shown);
    show(matchMedia('(pointer: coarse)').matches);
    addEventListener('pointerdown', (event) => event.pointerType === 'touch' && show(true));
    addEventListener('keydown', () => show(false));
}

/** @param {string[]} actions @param {InputSink} send */
export function openTouchPad(actions, send) {
    const buttons = new Map(actions.map((action) => [action, addButton(action)]));
    /** @type {Map<number, string[]>} */
    const fingers = new Map();
    const pad = element('pad');

    function sendChanges() {
        const pressed = [...fingers.values()].flat();
        for (const [name, button] of buttons) {
            const down = pressed.includes(name);
            if (down !== button.classList.contains('down')) {
                button.classList.toggle('down', down);
                send({ kind: 'action', name, down });
            }
        }
    }

    /** @param {PointerEvent} event */
    function follow(event) {
        if (event.type === 'pointerdown') {
            /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
        } else if (!fingers.has(event.pointerId)) {
            return;
        }
        const steers = element('cross').contains(/** @type {Node} */ (event.target));
        fingers.set(event.pointerId, steers ? directionsAt(event) : buttonsAt(event));
        sendChanges();
    }

    /** @param {PointerEvent} event */
    function lift(event) {
        fingers.delete(event.pointerId);
        sendChanges();
    }

    pad.addEventListener('pointerdown', follow);
    pad.addEventListener('pointermove', follow);
    pad.addEventListener('pointerup', lift);
    pad.addEventListener('pointercancel', lift);
    pad.addEventListener('contextmenu', (event) => event.preventDefault());
    if (actions.length > 0) {
        showWhenTouched();
    }
}
