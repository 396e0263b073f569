/* string.pack and its kin, with the sizes of 64-bit Linux. A `long` is shorter on Windows, and a `size_t` on
 * the web. */
#include "base/strings.h"
#include "runtime/sandbox/internal.h"

static const char *fixed_option(const char *option) {
    switch (option[0]) {
    case 'l':
        return "i8";
    case 'L':
    case 'T':
        return "I8";
    case 's':
        return char_is_digit(option[1]) ? NULL : "s8";
    default:
        return NULL;
    }
}

static int with_fixed_sizes(lua_State *lua) {
    const char *format = luaL_checkstring(lua, 1);
    luaL_Buffer fixed;
    luaL_buffinit(lua, &fixed);
    for (; *format; format++) {
        const char *option = fixed_option(format);
        if (option) {
            luaL_addstring(&fixed, option);
        } else {
            luaL_addchar(&fixed, *format);
        }
    }
    luaL_pushresult(&fixed);
    lua_replace(lua, 1);
    return call_original(lua);
}

const luaL_Reg sandbox_packing_functions[] = {
    {"pack", with_fixed_sizes}, {"packsize", with_fixed_sizes}, {"unpack", with_fixed_sizes}, {NULL, NULL}};
