// Turns a scene's record, or an object's, into items with addresses.
/** @import { Address, Draft, Fields, Item, Point, Scene } from '../core/types.js' */
import { resolve } from '../core/paths.js';
import { fieldOf, state } from '../core/state.js';
import { outlineKey } from './geometry.js';
import { giveKeys } from './identity.js';
import { extentOf, latticeOf } from './lattice.js';

/**
 * The projection of runtime/draw/view.c.
 * @param {Fields} record
 */
function measure(record) {
    /** @type {Point} */
    const block = record.block ?? fieldOf('scene', 'block').default;
    /** @type {Point} */
    const size = record.size ?? [record.grid, record.grid];
    const isIsometric = record.orientation === 'isometric';
    const slope = block[0] / (2 * block[1]);
    const side = (size[0] + size[1]) / 2;
    const lattice = latticeOf(record, block);
    return {
        block,
        size,
        isIsometric,
        lattice,
        mapSize: /** @type {Point} */ (
            isIsometric ? [side * block[0], side * block[1]] : extentOf(lattice, size)
        ),
        toMap: new DOMMatrix(
            isIsometric ? [slope, 0.5, -slope, 0.5, Math.floor((size[1] * block[0]) / 2), 0] : undefined,
        ),
    };
}

/**
 * The layer, then what it holds.
 * @param {Fields} record
 * @param {Address} at
 * @param {Iterator<number>} ids
 * @returns {Item[]}
 */
function itemsOfLayer(record, at, ids) {
    const layer = record.number;
    /** @param {string} key @param {(child: Fields) => string} titleOf @returns {Item[]} */
    const children = (key, titleOf) =>
        (record[key] ?? []).map((/** @type {Fields} */ child, /** @type {number} */ index) => ({
            key: '',
            type: key,
            at: [...at, key, index],
            record: child,
            title: titleOf(child),
            layer,
            id: 0,
        }));
    const planes = [
        ...children('tiles', (tiles) => tiles.name || 'tiles'),
        ...children('image', (image) => image.name || 'image'),
    ];
    const objects = children('object', (object) => object.name ?? object.type).map((item) => {
        const id = ids.next().value;
        return { ...item, key: `object ${id}`, type: 'placement', id };
    });
    return [
        {
            key: '',
            type: 'layer',
            at,
            record,
            title: record.name ?? `Layer ${layer}`,
            layer,
            id: 0,
        },
        ...planes.sort((first, second) => first.record.order - second.record.order),
        ...children('shape', (shape) => outlineKey(shape) ?? 'shape'),
        ...objects,
    ];
}

/** @param {Draft} draft @param {Fields} record @returns {Scene} */
function modelOfScene(draft, record) {
    const ids = (draft.ids ?? []).values();
    /** @type {Item[][]} */
    const layers = (record.layer ?? []).map((/** @type {Fields} */ layer, /** @type {number} */ index) =>
        itemsOfLayer(layer, ['layer', index], ids),
    );
    giveKeys(draft, layers);
    layers.sort((first, second) => first[0].layer - second[0].layer);
    /** @type {Scene['tilesets']} */
    const tilesets = (record.tileset ?? []).map((/** @type {Fields} */ set) => ({
        first: set.first_cell,
        file: resolve(draft.file, set.file),
    }));
    return {
        ...measure(record),
        record,
        isObject: false,
        isExternal: draft.external !== undefined,
        layers: layers.map((items) => items[0]),
        items: new Map(layers.flat().map((item) => [item.key, item])),
        uses: new Map(
            (record.use ?? []).map((/** @type {Fields} */ use) => [use.name, resolve(draft.file, use.file)]),
        ),
        linkedSets: new Map(draft.generated?.map((set) => [set.file, { ...set, name: '', category: null }])),
        tilesets: tilesets.sort((first, second) => first.first - second.first),
    };
}

/**
 * Where the server's made-up scene has the origin of an object file.
 * @param {Scene} scene
 * @returns {Point}
 */
export const objectOrigin = (scene) =>
    scene.isObject ? [scene.mapSize[0] / 2, scene.mapSize[1] / 2] : [0, 0];

/** @param {Draft} draft @param {Fields} record @returns {Scene} */
function modelOfObject(draft, record) {
    const scene = { ...modelOfScene(draft, { grid: state.project.object_scene_blocks }), isObject: true };
    if (record.collider) {
        scene.items.set('collider', {
            key: 'collider',
            type: 'shape',
            at: ['collider'],
            record: record.collider,
            title: 'collider',
            layer: 1,
            id: 0,
        });
    }
    return scene;
}

/**
 * Null for a file that has no picture.
 * @param {Draft} draft
 */
export function modelOf(draft) {
    if (draft.kind === 'object' && draft.record) {
        return modelOfObject(draft, draft.whole ?? draft.record);
    }
    const record = draft.record?.map ? draft.external : draft.record;
    return draft.kind === 'scene' && record ? modelOfScene(draft, record) : null;
}

/**
 * Those on layers that are showing, in drawing order.
 * @param {Scene} scene
 * @param {string[]} types
 */
export function shownItems(scene, ...types) {
    return [...scene.items.values()].filter(
        (item) => types.includes(item.type) && !state.hiddenLayers.has(item.layer),
    );
}
