/* Writing Lua values: see codec.h. */
#include "runtime/save/codec.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/strings.h"
#include "formats/rules/play.h"
#include "runtime/script/api.h"

#define MOST_NAMED_KEYS 8

static int push_list(lua_State *lua) {
    lua_newtable(lua);
    return lua_gettop(lua);
}

Encoder encoder_begin(lua_State *lua, Buffer *bytes, EncodeMode mode) {
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    Encoder encoder = {.lua = lua, .bytes = bytes, .mode = mode};
    encoder.numbers = push_list(lua);
    encoder.tables = push_list(lua);
    encoder.parents = push_list(lua);
    encoder.keys = push_list(lua);
    return encoder;
}

void encode_name(Encoder *encoder, const char *name) {
    buffer_write_sized(encoder->bytes, name, strlen(name));
}

void encode_plain(Encoder *encoder, int index) {
    lua_State *lua = encoder->lua;
    Buffer *bytes = encoder->bytes;
    if (lua_isinteger(lua, index)) {
        buffer_write_u8(bytes, TAG_INTEGER);
        buffer_write_signed(bytes, lua_tointeger(lua, index));
    } else if (lua_type(lua, index) == LUA_TNUMBER) {
        double number = lua_tonumber(lua, index);
        buffer_write_u8(bytes, TAG_NUMBER);
        buffer_write_f64(bytes, isnan(number) ? NAN : number);
    } else if (lua_type(lua, index) == LUA_TSTRING) {
        size_t size;
        const char *text = lua_tolstring(lua, index, &size);
        /* One long string may be held in many places, and is written for each. */
        stage_check_memory(lua, bytes->size + size, TROG_MAX_SCRIPT_MEMORY_BYTES, "the values to be copied");
        buffer_write_u8(bytes, TAG_STRING);
        buffer_write_sized(bytes, text, size);
    } else {
        buffer_write_u8(bytes, lua_isnil(lua, index)       ? TAG_NIL
                               : lua_toboolean(lua, index) ? TAG_TRUE
                                                           : TAG_FALSE);
    }
}

static void push_key_text(lua_State *lua, int key) {
    if (api_to_name(lua, key)) {
        lua_pushfstring(lua, ".%s", lua_tostring(lua, key));
    } else {
        int top = lua_gettop(lua);
        lua_pushfstring(lua, "[%s]", api_describe(lua, key));
        lua_insert(lua, top + 1);
        lua_settop(lua, top + 1);
    }
}

/* Pushes a path such as "self.bag[2].use". */
static const char *push_path(const Encoder *encoder, lua_Integer table, int key) {
    lua_State *lua = encoder->lua;
    push_key_text(lua, key);
    for (int named = 1; table > 0 && named < MOST_NAMED_KEYS; named++) {
        if (lua_rawgeti(lua, encoder->keys, table) == LUA_TNIL) {
            lua_pushliteral(lua, "");
        } else {
            push_key_text(lua, lua_gettop(lua));
        }
        lua_replace(lua, -2);
        lua_insert(lua, -2);
        lua_concat(lua, 2);
        lua_rawgeti(lua, encoder->parents, table);
        table = lua_tointeger(lua, -1);
        lua_pop(lua, 1);
    }
    return lua_pushfstring(lua, "%s%s%s", encoder->root, table > 0 ? ".(more)" : "", lua_tostring(lua, -1));
}

static int refuse(const Encoder *encoder, lua_Integer table, int key, int culprit) {
    lua_State *lua = encoder->lua;
    const char *path = push_path(encoder, table, key);
    const char *what = lua_istable(lua, culprit) && !actor_from(lua, culprit) ? "a table with a metatable"
                                                                              : api_describe(lua, culprit);
    bool crossing = encoder->mode == ENCODE_CROSSING;
    stage_of(lua)->blame = (Blame){.rule = crossing ? &rule_vars_cannot_cross : &rule_unsavable_value};
    return luaL_error(lua, "%s %s %s, which cannot %s", path, culprit == key ? "has a key that is" : "holds",
                      what, crossing ? "be copied to another scene" : "be saved");
}

static bool is_writable(const Encoder *encoder, int index) {
    lua_State *lua = encoder->lua;
    int type = lua_type(lua, index);
    if (type != LUA_TTABLE) {
        return type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING;
    }
    if (!lua_getmetatable(lua, index)) {
        return true;
    }
    lua_pop(lua, 1);
    return encoder->mode != ENCODE_CROSSING &&
           !(encoder->mode == ENCODE_LENIENT_PLAIN && actor_from(lua, index));
}

/* `key` is 0 for a root. */
static void number_table(Encoder *encoder, int index, lua_Integer parent, int key) {
    lua_State *lua = encoder->lua;
    lua_Integer number = ++encoder->count;
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, number);
    lua_rawset(lua, encoder->numbers);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, encoder->tables, number);
    if (key) {
        lua_pushinteger(lua, parent);
        lua_rawseti(lua, encoder->parents, number);
        lua_pushvalue(lua, key);
        lua_rawseti(lua, encoder->keys, number);
    }
}

static void encode_value(Encoder *encoder, int index, lua_Integer parent, int key) {
    lua_State *lua = encoder->lua;
    if (!lua_istable(lua, index)) {
        encode_plain(encoder, index);
        return;
    }
    const Actor *actor = actor_from(lua, index);
    lua_pushvalue(lua, index);
    lua_rawget(lua, encoder->numbers);
    lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (number > 0) {
        buffer_write_u8(encoder->bytes, TAG_TABLE);
        buffer_write_varint(encoder->bytes, (uint64_t)number);
    } else if (actor && !actor->entity.removed) {
        buffer_write_u8(encoder->bytes, TAG_OBJECT);
        buffer_write_varint(encoder->bytes, (uint64_t)actor->entity.id);
    } else if (actor) {
        buffer_write_u8(encoder->bytes, TAG_REMOVED);
        encode_remains(encoder, actor);
        number_table(encoder, index, parent, key);
    } else {
        buffer_write_u8(encoder->bytes, TAG_NEW_TABLE);
        number_table(encoder, index, parent, key);
    }
}

static const Var *find_var(const VarList *vars, const char *name) {
    for (size_t index = 0; index < vars->count; index++) {
        if (string_equal(vars->items[index].name, name)) {
            return &vars->items[index];
        }
    }
    return NULL;
}

void push_designed_field(lua_State *lua, const Actor *actor, int key) {
    const char *name = api_to_name(lua, key);
    const Placement *placement = actor->entity.placement;
    const Var *var = placement ? find_var(&placement->vars, name) : NULL;
    var = var ? var : find_var(&actor->kind->object->vars, name);
    if (var) {
        api_push_value(lua, &var->value);
    } else if (placement && (string_equal(name, "x") || string_equal(name, "y"))) {
        lua_pushnumber(lua, name[0] == 'x' ? placement->at.x : placement->at.y);
    } else {
        lua_pushnil(lua);
    }
}

static bool is_as_designed(lua_State *lua, const Actor *actor, int key, int value) {
    push_designed_field(lua, actor, key);
    bool same = lua_rawequal(lua, -1, value) && lua_isinteger(lua, -1) == lua_isinteger(lua, value);
    lua_pop(lua, 1);
    return same;
}

static void encode_pair(Encoder *encoder, lua_Integer number, const Actor *actor, int key, int value) {
    bool key_fits = is_writable(encoder, key);
    bool value_fits = is_writable(encoder, value);
    bool strict = encoder->mode == ENCODE_CROSSING || encoder->mode == ENCODE_SAVE;
    if (strict && !(key_fits && value_fits)) {
        refuse(encoder, number, key, key_fits ? value : key);
    }
    if (!key_fits) {
        return;
    }
    encode_value(encoder, key, number, key);
    if (!value_fits) {
        buffer_write_u8(encoder->bytes, TAG_KEPT);
    } else if (actor && is_as_designed(encoder->lua, actor, key, value)) {
        buffer_write_u8(encoder->bytes, TAG_DESIGNED);
    } else {
        encode_value(encoder, value, number, key);
    }
}

/* Writes and pops the table at the top of the stack. */
static void encode_pairs(Encoder *encoder, lua_Integer number, const Actor *actor) {
    lua_State *lua = encoder->lua;
    int table = lua_gettop(lua);
    sandbox_progress(stage_of(lua)->sandbox);
    sandbox_push_keys(lua, table);
    for (lua_Integer place = 1; lua_rawgeti(lua, table + 1, place) != LUA_TNIL; place++) {
        lua_pushvalue(lua, -1);
        sandbox_raw_get(lua, table);
        encode_pair(encoder, number, actor, table + 2, table + 3);
        lua_settop(lua, table + 1);
    }
    lua_settop(lua, table - 1);
    buffer_write_u8(encoder->bytes, TAG_NIL);
}

static void encode_waiting_tables(Encoder *encoder) {
    while (encoder->written < encoder->count) {
        lua_rawgeti(encoder->lua, encoder->tables, ++encoder->written);
        encode_pairs(encoder, encoder->written, NULL);
    }
    if (encoder->bytes->failed) {
        stage_out_of_memory(encoder->lua);
    }
}

void encode_vars(Encoder *encoder) {
    lua_State *lua = encoder->lua;
    Stage *stage = stage_of(lua);
    const VarList *declared = &session_project(stage->session)->vars;
    encoder->root = "game.vars";
    stage_push(lua, stage, KEPT_VARS);
    number_table(encoder, lua_gettop(lua), 0, 0);
    lua_pop(lua, 1);
    encode_waiting_tables(encoder);
    buffer_write_varint(encoder->bytes, declared->count);
    for (size_t index = 0; index < declared->count; index++) {
        encode_name(encoder, declared->items[index].name);
    }
}

void encode_fields(Encoder *encoder, const Actor *actor) {
    encoder->root = "self";
    actor_push(encoder->lua, actor);
    encode_pairs(encoder, 0, actor);
    encode_waiting_tables(encoder);
}
