// A row of a tree, for the panels that show one.
/** @import { Child } from '../core/dom.js' */
import { box, element, icon, iconButton, signed, span } from '../core/dom.js';

const INDENT_PIXELS = 14;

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
 * @param {Child} [row.action]
 */
export function treeRow(row) {
    const { toggle, click, doubleClick, action, ...data } = row;
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => event.key === 'Enter' && event.target === made && made.click();
    const made = element(
        'div',
        {
            role: 'treeitem',
            tabIndex: 0,
            className: `row ${row.className ?? ''}`,
            'aria-selected': Boolean(row.isSelected),
            'aria-label': row.title,
            'aria-expanded': row.isOpen,
            onclick: click ?? toggle,
            ondblclick: doubleClick,
            onkeydown,
        },
        toggle
            ? iconButton(row.isOpen ? 'open' : 'closed', row.isOpen ? 'Collapse' : 'Expand', toggle)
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
