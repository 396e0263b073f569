/* The list of places where scripts use the project's names. */
#include "trogc/flow/analysis.h"

static void add_use(Flow *flow, NameUse use, const LuaNode *node, const Atom *name) {
    const uint32_t identity[] = {use.kind, use.naming, use.holder, node_id(node), name ? name->id : 0};
    uint64_t key = hash_bytes((Bytes){(const uint8_t *)identity, sizeof identity}).low;
    if (int_map_get(&flow->listed, key)) {
        return;
    }
    flow_put(flow, &flow->listed, key, flow);
    use.used = flow_place_of(node);
    use.written = name && flow_origin_of(name).line > 0 ? flow_origin_of(name) : use.used;
    if (name) {
        use.name = flow_must(flow, arena_string(flow->lasting, name->string->text));
        use.is_spelt_out = name->declaration ||
                           (name->node && (name->node->kind == LUA_STRING || name->node->kind == LUA_KEY));
    }
    flow_require(flow, LIST_ADD(flow->lasting, &flow->result->uses, use));
}

static void add_uses(Flow *flow, NameUse use, Values names, const LuaNode *node) {
    const Atom *label = values_label(names);
    /* `scene.all(self.type)` follows a new name by itself. */
    if (!strings_are_known(names) && !(label && label->naming == use.naming)) {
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
    bool has_holder = naming == NAMES_SOUND || naming == NAMES_ANIMATION || naming == NAMES_STATE ||
                      naming == NAMES_MESSAGE;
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
        if (table && (table == flow->vars || table == flow->tile_vars ||
                      (table->holder && !(key && key->string->member)))) {
            use.holder =
                table->holder ? file_of(table) : (table == flow->vars ? flow->model->project.file : NO_FILE);
            add_uses(flow, use, keys, node);
        }
    }
}
