/* math.random on a state that the game owns and saves: xoshiro256**, seeded through SplitMix64. */
#include <string.h>

#include "runtime/sandbox/internal.h"

void random_seed(RandomState *random, uint64_t seed) {
    for (size_t index = 0; index < 4; index++) {
        seed += 0x9e3779b97f4a7c15U;
        uint64_t mixed = (seed ^ (seed >> 30)) * 0xbf58476d1ce4e5b9U;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
        random->words[index] = mixed ^ (mixed >> 31);
    }
}

static uint64_t rotate_left(uint64_t word, int bits) {
    return (word << bits) | (word >> (64 - bits));
}

static uint64_t random_next(RandomState *random) {
    uint64_t *words = random->words;
    uint64_t result = rotate_left(words[1] * 5, 7) * 9;
    uint64_t shifted = words[1] << 17;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate_left(words[3], 45);
    return result;
}

/* Without bias: draws as many bits as `most` has, until they fit. */
uint64_t random_up_to(RandomState *random, uint64_t most) {
    uint64_t mask = most;
    for (int shift = 1; shift < 64; shift *= 2) {
        mask |= mask >> shift;
    }
    uint64_t drawn = random_next(random) & mask;
    while (drawn > most) {
        drawn = random_next(random) & mask;
    }
    return drawn;
}

static int script_random(lua_State *lua) {
    RandomState *random = sandbox_of(lua)->options.random;
    int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, (lua_Number)(random_next(random) >> 11) * 0x1p-53);
        return 1;
    }
    if (count > 2) {
        return luaL_error(lua, "wrong number of arguments");
    }
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(lua, (lua_Integer)random_next(random));
        return 1;
    }
    luaL_argcheck(lua, low <= high, count, "interval is empty");
    uint64_t drawn = (uint64_t)low + random_up_to(random, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

static uint64_t check_seed(lua_State *lua, int index) {
    lua_Number number = luaL_checknumber(lua, index);
    int is_whole = 0;
    uint64_t seed = (uint64_t)lua_tointegerx(lua, index, &is_whole);
    if (!is_whole) {
        memcpy(&seed, &number, sizeof seed);
    }
    return seed;
}

/* Without a seed, Lua would take one from the clock. Here it comes from the sequence itself. */
static int script_randomseed(lua_State *lua) {
    RandomState *random = sandbox_of(lua)->options.random;
    uint64_t first = lua_isnone(lua, 1) ? random_next(random) : check_seed(lua, 1);
    uint64_t second = lua_isnoneornil(lua, 2) ? 0 : check_seed(lua, 2);
    random_seed(random, first ^ rotate_left(second, 32));
    lua_pushinteger(lua, (lua_Integer)first);
    lua_pushinteger(lua, (lua_Integer)second);
    return 2;
}

const luaL_Reg sandbox_random_functions[] = {
    {"random", script_random}, {"randomseed", script_randomseed}, {NULL, NULL}};
