// The dialog in which a terrain's tiles are marked on their sheet.
/** @import { Address, Draft, Fields, ObjectType, Operation } from '../core/types.js' */
import { editAndSave } from '../core/documents.js';
import { box, contextOf, element, span } from '../core/dom.js';
import { state } from '../core/state.js';
import { loadTypes } from '../core/sync.js';
import { drawPictureWithin, tilePicture, tilesetLayout } from '../scene/art.js';
import { SPOTS, marksOf } from '../scene/terrain.js';
import { showDialog } from '../shell/dialogs.js';

const [LEAST_SIDE, MOST_SIDE] = [36, 72];
const SHEET_WIDTH = 800;
/** The spots that each kind of terrain marks. @type {Record<string, number[]>} */
const KINDS = { corners: [0, 1, 2, 3], edges: [4, 5, 6, 7], 'corners and edges': [0, 1, 2, 3, 4, 5, 6, 7] };
const HELP =
    'Click or drag over the parts of each tile that show the material; a second click takes a mark away. ' +
    'With edges, mark the sides on which a tile joins the next, and click the middle of a tile that stands alone.';

/** @typedef {Map<number, number[]>} Marks  Of each tile that is in the terrain. */

/** @param {number} material */
const colourOf = (material) => `hsl(${(material * 137 + 253) % 360} 100% 60% / 0.85)`;

/** @param {Fields[]} tiles */
function kindOf(tiles) {
    const [corners, edges] = ['corners', 'edges'].map((key) => tiles.some((tile) => tile[key]));
    return edges ? (corners ? 'corners and edges' : 'edges') : 'corners';
}

/**
 * A sheet on which the pointer sets marks.
 * @param {ObjectType} type @param {Marks} marks @param {() => number[]} spots @param {() => number} material
 */
function markingSheet(type, marks, spots, material) {
    const { columns, count } = tilesetLayout(type) ?? { columns: 1, count: 0 };
    const side = 6 * Math.floor(Math.min(Math.max(SHEET_WIDTH / columns, LEAST_SIDE), MOST_SIDE) / 6);
    const canvas = element('canvas', {
        width: columns * side,
        height: Math.ceil(count / columns) * side,
        'aria-label': 'Marks',
    });
    const context = contextOf(canvas);
    const parts = () => (spots().some((spot) => spot >= 4) ? 3 : 2);
    /** @param {number} index */
    const drawTile = (index) => {
        const [x, y, part] = [
            (index % columns) * side,
            Math.floor(index / columns) * side,
            (side - 2) / parts(),
        ];
        const picture = tilePicture(type, index);
        context.clearRect(x, y, side, side);
        if (picture) {
            drawPictureWithin(context, picture, [x + 1, y + 1, side - 2, side - 2]);
        }
        const own = marks.get(index);
        const filled = own
            ? spots()
                  .filter((spot) => own[spot])
                  .map((spot) => [...SPOTS[spot], own[spot]])
            : [];
        for (const [across, down, mark] of own && parts() === 3
            ? [...filled, [1, 1, Math.max(...own, 1)]]
            : filled) {
            const place = [across, down].map((half) => (half / 2) * (parts() - 1) * part);
            context.fillStyle = colourOf(mark);
            context.beginPath();
            context.arc(x + 1 + place[0] + part / 2, y + 1 + place[1] + part / 2, part / 3.5, 0, 2 * Math.PI);
            context.fill();
            context.stroke();
        }
    };
    /** The spot is -1 for the middle. @param {PointerEvent} event */
    const placeOf = ({ offsetX, offsetY }) => {
        const halves = [offsetX, offsetY].map(
            (offset) => (Math.floor(((offset % side) / side) * parts()) * 2) / (parts() - 1),
        );
        const index = Math.floor(offsetY / side) * columns + Math.floor(offsetX / side);
        const spot = SPOTS.findIndex(([x, y]) => x === halves[0] && y === halves[1]);
        const isOnSheet = offsetX >= 0 && offsetY >= 0 && offsetX < canvas.width && index < count;
        return isOnSheet && (spot < 0 || spots().includes(spot)) ? { index, spot } : null;
    };
    /** @param {PointerEvent} event @param {number} mark */
    const setMark = (event, mark) => {
        const { index, spot } = placeOf(event) ?? { index: -1, spot: 0 };
        const own = (marks.get(index) ?? SPOTS.map(() => 0)).map((old, place) =>
            place === spot ? mark : old,
        );
        if (index >= 0) {
            const isKept = spot < 0 ? mark > 0 : own.some(Boolean) || (parts() === 3 && marks.has(index));
            marks[isKept ? 'set' : 'delete'](index, own);
            drawTile(index);
        }
    };
    canvas.onpointerdown = (start) => {
        const place = placeOf(start);
        const own = place && marks.get(place.index);
        const mark = own && (place.spot < 0 || own[place.spot] === material()) ? 0 : material();
        canvas.setPointerCapture(start.pointerId);
        setMark(start, mark);
        canvas.onpointermove = (event) => setMark(event, mark);
        canvas.onpointerup = () => (canvas.onpointermove = null);
    };
    return { canvas, draw: () => Array.from({ length: count }, (_, index) => drawTile(index)) };
}

/** @param {Marks} marks @param {string} kind @returns {Fields[]} */
const tilesOf = (marks, kind) =>
    [...marks]
        .sort((first, second) => first[0] - second[0])
        .filter(([, own]) => kind !== 'corners' || own.slice(0, 4).some(Boolean))
        .map(([index, own]) => ({
            index,
            corners: kind === 'edges' ? undefined : own.slice(0, 4),
            edges: kind === 'corners' ? undefined : own.slice(4),
        }));

/**
 * Only what differs, so that the file's comments and weights stay.
 * @param {Draft} draft @param {string | undefined} oldName @param {Fields} value @returns {Operation[]}
 */
function operationsFor({ record }, oldName, value) {
    /** @type {Fields[]} */
    const terrains = record?.tileset?.terrain ?? [];
    const place = terrains.findIndex(({ name }) => name === oldName);
    if (!record?.tileset || (oldName && place < 0)) {
        throw new Error('It comes from a base type. Mark it in a scene that uses that file.');
    }
    if (place < 0) {
        return [{ do: 'add', at: ['tileset'], key: 'terrain', value }];
    }
    /** @type {(at: Address, old: Fields, fresh: Fields, keys: string[]) => Operation[]} */
    const changes = (at, old, fresh, keys) =>
        keys
            .filter((key) => String(old[key]) !== String(fresh[key]))
            .map((key) => ({ do: 'set', at, key, value: fresh[key] ?? null }));
    const at = ['tileset', 'terrain', place];
    /** @type {Fields[][]} */
    const [before, after] = [terrains[place].tile ?? [], value.tile];
    return [
        ...changes(at, terrains[place], value, ['name', 'materials']),
        ...before.flatMap((tile, index) => {
            const fresh = after.find((other) => other.index === tile.index);
            return fresh
                ? changes([...at, 'tile', index], tile, fresh, ['corners', 'edges'])
                : [{ do: 'remove', at: [...at, 'tile', index] }];
        }),
        ...after
            .filter((tile) => !before.some((old) => old.index === tile.index))
            .map((tile) => ({ do: 'add', at, key: 'tile', value: tile })),
    ];
}

/** @param {string} title @param {HTMLElement} control */
const labelled = (title, control) => element('label', {}, span('dim', title), control);

/**
 * Gives the terrain's name, or null if the dialog was cancelled.
 * @param {string} file  Of the tile set. @param {string} [oldName]  Without one, the terrain is new.
 */
export async function editTerrain(file, oldName) {
    const type = /** @type {ObjectType} */ (state.types.get(file));
    const old =
        type.tileset?.terrain?.find((/** @type {Fields} */ terrain) => terrain.name === oldName) ?? {};
    /** @type {Marks} */
    const marks = new Map((old.tile ?? []).map((/** @type {Fields} */ tile) => [tile.index, marksOf(tile)]));
    const name = element('input', { type: 'text', value: oldName ?? '' });
    const written = old.materials?.join(', ') ?? '';
    const names = element('input', { type: 'text', value: written, placeholder: 'if several: sand, water' });
    const kind = element(
        'select',
        { value: kindOf(old.tile ?? []) },
        Object.keys(KINDS).map((key) => element('option', {}, key)),
    );
    const material = element('select');
    /** @returns {string[]} */
    const materials = () =>
        names.value === written
            ? (old.materials ?? [])
            : names.value
                  .split(',')
                  .map((word) => word.trim())
                  .filter(Boolean);
    const listMaterials = () => {
        material.replaceChildren(...materials().map((title) => element('option', {}, title)));
        material.disabled = materials().length < 2;
    };
    const sheet = markingSheet(
        type,
        marks,
        () => KINDS[kind.value],
        () => Math.max(material.selectedIndex, 0) + 1,
    );
    names.oninput = listMaterials;
    kind.onchange = sheet.draw;
    listMaterials();
    sheet.draw();
    const submit = async () => {
        const value = {
            name: name.value.trim(),
            materials: materials().length > 0 ? materials() : undefined,
            tile: tilesOf(marks, kind.value),
        };
        if (!value.name || value.tile.length === 0) {
            throw new Error(value.name ? 'Mark at least one tile.' : 'Give it a name.');
        }
        await editAndSave('Mark terrain', (draft) => operationsFor(draft, oldName, value), file);
        await loadTypes();
    };
    const firstMarks = JSON.stringify([...marks]);
    const answer = await showDialog({
        title: `${oldName ? 'Terrain' : 'New terrain'} of ${type.name}`,
        answers: [oldName ? 'Apply' : 'Add'],
        className: 'wide',
        submit,
        holdsWork: () => JSON.stringify([...marks]) !== firstMarks,
        body: () => [
            box(
                'terrain-settings',
                labelled('Name', name),
                labelled('Joins at', kind),
                labelled('Materials', names),
                labelled('Marking', material),
            ),
            element('p', {}, HELP),
            box('marking', sheet.canvas),
        ],
    });
    return answer && name.value.trim();
}
