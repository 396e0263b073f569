/* Values as text, without addresses: tostring, print and string.format. Also string.rep. */
#include <stdio.h>
#include <string.h>

#include "runtime/sandbox/internal.h"

static bool has_address(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    return type > LUA_TSTRING || type == LUA_TLIGHTUSERDATA;
}

/* Values are numbered in the order in which they are first shown. */
static void push_identity(lua_State *lua, int index) {
    Sandbox *sandbox = sandbox_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, sandbox->identities);
    lua_pushvalue(lua, index);
    lua_rawget(lua, -2);
    lua_Integer identity = lua_tointeger(lua, -1);
    if (identity == 0) {
        identity = ++sandbox->identity_count;
        lua_pushvalue(lua, index);
        lua_pushinteger(lua, identity);
        lua_rawset(lua, -4);
    }
    lua_pop(lua, 2);
    char text[24];
    snprintf(text, sizeof text, "0x%08llx", (unsigned long long)identity);
    lua_pushstring(lua, text);
}

const char *sandbox_to_text(lua_State *lua, int index, size_t *length) {
    int value = lua_absindex(lua, index);
    if (!has_address(lua, value)) {
        return luaL_tolstring(lua, value, length);
    }
    if (luaL_getmetafield(lua, value, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        return luaL_tolstring(lua, value, length);
    }
    int name_type = luaL_getmetafield(lua, value, "__name");
    if (name_type != LUA_TSTRING) {
        lua_pop(lua, name_type != LUA_TNIL);
        lua_pushstring(lua, luaL_typename(lua, value));
    }
    lua_pushliteral(lua, ": ");
    push_identity(lua, value);
    lua_concat(lua, 3);
    return lua_tolstring(lua, -1, length);
}

static int script_tostring(lua_State *lua) {
    luaL_checkany(lua, 1);
    sandbox_to_text(lua, 1, NULL);
    return 1;
}

static int script_print(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int index = 1; index <= count; index++) {
        if (index > 1) {
            luaL_addchar(&line, '\t');
        }
        sandbox_to_text(lua, index, NULL);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    const SandboxOptions *options = &sandbox_of(lua)->options;
    if (options->print) {
        options->print(options->context, (Bytes){(const uint8_t *)luaL_buffaddr(&line), luaL_bufflen(&line)});
    }
    return 0;
}

const luaL_Reg sandbox_printing_functions[] = {
    {"tostring", script_tostring}, {"print", script_print}, {NULL, NULL}};

/* The offset of the letter of the next conversion at or after `offset`, or `length` if there is none. */
static size_t find_conversion(const char *format, size_t length, size_t offset) {
    for (; offset < length; offset++) {
        if (format[offset] == '%' && format[++offset] != '%') {
            return offset + strspn(format + offset, "-+ #.0123456789");
        }
    }
    return length;
}

static void turn_pointers_into_strings(lua_State *lua, const char *format, size_t length) {
    luaL_Buffer buffer;
    char *copy = memcpy(luaL_buffinitsize(lua, &buffer, length), format, length);
    for (size_t at = find_conversion(format, length, 0); at < length;
         at = find_conversion(format, length, at + 1)) {
        if (copy[at] == 'p') {
            copy[at] = 's';
        }
    }
    luaL_pushresultsize(&buffer, length);
    lua_replace(lua, 1);
}

/* Turns each argument whose address would be shown into text beforehand. */
static int script_format(lua_State *lua) {
    size_t length = 0;
    const char *format = luaL_checklstring(lua, 1, &length);
    int top = lua_gettop(lua);
    bool has_pointers = false;
    size_t at = find_conversion(format, length, 0);
    for (int argument = 2; argument <= top && at < length; argument++) {
        if (format[at] == 's' && has_address(lua, argument)) {
            sandbox_to_text(lua, argument, NULL);
            lua_replace(lua, argument);
        } else if (format[at] == 'p') {
            has_pointers = true;
            if (lua_type(lua, argument) == LUA_TSTRING || has_address(lua, argument)) {
                push_identity(lua, argument);
            } else {
                lua_pushliteral(lua, "(null)");
            }
            lua_replace(lua, argument);
        }
        at = find_conversion(format, length, at + 1);
    }
    if (has_pointers) {
        turn_pointers_into_strings(lua, format, length);
    }
    return call_original(lua);
}

/* Memory bounds the original's loop, unless there is nothing to repeat. */
static int script_rep(lua_State *lua) {
    size_t length = 0;
    size_t separator_length = 0;
    luaL_checklstring(lua, 1, &length);
    luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &separator_length);
    if (length + separator_length == 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    return call_original(lua);
}

const luaL_Reg sandbox_string_functions[] = {{"format", script_format}, {"rep", script_rep}, {NULL, NULL}};
