/* What must hold for any document that was read, however strange. Shared by the fuzzers of source files. */
#ifndef TESTS_FUZZ_SOURCE_CHECKS_H
#define TESTS_FUZZ_SOURCE_CHECKS_H

#include <stdlib.h>

#include "formats/document/document.h"
#include "formats/fields/field.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static inline void check_encoding(Arena *arena, const RecordType *type, void *record) {
    Buffer first = {0};
    Buffer second = {0};
    record_encode(&first, type, record);
    require(record_decode(arena, type, buffer_bytes(&first), record));
    record_encode(&second, type, record);
    require(bytes_equal(buffer_bytes(&first), buffer_bytes(&second)));
    buffer_free(&first);
    buffer_free(&second);
}

/* Its canonical text reads back with the same data and comments, and is its own canonical text. */
static inline void check_document(const TextDocument *document, const Diagnostics *diagnostics) {
    Buffer first = {0};
    Buffer second = {0};
    text_write_canonical(&first, document);
    SourceFile source = {.path = "again", .text = buffer_text(&first), .size = first.size};
    const TextDocument *again = text_parse(document->arena, &source, diagnostics);
    require(again && text_equal(again->root, document->root));
    require(text_count_comments(again->root) == text_count_comments(document->root));
    text_write_canonical(&second, again);
    require(bytes_equal(buffer_bytes(&first), buffer_bytes(&second)));
    buffer_free(&first);
    buffer_free(&second);
    void *record = document_read(document->arena, document, diagnostics);
    if (record && document->kind == FILE_SCENE) {
        scene_assign_ids(record, false, diagnostics);
    }
}

#endif
