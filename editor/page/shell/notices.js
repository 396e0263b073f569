// Short messages that go away by themselves.
import { Refusal } from '../core/api.js';
import { box, byId, icon, span } from '../core/dom.js';
import { withoutFolder } from '../core/paths.js';

const SHOWN_MILLISECONDS = { check: 2200, error: 7000 };

/** @param {string} text @param {'check' | 'error'} kind */
export function notify(text, kind = 'check') {
    const notice = box(`notice ${kind}`, icon(kind), span('', text));
    notice.onclick = () => notice.remove();
    // "Saved" must not hide why the last change is not in the file.
    const kept = kind === 'error' ? [] : byId('notices').querySelectorAll('.error');
    byId('notices').replaceChildren(...kept, notice);
    setTimeout(() => notice.remove(), SHOWN_MILLISECONDS[kind]);
}

/** @param {unknown} failure */
export function describeFailure(failure) {
    const message = failure instanceof Error ? failure.message : String(failure);
    const hint =
        failure instanceof Refusal && failure.problems.find((problem) => problem.message === message)?.hint;
    return withoutFolder(hint ? `${message}; ${hint}` : message);
}

/** @param {unknown} failure */
export function showFailure(failure) {
    notify(describeFailure(failure), 'error');
}
