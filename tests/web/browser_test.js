// Exported games in Chromium, through real keys, pointers and touches.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { after, test } from 'node:test';
import {
    copyProject,
    describedGame,
    eventually,
    exportForWeb,
    inRepository,
    launchBrowser,
    makeProject,
    openPage,
    serve,
    started,
    takeOverDisplay,
} from './support.js';

const QUEST_KEYS = { action: 'Enter', right: 'ArrowRight', up: 'ArrowUp', jump: 'Space', pause: 'Escape' };
const SAVING_SCRIPT = `
function scene.start() print("has " .. tostring(game.has_save())) end
function scene.update()
    if input.pressed("jump") then game.save(); print("saving") end
    if input.pressed("action") then print("has " .. tostring(game.has_save())) end
end`;

const browser = await launchBrowser();
const quest = exportForWeb(copyProject('examples/Quest'));
const pad = exportForWeb(copyProject('tests/samples/Pad'));
const saving = exportForWeb(makeProject({ script: SAVING_SCRIPT }));
after(() => browser.close());

const showFrames = (frame, count) => frame.evaluate((frames) => window.showFrames(frames), count);
const hasPrinted = (printed, ...lines) => eventually(() => assert.deepEqual(printed, lines));

/** Opens an export, and waits for its first picture. */
async function play(t, folder, { options, prepare } = {}) {
    const site = await serve(t, folder);
    const { page, printed } = await openPage(t, browser, options);
    if (prepare) {
        await page.addInitScript(prepare);
    }
    await page.goto(site.address);
    await started(page);
    return { page, printed, site };
}

/** Gives the address of a long page that has the game in a frame. */
async function servePortal(t, folder) {
    const site = await serve(t, folder);
    const portal = await serve(t, folder);
    portal.intercept = async (_, response) =>
        response
            .setHeader('Content-Type', 'text/html')
            .end(`<iframe src="${site.address}" width="640" height="360"></iframe><p style="height: 2000px">`);
    return portal.address;
}

/** Presses the keys of Quest's recording, as far as that step. */
async function replay(page, frame, recording, end) {
    let step = 0;
    for (const [, at, sign, action] of recording.matchAll(/^(\d+) ([+-])(\w+)$/gm)) {
        if (Number(at) < end) {
            await showFrames(frame, at - step);
            await page.keyboard[sign === '+' ? 'down' : 'up'](QUEST_KEYS[action]);
            step = Number(at);
        }
    }
    await showFrames(frame, end - step);
}

test("Quest, in a frame of another origin, is saved and then continued after a reload", async (t) => {
    const portal = await servePortal(t, quest);
    const { page, printed } = await openPage(t, browser);
    await page.addInitScript(takeOverDisplay);
    await page.goto(portal);
    await replay(page, page.frames()[1], fs.readFileSync(inRepository('examples/Quest/Tests/continue.input'), 'utf8'), 1165);
    await hasPrinted(printed, 'entered Opening', 'entered Meadow', 'saved in Meadow');
    assert.equal(await page.evaluate(() => scrollY), 0);

    printed.length = 0;
    await page.reload();
    await replay(page, page.frames()[1], '30 +action\n34 -action', 80);
    await hasPrinted(printed, 'entered Meadow');
});

test("the language is the browser's, until the player chooses one", async (t) => {
    const project = makeProject({
        script: `
function scene.start() print(game.text("Hello")) end
function scene.update()
    if input.pressed("jump") then print(game.language("en")) end
end`,
    });
    const projectFile = fs.readdirSync(project).find((name) => name.endsWith('.TPF'));
    fs.appendFileSync(`${project}/${projectFile}`, '\nlanguage fr = "fr.po"\n');
    fs.writeFileSync(`${project}/fr.po`, 'msgid "Hello"\nmsgstr "Salut"\n');
    const prepare = () => {
        window.tabs = new BroadcastChannel('troglodyte');
        window.tabs.onmessage = ({ data }) => (window.hasStored ||= data.bytes.length > 0);
    };
    const { page, printed } = await play(t, exportForWeb(project), { options: { locale: 'fr-CA' }, prepare });
    await page.keyboard.press('Space');
    await hasPrinted(printed, 'Salut', 'en');
    // The choice is printed before it is stored. The page tells other tabs once it has been.
    await page.waitForFunction(() => window.hasStored);
    await page.reload();
    await hasPrinted(printed, 'Salut', 'en', 'Hello');
});

test('play starts with the first scene alone, and outlasts a network that fails', async (t) => {
    const game = describedGame(quest);
    const later = game.parcels.slice(game.firstParcels);
    const sizeOf = (parcels) => parcels.reduce((sum, parcel) => sum + parcel.size, 0);
    assert.ok(sizeOf(later) > 0.9 * sizeOf(game.parcels));
    const site = await serve(t, quest);
    let isDown = true;
    site.intercept = async (name, response) => isDown && later.some(({ path }) => path === name) && response.destroy();
    const { page, printed } = await openPage(t, browser);
    await page.goto(site.address);
    await started(page);
    await page.keyboard.press('Enter');
    await page.getByText('Waiting for the network').waitFor();
    isDown = false;
    site.requests.length = 0;
    await hasPrinted(printed, 'entered Opening');
    await eventually(() => assert.ok(later.every(({ path }) => site.requests.includes(path))));
    assert.ok(await page.locator('#waiting').isHidden());
});

test('progress shows while the player is on its way', async (t) => {
    const { player } = describedGame(pad);
    const bytes = fs.readFileSync(`${pad}/${player.path}`);
    const site = await serve(t, pad);
    let finish;
    site.intercept = async (name, response) => {
        if (name === player.path) {
            response.write(bytes.subarray(0, player.size / 2));
            finish = () => response.end(bytes.subarray(player.size / 2));
        }
        return name === player.path;
    };
    const { page } = await openPage(t, browser);
    await page.goto(site.address, { waitUntil: 'commit' });
    await page.waitForFunction(() => Math.abs(document.getElementById('progress')?.value - 0.5) < 0.05);
    finish();
    await started(page);
    assert.equal(site.requests.filter((name) => name === player.path).length, 1);
});

test('a page from before an update plays nothing of the update, and offers a reload', async (t) => {
    const script = (word) => `function scene.start() print("${word}") end`;
    const folder = exportForWeb(makeProject({ script: script('old') }));
    const oldPage = fs.readFileSync(`${folder}/index.html`);
    exportForWeb(makeProject({ script: script('new') }), folder);
    const site = await serve(t, folder);
    site.intercept = async (name, response) =>
        site.requests.length === 1 && response.setHeader('Content-Type', 'text/html').end(oldPage);
    const { page, printed } = await openPage(t, browser);
    await page.goto(site.address);
    await page.getByText('The game has been updated').waitFor();
    await page.getByRole('button', { name: 'Reload' }).click();
    await hasPrinted(printed, 'new');
});

test('an update that removes a file which play then needs says so', async (t) => {
    const game = describedGame(quest);
    const site = await serve(t, quest);
    site.intercept = async (name, response) =>
        game.parcels.slice(game.firstParcels).some(({ path }) => path === name) && response.writeHead(404).end();
    const { page } = await openPage(t, browser);
    await page.goto(site.address);
    await started(page);
    await page.keyboard.press('Enter');
    await page.getByText('The game has been updated').waitFor();
});

test('where storage is refused, the page says so and saves last for the visit', async (t) => {
    // A private window allows none in the frame of another site.
    const { page, printed } = await openPage(t, browser);
    await page.goto((await servePortal(t, saving)).replace('127.0.0.1', 'localhost'));
    await started(page.frames()[1]);
    await page.frames()[1].getByText('does not let the game store anything').waitFor();
    await page.keyboard.press('Space');
    await hasPrinted(printed, 'has false', 'saving');
    await page.keyboard.press('Enter');
    await hasPrinted(printed, 'has false', 'saving', 'has true');
});

test('a save that full storage turns down is reported', async (t) => {
    const { page, site } = await play(t, saving);
    const tools = await page.context().newCDPSession(page);
    await tools.send('Storage.overrideQuotaForOrigin', { origin: new URL(site.address).origin, quotaSize: 1 });
    await page.keyboard.press('Space');
    await page.getByText('could not store the saved game').waitFor();
});

test("a second tab sees the first one's saves", async (t) => {
    const { page, printed, site } = await play(t, saving);
    const other = await page.context().newPage();
    await other.goto(site.address);
    await started(other);
    await page.keyboard.press('Space');
    await eventually(async () => {
        await other.keyboard.press('Enter');
        assert.equal(printed.at(-1), 'has true');
    });
});

test('on a dense display, pixels are whole and the pointer finds them', async (t) => {
    const { page, printed } = await play(t, pad, { options: { deviceScaleFactor: 1.5 } });
    // 1050 by 600 of the display's pixels hold 160 by 96 six times.
    assert.deepEqual(await page.locator('#screen').boundingBox(), { x: 30, y: 8, width: 640, height: 384 });
    await page.mouse.click(30 + 4 * 101.5, 8 + 4 * 33.5);
    await hasPrinted(printed, 'ready', 'click at 101 33');
    await page.mouse.click(300, 200, { button: 'right' });
    await hasPrinted(printed, 'ready', 'click at 101 33', 'pressed fire');
    const corner = await page.locator('#screen').evaluate((canvas) => [...canvas.getContext('2d').getImageData(0, 0, 1, 1).data]);
    assert.deepEqual(corner, [0x20, 0x40, 0x60, 0xff]);
});

test('full screen comes by the button and goes by Alt+Enter', async (t) => {
    const { page, printed } = await play(t, pad);
    await page.getByRole('button', { name: 'Full screen' }).click();
    await page.waitForFunction(() => document.fullscreenElement);
    await page.keyboard.press('Alt+Enter');
    await page.waitForFunction(() => !document.fullscreenElement);
    await page.keyboard.press('Space');
    await hasPrinted(printed, 'ready', 'pressed jump');
});

test("the touch pad has the game's actions, and takes two thumbs", async (t) => {
    const script = `
function scene.update()
    for _, name in ipairs({ "left", "right", "jump", "throw_bomb" }) do
        if input.pressed(name) then print("+" .. name) end
        if input.released(name) then print("-" .. name) end
    end
    if input.pressed("shoot") then print(("shot at %d"):format(input.pointer())) end
end`;
    const folder = exportForWeb(makeProject({ script, project: 'action throw_bomb = "B"\naction shoot = "mouse:left"' }));
    const { page, printed } = await play(t, folder, { options: { hasTouch: true, isMobile: true } });
    const labels = await page.locator('#pad [role=button]').evaluateAll((all) => all.map((one) => one.ariaLabel));
    assert.deepEqual(labels.sort(), ['jump', 'left', 'pause', 'right', 'throw_bomb']);
    const tools = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => tools.send('Input.dispatchTouchEvent', { type, touchPoints });
    const on = async (name, id) => {
        const box = await page.getByLabel(name, { exact: true }).boundingBox();
        return { id, x: box.x + box.width / 2, y: box.y + box.height / 2 };
    };
    await touch('touchStart', await on('right', 1));
    await touch('touchStart', await on('right', 1), await on('jump', 2));
    await hasPrinted(printed, '+right', '+jump');
    await touch('touchMove', await on('left', 1), await on('jump', 2));
    await hasPrinted(printed, '+right', '+jump', '+left', '-right');
    await touch('touchEnd');
    await eventually(() => assert.deepEqual(printed.slice(4).sort(), ['-jump', '-left']));
    await page.touchscreen.tap(351, 100);
    await eventually(() => assert.deepEqual(printed.slice(6), ['shot at 80']));
});

test('gamepads drive the actions', async (t) => {
    const prepare = () => {
        window.pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0, 0, 0] };
        navigator.getGamepads = () => [null, window.pad];
    };
    const { page, printed } = await play(t, pad, { prepare });
    await page.evaluate(() => (window.pad.axes[0] = -0.8));
    await hasPrinted(printed, 'ready', 'pressed left');
    await page.evaluate(() => (window.pad.buttons[7].pressed = true));
    await hasPrinted(printed, 'ready', 'pressed left', 'pressed fire');
});

test('pads have players and values, and are unplugged', async (t) => {
    const script = `
local last
function scene.update()
    local now = table.concat({ input.players(), input.value("left", 1), input.value("left", 2) }, " ")
    if now ~= last then last = now; print(now) end
end`;
    const prepare = () => {
        window.pads = [1, 3].map((index) => ({ index, buttons: [], axes: [0, 0, 0, 0] }));
        navigator.getGamepads = () => window.pads;
    };
    const { page, printed } = await play(t, exportForWeb(makeProject({ script })), { prepare });
    await page.evaluate(() => (window.pads[1].axes[0] = -0.6));
    await hasPrinted(printed, '2 0.0 0.0', '2 0.0 0.5');
    await page.evaluate(() => window.pads.pop());
    await hasPrinted(printed, '2 0.0 0.0', '2 0.0 0.5', '1 0.0 0.0');
});

test('the touch pad is two sticks', async (t) => {
    const script = `
function scene.update()
    local x, y = input.axis("left", "right"), input.axis("north", "south")
    if x ~= 0 and y ~= 0 then print(x, y); game.quit() end
end`;
    const project = Object.entries({ west: 'x-', east: 'x+', north: 'y-', south: 'y+' })
        .map(([name, side]) => `action ${name} = "pad:right${side}"`)
        .join('\n');
    const folder = exportForWeb(makeProject({ script, project }));
    const { page, printed } = await play(t, folder, { options: { hasTouch: true, isMobile: true } });
    const at = async (selector, id, x, y) => {
        const box = await page.locator(selector).boundingBox();
        return { id, x: box.x + (box.width * (1 + x)) / 2, y: box.y + (box.height * (1 + y)) / 2 };
    };
    const touchPoints = [await at('#cross', 1, 0.4, 0), await at('#aim', 2, 0, -0.8)];
    const tools = await page.context().newCDPSession(page);
    await tools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await hasPrinted(printed, '0.5\t-1.0');
});

test('keys go by place, and text, the wheel, full screen and a new binding work', async (t) => {
    const script = `
function scene.update()
    if input.pressed("up") then print("up by " .. input.keys("up")[2]) end
    if input.text() ~= "" then print("typed " .. input.text()) end
    if input.wheel() ~= 0 then print("wheel " .. input.wheel()) end
    if input.last_key() == "F2" then game.fullscreen(true); input.bind("up", "Tab", "F9") end
end`;
    const { page, printed } = await play(t, exportForWeb(makeProject({ script })));
    const tools = await page.context().newCDPSession(page);
    await page.locator('#typing:focus').waitFor({ state: 'attached' });
    await tools.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'z', text: 'z' });
    await tools.send('Input.dispatchKeyEvent', { type: 'keyUp', code: 'KeyW', key: 'z' });
    await hasPrinted(printed, 'up by Z', 'typed z');
    await tools.send('Input.imeSetComposition', { text: 'go', selectionStart: 2, selectionEnd: 2 });
    await page.keyboard.insertText('語');
    await hasPrinted(printed, 'up by Z', 'typed z', 'typed 語');
    await page.mouse.move(300, 200);
    await page.mouse.wheel(0, -120);
    await eventually(() => assert.deepEqual(printed.slice(3), ['wheel 1']));
    await page.keyboard.press('F2');
    await page.waitForFunction(() => document.fullscreenElement);
    await page.keyboard.press('Tab');
    await eventually(() => assert.deepEqual(printed.slice(4), ['up by F9']));
    assert.equal(await page.evaluate(() => document.activeElement.id), 'typing');
    await page.reload();
    await started(page);
    await page.keyboard.press('F9');
    await eventually(() => assert.deepEqual(printed.slice(5), ['up by F9']));
});

test('sound starts with the first key, and runs on without a gap', async (t) => {
    const site = await serve(t, pad);
    const { page } = await openPage(t, browser);
    await page.addInitScript(takeOverDisplay);
    await page.addInitScript(() => {
        window.heard = [];
        // Whatever a test runs in a page counts as a gesture.
        Object.defineProperty(navigator, 'userActivation', { value: { hasBeenActive: false } });
        Object.defineProperty(BaseAudioContext.prototype, 'currentTime', { value: 1 });
        AudioBufferSourceNode.prototype.start = function start(when) {
            window.heard.push({ frame: Math.round(when * 48000), peak: Math.max(...this.buffer.getChannelData(0)) });
        };
    });
    await page.goto(site.address);
    await showFrames(page, 2);
    assert.deepEqual(await page.evaluate(() => window.heard), []);
    await page.keyboard.press('Space');
    await page.waitForFunction(() => window.heard.length > 0 || !window.showFrames(1), null, { polling: 200 });
    await showFrames(page, 30);
    const heard = await page.evaluate(() => window.heard);
    assert.ok(heard.some(({ peak }) => peak > 0.01));
    assert.ok(heard.every(({ frame }, index) => frame === heard[0].frame + 800 * index));
    // The device's clock stood still, so most was dropped rather than queued ever later.
    assert.ok(heard.length >= 3 && heard.length < 15, `${heard.length} steps were queued`);
});

test('a hidden tab lets go of the keys, and its time is not caught up', async (t) => {
    const script = `
function scene.update(self)
    self.steps = (self.steps or 0) + 1
    if input.released("right") then print(self.steps) end
end`;
    const site = await serve(t, exportForWeb(makeProject({ script })));
    const { page, printed } = await openPage(t, browser);
    await page.addInitScript(takeOverDisplay);
    await page.goto(site.address);
    await showFrames(page, 5);
    await page.keyboard.down('ArrowRight');
    await showFrames(page, 5);
    await page.evaluate(() => {
        document.dispatchEvent(new Event('visibilitychange'));
        window.passTime(60000);
    });
    await showFrames(page, 1);
    await page.keyboard.up('ArrowRight');
    await page.keyboard.press('ArrowRight');
    await showFrames(page, 1);
    await hasPrinted(printed, '11', '12');
});

test('a fault shows its place, and text stays text', async (t) => {
    const title = '</title></script><img src=x> {{game}}';
    const script = 'function scene.update()\nif input.pressed("jump") then error("<b>broken</b>") end\nend';
    const { page } = await play(t, exportForWeb(makeProject({ script, project: `title = "${title}"` })));
    assert.equal(await page.title(), title);
    await page.keyboard.press('Space');
    await page.getByText('stopped because of a fault').waitFor();
    assert.match(await page.locator('#log').textContent(), /a\.lua:3.*<b>broken<\/b>/);
    assert.equal(await page.locator('img, b').count(), 0);
});

test('a script that never returns, or recurses without end, is a fault', async (t) => {
    const bodies = {
        'without returning': 'while true do end',
        'a.lua:2.*overflow': 'local function deep() return ("x"):gsub(".", deep) end deep()',
    };
    for (const [complaint, body] of Object.entries(bodies)) {
        const script = `function scene.update() if input.pressed("jump") then ${body} end end`;
        const { page } = await play(t, exportForWeb(makeProject({ script })));
        await page.keyboard.press('Space');
        await page.locator('#log').waitFor();
        assert.match(await page.locator('#log').textContent(), new RegExp(complaint));
    }
});

test('a game that quits offers to start again', async (t) => {
    const { page, printed } = await play(t, pad);
    await page.keyboard.press('ArrowDown');
    await page.getByRole('button', { name: 'Play again' }).click();
    await hasPrinted(printed, 'ready', 'ready');
});

test('opened as a file, the page says that it needs a server', async (t) => {
    const { page } = await openPage(t, browser);
    await page.goto(`file://${pad}/index.html`);
    await page.getByText('only from a web server').waitFor();
});

test('--serve shows the game, and none of the other files in its folder', async (t) => {
    const project = copyProject('tests/samples/Pad');
    fs.writeFileSync(`${exportForWeb(project, `${project}/Export/web`)}/notes.txt`, 'mine');
    const trogc = spawn(inRepository('bin/trogc'), ['export', project, '--target', 'web', '--serve']);
    t.after(() => trogc.kill());
    let output = '';
    trogc.stdout.on('data', (text) => (output += text));
    const address = await eventually(() => /http\S+/.exec(output)[0]);
    const { page, printed } = await openPage(t, browser);
    await page.goto(address);
    await hasPrinted(printed, 'ready');
    assert.equal((await fetch(`${address}notes.txt`)).status, 404);
    trogc.kill('SIGINT');
    assert.deepEqual(await once(trogc, 'exit'), [0, null]);
});
