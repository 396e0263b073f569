// Fetches the runtime's picture of the file in hand, and with it the outlines of the objects in view.
/** @import { Fields, Point, Scene } from '../core/types.js' */
import { call, coalesced, decodeFrame } from '../core/api.js';
import { emit, state } from '../core/state.js';
import { describeFailure } from '../shell/notices.js';
import { camera } from './camera.js';
import { apply, pairs } from './geometry.js';
import { takeMotion } from './motion.js';

/**
 * @typedef {{file: string, image: HTMLImageElement, toMap: DOMMatrix}} Frame
 * @typedef {{sprite: Point[] | null, collider: Point[][], rotation: number}} Outline  On the map, from the
 * object's origin.
 * @typedef {(context: CanvasRenderingContext2D, scene: Scene) => void} Preview  Draws in screen coordinates.
 */

export const pictures = {
    /** @type {Frame | null} */
    main: null,
    /** The whole scene, small. @type {Frame | null} */
    overview: null,
    /** By Scene_ID. @type {Map<number, Outline>} */
    outlines: new Map(),
    /** Objects to leave out, since a preview shows them. @type {number[]} */
    omitted: [],
    /** Each with the number of the first picture that makes it needless. @type {Map<Preview, number>} */
    previews: new Map(),
};

let requested = 0;

/**
 * @param {Scene} scene
 * @param {{x: number, y: number, zoom: number, width: number, height: number}} view  Its middle is on the
 * map.
 * @param {Fields} extras
 */
export async function fetchFrame(scene, view, extras) {
    const file = state.draft?.file ?? '';
    const [x, y] = apply(scene.toMap.inverse(), [view.x, view.y]);
    const hide = [...state.hiddenLayers].join(',') || undefined;
    const reply = await call('frame', { file, view: { ...view, x, y, hide }, ...extras });
    const toMap = scene.toMap.multiply(new DOMMatrix(reply.frame.transform).inverse());
    return { reply, frame: { file, image: await decodeFrame(reply.frame), toMap } };
}

/** @param {Scene} scene @param {Fields[]} objects @param {number} zoom */
function takeOutlines(scene, objects, zoom) {
    for (const { id, at, sprite, collider } of objects) {
        /** @param {number[]} numbers @returns {Point[]} */
        const fromOrigin = (numbers) =>
            pairs(numbers).map(([x, y]) => [(x - at[0]) / zoom, (y - at[1]) / zoom]);
        const rotation = scene.items.get(`object ${id}`)?.record.rotation ?? 0;
        pictures.outlines.set(id, {
            sprite: sprite && fromOrigin(sprite),
            collider: collider.map(fromOrigin),
            rotation,
        });
    }
}

export const requestPicture = coalesced(async () => {
    const { scene, draft } = state;
    const number = ++requested;
    if (!scene || state.play) {
        return;
    }
    try {
        const { reply, frame } = await fetchFrame(scene, camera, {
            omit: pictures.omitted,
            animate: takeMotion(),
            lit: scene.isObject || state.view.animateScenes,
        });
        if (frame.file === state.draft?.file) {
            pictures.main = frame;
            state.pictureFault = '';
            takeOutlines(
                scene,
                reply.revision === draft?.revision ? reply.outlines.objects : [],
                frame.toMap.inverse().a,
            );
        }
    } catch (failure) {
        state.pictureFault = draft === state.draft && state.isConnected ? describeFailure(failure) : '';
    }
    pictures.previews.forEach((last, preview) => last <= number && pictures.previews.delete(preview));
    emit('picture');
});

/**
 * Shows a preview until `retire` or `drop` is called.
 * @param {Preview} preview
 */
export function showPreview(preview) {
    pictures.previews.set(preview, Infinity);
    return {
        /** Keeps it until a picture that is asked for from now on has come. */
        retire() {
            pictures.previews.set(preview, requested + 1);
            requestPicture();
        },
        drop: () => pictures.previews.delete(preview),
    };
}
