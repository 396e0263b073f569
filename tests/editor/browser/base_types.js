// An object file shows what it inherits, and can override it.
import assert from 'node:assert/strict';
import { checkEach, eventually, read, write } from './driver.js';

const PEAR = 'Pear.TOF';

/** A type in another folder than its base. */
async function openPear({ find }, entries = '') {
    write(PEAR, `troglodyte object 2\n\nbase = "Objects/Apple.TOF"\n${entries}`);
    await find(PEAR);
}

const inherited = (page) =>
    page
        .locator('.inherited')
        .evaluateAll((rows) => rows.map(({ children: [a, b] }) => `${a.textContent}: ${b.textContent}`));

/** A point of the object, as a point of the scene that shows it. */
const groundAt = ({ page }, offset) =>
    page.evaluate(async (by) => {
        const { state } = await import('./core/state.js');
        return state.scene.mapSize.map((side) => side / 2 + by);
    }, offset);

async function showsWhatIsInherited(editor) {
    await openPear(editor, 'sound crunch { loop = true }\nscript "Scripts/apple.lua"\n');
    assert.deepEqual(await inherited(editor.page), [
        'Category: Items',
        'Var worth: 1',
        'Sprite image: Art/things.png',
        'Sprite frame size: 32 32',
        'Sprite frame: 2',
        'Collider box: 8 8 16 16',
        'Sound crunch file: Audio/crunch.wav',
        'Sound crunch volume: 0.8',
    ]);
    // The file's own block shows the base's value, and not the default.
    assert.equal(await editor.field('Volume').inputValue(), '0.8');
}

async function anOverrideWritesOnlyThatKey(editor) {
    await openPear(editor);
    await editor.button('Override sprite frame');
    await editor.type('Frame', '3');
    await editor.button('Override sprite frame_size');
    await editor.button('Override var worth');
    await editor.button('Override sound crunch volume');
    await editor.save();
    assert.equal(
        read(PEAR).replace(/\s+/g, ' '),
        'troglodyte object 2 base = "Objects/Apple.TOF" var worth = 1 ' +
            'sprite { frame_size = 32 32; frame = 3 } sound crunch { volume = 0.8 } ',
    );
    assert.ok(!(await inherited(editor.page)).join().includes('frame'));
}

async function anUnsavedBaseReachesThePicture(editor) {
    const middle = () => groundAt(editor, 16.5);
    await openPear(editor);
    const asApple = await editor.colourAt(await middle());
    await editor.button('Open its base');
    await editor.type('Frame', '0');
    const asHero = await editor.colourAt(await middle());
    assert.notEqual(asHero, asApple);
    await editor.find(PEAR);
    assert.ok((await inherited(editor.page)).includes('Sprite frame: 0'));
    await eventually(async () => assert.equal(await editor.colourAt(await middle()), asHero));
}

async function draggingAnInheritedColliderOverridesIt(editor) {
    await openPear(editor);
    await editor.drawn();
    await editor.drag(await groundAt(editor, 24), await groundAt(editor, 32));
    await editor.save();
    assert.match(read(PEAR), /collider \{ box = 8 8 24 24 \}/);
    assert.match(read('Objects/Apple.TOF'), /box = 8 8 16 16/);
}

await checkEach(
    showsWhatIsInherited,
    anOverrideWritesOnlyThatKey,
    anUnsavedBaseReachesThePicture,
    draggingAnInheritedColliderOverridesIt,
);
