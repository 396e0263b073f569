// A row of a tree, for the panels that show one.
/** @import { Child } from '../core/dom.js' */
import { box, element, icon, iconButton, signed, span } from '../core/dom.js';

const INDENT_PIXELS = 14;

/**
 * Moves the keyboard among a tree's rows.
 * @param {HTMLElement} row @param {string} key
 * @returns {HTMLElement | undefined | null} Null if the key is not one for that.
 */
function rowReachedBy(row, key) {
    const rows = [
        .../** @type {NodeListOf<HTMLElement>} */ ((row.parentElement ?? row).querySelectorAll('.row')),
    ];
    const index = rows.indexOf(row);
    const depth = Number(row.ariaLevel);
    switch (key) {
        case 'ArrowUp':
            return rows[index - 1];
        case 'ArrowDown':
            return rows[index + 1];
        case 'ArrowLeft':
            return rows.slice(0, index).findLast((other) => Number(other.ariaLevel) < depth);
        case 'ArrowRight':
            return Number(rows[index + 1]?.ariaLevel) > depth ? rows[index + 1] : undefined;
        case 'Home':
            return rows[0];
        case 'End':
            return rows.at(-1);
        default:
            return null;
    }
}

/**
 * @param {object} row
 * @param {string} row.id  With the row's other data, it tells whether an old element still serves.
 * @param {number} row.depth
 * @param {string} row.icon
 * @param {string} row.title
 * @param {string} [row.note]
 * @param {string} [row.className]
 * @param {boolean} [row.isSelected]
 * @param {boolean} [row.isOpen]  Given for a row that can be opened.
 * @param {() => unknown} [row.toggle]
 * @param {(event: MouseEvent) => unknown} [row.click]
 * @param {() => unknown} [row.doubleClick]
 * @param {Record<string, () => unknown>} [row.keys]  What further keys do, such as Delete or F2.
 * @param {boolean} [row.followsFocus]  Reaching it with the arrows is as good as a click.
 * @param {Child} [row.action]
 */
export function treeRow(row) {
    const { toggle, click, doubleClick, keys, action, ...data } = row;
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
        /** @type {Record<string, (() => unknown) | undefined>} */
        const own = {
            Enter: event.target === made ? () => made.click() : undefined,
            [row.isOpen ? 'ArrowLeft' : 'ArrowRight']: toggle,
            ...keys,
        };
        const reached = rowReachedBy(made, event.key);
        if (event.ctrlKey || event.metaKey || event.altKey || (!own[event.key] && reached === null)) {
            return;
        }
        event.preventDefault();
        if (own[event.key]) {
            own[event.key]?.();
        } else {
            reached?.focus();
            if (reached?.dataset.followsFocus) {
                reached.dispatchEvent(new MouseEvent('click', { shiftKey: event.shiftKey }));
            }
        }
    };
    const made = element(
        'div',
        {
            role: 'treeitem',
            tabIndex: 0,
            className: `row ${row.className ?? ''}`,
            'aria-selected': Boolean(row.isSelected),
            'aria-label': row.title,
            'aria-expanded': row.isOpen,
            'aria-level': row.depth + 1,
            'data-follows-focus': row.followsFocus,
            onclick: click ?? toggle,
            ondblclick: doubleClick,
            onkeydown,
        },
        toggle
            ? iconButton(row.isOpen ? 'open' : 'closed', row.isOpen ? 'Collapse' : 'Expand', toggle, true)
            : box('no-button'),
        icon(row.icon),
        span('title', row.title),
        span('dim grow', row.note ?? ''),
        action,
    );
    made.style.paddingLeft = `${row.depth * INDENT_PIXELS}px`;
    return signed(data, made);
}

/** @param {string} text */
export const emptyNote = (text) => signed(text, box('empty', text));
/** @param {string} id @param {Child[]} children */
export const scroller = (id, children) =>
    element('div', { className: 'scroller', 'data-group': id }, children);
