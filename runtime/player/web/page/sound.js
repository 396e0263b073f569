// The sound device. Each step's samples are scheduled to follow the last; an AudioWorklet would need HTTPS.

const RATE = 48000;
/** Queued ahead: enough to ride out a late frame, and little enough to stay with the picture. */
const LEAD_FRAMES = 2400;
/** After a slow frame the game catches up in a burst. Sound past this is dropped, or it would be late for good. */
const MOST_QUEUED_FRAMES = 4800;
const FULL_SCALE = 32768;

export class Sound {
    /** @type {AudioContext | undefined} */
    #context;
    /** The frame of the context's clock at which the next samples start. */
    #next = 0;

    constructor() {
        // A browser allows sound only after a gesture, and they differ in which events are one.
        for (const type of ['keydown', 'pointerdown', 'pointerup', 'touchend']) {
            addEventListener(type, () => this.start(), { capture: true });
        }
        document.addEventListener('visibilitychange', () =>
            document.hidden ? this.#context?.suspend() : this.#context?.resume(),
        );
        if (navigator.userActivation?.hasBeenActive) {
            this.start();
        }
    }

    get isOn() {
        return this.#context?.state === 'running';
    }

    start() {
        this.#context ??= new AudioContext({ sampleRate: RATE });
        if (!this.isOn) {
            this.#context.resume();
        }
    }

    /** @param {Int16Array} samples left and right in turn */
    play(samples) {
        const context = this.#context;
        if (!context || !this.isOn) {
            return;
        }
        const now = Math.ceil(context.currentTime * RATE);
        // The clock moves a whole buffer of the device at a time.
        const slack = Math.ceil(context.baseLatency * RATE);
        if (this.#next <= now) {
            this.#next = now + slack + LEAD_FRAMES;
        } else if (this.#next - now > 2 * slack + MOST_QUEUED_FRAMES) {
            return;
        }
        const buffer = context.createBuffer(2, samples.length / 2, RATE);
        for (const side of [0, 1]) {
            const channel = buffer.getChannelData(side);
            for (let index = 0; index < channel.length; index++) {
                channel[index] = samples[2 * index + side] / FULL_SCALE;
            }
        }
        const source = new AudioBufferSourceNode(context, { buffer });
        source.connect(context.destination);
        source.start(this.#next / RATE);
        this.#next += buffer.length;
    }
}
