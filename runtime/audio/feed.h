/* A queue of samples that come from outside the mixer, such as a video's. */
#ifndef RUNTIME_AUDIO_FEED_H
#define RUNTIME_AUDIO_FEED_H

#include <stdbool.h>

#include "runtime/audio/resample.h"

/* All zero is empty. */
typedef struct {
    uint32_t sample_rate;
    int64_t step;
    float *frames; /* from the start of that step's range */
    size_t count;
    size_t capacity;
} Feed;

/* These give false if memory ran out. */
bool feed_add(Feed *feed, const float *samples, size_t frame_count, uint32_t channels, uint32_t sample_rate);
/* `mix` may be NULL. What has not arrived in time is silence. */
bool feed_step(Feed *feed, Resampler *resampler, float volume, float *mix);
void feed_free(Feed *feed); /* leaves it empty */

#endif
