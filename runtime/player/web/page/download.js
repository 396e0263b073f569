// Fetches what the first picture needs: the module, which compiles as it arrives, and the first scene's parcels.
import { meansMissing, OutdatedError } from './parcels.js';

/** @import { Download, Game } from './protocol.js' */

/** @param {Download} file @param {(size: number) => void} onBytes */
async function open(file, onBytes) {
    const response = await fetch(file.path);
    const missing = new OutdatedError(`${file.path} is missing`);
    if (!response.ok || !response.body) {
        throw meansMissing(response.status) ? missing : new Error(`${file.path}: status ${response.status}`);
    }
    if (response.headers.get('Content-Type')?.startsWith('text/html')) {
        throw missing;
    }
    /** @type {Transformer<Uint8Array, BufferSource>} */
    const counter = {
        transform(bytes, next) {
            onBytes(bytes.length);
            next.enqueue(/** @type {BufferSource} */ (bytes));
        },
    };
    return response.body.pipeThrough(new TransformStream(counter));
}

/**
 * The module is stored gzipped, so that it is small from a server that compresses nothing and knows no types.
 * @param {ReadableStream<BufferSource>} stream
 */
function compile(stream) {
    const headers = { 'Content-Type': 'application/wasm' };
    return WebAssembly.compileStreaming(new Response(stream.pipeThrough(new DecompressionStream('gzip')), { headers }));
}

/** @param {Download} file @param {(size: number) => void} onBytes */
async function fetchParcel(file, onBytes) {
    const bytes = new Uint8Array(await new Response(await open(file, onBytes)).arrayBuffer());
    if (bytes.length !== file.size) {
        throw new Error(`${file.path} has ${bytes.length} bytes, not ${file.size}`);
    }
    return bytes;
}

/** @param {Game} game @param {(share: number) => void} onProgress */
export async function downloadStart(game, onProgress) {
    const first = game.parcels.slice(0, game.firstParcels);
    const total = first.reduce((sum, file) => sum + file.size, game.player.size);
    let received = 0;
    const count = (/** @type {number} */ size) => onProgress((received += size) / total);
    const [module, parcels] = await Promise.all([
        open(game.player, count).then(compile),
        Promise.all(first.map((file) => fetchParcel(file, count))),
    ]);
    return { module, parcels };
}
