// Plays the game's sound, which is fetched over the link a few steps at a time.
import { addCommands } from '../core/commands.js';
import { link } from '../core/play.js';
import { emit, on, state } from '../core/state.js';

const FETCH_MILLISECONDS = 30;
/** Pieces come unevenly, so the first waits this long. */
const LEAD_SECONDS = 0.08;
/** Sound that would lag further behind the picture is dropped. */
const MOST_LEAD_SECONDS = 0.35;
const CHANNELS = 2;
const FULL_SCALE = 32768;

/** @type {AudioContext | null} */
let context = null;
let dueSeconds = 0;
let isFetching = false;

/** @param {{rate: number, data: string}} piece */
function play({ rate, data }) {
    const bytes = new DataView(Uint8Array.from(atob(data), (character) => character.charCodeAt(0)).buffer);
    const length = bytes.byteLength / 2 / CHANNELS;
    // At the game's own rate, since pieces that were resampled one by one would click where they meet.
    context ??= new AudioContext({ sampleRate: rate });
    if (context.state === 'suspended') {
        // Without a sound device it never starts, and the end of play then rejects this.
        context.resume().catch(() => undefined);
    }
    if (length === 0 || dueSeconds > context.currentTime + MOST_LEAD_SECONDS) {
        return;
    }
    const buffer = context.createBuffer(CHANNELS, length, rate);
    for (let channel = 0; channel < CHANNELS; channel++) {
        const samples = buffer.getChannelData(channel);
        for (let frame = 0; frame < length; frame++) {
            samples[frame] = bytes.getInt16(2 * (frame * CHANNELS + channel), true) / FULL_SCALE;
        }
    }
    if (dueSeconds < context.currentTime) {
        dueSeconds = Math.round((context.currentTime + LEAD_SECONDS) * rate) / rate;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(dueSeconds);
    dueSeconds += buffer.duration;
}

/** Fetching goes on while it is muted, so that no old sound waits to be heard. */
async function keepFetching() {
    isFetching = true;
    while (state.play) {
        const piece = await link('sound').catch(() => null);
        if (piece && state.view.sound) {
            play(piece);
        }
        await new Promise((resolve) => setTimeout(resolve, FETCH_MILLISECONDS));
    }
    isFetching = false;
    context?.close();
    [context, dueSeconds] = [null, 0];
}

on(['play'], () => state.play && !isFetching && keepFetching());

addCommands({
    id: 'sound',
    title: 'Play with sound',
    menu: 'Play/sound',
    icon: 'sound',
    checked: () => state.view.sound,
    run() {
        state.view.sound = !state.view.sound;
        emit('view');
    },
});
