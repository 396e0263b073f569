// Saved games, in IndexedDB: a record for each of the player's files, under its path. The path has the project's name
// in it and the page's address does not, so saves follow a game that moves within its site.
import { showNotice } from './messages.js';

/** @import { SaveMessage } from './protocol.js' */

const NAME = 'troglodyte';
const STORE = 'files';
const REFUSED =
    'This browser does not let the game store anything, so saved games will last only until this page closes. ' +
    'To keep them, allow site data for this page, or open the game in a tab of its own.';
const FAILED =
    'The browser could not store the saved game, so it will last only until this page closes. ' +
    'Its storage may be full.';

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

function openDatabase() {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    return resultOf(request);
}

/** @param {IDBDatabase} database @returns {Promise<Map<string, Uint8Array>>} */
async function readAll(database) {
    const store = database.transaction(STORE).objectStore(STORE);
    const [paths, records] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    return new Map(paths.map((path, index) => [String(path), records[index]]));
}

/** @param {IDBDatabase} database @param {SaveMessage} message */
function write(database, { path, bytes }) {
    return new Promise((resolve, reject) => {
        const transaction = database.transaction(STORE, 'readwrite', { durability: 'strict' });
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        if (bytes) {
            transaction.objectStore(STORE).put(bytes, path);
        } else {
            transaction.objectStore(STORE).delete(path);
        }
        // At once, so that it still counts if the page is closed now.
        transaction.commit();
    });
}

/**
 * Never fails: where storage is refused, it says so, and the game is played without.
 * @param {(message: SaveMessage) => void} onOtherTab
 * @returns {Promise<{saves: Map<string, Uint8Array>, keep: (message: SaveMessage) => void}>}
 */
export async function openStorage(onOtherTab) {
    try {
        const database = await openDatabase();
        const saves = await readAll(database);
        const tabs = new BroadcastChannel(NAME);
        tabs.onmessage = (/** @type {MessageEvent<SaveMessage>} */ { data }) => {
            // The game may have yet to start with these.
            if (data.bytes) {
                saves.set(data.path, data.bytes);
            } else {
                saves.delete(data.path);
            }
            onOtherTab(data);
        };
        const keep = (/** @type {SaveMessage} */ message) =>
            write(database, message).then(
                () => tabs.postMessage(message),
                (error) => {
                    console.error(error);
                    showNotice(FAILED);
                },
            );
        return { saves, keep };
    } catch (error) {
        console.warn(error);
        let hasSaved = false;
        showNotice(REFUSED);
        return {
            saves: new Map(),
            keep() {
                if (!hasSaved) {
                    showNotice(REFUSED);
                }
                hasSaved = true;
            },
        };
    }
}
