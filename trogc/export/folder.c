/* Writing an export into a folder, in place of the last one.
 *
 * The folder keeps a list of the files that the export wrote, so the next can remove those that it no longer
 * has without touching the user's own. The list is written before the files, and so also covers an export
 * that was cut short. */
#include <errno.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/strings.h"
#include "trogc/export/bundle.h"

#define LIST_NAME ".trog-export"

enum {
    PROGRAM_PERMISSIONS = 0755,
    DATA_PERMISSIONS = 0644
};

/* A file that cannot be read has none. */
static StringList read_lines(Arena *arena, const char *path) {
    StringList lines = {0};
    Buffer text = {0};
    if (path && os_read_file(path, TROG_MAX_TEXT_BYTES, &text) == 0) {
        for (char *rest = arena_string(arena, buffer_text(&text)); rest;) {
            const char *line = string_split(&rest, "\r\n");
            if (line[0]) {
                string_list_push(arena, &lines, line);
            }
        }
    }
    buffer_free(&text);
    return lines;
}

/* Release 1.0.0 kept no list, but its packs name the program and its index of licences the libraries. */
static StringList infer_earlier_files(Arena *arena, const char *folder) {
    StringList names = {0};
    StringList index = read_lines(arena, path_join(arena, folder, "Licences/README.txt"));
    const char *pack_folder = path_join(arena, folder, "Bin");
    StringList packs = {0};
    if (index.count == 0 || !strstr(index.items[0], "Troglodyte's player") || !pack_folder ||
        os_list_folder(arena, pack_folder, &packs) != 0) {
        return names;
    }
    for (size_t place = 0; place < packs.count; place++) {
        const char *pack = packs.items[place];
        const char *level = strrchr(pack, '_');
        if (level && path_has_extension(pack, "TBF")) {
            string_list_push(arena, &names, path_join(arena, "Bin", pack));
            string_list_push(arena, &names, arena_substring(arena, pack, (size_t)(level - pack)));
        }
    }
    string_list_push(arena, &names, "Licences/README.txt");
    for (size_t place = 0; place < index.count; place++) {
        const char *line = index.items[place];
        if (string_starts_with(line, "lib")) {
            string_list_push(arena, &names, arena_format(arena, "lib/%.*s", (int)strcspn(line, " "), line));
            string_list_push(arena, &names,
                             path_join(arena, "Licences", string_find_last(line, strlen(line), ' ') + 1));
        }
    }
    return names;
}

static bool is_export(Arena *arena, const char *folder) {
    const char *list = path_join(arena, folder, LIST_NAME);
    return list && os_exists(list);
}

bool bundle_may_use_folder(Arena *arena, const char *folder, Reporter *reporter) {
    StringList names = {0};
    bool is_empty = os_list_folder(arena, folder, &names) == 0 && names.count == 0;
    return is_empty || is_export(arena, folder) || reporter_may_overwrite(reporter, folder);
}

/* With the folders that this leaves empty. */
static bool remove_file(const Bundle *bundle, const char *folder, const char *name) {
    Arena *arena = bundle->arena;
    const char *path = path_join(arena, folder, name);
    int error = path && !os_is_folder(path) ? os_remove(path) : 0;
    if (error && error != ENOENT) {
        return diagnose_system(bundle->diagnostics, "remove", path, error);
    }
    for (name = path_folder(arena, name); name && !string_equal(name, "."); name = path_folder(arena, name)) {
        path = path_join(arena, folder, name);
        if (!path || os_is_symlink(path) || os_remove(path) != 0) {
            break;
        }
    }
    return !arena->failed;
}

static bool write_list(const Bundle *bundle, const char *folder, StringList names) {
    Buffer text = {0};
    for (size_t index = 0; index < names.count; index++) {
        buffer_format(&text, "%s\n", names.items[index]);
    }
    const char *path = path_join(bundle->arena, folder, LIST_NAME);
    bool written = path && buffer_check(&text, bundle->diagnostics) &&
                   file_write(path, buffer_bytes(&text), bundle->diagnostics);
    buffer_free(&text);
    return written;
}

typedef struct {
    FileWriter writer;
    const Diagnostics *diagnostics;
} Copy;

static bool write_piece(void *context, Bytes piece) {
    Copy *copy = context;
    return file_writer_write(&copy->writer, piece, copy->diagnostics);
}

static bool write_file(const Bundle *bundle, const char *folder, const BundleFile *file) {
    const char *path = path_join(bundle->arena, folder, file->name);
    Copy copy = {.diagnostics = bundle->diagnostics};
    bool written = path && file_writer_open(&copy.writer, path, bundle->diagnostics);
    copy.writer.permissions = file->is_program ? PROGRAM_PERMISSIONS : DATA_PERMISSIONS;
    written = written && bundle_read(bundle, file, write_piece, &copy) &&
              file_writer_commit(&copy.writer, bundle->diagnostics);
    file_writer_close(&copy.writer);
    return written;
}

/* Where letter case makes no difference, a file of ours may now go by another spelling. */
static bool may_replace(const Bundle *bundle, const char *folder, StringList earlier, const char *name,
                        Reporter *reporter) {
    for (size_t index = 0; index < earlier.count; index++) {
        if (string_equal_ignoring_case(earlier.items[index], name)) {
            return true;
        }
    }
    const char *path = path_join(bundle->arena, folder, name);
    return path && reporter_may_overwrite(reporter, path);
}

bool bundle_write_folder(const Bundle *bundle, const char *folder, Reporter *reporter) {
    Arena *arena = bundle->arena;
    /* The user has agreed to the use of any other folder as a whole. */
    bool has_list = is_export(arena, folder);
    StringList earlier = has_list ? read_lines(arena, path_join(arena, folder, LIST_NAME))
                                  : infer_earlier_files(arena, folder);
    StringList names = {0};
    bool goes_on = !arena->failed;
    for (size_t index = 0; goes_on && index < bundle->files.count; index++) {
        const char *name = bundle->files.items[index].name;
        goes_on = string_list_push(arena, &names, name) &&
                  (!has_list || may_replace(bundle, folder, earlier, name, reporter));
    }
    for (size_t index = 0; goes_on && index < earlier.count; index++) {
        const char *name = earlier.items[index];
        goes_on = string_list_has(names, name) || !path_stays_inside_on_disk(name) ||
                  remove_file(bundle, folder, name);
    }
    goes_on = goes_on && write_list(bundle, folder, names);
    for (size_t index = 0; goes_on && index < bundle->files.count; index++) {
        goes_on = write_file(bundle, folder, &bundle->files.items[index]);
    }
    return goes_on;
}
