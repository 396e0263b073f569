// The time from the first request to the first picture, beside love.js, on a throttled link: `make bench-web`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { copyProject, exportForWeb, inRepository, launchChromium, newFolder, serve, started } from './support.js';

const LINKS = [
    { name: '1.6 Mbit/s, 150 ms', bytesPerMillisecond: 200, delay: 150 },
    { name: '10 Mbit/s, 40 ms', bytesPerMillisecond: 1250, delay: 40 },
];
const PACKET_BYTES = 8192;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm', '.css': 'text/css' };
const LOVE_MAIN = `
local picture, shown
function love.load() picture = love.graphics.newImage("Art/title.png") end
function love.draw()
    love.graphics.draw(picture)
    if not shown then print("first picture"); shown = true end
end`;
const [loveJs, runs] = process.argv.slice(2);

/**
 * Its build without threads, which like ours needs no special headers.
 * @param {string[]} contents Quest's files and folders to put in
 */
function exportLove(contents) {
    const [game, site] = [newFolder(), newFolder()];
    contents.forEach((name) => fs.cpSync(inRepository(`examples/Quest/${name}`), `${game}/${name}`, { recursive: true }));
    fs.writeFileSync(`${game}/main.lua`, LOVE_MAIN);
    execFileSync('node', [loveJs, '--compatibility', '--title', 'Quest', '--memory', '67108864', game, site]);
    return site;
}

/** Serves the folder gzipped, through one line that all requests share. */
async function serveSlowly(folder, link, cleanups) {
    const names = fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(`${folder}/${name}`).isFile());
    const bodies = new Map(names.map((name) => [name, gzipSync(fs.readFileSync(`${folder}/${name}`))]));
    const site = await serve({ after: (cleanup) => cleanups.push(cleanup) }, folder);
    let freeAt = 0;
    site.intercept = async (name, response) => {
        const body = bodies.get(name);
        await sleep(link.delay);
        if (!body) {
            return false;
        }
        response.writeHead(200, {
            'Content-Type': TYPES[path.extname(name)] ?? 'application/octet-stream',
            'Content-Encoding': 'gzip',
            'Cache-Control': 'max-age=600',
        });
        for (let start = 0; start < body.length && !response.destroyed; start += PACKET_BYTES) {
            const packet = body.subarray(start, start + PACKET_BYTES);
            // A timer that comes late does not slow the line.
            freeAt = Math.max(freeAt, performance.now() - 20) + packet.length / link.bytesPerMillisecond;
            await sleep(freeAt - performance.now());
            response.write(packet);
        }
        return response.end();
    };
    return site;
}

/** With an empty cache. */
async function measure(browser, folder, link) {
    const cleanups = [];
    const site = await serveSlowly(folder, link, cleanups);
    const page = await browser.newPage();
    page.setDefaultTimeout(120000);
    await page.addInitScript(() => {
        const log = console.log;
        console.log = (line) => (line === 'first picture' ? performance.mark(line) : log(line));
    });
    await page.goto(site.address, { waitUntil: 'commit' });
    await started(page);
    const time = await page.evaluate(() => performance.getEntriesByName('first picture')[0].startTime);
    await page.close();
    cleanups.forEach((cleanup) => cleanup());
    return time;
}

const games = [exportForWeb(copyProject('examples/Quest')), exportLove(['Art', 'Audio']), exportLove(['Art/title.png'])];
const browser = await launchChromium('--enable-unsafe-swiftshader');
console.log("| Link | Quest | love.js with Quest's art and sound | love.js with one image |\n|---|---|---|---|");
for (const link of LINKS) {
    const times = games.map(() => []);
    for (let round = 0; round < Number(runs); round++) {
        for (const [index, folder] of games.entries()) {
            times[index].push(await measure(browser, folder, link));
        }
    }
    const [ours, ...theirs] = times.map((all) => all.sort((one, other) => one - other)[all.length >> 1] / 1000);
    const cells = theirs.map((time) => `${time.toFixed(1)} s (${(time / ours).toFixed(1)}x)`);
    console.log(`| ${link.name} | ${ours.toFixed(1)} s | ${cells.join(' | ')} |`);
}
await browser.close();
