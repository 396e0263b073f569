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
 * @property {string[]} aims those of the right stick: left, right, up and down; or none
 * @property {Download} player the module, gzipped
 * @property {Download[]} parcels
 * @property {number} firstParcels how many the first scene needs
 * @property {number} soundParcels how many it needs to be heard too
 * @property {Pack[]} packs
 */

/**
 * runtime/input/browser_codes.c has the codes.
 * @typedef {{kind: 'place', code: string, down: boolean}
 *     | {kind: 'layout', code: string, types: string}
 *     | {kind: 'pad', number: number, code: string, amount: number}
 *     | {kind: 'plug', number: number, plugged: boolean}
 *     | {kind: 'action', name: string, down: boolean, value: number}
 *     | {kind: 'pointer', x: number, y: number, down: boolean}
 *     | {kind: 'wheel', notches: number}
 *     | {kind: 'text', text: string}
 *     | {kind: 'fullscreen', on: boolean}} InputChange
 * @typedef {(change: InputChange) => void} InputSink
 */

/**
 * What the game wants of the page. `keys`, those that actions have, and `fullscreen` come only when they change.
 * @typedef {{text?: boolean, wheel?: boolean, keys?: string[], fullscreen?: boolean}} Wishes
 */

/**
 * A saved file, or with null its removal.
 * @typedef {{kind: 'save', path: string, bytes: Uint8Array | null}} SaveMessage
 */

/**
 * `spare` is the last picture's memory, given back to be used again.
 * @typedef {{kind: 'start', game: Game, address: string, module: WebAssembly.Module, parcels: Uint8Array[],
 *         saves: Map<string, Uint8Array>, languages: readonly string[], devices: InputChange[],
 *         renderer: string | null}
 *     | {kind: 'frame', time: number, changes: InputChange[], hasSound: boolean, spare?: ArrayBuffer}
 *     | SaveMessage} ToWorker
 */

/**
 * `ready` answers `start` and each `frame`, unless `end` does.
 * @typedef {{pixels: ArrayBuffer, width: number, height: number}} Pixels
 * @typedef {Pixels | ImageBitmap} Picture
 * @typedef {{kind: 'ready', picture?: Picture, sound: Int16Array[], wishes: Wishes}
 *     | {kind: 'waiting', reason: 'download' | 'network' | null}
 *     | {kind: 'end', outcome: 'quit' | 'fault' | 'outdated', log: string}
 *     | SaveMessage} ToPage
 */

export {};
