/* Bringing one step of a sound to the mixer's rate. Places are worked out in whole numbers from the count of
 * steps, so pitch never drifts. */
#ifndef RUNTIME_AUDIO_RESAMPLE_H
#define RUNTIME_AUDIO_RESAMPLE_H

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

FrameRange resample_range(uint32_t sample_rate, int64_t step);
/* Adds a step to `mix`, its gain gliding from one value to the other. `frames` holds the step's range. Both
 * are left and right pairs. */
void resample_add(const float *frames, uint32_t sample_rate, int64_t step, Gain from, Gain to, float *mix);

#endif
