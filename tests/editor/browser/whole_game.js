// From `trogc new` to an exported game, without leaving the editor.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { MOSS, dropFile, mossSheet, png } from './art.js';
import { eventually, read, withEditor } from './driver.js';

const SIDE = 16;
const closed = (page) => page.locator('dialog').waitFor({ state: 'detached' });

async function addArt({ page, button, menu }) {
    writeFileSync('moss.png', mossSheet(SIDE));
    await button('File');
    await menu('Add art or sounds');
    await page.locator('#chooser').setInputFiles('moss.png');
    await page.getByText('Added Art/moss.png').waitFor();
    await dropFile(
        page.locator('#viewport'),
        'orb.png',
        png(8, 8, () => [255, 200, 0, 255]),
    );
    await page.getByText('Added Art/orb.png').waitFor();
    await dropFile(page.locator('#viewport'), 'chime.wav', readFileSync('Tiny/Audio/gem.wav'));
    await page.getByText('Added Audio/chime.wav').waitFor();
}

async function newObject({ page, button, menu }, name) {
    await button('File');
    await menu('New object');
    await page.keyboard.type(name);
    await page.keyboard.press('Enter');
    await closed(page);
}

async function chooseFile({ page, button }, label, name) {
    await button(label, 'dialog');
    await page.keyboard.type(name);
    await button('Choose', 'dialog.wide');
    await page.locator('dialog').getByText(name).waitFor();
}

async function addPart({ page, button, menu }, part, fill) {
    await button('Add component');
    await menu(part);
    await fill();
    await button('Add', 'dialog');
    await closed(page);
}

async function makeScriptedObject(actions) {
    const { page, button, menu, press, type, save } = actions;
    await newObject(actions, 'Orb');
    await addPart(actions, 'Sprite', () => chooseFile(actions, 'Image', 'orb.png'));
    await addPart(actions, 'Sound', async () => {
        await type('Name', 'chime', 'dialog');
        await chooseFile(actions, 'File', 'chime.wav');
    });
    await button('File');
    await menu('New script');
    await button('Create');
    await closed(page);
    await page.locator('#code').getByText('script.start').waitFor();
    await page
        .locator('.CodeMirror-line')
        .nth(2)
        .click({ position: { x: 400, y: 8 } });
    await page.keyboard.type('\nself:play("chime")\nprint("an orb at " .. self.x)\nprnt("twice")');
    await page.locator('.at-line').getByText('prnt').waitFor();
    const [, number] = /(\d+)\s*prnt\("twice/.exec(
        await page.locator('.CodeMirror-code > :has(.at-line)').textContent(),
    );
    assert.equal(number, '6');
    await press('Control+d');
    await page.locator('.at-line').waitFor({ state: 'detached' });
    await save();
    assert.match(read('Scripts/orb.lua'), /start\(self\)\n {4}self:play\("chime"\)\n {4}print\(.*\)\nend\n/);
}

async function makeTileSet(actions) {
    await newObject(actions, 'Moss');
    await addPart(actions, 'Tileset', async () => {
        await chooseFile(actions, 'Image', 'moss.png');
        await actions.type('Tile size w', String(SIDE), 'dialog');
        await actions.type('Tile size h', String(SIDE), 'dialog');
    });
    await actions.save();
}

async function markTerrain({ page, button }) {
    await button('Add terrain');
    await page.keyboard.type('Moss');
    const { x, y, width } = await page.getByLabel('Marks').boundingBox();
    for (let tile = 1; tile < 16; tile++) {
        for (const quarter of [0, 1, 2, 3].filter((bit) => (tile >> bit) & 1)) {
            const halves = [2 * (tile % 4) + (quarter % 2), 2 * (tile >> 2) + (quarter >> 1)];
            await page.mouse.click(x + ((halves[0] + 0.5) * width) / 8, y + ((halves[1] + 0.5) * width) / 8);
        }
    }
    await page.keyboard.press('Escape');
    await page.getByText('Press Add to keep your changes').waitFor();
    await button('Add', 'dialog');
    await closed(page);
    assert.match(read('Objects/Moss.TOF'), /tile 6 { corners = 0 1 1 0 }/);
}

async function paintSecondScene(actions) {
    const { page, press, button, drag, click, open, colourAt } = actions;
    await open('Start.TSF');
    await press('Alt+n');
    await page.keyboard.type('Second');
    await page.locator('dialog').getByLabel('Grid').selectOption('16');
    await button('Create');
    await closed(page);
    await page.getByRole('tab', { name: 'Tiles' }).click();
    await button('Add tile set');
    await page.keyboard.type('Moss');
    await button('Choose');
    await markTerrain(actions);
    await drag([2 * SIDE, 8 * SIDE], [5 * SIDE, 8 * SIDE]);
    await click([5 * SIDE, 7 * SIDE]);
    await page.getByRole('tab', { name: 'Objects' }).click();
    await page.locator('#panel-objects').getByRole('button', { name: 'Orb' }).click();
    await click([3 * SIDE, 4 * SIDE]);
    assert.equal(await colourAt([3.2 * SIDE, 8.2 * SIDE]), MOSS.join());
}

async function rename({ page, row, button }) {
    await row('Second.TSF', 'project').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Rename or move' }).click();
    await page.locator('dialog').getByText('Levels/First.TLF:5').waitFor();
    await page.keyboard.type('Grotto');
    await button('Apply');
    await closed(page);
    await page.locator('.tab.dirty[aria-selected=true]').getByText('Grotto.TSF').waitFor();
    assert.match(read('Levels/First.TLF'), /Scenes\/Grotto.TSF/);
    assert.ok(!existsSync('Tiny/Scenes/Second.TSF'));
}

async function play({ page, press }) {
    await press('F5');
    await page.getByRole('tab', { name: 'Output' }).click();
    await page.getByText('an orb at 48').waitFor();
    await page.getByText(/^Grotto · frame [1-9]/).waitFor();
    await press('Shift+F5');
}

async function exportIt({ page, button, menu }) {
    await button('File');
    await menu('Export');
    await button('Export', 'dialog');
    await page.getByText('Exported the game for linux').waitFor({ timeout: 120000 });
    await button('Close', 'dialog');
    await eventually(() =>
        assert.match(
            read('Scenes/Grotto.TSF'),
            /row 6 = 0\*4 9 5\s+row 7 = 0 9 13\*2 15 6\s+row 8 = 0 3 4\*3 2\n/,
        ),
    );
    const printed = execSync('Tiny/Export/linux/Tiny --headless --scene Grotto --frames 2', {
        encoding: 'utf8',
    });
    assert.match(printed, /an orb at 48/);
}

execSync('rm -rf Tiny && trogc new Tiny');
await withEditor('trogc', async (actions) => {
    for (const step of [addArt, makeScriptedObject, makeTileSet, paintSecondScene, rename, play, exportIt]) {
        await step(actions);
    }
});
