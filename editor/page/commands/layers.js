// The Layer menu.
/** @import { Address, Item, Operation } from '../core/types.js' */
import { addCommands } from '../core/commands.js';
import { edit } from '../core/documents.js';
import { filesOfRole, relative, stemOf } from '../core/paths.js';
import { activeLayer, select, selectedItems } from '../core/selection.js';
import { canEditScene, emit, fieldOf, state } from '../core/state.js';
import { browse } from '../form/browser.js';

/**
 * An edit that adds to the active layer. A scene with none gets one first.
 * @param {string} label
 * @param {(layer: Address) => Operation[]} makeOperations
 */
export async function addToLayer(label, makeOperations) {
    if (!activeLayer()) {
        await edit('Add layer', () =>
            activeLayer() ? [] : [{ do: 'add', at: [], key: 'layer', value: { number: 1 } }],
        );
    }
    return edit(label, () => {
        const layer = activeLayer();
        return layer ? makeOperations(layer.at) : [];
    });
}

/** On top or, if the top number is taken, in the highest gap. */
function freeLayerNumber() {
    const taken = state.scene?.layers.map((layer) => layer.layer) ?? [];
    const free = Array.from(
        { length: fieldOf('layer', 'number').maximum ?? 0 },
        (_, index) => index + 1,
    ).filter((number) => !taken.includes(number));
    return free.find((number) => number > (taken.at(-1) ?? 0)) ?? free.at(-1);
}

async function addLayer() {
    const number = freeLayerNumber();
    await edit('Add layer', () => [{ do: 'add', at: [], key: 'layer', value: { number } }]);
    select([`layer ${number}`]);
}

/** @param {'tiles' | 'image'} key @param {string} stem @param {object} fields */
async function addPlane(key, stem, fields) {
    /** @type {Set<string>} */
    const taken = new Set(
        activeLayer()?.record[key]?.map((/** @type {{name?: string}} */ plane) => plane.name),
    );
    let name = stem;
    for (let copy = 2; taken.has(name); copy++) {
        name = `${stem}${copy}`;
    }
    if (await addToLayer(`Add ${key}`, (at) => [{ do: 'add', at, key, value: { name, ...fields } }])) {
        select([`${key} ${state.layer} ${activeLayer()?.record[key].length - 1}`]);
    }
}

async function addImage() {
    const file = await browse('Add an image', filesOfRole('image'));
    if (file && state.draft) {
        await addPlane('image', stemOf(file), { file: relative(state.draft.file, file) });
    }
}

/** @param {number} direction @param {number} number */
function neighbour(direction, number = state.layer) {
    const layers = state.scene?.layers ?? [];
    return layers[layers.findIndex((layer) => layer.layer === number) + direction];
}

/**
 * Layers are drawn by number, so two change places by changing numbers.
 * @param {number} direction
 */
async function reorder(direction) {
    const [first, second] = [activeLayer(), neighbour(direction)];
    /** @param {Item} layer @param {Item} other @returns {Operation} */
    const renumber = (layer, other) => ({ do: 'set', at: layer.at, key: 'number', value: other.layer });
    if (first && (await edit('Reorder layers', () => [renumber(first, second), renumber(second, first)]))) {
        const swapped = new Map([
            [first.layer, second.layer],
            [second.layer, first.layer],
        ]);
        state.hiddenLayers = new Set([...state.hiddenLayers].map((number) => swapped.get(number) ?? number));
        select([second.key]);
        emit('view');
    }
}

/** @param {number} direction */
async function transfer(direction) {
    await edit('Change layer', () =>
        selectedItems('placement').flatMap((item) => {
            const layer = neighbour(direction, item.layer);
            return layer ? [{ do: 'transfer', at: item.at, to: layer.at }] : [];
        }),
    );
    select(state.selection);
}

/**
 * This is the editor's view only, and changes no file.
 * @param {number} number
 */
export function toggleLayer(number) {
    if (!state.hiddenLayers.delete(number)) {
        state.hiddenLayers.add(number);
    }
    emit('view');
}

const hasLayer = () => canEditScene() && activeLayer() !== undefined;
/** @param {number} direction */
const canTransfer = (direction) =>
    canEditScene() && selectedItems('placement').some((item) => neighbour(direction, item.layer));

addCommands(
    {
        id: 'add-layer',
        title: 'Add a layer',
        menu: 'Layer',
        icon: 'add',
        enabled: () => canEditScene() && freeLayerNumber() !== undefined,
        run: addLayer,
    },
    {
        id: 'add-tiles',
        title: 'Add tiles to the layer',
        menu: 'Layer',
        icon: 'tiles',
        enabled: canEditScene,
        run: () => addPlane('tiles', 'tiles', {}),
    },
    {
        id: 'add-image',
        title: 'Add an image to the layer…',
        menu: 'Layer',
        icon: 'image',
        enabled: canEditScene,
        run: addImage,
    },
    {
        id: 'raise-layer',
        title: 'Raise the layer',
        menu: 'Layer/order',
        icon: 'up',
        keys: ['Ctrl+]'],
        enabled: () => hasLayer() && Boolean(neighbour(1)),
        run: () => reorder(1),
    },
    {
        id: 'lower-layer',
        title: 'Lower the layer',
        menu: 'Layer/order',
        icon: 'down',
        keys: ['Ctrl+['],
        enabled: () => hasLayer() && Boolean(neighbour(-1)),
        run: () => reorder(-1),
    },
    {
        id: 'hide-layer',
        title: 'Hide or show the layer',
        menu: 'Layer/order',
        icon: 'visible',
        keys: ['H'],
        enabled: () => activeLayer() !== undefined && !state.play,
        run: () => toggleLayer(state.layer),
    },
    {
        id: 'delete-layer',
        title: 'Delete the layer',
        menu: 'Layer/order',
        icon: 'remove',
        enabled: hasLayer,
        run: () => addToLayer('Delete layer', (at) => [{ do: 'remove', at }]),
    },
    {
        id: 'to-layer-above',
        title: 'Move to the layer above',
        menu: 'Layer/objects',
        keys: ['PageUp'],
        enabled: () => canTransfer(1),
        run: () => transfer(1),
    },
    {
        id: 'to-layer-below',
        title: 'Move to the layer below',
        menu: 'Layer/objects',
        keys: ['PageDown'],
        enabled: () => canTransfer(-1),
        run: () => transfer(-1),
    },
);
