// New scenes, levels and objects. Each is valid as it is made, and nothing is written if a name is refused.
/** @import { Field, Fields, Project } from '../core/types.js' */
import { call } from '../core/api.js';
import { create, editAndSave, inTurn, open } from '../core/documents.js';
import { filesOfRole, folderOf, nameOf, relative } from '../core/paths.js';
import { fieldOf, state } from '../core/state.js';
import { poll } from '../core/sync.js';
import { askForFields } from '../form/ask.js';

const NO_LEVEL = '(none)';
const NEW_SCENE = '(a new scene)';
/** As `trogc new` and `trogc import` give it. */
const PLATFORM_GRAVITY = [0, 900];

/** The keys that only some orientations use. @type {Record<string, string[]>} */
const STAGGER_KEYS = {
    staggered: ['stagger_axis', 'stagger_index'],
    hexagonal: ['stagger_axis', 'stagger_index', 'hex_side'],
};

/**
 * Beside the others of its kind. The server refuses a name that some system would.
 * @param {string} kind
 * @param {string} name
 */
export function newFileName(kind, name) {
    const [sibling] = filesOfRole(kind).sort(
        (first, second) => folderOf(first).length - folderOf(second).length,
    );
    const folder = sibling ? folderOf(sibling) : `${kind[0].toUpperCase()}${kind.slice(1)}s/`;
    return `${folder}${name.replace(/[^\p{L}\p{N} _-]/gu, '_')}.${state.schema.files[kind].extension}`;
}

/**
 * Lists a new file in another.
 * @param {string} holder
 * @param {string} key
 * @param {string} file
 */
const enlist = (holder, key, file) =>
    editAndSave(
        `Add ${nameOf(file)}`,
        ({ record }) => [
            { do: 'set', at: [], key, value: [...(record?.[key] ?? []), relative(holder, file)] },
        ],
        holder,
    );

/** With its scenes, as they are being edited. @returns {Promise<Required<Project>>} */
const readProject = () => inTurn(() => call('project', { scenes: true }));

/** @param {string} first @param {string | null} second */
const isSameName = (first, second) => first.toLowerCase() === second?.toLowerCase();

/** @param {Fields} answers @param {{file: string, name: string | null}[]} others */
function freeNameIn(answers, others) {
    const name = answers.name?.trim();
    if (!name) {
        throw new Error('Give it a name.');
    }
    const namesake = others.find((other) => isSameName(name, other.name));
    if (namesake) {
        throw new Error(`${namesake.file} has the name '${namesake.name}' already.`);
    }
    return name;
}

/**
 * The scenes that a new one must differ from: those of its level, and those that might join it later.
 * @param {Required<Project>} project @param {string} holder
 */
function rivalsIn({ levels, scenes }, holder) {
    /** @param {string} file @param {Project['levels']} among */
    const isListed = (file, among) =>
        among.some((level) => level.scenes.some((listed) => isSameName(listed, file)));
    const own = levels.filter((level) => level.file === holder);
    return {
        members: scenes.filter(({ file }) => isListed(file, own)),
        others: scenes.filter(({ file }) => holder === NO_LEVEL || !isListed(file, levels)),
    };
}

/** The lowest that none has. @param {{id: number}[]} scenes */
function freeId(scenes) {
    const ids = Array.from({ length: fieldOf('scene', 'id').maximum ?? 0 }, (_, index) => index + 1);
    return ids.find((id) => !scenes.some((scene) => scene.id === id));
}

/** @param {Fields} answers */
const gridFields = ({ orientation }) =>
    ['orientation', 'grid', 'block', ...(STAGGER_KEYS[orientation] ?? [])].map((key) => ({
        ...fieldOf('scene', key),
        group: undefined,
    }));

/** Like the scene in hand, if there is one. */
function firstAnswers() {
    const scene = state.scene?.isObject ? null : state.scene;
    const isUpright = scene?.lattice.kind === 'square' && !scene.isIsometric;
    return { orientation: 'platform', grid: 32, block: isUpright ? scene.block : undefined };
}

/** @param {Fields} answers @param {number} id */
const sceneRecord = (answers, id) => ({
    ...answers,
    id,
    gravity: answers.orientation === 'platform' ? PLATFORM_GRAVITY : undefined,
    background: '#202638',
    layer: [{ number: 1, tiles: [{ name: 'ground' }] }],
});

/** The level in hand, or that of the scene in hand, or of the file that was opened last. */
function levelInHand() {
    const { levels } = state.project;
    const files = [state.draft?.file ?? '', ...state.drafts.map((draft) => draft.file).reverse()];
    const found = files.map((file) =>
        levels.find((level) => [level.file, ...level.scenes].some((other) => isSameName(other, file))),
    );
    return (found.find(Boolean) ?? levels[0])?.file ?? NO_LEVEL;
}

/** @param {Fields} given */
async function createScene({ level: holder, ...answers }) {
    const { members, others } = rivalsIn(await readProject(), holder);
    const name = freeNameIn(answers, [...members, ...others]);
    const id = freeId([...members, ...others]) ?? freeId(members);
    if (!id) {
        throw new Error(`${nameOf(holder)} has as many scenes as a level can. Choose another level.`);
    }
    const file = newFileName('scene', name);
    await create(file, sceneRecord({ ...answers, name }, id));
    if (holder !== NO_LEVEL) {
        await enlist(holder, 'scene', file);
    }
    await poll();
}

export function newScene() {
    /** @type {Field} */
    const level = {
        key: 'level',
        type: 'choice',
        default: NO_LEVEL,
        choices: [...filesOfRole('level'), NO_LEVEL],
        help: 'The level that it joins.',
    };
    /** @param {Fields} answers */
    const fields = (answers) => [fieldOf('scene', 'name'), ...gridFields(answers), level];
    return askForFields(
        'New scene',
        'Create',
        fields,
        { ...firstAnswers(), level: levelInHand() },
        createScene,
    );
}

/** Named after its level, with a number if need be. @param {string} name */
function firstSceneFile(name) {
    let file = newFileName('scene', name);
    for (let copy = 2; state.project.files.some((other) => isSameName(other, file)); copy++) {
        file = newFileName('scene', `${name} ${copy}`);
    }
    return file;
}

/** @param {Fields} given */
async function createLevel({ first_scene: chosen, ...answers }) {
    const name = freeNameIn(answers, (await inTurn(() => call('project'))).levels);
    const [file, scene] = [newFileName('level', name), chosen === NEW_SCENE ? firstSceneFile(name) : chosen];
    const record = { name, scene: [relative(file, scene)] };
    if (chosen === NEW_SCENE) {
        await inTurn(() => call('create', { file, record, trial: true }));
        await create(scene, sceneRecord({ ...answers, name }, 1));
    }
    await create(file, record);
    await enlist(state.project.file, 'level', file);
    await open(chosen === NEW_SCENE ? scene : file);
    await poll();
}

export function newLevel() {
    /** @type {Field} */
    const first = {
        key: 'first_scene',
        type: 'choice',
        default: NEW_SCENE,
        choices: [NEW_SCENE, ...filesOfRole('scene')],
        help: 'Where play starts.',
    };
    /** @param {Fields} answers */
    const fields = (answers) => [
        fieldOf('level', 'name'),
        first,
        ...(answers.first_scene === NEW_SCENE ? gridFields(answers) : []),
    ];
    return askForFields(
        'New level',
        'Create',
        fields,
        { ...firstAnswers(), first_scene: NEW_SCENE },
        createLevel,
    );
}

export function newObject() {
    const fields = [fieldOf('object', 'name'), fieldOf('object', 'category')];
    return askForFields('New object', 'Create', fields, {}, async (answers) => {
        const name = freeNameIn(answers, [...state.types.values()]);
        await create(newFileName('object', name), { ...answers, name });
        await poll();
    });
}
