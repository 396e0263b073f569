/* Completing a scene, and holding its placements and cells against the objects that it uses. */

#include "base/sort.h"
#include "formats/rules/flow.h"
#include "formats/rules/project.h"
#include "formats/rules/text.h"
#include "trogc/compile/passes/resolve.h"

/* One slip, such as a smaller image, can put every cell of a large map at fault. */
enum {
    MOST_REPORTS_OF_A_KIND = 50
};

/* The cells of one tile set. */
typedef struct {
    const TilesetUse *use;
    Cell first;
    Cell end;
    bool skipped; /* then its size is not known, and it reaches to the next set */
} CellRange;

typedef struct {
    Resolver *resolver;
    Scene *scene;
    StringMap uses;
    LIST_OF(CellRange) ranges; /* ascending */
    bool lost_a_tileset;       /* to a fault; any cell may have been its own */
    size_t faulty_cells;
    size_t faulty_placements;
    size_t far_placements;
} SceneResolver;

static const char *rest_are_left_out(size_t fault_count) {
    return fault_count == MOST_REPORTS_OF_A_KIND ? "; further faults of this kind are not shown" : "";
}

static int compare_ranges(const void *first, const void *second) {
    const CellRange *one = first;
    const CellRange *other = second;
    if (one->first != other->first) {
        return one->first > other->first ? 1 : -1;
    }
    return (one->use > other->use) - (one->use < other->use);
}

static CellRange range_of(const Resolver *resolver, const TilesetUse *use) {
    const Unit *object = resolver_target(resolver, FILE_ROLE_OBJECT, use->file);
    CellRange range = {use, (Cell)use->first_cell, CELL_NUMBER_MASK + 1, true};
    if (object && object->tile_count == NO_TILESET) {
        Report report = {.rule = &rule_not_a_tileset,
                         .span = use->file.span,
                         .hint = "to place it as an object, give it a `use` instead"};
        diagnose_report(resolver->diagnostics, &report, "'%s' has no `tileset`", use->file.path);
    } else if (object) {
        range.end = range.first + (Cell)object->tile_count;
        range.skipped = false;
    }
    return range;
}

static void report_overlap(const Resolver *resolver, const CellRange *earlier, const CellRange *later) {
    Report report = {.rule = &rule_overlapping_tilesets,
                     .span = text_label_span(later->use->origin),
                     .hint = arena_format(resolver->arena, "start it at %u or above, and renumber its cells",
                                          earlier->end),
                     .other_span = text_label_span(earlier->use->origin),
                     .other_message = "that set starts here"};
    diagnose_report(resolver->diagnostics, &report,
                    "cell %u already belongs to '%s', which takes up %u to %u", later->first,
                    earlier->use->file.path, earlier->first, earlier->end - 1);
}

static void resolve_ranges(SceneResolver *work) {
    const Scene *scene = work->scene;
    CellRange *ranges = arena_allocate(work->resolver->arena, scene->tilesets.count, sizeof *ranges);
    if (!ranges) {
        return;
    }
    work->ranges.items = ranges;
    work->ranges.count = scene->tilesets.count;
    for (size_t index = 0; index < work->ranges.count; index++) {
        ranges[index] = range_of(work->resolver, &scene->tilesets.items[index]);
    }
    sort_stably(ranges, work->ranges.count, sizeof *ranges, compare_ranges);
    const CellRange *furthest = NULL;
    for (size_t index = 0; index < work->ranges.count; index++) {
        CellRange *range = &ranges[index];
        if (furthest && range->first < furthest->end && range->first != furthest->first) {
            report_overlap(work->resolver, furthest, range);
        }
        if (!range->skipped && (!furthest || range->end > furthest->end)) {
            furthest = range;
        }
        /* The cells that it hides are at fault only because of the overlap. */
        if (furthest && range->end < furthest->end) {
            range->end = furthest->end;
        }
    }
}

/* The last set that starts at or before the cell, or NULL. */
static const CellRange *range_for(const SceneResolver *work, Cell number) {
    size_t low = 0;
    size_t high = work->ranges.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (work->ranges.items[middle].first <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &work->ranges.items[low - 1] : NULL;
}

static void report_cell(SceneResolver *work, Span span, Cell number, const CellRange *range) {
    const Resolver *resolver = work->resolver;
    const char *rest = rest_are_left_out(work->faulty_cells);
    Report report = {.rule = &rule_cell_beyond_tileset, .span = span};
    if (range) {
        report.other_span = text_label_span(range->use->origin);
        report.other_message = "the set starts here";
        diagnose_report(resolver->diagnostics, &report, "cell %u is beyond '%s', which takes up %u to %u%s",
                        number, range->use->file.path, range->first, range->end - 1, rest);
    } else {
        report.hint = work->ranges.count == 0 ? "add a line such as: tileset 1 = \"Ground.TOF\"" : NULL;
        diagnose_report(resolver->diagnostics, &report, "cell %u belongs to no tile set%s", number, rest);
    }
}

/* Not part of reading, because a linked map supplies the orientation. */
static void check_turn(SceneResolver *work, const TileRow *row, size_t index) {
    if ((row->runs.items[index].cell & CELL_TURN_THIRD) &&
        work->scene->orientation != ORIENTATION_HEXAGONAL && ++work->faulty_cells <= MOST_REPORTS_OF_A_KIND) {
        Report report = {.rule = &rule_bad_cell,
                         .span = text_value_span(row->origin, index),
                         .hint = "elsewhere, hd is a quarter turn and hv a half turn"};
        diagnose_report(work->resolver->diagnostics, &report,
                        "t turns a tile by 120 degrees, which only a hexagonal scene allows%s",
                        rest_are_left_out(work->faulty_cells));
    }
}

static void resolve_row(SceneResolver *work, TileRow *row) {
    for (size_t index = 0; index < row->runs.count; index++) {
        Cell number = row->runs.items[index].cell & CELL_NUMBER_MASK;
        if (number == 0) {
            continue;
        }
        check_turn(work, row, index);
        const CellRange *range = range_for(work, number);
        if (work->lost_a_tileset || (range && range->skipped)) {
            row->runs.items[index].cell = 0;
        } else if ((!range || number >= range->end) && ++work->faulty_cells <= MOST_REPORTS_OF_A_KIND) {
            report_cell(work, text_value_span(row->origin, index), number, range);
        }
    }
}

static Diagnostics scope_of_placement(const SceneResolver *work, const Placement *placement) {
    Diagnostics scope = *work->resolver->diagnostics;
    scope.object = placement->type;
    scope.object_id = placement->id;
    return scope;
}

static void report_unknown_type(const SceneResolver *work, const Placement *placement) {
    Suggester suggester = {.wanted = placement->type};
    facts_offer(&work->resolver->unit->facts, FACT_USE, &suggester);
    Diagnostics scope = scope_of_placement(work, placement);
    Report report = {.rule = &rule_unknown_type,
                     .span = text_label_span(placement->origin),
                     .suggestion = suggester.best,
                     .hint = arena_format(work->resolver->arena, "add a line such as: use %s = \"%s.TOF\"",
                                          placement->type, placement->type)};
    diagnose_report(&scope, &report, "the scene has no `use` for '%s'%s", placement->type,
                    rest_are_left_out(work->faulty_placements));
}

static void report_frame(const SceneResolver *work, const Placement *placement, const Unit *object) {
    Diagnostics scope = scope_of_placement(work, placement);
    Span span = record_span(placement->origin, "frame");
    const char *rest = rest_are_left_out(work->faulty_placements);
    if (object->frame_count == 0) {
        diagnose(&scope, &rule_frame_beyond_image, span, "'%s' has no sprite%s", placement->type, rest);
    } else {
        diagnose(&scope, &rule_frame_beyond_image, span, "'%s' has no frame %d: the last is %d%s",
                 placement->type, placement->frame, object->frame_count - 1, rest);
    }
}

/* Objects wait just off the screen, or are parked at negative positions, so only one that is far out counts.
 */
static void check_position(SceneResolver *work, const Placement *placement) {
    const Scene *scene = work->scene;
    double block = scene->block.width > scene->block.height ? scene->block.width : scene->block.height;
    bool is_far =
        placement->at.x > 2 * block * scene->size.width || placement->at.y > 2 * block * scene->size.height;
    if (is_far && placement->visible && !scene->map.path && !work->resolver->resolution.has_faults &&
        ++work->far_placements <= MOST_REPORTS_OF_A_KIND) {
        Diagnostics scope = scope_of_placement(work, placement);
        diagnose(&scope, &rule_placed_outside, record_span(placement->origin, "at"),
                 "this '%s' lies far outside the scene, which is %d by %d blocks%s", placement->type,
                 scene->size.width, scene->size.height, rest_are_left_out(work->far_placements));
    }
}

/* Whether the placement stays. */
static bool resolve_placement(SceneResolver *work, const Placement *placement) {
    const Use *use = placement->type ? string_map_get(&work->uses, placement->type) : NULL;
    bool uses_are_known = facts_are_complete(&work->resolver->unit->facts, FACT_USE);
    if (placement->type && !use && uses_are_known && ++work->faulty_placements <= MOST_REPORTS_OF_A_KIND) {
        report_unknown_type(work, placement);
    }
    const Unit *object = use ? resolver_target(work->resolver, FILE_ROLE_OBJECT, use->file) : NULL;
    if (object && placement->frame >= object->frame_count &&
        ++work->faulty_placements <= MOST_REPORTS_OF_A_KIND) {
        report_frame(work, placement, object);
    }
    if (object && object->frame_count > 0) {
        check_position(work, placement);
    }
    for (size_t index = 0; index < placement->scripts.count; index++) {
        if (!resolver_target(work->resolver, FILE_ROLE_SCRIPT, placement->scripts.items[index].file)) {
            return false;
        }
    }
    return object != NULL;
}

static void resolve_layer(SceneResolver *work, Layer *layer) {
    for (size_t number = 0; number < layer->tiles.count; number++) {
        const Tiles *tiles = &layer->tiles.items[number];
        for (size_t index = 0; index < tiles->rows.count; index++) {
            resolve_row(work, &tiles->rows.items[index]);
        }
    }
    for (size_t index = 0; index < layer->images.count; index++) {
        LayerImage *image = &layer->images.items[index];
        resolve_area(&work->resolver->resolution, &image->area, image->origin, image->file,
                     image->transparent);
    }
    size_t kept = 0;
    for (size_t index = 0; index < layer->objects.count; index++) {
        if (resolve_placement(work, &layer->objects.items[index])) {
            layer->objects.items[kept++] = layer->objects.items[index];
        }
    }
    layer->objects.count = kept;
}

static void drop_skipped_tilesets(const Resolver *resolver, Scene *scene) {
    size_t kept = 0;
    for (size_t index = 0; index < scene->tilesets.count; index++) {
        if (resolver_target(resolver, FILE_ROLE_OBJECT, scene->tilesets.items[index].file)) {
            scene->tilesets.items[kept++] = scene->tilesets.items[index];
        }
    }
    scene->tilesets.count = kept;
}

static int compare_layers(const void *first, const void *second) {
    int32_t one = ((const Layer *)first)->number;
    int32_t other = ((const Layer *)second)->number;
    return (one > other) - (one < other);
}

void resolve_scene(Resolver *resolver, Scene *scene) {
    SceneResolver work = {.resolver = resolver,
                          .scene = scene,
                          .lost_a_tileset = resolution_lost_key(&resolver->resolution, "tileset")};
    for (size_t index = 0; index < scene->uses.count; index++) {
        Use *use = &scene->uses.items[index];
        if (use->name) {
            string_map_put(resolver->arena, &work.uses, use->name, use);
        }
    }
    resolve_ranges(&work);
    if (resolver->arena->failed) {
        return;
    }
    if (!resolver->resolution.has_faults) {
        scene_split_outlines(resolver->arena, scene, resolver->diagnostics);
    }
    for (size_t index = 0; index < scene->layers.count; index++) {
        resolve_layer(&work, &scene->layers.items[index]);
    }
    sort_stably(scene->layers.items, scene->layers.count, sizeof(Layer), compare_layers);
    resolver_drop_skipped_uses(resolver, &scene->uses);
    drop_skipped_tilesets(resolver, scene);
    scene->map_level = NULL;
    resolve_paths(resolver);
}
