/* Tiled's export differs from play in its colours, and in where it puts tiles that lie between two pixels. */

#include "base/hash.h"
#include "base/int_map.h"
#include "formats/schema/grid.h"
#include "runtime/draw/planes.h"

typedef struct {
    IntMap copies;     /* the images in Tiled's colours, by their identity */
    size_t recoloured; /* so many of the list's commands show such a copy */
} Export;

/* Colours */

/* Gives the channel premultiplied by both alphas. */
static uint8_t tint_as_tiled(uint8_t channel, uint8_t alpha, uint8_t tint, uint8_t tint_alpha) {
    uint32_t on_white = channel_product(channel, alpha) + 255U - alpha;
    return channel_product(channel_product(channel_product(on_white, tint), alpha), tint_alpha);
}

static uint8_t divide(uint8_t premultiplied, uint8_t alpha) {
    return alpha > 0 ? (uint8_t)((premultiplied * 255U + alpha / 2U) / alpha) : 0;
}

void pixels_as_tiled(Colour *pixels, size_t count, Colour tint) {
    bool is_tinted = (tint.red & tint.green & tint.blue & tint.alpha) != 255;
    for (Colour *pixel = pixels; pixel < pixels + count; pixel++) {
        uint8_t alpha = pixel->alpha;
        if (alpha == 0 || (alpha == 255 && !is_tinted)) {
            continue;
        }
        Colour dim = colour_tinted(*pixel, (Colour){alpha, alpha, alpha, 255});
        if (is_tinted) {
            dim = (Colour){tint_as_tiled(pixel->red, alpha, tint.red, tint.alpha),
                           tint_as_tiled(pixel->green, alpha, tint.green, tint.alpha),
                           tint_as_tiled(pixel->blue, alpha, tint.blue, tint.alpha),
                           channel_product(alpha, tint.alpha)};
        }
        *pixel = (Colour){divide(dim.red, dim.alpha), divide(dim.green, dim.alpha),
                          divide(dim.blue, dim.alpha), dim.alpha};
    }
}

static const Image *copy_as_tiled(Export *export, DrawList *list, const Image *image, Colour tint) {
    uint64_t recipe[] = {image->identity, tint.red, tint.green, tint.blue, tint.alpha};
    uint64_t identity = hash_bytes((Bytes){(const uint8_t *)recipe, sizeof(recipe)}).low;
    Image *copy = int_map_get(&export->copies, identity);
    if (copy != NULL) {
        return copy;
    }
    size_t count = (size_t)image->width * (size_t)image->height;
    Colour *pixels = arena_copy(&list->images, image->pixels, count * sizeof(Colour));
    copy = arena_copy(&list->images, &(Image){image->width, image->height, pixels, identity}, sizeof(Image));
    if (list->images.failed || !int_map_put(&export->copies, identity, copy)) {
        list->failed = true;
        return image;
    }
    pixels_as_tiled(pixels, count, tint);
    return copy;
}

/* Acts on the commands that were added since the last call. */
static void recolour(Export *export, DrawList *list, Colour tint) {
    for (; export->recoloured < list->commands.count && !list->failed; export->recoloured++) {
        DrawCommand *command = &list->commands.items[export->recoloured];
        if (command->image != NULL) {
            command->image = copy_as_tiled(export, list, command->image, tint);
        }
    }
}

/* Places */

/* `length` lines of the flipped picture, from line `from`, drawn from line `to`. */
typedef struct {
    double from;
    double to;
    double length;
} Strip;

typedef struct {
    Strip items[2];
    int count;
} Strips;

static Strips strips_along(double position, double length, bool slips, bool repeats) {
    if (!slips || position - floor(position) != 0.5) {
        return (Strips){{{0, 0, length}}, 1};
    }
    return (Strips){{{1, 0, length - 1}, {length - 1, length - 1, 1}}, repeats ? 2 : 1};
}

/* The part of the source that a part of the flipped picture shows. */
static Box source_of(Box part, Box source, Box target, Cell cell) {
    if (cell & CELL_FLIP_HORIZONTAL) {
        part.x = target.width - part.x - part.width;
    }
    if (cell & CELL_FLIP_VERTICAL) {
        part.y = target.height - part.y - part.height;
    }
    if (cell & CELL_FLIP_DIAGONAL) {
        part = (Box){part.y, part.x, part.height, part.width};
    }
    return (Box){source.x + part.x, source.y + part.y, part.width, part.height};
}

/* Where a flipped tile lies exactly between two pixels, Tiled loses its first line of pixels and moves the
 * others up to take its place. A mirrored tile repeats its last line, and a turned one leaves a gap. */
static void add_tile(DrawList *list, const DrawCommand *command, Box box, Box target, Cell cell) {
    bool horizontal = (cell & CELL_FLIP_HORIZONTAL) != 0;
    bool vertical = (cell & CELL_FLIP_VERTICAL) != 0;
    bool diagonal = (cell & CELL_FLIP_DIAGONAL) != 0;
    Box whole = source_of((Box){0, 0, target.width, target.height}, command->source, target, cell);
    if (whole.width != command->source.width || whole.height != command->source.height) {
        draw_list_add(list, command);
        return;
    }
    bool is_turned = diagonal && horizontal != vertical;
    Strips across = strips_along(box.x, target.width, diagonal ? vertical : horizontal, !is_turned);
    Strips down = strips_along(box.y, target.height, diagonal ? horizontal : vertical, !is_turned);
    for (const Strip *rows = down.items; rows < down.items + down.count; rows++) {
        for (const Strip *columns = across.items; columns < across.items + across.count; columns++) {
            DrawCommand piece = *command;
            piece.source = source_of((Box){columns->from, rows->from, columns->length, rows->length},
                                     command->source, target, cell);
            piece.transform = transform_into(
                (Box){target.x + columns->to, target.y + rows->to, columns->length, rows->length},
                piece.source, cell);
            draw_list_add(list, &piece);
        }
    }
}

/* Tiled knows which cells are in use only to the nearest chunk. */
#define TILED_CHUNK_SIDE 16

/* Tiled counts lines of diamonds from the left edge of the chunks in use. Finding it reads the whole map. */
static double used_left_edge(const Scene *scene, TileMap *map, Size block) {
    int32_t first_column = scene->size.width;
    int32_t last_row = 0;
    for (int32_t row = 0; row < scene->size.height; row++) {
        for (int32_t column = 0; column < scene->size.width; column++) {
            if (tile_map_get(map, column, row) != 0) {
                first_column = column < first_column ? column : first_column;
                last_row = row;
                break;
            }
        }
    }
    int32_t chunks_across = first_column / TILED_CHUNK_SIDE - (last_row / TILED_CHUNK_SIDE + 1);
    return map_from_ground(scene, (Vector){0, 0}).x + chunks_across * TILED_CHUNK_SIDE * (block.width / 2.0);
}

static void paint_plane(void *context, DrawList *list, const View *view, const Plane *plane) {
    const Scene *scene = view->world->scene;
    Plane as_tiled = *plane;
    as_tiled.tint = colour_faded(OPAQUE_WHITE, plane->look->opacity);
    as_tiled.add_tile = add_tile;
    if (plane->tiles != NULL && scene->orientation == ORIENTATION_ISOMETRIC) {
        TileMap *map = scene_data_tiles(view->world->data, plane->tiles);
        if (map == NULL) {
            return;
        }
        as_tiled.left_edge = used_left_edge(scene, map, tiles_block(scene, plane->tiles));
    }
    recolour(context, list, OPAQUE_WHITE); /* the objects beneath */
    plane_draw(NULL, list, view, &as_tiled);
    recolour(context, list, plane->look->tint);
}

void draw_view_as_tiled(DrawList *list, const View *view, bool with_objects) {
    Export export = {0};
    draw_view(list, view, with_objects, paint_plane, &export);
    recolour(&export, list, OPAQUE_WHITE);
    int_map_free(&export.copies);
}
