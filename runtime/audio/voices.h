/* The mixer's insides. mixer.c decides which voices there are, and mixer_step.c makes them heard.
 *
 * Effects and music are few, and are visited every step. Loops may be very many: they take their age from
 * their scene's clock and are found by a hash of their owner, so they cost nothing until samples are asked
 * for. */
#ifndef RUNTIME_AUDIO_VOICES_H
#define RUNTIME_AUDIO_VOICES_H

#include "base/array.h"
#include "base/int_map.h"
#include "runtime/audio/clips.h"
#include "runtime/audio/feed.h"
#include "runtime/audio/mixer.h"

typedef struct VolumeGroup {
    struct VolumeGroup *next;
    double volume;
    char name[];
} VolumeGroup;

/* A voice's volume, as a function of its age, so that one which is not heard need not be visited. */
typedef struct {
    double from;
    double to;
    int64_t start;
    int64_t steps;
} Fade;

typedef struct Voice Voice;

typedef ARRAY_OF(Voice *) VoiceList;

typedef struct SoundScene {
    struct SoundScene *next;
    uint32_t state_id;
    int64_t clock; /* steps not spent paused */
    bool paused;
    bool has_listener;
    Vector listener;
    Vector right;
    SoundLocator *locate;
    void *locate_context;
    VoiceList loops; /* in no order */
} SoundScene;

struct Voice {
    SoundScene *scene; /* NULL once that has ended */
    int64_t object_id;
    int64_t next_check; /* a loop far out of earshot is left alone until the scene's clock reaches this */
    int64_t age;        /* in steps; not kept up while it is among a scene's loops */
    int64_t start;      /* a loop's, on the scene's clock */
    uint64_t serial;
    Clip *clip;
    const VolumeGroup *group;
    double volume; /* once it has faded in */
    Fade fade;
    int64_t own_fade_steps; /* from its record */
    double pitch;
    int64_t shift; /* see ResampleInput */
    double radius;
    Vector position;
    Gain placing; /* what distance and direction leave of it */
    Gain gain;    /* at the end of the last step */
    Gain target;
    bool loop;
    LoopPoints points;
    bool music;
    bool lapsing; /* music that ends at the next step, unless it is played again first */
    bool leaving; /* it stops when its fade ends */
    bool covered; /* music that has given way to a pushed scene's, and waits once its fade ends */
    bool stopped; /* it goes silent during the next step */
    Playback playback;
    size_t loop_index;
    Voice *next_loop;
    char name[];
};

struct Mixer {
    Clips clips;
    VolumeGroup *groups;
    const VolumeGroup *master;
    SoundScene *scenes;
    VoiceList effects; /* oldest first; also stopped loops, while they fade */
    VoiceList music;   /* the last that is not ending is heard, and those that are fading out */
    VoiceList heard;   /* borrows, during a step */
    IntMap loops;      /* object id -> the first of its loops, in any scene */
    uint64_t last_serial;
    bool music_paused;
    bool scene_ended; /* since the last step */
    Feed feed;
    Resampler resampler;
};

void voice_free(Voice *voice);
bool voice_is_silent(const Voice *voice);
/* Updates `placing` from the voice's position and its scene's listener, and gives the distance between them.
 */
double voice_place(Voice *voice);
/* Its volume after so many steps of its life. */
double voice_level(const Voice *voice, int64_t age);
bool voice_is_fading(const Voice *voice);
/* Starts from the volume that it has now. */
void voice_fade_to(Voice *voice, double level, int64_t steps);
/* Fades it out and then stops it. One that is already leaving can only be hurried. */
void voice_leave(Voice *voice, int64_t steps);
/* These two need its clip to be measured. The rate is that at which the clip's frames go by. */
uint32_t voice_rate(const Voice *voice);
void voice_set_pitch(Voice *voice, double pitch);
/* Whether one could go on where the other is. */
bool voice_plays_the_same(const Voice *first, const Voice *second);
/* Lets `heir` go on with the same music from where `voice` is, at that volume and pitch, and leaves `voice`
 * silent. */
void voice_hand_over(Voice *voice, Voice *heir);
Voice *mixer_current_music(const Mixer *mixer); /* may be NULL */

#endif
