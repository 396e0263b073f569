/* Executing statements. A local holds all that is ever assigned to it, so their order hardly matters and no
 * loop is repeated. What counts is which of them can be reached. Each function here says whether the
 * statement after its own can be. */
#include "trogc/flow/analysis.h"

static void declare(Flow *flow, const LuaNode *names, const Tuple *values) {
    size_t index = 0;
    for (const LuaNode *name = names->child; name; name = name->next, index++) {
        if (name->local) {
            slot_add(flow, local_slot(flow, name->local), tuple_at(values, index));
        }
    }
}

/* What the loop `for key, value in pairs(source)` goes through. */
static Slot *source_of_loop(Flow *flow, const LuaNode *loop) {
    uint64_t key = pair_key(flow->frame->context->id, node_id(loop));
    Slot *source = int_map_get(&flow->made, key);
    if (!source) {
        source = NEW(flow, Slot);
        flow_put(flow, &flow->made, key, source);
    }
    return source;
}

/* The tables that `target[key] = value` copies from, if it is in such a loop. Classes, mixins and defaults
 * are made in this way, and it would not do for every key to get every value. */
static Values copied_tables(Flow *flow, const LuaNode *target) {
    const LuaNode *key = target->child->next;
    const LuaNode *value =
        target->parent->kind == LUA_LIST && !target->parent->child->next ? target->parent->next->child : key;
    if (key->kind != LUA_NAME || value->kind != LUA_NAME || !key->local || !value->local ||
        key->local->reassigned || value->local->reassigned) {
        return NOTHING;
    }
    const LuaNode *names = key->local->declaration->parent;
    bool is_copy = names->parent->kind == LUA_GENERIC_FOR && names->child == key->local->declaration &&
                   names->child->next == value->local->declaration;
    return is_copy ? slot_read(flow, source_of_loop(flow, names->parent)) : NOTHING;
}

static void assign_index(Flow *flow, const LuaNode *target, Values values) {
    Values base = flow_evaluate(flow, target->child);
    Values keys = flow_evaluate(flow, target->child->next);
    fault_unless(flow, target->child, base, IS_TABLE | IS_OBJECT, "a field of it is set");
    list_vars(flow, base, keys, target->child->next);
    check_storable(flow, base, values, target);
    Values sources = copied_tables(flow, target);
    if (values_are_empty(sources) || sources.flags & MAY_BE_ANYTHING) {
        write_index(flow, base, keys, values, target);
    }
    for (uint32_t index = 0; index < sources.count; index++) {
        if (sources.atoms[index]->kind == ATOM_TABLE) {
            table_copy(flow, sources.atoms[index]->table, base);
        }
    }
}

static void assign(Flow *flow, const LuaNode *target, Values values) {
    node_visit(flow, target);
    if (target->kind == LUA_NAME && target->local) {
        /* After a fault, the local's first nil would be all that is left of it. */
        bool is_lost = is_checking(flow) && values_are_empty(values);
        slot_add(flow, local_slot(flow, target->local), is_lost ? values_excused(ONLY(MAY_BE_NIL)) : values);
    } else if (target->kind == LUA_NAME) {
        Values base = module_of(target)->has_own_globals ? ANYTHING : values_of(&flow->globals->atom);
        write_index(flow, base, constant_of(flow, target), values, target);
    } else if (target->kind == LUA_INDEX) {
        assign_index(flow, target, values);
    }
}

static void execute_assignment(Flow *flow, const LuaNode *statement) {
    Tuple values = {0};
    flow->frame->assignment = statement->kind == LUA_ASSIGNMENT ? statement : NULL;
    flow_evaluate_list(flow, statement->child->next->child, &values);
    flow->frame->assignment = NULL;
    if (statement->kind == LUA_LOCAL) {
        declare(flow, statement->child, &values);
        return;
    }
    size_t index = 0;
    for (const LuaNode *target = statement->child->child; target; target = target->next) {
        assign(flow, target, tuple_at(&values, index++));
    }
}

typedef struct {
    bool may_hold;
    bool may_fail;
} Outcome;

static Outcome test(Flow *flow, const LuaNode *condition) {
    Values values = flow_evaluate(flow, condition);
    check_condition(flow, condition, values);
    return (Outcome){flow->takes_every_branch || !values_are_empty(values_truthy(values)),
                     flow->takes_every_branch || !values_are_empty(values_falsy(values))};
}

static bool execute_if(Flow *flow, const LuaNode *statement) {
    Frame *frame = flow->frame;
    Frame before = *frame;
    bool some_branch_goes_on = false;
    bool some_branch_ends = false;
    bool reaches_else = true;
    const LuaNode *part = statement->child;
    for (; reaches_else && part && part->next; part = part->next->next) {
        Outcome outcome = test(flow, part);
        frame->conditions += outcome.may_hold && outcome.may_fail && may_tell_callers_apart(flow, part);
        if (outcome.may_hold) {
            Frame outside = *frame;
            flow_narrow(flow, part, true);
            bool goes_on = execute_block(flow, part->next);
            some_branch_goes_on |= goes_on;
            some_branch_ends |= frame->conditions > (goes_on ? outside : before).conditions;
            *frame = outside;
        }
        flow_narrow(flow, part, false);
        reaches_else = outcome.may_fail;
    }
    uint32_t conditions = frame->conditions;
    bool else_goes_on = reaches_else && (!part || execute_block(flow, part));
    some_branch_ends |= reaches_else && frame->conditions > (else_goes_on ? conditions : before.conditions);
    frame->conditions = before.conditions + some_branch_ends;
    frame->narrowings = some_branch_goes_on ? before.narrowings : frame->narrowings;
    return some_branch_goes_on || else_goes_on;
}

static void execute_while(Flow *flow, const LuaNode *condition) {
    Outcome outcome = test(flow, condition);
    if (outcome.may_hold) {
        flow->frame->conditions += outcome.may_fail;
        execute_block(flow, condition->next);
        flow->frame->conditions -= outcome.may_fail;
    }
}

static void execute_numeric_for(Flow *flow, const LuaNode *names) {
    for (const LuaNode *limit = names->next->child; limit; limit = limit->next) {
        fault_unless(flow, limit, flow_evaluate(flow, limit), IS_NUMBER, "a `for` loop needs a number");
    }
    declare(flow, names, &(Tuple){.rest = ONLY(MAY_BE_NUMBER)});
}

/* Whether there is anything to loop over. */
static bool start_generic_for(Flow *flow, const LuaNode *names) {
    const LuaNode *first = names->next->child;
    Tuple state = {0};
    flow_evaluate_list(flow, first, &state);
    check_callee(flow, first, tuple_at(&state, 0),
                 "a `for` loop needs an iterator, such as ipairs(...) gives");
    bool is_plain = values_sole(tuple_at(&state, 0), ATOM_BUILT_IN) == flow->next_entry;
    if (!values_are_empty(tuple_at(&state, 0))) {
        slot_add(flow, source_of_loop(flow, names->parent), is_plain ? tuple_at(&state, 1) : ANYTHING);
    }
    Call call = call_at(flow, names);
    call.is_inexact = true;
    tuple_push(flow, &call.arguments, tuple_at(&state, 1));
    Values control = names->child->local ? slot_read(flow, local_slot(flow, names->child->local)) : ANYTHING;
    tuple_push(flow, &call.arguments, values_join(flow, tuple_at(&state, 2), control));
    Tuple results = call_values(flow, tuple_at(&state, 0), &call);
    results.items[0] = tuple_at(&results, 0);
    results.items[0].flags &= ~(uint32_t)MAY_BE_NIL;
    results.count += results.count == 0;
    declare(flow, names, &results);
    return flow->takes_every_branch || !values_are_empty(results.items[0]);
}

static void execute_return(Flow *flow, const LuaNode *statement) {
    Tuple values = {0};
    flow_evaluate_list(flow, statement->child, &values);
    tuple_slot_add(flow, &flow->frame->context->results, &values);
}

/* A call that raises an error gives nothing; but so does one that is at fault, and what follows that must
 * still be checked. */
static bool execute_call(Flow *flow, const LuaNode *call) {
    bool gives_nothing = values_are_empty(flow_evaluate(flow, call));
    bool is_check = string_equal(call->token->text, "error") || string_equal(call->token->text, "assert");
    return !(gives_nothing && is_check);
}

static bool execute(Flow *flow, const LuaNode *statement) {
    const LuaNode *first = statement->child;
    switch (statement->kind) {
    case LUA_BLOCK:
        return execute_block(flow, statement);
    case LUA_LOCAL:
    case LUA_ASSIGNMENT:
        execute_assignment(flow, statement);
        return true;
    case LUA_LOCAL_FUNCTION:
        if (first->local) {
            slot_add(flow, local_slot(flow, first->local), flow_evaluate(flow, first->next));
        }
        return true;
    case LUA_FUNCTION_STATEMENT:
        assign(flow, first, flow_evaluate(flow, first->next));
        return true;
    case LUA_IF:
        return execute_if(flow, statement);
    case LUA_WHILE:
        execute_while(flow, first);
        return true;
    case LUA_REPEAT:
        execute_block(flow, first);
        test(flow, first->next);
        return true;
    case LUA_NUMERIC_FOR:
        execute_numeric_for(flow, first);
        execute_block(flow, first->next->next);
        return true;
    case LUA_GENERIC_FOR:
        if (start_generic_for(flow, first)) {
            execute_block(flow, first->next->next);
        }
        return true;
    case LUA_RETURN:
        execute_return(flow, statement);
        return false;
    case LUA_BREAK:
    case LUA_GOTO:
        return false;
    default:
        return execute_call(flow, statement);
    }
}

bool execute_block(Flow *flow, const LuaNode *block) {
    Narrowing *narrowings = flow->frame->narrowings;
    bool is_reached = true;
    flow->depth++;
    for (const LuaNode *statement = block->child; statement; statement = statement->next) {
        if (statement->kind == LUA_LABEL) {
            is_reached = true;
            flow->frame->narrowings = narrowings;
            flow->frame->conditions++;
        } else if (is_reached || flow->takes_every_branch) {
            is_reached = execute(flow, statement);
        }
    }
    flow->depth--;
    flow->frame->narrowings = narrowings;
    return is_reached;
}
