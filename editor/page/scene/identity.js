// Keys for the items that have no Scene_ID: layers, tiles, images and shapes. Their addresses and numbers change
// with edits, so each new version of a scene is matched against the last, and an item takes over the key of
// the one that it most likely was. A version that was seen before, as after an undo, gets its old keys back.
/** @import { Draft, Fields, Item } from '../core/types.js' */

const MOST_REMEMBERED = 200;

/** By file. The keys of each revision are in the file's order. @type {Map<string, {last: Item[][], keys: Map<string, string[]>}>} */
const memories = new Map();
let keysMade = 0;

/** @typedef {(item: Item) => unknown} Trait */

/**
 * Pairs the items that agree in the first trait, then those of the rest that agree in the next.
 * @param {Item[]} old @param {Item[]} fresh @param {Trait[]} traits
 */
function inherit(old, fresh, traits) {
    const taken = new Set(fresh.map((item) => item.key));
    for (const trait of traits) {
        const heirs = fresh.filter((item) => !item.key);
        /** @type {Map<string, string[]>} */
        const free = new Map();
        for (const item of heirs.length > 0 ? old.filter(({ key }) => !taken.has(key)).reverse() : []) {
            const mark = JSON.stringify([item.type, trait(item)]);
            free.set(mark, free.get(mark) ?? [])
                .get(mark)
                ?.push(item.key);
        }
        for (const item of heirs) {
            item.key = free.get(JSON.stringify([item.type, trait(item)]))?.pop() ?? '';
            taken.add(item.key);
        }
    }
}

/** @param {Item[]} items */
const nameTheNew = (items) => items.forEach((item) => (item.key ||= `${item.type} ${++keysMade}`));

/** Without its rows, which can be large. @type {Trait} */
const contentOf = ({ record }) => ({ ...record, row: undefined, order: undefined });

/** @type {Trait} */
const outlineOfLayer = ({ record }) => [
    record.name,
    ...['object', 'shape', 'tiles', 'image'].map((key) =>
        record[key]?.map((/** @type {Fields} */ child) => child.id ?? child.name),
    ),
];

/** @param {Item[][]} old @param {Item[][]} fresh  Each is a layer and what it holds. */
function match(old, fresh) {
    const [oldLayers, freshLayers] = [old, fresh].map((layers) => layers.map(([layer]) => layer));
    inherit(oldLayers, freshLayers, [
        // Reordering changes their numbers, and leaves them where they are in the file.
        (layer) => [outlineOfLayer(layer), old.length === fresh.length ? layer.at : layer.layer],
        outlineOfLayer,
        (layer) => layer.layer,
        (layer) => layer.at,
    ]);
    nameTheNew(freshLayers);
    const holders = new Map(
        [...old, ...fresh].flatMap(([layer, ...held]) => held.map((item) => [item, layer.key])),
    );
    const [oldHeld, freshHeld] = [old, fresh].map((layers) => layers.flatMap((items) => items.slice(1)));
    inherit(oldHeld, freshHeld, [
        (item) => [holders.get(item), contentOf(item)],
        contentOf,
        (item) => holders.get(item),
    ]);
    nameTheNew(freshHeld);
}

/**
 * Fills in the keys that are empty.
 * @param {Draft} draft @param {Item[][]} layers  In the file's order, each followed by what it holds.
 */
export function giveKeys({ file, revision }, layers) {
    const memory = memories.get(file) ?? { last: [], keys: new Map() };
    const keyless = layers.map((items) => items.filter((item) => !item.key));
    const all = keyless.flat();
    const known = memory.keys.get(revision);
    // A linked map can change while the scene's own file does not.
    if (known?.length === all.length && all.every((item, index) => known[index].startsWith(item.type))) {
        all.forEach((item, index) => (item.key = known[index]));
    } else {
        match(memory.last, keyless);
    }
    memory.keys.delete(revision);
    memory.keys.set(
        revision,
        all.map((item) => item.key),
    );
    if (memory.keys.size > MOST_REMEMBERED) {
        memory.keys.delete([...memory.keys.keys()][0]);
    }
    memories.set(file, { ...memory, last: keyless });
}
