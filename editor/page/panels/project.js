// The project tree.
import { chooseFiles } from '../commands/add_files.js';
import { deletePath, renameOrMove } from '../commands/tree.js';
import { open } from '../core/documents.js';
import { box, isSecondClick, patch, searchBox, signed } from '../core/dom.js';
import { canOpen, folderOf, nameOf, roleOf } from '../core/paths.js';
import { state } from '../core/state.js';
import { browse } from '../form/browser.js';
import { commandButton } from '../shell/bars.js';
import { addPanel, showPanel } from '../shell/docks.js';
import { showMenu } from '../shell/menus.js';
import { emptyNote, scroller, treeRow } from './rows.js';

const MOST_FOUND = 500;
const DRAGGED_PATH = 'application/x-troglodyte-path';

/** Folders that were opened or closed by hand. @type {Map<string, boolean>} */
const opened = new Map();
const search = searchBox('Search files', () => showPanel('project'));
const head = signed('head', box('panel-head', search));

/**
 * A row that can be renamed, moved and deleted. Its id is its file, or its folder with the final slash.
 * @param {Parameters<typeof treeRow>[0]} data
 */
function pathRow(data) {
    const [path, folder] = [data.id.replace(/\/$/, ''), folderOf(data.id)];
    const [rename, remove] = [() => renameOrMove(path), () => deletePath(path)];
    const row = treeRow({ ...data, keys: { F2: rename, Delete: remove } });
    row.dataset.path = data.id;
    row.draggable = true;
    row.oncontextmenu = (event) => {
        event.preventDefault();
        const entries = [
            { title: 'Rename or move…', keys: ['F2'], run: rename },
            { title: 'Delete…', icon: 'remove', keys: ['Delete'], run: remove },
            null,
            { title: 'Add art or sounds here…', icon: 'image', run: () => chooseFiles(folder) },
        ];
        showMenu(entries, event.clientX, event.clientY);
    };
    row.ondragstart = (event) => event.dataTransfer?.setData(DRAGGED_PATH, path);
    row.ondragover = (event) => {
        if (event.dataTransfer?.types.includes(DRAGGED_PATH)) {
            event.preventDefault();
        }
    };
    row.ondrop = (event) => {
        const dragged = event.dataTransfer?.getData(DRAGGED_PATH);
        event.preventDefault();
        if (dragged && dragged !== path && folderOf(dragged) !== folder) {
            renameOrMove(dragged, folder);
        }
    };
    return row;
}

/** @param {string} file @param {number} depth */
function fileRow(file, depth) {
    const isDirty = state.drafts.some((draft) => draft.file === file && draft.dirty);
    return pathRow({
        id: file,
        depth,
        icon: roleOf(file),
        title: nameOf(file),
        note: isDirty ? '●' : '',
        isSelected: file === state.draft?.file,
        className: canOpen(file) ? '' : 'faint',
        click: (event) => isSecondClick(event) || (canOpen(file) ? open(file) : browse('Preview', [file])),
    });
}

/**
 * @param {string[]} files  All within the folder.
 * @param {string} folder
 * @param {number} depth
 * @returns {HTMLElement[]}
 */
function folderRows(files, folder, depth) {
    /** @param {string} file */
    const innerFolder = (file) => file.slice(0, file.indexOf('/', folder.length) + 1);
    const folders = [...new Set(files.map(innerFolder))].filter(Boolean);
    return [
        ...folders.flatMap((inner) => {
            const within = files.filter((file) => file.startsWith(inner));
            const isOpen =
                opened.get(inner) ?? within.some((file) => ['scene', 'level'].includes(roleOf(file)));
            const toggle = () => {
                opened.set(inner, !isOpen);
                showPanel('project');
            };
            return [
                pathRow({
                    id: inner,
                    depth,
                    icon: 'folder',
                    title: inner.slice(folder.length, -1),
                    isOpen,
                    toggle,
                }),
                ...(isOpen ? folderRows(within, inner, depth + 1) : []),
            ];
        }),
        ...files.filter((file) => !innerFolder(file)).map((file) => fileRow(file, depth)),
    ];
}

addPanel({
    id: 'project',
    title: 'Project',
    dock: 'files',
    topics: ['project', 'drafts'],
    render(host) {
        const { files } = state.project;
        const wanted = search.value.toLowerCase();
        const rows = wanted
            ? files
                  .filter((file) => file.toLowerCase().includes(wanted))
                  .slice(0, MOST_FOUND)
                  .map((file) => fileRow(file, 0))
            : folderRows(files, '', 0);
        if (head.children.length === 1) {
            head.append(...['new-scene', 'new-level', 'new-object'].map((id) => commandButton(id)));
        }
        patch(host, [head, scroller('files', rows.length > 0 ? rows : [emptyNote('No file matches.')])]);
    },
});
