/* What the API's functions share: reading arguments, and saying what is wrong with them. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/strings.h"
#include "formats/fields/field.h"
#include "runtime/script/api.h"

#define LONGEST_QUOTED_STRING 40

int api_unknown(lua_State *lua, const char *owner, const char *what, const char *name,
                const char *suggestion) {
    if (suggestion) {
        return luaL_error(lua, "%s has no %s '%s'; did you mean '%s'?", owner, what, name, suggestion);
    }
    return luaL_error(lua, "%s has no %s '%s'", owner, what, name);
}

const void *api_find(lua_State *lua, AnyList list, size_t item_size, size_t name_offset, const char *wanted,
                     const char *owner, const char *what) {
    const char *items = list.items;
    for (size_t index = 0; index < list.count; index++) {
        if (string_equal(pointer_get(items + index * item_size + name_offset), wanted)) {
            return items + index * item_size;
        }
    }
    Suggester suggester = {.wanted = wanted};
    for (size_t index = 0; index < list.count; index++) {
        suggester_offer(&suggester, pointer_get(items + index * item_size + name_offset));
    }
    api_unknown(lua, owner, what, wanted, suggester.best);
    return NULL;
}

void api_check_keys(lua_State *lua, int table, const char *owner) {
    ApiValues keys = script_api_value(api_called(lua)->parameters, API_RECORD)->record->keys;
    luaL_checktype(lua, table, LUA_TTABLE);
    sandbox_push_keys(lua, table);
    for (lua_Integer place = 1; lua_rawgeti(lua, -1, place) != LUA_TNIL; place++) {
        const char *name = api_to_name(lua, -1);
        API_FIND(lua, keys, name ? name : api_describe(lua, -1), owner, "key");
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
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

int api_to_layer(lua_State *lua, int index) {
    lua_Integer layer = lua_type(lua, index) == LUA_TNUMBER ? lua_tointeger(lua, index) : 0;
    return layer >= 1 && layer <= TROG_MAX_LAYERS ? (int)layer : 0;
}

bool api_to_colour(lua_State *lua, int index, Colour *colour) {
    const char *text = api_to_name(lua, index);
    return text && colour_parse(text, colour);
}

int api_to_word(lua_State *lua, int index, const char *const *words) {
    for (int place = 0; words[place]; place++) {
        if (string_equal(words[place], api_to_name(lua, index))) {
            return place;
        }
    }
    return -1;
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

const char *api_check_label(lua_State *lua, int index) {
    if (lua_type(lua, index) == LUA_TNUMBER) {
        lua_pushfstring(lua, "%I", luaL_checkinteger(lua, index));
        lua_replace(lua, index);
    }
    return api_check_name(lua, index);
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
    int layer = api_to_layer(lua, index);
    if (layer == 0) {
        refuse_argument(lua, index, lua_pushfstring(lua, "a layer from 1 to %d", TROG_MAX_LAYERS));
    }
    return layer;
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
