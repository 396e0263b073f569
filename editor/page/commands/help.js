// The Help menu.
import { addCommands, commands } from '../core/commands.js';
import { box, element, span } from '../core/dom.js';
import { showDialog } from '../shell/dialogs.js';

function showShortcuts() {
    /** @type {Map<string, string[]>} */
    const keysByTitle = new Map();
    for (const { title, keys } of commands.values()) {
        if (keys) {
            keysByTitle.set(title, [...(keysByTitle.get(title) ?? []), keys[0]]);
        }
    }
    const rows = [...keysByTitle].map(([title, keys]) =>
        box(
            'shortcut',
            span('grow', title),
            element('kbd', {}, keys.length > 1 ? keys[0].replace('Left', 'Arrows') : keys[0]),
        ),
    );
    return showDialog({
        title: 'Keyboard shortcuts',
        className: 'wide',
        body: () => [box('shortcuts', rows)],
    });
}

addCommands({
    id: 'shortcuts',
    title: 'Keyboard shortcuts',
    menu: 'Help',
    keys: ['?', 'F1'],
    run: showShortcuts,
});
