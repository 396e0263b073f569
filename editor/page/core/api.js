// Calls to the server. The page's address holds the token, so every relative address carries it.
/** @import { Fields, Problem } from './types.js' */

export const CONFLICT = 409;
export const GONE = 410;
export const UNREACHABLE = 0;

export class Refusal extends Error {
    /** @param {string} message @param {number} status @param {Problem[]} problems */
    constructor(message, status, problems = []) {
        super(message);
        this.status = status;
        this.problems = problems;
    }
}

// A var's 5.0 is a Lua float and its 5 an integer. JavaScript cannot tell them apart, so within the page
// the first is {float: 5}. Neither pattern can match inside a string, whose quotes are escaped.
const WHOLE_FLOAT = /"value": (-?\d+)\.0(?=[,}])/g;
const WRAPPED_FLOAT = /\{"float":(-?\d+)\}/g;

/** @param {string} route @param {Fields} body */
export const call = (route, body = {}) =>
    post(`api/${route}`, JSON.stringify(body).replace(WRAPPED_FLOAT, '$1.0'));

/** Adds a file to the project. @param {string} file @param {BodyInit} contents @param {boolean} replace */
export const upload = (file, contents, replace) =>
    // With its slashes encoded, the browser cannot work out a ".." and so name another file.
    post(`files/${encodeURIComponent(file)}${replace ? '?replace=1' : ''}`, contents);

/** @param {string} address @param {BodyInit} body @returns {Promise<any>} */
async function post(address, body) {
    const response = await fetch(address, { method: 'POST', body }).catch(() => {
        throw new Refusal('trogc edit is not running', UNREACHABLE);
    });
    const text = await response.text();
    if (response.headers.get('Content-Type') !== 'application/json') {
        throw new Refusal(text, response.status);
    }
    const reply = JSON.parse(text.replace(WHOLE_FLOAT, '"value": {"float": $1}'));
    if (!response.ok) {
        throw new Refusal(reply.error, response.status, reply.problems);
    }
    return reply;
}

/** @param {string} file @param {'files' | 'sprites'} kind */
export function fileAddress(file, kind = 'files') {
    return `${kind}/${file.split('/').map(encodeURIComponent).join('/')}`;
}

/** @param {{data: string}} frame  As the link gives it. */
export async function decodeFrame(frame) {
    const image = new Image();
    image.src = `data:image/png;base64,${frame.data}`;
    await image.decode();
    return image;
}

/**
 * Makes a function that runs the task, and if it is called meanwhile, runs it once more afterwards.
 * @param {() => Promise<void>} task
 */
export function coalesced(task) {
    let isRunning = false;
    let isWanted = false;
    return async () => {
        isWanted = true;
        if (isRunning) {
            return;
        }
        isRunning = true;
        try {
            while (isWanted) {
                isWanted = false;
                await task();
            }
        } finally {
            isRunning = false;
        }
    };
}

/**
 * Makes a function that runs the task once calls have paused.
 * @param {number} delay
 * @param {() => void} task
 */
export function debounced(delay, task) {
    let timer = 0;
    return () => {
        clearTimeout(timer);
        timer = window.setTimeout(task, delay);
    };
}

/** Makes a function that runs tasks in the order given, each after the last has ended. */
export function queue() {
    /** @type {Promise<unknown>} */
    let last = Promise.resolve();
    /** @type {<Result>(task: () => Promise<Result>) => Promise<Result>} */
    const enqueue = (task) => {
        const result = last.then(task);
        last = result.catch(() => undefined);
        return result;
    };
    return enqueue;
}
