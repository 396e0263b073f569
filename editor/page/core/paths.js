// Paths as text. A file is named by its path from the project's folder.
import { state } from './state.js';

/** @param {string} file */
export const nameOf = (file) => file.slice(file.lastIndexOf('/') + 1);
/** @param {string} file */
export const stemOf = (file) => nameOf(file).replace(/\.[^.]*$/, '');
/**
 * With its final slash, or empty.
 * @param {string} file
 */
export const folderOf = (file) => file.slice(0, file.lastIndexOf('/') + 1);

/** @param {string} file @param {string} role */
const hasExtensionOf = (file, role) =>
    state.schema.roles[role].includes(file.slice(file.lastIndexOf('.') + 1).toLowerCase());

/** JSON has two, and is taken for an Aseprite export. @param {string} file */
export const roleOf = (file) =>
    Object.keys(state.schema.roles).findLast((role) => hasExtensionOf(file, role)) ?? 'file';

/** @param {string} file */
export const isSource = (file) => roleOf(file) in state.schema.files;
/** Whether it opens in a tab. @param {string} file */
export const canOpen = (file) => isSource(file) || roleOf(file) === 'script';
/** Data may be any text. @param {string} role */
export const filesOfRole = (role) =>
    state.project.files.filter(
        (file) => hasExtensionOf(file, role) || (role === 'data' && roleOf(file) === 'file'),
    );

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

/** A problem's message, after its file and line. @param {import('./types.js').Problem} problem */
export function withPlace({ file, line, message, hint }) {
    const place = line ? `${file}:${line}` : file;
    const text = hint ? `${message}; ${hint}` : message;
    return withoutFolder(file ? `${place}: ${text}` : text);
}
