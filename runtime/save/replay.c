#include "runtime/save/replay.h"

#include "runtime/save/capture.h"
#include "runtime/save/pairing.h"
#include "runtime/save/saved.h"
#include "runtime/save/write_back.h"

void replay_new_defaults(SaveWork *work, const Snapshot *saved) {
    lua_State *lua = work->lua;
    Entries defaults = code_project_vars(work);
    stage_push(lua, work->stage, KEPT_VARS);
    int vars = lua_gettop(lua);
    for (size_t index = 0; index < saved->defaults.count; index++, lua_settop(lua, vars)) {
        const Entry *old = &saved->defaults.items[index];
        work_check_saved(work, old->key.kind == DATUM_STRING);
        datum_push_scalar(lua, old->key);
        lua_rawget(lua, vars);
        if (datum_same(datum_of_scalar(lua, -1), old->value)) {
            datum_push_scalar(lua, old->key);
            datum_push_scalar(lua, entries_get(&defaults, old->key));
            lua_rawset(lua, vars);
        }
    }
    lua_pop(lua, 1);
}

void replay_first_vars(SaveWork *work, const Snapshot *saved) {
    vars_load(work->lua, saved->vars);
    if (saved->vars.size > 0) {
        replay_new_defaults(work, saved);
    }
}

void replay_answers(SaveWork *work, const Snapshot *saved) {
    lua_newtable(work->lua);
    write_back_scalars(work, &saved->answers);
    lua_rawseti(work->lua, LUA_REGISTRYINDEX, work->stage->kept[KEPT_ANSWERS]);
}

static void claim(const Node *node, Actor *actor, bool skip_init) {
    node->object->actor = actor;
    actor->saved_as = skip_init ? SAVED_AS_REMOVED : SAVED_AS_PRESENT;
}

static bool is_free_and_fits(const Actor *actor, const SavedObject *object) {
    return actor && actor->saved_as == SAVED_NOT_AT_ALL &&
           type_is(actor->kind->object, actor->kind->file, object->type->name, object->type->file);
}

/* One that has been deleted and placed again has another id, but may have kept its name. */
static Actor *find_placed_by_name(SaveWork *work, const Snapshot *saved, const SavedObject *object) {
    Entity *found = NULL;
    stage_require(work->lua, !object->placed_name[0] ||
                                 world_find_named(&work->stage->world, object->placed_name, &found));
    return found && found->id >= saved->first_free_id ? actor_of(found) : NULL;
}

static void find_placed(SaveWork *work, const Snapshot *saved, bool by_name, bool skip_removed) {
    for (size_t index = 0; index < saved->nodes.count; index++) {
        const Node *node = saved->nodes.items[index];
        if (node->kind != NODE_PLACED || node->object->actor) {
            continue;
        }
        Actor *actor = by_name ? find_placed_by_name(work, saved, node->object)
                               : actor_of(world_find(&work->stage->world, node->object->id));
        if (is_free_and_fits(actor, node->object)) {
            claim(node, actor,
                  skip_removed && node_is(node, NODE_REMOVED) && !node_is(node, NODE_REMOVED_BY_INIT));
        }
    }
}

void replay_placed(SaveWork *work, const Snapshot *saved, bool skip_removed) {
    Stage *stage = work->stage;
    stage->replaying = true;
    stage->session->random = saved->random;
    stage->session->frame = saved->frame;
    baseline_begin_scene(work->lua);
    actors_create_placed(work->lua);
    claim(saved->scene, stage->self, false);
    find_placed(work, saved, false, skip_removed);
    find_placed(work, saved, true, skip_removed);
}

void replay_init(SaveWork *work, void *unused) {
    (void)unused;
    stage_init_objects(work->lua);
    lua_gc(work->lua, LUA_GCSTOP); /* as work_run had it */
}

static void run_file(SaveWork *work, void *argument) {
    const SavedModule *module = argument;
    if (!scene_data_has_script(work->stage->world.data, module->file)) {
        return;
    }
    if (module->name) {
        module_push(work->lua, module->file, module->name);
    } else {
        module_run(work->lua, module->file);
    }
}

static void run_files(SaveWork *work, const Snapshot *saved) {
    for (size_t index = 0; index < saved->modules.count; index++) {
        work_try(work, run_file, &saved->modules.items[index]);
    }
    for (size_t index = 0; index < saved->roots.count; index++) {
        const SavedRoot *root = &saved->roots.items[index];
        work_try(work, run_file, &(SavedModule){.file = root->late_file[0] ? root->late_file : root->file});
    }
}

void replay_find_spawned(SaveWork *work, const Snapshot *saved) {
    bool any = false;
    run_files(work, saved);
    for (size_t index = 0; index < saved->nodes.count; index++) {
        const Node *node = saved->nodes.items[index];
        SavedType *type = node->kind == NODE_SPAWNED ? node->object->type : NULL;
        if (type && !type->sought) {
            type->kind = kind_find(work->lua, type->name, type->file);
            type->sought = true;
        }
        any |= node_was_spawned_by_init(node);
    }
    if (!any) {
        return;
    }
    Snapshot fresh = capture_beginning(work);
    pair_spawned_by_init(work, saved, &fresh);
    for (size_t index = 0; index < saved->nodes.count; index++) {
        const Node *node = saved->nodes.items[index];
        if (node->partner) {
            claim(node, node->partner->object->actor, false);
        }
    }
    pairing_forget(saved);
}

/* What an object's `init` spawned comes right after it in a saved game, and has just been spawned again. */
static Actor *find_offspring(SaveWork *work, const SavedObject *object) {
    const Stage *stage = work->stage;
    for (size_t index = work->next_offspring; index > 0 && index < stage->world.entities.count; index++) {
        Actor *actor = actor_at(stage, index);
        if (actor->kind == object->type->kind && actor->entity.birth == object->birth) {
            work->next_offspring = index + 1;
            return actor;
        }
    }
    return NULL;
}

static void run_init(SaveWork *work, void *actor) {
    baseline_init_spawned(work->lua, actor);
}

bool replay_spawn(SaveWork *work, const Node *node, int64_t id, bool skip_init) {
    Stage *stage = work->stage;
    const SavedObject *object = node->object;
    Actor *actor = find_offspring(work, object);
    if (actor) {
        claim(node, actor, false);
        return true;
    }
    stage->world.steps = object->birth;
    if (node_is(node, NODE_HAS_SPAWN)) {
        stage->session->random = object->spawn.random;
        stage->session->frame = object->spawn.frame;
    }
    id = id > stage->world.next_id ? id : stage->world.next_id;
    actor = actor_create(work->lua, object->type->kind, id, object->spawn.position, object->layer);
    claim(node, actor, skip_init);
    work->next_offspring = stage->world.entities.count;
    return work_try(work, run_init, actor);
}
