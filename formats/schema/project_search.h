/* Finding the project that a folder belongs to. */
#ifndef FORMATS_SCHEMA_PROJECT_SEARCH_H
#define FORMATS_SCHEMA_PROJECT_SEARCH_H

#include "base/arena.h"

/* The paths of the project files in a folder; none if it cannot be read. */
StringList projects_in(Arena *arena, const char *folder);
/* Those of the nearest folder that has any, from this one up to the root or to $TROG_CEILING. */
StringList projects_upward(Arena *arena, const char *folder);

#endif
