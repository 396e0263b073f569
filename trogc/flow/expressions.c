/* The values of expressions, and what a condition shows about an object. */
#include "trogc/flow/analysis.h"

enum {
    LONGEST_BLIND_CONDITION = 40 /* tokens */
};

void node_visit(Flow *flow, const LuaNode *node) {
    NodeFacts *facts = facts_of(node);
    facts->is_reached = true;
    facts->visits += is_checking(flow) && !flow->frame->context->situation.is_protected;
    flow_spend(flow, 1);
}

Slot *local_slot(const Flow *flow, const LuaLocal *local) {
    const Context *context = flow->frame->context;
    while (context->closure->node->function != local->owner) {
        context = context->closure->outer;
    }
    return &context->locals[local->slot];
}

Values read_local(Flow *flow, const LuaLocal *local) {
    for (Narrowing *known = flow->frame->narrowings; known; known = known->earlier) {
        flow_spend(flow, 1);
        if (known->local == local) {
            return slot_read(flow, &known->slot);
        }
    }
    return slot_read(flow, local_slot(flow, local));
}

static Values checked_read(Flow *flow, const LuaNode *node, Values values) {
    if (is_checking(flow) && values.absence && values.absence->node == node) {
        check_absence(flow, values.absence, false);
    }
    return values;
}

static Values evaluate_name(Flow *flow, const LuaNode *node) {
    if (node->local) {
        return read_local(flow, node->local);
    }
    if (module_of(node)->has_own_globals) {
        return ANYTHING;
    }
    return checked_read(flow, node,
                        read_field(flow, values_of(&flow->globals->atom), symbol_of(flow, node), node));
}

static bool gives_several(const LuaNode *node) {
    return node->kind == LUA_CALL || node->kind == LUA_METHOD_CALL || node->kind == LUA_VARARG;
}

static void fill_pair(Flow *flow, Table *table, const LuaNode *pair) {
    const LuaNode *key = pair->child;
    Values keys = flow_evaluate(flow, key);
    Values values = flow_evaluate(flow, key->next);
    write_index(flow, values_of(&table->atom), keys, values, NULL);
    if (key->kind == LUA_KEY) {
        table_entry(flow, table, symbol_of(flow, key))->is_initial = true;
    }
}

/* A longer constructor is taken for a list, whose items are all alike. */
static void make_places(Flow *flow, Table *table, const LuaNode *node) {
    uint32_t count = 0;
    for (const LuaNode *item = node->child; item && count <= TUPLE_WIDTH; item = item->next) {
        count += item->kind != LUA_PAIR;
    }
    if (!table->places && count > 1 && count <= TUPLE_WIDTH) {
        table->places = flow_allocate(flow, count, sizeof(Slot));
        table->place_count = count;
    }
}

static Values evaluate_table(Flow *flow, const LuaNode *node) {
    Table *table = table_at(flow, node);
    uint32_t place = 0;
    make_places(flow, table, node);
    for (const LuaNode *item = node->child; item; item = item->next) {
        if (item->kind == LUA_PAIR) {
            fill_pair(flow, table, item);
        } else if (item->next || !gives_several(item)) {
            table_put_place(flow, table, place++, flow_evaluate(flow, item));
        } else {
            Tuple items = {0};
            flow_evaluate_list(flow, item, &items);
            for (uint32_t index = 0; index <= items.count; index++) {
                table_put_item(flow, table, ONLY(MAY_BE_NUMBER), tuple_at(&items, index));
            }
        }
    }
    return values_of(&table->atom);
}

static Values first_vararg(Flow *flow) {
    TupleSlot *varargs = &flow->frame->context->varargs;
    Values rest = slot_read(flow, &varargs->rest);
    return varargs->count > 0 ? varargs->items[0] : rest;
}

static Values evaluate_operand(Flow *flow, const LuaNode *node) {
    switch (node->kind) {
    case LUA_NIL:
        return ONLY(MAY_BE_NIL);
    case LUA_TRUE:
        return ONLY(MAY_BE_TRUE);
    case LUA_FALSE:
        return ONLY(MAY_BE_FALSE);
    case LUA_NUMERAL:
    case LUA_STRING:
    case LUA_KEY:
        return constant_of(flow, node);
    case LUA_VARARG:
        return first_vararg(flow);
    case LUA_NAME:
        return evaluate_name(flow, node);
    case LUA_FUNCTION:
        return closure_at(flow, node);
    case LUA_TABLE:
        return evaluate_table(flow, node);
    case LUA_PARENTHESES:
        return flow_evaluate(flow, node->child);
    case LUA_UNARY:
        return operate_unary(flow, node, flow_evaluate(flow, node->child));
    default:
        return ANYTHING;
    }
}

/* In `text.sub(1, 3)` Lua takes the 1 for the text, and says nothing. */
static void check_string_method(Flow *flow, const LuaNode *node, Values base) {
    const LuaNode *first = node->parent->kind == LUA_CALL && node->parent->child == node ? node->next : NULL;
    const char *name = node->token->text;
    if (first && first->kind == LUA_NUMERAL && is_spelt(node) && values_types(base) & IS_STRING &&
        !(values_types(base) & (IS_TABLE | IS_OBJECT)) && !string_equal(name, "char")) {
        Fault fault = {&rule_doubtful_call, node, .threshold = IF_ALWAYS,
                       .hint = "write ':' in place of '.'"};
        fault_note(flow, fault, "'%s' is called with a dot, so it does not get %s", name,
                   node_title(flow, node->child));
    }
}

static Values evaluate_index(Flow *flow, const LuaNode *node, Values base) {
    const LuaNode *key = node->child->next;
    Values keys = flow_evaluate(flow, key);
    fault_unless(flow, node->child, base, IS_TABLE | IS_OBJECT | IS_STRING, "it is indexed");
    list_vars(flow, base, keys, key);
    check_optional_var(flow, base, node);
    check_string_method(flow, node, base);
    if (key->kind != LUA_KEY) {
        check_keys(flow, base, keys, node);
    }
    return checked_read(flow, node, read_index(flow, base, keys, node));
}

static bool may_be_called(Flow *flow, Values callee) {
    for (uint32_t index = 0; index < callee.count; index++) {
        Table *table = callee.atoms[index]->kind == ATOM_TABLE ? callee.atoms[index]->table : NULL;
        if (table &&
            (table_is_open(flow, table) || !values_are_empty(metamethod_of(flow, table, "__call")))) {
            return true;
        }
    }
    return false;
}

void check_callee(Flow *flow, const LuaNode *node, Values callee, const char *need) {
    if (is_checking(flow) && !may_be_called(flow, callee)) {
        fault_unless(flow, node, callee, IS_FUNCTION, need);
    }
}

static Tuple evaluate_call(Flow *flow, const LuaNode *node, Values callee) {
    Call call = call_at(flow, node);
    call.is_written = true;
    flow_evaluate_list(flow, node->child->next, &call.arguments);
    check_callee(flow, node->child, callee, "it is called");
    const Atom *closure = values_sole(callee, ATOM_CLOSURE);
    facts_of(node)->callee = closure ? closure->node : NULL;
    Tuple results = call_values(flow, callee, &call);
    check_result(flow, node, callee, tuple_at(&results, 0));
    return results;
}

/* Each table that may be the receiver gets a call of its own, so that a method sees only its own class. */
static Tuple evaluate_method_call(Flow *flow, const LuaNode *node, Values receivers) {
    const LuaNode *key = node->child->next;
    node_visit(flow, key);
    Call call = call_at(flow, node);
    call.is_written = true;
    call.has_colon = true;
    tuple_push(flow, &call.arguments, receivers);
    flow_evaluate_list(flow, key->next, &call.arguments);
    fault_unless(flow, node->child, receivers, IS_TABLE | IS_OBJECT | IS_STRING, "a method of it is called");
    Values all = checked_read(flow, node, read_field(flow, receivers, symbol_of(flow, key), node));
    check_callee(flow, node, all, "it is called");
    if (all.count <= 1 || receivers.count <= 1 || values_types(receivers) & IS_STRING) {
        return call_values(flow, all, &call);
    }
    Tuple results = {0};
    for (uint32_t index = 0; index < receivers.count; index++) {
        call.is_inexact = true;
        call.receiver = receivers.atoms[index];
        call.arguments.items[0] = values_of(call.receiver);
        Tuple more =
            call_values(flow, read_field(flow, values_of(call.receiver), symbol_of(flow, key), node), &call);
        tuple_join(flow, &results, &more);
    }
    return results;
}

static Tuple evaluate_any_call(Flow *flow, const LuaNode *node, Values left) {
    return node->kind == LUA_CALL ? evaluate_call(flow, node, left) : evaluate_method_call(flow, node, left);
}

static Values first_result(Flow *flow, const LuaNode *node, Values left) {
    Tuple results = evaluate_any_call(flow, node, left);
    return tuple_at(&results, 0);
}

static bool is_blind_to(Flow *flow, const LuaNode *name) {
    const LuaNode *path = name;
    while (path->parent->kind == LUA_INDEX && path->parent->child == path) {
        path = path->parent;
    }
    bool is_called = path->parent->kind == LUA_CALL && path->parent->child == path;
    if (!name->local) {
        return is_called && (path->next || script_api_find("_G", name->token->text));
    }
    return is_called
               ? path->next != NULL
               : values_sole(local_slot(flow, name->local)->values, ATOM_TABLE) == &flow->any_object->atom;
}

bool may_tell_callers_apart(Flow *flow, const LuaNode *condition) {
    if (condition->end - condition->first > LONGEST_BLIND_CONDITION) {
        return true;
    }
    for (const LuaNode *node = condition; node; node = lua_next_node(node, condition)) {
        if (node->kind == LUA_FUNCTION || node->kind == LUA_VARARG ||
            (node->kind == LUA_NAME && !is_blind_to(flow, node))) {
            return true;
        }
    }
    return false;
}

static Values evaluate_logical(Flow *flow, const LuaNode *node, Values left) {
    bool is_and = node->kind == LUA_AND;
    Values kept = is_and ? values_falsy(left) : values_truthy(left);
    Values passed = is_and ? values_truthy(left) : values_falsy(left);
    if (is_and) {
        check_condition(flow, node->child, left);
    }
    if (values_are_empty(passed) && !flow->takes_every_branch) {
        return kept;
    }
    Frame before = *flow->frame;
    flow->frame->conditions += !values_are_empty(kept) && may_tell_callers_apart(flow, node->child);
    flow_narrow(flow, node->child, is_and);
    Values right = flow_evaluate(flow, node->child->next);
    *flow->frame = before;
    return values_join(flow, kept, right);
}

static Values evaluate_link(Flow *flow, const LuaNode *node, Values left) {
    switch (node->kind) {
    case LUA_INDEX:
        return evaluate_index(flow, node, left);
    case LUA_BINARY: {
        Values right = flow_evaluate(flow, node->child->next);
        Values result = operate_binary(flow, node, left, right);
        return node->token->text[0] == '.' ? trail_of_concatenation(flow, node, result, left, right) : result;
    }
    case LUA_AND:
    case LUA_OR:
        return evaluate_logical(flow, node, left);
    default:
        return first_result(flow, node, left);
    }
}

Values flow_evaluate(Flow *flow, const LuaNode *node) {
    flow->depth++;
    const LuaNode *link = lua_chain_start(node);
    node_visit(flow, link);
    Values values = evaluate_operand(flow, link);
    while (link != node) {
        link = link->parent;
        node_visit(flow, link);
        values = evaluate_link(flow, link, values);
    }
    flow->depth--;
    return values;
}

void flow_evaluate_list(Flow *flow, const LuaNode *first, Tuple *tuple) {
    tuple->rest = ONLY(MAY_BE_NIL);
    for (const LuaNode *node = first; node; node = node->next) {
        if (node->next || !gives_several(node)) {
            tuple_push(flow, tuple, flow_evaluate(flow, node));
            continue;
        }
        flow->depth++;
        node_visit(flow, node);
        Tuple more = node->kind == LUA_VARARG
                         ? tuple_slot_read(flow, &flow->frame->context->varargs)
                         : evaluate_any_call(flow, node, flow_evaluate(flow, node->child));
        flow->depth--;
        tuple_append(flow, tuple, &more, 0);
    }
}

/* Within a helper such as `function is_hero(object) return object.name == "hero" end`, `parameter` stands for
 * the caller's `argument`. */
typedef struct {
    const LuaLocal *parameter;
    const LuaLocal *argument;
    int depth;
} Inlining;

static void narrow_to(Flow *flow, const LuaLocal *local, Values values) {
    Narrowing *known = NEW(flow, Narrowing);
    *known = (Narrowing){local, {.values = values}, flow->frame->narrowings};
    flow->frame->narrowings = known;
}

static void narrow_to_absent(Flow *flow, const LuaNode *name, uint32_t flags, Inlining inlining) {
    if (name->kind == LUA_NAME && name->local && !name->local->reassigned && name->local->indexed &&
        !inlining.parameter) {
        narrow_to(flow, name->local, ONLY(values_falsy(read_local(flow, name->local)).flags & flags));
    }
}

static void narrow_object(Flow *flow, const LuaNode *index, const LuaNode *literal, Inlining inlining) {
    if (index->kind != LUA_INDEX || literal->kind != LUA_STRING || index->child->kind != LUA_NAME ||
        index->child->next->kind != LUA_KEY) {
        return;
    }
    const LuaLocal *local = index->child->local;
    if (inlining.parameter) {
        local = local == inlining.parameter ? inlining.argument : NULL;
    }
    const ApiMember *member = symbol_of(flow, index)->member;
    ApiNaming naming = member && member->results.count > 0 ? member->results.items[0].names : NAMES_NOTHING;
    if (!local || local->reassigned || (naming != NAMES_TYPE && naming != NAMES_PLACEMENT)) {
        return;
    }
    Values before = read_local(flow, local);
    Values after = {before.flags, .trail = before.trail};
    for (uint32_t number = 0; number < before.count; number++) {
        Values each = values_of(before.atoms[number]);
        if (before.atoms[number] == &flow->any_object->atom) {
            Values name = constant_of(flow, literal);
            each = naming == NAMES_TYPE ? objects_of_type(flow, name) : objects_named(flow, name);
        }
        after = values_join(flow, after, each);
    }
    narrow_to(flow, local, after);
}

/* `other:is("Enemy")` parts that type and those derived from it from the rest. */
static void narrow_to_base(Flow *flow, const LuaNode *call, bool holds, Inlining inlining) {
    const LuaNode *method = call->child->next;
    const LuaLocal *local = call->child->kind == LUA_NAME ? call->child->local : NULL;
    if (inlining.parameter) {
        local = local == inlining.parameter ? inlining.argument : NULL;
    }
    if (!local || local->reassigned || !method->next || method->next->kind != LUA_STRING ||
        !string_equal(method->token->text, "is") ||
        !script_api_built_in(flow->model->edition, "object", "is")) {
        return;
    }
    Values family = objects_of_type_or_derived(flow, constant_of(flow, method->next));
    Values before = read_local(flow, local);
    Values after = {before.flags, .trail = before.trail};
    for (uint32_t number = 0; number < before.count; number++) {
        Atom *atom = before.atoms[number];
        const Table *object = holder_in(atom);
        bool is_of_family = false;
        for (uint32_t index = 0; index < family.count; index++) {
            is_of_family |= family.atoms[index] == atom;
        }
        if (object == flow->any_object) {
            after = values_join(flow, after, holds ? family : values_of(atom));
        } else if (!object || is_of_family == holds) {
            after = values_join(flow, after, values_of(atom));
        }
    }
    narrow_to(flow, local, after);
}

static void narrow_within(Flow *flow, const LuaNode *node, bool holds, Inlining inlining) {
    if (inlining.depth++ > 6) {
        return;
    }
    const char *symbol = node->token->text;
    if (node->kind == LUA_PARENTHESES || (node->kind == LUA_UNARY && string_equal(symbol, "not"))) {
        narrow_within(flow, node->child, holds == (node->kind == LUA_PARENTHESES), inlining);
    } else if (node->kind == (holds ? LUA_AND : LUA_OR)) {
        narrow_within(flow, node->child, holds, inlining);
        narrow_within(flow, node->child->next, holds, inlining);
    } else if (node->kind == LUA_BINARY && string_equal(symbol, holds ? "==" : "~=")) {
        narrow_object(flow, node->child, node->child->next, inlining);
        if (node->child->next->kind == LUA_NIL) {
            narrow_to_absent(flow, node->child, MAY_BE_NIL, inlining);
        }
    } else if (node->kind == LUA_METHOD_CALL) {
        narrow_to_base(flow, node, holds, inlining);
    } else if (!holds && node->kind == LUA_NAME) {
        narrow_to_absent(flow, node, MAY_BE_NIL | MAY_BE_FALSE, inlining);
    } else if (node->kind == LUA_CALL && facts_of(node)->callee && !inlining.parameter) {
        const LuaNode *argument = node->child->next;
        const LuaNode *parameter = facts_of(node)->callee->child->child;
        const LuaNode *statement = lua_function_body(facts_of(node)->callee)->child;
        if (argument && argument->kind == LUA_NAME && parameter && parameter->local && statement &&
            statement->kind == LUA_RETURN && statement->child) {
            narrow_within(flow, statement->child, holds,
                          (Inlining){parameter->local, argument->local, inlining.depth});
        }
    }
}

void flow_narrow(Flow *flow, const LuaNode *condition, bool holds) {
    narrow_within(flow, condition, holds, (Inlining){0});
}
