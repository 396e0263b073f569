/* Staging an import's files, and writing all of them or none. */
#include "trogc/import/output.h"

#include <errno.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/strings.h"
#include "formats/document/document.h"
#include "trogc/import/common/names.h"

static void note_spelling(Output *output, const char *path) {
    const char *key = lower_case_name(output->importer->arena, path);
    if (key != NULL) {
        string_map_put(output->importer->arena, &output->spellings, key, (void *)path);
    }
}

static void note_folder(Output *output, const char *folder) {
    Arena *arena = output->importer->arena;
    if (string_map_get(&output->listed_folders, folder) != NULL ||
        !string_map_put(arena, &output->listed_folders, folder, output)) {
        return;
    }
    StringList names = {0};
    int error = os_is_folder(folder) ? os_list_folder(arena, folder, &names) : 0;
    if (error != 0) {
        diagnose_system(output->importer->diagnostics, "list", folder, error);
        importer_fail(output->importer);
    }
    for (size_t index = 0; index < names.count; index++) {
        note_spelling(output, path_join(arena, folder, names.items[index]));
    }
}

static const char *spelled_path(Output *output, const char *folder, const char *name) {
    Arena *arena = output->importer->arena;
    const char *path = path_join(arena, folder, name);
    const char *key = lower_case_name(arena, path);
    if (key == NULL) {
        return NULL;
    }
    note_folder(output, folder);
    const char *spelling = string_map_get(&output->spellings, key);
    return spelling != NULL && (os_has_drives || !os_exists(path)) ? spelling : path;
}

const char *output_path(Output *output, const char *subfolder, const char *name, const char *extension) {
    const char *file_name = name != NULL ? arena_format(output->importer->arena, "%s%s.%s",
                                                        path_names_device(name) ? "_" : "", name, extension)
                                         : NULL;
    return spelled_path(output, spelled_path(output, output->folder, subfolder), file_name);
}

OutputFile *output_find(const Output *output, const char *path) {
    return string_map_get(&output->by_path, path);
}

/* Leaves the bytes empty if the file cannot be read. */
static bool read_old_file(Output *output, const char *path, Bytes *bytes) {
    Buffer contents = {0};
    int error = os_read_file(path, TROG_MAX_MEDIA_BYTES, &contents);
    const uint8_t *copy =
        error == 0 ? arena_copy(output->importer->arena, buffer_text(&contents), contents.size) : NULL;
    *bytes = (Bytes){copy, copy != NULL ? contents.size : 0};
    if (error != 0 || contents.failed) {
        diagnose_system(output->importer->diagnostics, "read", path, error != 0 ? error : ENOMEM);
        importer_fail(output->importer);
    }
    buffer_free(&contents);
    return importer_succeeded(output->importer);
}

bool output_contents(Output *output, const char *path, Bytes *bytes) {
    const OutputFile *file = output_find(output, path);
    *bytes = file != NULL ? file->bytes : (Bytes){0};
    if (file == NULL && os_exists(path) && !os_is_folder(path)) {
        read_old_file(output, path, bytes);
    }
    return file != NULL || os_exists(path) || os_is_symlink(path);
}

OutputFile *output_add(Output *output, const char *path, Bytes bytes) {
    Arena *arena = output->importer->arena;
    OutputFile *file = arena_copy(arena, &(OutputFile){.path = path, .bytes = bytes}, sizeof *file);
    OutputFile **added = file != NULL && path != NULL ? LIST_PUSH(arena, &output->files) : NULL;
    if (added == NULL) {
        return NULL;
    }
    *added = file;
    note_spelling(output, path);
    return string_map_put(arena, &output->by_path, path, file) ? file : NULL;
}

static bool reads_back(const Diagnostics *diagnostics, const char *path, Bytes bytes, FileKind kind) {
    Arena scratch = {.sink = diagnostics->sink};
    const TextDocument *document = document_parse(&scratch, path, bytes, kind, diagnostics);
    bool is_sound = document != NULL && document_read(&scratch, document, diagnostics) != NULL;
    arena_free(&scratch);
    return is_sound;
}

Bytes output_text(Output *output, const TextDocument *document, const char *path) {
    Importer *importer = output->importer;
    if (document == NULL || !importer_succeeded(importer)) {
        return (Bytes){0};
    }
    Buffer text = {0};
    Buffer saved = {0};
    Bytes bytes = {0};
    text_write(&text, document);
    source_encode(&saved, buffer_bytes(&text), document->style);
    if (buffer_check(&text, importer->diagnostics) && buffer_check(&saved, importer->diagnostics) &&
        reads_back(importer->diagnostics, path, buffer_bytes(&saved), document->kind)) {
        bytes.data = arena_copy(importer->arena, saved.data, saved.size);
        bytes.size = bytes.data != NULL ? saved.size : 0;
    } else {
        importer_fail(importer);
    }
    buffer_free(&text);
    buffer_free(&saved);
    return bytes;
}

bool output_holds(const Output *output, const char *path) {
    return path_lies_within(output->folder, path);
}

/* The nearest part of the path that is on the disk, if only as a link. */
static const char *existing_part(Arena *arena, const char *path) {
    while (path != NULL && !os_exists(path) && !os_is_symlink(path) && !path_is_root(path)) {
        path = path_folder(arena, path);
    }
    return path;
}

static bool stays_inside(Output *output, const char *path) {
    Importer *importer = output->importer;
    if (!os_exists(output->folder)) {
        return true;
    }
    const char *existing = existing_part(importer->arena, path);
    const char *real_folder = os_real_path(importer->arena, output->folder);
    const char *real = existing != NULL ? os_real_path(importer->arena, existing) : NULL;
    if (importer->arena->failed ||
        (real != NULL && real_folder != NULL && path_lies_within(real_folder, real))) {
        return !importer->arena->failed;
    }
    Report report = {.rule = &rule_import_outside,
                     .path = importer_shown_path(importer, existing),
                     .hint = "replace the link with a folder or file of its own"};
    diagnose_report(importer->diagnostics, &report, "this link leads out of the project's folder");
    return importer_fail(importer);
}

/* How to undo one write. It is worked out beforehand, so that undoing needs as little as can be. */
typedef struct {
    bool existed;
    Bytes old_bytes;
    StringList new_folders; /* innermost first */
} Undo;

static bool plan_undo(Output *output, const char *path, Undo *undo) {
    Arena *arena = output->importer->arena;
    undo->existed = os_exists(path);
    const char *folder = path_folder(arena, path);
    while (folder != NULL && !os_exists(folder) && !path_is_root(folder)) {
        string_list_push(arena, &undo->new_folders, folder);
        folder = path_folder(arena, folder);
    }
    return undo->existed ? read_old_file(output, path, &undo->old_bytes) : !arena->failed;
}

static void undo_write(Output *output, const char *path, const Undo *undo) {
    if (undo->existed) {
        file_write(path, undo->old_bytes, output->importer->diagnostics);
    } else {
        os_remove(path);
    }
    /* A folder goes only once it is empty. */
    for (size_t index = 0; index < undo->new_folders.count; index++) {
        os_remove(undo->new_folders.items[index]);
    }
}

bool output_commit(Output *output) {
    Importer *importer = output->importer;
    size_t count = output->files.count;
    Undo *undos = arena_allocate(importer->arena, count, sizeof *undos);
    for (size_t index = 0; index < count; index++) {
        const char *path = output->files.items[index]->path;
        if (undos == NULL || !stays_inside(output, path) || !plan_undo(output, path, &undos[index])) {
            return false;
        }
    }
    for (size_t index = 0; index < count; index++) {
        const OutputFile *file = output->files.items[index];
        if (file_write(file->path, file->bytes, importer->diagnostics)) {
            continue;
        }
        /* The failed write may have got as far as its rename. */
        Bytes now = {0};
        bool is_untouched = undos[index].existed && read_old_file(output, file->path, &now) &&
                            bytes_equal(now, undos[index].old_bytes);
        for (size_t done = index + !is_untouched; done > 0; done--) {
            undo_write(output, output->files.items[done - 1]->path, &undos[done - 1]);
        }
        return importer_fail(importer);
    }
    return true;
}
