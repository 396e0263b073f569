/* A queue of samples that come from outside the mixer. */
#include "runtime/audio/feed.h"

#include <string.h>

#include "base/memory.h"
#include "formats/media/sound.h"

#define FRAME_BYTES (2 * sizeof(float))

static bool pad_to(Feed *feed, size_t count) {
    if (count <= feed->count) {
        return true;
    }
    if (!memory_reserve(&feed->frames, &feed->capacity, count, FRAME_BYTES)) {
        return false;
    }
    memset(feed->frames + 2 * feed->count, 0, (count - feed->count) * FRAME_BYTES);
    feed->count = count;
    return true;
}

bool feed_add(Feed *feed, const float *samples, size_t frame_count, uint32_t channels, uint32_t sample_rate) {
    if (sample_rate != feed->sample_rate) {
        feed_free(feed);
        feed->sample_rate = sample_rate;
        /* A few frames of delay let a source give exactly one step at a time, though the resampler looks
         * ahead. */
        if (!pad_to(feed, (size_t)(-2 * resample_range(sample_rate, 0).first + 2))) {
            return false;
        }
    }
    size_t start = feed->count;
    if (!pad_to(feed, start + frame_count)) {
        return false;
    }
    sound_mix_to_stereo(samples, frame_count, channels, feed->frames + 2 * start);
    return true;
}

bool feed_step(Feed *feed, Resampler *resampler, float volume, float *mix) {
    if (feed->sample_rate == 0) {
        return true;
    }
    FrameRange range = resample_range(feed->sample_rate, feed->step);
    if (!pad_to(feed, range.count)) {
        return false;
    }
    ResampleInput input = {feed->frames,     feed->sample_rate, feed->step,
                           {volume, volume}, {volume, volume},  0};
    if (mix != NULL && !resample_add(resampler, &input, mix)) {
        return false;
    }
    feed->step++;
    size_t used = (size_t)(resample_range(feed->sample_rate, feed->step).first - range.first);
    feed->count -= used;
    memmove(feed->frames, feed->frames + 2 * used, feed->count * FRAME_BYTES);
    return true;
}

void feed_free(Feed *feed) {
    memory_free(feed->frames);
    *feed = (Feed){0};
}
