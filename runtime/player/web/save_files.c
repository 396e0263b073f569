/* The default store of saved games on the web: a file for each slot, in place of hml/save_database.c, whose
 * SQLite would add half as much again to the download. */
#include <errno.h>

#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/pack/slot_file.h"
#include "hml/saves.h"

/* An empty file, which says that the folder has taken over the saves of the game's earlier names. */
#define TAKEN_OVER "taken-over" SLOT_FILE_ENDING
#define NS_PER_MS 1000000

typedef LIST_OF(SlotFile) SlotFiles;

/* The last written first. Damaged files are passed over, and a folder that is not there has none. */
static int read_folder(Arena *arena, const char *folder, SlotFiles *files) {
    *files = (SlotFiles){0};
    StringList names = {0};
    Buffer bytes = {0};
    int error = os_list_folder(arena, folder, &names);
    for (size_t index = 0; !error && index < names.count; index++) {
        const char *path = path_join(arena, folder, names.items[index]);
        bytes.size = 0;
        if (path && string_ends_with(path, SLOT_FILE_ENDING)) {
            error = os_read_file(path, INT32_MAX, &bytes);
        }
        SlotFile file;
        Bytes kept = {arena_copy(arena, buffer_text(&bytes), bytes.size), bytes.size};
        if (kept.data && slot_file_decode(kept, &file) && LIST_PUSH(arena, files)) {
            size_t place = files->count - 1;
            for (; place > 0 && files->items[place - 1].order < file.order; place--) {
                files->items[place] = files->items[place - 1];
            }
            files->items[place] = file;
        }
    }
    buffer_free(&bytes);
    return arena->failed ? ENOMEM : error == ENOENT ? 0 : error;
}

static uint64_t last_order(Arena *arena, const char *folder) {
    SlotFiles files;
    return read_folder(arena, folder, &files) == 0 && files.count > 0 ? files.items[0].order : 0;
}

/* The game's own, or until it has written there, the last written of those under its earlier names. */
static const char *folder_in_use(Arena *arena, const SaveStore *store) {
    const StringList *former = store->context;
    const char *mark = path_join(arena, store->path, TAKEN_OVER);
    const char *chosen = store->path;
    if (!mark || os_exists(mark)) {
        return chosen;
    }
    uint64_t newest = 0;
    for (size_t index = 0; index < former->count; index++) {
        uint64_t order = last_order(arena, former->items[index]);
        if (order > newest) {
            chosen = former->items[index];
            newest = order;
        }
    }
    return chosen;
}

static bool has_folder(const SaveStore *store, const Diagnostics *diagnostics) {
    return store->path || diagnose(diagnostics, &rule_system_refused, (Span){0},
                                   "there is no folder for saved games: give --save-dir");
}

static SaveFault read_record(const SaveStore *store, const char *slot, Buffer *record,
                             const Diagnostics *diagnostics) {
    if (!has_folder(store, diagnostics)) {
        return SAVE_MISSING;
    }
    Arena arena = {0};
    Buffer bytes = {0};
    SlotFile file;
    const char *path = slot_file_path(&arena, folder_in_use(&arena, store), bytes_of_text(slot));
    int error = path ? os_read_file(path, INT32_MAX, &bytes) : ENOMEM;
    SaveFault fault = SAVE_INTACT;
    if (error == ENOENT) {
        fault = saves_report(store->path, SAVE_MISSING, "read", slot, diagnostics);
    } else if (error) {
        diagnose_system(diagnostics, "read", store->path, error);
        fault = SAVE_UNREADABLE;
    } else if (!slot_file_decode(buffer_bytes(&bytes), &file)) {
        fault = file.version > SLOT_FILE_VERSION ? SAVE_TOO_NEW : SAVE_DAMAGED;
        saves_report(store->path, fault, "read", slot, diagnostics);
    } else if (record) {
        buffer_append(record, file.record.data, file.record.size);
    }
    buffer_free(&bytes);
    arena_free(&arena);
    return fault;
}

static SaveFault list_slots(const SaveStore *store, Arena *arena, StringList *slots,
                            const Diagnostics *diagnostics) {
    Arena scratch = {0};
    SlotFiles files = {0};
    int error = store->path ? read_folder(&scratch, folder_in_use(&scratch, store), &files) : 0;
    for (size_t index = 0; !error && index < files.count; index++) {
        Bytes slot = files.items[index].slot;
        string_list_push(arena, slots, arena_substring(arena, (const char *)slot.data, slot.size));
    }
    arena_free(&scratch);
    return !error || diagnose_system(diagnostics, "read", store->path, error) ? SAVE_INTACT : SAVE_UNREADABLE;
}

/* The mark comes last, so a copy that is cut off is made again. The originals stay. */
static bool take_over(Arena *arena, const SaveStore *store, const Diagnostics *diagnostics) {
    const char *mark = path_join(arena, store->path, TAKEN_OVER);
    if (!mark || os_exists(mark)) {
        return mark != NULL;
    }
    const char *former = folder_in_use(arena, store);
    SlotFiles files = {0};
    int error = former != store->path ? read_folder(arena, former, &files) : 0;
    bool copied = !error || diagnose_system(diagnostics, "read", former, error);
    for (size_t index = 0; copied && index < files.count; index++) {
        copied = slot_file_write(store->path, files.items[index], diagnostics);
    }
    return copied && file_write(mark, (Bytes){0}, diagnostics);
}

/* The order is the time, so that folders can be compared, but grows even if the clock is set back. */
static bool put_record(Arena *arena, const char *folder, Bytes slot, Bytes record,
                       const Diagnostics *diagnostics) {
    if (record.size == 0) {
        const char *path = slot_file_path(arena, folder, slot);
        int error = path ? os_remove(path) : ENOMEM;
        return !error || error == ENOENT || diagnose_system(diagnostics, "write", folder, error);
    }
    uint64_t next = last_order(arena, folder) + 1;
    uint64_t now = (uint64_t)(os_wall_clock_ns() / NS_PER_MS);
    return slot_file_write(folder, (SlotFile){.order = now > next ? now : next, slot, record}, diagnostics);
}

static bool write_record(const SaveStore *store, const char *slot, Bytes record,
                         const Diagnostics *diagnostics) {
    Arena arena = {.sink = diagnostics->sink};
    bool written = has_folder(store, diagnostics) && take_over(&arena, store, diagnostics) &&
                   put_record(&arena, store->path, bytes_of_text(slot), record, diagnostics);
    arena_free(&arena);
    return written;
}

SaveStore saves_in_folder(Arena *arena, const char *folder, StringList former) {
    return (SaveStore){
        read_record, write_record, list_slots, folder, arena_copy(arena, &former, sizeof former), false};
}

char *saves_default_folder(Arena *arena, const char *project_name) {
    return path_join(arena, path_join(arena, os_data_folder(arena), "troglodyte"), project_name);
}
