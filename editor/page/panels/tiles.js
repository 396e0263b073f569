// The tile palette. Dragging over a sheet chooses a stamp of several tiles.
/** @import { ObjectType, Point, Scene } from '../core/types.js' */
import { edit, open } from '../core/documents.js';
import { box, contextOf, element, icon, iconButton, patch, signed, span } from '../core/dom.js';
import { relative, stemOf } from '../core/paths.js';
import { canEditScene, on, state } from '../core/state.js';
import { browse } from '../form/browser.js';
import { drawPictureWithin, tilePicture, tilesetLayout } from '../scene/art.js';
import { NUMBER_MASK } from '../scene/cells.js';
import { boundsOf } from '../scene/geometry.js';
import { stampOf } from '../scene/stamps.js';
import { commandButton } from '../shell/bars.js';
import { addPanel, showPanel } from '../shell/docks.js';
import { addTerrain, markMaterial, terrainRows } from '../tools/terrain.js';
import { STAMP_TOOLS, TILE_TOOLS, useTool } from '../tools/tools.js';
import { emptyNote } from './rows.js';

const [LEAST_SIDE, MOST_SIDE] = [20, 44];
const PANEL_MARGIN = 28;
/** Room that is left after a set, so that its sheet can grow without meeting the next. */
const NUMBERING_STEP = 1000;

/** @typedef {{first: number, columns: number, count: number, side: number}} Sheet */

/** @type {WeakMap<Element, Sheet>} */
const sheets = new WeakMap();
/** Drawing the sheets anew would end a drag over one, so it waits. */
let isChoosing = false;

/** @param {Sheet} sheet @param {Point} start @param {Point} end */
function chooseStamp({ first, columns, count }, start, end) {
    const [left, top, width, height] = boundsOf([start, end]);
    const rows = Array.from({ length: height + 1 }, (_, row) =>
        Array.from({ length: width + 1 }, (__, column) => (top + row) * columns + left + column),
    );
    if (rows.flat().every((index) => index < count)) {
        state.stamp = stampOf(rows.map((row) => row.map((index) => first + index)));
        useTool(STAMP_TOOLS.includes(state.tool) && state.tool !== 'eraser' ? state.tool : 'brush');
    }
}

/** @param {HTMLElement} view @param {Sheet} sheet */
function markStamp(view, { first, columns, count, side }) {
    const indexes = state.stamp.rows
        .flat()
        .map((cell) => (cell & NUMBER_MASK) - first)
        .filter((index) => index >= 0 && index < count);
    const [left, top, width, height] = boundsOf(
        indexes.map((index) => [index % columns, Math.floor(index / columns)]),
    );
    const mark = /** @type {HTMLElement} */ (view.lastElementChild);
    mark.hidden = indexes.length === 0;
    Object.assign(mark.style, {
        left: `${left * side}px`,
        top: `${top * side}px`,
        width: `${(width + 1) * side}px`,
        height: `${(height + 1) * side}px`,
    });
}

/** @param {ObjectType} type @param {Sheet} sheet */
function sheetView(type, sheet) {
    const { columns, count, side } = sheet;
    const rows = Math.ceil(count / columns);
    const canvas = element('canvas', {
        width: columns * side,
        height: rows * side,
        'aria-label': `${type.name} tiles`,
        'data-columns': columns,
    });
    for (let index = 0; index < count; index++) {
        const picture = tilePicture(type, index);
        if (picture) {
            drawPictureWithin(contextOf(canvas), picture, [
                (index % columns) * side,
                Math.floor(index / columns) * side,
                side - 1,
                side - 1,
            ]);
        }
    }
    /** @param {PointerEvent} event @returns {Point} */
    const placeOf = (event) => [
        Math.min(Math.max(Math.floor(event.offsetX / side), 0), columns - 1),
        Math.min(Math.max(Math.floor(event.offsetY / side), 0), rows - 1),
    ];
    canvas.onpointerdown = (start) => {
        const corner = placeOf(start);
        canvas.setPointerCapture(start.pointerId);
        isChoosing = true;
        chooseStamp(sheet, corner, corner);
        canvas.onpointermove = (event) => chooseStamp(sheet, corner, placeOf(event));
        canvas.onpointerup = canvas.onpointercancel = () => {
            canvas.onpointermove = null;
            isChoosing = false;
            useTool(state.tool);
        };
    };
    const view = box('sheet', canvas, box('stamp'));
    sheets.set(view, sheet);
    return view;
}

function markStamps() {
    for (const view of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('.sheet'))) {
        markStamp(view, /** @type {Sheet} */ (sheets.get(view)));
    }
}

/**
 * A first cell number beyond the scene's last set.
 * @param {Scene} scene
 */
function freeFirstCell({ tilesets }) {
    const last = tilesets.at(-1);
    const count = tilesetLayout(state.types.get(last?.file ?? ''))?.count ?? NUMBERING_STEP;
    return last ? Math.ceil((last.first + count) / NUMBERING_STEP) * NUMBERING_STEP + 1 : 1;
}

async function addTileset() {
    const { scene, draft } = state;
    const unused = [...state.types.values()].filter(
        (type) => type.tileset && !scene?.tilesets.some((set) => set.file === type.file),
    );
    const file = await browse(
        'Add a tile set',
        unused.map((type) => type.file),
    );
    if (file && scene && draft) {
        const value = { first_cell: freeFirstCell(scene), file: relative(draft.file, file) };
        if (await edit('Add tile set', () => [{ do: 'add', at: [], key: 'tileset', value }])) {
            state.stamp = stampOf([[value.first_cell]]);
            useTool('brush');
        }
    }
}

/** What the sheets were last drawn from; a large one is too slow to draw at every edit. @type {unknown[]} */
let drawnFrom = [];
let artVersion = 0;

/** @param {HTMLElement} host @param {Scene} scene */
function sheetViews(host, scene) {
    return scene.tilesets.flatMap(({ first, file }) => {
        const type = state.types.get(file);
        const layout = tilesetLayout(type);
        const side = Math.min(
            Math.max(Math.floor((host.clientWidth - PANEL_MARGIN) / (layout?.columns ?? 1)), LEAST_SIDE),
            MOST_SIDE,
        );
        return [
            element(
                'h3',
                {},
                span('grow', type?.name ?? stemOf(file)),
                layout && iconButton('terrain', 'Add terrain', () => addTerrain(file)),
                iconButton('link', 'Open the tile set', () => open(file)),
            ),
            ...(type && layout ? [terrainRows(type)] : []),
            type && layout
                ? sheetView(type, { first, side, ...layout })
                : emptyNote('Its sheet cannot be shown.'),
        ];
    });
}

addPanel({
    id: 'tiles',
    title: 'Tiles',
    dock: 'palette',
    topics: ['document', 'types', 'art', 'tool', 'play'],
    available: canEditScene,
    render(host) {
        const { scene } = state;
        if (!scene) {
            return;
        }
        const sources = [JSON.stringify(scene.tilesets), state.types, artVersion, host.clientWidth];
        const isSame = sources.every((source, index) => source === drawnFrom[index]);
        const add = signed(
            'add',
            element('button', { className: 'flat', onclick: addTileset }, icon('add'), 'Add tile set'),
        );
        patch(host, [
            element(
                'div',
                { className: 'panel-head', 'data-group': 'head' },
                add,
                signed('gap', box('grow')),
                ['stamp-flip-x', 'stamp-flip-y', 'stamp-turn'].map((id) => commandButton(id)),
            ),
            signed('sheets', box('scroller')),
        ]);
        if (!isSame && !isChoosing) {
            drawnFrom = sources;
            host.lastElementChild?.replaceChildren(
                ...(scene.tilesets.length > 0
                    ? sheetViews(host, scene)
                    : [emptyNote('This scene has no tile set yet.')]),
            );
        }
        markStamps();
        markMaterial();
    },
});

on(['art'], () => artVersion++);
on(['tool'], () => TILE_TOOLS.includes(state.tool) && showPanel('tiles'));
