// The live preview: while it is on, pictures are asked for again and again, with animations and particles moved
// on by the time that has passed. No script runs.
/** @import { Fields } from '../core/types.js' */
import { element, signed } from '../core/dom.js';
import { emit, state } from '../core/state.js';

export const PREVIEW_MILLISECONDS = 25;
const STEP_MILLISECONDS = 1000 / 60;
/** After a stall, it goes on from where it was. */
const MOST_STEPS = 30;
/** In the scene that the server makes for an object file. */
const SHOWN_ID = 1;

/** The animation that was chosen for each object file. @type {Map<string, string>} */
const chosen = new Map();
let movedAt = 0;

/** @returns {Fields} */
const objectInHand = () => (state.scene?.isObject && (state.draft?.whole ?? state.draft?.record)) || {};

/** @returns {string[]} */
function animationNames() {
    const { sprite } = objectInHand();
    const known = sprite?.aseprite ? state.draft?.animations : undefined;
    return known ?? (sprite?.animation ?? []).map((/** @type {Fields} */ animation) => animation.name);
}

function shownAnimation() {
    const names = animationNames();
    return names.find((name) => name === chosen.get(state.draft?.file ?? '')) ?? names[0];
}

/** Objects are previewed unless that is turned off, and scenes only if it is turned on. */
export const previewSetting = () => (state.scene?.isObject ? 'animateObjects' : 'animateScenes');

export function isPreviewing() {
    const canMove = !state.scene?.isObject || objectInHand().emitter || shownAnimation();
    return Boolean(state.scene && canMove && state.view[previewSetting()] && !state.play && !document.hidden);
}

/** The options of the link's `animate` for the next picture, if it is to move. */
export function takeMotion() {
    if (!isPreviewing()) {
        return undefined;
    }
    const count = Math.min(Math.floor((performance.now() - movedAt) / STEP_MILLISECONDS), MOST_STEPS);
    movedAt = count < MOST_STEPS ? movedAt + count * STEP_MILLISECONDS : performance.now();
    return state.scene?.isObject ? { count, id: SHOWN_ID, name: shownAnimation() } : { count };
}

/** For the toolbar. */
export function animationChoice() {
    const [names, shown, file] = [animationNames(), shownAnimation(), state.draft?.file ?? ''];
    const choice = element(
        'select',
        {
            title: 'The animation that is shown',
            'aria-label': 'Shown animation',
            selectedIndex: names.indexOf(shown),
        },
        names.map((name) => element('option', {}, name)),
    );
    choice.onchange = () => {
        chosen.set(file, names[choice.selectedIndex]);
        state.view.animateObjects = true;
        choice.blur();
        emit('view');
    };
    return names.length > 0 && signed([file, names, shown], choice);
}
