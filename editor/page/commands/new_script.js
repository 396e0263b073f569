// New scripts. One that is made with an object or a scene in hand can be given to it at once.
/** @import { Field } from '../core/types.js' */
import { upload } from '../core/api.js';
import { inTurn, open, tryEdit } from '../core/documents.js';
import { nameOf, relative, stemOf } from '../core/paths.js';
import { state } from '../core/state.js';
import { poll } from '../core/sync.js';
import { askForFields } from '../form/ask.js';
import { usualFolder } from './add_files.js';

const NO_OWNER = '(nothing)';
const FIRST_TEXT = `local script = {}

function script.start(self)
end

function script.update(self)
end

return script
`;

export function newScript() {
    const owner =
        state.draft?.record && ['object', 'scene'].includes(state.draft.kind) ? state.draft.file : null;
    /** @type {Field[]} */
    const fields = [
        { key: 'name', type: 'string', default: null, required: true },
        {
            key: 'add_to',
            type: 'choice',
            default: owner ? nameOf(owner) : NO_OWNER,
            choices: [...(owner ? [nameOf(owner)] : []), NO_OWNER],
            help: 'The object or scene that runs it.',
        },
    ];
    const initial = { name: owner ? stemOf(owner).toLowerCase() : undefined };
    return askForFields('New script', 'Create', fields, initial, async (answers) => {
        const name = answers.name?.trim().replace(/\.lua$/i, '');
        if (!name) {
            throw new Error('Give it a name.');
        }
        const file = `${usualFolder('script')}${name}.lua`;
        await inTurn(() => upload(file, FIRST_TEXT, false));
        if (owner && answers.add_to !== NO_OWNER) {
            const value = { file: relative(owner, file) };
            await tryEdit('Add script', () => [{ do: 'add', at: [], key: 'script', value }], owner);
        }
        await poll();
        await open(file);
    }).then(() => document.querySelector('#code:not([hidden])')?.querySelector('textarea')?.focus());
}
