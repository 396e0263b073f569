// The project tree.
import { open } from '../core/documents.js';
import { box, isSecondClick, patch, searchBox, signed } from '../core/dom.js';
import { isSource, nameOf, roleOf } from '../core/paths.js';
import { state } from '../core/state.js';
import { browse } from '../form/browser.js';
import { commandButton } from '../shell/bars.js';
import { addPanel, showPanel } from '../shell/docks.js';
import { emptyNote, scroller, treeRow } from './rows.js';

const MOST_FOUND = 500;

/** Folders that were opened or closed by hand. @type {Map<string, boolean>} */
const opened = new Map();
const search = searchBox('Search files', () => showPanel('project'));
const head = signed('head', box('panel-head', search));

/** @param {string} file @param {number} depth */
function fileRow(file, depth) {
    const isDirty = state.drafts.some((draft) => draft.file === file && draft.dirty);
    return treeRow({
        id: file,
        depth,
        icon: roleOf(file),
        title: nameOf(file),
        note: isDirty ? '●' : '',
        isSelected: file === state.draft?.file,
        className: isSource(file) ? '' : 'faint',
        click: (event) => isSecondClick(event) || (isSource(file) ? open(file) : browse('Preview', [file])),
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
                treeRow({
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
