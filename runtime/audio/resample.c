/* Band-limited resampling with a polyphase filter: a sinc under a Kaiser window, tabulated at PHASES places
 * between two frames and interpolated linearly between those, so that any ratio is served. It is flat to 0.83
 * of the lower of the two Nyquist frequencies and 80 dB down from that frequency on. For a rate above the
 * mixer's, the same curve is stretched over more taps; their number is rounded up, which can lower the slope
 * by a ninth.
 *
 * The result is the same on every target: only + - * / are used, which IEEE 754 defines exactly, and in a
 * fixed order. */
#include "runtime/audio/resample.h"

#include "base/memory.h"
#include "runtime/audio/mixer.h"

#define BASE_TAPS 64
#define PHASES 128
#define CUTOFF 0.914 /* of the Nyquist frequency: the middle of the slope */
#define KAISER_BETA 8.5
#define PI 3.14159265358979323846
/* Taps are summed in this many separate totals, which a compiler can keep in vector registers. */
#define LANES 4
#define TAPS_AT_ONCE (2 * (size_t)LANES)

typedef struct Filter {
    struct Filter *next;
    size_t taps;
    float weights[]; /* for each phase, `taps` weights and then how far each is from the next phase's */
} Filter;

/* Rates that are close share a filter, so a pitch that slides needs few. */
static size_t tap_count(uint32_t sample_rate) {
    if (sample_rate <= MIXER_RATE) {
        return BASE_TAPS;
    }
    uint64_t unit = TAPS_AT_ONCE * MIXER_RATE;
    return (size_t)(((uint64_t)sample_rate * BASE_TAPS + unit - 1) / unit) * TAPS_AT_ONCE;
}

static bool needs_filter(uint32_t sample_rate, int64_t shift) {
    return sample_rate != MIXER_RATE || shift != 0;
}

FrameRange resample_shifted_range(uint32_t sample_rate, int64_t step, int64_t shift) {
    /* How many frames on each side of a place bear on it. */
    int64_t reach = needs_filter(sample_rate, shift) ? (int64_t)tap_count(sample_rate) / 2 : 0;
    int64_t first = (step * MIXER_STEP_FRAMES * sample_rate + shift) / MIXER_RATE - reach;
    int64_t last = ((step + 1) * MIXER_STEP_FRAMES * sample_rate + shift) / MIXER_RATE + reach;
    return (FrameRange){first, (size_t)(last - first + 1)};
}

FrameRange resample_range(uint32_t sample_rate, int64_t step) {
    return resample_shifted_range(sample_rate, step, 0);
}

/* sin(pi x) / (pi x), from the sine's Taylor series within half a period. */
static double sinc(double x) {
    int whole = (int)x;
    double angle = PI * (x - whole);
    double term = angle;
    double sine = 0;
    for (int power = 1; power < 24; power += 2) {
        sine += term;
        term *= -angle * angle / ((power + 1) * (power + 2));
    }
    return x == 0 ? 1 : (whole % 2 == 0 ? sine : -sine) / (PI * x);
}

/* The Bessel function I0, of the number whose square is given. */
static double bessel(double square) {
    double term = 1;
    double sum = 1;
    for (int order = 1; order < 20; order++) {
        term *= square / (4 * order * order);
        sum += term;
    }
    return sum;
}

/* Tap `taps / 2 - 1` is the frame at or before the place. */
static void fill_phase(float *weights, size_t taps, size_t phase) {
    double half = (double)taps / 2;
    double total = 0;
    for (size_t tap = 0; tap < taps; tap++) {
        double across = ((double)tap + 1 - half - (double)phase / PHASES) / half; /* -1 to 1 */
        double window = bessel(KAISER_BETA * KAISER_BETA * (1 - across * across));
        weights[tap] = (float)(window * sinc(across * CUTOFF * BASE_TAPS / 2));
        total += weights[tap];
    }
    for (size_t tap = 0; tap < taps; tap++) {
        weights[tap] = (float)(weights[tap] / total);
    }
}

static const Filter *need_filter(Resampler *resampler, size_t taps) {
    Filter *filter = resampler->filters;
    while (filter != NULL && filter->taps != taps) {
        filter = filter->next;
    }
    if (filter != NULL) {
        return filter;
    }
    filter = memory_allocate(sizeof(Filter) + (2 * PHASES + 1) * taps * sizeof(float));
    if (filter == NULL) {
        return NULL;
    }
    filter->next = resampler->filters;
    filter->taps = taps;
    fill_phase(filter->weights, taps, 0);
    for (size_t phase = 0; phase < PHASES; phase++) {
        float *weights = filter->weights + 2 * phase * taps;
        fill_phase(weights + 2 * taps, taps, phase + 1);
        for (size_t tap = 0; tap < taps; tap++) {
            weights[taps + tap] = weights[2 * taps + tap] - weights[tap];
        }
    }
    resampler->filters = filter;
    return filter;
}

/* `fraction` is in parts of a frame, MIXER_RATE to each. The sides begin at the first tap. */
static void apply_filter(const Filter *filter, uint32_t fraction, const float *left, const float *right,
                         float *result) {
    const float *weights = filter->weights + 2 * filter->taps * (fraction * PHASES / MIXER_RATE);
    const float *slopes = weights + filter->taps;
    float between = (float)(fraction * PHASES % MIXER_RATE) * (1.0F / MIXER_RATE);
    float sums[2][LANES] = {0};
    for (size_t tap = 0; tap < filter->taps; tap += TAPS_AT_ONCE) {
        for (size_t lane = 0; lane < LANES; lane++) {
            size_t first = tap + lane;
            size_t second = first + LANES;
            float first_weight = weights[first] + between * slopes[first];
            float second_weight = weights[second] + between * slopes[second];
            sums[0][lane] += first_weight * left[first] + second_weight * left[second];
            sums[1][lane] += first_weight * right[first] + second_weight * right[second];
        }
    }
    for (size_t side = 0; side < 2; side++) {
        result[side] = (sums[side][0] + sums[side][2]) + (sums[side][1] + sums[side][3]);
    }
}

static bool convert(Resampler *resampler, const ResampleInput *input, float *converted) {
    uint32_t sample_rate = input->sample_rate;
    size_t count = resample_shifted_range(sample_rate, input->step, input->shift).count;
    const Filter *filter = need_filter(resampler, tap_count(sample_rate));
    if (filter == NULL ||
        !memory_reserve(&resampler->sides, &resampler->capacity, 2 * count, sizeof(float))) {
        return false;
    }
    float *left = resampler->sides;
    float *right = left + count;
    for (size_t frame = 0; frame < count; frame++) {
        left[frame] = input->frames[2 * frame];
        right[frame] = input->frames[2 * frame + 1];
    }
    uint64_t place = (uint64_t)((input->step * MIXER_STEP_FRAMES * sample_rate + input->shift) % MIXER_RATE);
    for (size_t index = 0; index < MIXER_STEP_FRAMES; index++, place += sample_rate) {
        size_t first_tap = (size_t)(place / MIXER_RATE) + 1;
        apply_filter(filter, (uint32_t)(place % MIXER_RATE), left + first_tap, right + first_tap,
                     converted + 2 * index);
    }
    return true;
}

bool resample_add(Resampler *resampler, const ResampleInput *input, float *mix) {
    float converted[2 * MIXER_STEP_FRAMES];
    const float *frames = input->frames;
    if (needs_filter(input->sample_rate, input->shift)) {
        if (!convert(resampler, input, converted)) {
            return false;
        }
        frames = converted;
    }
    Gain from = input->from;
    Gain to = input->to;
    for (size_t index = 0; index < MIXER_STEP_FRAMES; index++) {
        float progress = (float)(index + 1) * (1.0F / MIXER_STEP_FRAMES);
        mix[2 * index] += frames[2 * index] * (from.left + (to.left - from.left) * progress);
        mix[2 * index + 1] += frames[2 * index + 1] * (from.right + (to.right - from.right) * progress);
    }
    return true;
}

void resampler_free(Resampler *resampler) {
    while (resampler->filters != NULL) {
        Filter *filter = resampler->filters;
        resampler->filters = filter->next;
        memory_free(filter);
    }
    memory_free(resampler->sides);
    *resampler = (Resampler){0};
}
