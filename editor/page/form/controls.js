// One kind of control for each type in the field tables. None of them knows any particular field.
/** @import { Child } from '../core/dom.js' */
/** @import { Field } from '../core/types.js' */
import { open } from '../core/documents.js';
import { box, button, element, iconButton, span, titleOf } from '../core/dom.js';
import { canOpen, filesOfRole, nameOf, relative, resolve } from '../core/paths.js';
import { showFailure } from '../shell/notices.js';
import { browse, smallPreview } from './browser.js';
import { calculate, numberBox } from './numbers.js';

/**
 * @typedef {object} Binding
 * @property {Field} field
 * @property {any} value  As written or by default; null if there is neither.
 * @property {string} file  That paths are relative to.
 * @property {(value: any) => void} set  Null removes the key.
 * @property {any[]} [values]  Of each record, if the control stands for several.
 * @property {(change: (old: any) => any) => void} update  Gives each record a value made from its own.
 */

const MIXED = 'mixed';

/** Whether the records differ in a value, or in a part of it. @param {Binding} binding @param {(value: any) => unknown} partOf */
const isMixed = ({ values = [] }, partOf = (value) => value) =>
    new Set(values.map((value) => JSON.stringify(partOf(value)))).size > 1;

/** @param {Field} field @param {Record<string, any>} properties */
const input = (field, properties) =>
    element('input', {
        'aria-label': titleOf(field.key),
        spellcheck: false,
        autocomplete: 'off',
        ...properties,
    });

/**
 * @param {Binding} binding @param {string} part @param {(value: any) => number | undefined} partOf
 * @param {(value: number | null) => void} changed
 */
function numberInput(binding, part, partOf, changed) {
    const { field, value } = binding;
    const differs = isMixed(binding, partOf);
    const properties = {
        'aria-label': `${titleOf(field.key)} ${part}`.trim(),
        placeholder: differs ? MIXED : '',
    };
    return numberBox(field, differs ? undefined : partOf(value), properties, changed);
}

/** @param {Binding} binding */
const number = (binding) => [numberInput(binding, '', (value) => value ?? undefined, binding.set)];

/**
 * Each box changes its own part alone.
 * @param {string[]} parts @returns {(binding: Binding) => Child[]}
 */
const numbers =
    (...parts) =>
    (binding) => {
        const least = Math.max(binding.field.minimum ?? 0, 0);
        /** @param {number} index @param {number | null} typed */
        const setPart = (index, typed) => {
            if (inputs.every((made) => made.value === '' && !made.placeholder)) {
                binding.set(null);
            } else {
                binding.update((old) =>
                    parts.map(
                        (_, part) =>
                            (part === index ? typed : old?.[part]) ?? binding.field.default?.[part] ?? least,
                    ),
                );
            }
        };
        /** @type {HTMLInputElement[]} */
        const inputs = parts.map((part, index) =>
            numberInput(
                binding,
                part,
                (value) => value?.[index],
                (typed) => setPart(index, typed),
            ),
        );
        return [
            box(
                'numbers',
                inputs.map((made, index) =>
                    element('label', { className: 'part' }, span('dim', parts[index]), made),
                ),
            ),
        ];
    };

/** @param {Binding} binding @param {unknown[]} choices */
function dropDown(binding, choices) {
    const { field, value, set } = binding;
    const all = field.default === null && (!field.required || value === null) ? [null, ...choices] : choices;
    const options = all.map((choice) => element('option', {}, choice === null ? '—' : String(choice)));
    const made = element(
        'select',
        {
            'aria-label': titleOf(field.key),
            selectedIndex: isMixed(binding) ? all.length : all.indexOf(value),
        },
        options,
        isMixed(binding) && element('option', { disabled: true }, MIXED),
    );
    made.onchange = () => set(all[made.selectedIndex]);
    return [made];
}

/** @param {Binding} binding */
function checkBox(binding) {
    const { field, value, set } = binding;
    const made = input(field, { type: 'checkbox', checked: Boolean(value), indeterminate: isMixed(binding) });
    made.onchange = () => set(made.checked === field.default ? null : made.checked);
    return [made];
}

/**
 * @param {(value: any) => string} format
 * @param {(text: string, old: any) => unknown} parse  It may throw.
 * @returns {(binding: Binding) => Child[]}
 */
const text = (format, parse) => (binding) => {
    const { field, value, set } = binding;
    const shown = value === null || isMixed(binding) ? '' : format(value);
    const made = shown.includes('\n')
        ? element('textarea', { value: shown, rows: 3, 'aria-label': titleOf(field.key) })
        : input(field, { type: 'text', value: shown, placeholder: isMixed(binding) ? MIXED : '' });
    made.onchange = () => {
        try {
            set(made.value === '' && field.type !== 'value' ? null : parse(made.value, value));
        } catch (failure) {
            made.value = shown;
            showFailure(failure);
        }
    };
    return [made];
};

const plainText = text(String, String);
/**
 * A word that is no number is passed on, for the compiler to explain.
 * @param {string} typed
 */
const parseNumbers = (typed) =>
    typed
        .split(/[\s,]+/)
        .filter(Boolean)
        .map((word) => (Number.isFinite(Number(word)) ? Number(word) : word));

/**
 * As in a file: 5, 5.0, true or "5"; anything else is a string.
 * @param {string} typed
 */
export function parseValue(typed) {
    if (/^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(typed)) {
        return typed.includes('.') && Number.isSafeInteger(Number(typed))
            ? { float: Number(typed) }
            : Number(typed);
    }
    return typed === 'true' || typed === 'false' ? typed === 'true' : typed.replace(/^"(.*)"$/s, '$1');
}

/** @param {any} value */
export const isNumber = (value) => typeof value === 'number' || typeof value?.float === 'number';

/**
 * What is typed over a number is a sum, and becomes a string only if it is given in quotes.
 * @param {string} typed @param {any} old
 */
export function parseValueOver(typed, old) {
    const parsed = parseValue(typed);
    return isNumber(old) && parsed === typed ? calculate(typed) : parsed;
}

/** @param {any} value */
export function formatValue(value) {
    if (typeof value === 'object') {
        return `${value.float}.0`;
    }
    return typeof value === 'string' && (value === '' || parseValue(value) !== value)
        ? `"${value}"`
        : String(value);
}

/**
 * The picker has no opacity, so that part is kept.
 * @param {Binding} binding
 */
function colour(binding) {
    const { field, value, update } = binding;
    const picker = input(field, {
        type: 'color',
        value: value?.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3').slice(0, 7) ?? '#000000',
        'aria-label': `${titleOf(field.key)} picker`,
    });
    picker.onchange = () => update((old) => picker.value + (old?.slice(7) ?? ''));
    return [picker, ...plainText(binding)];
}

/** @param {Binding} binding @param {string} current */
async function chooseFile({ field, file }, current = '') {
    const chosen = await browse(
        `Choose ${field.role === 'image' || field.role === 'object' ? 'an' : 'a'} ${field.role}`,
        filesOfRole(field.role ?? ''),
        current,
    );
    return chosen && relative(file, chosen);
}

/** @param {string} file */
const openButton = (file) => canOpen(file) && iconButton('link', `Open ${nameOf(file)}`, () => open(file));

/** @param {Binding} binding */
function fileChoice(binding) {
    const { field, value, set } = binding;
    const file = value && !isMixed(binding) ? resolve(binding.file, value) : '';
    const onclick = async () => {
        const chosen = await chooseFile(binding, file);
        return chosen && set(chosen);
    };
    return [
        element(
            'button',
            {
                type: 'button',
                className: 'file',
                title: value ?? '',
                'aria-label': titleOf(field.key),
                onclick,
            },
            file && box('thumbnail', smallPreview(file)),
            span(file ? '' : 'dim', nameOf(file) || (isMixed(binding) ? MIXED : 'Choose…')),
        ),
        openButton(file),
    ];
}

/** @param {Binding} binding */
function fileList(binding) {
    /** @type {string[]} */
    const paths = binding.value ?? [];
    /** @param {number} first */
    const swap = (first) =>
        first >= 0 &&
        first + 1 < paths.length &&
        binding.set([...paths.slice(0, first), paths[first + 1], paths[first], ...paths.slice(first + 2)]);
    const rows = paths.map((path, index) =>
        box(
            'listed',
            span('dim', String(index + 1)),
            fileChoice({
                ...binding,
                value: path,
                values: [],
                set: (chosen) => binding.set(paths.map((other, place) => (place === index ? chosen : other))),
            }),
            iconButton('up', 'Move up', () => swap(index - 1)),
            iconButton('down', 'Move down', () => swap(index)),
            iconButton('remove', `Remove ${nameOf(path)}`, () =>
                binding.set(paths.filter((_, place) => place !== index)),
            ),
        ),
    );
    const add = async () => {
        const chosen = await chooseFile(binding);
        return chosen && binding.set([...paths, chosen]);
    };
    return [box('list', rows, button(`Add a ${binding.field.role}…`, add))];
}

const stringList = text(
    (list) => list.map((/** @type {string} */ item) => `"${item}"`).join(' '),
    (typed) => [...typed.matchAll(/"([^"]*)"|[^\s,]+/g)].map((match) => match[1] ?? match[0]),
);

/** @type {Record<string, (binding: Binding) => Child[]>} */
const CONTROLS = {
    boolean: (binding) => (binding.field.optional ? dropDown(binding, [true, false]) : checkBox(binding)),
    integer: number,
    number,
    vector: numbers('x', 'y'),
    size: numbers('w', 'h'),
    box: numbers('x', 'y', 'w', 'h'),
    colour,
    file: fileChoice,
    files: fileList,
    value: text(formatValue, parseValueOver),
    integers: text((list) => list.join(' '), parseNumbers),
    points: text(
        (points) => points.map((/** @type {number[]} */ point) => point.join(' ')).join(', '),
        parseNumbers,
    ),
    strings: stringList,
    names: stringList,
};

/** @param {Binding} binding */
export function control(binding) {
    const { choices, type } = binding.field;
    return choices ? dropDown(binding, choices) : (CONTROLS[type] ?? plainText)(binding);
}

/**
 * Escape drops what was typed in a box and leaves it. A dialog has a use of its own for the key.
 * @param {HTMLElement} row
 */
function letEscapeCancel(row) {
    let before = '';
    /** @param {Event} event */
    const boxOf = ({ target }) => /** @type {HTMLInputElement} */ (target);
    for (const type of ['focusin', 'change']) {
        row.addEventListener(type, (event) => (before = boxOf(event).value));
    }
    row.addEventListener('keydown', (event) => {
        const typedIn = boxOf(event);
        if (event.key === 'Escape' && typedIn.matches('[type=text], textarea') && !row.closest('dialog')) {
            typedIn.value = before;
            typedIn.blur();
        }
    });
}

/**
 * A row of a form. While it is being typed in, `patch` leaves it alone; after a change it is always made anew,
 * so that a refused value gives way to the file's.
 * @param {string} className @param {(Child | Child[])[]} children
 */
export function fieldRow(className, ...children) {
    const row = box(`field ${className}`, ...children);
    row.oninput = () => (row.dataset.typing = 'true');
    row.onchange = () => {
        delete row.dataset.typing;
        delete row.dataset.signature;
    };
    row.addEventListener('focusout', () => delete row.dataset.typing);
    letEscapeCancel(row);
    return row;
}

/** @param {Binding} binding @param {boolean} isLocked @param {boolean} canReset */
export function labelledRow(binding, isLocked, canReset) {
    const { field } = binding;
    const range =
        field.minimum !== undefined && !field.choices && Math.abs(field.maximum ?? 0) < 1e5
            ? ` From ${field.minimum} to ${field.maximum}.`
            : '';
    const row = fieldRow(
        canReset || field.required ? 'stated' : '',
        element(
            'span',
            { className: 'name', title: `${field.key}: ${field.help ?? ''}${range}` },
            titleOf(field.key),
        ),
        element('fieldset', { disabled: isLocked }, control(binding)),
        canReset && !isLocked
            ? iconButton('reset', `Reset ${field.key}`, () => binding.set(null))
            : span('no-button', ''),
    );
    row.dataset.key = field.key;
    row.querySelector(':scope > button')?.setAttribute('tabindex', '-1');
    return row;
}
