// The game in play: starting and stopping it, and reading its live state over the link.
/** @import { Fields, Problem } from './types.js' */
import { showPanel } from '../shell/docks.js';
import { notify } from '../shell/notices.js';
import { GONE, Refusal, UNREACHABLE, call, coalesced, queue } from './api.js';
import { inTurn } from './documents.js';
import { emit, state } from './state.js';

const REFRESH_MILLISECONDS = 300;
const MOST_OUTPUT_LINES = 500;

export const live = {
    /** @type {Fields[]} */
    states: [],
    /** @type {Fields[]} */
    objects: [],
    /** The Scene_ID being inspected; null for game.vars. @type {number | null} */
    id: null,
    /** @type {Fields | null} */
    inspected: null,
    /** Whether that was read after the last change. */
    isCurrent: false,
    /** @type {(string | Problem)[]} */
    output: [],
};

const inOrder = queue();
let timer = 0;
/** Counts the changes made from here. What was read before the last of them is out of date. */
let changes = 0;
let changesUnderWay = 0;

function end() {
    clearInterval(timer);
    state.play = null;
    emit('play', 'live');
}

/**
 * Gives null if the game is gone, and throws if it refuses.
 * @param {string} command
 * @param {Fields} options
 */
export async function link(command, options = {}) {
    try {
        return await call('link', { command, options });
    } catch (failure) {
        if (!(failure instanceof Refusal && [GONE, UNREACHABLE].includes(failure.status))) {
            throw failure;
        }
        if (state.play) {
            end();
            notify('The game stopped unexpectedly. Your files are as they were.', 'error');
        }
        return null;
    }
}

/**
 * For input, in which a release must not overtake its press.
 * @param {string} command
 * @param {Fields} options
 */
export const linkInOrder = (command, options) => inOrder(() => link(command, options));

/** @param {Fields | null} status */
function takeStatus(status) {
    const old = state.play;
    if (status && old) {
        state.play = status;
        const changed = ['paused', 'over', 'failed', 'scene'].some((key) => status[key] !== old[key]);
        emit(changed ? 'play' : 'live');
    }
}

export const refreshLive = coalesced(async () => {
    /** @param {string} command @param {Fields} [options] */
    const read = (command, options) => link(command, options).catch(() => null);
    live.states = (await read('states')) ?? [];
    live.objects = (await read('objects')) ?? [];
    const [seen, wasStill] = [changes, changesUnderWay === 0];
    const isCurrent = () => wasStill && seen === changes;
    const inspected = await read('inspect', live.id === null ? {} : { id: live.id });
    if (isCurrent()) {
        Object.assign(live, { inspected, isCurrent: true });
    }
    const printed = await read('output');
    if (printed && printed.lines.length + printed.faults.length > 0) {
        live.output = [...live.output, ...printed.lines, ...printed.faults].slice(-MOST_OUTPUT_LINES);
        emit('output');
    }
    if (printed?.faults.length > 0) {
        showPanel('output');
    }
    const status = await read('status');
    takeStatus(isCurrent() ? status : null);
    emit('live');
});

/** @param {number | null} id */
export function inspect(id) {
    changes++;
    Object.assign(live, { id, inspected: id === live.id ? live.inspected : null, isCurrent: false });
    refreshLive();
}

/** @param {string} command @param {Fields} options */
export async function steer(command, options = {}) {
    changes++;
    changesUnderWay++;
    live.isCurrent = false;
    // The next F6 must not wait for the game to say so.
    if (state.play && (command === 'pause' || command === 'resume')) {
        takeStatus({ ...state.play, paused: command === 'pause' });
    }
    try {
        return await linkInOrder(command, options);
    } finally {
        changesUnderWay--;
        await refreshLive();
    }
}

/**
 * Plays the files as they are being edited, from the scene in hand.
 * @param {boolean} paused
 */
export async function startPlay(paused) {
    try {
        state.play = await inTurn(() => call('play', { file: state.draft?.file }));
    } catch (failure) {
        showPanel('problems');
        throw failure;
    }
    Object.assign(live, { states: [], objects: [], id: null, inspected: null, output: [] });
    clearInterval(timer);
    timer = window.setInterval(refreshLive, REFRESH_MILLISECONDS);
    emit('play', 'output');
    await steer(paused ? 'pause' : 'resume');
}

// The game would otherwise go on unseen.
window.addEventListener('pagehide', () => state.play && navigator.sendBeacon('api/stop', '{}'));

export async function stopPlay() {
    end();
    await call('stop');
}
