// The sample's scene Meadow, which most checks work on.
import { read } from './driver.js';

export const MEADOW = 'Scenes/Meadow.TSF';
/** The middles of its objects. The first apple is alone in layer 1. */
export const [HERO, BACK_APPLE, APPLE, DOOR] = [
    [48, 144],
    [144, 208],
    [240, 208],
    [432, 208],
];

export async function openMeadow({ open, drawn }) {
    await open('Meadow.TSF');
    await drawn();
}

/** Saves, and gives the text. */
export async function saved({ save }) {
    await save();
    return read(MEADOW);
}

export async function shiftClick({ page, click }, point) {
    await page.keyboard.down('Shift');
    await click(point);
    await page.keyboard.up('Shift');
}

/** The positions of a type's objects, in the file's order. */
export const placesOf = (text, type) =>
    [...text.matchAll(new RegExp(`object ${type} .*?at = (\\S+ [^ ;]+)`, 'g'))].map((match) => match[1]);

/** Makes the server's replies to edits late, so that further keys and clicks come before them. */
export const slowEdits = ({ page }) =>
    page.evaluate(() => {
        const { fetch } = window;
        window.fetch = async (address, options) => {
            const response = await fetch(address, options);
            await new Promise((resolve) => setTimeout(resolve, address === 'api/edit' ? 150 : 0));
            return response;
        };
    });
