// Gamepads, which a page must ask for at each frame.

/** @import { InputSink } from './protocol.js' */

const MOST_GAMEPADS = 16;

/** The page around a frame may forbid them, and Firefox has none without HTTPS. */
function connected() {
    try {
        return navigator.getGamepads().filter((pad) => pad !== null);
    } catch {
        return [];
    }
}

/**
 * @param {Gamepad} pad
 * @returns {[string, number][]} the code of each control, and how far it is held
 */
function controlsOf(pad) {
    /** @type {[string, number][]} */
    const controls = pad.buttons.map((button, index) => [`Button${index}`, button.value || Number(button.pressed)]);
    pad.axes.forEach((lean, index) =>
        controls.push([`Axis${index}-`, Math.max(0, -lean)], [`Axis${index}+`, Math.max(0, lean)]),
    );
    return controls;
}

/**
 * Gives a function that sends what has changed since its last call, and says whether a button is held.
 * @param {InputSink} send
 */
export function watchGamepads(send) {
    /**
     * By the module's numbers. The browser's have gaps, as for a mouse that it takes for a joystick.
     * @type {({index: number, amounts: Map<string, number>} | undefined)[]}
     */
    const known = Array.from({ length: MOST_GAMEPADS });

    /** @param {Gamepad} pad */
    function follow(pad) {
        const found = known.findIndex((entry) => entry && entry.index === pad.index);
        const number = found >= 0 ? found : known.indexOf(undefined);
        if (number < 0) {
            return;
        }
        if (!known[number]) {
            send({ kind: 'plug', number, plugged: true });
        }
        const { amounts } = (known[number] ??= { index: pad.index, amounts: new Map() });
        for (const [code, amount] of controlsOf(pad)) {
            if (amount !== (amounts.get(code) ?? 0)) {
                amounts.set(code, amount);
                send({ kind: 'pad', number, code, amount });
            }
        }
    }

    return () => {
        const pads = connected();
        known.forEach((entry, number) => {
            if (entry && !pads.some((pad) => pad.index === entry.index)) {
                known[number] = undefined;
                send({ kind: 'plug', number, plugged: false });
            }
        });
        pads.forEach(follow);
        return pads.some((pad) => pad.buttons.some((button) => button.pressed));
    };
}
