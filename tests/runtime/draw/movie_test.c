/* A video within a game: its shape, its length and its sound. */
#include "tests/runtime/draw/stage.h"

TestSuite(draw_movie, .init = scratch_enter, .fini = scratch_leave);

static void build(void) {
    run_ok("cp \"$TROG_ROOT/tests/samples/video/420.ogv\" v.ogv");
    stage_build("screen = 76 64", "orientation = platform; grid = 8; video v { file = \"v.ogv\" }",
                "local steps = 0\nfunction s.update() steps = steps + 1\n"
                "if steps == 1 then game.video('v') else print(game.frame()); game.quit() end end");
}

Test(draw_movie, fits_the_screen_and_keeps_its_shape) {
    build();
    Image screen = stage_picture("--frames 10 --screenshot");
    cr_assert_eq(screen.pixels[9 * 76].red, 0);
    cr_assert_gt(screen.pixels[10 * 76].red, 240);
    cr_assert_gt(screen.pixels[53 * 76].blue, 240);
    cr_assert_eq(screen.pixels[54 * 76].blue, 0);
}

Test(draw_movie, lasts_its_second_and_is_heard_throughout) {
    build();
    long frame = strtol(run_ok("trogplay Bin/Stage_L1.TBF --headless --audio-out heard.wav"), NULL, 10);
    cr_assert(frame >= 61 && frame <= 63, "%ld", frame);
    Bytes wav = scratch_read("heard.wav");
    Cursor cursor = {.bytes = wav, .position = wav.size % 3200};
    int loud_steps = 0;
    while (cursor_left(&cursor) > 0) {
        double energy[2] = {0};
        for (int index = 0; index < 1600; index++) {
            double sample = (int16_t)cursor_read_u16(&cursor) / 32768.0;
            energy[index % 2] += sample * sample / 800;
        }
        loud_steps += energy[0] > 0.1;
        cr_assert_lt(energy[1], 0.001);
    }
    cr_assert(loud_steps >= 59 && loud_steps <= 60, "%d", loud_steps);
}
