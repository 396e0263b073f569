/* The field tables of a scene file. */
#include "formats/schema/scene.h"

#include "base/int_map.h"
#include "formats/fields/checks.h"
#include "formats/rules/text.h"
#include "formats/schema/grid.h"

#define BLOCK_SIDE RANGE(1, TROG_MAX_BLOCK_SIDE), .step = 1
#define FRACTION RANGE(0, 1), .step = 0.05, .initial = {1}
#define FACTORS RANGE(-100000, 100000), .step = 0.1, .initial = {1, 1}

/* Ids 1 to 7 and 16 of tiles and images. */
#define APPEARANCE_FIELDS(Struct)                                                                         \
    {FIELD(Struct, appearance.order, 2, "order", FIELD_INTEGER), .flags = FIELD_INTERNAL,                 \
     RANGE(0, INT32_MAX),                                                                                 \
     .help = "Its place among the layer's tiles and images, which are drawn in file order."},             \
        {FIELD(Struct, appearance.offset, 3, "offset", FIELD_VECTOR), COORDINATES, .group = "Appearance", \
         .help = "Moves it, in pixels."},                                                                 \
        {FIELD(Struct, appearance.parallax, 4, "parallax", FIELD_VECTOR), FACTORS, .group = "Appearance", \
         .help = "How fast it scrolls: 1 with the scene, 0 not at all."},                                 \
        {FIELD(Struct, appearance.opacity, 5, "opacity", FIELD_NUMBER), FRACTION, .group = "Appearance",  \
         .help = "0 is invisible."},                                                                      \
        {FIELD(Struct, appearance.tint, 6, "tint", FIELD_COLOUR), .initial = {0xffffffff},                \
         .group = "Appearance", .help = "Multiplies its colours."},                                       \
        {BLEND_FIELD(Struct, appearance.blend, 16), .group = "Appearance"}, {                             \
        FIELD(Struct, appearance.visible, 7, "visible", FIELD_BOOLEAN),                                   \
            .initial = {true}, .group = "Appearance", .help = "Whether it is drawn."                      \
    }

static const char *const draw_orders[] = {"right_down", "right_up", "left_down", "left_up", NULL};

static const Field row_fields[] = {
    {FIELD(TileRow, index, 1, "index", FIELD_INTEGER), .flags = NAME_LABEL, RANGE(0, LONGEST_ROW - 1),
     .help = "Counted from 0, downwards."},
    {FIELD(TileRow, runs, 2, "cells", FIELD_CELLS), .flags = FIELD_INLINE | FIELD_REQUIRED,
     .help = "From the left, each as CELL[h][v][d][t][*COUNT]. Cell 0, and whatever is missing, is empty."},
};

const RecordType row_type = {RECORD_TYPE(TileRow, "row", row_fields), .help = "One row of cells."};

static int32_t cells_across(int32_t blocks, int32_t scene_block, int32_t own_block) {
    int64_t cells = own_block ? ((int64_t)blocks * scene_block + own_block - 1) / own_block : blocks;
    return blocks == 0 || cells > LONGEST_ROW ? LONGEST_ROW : (int32_t)cells;
}

Size tiles_cells(const Scene *scene, const Tiles *tiles, Size blocks) {
    return (Size){cells_across(blocks.width, scene->block.width, tiles->block.width),
                  cells_across(blocks.height, scene->block.height, tiles->block.height)};
}

static bool check_row(const RecordCheck *check, TileRow *row, int64_t width, int64_t height) {
    Report report = {.rule = &rule_outside_scene,
                     .hint = "rows and columns count from 0; raise the scene's `size` or `grid`"};
    if (row->index >= height) {
        report.span = text_label_span(row->origin);
        return diagnose_report(check->diagnostics, &report,
                               "row %d is outside the scene, which has %lld rows", row->index,
                               (long long)height);
    }
    int64_t total = 0;
    size_t inside = 0;
    for (size_t index = 0; index < row->runs.count; index++) {
        total += row->runs.items[index].count;
        inside += total <= width;
    }
    if (total <= width) {
        return true;
    }
    report.span = text_value_span(row->origin, inside);
    row->runs.count = inside;
    return diagnose_report(check->diagnostics, &report, "row %d has %lld cells, but the scene is %lld wide",
                           row->index, (long long)total, (long long)width);
}

/* Drops what lies outside. A size of 0 0 means that it is unknown. */
static bool check_rows(const RecordCheck *check, const Scene *scene, Size size, Tiles *tiles) {
    Size cells = tiles_cells(scene, tiles, size);
    size_t kept = 0;
    bool is_sound = true;
    for (size_t index = 0; index < tiles->rows.count; index++) {
        TileRow *row = &tiles->rows.items[index];
        is_sound = check_row(check, row, cells.width, cells.height) && is_sound;
        if (row->index < cells.height) {
            tiles->rows.items[kept++] = *row;
        }
    }
    tiles->rows.count = kept;
    return is_sound;
}

static const Field tiles_fields[] = {
    {FIELD(Tiles, name, 1, "name", FIELD_STRING), .flags = FIELD_LABEL | FIELD_UNIQUE, .initial_text = "",
     .help = "Its name in the layer."},
    APPEARANCE_FIELDS(Tiles),
    {FIELD(Tiles, block, 8, "block", FIELD_SIZE), BLOCK_SIDE,
     .help = "The size of its cells, if not the scene's."},
    {FIELD(Tiles, draw_order, 9, "draw_order", FIELD_CHOICE), .choices = draw_orders, .group = "Appearance",
     .help = "Decides how tiles larger than a block overlap."},
    {FIELD(Tiles, collide, 10, "collide", FIELD_BOOLEAN), .initial = {true},
     .help = "If false, it is scenery even where its tiles are solid."},
    {FIELD(Tiles, solid, 15, "solid", FIELD_BOOLEAN),
     .help = "Every cell that is not empty is a solid block."},
    {FIELD(Tiles, vars, 11, "var", FIELD_RECORDS), .record = &var_type, .help = "For scripts and tools."},
    {FIELD(Tiles, rows, 12, "row", FIELD_RECORDS), .flags = FIELD_TEXT_ONLY, .record = &row_type,
     .help = "Its cells; a missing row is empty."},
    {FIELD(Tiles, regions, 13, "regions", FIELD_INTEGERS), .flags = FIELD_INTERNAL,
     RANGE(0, REGION_KEY(255, 255)),
     .help = "The regions that are not empty, ascending, each as y * 256 + x."},
    {FIELD(Tiles, first_part, 14, "first_part", FIELD_INTEGER), .flags = FIELD_INTERNAL, RANGE(0, INT32_MAX),
     .help = "The part of the scene's tile entry that holds its first region."},
};

const RecordType tiles_type = {RECORD_TYPE(Tiles, "tiles", tiles_fields),
                               .order_offset = offsetof(Tiles, appearance.order), .help = "A map of cells."};

static const Field image_fields[] = {
    {FIELD(LayerImage, name, 1, "name", FIELD_STRING), .flags = FIELD_LABEL | FIELD_UNIQUE,
     .initial_text = "", .help = "Its name in the layer."},
    {FIELD(LayerImage, file, 8, "file", FIELD_FILE), .flags = FIELD_REQUIRED, .role = FILE_ROLE_IMAGE,
     .help = "A PNG, JPEG or WebP."},
    {FIELD(LayerImage, at, 14, "at", FIELD_VECTOR), COORDINATES,
     .help = "Where its top-left corner lies, before any offset."},
    APPEARANCE_FIELDS(LayerImage),
    {FIELD(LayerImage, area, 9, "area", FIELD_BOX), .flags = FIELD_OPTIONAL, RANGE(0, TROG_MAX_IMAGE_SIDE),
     .step = 1, .help = "The part of the file to show."},
    {FIELD(LayerImage, scale, 10, "scale", FIELD_VECTOR), FACTORS, .help = "Multiplies its size."},
    {FIELD(LayerImage, repeat_x, 11, "repeat_x", FIELD_BOOLEAN), .help = "Repeats it to the left and right."},
    {FIELD(LayerImage, repeat_y, 12, "repeat_y", FIELD_BOOLEAN), .help = "Repeats it up and down."},
    {FIELD(LayerImage, transparent, 13, "transparent", FIELD_COLOUR), .flags = FIELD_OPTIONAL,
     .help = "Pixels of this colour are not drawn."},
};

const RecordType layer_image_type = {RECORD_TYPE(LayerImage, "image", image_fields),
                                     .order_offset = offsetof(LayerImage, appearance.order),
                                     .help = "A picture in a layer, such as a backdrop."};

static bool check_placement(const RecordCheck *check, void *record) {
    return check_object_vars(check, &((const Placement *)record)->vars);
}

static const Field placement_fields[] = {
    {FIELD(Placement, type, 1, "type", FIELD_STRING), .flags = FIELD_LABEL | FIELD_REQUIRED,
     .help = "The name of one of the scene's uses."},
    {FIELD(Placement, id, 2, "id", FIELD_INTEGER), .flags = FIELD_READ_ONLY, RANGE(1, TROG_MAX_SCENE_ID),
     .step = 1, .help = "Its Scene_ID; `trogc fix` writes down a missing one."},
    {FIELD(Placement, name, 3, "name", FIELD_STRING), .help = "For scene.find."},
    {FIELD(Placement, at, 4, "at", FIELD_VECTOR), COORDINATES, .group = "Transform",
     .help = "Where its origin lies."},
    {FIELD(Placement, rotation, 5, "rotation", FIELD_NUMBER), RANGE(-1000000, 1000000), .step = 1,
     .group = "Transform", .help = "Degrees, clockwise."},
    {FIELD(Placement, scale, 6, "scale", FIELD_VECTOR), FACTORS, .group = "Transform",
     .help = "Multiplies its size."},
    {FIELD(Placement, flip_x, 7, "flip_x", FIELD_BOOLEAN), .group = "Transform", .help = "Mirrors it."},
    {FIELD(Placement, flip_y, 8, "flip_y", FIELD_BOOLEAN), .group = "Transform",
     .help = "Turns it upside down."},
    {FIELD(Placement, state, 9, "state", FIELD_STRING), .help = "The state in which it starts."},
    {FIELD(Placement, frame, 10, "frame", FIELD_INTEGER), RANGE(0, CELL_NUMBER_MASK), .step = 1,
     .initial = {-1}, .group = "Appearance", .help = "In place of the sprite's first frame."},
    {FIELD(Placement, opacity, 11, "opacity", FIELD_NUMBER), FRACTION, .group = "Appearance",
     .help = "0 is invisible."},
    {FIELD(Placement, tint, 17, "tint", FIELD_COLOUR), .initial = {0xffffffff}, .group = "Appearance",
     .help = "Multiplies its colours."},
    {BLEND_FIELD(Placement, blend, 20), .group = "Appearance"},
    {FIELD(Placement, parallax, 18, "parallax", FIELD_VECTOR), FACTORS, .group = "Appearance",
     .help = "How fast its picture scrolls: 1 with the scene, 0 not at all. Its collider stays in place."},
    {FIELD(Placement, visible, 12, "visible", FIELD_BOOLEAN), .initial = {true}, .group = "Appearance",
     .help = "Whether it is drawn."},
    {FIELD(Placement, order, 16, "order", FIELD_INTEGER), RANGE(-TROG_MAX_ORDER, TROG_MAX_ORDER), .step = 1,
     .group = "Appearance", .help = "Within a layer, lower orders are drawn first. 0 leaves it to its type."},
    {FIELD(Placement, collider, 13, "collider", FIELD_RECORD), .record = &collider_type,
     .group = "Components", .help = "In place of its type's."},
    {FIELD(Placement, caption, 19, "caption", FIELD_RECORD), .record = &caption_type, .pack_version = 2,
     .group = "Components", .help = "In place of its type's."},
    {FIELD(Placement, vars, 14, "var", FIELD_RECORDS), .record = &var_type,
     .help = "Override its type's vars, or add to them."},
    {FIELD(Placement, scripts, 15, "script", FIELD_RECORDS), .record = &script_type, .group = "Components",
     .help = "Added to its type's."},
};

const RecordType placement_type = {RECORD_TYPE(Placement, "placement", placement_fields),
                                   .check = check_placement, .help = "An object placed in a layer."};

static const Field layer_fields[] = {
    {FIELD(Layer, number, 1, "number", FIELD_INTEGER), .flags = NAME_LABEL, RANGE(1, TROG_MAX_LAYERS),
     .step = 1, .help = "Layers are drawn in the order of their numbers."},
    {FIELD(Layer, name, 2, "name", FIELD_STRING), .help = "Shown in the editor."},
    {FIELD(Layer, tiles, 3, "tiles", FIELD_RECORDS), .record = &tiles_type,
     .help = "Drawn with the images, in file order."},
    {FIELD(Layer, images, 4, "image", FIELD_RECORDS), .record = &layer_image_type,
     .help = "Drawn with the tiles, in file order."},
    {FIELD(Layer, shapes, 5, "shape", FIELD_RECORDS), .record = &shape_type,
     .help = "Solid ground that needs no tiles."},
    {FIELD(Layer, objects, 6, "object", FIELD_RECORDS), .record = &placement_type,
     .help = "Drawn above the tiles and images."},
};

const RecordType layer_type = {
    RECORD_TYPE(Layer, "layer", layer_fields), .stands_apart = true,
    .help = "A depth plane. Objects meet only the objects, tiles and shapes of their own layer."};

static const Field tileset_use_fields[] = {
    {FIELD(TilesetUse, first_cell, 1, "first_cell", FIELD_INTEGER), .flags = NAME_LABEL,
     RANGE(1, CELL_NUMBER_MASK), .step = 1,
     .help = "The cell number of the set's tile 0. Sets may not overlap."},
    {FIELD(TilesetUse, file, 2, "file", FIELD_FILE), .flags = FIELD_INLINE | FIELD_REQUIRED,
     .role = FILE_ROLE_OBJECT, .help = "A TOF with a `tileset`."},
};

static const RecordType tileset_use_type = {RECORD_TYPE(TilesetUse, "tileset_use", tileset_use_fields),
                                            .leads_on = true,
                                            .help = "Gives a tile set its cell numbers in a scene."};

static const Field video_fields[] = {
    {FIELD(Video, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL, .help = "For game.video."},
    {FIELD(Video, file, 2, "file", FIELD_FILE), .flags = FIELD_REQUIRED, .role = FILE_ROLE_VIDEO,
     .help = "Ogg Theora, with or without Vorbis sound."},
    {FIELD(Video, skippable, 3, "skippable", FIELD_BOOLEAN), .initial = {true},
     .help = "Whether the player may cut it short."},
};

static const RecordType video_type = {RECORD_TYPE(Video, "video", video_fields),
                                      .help = "A video that scripts may play."};

/* A linked map supplies these. */
static bool check_grid(const RecordCheck *check, const Scene *scene) {
    if (text_find(scene->origin, "map", NULL)) {
        return true;
    }
    bool is_sound = true;
    if (scene->origin && !text_find(scene->origin, "orientation", NULL)) {
        is_sound = require_key(check, &scene_type, scene->origin, "orientation");
    }
    if (scene->map_level) {
        is_sound = require_key(check, &scene_type, scene->origin, "map");
    }
    return (scene->grid != 0 || require_key(check, &scene_type, scene->origin, "grid")) && is_sound;
}

static bool check_size(const RecordCheck *check, Scene *scene) {
    Size size = scene->size;
    Size whole = {scene->grid, scene->grid};
    if (scene->grid == 0 || (size.width > 0 && size.width <= whole.width && size.height <= whole.height)) {
        return true;
    }
    scene->size = whole;
    Report report = {.rule = &rule_outside_scene,
                     .span = record_span(scene->origin, "size"),
                     .other_span = record_span(scene->origin, "grid"),
                     .other_message = "the grid is set here",
                     .hint = "size counts blocks, not pixels; choose a larger grid"};
    return size.width == 0 ||
           diagnose_report(check->diagnostics, &report, "a size of %d by %d does not fit in a grid of %d",
                           size.width, size.height, scene->grid);
}

static bool check_hex_side(const RecordCheck *check, const Scene *scene) {
    int32_t most = stagger_length(scene->stagger, scene->block);
    if (scene->orientation != ORIENTATION_HEXAGONAL || scene->map.path || scene->stagger.hex_side <= most) {
        return true;
    }
    Report report = {.rule = &rule_out_of_range,
                     .span = record_span(scene->origin, "hex_side"),
                     .hint = "`block` is the box around a whole hexagon; a regular one's side is half of it"};
    return diagnose_report(check->diagnostics, &report, "a hex_side of %d does not fit in a block %d %s",
                           scene->stagger.hex_side, most, scene->stagger.axis == STAGGER_X ? "wide" : "high");
}

static bool check_scene(const RecordCheck *check, void *record) {
    Scene *scene = record;
    bool is_sound = check_grid(check, scene);
    is_sound = check_hex_side(check, scene) && is_sound;
    bool size_fits = check_size(check, scene);
    for (size_t layer = 0; layer < scene->layers.count; layer++) {
        for (size_t index = 0; index < scene->layers.items[layer].tiles.count; index++) {
            Tiles *tiles = &scene->layers.items[layer].tiles.items[index];
            is_sound = check_rows(check, scene, size_fits ? scene->size : (Size){0}, tiles) && is_sound;
        }
    }
    return is_sound && size_fits;
}

static const char *const orientations[] = {"platform",  "top_down",  "isometric",
                                           "staggered", "hexagonal", NULL};
static const char *const stagger_axes[] = {"y", "x", NULL};
static const char *const stagger_indexes[] = {"odd", "even", NULL};
static const char *const overview_styles[] = {"exact", "tiled", NULL};
static const char *const grids[] = {"8", "16", "32", "64", "128", "256", "512", "1024", NULL};

static const Field scene_fields[] = {
    {FIELD(Scene, id, 1, "id", FIELD_INTEGER), .flags = FIELD_REQUIRED, RANGE(1, TROG_MAX_SCENES), .step = 1,
     .help = "Unique in the level."},
    {FIELD(Scene, name, 2, "name", FIELD_STRING), .flags = FIELD_REQUIRED, .help = "Unique in the level."},
    {WAS_FIELD(Scene, 22), .help = "An earlier name. Games saved under it belong here."},
    {FIELD(Scene, orientation, 3, "orientation", FIELD_CHOICE), .flags = FIELD_STATED,
     .choices = orientations, .pack_version = 2, .first_new_choice = ORIENTATION_STAGGERED, .group = "Grid",
     .help = "How the scene is seen. Required without `map`."},
    {FIELD(Scene, grid, 4, "grid", FIELD_INTEGER), .choices = grids, RANGE(8, TROG_MAX_GRID), .group = "Grid",
     .help = "The side of the square grid, in blocks. Required without `map`."},
    {FIELD(Scene, block, 5, "block", FIELD_SIZE), BLOCK_SIDE, .initial = {32, 32}, .group = "Grid",
     .help = "A block, in pixels."},
    {FIELD(Scene, stagger.axis, 23, "stagger_axis", FIELD_CHOICE), .choices = stagger_axes, .pack_version = 2,
     .group = "Grid", .help = "Staggered and hexagonal: y shifts every other row, and x every other column."},
    {FIELD(Scene, stagger.index, 24, "stagger_index", FIELD_CHOICE), .choices = stagger_indexes,
     .pack_version = 2, .group = "Grid",
     .help = "Staggered and hexagonal: which rows or columns are shifted."},
    {FIELD(Scene, stagger.hex_side, 25, "hex_side", FIELD_INTEGER), RANGE(0, TROG_MAX_BLOCK_SIDE), .step = 1,
     .initial = {-1}, .pack_version = 2, .group = "Grid",
     .help = "Hexagonal: the length of the two sides along the stagger axis; half the block if not given."},
    {FIELD(Scene, size, 6, "size", FIELD_SIZE), RANGE(1, TROG_MAX_GRID), .step = 1, .group = "Grid",
     .help = "The used part of the grid, in blocks, and the camera's bounds; all of it if not given."},
    {FIELD(Scene, gravity, 7, "gravity", FIELD_VECTOR), COORDINATES,
     .help = "Pixels a second squared; y points down."},
    {FIELD(Scene, background, 8, "background", FIELD_COLOUR), .initial = {0x000000ff},
     .help = "Behind every layer."},
    {FIELD(Scene, ambient, 26, "ambient", FIELD_COLOUR), .initial = {0xffffffff}, .pack_version = 2,
     .group = "Light", .help = "The light where no `light` reaches. White is full daylight."},
    {FIELD(Scene, lit_layers, 27, "lit_layers", FIELD_INTEGER), RANGE(1, TROG_MAX_LAYERS), .step = 1,
     .initial = {TROG_MAX_LAYERS}, .pack_version = 2, .group = "Light",
     .help = "The highest layer that is lit. Those above it are never darkened."},
    {FIELD(Scene, parallax_origin, 19, "parallax_origin", FIELD_VECTOR), .flags = FIELD_OPTIONAL, COORDINATES,
     .help = "The camera centre at which tiles and images with parallax lie exactly at their offsets."},
    {FIELD(Scene, overview_area, 20, "overview_area", FIELD_BOX), .flags = FIELD_OPTIONAL, COORDINATES,
     .group = "Overview", .help = "What `trogplay --overview` shows, in pixels; the scene if not given."},
    {FIELD(Scene, overview_style, 21, "overview_style", FIELD_CHOICE), .choices = overview_styles,
     .group = "Overview", .help = "With `tiled`, an overview rounds colours and positions as Tiled does."},
    {FIELD(Scene, next_id, 9, "next_id", FIELD_INTEGER), .flags = FIELD_READ_ONLY,
     RANGE(1, TROG_MAX_SCENE_ID + 1), .step = 1,
     .help = "The next Scene_ID. It only grows; the highest id plus one if not given."},
    {FIELD(Scene, map, 10, "map", FIELD_FILE), .flags = FIELD_TEXT_ONLY, .role = FILE_ROLE_MAP,
     .group = "Linked map", .help = "A Tiled or LDtk file that supplies the grid, tile sets and layers."},
    {FIELD(Scene, map_level, 11, "map_level", FIELD_STRING), .flags = FIELD_TEXT_ONLY, .group = "Linked map",
     .help = "Which level of an LDtk file."},
    {FIELD(Scene, uses, 12, "use", FIELD_RECORDS), .record = &use_type,
     .help = "The types that it places or spawns."},
    {FIELD(Scene, tilesets, 13, "tileset", FIELD_RECORDS), .record = &tileset_use_type,
     .help = "Its tile sets."},
    {FIELD(Scene, scripts, 14, "script", FIELD_RECORDS), .record = &script_type, .group = "Components",
     .help = "The scene's own scripts."},
    {FIELD(Scene, sounds, 15, "sound", FIELD_RECORDS), .record = &sound_type, .group = "Components",
     .help = "The scene's own sounds and music."},
    {FIELD(Scene, videos, 16, "video", FIELD_RECORDS), .record = &video_type, .group = "Components",
     .help = "The videos that its scripts play."},
    {FIELD(Scene, vars, 17, "var", FIELD_RECORDS), .record = &var_type, .help = "For the scene's scripts."},
    {FIELD(Scene, layers, 18, "layer", FIELD_RECORDS), .record = &layer_type, .help = "Its layers."},
};

const RecordType scene_type = {RECORD_TYPE(Scene, "scene", scene_fields), .check = check_scene,
                               .help = "A scene file (TSF)."};

bool scene_split_outlines(Arena *arena, Scene *scene, const Diagnostics *diagnostics) {
    bool sound = true;
    for (size_t place = 0; place < scene->layers.count; place++) {
        Layer *layer = &scene->layers.items[place];
        sound &= shapes_split(arena, layer->shapes, diagnostics);
        for (size_t index = 0; index < layer->objects.count; index++) {
            Collider *collider = layer->objects.items[index].collider;
            sound &= !collider || collider_split(arena, collider, diagnostics);
        }
    }
    return sound;
}

Placement *scene_next_placement(const Scene *scene, PlacementWalk *walk) {
    for (; walk->layer < scene->layers.count; walk->layer++, walk->index = 0) {
        const Layer *layer = &scene->layers.items[walk->layer];
        if (walk->index < layer->objects.count) {
            return &layer->objects.items[walk->index++];
        }
    }
    return NULL;
}

bool scene_find_duplicates(Arena *arena, const Scene *scene, DuplicateList *duplicates,
                           const Diagnostics *diagnostics) {
    size_t count = 0;
    int32_t last_id = 0;
    bool ids_ascend = true;
    PlacementWalk walk = {0};
    for (const Placement *placement; (placement = scene_next_placement(scene, &walk)); count++) {
        ids_ascend &= placement->id > last_id;
        last_id = placement->id;
    }
    if (ids_ascend) {
        return true;
    }
    IntMap by_id = {0};
    if (!int_map_reserve(&by_id, count)) {
        return diagnose_out_of_memory(diagnostics);
    }
    walk = (PlacementWalk){0};
    for (Placement *placement; (placement = scene_next_placement(scene, &walk));) {
        const Placement *first = int_map_get(&by_id, (uint64_t)placement->id);
        if (first) {
            LIST_ADD(arena, duplicates, (Duplicate){first, placement});
        } else if (placement->id) {
            int_map_put(&by_id, (uint64_t)placement->id, placement);
        }
    }
    int_map_free(&by_id);
    return !arena->failed;
}
