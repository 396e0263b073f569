/* Whether calls fit the scripts' own functions, and handlers the game's calls. */
#include <string.h>

#include "trogc/flow/analysis.h"

/* What handlers are called in other engines, without any "on". */
static const struct {
    const char *habit;
    const char *handler;
} handler_habits[] = {
    {"load", "start"},       {"begin", "start"},       {"setup", "start"},
    {"ready", "start"},      {"create", "init"},       {"awake", "init"},
    {"initialize", "init"},  {"initialise", "init"},   {"tick", "update"},
    {"process", "update"},   {"step", "update"},       {"fixedupdate", "update"},
    {"render", "draw"},      {"paint", "draw"},        {"collision", "collide"},
    {"collided", "collide"}, {"collides", "collide"},  {"collisionenter", "collide"},
    {"overlap", "collide"},  {"receive", "message"},   {"messages", "message"},
    {"final", "stop"},       {"keypressed", "update"},
};

static const LuaNode *parameter_at(const LuaNode *function, size_t position) {
    const LuaNode *parameter = function->child->child;
    for (; parameter && position > 0; position--) {
        parameter = parameter->next;
    }
    return parameter && parameter->local ? parameter : NULL;
}

static bool names_receiver(const LuaNode *parameter) {
    return parameter &&
           (string_equal(parameter->local->name, "self") || string_equal(parameter->local->name, "this"));
}

/* The name under which `function a.name()` or `local function name()` defines it; else NULL. */
static const LuaNode *defined_name(const LuaNode *function) {
    const LuaNode *statement = function->parent;
    bool is_named =
        statement && (statement->kind == LUA_FUNCTION_STATEMENT || statement->kind == LUA_LOCAL_FUNCTION);
    return is_named ? statement->child : NULL;
}

static unsigned annotated_types(const char *text) {
    static const struct {
        const char *word;
        unsigned types;
    } words[] = {{"nil", IS_NIL},          {"boolean", IS_BOOLEAN}, {"number", IS_NUMBER},
                 {"integer", IS_NUMBER},   {"string", IS_STRING},   {"table", IS_TABLE | IS_OBJECT},
                 {"function", IS_FUNCTION}};
    unsigned types = 0;
    for (bool more = true; more; more = *text++ == '|') {
        text += strspn(text, " ");
        size_t length = strcspn(text, "|? \t");
        unsigned found = IS_ANY;
        for (size_t index = 0; index < COUNT_OF(words); index++) {
            found = strlen(words[index].word) == length && strncmp(text, words[index].word, length) == 0
                        ? words[index].types
                        : found;
        }
        text += length;
        types |= found | (*text == '?' ? IS_NIL : 0);
        text += strspn(text, "? \t");
    }
    return types;
}

static void check_annotation(Flow *flow, const LuaNode *function, const char *text, const Call *call) {
    text += strspn(text, " \t");
    size_t length = strcspn(text, "? \t");
    unsigned allowed =
        (text[length] == '?' ? IS_NIL : 0) | annotated_types(text + length + (text[length] == '?'));
    for (const LuaNode *parameter = function->child->child; parameter; parameter = parameter->next) {
        const LuaLocal *local = parameter->local;
        if (!local || strlen(local->name) != length || strncmp(local->name, text, length) != 0) {
            continue;
        }
        Values values = tuple_at(&call->arguments, local->slot);
        unsigned types = values_types(values);
        if (types && !(types & allowed) && !(values.absence && values.absence->is_excused)) {
            fault_note(flow,
                       (Fault){&rule_doubtful_call, call_argument(call, local->slot), .threshold = IF_CERTAIN,
                               .values = values},
                       "'%s' is declared to be %s, but gets %s", local->name, types_title(flow, allowed),
                       types_title(flow, types));
        }
    }
}

/* Those on the lines just above the function. */
static void check_annotations(Flow *flow, const LuaNode *function, const Call *call) {
    const LuaTokens *tokens = &module_of(function)->tree.tokens;
    uint32_t line = tokens->tokens.items[function->parent->first].span.line;
    size_t low = 0;
    for (size_t high = tokens->annotations.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        bool is_above = tokens->annotations.items[middle].span.line < line;
        low = is_above ? middle + 1 : low;
        high = is_above ? high : middle;
    }
    uint32_t code_line =
        function->parent->first > 0 ? tokens->tokens.items[function->parent->first - 1].span.line : 0;
    size_t first = low;
    for (; first > 0 && tokens->annotations.items[first - 1].span.line > code_line; first--) {
        if (string_starts_with(tokens->annotations.items[first - 1].text, "overload")) {
            return;
        }
    }
    for (; first < low; first++) {
        if (string_starts_with(tokens->annotations.items[first].text, "param ")) {
            check_annotation(flow, function, tokens->annotations.items[first].text + strlen("param "), call);
        }
    }
}

static bool has_stray_colon(const LuaNode *function, const Call *call, size_t count) {
    const LuaNode *first = parameter_at(function, 0);
    const Atom *receiver = values_sole(tuple_at(&call->arguments, 0), ATOM_TABLE);
    if (!call->has_colon || !first || names_receiver(first) || first->local->name[0] == '_' || !receiver ||
        receiver->table->holder || !values_are_empty(receiver->table->metatable.values) || count < 2) {
        return false;
    }
    bool has_too_many = count > function->function->parameter_count && !function->function->is_vararg;
    bool is_own_name = string_equal(first->local->name, defined_name(function)->child->token->text);
    return has_too_many || (!first->local->indexed && !is_own_name &&
                            count < function->function->parameter_count + 1 && first->local->is_used);
}

static bool lacks_colon(const LuaNode *function, const Call *call, size_t count) {
    unsigned first = values_types(tuple_at(&call->arguments, 0));
    const LuaNode *receiver = parameter_at(function, 0);
    bool is_dotted = !call->has_colon && call->node->child->kind == LUA_INDEX;
    if (!is_dotted || !names_receiver(receiver) || first == 0 ||
        count >= function->function->parameter_count) {
        return false;
    }
    return !(first & (IS_TABLE | IS_OBJECT)) && (count > 0 || receiver->local->indexed);
}

void check_signature(Flow *flow, const Atom *closure, const Call *call) {
    const LuaNode *function = closure->node;
    const LuaNode *name = defined_name(function);
    if (!name || symbol_of(flow, name) != symbol_of(flow, call->node)) {
        return;
    }
    size_t count = call_written_count(call);
    size_t most = function->function->parameter_count;
    Fault fault = {&rule_doubtful_call, call->node, .threshold = IF_ALWAYS,
                   .values = values_of(closure->alone)};
    if (lacks_colon(function, call, count)) {
        fault.hint = "call it with a colon, or pass the object first";
        fault_note(flow, fault, "'%s' takes self first, and does not get it", name->token->text);
    } else if (name->kind == LUA_INDEX && has_stray_colon(function, call, count)) {
        fault.hint = "write a dot in place of the colon";
        fault_note(flow, fault, "'%s' takes no self, so the colon shifts its arguments by one",
                   name->token->text);
    } else if (count > most && !function->function->is_vararg && lua_function_body(function)->child &&
               !(call->has_colon && count == 1) && !script_api_find("handler", name->token->text)) {
        fault.node = call_argument(call, most);
        fault_note(flow, fault, "'%s' takes %zu argument%s, and ignores this one", name->token->text, most,
                   most == 1 ? "" : "s");
    } else {
        check_annotations(flow, function, call);
    }
}

static bool returns_a_value(const LuaNode *function) {
    for (const LuaNode *node = function; node; node = lua_next_node(node, function)) {
        if (node->kind == LUA_RETURN && node->child) {
            return true;
        }
    }
    return false;
}

void check_result(Flow *flow, const LuaNode *call, Values callee, Values result) {
    const LuaNode *user = call->parent;
    bool is_used = user->kind == LUA_PAIR || user->kind == LUA_IF || user->kind == LUA_WHILE ||
                   (user->kind == LUA_LIST && user->parent->kind == LUA_ASSIGNMENT) ||
                   ((user->kind == LUA_CALL || user->kind == LUA_METHOD_CALL) && user->child != call &&
                    !script_api_find("_G", user->token->text));
    if (!is_checking(flow) || !is_used || values_types(result) != IS_NIL) {
        return;
    }
    const Atom *closure = values_sole(callee, ATOM_CLOSURE);
    const Atom *built_in = values_sole(callee, ATOM_BUILT_IN);
    bool is_named = closure && (defined_name(closure->node) || call->child->kind == LUA_INDEX) &&
                    !module_of(call)->is_portable;
    if (built_in ? !built_in->standard && built_in->member->results.count == 0
                 : is_named && lua_function_body(closure->node)->child && !returns_a_value(closure->node)) {
        Fault fault = {&rule_doubtful_call, call, .threshold = IF_ALWAYS,
                       .values = closure ? callee : NOTHING,
                       .hint = user->kind == LUA_IF || user->kind == LUA_WHILE
                                   ? NULL
                                   : "to pass the function itself, leave out the parentheses"};
        fault_note(flow, fault, "this function gives no result, so the call's value is nil");
    }
}

static bool is_mentioned_again(const LuaNode *condition) {
    const LuaNode *statement = condition;
    while (statement->parent->kind != LUA_BLOCK) {
        statement = statement->parent;
    }
    /* After `if not f then return end`, the call comes later in the block. */
    const LuaNode *block = statement->parent;
    const Token *tokens = module_of(condition)->tree.tokens.tokens.items;
    bool is_guard = condition->parent->kind == LUA_UNARY;
    for (uint32_t index = condition->end; index < (is_guard ? block : statement)->end; index++) {
        if (tokens[index].kind == TOKEN_NAME && string_equal(tokens[index].text, condition->token->text)) {
            return true;
        }
    }
    return false;
}

static bool gives_an_answer(const LuaNode *function) {
    const LuaNode *last = lua_function_body(function)->child;
    while (last && last->next) {
        last = last->next;
    }
    return last && last->kind == LUA_RETURN && last->child;
}

static void check_uncalled(Flow *flow, const LuaNode *condition, Values values) {
    while (condition->kind == LUA_AND || condition->kind == LUA_OR) {
        condition = condition->child->next;
    }
    const Atom *closure = values_sole(values, ATOM_CLOSURE);
    const Atom *built_in = values_sole(values, ATOM_BUILT_IN);
    const LuaNode *name = closure ? defined_name(closure->node) : NULL;
    const char *called = name && gives_an_answer(closure->node) ? name->token->text : NULL;
    if (built_in && !built_in->standard && script_api_value(built_in->member->results, API_BOOLEAN)) {
        called = built_in->member->name;
    }
    bool is_read = condition->kind == LUA_INDEX ||
                   (condition->kind == LUA_NAME && !(condition->local && condition->local->reassigned));
    bool is_duck =
        condition->kind == LUA_INDEX && closure &&
        !string_equal(condition->child->token->text, name && name->child ? name->child->token->text : NULL);
    if (is_read && !is_duck && string_equal(called, condition->token->text) &&
        !is_mentioned_again(condition)) {
        fault_note(flow,
                   (Fault){&rule_doubtful_call, condition, .threshold = IF_ALWAYS, .values = values,
                           .hint = "add the parentheses that call it"},
                   "'%s' is a function, which always counts as true", called);
    }
}

void check_condition(Flow *flow, const LuaNode *condition, Values values) {
    if (is_checking(flow) && values_types(values_truthy(values)) == IS_FUNCTION) {
        check_uncalled(flow, condition, values);
    }
    for (uint32_t index = 0; is_checking(flow) && index < values.count; index++) {
        const Atom *atom = values.atoms[index];
        if (atom->declaration && atom->string && string_equal_ignoring_case(atom->string->text, "false")) {
            fault_note(flow,
                       (Fault){&rule_doubtful_value, condition, atom->id, .blame = atom,
                               .hint = "write false, without quotes"},
                       "this is a string, which always counts as true");
        }
    }
}

static const char *meant_handler(Flow *flow, const char *name) {
    char plain[32] = "";
    size_t length = 0;
    for (; *name && length + 1 < sizeof plain; name++) {
        plain[length] = char_to_lower(*name);
        length += *name != '_';
    }
    plain[length] = '\0';
    const char *word = plain + (string_starts_with(plain, "on") ? 2 : 0);
    const ApiMember *handler = script_api_built_in(flow->model->edition, "handler", word);
    for (size_t index = 0; !handler && index < COUNT_OF(handler_habits); index++) {
        if (string_equal(word, handler_habits[index].habit)) {
            return handler_habits[index].handler;
        }
    }
    NearMiss search = {flow, .wanted = word};
    for (size_t index = 0; !handler && strlen(word) > 4 && index < script_api_count(); index++) {
        if (string_equal(script_api_at(index)->owner, "handler") &&
            script_api_at(index)->since <= flow->model->edition) {
            near_miss_offer(&search, script_api_at(index)->name);
        }
    }
    return handler ? handler->name : search.best;
}

static void check_parameters(Flow *flow, const ApiMember *handler, const LuaNode *function) {
    for (const LuaNode *parameter = function->child->child; parameter; parameter = parameter->next) {
        const LuaLocal *local = parameter->local;
        for (size_t index = 0; local && local->is_used && index < handler->parameters.count; index++) {
            if (index != local->slot && string_equal(local->name, handler->parameters.items[index].name)) {
                const char *given = local->slot < handler->parameters.count
                                        ? handler->parameters.items[local->slot].name
                                        : "nothing";
                Fault fault = {&rule_doubtful_call, parameter, 1,
                               .hint =
                                   function->function->is_method ? "the colon already declares self" : NULL};
                fault_note(flow, fault, "`%s` gets %s in this place; '%s' is its parameter %zu",
                           handler->name, given, local->name, index + 1);
                return;
            }
        }
    }
}

void check_handlers(Flow *flow, Table *holder, Table *script) {
    for (const Entry *entry = script->entries; entry; entry = entry->next) {
        const Atom *closure = values_sole(entry->slot.values, ATOM_CLOSURE);
        Symbol *name = entry->name;
        if (!closure || !entry->node) {
            continue;
        }
        const ApiMember *handler = script_api_built_in(flow->model->edition, "handler", name->text);
        bool is_used = entry->is_read || name->is_read_unseen || name->is_read_on_objects ||
                       script->is_walked || script->atom.has_escaped;
        const char *meant = handler || is_used ? NULL : meant_handler(flow, name->text);
        const Entry *rival = meant ? table_find(flow, script, symbol_named(flow, meant)) : NULL;
        if (meant && !(rival && rival->slot.is_assigned)) {
            fault_note(
                flow,
                (Fault){&rule_misspelt_handler, entry->node, node_id(closure->node), .suggestion = meant},
                "'%s' is not a handler, so the game will not call it", name->text);
        } else if (handler) {
            check_parameters(flow, handler, closure->node);
        }
        bool may_collide =
            holder->holder->has_collider || flow->any_object->holder->has_collider || !holder->holder->type;
        bool needs_collider =
            handler && (string_equal(name->text, "collide") || string_equal(name->text, "hit"));
        if (needs_collider && (may_collide || !values_are_empty(script->metatable.values))) {
            fault_acquit(flow, entry->node, node_id(closure->node));
        } else if (needs_collider) {
            fault_note(flow,
                       (Fault){&rule_idle_handler, entry->node, node_id(closure->node),
                               .hint = "give the object a `collider`"},
                       "%s has no collider, so this never runs", table_title(flow, holder));
        }
    }
}
