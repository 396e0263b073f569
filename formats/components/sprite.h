/* The sprite component: how an object looks. */
#ifndef FORMATS_COMPONENTS_SPRITE_H
#define FORMATS_COMPONENTS_SPRITE_H

#include "formats/components/component.h"

typedef struct {
    Origin origin;
    const char *name;
    IntegerList frames;
    double fps;
    IntegerList durations; /* milliseconds for each frame, in place of fps */
    bool loop;
    bool autoplay; /* runs from the start, without a script */
} Animation;

/* `region { area = x y w h; offset = x y }`: a frame at a place of its own, as packed sheets have them. */
typedef struct {
    Origin origin;
    Box area;
    Vector offset; /* of the area within the frame, for trimmed frames */
} FrameRegion;

typedef struct {
    Origin origin;
    FileReference image;
    FileReference
        aseprite; /* gives the image, regions, animations and origin; not packed, nor the next two */
    StringList layers;
    const char *origin_slice;
    Size frame_size; /* the compiler replaces 0 0 with the image's size */
    int32_t margin;
    int32_t spacing;
    int32_t frame;
    Vector pivot;                 /* the key `origin` */
    Colour *transparent;          /* pixels of this colour are not drawn */
    LIST_OF(FrameRegion) regions; /* if there are any, these are the frames */
    LIST_OF(Animation) animations;
    int32_t columns;     /* internal */
    int32_t frame_count; /* internal */
} Sprite;

extern const RecordType animation_type;

/* Of a sprite that gives none: the whole image, or the size that holds any of its regions. */
Size sprite_default_frame_size(const Sprite *sprite, Size image);

#endif
