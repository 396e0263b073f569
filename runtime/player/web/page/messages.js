// What the page says in words: progress, notices, and the screen at the end of play.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const WAITS = { download: 'Loading…', network: 'Waiting for the network…' };
const ENDINGS = {
    quit: ['The game has ended.', 'Play again'],
    fault: ['The game has stopped because of a fault. The browser’s console has the whole log.', 'Start again'],
    outdated: ['The game has been updated, or a file of it is missing. Saved games are kept.', 'Reload'],
    unloaded: ['The game could not be loaded.', 'Try again'],
};

/** @param {number | null} share from 0 to 1, or null once there is a picture */
export function showProgress(share) {
    element('loading').hidden = share === null;
    /** @type {HTMLProgressElement} */ (element('progress')).value = share ?? 1;
}

/** @param {keyof WAITS | null} reason */
export function showWaiting(reason) {
    element('waiting').hidden = reason === null;
    element('waiting').textContent = reason && WAITS[reason];
}

/** @param {string | null} text */
export function showNotice(text) {
    element('notice').hidden = text === null;
    element('notice-text').textContent = text;
    element('notice-close').onclick = () => showNotice(null);
}

/** A plain reload of a frame may take index.html from the cache again. */
export async function reload() {
    await fetch(location.href, { cache: 'reload' }).catch(() => {});
    location.reload();
}

/** @param {keyof ENDINGS} outcome @param {string} log */
export function showEnding(outcome, log) {
    showProgress(null);
    showWaiting(null);
    [element('ending-text').textContent, element('again').textContent] = ENDINGS[outcome];
    element('log').textContent = log;
    element('log').hidden = outcome === 'quit' || outcome === 'outdated';
    element('ending').hidden = false;
    // It gets no focus, or a key that is still held from play would press it before anyone has read this.
    element('again').onclick = reload;
}
