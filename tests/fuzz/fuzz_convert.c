/* The JSON and XML forms of source files. */
#include "formats/document/convert/json.h"
#include "formats/document/convert/xml.h"
#include "tests/fuzz/source_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DiagnosticSink sink = {0};
    Diagnostics diagnostics = {.sink = &sink, .code = CODE_B3};
    Arena arena = {.sink = &sink};
    const SourceFile *source = source_decode(&arena, "fuzz", (Bytes){data, size}, NULL, &diagnostics);
    const TextDocument *document = NULL;
    if (source) {
        document = source->text[0] == '<' ? xml_read_document(&arena, source, &diagnostics)
                                          : json_read_document(&arena, source, &diagnostics);
    }
    require(document || diagnostic_sink_errors(&sink) > 0);
    if (document && document_read(&arena, document, &diagnostics)) {
        check_document(document, &diagnostics);
    }
    arena_free(&arena);
    return 0;
}
