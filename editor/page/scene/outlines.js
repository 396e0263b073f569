// Where objects and shapes are on the map, for drawing them and for finding what is under the pointer.
/** @import { Fields, Item, Point, Scene } from '../core/types.js' */
import { camera, mapToScreen } from './camera.js';
import { apply, boundsOf, contains, cornersOf, distance, plus, polygonOf } from './geometry.js';
import { shownItems, objectOrigin } from './model.js';
import { pictures } from './pictures.js';

/** Half the side, in screen pixels, of the mark for an object with no sprite. */
export const MARK_RADIUS = 7;

/** Fields that a drag has changed but not yet saved, by the item's key. @type {Map<string, Fields>} */
export const pending = new Map();

/** @param {Item} item */
export const recordOf = (item) =>
    pending.has(item.key) ? { ...item.record, ...pending.get(item.key) } : item.record;
/** @param {Item} item @returns {Point} */
export const positionOf = (item) => recordOf(item).at ?? [0, 0];

/** @param {Scene} scene @param {Item} object */
export function outlineOf(scene, object) {
    const known = pictures.outlines.get(object.id);
    const origin = apply(scene.toMap, positionOf(object));
    const angle = (((recordOf(object).rotation ?? 0) - (known?.rotation ?? 0)) * Math.PI) / 180;
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    /** @param {Point[]} points */
    const placed = (points) =>
        points.map(([x, y]) => plus(origin, [x * cosine - y * sine, x * sine + y * cosine]));
    return {
        origin,
        sprite: known?.sprite ? placed(known.sprite) : null,
        collider: known?.collider.map(placed) ?? [],
    };
}

/**
 * What stands for an object or a shape when it is selected.
 * @param {Scene} scene
 * @param {Item} item
 */
export function hullOf(scene, item) {
    if (item.type === 'shape') {
        return polygonOf(recordOf(item)).map((point) => apply(scene.toMap, plus(point, objectOrigin(scene))));
    }
    const { origin, sprite, collider } = outlineOf(scene, item);
    if (sprite || collider.length === 1) {
        return sprite ?? collider[0];
    }
    const radius = MARK_RADIUS / camera.zoom;
    return cornersOf(
        collider.length > 0
            ? boundsOf(collider.flat())
            : [origin[0] - radius, origin[1] - radius, 2 * radius, 2 * radius],
    );
}

/**
 * Those under a point of the screen, the smallest first so that a large one hides none.
 * @param {Scene} scene
 * @param {Point} screen
 */
export function itemsAt(scene, screen) {
    const point = apply(mapToScreen().inverse(), screen);
    /** @param {Item} item */
    const isNearOrigin = (item) =>
        item.id > 0 && distance(apply(scene.toMap, positionOf(item)), point) * camera.zoom <= MARK_RADIUS;
    /** @param {Item} item */
    const areaOf = (item) => {
        const [, , width, height] = boundsOf(hullOf(scene, item));
        return Math.round(width * height);
    };
    const found = shownItems(scene, 'shape', 'placement').filter(
        (item) => contains(hullOf(scene, item), point) || isNearOrigin(item),
    );
    return found
        .reverse()
        .sort(
            (first, second) => Number(second.id > 0) - Number(first.id > 0) || areaOf(first) - areaOf(second),
        );
}
