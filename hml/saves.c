/* Saved games, in whatever store. */
#include "hml/saves.h"

#include "formats/rules/pack.h"
#include "hml/save_record.h"

bool saves_report(const char *path, SaveFault fault, const char *action, const char *slot,
                  const Diagnostics *diagnostics) {
    if (fault == SAVE_MISSING) {
        return diagnose_file(diagnostics, &rule_save_missing, path, "there is no saved game in slot '%s'",
                             slot);
    }
    if (fault == SAVE_TOO_NEW) {
        return diagnose_file(diagnostics, &rule_save_too_new, path,
                             "cannot %s slot '%s': a later release of the game wrote these saves", action,
                             slot);
    }
    return diagnose_file(diagnostics, &rule_save_damaged, path, "the saved game in slot '%s' is damaged",
                         slot);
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

bool saves_read(Arena *arena, const SaveStore *store, const char *slot, SavedGame *saved,
                const Diagnostics *diagnostics) {
    Buffer record = {0};
    bool done = store->read(store, slot, &record, diagnostics) && buffer_check(&record, diagnostics);
    if (done) {
        SaveRecordResult result = save_record_decode(arena, buffer_bytes(&record), slot, saved);
        SaveFault fault = result == SAVE_RECORD_TOO_NEW ? SAVE_TOO_NEW : SAVE_DAMAGED;
        done = !arena->failed &&
               (result == SAVE_RECORD_READ || saves_report(store->path, fault, "read", slot, diagnostics));
    }
    buffer_free(&record);
    return done;
}

bool saves_has(const SaveStore *store, const char *slot) {
    return store->has(store, slot);
}
