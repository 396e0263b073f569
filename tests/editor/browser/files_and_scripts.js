// The tree's commands, dropped files, and scripts.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dropFile, mossSheet } from './art.js';
import { checkEach, eventually, read, write } from './driver.js';

const closed = (page) => page.locator('dialog').waitFor({ state: 'detached' });
const shownScript = (page) =>
    page.evaluate(() => document.querySelector('.CodeMirror').CodeMirror.getValue());

async function aMoveIsUndoneEverywhere({ page, open, row, press, button, click, find }) {
    const original = read('Scenes/Meadow.TSF');
    await open('Meadow.TSF');
    await click([240, 208]);
    await press('ArrowRight');
    await row('Objects', 'project').click();
    await press('F2');
    await page.locator('dialog').getByText('Scenes/Meadow.TSF:12').waitFor();
    await page.keyboard.type('Things\n');
    await closed(page);
    assert.equal(read('Scenes/Meadow.TSF'), original.replaceAll('Objects/', 'Things/'));
    await find('Meadow.TSF');
    await press('Control+z');
    await button('Undo everywhere');
    await eventually(() => assert.equal(read('Scenes/Meadow.TSF'), original));
    await closed(page);
    await press('Control+z');
    await page.locator('.tab.dirty').waitFor({ state: 'detached' });
}

/** Firefox's driver starts no drag of an element, so there the events are sent. */
async function dragOnto(source, target) {
    if (process.env.TROG_BROWSER !== 'firefox') {
        return source.dragTo(target);
    }
    return source.evaluate(
        (from, to) => {
            const dataTransfer = new DataTransfer();
            from.dispatchEvent(new DragEvent('dragstart', { dataTransfer, bubbles: true }));
            to.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
        },
        await target.elementHandle(),
    );
}

async function aFileIsDraggedToAFolder({ page, row, button }) {
    await dragOnto(row('Meadow.TSF', 'project'), row('Levels', 'project'));
    await button('Apply');
    await closed(page);
    assert.match(read('Levels/Day.TLF'), /scene = "Meadow.TSF"/);
}

async function aScriptThatNothingUsesIsChecked({ page, button, menu }) {
    await button('File');
    await menu('New script');
    await page.locator('dialog').getByLabel('Add to').selectOption('(nothing)');
    await button('Create');
    await page.locator('.complaint').getByText('Scripts/title.lua exists already').waitFor();
    await page.locator('dialog').getByLabel('Name').fill('spare');
    await button('Create');
    await closed(page);
    await page.keyboard.type('local = 5\n');
    await page.locator('.at-line.error').first().waitFor();
}

async function aDeletedFileComesBack({ page, open, press, button, menu }) {
    const original = read('Scenes/Meadow.TSF');
    await open('Meadow.TSF');
    await press('Delete');
    await page.locator('dialog').getByText('Levels/Day.TLF:5').waitFor();
    await button('Delete', 'dialog');
    await closed(page);
    assert.ok(!existsSync('Tiny/Scenes/Meadow.TSF'));
    await page.locator('.problem').getByText('Meadow.TSF').first().waitFor();
    await button('File');
    await menu('Restore deleted files');
    await button('Restore');
    await page.getByText('No problems.').waitFor();
    assert.equal(read('Scenes/Meadow.TSF'), original);
}

async function aDropReplacesNothingUnasked({ page, button, row, complaint }) {
    const old = readFileSync('Tiny/Art/ground.png');
    await dropFile(page.locator('#viewport'), 'ground.png', mossSheet(32));
    await button('Cancel', 'dialog');
    await dropFile(page.locator('#viewport'), 'notes.png', Buffer.from('no picture'));
    await complaint('notes.png was not added');
    assert.deepEqual(readFileSync('Tiny/Art/ground.png'), old);
    await dropFile(page.locator('#viewport'), 'ground.png', mossSheet(32));
    await button('Replace', 'dialog');
    await page.getByText('Added Art/ground.png').waitFor();
    assert.deepEqual(readFileSync('Tiny/Art/ground.png'), mossSheet(32));
    await dropFile(row('Levels', 'project'), 'a #1 ü%.png', old);
    await page.getByText('Added Levels/a #1 ü%.png').waitFor();
}

async function aScriptKeepsItsBytesAndItsHistory({ page, find, press, save, settle }) {
    const original = '\ufeff-- é\r\nreturn {}\r\n';
    write('Scripts/door.lua', original);
    await find('door.lua');
    await page
        .locator('.CodeMirror-line')
        .first()
        .click({ position: { x: 400, y: 8 } });
    await page.keyboard.type('!\n-- "value": 5.0, {"float":5}');
    await settle();
    await page.reload();
    await page.locator('#code').getByText('float').click();
    await save();
    assert.equal(read('Scripts/door.lua'), '\ufeff-- é!\r\n-- "value": 5.0, {"float":5}\r\nreturn {}\r\n');
    while (await page.getByRole('button', { name: 'Undo' }).isEnabled()) {
        await press('Control+z');
    }
    assert.equal(await shownScript(page), '-- é\nreturn {}\n');
    await save();
    assert.equal(read('Scripts/door.lua'), original);
}

async function aScriptFollowsTheDiskUnlessItHasChanges({ page, find, press, button }) {
    await find('door.lua');
    write('Scripts/door.lua', 'return {} -- theirs\n');
    await page.locator('#code').getByText('theirs').click();
    await press('End');
    await page.keyboard.type(' and mine');
    await page.locator('.tab.dirty').waitFor();
    write('Scripts/door.lua', 'return {} -- again\n');
    await page.getByText('Another program has changed door.lua').waitFor();
    await press('Control+s');
    await button('Cancel', 'dialog');
    assert.equal(await shownScript(page), 'return {} -- theirs and mine\n');
    assert.equal(read('Scripts/door.lua'), 'return {} -- again\n');
}

async function aScriptKeepsMixedLineEndsAndTakesAnyPaste({ page, find, press, save, settle }) {
    write('Scripts/door.lua', '-- a\r\n-- b\n-- c\r\nreturn {}\n');
    await find('door.lua');
    await page.locator('#code').getByText('-- b').click();
    await press('End');
    // A null character, then an emoji in two halves, which the drivers do not type alike.
    for (const unit of [0, 0xd83d, 0xde00]) {
        await page.evaluate(
            (code) =>
                document.querySelector('.CodeMirror').CodeMirror.replaceSelection(String.fromCharCode(code)),
            unit,
        );
        await settle();
    }
    await page.keyboard.type('\n-- more');
    await settle();
    await save();
    assert.equal(read('Scripts/door.lua'), '-- a\r\n-- b\ufffd😀\n-- more\n-- c\r\nreturn {}\n');
}

async function typingThatWentAstrayIsNotCalledSaved({ page, find, press, complaint }) {
    await find('door.lua');
    await page.locator('.CodeMirror-line').first().click();
    await press('Control+Home');
    await page.evaluate(() => {
        const { fetch } = window;
        window.fetch = (address, options) => {
            if (address !== 'api/type') {
                return fetch(address, options);
            }
            window.fetch = fetch;
            return Promise.reject(new TypeError('lost'));
        };
    });
    await press('Enter');
    await press('Control+s');
    await complaint('door.lua is not saved');
    await press('Enter');
    await press('Control+s');
    await eventually(() => assert.match(read('Scripts/door.lua'), /^\n\n\S/));
}

async function aNewScriptStaysInItsFolder({ page, button, menu, complaint }) {
    await button('File');
    await menu('New script');
    await page.locator('dialog').getByLabel('Name').fill('../up');
    await button('Create');
    await complaint('not a path within the project');
    assert.ok(!existsSync('Tiny/up.lua'));
}

async function whatWasCutSurvivesARename({ page, open, row, press, click, save }) {
    const objects = () => read('Scenes/Meadow.TSF').match(/^\s*object /gm).length;
    const count = objects();
    await open('Meadow.TSF');
    await row('Objects').first().click();
    await row('Door').click();
    await press('Control+x');
    await save();
    assert.equal(objects(), count - 1);
    await row('Objects', 'project').click();
    await press('F2');
    await page.locator('dialog').waitFor();
    await page.keyboard.type('Things\n');
    await closed(page);
    await click([100, 40]);
    await press('Control+v');
    await save();
    assert.equal(objects(), count);
}

async function aRefusalNamesTheFileAtFault({ page, row, press, button, menu, complaint }) {
    write('Scripts/door.lua', '\nlocal = 5\n');
    await row('Objects', 'project').click();
    await press('F2');
    await page.locator('dialog').waitFor();
    await page.keyboard.type('Things\n');
    await complaint('Scripts/door.lua');
    await button('Cancel', 'dialog');
    await button('File');
    await menu('Export');
    await button('Export', 'dialog');
    await complaint('The export failed: Scripts/door.lua:2');
}

await checkEach(
    aMoveIsUndoneEverywhere,
    aFileIsDraggedToAFolder,
    aScriptThatNothingUsesIsChecked,
    aDeletedFileComesBack,
    aDropReplacesNothingUnasked,
    aScriptKeepsItsBytesAndItsHistory,
    aScriptFollowsTheDiskUnlessItHasChanges,
    aScriptKeepsMixedLineEndsAndTakesAnyPaste,
    typingThatWentAstrayIsNotCalledSaved,
    aNewScriptStaysInItsFolder,
    whatWasCutSurvivesARename,
    aRefusalNamesTheFileAtFault,
);
