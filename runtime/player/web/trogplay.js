// The web player as a command: `node trogplay.js PACK --headless [OPTION]...` is trogplay, on Node's own files.
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { instantiate } from './page/wasm.js';

/** A pipe that is full refuses to wait if the program at its other end has made it non-blocking. */
const PIPE_PAUSE_MILLISECONDS = 2;

/** @type {import('./page/wasm.js').Files} */
const files = {
    stat(path) {
        const status = fs.statSync(path);
        return { kind: status.isFile() ? 'file' : status.isDirectory() ? 'folder' : 'other', size: status.size };
    },
    open: (path, forWriting) => fs.openSync(path, forWriting ? 'w' : 'r'),
    read: (descriptor, offset, bytes) => fs.readSync(descriptor, bytes, 0, bytes.length, offset),
    write: (descriptor, offset, bytes) => fs.writeSync(descriptor, bytes, 0, bytes.length, offset),
    close: fs.closeSync,
    rename: fs.renameSync,
    remove: (path) => (fs.lstatSync(path).isDirectory() ? fs.rmdirSync(path) : fs.unlinkSync(path)),
    makeFolders: (path) => void fs.mkdirSync(path, { recursive: true }),
    list: (path) => fs.readdirSync(path),
};

/** @type {import('./page/wasm.js').Host['print']} */
function print(stream, bytes) {
    for (let done = 0; done < bytes.length; ) {
        try {
            done += fs.writeSync(stream, bytes, done);
        } catch (error) {
            if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EAGAIN') {
                throw error;
            }
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PIPE_PAUSE_MILLISECONDS);
        }
    }
}

function processorTime() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
}

const packed = fs.readFileSync(new URL('full.wasm.gz', import.meta.url));
const module = await WebAssembly.compile(new Uint8Array(gunzipSync(packed)));
const player = await instantiate(module, {
    files,
    print,
    environment: { PWD: process.cwd(), XDG_DATA_HOME: process.env.XDG_DATA_HOME ?? '' },
    watchesForHangs: false,
    playTime: () => performance.now(),
    busyTime: processorTime,
});
process.exitCode = player.run(['trogplay', ...process.argv.slice(2)]);
