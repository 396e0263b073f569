#include "runtime/script/dump.h"

#include <inttypes.h>
#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/strings.h"
#include "runtime/script/api.h"

/* Shared tables are shown in each place, which could otherwise take without end. */
#define MOST_BYTES_FOR_ONE_TABLE (64 * TROG_MIB)

typedef struct {
    lua_State *lua;
    Buffer *json;
    size_t end; /* the size at which to give up */
    const void *open_tables[TROG_MAX_NESTING];
    int depth;
} Dumper;

static void write_number(Buffer *json, double number) {
    if (isfinite(number)) {
        buffer_append_text(json, number_format(number).text);
    } else {
        buffer_append_text(json, isnan(number) ? "\"<nan>\"" : number > 0 ? "\"<inf>\"" : "\"<-inf>\"");
    }
}

static void write_plain(lua_State *lua, Buffer *json, int index) {
    int type = lua_type(lua, index);
    if (lua_isinteger(lua, index)) {
        buffer_format(json, "%" PRId64, (int64_t)lua_tointeger(lua, index));
    } else if (type == LUA_TNUMBER) {
        write_number(json, lua_tonumber(lua, index));
    } else if (type == LUA_TSTRING) {
        size_t size;
        const char *text = lua_tolstring(lua, index, &size);
        escape_for_json(json, (Bytes){(const uint8_t *)text, size});
    } else if (type == LUA_TBOOLEAN) {
        buffer_append_text(json, lua_toboolean(lua, index) ? "true" : "false");
    } else if (type == LUA_TNIL) {
        buffer_append_text(json, "null");
    } else {
        buffer_format(json, "\"<%s>\"", lua_typename(lua, type));
    }
}

/* Keys that are not strings are bracketed, as in Lua. */
static void write_key(lua_State *lua, Buffer *json, int key, lua_Integer place) {
    int type = lua_type(lua, key);
    const Actor *actor = actor_from(lua, key);
    if (type == LUA_TSTRING) {
        write_plain(lua, json, key);
    } else if (actor) {
        buffer_format(json, "\"[object %" PRId64 "]\"", actor->entity.id);
    } else if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
        buffer_format(json, "\"[%s]\"", api_describe(lua, key));
    } else {
        buffer_format(json, "\"[%s %" PRId64 "]\"", lua_typename(lua, type), (int64_t)place);
    }
    buffer_append_text(json, ": ");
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

static void write_table(Dumper *dumper, int table, bool of_object) {
    lua_State *lua = dumper->lua;
    Buffer *json = dumper->json;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    sandbox_progress(stage_of(lua)->sandbox);
    dumper->open_tables[dumper->depth++] = lua_topointer(lua, table);
    sandbox_push_keys(lua, table);
    int keys = lua_gettop(lua);
    bool sequence = dumper->depth > 1 && is_sequence(lua, keys);
    const char *separator = "";
    buffer_append_char(json, sequence ? '[' : '{');
    for (lua_Integer place = 1;
         json->size < dumper->end && !json->failed && lua_rawgeti(lua, keys, place) != LUA_TNIL;
         place++, lua_settop(lua, keys)) {
        if (of_object && motion_is_member(api_to_name(lua, keys + 1))) {
            continue;
        }
        buffer_append_text(json, separator);
        separator = ", ";
        if (!sequence) {
            write_key(lua, json, keys + 1, place);
        }
        lua_settop(lua, keys + 1);
        lua_rawget(lua, table);
        write_value(dumper, keys + 1);
    }
    buffer_append_char(json, sequence ? ']' : '}');
    lua_settop(lua, keys - 1);
    dumper->depth--;
}

static void write_value(Dumper *dumper, int index) {
    lua_State *lua = dumper->lua;
    if (!lua_istable(lua, index)) {
        write_plain(lua, dumper->json, index);
        return;
    }
    const Actor *actor = actor_from(lua, index);
    bool is_open = false;
    for (int depth = 0; depth < dumper->depth; depth++) {
        is_open |= dumper->open_tables[depth] == lua_topointer(lua, index);
    }
    if (actor) {
        buffer_format(dumper->json, "\"<%sobject %" PRId64 ">\"", actor->entity.removed ? "removed " : "",
                      actor->entity.id);
    } else if (is_open || dumper->depth == TROG_MAX_NESTING) {
        buffer_append_text(dumper->json, is_open ? "\"<cycle>\"" : "\"<table>\"");
    } else {
        write_table(dumper, index, false);
    }
}

/* Writes and pops the table at the top of the stack. */
static void write_root(lua_State *lua, Buffer *json, bool of_object) {
    Dumper dumper = {.lua = lua, .json = json, .end = json->size + MOST_BYTES_FOR_ONE_TABLE};
    write_table(&dumper, lua_gettop(lua), of_object);
    lua_pop(lua, 1);
}

void dump_vars(lua_State *lua, Buffer *json) {
    stage_push(lua, stage_of(lua), KEPT_VARS);
    write_root(lua, json, false);
}

static void write_member(lua_State *lua, Buffer *json, Actor *actor, Member member) {
    buffer_format(json, "%s\"%s\": ", member == MEMBER_ID ? "{" : ", ", member_names[member]);
    member_push(lua, actor, member);
    write_plain(lua, json, -1);
    lua_pop(lua, 1);
}

static void write_motion_member(lua_State *lua, Buffer *json, const Actor *actor, const char *name) {
    buffer_format(json, ", \"%s\": ", name);
    actor_push(lua, actor);
    lua_getfield(lua, -1, name);
    write_plain(lua, json, -1);
    lua_pop(lua, 2);
}

static void write_scripts_and_fields(lua_State *lua, Buffer *json, const Actor *actor) {
    const char *separator = "";
    buffer_append_text(json, ", \"scripts\": [");
    for (uint32_t index = 0; index < actor->follow_count; index++) {
        if (actor->follows[index].following) {
            buffer_append_text(json, separator);
            escape_for_json(json, bytes_of_text(actor->follows[index].behaviour->file));
            separator = ", ";
        }
    }
    buffer_append_text(json, "], \"fields\": ");
    actor_push(lua, actor);
    write_root(lua, json, !actor_is_scene(actor));
}

void dump_actor(lua_State *lua, Buffer *json, Actor *actor) {
    write_member(lua, json, actor, MEMBER_ID);
    if (!actor_is_scene(actor)) {
        write_member(lua, json, actor, MEMBER_TYPE);
        write_motion_member(lua, json, actor, "x");
        write_motion_member(lua, json, actor, "y");
        write_motion_member(lua, json, actor, "vx");
        write_motion_member(lua, json, actor, "vy");
        for (Member member = MEMBER_WIDTH; member < MEMBER_COUNT; member++) {
            write_member(lua, json, actor, member);
        }
    }
    write_scripts_and_fields(lua, json, actor);
    buffer_append_char(json, '}');
}

static void write_summary(lua_State *lua, Buffer *json, Actor *actor) {
    write_member(lua, json, actor, MEMBER_ID);
    write_member(lua, json, actor, MEMBER_TYPE);
    write_member(lua, json, actor, MEMBER_NAME);
    write_member(lua, json, actor, MEMBER_LAYER);
    write_member(lua, json, actor, MEMBER_STATE);
    write_motion_member(lua, json, actor, "x");
    write_motion_member(lua, json, actor, "y");
    buffer_append_char(json, '}');
}

static void write_objects(lua_State *lua, Buffer *json, void (*write)(lua_State *, Buffer *, Actor *),
                          const char *spacing) {
    const Stage *stage = stage_of(lua);
    const char *separator = "";
    buffer_append_char(json, '[');
    for (size_t index = 0; index < stage->world.entity_count; index++) {
        Actor *actor = actor_at(stage, index);
        if (!actor->entity.removed) {
            buffer_format(json, "%s%s", separator, spacing);
            write(lua, json, actor);
            separator = ",";
        }
    }
    buffer_append_char(json, ']');
}

void dump_object_list(lua_State *lua, Buffer *json) {
    write_objects(lua, json, write_summary, "");
}

typedef struct {
    Buffer *json;
    const char *name;
    const char *separator;
} TileDump;

static void write_tile(void *context, int32_t column, int32_t row, Cell cell) {
    TileDump *dump = context;
    buffer_format(dump->json, "%s{\"tiles\": ", dump->separator);
    escape_for_json(dump->json, bytes_of_text(dump->name));
    buffer_format(dump->json, ", \"x\": %d, \"y\": %d, \"cell\": %u, \"flips\": \"%s%s%s\"}", column, row,
                  cell & CELL_NUMBER_MASK, cell & CELL_FLIP_HORIZONTAL ? "h" : "",
                  cell & CELL_FLIP_VERTICAL ? "v" : "", cell & CELL_FLIP_DIAGONAL ? "d" : "");
    dump->separator = ", ";
}

static void write_tiles(void *context, const char *name, const TileMap *map) {
    ((TileDump *)context)->name = name;
    tile_map_visit_changes(map, write_tile, context);
}

void dump_scene(lua_State *lua, Buffer *json) {
    const Stage *stage = stage_of(lua);
    const World *world = &stage->world;
    buffer_append_text(json, "{\"name\": ");
    escape_for_json(json, bytes_of_text(world->scene->name));
    buffer_format(json, ", \"id\": %d, \"steps\": %" PRId64 ", \"next_id\": %" PRId64, world->scene->id,
                  world->steps, stage->next_id);
    buffer_format(json, ",\n   \"camera\": {\"x\": %s, \"y\": %s, \"zoom\": %s, \"follows\": ",
                  number_format(world->camera.x).text, number_format(world->camera.y).text,
                  number_format(world->camera.zoom).text);
    if (stage->followed) {
        buffer_format(json, "%" PRId64 "}", stage->followed->entity.id);
    } else {
        buffer_append_text(json, "null}");
    }
    write_scripts_and_fields(lua, json, stage->self);
    buffer_append_text(json, ",\n   \"changed_tiles\": [");
    stage_visit_tiles(lua, write_tiles, &(TileDump){.json = json, .separator = ""});
    buffer_append_text(json, "],\n   \"objects\": ");
    write_objects(lua, json, dump_actor, "\n    ");
    buffer_append_char(json, '}');
}
