// Changing the fields of items: shown at once while a drag lasts, and sent as one edit when it ends.
/** @import { Fields, Item, Operation, Point, Scene } from '../core/types.js' */
import { edit } from '../core/documents.js';
import { fieldOf, state } from '../core/state.js';
import { drawSprite, spritePicture, typeOfPlacement } from '../scene/art.js';
import { camera, groundToScreen } from '../scene/camera.js';
import { apply, movedOutline, plus, tidyPoint } from '../scene/geometry.js';
import { pending, recordOf } from '../scene/outlines.js';
import { pictures, requestPicture, showPreview } from '../scene/pictures.js';

/** More than these are dragged as outlines only. */
const MOST_PREVIEWED = 300;

/** @param {Item} item @param {Point} offset @returns {Fields} */
export function moved(item, offset) {
    return item.type === 'shape'
        ? movedOutline(item.record, offset)
        : { at: tidyPoint(plus(item.record.at ?? [0, 0], offset)) };
}

/**
 * Leaves out what would not change, and removes a rotation or a flip that is back at its default.
 * @param {Item} item
 * @param {Fields} fields
 * @returns {Operation[]}
 */
export function setOperations(item, fields) {
    return Object.entries(fields).flatMap(([key, value]) => {
        if (key === 'collider') {
            return setOperations(
                { ...item, type: key, at: [...item.at, key], record: item.record.collider },
                value,
            );
        }
        const initial = fieldOf(item.type, key).default;
        const isSame = JSON.stringify(value) === JSON.stringify(item.record[key] ?? initial);
        return isSame ? [] : [{ do: 'set', at: item.at, key, value: value === initial ? null : value }];
    });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Fields} placement
 * @param {string} [file]
 */
export function drawPlacement(context, scene, placement, file) {
    const [x, y] = apply(groundToScreen(scene), placement.at ?? [0, 0]);
    context.save();
    context.translate(Math.round(x), Math.round(y));
    context.scale(camera.zoom, camera.zoom);
    const isDrawn = drawSprite(
        context,
        file ? state.types.get(file) : typeOfPlacement(scene, placement),
        placement,
    );
    context.restore();
    return isDrawn;
}

/** @param {Scene} scene @param {Item[]} items @param {string} label */
export function beginChange(scene, items, label) {
    const sprites = items.filter(
        (item) =>
            item.id > 0 &&
            item.record.visible !== false &&
            spritePicture(typeOfPlacement(scene, item.record)),
    );
    const previewed = sprites.length <= MOST_PREVIEWED ? sprites : [];
    const omitted = previewed.map((item) => item.id);
    /** @type {Map<string, Fields>} */
    const changes = new Map();
    const preview = showPreview((context) =>
        previewed.forEach((item) =>
            drawPlacement(context, scene, { ...recordOf(item), ...changes.get(item.key) }),
        ),
    );
    pictures.omitted = omitted;
    requestPicture();

    /** A later drag may have taken over already. */
    const stopOmitting = () => (pictures.omitted = pictures.omitted === omitted ? [] : pictures.omitted);
    const end = () => {
        changes.forEach((fields, key) => pending.get(key) === fields && pending.delete(key));
        stopOmitting();
        preview.retire();
    };
    return {
        /** @param {(item: Item) => Fields} fieldsOf */
        update(fieldsOf) {
            for (const item of items) {
                const fields = fieldsOf(item);
                changes.set(item.key, fields);
                pending.set(item.key, fields);
            }
        },
        async commit() {
            stopOmitting();
            await edit(label, () =>
                [...changes].flatMap(([key, fields]) => {
                    const item = state.scene?.items.get(key);
                    return item ? setOperations(item, fields) : [];
                }),
            );
            end();
        },
        cancel() {
            changes.forEach((_, key) => pending.delete(key));
            changes.clear();
            end();
        },
    };
}
