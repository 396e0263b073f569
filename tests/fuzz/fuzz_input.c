/* An input file, read and then replayed. */
#include "formats/text/source.h"
#include "runtime/input/input_script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Diagnostics diagnostics = {.sink = &(DiagnosticSink){0}, .code = CODE_D2};
    Arena arena = {0};
    Input *input = input_open(&(Project){0}, &diagnostics);
    const SourceFile *file = source_decode(&arena, "a.input", (Bytes){data, size}, NULL, &diagnostics);
    InputScript script;
    if (input != NULL && file != NULL && input_script_parse(&arena, file, &script, &diagnostics)) {
        input_script_check(&script, input, &diagnostics);
        input_script_apply(&script, INT64_MAX, input);
    }
    input_close(input);
    arena_free(&arena);
    return 0;
}
