// What the editor shows and plays beyond a still picture.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { mossSheet } from './art.js';
import { checkEach, eventually, read, write } from './driver.js';

const MIDDLE = 1024;
const pixelsOf = (locator) =>
    locator.evaluate((canvas) => [
        ...canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data,
    ]);

/** Waits until a point of the scene has had that many colours. */
async function showsColours({ colourAt }, ground, count) {
    const seen = new Set();
    await eventually(async () => assert.equal(seen.add(await colourAt(ground)).size, count));
}

async function animationsPlayInTheirObjectsFile(actions) {
    const animations = 'animation still { frames = 0 }; animation flash { frames = 0 15; fps = 3 }';
    writeFileSync('Tiny/Art/moss.png', mossSheet(32));
    write(
        'Objects/Apple.TOF',
        `troglodyte object 2\nsprite { image = "../Art/moss.png"; frame_size = 32 32; ${animations} }\n`,
    );
    await actions.find('Apple.TOF');
    await actions.page.getByLabel('Shown animation').selectOption('flash');
    await showsColours(actions, [MIDDLE + 9.5, MIDDLE + 9.5], 2);
}

async function burstsRepeatAndLightsShine({ find, colourAt }) {
    const burst = 'emitter puff { count = 5; life = 1; size = 40; color = "#ff0000"; depth = glow }';
    write('Objects/Apple.TOF', `troglodyte object 2\nlight { radius = 40; offset = 50 50 }\n${burst}\n`);
    await find('Apple.TOF');
    await eventually(async () => assert.match(await colourAt([MIDDLE + 9.5, MIDDLE + 9.5]), /^2\d\d,\d\d?,/));
    const [near, far] = [
        await colourAt([MIDDLE + 50.5, MIDDLE + 50.5]),
        await colourAt([MIDDLE + 70.5, MIDDLE + 1.5]),
    ];
    assert.ok(parseInt(near) > 2 * parseInt(far), `${near} against ${far}`);
}

async function particlesMoveInASceneWhenAsked(actions) {
    write(
        'Objects/Birdsong.TOF',
        `${read('Objects/Birdsong.TOF')}emitter fog { rate = 30; size = 60; color = "#ff0000" }\n`,
    );
    await actions.open('Meadow.TSF');
    assert.equal(await actions.colourAt([310, 78]), '92,148,252,255');
    await actions.button('Preview motion and light');
    await eventually(async () => assert.equal(await actions.colourAt([310, 78]), '255,0,0,255'));
    await actions.button('Preview motion and light');
}

async function anAsepriteSpriteHasAThumbnail({ page }) {
    cpSync(
        new URL('../../fuzz/seeds/aseprite/layers.aseprite', import.meta.url).pathname,
        'Tiny/Art/a.aseprite',
    );
    write('Objects/Drawn.TOF', 'troglodyte object 2\nsprite { aseprite = "../Art/a.aseprite" }\n');
    const canvas = page.locator('#panel-objects').getByRole('button', { name: 'Drawn' }).locator('canvas');
    await eventually(async () => assert.ok((await pixelsOf(canvas)).some(Boolean)));
}

async function aLinkedMapHasAWireframe({ page, find, press, drawn }) {
    const tile =
        '<tile id="0"><objectgroup><object x="4" y="4" width="20" height="20"/></objectgroup></tile>';
    const set = `<tileset firstgid="1" name="a" tilewidth="32" tileheight="32"><image source="../Art/ground.png"/>${tile}</tileset>`;
    const layer = '<layer name="ground"><data encoding="csv">1,0,0,1</data></layer>';
    write('Scenes/m.tmx', `<map width="2" height="2" tilewidth="32" tileheight="32">${set}${layer}</map>`);
    write('Scenes/Linked.TSF', 'troglodyte scene 2\nid = 9\nname = "Linked"\nmap = "m.tmx"\n');
    const picture = () =>
        drawn().then(() => page.locator('#viewport').evaluate((canvas) => canvas.toDataURL()));
    await find('Linked.TSF');
    await press('n');
    const plain = await eventually(async () => {
        const first = await picture();
        assert.ok(first === (await picture()));
        return first;
    });
    await press('w');
    assert.ok((await picture()) !== plain);
    await press('w');
    await press('n');
}

async function playIsHeard({ page, open, press }) {
    await page.evaluate(() => {
        const { start } = AudioBufferSourceNode.prototype;
        window.loudest = 0;
        AudioBufferSourceNode.prototype.start = function (when) {
            window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
            start.call(this, when);
        };
    });
    write('Objects/Birdsong.TOF', read('Objects/Birdsong.TOF').replace('; radius = 200', ''));
    await open('Meadow.TSF');
    await press('F5');
    await page.waitForFunction(() => window.loudest > 0.01 && window.loudest <= 1);
    await press('Shift+F5');
}

await checkEach(
    animationsPlayInTheirObjectsFile,
    burstsRepeatAndLightsShine,
    particlesMoveInASceneWhenAsked,
    anAsepriteSpriteHasAThumbnail,
    aLinkedMapHasAWireframe,
    playIsHeard,
);
