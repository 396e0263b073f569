/* The list of places where scripts use the project's names. */
#include "trogc/flow/analysis.h"
#include "trogc/flow/data.h"

enum {
    MOST_LISTED_COLUMNS = 200
};

static bool is_new_use(Flow *flow, NameUse use, const LuaNode *node, const Atom *name) {
    const uint32_t identity[] = {use.kind, use.naming, use.holder, node_id(node), name ? name->id : 0};
    uint64_t key = hash_bytes((Bytes){(const uint8_t *)identity, sizeof identity}).low;
    bool is_new = !int_map_get(&flow->listed, key);
    flow_put(flow, &flow->listed, key, flow);
    return is_new;
}

static void add_use(Flow *flow, NameUse use, const LuaNode *node, const Atom *name) {
    if (!is_new_use(flow, use, node, name)) {
        return;
    }
    use.used = flow_place_of(node);
    use.written = name && flow_origin_of(name).line > 0 ? flow_origin_of(name) : use.used;
    if (name) {
        use.name = flow_must(flow, arena_string(flow->lasting, name->string->text));
        use.is_spelt_out = name->declaration ||
                           (name->node && (name->node->kind == LUA_STRING || name->node->kind == LUA_KEY));
    }
    flow_require(flow, LIST_ADD(flow->lasting, &flow->result->uses, use));
}

/* A column may serve several ends, so a cell that is no such name is not listed as one. Each cell is listed
 * for the first place that uses it. */
static void add_cells(Flow *flow, NameUse use, const LuaNode *node, const Atom *atom) {
    const Column *column = atom->column;
    if (!is_new_use(flow, use, use.kind == USE_OF_FILE ? node : NULL, atom)) {
        return;
    }
    use.used = flow_place_of(node);
    use.is_spelt_out = true;
    bool is_declared = use.kind == USE_OF_NAME && use.naming != NAMES_PART;
    for (size_t index = 0; index < column->cells.count; index++) {
        const DataValue *cell = column->cells.items[index];
        if (!is_declared || symbol_named(flow, cell->text)->names & 1U << use.naming) {
            use.name = cell->text;
            use.written = cell_place(column, cell);
            flow_require(flow, LIST_ADD(flow->lasting, &flow->result->uses, use));
        }
    }
}

static void add_uses(Flow *flow, NameUse use, Values names, const LuaNode *node) {
    const Atom *label = values_label(names);
    /* `scene.all(self.type)` follows a new name by itself. */
    bool has_cells = false;
    for (uint32_t index = 0; index < names.count; index++) {
        if (names.atoms[index]->column) {
            add_cells(flow, use, node, names.atoms[index]);
            has_cells = !(names.flags & MAY_BE_ANYTHING);
        }
    }
    if (!strings_are_known(names) && !has_cells && !(label && label->naming == use.naming)) {
        add_use(flow, use, node, NULL);
    }
    for (uint32_t index = 0; index < names.count; index++) {
        const Atom *name = names.atoms[index];
        if (name->kind == ATOM_STRING && (name->node || name->declaration)) {
            add_use(flow, use, node, name);
        }
    }
}

static uint32_t file_of(const Table *table) {
    return table->holder->type ? table->holder->type->file : NO_FILE;
}

void list_names(Flow *flow, UseKind kind, ApiNaming naming, Values names, Values holders,
                const LuaNode *node) {
    if (flow->stage != STAGE_LISTING || !node) {
        return;
    }
    NameUse use = {kind, naming, .holder = NO_FILE};
    bool has_holder = naming == NAMES_SOUND || naming == NAMES_ANIMATION || naming == NAMES_EMITTER ||
                      naming == NAMES_STATE || naming == NAMES_MESSAGE;
    if (!has_holder || holders.count == 0) {
        add_uses(flow, use, names, node);
    }
    for (uint32_t index = 0; has_holder && index < holders.count; index++) {
        if (holder_in(holders.atoms[index])) {
            use.holder = file_of(holders.atoms[index]->table);
            add_uses(flow, use, names, node);
        }
    }
}

static void list_columns(Flow *flow, const Table *row, const LuaNode *index) {
    NameUse use = {USE_OF_ROW, .used = flow_place_of(index->child), .holder = row->data->set->source->file};
    size_t room = is_new_use(flow, use, index, &row->atom) ? MOST_LISTED_COLUMNS : 0;
    use.written = use.used;
    for (const Entry *entry = row->entries; entry && room > 0; entry = entry->next, room--) {
        if (entry->slot.is_assigned) {
            use.name = flow_must(flow, arena_string(flow->lasting, entry->name->text));
            flow_require(flow, LIST_ADD(flow->lasting, &flow->result->uses, use));
        }
    }
}

void list_vars(Flow *flow, Values base, Values keys, const LuaNode *node) {
    if (flow->stage != STAGE_LISTING) {
        return;
    }
    const Atom *key = values_sole(keys, ATOM_STRING);
    NameUse use = {USE_OF_VAR, .holder = NO_FILE};
    const Entry *var = key ? table_find(flow, flow->vars, key->string) : NULL;
    /* What is not known may be an object, or `game.vars`. */
    if (base.flags & MAY_BE_ANYTHING && key && !key->string->member &&
        ((var && var->declaration) || (key->string->on_objects && key->string->on_objects->is_assigned))) {
        add_uses(flow, use, keys, node);
    }
    for (uint32_t index = 0; index < base.count; index++) {
        const Table *table = base.atoms[index]->kind == ATOM_TABLE ? base.atoms[index]->table : NULL;
        if (table && table->data && node->parent->kind == LUA_INDEX) {
            list_columns(flow, table, node->parent);
        }
        if (table && (table == flow->vars || table == flow->tile_vars ||
                      (table->holder && !(key && key->string->member)))) {
            use.holder =
                table->holder ? file_of(table) : (table == flow->vars ? flow->model->project.file : NO_FILE);
            add_uses(flow, use, keys, node);
        }
    }
}
