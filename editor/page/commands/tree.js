// Renaming, moving, deleting and restoring files and folders. Each first shows what uses the file.
/** @import { Refactoring } from '../core/files.js' */
/** @import { Field, Fields, Project } from '../core/types.js' */
import { call } from '../core/api.js';
import { addCommands } from '../core/commands.js';
import { inTurn, takeUp } from '../core/documents.js';
import { box, button, element, icon, span } from '../core/dom.js';
import { liesAt, putAsking, refactor, tryRefactoring } from '../core/files.js';
import { folderOf, nameOf, roleOf, stemOf, withoutFolder } from '../core/paths.js';
import { state } from '../core/state.js';
import { poll } from '../core/sync.js';
import { askForFields } from '../form/ask.js';
import { showDialog } from '../shell/dialogs.js';
import { notify, showFailure } from '../shell/notices.js';

const MOST_LISTED = 200;

/** @param {string} path */
const isFolder = (path) => !state.project.files.includes(path);

/** @param {string} heading @param {{file: string, line: number, text: string}[]} places */
function placeList(heading, places) {
    const rows = places
        .slice(0, MOST_LISTED)
        .map(({ file, line, text }) =>
            box('use', span('', line ? `${file}:${line}` : file), element('code', { title: text }, text)),
        );
    return box('uses', element('p', {}, heading), rows.length > 0 && box('use-list', rows));
}

/** @param {string} path @param {string} consequence */
async function usesOf(path, consequence) {
    const { uses } = await inTurn(() => call('uses', { file: path }));
    const count = uses.length === 1 ? 'One place uses it' : `${uses.length} places use it`;
    return placeList(uses.length > 0 ? `${count}, ${consequence}` : 'No other file uses it.', uses);
}

/** What scripts know the file by. @param {string} file @returns {Promise<{kind: string, name: string} | null>} */
async function symbolOf(file) {
    const kind = { scene: 'scene', level: 'level', object: 'type' }[roleOf(file)];
    /** @type {Required<Project> | null} */
    const project = kind ? await inTurn(() => call('project', { scenes: kind === 'scene' })) : null;
    const known = [...(project?.scenes ?? []), ...(project?.levels ?? []), ...state.types.values()];
    const name = known.find((one) => one.file === file)?.name;
    return kind && name ? { kind, name } : null;
}

/**
 * @param {string} path @param {Fields} answers @param {{kind: string, name: string} | null} symbol
 * @returns {Refactoring[]}
 */
function changesFor(path, answers, symbol) {
    const extension = isFolder(path) ? '' : nameOf(path).slice(stemOf(path).length);
    const typed = answers.name?.trim() ?? '';
    const hasExtension = extension && typed.toLowerCase().endsWith(extension.toLowerCase());
    const name = hasExtension ? typed.slice(0, -extension.length) : typed;
    if (!name || /[/\\]/.test(name)) {
        throw new Error(name ? 'A name has no slash. Put the rest under Folder.' : 'Give it a name.');
    }
    const folders = (answers.folder ?? '').split(/[/\\]/).map((/** @type {string} */ part) => part.trim());
    const to = [...folders.filter(Boolean), name + extension].join('/');
    const renames = symbol && answers[`rename_${symbol.kind}`] && name !== symbol.name;
    return [
        ...(renames ? [{ kind: symbol.kind, from: symbol.name, to: name }] : []),
        ...(to === path ? [] : [{ kind: 'path', from: path, to }]),
    ];
}

/** @param {string} path  Of a file, or of a folder without its final slash. @param {string} folder  Where to. */
export async function renameOrMove(path, folder = folderOf(path)) {
    const [uses, symbol] = await Promise.all([usesOf(path, 'and will follow:'), symbolOf(path)]);
    const warnings = box('warnings');
    /** @type {Field[]} */
    const fields = [
        { key: 'name', type: 'string', default: null, required: true },
        { key: 'folder', type: 'string', default: null, help: 'It is made if need be.' },
    ];
    /** @type {Fields} */
    const initial = {
        name: isFolder(path) ? nameOf(path) : stemOf(path),
        folder: folder.slice(0, -1) || undefined,
    };
    if (symbol) {
        const help = `Also gives the ${symbol.kind} '${symbol.name}' this name, in scripts too.`;
        fields.push({ key: `rename_${symbol.kind}`, type: 'boolean', default: false, help });
        initial[`rename_${symbol.kind}`] = symbol.name === stemOf(path);
    }
    let warnedOf = '';
    /** @param {Fields} answers */
    const submit = async (answers) => {
        const changes = changesFor(path, answers, symbol);
        const problems = (await Promise.all(changes.map(tryRefactoring))).flat();
        if (problems.length > 0 && warnedOf !== JSON.stringify(changes)) {
            warnedOf = JSON.stringify(changes);
            const places = problems.map(({ file, line, message }) => ({
                file: withoutFolder(file ?? ''),
                line,
                text: withoutFolder(message),
            }));
            warnings.replaceChildren(placeList('These will need a look afterwards:', places));
            throw new Error('Nothing has changed yet. Press Apply again to go on.');
        }
        for (const change of changes) {
            await refactor(change);
        }
    };
    const closed = askForFields(`Rename or move ${nameOf(path)}`, 'Apply', fields, initial, submit, [
        uses,
        warnings,
    ]);
    /** @type {HTMLInputElement | null} */ (document.querySelector('dialog[open] input'))?.select();
    await closed;
}

/** @param {string} path */
export async function deletePath(path) {
    const uses = await usesOf(path, 'and will be at fault without it:');
    const unsaved = state.drafts.filter((draft) => draft.dirty && liesAt(draft.file, path));
    const submit = async () => {
        await inTurn(async () => {
            await call('delete', { file: path });
            state.drafts = (await call('status')).drafts;
            const inHand = state.drafts.find((draft) => draft.file === state.draft?.file);
            await takeUp((inHand ?? state.drafts.at(-1))?.file ?? null);
        });
        await poll();
        notify(`Deleted ${nameOf(path)}`);
    };
    const remark =
        'File > Restore deleted files brings it back.' +
        (unsaved.length > 0 ? ' Its unsaved changes stay open in their tab.' : '');
    await showDialog({
        title: `Delete ${isFolder(path) ? `the folder ${path}` : nameOf(path)}?`,
        answers: ['Delete'],
        className: 'roomy',
        body: () => [element('p', {}, remark), uses],
        submit,
    });
}

async function restore() {
    /** @type {{items: {id: string, file: string, deleted: number}[]}} */
    const { items } = await inTurn(() => call('trash'));
    const chosen = await showDialog({
        title: 'Deleted files',
        className: 'roomy',
        body: (finish) =>
            items.length === 0
                ? [element('p', {}, 'Nothing has been deleted here.')]
                : items.map(({ id, file, deleted }) =>
                      box(
                          'deleted',
                          icon(roleOf(file)),
                          span('grow', file),
                          span('dim', new Date(deleted * 1000).toLocaleString()),
                          button('Restore', () => finish(id)),
                      ),
                  ),
    });
    const item = items.find(({ id }) => id === chosen);
    if (item && (await putAsking(item.file, (replace) => call('restore', { id: item.id, replace })))) {
        notify(`Restored ${item.file}`);
    }
}

const isOnDisk = () => state.project.files.includes(state.draft?.file ?? '') && !state.play;

addCommands(
    {
        id: 'rename-file',
        title: 'Rename or move…',
        menu: 'File/files',
        enabled: isOnDisk,
        run: () => renameOrMove(state.draft?.file ?? '').catch(showFailure),
    },
    {
        id: 'delete-file',
        title: 'Delete…',
        menu: 'File/files',
        icon: 'remove',
        enabled: isOnDisk,
        run: () => deletePath(state.draft?.file ?? '').catch(showFailure),
    },
    { id: 'restore-files', title: 'Restore deleted files…', menu: 'File/files', icon: 'undo', run: restore },
);
