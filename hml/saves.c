/* Saved games, in whatever store. SQLite does not notice a changed byte within a value, so each record
 * carries a checksum of its own. */
#include "hml/saves.h"

#include <libdeflate.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/rules/pack.h"

#define CHECKSUM_SIZE 4

/* What version 2 adds. */
static void write_place(Buffer *bytes, const SavedGame *saved) {
    buffer_write_sized(bytes, saved->summary.data, saved->summary.size);
    for (size_t index = 0; index < saved->scenes.count; index++) {
        const SavedScene *scene = &saved->scenes.items[index];
        buffer_write_sized_text(bytes, scene->file ? scene->file : "");
        buffer_write_varint(bytes, (uint64_t)scene->id);
    }
    buffer_write_varint(bytes, (uint64_t)saved->level_number);
    buffer_write_varint(bytes, saved->level_scenes.count);
    for (size_t index = 0; index < saved->level_scenes.count; index++) {
        buffer_write_sized_text(bytes, saved->level_scenes.items[index]);
    }
}

void save_record_encode(Buffer *bytes, const char *slot, const SavedGame *saved) {
    buffer_write_u32(bytes, TROG_SAVE_VERSION);
    buffer_write_sized_text(bytes, slot);
    buffer_write_sized_text(bytes, saved->level);
    buffer_write_sized(bytes, saved->game.data, saved->game.size);
    buffer_write_varint(bytes, saved->scenes.count);
    for (size_t index = 0; index < saved->scenes.count; index++) {
        const SavedScene *scene = &saved->scenes.items[index];
        buffer_write_sized_text(bytes, scene->name);
        buffer_write_sized(bytes, scene->state.data, scene->state.size);
    }
    write_place(bytes, saved);
    if (!bytes->failed) {
        buffer_write_u32(bytes, libdeflate_crc32(0, bytes->data, bytes->size));
    }
}

static Bytes read_bytes(Arena *arena, Cursor *cursor) {
    Bytes bytes = cursor_read_sized(cursor);
    return (Bytes){arena_copy(arena, bytes.data, bytes.size), bytes.size};
}

static const char *read_text(Arena *arena, Cursor *cursor) {
    Bytes bytes = cursor_read_sized(cursor);
    if (bytes.size > 0 && memchr(bytes.data, '\0', bytes.size)) {
        cursor->failed = true;
    }
    return arena_substring(arena, (const char *)bytes.data, bytes.size);
}

static int32_t read_number(Cursor *cursor) {
    uint64_t number = cursor_read_varint(cursor);
    cursor->failed |= number > INT32_MAX;
    return cursor->failed ? 0 : (int32_t)number;
}

static void read_place(Arena *arena, Cursor *cursor, SavedGame *saved) {
    saved->summary = read_bytes(arena, cursor);
    for (size_t index = 0; index < saved->scenes.count; index++) {
        const char *file = read_text(arena, cursor);
        saved->scenes.items[index].file = file && file[0] ? file : NULL;
        saved->scenes.items[index].id = read_number(cursor);
    }
    saved->level_number = read_number(cursor);
    for (int32_t left = read_number(cursor); left > 0 && !cursor->failed && !arena->failed; left--) {
        string_list_push(arena, &saved->level_scenes, read_text(arena, cursor));
    }
}

static bool read_body(Arena *arena, Cursor *cursor, uint32_t version, const char *slot, SavedGame *saved) {
    *saved = (SavedGame){0};
    bool is_for_slot = bytes_equal(cursor_read_sized(cursor), bytes_of_text(slot));
    saved->level = read_text(arena, cursor);
    saved->game = read_bytes(arena, cursor);
    uint64_t count = cursor_read_varint(cursor);
    if (!is_for_slot || count >= TROG_MAX_STATE_DEPTH) {
        return false;
    }
    for (uint64_t index = 0; index < count; index++) {
        SavedScene *scene = LIST_PUSH(arena, &saved->scenes);
        if (!scene) {
            return false;
        }
        scene->name = read_text(arena, cursor);
        scene->state = read_bytes(arena, cursor);
    }
    if (version >= 2) {
        read_place(arena, cursor, saved);
    }
    return !arena->failed && !cursor->failed && cursor_left(cursor) == 0;
}

SaveFault save_record_decode(Arena *arena, Bytes bytes, const char *slot, SavedGame *saved) {
    if (bytes.size < CHECKSUM_SIZE) {
        return SAVE_DAMAGED;
    }
    Cursor whole = {.bytes = bytes};
    Cursor body = {.bytes = cursor_read_bytes(&whole, bytes.size - CHECKSUM_SIZE)};
    if (cursor_read_u32(&whole) != libdeflate_crc32(0, body.bytes.data, body.bytes.size)) {
        return SAVE_DAMAGED;
    }
    uint32_t version = cursor_read_u32(&body);
    if (version > TROG_SAVE_VERSION) {
        return SAVE_TOO_NEW;
    }
    return version > 0 && read_body(arena, &body, version, slot, saved) ? SAVE_INTACT : SAVE_DAMAGED;
}

SlotText saves_describe(const char *slot) {
    if (!slot || string_equal(slot, STORED_VALUES_SLOT)) {
        return slot ? (SlotText){"the stored values"} : (SlotText){"the saved games"};
    }
    SlotText description;
    (void)snprintf(description.text, sizeof description.text, "slot '%s'", slot);
    return description;
}

SaveFault saves_report(const char *path, SaveFault fault, const char *action, const char *slot,
                       const Diagnostics *diagnostics) {
    if (fault == SAVE_MISSING) {
        diagnose_file(diagnostics, &rule_save_missing, path, "there is no saved game in slot '%s'", slot);
    } else if (fault == SAVE_TOO_NEW) {
        diagnose_file(diagnostics, &rule_save_too_new, path,
                      "cannot %s %s: a later release of the game wrote these saves", action,
                      saves_describe(slot).text);
    } else if (string_equal(slot, STORED_VALUES_SLOT) || !slot) {
        diagnose_file(diagnostics, &rule_save_damaged, path, "%s are damaged", saves_describe(slot).text);
    } else {
        diagnose_file(diagnostics, &rule_save_damaged, path, "the saved game in slot '%s' is damaged", slot);
    }
    return fault;
}

bool saves_write(const SaveStore *store, const char *slot, const SavedGame *saved,
                 const Diagnostics *diagnostics) {
    Buffer record = {0};
    save_record_encode(&record, slot, saved);
    bool done =
        buffer_check(&record, diagnostics) && store->write(store, slot, buffer_bytes(&record), diagnostics);
    buffer_free(&record);
    return done;
}

SaveFault saves_read(Arena *arena, const SaveStore *store, const char *slot, SavedGame *saved,
                     const Diagnostics *diagnostics) {
    Buffer record = {0};
    SaveFault fault = store->read(store, slot, &record, diagnostics);
    if (fault == SAVE_INTACT && !buffer_check(&record, diagnostics)) {
        fault = SAVE_UNREADABLE;
    } else if (fault == SAVE_INTACT) {
        fault = save_record_decode(arena, buffer_bytes(&record), slot, saved);
        if (arena->failed) {
            fault = SAVE_UNREADABLE;
        } else if (fault != SAVE_INTACT) {
            saves_report(store->path, fault, "read", slot, diagnostics);
        }
    }
    buffer_free(&record);
    return fault;
}
