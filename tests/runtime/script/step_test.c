/* The order of a scene's life and of a step, conditions, and swaps. */
#include "tests/runtime/script/small_game.h"

TestSuite(step, .init = small_game_enter, .fini = scratch_leave);

Test(step, tiny_prints_what_it_should) {
    run_ok("cp -r \"$TROG_ROOT/tests/samples/Tiny\" Tiny && trogc build Tiny");
    cr_assert_str_eq(run_ok("trogplay Tiny/Bin/Tiny_L1.TBF --headless --frames 900"),
                     scratch_read_text("Tiny/expected.txt"));
}

Test(step, handlers_run_in_order) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("main", "for _, name in ipairs{'init', 'start', 'update', 'stop'} do\n"
                              "  s[name] = function() print('scene ' .. name) end\n"
                              "end");
    small_game_script("thing", "print('loaded')\n"
                               "for _, name in ipairs{'init', 'start', 'update', 'draw', 'stop'} do\n"
                               "  s[name] = function(self) print(self.id .. ' ' .. name) end\n"
                               "end");
    small_game_expect("--frames 1", "scene init\n"
                                    "loaded\n"
                                    "3 init\n"
                                    "7 init\n"
                                    "scene start\n"
                                    "3 start\n"
                                    "7 start\n"
                                    "scene update\n"
                                    "3 update\n"
                                    "7 update\n"
                                    "3 draw\n"
                                    "7 draw\n"
                                    "scene stop\n"
                                    "3 stop\n"
                                    "7 stop\n");
}

Test(step, movement_precedes_collide_which_precedes_removal) {
    small_game_scene("layer 1 { object Box { id = 1 }; object Box { id = 2; at = 20 0 } }\n"
                     "layer 2 { object Box { id = 3; at = 5 0 } }");
    small_game_script("box",
                      "function s.update(self) if self.id == 1 then self.vx = 600 end end\n"
                      "function s.collide(self, other) print(self.id, other.id, self.x) self:remove() end\n"
                      "function s.stop(self) print('stop', self.id, scene.object_count()) end");
    small_game_expect("--frames 3", "1\t2\t10.0\n"
                                    "2\t1\t20.0\n"
                                    "stop\t1\t1\n"
                                    "stop\t2\t1\n"
                                    "stop\t3\t1\n");
}

Test(step, objects_without_a_collider_move_too) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script(
        "thing", "function s.start(self) self.vy = 60 * self.id end\n"
                 "function s.update(self) if game.frame() == 1 and self.id == 3 then self:remove() end end\n"
                 "function s.stop(self) print(self.x, self.y) end");
    small_game_expect("--frames 4", "10.0\t23.0\n"
                                    "40.0\t28.0\n");
}

Test(step, conditions_start_and_stop_scripts) {
    small_game_scene("layer 1 { object Thing { id = 1; name = \"a\"\n"
                     "script \"state.lua\" { state = \"hurt\" }\n"
                     "script \"flag.lua\" { flag = \"open\" }\n"
                     "script \"time.lua\" { after = 0.1; before = 0.15 }\n"
                     "script \"seen.lua\" { on_screen = false } } }");
    const char *const names[] = {"state", "flag", "time", "seen"};
    for (size_t index = 0; index < 4; index++) {
        small_game_script(
            names[index],
            arena_format(scratch_arena(),
                         "function s.start() print('%s on', game.frame(), scene.script_count()) end\n"
                         "function s.stop() print('%s off', game.frame()) end",
                         names[index], names[index]));
    }
    small_game_script("thing", "function s.update(self)\n"
                               "  local frame = game.frame()\n"
                               "  self.state = frame == 1 and 'hurt' or nil\n"
                               "  game.vars.open = frame == 3\n"
                               "  self.x = frame == 10 and 1000 or 0\n"
                               "end");
    small_game_expect("--frames 14", "state on\t2\t3\n"
                                     "state off\t3\n"
                                     "flag on\t4\t3\n"
                                     "flag off\t5\n"
                                     "time on\t6\t3\n"
                                     "time off\t9\n"
                                     "seen on\t11\t3\n"
                                     "seen off\t12\n");
}

Test(step, vars_cross_by_copy_and_globals_do_not) {
    small_game_script("main", "local vars = game.vars\n"
                              "function s.start() shared = 1 vars.bag = {1, {2}} vars.bag.self = vars.bag "
                              "vars.same = vars.bag end\n"
                              "function s.update()\n"
                              "  if game.frame() == 0 then game.push('Other') else print(vars.coins, "
                              "vars.same) game.next_level() end\n"
                              "end\n"
                              "function s.stop() vars.coins = vars.coins + 1 end");
    small_game_script("other", "function s.update()\n"
                               "  local vars = game.vars\n"
                               "  print(rawget(_G, 'shared'), vars.bag[2][1], vars.bag.self == vars.same)\n"
                               "  vars.coins, vars.same = 5, nil\n"
                               "  game.pop()\n"
                               "end");
    small_game_script(
        "last",
        "function s.start() print(scene.name, game.vars.coins, math.type(game.vars.coins)) game.quit() end");
    small_game_expect("--frames 9", "nil\t2\ttrue\n"
                                    "5\tnil\n"
                                    "Last\t6\tinteger\n");
}

Test(step, the_last_swap_wins_and_go_starts_afresh) {
    small_game_script("main", "function s.start(self) print('main', self.seen) self.seen = true end\n"
                              "function s.update()\n"
                              "  if game.frame() == 0 then game.pause() game.go('Other') game.go('Main') "
                              "else game.go('Last', 'Two') end\n"
                              "end\n"
                              "function s.stop() game.go('Other') end");
    small_game_script("last", "function s.update() game.quit(3) game.quit() end");
    Run played = small_game_run("--frames 9");
    cr_assert_str_eq(played.output, "main\tnil\nmain\tnil\n");
    cr_assert_eq(played.status, 3);
}

Test(step, the_pause_action_pauses_unless_scripts_ask_about_it) {
    scratch_write("keys", "1 +pause\n"
                          "2 -pause\n"
                          "4 +pause\n");
    small_game_script("main", "function s.update() print(game.frame()) end");
    small_game_expect("--frames 6 --input keys", "0\n"
                                                 "1\n"
                                                 "5\n");
    small_game_script("main", "function s.update() print(input.pressed('pause'), input.down('pause'), "
                              "input.released('pause')) end");
    small_game_expect("--frames 3 --input keys", "false\tfalse\tfalse\n"
                                                 "true\ttrue\tfalse\n"
                                                 "false\tfalse\ttrue\n");
}

Test(step, the_task_that_paused_goes_on_and_may_resume) {
    small_game_script("main",
                      "function s.start()\n"
                      "  game.run(function() game.wait(3 / 60) print('other task', game.frame()) end)\n"
                      "  game.run(function() game.wait() game.pause() game.wait(4 / 60) game.resume() end)\n"
                      "end\n"
                      "function s.update() print(game.frame()) end");
    small_game_expect("--frames 7", "0\n"
                                    "5\n"
                                    "6\n"
                                    "other task\t6\n");
}

Test(step, tasks_wait_and_outlive_their_objects) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("thing",
                      "function s.start(self)\n"
                      "  game.run(function(word)\n"
                      "    self:remove()\n"
                      "    game.wait(self.id / 10)\n"
                      "    collectgarbage()\n"
                      "    game.run(function() coroutine.yield() print(word, self.id, game.frame()) end)\n"
                      "  end, 'done')\n"
                      "end");
    small_game_expect("--frames 60", "done\t3\t18\n"
                                     "done\t7\t42\n");
}

Test(step, a_video_covers_the_scene_until_it_is_skipped) {
    scratch_write_bytes("intro.ogv", scratch_read(repository_path("examples/Quest/Art/fire_out.ogv")));
    scratch_write("keys", "4 +jump\n");
    small_game_script(
        "main",
        "function s.update() print(game.frame()) if game.frame() == 0 then game.video('intro') end end");
    small_game_scene("video intro { file = \"intro.ogv\" }");
    small_game_expect("--frames 6 --input keys", "0\n"
                                                 "5\n");
    small_game_scene("video intro { file = \"intro.ogv\"; skippable = false }");
    small_game_expect("--frames 6 --input keys", "0\n");
}
