// The palette of object types, by category. The server searches its index.
/** @import { ObjectType } from '../core/types.js' */
import { call, coalesced } from '../core/api.js';
import { open } from '../core/documents.js';
import { box, element, patch, searchBox, signed, span } from '../core/dom.js';
import { canEditScene, on, state } from '../core/state.js';
import { thumbnail } from '../scene/art.js';
import { addPanel, showPanel } from '../shell/docks.js';
import { DRAGGED_TYPE } from '../tools/place.js';
import { useTool } from '../tools/tools.js';
import { emptyNote, scroller } from './rows.js';

const MOST_SHOWN = 400;

/** The files that match the search; null without one. @type {Set<string> | null} */
let found = null;

/** What the list was last made from. @type {unknown[]} */
let shownFrom = [];

const runSearch = coalesced(async () => {
    /** @type {{types: ObjectType[]} | null} */
    const reply = search.value ? await call('types', { search: search.value }) : null;
    found = reply && new Set(reply.types.map((type) => type.file));
    showPanel('objects');
});
const search = searchBox('Search objects', runSearch);
const head = signed('head', box('panel-head', search));

/**
 * Each type keeps its button, so that its thumbnail is drawn once.
 * @type {WeakMap<ObjectType, HTMLElement>}
 */
const tiles = new WeakMap();

/** @param {ObjectType} type */
function typeTile(type) {
    const onclick = () => {
        state.placing = type.file;
        useTool(canEditScene() ? 'place' : state.tool);
    };
    const tile =
        tiles.get(type) ??
        element(
            'button',
            {
                className: 'tile',
                title: `${type.file}\nClick or drag to place it; double-click to open it.`,
                draggable: true,
                'aria-label': type.name,
                onclick,
                ondblclick: () => open(type.file),
                ondragstart: (/** @type {DragEvent} */ event) =>
                    event.dataTransfer?.setData(DRAGGED_TYPE, type.file),
            },
            box('thumbnail', thumbnail(type)),
            span('', type.name),
        );
    tiles.set(type, tile);
    tile.dataset.file = type.file;
    return tile;
}

/** @param {ParentNode} host */
function markChosen(host) {
    for (const tile of host.querySelectorAll('[data-file]')) {
        tile.setAttribute(
            'aria-pressed',
            String(state.tool === 'place' && tile.getAttribute('data-file') === state.placing),
        );
    }
}

addPanel({
    id: 'objects',
    title: 'Objects',
    dock: 'palette',
    topics: ['types', 'document', 'play'],
    available: canEditScene,
    render(host) {
        const sources = [state.types, found];
        if (sources.every((source, index) => source === shownFrom[index])) {
            return;
        }
        shownFrom = sources;
        const types = [...state.types.values()].filter(
            (type) => (type.sprite || !type.tileset) && (found?.has(type.file) ?? true),
        );
        const shown = types.slice(0, MOST_SHOWN);
        const sections = [...new Set(shown.map((type) => type.category))].flatMap((category) => [
            element('h3', {}, category ?? 'No category'),
            box('tiles-list', shown.filter((type) => type.category === category).map(typeTile)),
        ]);
        patch(host, [
            head,
            scroller('types', [
                ...sections,
                types.length === 0 &&
                    emptyNote(found ? 'No object matches.' : 'The project has no objects yet.'),
                types.length > MOST_SHOWN &&
                    emptyNote(`${types.length - MOST_SHOWN} more; search to see them.`),
            ]),
        ]);
        markChosen(host);
    },
});

let lastTool = '';
on(['tool'], () => {
    if (state.tool === 'place' && lastTool !== 'place' && document.getElementById('panel-objects')?.hidden) {
        showPanel('objects');
    }
    lastTool = state.tool;
    markChosen(document);
});
