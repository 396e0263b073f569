/* Ordinary ways of writing Lua, and the other spellings of the API's calls. */
#include "tests/runtime/script/small_game.h"

TestSuite(script_idioms, .init = small_game_enter, .fini = scratch_leave);

Test(script_idioms, game_vars_can_be_replaced) {
    small_game_script("main", "function s.start() local new = {lives = 3} game.vars = new new.keys = 1\n"
                              "game.score = 5 print(game.score) game.go('Other') end");
    small_game_script("other", "function s.start() local v = game.vars print(v.lives, v.keys, v.coins) end");
    small_game_expect("--frames 3", "5\n3\t1\tnil\n");
}

Test(script_idioms, an_object_can_have_a_class) {
    small_game_scene("layer 1 { object Thing { id = 7; at = 5 6 } }");
    small_game_script("thing",
                      "local Base = {lives = 3} Base.__index = Base\n"
                      "function Base:hurt() self.lives = self.lives - 1 self.state = 'hurt' end\n"
                      "function Base:remove() print('own remove') end\n"
                      "setmetatable(s, Base) s.__index = s\n"
                      "function s:__tostring() return 'thing at ' .. self.x end\n"
                      "function s:init() setmetatable(self, s) end\n"
                      "function s:update() self:hurt() self:remove() self:stop() game.save() end\n"
                      "function s:stop() print(self, self.lives, self.state, getmetatable(self) == s) end");
    small_game_expect("--frames 1", "own remove\nthing at 5.0\t2\thurt\ttrue\n");
    small_game_expect("--frames 1 --load 1", "own remove\nthing at 5.0\t1\thurt\ttrue\n");
}

Test(script_idioms, members_take_what_expressions_readily_give) {
    small_game_scene("layer 1 { object Thing { id = 7 } }");
    small_game_script("thing", "function s.start(o) o.flip_x = true o.flip_x = o.target and true\n"
                               "o.tint = '#ff0000' o.tint = nil o.frame = 2.9\n"
                               "print(o.flip_x, o.tint, o.frame) end");
    small_game_expect("--frames 1", "false\t#ffffff\t2\n");
}

Test(script_idioms, calls_have_short_forms) {
    small_game_scene("layer 1 { object Thing { id = 7 }; object Box { id = 8; at = 20 20 }\n"
                     "object Box { id = 9; at = 32 0 } }\nlayer 2 { object Box { id = 10 } }");
    small_game_script("more", "function s.start() print('more') end");
    small_game_script(
        "thing", "function s.start(o) print(#scene.overlap(o)) o:add('collider', {box = {0, 0, 32, 32}})\n"
                 "o:add('script', 'more.lua')\n"
                 "print(table.unpack(scene.overlap(o))) print(table.unpack(scene.overlap(1, 1))) end\n"
                 "function s.draw() gfx.text('a', 0, 0, '#ff0000')\n"
                 "gfx.rect(0, 0, 1, 1, {color = '#00ff00'})\n"
                 "print(gfx.text_size('a a', {wrap = 8}) == gfx.text_size('a'),\n"
                 "gfx.text_size('a', {size = 1024}) // gfx.text_size('a')) end");
    small_game_expect("--frames 1", "0\nmore\nBox 8\nThing 7\tBox 10\ntrue\t128.0\n");
}

Test(script_idioms, a_scripts_functions_are_methods_only_where_they_are_called_so) {
    small_game_scene("layer 1 { object Thing { id = 7 }; object Box { id = 8 } }");
    small_game_script("main",
                      "function s:greet() print('scene', self.hurt) end function s:start() self:greet() end");
    small_game_script("base", "print(...) function s:update() self:think(2) end");
    small_game_script("thing", "setmetatable(s, {__index = require 'base'}) function s.hurt() end\n"
                               "function s:think(n) print(self.id * n, self.hurt, scene.get(8).think) end\n"
                               "function s:stop() self.think = print self:think() end");
    small_game_expect("--frames 1", "base\nscene\tnil\n14\tnil\tnil\nThing 7\n");
}

Test(script_idioms, a_jump_may_clear_on_ground) {
    small_game_scene("gravity = 0 900\nlayer 1 { shape { box = 0 16 99 9 }; object Box { id = 8 } }");
    small_game_script(
        "box", "function s.init(o) o:add('collider', {box = '0 0 16 16', body = 'dynamic'}) end\n"
               "function s.update(o) if o.on_ground then o.on_ground = false print(o.on_ground) end end");
    small_game_expect("--frames 3", "false\nfalse\n");
}

Test(script_idioms, numbers_and_nil_stand_in_for_names) {
    small_game_scene(
        "tileset 1 = \"Ground.TOF\"\nlayer 3 { tiles ground { row 1 = 0 2 }; object Box { id = 8 } }");
    small_game_script("box",
                      "function s.start(o) o:add('collider', {box = {x = 1, y = 2, w = 3, height = 4}})\n"
                      "print(o.width, o.height, scene.tile(3, 1, 1), scene.get(nil), scene.find(nil))\n"
                      "game.volume(0.25, 'music') print(game.volume('music'), game.volume())\n"
                      "print(gfx.text_size(true, {opacity = 0.5}) == gfx.text_size('true')) game.go(2) end");
    small_game_script("other", "function s.start() print(scene.name) end");
    small_game_expect("--frames 2", "3\t4\t2\tnil\tnil\n0.25\t1.0\ntrue\nOther\n");
}

Test(script_idioms, a_task_begun_in_start_waits_for_what_it_asked_for) {
    small_game_script("other", "function s.update() print('other') game.pop() end");
    small_game_script("main", "function s.start() game.run(function()\n"
                              "game.push('Other') game.wait() print('back') game.quit() end) end");
    small_game_expect("--frames 9", "other\nback\n");
    small_game_script(
        "main", "function s.start() game.run(function() game.pause() game.wait(0.05) game.resume() end) end\n"
                "function s.update() print(game.frame()) end");
    small_game_expect("--frames 5", "0\n3\n4\n");
}

Test(script_idioms, a_task_begun_after_a_pause_can_end_it) {
    small_game_script("main", "function s.update() print(game.frame()) if game.frame() == 1 then\n"
                              "game.pause() game.run(function() game.wait(0.05) game.resume() end) end end");
    small_game_expect("--frames 6", "0\n1\n5\n");
}

Test(script_idioms, a_save_that_cannot_be_written_does_not_end_play) {
    scratch_write("saves", "a file where the folder should be");
    small_game_script("main", "function s.update() print(game.save_failed()) game.save() end");
    Run played = small_game_run("--frames 2");
    cr_assert_str_eq(played.output, "false\ntrue\n");
    assert_contains(played.errors, "error[");
    cr_assert_eq(played.status, 3);
}
