// Makes scenes of hexagons and of diamonds, and paints them.
import assert from 'node:assert/strict';
import { copySample, read, withEditor } from './driver.js';

const rowsOf = (name) => read(`Scenes/${name}.TSF`).match(/row .*/g);

async function makeScene({ page, press, button }, name, choices) {
    await press('Alt+n');
    await page.keyboard.type(name);
    const dialog = page.locator('dialog');
    assert.equal(await dialog.getByLabel('Stagger axis').count(), 0);
    for (const [label, choice] of Object.entries({ Grid: '8', ...choices })) {
        await dialog.getByLabel(label).selectOption(choice);
    }
    assert.equal(await dialog.getByLabel('Hex side').count(), choices.Orientation === 'hexagonal' ? 1 : 0);
    await button('Create');
    await page.getByRole('treeitem', { name: `${name}.TSF` }).waitFor();
    await dialog.waitFor({ state: 'detached' });
    await page.getByRole('tab', { name: 'Tiles' }).click();
    await button('Add tile set');
    await button('Choose');
}

/** Drags over the sheet's first two tiles, or clicks one. */
async function chooseTiles({ page }, first, last = first) {
    const sheet = page.getByLabel('Ground tiles');
    await sheet.hover({ position: { x: 10 + 50 * first, y: 10 } });
    await page.mouse.down();
    // As when art arrives in the middle of the drag.
    await page.evaluate(async () => {
        (await import('./core/state.js')).emit('art');
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
    });
    await sheet.hover({ position: { x: 10 + 50 * last, y: 10 } });
    await page.mouse.up();
}

async function paintHexagons(editor) {
    const { press, click, drag, save, colourAt } = editor;
    const middleOf = (column, row) => [column * 32 + (row % 2 ? 32 : 16), row * 24 + 16];
    await makeScene(editor, 'Hive', { Orientation: 'hexagonal' });
    const empty = await colourAt(middleOf(0, 1));
    await chooseTiles(editor, 0);
    // Within the box around column 1 of row 2, but beside its tip.
    await click([35, 50]);
    await drag(middleOf(4, 0), middleOf(6, 4));
    await save();
    assert.deepEqual(rowsOf('Hive'), [
        'row 0 = 0*4 1',
        'row 1 = 1 0*3 1',
        'row 2 = 0*5 1',
        'row 3 = 0*5 1',
        'row 4 = 0*6 1',
    ]);
    assert.notEqual(await colourAt(middleOf(0, 1)), empty);

    // The line is joined only through hexagons' edges.
    await press('g');
    await chooseTiles(editor, 1);
    await click(middleOf(4, 0));
    // Turned once, a pair runs down to the right from an even row and from an odd one.
    await press('b');
    await chooseTiles(editor, 0, 1);
    await press('r');
    await click(middleOf(0, 6));
    await click(middleOf(2, 5));
    await press('r');
    await click(middleOf(6, 6));
    await save();
    assert.deepEqual(rowsOf('Hive'), [
        'row 0 = 0*4 2',
        'row 1 = 1 0*3 2',
        'row 2 = 0*5 2',
        'row 3 = 0*5 2',
        'row 4 = 0*6 2',
        'row 5 = 0*2 1d',
        'row 6 = 1d 0*2 2d 0*2 1t',
        'row 7 = 2d 0*4 2t',
    ]);
}

async function paintDiamonds(editor) {
    const { press, click, save } = editor;
    const middleOf = (column, row) => [column * 16 + 16, row * 32 + (column % 2 ? 16 : 32)];
    await makeScene(editor, 'Quilt', {
        Orientation: 'staggered',
        'Stagger axis': 'x',
        'Stagger index': 'even',
    });
    assert.match(
        read('Scenes/Quilt.TSF'),
        /orientation = staggered[^]*stagger_axis = x\nstagger_index = even/,
    );
    await chooseTiles(editor, 0, 1);
    await click(middleOf(0, 0));
    await click(middleOf(5, 0));
    await press('x');
    await click(middleOf(1, 4));
    // The next cell down touches this one only at a corner.
    await chooseTiles(editor, 0);
    await click(middleOf(0, 1));
    await press('g');
    await chooseTiles(editor, 1);
    await click(middleOf(0, 0));
    await save();
    assert.deepEqual(rowsOf('Quilt'), ['row 0 = 2 0*4 1 2', 'row 1 = 1 2', 'row 3 = 0*2 1h', 'row 4 = 0 2h']);
}

copySample();
await withEditor('trogc', async (editor) => {
    await paintHexagons(editor);
    await paintDiamonds(editor);
});
