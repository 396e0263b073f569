/* Looking into, changing, drawing and reloading a running game. */
#include "tests/runtime/script/small_game.h"

#include "runtime/game/game_inspect.h"

TestSuite(game_inspect, .init = small_game_enter, .fini = scratch_leave);

static OpenGame open;
static Buffer json;
static Buffer problem;

static Game *start(void) {
    small_game_build();
    small_game_open(&open);
    cr_assert(game_start(open.game, NULL), "%s", records_text(&open.records));
    return open.game;
}

static void finish(void) {
    small_game_close(&open);
    buffer_free(&json);
    buffer_free(&problem);
}

static const char *object_text(int64_t id) {
    json.size = 0;
    cr_assert(game_read_object(open.game, id, &json, &problem), "%s", buffer_text(&problem));
    return buffer_text(&json);
}

static void expect_refusal(bool done, const char *why) {
    cr_assert_not(done);
    assert_contains(buffer_text(&problem), why);
    problem.size = 0;
    cr_assert(game_step(open.game, NULL));
}

Test(game_inspect, objects_are_listed_read_and_changed) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("box", "function s.start() print('start') end function s.stop() print('stop') end");
    Game *game = start();
    cr_assert(game_list_states(game, &json) && game_list_objects(game, &json, &problem));
    assert_contains(buffer_text(&json), "\"kind\": \"scene\", \"name\": \"Main\"");
    assert_contains(buffer_text(&json), "{\"id\": 3, \"type\": \"Thing\", \"name\": \"a\", \"layer\": 2");
    Value number = {.kind = VALUE_NUMBER, .number = 2.5};
    cr_assert(game_set_field(game, 3, "x", &number, &problem) &&
              game_set_field(game, 3, "worth", NULL, &problem));
    assert_contains(object_text(3), "\"x\": 2.5");
    assert_contains(object_text(3), "\"fields\": {}");
    cr_assert_eq(game_world(game)->entities.items[0]->motion->x, 2.5);
    cr_assert(game_set_var(game, "coins", &number, &problem) && game_read_vars(game, &json, &problem));
    assert_contains(buffer_text(&json), "{\"coins\": 2.5}");
    int64_t id;
    cr_assert(game_spawn(game, "Box", (Vector){1, 2}, 0, &id, &problem));
    cr_assert(game_add_component(game, id, "sprite { image = \"things.png\"; frame_size = 8 8 }", &problem));
    assert_contains(object_text(8), "\"width\": 8");
    cr_assert(game_drop_component(game, id, "sprite", NULL, &problem));
    assert_contains(object_text(8), "\"width\": 16");
    cr_assert(game_remove(game, id, &problem));
    cr_assert_str_eq(buffer_text(&open.printed), "start\nstop\n");
    cr_assert(game_move_camera(game, (Camera){300, -50, 2}, &problem));
    cr_assert(game_world(game)->camera.x == 300 && game_world(game)->camera.y == 16);
    finish();
}

Test(game_inspect, a_wrong_request_leaves_the_game_playing) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    Game *game = start();
    Value word = {.kind = VALUE_STRING, .string = "far"};
    int64_t id;
    expect_refusal(game_set_field(game, 3, "x", &word, &problem), "must be a finite number");
    expect_refusal(game_set_field(game, 3, "id", &word, &problem), "read-only");
    expect_refusal(game_remove(game, 0, &problem), "no object 0");
    expect_refusal(game_spawn(game, "Bx", (Vector){0, 0}, 1, &id, &problem), "did you mean 'Box'?");
    expect_refusal(game_add_component(game, 3, "name = \"x\"", &problem), "give one sprite");
    expect_refusal(game_drop_component(game, 3, "hat", NULL, &problem), "not a component");
    expect_refusal(game_move_camera(game, (Camera){0, 0, 0}, &problem), "out of range");
    cr_assert_eq(open.records.count, 0);
    finish();
}

static void note(void *context, int64_t id, const char *word) {
    buffer_format(context, "%d %s;", (int)id, word);
}

Test(game_inspect, a_watcher_hears_of_messages_and_states) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("main",
                      "function s.update() scene.get(3):send('ping') scene.get(7).state = 'hurt' end");
    Game *game = start();
    game_watch(game, (GameWatcher){note, note, .context = &json});
    cr_assert(game_step(game, NULL) && game_step(game, NULL));
    cr_assert_str_eq(buffer_text(&json), "3 ping;7 hurt;3 ping;");
    finish();
}

Test(game_inspect, viewing_runs_nothing) {
    small_game_scene("gravity = 0 900\n"
                     "layer 1 { object Thing { id = 1; collider { box = 0 0 1 1; body = dynamic } } }");
    small_game_script("thing", "print('ran')");
    small_game_build();
    small_game_open(&open);
    cr_assert(game_start_viewing(open.game, "Main") && game_step(open.game, NULL));
    cr_assert_eq(game_world(open.game)->entities.items[0]->motion->y, 0);
    cr_assert_eq(game_draw(open.game)->commands.count, 1);
    cr_assert_str_empty(buffer_text(&open.printed));
    finish();
}

static void reload(void) {
    small_game_build();
    open.game = game_reload(open.game);
    cr_assert(open.game, "%s", records_text(&open.records));
}

Test(game_inspect, reloading_keeps_the_place_and_survives_faults) {
    small_game_scene("layer 1 { object Thing { id = 7; name = \"b\"; at = 40 0 } }\n"
                     "layer 2 { object Thing { id = 3; name = \"a\"; at = 10 20; var worth = 5 } }");
    small_game_script("thing", "function s.init(self) self.say = function() print('old') end end\n"
                               "function s.update(self) if self.id == 3 then self.x = self.x + 1 end end\n"
                               "function s.stop() print('stop') end");
    cr_assert(game_step(start(), NULL));
    small_game_script("thing", "function s.init() error('broken') end");
    small_game_build();
    cr_assert_null(game_reload(open.game));
    cr_assert(game_step(open.game, NULL));
    small_game_script("thing", "function s.init(self) self.say = function() print(self.x) end end\n"
                               "function s.update(self) self.say() assert(self.id == 3) end");
    run_ok("sed -i 's/at = 40 0/at = 45 0/' Main.TSF");
    reload();
    cr_assert_not(game_step(open.game, NULL));
    cr_assert_str_eq(buffer_text(&open.printed), "12.0\n45.0\n");
    small_game_script("thing", "");
    reload();
    cr_assert(game_step(open.game, NULL));
    finish();
}

static Colour pixel(int x, int y) {
    Image image = {0};
    Diagnostics scope = diagnostic_list_scope(&open.records, CODE_D3);
    cr_assert(draw_list_render(game_draw(open.game), &image, &scope));
    Colour colour = image.pixels[y * image.width + x];
    image_free(&image);
    return colour;
}

Test(game_inspect, a_pushed_scene_is_drawn_over_the_one_beneath) {
    small_game_scene("background = \"#0000ff\"");
    small_game_script("main", "function s.update() game.push('Other') end\n"
                              "function s.draw() gfx.rect(0, 0, 8, 8, '#ff0000') end");
    small_game_script(
        "other",
        "function s.draw() gfx.rect(4, 4, -4, -4, '#00ff00') gfx.text('Hi', 60, 20, {align = 'center'}) end");
    Game *game = start();
    cr_assert(pixel(6, 6).red == 255 && pixel(9, 9).blue == 255);
    cr_assert(game_step(game, NULL));
    cr_assert(pixel(1, 1).green == 255 && pixel(6, 6).red / 8 == 15 && pixel(9, 9).blue / 8 == 15);
    cr_assert_eq(game_draw(game)->commands.count, 5, "two boxes, the veil and two letters");
    finish();
}
