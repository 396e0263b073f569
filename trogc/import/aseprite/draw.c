/* Drawing a frame of an Aseprite document. */
#include <assert.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/sort.h"
#include "formats/rules/import.h"
#include "trogc/import/aseprite/document.h"

/* A cel, or a group that is drawn by itself. */
typedef struct {
    int32_t layer;
    int32_t z_index;
    const AsepriteCel *cel;
} Item;

typedef struct {
    AsepriteDocument *document;
    const AsepriteFrame *frame;
    Item *items; /* from the bottom up */
    size_t item_count;
} Drawing;

/* A rectangle of the file's pixels, and how it is turned. */
typedef struct {
    const uint8_t *pixels;
    Size size;
    int64_t x;
    int64_t y;
    bool flip_x;
    bool flip_y;
    bool flip_diagonal;
} Patch;

static bool report_limit(const AsepriteDocument *document) {
    return aseprite_refuse(document, &rule_import_limit, "split it into smaller files",
                           "has too many pixels in its frames and layers");
}

static bool spend(AsepriteDocument *document, uint64_t pixels) {
    document->pixels_drawn += pixels;
    return document->pixels_drawn <= ASEPRITE_MOST_PIXELS_DRAWN || report_limit(document);
}

static uint64_t area_of(Size size) {
    return (uint64_t)size.width * size.height;
}

static Colour patch_colour(const Drawing *drawing, const AsepriteLayer *layer, const Patch *patch, int64_t x,
                           int64_t y) {
    const AsepriteDocument *document = drawing->document;
    x = patch->flip_x ? patch->size.width - 1 - x : x;
    y = patch->flip_y ? patch->size.height - 1 - y : y;
    int64_t column = patch->flip_diagonal ? y : x;
    int64_t row = patch->flip_diagonal ? x : y;
    if (column >= patch->size.width || row >= patch->size.height) {
        return (Colour){0};
    }
    const uint8_t *pixel = patch->pixels + (size_t)(row * patch->size.width + column) * document->pixel_bytes;
    if (document->pixel_bytes == 4) {
        return (Colour){pixel[0], pixel[1], pixel[2], pixel[3]};
    }
    if (document->pixel_bytes == 2) {
        return (Colour){pixel[0], pixel[0], pixel[0], pixel[1]};
    }
    bool is_clear = pixel[0] == document->transparent_index && !layer->is_background;
    return is_clear ? (Colour){0} : drawing->frame->palette[pixel[0]];
}

static void paint(const Drawing *drawing, const AsepriteCel *cel, const Patch *patch, Image *canvas) {
    const AsepriteLayer *layer = &drawing->document->layers.items[cel->layer];
    int opacity = aseprite_multiply(cel->opacity, layer->opacity);
    for (int64_t y = patch->y > 0 ? patch->y : 0; y < patch->y + patch->size.height && y < canvas->height;
         y++) {
        for (int64_t x = patch->x > 0 ? patch->x : 0; x < patch->x + patch->size.width && x < canvas->width;
             x++) {
            Colour *pixel = &canvas->pixels[y * canvas->width + x];
            *pixel = aseprite_blend(*pixel, patch_colour(drawing, layer, patch, x - patch->x, y - patch->y),
                                    layer->mode, opacity);
        }
    }
}

static const AsepriteTileset *find_tileset(const AsepriteDocument *document, const AsepriteCel *cel) {
    for (size_t index = 0; index < document->tilesets.count; index++) {
        const AsepriteTileset *set = &document->tilesets.items[index];
        if (set->id == document->layers.items[cel->layer].tileset &&
            (set->pixels != NULL || set->count == 0)) {
            return set;
        }
    }
    aseprite_refuse(document, &rule_import_unsupported, "convert the tile map to a plain layer in Aseprite",
                    "has a tile map whose tiles are not in the file");
    return NULL;
}

static bool paint_tiles(const Drawing *drawing, const AsepriteCel *cel, Bytes cells, Image *canvas) {
    AsepriteDocument *document = drawing->document;
    const AsepriteTileset *set = find_tileset(document, cel);
    if (set == NULL ||
        !spend(document, area_of(cel->size) * area_of(set->tile_size) + document->tilesets.count)) {
        return false;
    }
    Cursor cursor = {.bytes = cells};
    for (int64_t place = 0; cursor_left(&cursor) > 0; place++) {
        uint32_t cell = cursor_read_u32(&cursor);
        uint32_t tile = cell & cel->tile_mask;
        if (tile < set->count) {
            Patch patch = {set->pixels + tile * area_of(set->tile_size) * document->pixel_bytes,
                           set->tile_size,
                           cel->x + place % cel->size.width * set->tile_size.width,
                           cel->y + place / cel->size.width * set->tile_size.height,
                           (cell & cel->flip_x_mask) != 0,
                           (cell & cel->flip_y_mask) != 0,
                           (cell & cel->flip_diagonal_mask) != 0};
            paint(drawing, cel, &patch, canvas);
        }
    }
    return true;
}

static bool draw_cel(const Drawing *drawing, const AsepriteCel *cel, Image *canvas) {
    AsepriteDocument *document = drawing->document;
    uint64_t size = area_of(cel->size) * (cel->kind == CEL_TILES ? sizeof(uint32_t) : document->pixel_bytes);
    if (size > TROG_MAX_INFLATED_BYTES) {
        return report_limit(document);
    }
    if (size == 0 || !spend(document, area_of(cel->size))) {
        return size == 0;
    }
    Patch patch = {.pixels = cel->data.data, .size = cel->size, .x = cel->x, .y = cel->y};
    if (cel->kind == CEL_RAW) {
        paint(drawing, cel, &patch, canvas);
        return true;
    }
    uint8_t *bytes = memory_allocate(size);
    if (bytes == NULL) {
        return diagnose_out_of_memory(document->diagnostics);
    }
    bool drawn = aseprite_inflate(document, cel->data, bytes, size);
    if (drawn && cel->kind == CEL_TILES) {
        drawn = paint_tiles(drawing, cel, (Bytes){bytes, size}, canvas);
    } else if (drawn) {
        patch.pixels = bytes;
        paint(drawing, cel, &patch, canvas);
    }
    memory_free(bytes);
    return drawn;
}

static bool draw_members(const Drawing *drawing, int32_t group, Image *canvas);

static bool draw_group(const Drawing *drawing, int32_t group, Image *canvas) {
    AsepriteDocument *document = drawing->document;
    const AsepriteLayer *layer = &document->layers.items[group];
    Image alone = {0};
    bool drawn =
        image_allocate(&alone, document->size, document->diagnostics) && draw_members(drawing, group, &alone);
    for (size_t index = 0; drawn && index < area_of(document->size); index++) {
        canvas->pixels[index] =
            aseprite_blend(canvas->pixels[index], alone.pixels[index], layer->mode, layer->opacity);
    }
    image_free(&alone);
    return drawn;
}

static bool draw_members(const Drawing *drawing, int32_t group, Image *canvas) {
    AsepriteDocument *document = drawing->document;
    bool drawn = spend(document, area_of(document->size) + document->layers.count);
    for (const Item *item = drawing->items; drawn && item < drawing->items + drawing->item_count; item++) {
        if (!document->blends_groups || document->layers.items[item->layer].parent == group) {
            drawn = item->cel != NULL ? draw_cel(drawing, item->cel, canvas)
                                      : draw_group(drawing, item->layer, canvas);
        }
    }
    return drawn;
}

/* A z-index moves a cel by so many layers, and past the one that it lands on. */
static int compare_items(const void *first, const void *second) {
    const Item *one = first;
    const Item *other = second;
    int order = one->layer + one->z_index - other->layer - other->z_index;
    return order != 0 ? order : one->z_index - other->z_index;
}

bool aseprite_draw(AsepriteDocument *document, size_t frame, Image *canvas) {
    assert(frame < document->frames.count);
    assert(canvas->width == document->size.width && canvas->height == document->size.height);
    Drawing drawing = {.document = document, .frame = &document->frames.items[frame]};
    drawing.items = memory_allocate_zeroed(drawing.frame->cels.count + document->layers.count, sizeof(Item));
    if (drawing.items == NULL) {
        return diagnose_out_of_memory(document->diagnostics);
    }
    for (size_t index = 0; index < drawing.frame->cels.count; index++) {
        const AsepriteCel *cel = &drawing.frame->cels.items[index];
        if (document->layers.items[cel->layer].is_shown) {
            drawing.items[drawing.item_count++] = (Item){cel->layer, cel->z_index, cel};
        }
    }
    for (size_t index = 0; document->blends_groups && index < document->layers.count; index++) {
        if (document->layers.items[index].is_group && document->layers.items[index].is_shown) {
            drawing.items[drawing.item_count++] = (Item){.layer = (int32_t)index};
        }
    }
    sort_stably(drawing.items, drawing.item_count, sizeof(Item), compare_items);
    bool drawn = draw_members(&drawing, -1, canvas);
    memory_free(drawing.items);
    return drawn;
}

bool aseprite_flatten(AsepriteDocument *document, Bytes file, Image *image) {
    return aseprite_read(document, file) && image_allocate(image, document->size, document->diagnostics) &&
           aseprite_draw(document, 0, image);
}
