/* Spans in AVX2. Only these functions are compiled for it, so the program runs without it too. */
#include "runtime/draw/spans.h"

#ifdef __x86_64__
#include <assert.h>
#include <immintrin.h>

#include "base/limits.h"

#define LANES 8
#define VECTOR_TARGET __attribute__((target("avx2")))

typedef uint32_t Pixels __attribute__((vector_size(32)));
typedef uint16_t Halves __attribute__((vector_size(32)));
typedef uint64_t Positions __attribute__((vector_size(32)));

static inline VECTOR_TARGET Halves over_255(Halves products) {
    return (Halves)_mm256_mulhi_epu16((__m256i)(products + 128), _mm256_set1_epi16(257));
}

static inline VECTOR_TARGET Pixels saturated_sums(Pixels first, Pixels second) {
    return (Pixels)_mm256_adds_epu8((__m256i)first, (__m256i)second);
}

/* In both halves of each pixel. A place with its top bit set gives zero. */
static inline VECTOR_TARGET Halves alphas_of(Pixels pixels) {
    Pixels places = (Pixels){3, 7, 11, 15, 3, 7, 11, 15} * 0x10001 + 0x80008000U;
    return (Halves)_mm256_shuffle_epi8((__m256i)pixels, (__m256i)places);
}

static inline VECTOR_TARGET bool alphas_are_full(Pixels pixels) {
    return _mm256_testc_si256((__m256i)pixels, _mm256_set1_epi32(~0xffffff));
}

static inline VECTOR_TARGET bool alphas_are_zero(Pixels pixels) {
    return _mm256_testz_si256((__m256i)pixels, _mm256_set1_epi32(~0xffffff));
}

static inline VECTOR_TARGET __m256i first_lanes(size_t count) {
    return _mm256_cmpgt_epi32(_mm256_set1_epi32((int)count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

static inline VECTOR_TARGET Pixels load_first(const Colour *from, size_t count, uint32_t padding) {
    __m256i lanes = first_lanes(count);
    return (Pixels)_mm256_maskload_epi32((const int *)from, lanes) | (~(Pixels)lanes & padding);
}

static inline VECTOR_TARGET void store_first(Colour *to, size_t count, Pixels pixels) {
    _mm256_maskstore_epi32((int *)to, first_lanes(count), (__m256i)pixels);
}

#include "runtime/draw/vector_blend.inc"

/* A Walk for eight pixels at a time. Positions keep all 64 bits, so they round as the scalar ones do. */
typedef struct {
    Positions even_pairs; /* pixels 0, 1, 4 and 5: the order that one shuffle puts right */
    Positions odd_pairs;
    Positions step;
} Walks;

INLINE Walks walks_of(Walk walk) {
    Positions step = (Positions){0} + (uint64_t)walk.step;
    Positions even_pairs = (uint64_t)walk.position + (step & (Positions){0, UINT64_MAX, 0, UINT64_MAX}) +
                           (step << 2 & (Positions){0, 0, UINT64_MAX, UINT64_MAX});
    return (Walks){even_pairs, even_pairs + (step << 1), step * LANES};
}

/* The whole parts of the next eight positions. */
INLINE Pixels walk_on(Walks *walks) {
    __m256 tops =
        _mm256_shuffle_ps((__m256)walks->even_pairs, (__m256)walks->odd_pairs, _MM_SHUFFLE(3, 1, 3, 1));
    walks->even_pairs += walks->step;
    walks->odd_pairs += walks->step;
    return (Pixels)tops >> (FRACTION_BITS - 32);
}

static VECTOR_TARGET void gather(Colour *gathered, size_t count, const SourceLine *line) {
    static_assert(TROG_MAX_IMAGE_SIDE <= INT16_MAX, "rows are multiplied by the stride in 16 bits");
    assert(line->stride <= INT16_MAX);
    const int *corner = (const int *)line->corner;
    __m256i stride = _mm256_set1_epi32((int)line->stride);
    Walks across = walks_of(line->across);
    Walks down = walks_of(line->down);
    for (size_t index = 0; index < count; index += LANES) {
        Pixels places = (Pixels)_mm256_madd_epi16((__m256i)walk_on(&down), stride) + walk_on(&across);
        __m256i pixels = _mm256_mask_i32gather_epi32(_mm256_setzero_si256(), corner, (__m256i)places,
                                                     first_lanes(count - index), sizeof(Colour));
        store(gathered + index, LANES, (Pixels)pixels);
    }
}

const Spans avx2_spans = {blend_colour, blend, gather};
#endif
