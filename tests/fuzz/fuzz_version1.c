/* Flat text of version 1. The file lies in the sample project, whose objects its seeds name. */
#include "formats/document/document.h"
#include "formats/document/legacy/legacy.h"
#include "tests/fuzz/source_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DiagnosticSink sink = {0};
    Diagnostics diagnostics = {.sink = &sink, .code = CODE_B1};
    Arena arena = {.sink = &sink};
    const SourceFile *source =
        source_decode(&arena, "tests/samples/legacy/Fuzz.TSF", (Bytes){data, size}, NULL, &diagnostics);
    const TextDocument *document =
        source ? legacy_read_version1(&arena, source, document_load, &diagnostics) : NULL;
    if (document && document_read(&arena, document, &diagnostics)) {
        check_document(document, &diagnostics);
    }
    arena_free(&arena);
    return 0;
}
