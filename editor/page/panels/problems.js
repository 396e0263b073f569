// The compiler's messages about the project as it is being edited.
/** @import { Problem } from '../core/types.js' */
import { box, element, icon, isSecondClick, patch, signed, span } from '../core/dom.js';
import { withoutFolder } from '../core/paths.js';
import { state } from '../core/state.js';
import { addPanel } from '../shell/docks.js';
import { revealCulprit } from './culprit.js';
import { emptyNote, scroller } from './rows.js';

/** @param {Problem} problem */
export function problemRow(problem) {
    const { severity, code, rule, message, hint, excerpt, line } = problem;
    const kind = severity === 'warning' ? 'warning' : 'error';
    const place = withoutFolder(problem.file) + (line ? `:${line}` : '');
    /** @param {MouseEvent} event */
    const onclick = (event) => isSecondClick(event) || revealCulprit(problem);
    return signed(
        problem,
        element(
            'button',
            { className: `problem ${kind}`, title: rule, onclick },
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
