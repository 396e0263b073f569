// The web player in Node, beside trogplay, and the files of an export.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Clock } from '../../runtime/player/web/page/clock.js';
import { copyProject, describedGame, exportForWeb, inRepository, makeProject, newFolder, run } from './support.js';

const PLAYER = inRepository('build/players/web');
const MOST_GZIPPED_BYTES = 800000;
const FONTS = '/usr/share/fonts';
const FONT = `${FONTS}/truetype/dejavu/DejaVuSansMono.ttf`;

const sample = (name) => fs.readFileSync(inRepository(`tests/samples/${name}`));
const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(`${folder}/${name}`).isFile());

/** Plays a built project in the web player of that folder. */
const runOnWeb = (player, ...words) =>
    execFileSync('node', [`${player}/trogplay.js`, ...words], { encoding: 'utf8', maxBuffer: Infinity });

function woff2Font() {
    const folder = newFolder();
    fs.copyFileSync(FONT, `${folder}/font.ttf`);
    execFileSync('woff2_compress', [`${folder}/font.ttf`], { stdio: 'ignore' });
    return fs.readFileSync(`${folder}/font.woff2`);
}

const withSound = (name) => ({
    scene: `sound tune { file = "${name}"; autoplay = true; loop = true }`,
    script: '',
    files: { [name]: sample(`sounds/${name}`) },
});
const withFont = (bytes) => ({
    project: 'font body { file = "font" }',
    script: 'function scene.draw() gfx.text("Déjà AV 42", 4, 4, { font = "body", size = 19 }) end',
    files: { font: bytes },
});
const withManyScripts = () => ({
    project: 'font body { file = "0"; fallback = "1"; fallback = "2"; fallback = "3"; weight = 650; size = 13; subset = true }',
    script: `function scene.draw()
        gfx.text("AVATAR office 1⁄2 q̣̇ السَّلَامُ (25) שָׁלוֹם हिन्दी क्षत्रिय 吾輩は猫である。", 4, 4, { width = 150 })
    end`,
    files: Object.fromEntries(
        ['inter-vf/Inter-roman.var', 'dejavu/DejaVuSans', 'lohit-devanagari/Lohit-Devanagari', 'motoya-l-cedar/MTLc3m'].map(
            (name, index) => [index, fs.readFileSync(`${FONTS}/truetype/${name}.ttf`)],
        ),
    ),
});
const withVideo = (name) => ({
    scene: `video clip { file = "${name}" }`,
    script: 'function scene.start() game.video("clip") end',
    files: { [name]: sample(`video/${name}`) },
});
function withBoth(name) {
    const [sound, font] = [withSound(name), withFont(fs.readFileSync(FONT))];
    return { ...sound, ...font, files: { ...sound.files, ...font.files } };
}

for (const [name, module, parts] of [
    ...Object.entries({ aiff: 'basic', ogg: 'basic', flac: 'sounds', mp3: 'sounds', opus: 'sounds' }).map(
        ([kind, needed]) => [kind, needed, () => withSound(`loop.${kind}`)],
    ),
    ...['420', '422', '444'].map((kind) => [`${kind} video`, 'basic', () => withVideo(`${kind}.ogv`)]),
    ['TrueType with MP3', 'shaped', () => withBoth('loop.mp3')],
    ['TrueType with Opus', 'shaped', () => withBoth('loop.opus')],
    ['WOFF2', 'shaped', () => withFont(woff2Font())],
    ['OpenType', 'shaped', () => withFont(fs.readFileSync(`${FONTS}/opentype/cantarell/Cantarell-Regular.otf`))],
    ['Arabic, Devanagari and Japanese', 'shaped', withManyScripts],
    ['TrueType in edition 2026', 'fonts', () => ({ ...withBoth('loop.opus'), edition: 2026 })],
    ['WOFF2 in edition 2026', 'fonts', () => ({ ...withFont(woff2Font()), edition: 2026 })],
    ['the built-in font', 'basic', () => ({ script: 'function scene.draw() gfx.text("Déjà e\\u{301} ő", 4, 4) end' })],
]) {
    test(`${name} gets the ${module} module, which gives trogplay's pictures and samples`, () => {
        const project = makeProject(parts());
        const site = exportForWeb(project);
        const exported = fs.readFileSync(`${site}/${describedGame(site).player.path}`);
        assert.ok(exported.equals(fs.readFileSync(`${PLAYER}/${module}.wasm.gz`)));
        const player = newFolder();
        fs.cpSync(PLAYER, player, { recursive: true });
        fs.writeFileSync(`${player}/full.wasm.gz`, exported);
        run('trogc', 'build', project);
        const play = (how, capture) => {
            how(project, '--headless', '--frames=40', `--${capture}=${project}/capture`);
            return fs.readFileSync(`${project}/capture`);
        };
        const onWeb = (...words) => runOnWeb(player, ...words);
        const here = (...words) => run('trogplay', ...words);
        const withoutSound = (hashes) => String(hashes).replace(/ \w+$/gm, '');
        assert.equal(withoutSound(play(onWeb, 'hash')), withoutSound(play(here, 'hash')));
        // The system's decoders are built with other flags than ours, and may round the last bit otherwise.
        const [ours, theirs] = [onWeb, here].map((how) => new Int16Array(new Uint8Array(play(how, 'audio-out')).buffer));
        assert.equal(ours.length, theirs.length);
        assert.ok(ours.every((value, index) => Math.abs(value - theirs[index]) <= 1));
    });
}

for (const edition of [2026, 2027]) {
    test(`all that a browser fetches but the packs is at most 800 kB gzipped, with a font in edition ${edition}`, (t) => {
        const site = exportForWeb(makeProject({ ...withBoth('loop.opus'), edition }));
        const fetched = filesIn(site).filter((name) => !/^(Bin|Licences|\.)/.test(name));
        const size = fetched.reduce((sum, name) => sum + gzipSync(fs.readFileSync(`${site}/${name}`)).length, 0);
        t.diagnostic(`${size} bytes`);
        assert.ok(fetched.length > 10 && size <= MOST_GZIPPED_BYTES, `${size} bytes`);
    });
}

test('the parcels make up the packs again, and hold what two levels share once', () => {
    const project = copyProject('examples/Quest');
    const site = exportForWeb(project);
    run('trogc', 'build', project);
    const game = describedGame(site);
    const parcels = game.parcels.map(({ path }) => fs.readFileSync(`${site}/${path}`));
    assert.equal(game.packs.length, 2);
    for (const pack of game.packs) {
        const pieces = pack.spans.map(([, size, parcel, place]) => parcels[parcel].subarray(place, place + size));
        assert.ok(Buffer.concat(pieces).equals(fs.readFileSync(`${project}/${pack.name}`)));
    }
    assert.ok(Buffer.concat(parcels).length < game.packs[0].size + game.packs[1].size);
});

test('an update changes no file but index.html, and leaves none of the old behind', () => {
    const contents = (folder) => new Map(filesIn(folder).map((name) => [name, fs.readFileSync(`${folder}/${name}`)]));
    const site = exportForWeb(makeProject({ script: 'print(1)' }));
    const before = contents(site);
    const update = makeProject({ script: 'print(2)', name: 'Renamed' });
    const now = contents(exportForWeb(update, site));
    const changed = [...now].filter(([name, bytes]) => before.has(name) && !before.get(name).equals(bytes));
    assert.deepEqual(changed.map(([name]) => name).sort(), ['.trog-export', 'index.html']);
    assert.deepEqual(now, contents(exportForWeb(update)));
});

test('slots are listed, deleted and taken over from an earlier name as in trogplay', () => {
    const step = (name, project, lines) => {
        const script = `
function scene.update(self)
    self.step = (self.step or 0) + 1
    local names = {}
    for _, save in ipairs(game.saves()) do names[#names + 1] = save.slot end
    print(table.concat(names, " "), game.stored("best", 0))
    local steps = { ${lines.map((line) => `function() ${line} end`).join(', ')} }
    if steps[self.step] then steps[self.step]() end
end`;
        const folder = makeProject({ name, project, script });
        run('trogc', 'build', folder);
        return [folder, '--headless', `--frames=${lines.length + 1}`];
    };
    const plays = [
        step('Old', '', ['game.save("a")', 'game.save("../b")', 'game.store("best", 7)', 'game.save("a")']),
        step('New', 'was = "Old"', ['game.delete_save("a")', 'game.delete_save("../b")']),
        step('New', 'was = "Old"', []),
        step('Old', '', []),
    ];
    process.env.XDG_DATA_HOME = newFolder();
    const expected = plays.map((words) => run('trogplay', ...words));
    assert.match(expected[3], /a \.\.\/b\s+7/);
    assert.deepEqual(plays.map((words) => runOnWeb(PLAYER, ...words)), expected);
});

test('a frozen save of the web player loads as that of the desktop does', () => {
    const load = (how, frozen) => {
        const saves = copyProject(`tests/frozen/quest/${frozen}`);
        const options = ['--headless', '--load=quest', '--frames=5', `--save-dir=${saves}`, `--dump-state=${saves}/state`];
        how(inRepository('tests/frozen/quest/pack-1'), ...options);
        return JSON.parse(fs.readFileSync(`${saves}/state`, 'utf8'));
    };
    const state = load((...words) => runOnWeb(PLAYER, ...words), 'web-save-1');
    assert.equal(state.scenes[0].name, 'Cave');
    assert.deepEqual(state, load((...words) => run('trogplay', ...words), 'save-1'));
});

test("trogc test --target web starts from a desktop player's saves, reads UTF-16, and can fail", () => {
    const script = 'function scene.update() if input.pressed("jump") then print(game.has_save()); game.save() end end';
    const project = makeProject({ script });
    fs.mkdirSync(`${project}/Tests`);
    fs.writeFileSync(`${project}/Tests/a.input`, Buffer.from('\ufeff# é 😀\r\n1 +jump\r\n3 end\r\n', 'utf16le'));
    fs.writeFileSync(`${project}/Tests/a.expected`, 'true\n');
    assert.throws(() => run('trogc', 'test', project, '--target', 'web'), /\+ ?false/);
    run('trogc', 'build', project);
    run('trogplay', project, '--headless', `--input=${project}/Tests/a.input`, `--save-dir=${project}/Tests/a.saves`);
    assert.match(run('trogc', 'test', project, '--target', 'web'), /1 passed/);
});

test('the clock gives one step for each frame at 60 Hz despite jitter, and keeps time at other rates', () => {
    const stepsAt = (rate) => {
        const clock = new Clock();
        const blurred = (frame) => Math.round((1000 * frame) / rate + Math.sin(frame) / 2);
        return Array.from({ length: 10 * rate + 1 }, (_, frame) => Math.floor((clock.advance(blurred(frame)) * 60) / 1000));
    };
    assert.ok(stepsAt(60).every((step, frame) => step === frame));
    for (const rate of [30, 50, 65, 75, 120, 144, 240]) {
        assert.ok(Math.abs(stepsAt(rate).at(-1) - 600) <= 1, `at ${rate} Hz`);
    }
});
