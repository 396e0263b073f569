/* Questions about a game's slots: see slots.h. */
#include "runtime/script/slots.h"

#include "base/strings.h"

void slots_forget(Slots *slots) {
    arena_free(&slots->answers);
    slots->loads = (StringMap){0};
    slots->list = (SlotList){0};
    slots->is_listed = false;
}

void slots_close(Slots *slots) {
    slots_forget(slots);
    stored_free(&slots->stored);
}

void slots_warn(const Slots *slots, const DiagnosticList *faults) {
    for (size_t index = 0; index < faults->count; index++) {
        Diagnostic warning = faults->items[index];
        warning.severity = SEVERITY_WARNING;
        diagnostic_sink_send(slots->diagnostics->sink, &warning);
    }
}

void slots_note_reading(Slots *slots, SaveFault result, DiagnosticList *faults) {
    if (result == SAVE_UNREADABLE && !slots->store.impatient) {
        slots_warn(slots, faults);
    }
    slots->store.impatient = result == SAVE_UNREADABLE;
    diagnostic_list_free(faults);
}

bool slots_has(Slots *slots, const char *slot) {
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics scope = diagnostic_list_scope(&faults, CODE_D4);
    SaveFault result = slots->store.read(&slots->store, slot, NULL, &scope);
    slots_note_reading(slots, result, &faults);
    return result == SAVE_INTACT || result == SAVE_UNREADABLE;
}

static SaveFault read_quietly(Slots *slots, Arena *arena, const char *slot, SavedGame *saved) {
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics scope = diagnostic_list_scope(&faults, CODE_D4);
    SaveFault result = saves_read(arena, &slots->store, slot, saved, &scope);
    slots_note_reading(slots, result, &faults);
    return result;
}

bool slots_can_load(Slots *slots, const char *slot) {
    const bool *known = string_map_get(&slots->loads, slot);
    if (known) {
        return *known;
    }
    Arena arena = {0};
    SavedGame saved;
    SaveFault result = read_quietly(slots, &arena, slot, &saved);
    Diagnostics quiet = {.sink = &(DiagnosticSink){0}, .code = CODE_D3};
    bool loads =
        result == SAVE_INTACT && (!slots->try_load || slots->try_load(slots->context, &saved, &quiet));
    arena_free(&arena);
    if (result == SAVE_INTACT || result == SAVE_DAMAGED) {
        const char *key = arena_string(&slots->answers, slot);
        if (key) {
            string_map_put(&slots->answers, &slots->loads, key,
                           arena_copy(&slots->answers, &loads, sizeof loads));
        }
    }
    return loads;
}

/* A save that is damaged or too new is listed too, so that a menu can show it and delete it. */
static bool add_slot(Slots *slots, const char *name) {
    Arena arena = {0};
    SavedGame saved;
    SaveFault result = read_quietly(slots, &arena, name, &saved);
    Bytes summary = result == SAVE_INTACT ? saved.summary : (Bytes){0};
    summary.data = arena_copy(&slots->answers, summary.data, summary.size);
    arena_free(&arena);
    return result == SAVE_MISSING || (result != SAVE_UNREADABLE && summary.data &&
                                      LIST_ADD(&slots->answers, &slots->list, (Slot){name, summary}));
}

static bool read_list(Slots *slots) {
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics scope = diagnostic_list_scope(&faults, CODE_D4);
    StringList names = {0};
    SaveFault result = slots->store.list(&slots->store, &slots->answers, &names, &scope);
    slots_note_reading(slots, result, &faults);
    bool done = result == SAVE_INTACT && !slots->answers.failed;
    for (size_t index = 0; done && index < names.count; index++) {
        done = string_equal(names.items[index], STORED_VALUES_SLOT) || add_slot(slots, names.items[index]);
    }
    return done;
}

bool slots_list(Slots *slots, SlotList *list) {
    slots->is_listed = slots->is_listed || read_list(slots);
    if (!slots->is_listed) {
        slots_forget(slots);
    }
    *list = slots->list;
    return slots->is_listed;
}
