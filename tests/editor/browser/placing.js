// Things land where they were meant to, and stay what they were.
import assert from 'node:assert/strict';
import { checkEach, read, write } from './driver.js';
import { APPLE, BACK_APPLE, DOOR, MEADOW, openMeadow, placesOf, saved, shiftClick } from './meadow.js';

const scene = (name, lines) => `troglodyte scene 2\nid = 7; name = "${name}"\n${lines}\n`;
const GROUND = '"../Objects/Ground.TOF"';

async function openNew({ open, drawn }, name, lines) {
    write(`Scenes/${name}.TSF`, scene(name, lines));
    await open(`${name}.TSF`);
    await drawn();
}

async function paintingStartsOnTheGround(editor) {
    const footing = 'tiles footing { offset = 0 16; row 1 = 1*8 }\ntiles walls { row 2 = 0*7 1; row 3 = 1 }';
    await openNew(
        editor,
        'Shrine',
        `orientation = top_down; grid = 8; tileset 1 = ${GROUND}\nlayer 1 {\n${footing}\ntiles ground { row 1 = 2*3 }\n}`,
    );
    await editor.press('b');
    await editor.page.getByText('into Layer 1: ground').waitFor();
    await editor.click([48, 48]);
    await editor.save();
    assert.match(read('Scenes/Shrine.TSF'), /ground { row 1 = 2 1 2 }/);
}

async function aHiddenLayerTakesNothing(editor) {
    const { page, press, click, button, complaint } = editor;
    const isRefused = async (action) => {
        await action();
        await complaint('Layer 1 is hidden');
        await page.locator('.notice.error').click();
    };
    await openMeadow(editor);
    await click(DOOR);
    await press('Control+c');
    await button('Hide layer 1');
    await isRefused(() => press('PageDown'));
    await editor.row('Layer 1').click();
    await isRefused(() => press('Control+v'));
    await button('Apple', '#panel-objects');
    await isRefused(() => click([64, 32]));
    await press('b');
    await isRefused(() => click([96, 32]));
    await press('m');
    await isRefused(() => editor.drag([32, 32], [96, 96]));
    assert.equal(await page.locator('.tab.dirty').count(), 0);
}

async function pastingFollowsThePointerAndStaysInside(editor) {
    const { press, click, button, menu } = editor;
    await openMeadow(editor);
    await click(DOOR);
    await press('Control+c');
    await click([96, 64], { button: 'right' });
    await menu('Paste');
    assert.deepEqual(placesOf(await saved(editor), 'Door'), ['416 192', '96 64']);
    await editor.open('Title.TSF');
    await button('Edit');
    await menu('Paste');
    await editor.save();
    const [x, y] = placesOf(read('Scenes/Title.TSF'), 'Door')[0].split(' ').map(Number);
    assert.ok(x >= 0 && x < 256 && y >= 0 && y < 256, `at ${x} ${y}`);
}

async function aStampKeepsItsTileOrIsDropped(editor) {
    const { page, press, click } = editor;
    write(
        'Objects/Things.TOF',
        'troglodyte object 2\nname = "Things"\ntileset { image = "../Art/things.png"; tile_size = 32 32 }\n',
    );
    const things = 'orientation = top_down; grid = 8; tileset 1 = "../Objects/Things.TOF"';
    await openMeadow(editor);
    await press('b');
    await click([80, 208], { button: 'right' });
    await openNew(editor, 'Lacking', things);
    await click([16, 16]);
    await editor.complaint('Choose a tile');
    assert.equal(await page.locator('.tab.dirty').count(), 0);
    await openNew(editor, 'Renumbered', `${things}; tileset 101 = ${GROUND}`);
    await page.getByLabel('Ground tiles').waitFor();
    await click([16, 16]);
    await editor.save();
    assert.match(read('Scenes/Renumbered.TSF'), /row 0 = 102\b/);
}

async function hidingAndSelectionFollowTheThing(editor) {
    const { page, press, click, button, row, field } = editor;
    const hidden = () =>
        page.locator('.row.layer.faint').evaluateAll((rows) => rows.map((one) => one.ariaLabel));
    const shapes = 'shape { box = 0 0 64 64 }\nshape { box = 96 0 64 64 }\nshape { box = 192 0 64 64 }';
    await openNew(
        editor,
        'Pile',
        `orientation = top_down; grid = 8\nlayer 1 { name = "low" }\nlayer 2 { name = "high"\n${shapes}\n}`,
    );
    await button('Hide layer 1');
    await row('low').click();
    await button('Raise the layer');
    assert.deepEqual(await hidden(), ['low']);
    await press('Control+z');
    assert.deepEqual(await hidden(), ['low']);
    assert.equal(await row('low').getAttribute('aria-selected'), 'true');
    await button('Delete the layer');
    await button('Add a layer');
    await button('Lower the layer');
    assert.deepEqual(await hidden(), []);

    await click([32, 32]);
    await press('Delete');
    await click([128, 32]);
    await press('Control+z');
    assert.equal(await field('Box x').inputValue(), '96');
    await press('PageDown');
    assert.equal(await field('Box x').inputValue(), '96');
    await editor.save();
    assert.match(read('Scenes/Pile.TSF'), /layer 2 {\s+shape { box = 96 0 64 64 }\s+}/);
}

async function aClickMovesNoShape(editor) {
    const { page, click, drag, pointAt, settle } = editor;
    await openNew(
        editor,
        'Room',
        'orientation = top_down; grid = 8\nlayer 1 { shape { polygon = 37 37 150 37 150 150 } }',
    );
    await drag([130, 60], [200, 20]);
    await click([130, 60]);
    for (const handle of [
        [37, 37],
        [150, 93],
    ]) {
        const [x, y] = await pointAt(handle);
        await page.mouse.move(x, y);
        await page.mouse.down();
        await page.mouse.move(x + 2, y + 1);
        await page.mouse.up();
        await settle();
    }
    assert.equal(await page.locator('.tab.dirty').count(), 0);
    await drag([130, 60], [157, 87]);
    await editor.save();
    assert.match(read('Scenes/Room.TSF'), /polygon = 64 64/);
}

async function drawingSparesTheShapeBefore(editor) {
    const { page, press, click, drag, button, pointAt } = editor;
    await openNew(editor, 'Room', 'orientation = top_down; grid = 8\nlayer 1 { shape { box = 0 0 32 32 } }');
    await click([16, 16]);
    await press('s');
    await press('m');
    const [x, y] = await pointAt([100, 100]);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 2, y + 2);
    await page.mouse.up();
    await press('s');
    await press('p');
    for (const corner of [
        [64, 64],
        [128, 64],
        [192, 192],
    ]) {
        await click(corner);
    }
    await press('Backspace');
    await click([128, 128]);
    await button('Hide layer 1');
    await click([64, 64]);
    await editor.complaint('Layer 1 is hidden');
    await button('Show layer 1');
    await click([64, 64]);
    await press('m');
    await drag([160, 32], [224, 64]);
    await editor.save();
    assert.deepEqual(read('Scenes/Room.TSF').match(/(?<=shape { ).*?(?= })/g), [
        'box = 0 0 32 32',
        'polygon = 64 64 128 64 128 128',
        'box = 160 32 64 32',
    ]);
}

async function undoTakesBackACornerFirst(editor) {
    const { press, click, drag, button } = editor;
    await openNew(editor, 'Room', 'orientation = top_down; grid = 8\nlayer 1 { }');
    await press('p');
    await click([192, 192]);
    await button('Undo');
    await press('m');
    await drag([160, 32], [224, 64]);
    await press('p');
    for (const corner of [
        [64, 64],
        [128, 64],
        [192, 192],
    ]) {
        await click(corner);
    }
    await press('Control+z');
    await click([128, 128]);
    await press('Enter');
    await editor.save();
    assert.deepEqual(read('Scenes/Room.TSF').match(/(?<=shape { ).*?(?= })/g), [
        'box = 160 32 64 32',
        'polygon = 64 64 128 64 128 128',
    ]);
}

async function rowsOfLayersSelectAsInAnyList(editor) {
    const { page, press, row } = editor;
    const selected = () =>
        page
            .locator('#panel-layers [aria-selected=true]')
            .evaluateAll((rows) => rows.map((one) => one.ariaLabel));
    await openMeadow(editor);
    await row('Objects').first().click();
    await row('Door').click();
    await row('hero').click({ modifiers: ['Shift'] });
    assert.deepEqual(await selected(), ['hero', 'Apple', 'Birdsong', 'Door']);
    await press('Shift+ArrowDown');
    await row('Birdsong').click({ modifiers: ['Control'] });
    assert.deepEqual(await selected(), ['Apple', 'Door']);
}

async function theOverviewCoversNoSceneThatFits(editor) {
    const overview = editor.page.locator('#overview');
    await openMeadow(editor);
    assert.ok(await overview.isHidden());
    await editor.click(DOOR);
    await editor.press('f');
    await overview.waitFor();
}

async function commentsGoAlongToAnotherLayer(editor) {
    await openMeadow(editor);
    await editor.click(BACK_APPLE);
    await editor.press('PageUp');
    assert.match(
        await saved(editor),
        /layer 1 {\n}[^]*192 }\n {4}# Behind the hero.*\n {4}object Apple { id = 3;/,
    );
}

async function aLargeFillKeepsItsPattern(editor) {
    const { page, press, click } = editor;
    await openNew(
        editor,
        'Plain',
        `orientation = top_down; grid = 1024; tileset 1 = ${GROUND}\nlayer 1 { tiles ground }`,
    );
    await press('g');
    const sheet = page.getByLabel('Ground tiles');
    await sheet.hover({ position: { x: 10, y: 10 } });
    await page.mouse.down();
    await sheet.hover({ position: { x: 60, y: 10 } });
    await page.mouse.up();
    await click([16384, 16384]);
    await editor.save();
    const rows = read('Scenes/Plain.TSF').match(/(?<=row \d+ =).*/g);
    assert.equal(rows.length, 1024);
    assert.deepEqual([...new Set(rows)], [rows[0].slice(0, 4).repeat(512)]);
    assert.match(rows[0], /^( 1 2| 2 1)/);
}

async function aUseGoesWithItsLastObject(editor) {
    const { press, click } = editor;
    write('Scripts/meadow.lua', 'return { start = function() game.spawn("Door", 0, 0) end }\n');
    const before = read(MEADOW);
    await openMeadow(editor);
    await click([300, 64]);
    await shiftClick(editor, DOOR);
    await shiftClick(editor, APPLE);
    await press('Delete');
    assert.deepEqual((await saved(editor)).match(/(?<=^use )\w+/gm), ['Apple', 'Door', 'Hero']);
    await press('Control+z');
    assert.equal(await saved(editor), before);
}

await checkEach(
    paintingStartsOnTheGround,
    aHiddenLayerTakesNothing,
    pastingFollowsThePointerAndStaysInside,
    aStampKeepsItsTileOrIsDropped,
    hidingAndSelectionFollowTheThing,
    aClickMovesNoShape,
    drawingSparesTheShapeBefore,
    undoTakesBackACornerFirst,
    rowsOfLayersSelectAsInAnyList,
    theOverviewCoversNoSceneThatFits,
    commentsGoAlongToAnotherLayer,
    aLargeFillKeepsItsPattern,
    aUseGoesWithItsLastObject,
);
