/* setmetatable(self, Class). An object needs its own metatable for its members, so it gets a copy of that
 * which falls back on the class. */
#include "base/memory.h"
#include "base/strings.h"
#include "runtime/script/api.h"

/* Replaces the `__index` at the top of the stack with what it gives for the object and key at 1 and 2. */
static int look_up(lua_State *lua) {
    if (lua_isfunction(lua, -1)) {
        lua_pushvalue(lua, 1);
        lua_pushvalue(lua, 2);
        lua_call(lua, 2, 1);
    } else if (!lua_isnil(lua, -1)) {
        lua_pushvalue(lua, 2);
        lua_gettable(lua, -2);
        lua_remove(lua, -2);
    }
    return lua_type(lua, -1);
}

/* Upvalues: the object's own `__index`, and the class. Built-in methods yield to the class's, but a class's
 * `stop` is the handler of that name. */
static int index_with_class(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    int type = look_up(lua);
    if (type == LUA_TNIL || (type == LUA_TFUNCTION && !string_equal(api_to_name(lua, 2), "stop"))) {
        lua_pushliteral(lua, "__index");
        lua_rawget(lua, lua_upvalueindex(2));
        if (look_up(lua) == LUA_TNIL) {
            lua_pop(lua, 1);
        }
    }
    return 1;
}

static void copy_field(lua_State *lua, int from, const char *key) {
    lua_pushstring(lua, key);
    if (lua_rawget(lua, from) == LUA_TNIL) {
        lua_pop(lua, 1);
    } else {
        lua_setfield(lua, -2, key);
    }
}

static void push_chained_metatable(lua_State *lua, int own, int class) {
    static const char *const operators[] = {"__tostring", "__call", "__concat", "__len",   "__eq",   "__lt",
                                            "__le",       "__unm",  "__add",    "__sub",   "__mul",  "__div",
                                            "__mod",      "__idiv", "__pow",    "__band",  "__bor",  "__bxor",
                                            "__bnot",     "__shl",  "__shr",    "__pairs", "__close"};
    lua_newtable(lua);
    copy_field(lua, own, "__newindex");
    copy_field(lua, own, "__tostring");
    for (size_t index = 0; index < COUNT_OF(operators); index++) {
        copy_field(lua, class, operators[index]);
    }
    lua_getfield(lua, own, "__index");
    lua_pushvalue(lua, class);
    lua_pushcclosure(lua, index_with_class, 2);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, class);
    lua_setfield(lua, -2, "__metatable");
}

bool classes_set_metatable(lua_State *lua) {
    const Actor *actor = actor_from(lua, 1);
    if (!actor) {
        return false;
    }
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    stage_push(lua, stage_of(lua), actor_is_scene(actor) ? KEPT_SCENE_METATABLE : KEPT_OBJECT_METATABLE);
    if (lua_istable(lua, 2)) {
        push_chained_metatable(lua, 3, 2);
    }
    lua_setmetatable(lua, 1);
    return true;
}
