/* The types of component. From a row follow Object's member, its key in a TOF, its ComponentKind and its
 * place in the runtime's table. NAME.h beside this file has the struct, and NAME.c defines NAME_type and
 * NAME_component. */
#ifndef FORMATS_COMPONENTS_LIST_H
#define FORMATS_COMPONENTS_LIST_H

#include "formats/components/caption.h"
#include "formats/components/collider.h"
#include "formats/components/sound.h"
#include "formats/components/sprite.h"

/* ROW(name, NAME, struct, Object's member, ONE or a named LIST, id in packs, pack version, help). An id
 * follows the last that Object's field table has taken; 7 and 9 are those of `tileset` and `script`. The
 * version is the first that has the type, so that an older player asks for an update. */
#define COMPONENT_TYPES(ROW)                                                       \
    ROW(sprite, SPRITE, Sprite, sprite, ONE, 5, 1, "How it looks.")                \
    ROW(collider, COLLIDER, Collider, collider, ONE, 6, 1, "How it meets others.") \
    ROW(sound, SOUND, Sound, sounds, LIST, 8, 1, "Its sounds.")                    \
    ROW(caption, CAPTION, Caption, caption, ONE, 11, 2, "Text that it shows.")

#define COMPONENT_KIND(name, NAME, ...) COMPONENT_##NAME,
typedef enum {
    COMPONENT_TYPES(COMPONENT_KIND) COMPONENT_COUNT
} ComponentKind;

#define COMPONENT_DECLARATIONS(name, ...) \
    extern const RecordType name##_type;  \
    extern const ComponentType name##_component;
COMPONENT_TYPES(COMPONENT_DECLARATIONS)

#endif
