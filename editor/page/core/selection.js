// What is selected, and which layer and tiles are being worked on.
/** @import { Item } from './types.js' */
import { emit, state } from './state.js';

/** @param {string[]} types  If any are given, only items of those. */
export function selectedItems(...types) {
    const items = [...state.selection].flatMap((key) => state.scene?.items.get(key) ?? []);
    return types.length > 0 ? items.filter((item) => types.includes(item.type)) : items;
}

export const activeLayer = () => state.scene?.layers.find((layer) => layer.layer === state.layer);
export const activeTiles = () => state.scene?.items.get(state.tiles);

function chooseTiles() {
    if (activeTiles()?.layer !== state.layer) {
        const items = [...(state.scene?.items.values() ?? [])];
        const own = items.filter((item) => item.type === 'tiles' && item.layer === state.layer);
        // The one with the most rows is most likely the ground.
        state.tiles =
            own.sort((first, second) => (second.record.row?.length ?? 0) - (first.record.row?.length ?? 0))[0]
                ?.key ?? '';
    }
}

/** @param {Iterable<string>} keys */
export function select(keys) {
    state.selection = new Set(keys);
    const items = selectedItems();
    if (items.length === 1) {
        state.layer = items[0].layer;
        state.tiles = items[0].type === 'tiles' ? items[0].key : state.tiles;
        chooseTiles();
    }
    emit('selection');
}

/** @param {number[]} ids */
export const selectObjects = (ids) => select(ids.map((id) => `object ${id}`));

/**
 * Objects meet only those of their own layer, so a new one most likely belongs with the rest.
 * @param {Item[]} layers
 */
function busiest(layers) {
    /** @param {Item} layer */
    const count = (layer) => layer.record.object?.length ?? 0;
    return [...layers].sort((first, second) => count(second) - count(first))[0]?.layer ?? 1;
}

/**
 * Drops what an edit has removed.
 * @param {boolean} isAnotherFile
 */
export function settleSelection(isAnotherFile) {
    if (isAnotherFile) {
        state.selection.clear();
        state.hiddenLayers.clear();
        state.tiles = '';
        state.gridSize = 0;
    }
    state.selection = new Set(selectedItems().map((item) => item.key));
    if (isAnotherFile || !activeLayer()) {
        state.layer = busiest(state.scene?.layers ?? []);
    }
    chooseTiles();
}
