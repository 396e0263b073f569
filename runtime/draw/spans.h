/* What the software renderer does to a span, which is a run of pixels in one row. Each instruction set has
 * its own functions, and all give exactly the pixels of the scalar ones. */
#ifndef RUNTIME_DRAW_SPANS_H
#define RUNTIME_DRAW_SPANS_H

#include "runtime/draw/blend.h"

/* Source positions step in fixed point, finely enough to stay within a millionth across the widest picture.
 */
#define FRACTION_BITS 40
/* Pixels that are sampled at a time, and then blended. A multiple of every vector's length. */
#define GATHER_PIXELS 256

/* One coordinate of the source along a row of the screen, in fixed point. */
typedef struct {
    int64_t position;
    int64_t step;
} Walk;

/* A straight line through an image, which must not leave it. */
typedef struct {
    const Colour *corner; /* the pixel at 0, 0 */
    size_t stride;
    Walk across;
    Walk down;
} SourceLine;

typedef struct {
    /* As pixels_blend_colour and pixels_blend. */
    void (*blend_colour)(Colour *target, size_t count, Colour colour, BlendMode mode);
    void (*blend)(Colour *target, const Colour *source, size_t count, Colour tint, BlendMode mode);
    /* Takes the line's first pixels. `gathered` has room for GATHER_PIXELS, and any of it may be written. */
    void (*gather)(Colour *gathered, size_t count, const SourceLine *line);
} Spans;

void pixels_gather(Colour *gathered, size_t count, const SourceLine *line);

extern const Spans scalar_spans;

#ifdef __x86_64__
extern const Spans sse2_spans;
extern const Spans avx2_spans;

static inline const Spans *fastest_spans(void) {
    return __builtin_cpu_supports("avx2") ? &avx2_spans : &sse2_spans;
}
#elif defined(__wasm__)
extern const Spans wasm_spans;

static inline const Spans *fastest_spans(void) {
    return &wasm_spans;
}
#else
static inline const Spans *fastest_spans(void) {
    return &scalar_spans;
}
#endif

#endif
