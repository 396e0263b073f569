// The pad on a touch screen: a cross for the four directions, another for the right stick's actions, and a button for
// each other action. A cross is a stick too: the further out the thumb, the greater the value.
import { element } from './messages.js';

/** @import { Game, InputSink } from './protocol.js' */
/** @typedef {{name: string, down: boolean, value: number}} Hold */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
const SIDES = Object.keys(DIRECTIONS);
/** Of the cross's half width. Values are full from the middle of an arrow on. */
const DEAD_ZONE = 0.15;
const FULL_REACH = 0.65;
/** The cosine of the widest angle at which a direction holds: 60 degrees, which leaves 30 for each diagonal. */
const LEAST_ALIGNMENT = 0.5;

/** @param {string} action @param {string[]} aims */
function addButton(action, aims) {
    const button = document.createElement('div');
    const side = SIDES.includes(action) ? action : SIDES[aims.indexOf(action)];
    Object.assign(button.dataset, side ? { action, side } : { action });
    button.role = 'button';
    button.ariaLabel = action;
    button.textContent = side || action === 'pause' ? '' : action.replaceAll('_', ' ');
    const cross = side === action ? 'cross' : 'aim';
    element(side ? cross : action === 'pause' ? 'pad' : 'buttons').append(button);
    return button;
}

/**
 * A thumb that began on a cross steers from wherever it slides to.
 * @param {PointerEvent} event @param {Element} cross @param {string[]} names
 * @returns {Hold[]}
 */
function directionsAt(event, cross, names) {
    const box = cross.getBoundingClientRect();
    const x = (2 * (event.clientX - box.left)) / box.width - 1;
    const y = (2 * (event.clientY - box.top)) / box.height - 1;
    const reach = Math.hypot(x, y);
    const strength = Math.min(1, (reach - DEAD_ZONE) / (FULL_REACH - DEAD_ZONE));
    return (reach > DEAD_ZONE ? Object.values(DIRECTIONS) : []).map(([across, down], side) => {
        const alignment = Math.max(0, (x * across + y * down) / reach);
        const value = Math.round(100 * alignment * strength) / 100;
        return { name: names[side], down: alignment > LEAST_ALIGNMENT, value };
    });
}

/**
 * Any other finger presses the button that it is over now.
 * @param {PointerEvent} event
 * @returns {Hold[]}
 */
function buttonsAt(event) {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const name = under instanceof HTMLElement ? under.dataset.action : undefined;
    return name ? [{ name, down: true, value: 1 }] : [];
}

/** It shows from the start on a phone, and elsewhere from a touch until a key is pressed. */
function showWhenTouched() {
    const show = (/** @type {boolean} */ shown) => document.body.classList.toggle('touch', shown);
    show(matchMedia('(pointer: coarse)').matches);
    addEventListener('pointerdown', (event) => event.pointerType === 'touch' && show(true));
    addEventListener('keydown', () => show(false));
}

/** @param {Game} game @param {InputSink} send */
export function openTouchPad({ actions, aims }, send) {
    const buttons = actions.map((name) => ({ name, button: addButton(name, aims), sent: 0 }));
    /** @type {Map<number, Hold[]>} */
    const fingers = new Map();
    const pad = element('pad');

    function sendChanges() {
        for (const entry of buttons) {
            const holds = [...fingers.values()].flat().filter(({ name }) => name === entry.name);
            const down = holds.some((hold) => hold.down);
            const value = Math.max(0, ...holds.map((hold) => hold.value));
            if (down !== entry.button.classList.contains('down') || value !== entry.sent) {
                entry.button.classList.toggle('down', down);
                entry.sent = value;
                send({ kind: 'action', name: entry.name, down, value });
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
        const cross = /** @type {Element} */ (event.target).closest('.cross');
        const names = cross?.id === 'aim' ? aims : SIDES;
        fingers.set(event.pointerId, cross ? directionsAt(event, cross, names) : buttonsAt(event));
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
