// What the web player's tests share: projects, a plain static server, and a browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export { eventually } from '../editor/browser/driver.js';
export { launchBrowser, launchChromium } from '../editor/browsers.js';

/** @param {string} relative */
export const inRepository = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

const scratch = fs.mkdtempSync(path.join(tmpdir(), 'troglodyte-web-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

export const newFolder = () => fs.mkdtempSync(path.join(scratch, 'test-'));

/**
 * Runs trogc or trogplay, and gives its standard output.
 * @param {string} program @param {string[]} words
 */
export const run = (program, ...words) =>
    execFileSync(inRepository(`bin/${program}`), words, { encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });

/** @param {string} source a project in the repository */
export function copyProject(source) {
    const folder = newFolder();
    fs.cpSync(inRepository(source), folder, { recursive: true });
    return folder;
}

/**
 * A game of one scene. `project` and `scene` are further lines for those files.
 * @param {{script: string, project?: string, scene?: string, name?: string, edition?: number,
 *     files?: Record<string, string | Buffer>}} parts
 */
export function makeProject({ script, project = '', scene = '', name = 'Game', edition = 2027, files = {} }) {
    const folder = newFolder();
    const all = {
        'Game.TPF': `troglodyte project 2\nname = "${name}"\nedition = ${edition}\nscreen = 160 96\nlevel = "A.TLF"\n${project}\n`,
        'A.TLF': 'troglodyte level 2\nname = "A"\nscene = "A.TSF"\n',
        'A.TSF': `troglodyte scene 2\nid = 1\nname = "A"\norientation = top_down\ngrid = 16\nscript "a.lua"\n${scene}\n`,
        'a.lua': `local scene = {}\n${script}\nreturn scene\n`,
        ...files,
    };
    Object.entries(all).forEach(([file, contents]) => fs.writeFileSync(path.join(folder, file), contents));
    return folder;
}

/** @param {string} project */
export function exportForWeb(project, folder = newFolder()) {
    run('trogc', 'export', project, '--target', 'web', '-o', folder);
    return folder;
}

/** @param {string} site @returns {import('../../runtime/player/web/page/protocol.js').Game} */
export const describedGame = (site) =>
    JSON.parse(/"application\/json">(.*?)<\/script>/.exec(fs.readFileSync(`${site}/index.html`, 'utf8'))[1]);

/**
 * Serves a folder under /some/folder/, with no ranges, no compression and no type but those of pages and scripts.
 * `intercept` may hold a request back, and gives true if it has answered it.
 * @param {import('node:test').TestContext} test @param {string} folder
 */
export async function serve(test, folder) {
    const site = { address: '', requests: [], intercept: async () => false };
    const server = createServer(async (request, response) => {
        const name = request.url.replace('/some/folder/', '').replace(/\?.*/, '') || 'index.html';
        site.requests.push(name);
        if (await site.intercept(name, response)) {
            return;
        }
        const type = { '.html': 'text/html', '.js': 'text/javascript' }[path.extname(name)];
        const exists = fs.existsSync(`${folder}/${name}`);
        response.writeHead(exists ? 200 : 404, type ? { 'Content-Type': type } : {});
        response.end(exists ? fs.readFileSync(`${folder}/${name}`) : '');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    test.after(() => server.close().closeAllConnections());
    site.address = `http://127.0.0.1:${server.address().port}/some/folder/`;
    return site;
}

/**
 * A page in a profile of its own. `printed` gathers what the game prints.
 * @param {import('node:test').TestContext} test
 */
export async function openPage(test, browser, options = {}) {
    const context = await browser.newContext({ viewport: { width: 700, height: 400 }, ...options });
    const printed = [];
    const errors = [];
    context.setDefaultTimeout(40000);
    context.on('page', (page) => {
        page.on('console', (message) => message.type() === 'log' && printed.push(message.text()));
        page.on('pageerror', (error) => errors.push(error.stack));
    });
    test.after(async () => {
        await context.close();
        assert.deepEqual(errors, []);
    });
    return { page: await context.newPage(), printed };
}

/** Waits for the first picture of a page or frame. */
export const started = (frame) =>
    frame.waitForFunction(() => performance.getEntriesByName('first picture').length > 0, null, { polling: 50 });

/**
 * To run in the page before its own scripts. The display then shows a frame only when `showFrames` says so, which
 * lets keys come at the very steps of a recording, however slow the machine.
 */
export function takeOverDisplay() {
    let callbacks = [];
    let now = 0;
    let answered;
    let answer = new Promise((resolve) => (answered = resolve));
    window.requestAnimationFrame = (callback) => callbacks.push(callback);
    window.Worker = class extends Worker {
        constructor(...given) {
            super(...given);
            // The page's own handler has run by the time that the answer is awaited.
            this.addEventListener('message', ({ data }) => data.kind === 'ready' && setTimeout(answered));
        }
    };
    window.passTime = (milliseconds) => (now += milliseconds);
    window.showFrames = async (count) => {
        for (await answer; count > 0; count--) {
            answer = new Promise((resolve) => (answered = resolve));
            const due = callbacks;
            callbacks = [];
            due.forEach((callback) => callback(now));
            now += 1000 / 60;
            await answer;
        }
    };
}
