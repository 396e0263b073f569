/* The `camera` table. */
#include "base/strings.h"
#include "runtime/draw/draw_world.h"
#include "runtime/script/api.h"

void camera_update(lua_State *lua) {
    Stage *stage = stage_of(lua);
    if (stage->followed) {
        Vector position = motion_position(lua, stage->followed);
        stage->world.camera.x = position.x;
        stage->world.camera.y = position.y;
    }
    camera_settle(&stage->world);
}

static int api_follow(lua_State *lua) {
    Stage *stage = api_changing(lua, "camera.follow");
    Actor *actor = actor_from(lua, 1);
    luaL_argexpected(lua, lua_isnoneornil(lua, 1) || (actor && !actor_is_scene(actor)), 1,
                     "an object or nil");
    stage->followed = actor && !actor->entity.removed ? actor : NULL;
    if (stage->followed) {
        camera_update(lua);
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
    api_changing(lua, name);
    if (!api_is_finite(lua, 3)) {
        return luaL_error(lua, "camera.%s must be a finite number, not %s", name, api_describe(lua, 3));
    }
    double value = api_clamp(lua_tonumber(lua, 3));
    if (field == &camera->zoom && !camera_zoom_is_valid(value)) {
        return luaL_error(lua, "camera.zoom must be from 0.01 to 100, not %s", api_describe(lua, 3));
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
    api_set_functions(lua, functions);
    luaL_newlib(lua, fields);
    lua_pushliteral(lua, "camera");
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "camera");
}
