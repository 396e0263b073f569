/* Colours, and their text in source files and scripts. */
#ifndef BASE_COLOUR_H
#define BASE_COLOUR_H

#include <stdbool.h>
#include <stdint.h>

/* Not premultiplied. */
typedef struct {
    uint8_t red;
    uint8_t green;
    uint8_t blue;
    uint8_t alpha;
} Colour;

/* What becomes of an opaque pixel under a colour of alpha `a`. Over a clear pixel, every mode is normal. */
typedef enum {
    BLEND_NORMAL,  /* below * (1 - a) + colour * a */
    BLEND_ADD,     /* below + colour * a, up to white */
    BLEND_MULTIPLY /* below * (1 - a) + below * colour * a */
} BlendMode;

/* As files and scripts write them. Ends with NULL. */
extern const char *const blend_names[];

#define OPAQUE_BLACK ((Colour){0, 0, 0, UINT8_MAX})
#define OPAQUE_WHITE ((Colour){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX})

typedef struct {
    char text[sizeof "#rrggbbaa"];
} ColourText;

/* Takes "#rgb", "#rrggbb" or "#rrggbbaa", in either letter case. On failure the colour is untouched. */
bool colour_parse(const char *text, Colour *colour);
/* Leaves out the opacity of an opaque colour. */
ColourText colour_format(Colour colour);

#endif
