/* The values of game.store. They share one record, so those that change in one step are written together or
 * not at all. It is laid out as a saved game without scenes, whose state is pairs of sized key and value. */
#include <string.h>

#include "base/system_rules.h"
#include "runtime/script/plain.h"
#include "runtime/script/slots.h"

static StoredValue *entry_of(StoredValues *stored, const char *key) {
    StoredValue *entry = string_map_get(&stored->by_key, key);
    if (entry) {
        return entry;
    }
    entry = arena_allocate(&stored->arena, 1, sizeof *entry);
    if (!entry) {
        return NULL;
    }
    entry->key = arena_string(&stored->arena, key);
    stored->size += sizeof *entry + strlen(key);
    return entry->key && LIST_ADD(&stored->arena, &stored->all, entry) &&
                   string_map_put(&stored->arena, &stored->by_key, entry->key, entry)
               ? entry
               : NULL;
}

static bool replace_value(StoredValues *stored, StoredValue *entry, Bytes value) {
    Buffer copy = {0};
    buffer_append(&copy, value.data, value.size);
    if (copy.failed) {
        return false;
    }
    stored->size = stored->size - entry->value.size + value.size;
    buffer_free(&entry->value);
    entry->value = copy;
    return true;
}

/* What the game has set stands, unless it went by a default that the store would have overruled: a high score
 * of 10 must not replace one of 999 that could not be read. */
static SaveFault take_in(StoredValues *stored, Arena *arena, Bytes pairs) {
    for (Cursor cursor = {.bytes = pairs}; cursor_left(&cursor) > 0;) {
        Bytes key = cursor_read_sized(&cursor);
        Cursor value = {.bytes = cursor_read_sized(&cursor)};
        if (cursor.failed || !plain_skip(&value)) {
            return SAVE_DAMAGED;
        }
        const char *name = arena_substring(arena, (const char *)key.data, key.size);
        StoredValue *entry = name ? entry_of(stored, name) : NULL;
        if (!entry || ((!entry->changed || entry->guessed) && !replace_value(stored, entry, value.bytes))) {
            return SAVE_UNREADABLE;
        }
        stored->overruled = entry->changed && entry->guessed ? entry->key : stored->overruled;
        entry->changed &= !entry->guessed;
    }
    return SAVE_INTACT;
}

static SaveFault read_values(Slots *slots, const Diagnostics *diagnostics) {
    StoredValues *stored = &slots->stored;
    Arena arena = {.sink = diagnostics->sink};
    SavedGame record;
    SaveFault result = saves_read(&arena, &slots->store, STORED_VALUES_SLOT, &record, diagnostics);
    if (result == SAVE_INTACT) {
        result = take_in(stored, &arena, record.game);
        if (result == SAVE_UNREADABLE) {
            diagnose_out_of_memory(diagnostics);
        } else if (result == SAVE_DAMAGED) {
            saves_report(slots->store.path, result, "read", STORED_VALUES_SLOT, diagnostics);
        }
    }
    arena_free(&arena);
    stored->is_read |= result != SAVE_UNREADABLE;
    /* A guess was right if the store has no such value. */
    for (size_t index = 0; result != SAVE_UNREADABLE && index < stored->all.count; index++) {
        StoredValue *entry = stored->all.items[index];
        entry->guessed &= !entry->changed && entry->value.size > 0;
    }
    return result;
}

static void read_once(Slots *slots) {
    if (slots->stored.is_read) {
        return;
    }
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics scope = diagnostic_list_scope(&faults, CODE_D4);
    SaveFault result = read_values(slots, &scope);
    if (result == SAVE_DAMAGED || result == SAVE_TOO_NEW) {
        slots_warn(slots, &faults);
    }
    slots_note_reading(slots, result, &faults);
}

Bytes stored_peek(const Slots *slots, Arena *arena) {
    SaveStore store = slots->store;
    store.impatient = true;
    SavedGame record;
    Diagnostics unheard = {.sink = &(DiagnosticSink){0}};
    bool is_read = saves_read(arena, &store, STORED_VALUES_SLOT, &record, &unheard) == SAVE_INTACT;
    return is_read ? record.game : (Bytes){0};
}

StoredValue *stored_find(Slots *slots, const char *key) {
    return entry_of(&slots->stored, key);
}

bool stored_get(Slots *slots, const char *key, Bytes *value) {
    StoredValues *stored = &slots->stored;
    StoredValue *entry = string_map_get(&stored->by_key, key);
    if (!entry || !entry->changed) {
        read_once(slots);
        entry = stored->is_read ? string_map_get(&stored->by_key, key) : entry_of(stored, key);
    }
    if (entry && !entry->changed) {
        entry->guessed = !stored->is_read;
    }
    *value = entry ? buffer_bytes(&entry->value) : (Bytes){0};
    return !stored->arena.failed;
}

bool stored_set(Slots *slots, StoredValue *entry, Bytes value) {
    StoredValues *stored = &slots->stored;
    if ((stored->is_read || entry->changed) && bytes_equal(buffer_bytes(&entry->value), value)) {
        return true;
    }
    entry->changed = stored->is_due = stored->is_ahead = true;
    return replace_value(stored, entry, value);
}

static bool write_values(const Slots *slots) {
    Buffer pairs = {0};
    for (size_t index = 0; index < slots->stored.all.count; index++) {
        const StoredValue *entry = slots->stored.all.items[index];
        if (entry->value.size > 0) {
            buffer_write_sized_text(&pairs, entry->key);
            buffer_write_sized(&pairs, entry->value.data, entry->value.size);
        }
    }
    SavedGame record = {.level = "", .game = buffer_bytes(&pairs)};
    bool done = buffer_check(&pairs, slots->diagnostics) &&
                saves_write(&slots->store, STORED_VALUES_SLOT, &record, slots->diagnostics);
    buffer_free(&pairs);
    return done;
}

bool stored_write(Slots *slots) {
    StoredValues *stored = &slots->stored;
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics scope = diagnostic_list_scope(&faults, CODE_D4);
    SaveFault found = read_values(slots, &scope);
    bool may_replace = found != SAVE_UNREADABLE && found != SAVE_TOO_NEW;
    if (!may_replace) {
        diagnostic_list_replay(&faults, slots->diagnostics);
    }
    diagnostic_list_free(&faults);
    slots->store.impatient = found == SAVE_UNREADABLE;
    stored->is_due = false;
    stored->is_ahead = !may_replace || !write_values(slots);
    for (size_t index = 0; !stored->is_ahead && index < stored->all.count; index++) {
        stored->all.items[index]->changed = false;
    }
    const char *overruled = stored->overruled;
    stored->overruled = NULL;
    if (overruled) {
        return diagnose_file(
            slots->diagnostics, &rule_system_refused, slots->store.path,
            "the stored value '%s' is left as it was: it could not be read when the game asked", overruled);
    }
    return !stored->is_ahead;
}

void stored_free(StoredValues *stored) {
    for (size_t index = 0; index < stored->all.count; index++) {
        buffer_free(&stored->all.items[index]->value);
    }
    arena_free(&stored->arena);
    *stored = (StoredValues){0};
}
