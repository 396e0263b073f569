// The tools that change tiles: brush, rectangle, fill and eraser.
/** @import { Drag, Point, Pointer, Scene, Tool } from '../core/types.js' */
/** @import { Grid } from '../scene/cells.js' */
import { addToLayer } from '../commands/layers.js';
import { addCommands } from '../core/commands.js';
import { edit } from '../core/documents.js';
import { activeTiles } from '../core/selection.js';
import { canEditScene, emit, state } from '../core/state.js';
import { mapToScreen } from '../scene/camera.js';
import { drawCell, flipStamp, floodFrom, gridOf, runsOf, tileOf, turnStamp } from '../scene/cells.js';
import { apply, boundsOf, cornersOf } from '../scene/geometry.js';
import { COLOURS, strokePath, strokePolygon, tracePolygon, transformBy } from '../scene/pen.js';
import { showPreview } from '../scene/pictures.js';
import { showPanel } from '../shell/docks.js';
import { notify } from '../shell/notices.js';
import { TILE_TOOLS, addTool, useTool } from './tools.js';

/** @typedef {Map<number, number>} Cells  By row * width + column. */

/** More than these are previewed as a plain area. */
const MOST_DRAWN_CELLS = 1500;

/** A large fill is too slow to sort for every redraw. @type {WeakMap<Cells, number[]>} */
const knownRuns = new WeakMap();

/** @param {Scene} scene */
const activeGrid = (scene) => gridOf(scene, activeTiles()?.record ?? {});
/** @param {number} number @param {number} length */
const wrap = (number, length) => ((number % length) + length) % length;

/** @param {Scene} scene @param {Pointer} pointer @returns {Point} */
function cellAt(scene, { ground }) {
    const [column, row] = apply(activeGrid(scene).toMap.inverse().multiply(scene.toMap), ground);
    return [Math.floor(column), Math.floor(row)];
}

/**
 * The stamp's cell at a place, with the stamp repeated from `origin`.
 * @param {number[][]} stamp
 * @param {Point} origin
 * @param {number} column
 * @param {number} row
 */
const patternAt = (stamp, origin, column, row) =>
    stamp[wrap(row - origin[1], stamp.length)][wrap(column - origin[0], stamp[0].length)];

/**
 * @param {Cells} cells
 * @param {Grid} grid
 * @param {number[]} area
 * @param {number[][]} stamp
 * @param {Point} origin
 */
function cover(cells, grid, [left, top, width, height], stamp, origin) {
    knownRuns.delete(cells);
    for (let row = Math.max(0, top); row < Math.min(grid.height, top + height); row++) {
        for (let column = Math.max(0, left); column < Math.min(grid.width, left + width); column++) {
            cells.set(row * grid.width + column, patternAt(stamp, origin, column, row));
        }
    }
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Grid} grid @param {Cells} cells */
function drawCells(context, scene, grid, cells) {
    const isPlain = cells.size > MOST_DRAWN_CELLS;
    const runs = knownRuns.get(cells) ?? runsOf(cells, grid.width);
    knownRuns.set(cells, runs);
    const toScreen = mapToScreen().multiply(grid.toMap);
    context.save();
    transformBy(context, mapToScreen());
    for (const [index, cell] of isPlain ? [] : cells) {
        drawCell(context, scene, grid, [index % grid.width, Math.floor(index / grid.width)], cell);
    }
    context.restore();
    context.beginPath();
    for (let start = 0; start < runs.length; start += 4) {
        if (isPlain || runs[start + 3] === 0) {
            tracePolygon(context, toScreen, cornersOf([runs[start], runs[start + 1], runs[start + 2], 1]));
        }
    }
    context.fillStyle = runs[3] === 0 ? (scene.record.background ?? 'black') : `${COLOURS.selection}60`;
    context.fill();
}

/**
 * Cells are shown as they are added, and sent when the stroke ends.
 * @param {Scene} scene
 * @param {string} label
 */
function beginStroke(scene, label) {
    const grid = activeGrid(scene);
    /** @type {Cells} */
    const cells = new Map();
    const preview = showPreview((context) => drawCells(context, scene, grid, cells));
    const finish = async () => {
        const runs = runsOf(cells, grid.width);
        knownRuns.set(cells, runs);
        if (!activeTiles() && runs[3] > 0) {
            await addToLayer('Add tiles', (at) =>
                activeTiles() ? [] : [{ do: 'add', at, key: 'tiles', value: { name: 'tiles' } }],
            );
        }
        await edit(label, () => {
            const tiles = activeTiles();
            return tiles && runs.length > 0 ? [{ do: 'paint', at: tiles.at, runs }] : [];
        });
        preview.retire();
    };
    return { grid, cells, finish, cancel: preview.drop };
}

/**
 * @param {Pointer} start
 * @param {Scene} scene
 * @param {number[][]} stamp
 * @param {string} label
 * @returns {Drag}
 */
function dragBrush(start, scene, stamp, label) {
    const stroke = beginStroke(scene, label);
    const origin = cellAt(scene, start);
    let last = origin;
    /** @param {Pointer} pointer */
    const move = (pointer) => {
        const next = cellAt(scene, pointer);
        const steps = Math.max(1, Math.abs(next[0] - last[0]), Math.abs(next[1] - last[1]));
        for (let step = 1; step <= steps; step++) {
            const [column, row] = [0, 1].map((axis) =>
                Math.round(last[axis] + ((next[axis] - last[axis]) * step) / steps),
            );
            cover(stroke.cells, stroke.grid, [column, row, stamp[0].length, stamp.length], stamp, origin);
        }
        last = next;
    };
    move(start);
    return { ...stroke, move };
}

/**
 * @param {Pointer} start
 * @param {Scene} scene
 * @param {number[][]} stamp
 * @param {string} label
 * @returns {Drag}
 */
function dragRectangle(start, scene, stamp, label) {
    const stroke = beginStroke(scene, label);
    const first = cellAt(scene, start);
    /** @param {Pointer} pointer */
    const move = (pointer) => {
        const [left, top, width, height] = boundsOf([first, cellAt(scene, pointer)]);
        stroke.cells.clear();
        cover(stroke.cells, stroke.grid, [left, top, width + 1, height + 1], stamp, [left, top]);
    };
    move(start);
    return { ...stroke, move };
}

/** @param {Pointer} pointer @param {Scene} scene @param {number[][]} stamp @param {string} label */
function fill(pointer, scene, stamp, label) {
    const { grid, cells, finish } = beginStroke(scene, label);
    const origin = cellAt(scene, pointer);
    for (const index of floodFrom(grid, origin)) {
        cells.set(index, patternAt(stamp, origin, index % grid.width, Math.floor(index / grid.width)));
    }
    finish();
}

/** @param {Pointer} pointer @param {Scene} scene */
function pick(pointer, scene) {
    const cell = activeGrid(scene).at(...cellAt(scene, pointer));
    state.stamp = cell ? [[cell]] : state.stamp;
    useTool(cell ? state.tool.replace('eraser', 'brush') : 'eraser');
}

/**
 * @param {Pick<Tool, 'id' | 'title' | 'key' | 'hint'>} tool
 * @param {string} label
 * @param {(...given: Parameters<typeof fill>) => Drag | void} begin
 */
function addTileTool(tool, label, begin) {
    const stampOf = () => (tool.id === 'eraser' ? [[0]] : state.stamp);
    addTool({
        ...tool,
        press(pointer, scene) {
            if (tool.id !== 'eraser' && !tileOf(scene, state.stamp[0][0]).type) {
                showPanel('tiles');
                return notify('Choose a tile in the Tiles palette first.', 'error');
            }
            if (state.hiddenLayers.has(state.layer)) {
                return notify(`Layer ${state.layer} is hidden.`, 'error');
            }
            return (pointer.event.shiftKey ? dragRectangle : begin)(pointer, scene, stampOf(), label);
        },
        rightClick: pick,
        draw(context, scene, pointer) {
            if (pointer) {
                const [grid, origin, stamp] = [activeGrid(scene), cellAt(scene, pointer), stampOf()];
                const area = [...origin, stamp[0].length, stamp.length];
                /** @type {Cells} */
                const cells = new Map();
                cover(cells, grid, area, stamp, origin);
                context.globalAlpha = tool.id === 'eraser' ? 0.4 : 0.8;
                drawCells(context, scene, grid, cells);
                context.globalAlpha = 1;
                strokePolygon(context, mapToScreen().multiply(grid.toMap), cornersOf(area), 'black');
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
 * @param {(stamp: number[][]) => number[][]} change
 */
function addStampCommand(id, title, icon, key, change) {
    const run = () => {
        state.stamp = change(state.stamp);
        emit('tool');
    };
    addCommands({
        id,
        title,
        icon,
        menu: 'Tools/stamp',
        keys: [key],
        enabled: () => canEditScene() && TILE_TOOLS.includes(state.tool),
        run,
    });
}

addStampCommand('stamp-flip-x', 'Mirror the stamp', 'flip_x', 'X', (stamp) => flipStamp(stamp, 'h'));
addStampCommand('stamp-flip-y', 'Turn the stamp upside down', 'flip_y', 'Y', (stamp) =>
    flipStamp(stamp, 'v'),
);
addStampCommand('stamp-turn', 'Rotate the stamp', 'rotate', 'R', turnStamp);
