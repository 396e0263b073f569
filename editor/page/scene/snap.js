// Snapping to the grid and to other objects. Alt turns both off.
/** @import { Item, Point, Scene } from '../core/types.js' */
import { state } from '../core/state.js';
import { camera, groundInView } from './camera.js';
import { boundsOf, boxesMeet, distance, minus, plus, polygonOf } from './geometry.js';
import { centreOf, outlineOfCell, periodOf, placeAt } from './lattice.js';
import { shownItems } from './model.js';
import { hullOf, positionOf } from './outlines.js';
import { pictures } from './pictures.js';

const REACH_PIXELS = 6;
const OBJECT_GRID = 1;

/**
 * The x and the y, on the ground, at which something has just snapped to an object.
 * @type {(number | null)[]}
 */
export const guides = [null, null];

/** @param {Scene} scene @returns {Point} */
export function gridStep(scene) {
    const size = state.gridSize || (scene.isObject ? OBJECT_GRID : 0);
    return size ? [size, size] : periodOf(scene.lattice);
}

/** Whether the grid is that of the scene's diamonds or hexagons, rather than of lines. @param {Scene} scene */
export const gridIsStaggered = (scene) => scene.lattice.kind !== 'square' && !state.gridSize;

/**
 * The nearest crossing of the grid's lines, or on a staggered grid the nearest corner or centre of a cell.
 * @param {Scene} scene @param {Point} point @returns {Point}
 */
function nearestOnGrid(scene, point) {
    if (!gridIsStaggered(scene)) {
        const [across, down] = gridStep(scene);
        return [Math.round(point[0] / across) * across, Math.round(point[1] / down) * down];
    }
    const place = placeAt(scene.lattice, point);
    return outlineOfCell(scene.lattice, place).reduce(
        (best, corner) => (distance(corner, point) < distance(best, point) ? corner : best),
        centreOf(scene.lattice, place),
    );
}

/**
 * The box on the ground that others line up with. An upright sprite in an isometric scene has only its
 * origin.
 * @param {Scene} scene
 * @param {Item} item
 */
export function groundBox(scene, item) {
    if (item.type === 'shape') {
        return boundsOf(polygonOf(item.record));
    }
    const hasSprite = !scene.isIsometric && pictures.outlines.get(item.id)?.sprite;
    return boundsOf(hasSprite ? hullOf(scene, item) : [positionOf(item)]).map(
        (number) => Math.round(number * 2) / 2,
    );
}

/** @param {number[]} box @param {number} axis */
const linesOf = (box, axis) => [box[axis], box[axis] + box[axis + 2] / 2, box[axis] + box[axis + 2]];

/**
 * Makes a function that snaps a point. The edges and the middle of `extent`, a box measured from that point,
 * are drawn to those of the items in view.
 * @param {Scene} scene @param {number[]} extent @param {Set<string>} ignored  Keys of the items that are
 * moving.
 */
export function snapper(scene, extent = [0, 0, 0, 0], ignored = new Set()) {
    const inView = groundInView(scene);
    const others = state.view.snapToObjects
        ? shownItems(scene, 'placement', 'shape').filter((item) => !ignored.has(item.key))
        : [];
    const boxes = others.map((item) => groundBox(scene, item)).filter((box) => boxesMeet(box, inView));
    /** @param {Point} point @param {number} axis @param {boolean} isFree */
    const snapAxis = (point, axis, isFree) => {
        const wanted = point[axis];
        let nearest = REACH_PIXELS / camera.zoom;
        let snapped =
            state.view.snapToGrid && !isFree ? nearestOnGrid(scene, point)[axis] : Math.round(wanted);
        guides[axis] = null;
        for (const line of isFree ? [] : boxes.flatMap((box) => linesOf(box, axis))) {
            for (const own of linesOf(extent, axis)) {
                if (Math.abs(line - own - wanted) < nearest) {
                    [nearest, snapped, guides[axis]] = [Math.abs(line - own - wanted), line - own, line];
                }
            }
        }
        return snapped + 0;
    };
    /** @type {(point: Point, event: MouseEvent) => Point} */
    const snap = (point, event) => [snapAxis(point, 0, event.altKey), snapAxis(point, 1, event.altKey)];
    return snap;
}

/**
 * Makes a function that turns the pointer's travel into an offset that leaves the item snapped.
 * @param {Scene} scene
 * @param {Item} item
 */
export function offsetSnapper(scene, item) {
    const box = groundBox(scene, item);
    /** @type {Point} */
    const anchor = item.type === 'shape' ? [box[0], box[1]] : positionOf(item);
    const snap = snapper(scene, [box[0] - anchor[0], box[1] - anchor[1], box[2], box[3]], state.selection);
    return (/** @type {Point} */ travel, /** @type {MouseEvent} */ event) =>
        minus(snap(plus(anchor, travel), event), anchor);
}
