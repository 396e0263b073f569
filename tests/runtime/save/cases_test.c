/* Saved games, case by case. In each, `play` runs once and the game is saved; `check` runs in the loaded
 * game. */
#include "tests/runtime/save/playing.h"

TestSuite(save_cases, .init = small_game_enter, .fini = scratch_leave);

static void write_main(const char *top, const char *play, const char *check) {
    small_game_script("main",
                      arena_format(scratch_arena(),
                                   "%s\nfunction s.update(self)\n"
                                   "  if self.saved then %s else self.saved = true %s game.save() end\nend",
                                   top, check, play));
}

static void save(void) {
    small_game_expect("--frames 1", "");
}

static void expect_loaded(const char *output) {
    small_game_expect("--frames 1 --load 1", output);
}

static void expect_refusal(const char *message) {
    Run played = small_game_run("--frames 1");
    cr_assert_neq(played.status, 0);
    assert_contains(played.errors, "error[C3]");
    assert_contains(played.errors, message);
}

Test(save_cases, a_class_that_no_file_defines_is_reported_when_saving) {
    write_main("", "self.bag = {setmetatable({}, {__index = function() end})}", "");
    expect_refusal("self.bag[1] has a metatable that no script file defines");
}

Test(save_cases, a_function_that_play_puts_in_a_files_table_is_reported) {
    write_main("local T = {f = print}", "self.t = T T.g = function() end", "");
    expect_refusal("self.t.g holds a function");
}

Test(save_cases, a_function_as_a_key_is_reported) {
    write_main("", "game.vars.set = {[print] = true}", "");
    expect_refusal("game.vars.set[a function] has a key that is a function");
}

Test(save_cases, a_class_that_init_makes_comes_back_wherever_its_table_has_gone) {
    small_game_scene("layer 1 { object Thing { id = 1 } }");
    small_game_script("thing", "function s.init(self)\n"
                               "  self.loot = setmetatable({}, {__index = function() return 'gem' end}) end");
    write_main("", "self.won = scene.get(1).loot self.chest = scene.get(1) self.chest:remove()",
               "print(self.won.what)");
    save();
    expect_loaded("gem\n");
}

Test(save_cases, a_field_may_hold_a_class_or_a_module) {
    scratch_write("rules.lua", "return {twice = function(n) return 2 * n end, used = 0}\n");
    write_main("local rules = require('rules')", "self.rules, self.lib = rules, math rules.used = 3",
               "print(self.rules == rules, rules.twice(rules.used), self.lib == math)");
    save();
    expect_loaded("true\t6\ttrue\n");
}

Test(save_cases, classes_are_found_in_a_file_that_has_been_renamed) {
    scratch_write("items.lua", "local A, B = {}, {} A.__index, B.__index = A, B\n"
                               "function A.kind() return 'a' end function B.kind() return 'b' end\n"
                               "return {a = function() return setmetatable({}, A) end,\n"
                               "        b = function() return setmetatable({}, B) end}\n");
    write_main("local items = require('items')", "self.item = items.b()", "print(self.item.kind())");
    save();
    run_ok("mv items.lua loot.lua && sed -i \"s/require('items')/require('loot')/\" main.lua");
    expect_loaded("b\n");
}

Test(save_cases, init_finds_the_saved_vars_and_locals_keep_hold_of_them) {
    write_main("local coins, bag\n"
               "function s.init() game.vars.bag = game.vars.bag or {} coins, bag = game.vars.coins, "
               "game.vars.bag end",
               "game.vars.coins, bag[1] = 5, 'key'", "print(coins, bag == game.vars.bag, bag[1])");
    save();
    expect_loaded("5\ttrue\tkey\n");
}

Test(save_cases, an_init_that_cannot_bear_the_saved_vars_gets_its_first_ones) {
    write_main("function s.init(self) self.share = 10 // (1 - game.vars.coins) end", "game.vars.coins = 1",
               "print(self.share, game.vars.coins)");
    save();
    expect_loaded("10\t1\n");
}

Test(save_cases, a_spawned_objects_init_may_have_needed_what_is_gone) {
    small_game_script("thing", "function s.init(self) self.from = scene.find('gun').x end");
    write_main("",
               "local gun = scene.spawn('Box', 7, 0) gun.name = 'gun' self.shot = scene.spawn('Thing', 0, 0) "
               "gun:remove()",
               "print(self.shot.from, #scene.all())");
    save();
    expect_loaded("7.0\t1\n");
    run_ok("sed -i 's/self.from =/self.new, self.from = 1,/' thing.lua");
    expect_loaded("7.0\t1\n");
}

Test(save_cases, init_asks_for_nothing_again) {
    write_main(
        "function s.init() if game.vars.coins > 0 then game.go('Other') game.quit(9) game.save(2) end end",
        "game.vars.coins = 1", "print(game.has_save(2))");
    save();
    expect_loaded("false\n");
}

Test(save_cases, a_spawned_object_follows_an_edit_but_keeps_what_its_init_read) {
    small_game_scene("layer 1 { object Box { id = 1 } }");
    small_game_script("thing", "function s.init(self) self.speed, self.aim = 1, scene.get(1).x end");
    write_main("", "scene.get(1).x = 5 self.shot = scene.spawn('Thing', 0, 0) scene.get(1).x = 9",
               "print(self.shot.speed, self.shot.aim)");
    save();
    run_ok("sed -i 's/= 1,/= 2,/' thing.lua");
    expect_loaded("2\t5\n");
}

Test(save_cases, a_position_is_kept_or_replaced_as_a_whole) {
    small_game_scene("layer 1 { object Thing { id = 1; at = 1 2 }; object Thing { id = 2; at = 1 2 } }");
    write_main("", "scene.get(1).x = 7", "for _, o in ipairs(scene.all()) do print(o.x, o.y) end");
    save();
    run_ok("sed -i 's/at = 1 2/at = 3 4/g' Main.TSF");
    expect_loaded("7\t2.0\n3.0\t4.0\n");
}

Test(save_cases, an_object_that_is_placed_again_is_known_by_its_name) {
    small_game_scene("next_id = 3\nlayer 1 { object Thing { id = 1; name = \"a\" }; object Thing { id = 2; "
                     "name = \"b\" } }");
    write_main("", "scene.find('a').worth = 8 scene.find('b'):remove()",
               "print(scene.find('a').worth, scene.find('b'))");
    save();
    small_game_scene(
        "layer 1 { object Thing { id = 3; name = \"b\" }; object Thing { id = 4; name = \"a\" } }");
    expect_loaded("8\tnil\n");
}

Test(save_cases, a_type_is_found_by_what_it_was) {
    write_main("", "scene.spawn('Thing', 0, 0).worth = 8",
               "print(scene.all()[1].type, scene.all()[1].worth)");
    save();
    run_ok("mv Thing.TOF Gem.TOF && sed -i 's/name = \"Thing\"/name = \"Gem\"; was = \"Thing\"/' Gem.TOF && "
           "sed -i 's/Thing.TOF/Gem.TOF/' *.TSF");
    expect_loaded("Gem\t8\n");
}

Test(save_cases, a_tile_keeps_its_place_on_a_sheet_that_has_changed_width) {
    scratch_write("Sheet.TOF",
                  "troglodyte object 2\ntileset { image = \"ground.png\"; tile_size = 16 16 }\n");
    small_game_scene("tileset 1 = \"Sheet.TOF\"\nlayer 1 { tiles g { row 0 = 1 } }");
    write_main("", "scene.set_tile('g', 1, 0, '6h')", "print((scene.tile('g', 1, 0)))");
    save();
    run_ok("sed -i 's/16 16/8 16/' Sheet.TOF");
    expect_loaded("10\n");
}

Test(save_cases, one_long_string_in_many_places_is_saved_once) {
    write_main("", "self.all = {} local text = ('x'):rep(1 << 20) for i = 1, 2000 do self.all[i] = text end",
               "print(#self.all, #self.all[2000])");
    save();
    expect_loaded("2000\t1048576\n");
}

#define LATE_CLASS                                                                          \
    "local A = {} function A:new() self.__index = self return setmetatable({}, self) end\n" \
    "function A.kind() return 'a' end\n"

Test(save_cases, a_class_keeps_the_index_that_its_constructor_gave_it) {
    write_main(LATE_CLASS, "self.item = A:new()", "print(self.item.kind())");
    save();
    expect_loaded("a\n");
    run_ok("sed -i \"s/'a'/'b'/\" main.lua");
    expect_loaded("b\n");
}

Test(save_cases, a_class_keeps_its_index_when_the_init_that_gave_it_does_not_run) {
    small_game_scene("layer 1 { object Thing { id = 1 } }");
    small_game_script("thing", LATE_CLASS "function s.init(self) self.loot = A:new() end");
    write_main("", "self.won = scene.get(1).loot scene.get(1):remove()", "print(self.won.kind())");
    save();
    expect_loaded("a\n");
}

Test(save_cases, a_function_that_play_makes_a_metamethod_is_reported) {
    write_main("local A = {}", "A.__call = function() end self.item = setmetatable({}, A)", "");
    expect_refusal("self.item has a class that was given a metamethod in play");
}

Test(save_cases, a_files_table_in_the_vars_is_that_table_again) {
    write_main("local modes = {easy = {f = function() return 'easy' end}}", "game.vars.mode = modes.easy",
               "print(game.vars.mode == modes.easy, game.vars.mode.f())");
    save();
    expect_loaded("true\teasy\n");
}

Test(save_cases, a_class_that_init_makes_only_the_first_time_comes_back) {
    write_main(
        "function s.init()\n"
        "  game.vars.seen = game.vars.seen or setmetatable({}, {__index = function() return 0 end}) end",
        "game.vars.seen.bat = 2", "print(game.vars.seen.bat, game.vars.seen.rat)");
    save();
    expect_loaded("2\t0\n");
}

Test(save_cases, a_metatable_may_be_left_to_start_until_edition_2027) {
    write_main("function s.start(self) self.grid = self.grid or {}\n"
               "  if not getmetatable(self.grid) then\n"
               "    setmetatable(self.grid, {__index = function() return 0 end}) end end",
               "self.grid[1] = 4", "print(self.grid[1], self.grid[2])");
    Run played = small_game_run("--frames 1");
    cr_assert_eq(played.status, 0);
    assert_contains(played.errors, "warning[C3]: self.grid is saved without its metatable");
    expect_loaded("4\t0\n");
    run_ok("echo 'edition = 2027' >> Small.TPF");
    expect_refusal("self.grid has a metatable that no script file defines");
}

Test(save_cases, what_init_asked_of_the_slots_is_no_edit) {
    write_main("function s.init(self) self.new, self.before = not game.has_save(), game.stored('runs', 0)\n"
               "  game.store('runs', self.before + 1) self.after = game.stored('runs') end",
               "game.store('runs', 7)", "print(self.new, self.before, self.after) game.save()");
    save();
    for (int round = 0; round < 2; round++) {
        run_ok("echo '-- a comment' >> main.lua");
        expect_loaded("true\t0\t1\n");
    }
}

Test(save_cases, an_edit_reaches_the_vars_of_a_game_saved_from_a_pushed_scene) {
    small_game_script("main", "function s.init() game.vars.hero = {hp = 3, speed = 1, old = true} end\n"
                              "function s.update() game.push('Other') end");
    small_game_script("other", "function s.init(self) self.hero, game.vars.tabs = game.vars.hero, 2 end\n"
                               "function s.update(self) local hero = game.vars.hero\n"
                               "  if hero.hp == 3 then hero.hp = 2 game.save() return end\n"
                               "  print(hero.hp, hero.speed, hero.old, hero.bag[1], game.vars.tabs, "
                               "self.hero == hero) end");
    small_game_expect("--frames 2", "");
    run_ok("sed -i 's/3, speed = 1, old = true/5, speed = 9, bag = {4}/' main.lua && "
           "sed -i 's/hero, 2/hero, 6/' other.lua");
    expect_loaded("2\t9\tnil\t4\t6\ttrue\n");
}

Test(save_cases, a_reload_keeps_what_a_pushed_scene_did_to_the_vars) {
    small_game_script("main", "function s.update() game.push('Other') end");
    small_game_script("other",
                      "function s.update() game.vars.coins = game.vars.coins + 1 print(game.vars.coins) end");
    small_game_build();
    OpenGame open;
    play_from_start(&open, 3);
    run_ok("echo '-- a comment' >> main.lua");
    small_game_build();
    open.game = game_reload(open.game);
    cr_assert_not_null(open.game);
    play_steps(&open, 1);
    cr_assert_str_eq(play_take_printed(&open), "1\n2\n3\n");
    small_game_close(&open);
}
