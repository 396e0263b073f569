#include "trogc/export/icon.h"

/* The pixels of the image, along one axis, that a pixel of the icon covers. */
typedef struct {
    int32_t first;
    int32_t end;
} Cover;

static Cover cover(int32_t place, int32_t side, int32_t length, int32_t longest) {
    int32_t margin = (longest - length) / 2;
    Cover covered = {place * longest / side - margin, (place + 1) * longest / side - margin};
    covered.end += covered.end == covered.first;
    return covered;
}

/* Weighted by opacity, so that the colour of transparent pixels does not bleed in. */
static Colour average(const Image *image, Cover across, Cover down) {
    uint64_t red = 0;
    uint64_t green = 0;
    uint64_t blue = 0;
    uint64_t alpha = 0;
    for (int32_t y = down.first > 0 ? down.first : 0; y < down.end && y < image->height; y++) {
        for (int32_t x = across.first > 0 ? across.first : 0; x < across.end && x < image->width; x++) {
            Colour pixel = image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
            red += (uint64_t)pixel.red * pixel.alpha;
            green += (uint64_t)pixel.green * pixel.alpha;
            blue += (uint64_t)pixel.blue * pixel.alpha;
            alpha += pixel.alpha;
        }
    }
    if (alpha == 0) {
        return (Colour){0};
    }
    uint64_t area = (uint64_t)(across.end - across.first) * (uint64_t)(down.end - down.first);
    return (Colour){(uint8_t)(red / alpha), (uint8_t)(green / alpha), (uint8_t)(blue / alpha),
                    (uint8_t)(alpha / area)};
}

bool icon_write_png(Buffer *png, const Image *image, int32_t side, const Diagnostics *diagnostics) {
    Image icon = {0};
    if (!image_allocate(&icon, (Size){side, side}, diagnostics)) {
        return false;
    }
    int32_t longest = image->width > image->height ? image->width : image->height;
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            icon.pixels[y * side + x] =
                average(image, cover(x, side, image->width, longest), cover(y, side, image->height, longest));
        }
    }
    bool written = image_write_png(png, &icon, diagnostics);
    image_free(&icon);
    return written;
}
