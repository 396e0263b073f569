#include <signal.h>

#include "formats/media/image.h"
#include "runtime/audio/mixer.h"
#include "runtime/player/stats.h"
#include "tests/runtime/player/running.h"

static Running running;

static void enter(void) {
    scratch_enter();
    scratch_copy_sample("Pad");
    run_ok("trogc build");
}

static void leave(void) {
    running_stop(&running);
    scratch_leave();
}

TestSuite(play, .init = enter, .fini = leave);

static Image read_picture(const char *path) {
    Image image;
    cr_assert(image_read_png(scratch_read(path), path, &image, &(Diagnostics){.sink = &(DiagnosticSink){0}}));
    return image;
}

Test(play, a_screenshot_is_the_screen_and_an_overview_is_the_scene) {
    run_ok("trogplay . --headless --frames 2 --screenshot screen.png && trogplay . --overview all.png && "
           "trogplay . --overview bare.png --no-objects");
    Image screen = read_picture("screen.png");
    Image all = read_picture("all.png");
    Image bare = read_picture("bare.png");
    cr_expect(screen.width == 160 && screen.height == 96 && screen.pixels[0].blue == 0x60);
    cr_assert(all.width == 512 && all.height == 512 && all.pixels[0].alpha == 0);
    cr_expect(all.pixels[48 * 512 + 32].alpha == 255 && bare.pixels[48 * 512 + 32].alpha == 0);
    image_free(&screen);
    image_free(&all);
    image_free(&bare);
}

Test(play, audio_out_holds_every_step_and_the_bird_is_on_the_right) {
    run_ok("trogplay . --headless --frames 30 --audio-out heard.wav");
    Cursor file = {.bytes = scratch_read("heard.wav"), .position = 40};
    cr_assert_eq(cursor_read_u32(&file), 30 * MIXER_STEP_FRAMES * 4);
    cr_assert_eq(cursor_left(&file), 30 * MIXER_STEP_FRAMES * 4);
    long left = 0;
    long right = 0;
    while (cursor_left(&file) > 0) {
        left += abs((int16_t)cursor_read_u16(&file));
        right += abs((int16_t)cursor_read_u16(&file));
    }
    cr_expect(left > 0 && right > 2 * left, "%ld and %ld", left, right);
}

Test(play, headless_play_does_not_load_sdl) {
    const char *loaded = run("LD_DEBUG=files trogplay . --headless --frames 1").errors;
    assert_contains(loaded, "libsndfile");
    cr_expect_null(strstr(loaded, "libSDL"));
}

Test(play, ctrl_c_still_writes_every_file) {
    running_start(&running, (const char *[]){"trogplay", ".", "--headless", "--record", "run.input",
                                             "--trace", "trace", NULL});
    running_await(&running, "ready\n");
    kill(running.process.id, SIGINT);
    cr_expect_eq(running_status(&running), 130);
    assert_contains(scratch_read_text("run.input"), " end\n");
    assert_contains(scratch_read_text("trace"),
                    "\"kind\":\"level\",\"name\":\"Only\",\"message\":\"cleanup\"}\n");
}

Test(play, a_watched_game_takes_each_good_build_and_keeps_its_place) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    scratch_write(
        "Scripts/walker.lua",
        "return { update = function(self) if self.x == 16 then self.x = 77; print('moved') end end }\n");
    running_start(&running, (const char *[]){"trogc", "build", "--watch", "--play", NULL});
    running_await(&running, "moved\n");
    scratch_write("Scripts/walker.lua", "if\n");
    running_await(&running, "the build failed");
    scratch_write("Scripts/walker.lua",
                  "return { update = function(self) print(('at %.0f'):format(self.x)); game.quit() end }\n");
    running_await(&running, "at 77\n");
    cr_expect_eq(running_status(&running), 0);
}

Test(timings, the_percentile_leaves_out_the_worst_hundredth) {
    static Timings timings;
    for (int64_t index = 1; index <= 1000; index++) {
        timings_add(&timings, index <= 990 ? index * 1000 : 50000000);
    }
    cr_expect_float_eq((double)timings_percentile_ns(&timings, 0.99), 990000, 11000);
    cr_expect_eq(timings_percentile_ns(&timings, 1), 50000000);
}
