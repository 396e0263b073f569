// Starts the browsers that the system has, for the tests of the editor and of the web player.
import { execSync } from 'node:child_process';
import { requirePackage } from './packages.js';

/** @param {string[]} names */
const programNamed = (...names) =>
    execSync(names.map((name) => `command -v ${name}`).join(' || '), { encoding: 'utf8' }).trim();

export const launchChromium = (graphics = '--disable-gpu') =>
    requirePackage('playwright-core').chromium.launch({
        executablePath: programNamed('chromium', 'chromium-browser'),
        args: [graphics, '--disable-quic'],
    });

/** Playwright's `firefox` needs a patched build. This one speaks WebDriver BiDi, which any Firefox does. */
export const launchFirefox = () =>
    requirePackage('playwright-core')._bidiFirefox.launch({
        executablePath: programNamed('firefox-esr', 'firefox'),
    });

/** The one that TROG_BROWSER names. */
export const launchBrowser = () =>
    ({ chromium: launchChromium, firefox: launchFirefox })[process.env.TROG_BROWSER ?? 'chromium']();

/**
 * Firefox counts clicks only within one BiDi command, and Playwright sends a command for each press and release.
 * @param {number[]} point
 */
export function doubleClickAt(page, [x, y]) {
    if (process.env.TROG_BROWSER !== 'firefox') {
        return page.mouse.dblclick(x, y);
    }
    const { _session: session } = page._connection.toImpl(page).delegate;
    const click = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
    const actions = [{ type: 'pointerMove', x, y }, ...click, ...click];
    return session.send('input.performActions', {
        context: session.sessionId,
        actions: [{ type: 'pointer', id: 'pw_mouse', parameters: { pointerType: 'mouse' }, actions }],
    });
}
