/* The mixer. It runs with the simulation, one step's worth of sound at a time, so what is heard is the same
 * with or without a sound device. */
#ifndef RUNTIME_AUDIO_MIXER_H
#define RUNTIME_AUDIO_MIXER_H

#include "hml/hml.h"

#define MIXER_RATE 48000
#define MIXER_STEP_FRAMES 800

typedef struct Mixer Mixer;

/* Who plays a sound. */
typedef struct {
    uint32_t state_id;
    int64_t object_id; /* 0: the scene itself */
} SoundOwner;

#define LOWEST_PITCH 0.125
#define HIGHEST_PITCH 8
/* An option that is left as the sound's record has it, or as it is playing. */
#define AS_IT_IS (-1)

typedef struct {
    double volume; /* multiplies the sound's own */
    double pitch;  /* multiplies its speed too */
    double fade;   /* seconds */
} PlayOptions;
#define PLAY_AS_IT_IS ((PlayOptions){AS_IT_IS, AS_IT_IS, AS_IT_IS})

Mixer *mixer_open(Hml *hml, const Diagnostics *diagnostics);
void mixer_close(Mixer *mixer); /* accepts NULL */

/* Copies what it needs of the sound, and loads nothing until it is heard. A looping sound that its owner is
 * already playing goes on, with the options that are given. Music replaces other music, which fades out as it
 * fades in, and carries on if the same file is playing. */
bool mixer_play(Mixer *mixer, const Sound *sound, SoundOwner owner, Vector position, PlayOptions options);
/* A NULL name means all of the owner's. The fade is as in PlayOptions. */
void mixer_stop(Mixer *mixer, SoundOwner owner, const char *sound_name, double fade);
/* The owner is gone: its loops end, and its other sounds play out. */
void mixer_release(Mixer *mixer, SoundOwner owner);

/* A covered scene's sounds wait, except that its music goes on until another replaces it, and returns after.
 * A video silences that too. */
void mixer_pause_scene(Mixer *mixer, uint32_t state_id, bool paused);
void mixer_pause_music(Mixer *mixer, bool paused);
/* Releases all of a scene's owners. Its music ends at the next mixer_step, unless played again by then. */
void mixer_end_scene(Mixer *mixer, uint32_t state_id);

typedef bool SoundLocator(void *context, int64_t object_id, Vector *position);

/* Where a scene's listener is and, through `locate`, where the owners of its placed sounds now are. `right`
 * is the unit vector of the scene that points to the right of the screen. Call it after the step's sounds
 * have been played. `locate` is kept until mixer_end_scene, and is called only from a mixer_step that makes
 * samples. */
void mixer_listen(Mixer *mixer, uint32_t state_id, Vector listener, Vector right, SoundLocator *locate,
                  void *context);

/* Groups: "master", "music", "effects", and any that a sound names. */
bool mixer_set_volume(Mixer *mixer, const char *group, double volume);
double mixer_volume(const Mixer *mixer, const char *group);

/* Queues interleaved samples from elsewhere, such as a video. mixer_end_feed drops what is left. */
bool mixer_feed(Mixer *mixer, const float *samples, size_t frame_count, int channels, int sample_rate);
void mixer_end_feed(Mixer *mixer);

/* Moves on by one step. Writes MIXER_STEP_FRAMES stereo frames, or with NULL decodes nothing. */
bool mixer_step(Mixer *mixer, int16_t *samples);

#endif
