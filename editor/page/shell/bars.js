// The rows of buttons, and the tabs of open files.
/** @import { DraftState } from '../core/types.js' */
import { commandById, isEnabled, runCommand } from '../core/commands.js';
import { close, open } from '../core/documents.js';
import { box, byId, element, icon, iconButton, isSecondClick, patch, signed, span } from '../core/dom.js';
import { nameOf, stemOf } from '../core/paths.js';
import { activeLayer, activeTiles } from '../core/selection.js';
import { canEditScene, emit, on, state } from '../core/state.js';
import { numberBox } from '../form/numbers.js';
import { camera } from '../scene/camera.js';
import { animationChoice } from '../scene/motion.js';
import { gridStep } from '../scene/snap.js';
import { TILE_TOOLS, tools } from '../tools/tools.js';

const MOST_GRID_SIZE = 4096;

/**
 * A button that follows its command's state.
 * @param {string} id
 * @param {boolean} withTitle
 */
export function commandButton(id, withTitle = false) {
    const command = commandById(id);
    const [enabled, checked] = [isEnabled(command), command.checked?.()];
    const title = [command.title, command.detail?.()].filter(Boolean).join(': ');
    return signed(
        [id, enabled, checked, title],
        element(
            'button',
            {
                className: 'flat',
                title: command.keys ? `${title} (${command.keys[0]})` : title,
                disabled: !enabled,
                'aria-label': command.title,
                'aria-pressed': checked,
                // The keyboard stays with the scene or the game.
                onmousedown: (/** @type {Event} */ event) =>
                    document.activeElement?.matches('canvas') && event.preventDefault(),
                onclick: (/** @type {MouseEvent} */ event) =>
                    (command.repeats || command.checked || !isSecondClick(event)) && runCommand(id),
            },
            icon(command.icon ?? id),
            withTitle && command.title,
        ),
    );
}

const divider = () => signed('divider', box('divider'));

function gridSizeBox() {
    const size = state.scene ? gridStep(state.scene)[0] : 0;
    const input = numberBox(
        { minimum: 1, maximum: MOST_GRID_SIZE, step: 1 },
        size,
        { title: 'Grid size, in pixels', 'aria-label': 'Grid size' },
        (typed) => {
            state.gridSize = Math.min(Math.max(Math.round(typed ?? 0), 0), MOST_GRID_SIZE);
            emit('view');
        },
    );
    return signed(size, box('grid-size', input));
}

/** Where the tool in hand puts things. */
function destination() {
    const layer = canEditScene() && state.tool !== 'select' ? activeLayer() : undefined;
    const tiles = TILE_TOOLS.includes(state.tool) ? activeTiles() : undefined;
    const text = layer ? `into ${layer.title}${tiles ? `: ${tiles.title}` : ''}` : '';
    return signed(text, span('dim grow destination', text));
}

function renderBars() {
    patch(byId('transport'), [
        commandButton('play', true),
        ...['pause', 'step', 'stop'].map((id) => commandButton(id)),
    ]);
    patch(byId('file-buttons'), [
        commandButton('undo'),
        commandButton('redo'),
        divider(),
        commandButton('save', true),
        commandButton('build', true),
    ]);
    byId('toolbar').hidden = !state.scene && !state.play;
    const zoom = `${Math.round(camera.zoom * 100)}%`;
    const status =
        state.play &&
        (state.play.failed ? 'Failed' : state.play.over ? 'Over' : state.play.paused ? 'Paused' : 'Playing');
    patch(
        byId('toolbar'),
        state.play
            ? [
                  signed(status, span(`badge ${status}`, status ?? '')),
                  span('dim grow frame-count', `${state.play.scene ?? ''} · frame ${state.play.frame}`),
                  commandButton('sound'),
                  commandButton('wireframe'),
              ]
            : [
                  ...(state.scene?.isObject ? ['select'] : [...tools.keys()]).map((id) =>
                      commandButton(`tool-${id}`),
                  ),
                  divider(),
                  commandButton('grid'),
                  gridSizeBox(),
                  ...['snap-to-grid', 'snap-to-objects'].map((id) => commandButton(id)),
                  divider(),
                  ...['wireframe', 'overview', 'animate'].map((id) => commandButton(id)),
                  animationChoice(),
                  destination(),
                  signed(
                      zoom,
                      element(
                          'button',
                          {
                              className: 'flat zoom',
                              title: 'Actual size (1)',
                              onclick: () => runCommand('zoom-actual'),
                          },
                          zoom,
                      ),
                  ),
                  commandButton('zoom-fit'),
              ],
    );
}

/** @param {DraftState} draft */
function tab({ file, kind, dirty, conflict }) {
    const isInHand = file === state.draft?.file;
    return signed(
        [file, dirty, conflict, isInHand],
        element(
            'div',
            {
                role: 'tab',
                className: dirty ? 'tab dirty' : 'tab',
                title: dirty ? `${file} (unsaved)` : file,
                'aria-selected': isInHand,
                onclick: () => open(file),
                onauxclick: (/** @type {MouseEvent} */ event) => event.button === 1 && close(file),
            },
            icon(conflict ? 'warning' : kind),
            span('', nameOf(file)),
            iconButton('close', `Close ${nameOf(file)}`, () => close(file)),
        ),
    );
}

function renderTabs() {
    patch(byId('tabs'), state.drafts.map(tab));
    byId('tabs')
        .querySelector('[aria-selected=true]')
        ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    const inHand = state.draft && `${state.draft.dirty ? '● ' : ''}${nameOf(state.draft.file)}`;
    document.title = [inHand, stemOf(state.project.file), 'Troglodyte'].filter(Boolean).join(' – ');
}

export function startBars() {
    on(['drafts', 'selection', 'tool', 'view', 'camera', 'play', 'live'], renderBars);
    on(['drafts'], renderTabs);
    renderBars();
}
