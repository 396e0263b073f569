// The File menu.
/** @import { Field, Fields } from '../core/types.js' */
import { call } from '../core/api.js';
import { addCommands } from '../core/commands.js';
import { close, create, inTurn, open, save, saveAll, travel, tryEdit } from '../core/documents.js';
import { filesOfRole, folderOf, isSource, nameOf, relative, resolve, stemOf } from '../core/paths.js';
import { emit, fieldOf, state } from '../core/state.js';
import { poll } from '../core/sync.js';
import { askForFields } from '../form/ask.js';
import { browse } from '../form/browser.js';
import { showPanel } from '../shell/docks.js';
import { notify } from '../shell/notices.js';

const NO_LEVEL = '(none)';

/**
 * Reads a file without leaving it open.
 * @param {string} file
 * @returns {Promise<Fields>}
 */
function peek(file) {
    return inTurn(async () => {
        const { record } = await call('open', { file }).catch(() => ({}));
        if (!state.drafts.some((draft) => draft.file === file)) {
            await call('close', { file });
        }
        return record ?? {};
    });
}

/**
 * Beside the others of its kind, and named so that any system accepts it.
 * @param {string} kind
 * @param {string} name
 */
function newFileName(kind, name) {
    const [sibling] = filesOfRole(kind).sort(
        (first, second) => folderOf(first).length - folderOf(second).length,
    );
    const folder = sibling ? folderOf(sibling) : `${kind[0].toUpperCase()}${kind.slice(1)}s/`;
    return `${folder}${name.replace(/[^\p{L}\p{N} _-]/gu, '_')}.${state.schema.files[kind].extension}`;
}

/**
 * Lists a new file in another, and saves that unless it has other unsaved changes.
 * @param {string} holder
 * @param {string} key
 * @param {string} file
 */
async function enlist(holder, key, file) {
    const known = state.drafts.find((draft) => draft.file === holder);
    await tryEdit(
        `Add ${nameOf(file)}`,
        ({ record }) => [
            { do: 'set', at: [], key, value: [...(record?.[key] ?? []), relative(holder, file)] },
        ],
        holder,
    );
    if (!known?.dirty && (await save(holder)) && !known) {
        await close(holder);
    }
}

/**
 * The lowest id that no scene of the level has.
 * @param {string} level
 */
async function freeSceneId(level) {
    const taken = new Set();
    for (const written of (await peek(level)).scene ?? []) {
        taken.add((await peek(resolve(level, written))).id);
    }
    let id = 1;
    while (taken.has(id)) {
        id++;
    }
    return id;
}

/** @param {Fields} answers */
function nameIn(answers) {
    if (!answers.name?.trim()) {
        throw new Error('Give it a name.');
    }
    return answers.name.trim();
}

/** The keys that only some orientations use. @type {Record<string, string[]>} */
const STAGGER_KEYS = {
    staggered: ['stagger_axis', 'stagger_index'],
    hexagonal: ['stagger_axis', 'stagger_index', 'hex_side'],
};

function newScene() {
    const levels = filesOfRole('level');
    /** @type {Field} */
    const level = {
        key: 'level',
        type: 'choice',
        default: levels[0] ?? NO_LEVEL,
        choices: [...levels, NO_LEVEL],
        help: 'The level that it joins.',
    };
    /** @param {Fields} answers */
    const fields = ({ orientation }) => [
        ...['name', 'orientation', 'grid', 'block', ...(STAGGER_KEYS[orientation] ?? [])].map((key) => ({
            ...fieldOf('scene', key),
            group: undefined,
        })),
        level,
    ];
    const block = state.scene && !state.scene.isObject ? state.scene.block : undefined;
    return askForFields(
        'New scene',
        'Create',
        fields,
        { orientation: 'platform', grid: 32, block },
        async (answers) => {
            const { level: holder = level.default, ...record } = answers;
            const file = newFileName('scene', nameIn(answers));
            const id = holder === NO_LEVEL ? 1 : await freeSceneId(holder);
            await create(file, {
                ...record,
                id,
                background: '#202638',
                layer: [{ number: 1, tiles: [{ name: 'ground' }] }],
            });
            if (holder !== NO_LEVEL) {
                await enlist(holder, 'scene', file);
            }
            await poll();
        },
    );
}

function newLevel() {
    const scenes = filesOfRole('scene');
    /** @type {Field} */
    const first = {
        key: 'first_scene',
        type: 'choice',
        default: null,
        required: true,
        choices: scenes,
        help: 'Where play starts.',
    };
    const initial = { first_scene: state.draft?.kind === 'scene' ? state.draft.file : scenes[0] };
    return askForFields(
        'New level',
        'Create',
        [fieldOf('level', 'name'), first],
        initial,
        async (answers) => {
            const file = newFileName('level', nameIn(answers));
            await create(file, {
                name: answers.name,
                scene: answers.first_scene && [relative(file, answers.first_scene)],
            });
            await enlist(state.project.file, 'level', file);
            await poll();
        },
    );
}

function newObject() {
    return askForFields(
        'New object',
        'Create',
        [fieldOf('object', 'name'), fieldOf('object', 'category')],
        {},
        async (answers) => {
            await create(newFileName('object', nameIn(answers)), answers);
            await poll();
        },
    );
}

async function openByName() {
    const file = await browse('Open', state.project.files.filter(isSource));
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
