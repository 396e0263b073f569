/* The shared state of an import: faults, positions and input files. */
#include "trogc/import/common/importer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"

#define MOST_ERRORS 20
#define MESSAGE_BYTES 1024
/* Templates, inherited properties and compression all let a small file stand for a great deal. */
#define MOST_ARENA_BYTES (4 * TROG_MAX_INFLATED_BYTES)

void importer_begin(Importer *importer, Arena *arena, bool is_external, const Diagnostics *diagnostics) {
    *importer = (Importer){.arena = arena,
                           .diagnostics = diagnostics,
                           .is_external = is_external,
                           .locator = {.arena = arena},
                           .working_folder = os_working_folder(arena),
                           .arena_bytes_at_start = arena->total_bytes,
                           .origins = text_new_document(arena, FILE_SCENE)};
}

bool importer_going(Importer *importer) {
    if (importer->arena->failed || importer->error_count >= MOST_ERRORS) {
        return false;
    }
    if (importer->arena->total_bytes - importer->arena_bytes_at_start > MOST_ARENA_BYTES) {
        const char *path = importer->inputs.count > 0 ? importer->inputs.items[0] : NULL;
        importer->error_count = MOST_ERRORS;
        Report report = {.rule = &rule_import_limit, .path = path, .hint = "split it into smaller maps"};
        return diagnose_report(importer->diagnostics, &report, "the map needs more than %zu MiB to read",
                               MOST_ARENA_BYTES / TROG_MIB);
    }
    return true;
}

bool importer_succeeded(const Importer *importer) {
    return importer->error_count == 0 && !importer->arena->failed;
}

bool importer_fail(Importer *importer) {
    importer->error_count++;
    return false;
}

bool importer_error(Importer *importer, const Rule *rule, Span span, const char *hint, const char *format,
                    ...) {
    /* After memory has run out, what looks like a fault in the file may only be a missing piece. */
    if (importer->arena->failed || importer->error_count >= MOST_ERRORS) {
        return false;
    }
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    Report report = {.rule = rule, .span = span, .hint = hint};
    diagnose_report(importer->diagnostics, &report, "%s", message);
    return importer_fail(importer);
}

void importer_warn(Importer *importer, const Rule *rule, Span span, const char *format, ...) {
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    char *key = arena_format(importer->arena, "%s\n%s", span.file != NULL ? span.file->path : "", message);
    if (importer->arena->failed || string_map_get(&importer->warned, key) != NULL) {
        return;
    }
    if (string_map_put(importer->arena, &importer->warned, key, key)) {
        diagnose(importer->diagnostics, rule, span, "%s", message);
    }
}

Origin importer_origin(Importer *importer, Span span) {
    if (importer->origins == NULL) {
        return NULL;
    }
    TextEntry *entry = text_add_entry(importer->origins, importer->origins->root, "map", NULL);
    if (entry != NULL) {
        text_set_span(entry, span);
    }
    return entry;
}

const char *importer_shown_path(const Importer *importer, const char *path) {
    const char *folder = importer->working_folder;
    bool is_within = folder != NULL && string_starts_with(path, folder) && path[strlen(folder)] == '/';
    return is_within ? path + strlen(folder) + 1 : path;
}

bool importer_add_input(Importer *importer, const char *path) {
    return string_list_push(importer->arena, &importer->inputs, path);
}

const char *importer_find_file(Importer *importer, const char *written, Span span) {
    return importer_find_beside(importer, span.file->path, written, span);
}

bool importer_lacks_file(Importer *importer, const char *written, Span span) {
    const char *path = path_beside(importer->arena, span.file->path, written);
    DiagnosticSink silence = {0};
    Diagnostics quiet = {.sink = &silence, .code = CODE_B1};
    return path != NULL && locator_report(&importer->locator, importer->arena, path, span, &quiet) == NULL &&
           !silence.system_refused;
}

const char *importer_find_beside(Importer *importer, const char *file, const char *written, Span span) {
    const char *path = path_beside(importer->arena, file, written);
    if (path != NULL) {
        path = locator_report(&importer->locator, importer->arena, path, span, importer->diagnostics);
    }
    if (path == NULL) {
        importer_fail(importer);
        return NULL;
    }
    const char *absolute = os_absolute_path(importer->arena, path);
    if (absolute == NULL) {
        importer_error(importer, &rule_import_invalid, span, NULL, "cannot tell where '%s' is", path);
    }
    return absolute;
}

void list_append(Arena *arena, void *list, const void *items, size_t count, size_t item_size) {
    for (size_t index = 0; index < count; index++) {
        void *added = arena_push(arena, list, item_size);
        if (added == NULL) {
            return;
        }
        memcpy(added, (const char *)items + index * item_size, item_size);
    }
}
