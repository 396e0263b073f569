/* Laying an object file over its base. It is done on the trees, since only they tell a key that was left out
 * from one that states the default, and the field tables say which entries stand for the same thing. */
#ifndef FORMATS_DOCUMENT_INHERIT_H
#define FORMATS_DOCUMENT_INHERIT_H

#include "formats/text/tree.h"

/* Gives a root with the entries of both, to be read and not edited. Each entry keeps its place in the file
 * that holds it, and its paths as that file wrote them. `base` may be such a result itself. NULL if memory
 * ran out. */
const TextEntry *inherit_entries(Arena *arena, const TextEntry *base, const TextEntry *own);

#endif
