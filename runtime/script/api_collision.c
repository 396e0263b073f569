/* What scripts learn of tiles and shapes: the contact of a `hit`, and paths. */
#include "runtime/components/components.h"
#include "runtime/physics/paths.h"
#include "runtime/script/api.h"

static void set_integer(lua_State *lua, const char *key, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

/* Adding 0 turns -0, which a script would print as such, into 0. */
static void set_vector(lua_State *lua, const char *x_key, const char *y_key, Vector vector) {
    api_set_number(lua, x_key, vector.x + 0.0);
    api_set_number(lua, y_key, vector.y + 0.0);
}

void api_push_contact(lua_State *lua, const Hit *hit) {
    const World *world = world_of(lua);
    const PlacedCell *at = &hit->at;
    lua_createtable(lua, 0, at->tiles ? 11 : 7);
    set_vector(lua, "x", "y", hit->point);
    set_vector(lua, "normal_x", "normal_y", hit->normal);
    set_vector(lua, "vx", "vy", hit->velocity);
    if (at->tiles) {
        set_integer(lua, "tile", at->cell & CELL_NUMBER_MASK);
        set_integer(lua, "column", at->column);
        set_integer(lua, "row", at->row);
        lua_pushstring(lua, world_names_tiles(world, at->tiles) ? at->tiles->name : NULL);
        lua_setfield(lua, -2, "tiles");
    }
    int32_t index = 0;
    const WorldTileset *set = at->tiles ? world_find_tileset(world, at->cell, &index) : NULL;
    lua_newtable(lua);
    if (set && set->tiles[index]) {
        api_set_vars(lua, &set->tiles[index]->vars);
    }
    lua_setfield(lua, -2, "vars");
}

static VectorList find_path(lua_State *lua) {
    const Actor *actor = actor_from(lua, 1);
    luaL_argcheck(lua, !actor || !actor_is_scene(actor), 1, "an object or a number expected, not the scene");
    Vector from = actor ? (Vector){0, 0} : api_check_point(lua, 1);
    Vector target = api_check_point(lua, actor ? 2 : 3);
    int layer = actor ? 0 : api_optional_layer(lua, 5, 0);
    Physics *physics = collider_physics(world_of(lua));
    VectorList points = {0};
    stage_require(lua, physics && (actor ? path_for_entity(physics, &actor->entity, target, &points)
                                         : path_for_point(physics, from, target, layer, &points)));
    stage_require(lua, !hml_failed(stage_of(lua)->session->hml));
    return points;
}

int api_path(lua_State *lua) {
    VectorList points = find_path(lua);
    if (points.count == 0) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushliteral(lua, "x");
    lua_pushliteral(lua, "y");
    lua_createtable(lua, (int)points.count, 0);
    int list = lua_gettop(lua);
    for (size_t index = 0; index < points.count; index++) {
        lua_createtable(lua, 0, 2);
        for (int axis = 0; axis < 2; axis++) {
            lua_pushvalue(lua, list - 2 + axis);
            lua_pushnumber(lua, (axis == 0 ? points.items[index].x : points.items[index].y) + 0.0);
            lua_rawset(lua, list + 1);
        }
        lua_rawseti(lua, list, (lua_Integer)index + 1);
    }
    return 1;
}
