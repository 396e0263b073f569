// Modal dialogs.
/** @import { Child } from '../core/dom.js' */
import { box, button, element } from '../core/dom.js';
import { describeFailure } from './notices.js';

/**
 * Shows a dialog, and gives its answer, or null if it was cancelled. The last answer is the default.
 * @param {object} options
 * @param {string} options.title
 * @param {(finish: (answer: string) => void) => Child[]} options.body
 * @param {string[]} [options.answers]
 * @param {() => Promise<unknown>} [options.submit]  If it throws, the dialog shows why and stays open.
 * @param {string} [options.className]
 * @param {() => boolean} [options.holdsWork]  Then Escape does not close it.
 * @returns {Promise<string | null>}
 */
export function showDialog({ title, body, answers = [], submit, className = '', holdsWork }) {
    const dialog = element('dialog', { className, 'aria-label': title });
    const complaint = box('complaint');
    /** @param {string} answer */
    const finish = (answer) => dialog.close(answer);
    let isSubmitting = false;
    /** @param {Event} event */
    const onsubmit = async (event) => {
        event.preventDefault();
        const mistyped = [...dialog.querySelectorAll('input')].find((input) => input.validity.customError);
        if (mistyped) {
            complaint.textContent = mistyped.validationMessage;
        } else if (dialog.open && !isSubmitting) {
            isSubmitting = true;
            dialog.ariaBusy = 'true';
            complaint.textContent = '';
            try {
                await submit?.();
                finish(answers.at(-1) ?? '');
            } catch (failure) {
                complaint.textContent = describeFailure(failure);
            }
            isSubmitting = false;
            dialog.ariaBusy = null;
        }
    };
    dialog.append(
        element(
            'form',
            { onsubmit, noValidate: true },
            element('h2', {}, title),
            box('dialog-body', body(finish)),
            complaint,
            box(
                'dialog-buttons',
                button(answers.length > 0 ? 'Cancel' : 'Close', () => finish('')),
                answers.slice(0, -1).map((answer) => button(answer, () => finish(answer))),
                answers.length > 0 && element('button', { className: 'primary' }, answers.at(-1)),
            ),
        ),
    );
    dialog.addEventListener('keydown', (event) => {
        if (event.key === 'Escape' && holdsWork?.()) {
            event.preventDefault();
            complaint.textContent = `Press ${answers.at(-1)} to keep your changes, or Cancel to drop them.`;
        }
    });
    document.body.append(dialog);
    dialog.showModal();
    return new Promise((resolve) => {
        dialog.onclose = () => {
            dialog.remove();
            resolve(dialog.returnValue || null);
        };
    });
}

/** @param {string} title @param {string} text @param {string[]} answers */
export function ask(title, text, answers) {
    return showDialog({ title, answers, body: () => [element('p', {}, text)] });
}
