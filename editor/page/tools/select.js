// The select tool: clicking, dragging a box, and moving what is selected.
/** @import { Drag, Item, Pointer, Scene } from '../core/types.js' */
import { commandById } from '../core/commands.js';
import { open } from '../core/documents.js';
import { select, selectedItems } from '../core/selection.js';
import { state } from '../core/state.js';
import { mapToScreen } from '../scene/camera.js';
import { apply, boundsOf, boxesMeet, cornersOf, distance, minus } from '../scene/geometry.js';
import { shownItems } from '../scene/model.js';
import { hullOf, itemsAt } from '../scene/outlines.js';
import { COLOURS, strokePolygon } from '../scene/pen.js';
import { offsetSnapper } from '../scene/snap.js';
import { showMenu } from '../shell/menus.js';
import { beginChange, moved } from './changes.js';
import { drawHandles, handleAt } from './handles.js';
import { addTool } from './tools.js';

const DRAG_PIXELS = 4;
const CONTEXT_MENU = [
    'cut',
    'copy',
    'paste',
    'duplicate',
    'delete',
    '',
    'rotate-right',
    'flip-x',
    'flip-y',
    '',
    'to-layer-above',
    'to-layer-below',
    '',
    'open-type',
];

/** The box being dragged, on the map. @type {number[] | null} */
let band = null;

/** @param {MouseEvent} event */
const isAdding = (event) => event.shiftKey || event.ctrlKey || event.metaKey;

/** @param {Pointer} start @param {Scene} scene @returns {Drag} */
function dragBand(start, scene) {
    const kept = isAdding(start.event) ? [...state.selection] : [];
    const corner = apply(scene.toMap, start.ground);
    select(kept);
    return {
        move: ({ ground }) => (band = boundsOf([corner, apply(scene.toMap, ground)])),
        finish() {
            const box = band;
            const items = box
                ? shownItems(scene, 'placement', 'shape').filter((item) =>
                      boxesMeet(box, boundsOf(hullOf(scene, item))),
                  )
                : [];
            const objects = items.filter((item) => item.id > 0);
            band = null;
            select([...kept, ...(objects.length > 0 ? objects : items).map((item) => item.key)]);
        },
        cancel: () => (band = null),
    };
}

/**
 * A click that moves nothing goes on to the next item under the pointer.
 * @param {Pointer} start
 * @param {Scene} scene
 * @param {Item[]} under
 * @returns {Drag}
 */
function dragItems(start, scene, under) {
    const held = under.find((item) => state.selection.has(item.key) && (item.id > 0 || under[0].id === 0));
    const next = held && under[(under.indexOf(held) + (state.selection.size === 1 ? 1 : 0)) % under.length];
    if (!held) {
        select([under[0].key]);
    }
    const snap = offsetSnapper(scene, held ?? under[0]);
    /** @type {ReturnType<typeof beginChange> | null} */
    let change = null;
    return {
        move({ screen, ground, event }) {
            if (!scene.isExternal && (change || distance(screen, start.screen) >= DRAG_PIXELS)) {
                change ??= beginChange(scene, selectedItems('placement', 'shape'), 'Move');
                const travel = minus(ground, start.ground);
                const offset = snap(travel, event);
                if (event.shiftKey) {
                    offset[Math.abs(travel[0]) > Math.abs(travel[1]) ? 1 : 0] = 0;
                }
                change.update((item) => moved(item, offset));
            }
        },
        finish: () => (change ? change.commit() : next && select([next.key])),
        cancel: () => change?.cancel(),
    };
}

addTool({
    id: 'select',
    title: 'Select and move',
    key: 'V',
    hint: 'Click or drag a box to select; Shift adds. Alt moves without snapping. Space or the right button pans, and the wheel zooms.',
    press(pointer, scene) {
        const handle = handleAt(scene, pointer.screen);
        const under = itemsAt(scene, pointer.screen);
        if (handle) {
            return handle.drag(pointer);
        }
        if (under.length === 0) {
            return dragBand(pointer, scene);
        }
        if (!isAdding(pointer.event)) {
            return dragItems(pointer, scene, under);
        }
        const { key } = under[0];
        return select(
            state.selection.has(key)
                ? [...state.selection].filter((other) => other !== key)
                : [...state.selection, key],
        );
    },
    doubleClick({ screen }, scene) {
        const handle = handleAt(scene, screen);
        const file = scene.uses.get(itemsAt(scene, screen)[0]?.record.type) ?? '';
        if (handle) {
            handle.remove?.();
        } else if (state.types.has(file)) {
            open(file);
        }
    },
    rightClick({ screen, event }, scene) {
        const under = itemsAt(scene, screen);
        if (under.length > 0 && !under.some((item) => state.selection.has(item.key))) {
            select([under[0].key]);
        }
        showMenu(
            CONTEXT_MENU.map((id) => (id ? commandById(id) : null)),
            event.clientX,
            event.clientY,
        );
    },
    cursor: ({ screen }, scene) => (handleAt(scene, screen) ? 'pointer' : 'default'),
    draw(context, scene, pointer) {
        const [hovered] = pointer ? itemsAt(scene, pointer.screen) : [];
        if (hovered && !state.selection.has(hovered.key)) {
            strokePolygon(context, mapToScreen(), hullOf(scene, hovered), COLOURS.hover);
        }
        if (band) {
            strokePolygon(context, mapToScreen(), cornersOf(band), COLOURS.selection, 0.12);
        }
        drawHandles(context, scene);
    },
});
