// The tools that draw solid shapes. The select tool reshapes them.
/** @import { Drag, Fields, Point, Pointer, Scene } from '../core/types.js' */
import { addToLayer } from '../commands/layers.js';
import { isRepeatedPress } from '../core/clicks.js';
import { addCommands } from '../core/commands.js';
import { select } from '../core/selection.js';
import { emit, on, state } from '../core/state.js';
import { groundToScreen } from '../scene/camera.js';
import { apply, boundsOf, cornersOf, distance } from '../scene/geometry.js';
import { COLOURS, drawDot, strokePolygon } from '../scene/pen.js';
import { snapper } from '../scene/snap.js';
import { dragOrClick } from './drags.js';
import { addTool, useTool } from './tools.js';

const CLOSING_PIXELS = 8;

/** The corners of the shape being drawn. @type {Point[]} */
let corners = [];
let drawnIn = '';

on(['tool', 'document'], () => {
    const place = `${state.tool} ${state.draft?.file}`;
    corners = place === drawnIn ? corners : [];
    drawnIn = place;
});

/** @param {Fields} value */
async function addShape(value) {
    const added = await addToLayer('Draw shape', (at) => [{ do: 'add', at, key: 'shape', value }]);
    if (added) {
        useTool('select');
    }
    return added;
}

/** If it is refused, its corners come back to be mended. */
async function closePolygon() {
    const [polygon, place] = [corners, drawnIn];
    if (polygon.length >= 3) {
        corners = [];
        if (!(await addShape({ polygon })) && corners.length === 0 && drawnIn === place) {
            corners = polygon;
            emit('tool');
        }
    }
}

/** @type {import('../core/types.js').Tool['draw']} */
const draw = (context, scene, pointer) => {
    const points = pointer ? [...corners, snapper(scene)(pointer.ground, pointer.event)] : corners;
    strokePolygon(context, groundToScreen(scene), points, COLOURS.shape, 0.2);
    points.forEach((point) => drawDot(context, apply(groundToScreen(scene), point), 'white'));
};

function takeBackCorner() {
    corners.pop();
    emit('tool');
}

addTool({
    id: 'polygon',
    title: 'Draw a solid polygon',
    key: 'P',
    hint: 'Click each corner, then the first again or Enter. Backspace takes a corner back.',
    press({ screen, ground, event }, scene) {
        const corner = snapper(scene)(ground, event);
        if (
            corners.length >= 3 &&
            distance(apply(groundToScreen(scene), corners[0]), screen) <= CLOSING_PIXELS
        ) {
            closePolygon();
        } else if (!isRepeatedPress() && !corners.some((other) => distance(other, corner) === 0)) {
            // Backspace and the arrows must not act on the shape before.
            select([]);
            corners.push(corner);
            emit('tool');
        }
    },
    doubleClick: closePolygon,
    rightClick: takeBackCorner,
    lastStep: () => (corners.length > 0 ? { title: 'Corner', takeBack: takeBackCorner } : null),
    draw,
});

/** @param {Pointer} start @param {Scene} scene @returns {Drag} */
function dragBox(start, scene) {
    const snap = snapper(scene);
    const first = snap(start.ground, start.event);
    return {
        move: ({ ground, event }) => (corners = cornersOf(boundsOf([first, snap(ground, event)]))),
        finish({ ground, event }) {
            const box = boundsOf([first, snap(ground, event)]);
            corners = [];
            if (box[2] > 0 && box[3] > 0) {
                addShape({ box });
            }
        },
        cancel: () => (corners = []),
    };
}

addTool({
    id: 'box',
    title: 'Draw a solid box',
    key: 'M',
    hint: 'Drag from one corner to the opposite one.',
    press: (start, scene) => dragOrClick(start, () => dragBox(start, scene)),
    draw,
});

addCommands(
    {
        id: 'close-polygon',
        title: 'Close the polygon',
        keys: ['Enter'],
        enabled: () => state.tool === 'polygon' && corners.length >= 3,
        run: closePolygon,
    },
    {
        id: 'take-back-corner',
        title: "Take back the polygon's last corner",
        keys: ['Backspace', 'Delete'],
        enabled: () => state.tool === 'polygon' && corners.length > 0,
        run: takeBackCorner,
    },
);
