// Adding art, sounds and fonts, from a chooser or dropped on the page.
import { upload } from '../core/api.js';
import { addCommands } from '../core/commands.js';
import { element } from '../core/dom.js';
import { putAsking } from '../core/files.js';
import { filesOfRole, folderOf, roleOf } from '../core/paths.js';
import { describeFailure, notify } from '../shell/notices.js';

/** For a project that has none of the kind yet. @type {Record<string, string>} */
const FIRST_FOLDERS = {
    image: 'Art/',
    aseprite: 'Art/',
    sound: 'Audio/',
    video: 'Video/',
    font: 'Fonts/',
    catalog: 'Text/',
    data: 'Data/',
    script: 'Scripts/',
};

/** The folder that holds most of that kind. @param {string} role */
export function usualFolder(role) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    // An Aseprite export shares its extension with data files.
    filesOfRole(role === 'aseprite' ? 'image' : role)
        .map(folderOf)
        .forEach((folder) => counts.set(folder, (counts.get(folder) ?? 0) + 1));
    return [...counts].sort((first, second) => second[1] - first[1])[0]?.[0] ?? FIRST_FOLDERS[role] ?? '';
}

/** @param {File[]} files @param {string} [folder]  With its final slash. */
async function addFiles(files, folder) {
    const [added, faults] = /** @type {string[][]} */ ([[], []]);
    for (const file of files) {
        const name = (folder ?? usualFolder(roleOf(file.name))) + file.name;
        try {
            // Read first, so that a folder fails here, and a file that is replaced by itself is still whole.
            const contents = await file.arrayBuffer();
            added.push(
                ...((await putAsking(name, (replace) => upload(name, contents, replace))) ? [name] : []),
            );
        } catch (failure) {
            const cause =
                failure instanceof DOMException
                    ? 'it is a folder, or cannot be read'
                    : describeFailure(failure);
            faults.push(`${file.name} was not added: ${cause}.`);
        }
    }
    if (faults.length > 0) {
        notify(faults.join(' '), 'error');
    }
    if (added.length > 0) {
        notify(added.length === 1 ? `Added ${added[0]}` : `Added ${added.length} files`);
    }
}

/** @param {string} [folder] */
export function chooseFiles(folder) {
    const chooser = element('input', { type: 'file', multiple: true, hidden: true, id: 'chooser' });
    chooser.onchange = () => addFiles([...(chooser.files ?? [])], folder);
    document.getElementById('chooser')?.remove();
    document.body.append(chooser);
    chooser.click();
}

/** @param {DragEvent} event */
const carriesFiles = (event) => event.dataTransfer?.types.includes('Files');

// These come before any element's own, and keep the browser from leaving the page for the file.
window.addEventListener(
    'dragover',
    (event) => {
        if (carriesFiles(event)) {
            event.preventDefault();
            document.body.classList.add('receiving');
        }
    },
    true,
);
window.addEventListener('dragleave', () => document.body.classList.remove('receiving'), true);
window.addEventListener(
    'drop',
    (event) => {
        document.body.classList.remove('receiving');
        if (carriesFiles(event)) {
            event.preventDefault();
            event.stopPropagation();
            const path = /** @type {Element} */ (event.target)
                .closest?.('[data-path]')
                ?.getAttribute('data-path');
            addFiles([...(event.dataTransfer?.files ?? [])], path ? folderOf(path) : undefined);
        }
    },
    true,
);

addCommands({
    id: 'add-files',
    title: 'Add art or sounds…',
    menu: 'File',
    icon: 'image',
    run: () => chooseFiles(),
});
