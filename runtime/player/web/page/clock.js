// The time of play, made from the times of the display's frames.

/** A display of 60 or 120 Hz has its frames on these beats. */
const BEAT_MILLISECONDS = 1000 / 120;
const JITTER_MILLISECONDS = 3;
/** A longer gap is a hidden tab or a wait for the network, and none of it is caught up. */
const LONGEST_GAP_MILLISECONDS = 250;

/**
 * Frames come a little early or late, and browsers blur their times. Taken as they are, those that fall near the
 * moment of a step would get two steps and none in turn. So the clock keeps to the beat while that is nearly true.
 */
export class Clock {
    /** Steps are due on the beat, and this stays clear of it. */
    #time = BEAT_MILLISECONDS / 2;
    #behind = 0;
    #last = -Infinity;

    /** @param {number} now */
    advance(now) {
        const elapsed = now - this.#last;
        const isFirst = this.#last === -Infinity;
        this.#last = now;
        if (elapsed > LONGEST_GAP_MILLISECONDS) {
            this.#time += isFirst ? 0 : 2 * BEAT_MILLISECONDS;
            return this.#time;
        }
        this.#behind += elapsed;
        const beats = Math.round(elapsed / BEAT_MILLISECONDS) * BEAT_MILLISECONDS;
        const passed = Math.abs(this.#behind - beats) < JITTER_MILLISECONDS ? beats : Math.max(this.#behind, 0);
        this.#behind -= passed;
        this.#time += passed;
        return this.#time;
    }
}
