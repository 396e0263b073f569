/* Particles, light and transitions, by their pixels. */
#include "base/limits.h"
#include "base/vector.h"
#include "tests/runtime/draw/stage.h"

TestSuite(draw_effects, .init = scratch_enter, .fini = scratch_leave);

/* The object stands in the middle of the screen. `update` has it as `o`, and the step as `frame`. */
static void build(int side, const char *object, const char *scene, const char *update) {
    Arena *arena = scratch_arena();
    stage_art("art.png", "rg|by");
    stage_object("O.TOF", object);
    stage_build(
        arena_format(arena, "screen = %d %d; edition = 2027", side, side),
        arena_format(arena,
                     "orientation = platform; grid = 8; block = %d %d; size = 1 1; use O = \"O.TOF\"\n"
                     "layer 2 { object O { id = 1; at = %d %d } }\n%s",
                     side, side, side / 2, side / 2, scene),
        arena_format(arena, "function s.update() local o, frame = scene.get(1), game.frame() %s end",
                     update));
}

static Image after(int frames) {
    return stage_picture(arena_format(scratch_arena(), "--save-dir saves --frames %d --screenshot", frames));
}

static Colour pixel(Image image, int x, int y) {
    return image.pixels[y * image.width + x];
}

static int total_blue(Image image) {
    int total = 0;
    for (int place = 0; place < image.width * image.height; place++) {
        total += image.pixels[place].blue;
    }
    return total;
}

static Bounds ink_of(Image image) {
    Bounds ink = EMPTY_BOUNDS;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            ink = pixel(image, x, y).blue > 0 ? bounds_with_point(ink, (Vector){x, y}) : ink;
        }
    }
    return ink;
}

/* Each of these adds 1 to the blue of one pixel, so the picture counts them. */
#define COUNTED "size = 1; color = \"#000001\"; blend = add; "

Test(draw_effects, a_rate_runs_from_the_start_and_life_ends_each_particle) {
    build(60, "emitter e { " COUNTED "rate = 90; life = 0.5; speed = 40 }", "",
          "if frame == 100 then o.visible = false end");
    cr_expect_eq(total_blue(after(1)), 2);
    cr_expect_eq(total_blue(after(20)), 30);
    cr_expect_eq(total_blue(after(90)), 45);
    cr_expect_eq(total_blue(after(110)), 30);
    cr_expect_eq(total_blue(after(130)), 0);
}

Test(draw_effects, a_burst_outlives_its_object_and_its_emitter) {
    build(60, "emitter e { " COUNTED "count = 7; speed = 20 }", "",
          "if frame == 0 then o:emit('e') o:emit('e', 30)\n"
          "o:add('emitter', {name = 'f', size = 1, color = '#000001', blend = 'add'}) o:emit('f', 3)\n"
          "o:drop('emitter') o:remove() end");
    cr_expect_eq(total_blue(after(60)), 40);
    cr_expect_eq(total_blue(after(61)), 0);
}

Test(draw_effects, speed_spread_gravity_drag_and_the_pose_move_them) {
    static const struct {
        const char *keys;
        const char *lua;
        Bounds ink; /* after half a second */
    } cases[] = {
        {"speed = 41; spread = 0; direction = -90", "", {30, 9, 30, 9}},
        {"speed = 41; spread = 0", "o.rotation = 90", {30, 50, 30, 50}},
        {"speed = 41; spread = 0; offset = 3 0", "o.flip_x = true", {6, 30, 6, 30}},
        {"speed = 41; spread = 90", "", {44, 15, 50, 44}},
        {"speed = 41; spread = 0; speed_variation = 0.5", "", {40, 30, 50, 30}},
        {"speed = 41; spread = 0; drag = 4", "", {38, 30, 38, 30}},
        {"gravity = 0 160", "", {30, 50, 30, 50}},
        {"box = -5 -2 10 4", "o.scale_x = 2", {20, 28, 39, 31}},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        build(60, arena_format(scratch_arena(), "emitter e { size = 1; %s }", cases[index].keys), "",
              arena_format(scratch_arena(), "if frame == 0 then %s o:emit('e', 2000) end", cases[index].lua));
        Bounds ink = ink_of(after(30));
        Bounds wanted = cases[index].ink;
        cr_expect(ink.left == wanted.left && ink.top == wanted.top && ink.right == wanted.right &&
                      ink.bottom == wanted.bottom,
                  "%s: %g %g %g %g", cases[index].keys, ink.left, ink.top, ink.right, ink.bottom);
    }
}

Test(draw_effects, size_and_colour_change_over_a_life) {
    build(20, "emitter e { size = 2; end_size = 10; color = \"#00f\"; end_color = \"#f00\" }", "",
          "if frame == 0 then o:emit('e') end");
    cr_expect_eq(total_blue(after(1)), 2 * 2 * 255);
    Image half = after(31);
    cr_expect_eq(total_blue(half), 6 * 6 * 128);
    cr_expect_eq(pixel(half, 10, 10).red, 128);
}

Test(draw_effects, particles_have_images_shapes_and_depths) {
    build(4, "emitter e { rate = 1; image = \"art.png\"; size = 4 }", "", "");
    assert_screen(1, "rrgg|rrgg|bbyy|bbyy");
    build(4, "emitter e { rate = 1; image = \"art.png\"; area = 1 0 1 2; color = \"#f0f\"; size = 2 }", "",
          "");
    assert_screen(1, "kkkk|kkkk|krrk|krrk");
    build(4,
          "sprite { image = \"art.png\" }; emitter e { rate = 1; shape = circle; size = 4; depth = behind }",
          "", "");
    assert_screen(1, "kwwk|wwww|wwrg|kwby");
    build(4, "emitter e { rate = 1; size = 4 }; emitter f { rate = 1; depth = glow }", "ambient = \"#00f\"",
          "");
    assert_screen(1, "bbbb|bwwb|bwwb|bbbb");
}

Test(draw_effects, particles_leave_the_games_random_numbers_alone_and_return_after_a_load) {
    const char *lua = "print(math.random(1000)) if frame == 9 then game.save() end";
    build(60, "", "", lua);
    const char *numbers = run("trogplay Bin/Stage_L1.TBF --headless --save-dir saves --frames 20").output;
    build(60, "emitter e { " COUNTED "rate = 600; life = 0.2; speed = 90 }", "", lua);
    cr_expect_str_eq(run("trogplay Bin/Stage_L1.TBF --headless --save-dir saves --frames 20").output,
                     numbers);
    Image played = after(40);
    Image loaded = stage_picture("--save-dir saves --load 1 --frames 30 --screenshot");
    cr_expect_eq(total_blue(played), 120);
    cr_expect_arr_eq(played.pixels, loaded.pixels, sizeof(Colour) * 60 * 60);
}

Test(draw_effects, particles_stop_at_their_limit) {
    build(100, "emitter e { " COUNTED "box = -49 -49 98 98 }", "", "o:emit('e', 1e9)");
    cr_expect_eq(total_blue(after(2)), TROG_MAX_PARTICLES);
}

Test(draw_effects, the_largest_numbers_cover_the_screen_and_nothing_more) {
    build(4,
          "light { radius = 100000 }; sprite { image = \"art.png\" }\n"
          "emitter e { rate = 60; size = 4096; image = \"art.png\"; area = 0 0 1 2; depth = behind }\n"
          "emitter f { rate = 60; size = 4096; shape = circle; color = \"#0f0\" }\n"
          "emitter g { rate = 60; speed = 100000; offset = 100000000 0; life = 600 }",
          "ambient = \"#000\"", "camera.zoom, o.scale_x, o.scale_y, o.order = 100, 1e99, 1e99, -1e99");
    assert_screen(3, "gggg|gggg|gggg|gggg");
}

Test(draw_effects, lights_brighten_the_ambient_colour) {
    build(100, "light { radius = 20; color = \"#f00\"; offset = 10 0 }",
          "background = \"#fff\"; ambient = \"#004080\"",
          "if frame == 1 then o.scale_x, o.opacity = 2, 0.5 elseif frame == 2 then o:drop('light') end");
    Image lit = after(1);
    cr_expect(pixel(lit, 60, 50).red >= 254 && pixel(lit, 60, 50).green == 0x40);
    cr_expect(pixel(lit, 70, 50).red == 134 && pixel(lit, 49, 49).red == 134, "%d", pixel(lit, 70, 50).red);
    cr_expect(pixel(lit, 80, 50).red == 0 && pixel(lit, 0, 0).blue == 0x80);
    lit = after(2);
    cr_expect(pixel(lit, 70, 50).red == 128 && pixel(lit, 99, 50).red > 0);
    cr_expect_eq(pixel(after(3), 70, 50).red, 0);
}

Test(draw_effects, a_light_reaches_in_from_off_the_screen) {
    build(20, "light { radius = 200 }", "background = \"#fff\"; ambient = \"#000\"", "o.x = -100");
    cr_expect_gt(pixel(after(1), 0, 10).red, 100);
}

Test(draw_effects, scripts_change_the_ambient_colour_which_spares_the_hud) {
    stage_art("art.png", "w");
    stage_build(
        "screen = 5 1; edition = 2027",
        "orientation = platform; grid = 8; block = 5 1; background = \"#fff\"; lit_layers = 2\n"
        "layer 3 { image { file = \"art.png\"; at = 1 0 } }",
        "function s.update() if game.frame() == 1 then\n"
        "  assert(scene.ambient == '#ffffff') scene.ambient = '#0f0' game.save() end end\n"
        "function s.draw() gfx.rect(2, 0, 1, 1) gfx.rect(3, 0, 1, 1, {layer = 2, color = '#f0f'}) end");
    assert_screen(1, "wwwmw");
    assert_picture("--save-dir saves --frames 2 --screenshot", "gwwkg");
    assert_picture("--save-dir saves --load 1 --frames 1 --screenshot", "gwwkg");
}

/* From a red scene to a blue one, in the first step. */
static void build_passage(const char *lua) {
    build(4, "", "background = \"#f00\"", "");
    scratch_write("L.TLF", "troglodyte level 2\nname = L\nscene = \"S.TSF\"\nscene = \"T.TSF\"\n");
    scratch_write("T.TSF", "troglodyte scene 2\nid = 2; name = T; orientation = platform; grid = 8\n"
                           "background = \"#00f\"; script \"t.lua\"\n");
    scratch_write("t.lua", "return {update = function() if game.frame() == 80 then game.go('S') end end}");
    scratch_write("s.lua",
                  arena_format(scratch_arena(),
                               "return {update = function() if game.frame() == 0 then %s end end}", lua));
    run_ok("trogc build");
}

Test(draw_effects, transitions_pass_from_the_old_picture_to_the_new) {
    static const char *const halfway[][2] = {
        {"'fade', 1", "kkkk|kkkk|kkkk|kkkk"},      {"'iris', 1, '#fff'", "wwww|wwww|wwww|wwww"},
        {"'wipe', 1", "bbrr|bbrr|bbrr|bbrr"},      {"'wipe_left', 1", "rrbb|rrbb|rrbb|rrbb"},
        {"'wipe_up', 1", "rrrr|rrrr|bbbb|bbbb"},   {"'wipe_down', 1", "bbbb|bbbb|rrrr|rrrr"},
        {"'crossfade', 1", "????|????|????|????"},
    };
    for (size_t index = 0; index < COUNT_OF(halfway); index++) {
        build_passage(arena_format(scratch_arena(), "game.go('T') game.transition(%s)", halfway[index][0]));
        assert_screen(1, "rrrr|rrrr|rrrr|rrrr");
        assert_screen(31, halfway[index][1]);
        assert_screen(61, "bbbb|bbbb|bbbb|bbbb");
        assert_screen(81, "rrrr|rrrr|rrrr|rrrr");
    }
    cr_expect(pixel(after(16), 0, 0).red == 191 && pixel(after(16), 0, 0).blue == 64);
    build_passage("game.transition('fade', 1) game.push('T')");
    cr_expect(pixel(after(16), 0, 0).red == 127 && pixel(after(46), 0, 0).blue == 127);
    build_passage("game.transition('iris', 1) game.go('T')");
    assert_screen(16, "krrk|rrrr|rrrr|krrk");
    assert_screen(46, "kbbk|bbbb|bbbb|kbbk");
    build_passage("game.transition('fade') game.transition('none') game.go('T')");
    assert_screen(1, "bbbb|bbbb|bbbb|bbbb");
}

Test(draw_effects, a_scene_waits_while_a_transition_hides_it) {
    static const char *const first_steps[][2] = {
        {"'fade', 1", "31\n"}, {"'iris', 0.5", "16\n"}, {"'crossfade', 1", "1\n"}, {"'wipe', 1", "1\n"}};
    for (size_t index = 0; index < COUNT_OF(first_steps); index++) {
        build_passage(
            arena_format(scratch_arena(), "game.transition(%s) game.go('T')", first_steps[index][0]));
        scratch_write("t.lua", "return {update = function() print(game.frame()) game.quit() end}");
        cr_expect_str_eq(run_ok("trogc build >&2; trogplay . --headless --frames 99"), first_steps[index][1]);
    }
}
