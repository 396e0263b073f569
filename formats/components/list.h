/* The types of component. From a row follow Object's member, its key in a TOF, its ComponentKind and its
 * place in the runtime's table. NAME.h beside this file has the struct, and NAME.c defines NAME_type and
 * NAME_component. */
#ifndef FORMATS_COMPONENTS_LIST_H
#define FORMATS_COMPONENTS_LIST_H

#include "formats/components/caption.h"
#include "formats/components/collider.h"
#include "formats/components/emitter.h"
#include "formats/components/light.h"
#include "formats/components/sound.h"
#include "formats/components/sprite.h"

/* ROW(name, NAME, struct, Object's member, ONE or a named LIST, id in packs, pack version, help). An id
 * is one that Object's field table has never used. The
 * version is the first that has the type, so that an older player asks for an update. */
#define COMPONENT_TYPES(ROW)                                                           \
    ROW(sprite, SPRITE, Sprite, sprite, ONE, 5, 1, "How it looks.")                    \
    ROW(collider, COLLIDER, Collider, collider, ONE, 6, 1, "How it meets others.")     \
    ROW(sound, SOUND, Sound, sounds, LIST, 8, 1, "Its sounds.")                        \
    ROW(caption, CAPTION, Caption, caption, ONE, 11, 2, "Text that it shows.")         \
    ROW(emitter, EMITTER, Emitter, emitters, LIST, 12, 2, "Its sources of particles.") \
    ROW(light, LIGHT, Light, light, ONE, 13, 2, "The light that it gives.")

#define COMPONENT_KIND(name, NAME, ...) COMPONENT_##NAME,
typedef enum {
    COMPONENT_TYPES(COMPONENT_KIND) COMPONENT_COUNT
} ComponentKind;

#define COMPONENT_DECLARATIONS(name, ...) \
    extern const RecordType name##_type;  \
    extern const ComponentType name##_component;
COMPONENT_TYPES(COMPONENT_DECLARATIONS)

#endif
