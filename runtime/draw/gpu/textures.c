#include "runtime/draw/gpu/textures.h"

#include <assert.h>

#include "base/memory.h"

/* The least that OpenGL ES 3 and Direct3D 9 cards take. */
#define LONGEST_PIECE_SIDE 2048
/* An image shares a sheet if it would fill no more than one part in this many. */
#define SHEET_PARTS 8

static Size size_of(Clip box) {
    return (Size){box.right - box.left, box.bottom - box.top};
}

static size_t pixel_count(Size size) {
    return (size_t)size.width * (size_t)size.height;
}

int32_t textures_piece_side(const Textures *textures) {
    int32_t side = textures->device.longest_side;
    return side < LONGEST_PIECE_SIDE ? side : LONGEST_PIECE_SIDE;
}

static Sheet *add_sheet(Textures *textures, Size size) {
    Sheet *sheet = memory_allocate_zeroed(1, sizeof *sheet);
    if (sheet != NULL && ARRAY_RESERVE(&textures->sheets, textures->sheets.count + 1)) {
        sheet->texture = textures->device.create(textures->device.context, size, false);
    }
    if (sheet == NULL || sheet->texture == NULL) {
        memory_free(sheet);
        return NULL;
    }
    sheet->size = size;
    sheet->shelf.right = size.width;
    textures->sheets.items[textures->sheets.count++] = sheet;
    textures->bytes += pixel_count(size) * sizeof(Colour);
    textures->peak_bytes = textures->bytes > textures->peak_bytes ? textures->bytes : textures->peak_bytes;
    return sheet;
}

static void remove_sheet(Textures *textures, size_t index) {
    Sheet *sheet = textures->sheets.items[index];
    while (sheet->spots != NULL) {
        Spot *spot = sheet->spots;
        sheet->spots = spot->next;
        int_map_remove(&textures->spots, spot->key);
        memory_free(spot);
    }
    textures->device.destroy(textures->device.context, sheet->texture);
    textures->bytes -= pixel_count(sheet->size) * sizeof(Colour);
    textures->open = textures->open == sheet ? NULL : textures->open;
    textures->sheets.items[index] = textures->sheets.items[--textures->sheets.count];
    memory_free(sheet);
}

/* Starts a new shelf if the last is too short. False if the sheet is full. */
static bool make_room(Sheet *sheet, Size size) {
    Clip *shelf = &sheet->shelf;
    if (shelf->left + size.width > shelf->right) {
        *shelf = (Clip){0, shelf->bottom, shelf->right, shelf->bottom};
    }
    return shelf->top + size.height <= sheet->size.height;
}

static Sheet *sheet_with_room(Textures *textures, Size size) {
    Size shared = {textures_piece_side(textures), textures_piece_side(textures)};
    /* A tall image would waste the rest of its shelf. */
    if (pixel_count(size) > pixel_count(shared) / SHEET_PARTS || size.height > shared.height / 2) {
        return add_sheet(textures, size);
    }
    if (textures->open == NULL || !make_room(textures->open, size)) {
        textures->open = add_sheet(textures, shared);
    }
    return textures->open;
}

static Clip take_place(Sheet *sheet, Size size) {
    Clip *shelf = &sheet->shelf;
    Clip place = {shelf->left, shelf->top, shelf->left + size.width, shelf->top + size.height};
    assert(place.right <= sheet->size.width && place.bottom <= sheet->size.height);
    shelf->left = place.right;
    shelf->bottom = place.bottom > shelf->bottom ? place.bottom : shelf->bottom;
    sheet->filled_pixels += pixel_count(size);
    return place;
}

static void premultiply(Colour *to, const Image *image, Clip piece, bool silhouette) {
    for (int32_t y = piece.top; y < piece.bottom; y++) {
        const Colour *row = image->pixels + (size_t)y * (size_t)image->width;
        for (int32_t x = piece.left; x < piece.right; x++) {
            uint8_t alpha = row[x].alpha;
            *to++ = silhouette ? (Colour){alpha, alpha, alpha, alpha} : colour_premultiplied(row[x]);
        }
    }
}

static Spot *upload(Textures *textures, uint64_t key, const Image *image, Clip piece, bool silhouette) {
    Size size = size_of(piece);
    Colour *pixels = memory_allocate(pixel_count(size) * sizeof(Colour));
    Spot *spot = memory_allocate(sizeof *spot);
    Sheet *sheet = pixels != NULL && spot != NULL ? sheet_with_room(textures, size) : NULL;
    if (sheet == NULL || !int_map_put(&textures->spots, key, spot)) {
        memory_free(spot);
        memory_free(pixels);
        return NULL;
    }
    Clip place = take_place(sheet, size);
    *spot = (Spot){sheet, place.left, place.top, key, .next = sheet->spots};
    sheet->spots = spot;
    premultiply(pixels, image, piece, silhouette);
    bool is_sent = textures->device.upload(textures->device.context, sheet->texture, place, pixels);
    textures->upload_count++;
    memory_free(pixels);
    return is_sent ? spot : NULL;
}

/* An identity is a hash already. The odd factor spreads the rest over all its bits. */
static uint64_t key_of(const Image *image, Clip piece, bool silhouette) {
    uint64_t part = (uint64_t)piece.left << 32 | (uint64_t)piece.top << 1 | silhouette;
    return image->identity ^ part * 0x9e3779b97f4a7c15U;
}

const Spot *textures_find(Textures *textures, const Image *image, Clip piece, bool silhouette) {
    assert(textures->frame > 0);
    uint64_t key = key_of(image, piece, silhouette);
    Spot *spot = int_map_get(&textures->spots, key);
    spot = spot != NULL ? spot : upload(textures, key, image, piece, silhouette);
    if (spot != NULL && spot->frame != textures->frame) {
        Sheet *sheet = spot->sheet;
        sheet->used_pixels = sheet->frame == textures->frame ? sheet->used_pixels : 0;
        sheet->used_pixels += pixel_count(size_of(piece));
        spot->frame = sheet->frame = textures->frame;
    }
    return spot;
}

/* A full sheet must be mostly in use. Otherwise a few letters could each pin a sheet of old video frames. */
static bool is_needed(const Textures *textures, const Sheet *sheet) {
    return sheet->frame == textures->frame &&
           (sheet == textures->open || 2 * sheet->used_pixels >= sheet->filled_pixels);
}

static bool evict_oldest(Textures *textures) {
    Sheet *const *sheets = textures->sheets.items;
    size_t count = textures->sheets.count;
    size_t oldest = count;
    for (size_t index = 0; index < count; index++) {
        if (!is_needed(textures, sheets[index]) &&
            (oldest == count || sheets[index]->frame < sheets[oldest]->frame)) {
            oldest = index;
        }
    }
    if (oldest < count) {
        remove_sheet(textures, oldest);
    }
    return oldest < count;
}

void textures_begin_frame(Textures *textures) {
    while (textures->bytes > textures->budget && evict_oldest(textures)) {
    }
    textures->frame++;
}

void textures_clear(Textures *textures) {
    while (textures->sheets.count > 0) {
        remove_sheet(textures, textures->sheets.count - 1);
    }
    assert(textures->bytes == 0 && textures->spots.count == 0);
    ARRAY_FREE(&textures->sheets);
    int_map_free(&textures->spots);
}
