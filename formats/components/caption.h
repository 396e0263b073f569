/* The caption component: text that stands in the scene. */
#ifndef FORMATS_COMPONENTS_CAPTION_H
#define FORMATS_COMPONENTS_CAPTION_H

#include "formats/components/component.h"

/* Along either axis. Half of the value is the part of the spare room that comes before the text. */
typedef enum {
    CAPTION_AT_START,
    CAPTION_IN_MIDDLE,
    CAPTION_AT_END
} CaptionAlign;

typedef struct {
    Origin origin;
    const char *text;
    const char *font; /* may be NULL */
    int32_t size;     /* 0: the font's own */
    Colour colour;
    Box *box; /* from the object's origin; may be NULL */
    bool wrap;
    CaptionAlign align;
    CaptionAlign vertical_align;
    bool bold;
    bool italic;
    bool underline;
    bool strikeout;
} Caption;

#endif
