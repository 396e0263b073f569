/* Saving a user's file so that, whatever happens, nothing is lost. */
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
} Save;

/* Missing data has its own code, C2; any other fault in memory is C3. */
static bool check_data(Save *save) {
    const RecordType *type = file_kind_info(save->document->kind)->type;
    Diagnostics scope = *save->diagnostics;
    scope.code = CODE_C3;
    void *record = arena_allocate(&save->arena, 1, type->size);
    bool is_sound = record && record_read(&save->arena, type, save->document->root, record, &scope);
    arena_free(&save->arena);
    return is_sound;
}

static bool report_not_read_back(const Save *save) {
    return diagnose_file(save->diagnostics, &rule_not_read_back, save->path,
                         "the new contents do not read back as the same data, so the file was not saved");
}

static bool check_reads_back(Save *save) {
    DiagnosticSink silence = {0};
    Diagnostics quiet = {.sink = &silence, .code = CODE_C3};
    const SourceFile *source =
        source_decode(&save->arena, save->path, buffer_bytes(&save->bytes), NULL, &quiet);
    const TextDocument *again = source ? text_parse(&save->arena, source, &quiet) : NULL;
    if (save->arena.failed || silence.system_refused) {
        return !save->arena.failed && diagnose_out_of_memory(save->diagnostics);
    }
    return (again && again->kind == save->document->kind && text_equal(again->root, save->document->root) &&
            text_count_comments(again->root) == text_count_comments(save->document->root)) ||
           report_not_read_back(save);
}

/* ENOENT is left to the caller. */
static int read_whole(const Save *save, const char *path, Buffer *contents) {
    int error = os_read_file(path, 2 * TROG_MAX_TEXT_BYTES, contents);
    if (error && error != ENOENT) {
        diagnose_system(save->diagnostics, "read", path, error);
    }
    return error;
}

static bool replaces_its_source(const Save *save) {
    const TextDocument *document = save->document;
    OsFileInfo source;
    OsFileInfo target;
    return document->was_read &&
           (string_equal(document->source->path, save->path) ||
            (os_file_info(document->source->path, &source) == 0 && os_file_info(save->path, &target) == 0 &&
             source.inode == target.inode && source.device == target.device));
}

static bool check_unchanged(Save *save) {
    int error = read_whole(save, save->path, &save->old_bytes);
    if (error && error != ENOENT) {
        return false;
    }
    return (!error && hash_equal(hash_bytes(buffer_bytes(&save->old_bytes)), save->document->hash_of_file)) ||
           diagnose_file(save->diagnostics, &rule_changed_on_disk, save->path,
                         "the file has %s since it was read, so it was not saved",
                         error ? "been removed" : "changed");
}

/* A backup that a killed run left serves again; any other is never overwritten. */
static bool keep_original(Save *save, const char **backup_path) {
    int version = save->document->version;
    for (int copy = 1;; copy++) {
        const char *path = copy == 1 ? arena_format(&save->arena, "%s.v%d.bak", save->path, version)
                                     : arena_format(&save->arena, "%s.v%d.%d.bak", save->path, version, copy);
        if (!path) {
            return false;
        }
        Buffer kept = {0};
        int error = read_whole(save, path, &kept);
        bool is_same = !error && bytes_equal(buffer_bytes(&kept), buffer_bytes(&save->old_bytes));
        buffer_free(&kept);
        if (error || is_same) {
            *backup_path = arena_string(save->document->arena, path);
            return *backup_path &&
                   (is_same ||
                    (error == ENOENT && file_write(path, buffer_bytes(&save->old_bytes), save->diagnostics)));
        }
    }
}

static bool check_written(const Save *save, const char *temporary_path) {
    Buffer written = {0};
    int error = read_whole(save, temporary_path, &written);
    bool is_same = !error && bytes_equal(buffer_bytes(&written), buffer_bytes(&save->bytes));
    buffer_free(&written);
    return is_same || ((!error || error == ENOENT) && report_not_read_back(save));
}

static bool replace_file(Save *save, const char **backup_path) {
    const Diagnostics *diagnostics = save->diagnostics;
    FileWriter writer;
    bool saved = file_writer_open(&writer, save->path, diagnostics) &&
                 file_writer_write(&writer, buffer_bytes(&save->bytes), diagnostics) &&
                 file_writer_flush(&writer, diagnostics) && check_written(save, writer.temporary_path);
    if (saved && replaces_its_source(save)) {
        saved = check_unchanged(save) &&
                (save->document->version == TROG_SOURCE_VERSION || keep_original(save, backup_path));
    }
    saved = saved && file_writer_commit(&writer, diagnostics);
    file_writer_close(&writer);
    return saved;
}

bool document_save_text(const TextDocument *document, Bytes text, const char *path, const char **backup_path,
                        const Diagnostics *diagnostics) {
    Save save = {
        .arena = {.sink = diagnostics->sink}, .document = document, .path = path, .diagnostics = diagnostics};
    const char *unwanted = NULL;
    source_encode(&save.bytes, text, document->style);
    bool saved = !document->arena->failed && buffer_check(&save.bytes, diagnostics) && check_data(&save) &&
                 check_reads_back(&save) && replace_file(&save, backup_path ? backup_path : &unwanted);
    buffer_free(&save.bytes);
    buffer_free(&save.old_bytes);
    arena_free(&save.arena);
    return saved;
}

bool document_save(const TextDocument *document, const char *path, const Diagnostics *diagnostics) {
    Buffer text = {0};
    text_write(&text, document);
    bool saved = buffer_check(&text, diagnostics) &&
                 document_save_text(document, buffer_bytes(&text), path, NULL, diagnostics);
    buffer_free(&text);
    return saved;
}
