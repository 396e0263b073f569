// Panels, the docks whose tabs they are, and the splitters between the docks.
/** @import { Topic } from '../core/state.js' */
import { box, byId, element, patch, signed, span } from '../core/dom.js';
import { on } from '../core/state.js';

/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} title
 * @property {'files' | 'layers' | 'properties' | 'palette' | 'problems'} dock
 * @property {Topic[]} topics  On which it is rendered again, if it is showing.
 * @property {(host: HTMLElement) => void} render
 * @property {() => boolean} [available]  It comes to the front on becoming available. A dock with none is
 * hidden.
 * @property {() => number} [count]  Shown on its tab.
 */

const LEAST_SIZE = 60;

/** @type {(Panel & {host: HTMLElement, wasAvailable: boolean})[]} */
const panels = [];
/** The id of the panel in front, by dock. @type {Map<string, string>} */
const inFront = new Map();

/** @param {Panel} panel */
export function addPanel(panel) {
    panels.push({
        ...panel,
        host: element('div', { id: `panel-${panel.id}`, className: 'panel' }),
        wasAvailable: !panel.available,
    });
}

/** @param {string} dock @param {Panel | null} changed  Null: the one in front, whichever it is. */
function renderDock(dock, changed) {
    const own = panels.filter((panel) => panel.dock === dock);
    for (const panel of [...own].reverse()) {
        const isAvailable = panel.available?.() ?? true;
        if (isAvailable && !panel.wasAvailable) {
            inFront.set(dock, panel.id);
        }
        panel.wasAvailable = isAvailable;
    }
    const available = own.filter((panel) => panel.wasAvailable);
    const front = available.find((panel) => panel.id === inFront.get(dock)) ?? available[0];
    byId(`dock-${dock}`).hidden = !front;
    const wasHidden = front?.host.hidden;
    own.forEach((panel) => (panel.host.hidden = panel !== front));
    patch(
        /** @type {HTMLElement} */ (byId(`dock-${dock}`).firstElementChild),
        available.map((panel) => {
            const count = panel.count?.() ?? 0;
            const properties = {
                role: 'tab',
                'aria-selected': panel === front,
                onclick: () => showPanel(panel.id),
            };
            return signed(
                [panel.id, panel === front, count],
                element('button', properties, panel.title, count > 0 && span('count', String(count))),
            );
        }),
    );
    if (front && (changed === null || changed === front || wasHidden)) {
        front.render(front.host);
    }
}

/** @param {string} id */
export function showPanel(id) {
    const panel = panels.find((candidate) => candidate.id === id);
    if (panel) {
        inFront.set(panel.dock, id);
        renderDock(panel.dock, null);
    }
}

/** @param {HTMLElement} splitter */
function makeDraggable(splitter) {
    const { size = '', grows } = splitter.dataset;
    const isUpright = grows === 'left' || grows === 'right';
    const isBefore = grows === 'right' || grows === 'down';
    splitter.onpointerdown = (start) => {
        const sized = /** @type {HTMLElement} */ (
            isBefore ? splitter.previousElementSibling : splitter.nextElementSibling
        );
        const initial = isUpright ? sized.offsetWidth : sized.offsetHeight;
        const most = isUpright ? innerWidth * 0.4 : innerHeight * 0.75;
        splitter.setPointerCapture(start.pointerId);
        splitter.onpointermove = (event) => {
            const moved =
                (isUpright ? event.clientX - start.clientX : event.clientY - start.clientY) *
                (isBefore ? 1 : -1);
            document.body.style.setProperty(
                size,
                `${Math.min(Math.max(initial + moved, LEAST_SIZE), most)}px`,
            );
        };
        splitter.onpointerup = () => (splitter.onpointermove = null);
    };
}

export function startDocks() {
    for (const dock of new Set(panels.map((panel) => panel.dock))) {
        const hosts = panels.filter((panel) => panel.dock === dock).map((panel) => panel.host);
        byId(`dock-${dock}`).append(box('dock-tabs'), ...hosts);
        renderDock(dock, null);
    }
    panels.forEach((panel) => on(panel.topics, () => renderDock(panel.dock, panel)));
    /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('.splitter')).forEach(makeDraggable);
}
