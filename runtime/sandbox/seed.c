/* Making a Lua state whose strings hash alike on every run.
 *
 * Lua 5.4 seeds its hashes from the time and from addresses, and takes no seed from its host. The hashes
 * decide when a table is rebuilt, and so which border `#` finds in one that has holes. The only moment to
 * replace the seed is between Lua's first two allocations, before it has made a string. A ready-made
 * player's Lua is compiled with the same seed, and has no need of this. */
#include <string.h>

#include "base/memory.h"
#include "runtime/sandbox/internal.h"

#define FIXED_SEED 0x54726f67U

typedef struct {
    lua_Integer value;
    unsigned char type;
} LuaValue;

/* How the global part of a state begins in every release of Lua 5.4. */
typedef struct {
    lua_Alloc allocate;
    void *context;
    size_t total_bytes;
    size_t other_counts[3];
    void *strings;
    int string_counts[2];
    LuaValue registry;
    LuaValue unfinished;
    unsigned seed;
} LuaGlobals;

typedef struct {
    Sandbox *sandbox;
    int request_count;
    unsigned char *state;
    size_t size;
} Opening;

static void *allocate_first(void *context, void *block, size_t old_size, size_t new_size);

/* Changes nothing unless all that Lua has set so far lies where it is expected. */
static void replace_seed(const Opening *opening) {
    for (size_t offset = 0; offset + sizeof(LuaGlobals) <= opening->size; offset += _Alignof(LuaGlobals)) {
        LuaGlobals globals;
        memcpy(&globals, opening->state + offset, sizeof globals);
        if (globals.allocate == allocate_first && globals.context == opening &&
            globals.total_bytes == opening->size && !globals.strings && globals.registry.type == LUA_TNIL &&
            globals.unfinished.type == LUA_TNUMBER && globals.unfinished.value == 0) {
            memcpy(opening->state + offset + offsetof(LuaGlobals, seed), &(unsigned){FIXED_SEED},
                   sizeof globals.seed);
        }
    }
}

static void *allocate_first(void *context, void *block, size_t old_size, size_t new_size) {
    Opening *opening = context;
    if (++opening->request_count == 2 && LUA_VERSION_NUM == 504) {
        replace_seed(opening);
    }
    void *given = guard_allocate(opening->sandbox, block, old_size, new_size);
    if (opening->request_count == 1 && given) {
        opening->state = memset(given, 0, new_size);
        opening->size = new_size;
    }
    return given;
}

lua_State *seed_new_state(Sandbox *sandbox) {
    Opening opening = {.sandbox = sandbox};
    lua_State *lua = lua_newstate(allocate_first, &opening);
    if (lua) {
        lua_setallocf(lua, guard_allocate, sandbox);
    }
    return lua;
}

/* The order in which Lua itself walks these keys shows whether the seed has taken. */
bool seed_is_fixed(lua_State *lua) {
    static const char expected[] = "hcbagefd";
    static const char *const keys[] = {"an", "bird", "cave", "door", "east", "fire", "gem", "hill"};
    lua_createtable(lua, 0, COUNT_OF(keys));
    for (size_t index = 0; index < COUNT_OF(keys); index++) {
        lua_pushinteger(lua, keys[index][0]);
        lua_setfield(lua, -2, keys[index]);
    }
    char order[COUNT_OF(keys) + 1] = "";
    lua_pushnil(lua);
    for (size_t place = 0; lua_next(lua, -2); place++) {
        order[place] = (char)lua_tointeger(lua, -1);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return strcmp(order, expected) == 0;
}
