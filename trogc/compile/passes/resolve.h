/* Completing a record from the files that it names: their names in the pack, and whatever follows from their
 * sizes. What must be skipped is taken out. For a unit's task. */
#ifndef TROGC_COMPILE_PASSES_RESOLVE_H
#define TROGC_COMPILE_PASSES_RESOLVE_H

#include "formats/schema/scene.h"
#include "trogc/compile/state/unit.h"

typedef struct {
    Unit *unit;
    Arena *arena; /* that of its record */
    const Diagnostics *diagnostics;
    Resolution resolution;
    StringMap references[FILE_ROLE_COUNT]; /* by written path */
} Resolver;

/* The unit must be parsed. The resolver may not move. */
bool resolver_open(Resolver *resolver, Unit *unit, const Diagnostics *diagnostics);
/* NULL if the file is not given, is missing or is skipped. */
const Unit *resolver_target(const Resolver *resolver, FileRole role, FileReference file);
void resolver_drop_skipped_uses(const Resolver *resolver, UseList *uses);
/* Replaces each written path with its name in the pack. It comes last: the functions above take the former.
 */
void resolve_paths(Resolver *resolver);

/* Also sets the unit's frame_count and tile_count. */
void resolve_object(Resolver *resolver, Object *object);
void resolve_scene(Resolver *resolver, Scene *scene);

#endif
