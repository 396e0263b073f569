// Telling a drag from a click, during which the pointer seldom stays quite still.
/** @import { Drag, Pointer } from '../core/types.js' */
import { distance } from '../scene/geometry.js';

const DRAG_PIXELS = 4;

/**
 * @param {Pointer} start
 * @param {() => Drag} begin  Called once the pointer has gone far enough.
 * @param {() => unknown} [click]  Called instead, if it never does.
 * @returns {Drag}
 */
export function dragOrClick(start, begin, click) {
    /** @type {Drag | null} */
    let drag = null;
    return {
        move(pointer) {
            drag ??= distance(pointer.screen, start.screen) >= DRAG_PIXELS ? begin() : null;
            drag?.move(pointer);
        },
        finish: (pointer) => (drag ? drag.finish(pointer) : click?.()),
        cancel: () => drag?.cancel(),
    };
}
