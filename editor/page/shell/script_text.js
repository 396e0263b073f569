// A script's text as it is stored, and as the code editor shows it.

const BYTE_ORDER_MARK = '\ufeff';
const LINE_END = /\r\n?|\n/g;

/** @param {string} stored */
const markOf = (stored) => (stored.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '');

/** @param {string} stored */
export const shownText = (stored) => stored.slice(markOf(stored).length).replace(LINE_END, '\n');

/** No script can hold a null character, or half of a surrogate pair. @param {string} text */
export const storable = (text) => text.replace(/[\0\p{Surrogate}]/gu, '\ufffd');

/**
 * How many items two sequences share at their starts, and how many of the rest at their ends.
 * @param {string | string[]} old @param {string | string[]} fresh
 */
export function sharedEnds(old, fresh) {
    const shortest = Math.min(old.length, fresh.length);
    let [before, after] = [0, 0];
    while (before < shortest && old[before] === fresh[before]) {
        before++;
    }
    while (before + after < shortest && old.at(-1 - after) === fresh.at(-1 - after)) {
        after++;
    }
    return [before, after];
}

/**
 * A file may mix line ends, so the lines around the change keep theirs. Changed lines take that of the
 * first of them, and added ones that of the line above.
 * @param {string} shown @param {string} previous  As it was stored.
 */
export function storedText(shown, previous) {
    const [old, lines] = [shownText(previous).split('\n'), shown.split('\n')];
    const ends = previous.match(LINE_END) ?? [];
    const [before, after] = sharedEnds(old, lines);
    const onlyAdds = before + after === old.length;
    const usual = ends[onlyAdds ? Math.max(before - 1, 0) : before] ?? ends.at(-1) ?? '\n';
    /** @param {number} index */
    const endOf = (index) => {
        const isAfter = index >= lines.length - after;
        return (index < before ? ends[index] : isAfter && ends[index + old.length - lines.length]) || usual;
    };
    const text = lines.map((line, index) => (index < lines.length - 1 ? line + endOf(index) : line));
    return markOf(previous) + text.join('');
}
