#include "runtime/script/dump.h"

#include <inttypes.h>

#include "runtime/script/api.h"
#include "runtime/script/data.h"
#include "runtime/script/members.h"

/* Shared tables are shown in each place, which could otherwise take without end. */
#define MOST_BYTES_FOR_ONE_TABLE (64 * TROG_MIB)

typedef struct {
    lua_State *lua;
    JsonWriter *json;
    size_t end; /* the size at which to give up */
    const void *open_tables[TROG_MAX_NESTING];
    int depth;
} Dumper;

static void write_plain(lua_State *lua, JsonWriter *json, int index) {
    int type = lua_type(lua, index);
    double number = type == LUA_TNUMBER ? lua_tonumber(lua, index) : 0;
    if (lua_isinteger(lua, index)) {
        json_put_integer(json, lua_tointeger(lua, index));
    } else if (!isfinite(number)) {
        json_put_string(json, isnan(number) ? "<nan>" : number > 0 ? "<inf>" : "<-inf>");
    } else if (type == LUA_TNUMBER) {
        json_put_number(json, number);
    } else if (type == LUA_TSTRING) {
        json_put_bytes(json, (Bytes){(const uint8_t *)lua_tostring(lua, index), lua_rawlen(lua, index)});
    } else if (type == LUA_TBOOLEAN) {
        json_put_boolean(json, lua_toboolean(lua, index));
    } else if (type == LUA_TNIL) {
        json_put_null(json);
    } else {
        json_put_format(json, "<%s>", lua_typename(lua, type));
    }
}

/* Keys that are not strings are bracketed, as in Lua. May push values. */
static void write_key(lua_State *lua, JsonWriter *json, int key, lua_Integer place) {
    int type = lua_type(lua, key);
    const Actor *actor = actor_from(lua, key);
    if (type == LUA_TSTRING) {
        json_key_bytes(json, (Bytes){(const uint8_t *)lua_tostring(lua, key), lua_rawlen(lua, key)});
    } else if (actor) {
        json_key(json, lua_pushfstring(lua, "[object %I]", (lua_Integer)actor->entity.id));
    } else if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
        json_key(json, lua_pushfstring(lua, "[%s]", api_describe(lua, key)));
    } else {
        json_key(json, lua_pushfstring(lua, "[%s %I]", lua_typename(lua, type), place));
    }
}

static bool is_sequence(lua_State *lua, int keys) {
    lua_Integer count = (lua_Integer)lua_rawlen(lua, keys);
    bool sequence = count > 0;
    for (lua_Integer place = 1; sequence && place <= count; place++) {
        lua_rawgeti(lua, keys, place);
        sequence = lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == place;
        lua_pop(lua, 1);
    }
    return sequence;
}

static void write_value(Dumper *dumper, int index);

static void write_table(Dumper *dumper, int table) {
    lua_State *lua = dumper->lua;
    JsonWriter *json = dumper->json;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    sandbox_progress(stage_of(lua)->sandbox);
    dumper->open_tables[dumper->depth++] = lua_topointer(lua, table);
    sandbox_push_keys(lua, table);
    int keys = lua_gettop(lua);
    bool sequence = dumper->depth > 1 && is_sequence(lua, keys);
    (sequence ? json_begin_array : json_begin_object)(json);
    for (lua_Integer place = 1;
         json->out->size < dumper->end && !json->out->failed && lua_rawgeti(lua, keys, place) != LUA_TNIL;
         place++, lua_settop(lua, keys)) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) == LUA_TNIL) {
            continue; /* an object's position or velocity, which is among its members */
        }
        if (!sequence) {
            write_key(lua, json, keys + 1, place);
        }
        write_value(dumper, keys + 2);
    }
    (sequence ? json_end_array : json_end_object)(json);
    lua_settop(lua, keys - 1);
    dumper->depth--;
}

static void write_value(Dumper *dumper, int index) {
    lua_State *lua = dumper->lua;
    if (!lua_istable(lua, index)) {
        write_plain(lua, dumper->json, index);
        return;
    }
    const char *data = data_is_view(lua, index) ? data_name_if_large(lua, index) : NULL;
    if (data) {
        json_put_format(dumper->json, "<data %s>", data);
        return;
    }
    data_see_through(lua, index);
    const Actor *actor = actor_from(lua, index);
    bool is_open = false;
    for (int depth = 0; depth < dumper->depth; depth++) {
        is_open |= dumper->open_tables[depth] == lua_topointer(lua, index);
    }
    if (actor) {
        json_put_format(dumper->json, "<%sobject %" PRId64 ">", actor->entity.removed ? "removed " : "",
                        actor->entity.id);
    } else if (is_open || dumper->depth == TROG_MAX_NESTING) {
        json_put_string(dumper->json, is_open ? "<cycle>" : "<table>");
    } else {
        write_table(dumper, index);
    }
}

/* Writes and pops the table at the top of the stack. */
static void write_root(lua_State *lua, JsonWriter *json) {
    Dumper dumper = {.lua = lua, .json = json, .end = json->out->size + MOST_BYTES_FOR_ONE_TABLE};
    write_table(&dumper, lua_gettop(lua));
    lua_pop(lua, 1);
}

void dump_vars(lua_State *lua, JsonWriter *json) {
    stage_push(lua, stage_of(lua), KEPT_VARS);
    write_root(lua, json);
}

static void write_member(lua_State *lua, JsonWriter *json, const Actor *actor, const Member *member) {
    member->push(lua, &actor->entity, member);
    write_plain(lua, json_key(json, member->name), -1);
    lua_pop(lua, 1);
}

static void write_scripts_and_fields(lua_State *lua, JsonWriter *json, Actor *actor) {
    json_begin_array(json_key(json, "scripts"));
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        if (actor->follows[index].following) {
            json_put_string(json, actor->follows[index].behaviour->file);
        }
    }
    json_end_array(json);
    actor_push(lua, actor);
    write_root(lua, json_key(json, "fields"));
}

void dump_actor(lua_State *lua, JsonWriter *json, Actor *actor) {
    const Members *members = &stage_of(lua)->members;
    json_begin_object(json);
    for (size_t index = 0; index < (actor_is_scene(actor) ? 1 : members->list.count); index++) {
        write_member(lua, json, actor, members->list.items[index].member);
    }
    write_scripts_and_fields(lua, json, actor);
    json_end_object(json);
}

void dump_object_list(lua_State *lua, JsonWriter *json) {
    static const char *const names[] = {"id", "type", "name", "layer", "state", "x", "y"};
    const Stage *stage = stage_of(lua);
    const Member *shown[COUNT_OF(names)];
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        shown[index] = member_named(stage, names[index]);
    }
    json_begin_array(json);
    for (size_t place = 0; place < stage->world.entities.count; place++) {
        if (!actor_at(stage, place)->entity.removed) {
            json_begin_object(json);
            for (size_t index = 0; index < COUNT_OF(shown); index++) {
                write_member(lua, json, actor_at(stage, place), shown[index]);
            }
            json_end_object(json);
        }
    }
    json_end_array(json);
}

typedef struct {
    JsonWriter *json;
    const char *name;
} TileDump;

static void write_tile(void *context, int32_t column, int32_t row, Cell cell) {
    const TileDump *dump = context;
    JsonWriter *json = dump->json;
    json_begin_object(json);
    json_put_string(json_key(json, "tiles"), dump->name);
    json_put_integer(json_key(json, "x"), column);
    json_put_integer(json_key(json, "y"), row);
    json_put_integer(json_key(json, "cell"), cell & CELL_NUMBER_MASK);
    json_put_format(json_key(json, "flips"), "%s%s%s%s", cell & CELL_FLIP_HORIZONTAL ? "h" : "",
                    cell & CELL_FLIP_VERTICAL ? "v" : "", cell & CELL_FLIP_DIAGONAL ? "d" : "",
                    cell & CELL_TURN_THIRD ? "t" : "");
    json_end_object(json);
}

static void write_tiles(void *context, const char *name, const TileMap *map) {
    tile_map_visit_changes(map, write_tile, &(TileDump){context, name});
}

static void write_camera(JsonWriter *json, const World *world) {
    json_begin_object(json);
    json_put_number(json_key(json, "x"), world->camera.x);
    json_put_number(json_key(json, "y"), world->camera.y);
    json_put_number(json_key(json, "zoom"), world->camera.zoom);
    if (world->followed) {
        json_put_integer(json_key(json, "follows"), world->followed->id);
    } else {
        json_put_null(json_key(json, "follows"));
    }
    json_end_object(json);
}

void dump_scene(lua_State *lua, JsonWriter *json) {
    Stage *stage = stage_of(lua);
    World *world = &stage->world;
    json_begin_object(json);
    size_t indent = (size_t)json->depth;
    json_put_string(json_key(json, "name"), world->scene->name);
    json_put_integer(json_key(json, "id"), world->scene->id);
    json_put_integer(json_key(json, "steps"), world->steps);
    json_put_integer(json_key(json, "next_id"), world->next_id);
    json_break(json, indent);
    write_camera(json_key(json, "camera"), world);
    write_scripts_and_fields(lua, json, stage->self);
    json_break(json, indent);
    json_begin_array(json_key(json, "changed_tiles"));
    stage_require(lua, world_visit_tiles(world, write_tiles, json));
    json_end_array(json);
    json_break(json, indent);
    json_begin_array(json_key(json, "objects"));
    for (size_t index = 0; index < world->entities.count; index++) {
        if (!actor_at(stage, index)->entity.removed) {
            json_break(json, indent + 1);
            dump_actor(lua, json, actor_at(stage, index));
        }
    }
    json_end_array(json);
    json_end_object(json);
}
