/* A sound file, as the compiler checks it. */
#include "formats/media/sound.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool take_a_few(void *context, Bytes part, bool compressible) {
    (void)part;
    (void)compressible;
    return ++*(int *)context < 8;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Diagnostics diagnostics = {.sink = &(DiagnosticSink){0}, .code = CODE_A1};
    sound_cook((Bytes){data, size}, "a.wav", (PartSink){take_a_few, &(int){0}}, &(CookedSound){0},
               &diagnostics);
    return 0;
}
