/* Refusing to save what would not come back. A function comes back only where the game's files put it there
 * again: in a table that a file defines, or in a class that `init` makes. */
#include "formats/rules/play.h"
#include "runtime/save/capture.h"
#include "runtime/script/api.h"

#define MOST_NAMED_KEYS 8
/* Before this edition a game may count on `start` to set a metatable again after loading. */
#define START_CLASSES_REFUSED_SINCE 2027

/* How a node was first reached. */
typedef struct {
    const Node *parent; /* NULL for an object or game.vars */
    Datum key;
    bool reached;
    bool remade;   /* loading will make it again, functions and all */
    bool left_out; /* it is a metatable that is left to `start` */
} Route;

typedef struct {
    SaveWork *work;
    const Snapshot *snapshot;
    Route *routes; /* by number */
    NodeList queue;
} Check;

/* Pushes text. */
static void push_key(const Check *check, Datum key) {
    lua_State *lua = check->work->lua;
    int top = lua_gettop(lua);
    if (key.kind == DATUM_NODE) {
        work_push_table(check->work, key.node->anchor);
    } else {
        datum_push_scalar(lua, key);
    }
    const char *name = api_to_name(lua, -1);
    lua_pushfstring(lua, name ? ".%s" : "[%s]", name ? name : api_describe(lua, top + 1));
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
}

/* Adds to the text at the top of the stack to make a path such as "self.bag[2].use", and blames its object.
 */
static const char *push_path(const Check *check, const Node *node) {
    lua_State *lua = check->work->lua;
    int named = 1;
    for (const Route *route; (route = &check->routes[node->number])->parent; node = route->parent, named++) {
        if (named < MOST_NAMED_KEYS) {
            push_key(check, route->key);
            lua_insert(lua, -2);
            lua_concat(lua, 2);
        }
    }
    check->work->stage->current = node->object ? node->object->actor : NULL;
    check->work->stage->blame = (Blame){.rule = &rule_unsavable_value};
    return lua_pushfstring(lua, "%s%s%s", node->object ? "self" : "game.vars",
                           named >= MOST_NAMED_KEYS ? ".(more)" : "", lua_tostring(lua, -1));
}

static const char *type_name(lua_State *lua, int type) {
    return type == LUA_TTHREAD ? "coroutine" : lua_typename(lua, type);
}

static void check_fields(const Check *check, const Node *node) {
    lua_State *lua = check->work->lua;
    if (node->bad_key) {
        lua_pushfstring(lua, "[a %s]", type_name(lua, node->bad_key));
        luaL_error(lua, "%s has a key that is a %s, which cannot be saved", push_path(check, node),
                   type_name(lua, node->bad_key));
    }
    for (size_t index = 0; index < node->now.count; index++) {
        const Entry *entry = &node->now.items[index];
        if (entry->value.kind == DATUM_KEPT && (entry->value.kept.is_new || !node_is(node, NODE_OWNED))) {
            push_key(check, entry->key);
            luaL_error(lua, "%s holds a %s, which cannot be saved", push_path(check, node),
                       type_name(lua, entry->value.kept.type));
        }
    }
}

static bool class_comes_back(const Check *check, const Node *node) {
    bool remade = check->routes[node->number].remade || node_is(node, NODE_PAST);
    for (size_t index = 0; index < node->now.count; index++) {
        const Datum *value = &node->now.items[index].value;
        if (value->kind == DATUM_KEPT && (value->kept.is_new || !remade)) {
            return false;
        }
    }
    return remade || !node->bad_key;
}

static bool is_left_to_start(const Check *check, const Node *class) {
    lua_State *lua = check->work->lua;
    const Stage *stage = check->work->stage;
    stage_push(lua, stage, KEPT_START_CLASSES);
    work_push_table(check->work, class->anchor);
    bool was_set_there = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 2);
    return was_set_there && session_project(stage->session)->edition < START_CLASSES_REFUSED_SINCE;
}

static void warn_of_class(const Check *check, const Node *instance) {
    lua_State *lua = check->work->lua;
    Stage *stage = check->work->stage;
    if (!stage->warned_of_class) {
        stage->warned_of_class = true;
        lua_pushliteral(lua, "");
        diagnose(&stage->world.diagnostics, &rule_class_not_saved, (Span){0},
                 "%s is saved without its metatable, which `start` must set again after loading",
                 push_path(check, instance));
        stage->current = NULL;
        stage->blame = (Blame){0};
        lua_pop(lua, 2);
    }
}

/* `node` is a metatable, or a table in one, that would not come back. */
static void report_class(Check *check, const Node *node) {
    lua_State *lua = check->work->lua;
    bool is_files = node_is(node, NODE_OWNED);
    const Node *class = node;
    for (const Route *route; (route = &check->routes[node->number])->parent; node = route->parent) {
        class = route->key.kind == DATUM_CLASS ? node : class;
    }
    Route *route = &check->routes[class->number];
    assert(route->parent);
    if (is_left_to_start(check, class)) {
        route->left_out = !node_is(class, NODE_OWNED);
        warn_of_class(check, route->parent);
        return;
    }
    lua_pushliteral(lua, "");
    luaL_error(lua,
               is_files ? "%s has a class that was given a metamethod in play, which cannot be saved; set "
                          "it at the top of a file"
                        : "%s has a metatable that no script file defines, which cannot be saved; make it "
                          "once, at the top of a file",
               push_path(check, route->parent));
}

/* A metatable is the last of a node's entries. */
static void leave_out_classes(const Check *check) {
    for (size_t index = 0; index < check->queue.count; index++) {
        Node *node = check->queue.items[index];
        const Node *class = datum_table(entries_get(&node->now, (Datum){.kind = DATUM_CLASS}));
        node->now.count -= class && check->routes[class->number].left_out;
    }
}

static void reach(Check *check, Node *node, const Node *parent, Datum key) {
    Route *route = node ? &check->routes[node->number] : NULL;
    if (route && !route->reached && (!node_is(node, NODE_PAST) || node_is(node, NODE_OWNED))) {
        *route = (Route){.parent = parent, .key = key, .reached = true, .remade = route->remade};
        WORK_ADD(check->work, &check->queue, node);
    }
}

static void reach_from(Check *check, const Node *node, bool classes) {
    for (size_t index = 0; index < node->now.count; index++) {
        const Entry *entry = &node->now.items[index];
        bool is_class = entry->key.kind == DATUM_CLASS;
        if (is_class ? classes : !node_is(node, NODE_PAST) || datum_is_metamethod(entry->key)) {
            reach(check, datum_node(entry->key), node, entry->key);
            reach(check, datum_node(entry->value), node, entry->key);
        }
    }
}

static void mark_remade(Check *check, Node *node) {
    if (node && node_is(node, NODE_HAS_BASELINE) && !check->routes[node->number].remade) {
        check->routes[node->number].remade = true;
        WORK_ADD(check->work, &check->queue, node);
    }
}

/* Pairing goes from objects and roots, along what `init` gave them. */
static void find_remade(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    for (size_t index = 0; index < snapshot->nodes.count; index++) {
        mark_remade(check, snapshot->nodes.items[index]->object ? snapshot->nodes.items[index] : NULL);
    }
    for (size_t index = 0; index < snapshot->roots.count; index++) {
        mark_remade(check, snapshot->roots.items[index].node);
    }
    for (size_t done = 0; done < check->queue.count; done++) {
        const Entries *first = &check->queue.items[done]->first;
        for (size_t index = 0; index < first->count; index++) {
            mark_remade(check, datum_node(first->items[index].key));
            mark_remade(check, datum_node(first->items[index].value));
        }
    }
    check->queue = (NodeList){0};
}

void capture_check(SaveWork *work, const Snapshot *snapshot) {
    Check check = {work, snapshot, work_allocate(work, snapshot->nodes.count, sizeof(Route)), {0}};
    find_remade(&check);
    reach(&check, snapshot_vars(&snapshot->scene->now), NULL, (Datum){0});
    for (size_t index = 0; index < snapshot->nodes.count; index++) {
        Node *node = snapshot->nodes.items[index];
        reach(&check, node->object && !node_is(node, NODE_REMOVED) ? node : NULL, NULL, (Datum){0});
    }
    for (size_t done = 0; done < check.queue.count; done++) {
        check_fields(&check, check.queue.items[done]);
        reach_from(&check, check.queue.items[done], false);
    }
    size_t field_count = check.queue.count;
    for (size_t done = 0; done < check.queue.count; done++) {
        if (done >= field_count && !class_comes_back(&check, check.queue.items[done])) {
            report_class(&check, check.queue.items[done]);
        }
        reach_from(&check, check.queue.items[done], true);
    }
    leave_out_classes(&check);
}
