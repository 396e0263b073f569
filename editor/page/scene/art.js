// Sprites and tiles drawn by the page itself, only for palettes and for previews that the runtime's next
// picture replaces.
/** @import { Fields, ObjectType, Point, Scene } from '../core/types.js' */
import { fileAddress } from '../core/api.js';
import { contextOf, element, icon } from '../core/dom.js';
import { resolve } from '../core/paths.js';
import { emit, state } from '../core/state.js';

/** @typedef {{image: HTMLImageElement, area: number[]}} Picture */

const THUMBNAIL_SIDE = 48;

/** @type {Map<string, HTMLImageElement>} */
const images = new Map();
let version = '';

/** @param {string} diskStamp */
export function forgetArt(diskStamp) {
    version = diskStamp;
    images.clear();
}

/** @param {string} address */
function load(address) {
    let image = images.get(address);
    if (!image) {
        image = element('img', { src: address, onload: () => emit('art') });
        images.set(address, image);
    }
    return image;
}

/** @param {ObjectType} type @param {string | undefined} written */
function addressOf(type, written) {
    const file = written && resolve(type.file, written);
    return file && state.project.files.includes(file) ? `${fileAddress(file)}?${version}` : null;
}

/** The server draws an Aseprite sprite's first frame. @param {ObjectType} type */
function spriteAddress(type) {
    const { aseprite, image, layers, frame } = type.sprite ?? {};
    const variety = encodeURIComponent(JSON.stringify([version, aseprite, layers, frame]));
    return aseprite ? `${fileAddress(type.file, 'sprites')}?${variety}` : addressOf(type, image);
}

/** Null until it has loaded. @param {string | null} address */
function imageAt(address) {
    const image = address ? load(address) : null;
    return image?.naturalWidth ? image : null;
}

/**
 * Columns and rows.
 * @param {HTMLImageElement} image
 * @param {Fields} sheet
 * @param {Point} size
 * @returns {Point}
 */
function sheetSize(image, { margin = 0, spacing = 0 }, size) {
    /** @param {number} side @param {number} part */
    const across = (side, part) => Math.max(1, Math.floor((side - 2 * margin + spacing) / (part + spacing)));
    return [across(image.width, size[0]), across(image.height, size[1])];
}

/** @param {HTMLImageElement} image @param {Fields} sheet @param {Point} size @param {number} index */
function sheetArea(image, sheet, size, index) {
    const { margin = 0, spacing = 0 } = sheet;
    const [columns] = sheetSize(image, sheet, size);
    return [
        margin + (index % columns) * (size[0] + spacing),
        margin + Math.floor(index / columns) * (size[1] + spacing),
        ...size,
    ];
}

/** @param {ObjectType | undefined} type @param {number} [frame] @returns {Picture | null} */
export function spritePicture(type, frame = type?.sprite?.frame ?? 0) {
    const image = type?.sprite && imageAt(spriteAddress(type));
    if (!type?.sprite || !image) {
        return null;
    }
    if (type.sprite.aseprite) {
        return { image, area: [0, 0, image.width, image.height] };
    }
    const size = type.sprite.frame_size ?? [image.width, image.height];
    return { image, area: type.sprite.region?.[frame]?.area ?? sheetArea(image, type.sprite, size, frame) };
}

/**
 * How many tiles a set has, and how many in a row; null until its sheet has loaded.
 * @param {ObjectType | undefined} type
 */
export function tilesetLayout(type) {
    const set = type?.tileset;
    const image = type && imageAt(addressOf(type, set?.image));
    if (!set || (set.image && !image)) {
        return null;
    }
    const [columns, rows] = image ? sheetSize(image, set, set.tile_size) : [8, 0];
    return {
        columns,
        count: Math.max(
            columns * rows,
            ...(set.tile ?? []).map((/** @type {Fields} */ tile) => tile.index + 1),
        ),
    };
}

/** @param {ObjectType | undefined} type @param {number} index @returns {Picture | null} */
export function tilePicture(type, index) {
    const set = type?.tileset;
    const tile = set?.tile?.find((/** @type {Fields} */ candidate) => candidate.index === index);
    const image = type && imageAt(addressOf(type, tile?.image ?? set?.image));
    if (!set || !image) {
        return null;
    }
    return {
        image,
        area:
            tile?.area ??
            (tile?.image ? [0, 0, image.width, image.height] : sheetArea(image, set, set.tile_size, index)),
    };
}

/** @param {CanvasRenderingContext2D} context @param {Picture} picture @param {number[]} box */
export function drawPicture(context, { image, area }, [x, y, width, height]) {
    context.drawImage(image, area[0], area[1], area[2], area[3], x, y, width, height);
}

/**
 * Draws it in the middle of a box, keeping its shape.
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 * @param {number[]} box
 */
export function drawPictureWithin(context, picture, [x, y, width, height]) {
    const scale = Math.min(width / picture.area[2], height / picture.area[3]);
    const [across, down] = [picture.area[2] * scale, picture.area[3] * scale];
    context.imageSmoothingEnabled = scale < 1;
    drawPicture(context, picture, [x + (width - across) / 2, y + (height - down) / 2, across, down]);
}

/**
 * Draws a placement's sprite about the context's origin, and tells whether it could.
 * @param {CanvasRenderingContext2D} context @param {ObjectType | undefined} type @param {Fields} placement
 */
export function drawSprite(context, type, placement) {
    const picture = spritePicture(type, placement.frame ?? undefined);
    if (picture) {
        const [width, height] = picture.area.slice(2);
        const [originX, originY] = type?.sprite?.origin ?? [0, 0];
        const [scaleX, scaleY] = placement.scale ?? [1, 1];
        context.rotate(((placement.rotation ?? 0) * Math.PI) / 180);
        context.scale(scaleX, scaleY);
        context.translate(width / 2 - originX, height / 2 - originY);
        context.scale(placement.flip_x ? -1 : 1, placement.flip_y ? -1 : 1);
        drawPicture(context, picture, [-width / 2, -height / 2, width, height]);
    }
    return picture !== null;
}

/** @param {ObjectType} type */
export function thumbnail(type) {
    const address = spriteAddress(type) ?? addressOf(type, type.tileset?.image);
    if (!address) {
        return icon(type.tileset ? 'tiles' : 'object');
    }
    const canvas = element('canvas', { width: THUMBNAIL_SIDE, height: THUMBNAIL_SIDE });
    load(address)
        .decode()
        .then(
            () => {
                const image = load(address);
                const picture = spritePicture(type) ?? { image, area: [0, 0, image.width, image.height] };
                drawPictureWithin(contextOf(canvas), picture, [0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE]);
            },
            () => undefined,
        );
    return canvas;
}

/** @param {Scene} scene @param {Fields} placement */
export const typeOfPlacement = (scene, placement) => state.types.get(scene.uses.get(placement.type) ?? '');
