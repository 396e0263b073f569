/* The `game` table. */
#include <math.h>

#include "base/limits.h"
#include "base/strings.h"
#include "runtime/script/api.h"

static int api_frame(lua_State *lua) {
    lua_pushinteger(lua, stage_of(lua)->session->frame);
    return 1;
}

static Session *session_of(lua_State *lua) {
    return stage_of(lua)->session;
}

/* Only the last swap asked for in a step happens. */
static void note_swap(Session *session) {
    session->requests.swap = true;
    session->requests.pause = false;
    session->requests.load = NULL;
    session->loading = false;
}

/* A scene that is already ending has no say in what follows it. */
static bool may_swap(lua_State *lua) {
    return stage_of(lua)->phase != STAGE_STOP && !stage_of(lua)->replaying;
}

static int refuse_scene(lua_State *lua, const Session *session, const char *scene, const char *level) {
    if (hml_failed(session->hml)) {
        return stage_abort(lua);
    }
    if (level) {
        return luaL_error(lua, "the game has no scene '%s' in a level '%s'", scene, level);
    }
    API_FIND(lua, hml_manifest(session->hml)->scenes, scene, "the level", "scene");
    return 0;
}

/* A number is the id of one of this level's scenes, if one has it. */
static const char *check_scene(lua_State *lua, const Session *session) {
    const Manifest *manifest = hml_manifest(session->hml);
    for (size_t index = 0; lua_isinteger(lua, 1) && index < manifest->scenes.count; index++) {
        if (manifest->scenes.items[index].id == lua_tointeger(lua, 1)) {
            return manifest->scenes.items[index].name;
        }
    }
    return api_check_label(lua, 1);
}

static int api_go(lua_State *lua) {
    Session *session = session_of(lua);
    const char *level = lua_isnoneornil(lua, 2) ? NULL : api_check_label(lua, 2);
    const char *scene = level ? api_check_label(lua, 1) : check_scene(lua, session);
    if (may_swap(lua) && !hml_request_go(session->hml, scene, level)) {
        return refuse_scene(lua, session, scene, level);
    }
    note_swap(session);
    return 0;
}

static int api_next_level(lua_State *lua) {
    Session *session = session_of(lua);
    if (may_swap(lua) && !hml_request_next_level(session->hml)) {
        return hml_failed(session->hml) ? stage_abort(lua)
                                        : luaL_error(lua, "there is no level after this one");
    }
    note_swap(session);
    return 0;
}

static int api_push(lua_State *lua) {
    Session *session = session_of(lua);
    const char *scene = check_scene(lua, session);
    if (may_swap(lua) && !hml_request_push(session->hml, scene)) {
        return refuse_scene(lua, session, scene, NULL);
    }
    note_swap(session);
    return 0;
}

static int api_pop(lua_State *lua) {
    Session *session = session_of(lua);
    if (may_swap(lua) && !hml_request_pop(session->hml)) {
        return luaL_error(lua, NOTHING_TO_POP);
    }
    note_swap(session);
    return 0;
}

static bool is_paused(const Session *session) {
    return hml_state_at(session->hml, hml_state_count(session->hml) - 1)->kind == STATE_PAUSE;
}

static int api_pause(lua_State *lua) {
    Stage *stage = stage_of(lua);
    if (may_swap(lua) && !is_paused(stage->session)) {
        note_swap(stage->session);
        stage->session->requests.pause = true;
        stage->tasks.pausing = stage->tasks.running;
    }
    return 0;
}

static int api_resume(lua_State *lua) {
    Session *session = session_of(lua);
    session->requests.pause = false;
    if (may_swap(lua) && is_paused(session)) {
        hml_request_pop(session->hml);
        note_swap(session);
    }
    return 0;
}

static int api_video(lua_State *lua) {
    const Video *video =
        API_FIND(lua, world_of(lua)->scene->videos, api_check_name(lua, 1), "the scene", "video");
    if (may_swap(lua)) {
        hml_request_video(session_of(lua)->hml, video);
        note_swap(session_of(lua));
    }
    return 0;
}

static int api_load(lua_State *lua) {
    Session *session = session_of(lua);
    const char *slot = api_check_slot(lua);
    if (!may_swap(lua) || string_equal(session->requests.load, slot)) {
        return 0;
    }
    stage_check_memory(lua, session->requests.arena.total_bytes, TROG_MAX_SCRIPT_MEMORY_BYTES,
                       "the slots' names");
    note_swap(session);
    session->requests.load = arena_string(&session->requests.arena, slot);
    return session->requests.load ? 0 : stage_abort(lua);
}

static int api_volume(lua_State *lua) {
    Mixer *mixer = stage_of(lua)->session->mixer;
    if (lua_type(lua, 1) == LUA_TNUMBER && lua_type(lua, 2) == LUA_TSTRING) {
        lua_settop(lua, 2);
        lua_insert(lua, 1);
    }
    bool named = lua_type(lua, 1) == LUA_TSTRING;
    const char *group = named ? api_check_name(lua, 1) : "master";
    int value = named || lua_isnil(lua, 1) ? 2 : 1;
    if (!lua_isnoneornil(lua, value)) {
        api_refuse_in_draw(lua, api_called(lua));
        if (!mixer_set_volume(mixer, group, fmin(fmax(api_check_number(lua, value), 0), 1))) {
            return stage_abort(lua);
        }
    }
    lua_pushnumber(lua, mixer_volume(mixer, group));
    return 1;
}

static int api_quit(lua_State *lua) {
    Session *session = session_of(lua);
    lua_Integer code = luaL_optinteger(lua, 1, 0);
    luaL_argcheck(lua, code >= 0 && code <= UINT8_MAX, 1, "an exit status from 0 to 255 expected");
    if (stage_of(lua)->replaying) {
        return 0;
    }
    /* A later game.quit() must not hide that a check in the same step failed. */
    if (code != 0) {
        session->exit_code = (int)code;
    }
    hml_request_quit(session->hml);
    note_swap(session);
    return 0;
}

void api_replace_vars(lua_State *lua) {
    const Stage *stage = stage_of(lua);
    stage_push(lua, stage, KEPT_GAME_FIELDS);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, "vars");
    lua_pop(lua, 1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, stage->kept[KEPT_VARS]);
}

static int assign_to_game(lua_State *lua) {
    if (!string_equal(api_to_name(lua, 2), "vars")) {
        lua_rawset(lua, 1);
        return 0;
    }
    api_check_allowed(lua, script_api_find("game", "vars"));
    if (!lua_istable(lua, 3) || actor_from(lua, 3)) {
        return luaL_error(lua, "game.vars must be a table, not %s", api_describe(lua, 3));
    }
    api_replace_vars(lua);
    return 0;
}

void api_open_game(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"frame", api_frame},   {"go", api_go},       {"next_level", api_next_level},
        {"push", api_push},     {"pop", api_pop},     {"pause", api_pause},
        {"resume", api_resume}, {"video", api_video}, {"load", api_load},
        {"volume", api_volume}, {"run", task_run},    {"wait", task_wait},
        {"quit", api_quit},     {NULL, NULL},
    };
    stage_push(lua, stage_of(lua), KEPT_GAME_FIELDS);
    stage_push(lua, stage_of(lua), KEPT_VARS);
    lua_setfield(lua, -2, "vars");
    api_define(lua, "game", functions, assign_to_game);
    api_open_slots(lua);
    api_open_text(lua);
}
