/* Fields, flags and states that one side sets and the other reads. */
#include <string.h>

#include "trogc/flow/analysis.h"
#include "trogc/flow/data.h"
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
                facts_of(node->local->declaration)->is_probed |=
                    !lua_is_target(node) && (lua_is_probed(node) || node->parent->kind == LUA_RETURN);
            } else if (node->kind == LUA_KEY || node->kind == LUA_STRING || is_global) {
                Symbol *name = symbol_of(flow, node);
                name->count++;
                name->is_quoted |= node->kind == LUA_STRING;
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
    NearMiss search = {flow, absence->name->text, .heeds_forms = true};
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
    const Entry *var = table == flow->game ? table_find(flow, flow->vars, absence->name) : NULL;
    if (var && var->slot.is_assigned) {
        fault.suggestion = FLOW_FORMAT(flow, "game.vars.%s", name);
    }
    if (table == flow->strings && node->child && !string_equal(node->child->token->text, "string")) {
        fault.threshold = IF_CERTAIN;
        if (!lua_is_probed(node) && !(module_of(node)->is_portable && flow->frame->conditions > 0)) {
            fault_note(flow, fault, "%s is a string, and strings have no '%s'", node_title(flow, node->child),
                       name);
        }
        return;
    }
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

bool is_passed_on(const LuaNode *node) {
    const LuaNode *parent = node->parent;
    if (parent->kind == LUA_LIST) {
        const LuaNode *target = parent->parent->child->child;
        for (const LuaNode *value = parent->child; target && value != node; value = value->next) {
            target = target->next;
        }
        return target && (target->kind == LUA_INDEX ||
                          (target->local && !facts_of(target->local->declaration)->is_probed));
    }
    bool is_converted = parent->kind == LUA_CALL && string_equal(parent->token->text, "tonumber");
    return parent->kind != LUA_RETURN && !is_converted && !lua_is_probed(node);
}

static bool entry_is_read(const Table *table, const Entry *entry);

/* A field that the table is given from its beginning and that nothing reads: the other half of a renaming. */
static const char *orphan_in(Flow *flow, const Table *table) {
    for (const Entry *entry = table->is_walked ? NULL : table->entries; entry && flow->comparisons_left-- > 0;
         entry = entry->next) {
        const Values *values = &entry->slot.values;
        bool is_placed = entry->is_placed && !entry->name->member;
        if ((entry->is_initial || is_placed) && !entry_is_read(table, entry) &&
            !(values_types(*values) & IS_FUNCTION)) {
            return entry->name->text;
        }
    }
    return NULL;
}

/* A field that nothing reads, and whose name holds this one or is a part of it. */
static const char *unread_relative(Flow *flow, const Table *table, const char *name) {
    for (const Entry *entry = table->is_walked ? NULL : table->entries; entry && flow->comparisons_left-- > 0;
         entry = entry->next) {
        const char *other = entry->name->text;
        if (entry->slot.is_assigned && !entry->name->member && !entry_is_read(table, entry) &&
            strlen(other) > 3 && strlen(name) > 3 && (strstr(other, name) || strstr(name, other))) {
            return other;
        }
    }
    return NULL;
}

/* As in `other.kind == "Hero"`. */
static const char *member_compared(Flow *flow, const LuaNode *node) {
    const LuaNode *other = node->parent->kind == LUA_BINARY ? node->next : NULL;
    if (!other || other->kind != LUA_STRING) {
        return NULL;
    }
    uint32_t names = symbol_of(flow, other)->names;
    return names & 1U << NAMES_STATE ? "state" : (names & 1U << NAMES_TYPE ? "type" : NULL);
}

static const char *guess_meaning(Flow *flow, const Absence *absence, bool is_unheard_of) {
    const Table *table = absence->holder;
    const LuaNode *node = absence->node;
    const char *meant = absence_suggestion(flow, absence);
    if (meant || !is_unheard_of || module_of(node)->is_portable) {
        return meant;
    }
    meant = is_object(table) ? member_compared(flow, node) : NULL;
    meant = meant || has_default(node) ? meant : unread_relative(flow, table, absence->name->text);
    const Entry *entry = table_find(flow, table, absence->name);
    return meant || !is_passed_on(node) || (entry && entry->is_looked_up) ? meant : orphan_in(flow, table);
}

void check_absence(Flow *flow, const Absence *absence, bool is_needed) {
    const Table *table = absence->holder;
    const LuaNode *node = absence->node;
    if (!is_checking(flow) || absence->is_excused) {
        return;
    }
    if (table->data) {
        check_data_absence(flow, absence);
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
    const Slot *elsewhere = absence->name->on_objects;
    bool is_unheard_of =
        table->holder ? !(elsewhere && elsewhere->is_assigned) : !absence->name->is_stored_anywhere;
    const char *suggestion = guess_meaning(flow, absence, is_unheard_of);
    bool is_flag = table == flow->vars && !has_default(node);
    /* Tables of options are asked for what they lack all the time. */
    bool is_shared =
        table->holder || table == flow->vars || table == flow->tile_vars || is_module_table(table);
    bool is_import =
        is_module_table(table) && module_of(table->atom.node) != module_of(node) && is_passed_on(node);
    bool is_stale = ((is_needed && is_shared) || is_import) && is_unheard_of;
    bool is_suspect =
        is_flag || is_stale || (suggestion && (is_shared || !absence->name->is_stored_anywhere));
    Fault fault = {&rule_unset_field, node, .threshold = IF_ALWAYS, .suggestion = suggestion,
                   .only_concurs = !is_suspect};
    fault_note(flow, fault, "nothing sets '%s' in %s, so it is always nil", absence->name->text,
               table_title(flow, table));
}

bool fails_on_nil(const LuaNode *node) {
    const LuaNode *parent = node->parent;
    const char *symbol = parent->token->text;
    if (parent->kind == LUA_BINARY || parent->kind == LUA_UNARY) {
        return !string_equal(symbol, "==") && !string_equal(symbol, "~=") && !string_equal(symbol, "not");
    }
    return is_indexed(node);
}

void check_optional_var(Flow *flow, Values base, const LuaNode *node) {
    const Atom *atom = is_checking(flow) && is_spelt(node) ? values_sole(base, ATOM_TABLE) : NULL;
    Symbol *name = atom && atom->table->holder ? symbol_of(flow, node) : NULL;
    const Entry *entry = name && !name->member ? table_find(flow, atom->table, name) : NULL;
    if (!entry || !entry->is_placed || entry->is_initial ||
        entry->full_scenes == atom->table->holder->placing_scenes || !fails_on_nil(node) ||
        !way_is_sure(flow)) {
        return;
    }
    const Entry *shared = table_find(flow, flow->any_object, name);
    bool may_be_set = entry->is_set_by_script || (shared && shared->is_set_by_script) ||
                      table_raw(flow, atom->table, name).flags & MAY_BE_ANYTHING ||
                      atom->table->computed.is_assigned || flow->any_object->computed.is_assigned ||
                      atom->table->metatable.is_assigned;
    if (!may_be_set) {
        Fault fault = {&rule_unset_field, node, .threshold = IF_FOUND,
                       .hint = "give the var a default in the object's file"};
        fault_note(flow, fault, "only some placements of %s set '%s', and this fails for the others",
                   table_title(flow, atom->table), name->text);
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
    Suggester loose = {.wanted = name};
    /* A library is full of names that one game does not use. */
    bool is_game_data = table->holder || table == flow->vars || table == flow->tile_vars;
    bool may_miss_a_set_one = is_game_data || (!unread->is_initial && unread->name->count == 1 &&
                                               !(values_types(unread->slot.values) & IS_FUNCTION) &&
                                               unread->node && is_set_in_function(unread->node));
    for (const Entry *entry = table->entries; entry && flow->comparisons_left > 0; entry = entry->next) {
        bool is_declared_twin = entry->is_initial && unread->declaration && unread->declaration->scene;
        bool is_wanted = entry_is_read(table, entry) &&
                         (may_miss_a_set_one || (!entry->slot.is_assigned && entry->is_read));
        search.heeds_forms =
            !entry->slot.is_assigned ||
            (entry->declaration && values_types(entry->slot.values) & values_types(unread->slot.values));
        if (is_wanted || is_declared_twin) {
            near_miss_offer(&search, entry->name->text);
        }
        /* Where the table lacks what is called, a looser likeness will do. */
        if (entry->is_called && !entry->slot.is_assigned &&
            values_types(unread->slot.values) == IS_FUNCTION) {
            suggester_offer(&loose, entry->name->text);
        }
    }
    for (size_t index = 0; table->holder && index < flow->object_keys.count && flow->comparisons_left > 0;
         index++) {
        if (flow->object_keys.items[index]->is_read_on_objects) {
            search.heeds_forms = false;
            near_miss_offer(&search, flow->object_keys.items[index]->text);
        }
    }
    return search.best ? search.best : loose.best;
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
    const ApiMember *library = table->library ? script_api_find("_G", table->library) : NULL;
    /* The game takes no notice of a new field in `camera`. */
    bool is_idle = !is_seen && library && library->help && !(values_types(entry->slot.values) & IS_FUNCTION);
    if (!meant && !is_idle) {
        fault_acquit(flow, node, subject);
    } else if (!meant || !symbol_named(flow, meant)->is_explained) {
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

/* Whether one of its scripts gives other objects the state, in a case that never arises for this one. */
static bool own_script_gives(Flow *flow, const Table *table, const Symbol *state) {
    const GameType *type = table->holder->type;
    Values states = slot_on_objects(flow, symbol_named(flow, "state"))->values;
    for (uint32_t number = 0; number < states.count; number++) {
        const Atom *given = states.atoms[number];
        for (size_t index = 0; given->string == state && given->node && index < type->scripts.count;
             index++) {
            if (module_of(given->node)->script == type->scripts.items[index]) {
                return true;
            }
        }
    }
    return false;
}

static void check_state_condition(Flow *flow, Table *table, const GameDeclaration *condition) {
    Symbol *state = symbol_named(flow, condition->value.string);
    Values states = table_raw(flow, table, symbol_named(flow, "state"));
    if (strings_are_known(states) && !values_have_string(states, state) && !state->is_quoted_unseen &&
        !own_script_gives(flow, table, state)) {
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
