/* What scripts learn of tiles and shapes: the contact of a `hit`. */
#include "runtime/components/components.h"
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
