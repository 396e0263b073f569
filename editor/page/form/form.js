// The form of any record, made from its field table alone: a row for each value, and a section for each
// record within.
/** @import { Child } from '../core/dom.js' */
/** @import { Address, Draft, Field, Fields } from '../core/types.js' */
import { edit, tryEdit } from '../core/documents.js';
import { box, element, icon, iconButton, signed, span, titleOf } from '../core/dom.js';
import { nameOf } from '../core/paths.js';
import { fieldsOf, state } from '../core/state.js';
import { showMenuBelow } from '../shell/menus.js';
import { askForFields } from './ask.js';
import { control, fieldRow, labelledRow } from './controls.js';
import { inheritedValue } from './inherited.js';

/**
 * @typedef {object} Subject
 * @property {string} type
 * @property {Fields} record
 * @property {Address[]} addresses  Its own, then those of other records that take the same changes.
 * @property {Fields[]} [records]  At those addresses, if there are several.
 * @property {boolean} isLocked
 * @property {() => void} rerender
 */

/** The viewport and the Layers panel edit these. */
const NOT_IN_FORMS = ['layer', 'placement', 'row'];
/** Longer lists start closed. */
const MOST_OPEN = 6;
/** A record has one outline, so giving one removes the others. */
const OUTLINE_GROUP = 'Outline';
const FIRST_OUTLINE = [0, 0, 32, 32];

/** Sections that were opened or closed by hand. @type {Map<string, boolean>} */
const opened = new Map();
/** @param {string} type @param {string} id */
const sectionKey = (type, id) => `${state.draft?.file} ${type} ${id}`;

/** @param {Field} field */
const isOutline = (field) => field.group === OUTLINE_GROUP && !field.record;
/** @param {string} type */
const isOneLine = (type) => fieldsOf(type).every((field) => field.label || field.inline);
/** @param {Subject} subject */
const identityOf = ({ addresses, isLocked }) => JSON.stringify([state.draft?.file, addresses, isLocked]);
/** @param {string} id @param {string} className @param {(Child | Child[])[]} children */
const group = (id, className, ...children) => element('div', { className, 'data-group': id }, ...children);

/** @param {Draft} draft @param {Address} at @returns {Fields | undefined} */
const recordAt = (draft, at) => at.reduce((record, step) => record?.[step], draft.record);

/**
 * Marks the element that stands for a record or a field, so that a problem can lead to it.
 * @template {HTMLElement} Made
 * @param {Address} at @param {Made} made
 */
function addressed(at, made) {
    made.dataset.at = at.join();
    return made;
}

/** @param {Subject} subject @param {Field} field */
function bind({ type, record, records = [record], addresses }, field) {
    /** @param {Fields | undefined} holder */
    const valueIn = (holder) =>
        holder?.[field.key] ?? inheritedValue(addresses[0], field.key) ?? field.default;
    const rivals = isOutline(field)
        ? fieldsOf(type).filter((other) => isOutline(other) && other !== field)
        : [];
    /** @param {(old: unknown) => unknown} change */
    const update = (change) => {
        edit(`Set ${field.key}`, (draft) =>
            addresses.flatMap((at) => {
                const value = change(valueIn(recordAt(draft, at)));
                return [
                    ...(value === null ? [] : rivals).map(({ key }) => ({ do: 'set', at, key, value: null })),
                    { do: 'set', at, key: field.key, value },
                ];
            }),
        );
    };
    /** @param {unknown} value */
    const set = (value) => update(() => value);
    return {
        field,
        value: valueIn(record),
        values: records.map(valueIn),
        file: state.draft?.file ?? '',
        set,
        update,
    };
}

/** @param {Subject} subject @param {Field} field */
function valueRow(subject, field) {
    const written = (subject.records ?? [subject.record]).map((record) => record[field.key]);
    const canReset =
        written.some((value) => value !== undefined) && !field.required && field.type !== 'files';
    const row = labelledRow(bind(subject, field), subject.isLocked || Boolean(field.read_only), canReset);
    addressed([...subject.addresses[0], field.key], row);
    const outline =
        isOutline(field) &&
        fieldsOf(subject.type)
            .filter(isOutline)
            .map(({ key }) => key in subject.record);
    const inherited = inheritedValue(subject.addresses[0], field.key);
    return signed([identityOf(subject), field.key, written, outline, inherited], row);
}

/**
 * @param {Subject} subject
 * @param {string} id
 * @param {string} title
 * @param {string} note
 * @param {boolean} startsOpen
 * @param {Child} action
 * @param {() => Child[]} body
 */
function section(subject, id, title, note, startsOpen, action, body) {
    const key = sectionKey(subject.type, id);
    const isOpen = opened.get(key) ?? startsOpen;
    const onclick = () => {
        opened.set(key, !isOpen);
        subject.rerender();
    };
    const heading = box(
        'heading',
        element(
            'button',
            { className: 'flat grow', 'aria-expanded': isOpen, onclick },
            icon(isOpen ? 'open' : 'closed'),
            span('', title),
            span('dim', note),
        ),
        !subject.isLocked && action,
    );
    return group(
        identityOf(subject) + id,
        'section',
        signed([isOpen, title, note], heading),
        isOpen && group('body', 'section-body', body()),
    );
}

/**
 * @param {Subject} parent
 * @param {Field} field
 * @param {Fields} record
 * @param {number | null} index
 * @param {boolean} startsOpen
 */
function childForm(parent, field, record, index, startsOpen) {
    const at = [...parent.addresses[0], field.key, ...(index === null ? [] : [index])];
    const subject = { ...parent, type: field.record ?? '', record, records: [record], addresses: [at] };
    const fields = fieldsOf(subject.type);
    const label = nameOf(String(record[fields.find((candidate) => candidate.label)?.key ?? ''] ?? ''));
    const remove = iconButton('remove', `Remove ${field.key} ${label}`.trim(), () =>
        edit(`Remove ${field.key}`, () => [{ do: 'remove', at }]),
    );
    if (isOneLine(subject.type)) {
        const controls = fields.map((part) =>
            element(
                'fieldset',
                { disabled: subject.isLocked, title: part.help },
                control(bind(subject, part)),
            ),
        );
        return signed(
            [identityOf(subject), record],
            addressed(at, fieldRow('one-line', controls, !subject.isLocked && remove)),
        );
    }
    return addressed(
        at,
        section(subject, at.join(), titleOf(field.key), label, startsOpen, remove, () => [
            recordForm(subject),
        ]),
    );
}

/**
 * A new record may lie in a closed list, or far from the button.
 * @param {Subject} parent @param {Field} field @param {Address} at
 */
function showAdded(parent, field, at) {
    opened.set(sectionKey(parent.type, field.key), true);
    opened.set(sectionKey(field.record ?? '', at.join()), true);
    parent.rerender();
    document.querySelector(`.form [data-at="${at.join()}"]`)?.scrollIntoView({ block: 'nearest' });
}

/**
 * Asks for the values first, since most records are not valid without some.
 * @param {Subject} parent
 * @param {Field} field
 */
function addRecord(parent, field) {
    const [at] = parent.addresses;
    const fields = fieldsOf(field.record ?? '').filter((part) => !part.record && !part.read_only);
    const outline = fields.find(isOutline);
    const initial = outline && !fields.some((part) => part.label) ? { [outline.key]: FIRST_OUTLINE } : {};
    return askForFields(`Add ${field.key}`, 'Add', fields, initial, async (value) => {
        if (outline && fields.some((part) => isOutline(part) && part !== outline && value[part.key])) {
            delete value[outline.key];
        }
        const draft = await tryEdit(`Add ${field.key}`, () => [{ do: 'add', at, key: field.key, value }]);
        const added = draft && recordAt(draft, [...at, field.key]);
        showAdded(parent, field, [...at, field.key, ...(Array.isArray(added) ? [added.length - 1] : [])]);
    });
}

/** @param {Subject} subject @param {Field} field @returns {Child[]} */
function childForms(subject, field) {
    const written = subject.record[field.key];
    if (field.type === 'record' || !written?.length) {
        return [field.type === 'record' && written && childForm(subject, field, written, null, true)];
    }
    const isShort = written.length <= MOST_OPEN;
    /** @param {boolean} startOpen */
    const forms = (startOpen) =>
        written.map((/** @type {Fields} */ record, /** @type {number} */ index) =>
            childForm(subject, field, record, index, startOpen),
        );
    if (isShort && !isOneLine(field.record ?? '')) {
        return forms(written.length === 1 && subject.addresses[0].length === 0);
    }
    const add = iconButton('add', `Add ${field.key}`, () => addRecord(subject, field));
    const title = titleOf(field.key) + (field.key === 'data' ? '' : 's');
    const list = section(subject, field.key, title, String(written.length), isShort, add, () => forms(false));
    return [addressed([...subject.addresses[0], field.key], list)];
}

/** @param {Subject} subject @param {Field[]} fields */
function addButton(subject, fields) {
    const addable = fields.filter((field) => field.type === 'records' || !subject.record[field.key]);
    const title = fields.some((field) => field.group === 'Components')
        ? 'Add component'
        : `Add ${addable.map((field) => field.key).join(', ')}`;
    const made = element('button', { className: 'add' }, icon('add'), title);
    made.onclick = () =>
        showMenuBelow(
            addable.map((field) => ({ title: titleOf(field.key), run: () => addRecord(subject, field) })),
            made,
        );
    return addable.length > 0 && signed([identityOf(subject), addable.map((field) => field.key)], made);
}

/** @param {Subject} subject @returns {HTMLElement} */
export function recordForm(subject) {
    const isSingle = subject.addresses.length === 1;
    const fields = fieldsOf(subject.type).filter((field) => isSingle || !(field.record || field.read_only));
    const values = fields.filter((field) => !field.record);
    const records = fields.filter((field) => field.record && !NOT_IN_FORMS.includes(field.record));
    /** @param {string | undefined} name */
    const rowsOf = (name) =>
        values.filter((field) => field.group === name).map((field) => valueRow(subject, field));
    const groups = [...new Set(values.flatMap((field) => field.group ?? []))];
    return group(
        identityOf(subject),
        'form',
        rowsOf(undefined),
        groups.map((name) => group(name, 'field-group', signed(name, element('h3', {}, name)), rowsOf(name))),
        records.flatMap((field) => childForms(subject, field)),
        !subject.isLocked && addButton(subject, records),
    );
}

/** @param {Draft} draft @param {() => void} rerender */
export function fileForm(draft, rerender) {
    return recordForm({
        type: state.schema.files[draft.kind].type,
        record: draft.record ?? {},
        addresses: [[]],
        isLocked: state.play !== null,
        rerender,
    });
}
