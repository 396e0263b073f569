// The page's WebGL renderer on Chromium's SwiftShader, and the module's SIMD, against trogplay's software pictures.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { after, test } from 'node:test';
import { copyProject, exportForWeb, inRepository, launchChromium, openPage, run, serve, takeOverDisplay } from './support.js';

/** Each layer can be rounded otherwise, and a light's falloff comes from a texture. */
const TOLERANCE = 6;
const MOST_DIFFERENCES = (320 * 240) / 500;

const browser = await launchChromium('--enable-unsafe-swiftshader');
const project = copyProject('tests/samples/Collage');
const exported = exportForWeb(project);
run('trogc', 'build', project);
after(() => browser.close());

function countBitmaps() {
    const { drawImage } = CanvasRenderingContext2D.prototype;
    window.bitmapCount = 0;
    CanvasRenderingContext2D.prototype.drawImage = function (...given) {
        window.bitmapCount++;
        drawImage.apply(this, given);
    };
}

/** Runs before the worker's own code. */
function spyOnContext() {
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (...given) {
        const context = getContext.apply(this, given);
        self.change = (extension => (action, type) => new Promise((resolve) => {
            this.addEventListener(type, () => setTimeout(resolve));
            extension[action]();
        }))(context?.getExtension('WEBGL_lose_context'));
        self.fill = () => (context.getError = () => context.OUT_OF_MEMORY);
        return context;
    };
}

async function open(t, query) {
    const site = await serve(t, exported);
    site.intercept = async (name, response) =>
        name.endsWith('worker.js') &&
        response.setHeader('Content-Type', 'text/javascript').end(`(${spyOnContext})();${fs.readFileSync(`${exported}/${name}`)}`);
    const { page } = await openPage(t, browser);
    await page.addInitScript(takeOverDisplay);
    await page.addInitScript(countBitmaps);
    await page.goto(`${site.address}${query}`);
    return page;
}

/** Shows frames, and gives how many of them WebGL drew. */
const showFrames = (page, count) =>
    page.evaluate(async (frames) => {
        window.bitmapCount = 0;
        await window.showFrames(frames);
        return window.bitmapCount;
    }, count);

/** Counts the pixels of the page that are not those of trogplay after that many steps. */
function countDifferences(page, steps, tolerance) {
    run('trogplay', project, '--headless', `--frames=${steps}`, `--screenshot=${project}/expected.png`);
    return page.evaluate(
        async ([png, most]) => {
            const expected = new OffscreenCanvas(320, 240).getContext('2d');
            expected.drawImage(await createImageBitmap(new Blob([new Uint8Array(png)])), 0, 0);
            const [first, second] = [expected, document.getElementById('screen').getContext('2d')].map(
                (context) => context.getImageData(0, 0, 320, 240).data,
            );
            const wrong = [...first.keys()].filter((index) => Math.abs(first[index] - second[index]) > most);
            return new Set(wrong.map((index) => index >> 2)).size;
        },
        [[...fs.readFileSync(`${project}/expected.png`)], tolerance],
    );
}

async function expectNear(t, page, steps) {
    const count = await countDifferences(page, steps, TOLERANCE);
    t.diagnostic(`${count} pixels differ`);
    assert.ok(count <= MOST_DIFFERENCES, `${count} pixels differ`);
}

test('WebGL draws as software does, which stands in while the context is lost', async (t) => {
    const page = await open(t, '?renderer=gpu');
    assert.equal(await showFrames(page, 30), 30);
    await expectNear(t, page, 30);

    await page.workers()[0].evaluate(() => self.change('loseContext', 'webglcontextlost'));
    assert.equal(await showFrames(page, 5), 0);
    await expectNear(t, page, 35);

    await page.workers()[0].evaluate(() => self.change('restoreContext', 'webglcontextrestored'));
    assert.equal(await showFrames(page, 5), 5);
    await expectNear(t, page, 40);
});

test('software takes over when the GPU has no room for a texture', async (t) => {
    const page = await open(t, '?renderer=gpu');
    await showFrames(page, 0);
    await page.workers()[0].evaluate(() => self.fill());
    assert.equal(await showFrames(page, 5), 0);
    await expectNear(t, page, 5);
});

for (const query of ['', '?renderer=software']) {
    test(`without a real GPU, the page "${query}" draws in software`, async (t) => {
        const page = await open(t, query);
        assert.equal(await showFrames(page, 10), 0);
        await expectNear(t, page, 10);
    });
}

test("SIMD gives trogplay's pixels for 300 random pictures", () => {
    const words = (name) => [project, '--headless', '--frames=300', `--hash=${project}/${name}`];
    run('trogplay', ...words('here'));
    execFileSync('node', [inRepository('build/players/web/trogplay.js'), ...words('web')]);
    const [here, web] = ['here', 'web'].map((name) => fs.readFileSync(`${project}/${name}`, 'utf8'));
    assert.equal(new Set(here.trim().split('\n').map((line) => line.split(' ')[2])).size, 300);
    assert.equal(web, here);
});
