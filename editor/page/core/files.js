// Changes to the project's files as wholes: adding, moving, renaming and undoing that.
/** @import { Problem } from './types.js' */
import { ask } from '../shell/dialogs.js';
import { CONFLICT, Refusal, call } from './api.js';
import { inTurn, takeUp } from './documents.js';
import { nameOf, withPlace } from './paths.js';
import { state } from './state.js';
import { poll } from './sync.js';

/** @typedef {{kind: string, from: string, to: string}} Refactoring  Of kind "path", it is a move. */

/** Whether a file is that one, or lies in that folder. @param {string} file @param {string} holder */
export const liesAt = (file, holder) => file === holder || file.startsWith(`${holder}/`);

/** Gives what it would warn of, and throws if it would be refused. @param {Refactoring} change @returns {Promise<Problem[]>} */
export const tryRefactoring = async (change) =>
    (await inTurn(() => callRefactor({ ...change, trial: true }))).problems;

/** The cause of a refusal may lie in any file. @param {Refactoring & {trial?: boolean}} change */
const callRefactor = (change) =>
    call('refactor', change).catch((/** @type {Refusal} */ failure) => {
        const fault = failure.problems.find(({ message }) => message === failure.message);
        throw fault ? new Refusal(withPlace(fault), failure.status, failure.problems) : failure;
    });

/** @typedef {(moved: (file: string) => string) => void} Follower */
/** @type {Follower[]} */
const followers = [];

/** For whatever remembers a file by its path. @param {Follower} follower */
export const followMoves = (follower) => followers.push(follower);

/** @param {Refactoring} change */
export async function refactor(change) {
    await inTurn(async () => {
        await callRefactor(change);
        const { kind, from, to } = change;
        /** @param {string} file */
        const moved = (file) => (kind === 'path' && liesAt(file, from) ? to + file.slice(from.length) : file);
        state.placing = moved(state.placing);
        followers.forEach((follower) => follower(moved));
        await takeUp(state.draft && moved(state.draft.file));
    });
    await poll();
}

/**
 * A step that changed other files too is best undone in all. Gives whether that has been dealt with.
 * @param {'undo' | 'redo'} way
 */
export async function travelEverywhere(way) {
    const [kind, from, to] = state.draft?.[`${way}_refactoring`]?.split('\n') ?? [];
    if (!kind) {
        return false;
    }
    const verb = way === 'undo' ? 'Undo' : 'Redo';
    const answer = await ask(
        `${verb} it in every file?`,
        `This step ${kind === 'path' ? 'moved' : `renamed the ${kind}`} ${from} to ${to}, which concerns other files too.`,
        ['Only in this file', `${verb} everywhere`],
    );
    if (answer === `${verb} everywhere`) {
        await refactor(way === 'undo' ? { kind, from: to, to: from } : { kind, from, to });
    }
    return answer !== 'Only in this file';
}

/**
 * Gives whether it was done. If the name is taken, it asks, and tries again.
 * @param {string} file @param {(replace: boolean) => Promise<unknown>} put
 */
export async function putAsking(file, put) {
    try {
        await inTurn(() => put(false));
    } catch (failure) {
        const isTaken = failure instanceof Refusal && failure.message === `${file} exists already`;
        if (!isTaken || failure.status !== CONFLICT) {
            throw failure;
        }
        const text = `${file} exists already. If you replace it, File > Restore deleted files can bring it back.`;
        if (!(await ask(`Replace ${nameOf(file)}?`, text, ['Replace']))) {
            return false;
        }
        await inTurn(() => put(true));
    }
    await poll();
    return true;
}
