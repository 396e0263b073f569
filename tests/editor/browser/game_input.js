// The game view passes on keys by their places, text, mouse buttons, the wheel and gamepads.
import { appendFileSync, writeFileSync } from 'node:fs';
import { copySample, withEditor } from './driver.js';

const SCRIPT = `return { start = function() print("ready") end, update = function()
    if input.pressed("up") then print("up by " .. input.keys("up")[2]) end
    if input.pressed("left", 2) then print("leant " .. input.value("left", 2)) end
    if input.text() ~= "" then print("typed " .. input.text()) end
    if input.wheel() ~= 0 then print("wheel " .. input.wheel()) end
    if input.last_key() then print("key " .. input.last_key()) end
end }`;

copySample();
appendFileSync('Tiny/Tiny.TPF', 'edition = 2027\n');
writeFileSync('Tiny/Scripts/title.lua', SCRIPT);
await withEditor('trogc', async ({ page, press }) => {
    const printed = (text) => page.getByText(text, { exact: true }).waitFor();
    await press('F5');
    await page.getByRole('tab', { name: 'Output' }).click();
    await printed('ready');
    await page.locator('#game').click({ button: 'right' });
    await printed('key mouse:right');
    await page.mouse.wheel(0, 120);
    await printed('wheel -1');
    const tools = await page.context().newCDPSession(page);
    await tools.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'z', text: 'z' });
    await printed('up by Z');
    await printed('typed z');
    await page.keyboard.press('Shift+Digit1');
    await printed('typed !');
    await page.evaluate(() => {
        navigator.getGamepads = () => [0, -0.6].map((lean) => ({ buttons: [], axes: [lean] }));
    });
    await printed('leant 0.5');
});
