// Paths as text. A file is named by its path from the project's folder.
import { state } from './state.js';

/** @type {Record<string, string[]>} */
const EXTENSIONS = {
    object: ['tof'],
    scene: ['tsf'],
    level: ['tlf'],
    project: ['tpf'],
    image: ['png', 'jpg', 'jpeg', 'webp'],
    sound: ['wav', 'ogg', 'flac', 'mp3', 'aiff', 'aif', 'opus'],
    video: ['ogv'],
    font: ['ttf', 'otf'],
    script: ['lua'],
    map: ['tmx', 'tmj', 'ldtk'],
    aseprite: ['json', 'ase', 'aseprite'],
};

/** @param {string} file */
export const nameOf = (file) => file.slice(file.lastIndexOf('/') + 1);
/** @param {string} file */
export const stemOf = (file) => nameOf(file).replace(/\.[^.]*$/, '');
/**
 * With its final slash, or empty.
 * @param {string} file
 */
export const folderOf = (file) => file.slice(0, file.lastIndexOf('/') + 1);

/** @param {string} file */
export function roleOf(file) {
    const extension = file.slice(file.lastIndexOf('.') + 1).toLowerCase();
    return Object.keys(EXTENSIONS).find((role) => EXTENSIONS[role].includes(extension)) ?? 'file';
}

/** @param {string} file */
export const isSource = (file) => roleOf(file) in state.schema.files;
/** Whether it opens in a tab. @param {string} file */
export const canOpen = (file) => isSource(file) || roleOf(file) === 'script';
/** @param {string} role */
export const filesOfRole = (role) => state.project.files.filter((file) => roleOf(file) === role);

/**
 * The file that `holder` means by a path.
 * @param {string} holder
 * @param {string} written
 */
export function resolve(holder, written) {
    const parts = [];
    for (const part of (folderOf(holder) + written.replaceAll('\\', '/')).split('/')) {
        if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') {
            parts.pop();
        } else if (part !== '.' && part !== '') {
            parts.push(part);
        }
    }
    return parts.join('/');
}

/**
 * How `holder` writes the path of a file.
 * @param {string} holder
 * @param {string} file
 */
export function relative(holder, file) {
    const from = holder.split('/').slice(0, -1);
    const to = file.split('/');
    while (from.length > 0 && to.length > 1 && from[0] === to[0]) {
        from.shift();
        to.shift();
    }
    return [...from.map(() => '..'), ...to].join('/');
}

/**
 * The compiler's messages hold absolute paths.
 * @param {string} text
 */
export const withoutFolder = (text) => text.replaceAll(`${state.project.folder}/`, '');
