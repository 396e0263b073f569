#include "runtime/player/explore/memory_saves.h"

#include <string.h>

#include "base/strings.h"

static MemorySlot *find_slot(const SaveStore *store, const char *name) {
    const MemorySaves *saves = store->context;
    for (size_t index = 0; index < saves->count; index++) {
        if (string_equal(buffer_text(&saves->items[index].name), name)) {
            return &saves->items[index];
        }
    }
    return NULL;
}

static void free_slot(MemorySlot *slot) {
    buffer_free(&slot->name);
    buffer_free(&slot->record);
}

static SaveFault read_slot(const SaveStore *store, const char *name, Buffer *record,
                           const Diagnostics *diagnostics) {
    const MemorySlot *slot = find_slot(store, name);
    if (!slot) {
        return saves_report(NULL, SAVE_MISSING, "read", name, diagnostics);
    }
    if (record) {
        buffer_append(record, slot->record.data, slot->record.size);
    }
    return SAVE_INTACT;
}

static bool write_slot(const SaveStore *store, const char *name, Bytes record,
                       const Diagnostics *diagnostics) {
    MemorySaves *saves = (MemorySaves *)store->context;
    MemorySlot *old = find_slot(store, name);
    if (old) {
        free_slot(old);
        memmove(old, old + 1, (size_t)(saves->items + --saves->count - old) * sizeof *old);
    }
    if (record.size == 0) {
        return true;
    }
    MemorySlot slot = {0};
    buffer_append_text(&slot.name, name);
    buffer_append(&slot.record, record.data, record.size);
    if (slot.name.failed || slot.record.failed || !ARRAY_RESERVE(saves, saves->count + 1) || !saves->items) {
        free_slot(&slot);
        return diagnose_out_of_memory(diagnostics);
    }
    saves->items[saves->count++] = slot;
    saves->save_count += !string_equal(name, STORED_VALUES_SLOT);
    return true;
}

static SaveFault list_slots(const SaveStore *store, Arena *arena, StringList *names,
                            const Diagnostics *diagnostics) {
    (void)diagnostics;
    const MemorySaves *saves = store->context;
    for (size_t count = saves->count; count > 0; count--) {
        string_list_push(arena, names, arena_string(arena, buffer_text(&saves->items[count - 1].name)));
    }
    return SAVE_INTACT;
}

SaveStore memory_saves_store(MemorySaves *saves) {
    return (SaveStore){read_slot, write_slot, list_slots, .context = saves};
}

bool memory_saves_copy(MemorySaves *saves, const SaveStore *from, const Diagnostics *diagnostics) {
    Arena arena = {.sink = diagnostics->sink};
    SaveStore store = memory_saves_store(saves);
    StringList names = {0};
    Buffer record = {0};
    bool copied = from->list(from, &arena, &names, diagnostics) == SAVE_INTACT && !arena.failed;
    for (size_t count = names.count; copied && count > 0; count--) {
        record.size = 0;
        copied = from->read(from, names.items[count - 1], &record, diagnostics) == SAVE_INTACT &&
                 buffer_check(&record, diagnostics) &&
                 write_slot(&store, names.items[count - 1], buffer_bytes(&record), diagnostics);
    }
    buffer_free(&record);
    arena_free(&arena);
    return copied;
}

void memory_saves_free(MemorySaves *saves) {
    for (size_t index = 0; index < saves->count; index++) {
        free_slot(&saves->items[index]);
    }
    ARRAY_FREE(saves);
}
