/* Making, finding and removing actors. */
#include "runtime/script/actor.h"

#include <string.h>

#include "runtime/script/api.h"
#include "runtime/script/baseline.h"

/* A saved game of the first format makes its removed objects of tables that have no annex. */
static Actor *find_remains(lua_State *lua, int index) {
    /* Every object has a metatable, and looking for one is far cheaper than the search. */
    if (!lua_istable(lua, index) || !lua_getmetatable(lua, index)) {
        return NULL;
    }
    lua_pop(lua, 1);
    index = lua_absindex(lua, index);
    stage_push(lua, stage_of(lua), KEPT_GONE);
    lua_pushvalue(lua, index);
    lua_rawget(lua, -2);
    const Motion *last = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    return last ? actor_of(last->owner) : NULL;
}

Actor *actor_from(lua_State *lua, int index) {
    Actor *actor = sandbox_annex(lua, index);
    return actor ? actor : find_remains(lua, index);
}

static int push_all_kept(lua_State *lua, const Actor *actor) {
    assert(!actor->entity.gone);
    if (!actor->kept) {
        lua_pushnil(lua);
        return LUA_TNIL;
    }
    return lua_rawgeti(lua, LUA_REGISTRYINDEX, actor->kept);
}

void actor_keep(lua_State *lua, Actor *actor, const char *key) {
    if (!actor->kept) {
        lua_newtable(lua);
        actor->kept = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    push_all_kept(lua, actor);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, key);
    lua_pop(lua, 1);
}

int actor_push_kept(lua_State *lua, const Actor *actor, const char *key) {
    if (push_all_kept(lua, actor) == LUA_TNIL) {
        return LUA_TNIL;
    }
    int type = lua_getfield(lua, -1, key);
    lua_remove(lua, -2);
    return type;
}

/* Of the object at the top of the stack. */
static void fill_object(lua_State *lua, const Stage *stage, const Actor *actor, bool is_scene) {
    api_set_vars(lua, &actor->kind->object->vars);
    if (actor->entity.placement) {
        api_set_vars(lua, &actor->entity.placement->vars);
    }
    stage_push(lua, stage, is_scene ? KEPT_SCENE_METATABLE : KEPT_OBJECT_METATABLE);
    lua_setmetatable(lua, -2);
}

static void begin_follows(lua_State *lua, Stage *stage, Actor *actor) {
    const ScriptList *scripts = &actor->kind->object->scripts;
    const Placement *placement = actor->entity.placement;
    for (size_t index = 0; index < scripts->count; index++) {
        follow_begin(stage, &actor->follows[actor->follow_count++], &scripts->items[index],
                     actor->kind->behaviours[index]);
    }
    for (size_t index = 0; placement && index < placement->scripts.count; index++) {
        const Script *script = &placement->scripts.items[index];
        follow_begin(stage, &actor->follows[actor->follow_count++], script,
                     behaviour_of_file(lua, script->file.path));
    }
}

static Actor *create(lua_State *lua, const Kind *kind, const PlacedObject *placed, int64_t id,
                     Vector position, int layer) {
    Stage *stage = stage_of(lua);
    const Placement *placement = placed ? &placed->design->placement : NULL;
    size_t script_count = kind->object->scripts.count + (placement ? placement->scripts.count : 0);
    Actor *actor = sandbox_push_table_with_annex(lua, (int)kind->object->vars.count,
                                                 sizeof *actor + script_count * sizeof(Follow));
    *actor = (Actor){.kind = kind,
                     .placed = placed,
                     .table = lua_topointer(lua, -1),
                     .follows = (Follow *)(actor + 1),
                     .spawner = -1};
    entity_init(&actor->entity, kind->object, placement, layer, stage->world.steps);
    fill_object(lua, stage, actor, id == 0);
    actor->reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    if (!stage->session->viewing) {
        begin_follows(lua, stage, actor);
    }
    if (id == 0) {
        actor->entity.motion = arena_allocate(&stage->arena, 1, sizeof(Motion));
    }
    stage_require(lua, id == 0 ? actor->entity.motion != NULL
                               : world_add(&stage->world, &actor->entity, id, position));
    return actor;
}

Actor *actor_create(lua_State *lua, const Kind *kind, int64_t id, Vector position, int layer) {
    return create(lua, kind, NULL, id, position, layer);
}

Actor *actor_spawn(lua_State *lua, const Kind *kind, Vector position, int layer) {
    Stage *stage = stage_of(lua);
    Actor *actor = actor_create(lua, kind, stage->world.next_id, position, layer);
    if (!stage->baseline.ended) {
        const Actor *parent = stage->current ? stage->current : stage->self;
        actor->spawner = parent->spawner >= 0 ? parent->spawner : (int32_t)parent->entity.id;
    }
    baseline_init_spawned(lua, actor);
    if (stage->phase == STAGE_PLAY && !actor->entity.removed && !stage->session->viewing) {
        actor_test_conditions(lua, actor);
        actor_start(lua, actor);
    }
    return actor;
}

void actors_create_placed(lua_State *lua) {
    Stage *stage = stage_of(lua);
    PlacedList all = scene_data_placed(stage->world.data);
    const UseList *uses = &stage->world.scene->uses;
    size_t kinds_size = uses->count * sizeof(Kind *);
    const Kind **kinds = memset(lua_newuserdatauv(lua, kinds_size, 0), 0, kinds_size);
    /* Nothing made here is garbage, so collecting would only cost time. */
    lua_gc(lua, LUA_GCSTOP);
    stage_require(lua, world_reserve(&stage->world, all.count));
    stage->self = actor_create(lua, kind_of_scene(lua), 0, (Vector){0, 0}, 1);
    for (size_t index = 0; index < all.count; index++) {
        const PlacedObject *placed = &all.items[index];
        size_t use = placed->design->use;
        kinds[use] = kinds[use] ? kinds[use] : kind_of_file(lua, uses->items[use].file.path);
        if (kinds[use]) {
            sandbox_progress(stage->sandbox);
            create(lua, kinds[use], placed, placed->id, placed->at, placed->layer);
        }
    }
    sandbox_rest_collector(lua);
    lua_pop(lua, 1);
}

void actor_remove(lua_State *lua, Actor *actor) {
    if (!actor->entity.removed) {
        stage_require(lua, world_remove(world_of(lua), &actor->entity));
        actor_recount(stage_of(lua), actor);
    }
}

void actor_revive(lua_State *lua, Actor *actor) {
    if (actor->entity.removed) {
        stage_require(lua, world_revive(world_of(lua), &actor->entity));
        actor_recount(stage_of(lua), actor);
    }
}

/* KEPT_GONE is a weak table from the object to its Motion, whose user value is what else it keeps. */
Motion *actor_keep_gone(lua_State *lua, Actor *actor) {
    Motion *motion = lua_newuserdatauv(lua, sizeof *motion, 1);
    *motion = (Motion){.owner = &actor->entity};
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, 1);
    stage_push(lua, stage_of(lua), KEPT_GONE);
    lua_insert(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    return motion;
}

/* Nothing is allocated once the references have gone, so the actor outlives the world's last look at it. */
Motion *actor_release(lua_State *lua, Actor *actor) {
    actor_push(lua, actor);
    push_all_kept(lua, actor);
    Motion *motion = actor_keep_gone(lua, actor);
    if (actor->kept) {
        luaL_unref(lua, LUA_REGISTRYINDEX, actor->kept);
    }
    luaL_unref(lua, LUA_REGISTRYINDEX, actor->reference);
    return motion;
}
