#include "trogc/export/bundle.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/folder_walk.h"
#include "base/platform/interrupts.h"

#define PIECE_BYTES TROG_MIB

bool bundle_add(Bundle *bundle, BundleFile file) {
    return file.name && LIST_ADD(bundle->arena, &bundle->files, file);
}

bool bundle_add_copy(Bundle *bundle, const char *name, const char *source) {
    return source && bundle_add(bundle, (BundleFile){.name = name, .source = source});
}

bool bundle_add_buffer(Bundle *bundle, const char *name, Buffer *contents, bool is_program) {
    Bytes bytes = {.size = contents->size};
    if (buffer_check(contents, bundle->diagnostics)) {
        bytes.data = arena_copy(bundle->arena, buffer_text(contents), contents->size);
    }
    buffer_free(contents);
    return bytes.data && bundle_add(bundle, (BundleFile){name, .bytes = bytes, .is_program = is_program});
}

typedef struct {
    Bundle *bundle;
    const char *name;
} FolderCopy;

static bool add_entry(void *context, const FolderEntry *entry) {
    const FolderCopy *copy = context;
    if (entry->info.kind == OS_FILE) {
        bundle_add_copy(copy->bundle, path_join(copy->bundle->arena, copy->name, entry->name), entry->path);
    }
    return true;
}

bool bundle_add_folder(Bundle *bundle, const char *name, const char *source) {
    return name && source &&
           folder_walk(bundle->arena, source, add_entry, &(FolderCopy){bundle, name}, bundle->diagnostics);
}

bool bundle_read(const Bundle *bundle, const BundleFile *file, BundleReceiver *receive, void *context) {
    if (!file->source) {
        return receive(context, file->bytes);
    }
    OsFile source;
    OsFileInfo info;
    Buffer piece = {0};
    int error = os_open_for_reading(file->source, &source, &info);
    bool goes_on = buffer_extend(&piece, PIECE_BYTES) || diagnose_out_of_memory(bundle->diagnostics);
    for (uint64_t done = 0; goes_on && !error && done < info.size; done += piece.size) {
        piece.size = info.size - done < PIECE_BYTES ? (size_t)(info.size - done) : PIECE_BYTES;
        error = os_read_at(source, done, piece.data, piece.size);
        goes_on = !error && !interrupts_requested() && receive(context, buffer_bytes(&piece));
    }
    buffer_free(&piece);
    os_close(&source);
    return error ? diagnose_system(bundle->diagnostics, "read", file->source, error) : goes_on;
}
