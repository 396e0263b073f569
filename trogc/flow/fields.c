/* Fields, flags and states that one side sets and the other reads. */
#include <string.h>

#include "trogc/flow/analysis.h"
#include "trogc/script/check.h"

/* Whether a string is given to a function that takes it for something other than a field, state or message.
 */
static bool has_plain_use(const LuaNode *string) {
    static const char *const functions[] = {"animate", "play",     "print", "down",
                                            "pressed", "released", "find",  "spawn"};
    const LuaNode *call = string->parent;
    for (size_t index = 0;
         (call->kind == LUA_CALL || call->kind == LUA_METHOD_CALL) && index < COUNT_OF(functions); index++) {
        if (string_equal(call->token->text, functions[index])) {
            return true;
        }
    }
    return false;
}

static void note_unreached(Flow *flow, const LuaNode *node) {
    Symbol *name = symbol_of(flow, node);
    const LuaNode *parent = node->parent;
    if (node->kind == LUA_STRING && parent->kind == LUA_BINARY && parent->token->text[1] == '=') {
        name->is_compared_unseen = true;
    } else if (node->kind == LUA_STRING) {
        if (!has_plain_use(node)) {
            name->is_quoted_unseen = name->is_read_unseen = name->is_set_unseen = true;
        }
    } else if (parent->kind == LUA_PAIR && node->kind == LUA_KEY) {
        return;
    } else if (lua_is_target(node->kind == LUA_KEY ? parent : node)) {
        name->is_set_unseen = true;
    } else {
        name->is_read_unseen = true;
    }
}

static void note_annotated_fields(Flow *flow, const Module *module) {
    for (size_t index = 0; index < module->tree.tokens.annotations.count; index++) {
        const char *text = module->tree.tokens.annotations.items[index].text;
        if (string_starts_with(text, "field ")) {
            text += strlen("field ");
            text += strspn(text, " ");
            Symbol *name = symbol_named(flow, FLOW_FORMAT(flow, "%.*s", (int)strcspn(text, " ?\t"), text));
            name->is_set_unseen = name->is_read_unseen = true;
        }
    }
}

bool is_spelt(const LuaNode *read) {
    return read->kind == LUA_METHOD_CALL || (read->kind == LUA_INDEX && read->child->next->kind == LUA_KEY);
}

bool is_indexed(const LuaNode *node) {
    return (node->parent->kind == LUA_INDEX || node->parent->kind == LUA_METHOD_CALL) &&
           node->parent->child == node;
}

/* Code that does not run today may be meant to, so what it names counts for both sides. */
void sweep_unreached_code(Flow *flow) {
    for (size_t index = 0; index < flow->model->scripts.count; index++) {
        const LuaNode *root = flow->modules[index].tree.root;
        note_annotated_fields(flow, &flow->modules[index]);
        for (const LuaNode *node = root; node; node = lua_next_node(node, root)) {
            bool is_global = node->kind == LUA_NAME && !node->local;
            if (node->kind == LUA_NAME && node->local) {
                facts_of(node->local->declaration)->may_be_tested |= !is_indexed(node);
            } else if (node->kind == LUA_KEY || node->kind == LUA_STRING || is_global) {
                Symbol *name = symbol_of(flow, node);
                name->count++;
                name->is_stored_anywhere |=
                    node->kind == LUA_KEY && (node->parent->kind == LUA_PAIR || lua_is_target(node->parent));
                if (!facts_of(node)->is_reached) {
                    note_unreached(flow, node);
                }
            }
        }
    }
    flow->is_open[NAMES_SAVE_SLOT] |= symbol_named(flow, "save")->is_read_unseen;
}

static bool is_object(const Table *table) {
    return table->holder && !(table->holder->type && table->holder->type->is_scene);
}

static void offer_members(NearMiss *search, const char *owner, bool settable) {
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (string_equal(member->owner, owner) && member->since <= search->flow->model->edition &&
            (!settable || member->kind == API_FIELD)) {
            near_miss_offer(search, member->name);
        }
    }
}

static void offer_set_keys(NearMiss *search, const Table *table, int depth) {
    Flow *flow = search->flow;
    for (const Entry *entry = table->entries; entry && flow->comparisons_left > 0; entry = entry->next) {
        if (entry->slot.is_assigned) {
            near_miss_offer(search, entry->name->text);
        }
    }
    const Atom *metatable = values_sole(table->metatable.values, ATOM_TABLE);
    const Entry *index = metatable ? table_find(flow, metatable->table, symbol_named(flow, "__index")) : NULL;
    const Atom *parent = index ? values_sole(index->slot.values, ATOM_TABLE) : NULL;
    if (parent && depth < 4) {
        offer_set_keys(search, parent->table, depth + 1);
    }
}

const char *absence_suggestion(Flow *flow, const Absence *absence) {
    const Table *table = absence->holder;
    const char *owner = is_object(table) ? "object" : table->library;
    const char *habit = habit_for(owner, absence->name->text);
    if (habit) {
        return habit;
    }
    NearMiss search = {flow, .wanted = absence->name->text};
    if (owner) {
        offer_members(&search, owner, false);
    }
    offer_set_keys(&search, table, 0);
    if (table->holder) {
        offer_set_keys(&search, flow->any_object, 0);
    }
    for (size_t index = 0;
         table == flow->any_object && index < flow->object_keys.count && flow->comparisons_left > 0;
         index++) {
        if (flow->object_keys.items[index]->on_objects->is_assigned) {
            near_miss_offer(&search, flow->object_keys.items[index]->text);
        }
    }
    return search.best;
}

/* The scan of each script reports these too, but leaves those that look like feature tests to this. */
static void check_library_absence(Flow *flow, const Absence *absence) {
    const LuaNode *node = absence->node;
    const Table *table = absence->holder;
    const char *name = absence->name->text;
    bool is_global = table == flow->globals;
    const char *whole = is_global ? name : FLOW_FORMAT(flow, "%s.%s", table->library, name);
    Fault fault = {is_global ? &rule_undefined_global : &rule_unknown_member, node, .threshold = IF_ALWAYS,
                   .hint = script_hint_for_absent(whole)};
    fault.suggestion = fault.hint ? NULL : absence_suggestion(flow, absence);
    if (module_of(node)->is_portable && script_is_foreign(whole)) {
        fault.threshold = IF_FOUND;
    }
    if ((absence->name->is_set_unseen && lua_is_probed(node)) ||
        (fault.threshold == IF_FOUND && !way_is_sure(flow))) {
        return;
    }
    if (lua_is_probed(node) && (script_is_foreign(whole) || !fault.suggestion) &&
        (script_is_foreign(whole) || !is_global || name[0] == '_' || char_to_lower(name[0]) != name[0])) {
        return;
    }
    if (is_global && node->kind == LUA_NAME) {
        fault_note(flow, fault, "'%s' is not defined", name);
    } else if (!is_global) {
        fault_note(flow, fault, "'%s' has no member '%s'", table->library, name);
    }
}

static bool is_module_table(const Table *table) {
    const Context *maker = table->atom.outer;
    return maker && maker->closure && !maker->closure->outer && maker->results.count > 0 &&
           values_sole(maker->results.items[0], ATOM_TABLE) == &table->atom;
}

static bool has_default(const LuaNode *node) {
    return node->parent->kind == LUA_OR && node->parent->child == node && !lua_is_probed(node->parent);
}

/* As against being tested, or kept in a local that may be. */
static bool is_passed_on(const LuaNode *node) {
    const LuaNode *parent = node->parent;
    if (parent->kind == LUA_LIST) {
        return parent->parent->kind == LUA_ASSIGNMENT && parent->parent->child->child->kind == LUA_INDEX;
    }
    return parent->kind != LUA_RETURN && !lua_is_probed(node);
}

void check_absence(Flow *flow, const Absence *absence, bool is_needed) {
    const Table *table = absence->holder;
    const LuaNode *node = absence->node;
    if (!is_checking(flow) || absence->is_excused) {
        return;
    }
    if (table->library) {
        if (!is_needed) {
            check_library_absence(flow, absence);
        }
        return;
    }
    if (absence->name->is_set_unseen || !is_spelt(node)) {
        return;
    }
    const char *suggestion = absence_suggestion(flow, absence);
    bool is_flag = table == flow->vars && !has_default(node);
    /* Tables of options are asked for what they lack all the time. */
    bool is_shared =
        table->holder || table == flow->vars || table == flow->tile_vars || is_module_table(table);
    bool is_import =
        is_module_table(table) && module_of(table->atom.node) != module_of(node) && is_passed_on(node);
    bool is_stale = ((is_needed && is_shared) || is_import) && !absence->name->is_stored_anywhere;
    if (is_flag || is_stale || (suggestion && (is_shared || !absence->name->is_stored_anywhere))) {
        Fault fault = {&rule_unset_field, node, .threshold = IF_ALWAYS, .suggestion = suggestion};
        fault_note(flow, fault, "nothing sets '%s' in %s, so it is always nil", absence->name->text,
                   table_title(flow, table));
    }
}

static bool is_ever_saved(const Flow *flow, const Table *table) {
    for (size_t index = 0; index < flow->scenes.count; index++) {
        const Table *scene = flow->scenes.items[index];
        /* A pushed scene saves those beneath it too. */
        if (scene->holder->is_saved &&
            (scene->holder->type_name->string->is_pushed || table == flow->any_object ||
             is_related(flow, table->atom.id, scene->atom.id, NAMES_SCENE))) {
            return true;
        }
    }
    return false;
}

void check_storable(Flow *flow, Values base, Values values, const LuaNode *node) {
    const Atom *atom =
        is_checking(flow) && node->child->next->kind == LUA_KEY ? values_sole(base, ATOM_TABLE) : NULL;
    unsigned types = values_types(values) & ~(unsigned)IS_NIL;
    if (!atom || (types != IS_FUNCTION && types != IS_OBJECT)) {
        return;
    }
    const Entry *entry = table_find(flow, atom->table, symbol_of(flow, node));
    Fault fault = {&rule_doubtful_value, node, .threshold = IF_ALWAYS, .values = values};
    if (!entry || entry->slot.values.flags & (MAY_BE_NIL | MAY_BE_FALSE)) {
        return; /* it may be cleared in time */
    }
    if (atom->table == flow->vars) {
        fault.hint = types == IS_OBJECT ? "keep its name or id" : "keep a word that says which function";
        fault_note(flow, fault, "game.vars cannot take %s to another scene, or into a saved game",
                   types_title(flow, types));
    } else if (types == IS_FUNCTION && atom->table->holder && is_ever_saved(flow, atom->table)) {
        fault.hint = "make it a function of the script, or keep it in a local";
        fault_note(flow, fault, "game.save fails while a field holds a function");
    }
}

static bool entry_is_read(const Table *table, const Entry *entry) {
    return entry->is_read || entry->name->is_read_unseen ||
           (table->holder && entry->name->is_read_on_objects);
}

static bool is_set_in_function(const LuaNode *node) {
    for (node = node->parent; node->parent; node = node->parent) {
        if (node->kind == LUA_FUNCTION) {
            return true;
        }
    }
    return false;
}

/* What a field that nothing reads was probably meant to be. */
static const char *meant_field(Flow *flow, const Table *table, const Entry *unread) {
    const char *name = unread->name->text;
    const char *owner = is_object(table) ? "object" : table->library;
    const char *habit = unread->declaration ? NULL : habit_for(owner, name);
    if (habit) {
        return habit;
    }
    NearMiss search = {flow, .wanted = name};
    if (owner) {
        offer_members(&search, owner, true);
    }
    /* A library is full of names that one game does not use. */
    bool is_game_data = table->holder || table == flow->vars || table == flow->tile_vars;
    bool may_miss_a_set_one = is_game_data || (!unread->is_initial && unread->name->count == 1 &&
                                               !(values_types(unread->slot.values) & IS_FUNCTION) &&
                                               unread->node && is_set_in_function(unread->node));
    for (const Entry *entry = table->entries; entry && flow->comparisons_left > 0; entry = entry->next) {
        bool is_declared_twin = entry->is_initial && unread->declaration && unread->declaration->scene;
        bool is_wanted = entry_is_read(table, entry) &&
                         (may_miss_a_set_one || (!entry->slot.is_assigned && entry->is_read));
        if (is_wanted || is_declared_twin) {
            near_miss_offer(&search, entry->name->text);
        }
    }
    for (size_t index = 0; table->holder && index < flow->object_keys.count && flow->comparisons_left > 0;
         index++) {
        if (flow->object_keys.items[index]->is_read_on_objects) {
            near_miss_offer(&search, flow->object_keys.items[index]->text);
        }
    }
    return search.best;
}

static void check_entry(Flow *flow, const Table *table, const Entry *entry) {
    Symbol *name = entry->name;
    bool is_member =
        (is_object(table) && name->member) ||
        (table->library && script_api_built_in(flow->model->edition, table->library, name->text));
    if (!entry->slot.is_assigned || is_member || (!entry->node && !entry->declaration) ||
        string_starts_with(name->text, "__")) {
        return;
    }
    const LuaNode *node = entry->declaration ? NULL : entry->node;
    uint32_t subject = node ? name->id : ++flow->last_id;
    bool is_seen =
        table->is_walked || (table->atom.has_escaped && !table->holder) || entry_is_read(table, entry);
    const char *meant = is_seen ? NULL : meant_field(flow, table, entry);
    if (!meant) {
        fault_acquit(flow, node, subject);
    } else if (!symbol_named(flow, meant)->is_explained) {
        Fault fault = {&rule_unread_field, node, subject, .suggestion = meant};
        fault.place = node ? (SourcePlace){0} : entry->declaration->name_place;
        fault_note(flow, fault, "nothing reads '%s' of %s", name->text, table_title(flow, table));
    }
}

void check_unread_fields(Flow *flow) {
    for (const Table *table = flow->tables; table; table = table->next) {
        for (const Entry *entry = table == flow->globals ? NULL : table->entries; entry;
             entry = entry->next) {
            check_entry(flow, table, entry);
        }
    }
}

static void check_state_condition(Flow *flow, Table *table, const GameDeclaration *condition) {
    Symbol *state = symbol_named(flow, condition->value.string);
    Values states = table_raw(flow, table, symbol_named(flow, "state"));
    if (strings_are_known(states) && !values_have_string(states, state) && !state->is_quoted_unseen) {
        Suggester suggester = {.wanted = state->text};
        for (uint32_t index = 0; index < states.count; index++) {
            suggester_offer(&suggester,
                            states.atoms[index]->string ? states.atoms[index]->string->text : NULL);
        }
        Fault fault = {&rule_unmatched_name, NULL, ++flow->last_id, .place = condition->value_place,
                       .suggestion = suggester.best};
        fault_note(flow, fault, "nothing gives %s the state '%s', so this script never runs",
                   table_title(flow, table), state->text);
    }
}

static void check_flag_condition(Flow *flow, const GameDeclaration *condition) {
    Symbol *flag = symbol_named(flow, condition->value.string);
    Values vars = table_raw(flow, flow->game, symbol_named(flow, "vars"));
    if (values_types(read_field(flow, vars, flag, NULL)) == IS_NIL && !flag->is_set_unseen) {
        Fault fault = {&rule_unmatched_name, NULL, ++flow->last_id, .place = condition->value_place,
                       .suggestion =
                           absence_suggestion(flow, &(Absence){.holder = flow->vars, .name = flag})};
        flag->is_explained = true;
        fault_note(flow, fault, "nothing sets '%s' in game.vars, so this script never runs", flag->text);
    }
}

static void check_given_states(Flow *flow, const Table *table) {
    const Entry *entry = table_find(flow, table, symbol_named(flow, "state"));
    for (uint32_t number = 0; entry && number < entry->slot.values.count; number++) {
        const Atom *state = entry->slot.values.atoms[number];
        if (!state->string || state->string->names || state->string->count > 1) {
            continue;
        }
        NearMiss search = {flow, .wanted = state->string->text};
        for (size_t index = 0; index < flow->names[NAMES_STATE].count; index++) {
            near_miss_offer(&search, flow->names[NAMES_STATE].items[index]->text);
        }
        if (search.best) {
            fault_note(
                flow,
                (Fault){&rule_unmatched_name, NULL, state->id, .blame = state, .suggestion = search.best},
                "nothing tests for the state '%s'", state->string->text);
        }
    }
}

void check_conditions(Flow *flow) {
    check_given_states(flow, flow->any_object);
    for (size_t number = 0; number < flow->model->types.count; number++) {
        Table *table = flow->types[number];
        const GameType *type = table->holder->type;
        check_given_states(flow, table);
        for (size_t index = 0; index < type->declarations.count; index++) {
            const GameDeclaration *declaration = &type->declarations.items[index];
            if (declaration->kind == DECLARED_CONDITION && string_equal(declaration->name, "state")) {
                check_state_condition(flow, table, declaration);
            } else if (declaration->kind == DECLARED_CONDITION) {
                check_flag_condition(flow, declaration);
            }
        }
    }
}
