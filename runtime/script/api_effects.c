/* game.transition and scene.ambient. */
#include "base/strings.h"
#include "runtime/script/api.h"

#define USUAL_TRANSITION_SECONDS 0.5
#define LONGEST_TRANSITION_SECONDS 60

static int api_transition(lua_State *lua) {
    int kind = api_to_word(lua, 1, transition_names);
    if (kind < 0) {
        Suggester suggester = {.wanted = api_check_name(lua, 1)};
        for (const char *const *name = transition_names; *name; name++) {
            suggester_offer(&suggester, *name);
        }
        return api_unknown(lua, "the game", "transition", suggester.wanted, suggester.best);
    }
    double seconds = lua_isnoneornil(lua, 2) ? USUAL_TRANSITION_SECONDS : api_check_number(lua, 2);
    luaL_argcheck(lua, seconds >= 0 && seconds <= LONGEST_TRANSITION_SECONDS, 2, "0 to 60 seconds expected");
    TransitionStyle style = {(TransitionKind)kind, 0, OPAQUE_BLACK};
    luaL_argcheck(lua, lua_isnoneornil(lua, 3) || api_to_colour(lua, 3, &style.colour), 3,
                  "a colour such as \"#ffffff\" expected");
    style.steps = kind == TRANSITION_NONE ? 0 : (int32_t)lround(seconds * STEPS_PER_SECOND);
    if (!stage_of(lua)->replaying) {
        stage_of(lua)->session->transition.next = style;
    }
    return 0;
}

void api_open_transitions(lua_State *lua) {
    static const luaL_Reg functions[] = {{"transition", api_transition}, {NULL, NULL}};
    lua_getglobal(lua, "game");
    api_bind(lua, "game", functions);
    lua_pop(lua, 1);
}

static bool is_ambient(lua_State *lua, int key) {
    return string_equal(api_to_name(lua, key), "ambient") &&
           stage_offers(stage_of(lua), script_api_find("scene", "ambient"));
}

int api_index_scene(lua_State *lua) {
    if (!is_ambient(lua, 2)) {
        return 0;
    }
    lua_pushstring(lua, colour_format(world_of(lua)->ambient).text);
    return 1;
}

int api_assign_to_scene(lua_State *lua) {
    if (!is_ambient(lua, 2)) {
        return api_guard_fields(lua);
    }
    api_check_allowed(lua, script_api_find("scene", "ambient"));
    if (!api_to_colour(lua, 3, &world_of(lua)->ambient)) {
        luaL_error(lua, "scene.ambient must be a colour such as \"#202040\", not %s", api_describe(lua, 3));
    }
    return 0;
}
