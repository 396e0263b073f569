// The File menu.
import { call } from '../core/api.js';
import { addCommands } from '../core/commands.js';
import { close, open, save, saveAll, travel } from '../core/documents.js';
import { canOpen, nameOf, stemOf } from '../core/paths.js';
import { emit, state } from '../core/state.js';
import { browse } from '../form/browser.js';
import { showPanel } from '../shell/docks.js';
import { notify } from '../shell/notices.js';
import { newLevel, newObject, newScene } from './new_files.js';
import { newScript } from './new_script.js';

async function openByName() {
    const file = await browse('Open', state.project.files.filter(canOpen));
    if (file) {
        await open(file);
    }
}

async function saveInHand() {
    const file = state.draft?.file ?? '';
    if (await save(file)) {
        notify(`Saved ${nameOf(file)}`);
    }
}

async function build() {
    if (await saveAll()) {
        const { succeeded, packs, milliseconds, problems } = await call('build');
        state.problems = problems;
        emit('problems');
        if (succeeded) {
            notify(
                `Built ${stemOf(state.project.file)}: ${packs} ${packs === 1 ? 'pack' : 'packs'} in ${milliseconds} ms`,
            );
        } else {
            showPanel('problems');
            notify('The build failed, and the old packs stay.', 'error');
        }
    }
}

const hasFile = () => state.draft !== null;

addCommands(
    { id: 'new-scene', title: 'New scene…', menu: 'File', icon: 'scene', keys: ['Alt+N'], run: newScene },
    { id: 'new-level', title: 'New level…', menu: 'File', icon: 'level', run: newLevel },
    { id: 'new-object', title: 'New object…', menu: 'File', icon: 'object', run: newObject },
    { id: 'new-script', title: 'New script…', menu: 'File', icon: 'script', run: newScript },
    { id: 'open', title: 'Open…', menu: 'File', icon: 'browse', keys: ['Ctrl+O'], run: openByName },
    {
        id: 'save',
        title: 'Save',
        menu: 'File/save',
        icon: 'save',
        keys: ['Ctrl+S'],
        enabled: hasFile,
        run: saveInHand,
    },
    {
        id: 'save-all',
        title: 'Save all',
        menu: 'File/save',
        keys: ['Ctrl+Shift+S'],
        run: async () => (await saveAll()) && notify('Saved all'),
    },
    {
        id: 'revert',
        title: 'Reload from disk',
        menu: 'File/save',
        icon: 'reset',
        enabled: hasFile,
        run: () => travel('revert'),
    },
    {
        id: 'close',
        title: 'Close',
        menu: 'File/save',
        icon: 'close',
        keys: ['Alt+W'],
        enabled: hasFile,
        run: () => close(state.draft?.file ?? ''),
    },
    {
        id: 'build',
        title: 'Build',
        menu: 'File/build',
        icon: 'build',
        keys: ['Ctrl+B'],
        detail: () => 'save all, and write the packs',
        run: build,
    },
);
