/* A source file in one role. */
#include "trogc/compile/state/unit.h"

#include "base/limits.h"
#include "base/path.h"

static const RoleInfo roles[FILE_ROLE_COUNT] = {
    [FILE_ROLE_OBJECT] = {"object", CODE_A2, TROG_MAX_TEXT_BYTES, true, FILE_OBJECT, ENTRY_OBJECT},
    [FILE_ROLE_SCENE] = {"scene", CODE_B1, TROG_MAX_TEXT_BYTES, true, FILE_SCENE, ENTRY_SCENE},
    [FILE_ROLE_LEVEL] = {"level", CODE_D1, TROG_MAX_TEXT_BYTES, true, .kind = FILE_LEVEL},
    [FILE_ROLE_PROJECT] = {"project", CODE_D2, TROG_MAX_TEXT_BYTES, true, .kind = FILE_PROJECT},
    [FILE_ROLE_IMAGE] = {"image", CODE_A1, TROG_MAX_MEDIA_BYTES, .entry = ENTRY_IMAGE},
    [FILE_ROLE_SOUND] = {"sound", CODE_A1, TROG_MAX_MEDIA_BYTES, .entry = ENTRY_SOUND},
    [FILE_ROLE_VIDEO] = {"video", CODE_B1, TROG_MAX_MEDIA_BYTES, .entry = ENTRY_VIDEO},
    [FILE_ROLE_FONT] = {"font", CODE_D2, TROG_MAX_INFLATED_BYTES, .entry = ENTRY_FONT},
    [FILE_ROLE_SCRIPT] = {"script", CODE_A1, TROG_MAX_SCRIPT_BYTES, .entry = ENTRY_SCRIPT},
    [FILE_ROLE_MAP] = {.word = "map"},
    [FILE_ROLE_ASEPRITE] = {.word = "sprite sheet"},
};

const RoleInfo *role_info(FileRole role) {
    return &roles[role];
}

void unit_init(Unit *unit, FileRole role, const char *name, const char *path) {
    *unit = (Unit){.role = role, .name = name, .path = path};
    diagnostic_list_init(&unit->load.records);
    diagnostic_list_init(&unit->findings);
    diagnostic_list_init(&unit->cook.records);
    unit->arena.sink = &unit->load.records.sink;
}

void parsed_free(Parsed *parsed) {
    arena_free(&parsed->arena);
    *parsed = (Parsed){0};
}

void unit_free(Unit *unit) {
    parsed_free(&unit->parsed);
    diagnostic_list_free(&unit->load.records);
    diagnostic_list_free(&unit->findings);
    diagnostic_list_free(&unit->cook.records);
    buffer_free(&unit->cached_chunks);
    arena_free(&unit->arena);
}

bool unit_list_push(Arena *arena, UnitList *list, Unit *unit) {
    Unit **slot = (Unit **)arena_push(arena, list, sizeof(Unit *));
    if (slot) {
        *slot = unit;
    }
    return slot != NULL;
}

const char *unit_title(const Unit *unit) {
    const Fact *name = facts_first(&unit->facts, FACT_NAME);
    return name ? name->name : path_name(unit->name);
}

bool records_have_errors(const DiagnosticList *records) {
    return diagnostic_sink_errors(&records->sink) > 0 || records->lost_records;
}

bool unit_has_errors(const Unit *unit) {
    return records_have_errors(&unit->load.records) || records_have_errors(&unit->findings) ||
           records_have_errors(&unit->cook.records);
}

bool unit_misses_a_file(const Unit *unit, FileRole role) {
    for (size_t index = 0; !unit->shallow && index < unit->facts.references.count; index++) {
        const Reference *reference = &unit->facts.references.items[index];
        if (reference->role == role && !reference->target && !reference->optional) {
            return true;
        }
    }
    return false;
}

bool reference_is_usable(const Reference *reference) {
    return reference->target && !reference->target->skipped;
}

Unit *fact_target(const Unit *unit, const Fact *fact) {
    const Reference *reference = fact_reference(&unit->facts, fact);
    return reference ? reference->target : NULL;
}
