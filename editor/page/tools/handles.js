// The handles of a selected item: the corners of a shape or of an object's own collider, and the knob that
// turns objects.
/** @import { Drag, Fields, Item, Point, Pointer, Scene } from '../core/types.js' */
import { edit } from '../core/documents.js';
import { selectedItems } from '../core/selection.js';
import { state } from '../core/state.js';
import { groundToScreen, mapToScreen } from '../scene/camera.js';
import { apply, boundsOf, cornersOf, distance, outlineKey, tidy, tidyPoint } from '../scene/geometry.js';
import { objectOrigin } from '../scene/model.js';
import { hullOf, positionOf, recordOf } from '../scene/outlines.js';
import { COLOURS, drawDot, strokePolygon } from '../scene/pen.js';
import { snapper } from '../scene/snap.js';
import { beginChange, setOperations } from './changes.js';

/** @typedef {{screen: Point, radius: number, drag: (start: Pointer) => Drag, remove?: () => void}} Handle */

const REACH_PIXELS = 7;
const KNOB_DISTANCE = 22;
const TURN_STEP = 15;
const IDENTITY = new DOMMatrix();

/** @param {Point} origin @param {Point} point */
const angleOf = (origin, point) => (Math.atan2(point[1] - origin[1], point[0] - origin[0]) * 180) / Math.PI;
/**
 * From 0 up to 360.
 * @param {number} degrees
 */
export const wrapAngle = (degrees) => tidy(((degrees % 360) + 360) % 360);

/** @param {Scene} scene @param {Item} item @returns {Handle} */
function turningKnob(scene, item) {
    const origin = apply(groundToScreen(scene), positionOf(item));
    const rotation = recordOf(item).rotation ?? 0;
    const upright = new DOMMatrix().rotate(-rotation).translate(-origin[0], -origin[1]);
    const toUpright = upright.multiply(mapToScreen());
    const [left, top, width] = boundsOf(hullOf(scene, item).map((point) => apply(toUpright, point)));
    return {
        screen: apply(upright.inverse(), [left + width / 2, Math.min(top, 0) - KNOB_DISTANCE]),
        radius: 5,
        drag(start) {
            const change = beginChange(scene, [item], 'Rotate');
            return {
                move({ screen, event }) {
                    const step = event.altKey ? 1 : TURN_STEP;
                    const turned = rotation + angleOf(origin, screen) - angleOf(origin, start.screen);
                    change.update(() => ({ rotation: wrapAngle(Math.round(turned / step) * step) }));
                },
                finish: change.commit,
                cancel: change.cancel,
            };
        },
    };
}

/** @param {Scene} scene @param {Item} item @returns {Handle[]} */
function outlineHandles(scene, item) {
    const record = recordOf(item);
    const isShape = item.type === 'shape';
    const outline = isShape ? record : { ...item.record.collider, ...record.collider };
    const key = outlineKey(outline);
    if (!key) {
        return [];
    }
    const [x, y] = isShape ? objectOrigin(scene) : positionOf(item);
    const toGround = new DOMMatrix()
        .translate(x, y)
        .rotate(record.rotation ?? 0)
        .scale(...(record.scale ?? [1, 1]));
    const toScreen = groundToScreen(scene).multiply(toGround);
    /** @param {unknown} value @returns {Fields} */
    const fieldsWith = (value) => (isShape ? { [key]: value } : { collider: { [key]: value } });
    /**
     * @param {Point} point
     * @param {number} radius
     * @param {(point: Point) => unknown} valueWith
     * @returns {Handle}
     */
    const handle = (point, radius, valueWith) => ({
        screen: apply(toScreen, point),
        radius,
        drag() {
            const change = beginChange(scene, [item], 'Reshape');
            const snap = snapper(scene, undefined, state.selection);
            return {
                move: ({ ground, event }) =>
                    change.update(() =>
                        fieldsWith(valueWith(tidyPoint(apply(toGround.inverse(), snap(ground, event))))),
                    ),
                finish: change.commit,
                cancel: change.cancel,
            };
        },
    });
    if (key === 'box' || key === 'ellipse') {
        const corners = cornersOf(outline[key]);
        return corners.map((corner, index) =>
            handle(corner, 4, (point) => boundsOf([point, corners[(index + 2) % 4]]).map(tidy)),
        );
    }
    /** @type {Point[]} */
    const points = outline[key];
    /** @param {number} start @param {number} end @param {Point[]} added */
    const spliced = (start, end, ...added) => [...points.slice(0, start), ...added, ...points.slice(end)];
    const corners = points.map((corner, index) => ({
        ...handle(corner, 4, (point) => spliced(index, index + 1, point)),
        remove: () =>
            key === 'polygon' &&
            edit('Remove corner', () => setOperations(item, fieldsWith(spliced(index, index + 1)))),
    }));
    const middles = (key === 'polygon' ? points : []).map((corner, index) => {
        const next = points[(index + 1) % points.length];
        return handle([(corner[0] + next[0]) / 2, (corner[1] + next[1]) / 2], 2.5, (point) =>
            spliced(index + 1, index + 1, point),
        );
    });
    return [...corners, ...middles];
}

/** @param {Scene} scene */
function handlesOf(scene) {
    const items = scene.isObject ? [...scene.items.values()] : selectedItems('shape', 'placement');
    const [item] = items;
    if (items.length !== 1 || scene.isExternal) {
        return [];
    }
    return [...(item.id > 0 ? [turningKnob(scene, item)] : []), ...outlineHandles(scene, item)];
}

/** @param {Scene} scene @param {Point} screen */
export const handleAt = (scene, screen) =>
    handlesOf(scene).find((handle) => distance(handle.screen, screen) <= REACH_PIXELS);

/** @param {CanvasRenderingContext2D} context @param {Scene} scene */
export function drawHandles(context, scene) {
    const handles = handlesOf(scene);
    for (const object of handles.length > 0 ? selectedItems('placement') : []) {
        strokePolygon(
            context,
            IDENTITY,
            [handles[0].screen, apply(groundToScreen(scene), positionOf(object))],
            `${COLOURS.selection}80`,
        );
    }
    handles.forEach(({ screen, radius }) =>
        drawDot(context, screen, radius === 4 ? 'white' : COLOURS.selection, radius),
    );
}
