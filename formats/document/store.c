/* Storing a user's file so that, whatever happens, nothing is lost. */
#include <errno.h>

#include "base/platform/file_writer.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/document/document.h"
#include "formats/fields/field.h"
#include "formats/rules/upgrade.h"

typedef struct {
    Arena arena;
    const TextDocument *document;
    const char *path;
    const Diagnostics *diagnostics;
    Buffer bytes;
    Buffer old_bytes;
} Store;

/* Missing data has its own code, C2; any other fault in memory is C3. */
static bool check_data(Store *store) {
    const RecordType *type = file_kind_info(store->document->kind)->type;
    Diagnostics scope = *store->diagnostics;
    scope.code = CODE_C3;
    void *record = arena_allocate(&store->arena, 1, type->size);
    bool is_sound = record && record_read(&store->arena, type, store->document->root, record, &scope);
    arena_free(&store->arena);
    return is_sound;
}

static bool report_not_read_back(const Store *store) {
    return diagnose_file(store->diagnostics, &rule_not_read_back, store->path,
                         "the new contents do not read back as the same data, so the file was not saved");
}

static bool check_reads_back(Store *store) {
    DiagnosticSink silence = {0};
    Diagnostics quiet = {.sink = &silence, .code = CODE_C3};
    const SourceFile *source =
        source_decode(&store->arena, store->path, buffer_bytes(&store->bytes), NULL, &quiet);
    const TextDocument *again = source ? text_parse(&store->arena, source, &quiet) : NULL;
    if (store->arena.failed || silence.system_refused) {
        return !store->arena.failed && diagnose_out_of_memory(store->diagnostics);
    }
    return (again && again->kind == store->document->kind && text_equal(again->root, store->document->root) &&
            text_count_comments(again->root) == text_count_comments(store->document->root)) ||
           report_not_read_back(store);
}

/* ENOENT is left to the caller. */
static int read_whole(const Store *store, const char *path, Buffer *contents) {
    int error = os_read_file(path, 2 * TROG_MAX_TEXT_BYTES, contents);
    if (error && error != ENOENT) {
        diagnose_system(store->diagnostics, "read", path, error);
    }
    return error;
}

static bool replaces_its_source(const Store *store) {
    const TextDocument *document = store->document;
    OsFileInfo source;
    OsFileInfo target;
    return document->was_read &&
           (string_equal(document->source->path, store->path) ||
            (os_file_info(document->source->path, &source) == 0 && os_file_info(store->path, &target) == 0 &&
             source.inode == target.inode && source.device == target.device));
}

static bool check_unchanged(Store *store) {
    int error = read_whole(store, store->path, &store->old_bytes);
    if (error && error != ENOENT) {
        return false;
    }
    return (!error &&
            hash_equal(hash_bytes(buffer_bytes(&store->old_bytes)), store->document->hash_of_file)) ||
           diagnose_file(store->diagnostics, &rule_changed_on_disk, store->path,
                         "the file has %s since it was read, so it was not saved",
                         error ? "been removed" : "changed");
}

/* A backup that a killed run left serves again; any other is never overwritten. */
static bool keep_original(Store *store, const char **backup_path) {
    int version = store->document->version;
    for (int copy = 1;; copy++) {
        const char *path = copy == 1
                               ? arena_format(&store->arena, "%s.v%d.bak", store->path, version)
                               : arena_format(&store->arena, "%s.v%d.%d.bak", store->path, version, copy);
        if (!path) {
            return false;
        }
        Buffer kept = {0};
        int error = read_whole(store, path, &kept);
        bool is_same = !error && bytes_equal(buffer_bytes(&kept), buffer_bytes(&store->old_bytes));
        buffer_free(&kept);
        if (error || is_same) {
            *backup_path = arena_string(store->document->arena, path);
            return *backup_path &&
                   (is_same || (error == ENOENT &&
                                file_write(path, buffer_bytes(&store->old_bytes), store->diagnostics)));
        }
    }
}

static bool check_written(const Store *store, const char *temporary_path) {
    Buffer written = {0};
    int error = read_whole(store, temporary_path, &written);
    bool is_same = !error && bytes_equal(buffer_bytes(&written), buffer_bytes(&store->bytes));
    buffer_free(&written);
    return is_same || ((!error || error == ENOENT) && report_not_read_back(store));
}

static bool replace_file(Store *store, const char **backup_path) {
    const Diagnostics *diagnostics = store->diagnostics;
    FileWriter writer;
    bool stored = file_writer_open(&writer, store->path, diagnostics) &&
                  file_writer_write(&writer, buffer_bytes(&store->bytes), diagnostics) &&
                  file_writer_flush(&writer, diagnostics) && check_written(store, writer.temporary_path);
    if (stored && replaces_its_source(store)) {
        stored = check_unchanged(store) &&
                 (store->document->version == TROG_SOURCE_VERSION || keep_original(store, backup_path));
    }
    stored = stored && file_writer_commit(&writer, diagnostics);
    file_writer_close(&writer);
    return stored;
}

bool document_store_text(const TextDocument *document, Bytes text, const char *path, const char **backup_path,
                         const Diagnostics *diagnostics) {
    Store store = {
        .arena = {.sink = diagnostics->sink}, .document = document, .path = path, .diagnostics = diagnostics};
    const char *unwanted = NULL;
    source_encode(&store.bytes, text, document->style);
    bool stored = !document->arena->failed && buffer_check(&store.bytes, diagnostics) && check_data(&store) &&
                  check_reads_back(&store) && replace_file(&store, backup_path ? backup_path : &unwanted);
    buffer_free(&store.bytes);
    buffer_free(&store.old_bytes);
    arena_free(&store.arena);
    return stored;
}

bool document_store(const TextDocument *document, const char *path, const Diagnostics *diagnostics) {
    Buffer text = {0};
    text_write(&text, document);
    bool stored = buffer_check(&text, diagnostics) &&
                  document_store_text(document, buffer_bytes(&text), path, NULL, diagnostics);
    buffer_free(&text);
    return stored;
}
