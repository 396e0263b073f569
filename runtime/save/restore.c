/* Loading a scene that this very build saved, or that update.c has brought up to date. `init` runs so that
 * files are loaded and locals are set; then everything is written over. */
#include "runtime/save/capture.h"
#include "runtime/save/pairing.h"
#include "runtime/save/replay.h"
#include "runtime/save/saved.h"
#include "runtime/save/write_back.h"
#include "runtime/script/api.h"
#include "runtime/script/traits.h"

static Actor *actor_of_node(const Node *node) {
    return node->object ? node->object->actor : NULL;
}

/* A removed object runs no handler, unless its `init` may be where some class gets its functions. */
static bool may_skip_removed(const Snapshot *saved) {
    for (size_t index = 0; index < saved->nodes.count; index++) {
        const Node *node = saved->nodes.items[index];
        for (size_t place = 0; !node_is(node, NODE_OWNED | NODE_PAST) && place < node->now.count; place++) {
            if (node->now.items[place].value.kind == DATUM_KEPT) {
                return false;
            }
        }
    }
    return true;
}

static void spawn_missing(SaveWork *work, const Snapshot *saved, bool skip_removed) {
    for (size_t index = 0; index < saved->nodes.count; index++) {
        const Node *node = saved->nodes.items[index];
        if (node->kind == NODE_SPAWNED && !node->object->actor && node->object->type->kind) {
            replay_spawn(work, node, node->object->id, skip_removed && node_is(node, NODE_REMOVED));
        }
        work_check_saved(work, !node->object || node->object->actor);
    }
}

/* Gives every node its table. */
static void find_tables(SaveWork *work, const Snapshot *saved) {
    Snapshot fresh = capture_beginning(work);
    for (size_t index = 0; index < saved->nodes.count; index++) {
        Node *node = saved->nodes.items[index];
        if (node->object) {
            pair_nodes(node, capture_node_of(work, node->object->actor));
        }
    }
    pair_tables(work, saved, &fresh, PAIR_IN_LOADING);
    for (size_t index = 0; index < saved->nodes.count; index++) {
        Node *node = saved->nodes.items[index];
        Entries list;
        if (node->partner) {
            node->anchor = node->partner->anchor;
            continue;
        }
        /* What `#` gives for a list with holes depends on how it grew, so such a one is left to grow. */
        bool is_list = entries_get_list(&node->now, &list);
        lua_createtable(work->lua, is_list ? (int)list.count : 0,
                        is_list ? (int)(node->now.count - list.count) : 0);
        node->anchor = work_keep_table(work, -1);
        lua_pop(work->lua, 1);
    }
}

/* Whether a table that had its functions from `init` has not got them again. */
static bool lacks_functions(SaveWork *work, const Node *node) {
    lua_State *lua = work->lua;
    int table = lua_gettop(lua) + 1;
    bool lacks = false;
    for (size_t index = 0; !lacks && index < node->now.count; index++, lua_settop(lua, table - 1)) {
        const Entry *entry = &node->now.items[index];
        if (entry->value.kind == DATUM_KEPT && entry->key.kind == DATUM_STRING) {
            work_push_table(work, node->anchor);
            datum_push_scalar(lua, entry->key);
            lacks = lua_rawget(lua, table) == LUA_TNIL;
        }
    }
    return lacks;
}

static bool is_lost_class(SaveWork *work, const Node *node) {
    return node && node_is(node, NODE_HAS_BASELINE) && lacks_functions(work, node);
}

/* `init` may make a class only while game.vars are as they were at first. */
static bool has_lost_a_class(SaveWork *work, const Snapshot *saved) {
    for (size_t index = 0; index < saved->nodes.count; index++) {
        const Node *node = saved->nodes.items[index];
        const Node *class = datum_table(entries_get(&node->now, (Datum){.kind = DATUM_CLASS}));
        if (!node_is(node, NODE_PAST) &&
            (is_lost_class(work, node) || (class && !class->partner && is_lost_class(work, class)))) {
            return true;
        }
    }
    return false;
}

/* Undoes what `init` has done to a placed object that the saved game has as designed. */
static void reset_placed(lua_State *lua, Actor *actor) {
    int object = lua_gettop(lua) + 1;
    int traits = object + 1;
    actor_peek(lua, actor);
    if (!baseline_is_as_designed(lua, actor, object)) {
        lua_newtable(lua);
        traits_set_components(lua, actor, traits);
        traits_set(lua, actor, traits);
        baseline_push_designed(lua, actor);
        baseline_write_back(lua, object, -1);
    }
    lua_pushnil(lua);
    baseline_set(lua, object);
    actor->removed_by_init = false;
    lua_settop(lua, object - 1);
}

static void revive_all(lua_State *lua, Stage *stage) {
    for (size_t index = 0; index < stage->world.entities.count; index++) {
        actor_revive(lua, actor_at(stage, index));
    }
    world_forget_revived(&stage->world);
}

/* This comes before the rest, since a script that is added runs its `init`. */
static void set_components(SaveWork *work, const Node *node) {
    lua_State *lua = work->lua;
    int top = lua_gettop(lua);
    bool any = component_push_changes(lua, node->object->actor) != LUA_TNIL;
    for (size_t index = 0; !any && index < node->now.count; index++) {
        const Datum *key = &node->now.items[index].key;
        any = key->kind == DATUM_TRAIT && key->size > 0 && key->text[0] == TRAIT_CHANGE_MARK;
    }
    if (any) {
        write_back_push_traits(work, &node->now, false);
        traits_set_components(lua, node->object->actor, lua_gettop(lua));
    }
    lua_settop(lua, top);
}

static void restore_components(SaveWork *work, const Snapshot *saved) {
    Stage *stage = work->stage;
    revive_all(work->lua, stage);
    for (size_t index = 0; index < saved->nodes.count; index++) {
        Node *node = saved->nodes.items[index];
        if (node->object && !node_is(node, NODE_REMOVED)) {
            sandbox_progress(stage->sandbox);
            set_components(work, node);
        }
    }
    revive_all(work->lua, stage);
    for (size_t index = 0; index < stage->world.entities.count; index++) {
        Actor *actor = actor_at(stage, index);
        if (actor->entity.placement && actor->exposed && actor->saved_as == SAVED_NOT_AT_ALL) {
            sandbox_progress(stage->sandbox);
            reset_placed(work->lua, actor);
        }
    }
}

static void restore_nodes(SaveWork *work, const Snapshot *saved) {
    lua_State *lua = work->lua;
    for (size_t index = 0; index < saved->nodes.count; index++) {
        write_back_fields(work, saved->nodes.items[index]);
    }
    for (size_t index = 0; index < saved->nodes.count; index++) {
        const Node *node = saved->nodes.items[index];
        sandbox_progress(work->stage->sandbox);
        write_back_class(work, node);
        if (node->object && !(node_is(node, NODE_PAST) && node_is(node, NODE_REMOVED))) {
            write_back_push_traits(work, &node->now, true);
            traits_set(lua, node->object->actor, lua_gettop(lua));
            lua_pop(lua, 1);
        }
    }
}

/* Tables that are keys come from `pairs` by age. Those that `init` has made again keep theirs while the order
 * holds, since tables that are not in the snapshot may lie between them. */
static void restore_ages(SaveWork *work, const Snapshot *saved, int64_t after_placed) {
    lua_State *lua = work->lua;
    int64_t last = after_placed;
    for (size_t index = 0; index < saved->nodes.count; index++) {
        const Node *node = saved->nodes.items[index];
        work_push_table(work, node->anchor);
        int64_t age = sandbox_age(lua, -1);
        if (node->kind != NODE_PLACED && node->kind != NODE_SCENE && age > work->stage->baseline.opened) {
            if (node_is(node, NODE_EARLY)) {
                age = (int64_t)index - (int64_t)saved->nodes.count;
            } else {
                last = age = age > last ? age : sandbox_new_age(lua);
            }
            sandbox_set_age(lua, -1, age);
        }
        lua_pop(lua, 1);
    }
}

static void note_first_objects(SaveWork *work, const Snapshot *saved) {
    lua_State *lua = work->lua;
    lua_newtable(lua);
    for (size_t index = 0; index < saved->nodes.count; index++) {
        const Node *node = saved->nodes.items[index];
        if (node->object && (node_was_spawned_by_init(node) || node_is(node, NODE_REMOVED_BY_INIT))) {
            work_push_table(work, node->anchor);
            lua_rawseti(lua, -2, node->object->id);
        }
    }
    lua_rawseti(lua, LUA_REGISTRYINDEX, work->stage->kept[KEPT_FIRST_OBJECTS]);
}

static void remove_unwanted(SaveWork *work, const Snapshot *saved) {
    Stage *stage = work->stage;
    for (size_t index = 0; index < saved->nodes.count; index++) {
        const Node *node = saved->nodes.items[index];
        if (node->object && node_is(node, NODE_REMOVED)) {
            actor_remove(work->lua, node->object->actor);
        }
    }
    for (size_t index = 0; index < stage->world.entities.count; index++) {
        Actor *actor = actor_at(stage, index);
        if (!actor->entity.placement && actor->saved_as == SAVED_NOT_AT_ALL) {
            actor_remove(work->lua, actor);
        }
    }
    stage_sweep(work->lua);
}

static void restore_identities(SaveWork *work, const Snapshot *saved) {
    World *world = &work->stage->world;
    for (size_t index = 0; index < saved->nodes.count; index++) {
        const Node *node = saved->nodes.items[index];
        Actor *actor = actor_of_node(node);
        if (node->kind == NODE_SPAWNED) {
            actor->entity.id = node->object->id;
            actor->entity.placed_layer = node->object->layer;
            actor->spawner = node->object->spawner;
        }
        if (actor) {
            actor->removed_by_init = node_is(node, NODE_REMOVED_BY_INIT);
            actor->entity.cleared = node_is(node, NODE_CLEARED) && actor->entity.removed;
        }
    }
    world_sort(world);
    for (size_t index = 0; index < world->entities.count; index++) {
        int64_t next =
            index + 1 < world->entities.count ? world->entities.items[index + 1]->id : saved->next_id;
        work_check_saved(work, world->entities.items[index]->id < next);
    }
    world->next_id = saved->next_id;
}

static void restore_conditions(SaveWork *work, const Snapshot *saved) {
    Baseline *baseline = &work->stage->baseline;
    baseline->vars.size = 0;
    buffer_append(&baseline->vars, saved->vars.data, saved->vars.size);
    stage_require(work->lua, buffer_check(&baseline->vars, &work->stage->world.diagnostics));
    replay_answers(work, saved);
    work->stage->replaying = false;
}

void restore_scene(SaveWork *work, void *argument) {
    Restoring *restoring = argument;
    Snapshot saved = snapshot_read(work, restoring->saved);
    bool skip_removed = !restoring->as_at_first && may_skip_removed(&saved);
    if (restoring->as_at_first) {
        replay_first_vars(work, &saved);
    } else if (restoring->original.data != restoring->saved.data) {
        Snapshot original = snapshot_read(work, restoring->original);
        replay_new_defaults(work, &original);
    }
    replay_placed(work, &saved, skip_removed);
    int64_t after_placed = sandbox_now(work->lua);
    if (restoring->as_at_first) {
        replay_init(work, NULL);
    } else if (!work_try(work, replay_init, NULL)) {
        restoring->as_at_first = true;
        return;
    }
    replay_find_spawned(work, &saved);
    spawn_missing(work, &saved, skip_removed);
    work->stage->world.steps = saved.steps;
    find_tables(work, &saved);
    if (!restoring->as_at_first && has_lost_a_class(work, &saved)) {
        restoring->as_at_first = true;
        return;
    }
    restore_components(work, &saved);
    restore_nodes(work, &saved);
    restore_ages(work, &saved, after_placed);
    note_first_objects(work, &saved);
    remove_unwanted(work, &saved);
    restore_identities(work, &saved);
    tiles_restore(work, &saved.tiles);
    restore_conditions(work, &saved);
    if (restoring->original.data != restoring->saved.data && saved.has_latest_vars) {
        vars_pass_on_update(work);
    }
}
