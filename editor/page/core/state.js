// What the page knows, and the topics on which it announces changes.
/** @import { Draft, DraftState, Fields, ObjectType, Problem, Project, Scene, Schema, Stamp } from './types.js' */

/**
 * @typedef {'project' | 'types' | 'drafts' | 'document' | 'selection' | 'tool' | 'view' | 'camera' |
 * 'picture' |
 *     'art' | 'problems' | 'play' | 'live' | 'output'} Topic
 */

const PREFERENCES = 'troglodyte-view';

export const state = {
    /** @type {Project} */
    project: { folder: '', file: '', files: [], levels: [], object_scene_blocks: 0 },
    /** @type {Schema} */
    schema: { files: {}, roles: {}, types: {} },
    /** @type {Map<string, ObjectType>} */
    types: new Map(),
    /** @type {DraftState[]} */
    drafts: [],
    /** @type {Draft | null} */
    draft: null,
    /** @type {Scene | null} */
    scene: null,
    /** Keys of items. @type {Set<string>} */
    selection: new Set(),
    /** The layer that takes new things, and the key of the tiles that are painted. */
    layer: 1,
    tiles: '',
    /** Their numbers as they are now; see selection.js. @type {Set<number>} */
    hiddenLayers: new Set(),
    tool: 'select',
    /** The object file that the place tool places. */
    placing: '',
    /** @type {Stamp} */
    stamp: { rows: [[1]], lean: 1 },
    view: {
        grid: true,
        snapToGrid: true,
        snapToObjects: false,
        wireframe: false,
        overview: true,
        sound: true,
        animateObjects: true,
        animateScenes: false,
    },
    /** 0: the scene's block. */
    gridSize: 0,
    /** @type {Problem[]} */
    problems: [],
    /** Why the picture is out of date, if it is. */
    pictureFault: '',
    isConnected: true,
    /** The link's status, while a game is in play. @type {Fields | null} */
    play: null,
};

Object.assign(state.view, JSON.parse(localStorage.getItem(PREFERENCES) ?? '{}'));

/** @type {{topics: Topic[], listener: () => void}[]} */
const subscriptions = [];

/** @param {Topic[]} topics @param {() => void} listener */
export function on(topics, listener) {
    subscriptions.push({ topics, listener });
}

/** @param {Topic[]} changed */
export function emit(...changed) {
    for (const { topics, listener } of subscriptions) {
        if (topics.some((topic) => changed.includes(topic))) {
            listener();
        }
    }
}

on(['view'], () => localStorage.setItem(PREFERENCES, JSON.stringify(state.view)));

/**
 * The fields that a person may see.
 * @param {string} type
 */
export function fieldsOf(type) {
    return state.schema.types[type].fields.filter((field) => !field.internal);
}

/** @param {string} type @param {string} key */
export function fieldOf(type, key) {
    const field = fieldsOf(type).find((candidate) => candidate.key === key);
    if (!field) {
        throw new Error(`a ${type} has no field '${key}'`);
    }
    return field;
}

/** Whether the file in hand is a scene whose contents can be changed now. */
export function canEditScene() {
    return state.scene !== null && !state.scene.isExternal && !state.scene.isObject && !state.play;
}
