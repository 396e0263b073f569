// Double clicks, where one click was meant. Pointer events have no count of clicks, so this keeps its own.

const DOUBLE_CLICK_MILLISECONDS = 500;
const DOUBLE_CLICK_PIXELS = 4;

/** @type {PointerEvent | null} */
let lastPress = null;
/** The dialog or menu that it was in. @type {Element | null} */
let lastPopUp = null;
let isRepeat = false;
let isSwallowing = false;

/** Whether the latest press came right after another, at the same place. */
export const isRepeatedPress = () => isRepeat;

/** @param {PointerEvent} event */
function notePress(event) {
    isRepeat =
        lastPress?.button === event.button &&
        event.timeStamp - lastPress.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
        Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY) <
            DOUBLE_CLICK_PIXELS;
    // The first click closed a dialog or a menu, and the second would hit whatever lay beneath.
    isSwallowing =
        isRepeat && lastPopUp !== null && !(lastPopUp.isConnected && lastPopUp.matches('[open], .menu'));
    lastPress = event;
    lastPopUp = event.target instanceof Element ? event.target.closest('dialog, .menu') : null;
}

/** @param {Event} event */
function swallow(event) {
    // A click that the keyboard makes has no count.
    if (isSwallowing && !(event.type === 'click' && /** @type {MouseEvent} */ (event).detail === 0)) {
        event.preventDefault();
        event.stopImmediatePropagation();
    }
}

export function watchClicks() {
    window.addEventListener('pointerdown', notePress, true);
    for (const type of ['pointerdown', 'mousedown', 'click', 'dblclick']) {
        window.addEventListener(type, swallow, true);
    }
}
