/* The light component: a round light in a dark scene. */
#ifndef FORMATS_COMPONENTS_LIGHT_H
#define FORMATS_COMPONENTS_LIGHT_H

#include "formats/components/component.h"

typedef struct {
    Origin origin;
    double radius;
    Colour colour;
    Vector offset;
} Light;

#endif
