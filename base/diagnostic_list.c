#include "base/diagnostic_list.h"

#include "base/memory.h"

static void own_place(Arena *arena, Place *place) {
    place->path = arena_string(arena, place->path);
    place->excerpt = arena_string(arena, place->excerpt);
}

static void own_notes(Arena *arena, Diagnostic *diagnostic) {
    DiagnosticNote *notes = arena_copy(arena, diagnostic->notes, diagnostic->note_count * sizeof *notes);
    for (size_t index = 0; notes && index < diagnostic->note_count; index++) {
        own_place(arena, &notes[index].place);
        notes[index].message = arena_string(arena, notes[index].message);
    }
    diagnostic->notes = notes;
}

static void keep(void *context, const Diagnostic *diagnostic) {
    DiagnosticList *list = context;
    Arena *arena = &list->arena;
    Diagnostic copy = *diagnostic;
    own_place(arena, &copy.place);
    own_notes(arena, &copy);
    const char **strings[] = {&copy.message, &copy.hint,  &copy.details,
                              &copy.level,   &copy.scene, &copy.object};
    for (size_t index = 0; index < COUNT_OF(strings); index++) {
        *strings[index] = arena_string(arena, *strings[index]);
    }
    list->lost_records |= arena->failed || !ARRAY_PUSH(list, copy);
}

void diagnostic_list_init(DiagnosticList *list) {
    *list = (DiagnosticList){.sink = {.receive = keep, .context = list}};
}

void diagnostic_list_free(DiagnosticList *list) {
    ARRAY_FREE(list);
    arena_free(&list->arena);
    diagnostic_list_init(list);
}

Diagnostics diagnostic_list_scope(DiagnosticList *list, ErrorCode code) {
    return (Diagnostics){.sink = &list->sink, .code = code};
}

void diagnostic_list_replay(const DiagnosticList *list, const Diagnostics *diagnostics) {
    for (size_t index = 0; index < list->count; index++) {
        diagnostics_forward(diagnostics, &list->items[index]);
    }
    if (list->lost_records) {
        diagnose_out_of_memory(diagnostics);
    }
}

bool diagnostic_list_has(const DiagnosticList *list, const Rule *rule) {
    for (size_t index = 0; index < list->count; index++) {
        if (list->items[index].rule == rule) {
            return true;
        }
    }
    return false;
}
