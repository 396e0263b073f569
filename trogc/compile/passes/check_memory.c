/* The memory that an object (A4) or a scene (B2) would need, known from headers before anything is decoded.
 */
#include "base/limits.h"
#include "formats/rules/project.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/compile/state/lists.h"
#include "trogc/compile/state/scope.h"
#include "trogc/compile/state/walk.h"

/* A longer sound is read in pieces as it plays. */
#define MOST_BYTES_OF_A_SOUND (8 * TROG_MIB)

static uint64_t bytes_needed(const Unit *unit) {
    if (unit->role == FILE_ROLE_SOUND) {
        return unit->file.info.size < MOST_BYTES_OF_A_SOUND ? unit->file.info.size : MOST_BYTES_OF_A_SOUND;
    }
    return (uint64_t)unit->facts.image_size.width * (uint64_t)unit->facts.image_size.height * sizeof(Colour);
}

static unsigned long long whole_mib(uint64_t bytes) {
    return (bytes + TROG_MIB - 1) / TROG_MIB;
}

static void check_total(Compilation *compilation, Unit *unit, UnitList needed, const Rule *rule,
                        uint64_t limit) {
    uint64_t total = 0;
    const Unit *largest = unit;
    for (size_t index = 0; index < needed.count; index++) {
        total += bytes_needed(needed.items[index]);
        largest = bytes_needed(needed.items[index]) > bytes_needed(largest) ? needed.items[index] : largest;
    }
    if (total <= limit || diagnostic_list_has(&unit->findings, rule)) {
        return;
    }
    compilation->past_memory_limit = true;
    const Fact *name = facts_first(&unit->facts, FACT_NAME);
    Diagnostics scope = unit_findings(compilation, unit);
    Report report = {.rule = rule,
                     .span = unit_span(compilation, unit, name ? name->position : (Position){0}),
                     .hint = arena_format(&compilation->arena, "the largest is '%s', with %llu MiB",
                                          largest->path, whole_mib(bytes_needed(largest)))};
    diagnose_report(&scope, &report,
                    "%s '%s' needs %llu MiB for its images and sounds; the limit is %llu MiB",
                    role_info(unit->role)->word, unit_title(unit), whole_mib(total), whole_mib(limit));
}

static bool is_image_or_sound(const Reference *reference) {
    return reference->role == FILE_ROLE_IMAGE || reference->role == FILE_ROLE_SOUND;
}

/* An object that is too large by itself is not held against its scene as well. */
static bool is_within_limit(const Reference *reference) {
    return !diagnostic_list_has(&reference->target->findings, &rule_object_too_large);
}

static void check_unit(Compilation *compilation, Unit *unit, ReferenceFilter *follows, const Rule *rule,
                       uint64_t limit) {
    Arena scratch = {.sink = &compilation->sink};
    Walk walk = walk_begin(compilation, &scratch, follows);
    walk_from(&walk, unit);
    check_total(compilation, unit, walk.units, rule, limit);
    compilation->arena.failed |= scratch.failed;
    arena_free(&scratch);
}

static void check_scene(Compilation *compilation, Unit *level, Unit *scene, void *context) {
    (void)level;
    (void)context;
    if (scene) {
        check_unit(compilation, scene, is_within_limit, &rule_scene_too_large, TROG_MAX_SCENE_BYTES);
    }
}

void check_memory(Compilation *compilation) {
    for (size_t index = 0; index < compilation->order.count; index++) {
        Unit *unit = compilation->order.items[index];
        if (unit->role == FILE_ROLE_OBJECT) {
            check_unit(compilation, unit, is_image_or_sound, &rule_object_too_large, TROG_MAX_OBJECT_BYTES);
        }
    }
    check_each_scene(compilation, check_scene, NULL);
}
