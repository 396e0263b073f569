/* The text syntax, the field tables and both writers. */
#include "tests/fuzz/source_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DiagnosticSink sink = {0};
    Diagnostics diagnostics = {.sink = &sink, .code = CODE_B1};
    Arena arena = {.sink = &sink};
    const SourceFile *source = source_decode(&arena, "fuzz", (Bytes){data, size}, NULL, &diagnostics);
    const TextDocument *document = source ? text_parse_recovering(&arena, source, 2, &diagnostics) : NULL;
    require(document || diagnostic_sink_errors(&sink) > 0);
    if (document && document->damaged) {
        document_read(&arena, document, &diagnostics);
    } else if (document) {
        Buffer exact = {0};
        text_write(&exact, document);
        require(bytes_equal(buffer_bytes(&exact), (Bytes){(const uint8_t *)source->text, source->size}));
        buffer_free(&exact);
        check_document(document, &diagnostics);
        require(document_read(&arena, document, &diagnostics) || diagnostic_sink_errors(&sink) > 0);
    }
    arena_free(&arena);
    return 0;
}
