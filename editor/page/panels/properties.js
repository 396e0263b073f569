// The properties of what is selected, or else of the file in hand.
/** @import { Child } from '../core/dom.js' */
import { runCommand } from '../core/commands.js';
import { box, icon, iconButton, patch, signed, span, titleOf } from '../core/dom.js';
import { nameOf } from '../core/paths.js';
import { selectedItems } from '../core/selection.js';
import { state } from '../core/state.js';
import { fileForm, recordForm } from '../form/form.js';
import { inheritedSection } from '../form/inherited.js';
import { addPanel } from '../shell/docks.js';
import { emptyNote, scroller } from './rows.js';

/** @param {string} picture @param {string} title @param {string} note @param {Child} action */
export function subjectHead(picture, title, note, action = null) {
    return signed(
        [picture, title, note],
        box('panel-head subject', icon(picture), span('title', title), span('dim grow', note), action),
    );
}

/** @param {HTMLElement} host */
function render(host) {
    const { draft, scene } = state;
    const items = scene?.isObject ? [] : selectedItems();
    const [first] = items;
    const rerender = () => render(host);
    if (!draft?.record || (!scene && draft.kind !== 'scene')) {
        patch(host, [emptyNote(draft?.record ? state.schema.types[draft.kind].help : 'Nothing to show.')]);
    } else if (!first) {
        patch(host, [
            subjectHead(draft.kind, nameOf(draft.file), draft.kind),
            scroller(draft.file, [fileForm(draft, rerender), inheritedSection(draft)]),
        ]);
    } else {
        const alike = items.filter((item) => item.type === first.type);
        const record = first.id ? { ...first.record, id: first.id } : first.record;
        const isLocked = Boolean(scene?.isExternal) || state.play !== null;
        const picture = first.id ? 'object' : first.type;
        patch(host, [
            alike.length > 1
                ? subjectHead(picture, `${alike.length} selected`, isLocked ? '' : 'changes apply to all')
                : subjectHead(
                      picture,
                      first.title,
                      first.id ? `#${first.id} in layer ${first.layer}` : titleOf(first.type),
                      first.id > 0 &&
                          !scene?.isExternal &&
                          iconButton('link', 'Open its object file', () => runCommand('open-type')),
                  ),
            scroller(first.type, [
                recordForm({
                    type: first.type,
                    record,
                    records: alike.length > 1 ? alike.map((item) => item.record) : [record],
                    addresses: alike.map((item) => item.at),
                    isLocked,
                    rerender,
                }),
            ]),
        ]);
    }
}

addPanel({
    id: 'properties',
    title: 'Properties',
    dock: 'properties',
    topics: ['document', 'selection', 'play'],
    render,
});
