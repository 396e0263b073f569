/* Bringing a scene that another build saved up to date. A stage that no one sees runs the new `init` under
 * the conditions that the old one had, so that whatever comes out differently is the edit's doing.
 *
 * That cannot be had for an object that play spawned, whose `init` may have read anything. So where its code
 * is unchanged it is left alone; and where it has changed, it is spawned twice, once into the scene as it
 * began and once into the scene as it was saved. Only what comes out the same both times is taken for the
 * edit's doing. */
#include "runtime/save/update.h"
#include "runtime/save/capture.h"
#include "runtime/save/pairing.h"
#include "runtime/save/replay.h"
#include "runtime/save/saved.h"
#include "runtime/save/write_back.h"
#include "runtime/script/traits.h"

/* Objects that have been added since may have taken the ids that play gave out. */
static int64_t find_id_shift(const Update *update) {
    int64_t shift = 0;
    for (size_t index = 0; index < update->saved_count; index++) {
        const Node *node = update->saved.nodes.items[index];
        if (node_was_spawned_in_play(node) && !node_is(node, NODE_REMOVED)) {
            int64_t needed = update->work->stage->world.next_id - node->object->id;
            shift = needed > shift ? needed : shift;
        }
    }
    return shift;
}

static void compare_designs(const Update *update) {
    bool shared_is_unchanged = code_shared_is_unchanged(update->work, &update->saved);
    for (size_t index = 0; index < update->saved.types.count; index++) {
        SavedType *type = update->saved.types.items[index];
        type->is_unchanged =
            shared_is_unchanged && type->kind && type->design == code_hash_type(update->work, type->kind);
    }
}

/* Gives whether any has to follow an edit. */
static bool spawn_all(Update *update) {
    const World *world = &update->work->stage->world;
    int64_t shift = find_id_shift(update);
    bool any = false;
    for (size_t index = 0; index < update->saved_count; index++) {
        const Node *node = update->saved.nodes.items[index];
        if (node_was_spawned_in_play(node) && node->object->type->kind) {
            bool ran = replay_spawn(update->work, node, node->object->id + shift, false);
            update->fates[index].settled = !ran || node->object->type->is_unchanged;
            any |= !update->fates[index].settled;
        }
    }
    update->next_id =
        update->saved.next_id + shift > world->next_id ? update->saved.next_id + shift : world->next_id;
    return any;
}

/* Roughly: enough for an `init` that reads the scene to notice. */
static void make_scene_as_saved(const Update *update) {
    SaveWork *work = update->work;
    lua_State *lua = work->lua;
    int top = lua_gettop(lua);
    vars_load(lua, buffer_bytes(&work->stage->session->vars));
    replay_new_defaults(work, &update->saved);
    for (size_t index = 0; index < update->saved_count; index++, lua_settop(lua, top)) {
        const Node *node = update->saved.nodes.items[index];
        if (node->object && node->object->actor && !node_is(node, NODE_PAST)) {
            actor_push(lua, node->object->actor);
            write_back_scalars(work, &node->now);
            write_back_push_traits(work, &node->now, false);
            traits_set(lua, node->object->actor, lua_gettop(lua));
        }
    }
}

static void spawn_twins(const Update *update) {
    make_scene_as_saved(update);
    update->work->next_offspring = 0;
    for (size_t index = 0; index < update->saved_count; index++) {
        const Node *node = update->saved.nodes.items[index];
        Fate *fate = &update->fates[index];
        Actor *first = node_was_spawned_in_play(node) ? node->object->actor : NULL;
        if (first) {
            bool ran = replay_spawn(update->work, node, 0, false);
            fate->settled |= !ran;
            fate->twin_actor = node->object->actor;
            node->object->actor = first;
        }
    }
}

static void pair_all(Update *update, bool twins) {
    for (size_t index = 0; index < update->saved_count; index++) {
        Node *node = update->saved.nodes.items[index];
        Fate *fate = &update->fates[index];
        Actor *actor = twins && fate->twin_actor ? fate->twin_actor
                       : node->object            ? node->object->actor
                                                 : NULL;
        fate->successor = actor ? capture_node_of(update->work, actor) : NULL;
        if (fate->successor && !fate->settled) {
            pair_nodes(node, fate->successor);
        }
    }
    pair_tables(update->work, &update->saved, &update->fresh, PAIR_AFTER_EDIT);
    for (size_t index = 0; index < update->saved_count; index++) {
        Node *node = update->saved.nodes.items[index];
        Fate *fate = &update->fates[index];
        if (fate->successor && fate->settled) {
            pair_nodes(node, fate->successor);
        }
        fate->twin = twins ? node->partner : fate->twin;
    }
    if (twins) {
        pairing_forget(&update->saved);
        pairing_forget(&update->fresh);
    }
}

void update_scene(SaveWork *work, void *argument) {
    const Updating *updating = argument;
    Update update = {.work = work, .saved = snapshot_read(work, updating->saved)};
    Snapshot *saved = &update.saved;
    update.saved_count = saved->nodes.count;
    update.fates = work_allocate(work, update.saved_count, sizeof *update.fates);

    replay_first_vars(work, saved);
    replay_answers(work, saved);
    work->stage->baseline.recalls = true;
    replay_placed(work, saved, false);
    work->stage->baseline.vars.size = 0;
    if (saved->vars.size > 0) {
        vars_encode(work->lua, &work->stage->baseline.vars, false);
    }
    replay_init(work, NULL);
    tiles_replay(work, &saved->tiles);
    saved->tiles = tiles_capture(work);
    replay_find_spawned(work, saved);
    compare_designs(&update);
    bool has_twins = spawn_all(&update);
    if (has_twins) {
        spawn_twins(&update);
    }

    update.fresh = capture_beginning(work);
    if (has_twins) {
        pair_all(&update, true);
    }
    pair_all(&update, false);
    update_nodes(&update);

    work->stage->world.steps = saved->steps;
    work->stage->world.next_id = update.next_id;
    saved->modules.items = NULL;
    saved->modules.count = 0;
    capture_conditions(work, saved);
    snapshot_write(work, saved, updating->updated);
}
