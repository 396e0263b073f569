// The file system that the player sees in a browser: the packs, and files in memory. A folder is there if a file lies
// within it.

/** @import { Parcels } from './parcels.js' */
/** @import { Pack } from './protocol.js' */
/** @import { Files } from './wasm.js' */

/** Of the files that outlive the page: see formats/pack/slot_file.h. */
const SAVE_ENDING = '.save';

/** @param {string} code */
const failure = (code) => Object.assign(new Error(code), { code });

/** @implements {Files} */
export class BrowserFiles {
    #packs;
    #parcels;
    #onSave;
    /** @type {Map<string, {bytes: Uint8Array}>} */
    #files = new Map();
    /** @type {Map<number, Pack | {bytes: Uint8Array}>} */
    #opened = new Map();
    #lastDescriptor = 2;

    /**
     * @param {Pack[]} packs @param {Parcels} parcels
     * @param {(path: string, bytes: Uint8Array | null) => void} onSave
     */
    constructor(packs, parcels, onSave) {
        this.#packs = new Map(packs.map((pack) => [pack.name, pack]));
        this.#parcels = parcels;
        this.#onSave = onSave;
    }

    /**
     * Takes a file that was saved earlier, or in another tab.
     * @param {string} path @param {Uint8Array | null} bytes
     */
    restore(path, bytes) {
        if (bytes) {
            this.#files.set(path, { bytes });
        } else {
            this.#files.delete(path);
        }
    }

    /** @type {Files['stat']} */
    stat(path) {
        if (this.list(path).length > 0) {
            return { kind: 'folder', size: 0 };
        }
        const file = this.#find(path);
        return { kind: 'file', size: 'bytes' in file ? file.bytes.length : file.size };
    }

    /** @type {Files['open']} */
    open(path, forWriting) {
        if (forWriting) {
            this.#files.set(path, { bytes: new Uint8Array() });
        }
        this.#opened.set(++this.#lastDescriptor, this.#find(path));
        return this.#lastDescriptor;
    }

    /** @type {Files['read']} */
    read(descriptor, offset, target) {
        const file = this.#opened.get(descriptor);
        if (!file) {
            throw failure('EBADF');
        }
        if ('spans' in file) {
            return this.#parcels.read(file, offset, target);
        }
        const piece = file.bytes.subarray(offset, offset + target.length);
        target.set(piece);
        return piece.length;
    }

    /** @type {Files['write']} */
    write(descriptor, offset, bytes) {
        const file = this.#opened.get(descriptor);
        if (!file || 'spans' in file) {
            throw failure('EBADF');
        }
        const start = offset ?? file.bytes.length;
        const longer = new Uint8Array(Math.max(file.bytes.length, start + bytes.length));
        longer.set(file.bytes);
        longer.set(bytes, start);
        file.bytes = longer;
        return bytes.length;
    }

    /** @type {Files['close']} */
    close(descriptor) {
        this.#opened.delete(descriptor);
    }

    /** @type {Files['rename']} */
    rename(from, to) {
        const file = this.#files.get(from);
        if (!file) {
            throw failure('ENOENT');
        }
        this.#files.set(to, file);
        this.#changed(to, file.bytes);
        this.remove(from);
    }

    /** @type {Files['remove']} */
    remove(path) {
        if (!this.#files.delete(path)) {
            throw failure('ENOENT');
        }
        this.#changed(path, null);
    }

    makeFolders() {}

    /** @type {Files['list']} */
    list(path) {
        const within = [...this.#files.keys()].filter((other) => other.startsWith(`${path}/`));
        return [...new Set(within.map((other) => other.slice(path.length + 1).split('/')[0]))];
    }

    /** @param {string} path */
    #find(path) {
        const file = this.#files.get(path) ?? this.#packs.get(path);
        if (!file) {
            throw failure('ENOENT');
        }
        return file;
    }

    /** @param {string} path @param {Uint8Array | null} bytes */
    #changed(path, bytes) {
        if (path.endsWith(SAVE_ENDING)) {
            this.#onSave(path, bytes);
        }
    }
}
