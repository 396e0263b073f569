// Gamepads, which a page must ask for at each frame. All of them drive the same actions.

/** @import { InputSink } from './protocol.js' */

/** In the order of the standard mapping. */
const BUTTONS = (
    'a b x y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick ' +
    'dpup dpdown dpleft dpright guide'
).split(' ');
const AXES = ['leftx', 'lefty', 'rightx', 'righty'];
/** A stick lets go nearer the middle than it takes hold, so that it does not flutter at the edge. */
const AXIS_PRESS = 0.43;
const AXIS_RELEASE = 0.3;

/** The page around a frame may forbid them, and Firefox has none without HTTPS. */
function connected() {
    try {
        return navigator.getGamepads().filter((pad) => pad !== null);
    } catch {
        return [];
    }
}

/** @param {Gamepad} pad @param {Set<string>} held */
function controlsDown(pad, held) {
    const buttons = BUTTONS.filter((_, index) => pad.buttons[index]?.pressed);
    /** @param {string} name @param {number} lean */
    const side = (name, lean) => (lean > (held.has(name) ? AXIS_RELEASE : AXIS_PRESS) ? [name] : []);
    const sides = AXES.flatMap((axis, index) => [
        ...side(`${axis}-`, -pad.axes[index]),
        ...side(`${axis}+`, pad.axes[index]),
    ]);
    return [...buttons, ...sides];
}

/**
 * Gives a function that sends what has changed since its last call, and says whether anything was pressed.
 * @param {InputSink} send
 */
export function watchGamepads(send) {
    /** @type {Set<string>} */
    let held = new Set();
    return () => {
        const down = new Set(connected().flatMap((pad) => controlsDown(pad, held)));
        const changed = [...held, ...down].filter((name) => held.has(name) !== down.has(name));
        changed.forEach((name) => send({ kind: 'key', name: `pad:${name}`, down: down.has(name) }));
        held = down;
        return changed.some((name) => down.has(name));
    };
}
