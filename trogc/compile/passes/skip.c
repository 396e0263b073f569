/* Deciding what a pack must do without. */
#include "trogc/compile/passes/skip.h"

static bool lacks_a_part(const Unit *object) {
    for (size_t index = 0; index < object->facts.references.count; index++) {
        const Reference *reference = &object->facts.references.items[index];
        if (reference->role != FILE_ROLE_OBJECT &&
            (!reference->target || unit_has_errors(reference->target))) {
            return true;
        }
    }
    return false;
}

bool skip_faulty_units(Compilation *compilation) {
    bool marked = false;
    for (size_t index = 0; index < compilation->order.count; index++) {
        Unit *unit = compilation->order.items[index];
        if (!unit->skipped &&
            (unit_has_errors(unit) || (unit->role == FILE_ROLE_OBJECT && lacks_a_part(unit)))) {
            unit->skipped = true;
            marked = true;
        }
    }
    return marked;
}
