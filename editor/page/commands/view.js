// The View menu.
/** @import { Command } from '../core/commands.js' */
import { addCommands } from '../core/commands.js';
import { selectedItems } from '../core/selection.js';
import { emit, state } from '../core/state.js';
import { camera, fit, zoomStep, zoomTo } from '../scene/camera.js';
import { boundsOf } from '../scene/geometry.js';
import { previewSetting } from '../scene/motion.js';
import { hullOf } from '../scene/outlines.js';
import { fitScene } from '../scene/viewport.js';

const isShowing = () => state.scene !== null && !state.play;

/** @param {keyof typeof state.view} setting @param {Omit<Command, 'run'>} command @returns {Command} */
function toggle(setting, command) {
    const run = () => {
        state.view[setting] = !state.view[setting];
        emit('view');
    };
    return { menu: 'View', enabled: isShowing, checked: () => state.view[setting], run, ...command };
}

export function goToSelection() {
    const { scene } = state;
    const items = selectedItems('placement', 'shape');
    if (scene && items.length > 0) {
        fit(boundsOf(items.flatMap((item) => hullOf(scene, item))), Math.max(camera.zoom, 1));
    }
}

addCommands(
    toggle('grid', { id: 'grid', title: 'Show the grid', icon: 'grid', keys: ['#', "Ctrl+'"] }),
    toggle('snapToGrid', { id: 'snap-to-grid', title: 'Snap to the grid', icon: 'magnet', keys: ['S'] }),
    toggle('snapToObjects', {
        id: 'snap-to-objects',
        title: 'Snap to objects',
        icon: 'align',
        keys: ['Shift+S'],
    }),
    toggle('wireframe', {
        id: 'wireframe',
        title: 'Show colliders',
        icon: 'collider',
        keys: ['W'],
        enabled: () => Boolean(state.scene ?? state.play),
    }),
    toggle('overview', { id: 'overview', title: 'Show the overview map', icon: 'map', keys: ['N'] }),
    {
        id: 'animate',
        title: 'Preview motion and light',
        menu: 'View',
        keys: ['A'],
        enabled: isShowing,
        checked: () => state.view[previewSetting()],
        run() {
            state.view[previewSetting()] = !state.view[previewSetting()];
            emit('view');
        },
    },
    {
        id: 'zoom-in',
        title: 'Zoom in',
        menu: 'View/zoom',
        keys: ['+', '=', 'Ctrl+='],
        enabled: isShowing,
        run: () => zoomStep(1),
    },
    {
        id: 'zoom-out',
        title: 'Zoom out',
        menu: 'View/zoom',
        keys: ['-', 'Ctrl+-'],
        enabled: isShowing,
        run: () => zoomStep(-1),
    },
    {
        id: 'zoom-actual',
        title: 'Actual size',
        menu: 'View/zoom',
        keys: ['1'],
        enabled: isShowing,
        run: () => zoomTo(1),
    },
    {
        id: 'zoom-fit',
        title: 'Fit the scene',
        menu: 'View/zoom',
        icon: 'fit',
        keys: ['0'],
        enabled: isShowing,
        run: () => state.scene && fitScene(state.scene),
    },
    {
        id: 'zoom-selection',
        title: 'Go to the selection',
        menu: 'View/zoom',
        keys: ['F'],
        enabled: () => isShowing() && state.selection.size > 0,
        run: goToSelection,
    },
);
