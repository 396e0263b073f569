// The table of commands, which feeds the menus, the buttons, the keyboard and the list of shortcuts.
import { state } from './state.js';

/**
 * @typedef {object} Command
 * @property {string} id
 * @property {string} title
 * @property {() => unknown} run
 * @property {string} [menu]  "Edit", or "Edit/clipboard" for a section of it.
 * @property {string[]} [keys]  Such as "Ctrl+Shift+Z". Ctrl also stands for Command.
 * @property {string} [icon]
 * @property {boolean} [repeats]  A double click on its button runs it twice.
 * @property {boolean} [changesSelection]  Its keys do nothing while they are meant for the trees of files.
 * @property {() => boolean} [enabled]
 * @property {() => boolean} [checked]
 * @property {() => string | null | undefined} [detail]  Shown after the title.
 */

/** @type {Map<string, Command>} */
export const commands = new Map();

/** @param {Command[]} added */
export function addCommands(...added) {
    added.forEach((command) => commands.set(command.id, command));
}

/** @param {string} id */
export const commandById = (id) => /** @type {Command} */ (commands.get(id));
/** @param {Command} command */
export const isEnabled = (command) => command.enabled?.() ?? true;

/** Leaving a box commits what was typed in it, before a command sees the file. A script needs no leaving. */
function leaveTextBox() {
    if (takesText(document.activeElement) && !document.activeElement?.closest('#code')) {
        /** @type {HTMLElement} */ (document.activeElement).blur();
    }
}

/** @param {string} id */
export function runCommand(id) {
    leaveTextBox();
    const command = commandById(id);
    return isEnabled(command) ? command.run() : undefined;
}

/** @param {KeyboardEvent} event */
function chordOf(event) {
    // With Alt, some keyboards give another character than the key's letter.
    const typed = event.altKey && event.code.startsWith('Key') ? event.code.slice(3) : event.key;
    const isSymbol = typed.length === 1 && !/[a-z]/i.test(typed);
    const key = typed.length === 1 ? typed.toUpperCase() : typed.replace('Arrow', '');
    const control = event.ctrlKey || event.metaKey;
    return [control && 'Ctrl', event.altKey && 'Alt', event.shiftKey && !isSymbol && 'Shift', key]
        .filter(Boolean)
        .join('+');
}

/** @param {EventTarget | null} target */
export function takesText(target) {
    return (
        target instanceof HTMLElement &&
        target.matches('input:not([type=checkbox], [type=color]), textarea, select')
    );
}

/**
 * A text box keeps its own keys; undo too, while it holds something new.
 * @param {HTMLElement} field
 * @param {string} chord
 */
function fieldKeeps(field, chord) {
    if (/^Ctrl\+(Shift\+)?[ZY]$/.test(chord)) {
        return !field.closest('.field') || field.closest('[data-typing]') !== null;
    }
    if (field.closest('#code') && /^Alt\+[NW]$/.test(chord)) {
        return false;
    }
    return !/^(Shift\+)?F\d+$|^Ctrl\+(Shift\+)?[SOB]$/.test(chord);
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
    const chord = chordOf(event);
    const field = takesText(event.target) ? /** @type {HTMLElement} */ (event.target) : null;
    if (
        event.defaultPrevented ||
        document.querySelector('dialog[open], .menu') ||
        (field && fieldKeeps(field, chord))
    ) {
        return;
    }
    const bound = [...commands.values()].filter((command) => command.keys?.includes(chord));
    const isAmongFiles = event.target instanceof Element && event.target.closest('#dock-files') !== null;
    if (bound.length > 0) {
        leaveTextBox();
    }
    const command = bound.find((one) => isEnabled(one) && !(isAmongFiles && one.changesSelection));
    if (command || (bound.length > 0 && !state.play && chord.includes('+'))) {
        event.preventDefault();
    }
    command?.run();
}

export function listenForShortcuts() {
    window.addEventListener('keydown', handleKey);
}
