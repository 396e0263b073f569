// The shapes of what the server sends, and of what the page makes of it.

/**
 * @typedef {[number, number]} Point
 * @typedef {(string | number)[]} Address  Keys and indexes from a file's root: ['layer', 0, 'object', 3].
 * @typedef {Record<string, any>} Fields  A record: a member for each key that the file states.
 * @typedef {{do: string, at: Address} & Fields} Operation
 */

/**
 * A row of a field table, as `trogc schema` prints it.
 * @typedef {object} Field
 * @property {string} key
 * @property {string} type
 * @property {any} default
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [step]
 * @property {(string | number)[]} [choices]
 * @property {string} [record]
 * @property {string} [role]
 * @property {string} [group]
 * @property {string} [help]
 * @property {boolean} [required]
 * @property {boolean} [optional]
 * @property {boolean} [label]
 * @property {boolean} [inline]
 * @property {boolean} [read_only]
 * @property {boolean} [internal]
 */

/**
 * @typedef {object} Schema
 * @property {Record<string, {extension: string, type: string}>} files
 * @property {Record<string, string[]>} roles  The extensions of each.
 * @property {Record<string, {help: string, fields: Field[]}>} types
 */

/**
 * @typedef {object} Project
 * @property {string} folder
 * @property {string} file
 * @property {string[]} files
 * @property {{file: string, name: string | null, scenes: string[]}[]} levels
 * @property {{file: string, name: string | null, id: number}[]} [scenes]  Only if they were asked for.
 * @property {number} object_scene_blocks
 */

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} rule
 * @property {string} severity
 * @property {string} message
 * @property {string} file
 * @property {number} line
 * @property {number} [column]
 * @property {{file: string, line: number, column?: number}[]} [notes]
 * @property {string} [hint]
 * @property {string} [excerpt]
 * @property {number} [object_id]
 */

/**
 * @typedef {object} DraftState
 * @property {string} file
 * @property {string} kind
 * @property {string} revision
 * @property {boolean} dirty
 * @property {boolean} conflict
 * @property {string | null} undo
 * @property {string | null} redo
 */

/**
 * An open file. One with faults has no record; `external` is a scene completed from its map, and `whole` an
 * object merged with its bases. `generated` are a linked map's tile sets, and `animations` those of an Aseprite
 * sprite. A script has its `text`, if that is UTF-8.
 * @typedef {DraftState & {record?: Fields, external?: Fields, whole?: Fields, ids?: number[], new_ids?: number[],
 *     generated?: {file: string, tileset: Fields}[], animations?: string[], text?: string,
 *     undo_refactoring: string | null, redo_refactoring: string | null, problems: Problem[]}} Draft
 */

/**
 * @typedef {object} ObjectType
 * @property {string} file
 * @property {string} name
 * @property {string | null} category
 * @property {Fields} [sprite]
 * @property {Fields} [tileset]
 */

/**
 * Something in a scene that can be selected.
 * @typedef {object} Item
 * @property {string} key  Stays the same from one edit to the next.
 * @property {string} type  Of its record, in the schema.
 * @property {Address} at
 * @property {Fields} record
 * @property {string} title
 * @property {number} layer
 * @property {number} id  A placement's Scene_ID; otherwise 0.
 */

/**
 * Objects stand on the ground, which is projected onto the map. The two differ only in an isometric scene.
 * @typedef {object} Scene
 * @property {Fields} record
 * @property {boolean} isObject  An object file, shown in an empty scene.
 * @property {boolean} isExternal
 * @property {boolean} isIsometric
 * @property {Point} block  As drawn.
 * @property {import('../scene/lattice.js').Lattice} lattice
 * @property {Point} size  In blocks.
 * @property {Point} mapSize
 * @property {DOMMatrix} toMap  From the ground.
 * @property {Item[]} layers  From the bottom.
 * @property {Map<string, Item>} items  In drawing order.
 * @property {Map<string, string>} uses  The file of each type.
 * @property {{first: number, file: string}[]} tilesets  Ascending.
 * @property {Map<string, ObjectType>} linkedSets  Those of them that are no files.
 */

/**
 * @typedef {object} Stamp
 * @property {number[][]} rows  Of cells.
 * @property {number} lean  On a staggered grid, its odd rows or columns are shifted forwards (1) or back (-1).
 */

/**
 * @typedef {object} Pointer
 * @property {Point} screen
 * @property {Point} ground
 * @property {MouseEvent} event
 */

/**
 * @typedef {object} Drag
 * @property {(pointer: Pointer) => void} move
 * @property {(pointer: Pointer) => void} finish
 * @property {() => void} cancel
 */

/**
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} title
 * @property {string} key
 * @property {string} hint
 * @property {(pointer: Pointer, scene: Scene) => Drag | void} press
 * @property {(pointer: Pointer, scene: Scene) => void} [doubleClick]
 * @property {(pointer: Pointer, scene: Scene) => void} [rightClick]
 * @property {(context: CanvasRenderingContext2D, scene: Scene, pointer: Pointer | null) => void} [draw]
 * @property {(pointer: Pointer, scene: Scene) => string} [cursor]
 * @property {() => {title: string, takeBack: () => void} | null} [lastStep]  Of what is not yet in the file.
 */

export {};
