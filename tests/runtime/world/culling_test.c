/* Culling caches how far each object reaches, which must follow whatever changes it. */
#include "tests/runtime/script/small_game.h"

TestSuite(culling, .init = small_game_enter, .fini = scratch_leave);

Test(culling, follows_objects_that_wake_come_and_go) {
    scratch_write("Rock.TOF", "troglodyte object 2\nname = \"Rock\"\ncollider { box = 0 0 32 32 }\n"
                              "sprite { image = \"things.png\"; frame_size = 32 32\n"
                              "animation run { frames = 0 1; fps = 60; loop = true; autoplay = true } }\n");
    small_game_scene(
        "use Rock = \"Rock.TOF\"\nlayer 1 {\n"
        "object Rock { id = 1; at = 0 0 }\nobject Rock { id = 2; at = 900 0 }\n"
        "object Rock { id = 3; at = 1000 0 }\nobject Rock { id = 4; at = 40 0; visible = false }\n"
        "object Box { id = 5; at = 500 500 }\n}");
    small_game_script("box", "function s.collide(self, other) other.x = 80 end");
    small_game_script("main", "local steps = {\n"
                              "function() end,\n"
                              "function() scene.get(2).x = 60 end,\n"
                              "function() scene.get(4).visible = true end,\n"
                              "function() scene.get(5).x, scene.get(5).y = 1000, 0 end,\n"
                              "function() scene.get(2):remove() scene.get(4):remove() end,\n"
                              "function() scene.spawn('Rock', 10, 10) end,\n"
                              "function() scene.get(1):remove() end,\n"
                              "function() camera.x = 1000 end}\n"
                              "function s.update() table.remove(steps, 1)() end");
    small_game_build();
    OpenGame open;
    small_game_open(&open);
    cr_assert(open.game && game_start(open.game, "Main"));
    cr_assert_eq(game_draw(open.game)->commands.items[0].source.x, 0);
    const size_t shown[] = {1, 2, 3, 4, 2, 3, 2, 0};
    for (size_t step = 0; step < sizeof shown / sizeof shown[0]; step++) {
        cr_assert(game_step(open.game, NULL));
        const DrawList *list = game_draw(open.game);
        cr_assert_eq(list->commands.count, shown[step], "%zu after step %zu", list->commands.count, step);
        cr_assert(step > 0 || list->commands.items[0].source.x == 32, "a resting object is still animated");
    }
    small_game_close(&open);
}

Test(culling, an_object_that_grows_into_view_is_drawn) {
    scratch_write("Rock.TOF",
                  "troglodyte object 2\nname = \"Rock\"\nsprite { image = \"things.png\"; frame_size = 2 2\n"
                  "region { area = 0 0 2 2 }; region { area = 0 0 120 8 }\n"
                  "animation grow { frames = 0 1; fps = 30 } }\n");
    small_game_scene("use Rock = \"Rock.TOF\"\nlayer 1 { object Rock { id = 1; at = -100 0 } }");
    small_game_script("main", "local steps = {\n"
                              "function() end,\n"
                              "function(o) o.scale_x = 60 end,\n"
                              "function(o) o.scale_x = 1 end,\n"
                              "function(o) o.frame = 1 end,\n"
                              "function(o) o.frame = 0 end,\n"
                              "function(o) o:animate('grow') end,\n"
                              "function() end,\n"
                              "function(o) o:drop('sprite') end,\n"
                              "function(o) o:add('sprite', {image = 'things.png'}) end}\n"
                              "function s.update() table.remove(steps, 1)(scene.get(1)) end");
    small_game_build();
    OpenGame open;
    small_game_open(&open);
    cr_assert(open.game && game_start(open.game, "Main"));
    const size_t shown[] = {0, 1, 0, 1, 0, 0, 1, 0, 1};
    for (size_t step = 0; step < sizeof shown / sizeof shown[0]; step++) {
        cr_assert(game_step(open.game, NULL));
        cr_assert_eq(game_draw(open.game)->commands.count, shown[step], "after step %zu", step);
    }
    small_game_close(&open);
}
