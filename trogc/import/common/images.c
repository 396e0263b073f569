/* Finding, checking and making the images of a map. */
#include "trogc/import/common/images.h"

#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "trogc/image/image_file.h"
#include "trogc/import/aseprite/document.h"

/* An import copies the file into a project that must then build, so it reads every pixel. A build will do
 * that anyway. */
static bool measure(Importer *importer, Bytes png, const char *path, Size *size) {
    if (importer->is_external) {
        return image_file_measure(png, path, size, importer->diagnostics);
    }
    Image image = {0};
    bool readable = image_file_read(png, path, &image, importer->diagnostics);
    *size = (Size){image.width, image.height};
    image_free(&image);
    return readable;
}

static MapImage *add_image(Importer *importer, const char *path, const char *name, Bytes png, Span span) {
    if (image_file_extension(png) == NULL) {
        importer_error(importer, &rule_import_unsupported, span,
                       "save the image as a PNG, and choose that file in the editor",
                       "the image '%s' is not a PNG, JPEG or WebP", path != NULL ? path_name(path) : name);
        return NULL;
    }
    MapImage *image = arena_allocate(importer->arena, 1, sizeof *image);
    const uint8_t *copy = arena_copy(importer->arena, png.data, png.size);
    if (image == NULL || copy == NULL) {
        return NULL;
    }
    *image = (MapImage){.path = path, .name = name, .span = span, .png = {copy, png.size}};
    if (!measure(importer, png, path != NULL ? path : span.file->path, &image->size)) {
        importer_fail(importer);
        return NULL;
    }
    return image;
}

const MapImage *map_image_embedded(Importer *importer, const char *name, Bytes png, Span span) {
    return add_image(importer, NULL, name, png, span);
}

const MapImage *map_image_of_pixels(Importer *importer, const char *name, const Image *pixels, Span span) {
    Buffer png = {0};
    const MapImage *image = NULL;
    if (image_write_png(&png, pixels, importer->diagnostics)) {
        image = map_image_embedded(importer, name, buffer_bytes(&png), span);
    } else {
        importer_fail(importer);
    }
    buffer_free(&png);
    return image;
}

static const MapImage *decode_file(Importer *importer, const char *path, Bytes file, Span span) {
    const char *name = path_stem(importer->arena, path);
    if (name == NULL) {
        return NULL;
    }
    /* Tiled ignores an Exif orientation, so a map is laid out on the pixels as they are stored. */
    bool is_turned = image_file_is_turned(file);
    if (!is_turned && !aseprite_is_document(file)) {
        return add_image(importer, path, name, file, span);
    }
    AsepriteDocument document = {
        .arena = importer->arena, .diagnostics = importer->diagnostics, .path = path, .span = span};
    Image pixels = {0};
    const MapImage *image = NULL;
    if (is_turned ? image_file_read_as_stored(file, path, &pixels, importer->diagnostics)
                  : aseprite_flatten(&document, file, &pixels)) {
        image = map_image_of_pixels(importer, name, &pixels, span);
    } else {
        importer_fail(importer);
    }
    image_free(&pixels);
    return image;
}

bool map_image_read_pixels(Importer *importer, const MapImage *image, Image *pixels) {
    const char *path = image->path != NULL ? image->path : image->span.file->path;
    return image_file_read(image->png, path, pixels, importer->diagnostics) || importer_fail(importer);
}

const MapImage *map_image_load(Importer *importer, const char *written, Span span) {
    return map_image_load_beside(importer, span.file->path, written, span);
}

const MapImage *map_image_load_beside(Importer *importer, const char *file, const char *written, Span span) {
    const char *path = importer_find_beside(importer, file, written, span);
    if (path == NULL) {
        return NULL;
    }
    const MapImage *image = string_map_get(&importer->images, path);
    if (image != NULL || !importer_add_input(importer, path)) {
        return image;
    }
    Buffer bytes = {0};
    if (source_read_bytes(path, TROG_MAX_MEDIA_BYTES, span, &bytes, importer->diagnostics)) {
        image = decode_file(importer, path, buffer_bytes(&bytes), span);
    } else {
        importer_fail(importer);
    }
    buffer_free(&bytes);
    return string_map_put(importer->arena, &importer->images, path, (void *)image) ? image : NULL;
}

bool map_image_is_unusable(Importer *importer, const char *written, Span span) {
    const Diagnostics *diagnostics = importer->diagnostics;
    size_t error_count = importer->error_count;
    StringMap warned = importer->warned;
    DiagnosticSink silence = {0};
    importer->diagnostics = &(Diagnostics){.sink = &silence, .code = CODE_B1};
    importer->warned = (StringMap){0};
    const MapImage *image = map_image_load(importer, written, span);
    /* An Aseprite file may have warnings to give, so it is read again aloud. */
    const char *path =
        image != NULL && importer->warned.count > 0 ? importer_find_file(importer, written, span) : NULL;
    if (path != NULL) {
        string_map_put(importer->arena, &importer->images, path, NULL);
    }
    importer->diagnostics = diagnostics;
    importer->error_count = error_count;
    importer->warned = warned;
    return image == NULL && !silence.system_refused;
}
