/* Cubic (Catmull-Rom) resampling. For a rate above the mixer's, the curve is widened to filter out what would
 * otherwise fold back into hearing. */
#include "runtime/audio/resample.h"

#include <math.h>

#include "runtime/audio/mixer.h"

/* How many frames on each side of a place bear on it. */
static int64_t reach(uint32_t sample_rate) {
    return sample_rate <= MIXER_RATE ? 2 : 2 * (int64_t)sample_rate / MIXER_RATE + 1;
}

FrameRange resample_range(uint32_t sample_rate, int64_t step) {
    int64_t first = step * MIXER_STEP_FRAMES * sample_rate / MIXER_RATE - reach(sample_rate);
    int64_t last = (step + 1) * MIXER_STEP_FRAMES * sample_rate / MIXER_RATE + reach(sample_rate);
    return (FrameRange){first, (size_t)(last - first + 1)};
}

static float interpolate(const float *sample, float fraction) {
    float before = sample[-2];
    float start = sample[0];
    float end = sample[2];
    float after = sample[4];
    float cubic = 3 * (start - end) + after - before;
    float square = 2 * before - 5 * start + 4 * end - after;
    return start + 0.5F * fraction * (end - before + fraction * (square + fraction * cubic));
}

static float curve(float distance) {
    if (distance < 1) {
        return (1.5F * distance - 2.5F) * distance * distance + 1;
    }
    return distance < 2 ? ((2.5F - 0.5F * distance) * distance - 4) * distance + 2 : 0;
}

static void filter(const float *frame, float fraction, uint32_t sample_rate, float *result) {
    float narrowing = (float)MIXER_RATE / (float)sample_rate;
    int64_t side = reach(sample_rate);
    float total = 0;
    float left = 0;
    float right = 0;
    for (int64_t offset = -side; offset <= side; offset++) {
        float weight = curve(fabsf((float)offset - fraction) * narrowing);
        total += weight;
        left += weight * frame[2 * offset];
        right += weight * frame[2 * offset + 1];
    }
    result[0] = left / total;
    result[1] = right / total;
}

void resample_add(const float *frames, uint32_t sample_rate, int64_t step, Gain from, Gain to, float *mix) {
    /* In parts of a frame, MIXER_RATE to each. */
    uint32_t place = (uint32_t)(step * MIXER_STEP_FRAMES * sample_rate % MIXER_RATE);
    const float *start = frames + 2 * reach(sample_rate);
    for (size_t index = 0; index < MIXER_STEP_FRAMES; index++, place += sample_rate) {
        const float *frame = start + 2 * (size_t)(place / MIXER_RATE);
        float fraction = (float)(place % MIXER_RATE) * (1.0F / MIXER_RATE);
        float value[2];
        if (sample_rate > MIXER_RATE) {
            filter(frame, fraction, sample_rate, value);
        } else {
            value[0] = interpolate(frame, fraction);
            value[1] = interpolate(frame + 1, fraction);
        }
        float progress = (float)(index + 1) * (1.0F / MIXER_STEP_FRAMES);
        mix[2 * index] += value[0] * (from.left + (to.left - from.left) * progress);
        mix[2 * index + 1] += value[1] * (from.right + (to.right - from.right) * progress);
    }
}
