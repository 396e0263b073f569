/* The `camera` table. */
#include "base/number.h"
#include "base/strings.h"
#include "runtime/script/api.h"
#include "runtime/world/camera.h"

/* Before this edition a second argument that is no table is ignored, as it was when there were no options. */
#define OPTIONS_CHECKED_SINCE 2027
#define OPTIONS 2

/* Pops the option, or a part of it. */
static double take_number(lua_State *lua, const char *key, double least) {
    if (!lua_isnil(lua, -1) && (!api_is_finite(lua, -1) || lua_tonumber(lua, -1) < least)) {
        luaL_error(lua, "camera.follow's '%s' needs a finite number%s, not %s", key,
                   least == 0 ? " of 0 or more" : "", api_describe(lua, -1));
    }
    double value = api_clamp(lua_tonumber(lua, -1));
    lua_pop(lua, 1);
    return value;
}

/* {4, 2}, {x = 4, y = 2}, or one number for both. */
static Vector read_pair(lua_State *lua, const char *key, double least) {
    if (lua_getfield(lua, OPTIONS, key) != LUA_TTABLE) {
        double both = take_number(lua, key, least);
        return (Vector){both, both};
    }
    double parts[2];
    for (int axis = 0; axis < 2; axis++) {
        if (lua_geti(lua, -1, axis + 1) == LUA_TNIL) {
            lua_pop(lua, 1);
            lua_getfield(lua, -1, axis == 0 ? "x" : "y");
        }
        parts[axis] = take_number(lua, key, least);
    }
    lua_pop(lua, 1);
    return (Vector){parts[0], parts[1]};
}

static FollowStyle read_follow_style(lua_State *lua) {
    FollowStyle style = {0};
    if (!lua_istable(lua, OPTIONS) || actor_from(lua, OPTIONS)) {
        bool may_be_stray = session_project(stage_of(lua)->session)->edition < OPTIONS_CHECKED_SINCE;
        luaL_argexpected(lua, lua_isnoneornil(lua, OPTIONS) || may_be_stray, OPTIONS, "a table of options");
        return style;
    }
    api_check_keys(lua, OPTIONS, "camera.follow");
    lua_getfield(lua, OPTIONS, "lag");
    style.lag = take_number(lua, "lag", 0);
    style.dead_zone = read_pair(lua, "dead_zone", 0);
    style.offset = read_pair(lua, "offset", -LARGEST_NUMBER);
    return style;
}

static int api_follow(lua_State *lua) {
    Actor *actor = actor_from(lua, 1);
    luaL_argexpected(lua, lua_isnoneornil(lua, 1) || (actor && !actor_is_scene(actor)), 1,
                     "an object or nil");
    FollowStyle style = read_follow_style(lua);
    camera_follow(world_of(lua), actor && !actor->entity.removed ? &actor->entity : NULL, style);
    return 0;
}

static int api_shake(lua_State *lua) {
    double pixels = api_check_number(lua, 1);
    camera_shake(world_of(lua), pixels, api_check_number(lua, 2));
    return 0;
}

static int convert(lua_State *lua, Vector (*conversion)(const World *world, Vector point)) {
    Vector point = conversion(&stage_of(lua)->world, api_check_point(lua, 1));
    lua_pushnumber(lua, point.x);
    lua_pushnumber(lua, point.y);
    return 2;
}

static int api_to_screen(lua_State *lua) {
    return convert(lua, camera_scene_to_screen);
}

static int api_to_scene(lua_State *lua) {
    return convert(lua, camera_screen_to_scene);
}

static double *camera_field(Camera *camera, const char *name) {
    if (string_equal(name, "x")) {
        return &camera->x;
    }
    if (string_equal(name, "y")) {
        return &camera->y;
    }
    return string_equal(name, "zoom") ? &camera->zoom : NULL;
}

static int index_camera(lua_State *lua) {
    const double *field = camera_field(&stage_of(lua)->world.camera, api_to_name(lua, 2));
    if (field) {
        lua_pushnumber(lua, *field);
    }
    return field != NULL;
}

static int assign_to_camera(lua_State *lua) {
    Camera *camera = &stage_of(lua)->world.camera;
    const char *name = api_to_name(lua, 2);
    double *field = camera_field(camera, name);
    if (!field) {
        lua_rawset(lua, 1);
        return 0;
    }
    api_check_allowed(lua, script_api_find("camera", name));
    if (!api_is_finite(lua, 3)) {
        return luaL_error(lua, "camera.%s must be a finite number, not %s", name, api_describe(lua, 3));
    }
    double value = api_clamp(lua_tonumber(lua, 3));
    if (field == &camera->zoom && !camera_zoom_is_valid(value)) {
        return luaL_error(lua, "camera.zoom must be from %s to %s, not %s", number_format(TROG_MIN_ZOOM).text,
                          number_format(TROG_MAX_ZOOM).text, api_describe(lua, 3));
    }
    *field = value;
    return 0;
}

void api_open_camera(lua_State *lua) {
    static const luaL_Reg functions[] = {{"follow", api_follow},
                                         {"shake", api_shake},
                                         {"to_screen", api_to_screen},
                                         {"to_scene", api_to_scene},
                                         {NULL, NULL}};
    static const luaL_Reg fields[] = {
        {"__index", index_camera}, {"__newindex", assign_to_camera}, {NULL, NULL}};
    lua_newtable(lua);
    api_bind(lua, "camera", functions);
    luaL_newlib(lua, fields);
    lua_pushliteral(lua, "camera");
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "camera");
}
