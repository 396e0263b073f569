/* Aseprite's own files, which LDtk projects may use as atlases. */
#include <stdlib.h>

#include "trogc/import/common/images.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DiagnosticSink sink = {0};
    Diagnostics diagnostics = {.sink = &sink, .code = CODE_B1};
    Arena arena = {.sink = &sink};
    Importer importer;
    importer_begin(&importer, &arena, true, &diagnostics);
    Bytes file = {data, size};
    Image image = {0};
    if (aseprite_is_image(file) && !aseprite_flatten(&importer, file, "a.aseprite", (Span){0}, &image) &&
        diagnostic_sink_errors(&sink) == 0) {
        abort();
    }
    image_free(&image);
    arena_free(&arena);
    return 0;
}
