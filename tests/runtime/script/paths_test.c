/* scene.path and the scene's size, as scripts see them. */
#include "tests/runtime/script/small_game.h"

TestSuite(script_paths, .init = small_game_enter, .fini = scratch_leave);

#define WALLED                                                                                               \
    "size = 5 3\ngravity = 0 0\ntileset 1 = \"Ground.TOF\"\nlayer 2 {\ntiles wall { row 0 = 0 0 1; row 1 = " \
    "0 0 1 }\n"
#define SHOW                                                                          \
    "local function show(path) local words = {}\n"                                    \
    "  for i, p in ipairs(path or {}) do words[i] = ('%g,%g'):format(p.x, p.y) end\n" \
    "  print(path and table.concat(words, ' ')) end\n"

Test(script_paths, a_path_follows_layers_and_changed_tiles) {
    small_game_scene(WALLED "}");
    small_game_script(
        "main",
        SHOW "function s.start() show(scene.path(48, 16, 112, 16, 2)) show(scene.path(48, 16, 112, 16))\n"
             "  show(scene.path(48, 16, 112, 16, 1))\n"
             "  scene.set_tile('wall', 2, 2, 1) show(scene.path(48, 16, 112, 16, 2))\n"
             "  scene.set_tile('wall', 2, 1, 0) show(scene.path(48, 16, 112, 16, 2)) end");
    small_game_expect("--frames 1",
                      "48,80 112,80 112,16\n48,80 112,80 112,16\n112,16\nnil\n48,48 112,48 112,16\n");
}

Test(script_paths, a_loaded_game_has_the_paths_of_its_own_tiles) {
    small_game_scene(WALLED "}");
    small_game_script("main", SHOW "function s.init() scene.path(48, 16, 112, 16) end\n"
                                   "function s.update() show(scene.path(48, 16, 112, 16))\n"
                                   "  scene.set_tile('wall', 2, 2, 1) game.save() end");
    small_game_expect("--frames 1", "48,80 112,80 112,16\n");
    small_game_expect("--frames 1 --load 1", "nil\n");
}

Test(script_paths, the_manuals_chaser_arrives) {
    const char *page = scratch_read_text(repository_path("docs/manual/paths.md"));
    const char *code = strstr(page, "local chaser");
    scratch_write("box.lua", arena_substring(scratch_arena(), code, (size_t)(strstr(code, "```") - code)));
    small_game_scene(WALLED "object Box { at = 3 5; collider { box = 0 0 32 32; body = dynamic } }\n"
                            "object Thing { name = \"hero\"; at = 120 7 }\n}");
    small_game_script("main",
                      "function s.update() local box = scene.all('Box')[1]\n"
                      "  if game.frame() == 199 then print(('%.3f %.3f'):format(box.x, box.y)) end end");
    small_game_expect("--frames 200", "120.000 7.000\n");
}

Test(script_paths, a_goal_that_is_shut_in_on_the_largest_map_has_no_path) {
    small_game_scene("tileset 1 = \"Ground.TOF\"\nlayer 1 { tiles wall { row 900 = 0*900 1*4; row 901 = "
                     "0*900 1 0 0 1; row 902 = 0*900 1*4 } }");
    run_ok("sed -i 's/grid = 64/grid = 1024/' Main.TSF");
    small_game_script("main", "function s.start() print(scene.path(9, 9, 901.5 * 32, 901.5 * 32), "
                              "#scene.path(9, 9, 901.5 * 32, 903.5 * 32) > 1) end");
    small_game_expect("--frames 1", "nil\ttrue\n");
}

Test(script_paths, the_scenes_size_is_in_pixels_on_the_ground) {
    small_game_scene("size = 5 3\nblock = 64 32");
    small_game_script("main", "function s.start() print(scene.width, scene.height) end");
    small_game_expect("--frames 1", "320\t96\n");
    run_ok("sed -i 's/platform/isometric/' Main.TSF");
    small_game_expect("--frames 1", "160\t96\n");
}

Test(script_paths, a_game_may_keep_its_own_values_under_the_new_names) {
    small_game_script(
        "main", "function s.start() scene.width, scene.path = 5, 'x' print(scene.width, scene.path) end");
    run_ok("trogc build --strict 2>&1 | grep -c main.lua | grep -qx 0");
    small_game_expect("--frames 1", "5\tx\n");
}
