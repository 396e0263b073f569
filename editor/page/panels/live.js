// The panels of a game in play: its tree of states and objects, the inspector, and what it prints.
/** @import { Fields } from '../core/types.js' */
import { box, element, iconButton, patch, searchBox, signed, span } from '../core/dom.js';
import { inspect, live, steer } from '../core/play.js';
import { state } from '../core/state.js';
import { fieldRow, formatValue, parseValue } from '../form/controls.js';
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

/** @param {string} field @param {any} value */
function liveRow(field, value) {
    const target = live.id === null ? { field } : { id: live.id, field };
    const isPlain = value === null || typeof value !== 'object' || 'float' in value;
    const brief =
        typeof value === 'number' && !Number.isInteger(value)
            ? Number(value.toPrecision(SHOWN_DIGITS))
            : value;
    const shown = value === null ? 'nil' : isPlain ? formatValue(brief) : JSON.stringify(value);
    const input = element('input', {
        type: typeof value === 'boolean' ? 'checkbox' : 'text',
        value: shown,
        checked: value === true,
        'aria-label': field,
    });
    input.onchange = () => {
        const typed = input.type === 'checkbox' ? String(input.checked) : input.value;
        const parsed = parseValue(typed);
        steer(
            'set',
            typeof parsed === 'string' && typed !== 'nil'
                ? { ...target, value: parsed, string: true }
                : { ...target, value: typed },
        );
    };
    const isFixed = !isPlain || (live.id !== null && FIXED_MEMBERS.includes(field));
    const row = fieldRow(
        'stated',
        element('span', { className: 'name', title: field }, field),
        element('fieldset', { disabled: isFixed }, input),
    );
    // The game goes on changing the value, which must not disturb someone who is about to type.
    input.onfocus = () => input.type === 'text' && !state.play?.paused && (row.dataset.typing = 'true');
    return signed([target, value], row);
}

/** @param {Fields} fields */
const liveRows = (fields) => Object.entries(fields).map(([field, value]) => liveRow(field, value));

addPanel({
    id: 'inspector',
    title: 'Inspector',
    dock: 'properties',
    topics: ['play', 'live'],
    available: isPlaying,
    render(host) {
        const { id, inspected } = live;
        if (!inspected) {
            patch(host, [emptyNote(id === null ? 'Nothing to show.' : 'The object is gone.')]);
        } else if (id === null) {
            patch(host, [
                subjectHead('script', 'game.vars', 'changes last until Stop'),
                scroller('vars', liveRows(inspected)),
            ]);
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
