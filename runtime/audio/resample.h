/* Bringing one step of a sound to the mixer's rate. Places are worked out in whole numbers from the count of
 * steps, so pitch never drifts. */
#ifndef RUNTIME_AUDIO_RESAMPLE_H
#define RUNTIME_AUDIO_RESAMPLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The frames of a sound that one step is made from. The first step's begin before frame 0. */
typedef struct {
    int64_t first;
    size_t count;
} FrameRange;

typedef struct {
    float left;
    float right;
} Gain;

/* What all sounds share. All zero is empty. */
typedef struct {
    struct Filter *filters; /* each is made when it is first needed */
    float *sides;           /* room for a step's range, the left side and then the right */
    size_t capacity;
} Resampler;

/* One step of a sound, at any rate from 1 Hz up. */
typedef struct {
    const float *frames; /* the step's range, as left and right pairs */
    uint32_t sample_rate;
    int64_t step;
    Gain from; /* glides over the step */
    Gain to;
    /* How far a change of rate has left the sound from where the step alone would put it, in parts of a
     * frame, MIXER_RATE to each. */
    int64_t shift;
} ResampleInput;

FrameRange resample_range(uint32_t sample_rate, int64_t step);
FrameRange resample_shifted_range(uint32_t sample_rate, int64_t step, int64_t shift);
/* Adds the step to `mix`, which holds left and right pairs. False if memory ran out. */
bool resample_add(Resampler *resampler, const ResampleInput *input, float *mix);
void resampler_free(Resampler *resampler); /* leaves it empty */

#endif
