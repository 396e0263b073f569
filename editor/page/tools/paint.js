// The tools that change tiles: brush, rectangle, fill and eraser.
/** @import { Address, Drag, Point, Pointer, Scene, Stamp, Tool } from '../core/types.js' */
/** @import { Grid } from '../scene/cells.js' */
/** @import { Lattice } from '../scene/lattice.js' */
import { addToLayer } from '../commands/layers.js';
import { addCommands } from '../core/commands.js';
import { edit } from '../core/documents.js';
import { activeLayer, activeTiles, itemsOf, requireShown } from '../core/selection.js';
import { canEditScene, emit, state } from '../core/state.js';
import { camera, mapToScreen } from '../scene/camera.js';
import { drawCell, floodFrom, gridOf, runsOf } from '../scene/cells.js';
import { apply, boundsOf, boxesMeet, cornersOf } from '../scene/geometry.js';
import { cornerOf, outlineOfCell, placeAt, placesBetween } from '../scene/lattice.js';
import { COLOURS, strokePath, tracePolygon, transformBy } from '../scene/pen.js';
import { showPreview } from '../scene/pictures.js';
import {
    GAP,
    flipStamp,
    patternAt,
    patternOf,
    placesUnder,
    stampFor,
    stampOf,
    turnStamp,
} from '../scene/stamps.js';
import { showPanel } from '../shell/docks.js';
import { notify, showFailure } from '../shell/notices.js';
import { hasStamp } from './stamp.js';
import { STAMP_TOOLS, addTool, useTool } from './tools.js';

/**
 * @typedef {Map<number, number>} Cells  By row * width + column.
 * @typedef {{runs: number[], pattern?: number[][]}} Painting  As the `paint` operation takes it.
 */

/** More than these are previewed as a plain area. */
const MOST_DRAWN_CELLS = 1500;
/** A canvas takes time by the square of a path's pieces, and of these it is given no more. */
const MOST_DRAWN_RUNS = 4096;
/** Diamonds and hexagons narrower than this on the screen are previewed as boxes. */
const LEAST_SHAPED_PIXELS = 12;

/** @param {Scene} scene */
export const activeGrid = (scene) => gridOf(scene, activeTiles()?.record ?? {});

/** @param {Scene} scene @param {Pointer} pointer @returns {Point} */
function cellAt(scene, { ground }) {
    const grid = activeGrid(scene);
    return placeAt(grid.lattice, apply(grid.toMap.inverse().multiply(scene.toMap), ground));
}

/**
 * Paints one place with the stamp, repeated from `origin`.
 * @param {Cells} cells
 * @param {Grid} grid
 * @param {Point} place
 * @param {Stamp} stamp
 * @param {Point} origin
 */
function cover(cells, grid, place, stamp, origin) {
    const [column, row] = place;
    const cell = patternAt(grid.lattice, stamp, origin, place);
    if (cell !== GAP && column >= 0 && row >= 0 && column < grid.width && row < grid.height) {
        cells.set(row * grid.width + column, cell);
    }
}

/**
 * Adds to the path so many cells from the first, along its row.
 * @param {CanvasRenderingContext2D} context @param {DOMMatrix} toScreen @param {Grid} grid
 * @param {Point} first @param {number} count
 */
function traceRun(context, toScreen, { lattice }, first, count) {
    const [width, height] = lattice.cell;
    if (lattice.kind === 'square' || width * camera.zoom < LEAST_SHAPED_PIXELS) {
        const length = (count - 1) * lattice.pitch[0] + width;
        tracePolygon(context, toScreen, cornersOf([...cornerOf(lattice, first), length, height]));
        return;
    }
    const [left, top] = apply(toScreen.inverse(), [0, 0]);
    const inView = [left, top, camera.width / camera.zoom, camera.height / camera.zoom];
    for (let column = first[0]; column < first[0] + count; column++) {
        if (boxesMeet(inView, [...cornerOf(lattice, [column, first[1]]), width, height])) {
            tracePolygon(context, toScreen, outlineOfCell(lattice, [column, first[1]]));
        }
    }
}

/**
 * Outlines the cells that a stamp would cover.
 * @param {CanvasRenderingContext2D} context @param {Grid} grid @param {Point[]} places
 */
function traceCursor(context, grid, places) {
    const toScreen = mapToScreen().multiply(grid.toMap);
    const outlines = places.map((place) => outlineOfCell(grid.lattice, place));
    context.beginPath();
    for (const outline of grid.lattice.kind === 'square'
        ? [cornersOf(boundsOf(outlines.flat()))]
        : outlines) {
        tracePolygon(context, toScreen, outline);
    }
}

/** @param {Grid} grid @param {Cells} cells @returns {Painting} */
export const paintingOf = (grid, cells) => ({ runs: runsOf(cells, grid.width) });

/** @param {Painting} painting @param {number} start  Of a run. @param {number} column */
function cellIn({ runs, pattern }, start, column) {
    const repeated = pattern?.[runs[start + 1] % pattern.length];
    return repeated ? repeated[column % repeated.length] : runs[start + 3];
}

/** @param {Painting} painting */
const isErasing = (painting) =>
    painting.runs.every((column, start) => start % 4 > 0 || cellIn(painting, start, column) === 0);

/** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Grid} grid @param {Painting} painting */
function drawTiles(context, scene, grid, painting) {
    const { runs } = painting;
    context.save();
    transformBy(context, mapToScreen());
    for (let start = 0; start < runs.length; start += 4) {
        for (let column = runs[start]; column < runs[start] + runs[start + 2]; column++) {
            const cell = cellIn(painting, start, column);
            if (cell !== GAP) {
                drawCell(context, scene, grid, [column, runs[start + 1]], cell);
            }
        }
    }
    context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Grid} grid @param {Painting} painting */
export function drawPainting(context, scene, grid, painting) {
    const { runs } = painting;
    if (runs.length === 0) {
        return;
    }
    const count = runs.reduce((sum, number, index) => sum + (index % 4 === 2 ? number : 0), 0);
    if (count <= MOST_DRAWN_CELLS && !isErasing(painting)) {
        drawTiles(context, scene, grid, painting);
        return;
    }
    const toScreen = mapToScreen().multiply(grid.toMap);
    context.beginPath();
    for (let start = 0; start < Math.min(runs.length, 4 * MOST_DRAWN_RUNS); start += 4) {
        traceRun(context, toScreen, grid, [runs[start], runs[start + 1]], runs[start + 2]);
    }
    context.fillStyle = isErasing(painting) ? (scene.record.background ?? 'black') : `${COLOURS.selection}60`;
    context.fill();
}

/**
 * Its painting is shown as it changes, and sent when the stroke ends.
 * @param {Scene} scene
 * @param {string} label
 */
export function beginStroke(scene, label) {
    const grid = activeGrid(scene);
    /** @type {Painting} */
    let painting = { runs: [] };
    const preview = showPreview((context) => drawPainting(context, scene, grid, painting));
    const finish = async () => {
        const isEmpty = painting.runs.length === 0;
        if (!activeTiles() && !isEmpty && !isErasing(painting)) {
            /** @param {Address} at */
            const addTiles = (at) =>
                activeTiles() ? [] : [{ do: 'add', at, key: 'tiles', value: { name: 'tiles' } }];
            await addToLayer('Add tiles', addTiles, false);
        }
        const key = state.tiles;
        await edit(label, () =>
            isEmpty ? [] : itemsOf([key]).map(({ at }) => ({ do: 'paint', at, ...painting })),
        );
        preview.retire();
    };
    /** @param {Painting} changed */
    const show = (changed) => (painting = changed);
    return { grid, show, finish, cancel: preview.drop };
}

/**
 * @param {Pointer} start
 * @param {Scene} scene
 * @param {Stamp} stamp
 * @param {string} label
 * @returns {Drag}
 */
function dragBrush(start, scene, stamp, label) {
    const stroke = beginStroke(scene, label);
    const origin = cellAt(scene, start);
    /** @type {Cells} */
    const cells = new Map();
    let last = origin;
    /** @param {Pointer} pointer */
    const move = (pointer) => {
        const next = cellAt(scene, pointer);
        for (const step of placesBetween(stroke.grid.lattice, last, next)) {
            for (const place of placesUnder(stroke.grid.lattice, stamp, step)) {
                cover(cells, stroke.grid, place, stamp, origin);
            }
        }
        last = next;
        stroke.show(paintingOf(stroke.grid, cells));
    };
    move(start);
    return { ...stroke, move };
}

/**
 * @param {Pointer} start
 * @param {Scene} scene
 * @param {Stamp} stamp
 * @param {string} label
 * @returns {Drag}
 */
function dragRectangle(start, scene, stamp, label) {
    const stroke = beginStroke(scene, label);
    const first = cellAt(scene, start);
    /** @param {Pointer} pointer */
    const move = (pointer) => {
        const [left, top, width, height] = boundsOf([first, cellAt(scene, pointer)]);
        const { grid } = stroke;
        const column = Math.max(0, left);
        const count = Math.min(grid.width - 1, left + width) - column + 1;
        const runs = [];
        for (let row = Math.max(0, top); count > 0 && row <= Math.min(grid.height - 1, top + height); row++) {
            runs.push(column, row, count, 0);
        }
        stroke.show({ runs, pattern: patternOf(grid.lattice, stamp, [left, top]) });
    };
    move(start);
    return { ...stroke, move };
}

/** @param {Pointer} pointer @param {Scene} scene @param {Stamp} stamp @param {string} label */
function fill(pointer, scene, stamp, label) {
    const { grid, show, finish } = beginStroke(scene, label);
    const origin = cellAt(scene, pointer);
    show({ runs: floodFrom(grid, origin), pattern: patternOf(grid.lattice, stamp, origin) });
    finish();
}

/** @param {Pointer} pointer @param {Scene} scene */
function pick(pointer, scene) {
    const cell = activeGrid(scene).at(...cellAt(scene, pointer));
    state.stamp = cell ? stampOf([[cell]]) : state.stamp;
    useTool(cell ? state.tool.replace('eraser', 'brush') : 'eraser');
}

export function requireTilesShown() {
    requireShown(activeLayer());
    const tiles = activeTiles();
    if (tiles?.record.visible === false && !state.view.wireframe) {
        throw new Error(
            `The tiles '${tiles.title}' are not visible. Make them so, or show the colliders (W).`,
        );
    }
}

/**
 * @param {Pick<Tool, 'id' | 'title' | 'key' | 'hint'>} tool
 * @param {string} label
 * @param {(...given: Parameters<typeof fill>) => Drag | void} begin
 */
function addTileTool(tool, label, begin) {
    /** @param {Scene} scene */
    const stampIn = (scene) => (tool.id === 'eraser' ? stampOf([[0]]) : stampFor(scene.lattice, state.stamp));
    /** @param {Scene} scene */
    const isReady = (scene) => tool.id === 'eraser' || hasStamp(scene);
    addTool({
        ...tool,
        press(pointer, scene) {
            if (!isReady(scene)) {
                showPanel('tiles');
                return notify('Choose a tile in the Tiles palette first.', 'error');
            }
            try {
                requireTilesShown();
            } catch (failure) {
                return showFailure(failure);
            }
            return (pointer.event.shiftKey ? dragRectangle : begin)(pointer, scene, stampIn(scene), label);
        },
        rightClick: pick,
        draw(context, scene, pointer) {
            if (pointer && isReady(scene)) {
                const [grid, origin, stamp] = [activeGrid(scene), cellAt(scene, pointer), stampIn(scene)];
                const places = placesUnder(grid.lattice, stamp, origin);
                /** @type {Cells} */
                const cells = new Map();
                places.forEach((place) => cover(cells, grid, place, stamp, origin));
                context.globalAlpha = tool.id === 'eraser' ? 0.4 : 0.8;
                drawPainting(context, scene, grid, paintingOf(grid, cells));
                context.globalAlpha = 1;
                traceCursor(context, grid, places);
                strokePath(context, 'black');
                strokePath(context, tool.id === 'eraser' ? COLOURS.erase : COLOURS.selection);
            }
        },
    });
}

const STAMP_HINT = 'A right click picks a tile. X and Y flip the stamp, and R turns it.';
addTileTool(
    {
        id: 'brush',
        title: 'Paint tiles',
        key: 'B',
        hint: `Drag to paint; with Shift, a rectangle. ${STAMP_HINT}`,
    },
    'Paint',
    dragBrush,
);
addTileTool(
    {
        id: 'rectangle',
        title: 'Paint a rectangle',
        key: 'U',
        hint: `Drag to paint a rectangle. ${STAMP_HINT}`,
    },
    'Paint',
    dragRectangle,
);
addTileTool(
    {
        id: 'fill',
        title: 'Fill tiles',
        key: 'G',
        hint: `Click to fill the joined cells that are alike. ${STAMP_HINT}`,
    },
    'Fill',
    fill,
);
addTileTool(
    { id: 'eraser', title: 'Erase tiles', key: 'E', hint: 'Drag to erase; with Shift, a rectangle.' },
    'Erase',
    dragBrush,
);

/**
 * @param {string} id
 * @param {string} title
 * @param {string} icon
 * @param {string} key
 * @param {(lattice: Lattice, stamp: Stamp) => Stamp} change
 */
function addStampCommand(id, title, icon, key, change) {
    const run = () => {
        state.stamp = state.scene ? change(state.scene.lattice, state.stamp) : state.stamp;
        emit('tool');
    };
    addCommands({
        id,
        title,
        icon,
        menu: 'Tools/stamp',
        keys: [key],
        repeats: true,
        enabled: () => canEditScene() && STAMP_TOOLS.includes(state.tool),
        run,
    });
}

addStampCommand('stamp-flip-x', 'Mirror the stamp', 'flip_x', 'X', (lattice, stamp) =>
    flipStamp(lattice, stamp, 'h'),
);
addStampCommand('stamp-flip-y', 'Turn the stamp upside down', 'flip_y', 'Y', (lattice, stamp) =>
    flipStamp(lattice, stamp, 'v'),
);
addStampCommand('stamp-turn', 'Rotate the stamp', 'rotate', 'R', turnStamp);
