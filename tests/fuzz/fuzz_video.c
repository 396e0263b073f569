/* A video file, as the compiler checks it. */
#include "formats/media/video.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool discard(void *context, Bytes part, bool compressible) {
    (void)context;
    (void)part;
    (void)compressible;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Diagnostics diagnostics = {.sink = &(DiagnosticSink){0}, .code = CODE_B1};
    video_cook((Bytes){data, size}, "a.ogv", (PartSink){discard, NULL}, &diagnostics);
    return 0;
}
