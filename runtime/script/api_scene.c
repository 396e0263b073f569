/* The `scene` table. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/strings.h"
#include "formats/schema/grid.h"
#include "runtime/components/components.h"
#include "runtime/script/api.h"

static int push_or_nil(lua_State *lua, Entity *entity) {
    if (entity) {
        actor_push(lua, actor_of(entity));
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static Physics *physics_of(lua_State *lua) {
    Physics *physics = collider_physics(world_of(lua));
    stage_require(lua, physics != NULL);
    return physics;
}

static int scene_spawn(lua_State *lua) {
    Stage *stage = stage_of(lua);
    const char *type = api_check_name(lua, 1);
    Vector position = api_check_point(lua, 2);
    int layer = api_optional_layer(lua, 4, stage->current ? stage->current->entity.layer : 1);
    const Kind *kind = kind_named(lua, type);
    return push_or_nil(lua, kind ? &actor_spawn(lua, kind, position, layer)->entity : NULL);
}

static int scene_find(lua_State *lua) {
    Entity *found = NULL;
    stage_require(lua, lua_isnil(lua, 1) || world_find_named(world_of(lua), api_check_name(lua, 1), &found));
    return push_or_nil(lua, found);
}

static int scene_get(lua_State *lua) {
    return push_or_nil(lua, lua_isnil(lua, 1) ? NULL : world_find(world_of(lua), luaL_checkinteger(lua, 1)));
}

static int scene_all(lua_State *lua) {
    Stage *stage = stage_of(lua);
    const char *type = lua_isnoneornil(lua, 1) ? NULL : api_check_name(lua, 1);
    const Object *used = type ? type_used_as(lua, type) : NULL;
    lua_Integer count = 0;
    lua_newtable(lua);
    for (size_t index = 0; index < stage->world.entities.count; index++) {
        Actor *actor = actor_at(stage, index);
        if (!actor->entity.removed && (!type || kind_is(actor->kind, type, used))) {
            actor_push(lua, actor);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

static bool find_overlapping(lua_State *lua, EntityList *found) {
    Physics *physics = physics_of(lua);
    const Actor *actor = actor_from(lua, 1);
    if (actor) {
        return physics_overlap_entity(physics, &actor->entity, found);
    }
    Vector corner = api_check_point(lua, 1);
    Box box = lua_gettop(lua) == 2 ? (Box){corner.x, corner.y, 0, 0} : api_check_box(lua, 1);
    return physics_overlap(physics, box, api_optional_layer(lua, 5, 0), found);
}

static int scene_overlap(lua_State *lua) {
    EntityList found = {0};
    if (!find_overlapping(lua, &found)) {
        return stage_abort(lua);
    }
    lua_createtable(lua, (int)found.count, 0);
    for (size_t index = 0; index < found.count; index++) {
        actor_push(lua, actor_of(found.items[index]));
        lua_rawseti(lua, -2, (lua_Integer)index + 1);
    }
    return 1;
}

static int scene_raycast(lua_State *lua) {
    Vector from = api_check_point(lua, 1);
    Vector target = api_check_point(lua, 3);
    int layer = api_optional_layer(lua, 5, 0);
    RayHit hit = physics_raycast(physics_of(lua), from, target, layer);
    if (!hit.hit) {
        return push_or_nil(lua, NULL);
    }
    Vector way = {hit.point.x - from.x, hit.point.y - from.y};
    lua_newtable(lua);
    api_set_number(lua, "x", hit.point.x);
    api_set_number(lua, "y", hit.point.y);
    api_set_number(lua, "normal_x", hit.normal.x);
    api_set_number(lua, "normal_y", hit.normal.y);
    api_set_number(lua, "distance", sqrt(way.x * way.x + way.y * way.y));
    push_or_nil(lua, hit.entity);
    lua_setfield(lua, -2, "object");
    return 1;
}

static int scene_object_count(lua_State *lua) {
    const Stage *stage = stage_of(lua);
    lua_pushinteger(lua, (lua_Integer)(stage->world.entities.count - stage->world.leaving.count));
    return 1;
}

static int scene_script_count(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)stage_of(lua)->counts.following);
    return 1;
}

/* A layer's number stands for its first tiles that have a name. */
static const char *check_tiles_name(lua_State *lua, const Scene *scene, int argument) {
    if (lua_type(lua, argument) != LUA_TNUMBER) {
        return api_check_name(lua, argument);
    }
    int wanted = api_optional_layer(lua, argument, 0);
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; layer->number == wanted && index < layer->tiles.count; index++) {
            const Tiles *tiles = &layer->tiles.items[index];
            if (world_names_tiles(world_of(lua), tiles)) {
                return tiles->name;
            }
        }
    }
    luaL_error(lua, "layer %d has no tiles with a name of their own", wanted);
    return "";
}

static const Tiles *find_tiles(lua_State *lua, int argument) {
    Stage *stage = stage_of(lua);
    const char *name = check_tiles_name(lua, stage->world.scene, argument);
    const Tiles *tiles = string_map_get(&stage->world.named_tiles, name);
    if (!tiles) {
        const Scene *scene = stage->world.scene;
        Suggester suggester = {.wanted = name};
        for (size_t number = 0; number < scene->layers.count; number++) {
            const Layer *layer = &scene->layers.items[number];
            for (size_t index = 0; index < layer->tiles.count; index++) {
                suggester_offer(&suggester, layer->tiles.items[index].name);
            }
        }
        api_unknown(lua, "the scene", "tiles named", name, suggester.best);
    }
    return tiles;
}

static TileMap *check_tiles(lua_State *lua) {
    TileMap *map = scene_data_tiles(world_of(lua)->data, find_tiles(lua, 1));
    if (!map) {
        stage_abort(lua);
    }
    return map;
}

static int32_t check_place(lua_State *lua, int index) {
    return (int32_t)floor(api_check_number(lua, index));
}

static Grid optional_grid(lua_State *lua, int index) {
    const Scene *scene = world_of(lua)->scene;
    return lua_isnoneornil(lua, index) ? grid_of_scene(scene) : grid_of_tiles(scene, find_tiles(lua, index));
}

static int scene_to_cell(lua_State *lua) {
    Vector point = api_check_point(lua, 1);
    Grid grid = optional_grid(lua, 3);
    GridPlace place = grid_place_at(&grid, point);
    lua_pushinteger(lua, place.column);
    lua_pushinteger(lua, place.row);
    return 2;
}

static GridPlace check_column_and_row(lua_State *lua) {
    int32_t column = check_place(lua, 1);
    return (GridPlace){column, check_place(lua, 2)};
}

static int scene_neighbours(lua_State *lua) {
    GridPlace place = check_column_and_row(lua);
    Grid grid = grid_of_scene(world_of(lua)->scene);
    GridPlace neighbours[GRID_MOST_SIDES];
    size_t count = grid_neighbours(&grid, place, neighbours);
    lua_createtable(lua, (int)count, 0);
    for (size_t index = 0; index < count; index++) {
        lua_createtable(lua, 0, 2);
        lua_pushinteger(lua, neighbours[index].column);
        lua_setfield(lua, -2, "column");
        lua_pushinteger(lua, neighbours[index].row);
        lua_setfield(lua, -2, "row");
        lua_rawseti(lua, -2, (lua_Integer)index + 1);
    }
    return 1;
}

static int scene_from_cell(lua_State *lua) {
    GridPlace place = check_column_and_row(lua);
    Grid grid = optional_grid(lua, 3);
    Vector centre = grid_centre(&grid, place);
    lua_pushnumber(lua, centre.x);
    lua_pushnumber(lua, centre.y);
    return 2;
}

static int scene_tile(lua_State *lua) {
    Stage *stage = stage_of(lua);
    TileMap *map = check_tiles(lua);
    int32_t column = check_place(lua, 2);
    Cell cell = tile_map_get(map, column, check_place(lua, 3));
    if (hml_failed(stage->session->hml)) {
        return stage_abort(lua);
    }
    lua_pushinteger(lua, cell & CELL_NUMBER_MASK);
    int32_t index;
    const WorldTileset *set = world_find_tileset(&stage->world, cell, &index);
    const Tile *tile = set ? set->tiles[index] : NULL;
    if (!tile || tile->vars.count == 0) {
        return 1;
    }
    lua_newtable(lua);
    api_set_vars(lua, &tile->vars);
    return 2;
}

static bool parse_cell(const char *text, Cell *cell) {
    size_t digits = strspn(text, "0123456789");
    int64_t number;
    if (!number_parse_integer(text, digits, &number) || number > CELL_NUMBER_MASK ||
        text[digits + strspn(text + digits, "hvdt")]) {
        return false;
    }
    *cell = (Cell)number | (strchr(text, 'h') ? CELL_FLIP_HORIZONTAL : 0) |
            (strchr(text, 'v') ? CELL_FLIP_VERTICAL : 0) | (strchr(text, 'd') ? CELL_FLIP_DIAGONAL : 0) |
            (strchr(text, 't') ? CELL_TURN_THIRD : 0);
    return true;
}

static Cell check_cell(lua_State *lua, const World *world, int index) {
    Cell cell = 0;
    if (lua_type(lua, index) == LUA_TSTRING) {
        luaL_argcheck(lua, parse_cell(lua_tostring(lua, index), &cell), index,
                      "a cell such as \"2h\" expected");
        luaL_argcheck(lua, !(cell & CELL_TURN_THIRD) || world->scene->orientation == ORIENTATION_HEXAGONAL,
                      index, "t turns a tile only in a hexagonal scene");
    } else {
        lua_Integer number = luaL_checkinteger(lua, index);
        luaL_argcheck(lua, number >= 0 && number <= CELL_NUMBER_MASK, index, "no cell has this number");
        cell = (Cell)number;
    }
    int32_t tile;
    if ((cell & CELL_NUMBER_MASK) == 0) {
        return 0;
    }
    if (!world_find_tileset(world, cell, &tile)) {
        luaL_error(lua, "cell %d is in none of the scene's tile sets", (int)(cell & CELL_NUMBER_MASK));
    }
    return cell;
}

static int scene_set_tile(lua_State *lua) {
    const World *world = world_of(lua);
    TileMap *map = check_tiles(lua);
    int32_t column = check_place(lua, 2);
    int32_t row = check_place(lua, 3);
    Size grid = tile_map_size(map);
    if (column < 0 || row < 0 || column >= grid.width || row >= grid.height) {
        return luaL_error(lua, "column %d, row %d is outside the scene's grid of %d by %d", column, row,
                          grid.width, grid.height);
    }
    return tile_map_set(map, column, row, check_cell(lua, world, 4)) ? 0 : stage_abort(lua);
}

void api_open_scene(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"spawn", scene_spawn},
        {"find", scene_find},
        {"get", scene_get},
        {"all", scene_all},
        {"overlap", scene_overlap},
        {"raycast", scene_raycast},
        {"path", api_path},
        {"object_count", scene_object_count},
        {"script_count", scene_script_count},
        {"tile", scene_tile},
        {"set_tile", scene_set_tile},
        {"to_cell", scene_to_cell},
        {"from_cell", scene_from_cell},
        {"neighbours", scene_neighbours},
        {NULL, NULL},
    };
    const Scene *scene = stage_of(lua)->world.scene;
    lua_newtable(lua);
    lua_pushstring(lua, scene->name);
    lua_setfield(lua, -2, "name");
    lua_pushinteger(lua, scene->id);
    lua_setfield(lua, -2, "id");
    lua_newtable(lua);
    lua_pushcfunction(lua, api_index_scene);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    api_define(lua, "scene", functions, api_assign_to_scene);
    /* These are plain entries, since a game may have put its own under their names before they were built in.
     */
    Grid grid = grid_of_scene(scene);
    Vector size = grid_extent(&grid, scene->size);
    lua_getglobal(lua, "scene");
    if (stage_offers(stage_of(lua), script_api_find("scene", "width"))) {
        lua_pushinteger(lua, (lua_Integer)size.x);
        lua_setfield(lua, -2, "width");
        lua_pushinteger(lua, (lua_Integer)size.y);
        lua_setfield(lua, -2, "height");
    }
    lua_pop(lua, 1);
}
