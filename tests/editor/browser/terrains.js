// The terrain brush with corners, edges, several materials, flips and diamonds.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { mossSheet } from './art.js';
import { checkEach, read, write } from './driver.js';

const bitsOf = (number, marks = [0, 1]) => [0, 1, 2, 3].map((bit) => marks[(number >> bit) & 1]).join(' ');
const allSixteen = (key) =>
    Array.from({ length: 16 }, (_, index) => `tile ${index} { ${key} = ${bitsOf(index)} }`).join('\n');
const middleOf = (column, row) => [column * 32 + 16, row * 32 + 16];
const rows = () => read('Scenes/Yard.TSF').match(/row \d+ = [^;}\n]*[^ ;}\n]/g) ?? [];

async function begin({ page, find, press }, terrain, orientation = 'top_down', cells = '') {
    writeFileSync('Tiny/Art/moss.png', mossSheet(32));
    write(
        'Objects/Moss.TOF',
        `troglodyte object 2\ntileset {\nimage = "../Art/moss.png"\ntile_size = 32 32\nterrain Moss {\n${terrain}\n}\n}\n`,
    );
    write(
        'Scenes/Yard.TSF',
        `troglodyte scene 2\nid = 9\nname = "Yard"\norientation = ${orientation}\ngrid = 16\nsize = 8 8\ntileset 1 = "../Objects/Moss.TOF"\nlayer 1 {\ntiles ground {\n${cells}\n}\n}\n`,
    );
    await find('Yard.TSF');
    await press('t');
    await page.locator('.material').first().waitFor();
}

async function holding({ page }, key, action) {
    await page.keyboard.down(key);
    await action();
    await page.keyboard.up(key);
}

async function cornersAreLaidAndErased(actions) {
    await begin(actions, allSixteen('corners'));
    await holding(actions, 'Shift', () => actions.drag([32, 32], [96, 64]));
    await actions.save();
    assert.deepEqual(rows(), ['row 0 = 9 13*2 5', 'row 1 = 11 16*2 6', 'row 2 = 3 4*2 2']);
    await holding(actions, 'Control', () => actions.drag([96, 32], [96, 64]));
    await actions.save();
    assert.deepEqual(rows(), ['row 0 = 9 13 5', 'row 1 = 11 16 6', 'row 2 = 3 4 2']);
}

async function aLargeRectangleIsWholeWithin(actions) {
    await begin(actions, allSixteen('corners'));
    await holding(actions, 'Shift', () => actions.drag([32, 32], [224, 224]));
    await actions.save();
    const middle = [1, 2, 3, 4, 5, 6].map((row) => `row ${row} = 11 16*6 6`);
    assert.deepEqual(rows(), ['row 0 = 9 13*6 5', ...middle, 'row 7 = 3 4*6 2']);
    await holding(actions, 'Control', () =>
        holding(actions, 'Shift', () => actions.drag([32, 32], [224, 224])),
    );
    await actions.save();
    assert.deepEqual(rows(), []);
}

async function edgesJoinCellToCell(actions) {
    await begin(actions, allSixteen('edges'));
    await actions.drag(middleOf(1, 1), middleOf(3, 1));
    await actions.click(middleOf(2, 2));
    await actions.click(middleOf(5, 2));
    await actions.save();
    assert.deepEqual(rows(), ['row 1 = 0 3 15 9', 'row 2 = 0*2 2 0*2 1']);
    await holding(actions, 'Control', () => actions.click(middleOf(2, 1)));
    await actions.save();
    assert.deepEqual(rows(), ['row 1 = 0 1 0 1', 'row 2 = 0*2 1 0*2 1']);
}

async function aCornerIsFilledOnceFourCellsMeet(actions) {
    const marks = ['0 0 0 0', '0 1 0 0', '0 1 1 0'].map(
        (edges, index) => `tile ${index} { edges = ${edges} }`,
    );
    await begin(actions, `rotate = true\n${marks.join('\n')}\ntile 3 { corners = 0 0 0 1; edges = 0 1 1 0 }`);
    const tiles = () => rows().map((row) => row.replace(/[hvd]/g, ''));
    await actions.drag(middleOf(1, 0), middleOf(0, 0));
    await actions.click(middleOf(0, 1));
    await actions.save();
    assert.deepEqual(tiles(), ['row 0 = 3 2', 'row 1 = 2']);
    await actions.click(middleOf(1, 1));
    await actions.save();
    assert.deepEqual(rows(), ['row 0 = 4 4hd', 'row 1 = 4vd 4hv']);
}

async function oneCornerTileIsFlippedIntoFour(actions) {
    await begin(actions, 'flip_x = true\nflip_y = true\ntile 1 { corners = 1 0 0 0 }');
    await actions.click([32, 32]);
    await actions.save();
    assert.deepEqual(rows(), ['row 0 = 2hv 2v', 'row 1 = 2h 2']);
}

async function diamondsMeetAtTheirTips(actions) {
    await begin(actions, allSixteen('corners'), 'staggered');
    await actions.click([64, 48]);
    await actions.save();
    assert.deepEqual(rows(), ['row 1 = 0 9', 'row 2 = 0 3 5', 'row 3 = 0 2']);
}

async function aThirdMaterialComesBetweenTwoThatNeverMeet(actions) {
    // Tile 0 is all sand, 1 all sea and 2 all rock; the others have sand and one of those.
    const mixed = [1, 3, 7].flatMap((bits) => [bitsOf(bits, [1, 2]), bitsOf(bits, [1, 3])]);
    const tiles = ['1 1 1 1', '2 2 2 2', '3 3 3 3', ...mixed].map(
        (marks, index) => `tile ${index} { corners = ${marks} }`,
    );
    const sea = Array.from({ length: 8 }, (_, row) => `row ${row} = 2*8`).join('\n');
    await begin(
        actions,
        `materials = "sand" "sea" "rock"\nrotate = true\n${tiles.join('\n')}`,
        'top_down',
        sea,
    );
    await actions.button('rock');
    await actions.click([96, 96]);
    await actions.save();
    assert.deepEqual(
        rows()
            .slice(0, 6)
            .map((row) => row.replace(/[hvd]/g, '')),
        [
            'row 0 = 2*8',
            'row 1 = 2 8 6*2 8 2*3',
            'row 2 = 2 6 5 5 6 2*3',
            'row 3 = 2 6 5 5 6 2*3',
            'row 4 = 2 8 6*2 8 2*3',
            'row 5 = 2*8',
        ],
    );
}

async function marksAreChangedWithoutTouchingTheRest(actions) {
    await begin(actions, '# kept\ntile 1 { corners = 1 0 0 0; weight = 3 }\ntile 2 { corners = 0 1 0 0 }');
    await actions.button('Mark the tiles of Moss');
    const sheet = actions.page.getByLabel('Marks');
    const half = (await sheet.boundingBox()).width / 8;
    for (const column of [3, 5, 6]) {
        await sheet.click({ position: { x: (column + 0.5) * half, y: half / 2 } });
    }
    await actions.button('Apply');
    await sheet.waitFor({ state: 'detached' });
    assert.match(
        read('Objects/Moss.TOF'),
        /# kept\ntile 1 { corners = 1 1 0 0; weight = 3 }\s+tile 3 { corners = 1 0 0 0 }\n}/,
    );
}

await checkEach(
    cornersAreLaidAndErased,
    aLargeRectangleIsWholeWithin,
    edgesJoinCellToCell,
    aCornerIsFilledOnceFourCellsMeet,
    oneCornerTileIsFlippedIntoFour,
    diamondsMeetAtTheirTips,
    aThirdMaterialComesBetweenTwoThatNeverMeet,
    marksAreChangedWithoutTouchingTheRest,
);
