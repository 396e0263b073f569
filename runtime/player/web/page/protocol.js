// What the export tells the page, and what the page and its worker tell each other. There are only types here.

/**
 * A file of the export. Its name holds a hash of its bytes.
 * @typedef {{path: string, size: number}} Download
 */

/**
 * The packs are cut up into parcels, in the order in which play is likely to need them. A span says where a run of a
 * pack's bytes went: its offset in the pack, its size, its parcel, and its offset there. A pack's spans ascend.
 * @typedef {[number, number, number, number]} Span
 * @typedef {{name: string, size: number, spans: Span[]}} Pack
 */

/**
 * trogc/export/web.c writes this into index.html.
 * @typedef {object} Game
 * @property {[number, number]} screen
 * @property {string[]} actions those that get a place on the touch pad
 * @property {string[]} keys those that an action is bound to
 * @property {Download} player the module, gzipped
 * @property {Download[]} parcels
 * @property {number} firstParcels how many the first scene needs
 * @property {number} soundParcels how many it needs to be heard too
 * @property {Pack[]} packs
 */

/**
 * @typedef {{kind: 'key' | 'action', name: string, down: boolean}
 *     | {kind: 'pointer', x: number, y: number, down: boolean}} InputChange
 * @typedef {(change: InputChange) => void} InputSink
 */

/**
 * A saved file, or with null its removal.
 * @typedef {{kind: 'save', path: string, bytes: Uint8Array | null}} SaveMessage
 */

/**
 * `spare` is the last picture's memory, given back to be used again.
 * @typedef {{kind: 'start', game: Game, address: string, module: WebAssembly.Module, parcels: Uint8Array[],
 *         saves: Map<string, Uint8Array>, languages: readonly string[]}
 *     | {kind: 'frame', time: number, changes: InputChange[], hasSound: boolean, spare?: ArrayBuffer}
 *     | SaveMessage} ToWorker
 */

/**
 * `ready` answers `start` and each `frame`, unless `end` does.
 * @typedef {{pixels: ArrayBuffer, width: number, height: number}} Picture
 * @typedef {{kind: 'ready', picture?: Picture, sound: Int16Array[]}
 *     | {kind: 'waiting', reason: 'download' | 'network' | null}
 *     | {kind: 'end', outcome: 'quit' | 'fault' | 'outdated', log: string}
 *     | SaveMessage} ToPage
 */

export {};
