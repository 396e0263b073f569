#include "trogc/compile/passes/data.h"

#include <string.h>

#include "trogc/compile/passes/read.h"
#include "trogc/compile/state/characters.h"

enum {
    LONGEST_NAME = 64,
    MOST_NAMES = 2000
};

/* As a script's strings, these may reach a call as computed names. They only guide prefetching. */
static void gather_strings(Unit *unit, StringMap *seen, const DataValue *value) {
    FactList *mentions = &unit->facts.of[FACT_MENTION];
    if (value->kind == DATA_STRING && strlen(value->text) <= LONGEST_NAME &&
        !string_map_get(seen, value->text)) {
        string_map_put(&unit->arena, seen, value->text, unit);
        LIST_ADD(&unit->arena, mentions, (Fact){.name = value->text, .number = MENTION_STRING});
    }
    for (size_t index = 0; data_is_table(value->kind) && index < value->count && mentions->count < MOST_NAMES;
         index++) {
        gather_strings(unit, seen, &value->items[index]);
    }
}

static void gather_characters(CharacterSet *characters, const DataValue *value) {
    if (value->kind == DATA_STRING) {
        character_set_add_text(characters, bytes_of_text(value->text));
    }
    for (size_t index = 0; data_is_table(value->kind) && index < value->count; index++) {
        if (value->kind == DATA_RECORD) {
            character_set_add_text(characters, bytes_of_text(value->items[index].name));
        }
        gather_characters(characters, &value->items[index]);
    }
}

void data_load(Unit *unit, Bytes bytes, const Diagnostics *diagnostics) {
    unit->data = data_read(&unit->arena, unit->path, bytes, diagnostics);
    unit->facts.known = unit->data != NULL;
    if (unit->data) {
        gather_strings(unit, &(StringMap){0}, &unit->data->root);
        CharacterSet characters = {0};
        gather_characters(&characters, &unit->data->root);
        characters_note(unit, &characters);
    }
}

const DataFile *data_of_unit(const Compilation *compilation, Unit *unit, Worker *worker,
                             const Diagnostics *diagnostics) {
    Bytes bytes;
    if (!unit->data && unit->facts.known && unit_read_bytes(compilation, unit, worker, &bytes, diagnostics)) {
        /* The load pass has reported its warnings. */
        DiagnosticSink unheard = {0};
        unit->data = data_read(&unit->arena, unit->path, bytes, &(Diagnostics){.sink = &unheard});
        if (!unit->data) {
            diagnose_out_of_memory(diagnostics);
        }
    }
    return unit->data;
}
