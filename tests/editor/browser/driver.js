// Starts trogc edit on a copy of the sample project in the working folder, and a browser on its page.
// Tests act only through the pointer and the keyboard.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { doubleClickAt, launchBrowser } from '../browsers.js';

const PATIENCE_MILLISECONDS = Number(process.env.TROG_PATIENCE ?? 20000);

export const read = (file) => readFileSync(`Tiny/${file}`, 'utf8');

export const write = (file, text) => writeFileSync(`Tiny/${file}`, text);

export function copySample() {
    rmSync('Tiny', { recursive: true, force: true });
    cpSync(new URL('../../samples/Tiny', import.meta.url).pathname, 'Tiny', { recursive: true });
}

/** Tries the assertions until they hold. */
export async function eventually(check) {
    const deadline = Date.now() + PATIENCE_MILLISECONDS;
    for (;;) {
        try {
            return await check();
        } catch (failure) {
            if (Date.now() > deadline) {
                throw failure;
            }
            await new Promise((resolve) => setTimeout(resolve, 30));
        }
    }
}

function actionsOn(page) {
    /** The page's point for one of the scene. */
    const pointAt = (ground) =>
        page.evaluate(async ([x, y]) => {
            const { state } = await import('./core/state.js');
            const { groundToScreen } = await import('./scene/camera.js');
            const point = groundToScreen(state.scene).transformPoint({ x, y });
            const { left, top } = document.getElementById('viewport').getBoundingClientRect();
            return [left + point.x, top + point.y];
        }, ground);
    /** Waits for the edits under way. */
    const settle = () =>
        page.evaluate(async () => {
            const { inTurn, isChanging } = await import('./core/documents.js');
            do {
                await inTurn(() => new Promise((resolve) => setTimeout(resolve)));
            } while (isChanging());
        });
    const settled =
        (action) =>
        async (...given) => {
            await action(...given);
            await settle();
        };
    const actions = {
        page,
        pointAt,
        settle,
        press: settled((keys) => page.keyboard.press(keys)),
        click: settled(async (ground, options) => page.mouse.click(...(await pointAt(ground)), options)),
        /** On a point of the scene, or on a locator. Playwright's own `dblclick` is two single ones in Firefox. */
        doubleClick: settled(async (target) => {
            if (Array.isArray(target)) {
                return doubleClickAt(page, await pointAt(target));
            }
            await target.hover();
            const { x, y, width, height } = await target.boundingBox();
            return doubleClickAt(page, [x + width / 2, y + height / 2]);
        }),
        drag: settled(async (from, to) => {
            await page.mouse.move(...(await pointAt(from)));
            await page.mouse.down();
            await page.mouse.move(...(await pointAt(to)), { steps: 3 });
            await page.mouse.up();
        }),
        button: settled((name, within = 'body') =>
            page.locator(within).getByRole('button', { name, exact: true }).first().click(),
        ),
        menu: settled((name) => page.getByRole('menuitem', { name }).click()),
        field: (label, within = '#panel-properties') =>
            page.locator(within).getByLabel(label, { exact: true }),
        type: settled(async (label, text, within, lastKey = 'Tab') => {
            await actions.field(label, within).click();
            await page.keyboard.press('Control+a');
            await page.keyboard.type(text);
            await page.keyboard.press(lastKey);
        }),
        open: settled((name) => page.locator('#panel-project').getByRole('treeitem', { name }).click()),
        row: (name, panel = 'layers') =>
            page.locator(`#panel-${panel}`).getByRole('treeitem', { name, exact: true }),
        /** Opens a file by its name, wherever it lies. */
        async find(name) {
            await page.getByLabel('Search files').fill(name);
            await actions.open(name);
            await page.getByLabel('Search files').fill('');
            await page.getByLabel('Search files').blur();
            await page.locator('.tab[aria-selected=true]').getByText(name).waitFor();
        },
        complaint: (text) => page.locator('.notice.error, .complaint').getByText(text).waitFor(),
        async save() {
            await actions.press('Control+s');
            await page.locator('.tab.dirty[aria-selected=true]').waitFor({ state: 'detached' });
        },
        /** Waits until the viewport shows the runtime's picture of the file as it is now. */
        drawn: () =>
            page.evaluate(async () => {
                const { pictures, showPreview } = await import('./scene/pictures.js');
                showPreview(() => {}).retire();
                do {
                    await new Promise(requestAnimationFrame);
                } while (pictures.previews.size > 0);
                await new Promise(requestAnimationFrame);
            }),
        async colourAt(ground) {
            await actions.drawn();
            return page.evaluate(
                ([x, y]) => {
                    const canvas = document.getElementById('viewport');
                    const { left, top } = canvas.getBoundingClientRect();
                    return canvas
                        .getContext('2d')
                        .getImageData(x - left, y - top, 1, 1)
                        .data.join();
                },
                await pointAt(ground),
            );
        },
    };
    return actions;
}

/** If the test fails and TROG_SCREENSHOT names a PNG, the page is saved there. */
async function runOn(page, program, test) {
    const editor = spawn(program, ['edit', 'Tiny', '--no-browser'], { stdio: ['ignore', 'pipe', 'inherit'] });
    const ended = once(editor, 'exit');
    const end = (signal) => editor.kill(signal) && ended;
    const kill = () => editor.kill();
    const errors = [];
    const noteError = (error) => errors.push(error.stack ?? error.message);
    process.on('exit', kill);
    page.on('pageerror', noteError);
    try {
        const [address] = /http\S+/.exec(await once(editor.stdout, 'data'));
        await page.goto(address);
        await page.locator('.tab').first().waitFor();
        await test({ ...actionsOn(page), end });
        assert.deepEqual(errors, []);
    } catch (failure) {
        console.error(...errors, await page.locator('#notices, #banner, .complaint').allTextContents());
        if (process.env.TROG_SCREENSHOT) {
            await page.screenshot({ path: process.env.TROG_SCREENSHOT });
        }
        throw failure;
    } finally {
        page.off('pageerror', noteError);
        process.off('exit', kill);
        await end('SIGTERM');
    }
}

async function withPage(task) {
    const browser = await launchBrowser();
    try {
        const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
        page.setDefaultTimeout(PATIENCE_MILLISECONDS);
        await task(page);
    } finally {
        await browser.close();
    }
}

/** Runs one test on the project that is in the folder Tiny. */
export const withEditor = (program, test) => withPage((page) => runOn(page, program, test));

/**
 * Runs each check on a new copy of the sample and in an editor of its own, all in one browser. TROG_CHECKS picks
 * some by a pattern of their names.
 */
export function checkEach(...checks) {
    return withPage(async (page) => {
        for (const check of checks.filter(({ name }) => name.match(process.env.TROG_CHECKS ?? ''))) {
            copySample();
            await runOn(page, 'trogc', check).catch((failure) => {
                console.error(`${check.name} failed:`, failure.stack);
                process.exitCode = 1;
            });
        }
    });
}
