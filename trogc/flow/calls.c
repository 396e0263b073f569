/* Calls, the contexts that they lead to, and the list of contexts that wait to be evaluated. */
#include "trogc/flow/analysis.h"

enum {
    LONGEST_CALL_CHAIN = 16,
    /* A function has contexts of its own until they have this many nodes between them. */
    NODES_FOR_A_FUNCTION = 30000,
    FEWEST_CONTEXTS = 8,
    MOST_FORKS = 3,
    /* Below this depth of recursion a callee is evaluated at once, which saves evaluating its caller again.
     */
    EAGER_DEPTH = 40
};

#define UNKNOWN_SITUATION ((Situation){.phases = API_ANYWHERE, .may_be_task = true})

void context_queue(Flow *flow, Context *context) {
    if (flow->stage == STAGE_GROWING ? !context->is_queued : !context->is_checked) {
        context->is_queued = true;
        context->is_checked = flow->stage != STAGE_GROWING;
        flow_require(flow, ARRAY_PUSH(&flow->queue, context));
    }
}

Context *context_new(Flow *flow, Atom *closure, Situation situation) {
    Context *context = NEW(flow, Context);
    *context = (Context){++flow->last_id, closure, .situation = situation};
    if (closure) {
        const LuaFunction *function = closure->node->function;
        context->locals = flow_allocate(flow, function->local_count, sizeof(Slot));

        facts_of(closure->node)->made++;
    }
    FLOW_ADD(flow, &flow->contexts, context);
    context_queue(flow, context);
    return context;
}

static void context_run(Flow *flow, Context *context) {
    Frame *outer = flow->frame;
    Frame frame = {context, .narrowings = context->closure ? context->closure->narrowings : NULL};
    flow->frame = &frame;
    context->is_queued = false;
    context->is_running = true;
    if (!context->closure) {
        holder_run(flow, context->situation.owner);
    } else if (execute_block(flow, lua_function_body(context->closure->node))) {
        tuple_slot_add(flow, &context->results, &(Tuple){.rest = ONLY(MAY_BE_NIL)});
    }
    context->is_running = false;
    flow->frame = outer;
}

static void settle_escapes(Flow *flow) {
    while (flow->escaping.count > 0) {
        Atom *atom = flow->escaping.items[--flow->escaping.count];
        if (atom->kind == ATOM_TABLE) {
            table_escape(flow, atom->table);
        } else if (atom->kind == ATOM_CLOSURE) {
            closure_escape(flow, atom);
        } else if (atom->kind == ATOM_BUILT_IN && atom->member) {
            built_in_escape(flow, atom->member);
        }
    }
}

void contexts_run(Flow *flow) {
    settle_escapes(flow);
    for (size_t next = 0; next < flow->queue.count; next++) {
        if (flow->options.interrupt && atomic_load(flow->options.interrupt)) {
            flow_spend(flow, flow->work_left + 1);
        }
        if (flow->queue.items[next]->is_queued) {
            context_run(flow, flow->queue.items[next]);
        }
        settle_escapes(flow);
    }
    flow->queue.count = 0;
}

static void pass_arguments(Flow *flow, Context *context, const Tuple *arguments) {
    const LuaFunction *function = context->closure->node->function;
    for (uint32_t index = 0; index < function->parameter_count; index++) {
        slot_add(flow, &context->locals[index], tuple_at(arguments, index));
    }
    if (function->is_vararg) {
        Tuple rest = {0};
        tuple_append(flow, &rest, arguments, function->parameter_count);
        tuple_slot_add(flow, &context->varargs, &rest);
    }
}

static Tuple results_of(Flow *flow, Context *context) {
    if (flow->stage != STAGE_GROWING) {
        context_queue(flow, context);
    } else if (context->is_queued && !context->is_running && flow->depth < EAGER_DEPTH) {
        context_run(flow, context);
    }
    return tuple_slot_read(flow, &context->results);
}

static Context *shared_context(Flow *flow, Atom *closure, bool is_protected) {
    if (!closure->shared[is_protected]) {
        Context *context = context_new(flow, closure, UNKNOWN_SITUATION);
        context->situation.is_protected = is_protected;
        context->is_inexact = true;
        closure->shared[is_protected] = context;
    }
    return closure->shared[is_protected];
}

void closure_escape(Flow *flow, Atom *closure) {
    Context *context = shared_context(flow, closure, closure->outer->situation.is_protected);
    pass_arguments(flow, context, &(Tuple){.rest = ANYTHING});
    context->results.rest.escapes = true;
    Tuple results = tuple_slot_read(flow, &context->results);
    tuple_escape(flow, &results);
    FLOW_ADD(flow, &flow->roots, context);
}

/* A local that is never assigned again is still what a test showed it to be when the closure runs. */
static void capture_narrowings(Flow *flow, Atom *closure, bool is_new) {
    Narrowing **kept = &closure->narrowings;
    for (Narrowing *known = flow->frame->narrowings; known && is_new; known = known->earlier) {
        *kept = NEW(flow, Narrowing);
        (*kept)->local = known->local;
        kept = &(*kept)->earlier;
    }
    for (Narrowing *own = closure->narrowings; own; own = own->earlier) {
        slot_add(flow, &own->slot, read_local(flow, own->local));
    }
}

Values closure_at(Flow *flow, const LuaNode *function) {
    Context *context = flow->frame->context;
    uint64_t key = pair_key(context->id, node_id(function));
    Atom *closure = int_map_get(&flow->made, key);
    bool is_new = !closure;
    if (is_new) {
        closure = atom_new(flow, (Atom){ATOM_CLOSURE, .node = function, .outer = context});
        flow_put(flow, &flow->made, key, closure);
    }
    capture_narrowings(flow, closure, is_new);
    if (flow->takes_every_branch && facts_of(function)->made == 0) {
        FLOW_ADD(flow, &flow->uncalled, closure);
    }
    return values_of(closure);
}

Values module_load(Flow *flow, const GameScript *script) {
    Module *module = &flow->modules[script - flow->model->scripts.items];
    if (!module->context) {
        Atom *closure = atom_new(flow, (Atom){ATOM_CLOSURE, .node = module->tree.root});
        module->context = context_new(flow, closure, UNKNOWN_SITUATION);
        pass_arguments(flow, module->context, &(Tuple){.rest = ANYTHING});
        FLOW_ADD(flow, &flow->roots, module->context);
    }
    Tuple results = results_of(flow, module->context);
    Values values = tuple_at(&results, 0);
    values.flags =
        values.flags & MAY_BE_NIL ? (values.flags & ~(uint32_t)MAY_BE_NIL) | MAY_BE_TRUE : values.flags;
    return (Values){values.flags, values.count, values.atoms, NULL, values.trail};
}

static bool deserves_own_context(const Flow *flow, const Atom *closure, const Call *call) {
    const Context *caller = flow->frame->context;
    /* Contexts multiply at each call that may have several functions. */
    uint32_t forks = call->is_inexact;
    if (caller->depth >= LONGEST_CALL_CHAIN) {
        return false;
    }
    for (const Context *outer = caller; outer; outer = outer->caller) {
        forks += outer->is_inexact;
        if (forks > MOST_FORKS || (outer->closure && outer->closure->node == closure->node)) {
            return false;
        }
    }
    uint64_t count = facts_of(closure->node)->made;
    bool has_few =
        count < FEWEST_CONTEXTS || count * closure->node->function->node_count < NODES_FOR_A_FUNCTION;
    /* The calling script pays, so that a tangled library cannot use up what the game's own scripts need. */
    int64_t copies_left = call->node ? module_of(call->node)->copies_left : flow->copies_left;
    return count == 0 || (copies_left > 0 && (has_few || !caller->closure));
}

/* A function that was handed over through a table may belong to a scene in which this caller never runs. */
static bool surely_belongs_here(Flow *flow, const Atom *closure, const Call *call) {
    const Table *maker = closure->outer->situation.owner;
    if (!call->node || !closure->is_stored || (maker && maker == call->situation.owner)) {
        return true;
    }
    if (!maker && module_of(closure->node) == module_of(call->node) &&
        closure->outer == module_of(call->node)->context) {
        return true;
    }
    const LuaNode *definition = closure->node->parent;
    bool is_named = definition->kind == LUA_FUNCTION_STATEMENT || definition->kind == LUA_LOCAL_FUNCTION ||
                    definition->kind == LUA_PAIR;
    return is_named && symbol_of(flow, definition->child) == symbol_of(flow, call->node);
}

typedef struct Callee {
    const Atom *closure;
    const Atom *receiver;
    Context *context;
    struct Callee *next;
} Callee;

static Context *context_for(Flow *flow, Atom *closure, const Call *call) {
    Context *caller = flow->frame->context;
    uint64_t key = pair_key(caller->id, call->node ? node_id(call->node) : call->tag);
    Callee *first = int_map_get(&flow->callees, key);
    Callee *callee = first;
    while (callee && (callee->closure != closure || callee->receiver != call->receiver)) {
        flow_spend(flow, 1);
        callee = callee->next;
    }
    if (callee) {
        return callee->context;
    }
    Context *context = NULL;
    if (deserves_own_context(flow, closure, call)) {
        context = context_new(flow, closure, call->situation);
        *(call->node ? &module_of(call->node)->copies_left : &flow->copies_left) -=
            closure->node->function->node_count;
        context->caller = caller;
        context->site = call->node;
        context->depth = caller->depth + 1;
    } else {
        context = shared_context(flow, closure, call->situation.is_protected);
    }
    callee = NEW(flow, Callee);
    *callee = (Callee){closure, call->receiver, context, first};
    flow_put(flow, &flow->callees, key, callee);
    return context;
}

static Tuple call_closure(Flow *flow, Atom *closure, const Call *call) {
    Context *context = context_for(flow, closure, call);
    context->is_inexact |= call->is_inexact || !surely_belongs_here(flow, closure, call);
    context->is_conditional |= flow->frame->conditions > 0;
    if (is_checking(flow) && !call->is_inexact && call->is_written) {
        check_signature(flow, closure, call);
    }
    pass_arguments(flow, context, &call->arguments);
    return results_of(flow, context);
}

static Tuple call_table(Flow *flow, Table *table, const Call *call) {
    Call inner = *call;
    inner.is_written = false;
    inner.receiver = &table->atom;
    inner.arguments = tuple_of(values_of(&table->atom));
    tuple_append(flow, &inner.arguments, &call->arguments, 0);
    Values handlers = table_is_open(flow, table) ? ANYTHING : NOTHING;
    return call_values(flow, values_join(flow, handlers, metamethod_of(flow, table, "__call")), &inner);
}

static Tuple call_atom(Flow *flow, Atom *atom, Call *call) {
    if (atom->kind == ATOM_CLOSURE) {
        return call_closure(flow, atom, call);
    }
    if (atom->kind == ATOM_BUILT_IN) {
        return atom->standard ? standard_call(flow, atom->standard, call)
                              : built_in_call(flow, atom->member, call);
    }
    return atom->kind == ATOM_TABLE ? call_table(flow, atom->table, call) : (Tuple){0};
}

Tuple call_values(Flow *flow, Values callee, Call *call) {
    Tuple results = {0};
    /* Only built-in functions and `__call` can nest without a context between them. */
    bool is_too_deep = flow->frame->indirections > 3;
    if (is_too_deep) {
        values_escape(flow, callee);
    }
    if (callee.flags & MAY_BE_ANYTHING || is_too_deep) {
        tuple_escape(flow, &call->arguments);
        results.rest = ANYTHING;
    }
    call->is_inexact |= callee.count > 1 || callee.flags & MAY_BE_ANYTHING;
    flow->frame->indirections++;
    flow->depth++;
    for (uint32_t index = 0; index < callee.count && !is_too_deep; index++) {
        flow_spend(flow, 4);
        Tuple more = call_atom(flow, callee.atoms[index], call);
        tuple_join(flow, &results, &more);
    }
    flow->depth--;
    flow->frame->indirections--;
    return results;
}

Call call_at(const Flow *flow, const LuaNode *node) {
    return (Call){node, .arguments = {.rest = ONLY(MAY_BE_NIL)},
                  .situation = flow->frame->context->situation};
}

Values call_back(Flow *flow, Values callee, const LuaNode *node, Values first, Values second) {
    if (!flow->frame) {
        return ANYTHING;
    }
    Call call = call_at(flow, node);
    call.is_inexact = true;
    call.arguments = (Tuple){2, {first, second}, ANYTHING};
    Tuple results = call_values(flow, callee, &call);
    return tuple_at(&results, 0);
}

const LuaNode *call_argument(const Call *call, size_t index) {
    if (!call->is_written || (call->has_colon && index == 0)) {
        return call->node;
    }
    const LuaNode *argument = call->node->child->next;
    for (; argument && index > 0; index--) {
        argument = argument->next;
    }
    return argument ? argument : call->node;
}

size_t call_written_count(const Call *call) {
    size_t count = 0;
    for (const LuaNode *argument = call->node->child->next; argument; argument = argument->next) {
        count++;
    }
    return count;
}
