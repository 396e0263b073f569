// Art for the tests, and giving it to the page.
import { deflateSync } from 'node:zlib';

function chunk(type, data) {
    const body = Buffer.concat([Buffer.from(type), data]);
    let sum = ~0;
    for (const byte of body) {
        sum ^= byte;
        for (let bit = 0; bit < 8; bit++) {
            sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
        }
    }
    const whole = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
    whole.writeUInt32BE(data.length);
    whole.writeInt32BE(~sum, body.length + 4);
    return whole;
}

export function png(width, height, colourAt) {
    const header = Buffer.from([
        0,
        0,
        width >> 8,
        width & 255,
        0,
        0,
        height >> 8,
        height & 255,
        8,
        6,
        0,
        0,
        0,
    ]);
    const rows = Array.from({ length: height }, (_, y) => [
        0,
        ...Array.from({ length: width }, (__, x) => colourAt(x, y)).flat(),
    ]);
    return Buffer.concat([
        Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
        chunk('IHDR', header),
        chunk('IDAT', deflateSync(Buffer.from(rows.flat()))),
        chunk('IEND', Buffer.alloc(0)),
    ]);
}

export const MOSS = [60, 180, 75, 255];

/** Four by four tiles. The bits of a tile's number say which quarters have moss, from the top-left. */
export const mossSheet = (side) =>
    png(4 * side, 4 * side, (x, y) => {
        const [tile, quarter] = [
            Math.floor(y / side) * 4 + Math.floor(x / side),
            2 * (y % side >= side / 2) + (x % side >= side / 2),
        ];
        return (tile >> quarter) & 1 ? MOSS : [0, 0, 0, 0];
    });

/** No driver can drag from the desktop, so this sends the events that the browser would. */
export const dropFile = (locator, name, bytes) =>
    locator.evaluate(
        (target, [fileName, numbers]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(numbers)], fileName));
            for (const type of ['dragover', 'drop']) {
                target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
            }
        },
        [name, [...bytes]],
    );
