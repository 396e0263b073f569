// The panels of a game in play: its tree of states and objects, the inspector, and what it prints.
/** @import { Fields } from '../core/types.js' */
import { box, element, iconButton, patch, searchBox, signed, span } from '../core/dom.js';
import { inspect, live, steer } from '../core/play.js';
import { state } from '../core/state.js';
import { formatValue, isNumber, parseValueOver } from '../form/controls.js';
import { addPanel, showPanel } from '../shell/docks.js';
import { problemRow } from './problems.js';
import { subjectHead } from './properties.js';
import { emptyNote, scroller, treeRow } from './rows.js';

const MOST_LISTED = 300;
const SHOWN_DIGITS = 8;
/** Scripts cannot set these. */
const FIXED_MEMBERS = ['id', 'type', 'scripts'];

const isPlaying = () => state.play !== null;
const search = searchBox('Search the live objects', () => showPanel('live'));
const head = signed('head', box('panel-head', search));

/** @param {number} depth */
function objectRows(depth) {
    const wanted = search.value.toLowerCase();
    const objects = live.objects.filter(({ id, type, name }) =>
        `${type} ${name ?? ''} #${id}`.toLowerCase().includes(wanted),
    );
    return [
        ...objects.slice(0, MOST_LISTED).map(({ id, type, name, state: condition }) =>
            treeRow({
                id: String(id),
                depth,
                icon: 'object',
                title: name ?? type,
                note: `#${id} ${condition ?? ''}`,
                isSelected: id === live.id,
                click: () => inspect(id),
            }),
        ),
        objects.length > MOST_LISTED &&
            emptyNote(`${objects.length - MOST_LISTED} more; search to see them.`),
    ];
}

addPanel({
    id: 'live',
    title: 'Live',
    dock: 'files',
    topics: ['play', 'live'],
    available: isPlaying,
    render(host) {
        const top = live.states.findLast(({ kind }) => kind === 'scene');
        patch(host, [
            head,
            scroller('live', [
                treeRow({
                    id: 'vars',
                    depth: 0,
                    icon: 'script',
                    title: 'game.vars',
                    isSelected: live.id === null,
                    click: () => inspect(null),
                }),
                ...live.states.flatMap((entry, depth) => [
                    treeRow({
                        id: `state ${entry.state_id} ${entry === top}`,
                        depth,
                        icon: entry.kind,
                        title: entry.name,
                        note: `${entry.kind} ${entry.state_id}`,
                        isSelected: entry === top && live.id === 0,
                        click: () => entry === top && inspect(0),
                    }),
                    ...(entry === top ? objectRows(depth + 1) : []),
                ]),
            ]),
        ]);
    },
});

/** @param {any} value */
const isPlain = (value) => value === null || typeof value !== 'object' || 'float' in value;

/** @param {any} value */
function shownValue(value) {
    const isLong = typeof value === 'number' && !Number.isInteger(value);
    const brief = isLong ? Number(value.toPrecision(SHOWN_DIGITS)) : value;
    return value === null ? 'nil' : isPlain(value) ? formatValue(brief) : JSON.stringify(value);
}

/** The link's options for what was typed. @param {string} typed @param {any} old */
function typedValue(typed, old) {
    if (typed === 'nil') {
        return { value: typed };
    }
    const parsed = parseValueOver(typed, old);
    return typeof parsed === 'string' ? { value: parsed, string: true } : { value: formatValue(parsed) };
}

/**
 * The row stays while the game changes its value, which `showValues` puts in.
 * @param {string} field @param {any} value
 */
function liveRow(field, value) {
    const target = live.id === null ? { field } : { id: live.id, field };
    const type = typeof value === 'boolean' ? 'checkbox' : 'text';
    // The value must hold still for someone who has come to type, and move on once they have.
    const hold = () => type === 'text' && (input.dataset.held = 'true');
    let isTyped = false;
    const oninput = () => {
        isTyped = true;
        hold();
    };
    // A browser reports no change if the text is what it last saw there, though the game's value may not be.
    const commit = async () => {
        delete input.dataset.held;
        if (isTyped) {
            isTyped = false;
            const typed = type === 'text' ? input.value : String(input.checked);
            await steer('set', { ...target, ...typedValue(typed, value) });
        }
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = async ({ key }) => {
        if (key === 'Escape') {
            isTyped = false;
            input.blur();
        } else if (key === 'Enter') {
            await commit();
        }
    };
    /** @type {HTMLInputElement} */
    const input = element('input', {
        type,
        value: shownValue(value),
        checked: value === true,
        'aria-label': field,
        onfocus: hold,
        oninput,
        onblur: commit,
        onchange: commit,
        onkeydown,
    });
    const isFixed = !isPlain(value) || (live.id !== null && FIXED_MEMBERS.includes(field));
    return signed(
        [target, type, isFixed, isNumber(value)],
        box(
            'field stated',
            element('span', { className: 'name', title: field }, field),
            element('fieldset', { disabled: isFixed }, input),
        ),
    );
}

/** @param {Fields} fields */
const liveRows = (fields) => Object.entries(fields).map(([field, value]) => liveRow(field, value));

/** @param {HTMLElement} host @param {any[]} values  In the order of the rows. */
function showValues(host, values) {
    host.querySelectorAll('input').forEach((input, index) => {
        const shown = shownValue(values[index]);
        if (!input.dataset.held && input.value !== shown) {
            input.value = shown;
        }
        input.checked = values[index] === true;
    });
}

addPanel({
    id: 'inspector',
    title: 'Inspector',
    dock: 'properties',
    topics: ['play', 'live'],
    available: isPlaying,
    render(host) {
        const { id, inspected } = live;
        if (!live.isCurrent && host.childElementCount > 0 && inspected) {
            return;
        }
        if (!inspected) {
            patch(host, [
                emptyNote(id === null || !live.isCurrent ? 'Nothing to show.' : 'The object is gone.'),
            ]);
        } else if (id === null) {
            patch(host, [
                subjectHead('script', 'game.vars', 'changes last until Stop'),
                scroller('vars', liveRows(inspected)),
            ]);
            showValues(host, Object.values(inspected));
        } else {
            const { fields = {}, ...members } = inspected;
            const remove =
                id > 0 &&
                iconButton('remove', 'Remove it from the game', () => steer('remove', { id: live.id }));
            patch(host, [
                subjectHead(
                    id ? 'object' : 'scene',
                    members.name ?? members.type ?? 'The scene',
                    `#${id}; changes last until Stop`,
                    remove,
                ),
                scroller(`object ${id}`, [
                    ...liveRows(members),
                    signed('fields', element('h3', {}, 'Vars and fields')),
                    ...liveRows(fields),
                ]),
            ]);
            showValues(host, [...Object.values(members), ...Object.values(fields)]);
        }
    },
});

addPanel({
    id: 'output',
    title: 'Output',
    dock: 'problems',
    topics: ['output'],
    count: () => live.output.length,
    render(host) {
        const lines = live.output.map((line) =>
            typeof line === 'string' ? signed(line, span('printed', line)) : problemRow(line),
        );
        patch(host, [
            scroller(
                'output',
                lines.length > 0 ? lines : [emptyNote('What scripts print in play shows here.')],
            ),
        ]);
        host.firstElementChild?.scrollTo(0, host.firstElementChild.scrollHeight);
    },
});
