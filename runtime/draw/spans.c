/* The scalar spans, which are the reference. */
#include "runtime/draw/spans.h"

void pixels_gather(Colour *gathered, size_t count, const SourceLine *line) {
    const Colour *corner = line->corner;
    size_t stride = line->stride;
    Walk across = line->across;
    Walk down = line->down;
    if (down.step == 0) {
        const Colour *row = corner + (size_t)(down.position >> FRACTION_BITS) * stride;
        for (size_t index = 0; index < count; index++) {
            gathered[index] = row[across.position >> FRACTION_BITS];
            across.position += across.step;
        }
        return;
    }
    for (size_t index = 0; index < count; index++) {
        gathered[index] =
            corner[(size_t)(down.position >> FRACTION_BITS) * stride + (across.position >> FRACTION_BITS)];
        across.position += across.step;
        down.position += down.step;
    }
}

const Spans scalar_spans = {pixels_blend_colour, pixels_blend, pixels_gather};
