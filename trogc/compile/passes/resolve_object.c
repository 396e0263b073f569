/* Completing an object from its images: how many frames and tiles they hold. */
#include "formats/geometry/outline.h"
#include "formats/rules/project.h"
#include "formats/schema/sheet.h"
#include "trogc/compile/passes/resolve.h"

/* An image cut into equal pieces: a sprite's frames or a set's tiles. */
typedef struct {
    Origin origin;
    const char *size_key;
    const char *noun;
    FileReference image;
    Size piece;
    int32_t margin;
    int32_t spacing;
} Sheet;

static void report_no_fit(const Resolver *resolver, const Sheet *sheet) {
    Size image = resolver_image_size(resolver, sheet->image);
    if (image.width > 0 && sheet->piece.width > 0 && sheet->piece.height > 0) {
        diagnose(resolver->diagnostics, &rule_image_too_small, record_span(sheet->origin, sheet->size_key),
                 "no %s of %d by %d pixels fits in '%s', which is %d by %d%s", sheet->noun,
                 sheet->piece.width, sheet->piece.height, sheet->image.path, image.width, image.height,
                 sheet->margin > 0 ? " with its margin" : "");
    }
}

static void check_number(const Resolver *resolver, const Sheet *sheet, int32_t number, int32_t count,
                         Span span) {
    if (count > 0 && number >= count) {
        bool is_frame = string_equal(sheet->noun, "frame");
        Report report = {.rule = is_frame ? &rule_frame_beyond_image : &rule_tile_beyond_image,
                         .span = span,
                         .hint =
                             arena_format(resolver->arena, "%ss count from 0; check `%s` against the image",
                                          sheet->noun, sheet->size_key)};
        diagnose_report(resolver->diagnostics, &report, "there is no %s %d: the last is %d", sheet->noun,
                        number, count - 1);
    }
}

static void check_frames(const Resolver *resolver, const Sheet *sheet, Origin origin, IntegerList frames,
                         int32_t count) {
    for (size_t index = 0; count > 0 && index < frames.count; index++) {
        if (frames.items[index] >= count) {
            const TextEntry *entry = origin ? text_find(origin, "frames", NULL) : NULL;
            check_number(resolver, sheet, frames.items[index], count,
                         text_value_span(entry ? entry : origin, entry ? index : SIZE_MAX));
        }
    }
}

static void resolve_sprite(const Resolver *resolver, Sprite *sprite) {
    Size whole = resolver_image_size(resolver, sprite->image);
    for (size_t index = 0; index < sprite->regions.count; index++) {
        FrameRegion *region = &sprite->regions.items[index];
        Box *area = &region->area;
        resolve_area(resolver, &area, region->origin, sprite->image);
    }
    bool is_misread = resolver_lost_key(resolver, "frame_size");
    if (sprite->frame_size.width == 0 && sprite->frame_size.height == 0 && !is_misread) {
        sprite->frame_size = sheet_default_frame_size(sprite, whole);
    }
    Sheet sheet = {sprite->origin,     "frame_size",   "frame",        sprite->image,
                   sprite->frame_size, sprite->margin, sprite->spacing};
    sheet_count_frames(sprite, whole);
    if (sprite->frame_count == 0) {
        report_no_fit(resolver, &sheet);
    }
    check_number(resolver, &sheet, sprite->frame, sprite->frame_count, record_span(sprite->origin, "frame"));
    for (size_t index = 0; index < sprite->animations.count; index++) {
        const Animation *animation = &sprite->animations.items[index];
        check_frames(resolver, &sheet, animation->origin, animation->frames, sprite->frame_count);
    }
}

static void resolve_columns(const Resolver *resolver, Tileset *tileset, int32_t columns) {
    if (tileset->columns > 0 && columns > 0 && tileset->columns != columns) {
        Report report = {.rule = &rule_wrong_columns,
                         .span = record_span(tileset->origin, "columns"),
                         .hint = "if the image was made wider or narrower, its tiles have other numbers now"};
        diagnose_report(resolver->diagnostics, &report, "'%s' holds %d tiles in a row, not %d",
                        tileset->image.path, columns, tileset->columns);
    }
    tileset->columns = columns;
}

static void resolve_tileset(const Resolver *resolver, Tileset *tileset) {
    Sheet sheet = {tileset->origin,    "tile_size",     "tile",          tileset->image,
                   tileset->tile_size, tileset->margin, tileset->spacing};
    Size grid = sheet_grid(resolver_image_size(resolver, tileset->image), tileset->tile_size, tileset->margin,
                           tileset->spacing);
    if (grid.width == 0) {
        report_no_fit(resolver, &sheet);
    }
    int32_t in_sheet = grid.width * grid.height;
    resolve_columns(resolver, tileset, grid.width);
    tileset->tile_count = in_sheet;
    for (size_t index = 0; index < tileset->tiles.count; index++) {
        Tile *tile = &tileset->tiles.items[index];
        resolve_area(resolver, &tile->area, tile->origin, tile->image);
        if (!tile->image.path && tileset->image.path) {
            check_number(resolver, &sheet, tile->index, in_sheet, text_label_span(tile->origin));
        } else if (tile->index >= tileset->tile_count && tile->index < INT32_MAX) {
            tileset->tile_count = tile->index + 1;
        }
    }
    bool count_is_known = in_sheet > 0 || !tileset->image.path;
    for (size_t index = 0; count_is_known && index < tileset->tiles.count; index++) {
        const Tile *tile = &tileset->tiles.items[index];
        check_frames(resolver, &sheet, tile->origin, tile->frames, tileset->tile_count);
    }
}

void resolve_object(Resolver *resolver, Object *object) {
    Unit *unit = resolver->unit;
    object->name = unit_title(unit);
    if (object->sprite) {
        resolve_sprite(resolver, object->sprite);
    }
    if (object->tileset) {
        resolve_tileset(resolver, object->tileset);
    }
    unit->frame_count = object->sprite ? object->sprite->frame_count : 0;
    unit->tile_count = object->tileset ? object->tileset->tile_count : NO_TILESET;
    if (!records_have_errors(&unit->load.records)) {
        object_split_outlines(resolver->arena, object, resolver->diagnostics);
    }
    resolver_drop_skipped_uses(resolver, &object->uses);
    resolve_paths(resolver);
}
