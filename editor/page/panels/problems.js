// The compiler's messages about the project as it is being edited.
/** @import { Address, Problem } from '../core/types.js' */
import { goToSelection } from '../commands/view.js';
import { call } from '../core/api.js';
import { open } from '../core/documents.js';
import { box, element, icon, patch, signed, span } from '../core/dom.js';
import { isSource, withoutFolder } from '../core/paths.js';
import { select } from '../core/selection.js';
import { state } from '../core/state.js';
import { addPanel } from '../shell/docks.js';
import { emptyNote, scroller } from './rows.js';

/**
 * Opens the file at fault, and selects what the line belongs to.
 * @param {Problem} problem
 */
async function goTo(problem) {
    const file = withoutFolder(problem.file);
    if (isSource(file) && state.project.files.includes(file)) {
        await open(file);
        /** @type {{at: Address}} */
        const { at } = await call('locate', { file, line: problem.line });
        const items = [...(state.scene?.items.values() ?? [])];
        const culprit = items.findLast((item) => item.at.every((step, index) => step === at[index]));
        select(
            culprit
                ? [culprit.key]
                : items.filter((item) => item.id === problem.object_id).map((item) => item.key),
        );
        goToSelection();
    }
}

/** @param {Problem} problem */
export function problemRow(problem) {
    const { severity, code, rule, message, hint, excerpt, line } = problem;
    const kind = severity === 'warning' ? 'warning' : 'error';
    const place = withoutFolder(problem.file) + (line ? `:${line}` : '');
    return signed(
        problem,
        element(
            'button',
            { className: `problem ${kind}`, title: rule, onclick: () => goTo(problem) },
            icon(kind),
            span('code', code),
            box(
                'grow',
                span('', withoutFolder(message)),
                hint && span('dim hint', withoutFolder(hint)),
                excerpt && element('code', {}, excerpt.trim()),
            ),
            span('dim place', place),
        ),
    );
}

addPanel({
    id: 'problems',
    title: 'Problems',
    dock: 'problems',
    topics: ['problems'],
    count: () => state.problems.length,
    render(host) {
        const sorted = [...state.problems].sort(
            (first, second) => Number(first.severity === 'warning') - Number(second.severity === 'warning'),
        );
        patch(host, [
            scroller('problems', sorted.length > 0 ? sorted.map(problemRow) : [emptyNote('No problems.')]),
        ]);
    },
});
