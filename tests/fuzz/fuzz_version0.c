/* Binary objects of version 0. The object lies beside the sample's image, which its seeds name. */
#include "formats/document/legacy/legacy.h"
#include "tests/fuzz/source_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DiagnosticSink sink = {0};
    Diagnostics diagnostics = {.sink = &sink, .code = CODE_A2};
    Arena arena = {.sink = &sink};
    const TextDocument *document =
        legacy_read_version0(&arena, "tests/samples/version0/Fuzz.TOF", (Bytes){data, size}, &diagnostics);
    require(document || diagnostic_sink_errors(&sink) > 0);
    if (document && document_read(&arena, document, &diagnostics)) {
        check_document(document, &diagnostics);
    }
    arena_free(&arena);
    return 0;
}
