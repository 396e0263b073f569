/* The parts of the check pass. Each reports to the findings of the unit at fault. */
#ifndef TROGC_COMPILE_CHECKS_H
#define TROGC_COMPILE_CHECKS_H

#include "trogc/compile/compilation.h"

typedef void SceneVisitor(Compilation *compilation, Unit *level, Unit *scene, void *context);

/* Visits each scene in each level that lists it, with the chain to it in place. The level of a lone scene is
 * NULL. A lone object or script is visited with neither. */
void check_each_scene(Compilation *compilation, SceneVisitor *visit, void *context);
/* A filter for walks that need no image or sound. */
bool leads_to_scripts(const Reference *reference);
/* The entry of a project's or level's list whose file has this name, or NULL. */
Fact *find_listed(const Unit *list, const char *name);
/* Whether a project or level, and every file that it lists, could be read far enough to know its name. */
bool listed_names_are_known(const Unit *list);

/* Holds what scripts name against their owners and scenes, and marks each `use` that they need. */
void check_scripts(Compilation *compilation);
void check_unused_uses(Compilation *compilation);
void check_unreached_scenes(Compilation *compilation);
void check_memory(Compilation *compilation);

/* The other scenes of its level that a scene's scripts name, in the level's order. */
bool scene_leads_to(Compilation *compilation, const Unit *level, Unit *scene, StringList *names);

#endif
