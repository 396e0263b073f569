// Showing what a problem is about: a thing in the scene, a row of a form, or a line of text.
/** @import { Address, Problem } from '../core/types.js' */
import { goToSelection } from '../commands/view.js';
import { call, fileAddress } from '../core/api.js';
import { open } from '../core/documents.js';
import { box, element, span } from '../core/dom.js';
import { isSource, roleOf, withoutFolder } from '../core/paths.js';
import { select, setLayerHidden } from '../core/selection.js';
import { on, state } from '../core/state.js';
import { browse } from '../form/browser.js';
import { goToLine } from '../shell/code.js';
import { showDialog } from '../shell/dialogs.js';
import { showPanel } from '../shell/docks.js';
import { notify } from '../shell/notices.js';
import { revealInLayers } from './layers.js';

/** How many lines are shown before the one at fault, and after it. */
const CONTEXT_LINES = 200;

const unmark = () =>
    document.querySelectorAll('.form .culprit').forEach((row) => row.classList.remove('culprit'));

let markedRevision = '';
on(['document'], () => state.draft?.revision !== markedRevision && unmark());

/** Opens the sections on the way to an address, and marks the last thing that the form has of it. @param {Address} at */
function markInForm(at) {
    let found = /** @type {Element | null} */ (null);
    for (let length = 1; length <= at.length; length++) {
        const selector = `.form [data-at="${CSS.escape(at.slice(0, length).join())}"]`;
        const shown = () => [...document.querySelectorAll(selector)].find((row) => !row.closest('[hidden]'));
        /** @type {HTMLElement | null | undefined} */ (
            shown()?.querySelector(':scope > .heading [aria-expanded=false]')
        )?.click();
        const step = at[length - 1];
        found =
            shown() ?? (typeof step === 'number' ? found?.querySelectorAll('.listed')[step] : null) ?? found;
    }
    unmark();
    markedRevision = state.draft?.revision ?? '';
    found?.classList.add('culprit');
    found?.scrollIntoView({ block: 'nearest' });
}

/** @param {Address} at @param {number | undefined} id  Of the object that it concerns. */
function revealInFile(at, id) {
    const items = state.scene?.isObject ? [] : [...(state.scene?.items.values() ?? [])];
    const culprit =
        items.findLast(
            (item) => !state.scene?.isExternal && item.at.every((step, index) => step === at[index]),
        ) ?? (at.length === 0 || state.scene?.isExternal ? items.find((item) => item.id === id) : undefined);
    if (culprit) {
        setLayerHidden(culprit.layer, false);
    }
    select(culprit ? [culprit.key] : []);
    if (culprit) {
        goToSelection();
        revealInLayers(culprit);
    }
    showPanel('properties');
    markInForm(at);
}

/** @param {string} file @param {Problem} problem */
async function showLine(file, { line, message }) {
    const lines = (await (await fetch(fileAddress(file), { cache: 'no-store' })).text()).split(/\r\n|\r|\n/);
    const first = Math.max(0, line - 1 - CONTEXT_LINES);
    const rows = lines
        .slice(first, line + CONTEXT_LINES)
        .map((text, index) =>
            box(
                first + index + 1 === line ? 'culprit' : '',
                span('dim', String(first + index + 1)),
                span('', text),
            ),
        );
    const closed = showDialog({
        title: line ? `${file}, line ${line}` : file,
        className: 'wide',
        body: () => [element('p', {}, withoutFolder(message)), box('listing', rows)],
    });
    rows[line - 1 - first]?.scrollIntoView({ block: 'center' });
    await closed;
}

/** @param {{file: string}} place */
const isAtHand = ({ file }) => {
    const name = withoutFolder(file ?? '');
    return (
        state.project.files.includes(name) || state.drafts.some((draft) => draft.file === name && draft.dirty)
    );
};

/** @param {Problem} problem */
export async function revealCulprit(problem) {
    // A fault within an image or a sound has no line, and is mended where the file is named.
    const naming = problem.notes?.find((note) => isAtHand(note) && isSource(note.file));
    const place =
        isAtHand(problem) && (problem.line || isSource(problem.file)) ? problem : (naming ?? problem);
    const file = withoutFolder(place.file ?? '');
    if (!isAtHand(place)) {
        notify(file ? `${file} is not among the project's files.` : 'That concerns no one file.', 'error');
    } else if (isSource(file) && (await open(file)).record) {
        const { at } = await call('locate', { file, line: place.line, column: place.column });
        revealInFile(at, problem.object_id);
    } else if (roleOf(file) === 'script' && !state.play && (await open(file)).text !== undefined) {
        goToLine(place.line, place.column);
    } else if (place.line || roleOf(file) === 'script') {
        await showLine(file, { ...problem, line: place.line });
    } else if (!isSource(file)) {
        await browse('Preview', [file]);
    }
}
