// Exporting the game, as `trogc export` does.
/** @import { Field, Fields } from '../core/types.js' */
import { call } from '../core/api.js';
import { addCommands } from '../core/commands.js';
import { saveAll } from '../core/documents.js';
import { element } from '../core/dom.js';
import { withPlace, withoutFolder } from '../core/paths.js';
import { emit, state } from '../core/state.js';
import { askForFields } from '../form/ask.js';
import { showDialog } from '../shell/dialogs.js';
import { showPanel } from '../shell/docks.js';

const THIS_COMPUTER = 'this computer';
const TARGETS = ['linux', 'windows', 'web'];

/** @type {Fields} */
let lastAnswers = {};

async function exportGame() {
    const { ready } = await call('targets');
    const missing = TARGETS.filter((target) => !ready.includes(target));
    /** @type {Field[]} */
    const fields = [
        { key: 'target', type: 'choice', default: THIS_COMPUTER, choices: [THIS_COMPUTER, ...ready] },
        { key: 'zip', type: 'boolean', default: false, help: 'Also write a zip of the folder.' },
        {
            key: 'release',
            type: 'boolean',
            default: false,
            help: 'Compress harder, and require written Scene_IDs.',
        },
    ];
    const remark = element(
        'p',
        { className: 'remark' },
        "It saves all, and writes the game into Export in the project's folder.",
        missing.length > 0 && ` For more targets, first run ./bootstrap players ${missing.join(' ')}.`,
    );
    /** @type {string[]} */
    let said = [];
    /** @param {Fields} answers */
    const submit = async (answers) => {
        lastAnswers = answers;
        if (!(await saveAll())) {
            throw new Error('Nothing was exported, since a file is not saved.');
        }
        const target = answers.target === THIS_COMPUTER ? undefined : answers.target;
        const { succeeded, summary, problems } = await call('export', { ...answers, target });
        said = summary;
        if (!succeeded) {
            state.problems = problems;
            emit('problems');
            showPanel('problems');
            const fault = problems.find((/** @type {Fields} */ problem) => problem.severity !== 'warning');
            const cause = fault ? withPlace(fault) : withoutFolder(summary.join(' '));
            throw new Error(`The export failed: ${cause}`);
        }
    };
    if (await askForFields('Export the game', 'Export', fields, lastAnswers, submit, [remark])) {
        const lines = said.map((line) => element('p', { className: 'remark' }, withoutFolder(line)));
        await showDialog({ title: 'Exported', className: 'roomy', body: () => lines });
    }
}

addCommands({ id: 'export', title: 'Export…', menu: 'File/build', icon: 'link', run: exportGame });
