/* Mistakes in scripts: each ends play, and names the object, the scene, the file and the line. */
#include "tests/runtime/script/small_game.h"

#include "base/memory.h"
#include "runtime/game/game_inspect.h"

TestSuite(script_faults, .init = small_game_enter, .fini = scratch_leave);

static const char *const mistakes[][2] = {
    {"o.x = 0/0", "'x' must be a finite number, not NaN"},
    {"o.vy = '3'", "'vy' must be a finite number, not the string '3'"},
    {"o.y = nil", "'y' must be a finite number, not nil"},
    {"o.rotation = math.huge", "'rotation' must be a finite number, not inf"},
    {"o.visible = 1", "'visible' must be true or false, not 1"},
    {"o.layer = 33", "from 1 to 32, not 33"},
    {"o.frame = 4", "from 0 to 3, not 4"},
    {"o.tint = 'red'", "a colour such as"},
    {"o.state = {}", "'state' must be a string or nil, not a table"},
    {"o[word 'id'] = 1", "'id' is read-only"},
    {"o[word 'play'] = 1", "'play' is a method"},
    {"game.vars = o", "game.vars must be a table, not an object"},
    {"scene[word 'name'] = 1", "scene.name is read-only"},
    {"gfx.text_size('a', {size = 1025})", "from 1 to 1024"},
    {"camera.zoom = 0", "camera.zoom must be from"},
    {"o[word 'remove']()", "call it with a colon"},
    {"o:play(word 'crnuch')", "did you mean 'crunch'?"},
    {"o:animate(word 'rnu')", "Thing has no animation 'rnu'"},
    {"scene.spawn(word 'Bx', 0, 0)", "did you mean 'Box'?"},
    {"scene.spawn('Box', 0/0, 0)", "a finite number expected, got NaN"},
    {"game.go(word 'Othre')", "did you mean 'Other'?"},
    {"game.pop()", "nothing to pop"},
    {"input.down(word 'jmup')", "did you mean 'jump'?"},
    {"game.wait(1)", "only inside a function that game.run started"},
    {"gfx.rect(0, 0, 1, 1)", "only in a `draw` handler"},
    {"gfx.text_size('a', {colr = 1})", "did you mean 'color'?"},
    {"scene.tile(word 'sky', 0, 0)", "no tiles named 'sky'"},
    {"scene.set_tile('ground', 64, 0, 1)", "outside the scene's grid"},
    {"scene.set_tile('ground', 0, 0, 99)", "cell 99 is in none"},
    {"require(word 'absent')", "module 'absent' not found"},
    {"o:add('collider', {bx = {0, 0, 1, 1}})", "did you mean 'box'?"},
    {"o:add('sprite', {image = 'things.png', frame = 1})", "there is no frame 1"},
    {"o:add('sprite', {image = word 'no.png'})", "the pack has no file 'no.png'"},
    {"o:add('collider', {polygon = {0, 0, 9, 9, 9, 0, 0, 9}})", "cross"},
    {"o:drop(word 'hat')", "'hat' is not a component"},
    {"game.run(function() game.wait() error('later') end)", "later"},
};

Test(script_faults, each_mistake_is_named_at_its_line) {
    Buffer script = {0};
    buffer_append_text(&script, "local function word(text) return text end\n");
    for (size_t index = 0; index < COUNT_OF(mistakes); index++) {
        small_game_script(
            arena_format(scratch_arena(), "m%zu", index),
            arena_format(scratch_arena(),
                         "function s.update(o)\nlocal function word(text) return text end\n%s\nend",
                         mistakes[index][0]));
    }
    script.size = 0;
    buffer_append_text(&script, "tileset 1 = \"Ground.TOF\"\n"
                                "layer 1 {\n"
                                "tiles ground { row 2 = 1 2h }\n"
                                "object Thing { id = 9\n");
    for (size_t index = 0; index < COUNT_OF(mistakes); index++) {
        buffer_format(&script, "script \"m%zu.lua\" { state = \"%zu\" }\n", index, index);
    }
    buffer_append_text(&script, "} }");
    small_game_scene(buffer_text(&script));
    small_game_build();
    for (size_t index = 0; index < COUNT_OF(mistakes); index++) {
        OpenGame open;
        small_game_open(&open);
        cr_assert(game_start(open.game, NULL));
        Value state = {.kind = VALUE_STRING, .string = arena_format(scratch_arena(), "%zu", index)};
        cr_assert(game_set_field(open.game, 9, "state", &state, &script));
        cr_assert_not(game_step(open.game, NULL) && game_step(open.game, NULL), "%s", mistakes[index][0]);
        cr_assert(game_failed(open.game));
        const char *text = records_text(&open.records);
        cr_assert_eq(open.records.count, 1, "%s", text);
        assert_contains(text, arena_format(scratch_arena(), "m%zu.lua:3:1: script-failed: ", index));
        assert_contains(text, mistakes[index][1]);
        assert_contains(text, "(object 'Thing', Scene_ID 9, in scene 'Main')");
        small_game_close(&open);
    }
    buffer_free(&script);
}

static void expect_fault(const char *part) {
    Run played = small_game_run("--frames 3");
    cr_assert_eq(played.status, 1, "%s", played.errors);
    assert_contains(played.errors, part);
}

Test(script_faults, a_bad_velocity_set_by_another_names_whose_it_is) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("main", "function s.update() scene.get(7).vx = {} end");
    expect_fault("'vx' must be a finite number, not a table (object 'Thing', Scene_ID 7");
}

Test(script_faults, a_bad_position_is_found_in_a_crowd_that_stands_still) {
    small_game_script("main", "function s.start() for _ = 1, 1200 do scene.spawn('Thing', 0, 0) end end\n"
                              "function s.update() scene.get(1100).y = 0 / 0 end");
    expect_fault("'y' must be a finite number, not NaN (object 'Thing', Scene_ID 1100");
}

#define CROWD "function s.start() for _ = 1, 5000 do scene.spawn('Box', 0, 0):drop('collider') end end\n"

Test(script_faults, a_bad_position_gets_the_same_line_in_a_crowd) {
    small_game_scene("layer 1 { object Thing { id = 7 } }");
    const char *const scenes[] = {"", CROWD};
    for (size_t index = 0; index < COUNT_OF(scenes); index++) {
        small_game_script("main", scenes[index]);
        small_game_script("thing",
                          "function s.update(self)\nif game.frame() == 1 then\nself.x = 0/0\nend end");
        expect_fault("thing.lua:3:1: error[S2]: 'x' must be a finite number, not NaN");
        small_game_script("thing", "function s.update(self)\n-- self.vy = 0\nself.vy = '1'\nend");
        expect_fault("thing.lua:3:1: error[S2]: 'vy' must be");
        small_game_script("thing", "function s.start(self)\nself.y = nil\nend");
        expect_fault("thing.lua:2:1: error[S2]: 'y' must be");
    }
}

Test(script_faults, a_bad_position_set_by_another_names_the_line_that_stored_it) {
    small_game_scene("layer 1 { object Thing { id = 7 } }");
    small_game_script(
        "main",
        "function s.update(self)\nscene.get(7).y = 1\nscene.get(7)['y'] = {}\nscene.get(7).y = 2 end");
    expect_fault("main.lua:3:1: error[S2]: 'y' must be a finite number, not a table (object 'Thing'");
}

Test(script_faults, a_caught_error_leaves_the_catcher_in_charge) {
    static const char *const catches[] = {
        "pcall(b.send, b, 'fail')",
        "xpcall(b.send, print, b, 'fail')",
        "pcall(game.run, function() b:send('fail') end)",
        "coroutine.resume(coroutine.create(b.send), b, 'fail')",
        "load(function() b:send('fail') end)",
        "pcall(function() game.wait() b:send('fail') end)",
    };
    small_game_scene("layer 1 { object Thing { id = 7 }; object Box { id = 8 } }");
    small_game_script("box", "function s.message() error('inner') end");
    for (size_t index = 0; index < COUNT_OF(catches); index++) {
        small_game_script("thing",
                          arena_format(scratch_arena(),
                                       "local b function s.start() b = scene.get(8) game.run(function()\n"
                                       "%s game.wait() %s error('outer') end) end",
                                       catches[index], index < 5 ? catches[index] : ""));
        expect_fault("outer (object 'Thing', Scene_ID 7");
    }
    small_game_script("box", "function s.init(self) assert(self.id == 8) end");
    small_game_script("thing", "function s.update() pcall(scene.spawn, 'Box', 0, 0) error('outer') end");
    expect_fault("outer (object 'Thing', Scene_ID 7");
}

Test(script_faults, draw_may_not_change_the_game) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("thing", "function s.draw(self) self.state = 'drawn' end");
    expect_fault("a `draw` handler may not change the game");
    small_game_script("thing", "function s.draw() game.quit() end");
    expect_fault("move 'game.quit' to `update`");
}

Test(script_faults, recursion_ends_in_a_fault) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("thing", "function s.init() scene.spawn('Thing', 0, 0) end");
    expect_fault("stack overflow");
}

Test(script_faults, no_handler_runs_after_a_fault) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("thing", "function s.update() error('oops') end function s.stop() print('stop') end");
    cr_assert_str_empty(small_game_run("--frames 3").output);
}
