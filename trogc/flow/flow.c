/* The checker's stages, in order. */
#include "trogc/flow/analysis.h"
#include "trogc/flow/data.h"
#include "trogc/script/check.h"

/* The work is bounded by a multiple of the game's size, and so the time is linear in it. */
enum {
    LEAST_SIZE = 20000, /* in nodes of the scripts' trees */
    SIZE_OF_A_SCRIPT_IN_USE = 100,
    COPIES_FOR_A_NODE = 6,
    LEAST_COPIES = 8000,
    WORK_FOR_A_NODE = 160,
    WORK_FOR_TEXT = 2, /* times the rest */
    COMPARISONS_FOR_A_NODE = 20
};

static bool sets_environment(const LuaTree *tree) {
    for (const LuaNode *node = tree->root; node; node = lua_next_node(node, tree->root)) {
        if ((node->kind == LUA_DECLARATION || (node->kind == LUA_NAME && lua_is_target(node))) &&
            string_equal(node->token->text, "_ENV")) {
            return true;
        }
    }
    return false;
}

static void parse_scripts(Flow *flow) {
    const GameModel *model = flow->model;
    flow->modules = flow_allocate(flow, model->scripts.count, sizeof(Module));
    uint32_t node_count = (uint32_t)script_api_count(); /* these ids are the handlers' calls */
    for (size_t index = 0; index < model->scripts.count; index++) {
        Module *module = &flow->modules[index];
        module->script = &model->scripts.items[index];
        module->source = *module->script->source;
        flow_require(flow, lua_parse(&flow->arena, &module->source, &module->tree));
        module->nodes = flow_allocate(flow, module->tree.node_count, sizeof(NodeFacts));
        module->first_node = node_count;
        module->has_own_globals = sets_environment(&module->tree);
        module->is_portable = !script_names_engine(&module->tree);
        module->copies_left =
            flow->is_coarse ? 0 : LEAST_COPIES + (int64_t)module->tree.node_count * COPIES_FOR_A_NODE;
        node_count += module->tree.node_count;
        flow_put(flow, &flow->modules_by_file, module->script->file, module);
    }
    int64_t size = LEAST_SIZE + (int64_t)node_count;
    for (size_t index = 0; index < model->types.count; index++) {
        const GameType *type = &model->types.items[index];
        size += (int64_t)(SIZE_OF_A_SCRIPT_IN_USE * (type->scripts.count + 1) + type->declarations.count);
        for (size_t number = 0; number < type->scripts.count; number++) {
            flow->modules[type->scripts.items[number] - model->scripts.items].is_portable = false;
        }
    }
    /* Nodes and all else share one range of ids. */
    flow->last_id = node_count;
    flow->copies_left = flow->is_coarse ? 0 : size * COPIES_FOR_A_NODE;
    flow->work_left = size * WORK_FOR_A_NODE;
    flow->comparisons_left = size * COMPARISONS_FOR_A_NODE;
}

/* Evaluates once more each context that the game still leads to. */
static void visit_all(Flow *flow) {
    for (size_t index = 0; index < flow->contexts.count; index++) {
        flow->contexts.items[index]->is_checked = false;
    }
    for (size_t index = 0; index < flow->roots.count; index++) {
        context_queue(flow, flow->roots.items[index]);
    }
    contexts_run(flow);
}

static void check(Flow *flow) {
    sweep_unreached_code(flow);
    flow->stage = STAGE_CHECKING;
    visit_all(flow);
    faults_explain(flow);
    check_conditions(flow);
    check_cells(flow);
    check_unread_fields(flow);
    faults_publish(flow);
}

/* Names and texts must be found in code that cannot run, too. */
static void take_every_branch(Flow *flow) {
    flow->stage = STAGE_GROWING;
    flow->takes_every_branch = true;
    for (size_t index = 0; index < flow->contexts.count; index++) {
        flow->contexts.items[index]->is_queued = false;
        context_queue(flow, flow->contexts.items[index]);
    }
    for (size_t index = 0; index < flow->model->scripts.count; index++) {
        module_load(flow, &flow->model->scripts.items[index]);
    }
    contexts_run(flow);
    for (size_t index = 0; index < flow->uncalled.count; index++) {
        if (facts_of(flow->uncalled.items[index]->node)->made == 0) {
            closure_escape(flow, flow->uncalled.items[index]);
            contexts_run(flow);
        }
    }
}

static void run_stages(Flow *flow) {
    if (setjmp(flow->escape_hatch) != 0) {
        *flow->result = flow->result->is_complete ? *flow->result : (FlowResult){0};
        return;
    }
    parse_scripts(flow);
    int64_t work = flow->work_left;
    flow_open_game(flow);
    flow_open_data(flow);
    contexts_run(flow);
    check(flow);
    if (flow->options.lists_uses) {
        take_every_branch(flow);
        flow->stage = STAGE_LISTING;
        visit_all(flow);
    }
    flow->result->is_complete = true;
    /* This has an allowance of its own, and if that runs out, the findings stand. */
    if (flow->options.gathers_text) {
        flow->work_left = work * WORK_FOR_TEXT;
        take_every_branch(flow);
        gather_texts(flow);
        flow->result->has_texts = true;
    }
}

static bool try_to_check(Arena *arena, const GameModel *model, FlowOptions options, bool is_coarse,
                         FlowResult *result) {
    *result = (FlowResult){0};
    Flow flow = {
        .lasting = arena, .model = model, .options = options, .result = result, .is_coarse = is_coarse};
    run_stages(&flow);
    bool had_memory = !flow.arena.failed;
    IntMap *maps[] = {&flow.modules_by_file, &flow.entries,       &flow.made,       &flow.constants,
                      &flow.callees,         &flow.relations,     &flow.verdicts,   &flow.functions,
                      &flow.listed,          &flow.sites_by_call, &flow.text_marks, &flow.rows_by_cell};
    for (size_t index = 0; index < COUNT_OF(maps); index++) {
        int_map_free(maps[index]);
    }
    ARRAY_FREE(&flow.queue);
    ARRAY_FREE(&flow.escaping);
    arena_free(&flow.arena);
    return had_memory;
}

bool flow_check(Arena *arena, const GameModel *model, FlowOptions options, FlowResult *result) {
    return try_to_check(arena, model, options, false, result) &&
           (result->is_complete || try_to_check(arena, model, options, true, result));
}
