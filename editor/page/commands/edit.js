// The Edit menu.
/** @import { Fields, Item, Point } from '../core/types.js' */
import { addCommands } from '../core/commands.js';
import { edit, isChanging, open, travel } from '../core/documents.js';
import { itemsOf, select, selectedItems } from '../core/selection.js';
import { travelEverywhere } from '../core/files.js';
import { canEditScene, state } from '../core/state.js';
import { shownItems } from '../scene/model.js';
import { gridStep } from '../scene/snap.js';
import { currentPointer } from '../scene/viewport.js';
import { moved, setOperations } from '../tools/changes.js';
import { wrapAngle } from '../tools/handles.js';
import { TILE_TOOLS, currentTool, useTool } from '../tools/tools.js';
import { copy, cut, duplicate, hasClipboard, paste } from './clipboard.js';

const MOVABLE = ['placement', 'shape'];

const canChange = () => canEditScene() && selectedItems(...MOVABLE).length > 0;
const canTurn = () =>
    canEditScene() && selectedItems('placement').length > 0 && !TILE_TOOLS.includes(state.tool);
const typeFile = () => state.scene?.uses.get(selectedItems('placement')[0]?.record.type) ?? '';

/** @param {string} label @param {string[]} types @param {(item: Item) => Fields} fieldsOf */
function change(label, types, fieldsOf) {
    const { selection } = state;
    return edit(label, () =>
        itemsOf(selection, ...types).flatMap((item) => setOperations(item, fieldsOf(item))),
    );
}

function remove() {
    const { selection } = state;
    select([]);
    return edit('Delete', () => itemsOf(selection).map(({ at }) => ({ do: 'remove', at })));
}

/** @param {number} degrees */
const rotate = (degrees) =>
    change('Rotate', ['placement'], ({ record }) => ({
        rotation: wrapAngle((record.rotation ?? 0) + degrees),
    }));
/** @param {string} key */
const flip = (key) => change('Flip', ['placement'], ({ record }) => ({ [key]: !record[key] }));
/**
 * An edit that is still on its way may give the history a step.
 * @param {'undo' | 'redo'} way
 */
const canTravel = (way) => state.draft !== null && !state.play && (state.draft[way] !== null || isChanging());

const toolStep = () => currentTool().lastStep?.();

/** @param {'undo' | 'redo'} way */
async function goThroughHistory(way) {
    if (!(await travel(way)) && !document.querySelector('dialog[open]') && !(await travelEverywhere(way))) {
        await travel(way, true);
    }
}

addCommands(
    {
        id: 'undo',
        title: 'Undo',
        menu: 'Edit',
        icon: 'undo',
        keys: ['Ctrl+Z'],
        repeats: true,
        detail: () => toolStep()?.title ?? state.draft?.undo,
        enabled: () => Boolean(toolStep()) || canTravel('undo'),
        run: () => (toolStep() ? toolStep()?.takeBack() : goThroughHistory('undo')),
    },
    {
        id: 'redo',
        title: 'Redo',
        menu: 'Edit',
        icon: 'redo',
        keys: ['Ctrl+Shift+Z', 'Ctrl+Y'],
        repeats: true,
        detail: () => state.draft?.redo,
        enabled: () => canTravel('redo'),
        run: () => goThroughHistory('redo'),
    },
    {
        id: 'cut',
        title: 'Cut',
        menu: 'Edit/clipboard',
        keys: ['Ctrl+X'],
        changesSelection: true,
        enabled: canChange,
        run: cut,
    },
    {
        id: 'copy',
        title: 'Copy',
        menu: 'Edit/clipboard',
        keys: ['Ctrl+C'],
        enabled: () => canChange() && !getSelection()?.toString(),
        run: copy,
    },
    {
        id: 'paste',
        title: 'Paste',
        menu: 'Edit/clipboard',
        keys: ['Ctrl+V'],
        changesSelection: true,
        enabled: () => canEditScene() && hasClipboard(),
        run: () => paste(currentPointer()),
    },
    {
        id: 'duplicate',
        title: 'Duplicate',
        menu: 'Edit/clipboard',
        keys: ['Ctrl+D'],
        changesSelection: true,
        enabled: canChange,
        run: duplicate,
    },
    {
        id: 'delete',
        title: 'Delete',
        menu: 'Edit/clipboard',
        icon: 'remove',
        keys: ['Delete', 'Backspace'],
        changesSelection: true,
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
        changesSelection: true,
        enabled: canTurn,
        run: () => rotate(90),
    },
    {
        id: 'rotate-left',
        title: 'Rotate anticlockwise',
        menu: 'Edit/turn',
        icon: 'reset',
        keys: ['Shift+R'],
        changesSelection: true,
        enabled: canTurn,
        run: () => rotate(-90),
    },
    {
        id: 'flip-x',
        title: 'Mirror',
        menu: 'Edit/turn',
        icon: 'flip_x',
        keys: ['X'],
        changesSelection: true,
        enabled: canTurn,
        run: () => flip('flip_x'),
    },
    {
        id: 'flip-y',
        title: 'Turn upside down',
        menu: 'Edit/turn',
        icon: 'flip_y',
        keys: ['Y'],
        changesSelection: true,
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
    const nudge = (step) => change('Move', MOVABLE, (item) => moved(item, [x * step[0], y * step[1]]));
    addCommands(
        {
            id: `nudge-${key}`,
            title: 'Move by a pixel',
            keys: [key],
            changesSelection: true,
            enabled: canChange,
            run: () => nudge([1, 1]),
        },
        {
            id: `shift-${key}`,
            title: 'Move by the grid',
            keys: [`Shift+${key}`],
            changesSelection: true,
            enabled: canChange,
            run: () => state.scene && nudge(gridStep(state.scene)),
        },
    );
}
