/* The sound component, which a scene may have too. */
#ifndef FORMATS_COMPONENTS_SOUND_H
#define FORMATS_COMPONENTS_SOUND_H

#include "formats/components/component.h"

#define LONGEST_FADE_SECONDS 3600

typedef struct {
    Origin origin;
    const char *name;
    FileReference file;
    double volume;
    double fade; /* seconds */
    bool loop;
    int32_t *loop_start; /* in frames; NULL: as the file says */
    int32_t *loop_end;
    bool autoplay;
    bool music;
    double radius;     /* 0: heard everywhere */
    const char *group; /* for game.volume; NULL means "music" or "effects" */
} Sound;
typedef LIST_OF(Sound) SoundList;

#endif
