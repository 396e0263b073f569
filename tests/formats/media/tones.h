/* Making sine tones as sound files, and measuring what comes back. */
#ifndef TESTS_FORMATS_MEDIA_TONES_H
#define TESTS_FORMATS_MEDIA_TONES_H

#include <math.h>
#include <sndfile.h>

#include "tests/support/scratch.h"

#define TONE_LEVEL 0.5

static inline void tone_write(const char *path, int format, int rate, int channels, double hertz,
                              size_t frame_count) {
    SNDFILE *file =
        sf_open(path, SFM_WRITE, &(SF_INFO){.samplerate = rate, .channels = channels, .format = format});
    cr_assert_not_null(file, "%s: %s", path, sf_strerror(NULL));
    float *samples = arena_allocate(scratch_arena(), frame_count * (size_t)channels, sizeof(float));
    for (size_t index = 0; index < frame_count * (size_t)channels; index++) {
        size_t frame = index / (size_t)channels;
        samples[index] = (float)(TONE_LEVEL * sin(2 * M_PI * hertz * (double)frame / rate));
    }
    cr_assert_eq(sf_writef_float(file, samples, (sf_count_t)frame_count), (sf_count_t)frame_count);
    sf_close(file);
}

/* The level of one pitch in the left (0) or right (1) side of some stereo frames. */
static inline double tone_level(const float *stereo, size_t frame_count, int side, double hertz, int rate) {
    double along = 0;
    double across = 0;
    for (size_t frame = 0; frame < frame_count; frame++) {
        double angle = 2 * M_PI * hertz * (double)frame / rate;
        along += stereo[2 * frame + (size_t)side] * cos(angle);
        across += stereo[2 * frame + (size_t)side] * sin(angle);
    }
    return 2 * hypot(along, across) / (double)frame_count;
}

#endif
