/* For compare_with_editors.py: prints the share of pixels that are alike in two pictures.
 *
 *     png-difference [--over RRGGBB] OURS.png THEIRS.png [LAYER.png ...]
 *
 * Further pictures are laid over theirs, and the colour is put behind both. This uses libpng alone, so that a
 * fault in the project's own decoder cannot hide itself. */
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TOLERANCE 3

typedef struct {
    unsigned width;
    unsigned height;
    unsigned char (*pixels)[4];
} Picture;

static Picture read_picture(const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    void *pixels = NULL;
    if (png_image_begin_read_from_file(&image, path)) {
        image.format = PNG_FORMAT_RGBA;
        pixels = calloc((size_t)image.width * image.height, 4);
    }
    if (pixels == NULL || !png_image_finish_read(&image, NULL, pixels, 0, NULL)) {
        printf("cannot read %s\n", path);
        exit(1);
    }
    return (Picture){image.width, image.height, pixels};
}

static void require_same_size(Picture ours, Picture theirs) {
    if (ours.width != theirs.width || ours.height != theirs.height) {
        printf("%u by %u, not %u by %u\n", ours.width, ours.height, theirs.width, theirs.height);
        exit(1);
    }
}

/* What is below is opaque. */
static void lay_over(unsigned char *result, const unsigned char *above, const unsigned char *below) {
    for (int channel = 0; channel < 3; channel++) {
        result[channel] = (above[channel] * above[3] + below[channel] * (255 - above[3]) + 127) / 255;
    }
    result[3] = 255;
}

/* Every channel counts, but for the colour of a pixel that is wholly transparent in both. */
static bool are_alike(const unsigned char *ours, const unsigned char *theirs) {
    bool alike = true;
    for (int channel = 0; channel < 4; channel++) {
        alike = alike && abs(ours[channel] - theirs[channel]) <= TOLERANCE;
    }
    return alike || (ours[3] == 0 && theirs[3] == 0);
}

int main(int count, char **words) {
    bool has_colour = count > 2 && strcmp(words[1], "--over") == 0;
    int first = has_colour ? 3 : 1;
    if (count < first + 2) {
        return 2;
    }
    unsigned long bits = has_colour ? strtoul(words[2], NULL, 16) : 0;
    const unsigned char colour[4] = {bits >> 16 & 255, bits >> 8 & 255, bits & 255, 255};
    Picture ours = read_picture(words[first]);
    Picture theirs = read_picture(words[first + 1]);
    require_same_size(ours, theirs);
    size_t pixel_count = (size_t)ours.width * ours.height;
    for (size_t pixel = 0; has_colour && pixel < pixel_count; pixel++) {
        lay_over(ours.pixels[pixel], ours.pixels[pixel], colour);
        lay_over(theirs.pixels[pixel], theirs.pixels[pixel], colour);
    }
    for (int word = first + 2; word < count; word++) {
        Picture layer = read_picture(words[word]);
        require_same_size(ours, layer);
        for (size_t pixel = 0; pixel < pixel_count; pixel++) {
            lay_over(theirs.pixels[pixel], layer.pixels[pixel], theirs.pixels[pixel]);
        }
        free(layer.pixels);
    }
    size_t alike = 0;
    for (size_t pixel = 0; pixel < pixel_count; pixel++) {
        alike += are_alike(ours.pixels[pixel], theirs.pixels[pixel]);
    }
    printf("%.4f\n", 100.0 * (double)alike / (double)pixel_count);
    free(ours.pixels);
    free(theirs.pixels);
    return 0;
}
