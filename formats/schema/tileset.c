/* A tile set's fields, and how its tiles follow from its images. */
#include "formats/schema/tileset.h"

#include "formats/components/outline_fields.h"
#include "formats/components/sheet.h"
#include "formats/fields/checks.h"
#include "formats/rules/project.h"
#include "formats/rules/text.h"
#include "formats/schema/object.h"

static bool check_tile(const RecordCheck *check, void *record) {
    Tile *tile = record;
    bool is_sound = check_outline(check, &tile_type, tile->origin, &tile->outline, false);
    if (tile->quadrants.count != 0 && tile->quadrants.count != 4) {
        is_sound = diagnose(check->diagnostics, &rule_value_count, record_span(tile->origin, "quadrants"),
                            "'quadrants' takes 4 values, but has %zu", tile->quadrants.count);
        tile->quadrants.count = 0;
    }
    return check_durations(check, tile->origin, &tile->frames, &tile->durations) && is_sound;
}

static const Field tile_fields[] = {
    {FIELD(Tile, index, 6, "index", FIELD_INTEGER), .flags = NAME_LABEL, FRAME_NUMBER,
     .help = "Counted from 0 along the rows."},
    {FIELD(Tile, solid, 7, "solid", FIELD_BOOLEAN), .help = "The whole block is solid."},
    {FIELD(Tile, one_way, 8, "one_way", FIELD_BOOLEAN), .help = ONE_WAY_HELP},
    {FIELD(Tile, quadrants, 9, "quadrants", FIELD_INTEGERS), RANGE(0, 1), .step = 1,
     .help = "1 for each solid quarter: top-left, top-right, bottom-left, bottom-right."},
    OUTLINE_FIELDS(Tile),
    {FIELD(Tile, shapes, 10, "shape", FIELD_RECORDS), .record = &shape_type, .group = "Outline",
     .help = "For a tile with several outlines."},
    {FIELD(Tile, frames, 11, "frames", FIELD_INTEGERS), FRAME_NUMBER, .group = "Animation",
     .help = "The tiles to show in its place, in turn."},
    {FIELD(Tile, fps, 12, "fps", FIELD_NUMBER), FRAME_RATE, .group = "Animation", .help = "Frames a second."},
    {FIELD(Tile, durations, 13, "durations", FIELD_INTEGERS), MILLISECONDS, .group = "Animation",
     .help = "Milliseconds for each frame, in place of fps."},
    {FIELD(Tile, image, 14, "image", FIELD_FILE), .role = FILE_ROLE_IMAGE, .help = "An image of its own."},
    {FIELD(Tile, area, 15, "area", FIELD_BOX), .flags = FIELD_OPTIONAL, IMAGE_SIDE,
     .help = "The part of its own image to show."},
    {FIELD(Tile, vars, 16, "var", FIELD_RECORDS), .record = &var_type, .help = "For scripts."},
};

const RecordType tile_type = {RECORD_TYPE(Tile, "tile", tile_fields), .check = check_tile,
                              .help =
                                  "What is special about one tile. Tiles are not solid unless they say so."};

static bool check_tileset(const RecordCheck *check, void *record) {
    const Tileset *tileset = record;
    if (tileset->image.path) {
        return tileset->tile_size.width > 0 ||
               require_key(check, &tileset_type, tileset->origin, "tile_size");
    }
    for (size_t index = 0; index < tileset->tiles.count; index++) {
        const Tile *tile = &tileset->tiles.items[index];
        if (tile->image.path || text_find(tile->origin, "image", NULL)) {
            return true;
        }
    }
    return require_key(check, &tileset_type, tileset->origin, "image");
}

static const char *const tile_fits[] = {"none", "stretch", "contain", NULL};

static const Field tileset_fields[] = {
    {FIELD(Tileset, image, 1, "image", FIELD_FILE), .role = FILE_ROLE_IMAGE,
     .help = "The sheet. Required unless the tiles have images of their own."},
    {FIELD(Tileset, tile_size, 2, "tile_size", FIELD_SIZE), RANGE(1, TROG_MAX_IMAGE_SIDE), .step = 1,
     .group = "Sheet", .help = "Required with `image`."},
    {FIELD(Tileset, margin, 3, "margin", FIELD_INTEGER), IMAGE_SIDE, .group = "Sheet",
     .help = "Pixels around all the tiles."},
    {FIELD(Tileset, spacing, 4, "spacing", FIELD_INTEGER), IMAGE_SIDE, .group = "Sheet",
     .help = "Pixels between tiles."},
    {FIELD(Tileset, columns, 5, "columns", FIELD_INTEGER), RANGE(1, TROG_MAX_IMAGE_SIDE), .step = 1,
     .group = "Sheet",
     .help =
         "Tiles in a row. If it is given, widening the image is an error instead of a silent renumbering."},
    {FIELD(Tileset, offset, 6, "offset", FIELD_VECTOR), COORDINATES,
     .help = "Moves every tile when it is drawn."},
    {FIELD(Tileset, fit, 7, "fit", FIELD_CHOICE), .choices = tile_fits,
     .help = "A tile stands on its block's bottom-left corner at its own size, or is scaled to the block, or "
             "into it."},
    TRANSPARENT_FIELD(Tileset, 8),
    {FIELD(Tileset, tiles, 9, "tile", FIELD_RECORDS), .record = &tile_type,
     .help = "The tiles that are solid, animated or otherwise special."},
    {FIELD(Tileset, terrains, 11, "terrain", FIELD_RECORDS), .flags = FIELD_TEXT_ONLY,
     .record = &terrain_type, .help = "Tiles that fit together, for the editor's terrain brush."},
    {FIELD(Tileset, tile_count, 10, "tile_count", FIELD_INTEGER), .flags = FIELD_INTERNAL,
     RANGE(0, MOST_FRAMES + 1), .help = "The cell numbers that the set takes up."},
};

const RecordType tileset_type = {RECORD_TYPE(Tileset, "tileset", tileset_fields), .check = check_tileset,
                                 .help = "Makes the object a tile set."};

bool tileset_split(Arena *arena, Tileset *tileset, const Diagnostics *diagnostics) {
    bool sound = true;
    for (size_t index = 0; index < tileset->tiles.count; index++) {
        Tile *tile = &tileset->tiles.items[index];
        sound &= outline_split(arena, &tile->outline, tile->origin, &tile->pieces, diagnostics);
        sound &= shapes_split(arena, tile->shapes, diagnostics);
    }
    return sound;
}

static void resolve_columns(const Resolution *resolution, Tileset *tileset, int32_t columns) {
    if (tileset->columns > 0 && columns > 0 && tileset->columns != columns) {
        Report report = {.rule = &rule_wrong_columns,
                         .span = record_span(tileset->origin, "columns"),
                         .hint = "if the image was made wider or narrower, its tiles have other numbers now"};
        diagnose_report(resolution->diagnostics, &report, "'%s' holds %d tiles in a row, not %d",
                        tileset->image.path, columns, tileset->columns);
    }
    tileset->columns = columns;
}

static void resolve_terrain(const Resolution *resolution, const Sheet *sheet, const Terrain *terrain,
                            int32_t tile_count) {
    for (size_t index = 0; index < terrain->tiles.count; index++) {
        const TerrainTile *tile = &terrain->tiles.items[index];
        sheet_check_number(resolution, sheet, tile->index, tile_count, text_label_span(tile->origin));
    }
}

static void resolve(const Resolution *resolution, void *record) {
    Tileset *tileset = record;
    Size whole = resolution_image_size(resolution, tileset->image, tileset->transparent);
    Sheet sheet = {tileset->origin, "tile_size",        "tile",          tileset->image,
                   whole,           tileset->tile_size, tileset->margin, tileset->spacing};
    Size grid = sheet_grid(whole, tileset->tile_size, tileset->margin, tileset->spacing);
    if (grid.width == 0) {
        sheet_report_no_fit(resolution, &sheet);
    }
    int32_t in_sheet = grid.width * grid.height;
    resolve_columns(resolution, tileset, grid.width);
    tileset->tile_count = in_sheet;
    for (size_t index = 0; index < tileset->tiles.count; index++) {
        Tile *tile = &tileset->tiles.items[index];
        resolve_area(resolution, &tile->area, tile->origin, tile->image, tileset->transparent);
        if (!tile->image.path && tileset->image.path) {
            sheet_check_number(resolution, &sheet, tile->index, in_sheet, text_label_span(tile->origin));
        } else if (tile->index >= tileset->tile_count && tile->index < INT32_MAX) {
            tileset->tile_count = tile->index + 1;
        }
    }
    bool count_is_known = in_sheet > 0 || !tileset->image.path;
    for (size_t index = 0; count_is_known && index < tileset->tiles.count; index++) {
        const Tile *tile = &tileset->tiles.items[index];
        sheet_check_frames(resolution, &sheet, tile->origin, tile->frames, tileset->tile_count);
    }
    for (size_t index = 0; count_is_known && index < tileset->terrains.count; index++) {
        resolve_terrain(resolution, &sheet, &tileset->terrains.items[index], tileset->tile_count);
    }
    if (!resolution->has_faults) {
        tileset_split(resolution->arena, tileset, resolution->diagnostics);
    }
}

static const char *fault(const void *record) {
    const Tileset *tileset = record;
    if (tileset->image.path && tileset->columns < 1) {
        return "has a tile set without columns";
    }
    for (size_t index = 0; index < tileset->tiles.count; index++) {
        const Tile *tile = &tileset->tiles.items[index];
        if (tile->index >= tileset->tile_count || !frames_exist(tile->frames, tileset->tile_count)) {
            return "names a tile that its tile set lacks";
        }
        if (tile->image.path && !tile->area) {
            return "has a tile with an image but no area";
        }
    }
    return NULL;
}

static bool needs(const void *record, ImageVisitor *visit, void *context) {
    const Tileset *tileset = record;
    /* Tiles with images of their own may follow those of the sheet, so only its first row is certain. */
    bool goes_on = !tileset->image.path || visit(context, tileset->image, tileset->transparent,
                                                 sheet_area(tileset->tile_size, tileset->margin,
                                                            tileset->spacing, tileset->columns, 1));
    for (size_t index = 0; goes_on && index < tileset->tiles.count; index++) {
        const Tile *tile = &tileset->tiles.items[index];
        goes_on = !tile->image.path || visit(context, tile->image, tileset->transparent, *tile->area);
    }
    return goes_on;
}

const ComponentType tileset_component = {&tileset_type, .resolve = resolve, .fault = fault, .needs = needs};
