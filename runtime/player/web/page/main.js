// The page of an exported game. It owns the display, the devices and storage, and asks a worker for each frame.
import { OutdatedError } from './parcels.js';
import { Clock } from './clock.js';
import { downloadStart } from './download.js';
import { watchGamepads } from './gamepads.js';
import { sendLayout, setBoundKeys, wantText, watchKeyboard } from './keyboard.js';
import { element, showEnding, showProgress, showWaiting } from './messages.js';
import { askFullscreen, openScreen, showPicture, wantWheel } from './screen.js';
import { Sound } from './sound.js';
import { openStorage } from './storage.js';
import { openTouchPad } from './touch_pad.js';

/** @import { Game, InputChange, InputSink, ToPage, ToWorker, Wishes } from './protocol.js' */

const LONGEST_STEP_SECONDS = 15;

/** @type {Game} */
const game = JSON.parse(element('game').textContent ?? '');
const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
const playing = new AbortController();
const sound = new Sound();
const clock = new Clock();
/** @type {InputChange[]} */
const changes = [];
/** @type {InputSink} */
const send = (change) => void changes.push(change);
const pollGamepads = watchGamepads(send);
/** The worker has answered all that it was asked. */
let isReady = false;
let isWaitingForNetwork = false;
let silentSeconds = 0;
/** @type {ArrayBuffer | undefined} */
let spare;

/** @param {ToWorker} message @param {Transferable[]} transfer */
const tell = (message, transfer = []) => worker.postMessage(message, transfer);

/** @type {typeof showEnding} */
function end(outcome, log) {
    if (!playing.signal.aborted) {
        playing.abort();
        worker.terminate();
        grant({});
        showEnding(outcome, log);
    }
}

/**
 * A hidden tab gets no frames, so its game stands still.
 * @param {number} now
 */
function askForFrame(now) {
    if (playing.signal.aborted) {
        return;
    }
    requestAnimationFrame(askForFrame);
    if (pollGamepads()) {
        sound.start();
    }
    if (isReady) {
        const time = clock.advance(now);
        tell({ kind: 'frame', time, changes: changes.splice(0), hasSound: sound.isOn, spare }, spare ? [spare] : []);
        isReady = false;
        spare = undefined;
    }
}

/** It counts its own calls and not the time, so a computer that was asleep is not taken for a game that hangs. */
function watchForHang() {
    silentSeconds = isReady || isWaitingForNetwork || document.hidden ? 0 : silentSeconds + 1;
    if (silentSeconds > LONGEST_STEP_SECONDS) {
        const log = `The game ran for more than ${LONGEST_STEP_SECONDS} s without returning. trogplay would name the script's line.`;
        console.error(log);
        end('fault', log);
    }
}

/** @param {Wishes} wishes */
function grant({ text = false, wheel = false, keys, fullscreen }) {
    wantText(text);
    wantWheel(wheel);
    if (keys) {
        setBoundKeys(keys);
    }
    if (fullscreen !== undefined) {
        askFullscreen(fullscreen, send);
    }
}

/** @param {ToPage & {kind: 'ready'}} frame */
function present(frame) {
    isReady = true;
    grant(frame.wishes);
    frame.sound.forEach((samples) => sound.play(samples));
    if (frame.picture) {
        spare = showPicture(frame.picture);
        if (!element('loading').hidden) {
            showProgress(null);
            performance.mark('first picture');
        }
    }
}

async function start() {
    // A worker whose script did not arrive says no more than that.
    worker.onerror = (event) => end(event.message ? 'fault' : 'unloaded', event.message ?? 'worker.js did not load');
    openScreen(game.screen, send);
    const [storage, downloaded] = await Promise.all([
        openStorage(tell),
        downloadStart(game, (share) => playing.signal.aborted || showProgress(share)),
        sendLayout(send),
    ]);
    worker.onmessage = (/** @type {MessageEvent<ToPage>} */ { data: message }) => {
        silentSeconds = 0;
        if (message.kind === 'ready') {
            present(message);
        } else if (message.kind === 'save') {
            storage.keep(message);
        } else if (message.kind === 'waiting') {
            isWaitingForNetwork = message.reason !== null;
            showWaiting(message.reason);
        } else {
            end(message.outcome, message.log);
        }
    };
    pollGamepads();
    // What was clicked while it loaded was not meant for the game.
    const devices = changes.splice(0).filter(({ kind }) => ['layout', 'plug', 'fullscreen'].includes(kind));
    const { languages } = navigator;
    const renderer = new URLSearchParams(location.search).get('renderer');
    const { saves } = storage;
    tell({ kind: 'start', game, address: document.baseURI, saves, languages, devices, renderer, ...downloaded });
    watchKeyboard(send, playing.signal);
    openTouchPad(game, send);
    // A frame gets no keys until it has the focus.
    window.focus();
    addEventListener('pointerdown', () => window.focus());
    requestAnimationFrame(askForFrame);
    const watch = setInterval(watchForHang, 1000);
    playing.signal.onabort = () => clearInterval(watch);
}

start().catch((error) => {
    console.error(error);
    end(error instanceof OutdatedError ? 'outdated' : 'unloaded', String(error));
});
