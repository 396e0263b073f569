// Works on files that exist. The trogc here has one row more in a field table, and the same page: see editor.mk.
import assert from 'node:assert/strict';
import { appendFileSync, writeFileSync } from 'node:fs';
import { copySample, eventually, read, withEditor } from './driver.js';

const MEADOW = 'Scenes/Meadow.TSF';
const MARKUP = '<img src=x onerror=alert(1)>';

async function moveOneLine({ page, open, drawn, drag, save }) {
    const before = read(MEADOW);
    await open('Meadow.TSF');
    await drawn();
    await drag([48, 144], [112, 80]);
    await page.reload();
    await page.locator('.tab.dirty[aria-selected=true]').waitFor();
    await save();
    assert.equal(read(MEADOW), before.replace('at = 32 128', 'at = 96 64'));
}

async function snapToObject({ press, drawn, drag, field }) {
    await drawn();
    await press('s');
    await press('Shift+s');
    await drag([112, 80], [206, 141]);
    assert.equal(await field('At x').inputValue(), '192');
    await press('Control+z');
}

async function useNewRow({ page, press, field, type, save }) {
    await page.getByRole('heading', { name: 'Light' }).waitFor();
    assert.equal(await field('Glow').getAttribute('aria-valuemax'), '90');
    await field('Glow').press('ArrowUp');
    assert.equal(await field('Glow').inputValue(), '5');
    await press('Control+z');
    assert.ok(await field('Id').isDisabled());
    await type('Glow', '95');
    await page.locator('.notice.error').waitFor();
    await eventually(async () => assert.equal(await field('Glow').inputValue(), '0'));
    await type('Glow', '35');
    await save();
    assert.match(read(MEADOW), /object Hero \{ id = 1; glow = 35; name/);
}

async function meetChangedFile({ page, press, button, type }) {
    await type('Name', MARKUP);
    await page.locator('.subject').getByText(MARKUP).waitFor();
    appendFileSync(`Tiny/${MEADOW}`, '# theirs\n');
    await press('Control+s');
    await button('Cancel');
    assert.match(read(MEADOW), /# theirs/);
    await button('Reload from disk');
    await page.locator('.banner').waitFor({ state: 'detached' });
}

async function findCulprit({ page, press, click, type, open }) {
    await click([112, 80]);
    await type('Type', 'Nobody');
    await press('Escape');
    await open('Day.TLF');
    await page.locator('#panel-problems').getByText('Nobody').first().click();
    await page.locator('.subject').getByText('#1 in layer 2').waitFor();
    await press('Control+z');
    await page.getByText('No problems.').waitFor();
}

async function hideLayer({ button, colourAt }) {
    const [sky, ground] = [await colourAt([400, 20]), await colourAt([240, 240])];
    assert.notEqual(ground, sky);
    await button('Hide layer 2');
    assert.equal(await colourAt([240, 240]), sky);
    await button('Show layer 2');
}

async function changeComponents({ page, button, doubleClick, menu, open, save }) {
    const before = read('Objects/Apple.TOF');
    await page.locator('#panel-project').getByRole('treeitem', { name: 'Objects' }).click();
    await open('Apple.TOF');
    await button('Remove collider');
    await button('Add component');
    await menu('Script');
    await button('File', 'dialog');
    await doubleClick(page.getByRole('button', { name: 'happy.lua' }));
    await page.locator('dialog .file').getByText('happy.lua').waitFor();
    await button('Add', 'dialog');
    await page.locator('dialog').waitFor({ state: 'detached' });
    await save();
    assert.equal(
        read('Objects/Apple.TOF'),
        `${before.replace(/collider.*\n/, '')}script "../Scripts/happy.lua"\n`,
    );
}

async function viewLinkedMap({ page, press, open, drag, colourAt }) {
    await open('Linked.TSF');
    await page.getByText('read-only here').waitFor();
    assert.notEqual(await colourAt([16, 48]), await colourAt([16, 16]));
    await press('b');
    await drag([16, 16], [80, 16]);
    assert.ok(await page.getByLabel('Paint tiles').isDisabled());
    assert.ok(await page.getByLabel('Undo').isDisabled());
}

async function paintIsometric({ page, press, open, click, save, colourAt }) {
    await open('Slanted.TSF');
    const empty = await colourAt([80, 48]);
    await press('b');
    await click([80, 48]);
    await page.mouse.move(0, 0);
    await save();
    assert.match(read('Scenes/Slanted.TSF'), /row 1 = 0\*2 1/);
    assert.notEqual(await colourAt([72, 56]), empty);
}

async function makeLevel({ page, button }) {
    await button('New level…');
    await page.keyboard.type('Attic');
    await page.getByLabel('First scene').selectOption('Scenes/Slanted.TSF');
    await button('Create');
    await page.locator('dialog').waitFor({ state: 'detached' });
    assert.match(read('Levels/Attic.TLF'), /name = "Attic"\s+scene = "..\/Scenes\/Slanted.TSF"/);
    assert.match(read('Tiny.TPF'), /Night.TLF"\nlevel = "Levels\/Attic.TLF"\n/);
}

copySample();
writeFileSync('Tiny/Scenes/Linked.TSF', 'troglodyte scene 2\nid = 9\nname = "Linked"\nmap = "room.tmx"\n');
writeFileSync(
    'Tiny/Scenes/room.tmx',
    `<map orientation="orthogonal" width="3" height="2" tilewidth="32" tileheight="32">
<tileset firstgid="1" name="g" tilewidth="32" tileheight="32" tilecount="2" columns="2">
<image source="../Art/ground.png" width="64" height="32"/></tileset>
<layer name="a" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer></map>`,
);
writeFileSync(
    'Tiny/Scenes/Slanted.TSF',
    `troglodyte scene 2
id = 8; name = "Slanted"; orientation = isometric; grid = 8; block = 64 32
tileset 1 = "../Objects/Ground.TOF"
`,
);
await withEditor(`${process.env.TROG_BUILD}/new-row/trogc`, async (editor) => {
    const steps = [
        moveOneLine,
        snapToObject,
        useNewRow,
        meetChangedFile,
        hideLayer,
        findCulprit,
        changeComponents,
        viewLinkedMap,
        paintIsometric,
        makeLevel,
    ];
    for (const step of steps) {
        await step(editor);
    }
});
