// The marks that the page draws over the runtime's picture.
/** @import { Point } from '../core/types.js' */
import { apply } from './geometry.js';

export const COLOURS = {
    outside: '#121317',
    selection: '#ffb454',
    hover: '#ffffffb0',
    collider: '#5be08a',
    shape: '#55c8ff',
    guide: '#ff6ac1',
    erase: '#ff6b6b',
};

/**
 * Adds to the current path, on pixel centres so that lines are sharp.
 * @param {CanvasPath} path
 * @param {DOMMatrix} matrix
 * @param {Point[]} points
 */
export function tracePolygon(path, matrix, points) {
    points.forEach((point, index) => {
        const [x, y] = apply(matrix, point);
        path[index === 0 ? 'moveTo' : 'lineTo'](Math.round(x) + 0.5, Math.round(y) + 0.5);
    });
    path.closePath();
}

/**
 * @param {CanvasRenderingContext2D} context @param {DOMMatrix} matrix @param {Point[]} points
 * @param {string} colour @param {number} fill  Its opacity inside.
 */
export function strokePolygon(context, matrix, points, colour, fill = 0) {
    context.beginPath();
    tracePolygon(context, matrix, points);
    strokePath(context, colour, fill);
}

/** @param {CanvasRenderingContext2D} context @param {string} colour @param {number} fill */
export function strokePath(context, colour, fill = 0) {
    context.strokeStyle = context.fillStyle = colour;
    if (fill > 0) {
        context.globalAlpha = fill;
        context.fill();
        context.globalAlpha = 1;
    }
    context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} centre
 * @param {string} colour
 * @param {number} radius
 */
export function drawDot(context, [x, y], colour, radius = 4) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fillStyle = colour;
    context.strokeStyle = COLOURS.outside;
    context.fill();
    context.stroke();
}

/** @param {CanvasRenderingContext2D} context @param {DOMMatrix} matrix */
export function transformBy(context, { a, b, c, d, e, f }) {
    context.transform(a, b, c, d, e, f);
}
