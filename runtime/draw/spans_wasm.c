/* Spans in WebAssembly's SIMD. It has no instruction that gathers. */
#include "runtime/draw/spans.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#define LANES 4
#define VECTOR_TARGET

typedef uint32_t Pixels __attribute__((vector_size(16)));
typedef uint16_t Halves __attribute__((vector_size(16)));

static inline Halves over_255(Halves products) {
    Halves rounded = products + 128;
    return (rounded + (rounded >> 8)) >> 8;
}

static inline Pixels saturated_sums(Pixels first, Pixels second) {
    return (Pixels)wasm_u8x16_add_sat((v128_t)first, (v128_t)second);
}

/* In both halves of each pixel. */
static inline Halves alphas_of(Pixels pixels) {
    Pixels alphas = pixels >> 24;
    return (Halves)(alphas | alphas << 16);
}

static inline bool alphas_are_zero(Pixels pixels) {
    return !wasm_v128_any_true((v128_t)(pixels >> 24));
}

static inline bool alphas_are_full(Pixels pixels) {
    return alphas_are_zero(~pixels);
}

/* From one to three pixels. */
static inline Pixels load_first(const Colour *from, size_t count, uint32_t padding) {
    v128_t pixels = wasm_v128_load32_lane(from, wasm_u32x4_splat(padding), 0);
    pixels = count > 1 ? wasm_v128_load32_lane(from + 1, pixels, 1) : pixels;
    return (Pixels)(count > 2 ? wasm_v128_load32_lane(from + 2, pixels, 2) : pixels);
}

static inline void store_first(Colour *to, size_t count, Pixels pixels) {
    wasm_v128_store32_lane(to, (v128_t)pixels, 0);
    if (count > 1) {
        wasm_v128_store32_lane(to + 1, (v128_t)pixels, 1);
    }
    if (count > 2) {
        wasm_v128_store32_lane(to + 2, (v128_t)pixels, 2);
    }
}

#include "runtime/draw/vector_blend.inc"

const Spans wasm_spans = {blend_colour, blend, pixels_gather};
#endif
