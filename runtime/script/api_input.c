/* The `input` table, and game.fullscreen. */
#include <string.h>

#include "base/strings.h"
#include "runtime/input/devices.h"
#include "runtime/script/api.h"
#include "runtime/script/data.h"
#include "runtime/script/plain.h"

/* Before this edition a second argument that is no player is ignored, as it was when there were none. */
#define PLAYER_CHECKED_SINCE 2027
/* What input.bind sets is kept among the stored values: a list of names under this, a player and an action.
 */
#define BINDING_PREFIX "\001keys "

static Input *input_of(lua_State *lua) {
    return stage_of(lua)->session->input;
}

static int check_action(lua_State *lua, int index) {
    const Input *input = input_of(lua);
    const char *name = api_check_name(lua, index);
    int action = input_find_action(input, name);
    if (action < 0) {
        Suggester suggester = {.wanted = name};
        for (size_t known = 0; known < input_action_count(input); known++) {
            suggester_offer(&suggester, input_action_name(input, (int)known));
        }
        api_unknown(lua, "the game", "action", name, suggester.best);
    }
    return action;
}

static int check_key(lua_State *lua, int index) {
    const char *name = api_check_name(lua, index);
    int key = input_find(name);
    if (key < 0) {
        api_unknown(lua, "the game", "key or button", name, input_suggest(name));
    }
    return key;
}

static int to_player(lua_State *lua, int index) {
    lua_Integer player = lua_type(lua, index) == LUA_TNUMBER ? lua_tointeger(lua, index) : 0;
    return player >= 1 && player <= TROG_MAX_PLAYERS ? (int)player : ANY_PLAYER;
}

static int check_player(lua_State *lua, int index) {
    int player = to_player(lua, index);
    if (player == ANY_PLAYER && !lua_isnoneornil(lua, index)) {
        luaL_argerror(lua, index,
                      lua_pushfstring(lua, "a player from 1 to %d expected, got %s", TROG_MAX_PLAYERS,
                                      api_describe(lua, index)));
    }
    return player;
}

static ActionState read_action(lua_State *lua, int index, int player) {
    Stage *stage = stage_of(lua);
    int action = check_action(lua, index);
    stage->handles_pause |= stage->phase != STAGE_DRAW && string_equal(lua_tostring(lua, index), "pause");
    InputInterest *interest = input_interest(input_of(lua));
    interest->last_player = player > interest->last_player ? player : interest->last_player;
    return input_state(input_of(lua), action, player);
}

static ActionState read_button(lua_State *lua) {
    bool is_checked = session_project(stage_of(lua)->session)->edition >= PLAYER_CHECKED_SINCE;
    return read_action(lua, 1, is_checked ? check_player(lua, 2) : to_player(lua, 2));
}

static int api_down(lua_State *lua) {
    lua_pushboolean(lua, read_button(lua).down);
    return 1;
}

static int api_pressed(lua_State *lua) {
    lua_pushboolean(lua, read_button(lua).pressed);
    return 1;
}

static int api_released(lua_State *lua) {
    lua_pushboolean(lua, read_button(lua).released);
    return 1;
}

static int api_value(lua_State *lua) {
    input_interest(input_of(lua))->values = true;
    lua_pushnumber(lua, read_action(lua, 1, check_player(lua, 2)).value);
    return 1;
}

static int api_axis(lua_State *lua) {
    input_interest(input_of(lua))->values = true;
    int player = check_player(lua, 3);
    double negative = read_action(lua, 1, player).value;
    lua_pushnumber(lua, read_action(lua, 2, player).value - negative);
    return 1;
}

static int api_players(lua_State *lua) {
    InputInterest *interest = input_interest(input_of(lua));
    interest->last_player = TROG_MAX_PLAYERS;
    lua_pushinteger(lua, input_player_count(input_of(lua)));
    return 1;
}

static int api_pointer(lua_State *lua) {
    bool down;
    Vector position = input_pointer(input_of(lua), &down);
    lua_pushnumber(lua, position.x);
    lua_pushnumber(lua, position.y);
    lua_pushboolean(lua, down);
    return 3;
}

static int api_wheel(lua_State *lua) {
    input_interest(input_of(lua))->wheel = true;
    lua_pushinteger(lua, input_wheel(input_of(lua)));
    return 1;
}

static int api_text(lua_State *lua) {
    input_interest(input_of(lua))->text = true;
    lua_pushstring(lua, input_text(input_of(lua)));
    return 1;
}

static int api_last_key(lua_State *lua) {
    input_interest(input_of(lua))->keys = true;
    int key = input_last_key(input_of(lua));
    lua_pushstring(lua, key >= 0 ? input_name((size_t)key) : NULL);
    return 1;
}

static void push_keys(lua_State *lua, const KeyList *keys, bool as_labels) {
    lua_createtable(lua, keys->count, 0);
    for (int index = 0; index < keys->count; index++) {
        int key = keys->items[index];
        lua_pushstring(lua, as_labels ? input_label(input_of(lua), key) : input_name((size_t)key));
        lua_rawseti(lua, -2, index + 1);
    }
}

static int list_keys(lua_State *lua, bool as_labels) {
    int action = check_action(lua, 1);
    push_keys(lua, input_keys(input_of(lua), action, check_player(lua, 2)), as_labels);
    return 1;
}

static int api_keys(lua_State *lua) {
    return list_keys(lua, true);
}

static int api_bound(lua_State *lua) {
    return list_keys(lua, false);
}

static int api_label(lua_State *lua) {
    lua_pushstring(lua, input_label(input_of(lua), check_key(lua, 1)));
    return 1;
}

static void bind_and_keep(lua_State *lua, int action, int player, const KeyList *keys) {
    Stage *stage = stage_of(lua);
    input_bind(input_of(lua), action, player, keys);
    stage->text.size = 0;
    if (keys->count > 0) {
        push_keys(lua, keys, false);
        plain_encode(lua, -1, &stage->text, &(PlainUse){.lenient = true});
    }
    const char *name = input_action_name(input_of(lua), action);
    Slots *slots = &stage->session->slots;
    StoredValue *entry = stored_find(slots, lua_pushfstring(lua, BINDING_PREFIX "%d%s", player, name));
    if (!entry || !stored_set(slots, entry, buffer_bytes(&stage->text))) {
        stage_out_of_memory(lua);
    }
}

static int api_bind_keys(lua_State *lua) {
    int action = check_action(lua, 1);
    int last = lua_gettop(lua);
    int player = lua_type(lua, last) == LUA_TNUMBER ? check_player(lua, last--) : ANY_PLAYER;
    KeyList keys = {0};
    for (int index = 2; index <= last; index++) {
        bool is_list = lua_istable(lua, index);
        data_see_through(lua, index);
        for (lua_Integer item = 1; is_list && lua_rawgeti(lua, index, item) != LUA_TNIL; item++) {
            luaL_argcheck(lua, api_to_name(lua, -1), index, "a list of keys' names expected");
            key_list_add(&keys, check_key(lua, -1));
            lua_pop(lua, 1);
        }
        if (is_list) {
            lua_pop(lua, 1);
        } else if (index == 2 || index < last || !lua_isnil(lua, index)) { /* the player may be nil */
            key_list_add(&keys, check_key(lua, index));
        }
    }
    if (stage_of(lua)->replaying) {
        return 0;
    }
    bind_and_keep(lua, action, player, &keys);
    if (player == ANY_PLAYER) {
        bind_and_keep(lua, action, 1, &(KeyList){0});
    }
    return 0;
}

/* An action or a key that the game no longer has is passed over. */
static void restore_binding(lua_State *lua, Bytes key, Bytes value) {
    const char *rest = lua_pushlstring(lua, (const char *)key.data, key.size) + strlen(BINDING_PREFIX);
    int player = rest[0] - '0';
    int action = player >= 0 && player <= TROG_MAX_PLAYERS ? input_find_action(input_of(lua), rest + 1) : -1;
    if (action < 0 || !plain_skip(&(Cursor){.bytes = value})) {
        return;
    }
    lua_newtable(lua);
    plain_decode(lua, &(Cursor){.bytes = value}, -1);
    KeyList keys = {0};
    for (lua_Integer item = 1; lua_rawgeti(lua, -1, item) == LUA_TSTRING; item++, lua_pop(lua, 1)) {
        key_list_add(&keys, input_find(lua_tostring(lua, -1)));
    }
    input_bind(input_of(lua), action, player, &keys);
}

static void restore_bindings(lua_State *lua) {
    Session *session = stage_of(lua)->session;
    if (session->bindings_restored) {
        return;
    }
    session->bindings_restored = true;
    int top = lua_gettop(lua);
    Cursor pairs = {.bytes = stored_peek(&session->slots, stage_scratch(stage_of(lua)))};
    while (cursor_left(&pairs) > 0 && !pairs.failed) {
        Bytes key = cursor_read_sized(&pairs);
        Bytes value = cursor_read_sized(&pairs);
        if (key.size > strlen(BINDING_PREFIX) &&
            memcmp(key.data, BINDING_PREFIX, strlen(BINDING_PREFIX)) == 0) {
            restore_binding(lua, key, value);
            lua_settop(lua, top);
        }
    }
}

static int api_fullscreen(lua_State *lua) {
    if (!lua_isnoneornil(lua, 1)) {
        api_refuse_in_draw(lua, api_called(lua));
        luaL_checktype(lua, 1, LUA_TBOOLEAN);
        if (!stage_of(lua)->replaying) {
            input_request_fullscreen(input_of(lua), lua_toboolean(lua, 1));
        }
    }
    lua_pushboolean(lua, input_is_fullscreen(input_of(lua)));
    return 1;
}

void api_open_input(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"down", api_down},         {"pressed", api_pressed}, {"released", api_released},
        {"value", api_value},       {"axis", api_axis},       {"players", api_players},
        {"pointer", api_pointer},   {"wheel", api_wheel},     {"text", api_text},
        {"last_key", api_last_key}, {"keys", api_keys},       {"bound", api_bound},
        {"label", api_label},       {"bind", api_bind_keys},  {NULL, NULL},
    };
    lua_newtable(lua);
    api_define(lua, "input", functions, NULL);
    lua_getglobal(lua, "game");
    api_bind(lua, "game", (const luaL_Reg[]){{"fullscreen", api_fullscreen}, {NULL, NULL}});
    lua_pop(lua, 1);
    restore_bindings(lua);
}
