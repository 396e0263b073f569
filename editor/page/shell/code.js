// Shows a script in CodeMirror. The server holds its text and history as it does any draft's, so every change
// goes there at once, and undo is the editor's own.
/** @import { Draft, Problem } from '../core/types.js' */
import { runCommand } from '../core/commands.js';
import { typeInto } from '../core/documents.js';
import { box, byId, icon, span } from '../core/dom.js';
import { withoutFolder } from '../core/paths.js';
import { on, state } from '../core/state.js';
import { showFailure } from './notices.js';
import { sharedEnds, shownText, storable, storedText } from './script_text.js';

/** A longer pause in typing begins another step of the history. */
const PAUSE_MILLISECONDS = 800;
const FROM_SERVER = 'server';
const HINT = 'Ctrl+F finds, Ctrl+G finds again, Ctrl+H replaces, Alt+G goes to a line and Ctrl+/ comments.';

/**
 * @typedef {object} Script
 * @property {any} doc  CodeMirror's.
 * @property {string} revision  Of the server's text from which the doc's comes.
 * @property {string} stored  That text.
 * @property {boolean} isAhead  The doc has changes that the server lacks.
 * @property {boolean} isQueued
 * @property {number} typedAt
 */

const { CodeMirror } = /** @type {any} */ (window);
/** By file. @type {Map<string, Script>} */
const scripts = new Map();
/** @type {any} */
let editor = null;
/** Each removes one. @type {(() => void)[]} */
let marks = [];
let markedFor = '';

/** @param {string} file @param {Script} script */
async function send(file, script) {
    const continues = performance.now() - script.typedAt < PAUSE_MILLISECONDS;
    script.typedAt = performance.now();
    script.isAhead = true;
    if (script.isQueued) {
        return;
    }
    script.isQueued = true;
    const read = () => {
        script.isQueued = false;
        // The doc is left as it is, since the two halves of a character can be typed one after the other.
        const text = storable(script.doc.getValue());
        return { text: storedText(text, script.stored), revision: script.revision, continues };
    };
    /** @param {Draft} draft */
    const written = ({ revision, text }) =>
        Object.assign(script, { revision, stored: text, isAhead: script.isQueued });
    await typeInto(file, read, written).catch(showFailure);
}

/** Replaces only what differs, which leaves the view where it is. @param {any} doc @param {string} text */
function replaceText(doc, text) {
    const old = doc.getValue();
    if (old !== text) {
        const [before, after] = sharedEnds(old, text);
        const [from, to] = [before, old.length - after].map((index) => doc.posFromIndex(index));
        doc.replaceRange(text.slice(before, text.length - after), from, to, FROM_SERVER);
        doc.setCursor(doc.posFromIndex(text.length - after));
    }
}

/** @param {string} file @param {string} revision @param {string} stored */
function scriptFor(file, revision, stored) {
    const text = shownText(stored);
    const known = scripts.get(file);
    const script = known ?? {
        doc: new CodeMirror.Doc(text, 'lua'),
        ...{ revision: '', stored, isAhead: false, isQueued: false, typedAt: -Infinity },
    };
    if (!known) {
        scripts.set(file, script);
        script.doc.on('change', (/** @type {unknown} */ _, /** @type {{origin: string}} */ { origin }) => {
            if (origin !== FROM_SERVER) {
                send(file, script);
            }
        });
    }
    if (!script.isAhead && script.revision !== revision) {
        Object.assign(script, { revision, stored, typedAt: -Infinity });
        replaceText(script.doc, text);
    }
    return script;
}

/** @param {Problem} problem */
function mark({ line, severity, message, hint }) {
    const kind = severity === 'warning' ? 'warning' : 'error';
    const { doc } = editor;
    const handle = doc.addLineClass(
        Math.min(Math.max(line, 1), doc.lineCount()) - 1,
        'background',
        `line-${kind}`,
    );
    const text = withoutFolder(hint ? `${message}; ${hint}` : message);
    const widget = doc.addLineWidget(handle, box(`at-line ${kind}`, icon(kind), span('', text)));
    return () => {
        widget.clear();
        doc.removeLineClass(handle, 'background', `line-${kind}`);
    };
}

function markProblems() {
    const file = state.draft?.text === undefined ? '' : state.draft.file;
    const own = state.problems.filter((problem) => file && withoutFolder(problem.file ?? '') === file);
    const signature = JSON.stringify([file, own]);
    if (signature !== markedFor) {
        markedFor = signature;
        marks.forEach((remove) => remove());
        marks = own.map(mark);
    }
}

function makeEditor() {
    CodeMirror.commands.undo = () => runCommand('undo');
    CodeMirror.commands.redo = () => runCommand('redo');
    return CodeMirror(byId('code'), {
        lineNumbers: true,
        indentUnit: 4,
        matchBrackets: true,
        styleActiveLine: true,
        dragDrop: false,
        undoDepth: 1,
        screenReaderLabel: 'Script',
        extraKeys: {
            Tab: () =>
                editor.execCommand(
                    editor.somethingSelected() || editor.getOption('indentWithTabs')
                        ? 'defaultTab'
                        : 'insertSoftTab',
                ),
            'Shift-Tab': 'indentLess',
            'Ctrl-/': 'toggleComment',
            'Cmd-/': 'toggleComment',
            'Ctrl-F': 'findPersistent',
            'Ctrl-H': 'replace',
            // These would travel through CodeMirror's own history.
            'Ctrl-U': () => undefined,
            'Alt-U': () => undefined,
            Esc: () => editor.getInputField().blur(),
        },
    });
}

function show() {
    const { draft } = state;
    const wasHidden = byId('code').hidden;
    byId('code').hidden = draft?.text === undefined || state.play !== null;
    if (draft?.text === undefined) {
        return;
    }
    editor ??= makeEditor();
    const { doc } = scriptFor(draft.file, draft.revision, draft.text);
    const isAnother = doc !== editor.doc;
    if (isAnother) {
        editor.swapDoc(doc);
        editor.setOption('indentWithTabs', /^\t/m.test(draft.text));
    }
    if ((isAnother || wasHidden) && !state.play) {
        editor.refresh();
    }
    if ((isAnother || wasHidden) && !state.play && !document.activeElement?.closest('#dock-files, dialog')) {
        editor.focus();
    }
    if (!state.play) {
        byId('hint').textContent = HINT;
    }
    markProblems();
}

/** In the script in hand. @param {number} line @param {number} column  Both from 1. */
export function goToLine(line, column = 1) {
    editor.setCursor({ line: Math.max(line, 1) - 1, ch: Math.max(column, 1) - 1 });
    editor.scrollIntoView(null, byId('code').clientHeight / 3);
    editor.focus();
}

export function startCode() {
    on(['document', 'play'], show);
    on(['problems'], () => editor && markProblems());
    // What is typed without a server could be kept nowhere.
    on(['drafts'], () => editor?.setOption('readOnly', !state.isConnected));
    window.addEventListener('beforeunload', (event) => {
        if ([...scripts.values()].some((script) => script.isAhead)) {
            event.preventDefault();
        }
    });
    new ResizeObserver(() => editor?.refresh()).observe(byId('centre'));
}
