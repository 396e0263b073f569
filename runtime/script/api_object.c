/* The methods of objects and of a scene's `self`. */
#include <math.h>

#include "base/strings.h"
#include "base/version.h"
#include "runtime/components/components.h"
#include "runtime/script/api.h"

static Actor *check_self(lua_State *lua) {
    const ApiMember *method = api_called(lua);
    Actor *actor = actor_from(lua, 1);
    if (!actor || (actor_is_scene(actor) && !method->on_scene)) {
        luaL_error(lua, "'%s' needs an object: call it with a colon, as in self:%s(...)", method->name,
                   method->name);
    }
    return actor;
}

static int object_remove(lua_State *lua) {
    actor_remove(lua, check_self(lua));
    return 0;
}

static int object_is(lua_State *lua) {
    const Actor *actor = check_self(lua);
    const char *type = api_check_name(lua, 2);
    lua_pushboolean(lua, kind_is(actor->kind, type, type_used_as(lua, type)));
    return 1;
}

static const Sound *check_sound(lua_State *lua, const Actor *actor) {
    return API_FIND(lua, actor->entity.object->sounds, api_check_name(lua, 2), actor->kind->object->name,
                    "sound");
}

/* Games of the first edition may pass `play` and `stop` further arguments that never meant anything. */
static bool options_are_checked(lua_State *lua) {
    return session_project(stage_of(lua)->session)->edition > TROG_FIRST_EDITION;
}

static bool has_options(lua_State *lua, int options) {
    if (!lua_isnoneornil(lua, options) && options_are_checked(lua)) {
        api_check_keys(lua, options, "the table of options");
    }
    return lua_istable(lua, options);
}

static double read_option(lua_State *lua, int options, const char *key) {
    bool is_given = lua_getfield(lua, options, key) != LUA_TNIL;
    bool is_number = api_is_finite(lua, -1);
    if (is_given && !is_number && options_are_checked(lua)) {
        luaL_error(lua, "'%s' must be a finite number, not %s", key, api_describe(lua, -1));
    }
    double value = is_number ? fmax(lua_tonumber(lua, -1), 0) : AS_IT_IS;
    lua_pop(lua, 1);
    return value;
}

static int object_play(lua_State *lua) {
    Actor *actor = check_self(lua);
    PlayOptions options = PLAY_AS_IT_IS;
    if (has_options(lua, 3)) {
        options.volume = read_option(lua, 3, "volume");
        options.pitch = read_option(lua, 3, "pitch");
        options.fade = read_option(lua, 3, "fade");
    }
    stage_require(lua, sound_play(world_of(lua), &actor->entity, check_sound(lua, actor), options));
    return 0;
}

static int object_stop(lua_State *lua) {
    Actor *actor = check_self(lua);
    int options = lua_istable(lua, 2) ? 2 : 3;
    double fade = has_options(lua, options) ? read_option(lua, options, "fade") : AS_IT_IS;
    const Sound *sound = lua_isnoneornil(lua, 2) || options == 2 ? NULL : check_sound(lua, actor);
    sound_stop(world_of(lua), &actor->entity, sound ? sound->name : NULL, fade);
    return 0;
}

static int object_animate(lua_State *lua) {
    Actor *actor = check_self(lua);
    static const Sprite no_sprite;
    const Sprite *sprite = actor->entity.sprite ? actor->entity.sprite : &no_sprite;
    const Animation *animation = lua_isnil(lua, 2) ? NULL
                                                   : API_FIND(lua, sprite->animations, api_check_name(lua, 2),
                                                              actor->kind->object->name, "animation");
    sprite_animate(&actor->entity, animation, world_of(lua)->steps);
    return 0;
}

/* An `init` that is run again for a saved game has had its burst. */
static int object_emit(lua_State *lua) {
    const Actor *actor = check_self(lua);
    const Emitter *emitter = API_FIND(lua, actor->entity.object->emitters, api_check_name(lua, 2),
                                      actor->kind->object->name, "emitter");
    double count = lua_isnoneornil(lua, 3) ? emitter->count : api_check_number(lua, 3);
    luaL_argcheck(lua, count >= 0, 3, "a count of 0 or more expected");
    if (!stage_of(lua)->replaying) {
        stage_require(lua, emitter_emit(world_of(lua), &actor->entity, emitter, (size_t)count));
    }
    return 0;
}

static int object_send(lua_State *lua) {
    Actor *actor = check_self(lua);
    const char *name = api_check_name(lua, 2);
    if (actor->entity.removed || actor->saved_as == SAVED_AS_REMOVED) {
        return 0;
    }
    const GameWatcher *watcher = &stage_of(lua)->session->watcher;
    if (watcher->message) {
        watcher->message(watcher->context, actor->entity.id, name);
    }
    lua_settop(lua, 3);
    /* A message from another object's `init` can arrive before this one's turn. */
    actor_init(lua, actor);
    actor_call(lua, actor, HANDLER_MESSAGE, 2);
    return 0;
}

static int object_add(lua_State *lua) {
    Actor *actor = check_self(lua);
    const char *component = api_check_name(lua, 2);
    lua_settop(lua, 3);
    if (lua_type(lua, 3) == LUA_TSTRING && string_equal(component, "script")) {
        lua_newtable(lua);
        lua_insert(lua, 3);
        lua_setfield(lua, 3, "file");
    }
    luaL_checktype(lua, 3, LUA_TTABLE);
    const char *problem = component_add(lua, actor, component_push_text(lua, component, 3));
    return problem ? luaL_error(lua, "cannot add the %s: %s", component, problem) : 0;
}

static int object_drop(lua_State *lua) {
    Actor *actor = check_self(lua);
    const char *component = api_check_name(lua, 2);
    const char *name = lua_isnoneornil(lua, 3) ? NULL : api_check_name(lua, 3);
    if (name && string_equal(component, "script")) {
        name = api_push_path(lua, name);
    }
    const char *problem = component_drop(lua, actor, component, name);
    return problem ? luaL_error(lua, "%s", problem) : 0;
}

void api_open_objects(lua_State *lua) {
    static const luaL_Reg methods[] = {
        {"play", object_play},       {"stop", object_stop}, {"send", object_send}, {"remove", object_remove},
        {"animate", object_animate}, {"add", object_add},   {"drop", object_drop}, {"is", object_is},
        {"emit", object_emit},       {NULL, NULL},
    };
    lua_newtable(lua);
    lua_newtable(lua);
    api_bind(lua, "object", methods);
    for (const luaL_Reg *method = methods; method->name; method++) {
        if (script_api_find("object", method->name)->on_scene) {
            lua_getfield(lua, -1, method->name);
            lua_setfield(lua, -3, method->name);
        }
    }
    metatables_open(lua, false);
    metatables_open(lua, true);
}
