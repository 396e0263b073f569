/* Following references. The way back is kept in the units, so no chain of files is too long for the stack. */
#include "trogc/compile/state/walk.h"

#define FINISHED SIZE_MAX

Walk walk_begin(Compilation *compilation, Arena *arena, ReferenceFilter *follows) {
    return (Walk){.arena = arena, .follows = follows, .number = ++compilation->walk_count};
}

static bool enter(Walk *walk, Unit *unit) {
    unit->walk_number = walk->number;
    unit->next_reference = 0;
    return LIST_ADD(walk->arena, &walk->units, unit);
}

bool walk_from(Walk *walk, Unit *start) {
    if (start->walk_number == walk->number) {
        return true;
    }
    Unit *unit = start;
    bool well = enter(walk, start);
    while (well && unit) {
        if (unit->shallow || unit->next_reference == unit->facts.references.count) {
            unit->next_reference = FINISHED;
            unit = unit == start ? NULL : unit->reached_by->holder;
            continue;
        }
        const Reference *reference = &unit->facts.references.items[unit->next_reference++];
        Unit *target = reference->target;
        if (!target || (walk->follows && !walk->follows(reference))) {
            continue;
        }
        if (target->walk_number != walk->number) {
            target->reached_by = reference;
            unit = target;
            well = enter(walk, target);
        } else if (target->next_reference != FINISHED) {
            well = LIST_ADD(walk->arena, &walk->cycles, reference);
        }
    }
    return well;
}

bool walk_through(Walk *walk, const Reference *reference) {
    if (!reference || !reference->target || reference->target->walk_number == walk->number) {
        return true;
    }
    reference->target->reached_by = reference;
    return walk_from(walk, reference->target);
}
