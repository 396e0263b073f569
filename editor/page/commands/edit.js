// The Edit menu.
/** @import { Address, Fields, Item, Operation, Point } from '../core/types.js' */
import { addCommands } from '../core/commands.js';
import { edit, isChanging, open, travel } from '../core/documents.js';
import { relative, resolve } from '../core/paths.js';
import { select, selectedItems } from '../core/selection.js';
import { canEditScene, state } from '../core/state.js';
import { minus, movedOutline } from '../scene/geometry.js';
import { shownItems } from '../scene/model.js';
import { gridStep, groundBox, snapper } from '../scene/snap.js';
import { currentPointer } from '../scene/viewport.js';
import { moved, setOperations } from '../tools/changes.js';
import { wrapAngle } from '../tools/handles.js';
import { TILE_TOOLS, useTool } from '../tools/tools.js';
import { addToLayer } from './layers.js';

/**
 * Items, each with the file of its type, and the scene that their paths start from.
 * @type {{items: (Item & {file?: string})[], from: string, corner: Point}}
 */
let clipboard = { items: [], from: '', corner: [0, 0] };

const movable = () => selectedItems('placement', 'shape');
const canChange = () => canEditScene() && movable().length > 0;
const canTurn = () =>
    canEditScene() && selectedItems('placement').length > 0 && !TILE_TOOLS.includes(state.tool);
const typeFile = () => state.scene?.uses.get(selectedItems('placement')[0]?.record.type) ?? '';

/** @param {string} label @param {Item[]} items @param {(item: Item) => Fields} fieldsOf */
function change(label, items, fieldsOf) {
    return edit(label, () =>
        items.flatMap(({ key }) => {
            const item = state.scene?.items.get(key);
            return item ? setOperations(item, fieldsOf(item)) : [];
        }),
    );
}

function copied() {
    const { scene, draft } = state;
    const items = movable().map((item) => ({ ...item, file: scene?.uses.get(item.record.type) }));
    /** @type {Point} */
    const corner =
        scene && items[0].type === 'shape'
            ? /** @type {Point} */ (groundBox(scene, items[0]).slice(0, 2))
            : (items[0].record.at ?? [0, 0]);
    return { items, from: draft?.file ?? '', corner };
}

/**
 * @param {typeof clipboard} source
 * @param {Point} offset
 * @param {(item: Item) => Address} layerOf
 * @returns {Operation[]}
 */
function copyOperations({ items, from }, offset, layerOf) {
    /** @param {Fields} script */
    const rebased = (script) => ({
        ...script,
        file: relative(state.draft?.file ?? '', resolve(from, script.file)),
    });
    return items.map((item) =>
        item.type === 'shape'
            ? {
                  do: 'add',
                  at: layerOf(item),
                  key: 'shape',
                  value: { ...item.record, ...movedOutline(item.record, offset) },
              }
            : {
                  do: 'place',
                  at: layerOf(item),
                  file: item.file,
                  value: { ...item.record, ...moved(item, offset), script: item.record.script?.map(rebased) },
              },
    );
}

/** @param {() => Promise<unknown>} add */
async function selectWhatIsAdded(add) {
    const before = state.scene?.items;
    await add();
    select(
        [...(state.scene?.items.values() ?? [])]
            .filter((item) => !before?.has(item.key) && item.type !== 'layer')
            .map((item) => item.key),
    );
}

function duplicate() {
    const step = state.scene ? gridStep(state.scene)[0] : 0;
    return selectWhatIsAdded(() =>
        edit('Duplicate', () =>
            canChange() ? copyOperations(copied(), [step, 0], (item) => item.at.slice(0, 2)) : [],
        ),
    );
}

/** At the pointer if it is over the scene, and otherwise where they were. */
function paste() {
    const pointer = currentPointer();
    /** @type {Point} */
    const offset =
        pointer && state.scene
            ? minus(snapper(state.scene)(pointer.ground, pointer.event), clipboard.corner)
            : [0, 0];
    return selectWhatIsAdded(() => addToLayer('Paste', (at) => copyOperations(clipboard, offset, () => at)));
}

function remove() {
    const keys = [...state.selection];
    select([]);
    return edit('Delete', () =>
        keys
            .flatMap((key) => state.scene?.items.get(key) ?? [])
            .map((item) => ({ do: 'remove', at: item.at })),
    );
}

function cut() {
    clipboard = copied();
    return remove();
}

/** @param {number} degrees */
const rotate = (degrees) =>
    change('Rotate', selectedItems('placement'), ({ record }) => ({
        rotation: wrapAngle((record.rotation ?? 0) + degrees),
    }));
/** @param {string} key */
const flip = (key) => change('Flip', selectedItems('placement'), ({ record }) => ({ [key]: !record[key] }));
/**
 * An edit that is still on its way may give the history a step.
 * @param {'undo' | 'redo'} way
 */
const canTravel = (way) => state.draft !== null && !state.play && (state.draft[way] !== null || isChanging());

addCommands(
    {
        id: 'undo',
        title: 'Undo',
        menu: 'Edit',
        icon: 'undo',
        keys: ['Ctrl+Z'],
        detail: () => state.draft?.undo,
        enabled: () => canTravel('undo'),
        run: () => travel('undo'),
    },
    {
        id: 'redo',
        title: 'Redo',
        menu: 'Edit',
        icon: 'redo',
        keys: ['Ctrl+Shift+Z', 'Ctrl+Y'],
        detail: () => state.draft?.redo,
        enabled: () => canTravel('redo'),
        run: () => travel('redo'),
    },
    { id: 'cut', title: 'Cut', menu: 'Edit/clipboard', keys: ['Ctrl+X'], enabled: canChange, run: cut },
    {
        id: 'copy',
        title: 'Copy',
        menu: 'Edit/clipboard',
        keys: ['Ctrl+C'],
        enabled: () => canChange() && !getSelection()?.toString(),
        run: () => (clipboard = copied()),
    },
    {
        id: 'paste',
        title: 'Paste',
        menu: 'Edit/clipboard',
        keys: ['Ctrl+V'],
        enabled: () => canEditScene() && clipboard.items.length > 0,
        run: paste,
    },
    {
        id: 'duplicate',
        title: 'Duplicate',
        menu: 'Edit/clipboard',
        keys: ['Ctrl+D'],
        enabled: canChange,
        run: duplicate,
    },
    {
        id: 'delete',
        title: 'Delete',
        menu: 'Edit/clipboard',
        icon: 'remove',
        keys: ['Delete', 'Backspace'],
        enabled: () => canEditScene() && state.selection.size > 0,
        run: remove,
    },
    {
        id: 'select-all',
        title: 'Select all objects',
        menu: 'Edit/selection',
        keys: ['Ctrl+A'],
        enabled: () => state.scene !== null && !state.play,
        run: () => state.scene && select(shownItems(state.scene, 'placement').map((item) => item.key)),
    },
    {
        id: 'select-none',
        title: 'Select nothing',
        menu: 'Edit/selection',
        keys: ['Escape'],
        enabled: () => state.scene !== null && !state.play,
        run: () => (state.tool === 'select' ? select([]) : useTool('select')),
    },
    {
        id: 'rotate-right',
        title: 'Rotate clockwise',
        menu: 'Edit/turn',
        icon: 'rotate',
        keys: ['R'],
        enabled: canTurn,
        run: () => rotate(90),
    },
    {
        id: 'rotate-left',
        title: 'Rotate anticlockwise',
        menu: 'Edit/turn',
        icon: 'reset',
        keys: ['Shift+R'],
        enabled: canTurn,
        run: () => rotate(-90),
    },
    {
        id: 'flip-x',
        title: 'Mirror',
        menu: 'Edit/turn',
        icon: 'flip_x',
        keys: ['X'],
        enabled: canTurn,
        run: () => flip('flip_x'),
    },
    {
        id: 'flip-y',
        title: 'Turn upside down',
        menu: 'Edit/turn',
        icon: 'flip_y',
        keys: ['Y'],
        enabled: canTurn,
        run: () => flip('flip_y'),
    },
    {
        id: 'open-type',
        title: 'Open its object file',
        menu: 'Edit/files',
        icon: 'link',
        enabled: () => state.types.has(typeFile()),
        run: () => open(typeFile()),
    },
    {
        id: 'repair-ids',
        title: 'Repair Scene_IDs',
        menu: 'Edit/files',
        enabled: canEditScene,
        run: () => edit('Repair Scene_IDs', () => [{ do: 'repair', at: [] }]),
    },
);

for (const [key, x, y] of /** @type {const} */ ([
    ['Left', -1, 0],
    ['Right', 1, 0],
    ['Up', 0, -1],
    ['Down', 0, 1],
])) {
    /** @param {Point} step */
    const nudge = (step) => change('Move', movable(), (item) => moved(item, [x * step[0], y * step[1]]));
    addCommands(
        {
            id: `nudge-${key}`,
            title: 'Move by a pixel',
            keys: [key],
            enabled: canChange,
            run: () => nudge([1, 1]),
        },
        {
            id: `shift-${key}`,
            title: 'Move by the grid',
            keys: [`Shift+${key}`],
            enabled: canChange,
            run: () => state.scene && nudge(gridStep(state.scene)),
        },
    );
}
