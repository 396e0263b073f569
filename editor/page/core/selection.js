// What is selected, which layer and tiles are being worked on, and which layers are hidden.
/** @import { Fields, Item, Scene } from './types.js' */
import { emit, state } from './state.js';

/** Keys of layers, which no two files share. @type {Set<string>} */
const hiddenKeys = new Set();

/** @param {Iterable<string>} keys @param {string[]} types  If any are given, only items of those. */
export function itemsOf(keys, ...types) {
    const items = [...keys].flatMap((key) => state.scene?.items.get(key) ?? []);
    return types.length > 0 ? items.filter((item) => types.includes(item.type)) : items;
}

/** @param {string[]} types */
export const selectedItems = (...types) => itemsOf(state.selection, ...types);
/** @param {number} number */
export const layerNumbered = (number) => state.scene?.layers.find((layer) => layer.layer === number);
export const activeLayer = () => layerNumbered(state.layer);
export const activeTiles = () => state.scene?.items.get(state.tiles);

/** @param {Fields} tiles */
function countPainted(tiles) {
    let count = 0;
    for (const { cells } of tiles.row ?? []) {
        for (const run of cells) {
            const [cell, length = 1] = typeof run === 'number' ? [run] : run.split('*');
            count += Number(cell) === 0 ? 0 : Number(length);
        }
    }
    return count;
}

/**
 * The ground shows, lies on the grid and moves with the scene; of several such, it has the most cells.
 * @param {Item} tiles
 */
function likenessToGround({ record }) {
    const isShifted =
        record.offset?.some(Boolean) || record.parallax?.some((/** @type {number} */ by) => by !== 1);
    const cells = countPainted(record);
    return 2 * Number(record.visible !== false) + Number(!isShifted) + cells / (cells + 1);
}

function chooseTiles() {
    if (activeTiles()?.layer !== state.layer) {
        const items = [...(state.scene?.items.values() ?? [])];
        const own = items.filter((item) => item.type === 'tiles' && item.layer === state.layer);
        state.tiles =
            own.sort((first, second) => likenessToGround(second) - likenessToGround(first))[0]?.key ?? '';
    }
}

/** Makes the layer active that has all of the selection. */
export function followSelection() {
    const items = selectedItems();
    if (items.length > 0 && items.every((item) => item.layer === items[0].layer)) {
        state.layer = items[0].layer;
        state.tiles = items.length === 1 && items[0].type === 'tiles' ? items[0].key : state.tiles;
        chooseTiles();
    }
    emit('selection');
}

/** @param {Item} item */
const kindOf = ({ type }) => (type === 'shape' ? 'placement' : type === 'image' ? 'tiles' : type);

/**
 * Only things like the last are selected together. A layer or its tiles show no mark in the scene, and would be
 * deleted unnoticed along with some objects.
 * @param {Iterable<string>} keys
 */
export function select(keys) {
    const items = itemsOf(keys);
    const alike = items.filter((item) => kindOf(item) === kindOf(items[items.length - 1]));
    state.selection = new Set(alike.map((item) => item.key));
    followSelection();
}

/** @param {string} key */
export function toggleSelected(key) {
    const others = [...state.selection].filter((other) => other !== key);
    select(state.selection.has(key) ? others : [...others, key]);
}

/**
 * Lets what an edit has added take the place of the selection that it began with. The set is changed in place:
 * commands that wait behind the edit hold it, and a selection that was made meanwhile is another.
 * @param {Set<string>} selection @param {Scene | null} before
 */
export function selectAdded(selection, before) {
    const added = [...(state.scene?.items.values() ?? [])].filter((item) => !before?.items.has(item.key));
    if (added.length > 0) {
        selection.clear();
        added.forEach((item) => selection.add(item.key));
        followSelection();
    }
}

function numberHiddenLayers() {
    const hidden = state.scene?.layers.filter((layer) => hiddenKeys.has(layer.key)) ?? [];
    state.hiddenLayers = new Set(hidden.map((layer) => layer.layer));
}

/**
 * This is the editor's view only, and changes no file.
 * @param {number} number @param {boolean} isHidden
 */
export function setLayerHidden(number, isHidden) {
    hiddenKeys[isHidden ? 'add' : 'delete'](layerNumbered(number)?.key ?? '');
    numberHiddenLayers();
    for (const item of isHidden ? selectedItems('placement', 'shape') : []) {
        if (item.layer === number) {
            state.selection.delete(item.key);
        }
    }
    emit('view', 'selection');
}

/**
 * Throws if what was put into the layer would not be seen.
 * @param {Item | undefined} layer
 */
export function requireShown(layer) {
    if (layer && state.hiddenLayers.has(layer.layer)) {
        throw new Error(`${layer.title} is hidden. Show it in Layers, or choose another.`);
    }
}

/**
 * Objects meet only those of their own layer, so a new one most likely belongs with the rest.
 * @param {Item[]} layers
 */
function busiest(layers) {
    /** @param {Item} layer */
    const count = (layer) => (state.hiddenLayers.has(layer.layer) ? -1 : (layer.record.object?.length ?? 0));
    return [...layers].sort((first, second) => count(second) - count(first))[0]?.layer ?? 1;
}

/**
 * Follows the items into a new version of the scene, and drops those that are gone.
 * @param {Scene | null} before  Null if that was another file's.
 */
export function settleSelection(before) {
    if (!before) {
        state.selection = new Set();
        state.tiles = '';
        state.gridSize = 0;
    }
    state.selection.forEach((key) => state.scene?.items.has(key) || state.selection.delete(key));
    numberHiddenLayers();
    const active = before?.layers.find((layer) => layer.layer === state.layer);
    state.layer = state.scene?.items.get(active?.key ?? '')?.layer ?? busiest(state.scene?.layers ?? []);
    chooseTiles();
}
