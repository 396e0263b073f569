// A problem leads to its culprit, and new scenes and levels are ready to play.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { checkEach, eventually, read, write } from './driver.js';
import { APPLE, HERO, MEADOW, openMeadow } from './meadow.js';

/** Spoils a file, clicks the problem, and checks what is marked. */
async function follow({ page }, file, [good, bad], message, marked) {
    const before = read(file);
    write(file, before.replace(good, bad));
    await page.locator('#panel-problems .problem').filter({ hasText: message }).first().click();
    await eventually(async () => {
        const culprit = page.locator('.culprit, #code:not([hidden]) .CodeMirror-activeline:has(.at-line)');
        const values = await culprit
            .locator('input')
            .evaluateAll((inputs) => inputs.map((input) => input.value));
        assert.match(`${await culprit.textContent()} ${values}`, marked);
        assert.ok(await culprit.isVisible());
    });
    if (await page.locator('dialog').count()) {
        await page.keyboard.press('Escape');
    }
    write(file, before);
}

async function aClickMarksTheCulprit(editor) {
    await follow(editor, MEADOW, ['Door.TOF', 'Dour.TOF'], 'Dour', /Dour.TOF/);
    await follow(editor, 'Objects/Door.TOF', ['things.png', 'thongs.png'], 'thongs', /^Image.*thongs.png/);
    await follow(editor, 'Objects/Apple.TOF', ['crunch.wav', 'munch.wav'], 'munch', /^File.*munch.wav/);
    await follow(editor, 'Levels/Day.TLF', ['Meadow.TSF', 'Field.TSF'], 'Field', /^2Field.TSF/);
    await follow(editor, 'Scripts/door.lua', [/\n/, '\nlocal = 5\n'], 'door.lua:2', /^2local = 5/);
    await follow(editor, 'Objects/Hero.TOF', ['speed = 120', 'speed = "120'], 'Hero.TOF:5', /^5var speed/);
    await follow(editor, 'Art/ground.png', [/.*/s, 'no picture'], 'ground.png', /^Image.*ground.png/);
}

async function aHiddenCulpritIsShown(editor) {
    await openMeadow(editor);
    await editor.button('Hide layer 1');
    await follow(editor, MEADOW, ['worth = 100', 'worth = 1; script "lost.lua"'], 'lost.lua', /lost.lua/);
    await editor.page.getByLabel('Hide layer 1').waitFor();
    await editor.page.locator('#panel-layers [aria-selected=true]').getByText('#3').waitFor();
}

async function thePictureOutlivesMissingFiles(editor) {
    const { page, colourAt } = editor;
    const colours = async () => [await colourAt(HERO), await colourAt(APPLE), await colourAt([240, 240])];
    await openMeadow(editor);
    const whole = await colours();
    rmSync('Tiny/Audio/crunch.wav');
    rmSync('Tiny/Objects/Door.TOF');
    write('Audio/bird.wav', 'no sound');
    write(MEADOW, read(MEADOW).replace('script ', 'sound tune { file = "lost.ogg" }\nscript '));
    await page.locator('.problem').getByText('lost.ogg').first().waitFor();
    await page.reload();
    await page.locator('.tab').first().waitFor();
    assert.deepEqual(await colours(), whole);
    assert.equal(await page.locator('.banner').count(), 0);
}

async function submit({ page, button, type }, name) {
    await type('Name', name, 'dialog');
    await button('Create');
    await page.locator('dialog').waitFor({ state: 'detached' });
}

async function aNewSceneIsValid(editor) {
    const { page, press, open, type, button, complaint } = editor;
    const level = page.locator('dialog').getByLabel('Level');
    write('Scenes/Old.TSF', read('Scenes/Title.TSF').replace('"Title"', '"Cave"'));
    await open('Old.TSF');
    await open('Ending.TSF');
    await press('Alt+n');
    assert.equal(await level.inputValue(), 'Levels/Night.TLF');
    for (const [name, why] of [
        ['ending', 'has the name'],
        ['Cave', 'Old.TSF has the name'],
        ['title', 'Title.TSF exists already'],
        ['CON', 'cannot be named CON.TSF'],
    ]) {
        await type('Name', name, 'dialog');
        await button('Create');
        await complaint(why);
    }
    assert.equal(readdirSync('Tiny/Scenes').length, 4);
    await submit(editor, 'Cliff');
    assert.match(read('Scenes/Cliff.TSF'), /id = 2\n[^]*gravity = 0 900/);
    for (const name of ['Spare', 'Extra']) {
        await press('Alt+n');
        await level.selectOption('(none)');
        await page.getByLabel('Orientation').last().selectOption('top_down');
        await submit(editor, name);
    }
    assert.match(read('Scenes/Spare.TSF'), /id = 3\n(?![^]*gravity)/);
    assert.match(read('Scenes/Extra.TSF'), /id = 4\n/);
}

async function aNewLevelHasASceneAndPlays(editor) {
    const { page, press, open, button, type, complaint, row } = editor;
    await button('New level…');
    await type('Name', 'night', 'dialog');
    await button('Create');
    await complaint('Night.TLF has the name');
    await submit(editor, 'Dusk');
    await page.locator('.tab[aria-selected=true]').getByText('Dusk.TSF').waitFor();
    execSync('trogc build Tiny --strict', { stdio: 'pipe' });
    await open('Dusk.TLF');
    await press('F5');
    await page.locator('.frame-count').getByText('Dusk').waitFor();
    await row('Dusk', 'live').first().waitFor();
}

async function addRecord({ page, menu, button, type }, title, answers, within = '#panel-properties', more) {
    await page.locator(`${within} button.add`).last().click();
    await menu(title);
    for (const [label, text] of Object.entries(answers)) {
        await type(label, text, 'dialog');
    }
    await more?.();
    await button('Add', 'dialog');
    await page.locator('dialog').waitFor({ state: 'detached' });
}

async function aNewRecordOpensToBeEdited(editor) {
    const { find, type, save } = editor;
    await find('Door.TOF');
    await addRecord(editor, 'Emitter', { Name: 'dust' });
    await addRecord(editor, 'Emitter', { Name: 'sparks' });
    await type('Rate', '30', '[data-at="emitter,1"]');
    await addRecord(editor, 'Light', {});
    await type('Radius', '48', '[data-at="light"]');
    await type('Group', 'doors wood', '[data-at="collider"]');
    await save();
    assert.match(read('Objects/Door.TOF'), /group = "doors" "wood"[^]*sparks {\s+rate = 30[^]*radius = 48/);

    await find('Tiny.TPF');
    await addRecord(editor, 'Player', { Number: '1' }, '#sheet');
    await addRecord(editor, 'Player', { Number: '2' }, '#sheet');
    await addRecord(editor, 'Action', { Name: 'jump', Inputs: 'w' }, '[data-at="player,1"]');
    await save();
    assert.match(read('Tiny.TPF'), /player 2 {\s+action jump = "w"/);
}

async function everyRoleHasItsFilesOffered(editor) {
    const { page, button } = editor;
    const choose = async (opener, name) => {
        await button(opener, 'dialog');
        await page.getByRole('button', { name }).click();
        await button('Choose', 'dialog.wide');
        await page.locator('dialog .file').getByText(name).waitFor();
    };
    ['fr.po', 'shop.json', 'story.yarn', 'a.ttf', 'b.otf', 'c.ttf'].forEach((name) => write(name, ''));
    await editor.row('story.yarn', 'project').waitFor();
    await editor.find('Tiny.TPF');
    for (const [title, label, name, file, fallbacks = []] of [
        ['Language', 'Code', 'fr', 'fr.po'],
        ['Data', 'Name', 'shop', 'shop.json'],
        ['Data', 'Name', 'story', 'story.yarn'],
        ['Font', 'Name', 'body', 'a.ttf', ['b.otf', 'c.ttf']],
    ]) {
        await addRecord(editor, title, { [label]: name }, '#sheet', async () => {
            await choose('File', file);
            for (const fallback of fallbacks) {
                await choose('Add a font…', fallback);
            }
        });
    }
    await editor.save();
    for (const line of [/language fr = "fr.po"/, /"shop.json"\ndata story = "story.yarn"/, /b.otf[^]*c.ttf/]) {
        assert.match(read('Tiny.TPF'), line);
    }
}

await checkEach(
    aClickMarksTheCulprit,
    aHiddenCulpritIsShown,
    thePictureOutlivesMissingFiles,
    aNewRecordOpensToBeEdited,
    everyRoleHasItsFilesOffered,
    aNewSceneIsValid,
    aNewLevelHasASceneAndPlays,
);
