// The place tool, and dropping a type from the palette.
/** @import { Fields, Point, Pointer, Scene } from '../core/types.js' */
import { addToLayer } from '../commands/layers.js';
import { isRepeatedPress } from '../core/clicks.js';
import { byId } from '../core/dom.js';
import { activeLayer } from '../core/selection.js';
import { canEditScene, state } from '../core/state.js';
import { groundToScreen } from '../scene/camera.js';
import { apply, distance } from '../scene/geometry.js';
import { COLOURS, drawDot } from '../scene/pen.js';
import { showPreview } from '../scene/pictures.js';
import { snapper } from '../scene/snap.js';
import { pointerOf } from '../scene/viewport.js';
import { showPanel } from '../shell/docks.js';
import { notify } from '../shell/notices.js';
import { drawPlacement } from './changes.js';
import { addTool, useTool } from './tools.js';

export const DRAGGED_TYPE = 'application/x-troglodyte-object';

/** A second one would be hidden by the first. @param {string} file @param {Point} spot */
const isTaken = (file, spot) =>
    activeLayer()?.record.object?.some(
        (/** @type {Fields} */ { type, at = [0, 0] }) =>
            state.scene?.uses.get(type) === file && distance(at, spot) === 0,
    );

/** @param {Pointer} pointer @param {Scene} scene @param {string} file */
async function place({ ground, event }, scene, file) {
    const value = { at: snapper(scene)(ground, event) };
    const preview = showPreview((context) => drawPlacement(context, scene, value, file));
    await addToLayer('Place', (at) => {
        if (isTaken(file, value.at)) {
            throw new Error('There is one of those at that very place already.');
        }
        return [{ do: 'place', at, file, value }];
    });
    preview.retire();
}

addTool({
    id: 'place',
    title: 'Place objects',
    key: 'O',
    hint: 'Click to place the type chosen in the Objects palette. Alt places without snapping; Esc goes back to selecting.',
    press(pointer, scene) {
        if (state.placing && !isRepeatedPress()) {
            place(pointer, scene, state.placing);
        } else if (!state.placing) {
            showPanel('objects');
            notify('Choose a type in the Objects palette first.', 'error');
        }
    },
    rightClick: () => useTool('select'),
    draw(context, scene, pointer) {
        if (pointer && state.placing) {
            const at = snapper(scene)(pointer.ground, pointer.event);
            context.globalAlpha = 0.7;
            drawPlacement(context, scene, { at }, state.placing);
            context.globalAlpha = 1;
            drawDot(context, apply(groundToScreen(scene), at), COLOURS.selection, 3);
        }
    },
});

byId('viewport').ondragover = (event) => {
    if (canEditScene() && event.dataTransfer?.types.includes(DRAGGED_TYPE)) {
        event.preventDefault();
    }
};
byId('viewport').ondrop = (event) => {
    event.preventDefault();
    if (state.scene && event.dataTransfer) {
        byId('viewport').focus();
        place(pointerOf(event, state.scene), state.scene, event.dataTransfer.getData(DRAGGED_TYPE));
    }
};
