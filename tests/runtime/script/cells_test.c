/* Scripts go between cells and positions, and change the cells of any grid. */
#include "tests/runtime/script/small_game.h"

TestSuite(script_cells, .init = small_game_enter, .fini = scratch_leave);

static void write_main(const char *grid, const char *layer) {
    scratch_write("Main.TSF",
                  arena_format(scratch_arena(),
                               "troglodyte scene 2\nid = 1; name = Main; grid = 256; script \"main.lua\"\n"
                               "tileset 1 = \"Ground.TOF\"\n%s\nlayer 1 { %s }\n",
                               grid, layer));
}

Test(script_cells, to_cell_and_from_cell_follow_each_grid_and_its_tiles) {
    static const char *const cases[][2] = {
        {"orientation = platform; block = 32 16", "112 24 -1 -1|66 16 -1 -1\n"},
        {"orientation = isometric; block = 32 16", "56 24 -1 -1|37 11 -2 0\n"},
        {"orientation = staggered; block = 32 16", "128 16 -1 -1|74 12 -1 -2\n"},
        {"orientation = hexagonal; block = 32 16; stagger_axis = x; stagger_index = even; hex_side = 8",
         "76 24 -1 -1|48 16 -2 -2\n"}};
    small_game_script("main",
                      "local function show(tiles) local x, y = scene.from_cell(3, 1, tiles)\n"
                      "  local column, row = scene.to_cell(x, y, tiles) assert(column == 3 and row == 1)\n"
                      "  return ('%g %g %d %d'):format(x, y, scene.to_cell(-1, -1, tiles)) end\n"
                      "function s.start() assert(show(1) == show('small'))\n"
                      "  print(show() .. '|' .. show('small')) end");
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        write_main(cases[index][0], "tiles small { block = 16 8; offset = 10 4 }");
        small_game_expect("--frames 1", cases[index][1]);
    }
}

Test(script_cells, neighbours_share_an_edge_and_go_clockwise) {
    static const char *const cases[][2] = {
        {"orientation = top_down", "3,0 4,1 3,2 2,1 \n"},
        {"orientation = isometric", "3,0 4,1 3,2 2,1 \n"},
        {"orientation = staggered", "3,0 4,0 4,2 3,2 \n"},
        {"orientation = hexagonal; stagger_index = even", "2,0 3,0 4,1 3,2 2,2 2,1 \n"},
        {"orientation = hexagonal; stagger_axis = x", "3,0 4,1 4,2 3,2 2,2 2,1 \n"}};
    small_game_script("main", "function s.start() local text = ''\n"
                              "  for _, cell in ipairs(scene.neighbours(3, 1)) do\n"
                              "    text = text .. cell.column .. ',' .. cell.row .. ' ' end\n"
                              "  print(text) end");
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        write_main(cases[index][0], "");
        small_game_expect("--frames 1", cases[index][1]);
    }
}

Test(script_cells, a_hexagon_that_a_script_sets_is_solid_at_once_and_is_saved) {
    write_main("orientation = hexagonal", "tiles ground { row 0 = 1t }");
    small_game_script(
        "main", "function s.start() local x, y = scene.from_cell(200, 201)\n"
                "  local function top() local hit = scene.raycast(x + 8, y - 99, x + 8, y)\n"
                "    return hit and math.floor(hit.y - y + 0.5) end\n"
                "  print(top()) scene.set_tile('ground', 200, 201, '1ht') print(top()) game.save() end");
    small_game_expect("--frames 2", "nil\n-12\n");
    small_game_expect("--frames 1 --load 1", "-12\n-12\n");
}

Test(script_cells, only_hexagons_turn_by_a_third) {
    write_main("orientation = staggered", "tiles ground");
    small_game_script("main", "function s.start() scene.set_tile('ground', 0, 0, '1t') end");
    cr_assert_not_null(
        strstr(small_game_run("--frames 1").errors, "t turns a tile only in a hexagonal scene"));
}

Test(script_cells, the_camera_stops_at_the_last_hexagon) {
    write_main("orientation = hexagonal; size = 100 100", "");
    small_game_script("main", "function s.update() if game.frame() < 2 then camera.x, camera.y = 1e6, 1e6\n"
                              "  else print(('%g %g'):format(camera.x, camera.y)) game.quit() end end");
    small_game_expect("--frames 9", "3152 2376\n");
}
