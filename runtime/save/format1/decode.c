/* Reading Lua values: see codec.h. Nothing in the bytes is trusted, and each byte costs bounded time and
 * memory. */
#include "runtime/save/format1/codec.h"

#include <math.h>

#include "base/strings.h"
#include "runtime/script/api.h"
#include "runtime/script/members.h"
#include "runtime/script/plain.h"

Decoder decoder_begin(lua_State *lua, Bytes bytes) {
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    lua_newtable(lua);
    lua_newtable(lua);
    int top = lua_gettop(lua);
    return (Decoder){.lua = lua, .cursor = {.bytes = bytes}, .tables = top - 1, .formers = top};
}

void decode_check(const Decoder *decoder, bool condition) {
    if (!condition || decoder->cursor.failed) {
        plain_refuse_bytes(decoder->lua);
    }
}

int64_t decode_count(Decoder *decoder, int64_t most) {
    uint64_t count = cursor_read_varint(&decoder->cursor);
    decode_check(decoder, count <= (uint64_t)most);
    return (int64_t)count;
}

int64_t decode_id(Decoder *decoder) {
    int64_t id = decode_count(decoder, LARGEST_SAVED_COUNT);
    return id >= decoder->first_spawned_id ? id + decoder->id_shift : id;
}

double decode_number(Decoder *decoder) {
    double number = cursor_read_f64(&decoder->cursor);
    decode_check(decoder, isfinite(number));
    return api_clamp(number);
}

static void push_string(Decoder *decoder) {
    Bytes text = cursor_read_sized(&decoder->cursor);
    decode_check(decoder, true);
    lua_pushlstring(decoder->lua, (const char *)text.data, text.size);
}

const char *decode_name(Decoder *decoder) {
    push_string(decoder);
    const char *name = api_to_name(decoder->lua, -1);
    decode_check(decoder, name != NULL);
    return name;
}

static void push_plain(Decoder *decoder, int tag) {
    lua_State *lua = decoder->lua;
    if (tag == TAG_INTEGER) {
        lua_pushinteger(lua, cursor_read_signed(&decoder->cursor));
    } else if (tag == TAG_NUMBER) {
        lua_pushnumber(lua, cursor_read_f64(&decoder->cursor));
    } else if (tag == TAG_STRING) {
        push_string(decoder);
    } else if (tag == TAG_NIL) {
        lua_pushnil(lua);
    } else {
        lua_pushboolean(lua, tag == TAG_TRUE);
    }
    decode_check(decoder, tag <= TAG_STRING);
}

void decode_plain(Decoder *decoder) {
    push_plain(decoder, cursor_read_u8(&decoder->cursor));
}

/* An object that the game no longer has gives nil. */
static void push_value(Decoder *decoder, int tag) {
    lua_State *lua = decoder->lua;
    if (tag == TAG_NEW_TABLE || tag == TAG_REMOVED) {
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, decoder->tables, ++decoder->count);
        if (tag == TAG_REMOVED && !decode_remains(decoder)) {
            lua_pop(lua, 1);
            lua_pushnil(lua);
        }
    } else if (tag == TAG_TABLE) {
        int64_t number = decode_count(decoder, decoder->count);
        decode_check(decoder, number > 0);
        lua_rawgeti(lua, decoder->tables, number);
    } else if (tag == TAG_OBJECT) {
        const Stage *stage = stage_of(lua);
        int64_t id = decode_id(decoder);
        Actor *actor = id == 0 ? stage->self : actor_of(world_find(&stage->world, id));
        if (actor) {
            actor_push(lua, actor);
        } else {
            lua_pushnil(lua);
        }
    } else {
        push_plain(decoder, tag);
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

/* Pushes the value that the game's files give a field, or nil. */
static void push_designed_field(lua_State *lua, const Actor *actor, int key) {
    const char *name = api_to_name(lua, key);
    const Placement *placement = actor->entity.placement;
    const Var *var = placement ? find_var(&placement->vars, name) : NULL;
    var = var ? var : find_var(&actor->kind->object->vars, name);
    if (var) {
        api_push_value(lua, &var->value);
    } else if (placement && (string_equal(name, "x") || string_equal(name, "y"))) {
        lua_pushnumber(lua, name[0] == 'x' ? actor->placed->at.x : actor->placed->at.y);
    } else {
        lua_pushnil(lua);
    }
}

static void push_former_value(lua_State *lua, int former, int key) {
    if (lua_istable(lua, former)) {
        lua_pushvalue(lua, key);
        lua_rawget(lua, former);
    } else {
        lua_pushnil(lua);
    }
}

/* The new table at the top takes the metatable of the one that `init` put in its place. That one is not
 * itself refilled, since it may be a constant that other code relies on. */
static void inherit(const Decoder *decoder, int former, int key) {
    lua_State *lua = decoder->lua;
    int table = lua_gettop(lua);
    push_former_value(lua, former, key);
    if (lua_istable(lua, -1) && !actor_from(lua, -1)) {
        if (lua_getmetatable(lua, -1)) {
            lua_setmetatable(lua, table);
        }
        lua_rawseti(lua, decoder->formers, decoder->count);
    }
    lua_settop(lua, table);
}

/* Stores the key and the value at the top of the stack. `owner` is the table's actor, if it has one. */
static void store_pair(const Decoder *decoder, int table, const Actor *owner) {
    lua_State *lua = decoder->lua;
    Stage *stage = stage_of(lua);
    Axis axis = owner && !actor_is_scene(owner) ? axis_of_key(lua, stage, -2) : AXIS_COUNT;
    if (axis < AXIS_COUNT) {
        decode_check(decoder, axis_set(lua, stage, owner->entity.motion, axis, -1) || owner->entity.removed);
    } else if (!lua_isnil(lua, -2)) {
        lua_rawset(lua, table);
    }
}

/* Fills the table below the top of the stack, and pops both. The top holds what was there before, or nil. */
static void decode_pairs(Decoder *decoder, const Actor *actor) {
    lua_State *lua = decoder->lua;
    int former = lua_gettop(lua);
    int table = former - 1;
    int key = former + 1;
    const Actor *owner = actor_from(lua, table);
    sandbox_progress(stage_of(lua)->sandbox);
    for (int tag; (tag = cursor_read_u8(&decoder->cursor)) != TAG_NIL; lua_settop(lua, former)) {
        push_value(decoder, tag);
        decode_check(decoder, tag != TAG_NUMBER || !isnan(lua_tonumber(lua, key)));
        tag = cursor_read_u8(&decoder->cursor);
        if (tag == TAG_DESIGNED && actor) {
            push_designed_field(lua, actor, key);
        } else if (tag == TAG_DESIGNED || tag == TAG_KEPT) {
            push_former_value(lua, former, key);
        } else {
            push_value(decoder, tag);
        }
        if (tag == TAG_NEW_TABLE) {
            inherit(decoder, former, key);
        }
        /* What was a var may now be set by `init` instead. */
        if (tag == TAG_DESIGNED && lua_isnil(lua, -1)) {
            lua_pop(lua, 1);
            push_former_value(lua, former, key);
        }
        store_pair(decoder, table, owner);
    }
    decode_check(decoder, true);
    lua_pop(lua, 2);
}

/* Refills and pops the table at the top of the stack, then fills the tables that were met on the way. */
static void decode_root(Decoder *decoder, const Actor *actor, bool exact) {
    lua_State *lua = decoder->lua;
    int root = lua_gettop(lua);
    lua_newtable(lua);
    lua_pushnil(lua);
    while (lua_next(lua, root)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, root + 1);
        if (exact) {
            lua_pushvalue(lua, -1);
            lua_pushnil(lua);
            lua_rawset(lua, root);
        }
    }
    decode_pairs(decoder, actor);
    while (decoder->filled < decoder->count) {
        decoder->filled++;
        lua_rawgeti(lua, decoder->tables, decoder->filled);
        lua_rawgeti(lua, decoder->formers, decoder->filled);
        decode_pairs(decoder, NULL);
    }
}

static void add_new_vars(Decoder *decoder) {
    lua_State *lua = decoder->lua;
    const Stage *stage = stage_of(lua);
    const VarList *declared = &session_project(stage->session)->vars;
    stage_push(lua, stage, KEPT_VARS);
    int vars = lua_gettop(lua);
    int known = vars + 1;
    lua_newtable(lua);
    for (int64_t left = decode_count(decoder, LARGEST_SAVED_COUNT); left > 0; left--) {
        decode_name(decoder);
        lua_pushboolean(lua, true);
        lua_rawset(lua, known);
    }
    for (size_t index = 0; index < declared->count; index++) {
        const Var *var = &declared->items[index];
        lua_pushstring(lua, var->name);
        if (lua_rawget(lua, vars) == LUA_TNIL && lua_getfield(lua, known, var->name) == LUA_TNIL) {
            lua_pushstring(lua, var->name);
            api_push_value(lua, &var->value);
            lua_rawset(lua, vars);
        }
        lua_settop(lua, known);
    }
    lua_pop(lua, 2);
}

void decode_vars(Decoder *decoder) {
    lua_State *lua = decoder->lua;
    stage_push(lua, stage_of(lua), KEPT_VARS);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, decoder->tables, ++decoder->count);
    decoder->filled++;
    decode_root(decoder, NULL, true);
    add_new_vars(decoder);
}

void decode_fields(Decoder *decoder, Actor *actor, bool exact) {
    if (actor) {
        actor_push(decoder->lua, actor);
    } else {
        lua_newtable(decoder->lua);
    }
    decode_root(decoder, actor, exact);
}
