/* Laying one colour over another, as Aseprite's layers do. */
#ifndef TROGC_IMPORT_ASEPRITE_BLEND_H
#define TROGC_IMPORT_ASEPRITE_BLEND_H

#include "formats/fields/values.h"

/* With the numbers that Aseprite's files use. */
typedef enum {
    MIX_NORMAL,
    MIX_MULTIPLY,
    MIX_SCREEN,
    MIX_OVERLAY,
    MIX_DARKEN,
    MIX_LIGHTEN,
    MIX_DODGE,
    MIX_BURN,
    MIX_HARD_LIGHT,
    MIX_SOFT_LIGHT,
    MIX_DIFFERENCE,
    MIX_EXCLUSION,
    MIX_HUE,
    MIX_SATURATION,
    MIX_COLOUR,
    MIX_LUMINOSITY,
    MIX_ADDITION,
    MIX_SUBTRACT,
    MIX_DIVIDE,
    MIX_MODE_COUNT
} MixMode;

/* As JSON exports write them; ends with NULL. */
extern const char *const aseprite_mode_names[];

/* Of two fractions of 255. */
int aseprite_multiply(int first, int second);
Colour aseprite_blend(Colour below, Colour above, MixMode mode, int opacity);

#endif
