/* The checks of names, which are parts of the check pass. Each reports to the findings of the unit at fault.
 */
#ifndef TROGC_COMPILE_NAMES_NAMES_H
#define TROGC_COMPILE_NAMES_NAMES_H

#include "trogc/compile/state/compilation.h"

/* Holds what scripts name against their owners and scenes, and marks each `use` that they need. */
void check_scripts(Compilation *compilation);
/* Holds each collider's `meets` against the groups of all the others. */
void check_collision_groups(Compilation *compilation);
void check_unused_uses(Compilation *compilation);
void check_unreached_scenes(Compilation *compilation);

/* The other scenes of its level that a scene's scripts name, in the level's order. */
bool scene_leads_to(Compilation *compilation, const Unit *level, Unit *scene, StringList *names);

#endif
