// The layers of the scene in hand, topmost first, with what they hold.
/** @import { Item } from '../core/types.js' */
import { toggleLayer } from '../commands/layers.js';
import { goToSelection } from '../commands/view.js';
import { box, element, iconButton, patch, signed } from '../core/dom.js';
import { layerNumbered, select, toggleSelected } from '../core/selection.js';
import { state } from '../core/state.js';
import { commandButton } from '../shell/bars.js';
import { addPanel, showPanel } from '../shell/docks.js';
import { emptyNote, scroller, treeRow } from './rows.js';

const MOST_LISTED = 500;

/** @type {Set<string>} */
const openLists = new Set();

/** The list that has an object or a shape. @param {Item | undefined} item */
const listOf = (item) => `${item && layerNumbered(item.layer)?.key} ${item?.type}`;

/**
 * From what was selected first to an item of the same list. One of another list is just added.
 * @param {string} key
 */
function rangeTo(key) {
    const list = listOf(state.scene?.items.get(key));
    const items = [...(state.scene?.items.values() ?? [])];
    const keys = items.filter((item) => listOf(item) === list).map((item) => item.key);
    const [first, last] = [keys.indexOf([...state.selection][0]), keys.indexOf(key)];
    if (first < 0) {
        return [...state.selection, key];
    }
    return first <= last ? keys.slice(first, last + 1) : keys.slice(last, first + 1).reverse();
}

/** @param {Item} item @param {number} depth */
function itemRow(item, depth) {
    const { key } = item;
    return treeRow({
        id: key,
        depth,
        icon: item.id ? 'object' : item.type,
        title: item.title,
        note: item.id ? `#${item.id}` : '',
        isSelected: state.selection.has(key),
        className: `${key === state.tiles ? 'active' : ''} ${item.record.visible === false ? 'faint' : ''}`,
        followsFocus: true,
        click(event) {
            if (event.ctrlKey || event.metaKey) {
                toggleSelected(key);
            } else {
                select(event.shiftKey ? rangeTo(key) : [key]);
            }
        },
        doubleClick: goToSelection,
    });
}

/** Brings an item's row into view. @param {Item} item */
export function revealInLayers(item) {
    openLists.add(listOf(item));
    showPanel('layers');
    document.querySelector('#panel-layers [aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
}

/** @param {Item[]} items @param {string} icon @param {string} title */
function listRows(items, icon, title) {
    const id = listOf(items[0]);
    const isOpen = openLists.has(id);
    const toggle = () => {
        openLists[isOpen ? 'delete' : 'add'](id);
        showPanel('layers');
    };
    return items.length === 0
        ? []
        : [
              treeRow({ id, depth: 1, icon, title, note: String(items.length), isOpen, toggle }),
              ...(isOpen ? items.slice(0, MOST_LISTED).map((item) => itemRow(item, 2)) : []),
              isOpen &&
                  items.length > MOST_LISTED &&
                  emptyNote(`${items.length - MOST_LISTED} more; select them in the scene.`),
          ];
}

/** @param {Item} layer @param {Item[]} items */
function layerRows(layer, items) {
    const isHidden = state.hiddenLayers.has(layer.layer);
    /** @param {string[]} types */
    const own = (...types) => items.filter((item) => item.layer === layer.layer && types.includes(item.type));
    return [
        treeRow({
            id: layer.key,
            depth: 0,
            icon: 'layer',
            title: layer.title,
            note: layer.record.name ? String(layer.layer) : '',
            isSelected: state.selection.has(layer.key),
            className: `layer ${layer.layer === state.layer ? 'active' : ''} ${isHidden ? 'faint' : ''}`,
            followsFocus: true,
            click: () => select([layer.key]),
            action: iconButton(
                isHidden ? 'hidden' : 'visible',
                `${isHidden ? 'Show' : 'Hide'} layer ${layer.layer}`,
                () => toggleLayer(layer.layer),
                true,
            ),
        }),
        ...listRows(own('placement'), 'object', 'Objects'),
        ...listRows(own('shape'), 'shape', 'Shapes'),
        ...own('tiles', 'image')
            .reverse()
            .map((item) => itemRow(item, 1)),
    ];
}

addPanel({
    id: 'layers',
    title: 'Layers',
    dock: 'layers',
    topics: ['document', 'selection', 'view', 'play'],
    available: () => state.scene !== null && !state.scene.isObject && !state.play,
    render(host) {
        const { scene } = state;
        if (!scene) {
            return;
        }
        const items = [...scene.items.values()];
        /** @param {string[]} ids */
        const buttons = (...ids) => ids.map((id) => commandButton(id));
        patch(host, [
            element(
                'div',
                { className: 'panel-head', 'data-group': 'head' },
                buttons('add-layer', 'add-tiles', 'add-image'),
                signed('gap', box('grow')),
                buttons('raise-layer', 'lower-layer', 'delete-layer'),
            ),
            scroller(
                'layers',
                [...scene.layers].reverse().flatMap((layer) => layerRows(layer, items)),
            ),
        ]);
    },
});
