/* Spans in SSE2, which every x86-64 processor has. It has no instruction that gathers. */
#include "runtime/draw/spans.h"

#ifdef __x86_64__
#include <emmintrin.h>

#define LANES 4
#define VECTOR_TARGET
#define ALPHA_BYTES 0x8888

typedef uint32_t Pixels __attribute__((vector_size(16)));
typedef uint16_t Halves __attribute__((vector_size(16)));

static inline Halves over_255(Halves products) {
    return (Halves)_mm_mulhi_epu16((__m128i)(products + 128), _mm_set1_epi16(257));
}

static inline Pixels saturated_sums(Pixels first, Pixels second) {
    return (Pixels)_mm_adds_epu8((__m128i)first, (__m128i)second);
}

/* In both halves of each pixel. */
static inline Halves alphas_of(Pixels pixels) {
    Pixels alphas = pixels >> 24;
    return (Halves)(alphas | alphas << 16);
}

static inline bool alphas_are(Pixels pixels, char alpha) {
    int equal = _mm_movemask_epi8(_mm_cmpeq_epi8((__m128i)pixels, _mm_set1_epi8(alpha)));
    return (equal & ALPHA_BYTES) == ALPHA_BYTES;
}

static inline bool alphas_are_full(Pixels pixels) {
    return alphas_are(pixels, -1);
}

static inline bool alphas_are_zero(Pixels pixels) {
    return alphas_are(pixels, 0);
}

static inline uint32_t load_one(const Colour *from) {
    return (uint32_t)_mm_cvtsi128_si32(_mm_loadu_si32(from));
}

/* From one to three pixels. */
static inline Pixels load_first(const Colour *from, size_t count, uint32_t padding) {
    return (Pixels){load_one(from), count > 1 ? load_one(from + 1) : padding,
                    count > 2 ? load_one(from + 2) : padding, padding};
}

static inline void store_first(Colour *to, size_t count, Pixels pixels) {
    _mm_storeu_si32(to, (__m128i)pixels);
    if (count > 1) {
        _mm_storeu_si32(to + 1, _mm_srli_si128((__m128i)pixels, 4));
    }
    if (count > 2) {
        _mm_storeu_si32(to + 2, _mm_srli_si128((__m128i)pixels, 8));
    }
}

#include "runtime/draw/vector_blend.inc"

const Spans sse2_spans = {blend_colour, blend, pixels_gather};
#endif
