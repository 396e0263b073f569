// The packs, as the worker reads them. Parcels arrive one by one behind play. A read that comes too early waits for
// its parcel, so the speed of the network never reaches the state of play.

/** @import { Game, Pack, Span } from './protocol.js' */

const RETRY_MILLISECONDS = 2000;

/** The server no longer has a file of this version of the game. */
export class OutdatedError extends Error {}

/**
 * Some servers answer for a missing file with a page of their own and status 200, and object stores with 403.
 * @param {number} status
 */
export const meansMissing = (status) => [200, 403, 404, 410].includes(status);

/** @param {number} milliseconds */
function sleep(milliseconds) {
    // The only shared memory that a page gets without special headers.
    const { buffer } = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
    Atomics.wait(new Int32Array(buffer), 0, 0, milliseconds);
}

/** @param {Span[]} spans @param {number} offset */
function findSpan(spans, offset) {
    let low = 0;
    let high = spans.length;
    while (low + 1 < high) {
        const middle = (low + high) >>> 1;
        [low, high] = spans[middle][0] <= offset ? [middle, high] : [low, middle];
    }
    return spans[low];
}

export class Parcels {
    #game;
    #address;
    #onWait;
    /** @type {(Uint8Array | undefined)[]} */
    #arrived;
    /** Downloads go on from the parcel that was waited for last, since play is now there. */
    #next = 0;
    #download = new AbortController();

    /**
     * @param {Game} game @param {string} address the page's @param {Uint8Array[]} first
     * @param {(reason: 'download' | 'network' | null) => void} onWait
     */
    constructor(game, address, first, onWait) {
        this.#game = game;
        this.#address = address;
        this.#onWait = onWait;
        this.#arrived = game.parcels.map((_, index) => first[index]);
    }

    /**
     * Copies as much as lies in one piece, and gives its size.
     * @param {Pack} pack @param {number} offset @param {Uint8Array} target
     */
    read(pack, offset, target) {
        if (offset >= pack.size) {
            return 0;
        }
        const [start, size, index, place] = findSpan(pack.spans, offset);
        const parcel = this.#arrived[index] ?? this.#waitFor(index);
        const piece = parcel.subarray(place + offset - start, place + size).subarray(0, target.length);
        target.set(piece);
        return piece.length;
    }

    /** Until then play is silent, so that the first scene's music cannot hold its picture up. */
    get hasFirstSounds() {
        const missing = this.#arrived.indexOf(undefined);
        return missing < 0 || missing >= this.#game.soundParcels || this.#next >= this.#game.soundParcels;
    }

    async fetchTheRest() {
        for (let index = this.#firstMissing(); index >= 0; index = this.#firstMissing()) {
            const download = (this.#download = new AbortController());
            try {
                const response = await fetch(this.#url(index), { signal: download.signal });
                if (this.#accept(index, response.status, await response.arrayBuffer())) {
                    continue;
                }
                if (meansMissing(response.status)) {
                    return;
                }
            } catch {
                // It matters only if play comes to need the parcel, and is reported then.
            }
            if (!download.signal.aborted) {
                await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
            }
        }
    }

    #firstMissing() {
        const ahead = this.#arrived.indexOf(undefined, this.#next);
        return ahead >= 0 ? ahead : this.#arrived.indexOf(undefined);
    }

    /** @param {number} index */
    #url(index) {
        return new URL(this.#game.parcels[index].path, this.#address);
    }

    /** @param {number} index @param {number} status @param {ArrayBuffer | null} body */
    #accept(index, status, body) {
        if (status === 200 && body?.byteLength === this.#game.parcels[index].size) {
            this.#arrived[index] = new Uint8Array(body);
        }
        return this.#arrived[index];
    }

    /**
     * Gives the status, which is 0 if the network failed.
     * @param {number} index
     */
    #fetchNow(index) {
        const request = new XMLHttpRequest();
        request.open('GET', this.#url(index), false);
        request.responseType = 'arraybuffer';
        try {
            request.send();
        } catch {
            return 0;
        }
        this.#accept(index, request.status, request.response);
        return request.status;
    }

    /** @param {number} index */
    #waitFor(index) {
        this.#next = index;
        // It could not finish while this thread waits, and would only take its share of the line.
        this.#download.abort();
        this.#onWait('download');
        for (;;) {
            const status = this.#fetchNow(index);
            const parcel = this.#arrived[index];
            if (parcel) {
                this.#onWait(null);
                return parcel;
            }
            if (meansMissing(status)) {
                throw new OutdatedError(`${this.#url(index)} is missing`);
            }
            this.#onWait('network');
            sleep(RETRY_MILLISECONDS);
        }
    }
}
