/* Following references from unit to unit, depth first, in the order in which the files name them.
 *
 * A walk leaves in each unit the reference that reached it, from which a report takes its chain. Beginning a
 * walk ends the one before, whose lists stay valid. */
#ifndef TROGC_COMPILE_STATE_WALK_H
#define TROGC_COMPILE_STATE_WALK_H

#include "trogc/compile/state/compilation.h"

typedef bool ReferenceFilter(const Reference *reference);

typedef struct {
    Arena *arena;
    ReferenceFilter *follows; /* NULL: every reference */
    size_t number;
    UnitList units;                    /* each once, as it was reached */
    LIST_OF(const Reference *) cycles; /* those that lead back to a unit on the way to them */
} Walk;

Walk walk_begin(Compilation *compilation, Arena *arena, ReferenceFilter *follows);
/* Adds a unit and all that it leads to, unless the walk has been there. False if memory ran out. */
bool walk_from(Walk *walk, Unit *start);
/* The same from a reference's target, if it has one. */
bool walk_through(Walk *walk, const Reference *reference);
/* Adds the project's data files that the scripts in the walk name. A computed name may mean any. */
void walk_to_data(Compilation *compilation, Walk *walk);

#endif
