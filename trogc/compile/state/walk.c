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

void walk_to_data(Compilation *compilation, Walk *walk) {
    const Facts *project = &compilation->project->facts;
    const FactList *data = &project->of[FACT_DATA];
    for (size_t number = 0; data->count > 0 && number < walk->units.count; number++) {
        const FactList *mentions = &walk->units.items[number]->facts.of[FACT_MENTION];
        for (size_t index = 0; index < mentions->count; index++) {
            const Fact *mention = &mentions->items[index];
            for (size_t place = 0; mention->number == MENTION_DATA && place < data->count; place++) {
                if (!mention->name || string_equal(mention->name, data->items[place].name)) {
                    walk_through(walk, fact_reference(project, &data->items[place]));
                }
            }
        }
    }
}
