/* Aseprite's own files: reading them, and drawing their frames. */
#include <stdlib.h>

#include "trogc/import/aseprite/document.h"

#define MOST_FRAMES_DRAWN 8

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DiagnosticSink sink = {0};
    Diagnostics diagnostics = {.sink = &sink, .code = CODE_B1};
    Arena arena = {.sink = &sink};
    AsepriteDocument document = {.arena = &arena, .diagnostics = &diagnostics, .path = "a.aseprite"};
    Image image = {0};
    bool drawn = aseprite_flatten(&document, (Bytes){data, size}, &image);
    for (size_t frame = 1; drawn && frame < document.frames.count && frame < MOST_FRAMES_DRAWN; frame++) {
        drawn = aseprite_draw(&document, frame, &image);
    }
    if (drawn != (diagnostic_sink_errors(&sink) == 0)) {
        abort();
    }
    image_free(&image);
    arena_free(&arena);
    return 0;
}
