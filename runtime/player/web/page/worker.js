// The thread on which the game runs. Unlike the page's own, it may wait for a download in the middle of a step.
import { Parcels, OutdatedError } from './parcels.js';
import { BrowserFiles } from './files.js';
import { instantiate } from './wasm.js';

/** @import { Picture, ToPage, ToWorker, Wishes } from './protocol.js' */

const STANDARD_ERROR = 2;
const LONGEST_LOG = 20000;

/** @type {import('./wasm.js').Player} */
let player;
/** @type {BrowserFiles | undefined} */
let files;
/** @type {ToWorker & {kind: 'frame'}} */
let frame = { kind: 'frame', time: 0, changes: [], hasSound: false };
/** @type {ArrayBuffer | undefined} */
let spare;
/** @type {Picture | undefined} */
let picture;
/** @type {Int16Array[]} */
let sound = [];
let log = '';
/** @type {Wishes} */
const wishes = {};

/** @param {ToPage} message @param {Transferable[]} transfer */
const tell = (message, transfer = []) => self.postMessage(message, { transfer });

/** Sends whole lines to the console, and keeps the faults for the page to show. */
function openConsole() {
    const streams = [0, 1, 2].map(() => ({ decoder: new TextDecoder(), rest: '' }));
    return (/** @type {number} */ number, /** @type {Uint8Array} */ bytes) => {
        const stream = streams[number];
        const lines = (stream.rest + stream.decoder.decode(bytes, { stream: true })).split('\n');
        stream.rest = lines.pop() ?? '';
        for (const line of lines) {
            console[number === STANDARD_ERROR ? 'error' : 'log'](line);
            if (number === STANDARD_ERROR) {
                log = `${log}${line}\n`.slice(-LONGEST_LOG);
            }
        }
    };
}

/** @param {Uint8Array} pixels @param {number} width @param {number} height */
function show(pixels, width, height) {
    const copy = spare?.byteLength === pixels.length ? spare : new ArrayBuffer(pixels.length);
    new Uint8Array(copy).set(pixels);
    picture = { pixels: copy, width, height };
    spare = undefined;
}

/** @param {boolean} goesOn */
function answer(goesOn) {
    if (goesOn) {
        tell({ kind: 'ready', picture, sound, wishes }, picture ? ['pixels' in picture ? picture.pixels : picture] : []);
        picture = undefined;
        sound = [];
        wishes.keys = wishes.fullscreen = undefined;
    } else {
        const outcome = player.close() ? 'quit' : 'fault';
        tell({ kind: 'end', outcome, log });
    }
}

/** @param {ToWorker & {kind: 'start'}} message */
async function start({ game, address, module, parcels: first, saves, languages, devices, renderer }) {
    const parcels = new Parcels(game, address, first, (reason) => tell({ kind: 'waiting', reason }));
    const opened = new BrowserFiles(game.packs, parcels, (path, bytes) => tell({ kind: 'save', path, bytes }));
    saves.forEach((bytes, path) => opened.restore(path, bytes));
    files = opened;
    player = await instantiate(module, {
        files,
        print: openConsole(),
        environment: { PWD: '/', XDG_DATA_HOME: '/data', LANGUAGE: languages.join(':') },
        watchesForHangs: true,
        playTime: () => frame.time,
        busyTime: () => performance.now(),
        show,
        showBitmap: (bitmap) => (picture = bitmap),
        wishes,
        describe: () => devices.forEach(player.change),
        hasSound: () => frame.hasSound && parcels.hasFirstSounds,
        play: (samples) => sound.push(samples.slice()),
    });
    const choice = renderer === 'gpu' || renderer === 'software' ? ['--renderer', renderer] : [];
    answer(player.open([game.packs[0].name, ...choice]));
    parcels.fetchTheRest();
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = async ({ data: message }) => {
    try {
        if (message.kind === 'start') {
            await start(message);
        } else if (message.kind === 'save') {
            files?.restore(message.path, message.bytes);
        } else {
            frame = message;
            spare ??= message.spare;
            message.changes.forEach(player.change);
            answer(player.frame());
        }
    } catch (error) {
        console.error(error);
        tell({ kind: 'end', outcome: error instanceof OutdatedError ? 'outdated' : 'fault', log: `${log}${error}` });
    }
};
