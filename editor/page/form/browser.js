// The resource browser: picks one of the project's files, with a search box and previews.
import { fileAddress } from '../core/api.js';
import { box, element, icon, searchBox, span } from '../core/dom.js';
import { folderOf, nameOf, roleOf } from '../core/paths.js';
import { state } from '../core/state.js';
import { thumbnail } from '../scene/art.js';
import { showDialog } from '../shell/dialogs.js';

const MOST_SHOWN = 300;
const PREVIEW_CHARACTERS = 1500;

/** @param {string} file */
export function smallPreview(file) {
    const type = state.types.get(file);
    if (type) {
        return thumbnail(type);
    }
    return roleOf(file) === 'image' && state.project.files.includes(file)
        ? element('img', { src: fileAddress(file), loading: 'lazy', alt: '' })
        : icon(roleOf(file));
}

/** @param {string} file */
function largePreview(file) {
    const role = roleOf(file);
    if (role === 'image') {
        return element('img', { src: fileAddress(file), alt: '' });
    }
    if (role === 'sound') {
        return element('audio', { src: fileAddress(file), controls: true, preload: 'metadata' });
    }
    if (role === 'video' || role === 'font') {
        return icon(role);
    }
    const text = element('pre');
    fetch(fileAddress(file)).then(
        async (response) => (text.textContent = (await response.text()).slice(0, PREVIEW_CHARACTERS)),
    );
    return text;
}

/**
 * Gives the file chosen, or null.
 * @param {string} title
 * @param {string[]} files
 * @param {string} chosen
 */
export async function browse(title, files, chosen = '') {
    const [list, preview] = [box('tiles-list'), box('preview')];
    /** @param {(answer: string) => void} finish */
    const body = (finish) => {
        /** @param {string} file */
        const choose = (file) => {
            chosen = file;
            [...list.children].forEach((tile) =>
                tile.setAttribute('aria-pressed', String(tile.getAttribute('title') === file)),
            );
            preview.replaceChildren(
                ...(file
                    ? [largePreview(file), span('dim', file)]
                    : [span('dim', 'The project has no such file.')]),
            );
        };
        const show = () => {
            const found = files.filter((file) => file.toLowerCase().includes(search.value.toLowerCase()));
            list.replaceChildren(
                ...found.slice(0, MOST_SHOWN).map((file) =>
                    element(
                        'button',
                        {
                            type: 'button',
                            className: 'tile',
                            title: file,
                            onclick: () => choose(file),
                            ondblclick: () => finish('Choose'),
                        },
                        box('thumbnail', smallPreview(file)),
                        span('', nameOf(file)),
                        span('dim', folderOf(file)),
                    ),
                ),
                found.length > MOST_SHOWN
                    ? span('dim', `${found.length - MOST_SHOWN} more; search to see them`)
                    : '',
            );
            choose(found.includes(chosen) ? chosen : (found[0] ?? ''));
        };
        const search = searchBox('Search files', show);
        show();
        return [search, box('browser', list, preview)];
    };
    return (await showDialog({ title, body, answers: ['Choose'], className: 'wide' })) && chosen
        ? chosen
        : null;
}
