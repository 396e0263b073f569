// Points, boxes and polygons.
/** @import { Fields, Point } from '../core/types.js' */

const CURVE_SEGMENTS = 16;
const ELLIPSE_SEGMENTS = 32;

/** @param {DOMMatrix} matrix @param {Point} point @returns {Point} */
export const apply = (matrix, [x, y]) => [
    matrix.a * x + matrix.c * y + matrix.e,
    matrix.b * x + matrix.d * y + matrix.f,
];
/** @param {Point} first @param {Point} second @returns {Point} */
export const plus = (first, second) => [first[0] + second[0], first[1] + second[1]];
/** @param {Point} first @param {Point} second @returns {Point} */
export const minus = (first, second) => [first[0] - second[0], first[1] - second[1]];
/** @param {Point} first @param {Point} second */
export const distance = (first, second) => Math.hypot(first[0] - second[0], first[1] - second[1]);
/**
 * Without the noise of binary fractions, which would reach the file.
 * @param {number} number
 */
export const tidy = (number) => Math.round(number * 1000) / 1000;
/** @param {Point} point @returns {Point} */
export const tidyPoint = ([x, y]) => [tidy(x), tidy(y)];

/** @param {number[]} numbers @returns {Point[]} */
export function pairs(numbers) {
    return Array.from({ length: numbers.length / 2 }, (_, index) => [
        numbers[2 * index],
        numbers[2 * index + 1],
    ]);
}

/** @param {number[]} box  x, y, width, height. @returns {Point[]} */
export const cornersOf = ([x, y, width, height]) => [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
];

/**
 * The box around some points.
 * @param {Point[]} points
 */
export function boundsOf(points) {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [x, y] of points) {
        [left, top, right, bottom] = [
            Math.min(left, x),
            Math.min(top, y),
            Math.max(right, x),
            Math.max(bottom, y),
        ];
    }
    return [left, top, right - left, bottom - top];
}

/** @param {number[]} first @param {number[]} second */
export function boxesMeet(first, second) {
    return [0, 1].every(
        (axis) =>
            first[axis] <= second[axis] + second[axis + 2] && second[axis] <= first[axis] + first[axis + 2],
    );
}

/** @param {Point[]} polygon @param {Point} point */
export function contains(polygon, [x, y]) {
    const crossings = polygon.filter(([startX, startY], index) => {
        const [endX, endY] = polygon[(index + 1) % polygon.length];
        return startY > y !== endY > y && x < startX + ((y - startY) / (endY - startY)) * (endX - startX);
    });
    return crossings.length % 2 === 1;
}

/** @param {Point[]} controls  3n + 1 of them. @returns {Point[]} */
function flattenCurve(controls) {
    const points = [controls[0]];
    for (let start = 0; start + 3 < controls.length; start += 3) {
        for (let step = 1; step <= CURVE_SEGMENTS; step++) {
            const along = step / CURVE_SEGMENTS;
            const weights = [
                (1 - along) ** 3,
                3 * along * (1 - along) ** 2,
                3 * along ** 2 * (1 - along),
                along ** 3,
            ];
            /** @param {number} axis */
            const blend = (axis) =>
                weights.reduce((sum, weight, index) => sum + weight * controls[start + index][axis], 0);
            points.push([blend(0), blend(1)]);
        }
    }
    const [, top, , height] = boundsOf(points);
    return [...points, [points[points.length - 1][0], top + height], [points[0][0], top + height]];
}

/**
 * Which outline a shape, collider or tile has, if any.
 * @param {Fields} record
 */
export const outlineKey = (record) =>
    ['box', 'ellipse', 'polygon', 'curve'].find((key) => record[key]?.length > 0);

/** @param {Fields} record @returns {Point[]} */
export function polygonOf(record) {
    switch (outlineKey(record)) {
        case 'box':
            return cornersOf(record.box);
        case 'ellipse':
            return Array.from({ length: ELLIPSE_SEGMENTS }, (_, index) => {
                const [x, y, width, height] = record.ellipse;
                const angle = (2 * Math.PI * index) / ELLIPSE_SEGMENTS;
                return [x + (width * (1 + Math.cos(angle))) / 2, y + (height * (1 + Math.sin(angle))) / 2];
            });
        case 'polygon':
            return record.polygon;
        case 'curve':
            return flattenCurve(record.curve);
        default:
            return [];
    }
}

/**
 * A record's outline, moved.
 * @param {Fields} record
 * @param {Point} offset
 * @returns {Fields}
 */
export function movedOutline(record, offset) {
    const key = outlineKey(record) ?? 'polygon';
    const value = record[key] ?? [];
    const isBox = key === 'box' || key === 'ellipse';
    return {
        [key]: isBox
            ? [...tidyPoint(plus(value, offset)), value[2], value[3]]
            : value.map((/** @type {Point} */ point) => tidyPoint(plus(point, offset))),
    };
}
