// A dialog made of rows of a field table, for things that need some values before they can exist.
/** @import { Field, Fields } from '../core/types.js' */
import { box, patch, signed } from '../core/dom.js';
import { state } from '../core/state.js';
import { showDialog } from '../shell/dialogs.js';
import { labelledRow } from './controls.js';

/**
 * @param {string} title @param {string} answer
 * @param {Field[] | ((answers: Fields) => Field[])} fields  They may depend on the choices made.
 * @param {Fields} initial
 * @param {(answers: Fields) => Promise<unknown>} submit
 * @param {HTMLElement[]} remarks  Shown below the rows.
 */
export function askForFields(title, answer, fields, initial, submit, remarks = []) {
    const answers = { ...initial };
    const form = box('form');
    const asked = () => (Array.isArray(fields) ? fields : fields(answers));
    const render = () =>
        patch(
            form,
            asked().map((field) => {
                const value = answers[field.key] ?? field.default;
                /** @param {unknown} given */
                const set = (given) => {
                    const before = asked();
                    answers[field.key] = given ?? undefined;
                    const kept = asked().map(({ key }) => key);
                    before.filter(({ key }) => !kept.includes(key)).forEach(({ key }) => delete answers[key]);
                    kept.filter((key) => !before.some((old) => old.key === key)).forEach(
                        (key) => (answers[key] = initial[key]),
                    );
                    // Other controls show their new value already.
                    if (['file', 'files', 'colour'].includes(field.type) || kept.length !== before.length) {
                        setTimeout(render);
                    }
                };
                /** @param {(old: unknown) => unknown} change */
                const update = (change) => set(change(answers[field.key] ?? field.default));
                return signed(
                    [field.key, value],
                    labelledRow({ field, value, file: state.draft?.file ?? '', set, update }, false, false),
                );
            }),
        );
    render();
    return showDialog({
        title,
        answers: [answer],
        body: () => [form, ...remarks],
        submit: () => submit(JSON.parse(JSON.stringify(answers))),
    });
}
