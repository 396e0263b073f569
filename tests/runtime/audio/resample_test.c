#include "runtime/audio/resample.h"

#include "base/hash.h"
#include "base/memory.h"
#include "runtime/audio/mixer.h"
#include "tests/formats/media/tones.h"

#define STEPS 3
#define FRAMES ((size_t)STEPS * MIXER_STEP_FRAMES)

TestSuite(resample, .init = scratch_enter, .fini = scratch_leave);

/* `hertz` 0 is noise, made with whole numbers. */
static float sample_at(int64_t frame, uint32_t rate, double hertz) {
    if (hertz == 0) {
        return (float)((uint32_t)(frame * frame * 2654435761U) >> 16) / 65536 - 0.5F;
    }
    return (float)sin(2 * M_PI * hertz * (double)frame / rate);
}

static const float *convert(Resampler *resampler, uint32_t rate, double hertz) {
    float *mix = arena_allocate(scratch_arena(), 2 * FRAMES, sizeof(float));
    for (int64_t step = 0; step < STEPS; step++) {
        FrameRange range = resample_range(rate, step);
        float *frames = memory_allocate(2 * range.count * sizeof(float));
        for (size_t index = 0; index < range.count; index++) {
            frames[2 * index] = sample_at(range.first + (int64_t)index, rate, hertz);
            frames[2 * index + 1] = -frames[2 * index];
        }
        ResampleInput input = {frames, rate, step, {1, 1}, {1, 1}, 0};
        cr_assert(resample_add(resampler, &input, mix + 2 * step * MIXER_STEP_FRAMES));
        memory_free(frames);
    }
    return mix;
}

/* All that is not the tone itself counts as false. The pitches are whole numbers of waves long. */
Test(resample, no_false_tone_comes_within_75_decibels) {
    static const uint32_t rates[] = {4000,  8000,  11025, 22050, 32000, 44100,
                                     47999, 48000, 48001, 88200, 96000, 192000};
    Resampler resampler = {0};
    for (size_t index = 0; index < COUNT_OF(rates); index++) {
        uint32_t rate = rates[index];
        for (uint32_t percent = 1; percent < 100; percent += 2) {
            uint32_t hertz = rate * percent / 4000 * 20;
            const float *mix = convert(&resampler, rate, hertz);
            double level = hertz < MIXER_RATE / 2 ? tone_level(mix, FRAMES, 0, hertz, MIXER_RATE) : 0;
            double error = 0;
            for (size_t frame = 0; frame < FRAMES; frame++) {
                error += pow(mix[2 * frame] - level * sample_at((int64_t)frame, MIXER_RATE, hertz), 2);
                cr_assert_eq(mix[2 * frame + 1], -mix[2 * frame]);
            }
            double decibels = 10 * log10(2 * error / FRAMES + 1e-30);
            cr_assert_lt(decibels, -75, "%u Hz at a rate of %u: %.1f dB", hertz, rate, decibels);
            if (hertz < 0.36 * fmin(rate, MIXER_RATE)) {
                cr_assert_float_eq(level, 1, 0.001, "%u Hz at a rate of %u: %f", hertz, rate, level);
            }
        }
    }
    resampler_free(&resampler);
}

Test(resample, gives_the_same_bits_everywhere) {
    static const uint32_t rates[] = {1, 22050, 44100, 96000, 1000000};
    Resampler resampler = {0};
    uint64_t hash = 0;
    for (size_t index = 0; index < COUNT_OF(rates); index++) {
        const float *mix = convert(&resampler, rates[index], 0);
        hash = 31 * hash + hash_bytes((Bytes){(const uint8_t *)mix, 2 * FRAMES * sizeof(float)}).low;
    }
    cr_expect_eq(hash, 0xdd0b706cd17cf345U, "%llx", (unsigned long long)hash);
    resampler_free(&resampler);
}
