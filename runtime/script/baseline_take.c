/* Taking baselines: of a scene when its `init` has run, of a file that runs later, and of what play spawns.
 */
#include <lualib.h>
#include <string.h>

#include "runtime/script/api.h"
#include "runtime/script/baseline.h"
#include "runtime/script/traits.h"

#define USUAL_QUEUE_LENGTH 8

/* A breadth-first walk that gives baselines to the tables that it meets. Its lists are on the stack. */
typedef struct {
    int queue; /* baselines and functions, each followed by the number of its root */
    int seen;  /* functions, and the ids of their upvalues */
    lua_Integer count;
    lua_Integer done;
    int64_t since;         /* older tables are passed over; 0 in the walk that ends the scene's `init` */
    const char *late_file; /* NULL unless it looks for roots */
} Walk;

static Walk begin_walk(lua_State *lua, int64_t since, const char *late_file) {
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    lua_createtable(lua, USUAL_QUEUE_LENGTH, 0);
    if (late_file) {
        lua_newtable(lua);
    }
    int top = lua_gettop(lua);
    return (Walk){.queue = late_file ? top - 1 : top, .seen = top, .since = since, .late_file = late_file};
}

/* Pops a value onto the queue. */
static void enqueue(lua_State *lua, Walk *walk, lua_Integer root) {
    lua_rawseti(lua, walk->queue, ++walk->count);
    lua_pushinteger(lua, root);
    lua_rawseti(lua, walk->queue, ++walk->count);
}

static bool is_in_reach(lua_State *lua, const Walk *walk, int index) {
    const Baseline *baseline = &stage_of(lua)->baseline;
    int64_t age = sandbox_age(lua, index);
    bool came_with_vars = age > baseline->opened && age <= baseline->began;
    return age > walk->since && !came_with_vars && !actor_from(lua, index);
}

/* Pops a key, and gives whether it is new to the walk. */
static bool see(lua_State *lua, const Walk *walk) {
    lua_pushvalue(lua, -1);
    bool is_new = lua_rawget(lua, walk->seen) == LUA_TNIL;
    lua_pop(lua, 1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, walk->seen);
    return is_new;
}

static void meet(lua_State *lua, Walk *walk, int index, lua_Integer root) {
    int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    if (lua_istable(lua, index) && is_in_reach(lua, walk, index) && !baseline_push(lua, index)) {
        baseline_push_copy(lua, index);
        if (root > 0) {
            lua_pushinteger(lua, root);
            note_set(lua, -2, NOTE_ROOT);
        }
        lua_pushvalue(lua, -1);
        baseline_set(lua, index);
        enqueue(lua, walk, root);
    } else if (root > 0 && lua_isfunction(lua, index) && !lua_iscfunction(lua, index)) {
        lua_pushvalue(lua, index);
        if (see(lua, walk)) {
            lua_pushvalue(lua, index);
            enqueue(lua, walk, root);
        }
    }
    lua_settop(lua, top);
}

/* Pops a value that a file holds under that name. */
static void meet_root(lua_State *lua, Walk *walk, const char *file, const char *name) {
    stage_push(lua, stage_of(lua), KEPT_ROOTS);
    lua_Integer root = (lua_Integer)lua_rawlen(lua, -1) + 1;
    if (lua_istable(lua, -2) && is_in_reach(lua, walk, -2)) {
        const char *const words[] = {file, name, walk->late_file};
        lua_createtable(lua, ROOT_LATE_FILE, 0);
        lua_pushvalue(lua, -3);
        lua_rawseti(lua, -2, ROOT_TABLE);
        for (int place = ROOT_FILE; place <= ROOT_LATE_FILE; place++) {
            lua_pushstring(lua, words[place - ROOT_FILE]);
            lua_rawseti(lua, -2, place);
        }
        lua_rawseti(lua, -2, root);
    }
    meet(lua, walk, -2, root);
    lua_pop(lua, 2);
}

static void meet_upvalues(lua_State *lua, Walk *walk, int function) {
    lua_Debug info;
    lua_pushvalue(lua, function);
    lua_getinfo(lua, ">S", &info);
    const char *file = info.source[0] == '@' ? info.source + 1 : "?";
    const char *name;
    for (int number = 1; (name = lua_getupvalue(lua, function, number)); number++) {
        lua_pushlightuserdata(lua, lua_upvalueid(lua, function, number));
        if (see(lua, walk) && strcmp(name, "_ENV") != 0) {
            meet_root(lua, walk, file, name);
        } else {
            lua_pop(lua, 1);
        }
    }
}

static bool leads_on(lua_State *lua, int table) {
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (lua_istable(lua, -1) || lua_isfunction(lua, -1) || lua_istable(lua, -2)) {
            lua_pop(lua, 2);
            return true;
        }
    }
    return false;
}

/* The order of the roots is saved, so it may not be that of Lua's hashes. */
static void meet_in_order(lua_State *lua, Walk *walk, int table, lua_Integer root) {
    if (!leads_on(lua, table)) {
        return;
    }
    sandbox_push_keys(lua, table);
    int keys = lua_gettop(lua);
    for (lua_Integer place = 1; lua_rawgeti(lua, keys, place) != LUA_TNIL; place++, lua_settop(lua, keys)) {
        meet(lua, walk, -1, root);
        lua_rawget(lua, table);
        meet(lua, walk, -1, root);
    }
}

static void finish_walk(lua_State *lua, Walk *walk) {
    for (int top = lua_gettop(lua); walk->done < walk->count; lua_settop(lua, top)) {
        sandbox_progress(stage_of(lua)->sandbox);
        bool is_table = lua_rawgeti(lua, walk->queue, ++walk->done) == LUA_TTABLE;
        lua_rawgeti(lua, walk->queue, ++walk->done);
        lua_Integer root = lua_tointeger(lua, -1);
        if (!is_table) {
            meet_upvalues(lua, walk, top + 1);
            continue;
        }
        if (root > 0) {
            meet_in_order(lua, walk, top + 1, root);
            continue;
        }
        for (lua_pushnil(lua); lua_next(lua, top + 1); lua_pop(lua, 1)) {
            if (note_at(lua, -2) != NOTE_TRAITS) {
                meet(lua, walk, -2, root);
                meet(lua, walk, -1, root);
            }
        }
    }
}

/* Each entry of the table at the top of the stack, which it pops, is a root: of the file that its key names,
 * or else a global. */
static void meet_roots(lua_State *lua, Walk *walk, bool are_files) {
    int table = lua_gettop(lua);
    sandbox_push_keys(lua, table);
    for (lua_Integer place = 1; lua_rawgeti(lua, table + 1, place) != LUA_TNIL;
         place++, lua_settop(lua, table + 1)) {
        const char *key = api_to_name(lua, -1);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        if (key && !lua_rawequal(lua, -1, table)) {
            meet_root(lua, walk, are_files ? key : "", are_files ? "" : key);
        }
    }
    lua_settop(lua, table - 1);
}

static void take_files(lua_State *lua, int64_t since, const char *late_file) {
    int top = lua_gettop(lua);
    Walk walk = begin_walk(lua, since, late_file);
    stage_push(lua, stage_of(lua), KEPT_MODULES);
    meet_roots(lua, &walk, true);
    lua_pushglobaltable(lua);
    meet_roots(lua, &walk, false);
    lua_pushglobaltable(lua);
    meet_root(lua, &walk, "", LUA_GNAME);
    finish_walk(lua, &walk);
    lua_settop(lua, top);
}

void baseline_take_file(lua_State *lua, const char *file, int64_t since) {
    if (stage_of(lua)->baseline.ended) {
        take_files(lua, since, file);
    }
}

/* Leaves the baseline on the stack. */
static void take_object(lua_State *lua, Walk *walk, const Actor *actor, int object) {
    baseline_push_roomy_copy(lua, object, 2);
    traits_push(lua, actor);
    note_set(lua, -2, NOTE_TRAITS);
    lua_pushvalue(lua, -1);
    baseline_set(lua, object);
    lua_pushvalue(lua, -1);
    enqueue(lua, walk, 0);
}

void baseline_init_spawned(lua_State *lua, Actor *actor) {
    Stage *stage = stage_of(lua);
    Spawn spawn = {entity_position(&actor->entity), stage->session->frame, stage->session->random};
    int64_t since = sandbox_now(lua);
    actor_init(lua, actor);
    if (stage->baseline.ended && actor_has_init(actor)) {
        int top = lua_gettop(lua);
        Walk walk = begin_walk(lua, since, NULL);
        actor_push(lua, actor);
        take_object(lua, &walk, actor, lua_gettop(lua));
        lua_pushlstring(lua, (const char *)&spawn, sizeof spawn);
        note_set(lua, -2, NOTE_SPAWN);
        finish_walk(lua, &walk);
        lua_settop(lua, top);
    }
}

static void note_cell(void *context, int32_t column, int32_t row, Cell cell) {
    Stage *stage = context;
    SetTiles *tiles = &stage->baseline.tiles.items[stage->baseline.tiles.count - 1];
    if (!ARRAY_PUSH(&tiles->cells, (SetCell){column, row, cell})) {
        stage->baseline.out_of_memory = true;
    }
}

static void note_tiles(void *context, const char *name, const TileMap *map) {
    Stage *stage = context;
    if (ARRAY_PUSH(&stage->baseline.tiles, (SetTiles){.name = name})) {
        tile_map_visit_changes(map, note_cell, stage);
    } else {
        stage->baseline.out_of_memory = true;
    }
}

void baseline_free_tiles(Baseline *baseline) {
    for (size_t index = 0; index < baseline->tiles.count; index++) {
        ARRAY_FREE(&baseline->tiles.items[index].cells);
    }
    ARRAY_FREE(&baseline->tiles);
}

void baseline_take_tiles(lua_State *lua) {
    Stage *stage = stage_of(lua);
    baseline_free_tiles(&stage->baseline);
    stage_require(lua, world_visit_tiles(&stage->world, note_tiles, stage));
    if (stage->baseline.out_of_memory) {
        stage_out_of_memory(lua);
    }
}

void baseline_begin_scene(lua_State *lua) {
    Stage *stage = stage_of(lua);
    stage->baseline.began = sandbox_now(lua);
    stage->baseline.random = stage->session->random;
    stage->baseline.frame = stage->session->frame;
    buffer_append(&stage->baseline.vars, stage->session->vars.data, stage->session->vars.size);
    stage_require(lua, buffer_check(&stage->baseline.vars, &stage->world.diagnostics));
}

/* KEPT_FIRST_OBJECTS holds the objects that `init` spawned or removed, by id, even once they are gone. */
void baseline_take_scene(lua_State *lua) {
    Stage *stage = stage_of(lua);
    int top = lua_gettop(lua);
    size_t held = sandbox_begin_own_memory(lua);
    take_files(lua, 0, "");
    Walk walk = begin_walk(lua, 0, NULL);
    stage_push(lua, stage, KEPT_VARS);
    meet(lua, &walk, -1, 0);
    stage_push(lua, stage, KEPT_FIRST_OBJECTS);
    int first_objects = lua_gettop(lua);
    for (size_t index = 0; index <= stage->world.entities.count; index++, lua_settop(lua, first_objects)) {
        Actor *actor = index == 0 ? stage->self : actor_at(stage, index - 1);
        const Entity *entity = &actor->entity;
        if (entity->placement && !actor->exposed) {
            continue;
        }
        sandbox_progress(stage->sandbox);
        actor_push(lua, actor);
        actor->removed_by_init = entity->removed;
        if (!entity->placement || entity->removed) {
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, first_objects, entity->id);
        }
        if (!entity->placement || !baseline_is_as_designed(lua, actor, -1)) {
            take_object(lua, &walk, actor, first_objects + 1);
        }
    }
    finish_walk(lua, &walk);
    baseline_take_tiles(lua);
    stage->baseline.ended = sandbox_now(lua);
    sandbox_end_own_memory(lua, held);
    lua_settop(lua, top);
}
