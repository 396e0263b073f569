/* The collider component: how an object meets others. */
#ifndef FORMATS_COMPONENTS_COLLIDER_H
#define FORMATS_COMPONENTS_COLLIDER_H

#include "formats/components/component.h"
#include "formats/geometry/outline.h"

typedef enum {
    BODY_SENSOR,
    BODY_STATIC,
    BODY_DYNAMIC
} BodyKind;

typedef struct {
    Origin origin;
    Outline outline;
    BodyKind body;
    bool one_way;
    double gravity_scale;
    StringList groups;
    StringList meets;       /* empty: every collider */
    ConvexPieceList pieces; /* internal: the split of any outline but a box */
} Collider;

/* For `meets`: the group that no collider is in. */
#define NO_GROUP "none"

/* Fills in its pieces. */
bool collider_split(Arena *arena, Collider *collider, const Diagnostics *diagnostics);

#endif
