// The middle of the page: what it shows for the file in hand, and the banner above it.
/** @import { Draft } from '../core/types.js' */
import { runCommand } from '../core/commands.js';
import { close, save, travel } from '../core/documents.js';
import { box, button, byId, element, icon, patch, signed, span } from '../core/dom.js';
import { nameOf } from '../core/paths.js';
import { on, state } from '../core/state.js';
import { fileForm } from '../form/form.js';
import { problemRow } from '../panels/problems.js';

/** @param {string} kind @param {string} text @param {HTMLElement[]} buttons */
const banner = (kind, text, ...buttons) =>
    signed(text, box(`banner ${kind}`, icon(kind), span('grow', text), buttons));

function renderBanners() {
    const { draft, scene } = state;
    const isGone = !state.project.files.includes(draft?.file ?? '');
    patch(byId('banner'), [
        !state.isConnected &&
            banner(
                'error',
                'trogc edit has ended. Run it again and open its new address: unsaved changes will be there.',
            ),
        draft?.conflict &&
            isGone &&
            banner(
                'warning',
                `${nameOf(draft.file)} has been moved or deleted on disk.`,
                button('Close', () => close(draft.file)),
                button('Write it again…', () => save(draft.file)),
            ),
        draft?.conflict &&
            !isGone &&
            banner(
                'warning',
                `Another program has changed ${nameOf(draft.file)}, and this version lacks that change.`,
                button('Reload from disk', () => travel('revert')),
                button('Keep mine…', () => save(draft.file)),
            ),
        scene && state.pictureFault && banner('error', `The picture is out of date: ${state.pictureFault}`),
        scene?.isExternal &&
            banner(
                'map',
                `The grid, tiles and objects come from ${nameOf(draft?.record?.map)}, and are read-only here.`,
            ),
    ]);
}

/**
 * What stands in for a picture.
 * @param {Draft | null} draft
 */
function sheet(draft) {
    if (!draft) {
        return box(
            'welcome',
            element('h1', {}, 'No file is open'),
            box(
                'buttons',
                button('New scene…', () => runCommand('new-scene'), 'primary'),
                button('Open…', () => runCommand('open')),
            ),
        );
    }
    const heading = signed(draft.file, element('h1', {}, icon(draft.kind), nameOf(draft.file)));
    if (!draft.record || draft.kind === 'scene') {
        return box(
            'card',
            heading,
            element(
                'p',
                {},
                draft.record
                    ? 'Its map cannot be shown.'
                    : draft.kind === 'script'
                      ? 'This script is not UTF-8. Save it so in a text editor, and it will open here.'
                      : 'This file cannot be shown. Mend it in a text editor, and it will open here as soon as it is saved.',
            ),
            draft.problems.map(problemRow),
        );
    }
    return element(
        'div',
        { className: 'card', 'data-group': draft.file },
        heading,
        fileForm(draft, renderCentre),
    );
}

function renderCentre() {
    const isDrawn = state.scene !== null && !state.play;
    byId('viewport').hidden = !isDrawn;
    byId('overview').hidden = !isDrawn || !state.view.overview || Boolean(state.scene?.isObject);
    byId('game').hidden = !state.play;
    byId('sheet').hidden = isDrawn || state.play !== null || state.draft?.text !== undefined;
    patch(byId('sheet'), [!byId('sheet').hidden && sheet(state.draft)]);
}

export function startCentre() {
    on(['drafts', 'picture'], renderBanners);
    on(['document', 'view', 'play'], renderCentre);
}
