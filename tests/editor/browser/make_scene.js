// Makes a scene, paints it, places and edits objects, undoes and redoes everything, saves, builds and plays.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { copySample, eventually, read, withEditor } from './driver.js';

const SCENE = 'Scenes/Cellar.TSF';
const WANTED = `troglodyte scene 2

id = 3
name = "Cellar"
orientation = platform
grid = 16
block = 32 32
gravity = 0 900
background = "#202638"
next_id = 5
use Hero = "../Objects/Hero.TOF"
use Apple = "../Objects/Apple.TOF"
tileset 1 = "../Objects/Ground.TOF"

layer 2 {
    tiles ground {
        row 10 = 1*16
        row 11 = 2*16
        row 12 = 2*3 0*2 2*11
        row 13 = 2*16
        row 14 = 2*16
        row 15 = 2*16
    }
    shape { polygon = 352 320 480 320 480 192 384 224 }
    object Hero { id = 1; name = "hero"; at = 64 192 }
    object Apple { id = 2; at = 256 96; rotation = 90; var worth = 5.0 }
    object Apple { id = 4; at = 288 96; rotation = 90; var worth = 5.0 }
}

layer 1
`;

const middleOf = (column, row) => [column * 32 + 16, row * 32 + 16];

async function makeScene({ page, press, button }) {
    await press('Alt+n');
    await page.keyboard.type('Cellar');
    await page.locator('dialog').getByLabel('Grid').selectOption('16');
    await button('Create');
    await page.getByRole('treeitem', { name: 'Cellar.TSF' }).waitFor();
    await page.locator('dialog').waitFor({ state: 'detached' });
    assert.match(read('Levels/Day.TLF'), /Meadow.TSF"\nscene = "..\/Scenes\/Cellar.TSF"\n$/);
}

async function paint({ page, press, button, click, drag, colourAt }) {
    const empty = await colourAt([122, 412]);
    await page.getByRole('tab', { name: 'Tiles' }).click();
    await button('Add tile set');
    await button('Choose');
    const sheet = page.getByLabel('Ground tiles');
    await sheet.click({ position: { x: 10, y: 10 } });
    await drag(middleOf(0, 10), middleOf(15, 10));
    await sheet.click({ position: { x: 60, y: 10 } });
    await press('g');
    await click(middleOf(5, 13));
    await press('e');
    await drag(middleOf(3, 12), middleOf(4, 12));
    assert.notEqual(await colourAt([282, 412]), empty);
    await page.mouse.move(0, 0);
    assert.equal(await colourAt([122, 412]), empty);
}

async function placeObjects({ page, press, button, menu, click, drag, type, drawn }) {
    await page.getByRole('tab', { name: 'Objects' }).click();
    await button('Hero', '#panel-objects');
    await click([66, 190]);
    await type('Name', 'hero');
    await page.getByLabel('Search objects').click();
    await page.keyboard.type('items');
    await page.locator('#panel-objects').getByLabel('Hero').waitFor({ state: 'detached' });
    await button('Apple', '#panel-objects');
    await click([192, 128]);
    await press('v');
    await drawn();
    await drag([208, 144], [270, 115]);
    await press('r');
    await button('Add component');
    await menu('Var');
    await type('Name', 'worth', 'dialog');
    await type('Value', '5.0', 'dialog');
    await button('Add', 'dialog');
    await page.locator('dialog').waitFor({ state: 'detached' });
    await drawn();
    await press('Control+d');
    await press('Delete');
    await drag([200, 60], [300, 150]);
    await press('Control+d');
}

async function drawPolygon({ press, click, drag }) {
    await press('p');
    for (const corner of [
        [352, 320],
        [480, 320],
        [480, 224],
        [352, 320],
    ]) {
        await click(corner);
    }
    await drag([480, 224], [480, 192]);
    await drag([416, 256], [384, 224]);
}

async function play({ page, press, field, type }) {
    await press('F5');
    await page.getByRole('tab', { name: 'Output' }).click();
    await page.getByText('hero landed at y=288').waitFor();
    await press('F6');
    await page.locator('.badge.Paused').waitFor();
    await page.locator('#panel-live').getByRole('treeitem', { name: 'hero' }).click();
    // Tab would leave the page from the last box, and Firefox does not give it back to a driven pointer.
    await type('speed', '0', '#panel-inspector', 'Enter');
    await type('x', '100', '#panel-inspector', 'Enter');
    await type('y', '288', '#panel-inspector', 'Enter');
    await type('speed', '120', '#panel-inspector', 'Enter');
    await press('F7');
    await eventually(async () => assert.equal(await field('x', '#panel-inspector').inputValue(), '102'));
    await press('Shift+F5');
    await page.locator('#viewport').waitFor();
}

copySample();
await withEditor('trogc', async (editor) => {
    const { page, press, button, save } = editor;
    await makeScene(editor);
    const created = read(SCENE);
    await paint(editor);
    await placeObjects(editor);
    await drawPolygon(editor);
    await button('Add a layer');
    await button('Lower the layer');

    let steps = 0;
    for (; await page.getByLabel('Undo').isEnabled(); steps++) {
        await press('Control+z');
    }
    assert.equal(steps, 18);
    assert.equal(await page.locator('.tab.dirty').count(), 0);
    await save();
    assert.equal(read(SCENE), created);
    for (; steps > 0; steps--) {
        await press('Control+Shift+z');
    }
    await save();
    assert.equal(read(SCENE), WANTED);

    await press('Control+b');
    await page.getByText('Built Tiny: 2 packs').waitFor();
    assert.match(
        execSync('trogplay Tiny/Bin/Tiny_L1.TBF --headless --scene Cellar --frames 40').toString(),
        /hero landed at y=288/,
    );
    await play(editor);
    await save();
    assert.equal(read(SCENE), WANTED);
});
