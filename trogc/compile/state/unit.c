/* A source file in one role. */
#include "trogc/compile/state/unit.h"

#include "base/path.h"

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
    arena_free(&unit->arena);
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

bool reference_is_certain(const Reference *reference) {
    return !reference->guessed;
}

Unit *fact_target(const Unit *unit, const Fact *fact) {
    const Reference *reference = fact_reference(&unit->facts, fact);
    return reference ? reference->target : NULL;
}
