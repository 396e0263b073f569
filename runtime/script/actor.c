/* Making, finding and removing actors. */
#include "runtime/script/actor.h"

#include "base/sort.h"
#include "runtime/script/api.h"
#include "runtime/script/baseline.h"

typedef struct {
    const Placement *placement;
    int32_t id;
    int32_t layer;
} Placed;

static void *look_up(lua_State *lua, const Stage *stage, Kept table, int index) {
    stage_push(lua, stage, table);
    lua_pushvalue(lua, index);
    lua_rawget(lua, -2);
    void *found = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    return found;
}

Actor *actor_from(lua_State *lua, int index) {
    Stage *stage = stage_of(lua);
    if (stage->current && lua_topointer(lua, index) == stage->current->table) {
        return stage->current;
    }
    /* Every object has a metatable, and looking for one is far cheaper than the search. */
    if (!lua_istable(lua, index) || !lua_getmetatable(lua, index)) {
        return NULL;
    }
    lua_pop(lua, 1);
    index = lua_absindex(lua, index);
    Actor *actor = look_up(lua, stage, KEPT_ACTORS, index);
    const Motion *last = actor ? NULL : look_up(lua, stage, KEPT_GONE, index);
    return last ? actor_of(last->owner) : actor;
}

static void push_userdata(lua_State *lua, const Actor *actor) {
    stage_push(lua, stage_of(lua), KEPT_ACTORS);
    actor_peek(lua, actor);
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
}

void actor_keep(lua_State *lua, const Actor *actor, const char *key) {
    push_userdata(lua, actor);
    if (lua_getiuservalue(lua, -1, 1) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, -3, 1);
    }
    lua_rotate(lua, -3, -1);
    lua_setfield(lua, -2, key);
    lua_pop(lua, 2);
}

int actor_push_kept(lua_State *lua, const Actor *actor, const char *key) {
    int top = lua_gettop(lua);
    push_userdata(lua, actor);
    int type = lua_getiuservalue(lua, -1, 1) == LUA_TTABLE ? lua_getfield(lua, -1, key) : LUA_TNIL;
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
    return type;
}

static void push_new_object(lua_State *lua, const Stage *stage, const Actor *actor, bool is_scene) {
    const VarList *vars = &actor->kind->object->vars;
    lua_createtable(lua, 0, (int)vars->count);
    api_set_vars(lua, vars);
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

static Actor *create(lua_State *lua, const Kind *kind, const Placement *placement, int64_t id,
                     Vector position, int layer) {
    Stage *stage = stage_of(lua);
    size_t script_count = kind->object->scripts.count + (placement ? placement->scripts.count : 0);
    stage_push(lua, stage, KEPT_ACTORS);
    Actor *actor = lua_newuserdatauv(lua, sizeof *actor + script_count * sizeof(Follow), 1);
    *actor = (Actor){.follows = (Follow *)(actor + 1), .kind = kind, .spawner = -1};
    entity_init(&actor->entity, kind->object, placement, layer, stage->world.steps);
    push_new_object(lua, stage, actor, id == 0);
    actor->table = lua_topointer(lua, -1);
    lua_pushvalue(lua, -1);
    actor->reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_insert(lua, -2);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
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

static int compare_placed(const void *first, const void *second) {
    const Placed *one = first;
    const Placed *other = second;
    return (one->id > other->id) - (one->id < other->id);
}

/* The placements of all layers in id order, in memory that is pushed. */
static Placed *push_placements(lua_State *lua, const Scene *scene, size_t *count) {
    *count = 0;
    for (size_t number = 0; number < scene->layers.count; number++) {
        *count += scene->layers.items[number].objects.count;
    }
    Placed *all = lua_newuserdatauv(lua, *count * sizeof *all, 0);
    size_t filled = 0;
    bool sorted = true;
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; index < layer->objects.count; index++) {
            const Placement *placement = &layer->objects.items[index];
            sorted = sorted && (filled == 0 || all[filled - 1].id < placement->id);
            all[filled++] = (Placed){placement, placement->id, layer->number};
        }
    }
    if (!sorted) {
        sort_stably(all, *count, sizeof *all, compare_placed);
    }
    return all;
}

/* In id order, placements lie all over their layers' lists. */
PREFETCHER prefetch_placements(const Placed *all, size_t count, size_t index) {
    if (index + ACTORS_AHEAD < count) {
        const char *placement = (const char *)all[index + ACTORS_AHEAD].placement;
        for (size_t offset = 0; offset < sizeof(Placement) + CACHE_LINE; offset += CACHE_LINE) {
            __builtin_prefetch(placement + offset);
        }
        __builtin_prefetch(all[index + TABLES_AHEAD].placement->type);
    }
}

void actors_create_placed(lua_State *lua) {
    Stage *stage = stage_of(lua);
    size_t count;
    const Placed *all = push_placements(lua, stage->world.scene, &count);
    /* Nothing made here is garbage, so collecting would only cost time. */
    lua_gc(lua, LUA_GCSTOP);
    lua_createtable(lua, 0, (int)count + 1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, stage->kept[KEPT_ACTORS]);
    stage_require(lua, world_reserve(&stage->world, count));
    stage->self = actor_create(lua, kind_of_scene(lua), 0, (Vector){0, 0}, 1);
    for (size_t index = 0; index < count; index++) {
        prefetch_placements(all, count, index);
        const Placement *placement = all[index].placement;
        const Use *use = string_map_get(&stage->catalogue.uses, placement->type);
        const Kind *kind = kind_of_file(lua, use->file.path);
        if (kind) {
            sandbox_progress(stage->sandbox);
            create(lua, kind, placement, placement->id, placement->at, all[index].layer);
        }
    }
    lua_gc(lua, LUA_GCRESTART);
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

/* KEPT_GONE is a weak table from the object to its Motion, whose user value is the Actor. */
Motion *actor_keep_gone(lua_State *lua) {
    Entity *entity = lua_touserdata(lua, -1);
    Motion *motion = lua_newuserdatauv(lua, sizeof *motion, 1);
    *motion = (Motion){.owner = entity};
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
    push_userdata(lua, actor);
    Motion *motion = actor_keep_gone(lua);
    stage_push(lua, stage_of(lua), KEPT_ACTORS);
    actor_push(lua, actor);
    lua_pushnil(lua);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    luaL_unref(lua, LUA_REGISTRYINDEX, actor->reference);
    return motion;
}
