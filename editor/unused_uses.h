/* Removing the `use` of a type whose last object an edit took away. */
#ifndef EDITOR_UNUSED_USES_H
#define EDITOR_UNUSED_USES_H

#include "editor/editor.h"
#include "formats/schema/scene.h"

/* Call it with the lock held, right after an edit of the scene that was `before`. The removal joins that
 * edit's step of the history. A `use` stays unless the compiler says that no script spawns it either. */
void remove_unused_uses(Editor *editor, Arena *arena, Draft *draft, Scene *before, Scene *after);

#endif
