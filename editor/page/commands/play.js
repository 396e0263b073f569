// The Play menu.
import { addCommands } from '../core/commands.js';
import { byId } from '../core/dom.js';
import { startPlay, steer, stopPlay } from '../core/play.js';
import { state } from '../core/state.js';

const isPlaying = () => state.play !== null;

function resume() {
    byId('game').focus();
    return steer('resume');
}

async function step() {
    if (!state.play) {
        await startPlay(true);
    }
    await steer('step');
}

async function stop() {
    await stopPlay();
    byId('viewport').focus();
}

addCommands(
    {
        id: 'play',
        title: 'Play',
        menu: 'Play',
        keys: ['F5'],
        icon: 'play',
        run: () => (state.play && !state.play.over && !state.play.failed ? resume() : startPlay(false)),
    },
    {
        id: 'pause',
        title: 'Pause',
        menu: 'Play',
        keys: ['F6'],
        enabled: isPlaying,
        checked: () => Boolean(state.play?.paused),
        run: () => (state.play?.paused ? resume() : steer('pause')),
    },
    {
        id: 'step',
        title: 'Step one frame',
        menu: 'Play',
        keys: ['F7'],
        icon: 'step',
        repeats: true,
        run: step,
    },
    {
        id: 'stop',
        title: 'Stop',
        menu: 'Play',
        keys: ['Shift+F5'],
        icon: 'stop',
        enabled: isPlaying,
        run: stop,
    },
);
