/* Scene_IDs: finding the missing and the repeated. */
#include "base/limits.h"
#include "formats/document/document.h"
#include "formats/rules/text.h"

#define FIX_HINT "run `trogc fix` on this file"

int32_t scene_free_id(const Scene *scene) {
    int32_t free_id = scene->next_id ? scene->next_id : 1;
    PlacementWalk walk = {0};
    for (const Placement *placement; (placement = scene_next_placement(scene, &walk));) {
        free_id = placement->id >= free_id ? placement->id + 1 : free_id;
    }
    return free_id;
}

bool scene_take_id(int32_t *next_id, int32_t *id, Span span, const Diagnostics *diagnostics) {
    if (*next_id > TROG_MAX_SCENE_ID) {
        return diagnose(diagnostics, &rule_out_of_range, span,
                        "the scene has no Scene_ID left: the highest is %d", TROG_MAX_SCENE_ID);
    }
    *id = (*next_id)++;
    return true;
}

static Diagnostics scope_of(const Diagnostics *diagnostics, const Placement *placement) {
    Diagnostics scope = *diagnostics;
    scope.object = placement->type;
    scope.object_id = placement->id;
    return scope;
}

static void report_duplicate(const Placement *first, const Placement *later, const Diagnostics *diagnostics) {
    Diagnostics scope = scope_of(diagnostics, later);
    Report report = {.rule = &rule_duplicate_scene_id,
                     .span = record_span(later->origin, "id"),
                     .other_span = record_span(first->origin, "id"),
                     .other_message = "first used here",
                     .hint = FIX_HINT " to renumber the later one"};
    diagnose_report(&scope, &report, "two objects have Scene_ID %d", later->id);
}

bool scene_check_duplicates(const Scene *scene, const Diagnostics *diagnostics) {
    Arena scratch = {.sink = diagnostics->sink};
    DuplicateList duplicates = {0};
    bool listed = scene_find_duplicates(&scratch, scene, &duplicates, diagnostics);
    for (size_t index = 0; index < duplicates.count; index++) {
        report_duplicate(duplicates.items[index].first, duplicates.items[index].later, diagnostics);
    }
    arena_free(&scratch);
    return listed && duplicates.count == 0;
}

static void check_next_id(const Scene *scene, const Diagnostics *diagnostics) {
    PlacementWalk walk = {0};
    const Placement *highest = NULL;
    for (const Placement *placement; (placement = scene_next_placement(scene, &walk));) {
        highest = !highest || placement->id > highest->id ? placement : highest;
    }
    if (highest && scene->next_id && highest->id >= scene->next_id) {
        Diagnostics scope = scope_of(diagnostics, highest);
        Report report = {.rule = &rule_stale_next_id,
                         .span = record_span(highest->origin, "id"),
                         .other_span = record_span(scene->origin, "next_id"),
                         .other_message = "next_id is set here",
                         .hint = FIX_HINT " to raise next_id"};
        diagnose_report(&scope, &report, "Scene_ID %d is not below next_id, which is %d", highest->id,
                        scene->next_id);
    }
}

bool scene_assign_ids(Scene *scene, bool require_written, const Diagnostics *diagnostics) {
    size_t errors = diagnostic_sink_errors(diagnostics->sink);
    scene_check_duplicates(scene, diagnostics);
    check_next_id(scene, diagnostics);
    scene->next_id = scene_free_id(scene);
    PlacementWalk walk = {0};
    for (Placement *placement; (placement = scene_next_placement(scene, &walk));) {
        if (placement->id) {
            continue;
        }
        Report report = {.rule = require_written ? &rule_unwritten_scene_id : &rule_missing_scene_id,
                         .span = text_key_span(placement->origin),
                         .hint = FIX_HINT " to write it down"};
        if (!scene_take_id(&scene->next_id, &placement->id, report.span, diagnostics)) {
            return false;
        }
        /* An id that is there but could not be read has been reported. */
        if (!text_find(placement->origin, "id", NULL)) {
            Diagnostics scope = scope_of(diagnostics, placement);
            diagnose_report(&scope, &report,
                            require_written
                                ? "this '%s' has no Scene_ID, which a release needs; it would get %d"
                                : "this '%s' has no Scene_ID, and gets %d for now",
                            placement->type, placement->id);
        }
    }
    return diagnostic_sink_errors(diagnostics->sink) == errors;
}
