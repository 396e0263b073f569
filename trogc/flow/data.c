#include "trogc/flow/data.h"

enum {
    MOST_SEPARATE_KEYS = 24, /* a record with more is a map, whose values are of one sort */
    MOST_KNOWN_KEYS = 5000
};

/* The values that some records have under one name. */
typedef struct {
    const char *name;
    CellList values;
} Member;
typedef LIST_OF(Member *) MemberList;

static Values summarise(Flow *flow, Dataset *set, CellList values, bool is_mixed);

static Values summarise_scalars(Flow *flow, Dataset *set, CellList values, bool is_mixed) {
    static const uint32_t flags[DATA_KIND_COUNT] = {
        [DATA_NULL] = MAY_BE_NIL,       [DATA_FALSE] = MAY_BE_BOOLEAN, [DATA_TRUE] = MAY_BE_BOOLEAN,
        [DATA_INTEGER] = MAY_BE_NUMBER, [DATA_NUMBER] = MAY_BE_NUMBER, [DATA_STRING] = MAY_BE_STRING};
    Values result = NOTHING;
    CellList strings = {0};
    for (size_t index = 0; index < values.count; index++) {
        result.flags |= flags[values.items[index]->kind];
        if (values.items[index]->kind == DATA_STRING) {
            FLOW_ADD(flow, &strings, values.items[index]);
        }
    }
    if (strings.count == 0) {
        return result;
    }
    Column *column = NEW(flow, Column);
    *column = (Column){set, strings, .is_mixed = is_mixed};
    return values_join(flow, result, values_of(atom_new(flow, (Atom){ATOM_COLUMN, .column = column})));
}

static CellList of_kind(Flow *flow, CellList values, DataKind kind) {
    CellList found = {0};
    for (size_t index = 0; index < values.count; index++) {
        if (values.items[index]->kind == kind) {
            FLOW_ADD(flow, &found, values.items[index]);
        }
    }
    return found;
}

static CellList all_items(Flow *flow, CellList tables) {
    CellList items = {0};
    for (size_t number = 0; number < tables.count; number++) {
        for (size_t index = 0; index < tables.items[number]->count; index++) {
            FLOW_ADD(flow, &items, &tables.items[number]->items[index]);
        }
    }
    return items;
}

static Table *data_table_new(Flow *flow, Dataset *set, bool is_list) {
    Table *table = table_new(flow, NULL);
    table->data = NEW(flow, DataTable);
    *table->data = (DataTable){set, is_list};
    return table;
}

/* A list without a name is in another list, and may be a row such as ["Slime", "hiss"]. */
static Values summarise_lists(Flow *flow, Dataset *set, CellList lists) {
    Table *table = data_table_new(flow, set, true);
    bool are_rows = !lists.items[0]->name && lists.items[0] != &set->source->content->root;
    CellList items = all_items(flow, lists);
    /* What is empty today is there to be filled. */
    table_put_item(flow, table, ONLY(MAY_BE_NUMBER),
                   items.count > 0 ? summarise(flow, set, items, are_rows) : ANYTHING);
    return values_of(&table->atom);
}

static MemberList group_by_name(Flow *flow, CellList records) {
    MemberList members = {0};
    StringMap by_name = {0};
    for (size_t number = 0; number < records.count; number++) {
        const DataValue *record = records.items[number];
        for (const DataValue *item = record->items; item < record->items + record->count; item++) {
            Member *member = string_map_get(&by_name, item->name);
            if (!member) {
                member = NEW(flow, Member);
                member->name = item->name;
                flow_require(flow, string_map_put(&flow->arena, &by_name, item->name, member));
                FLOW_ADD(flow, &members, member);
            }
            FLOW_ADD(flow, &member->values, item);
        }
    }
    return members;
}

static bool has_tables(CellList values) {
    bool has = false;
    for (size_t index = 0; !has && index < values.count; index++) {
        has = data_is_table(values.items[index]->kind);
    }
    return has;
}

static Values summarise_tables(Flow *flow, Dataset *set, CellList values);

static void put_member(Flow *flow, Table *table, const char *name, Values values, bool is_in_all) {
    Symbol *symbol = symbol_named(flow, name);
    symbol->is_stored_anywhere = true;
    symbol->count++;
    table_put(flow, table, symbol, values, NULL);
    table_entry(flow, table, symbol)->is_initial = is_in_all;
}

/* A set holds few atoms. So where many keys hold tables, those are one table; and a walk over many keys gets
 * one column for all their strings. */
static Values summarise_records(Flow *flow, Dataset *set, CellList records) {
    Table *table = data_table_new(flow, set, false);
    MemberList members = group_by_name(flow, records);
    if (members.count == 0 || members.count > MOST_KNOWN_KEYS) {
        Values all = members.count > 0 ? summarise(flow, set, all_items(flow, records), true) : ANYTHING;
        table_put_item(flow, table, ONLY(MAY_BE_STRING), all);
        return values_of(&table->atom);
    }
    size_t holding_tables = 0;
    for (size_t index = 0; index < members.count; index++) {
        holding_tables += has_tables(members.items[index]->values);
    }
    bool shares = holding_tables > MOST_SEPARATE_KEYS;
    Values all_tables = shares ? summarise_tables(flow, set, all_items(flow, records)) : NOTHING;
    for (size_t index = 0; index < members.count; index++) {
        const Member *member = members.items[index];
        Values tables =
            shares && has_tables(member->values) ? all_tables : summarise_tables(flow, set, member->values);
        all_tables = values_join(flow, all_tables, tables);
        Values values = values_join(flow, tables, summarise_scalars(flow, set, member->values, false));
        /* A null is there to be replaced. */
        put_member(flow, table, member->name, values_types(values) == IS_NIL ? ANYTHING : values,
                   member->values.count == records.count);
    }
    if (members.count > MOST_SEPARATE_KEYS) {
        table->is_walked = true;
        slot_add(flow, &table->keys, ONLY(MAY_BE_STRING));
        slot_add(flow, &table->all,
                 values_join(flow, all_tables, summarise_scalars(flow, set, all_items(flow, records), true)));
    }
    return values_of(&table->atom);
}

static Values summarise_tables(Flow *flow, Dataset *set, CellList values) {
    CellList lists = of_kind(flow, values, DATA_LIST);
    CellList records = of_kind(flow, values, DATA_RECORD);
    Values of_lists = lists.count > 0 ? summarise_lists(flow, set, lists) : NOTHING;
    return values_join(flow, of_lists, records.count > 0 ? summarise_records(flow, set, records) : NOTHING);
}

static Values summarise(Flow *flow, Dataset *set, CellList values, bool is_mixed) {
    Values tables = summarise_tables(flow, set, values);
    return values_join(flow, tables, summarise_scalars(flow, set, values, is_mixed));
}

/* The header names the columns, even those in which no row has anything yet. */
static Values summarise_sheet(Flow *flow, Dataset *set) {
    const DataFile *file = set->source->content;
    const DataValue *root = &file->root;
    Table *list = data_table_new(flow, set, true);
    Table *row = data_table_new(flow, set, false);
    MemberList members = group_by_name(flow, all_items(flow, (CellList){&root, 1}));
    for (size_t index = 0; index < members.count; index++) {
        const Member *member = members.items[index];
        put_member(flow, row, member->name, summarise_scalars(flow, set, member->values, false),
                   member->values.count == root->count);
    }
    for (size_t index = 0; index < file->columns.count; index++) {
        const char *name = file->columns.items[index].name;
        if (!table_find(flow, row, symbol_named(flow, name))) {
            put_member(flow, row, name, ONLY(MAY_BE_BOOLEAN | MAY_BE_NUMBER | MAY_BE_STRING), false);
        }
    }
    table_put_item(flow, list, ONLY(MAY_BE_NUMBER), values_of(&row->atom));
    return values_of(&list->atom);
}

/* This work is linear in the data, and does not count against the scripts'. */
void flow_open_data(Flow *flow) {
    int64_t work_left = flow->work_left;
    flow->work_left = INT64_MAX;
    flow->datasets = flow_allocate(flow, flow->model->data.count, sizeof(Dataset));
    for (size_t index = 0; index < flow->model->data.count; index++) {
        Dataset *set = &flow->datasets[index];
        *set = (Dataset){&flow->model->data.items[index], ANYTHING, false};
        name_supply(flow, NULL, symbol_named(flow, set->source->name), NAMES_DATA);
        const DataFile *file = set->source->content;
        const DataValue *root = file ? &file->root : NULL;
        if (root) {
            set->root = file->form == DATA_FORM_TABLE ? summarise_sheet(flow, set)
                                                      : summarise_tables(flow, set, (CellList){&root, 1});
        }
    }
    flow->work_left = work_left;
}

Values data_named(Flow *flow, Values names) {
    Values found = NOTHING;
    for (size_t index = 0; index < flow->model->data.count; index++) {
        const Dataset *set = &flow->datasets[index];
        if (!strings_are_known(names) || values_have_string(names, symbol_named(flow, set->source->name))) {
            found = values_join(flow, found, set->root);
        }
    }
    return values_are_empty(found) && values_types(names) & IS_STRING ? ANYTHING : found;
}

SourcePlace cell_place(const Column *column, const DataValue *cell) {
    return (SourcePlace){column->set->source->file, NULL, cell->line, cell->column, cell->length};
}

CellList column_words(Flow *flow, Column *column) {
    bool is_made = column->words.count > 0;
    for (size_t index = 0; !is_made && index < column->cells.count; index++) {
        const DataValue *cell = column->cells.items[index];
        if (!string_map_get(&column->by_text, cell->text)) {
            flow_require(flow, string_map_put(&flow->arena, &column->by_text, cell->text, column));
            FLOW_ADD(flow, &column->words, cell);
        }
    }
    return column->words;
}

Column *values_sole_column(Values values) {
    Column *sole = NULL;
    for (uint32_t index = 0; index < values.count; index++) {
        if (values.atoms[index]->column && sole) {
            return NULL;
        }
        sole = sole ? sole : values.atoms[index]->column;
    }
    return sole;
}

void data_note_sorted(Values values) {
    for (uint32_t index = 0; index < values.count; index++) {
        if (values.atoms[index]->column) {
            values.atoms[index]->column->set->is_sorted_by_scripts = true;
        }
    }
}

static const char *suggest_column(Flow *flow, const Absence *absence, bool loosely) {
    const char *close = absence_suggestion(flow, absence);
    Suggester loose = {.wanted = absence->name->text};
    for (const Entry *entry = absence->holder->entries; loosely && entry && flow->comparisons_left-- > 0;
         entry = entry->next) {
        suggester_offer(&loose, entry->slot.is_assigned ? entry->name->text : NULL);
    }
    return close ? close : loose.best;
}

/* A test for a column that is not there may be meant for one that is still to come. A header lists every
 * column, but JSON may have optional keys that nothing has yet. */
void check_data_absence(Flow *flow, const Absence *absence) {
    const DataTable *table = absence->holder->data;
    const LuaNode *node = absence->node;
    const char *name = absence->name->text;
    const char *title = table_title(flow, absence->holder);
    bool is_sheet = table->set->source->content->form == DATA_FORM_TABLE;
    bool is_tested = !is_passed_on(node) && !fails_on_nil(node) && node->parent->kind != LUA_RETURN;
    const char *suggestion = suggest_column(flow, absence, !is_tested);
    bool is_sure = !is_tested && (is_sheet || suggestion || fails_on_nil(node));
    Fault fault = {is_sure ? &rule_unknown_column : &rule_unmatched_cell, node, .threshold = IF_ALWAYS,
                   .suggestion = suggestion};
    bool is_written = is_spelt(node) || (node->kind == LUA_INDEX && node->child->next->kind == LUA_STRING);
    fault.only_concurs = !is_written || (is_tested && !suggestion && !is_sheet);
    if (table->is_list) {
        fault.hint = "go through it with ipairs, or take one item by its place";
        fault_note(flow, fault, "%s is a list here, and has no '%s'", title, name);
    } else {
        fault_note(flow, fault, "%s has no %s '%s'%s", title, is_sheet ? "column" : "key", name,
                   is_sheet ? "" : " here");
    }
}

void check_data_unchanged(Flow *flow, Values tables, const LuaNode *node) {
    bool is_data = node && is_checking(flow) && tables.count > 0 && !(tables.flags & MAY_BE_ANYTHING);
    for (uint32_t index = 0; is_data && index < tables.count; index++) {
        is_data = tables.atoms[index]->kind == ATOM_TABLE && tables.atoms[index]->table->data;
    }
    if (is_data) {
        Fault fault = {&rule_read_only_data, node, .threshold = IF_CERTAIN, .hint = "copy what is to change"};
        fault_note(flow, fault, "%s is read-only", table_title(flow, tables.atoms[0]->table));
    }
}

void check_compared_with_column(Flow *flow, const LuaNode *node, Column *column, const Atom *word) {
    NearMiss search = {flow, .wanted = word->string->text};
    CellList words = column_words(flow, column);
    bool is_absent = !string_map_get(&column->by_text, search.wanted);
    for (size_t index = 0; is_absent && index < words.count && flow->comparisons_left > 0; index++) {
        near_miss_offer(&search, words.items[index]->text);
    }
    if (search.best) {
        Fault fault = {&rule_unmatched_cell, node, word->id, .blame = word, .suggestion = search.best};
        fault_note(flow, fault, "what this is compared with, in the data '%s', is never \"%s\"",
                   column->set->source->name, search.wanted);
    } else {
        fault_acquit(flow, node, word->id);
    }
}
