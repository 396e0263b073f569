// Keeps the page in step with the server and the disk: files, object types, open drafts and problems.
/** @import { DraftState, ObjectType } from './types.js' */
import { forgetArt } from '../scene/art.js';
import { Refusal, call, coalesced, debounced } from './api.js';
import { inTurn, open, refresh } from './documents.js';
import { filesOfRole, resolve } from './paths.js';
import { emit, on, state } from './state.js';

const POLL_MILLISECONDS = 700;
const QUIET_MILLISECONDS = 350;

let diskStamp = '';
let checkedFor = '';

export const loadTypes = coalesced(async () => {
    /** @type {{types: ObjectType[]}} */
    const { types } = await call('types').catch(() => ({ types: [] }));
    state.types = new Map(types.map((type) => [type.file, type]));
    emit('types');
});

const check = coalesced(async () => {
    const result = await call('check', { file: state.draft?.file }).catch(() => null);
    if (result?.interrupted) {
        checkSoon();
    } else if (result) {
        state.problems = result.problems;
        emit('problems');
    }
});
const checkSoon = debounced(QUIET_MILLISECONDS, check);
const loadTypesSoon = debounced(QUIET_MILLISECONDS, loadTypes);

function checkIfChanged() {
    const sources = JSON.stringify([
        diskStamp,
        state.draft?.file,
        state.drafts.map((draft) => draft.revision),
    ]);
    if (sources !== checkedFor) {
        checkedFor = sources;
        checkSoon();
        if (state.draft?.kind === 'object') {
            loadTypesSoon();
        }
    }
}

/** Runs in turn with the edits, so that an old status cannot overtake a new reply. */
export function poll() {
    return inTurn(async () => {
        /** @type {{drafts: DraftState[], disk: string}} */
        const { drafts, disk } = await call('status');
        const diskChanged = disk !== diskStamp;
        const inHand = drafts.find((draft) => draft.file === state.draft?.file);
        const draftsChanged = JSON.stringify(drafts) !== JSON.stringify(state.drafts);
        diskStamp = disk;
        state.drafts = drafts;
        if (diskChanged) {
            state.project = await call('project');
            forgetArt(disk);
            loadTypes();
            emit('project');
        }
        if (inHand && (diskChanged || draftsChanged)) {
            await refresh();
        } else if (diskChanged || draftsChanged) {
            emit('drafts');
        }
    });
}

async function keepPolling() {
    const isConnected = await poll().then(
        () => true,
        (failure) => failure instanceof Refusal && failure.problems.length > 0,
    );
    if (isConnected !== state.isConnected) {
        state.isConnected = isConnected;
        emit('drafts');
    }
    setTimeout(keepPolling, POLL_MILLISECONDS);
}

/**
 * The first file of that list in another file, which is not left open.
 * @param {string | undefined} file
 * @param {string} key
 */
async function firstListed(file, key) {
    const written = file && (await call('open', { file }).catch(() => null))?.record?.[key]?.[0];
    await call('close', { file });
    return file && written ? resolve(file, written) : undefined;
}

async function firstFile() {
    const wanted = decodeURIComponent(location.hash.slice(1));
    if (state.project.files.includes(wanted) || state.drafts.some((draft) => draft.file === wanted)) {
        return wanted;
    }
    if (state.drafts.length > 0) {
        return (state.drafts.find((draft) => draft.dirty) ?? state.drafts[0]).file;
    }
    const first = await firstListed(await firstListed(state.project.file, 'level'), 'scene');
    return first && state.project.files.includes(first) ? first : filesOfRole('scene')[0];
}

export async function startSync() {
    state.schema = await call('schema');
    on(['drafts'], checkIfChanged);
    await poll();
    const file = await firstFile();
    setTimeout(keepPolling, POLL_MILLISECONDS);
    if (file) {
        await open(file);
    } else {
        emit('document');
    }
}
