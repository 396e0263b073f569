// Boxes for numbers. They take sums, and say what is wrong with anything else; the browser's own number box
// drops what it does not like, which turns 1,5 into 15.
import { element } from '../core/dom.js';
import { notify } from '../shell/notices.js';

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\S/gi;
/** Enough to drop the noise from 0.1 + 0.2. */
const KEPT_DIGITS = 15;
const LARGE_STEP = 10;

/**
 * The value of numbers joined by + - * / and brackets. Throws if the text is something else.
 * @param {string} text
 */
export function calculate(text) {
    const tokens = [...(text.replaceAll('\u2212', '-').match(TOKEN) ?? [])];
    /** @param {string[]} wanted */
    const take = (...wanted) => (wanted.includes(tokens[0]) ? tokens.shift() : undefined);
    /** @returns {number} */
    const factor = () => {
        const sign = take('+', '-');
        if (sign) {
            return sign === '-' ? -factor() : factor();
        }
        if (!take('(')) {
            return Number(tokens.shift());
        }
        const inner = sum();
        return take(')') ? inner : NaN;
    };
    const product = () => {
        let value = factor();
        for (let operator; (operator = take('*', '/'));) {
            value = operator === '*' ? value * factor() : value / factor();
        }
        return value;
    };
    const sum = () => {
        let value = product();
        for (let operator; (operator = take('+', '-'));) {
            value = operator === '+' ? value + product() : value - product();
        }
        return value;
    };
    const value = sum();
    if (tokens.length > 0 || !Number.isFinite(value)) {
        const hint = /\d,\d/.test(text)
            ? 'Write fractions with a point, as in 1.5, and thousands without commas'
            : 'A sum such as 296+16 will do';
        throw new Error(`'${text}' is not a number. ${hint}.`);
    }
    return (Number.isInteger(value) ? value : Number(value.toPrecision(KEPT_DIGITS))) + 0;
}

/**
 * The arrows step it, by ten steps with Shift.
 * @param {{minimum?: number, maximum?: number, step?: number}} range
 * @param {number | undefined} value
 * @param {Record<string, any>} properties
 * @param {(value: number | null) => void} changed  Null: it was emptied.
 */
export function numberBox({ minimum, maximum, step = 1 }, value, properties, changed) {
    let accepted = String(value ?? '');
    const onchange = () => {
        try {
            const typed = made.value.trim() === '' ? null : calculate(made.value);
            made.setCustomValidity('');
            made.value = accepted = String(typed ?? '');
            changed(typed);
        } catch (failure) {
            const { message } = /** @type {Error} */ (failure);
            if (made.closest('dialog')) {
                made.setCustomValidity(message);
            } else {
                made.value = accepted;
                notify(message, 'error');
            }
        }
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
        const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        const isMixed = made.value === '' && made.placeholder !== '';
        const stepped = way ? Number(made.value) + way * step * (event.shiftKey ? LARGE_STEP : 1) : NaN;
        if (Number.isFinite(stepped) && !isMixed) {
            event.preventDefault();
            made.value = String(Math.min(Math.max(stepped, minimum ?? -Infinity), maximum ?? Infinity));
            made.dispatchEvent(new Event('change', { bubbles: true }));
        }
    };
    const made = element('input', {
        type: 'text',
        role: 'spinbutton',
        spellcheck: false,
        autocomplete: 'off',
        'aria-valuemin': minimum,
        'aria-valuemax': maximum,
        value: accepted,
        ...properties,
        onchange,
        onkeydown,
    });
    return made;
}
