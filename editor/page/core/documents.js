// Opening, editing and saving files. The server holds their text and history; calls go to it in order.
/** @import { Draft, Fields, Operation } from './types.js' */
import { modelOf } from '../scene/model.js';
import { ask } from '../shell/dialogs.js';
import { showFailure } from '../shell/notices.js';
import { CONFLICT, Refusal, UNREACHABLE, call, queue } from './api.js';
import { nameOf } from './paths.js';
import { selectAdded, settleSelection } from './selection.js';
import { emit, state } from './state.js';

export const inTurn = queue();

let changesUnderWay = 0;
export const isChanging = () => changesUnderWay > 0;

/**
 * @param {() => Promise<Draft | null>} task  Gives the file as it then is.
 * @param {Set<string>} [selection]  To be replaced by what the change adds, before the next has its turn.
 */
function changeInTurn(task, selection) {
    changesUnderWay++;
    return inTurn(async () => {
        const before = state.scene;
        const draft = await task().finally(() => changesUnderWay--);
        if (draft) {
            takeIn(draft);
        }
        if (draft && selection) {
            selectAdded(selection, before);
        }
        return draft;
    });
}

/** @param {Draft | null} draft */
function show(draft) {
    const isAnother = draft?.file !== state.draft?.file;
    const before = isAnother ? null : state.scene;
    state.draft = draft;
    state.scene = draft && modelOf(draft);
    settleSelection(before);
    if (isAnother) {
        state.pictureFault = '';
        history.replaceState(null, '', draft ? `#${encodeURIComponent(draft.file)}` : '#');
    }
    emit('document', 'selection', 'drafts');
}

/** @param {Draft} draft @param {boolean} isInHand */
function takeIn(draft, isInHand = draft.file === state.draft?.file) {
    const { file, kind, revision, dirty, conflict, undo, redo } = draft;
    const index = state.drafts.findIndex((open) => open.file === file);
    state.drafts[index < 0 ? state.drafts.length : index] = {
        file,
        kind,
        revision,
        dirty,
        conflict,
        undo,
        redo,
    };
    if (isInHand) {
        show(draft);
    } else {
        emit('drafts');
    }
    return draft;
}

/** @param {string} file */
export const open = (file) => inTurn(async () => takeIn(await call('open', { file }), true));
/** @param {string} file @param {Fields} record */
export const create = (file, record) =>
    inTurn(async () => takeIn(await call('create', { file, record }), true));

/** Reads the file in hand again. Call it from a task that has its turn. */
export async function refresh() {
    if (state.draft) {
        takeIn(await call('open', { file: state.draft.file }));
    }
}

/** Puts a file in hand, or none, after files have moved or gone. Likewise. @param {string | null} file */
export async function takeUp(file) {
    state.drafts = (await call('status')).drafts;
    show(file ? await call('open', { file }) : null);
}

/**
 * Gives null if its turn finds a step that changed other files too, unless that is `isMeant`.
 * @param {'undo' | 'redo' | 'revert'} route @param {boolean} isMeant
 */
export function travel(route, isMeant = false) {
    const file = state.draft?.file;
    const stops = () => route !== 'revert' && !isMeant && state.draft?.[`${route}_refactoring`];
    return changeInTurn(async () => (stops() ? null : call(route, { file })));
}

/** The scripts whose latest text the server did not take. @type {Set<string>} */
const unsent = new Set();

/**
 * Sends a script's text, which is read when its turn comes.
 * @param {string} file @param {() => Fields} read @param {(draft: Draft) => void} written  Called before it is shown.
 */
export const typeInto = (file, read, written) =>
    changeInTurn(async () => {
        unsent.add(file);
        const draft = await call('type', { file, ...read() });
        unsent.delete(file);
        written(draft);
        return draft;
    });

/**
 * Changes a file, as one step that can be undone, and throws if the server refuses. The operations are made
 * when the edit's turn comes, so they see the edits before it. Gives null if there were none.
 * @param {string} label
 * @param {(draft: Draft) => Operation[]} makeOperations
 * @param {string | undefined} file
 * @param {boolean} selectsAdded
 */
export function tryEdit(label, makeOperations, file = state.draft?.file, selectsAdded = false) {
    return changeInTurn(
        async () => {
            const draft =
                state.draft && state.draft.file === file ? state.draft : await call('open', { file });
            const operations = makeOperations(draft);
            return operations.length > 0
                ? call('edit', { file, revision: draft.revision, label, operations })
                : null;
        },
        selectsAdded ? state.selection : undefined,
    );
}

/**
 * The same for the file in hand; a refusal is shown, and gives null.
 * @param {string} label
 * @param {(draft: Draft) => Operation[]} makeOperations
 * @param {boolean} selectsAdded
 */
export async function edit(label, makeOperations, selectsAdded = false) {
    /** They would be made from one file's scene, and applied to the other. @param {Draft} draft */
    const whileInHand = (draft) => {
        if (draft.file !== state.draft?.file) {
            throw new Error(`${label}: not done, since another file was being opened.`);
        }
        return makeOperations(draft);
    };
    try {
        return await tryEdit(label, whileInHand, undefined, selectsAdded);
    } catch (failure) {
        showFailure(failure);
        await inTurn(refresh).catch(() => undefined);
        return null;
    }
}

/** @param {string} file @param {boolean} overwrite */
const write = (file, overwrite) =>
    inTurn(async () => {
        if (unsent.has(file)) {
            throw new Refusal(
                `${nameOf(file)} is not saved: its last change did not reach trogc edit. Change it again.`,
                UNREACHABLE,
            );
        }
        return takeIn(await call('save', { file, overwrite }));
    });

/**
 * Gives whether the file was saved.
 * @param {string} file
 */
export async function save(file) {
    try {
        await write(file, false);
        return true;
    } catch (failure) {
        if (failure instanceof Refusal && failure.status === UNREACHABLE) {
            showFailure(failure);
            return false;
        }
        if (!(failure instanceof Refusal && failure.status === CONFLICT)) {
            throw failure;
        }
    }
    const answer = await ask(
        `${nameOf(file)} has changed on disk`,
        'Another program changed or removed it after the editor read it. Overwriting replaces that version with yours.',
        ['Overwrite'],
    );
    return answer !== null && Boolean(await write(file, true));
}

/**
 * Changes a file that is not in hand, and saves it unless it has other unsaved changes.
 * @param {string} label @param {(draft: Draft) => Operation[]} makeOperations @param {string} file
 */
export async function editAndSave(label, makeOperations, file) {
    const known = state.drafts.find((draft) => draft.file === file);
    await tryEdit(label, makeOperations, file);
    if (!known?.dirty && (await save(file)) && !known) {
        await close(file);
    }
}

export async function saveAll() {
    const dirty = await inTurn(async () =>
        state.drafts.filter((draft) => draft.dirty || unsent.has(draft.file)),
    );
    for (const { file } of dirty) {
        if (!(await save(file))) {
            return false;
        }
    }
    return true;
}

/** @param {string} file */
export async function close(file) {
    const isDirty = await inTurn(async () =>
        state.drafts.some((draft) => draft.file === file && draft.dirty),
    );
    const answer = isDirty
        ? await ask(`Save ${nameOf(file)}?`, 'It has unsaved changes.', ['Discard', 'Save'])
        : '';
    if (answer === null || (answer === 'Save' && !(await save(file)))) {
        return;
    }
    await inTurn(async () => {
        await call('close', { file, discard: answer === 'Discard' });
        state.drafts = state.drafts.filter((draft) => draft.file !== file);
        const last = state.drafts.at(-1);
        if (state.draft?.file === file) {
            show(last ? await call('open', { file: last.file }) : null);
        }
        emit('drafts');
    });
}
