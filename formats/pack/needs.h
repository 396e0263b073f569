/* Finding the entries that a record names. For load.c. */
#ifndef FORMATS_PACK_NEEDS_H
#define FORMATS_PACK_NEEDS_H

#include "formats/pack/load.h"

/* False if the arena has failed. */
bool needs_of_object(const Pack *pack, Arena *arena, Object *object, Needs *needs);
bool needs_of_scene(const Pack *pack, Arena *arena, Scene *scene, DesignList designs, Needs *needs);

#endif
