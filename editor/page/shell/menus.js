// The menu bar and pop-up menus.
/** @import { Command } from '../core/commands.js' */
import { commands, isEnabled } from '../core/commands.js';
import { box, byId, element, icon, span } from '../core/dom.js';

/** @typedef {(Omit<Command, 'id'> | null)[]} MenuEntries  Null is a dividing line. */

const MENUS = ['File', 'Edit', 'Layer', 'Tools', 'View', 'Play', 'Help'];

function closeMenu() {
    document.querySelector('.menu')?.remove();
    document.querySelector('#menus .open')?.classList.remove('open');
}

/** @param {MenuEntries[number]} entry */
function menuItem(entry) {
    if (!entry) {
        return element('hr');
    }
    const onclick = () => {
        closeMenu();
        entry.run();
    };
    const mark = entry.checked ? entry.checked() && 'check' : entry.icon;
    return element(
        'button',
        { role: 'menuitem', disabled: !isEnabled({ id: '', ...entry }), onclick },
        mark ? icon(mark) : span('icon', ''),
        span('grow', [entry.title, entry.detail?.()].filter(Boolean).join(': ')),
        span('dim', entry.keys?.[0] ?? ''),
    );
}

/** @param {MenuEntries} entries @param {number} x @param {number} y */
export function showMenu(entries, x, y) {
    closeMenu();
    const menu = box('menu', entries.map(menuItem));
    document.body.append(menu);
    menu.style.left = `${Math.max(0, Math.min(x, innerWidth - menu.offsetWidth - 4))}px`;
    menu.style.top = `${Math.max(0, Math.min(y, innerHeight - menu.offsetHeight - 4))}px`;
}

/** @param {MenuEntries} entries @param {Element} anchor */
export function showMenuBelow(entries, anchor) {
    const { left, bottom } = anchor.getBoundingClientRect();
    showMenu(entries, left, bottom + 2);
}

/** @param {string} name */
function entriesOf(name) {
    const own = [...commands.values()].filter((command) => command.menu?.split('/')[0] === name);
    const sections = [...new Set(own.map((command) => command.menu))];
    return sections
        .flatMap((section) => [null, ...own.filter((command) => command.menu === section)])
        .slice(1);
}

/** @param {string} name */
function menuButton(name) {
    const opener = element('button', { className: 'flat' }, name);
    const openMenu = () => {
        showMenuBelow(entriesOf(name), opener);
        opener.classList.add('open');
    };
    opener.onclick = openMenu;
    opener.onpointerenter = () => document.querySelector('#menus .open') && openMenu();
    return opener;
}

/** @param {KeyboardEvent} event */
function steerMenu(event) {
    const items = [
        .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('.menu button:enabled')),
    ];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === 'Escape' && document.querySelector('.menu')) {
        event.preventDefault();
        closeMenu();
    } else if (step && items.length > 0) {
        event.preventDefault();
        const index = items.findIndex((item) => item === document.activeElement);
        items.at(index < 0 && step < 0 ? -1 : (index + step) % items.length)?.focus();
    }
}

export function startMenus() {
    byId('menus').append(...MENUS.map(menuButton));
    window.addEventListener(
        'pointerdown',
        (event) => {
            if (!(event.target instanceof Element && event.target.closest('.menu'))) {
                closeMenu();
            }
        },
        true,
    );
    window.addEventListener('keydown', steerMenu, true);
}
