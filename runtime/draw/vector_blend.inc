/* The arithmetic of blend.c on a vector of pixels at a time, for any length of vector. It covers opaque
 * targets, and leaves the rest of a span to blend.c when it meets any other.
 *
 * The file that includes this defines LANES; Pixels and Halves, which are one vector as LANES pixels and as
 * twice as many 16-bit numbers; VECTOR_TARGET, the attribute for its instruction set; over_255, which rounds
 * as channel_product does; and saturated_sums, alphas_of, alphas_are_full, alphas_are_zero, load_first and
 * store_first. */
#include <string.h>

#define INLINE static inline __attribute__((always_inline)) VECTOR_TARGET
#define ALPHA_BITS 0xff000000U
/* A long span is of an image too large for the cache, and the processor does not look past a page by itself.
 */
#define PREFETCH_BYTES 4096

/* Each channel has 16 bits, which leaves room for a product. */
typedef struct {
    Halves red_blue;
    Halves green_alpha;
} Channels;

/* Tints that are common, and need less work than any other. */
typedef enum {
    TINT_NONE,
    TINT_ALPHA,
    TINT_COLOUR
} TintKind;

/* The kinds are constants wherever this is used, so that each case gets a loop of its own. */
typedef struct {
    BlendMode mode;
    TintKind tint_kind;
    bool is_plain; /* there is no source but the tint */
    Colour tint;
    Pixels tints;
} Paint;

INLINE Pixels repeated(Colour colour) {
    uint32_t bits;
    memcpy(&bits, &colour, sizeof bits);
    return (Pixels){0} + bits;
}

INLINE Pixels load(const Colour *from, size_t count, uint32_t padding) {
    if (count < LANES) {
        return load_first(from, count, padding);
    }
    Pixels pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

INLINE void store(Colour *to, size_t count, Pixels pixels) {
    if (count < LANES) {
        store_first(to, count, pixels);
    } else {
        memcpy(to, &pixels, sizeof pixels);
    }
}

/* The address may lie beyond the image, where a pointer may not be moved but a prefetch does no harm. */
INLINE void prefetch(const Colour *from, size_t bytes_ahead) {
    __builtin_prefetch((const void *)((uintptr_t)from + bytes_ahead)); /* NOLINT(performance-no-int-to-ptr) */
}

INLINE Channels split(Pixels pixels) {
    return (Channels){(Halves)pixels & 0xff, (Halves)pixels >> 8};
}

INLINE Pixels join(Halves red_blue, Halves green_alpha) {
    return (Pixels)(red_blue | green_alpha << 8);
}

INLINE Halves mixed(Halves below, Halves above, Halves alphas, BlendMode mode) {
    if (mode == BLEND_MULTIPLY) {
        return over_255(below * (over_255((above ^ 255) * alphas) ^ 255));
    }
    return over_255(above * alphas + below * (alphas ^ 255));
}

INLINE Pixels blended(Pixels opaque, Pixels source, const Paint *paint) {
    Channels above = split(source);
    Halves alphas = alphas_of(source);
    if (paint->tint_kind != TINT_NONE) {
        alphas = over_255(alphas * alphas_of(paint->tints));
    }
    if (paint->tint_kind == TINT_COLOUR) {
        Channels tint = split(paint->tints);
        above = (Channels){over_255(above.red_blue * tint.red_blue),
                           over_255(above.green_alpha * tint.green_alpha)};
    }
    if (paint->mode == BLEND_ADD) {
        return saturated_sums(opaque,
                              join(over_255(above.red_blue * alphas), over_255(above.green_alpha * alphas)));
    }
    Channels below = split(opaque);
    return ALPHA_BITS | join(mixed(below.red_blue, above.red_blue, alphas, paint->mode),
                             mixed(below.green_alpha, above.green_alpha, alphas, paint->mode));
}

/* Up to LANES pixels from `index`. False, with nothing changed, if the target is not opaque there. */
INLINE bool blend_vector(Colour *target, const Colour *source, size_t index, size_t count,
                         const Paint *paint) {
    Pixels above = paint->is_plain ? paint->tints : load(source + index, count, 0);
    if (!paint->is_plain && alphas_are_zero(above)) {
        return true;
    }
    if (!paint->is_plain && paint->mode == BLEND_NORMAL && paint->tint_kind == TINT_NONE &&
        alphas_are_full(above)) {
        store(target + index, count, above);
        return true;
    }
    Pixels below = load(target + index, count, ALPHA_BITS);
    if (!alphas_are_full(below)) {
        return false;
    }
    store(target + index, count, blended(below, above, paint));
    return true;
}

/* Gives how many pixels it did before it met a target that is not opaque. A call in this loop would cost it
 * the vectors that it keeps in registers. */
INLINE size_t blend_while_opaque(Colour *target, const Colour *source, size_t count, const Paint *paint) {
    size_t ahead = count > GATHER_PIXELS ? PREFETCH_BYTES : 0;
    size_t index = 0;
    for (; index + LANES <= count; index += LANES) {
        if (!paint->is_plain) {
            prefetch(source + index, ahead);
        }
        if (!blend_vector(target, source, index, LANES, paint)) {
            return index;
        }
    }
    return index == count || blend_vector(target, source, index, count % LANES, paint) ? count : index;
}

INLINE void blend_span(Colour *target, const Colour *source, size_t count, Paint paint) {
    paint.tints = repeated(paint.tint);
    size_t done = blend_while_opaque(target, source, count, &paint);
    if (done < count && paint.is_plain) {
        pixels_blend_colour(target + done, count - done, paint.tint, paint.mode);
    } else if (done < count) {
        pixels_blend(target + done, source + done, count - done, paint.tint, paint.mode);
    }
}

static VECTOR_TARGET void blend_colour(Colour *target, size_t count, Colour colour, BlendMode mode) {
    if (mode == BLEND_ADD) {
        blend_span(target, NULL, count, (Paint){.mode = BLEND_ADD, .is_plain = true, .tint = colour});
    } else if (mode == BLEND_MULTIPLY) {
        blend_span(target, NULL, count, (Paint){.mode = BLEND_MULTIPLY, .is_plain = true, .tint = colour});
    } else if (colour.alpha < UINT8_MAX) {
        blend_span(target, NULL, count, (Paint){.is_plain = true, .tint = colour});
    } else {
        pixels_set(target, count, colour);
    }
}

static VECTOR_TARGET void blend(Colour *target, const Colour *source, size_t count, Colour tint,
                                BlendMode mode) {
    if (mode == BLEND_ADD) {
        blend_span(target, source, count, (Paint){.mode = BLEND_ADD, .tint_kind = TINT_COLOUR, .tint = tint});
    } else if (mode == BLEND_MULTIPLY) {
        blend_span(target, source, count,
                   (Paint){.mode = BLEND_MULTIPLY, .tint_kind = TINT_COLOUR, .tint = tint});
    } else if ((tint.red & tint.green & tint.blue) < UINT8_MAX) {
        blend_span(target, source, count, (Paint){.tint_kind = TINT_COLOUR, .tint = tint});
    } else if (tint.alpha < UINT8_MAX) {
        blend_span(target, source, count, (Paint){.tint_kind = TINT_ALPHA, .tint = tint});
    } else {
        blend_span(target, source, count, (Paint){.tint_kind = TINT_NONE, .tint = tint});
    }
}
