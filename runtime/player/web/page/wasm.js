// The boundary of the WebAssembly module: all that it imports and exports. base/platform/web/host.h, and main.c and
// window.c in the folder above, are the other side.
import { webglImports } from './webgl.js';

/**
 * A file system. Its functions throw errors with a `code` such as "ENOENT", as Node's do.
 * @typedef {object} Files
 * @property {(path: string) => {kind: 'file' | 'folder' | 'other', size: number}} stat
 * @property {(path: string, forWriting: boolean) => number} open
 * @property {(descriptor: number, offset: number, bytes: Uint8Array) => number} read
 * @property {(descriptor: number, offset: number | null, bytes: Uint8Array) => number} write
 * @property {(descriptor: number) => void} close
 * @property {(from: string, to: string) => void} rename
 * @property {(path: string) => void} remove
 * @property {(path: string) => void} makeFolders
 * @property {(path: string) => string[]} list
 */

/**
 * Arrays that these are given lie in the module's memory, and last only for the call. Times are in milliseconds.
 * @typedef {object} Host
 * @property {Files} files
 * @property {(stream: number, bytes: Uint8Array) => void} print 1 is standard output, and 2 standard error
 * @property {Record<string, string>} environment
 * @property {boolean} watchesForHangs
 * @property {() => number} playTime
 * @property {() => number} busyTime
 * @property {(pixels: Uint8Array, width: number, height: number) => void} [show]
 * @property {(bitmap: ImageBitmap) => void} [showBitmap] in place of `show`, for what WebGL has drawn
 * @property {() => boolean} [hasSound]
 * @property {(samples: Int16Array) => void} [play] left and right in turn
 * @property {() => void} [describe] tells of the devices through `change`, before the game starts
 * @property {import('./protocol.js').Wishes} [wishes] is filled in during each frame
 */

/** @typedef {Awaited<ReturnType<typeof instantiate>>} Player */

/**
 * The C library's numbers, which are WASI's.
 * @type {Record<string, number>}
 */
const ERRORS = {
    EACCES: 2,
    EBADF: 8,
    EEXIST: 20,
    EFBIG: 22,
    EIO: 29,
    EISDIR: 31,
    ELOOP: 32,
    ENAMETOOLONG: 37,
    ENOENT: 44,
    ENOSPC: 51,
    ENOSYS: 52,
    ENOTDIR: 54,
    ENOTEMPTY: 55,
    EPERM: 63,
    EPIPE: 64,
    EROFS: 69,
};
const FILE_KINDS = ['file', 'folder', 'other'];
const POINTER_BYTES = 4;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** @param {string[]} texts */
const encodeEach = (texts) => texts.map((text) => encoder.encode(`${text}\0`));

/** @param {Uint8Array[]} arrays */
const totalSize = (arrays) => arrays.reduce((sum, array) => sum + array.length, 0);

/**
 * Gives what the action gives, 0 for nothing, or a negative errno value.
 * @param {() => number | void} action
 */
function attempt(action) {
    try {
        return action() ?? 0;
    } catch (error) {
        const code = /** @type {{code?: unknown}} */ (error).code;
        if (typeof code !== 'string') {
            throw error;
        }
        return -(ERRORS[code] ?? ERRORS.EIO);
    }
}

/** Views are made anew each time, because memory that grows moves. Addresses arrive as signed numbers. */
class Memory {
    /** @type {{buffer: ArrayBuffer}} */
    source = { buffer: new ArrayBuffer(0) };

    /** @param {number} address @param {number} [size] */
    bytes(address, size) {
        return new Uint8Array(this.source.buffer, address >>> 0, size);
    }

    /** @param {number} address */
    at(address) {
        return new DataView(this.source.buffer, address >>> 0);
    }

    /** @param {number} address */
    text(address) {
        const bytes = this.bytes(address);
        return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /**
     * Lays the arrays end to end, and their addresses in a table if there is one.
     * @param {Uint8Array[]} arrays @param {number} address @param {number} [table]
     */
    put(arrays, address, table) {
        for (const [index, array] of arrays.entries()) {
            this.bytes(address).set(array);
            if (table !== undefined) {
                this.at(table).setUint32(index * POINTER_BYTES, address, true);
            }
            address += array.length;
        }
    }
}

/** @typedef {Record<string, (...numbers: number[]) => number | boolean | void>} Imports */

/** @param {Host} host @param {Memory} memory @returns {Imports} */
function hostImports({ files, watchesForHangs, playTime, busyTime }, memory) {
    return {
        stat: (path, size) =>
            attempt(() => {
                const status = files.stat(memory.text(path));
                memory.at(size).setFloat64(0, status.size, true);
                return FILE_KINDS.indexOf(status.kind);
            }),
        open: (path, forWriting) => attempt(() => files.open(memory.text(path), forWriting !== 0)),
        read: (file, offset, bytes, size) => attempt(() => files.read(file, offset, memory.bytes(bytes, size))),
        write: (file, offset, bytes, size) =>
            attempt(() => files.write(file, offset < 0 ? null : offset, memory.bytes(bytes, size))),
        close: (file) => attempt(() => files.close(file)),
        rename: (from, to) => attempt(() => files.rename(memory.text(from), memory.text(to))),
        remove: (path) => attempt(() => files.remove(memory.text(path))),
        makeFolders: (path) => attempt(() => files.makeFolders(memory.text(path))),
        list: (path, address, room) =>
            attempt(() => {
                const names = encodeEach(files.list(memory.text(path)).sort());
                if (totalSize(names) <= room) {
                    memory.put(names, address);
                }
                return totalSize(names);
            }),
        watchesForHangs: () => watchesForHangs,
        playTime,
        busyTime,
        date: Date.now,
    };
}

/** @param {Host} host @param {Memory} memory @returns {Imports} */
function pageImports(host, memory) {
    const wishes = host.wishes ?? {};
    return {
        describe: () => host.describe?.(),
        want: (text, wheel) => void Object.assign(wishes, { text: text !== 0, wheel: wheel !== 0 }),
        askFullscreen: (on) => void (wishes.fullscreen = on !== 0),
        forgetBound: () => void (wishes.keys = []),
        noteBound: (name) => void wishes.keys?.push(memory.text(name)),
        show: (pixels, width, height) => host.show?.(memory.bytes(pixels, 4 * width * height), width, height),
        hasSound: () => host.hasSound?.() ?? false,
        play: (samples, count) => host.play?.(new Int16Array(memory.source.buffer, samples >>> 0, 2 * count)),
    };
}

/**
 * What the C library itself asks for. Its only streams are standard output and error.
 * @param {Host} host @param {Memory} memory @returns {Imports}
 */
function libraryImports(host, memory) {
    const variables = encodeEach(Object.entries(host.environment).map((pair) => pair.join('=')));
    return {
        fd_write: (stream, pieces, count, written) =>
            -attempt(() => {
                let total = 0;
                for (let index = 0; index < count; index++) {
                    const piece = memory.at(pieces + 2 * POINTER_BYTES * index);
                    const size = piece.getUint32(POINTER_BYTES, true);
                    host.print(stream, memory.bytes(piece.getUint32(0, true), size));
                    total += size;
                }
                memory.at(written).setUint32(0, total, true);
            }),
        fd_read: () => ERRORS.EBADF,
        fd_seek: () => ERRORS.EBADF,
        fd_close: () => ERRORS.EBADF,
        environ_sizes_get(count, size) {
            memory.at(count).setUint32(0, variables.length, true);
            memory.at(size).setUint32(0, totalSize(variables), true);
        },
        environ_get: (table, address) => memory.put(variables, address, table),
        clock_time_get: (_clock, _precision, time) =>
            memory.at(time).setBigUint64(0, BigInt(Date.now()) * 1000000n, true),
        proc_exit(status) {
            throw new Error(`the player stopped with status ${status}`);
        },
    };
}

/**
 * System calls that the libraries name and a player never makes, and the functions of decoders that this module lacks.
 * @param {WebAssembly.Module} module @returns {Imports}
 */
function idleImports(module) {
    const names = WebAssembly.Module.imports(module).map(({ name }) => name);
    return Object.fromEntries(names.map((name) => [name, () => (name.startsWith('__syscall') ? -ERRORS.ENOSYS : 0)]));
}

/** @param {WebAssembly.Module} module @param {Host} host */
export async function instantiate(module, host) {
    const memory = new Memory();
    const instance = await WebAssembly.instantiate(module, {
        host: hostImports(host, memory),
        page: pageImports(host, memory),
        webgl: webglImports(memory, host.showBitmap),
        wasi_snapshot_preview1: libraryImports(host, memory),
        env: idleImports(module),
    });
    memory.source = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    const exported = /** @type {Record<string, (...values: (number | boolean)[]) => number>} */ (instance.exports);
    exported._initialize();

    /**
     * Gives the address of a table of C strings, which they follow.
     * @param {string[]} texts
     */
    function copyIn(texts) {
        const arrays = encodeEach(texts);
        const tableSize = POINTER_BYTES * texts.length;
        const table = exported.allocate(tableSize + totalSize(arrays));
        if (table === 0) {
            throw new Error('out of memory');
        }
        memory.put(arrays, table + tableSize, table);
        return table;
    }

    /** @param {string} exportName @param {string[]} texts @param {(number | boolean)[]} rest */
    function callWithTexts(exportName, texts, ...rest) {
        const table = copyIn(texts);
        const addresses = texts.map((_, index) => memory.at(table).getUint32(index * POINTER_BYTES, true));
        exported[exportName](...addresses, ...rest);
        exported.release(table);
    }

    return {
        /** @param {string[]} words */
        run: (words) => exported.run(words.length, copyIn(words)),
        /** @param {string[]} words */
        open: (words) => exported.open(words.length, copyIn(words)) !== 0,
        frame: () => exported.frame() !== 0,
        close: () => exported.close() !== 0,
        /** @param {import('./protocol.js').InputChange} change */
        change(change) {
            switch (change.kind) {
                case 'place':
                    return callWithTexts('setPlace', [change.code], change.down);
                case 'layout':
                    return callWithTexts('learnLayout', [change.code, change.types]);
                case 'pad':
                    return callWithTexts('setPad', [change.code], change.number, change.amount);
                case 'plug':
                    return exported.plugPad(change.number, change.plugged);
                case 'action':
                    return callWithTexts('setAction', [change.name], change.down, change.value);
                case 'pointer':
                    return exported.setPointer(change.x, change.y, change.down);
                case 'wheel':
                    return exported.turnWheel(change.notches);
                case 'text':
                    return callWithTexts('type', [change.text]);
                case 'fullscreen':
                    return exported.setFullscreen(change.on);
            }
        },
    };
}
