/* What the API's functions share: reading arguments, and saying what is wrong with them. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/strings.h"
#include "runtime/script/api.h"

#define LONGEST_QUOTED_STRING 40

/* Upvalues: the table's name and its read-only fields. */
static int guard_fields(lua_State *lua) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(2)) != LUA_TNIL) {
        return luaL_error(lua, "%s.%s is read-only", lua_tostring(lua, lua_upvalueindex(1)),
                          lua_tostring(lua, 2));
    }
    lua_settop(lua, 3);
    lua_rawset(lua, 1);
    return 0;
}

void api_set_functions(lua_State *lua, const luaL_Reg *functions) {
    /* The sandbox can give a fixed order and text only to functions that have an upvalue. */
    lua_pushnil(lua);
    luaL_setfuncs(lua, functions, 1);
}

void api_define(lua_State *lua, const char *name, const luaL_Reg *functions, lua_CFunction assign) {
    int fields = lua_gettop(lua);
    lua_newtable(lua);
    api_set_functions(lua, functions);
    lua_newtable(lua);
    lua_pushvalue(lua, fields);
    lua_setfield(lua, -2, "__index");
    lua_pushstring(lua, name);
    lua_pushvalue(lua, fields);
    lua_pushcclosure(lua, assign ? assign : guard_fields, 2);
    lua_setfield(lua, -2, "__newindex");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, name);
    lua_pop(lua, 1);
}

Stage *api_changing(lua_State *lua, const char *what) {
    Stage *stage = stage_of(lua);
    if (stage->phase == PHASE_DRAW) {
        luaL_error(lua, "a `draw` handler may not change the game; move '%s' to `update`", what);
    }
    return stage;
}

int api_unknown(lua_State *lua, const char *owner, const char *what, const char *name,
                const char *suggestion) {
    if (suggestion) {
        return luaL_error(lua, "%s has no %s '%s'; did you mean '%s'?", owner, what, name, suggestion);
    }
    return luaL_error(lua, "%s has no %s '%s'", owner, what, name);
}

const char *api_describe(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return "nil";
    case LUA_TBOOLEAN:
        return lua_toboolean(lua, index) ? "true" : "false";
    case LUA_TNUMBER:
        return isnan(lua_tonumber(lua, index)) ? "NaN" : luaL_tolstring(lua, index, NULL);
    case LUA_TSTRING:
        if (lua_rawlen(lua, index) > LONGEST_QUOTED_STRING || !api_to_name(lua, index)) {
            return "this string";
        }
        return lua_pushfstring(lua, "the string '%s'", lua_tostring(lua, index));
    case LUA_TTABLE:
        return actor_from(lua, index) ? "an object" : "a table";
    case LUA_TTHREAD:
        return "a coroutine";
    default:
        return lua_pushfstring(lua, "a %s", luaL_typename(lua, index));
    }
}

bool api_is_finite(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER && fabs(lua_tonumber(lua, index)) < LARGEST_NUMBER;
}

const char *api_to_name(lua_State *lua, int index) {
    size_t length = 0;
    const char *text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &length) : NULL;
    return text && strlen(text) == length ? text : NULL;
}

bool api_to_colour(lua_State *lua, int index, Colour *colour) {
    static const char digits[] = "0123456789abcdef";
    const char *text = api_to_name(lua, index);
    size_t length = text ? strlen(text) : 0;
    if ((length != strlen("#rrggbb") && length != strlen("#rrggbbaa")) || text[0] != '#') {
        return false;
    }
    uint8_t channels[] = {0, 0, 0, UINT8_MAX};
    for (size_t at = 1; at < length; at++) {
        const char *digit = strchr(digits, char_to_lower(text[at]));
        if (!digit) {
            return false;
        }
        uint8_t *channel = &channels[(at - 1) / 2];
        *channel = (uint8_t)(*channel * 16 + (digit - digits));
    }
    *colour = (Colour){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

static int refuse_argument(lua_State *lua, int index, const char *wanted) {
    return luaL_argerror(lua, index,
                         lua_pushfstring(lua, "%s expected, got %s", wanted, api_describe(lua, index)));
}

const char *api_check_name(lua_State *lua, int index) {
    const char *name = api_to_name(lua, index);
    if (!name) {
        refuse_argument(lua, index, "a name");
        return "";
    }
    return name;
}

double api_check_number(lua_State *lua, int index) {
    if (!api_is_finite(lua, index)) {
        refuse_argument(lua, index, "a finite number");
    }
    return api_clamp(lua_tonumber(lua, index));
}

Vector api_check_point(lua_State *lua, int index) {
    double x = api_check_number(lua, index);
    return (Vector){x, api_check_number(lua, index + 1)};
}

Box api_check_box(lua_State *lua, int index) {
    Vector corner = api_check_point(lua, index);
    Vector size = api_check_point(lua, index + 2);
    return (Box){corner.x + fmin(size.x, 0), corner.y + fmin(size.y, 0), fabs(size.x), fabs(size.y)};
}

int api_optional_layer(lua_State *lua, int index, int fallback) {
    if (lua_isnoneornil(lua, index)) {
        return fallback;
    }
    lua_Integer layer = lua_type(lua, index) == LUA_TNUMBER ? lua_tointeger(lua, index) : 0;
    if (layer < 1 || layer > TROG_MAX_LAYERS) {
        refuse_argument(lua, index, lua_pushfstring(lua, "a layer from 1 to %d", TROG_MAX_LAYERS));
    }
    return (int)layer;
}

const char *api_push_path(lua_State *lua, const char *written) {
    const char *path = path_beside(stage_scratch(stage_of(lua)), calling_script(lua), written);
    if (!path) {
        stage_abort(lua);
    }
    return lua_pushstring(lua, path);
}

void api_push_value(lua_State *lua, const Value *value) {
    switch (value->kind) {
    case VALUE_BOOLEAN:
        lua_pushboolean(lua, value->boolean);
        break;
    case VALUE_INTEGER:
        lua_pushinteger(lua, value->integer);
        break;
    case VALUE_NUMBER:
        lua_pushnumber(lua, value->number);
        break;
    case VALUE_STRING:
        lua_pushstring(lua, value->string);
        break;
    }
}

void api_set_number(lua_State *lua, const char *key, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

void api_set_vars(lua_State *lua, const VarList *vars) {
    for (size_t index = 0; index < vars->count; index++) {
        api_push_value(lua, &vars->items[index].value);
        lua_setfield(lua, -2, vars->items[index].name);
    }
}
