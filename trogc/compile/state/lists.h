/* Going through a project's levels and a level's scenes. */
#ifndef TROGC_COMPILE_STATE_LISTS_H
#define TROGC_COMPILE_STATE_LISTS_H

#include "trogc/compile/state/compilation.h"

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

#endif
