/* The methods of objects and of a scene's `self`. */
#include "base/strings.h"
#include "runtime/script/api.h"

Actor *api_check_self(lua_State *lua, const char *method, bool scene_too) {
    api_changing(lua, method);
    Actor *actor = actor_from(lua, 1);
    if (!actor || (actor_is_scene(actor) && !scene_too)) {
        luaL_error(lua, "'%s' needs an object: call it with a colon, as in self:%s(...)", method, method);
    }
    return actor;
}

static int object_remove(lua_State *lua) {
    actor_remove(lua, api_check_self(lua, "remove", false));
    return 0;
}

static const Sound *check_sound(lua_State *lua, const Actor *actor) {
    const char *name = api_check_name(lua, 2);
    for (size_t index = 0; index < actor->sounds->count; index++) {
        if (string_equal(actor->sounds->items[index].name, name)) {
            return &actor->sounds->items[index];
        }
    }
    Suggester suggester = {.wanted = name};
    for (size_t index = 0; index < actor->sounds->count; index++) {
        suggester_offer(&suggester, actor->sounds->items[index].name);
    }
    api_unknown(lua, actor->kind->object->name, "sound", name, suggester.best);
    return NULL;
}

static int object_play(lua_State *lua) {
    Actor *actor = api_check_self(lua, "play", true);
    if (!actor->reference) {
        /* The object is gone, but the script that holds it says where it is. */
        lua_getfield(lua, 1, "x");
        lua_getfield(lua, 1, "y");
        if (api_is_finite(lua, -2) && api_is_finite(lua, -1)) {
            actor->entity.x = api_clamp(lua_tonumber(lua, -2));
            actor->entity.y = api_clamp(lua_tonumber(lua, -1));
        }
        lua_pop(lua, 2);
    }
    sounds_play(lua, actor, check_sound(lua, actor));
    return 0;
}

static int object_stop(lua_State *lua) {
    Actor *actor = api_check_self(lua, "stop", true);
    Stage *stage = stage_of(lua);
    const Sound *sound = lua_isnoneornil(lua, 2) ? NULL : check_sound(lua, actor);
    mixer_stop(stage->game->mixer, sounds_owner(stage, actor), sound ? sound->name : NULL);
    return 0;
}

static int object_animate(lua_State *lua) {
    Actor *actor = api_check_self(lua, "animate", false);
    if (lua_isnil(lua, 2)) {
        member_set(lua, actor, MEMBER_ANIMATION, 2);
        return 0;
    }
    const Sprite *sprite = actor->entity.sprite;
    const char *name = api_check_name(lua, 2);
    const Animation *animation = animation_find(sprite, name);
    if (!animation) {
        Suggester suggester = {.wanted = name};
        for (size_t index = 0; sprite && index < sprite->animations.count; index++) {
            suggester_offer(&suggester, sprite->animations.items[index].name);
        }
        return api_unknown(lua, actor->kind->object->name, "animation", name, suggester.best);
    }
    animation_play(actor, animation, stage_of(lua)->world.steps);
    return 0;
}

static int object_send(lua_State *lua) {
    Actor *actor = api_check_self(lua, "send", true);
    const char *name = api_check_name(lua, 2);
    if (actor->entity.removed || actor->withheld) {
        return 0;
    }
    const GameWatcher *watcher = &stage_of(lua)->game->watcher;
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
    Actor *actor = api_check_self(lua, "add", false);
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
    Actor *actor = api_check_self(lua, "drop", false);
    const char *component = api_check_name(lua, 2);
    const char *name = lua_isnoneornil(lua, 3) ? NULL : api_check_name(lua, 3);
    if (name && string_equal(component, "script")) {
        name = api_push_path(lua, name);
    }
    const char *problem = component_drop(lua, actor, component, name);
    return problem ? luaL_error(lua, "%s", problem) : 0;
}

static int index_scene(lua_State *lua) {
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, lua_upvalueindex(1)) == LUA_TLIGHTUSERDATA ? methods_find(lua) : 1;
}

void api_open_objects(lua_State *lua) {
    static const luaL_Reg shared_methods[] = {
        {"play", object_play}, {"stop", object_stop}, {"send", object_send}, {NULL, NULL}};
    static const luaL_Reg object_methods[] = {{"remove", object_remove},
                                              {"animate", object_animate},
                                              {"add", object_add},
                                              {"drop", object_drop},
                                              {NULL, NULL}};
    lua_newtable(lua);
    api_set_functions(lua, shared_methods);
    api_set_functions(lua, object_methods);
    members_open(lua);

    lua_newtable(lua);
    api_set_functions(lua, shared_methods);
    int members = lua_gettop(lua);
    stage_push(lua, stage_of(lua), KEPT_SCENE_METATABLE);
    methods_attach(lua, members);
    lua_pushvalue(lua, members);
    lua_pushcclosure(lua, index_scene, 1);
    lua_setfield(lua, -2, "__index");
    lua_pushliteral(lua, "scene");
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
}
