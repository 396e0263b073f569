// The select tool: clicking, dragging a box, and moving what is selected.
/** @import { Drag, Item, Pointer, Scene } from '../core/types.js' */
import { paste } from '../commands/clipboard.js';
import { commandById } from '../core/commands.js';
import { open } from '../core/documents.js';
import { select, selectedItems, toggleSelected } from '../core/selection.js';
import { state } from '../core/state.js';
import { mapToScreen } from '../scene/camera.js';
import { apply, boundsOf, boxesMeet, cornersOf, minus } from '../scene/geometry.js';
import { shownItems } from '../scene/model.js';
import { hullOf, itemsAt } from '../scene/outlines.js';
import { COLOURS, strokePolygon } from '../scene/pen.js';
import { offsetSnapper } from '../scene/snap.js';
import { showMenu } from '../shell/menus.js';
import { beginChange, moved } from './changes.js';
import { dragOrClick } from './drags.js';
import { drawHandles, handleAt } from './handles.js';
import { addTool } from './tools.js';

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

/** @param {Pointer} start @param {Scene} scene @param {Item} held @returns {Drag} */
function dragSelection(start, scene, held) {
    const snap = offsetSnapper(scene, held);
    const change = beginChange(scene, selectedItems('placement', 'shape'), 'Move');
    return {
        move({ ground, event }) {
            const travel = minus(ground, start.ground);
            const offset = snap(travel, event);
            if (event.shiftKey) {
                offset[Math.abs(travel[0]) > Math.abs(travel[1]) ? 1 : 0] = 0;
            }
            change.update((item) => moved(item, offset));
        },
        finish: change.commit,
        cancel: change.cancel,
    };
}

/**
 * A click on what is selected goes on to the next item under the pointer. Shapes cover much of a scene, so one
 * moves only once it is selected; until then a drag on it is a box.
 * @param {Pointer} start @param {Scene} scene
 */
function pressItems(start, scene) {
    const under = itemsAt(scene, start.screen);
    const [top] = under;
    const held = under.find((item) => state.selection.has(item.key) && (item.id > 0 || top.id === 0));
    const dragBox = () => dragBand(start, scene);
    if (isAdding(start.event)) {
        return dragOrClick(start, dragBox, () => top && toggleSelected(top.key));
    }
    if (!held && !top?.id) {
        return dragOrClick(start, dragBox, () => select(top ? [top.key] : []));
    }
    const next = held && under[(under.indexOf(held) + (state.selection.size === 1 ? 1 : 0)) % under.length];
    if (!held) {
        select([top.key]);
    }
    return dragOrClick(
        start,
        scene.isExternal ? dragBox : () => dragSelection(start, scene, held ?? top),
        () => next && select([next.key]),
    );
}

addTool({
    id: 'select',
    title: 'Select and move',
    key: 'V',
    hint: 'Click or drag a box to select; Shift adds. Alt moves without snapping. Space or the right button pans, and the wheel zooms.',
    press(pointer, scene) {
        const handle = handleAt(scene, pointer.screen);
        return handle ? dragOrClick(pointer, () => handle.drag(pointer)) : pressItems(pointer, scene);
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
    rightClick(pointer, scene) {
        const { screen, event } = pointer;
        const under = itemsAt(scene, screen);
        if (under.length > 0 && !under.some((item) => state.selection.has(item.key))) {
            select([under[0].key]);
        }
        // By the time that an entry is chosen, the pointer is on the menu.
        const pasteHere = { ...commandById('paste'), run: () => paste(pointer) };
        showMenu(
            CONTEXT_MENU.map((id) => (id === 'paste' ? pasteHere : id ? commandById(id) : null)),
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
