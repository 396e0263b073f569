// Nothing that was done is lost, nothing is done twice, and the page says what is so.
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { checkEach, eventually, read, write } from './driver.js';
import {
    APPLE,
    BACK_APPLE,
    DOOR,
    HERO,
    MEADOW,
    openMeadow,
    placesOf,
    saved,
    shiftClick,
    slowEdits,
} from './meadow.js';

async function shortcutsWorkAfterAnyClick(editor) {
    const { press, click, button, row } = editor;
    await openMeadow(editor);
    await click(HERO);
    await press('ArrowRight');
    await button('Hide layer 1');
    assert.match(await saved(editor), /at = 33 128/);
    await press('Control+z');
    await editor.doubleClick(row('ground'));
    assert.match(await saved(editor), /at = 32 128/);
}

async function whatIsBeingTypedIsSaved(editor) {
    const { page, click, button, field } = editor;
    await openMeadow(editor);
    await click(DOOR);
    await field('Name').click();
    await page.keyboard.type('exit');
    await button('Save');
    await page.getByText('Saved Meadow.TSF').waitFor();
    assert.match(read(MEADOW), /name = "exit"/);
}

async function anOpenFileThatGoesIsAProblem({ page, find }) {
    await find('Door.TOF');
    await find('Day.TLF');
    renameSync('Tiny/Objects/Door.TOF', 'Tiny/Objects/Gate.TOF');
    await page.locator('.problem.error').getByText('Door.TOF').first().waitFor();
    await page.locator('.tab').getByText('Door.TOF').click();
    await page.getByText('moved or deleted on disk').waitFor();
}

async function undoingAReloadAsksBeforeSaving(editor) {
    const { page, press, click, button } = editor;
    await openMeadow(editor);
    await click(HERO);
    await press('ArrowRight');
    await saved(editor);
    appendFileSync(`Tiny/${MEADOW}`, '# theirs\n');
    await page.getByTitle('Undo: Reload from disk').waitFor();
    await press('Control+z');
    await press('Control+z');
    await press('Control+s');
    await button('Cancel', 'dialog');
    assert.match(read(MEADOW), /at = 33 128[^]*# theirs/);
    await press('Control+y');
    await press('Control+y');
    await page.locator('.banner').waitFor({ state: 'detached' });
}

async function redoOutlivesAChangeOnDisk(editor) {
    const { page, press, click, field } = editor;
    await openMeadow(editor);
    await click(HERO);
    await press('ArrowRight');
    await press('ArrowRight');
    appendFileSync(`Tiny/${MEADOW}`, '# theirs\n');
    await page.locator('.banner').waitFor();
    await press('Control+z');
    await press('Control+z');
    await page.reload();
    await page.locator('.banner').waitFor();
    await press('Control+y');
    await press('Control+y');
    await editor.drawn();
    await click(HERO);
    assert.equal(await field('At x').inputValue(), '34');
}

async function unsavedWorkOutlivesItsFolder(editor) {
    await openMeadow(editor);
    await editor.click(HERO);
    await editor.press('ArrowRight');
    const kept = () => readdirSync('Tiny/.trog/unsaved').filter((name) => name.endsWith('.draft'));
    await eventually(() => assert.equal(kept().length, 1));
    await eventually(() => rmSync('Tiny/.trog', { recursive: true }));
    await editor.end('SIGINT');
    assert.match(readFileSync(`Tiny/.trog/unsaved/${kept()[0]}`, 'latin1'), /at = 33 128/);
}

async function severalKeepWhatWasNotTyped(editor) {
    const { page, click, type, field } = editor;
    await openMeadow(editor);
    await click(HERO);
    await shiftClick(editor, DOOR);
    for (const label of ['At y', 'Name', 'Type']) {
        assert.equal(await field(label).inputValue(), '');
        assert.equal(await field(label).getAttribute('placeholder'), 'mixed');
    }
    await type('At x', '296+16');
    await eventually(async () => assert.equal(await field('At x').inputValue(), '312'));
    await type('At x', '1,5');
    await editor.complaint("'1,5' is not a number");
    await type('Rotation', '-(2 + 1) * 15 / .5 + 100');
    const text = await saved(editor);
    assert.deepEqual([...placesOf(text, 'Hero'), ...placesOf(text, 'Door')], ['312 128', '312 192']);
    assert.equal(text.match(/rotation = 10\b/g).length, 2);

    await editor.press('Alt+n');
    await page.keyboard.type('Cave');
    await type('Block w', '1,5', 'dialog');
    await editor.button('Create');
    await page.locator('.complaint').getByText('not a number').waitFor();
}

async function boxesKeepWhatWasMeant(editor) {
    const { page, press, click, type, field } = editor;
    await openMeadow(editor);
    await click(APPLE);
    await type('Value', '296+16');
    await type('Value', '1,5');
    await editor.complaint("'1,5' is not a number");
    await type('Scale x', '2');
    await type('Scale y', '3');
    await field('Scale x').click();
    for (const key of ['Control+a', 'Delete', 'Tab']) {
        await press(key);
    }
    await type('State', 'oops', undefined, 'Escape');
    assert.equal(await page.locator('input:focus').count(), 0);
    assert.match(await saved(editor), /id = 25; at = 224 192; scale = 1 3; var worth = 312 }/);
}

async function aKeyDuringAnOpenSparesTheFileBefore(editor) {
    const { page, click } = editor;
    await openMeadow(editor);
    await click(DOOR);
    // Held until the key has been pressed, however busy the machine is.
    await page.evaluate(async () => {
        const { inTurn } = await import('./core/documents.js');
        inTurn(() => new Promise((resolve) => addEventListener('keyup', resolve, { once: true })));
    });
    await page.locator('#panel-project').getByText('Title.TSF').click();
    await page.locator('#viewport').focus();
    await editor.press('Delete');
    await editor.complaint('Delete: not done');
    assert.equal(await page.locator('.tab.dirty').count(), 0);
}

async function cutTakesObjectsAndKeepsTheirLayers(editor) {
    const { page, press, row, pointAt } = editor;
    await openMeadow(editor);
    await row('ground').click();
    await shiftClick(editor, BACK_APPLE);
    await shiftClick(editor, APPLE);
    await press('Control+x');
    await page.mouse.move(...(await pointAt([64, 32])));
    await press('Control+v');
    const [, back, front] = (await saved(editor)).split('layer ');
    assert.deepEqual([placesOf(back, 'Apple'), placesOf(front, 'Apple')], [['64 32'], ['160 32']]);
    assert.match(front, /row 7 = 1\*16/);
}

async function treesKeepTheirKeys(editor) {
    const { page, press, click, row } = editor;
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
    await openMeadow(editor);
    await click(HERO);
    await row('Meadow.TSF', 'project').click();
    await press('ArrowDown');
    assert.equal(await focused(), 'Title.TSF');
    await press('ArrowLeft');
    await press('ArrowLeft');
    await row('Title.TSF', 'project').waitFor({ state: 'detached' });
    await press('ArrowRight');
    await press('ArrowRight');
    assert.equal(await focused(), 'Ending.TSF');
    for (const key of ['Control+c', 'Control+v', 'Control+x', 'PageDown', 'Delete']) {
        await press(key);
    }
    assert.equal(await page.locator('.tab.dirty').count(), 0);
}

async function aDoubleClickDoesItOnce(editor) {
    const { page, press, click, button, menu, row } = editor;
    await openMeadow(editor);
    await slowEdits(editor);
    await button('Add a layer');
    await editor.doubleClick(page.getByLabel('Delete the layer'));
    assert.equal(await page.locator('.row.layer').count(), 2);

    await row('Layer 2').click();
    await click(DOOR);
    await button('Add component');
    await menu('Script');
    await button('File', 'dialog');
    await editor.doubleClick(page.getByRole('button', { name: 'happy.lua' }));
    await page.locator('dialog .file').getByText('happy.lua').waitFor();
    await editor.doubleClick(page.locator('dialog').getByRole('button', { name: 'Add', exact: true }));
    await page.locator('dialog').waitFor({ state: 'detached' });

    await button('Apple', '#panel-objects');
    await editor.doubleClick([64, 32]);
    for (const keys of ['Control+d', 'Control+d', 'Control+d']) {
        await page.keyboard.press(keys);
    }
    await press('ArrowDown');
    const text = await saved(editor);
    assert.equal(text.match(/happy.lua/g).length, 1);
    assert.deepEqual(placesOf(text, 'Apple').slice(2), ['64 32', '96 32', '128 32', '160 33']);
}

async function theInspectorShowsWhatWasSet(editor) {
    const { page, press, row, field } = editor;
    write('Objects/Hero.TOF', read('Objects/Hero.TOF').replace('speed = 120', 'speed = 0'));
    await openMeadow(editor);
    await press('F5');
    await row('Birdsong', 'live').click();
    const x = field('x', '#panel-inspector');
    for (const [typed, shown] of [
        ['40', '40'],
        ['40+2', '42'],
        ['7*7', '49'],
    ]) {
        await x.click();
        await press('Control+a');
        await page.keyboard.type(typed);
        await press('Enter');
        await eventually(async () => assert.equal(await x.inputValue(), shown));
    }
}

await checkEach(
    shortcutsWorkAfterAnyClick,
    whatIsBeingTypedIsSaved,
    anOpenFileThatGoesIsAProblem,
    undoingAReloadAsksBeforeSaving,
    redoOutlivesAChangeOnDisk,
    unsavedWorkOutlivesItsFolder,
    severalKeepWhatWasNotTyped,
    boxesKeepWhatWasMeant,
    aKeyDuringAnOpenSparesTheFileBefore,
    cutTakesObjectsAndKeepsTheirLayers,
    treesKeepTheirKeys,
    aDoubleClickDoesItOnce,
    theInspectorShowsWhatWasSet,
);
