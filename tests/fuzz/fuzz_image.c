/* An image, both as a PNG, JPEG or WebP file and as a part of a pack. */
#include "trogc/image/image_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool read_part(const void *context, const void *entry, uint32_t part, Buffer *bytes,
                      const Diagnostics *diagnostics) {
    (void)entry;
    (void)part;
    const Bytes *input = context;
    buffer_append(bytes, input->data, input->size);
    return buffer_check(bytes, diagnostics);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Diagnostics diagnostics = {.sink = &(DiagnosticSink){0}, .code = CODE_A1};
    Bytes input = {data, size};
    Image image;
    image_file_read(input, "a.png", &image, &diagnostics);
    image_free(&image);
    image_load((PartSource){read_part, &input, NULL, 1, "a.TBF", "a.png"}, &image, &diagnostics);
    image_free(&image);
    return 0;
}
