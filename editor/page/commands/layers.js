// The Layer menu.
/** @import { Address, Item, Operation } from '../core/types.js' */
import { addCommands } from '../core/commands.js';
import { edit } from '../core/documents.js';
import { filesOfRole, relative, stemOf } from '../core/paths.js';
import {
    activeLayer,
    followSelection,
    itemsOf,
    layerNumbered,
    requireShown,
    selectedItems,
    setLayerHidden,
} from '../core/selection.js';
import { canEditScene, fieldOf, state } from '../core/state.js';
import { browse } from '../form/browser.js';

/**
 * Gives the scene those of the layers that it lacks.
 * @param {number[]} numbers
 */
export function addMissingLayers(numbers) {
    return edit('Add layer', () =>
        [...new Set(numbers)]
            .filter((number) => !layerNumbered(number))
            .map((number) => ({ do: 'add', at: [], key: 'layer', value: { number } })),
    );
}

/**
 * An edit that adds to the active layer, unless that is hidden. A scene with none gets one first.
 * @param {string} label
 * @param {(layer: Address) => Operation[]} makeOperations
 * @param {boolean} selectsAdded
 */
export function addToLayer(label, makeOperations, selectsAdded = true) {
    if (!activeLayer()) {
        addMissingLayers([state.layer]);
    }
    const operations = () => {
        const layer = activeLayer();
        requireShown(layer);
        return layer ? makeOperations(layer.at) : [];
    };
    return edit(label, operations, selectsAdded);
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

const addLayer = () =>
    edit(
        'Add layer',
        () => [{ do: 'add', at: [], key: 'layer', value: { number: freeLayerNumber() } }],
        true,
    );

function deleteLayer() {
    const key = activeLayer()?.key ?? '';
    return edit('Delete layer', () => itemsOf([key]).map(({ at }) => ({ do: 'remove', at })));
}

/** @param {'tiles' | 'image'} key @param {string} stem @param {object} fields */
function addPlane(key, stem, fields) {
    /** @type {Set<string>} */
    const taken = new Set(
        activeLayer()?.record[key]?.map((/** @type {{name?: string}} */ plane) => plane.name),
    );
    let name = stem;
    for (let copy = 2; taken.has(name); copy++) {
        name = `${stem}${copy}`;
    }
    return addToLayer(`Add ${key}`, (at) => [{ do: 'add', at, key, value: { name, ...fields } }]);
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
function reorder(direction) {
    /** @param {Item} layer @param {Item} other @returns {Operation} */
    const renumber = (layer, other) => ({ do: 'set', at: layer.at, key: 'number', value: other.layer });
    return edit('Reorder layers', () => {
        const [first, second] = [activeLayer(), neighbour(direction)];
        return first && second ? [renumber(first, second), renumber(second, first)] : [];
    });
}

const TRANSFERABLE = ['placement', 'shape', 'tiles', 'image'];

/** @param {number} direction */
async function transfer(direction) {
    const { selection } = state;
    await edit('Change layer', () =>
        itemsOf(selection, ...TRANSFERABLE)
            // A layer's own leave before others arrive, which would come between the last and its comment.
            .sort((first, second) => direction * (second.layer - first.layer))
            .flatMap((item) => {
                const layer = neighbour(direction, item.layer);
                requireShown(layer);
                return layer ? [{ do: 'transfer', at: item.at, to: layer.at }] : [];
            }),
    );
    followSelection();
}

/** @param {number} number */
export const toggleLayer = (number) => setLayerHidden(number, !state.hiddenLayers.has(number));

const hasLayer = () => canEditScene() && activeLayer() !== undefined;
/** @param {number} direction */
const canTransfer = (direction) =>
    canEditScene() && selectedItems(...TRANSFERABLE).some((item) => neighbour(direction, item.layer));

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
        repeats: true,
        enabled: () => hasLayer() && Boolean(neighbour(1)),
        run: () => reorder(1),
    },
    {
        id: 'lower-layer',
        title: 'Lower the layer',
        menu: 'Layer/order',
        icon: 'down',
        keys: ['Ctrl+['],
        repeats: true,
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
        run: deleteLayer,
    },
    {
        id: 'to-layer-above',
        title: 'Move to the layer above',
        menu: 'Layer/objects',
        keys: ['PageUp'],
        changesSelection: true,
        enabled: () => canTransfer(1),
        run: () => transfer(1),
    },
    {
        id: 'to-layer-below',
        title: 'Move to the layer below',
        menu: 'Layer/objects',
        keys: ['PageDown'],
        changesSelection: true,
        enabled: () => canTransfer(-1),
        run: () => transfer(-1),
    },
);
