// Building and updating elements. Strings only ever become text nodes, so no name can turn into markup.
import { ICONS } from './icons.js';

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} properties  A name with a hyphen is an attribute; undefined is left out.
 * What a handler returns is ignored, so that `a && b()` cannot cancel its event.
 * @param {(Child | Child[])[]} children
 */
export function element(tag, properties = {}, ...children) {
    const made = document.createElement(tag);
    made.append(...present(children.flat()));
    for (const [name, value] of Object.entries(properties)) {
        if (value !== undefined && name.includes('-')) {
            made.setAttribute(name, String(value));
        } else if (value !== undefined && name.startsWith('on')) {
            made.addEventListener(name.slice(2), value);
        } else if (value !== undefined) {
            Object.assign(made, { [name]: value });
        }
    }
    return made;
}

/** @param {Child[]} children */
export function present(children) {
    return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/** @param {string} className @param {(Child | Child[])[]} children */
export const box = (className, ...children) => element('div', { className }, ...children);
/** @param {string} className @param {string} text */
export const span = (className, text) => element('span', { className }, text);
/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const canvasById = (id) => /** @type {HTMLCanvasElement} */ (byId(id));
/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

/** @param {string} name */
export function icon(name) {
    const namespace = 'http://www.w3.org/2000/svg';
    const picture = document.createElementNS(namespace, 'svg');
    const path = document.createElementNS(namespace, 'path');
    picture.setAttribute('viewBox', '0 0 16 16');
    picture.setAttribute('class', `icon icon-${name}`);
    path.setAttribute('d', ICONS[name] ?? ICONS.file);
    picture.append(path);
    return picture;
}

/**
 * The second half of a double click, which must not add or remove a second thing.
 * @param {MouseEvent} event
 */
export const isSecondClick = (event) => event.detail > 1;

/**
 * @param {string} name @param {string} title @param {() => unknown} action
 * @param {boolean} repeats  Whether a double click counts twice.
 */
export function iconButton(name, title, action, repeats = false) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
        event.preventDefault();
        event.stopPropagation();
        if (repeats || !isSecondClick(event)) {
            action();
        }
    };
    return element(
        'button',
        { type: 'button', className: 'flat', title, 'aria-label': title, onclick },
        icon(name),
    );
}

/** @param {string} text @param {() => unknown} action @param {string} className */
export function button(text, action, className = '') {
    /** @param {MouseEvent} event */
    const onclick = (event) => isSecondClick(event) || action();
    return element('button', { type: 'button', className, onclick }, text);
}

/** @param {string} placeholder @param {() => unknown} changed */
export function searchBox(placeholder, changed) {
    return element('input', {
        type: 'search',
        placeholder,
        'aria-label': placeholder,
        oninput: () => changed(),
    });
}

/**
 * "frame_size" as "Frame size".
 * @param {string} key
 */
export const titleOf = (key) => key[0].toUpperCase() + key.slice(1).replaceAll('_', ' ');

/**
 * Marks an element for `patch`, which keeps the old one while all that it was made from stays the same.
 * @template {HTMLElement} Made
 * @param {unknown} sources
 * @param {Made} made
 */
export function signed(sources, made) {
    made.dataset.signature = JSON.stringify(sources);
    return made;
}

/** @param {HTMLElement} old @param {HTMLElement} fresh */
function replaceKeepingFocus(old, fresh) {
    const controls = 'input, select, textarea, button';
    const focused = [...old.querySelectorAll(controls)].findIndex(
        (control) => control === document.activeElement,
    );
    const successor = old === document.activeElement ? fresh : fresh.querySelectorAll(controls)[focused];
    old.replaceWith(fresh);
    if (successor instanceof HTMLElement) {
        successor.focus({ preventScroll: true });
    }
    if (successor instanceof HTMLInputElement) {
        successor.select();
    }
}

/**
 * Gives an element new children, but leaves in place those that have not changed or are being typed in, so
 * that a reply from the server cannot swallow a click or a key. Children with equal `data-group` are patched
 * in turn.
 * @param {HTMLElement} parent
 * @param {Child[]} children  Elements.
 */
export function patch(parent, children) {
    const wanted = /** @type {HTMLElement[]} */ (present(children));
    const existing = /** @type {HTMLElement[]} */ ([...parent.children]);
    existing.slice(wanted.length).forEach((old) => old.remove());
    wanted.forEach((fresh, index) => {
        const old = existing[index];
        if (!old) {
            parent.append(fresh);
        } else if (old.dataset.group && old.dataset.group === fresh.dataset.group) {
            patch(old, [...fresh.children]);
        } else if (old.dataset.typing && old.contains(document.activeElement)) {
            delete old.dataset.signature;
        } else if (!old.dataset.signature || old.dataset.signature !== fresh.dataset.signature) {
            replaceKeepingFocus(old, fresh);
        }
    });
}
