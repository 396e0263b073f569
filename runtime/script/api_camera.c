/* The `camera` table. */
#include "base/number.h"
#include "base/strings.h"
#include "runtime/script/api.h"
#include "runtime/world/camera.h"

static int api_follow(lua_State *lua) {
    World *world = world_of(lua);
    Actor *actor = actor_from(lua, 1);
    luaL_argexpected(lua, lua_isnoneornil(lua, 1) || (actor && !actor_is_scene(actor)), 1,
                     "an object or nil");
    world->followed = actor && !actor->entity.removed ? &actor->entity : NULL;
    if (world->followed) {
        camera_update(world);
    }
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
    static const luaL_Reg functions[] = {
        {"follow", api_follow}, {"to_screen", api_to_screen}, {"to_scene", api_to_scene}, {NULL, NULL}};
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
