// What an object file takes from its bases. The server gives the type as a build merges it, in `whole`, and
// whatever that has and the file lacks is inherited.
/** @import { Address, Draft, Field, Fields, Operation } from '../core/types.js' */
import { edit, open } from '../core/documents.js';
import { box, element, iconButton, signed, span, titleOf } from '../core/dom.js';
import { nameOf, resolve } from '../core/paths.js';
import { fieldOf, fieldsOf, state } from '../core/state.js';
import { showFailure } from '../shell/notices.js';

/**
 * @typedef {object} Inherited
 * @property {string} title
 * @property {string} text
 * @property {Operation} override  Writes it into the file.
 */

/** Each is the type's own, or is worked out from `base`. */
const NOT_SHOWN = ['name', 'was', 'base', 'is'];
/** A tile set may have thousands. */
const MOST_SHOWN = 200;

/** @param {Field} field */
const labelOf = (field) => fieldsOf(field.record ?? '').find((part) => part.label);

/**
 * The place in a list of the record that has the same label, or -1.
 * @param {Field} field @param {Fields[]} records @param {Fields} record
 */
function indexOfSame(field, records, record) {
    const label = labelOf(field);
    /** @param {Fields} each */
    const identityOf = (each) =>
        label?.type === 'file' ? resolve(state.draft?.file ?? '', each[label.key]) : each[label?.key ?? ''];
    return label ? records.findIndex((each) => identityOf(each) === identityOf(record)) : -1;
}

/**
 * What the type has for a key of the file's record at that address, if it has a base.
 * @param {Address} at @param {string} key
 */
export function inheritedValue(at, key) {
    let { record: own, whole } = state.draft ?? {};
    let type = 'object';
    for (let step = 0; own && whole && step < at.length; step++) {
        const field = fieldOf(type, String(at[step]));
        [own, whole, type] = [own[field.key], whole[field.key], field.record ?? ''];
        if (Array.isArray(own) && Array.isArray(whole)) {
            const record = own[Number(at[++step])];
            [own, whole] = [record, record && whole[indexOfSame(field, whole, record)]];
        }
    }
    return at.length === 0 && NOT_SHOWN.includes(key) ? undefined : whole?.[key];
}

/** @param {unknown} value */
const textOf = (value) => [value].flat(2).join(' ');

/**
 * @param {string} type
 * @param {Fields} whole
 * @param {Fields} own  Empty if the file lacks the record.
 * @param {string} title
 * @param {(key: string, value: unknown) => Operation} write  Gives the record that key.
 * @param {Address | null} at  Null if the file lacks the record.
 * @returns {Inherited[]}
 */
function listWithin(type, whole, own, title, write, at) {
    const fields = fieldsOf(type).filter((field) => field.key in whole && !field.label);
    return fields.flatMap((field) => {
        const { key } = field;
        const override = write(key, whole[key]);
        if (!field.record) {
            const isShown = !(key in own) && !(type === 'object' && NOT_SHOWN.includes(key));
            const name = field.inline ? title : `${title} ${key}`.trim();
            return isShown ? [{ title: name, text: textOf(whole[key]), override }] : [];
        }
        if (field.type === 'records' && !labelOf(field)) {
            const text = `${whole[key].length} in all`;
            return key in own ? [] : [{ title: `${title} ${key}`.trim(), text, override }];
        }
        return [whole[key]].flat().flatMap((record) => listRecord(field, record, own, title, write, at));
    });
}

/**
 * The same for one record within another.
 * @param {Field} field @param {Fields} record @param {Fields} ownParent @param {string} parentTitle
 * @param {(key: string, value: unknown) => Operation} writeInParent @param {Address | null} parentAt
 * @returns {Inherited[]}
 */
function listRecord(field, record, ownParent, parentTitle, writeInParent, parentAt) {
    const label = labelOf(field);
    const head = label ? { [label.key]: record[label.key] } : {};
    const title = `${parentTitle} ${field.key} ${label ? nameOf(String(record[label.key])) : ''}`.trim();
    const index = label ? indexOfSame(field, ownParent[field.key] ?? [], record) : -1;
    const own = label ? ownParent[field.key]?.[index] : ownParent[field.key];
    const at = own && parentAt ? [...parentAt, field.key, ...(label ? [index] : [])] : null;
    /** @param {Fields} value @returns {Operation} */
    const add = (value) =>
        parentAt
            ? { do: 'add', at: parentAt, key: field.key, value }
            : writeInParent(field.key, label ? [value] : value);
    /** @param {string} key @param {unknown} value @returns {Operation} */
    const write = (key, value) => (at ? { do: 'set', at, key, value } : add({ ...head, [key]: value }));
    const within = listWithin(field.record ?? '', record, own ?? {}, title, write, at);
    return within.length > 0 || own ? within : [{ title, text: '', override: add(head) }];
}

/** @param {Draft} draft */
function listInherited({ whole, record }) {
    /** @param {string} key @param {unknown} value @returns {Operation} */
    const write = (key, value) => ({ do: 'set', at: [], key, value });
    return whole && record ? listWithin('object', whole, record, '', write, []) : [];
}

/** @param {Inherited} inherited */
function rowOf({ title, text }) {
    /** The edit may come after others, so it looks again. @param {Draft} draft */
    const override = (draft) =>
        listInherited(draft).flatMap((each) => (each.title === title ? [each.override] : [])).slice(0, 1);
    return box(
        'field inherited',
        element('span', { className: 'name', title }, titleOf(title)),
        element('span', { className: 'value', title: text }, text),
        state.play
            ? span('no-button', '')
            : iconButton('add', `Override ${title}`, () => edit(`Override ${title}`, override)),
    );
}

/** @param {Draft} draft */
export function inheritedSection(draft) {
    const written = draft.kind === 'object' && draft.record?.base;
    if (!written) {
        return null;
    }
    const base = resolve(draft.file, written);
    const all = listInherited(draft);
    const heading = box(
        'heading',
        element('h3', { className: 'grow' }, `Inherited from ${nameOf(base)}`),
        iconButton('link', 'Open its base', () => open(base).catch(showFailure)),
    );
    const rest = all.length > MOST_SHOWN && box('field dim', `and ${all.length - MOST_SHOWN} more`);
    return signed(
        [base, all.map(({ title, text }) => [title, text]), state.play !== null],
        box('section', heading, all.slice(0, MOST_SHOWN).map(rowOf), rest),
    );
}
