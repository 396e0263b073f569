/* The GPU renderer through SDL and Mesa's llvmpipe, against the software renderer. */
#include "runtime/player/options.h"
#include "runtime/player/player.h"
#include "runtime/player/window_picture.h"
#include "tests/runtime/draw/random_lists.h"
#include "tests/runtime/player/running.h"

#include <criterion/redirect.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

/* Each layer can be rounded otherwise, and a light's falloff comes from a texture. */
#define TOLERANCE 6

static Running server;
static Running game;
static Diagnostics diagnostics;
static GameWindow *window;
static Display display;

static void enter(void) {
    static DiagnosticSink sink;
    diagnostics.sink = &sink;
    scratch_enter();
    running_start_display(&server);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("LP_NUM_THREADS", "0", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    /* Mesa and D-Bus never free some of what they allocate. gpu_test.c would find a leak of ours. */
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
#endif
}

static void leave(void) {
    display_close(&display);
    window_close(window);
    running_stop(&game);
    running_stop(&server);
    scratch_leave();
}

TestSuite(window_gpu, .init = enter, .fini = leave);

static void open_gpu(void) {
    window = window_open("test", (Size){160, 96}, false, &diagnostics);
    cr_assert(window != NULL && window_find_gpu(window, true, &display.gpu.textures.device));
    display.has_gpu = true;
    display.gpu.textures.budget = 100000;
}

static bool is_near(Colour first, Colour second) {
    return abs(first.red - second.red) <= TOLERANCE && abs(first.green - second.green) <= TOLERANCE &&
           abs(first.blue - second.blue) <= TOLERANCE;
}

static size_t count_differences(const DrawList *list) {
    Image expected = {0};
    Image actual = {0};
    const Presenter *presenter = display.gpu.textures.device.context;
    cr_assert(draw_list_render(list, &expected, &diagnostics) &&
              image_allocate(&actual, list->size, &diagnostics));
    cr_assert(display_draw(&display, list, &diagnostics) && display.is_on_gpu);
    cr_assert_eq(SDL_RenderReadPixels(presenter->renderer, NULL, SDL_PIXELFORMAT_RGBA32, actual.pixels,
                                      actual.width * (int)sizeof(Colour)),
                 0);
    size_t count = 0;
    for (int32_t index = 0; index < actual.width * actual.height; index++) {
        count += !is_near(expected.pixels[index], actual.pixels[index]);
    }
    image_free(&expected);
    image_free(&actual);
    return count;
}

/* The images are noise, so a centre that lies within rounding of a source pixel's edge counts as wrong.
 * In an upright picture that is a whole row or column. */
static void compare_random_lists(int32_t longest_side) {
    open_gpu();
    display.gpu.textures.device.longest_side = longest_side;
    uint64_t seed = 7;
    DrawList list = {0};
    size_t total = 0;
    for (int round = 0; round < 150; round++) {
        Image sheet =
            random_image(&seed, 1 + (int)random_below(&seed, 300), 1 + (int)random_below(&seed, 150));
        draw_list_begin(&list, (Size){128, 80}, (Colour){90, 140, 200, 255});
        for (int left = 1 + (int)random_below(&seed, 12); left > 0; left--) {
            add_random_command(&list, &seed, &sheet);
        }
        size_t count = count_differences(&list);
        cr_expect_leq(count, 128 + 80, "round %d: %zu pixels differ", round, count);
        total += count;
        image_free(&sheet);
    }
    cr_expect_leq(total, 150 * 128 * 80 / 1000, "%zu pixels differ", total);
    draw_list_free(&list);
}

Test(window_gpu, opengl_draws_random_lists_as_software_does) {
    compare_random_lists(4096);
}

Test(window_gpu, images_beyond_the_limit_are_drawn_in_pieces) {
    compare_random_lists(128);
}

Test(window_gpu, tiles_at_any_zoom_show_no_seam_and_no_neighbour) {
    open_gpu();
    Colour pixels[12 * 12];
    for (int index = 0; index < 12 * 12; index++) {
        bool is_inside = index % 12 / 4 == 1 && index / 12 / 4 == 1;
        pixels[index] = (Colour){is_inside ? 0 : 255, 200, 0, 128};
    }
    Image sheet = {12, 12, pixels, 99};
    DrawList list = {0};
    for (int eighths = 2; eighths < 50; eighths++) {
        double zoom = eighths / 8.0;
        draw_list_begin(&list, (Size){128, 80}, OPAQUE_BLACK);
        for (int tile = 0; tile < 25; tile++) {
            div_t cell = div(tile, 5);
            Transform place = {
                .xx = zoom, .yy = zoom, .x = 0.5 + 4 * zoom * cell.rem, .y = 4 * zoom * cell.quot};
            draw_list_add(&list, &(DrawCommand){&sheet, {4, 4, 4, 4}, place, .tint = OPAQUE_WHITE});
        }
        cr_expect_eq(count_differences(&list), 0, "at a zoom of %g", zoom);
    }
    draw_list_free(&list);
}

/* Such are a scaled caption's letters, and the pieces of a large image. Sixteenths keep every centre either
 * on the edge of a source pixel or well clear of it. */
Test(window_gpu, an_upright_picture_between_whole_pixels_takes_the_same_source_pixels) {
    open_gpu();
    uint64_t seed = 3;
    Image sheet = random_image(&seed, 24, 20);
    const double scales[] = {0.125, 0.75, 1, 1.25, -1.25, 2.75};
    DrawList list = {0};
    for (size_t round = 0; round < 2 * COUNT_OF(scales) * 16; round++) {
        double scale = scales[round / 32];
        Transform place = {.x = 40 + (double)(round % 16) / 16, .y = 30 + (double)(round * 7 % 16) / 16};
        if (round / 16 % 2 == 0) {
            place.xx = place.yy = scale;
        } else {
            place.xy = place.yx = scale;
        }
        draw_list_begin(&list, (Size){128, 80}, OPAQUE_BLACK);
        draw_list_add(&list, &(DrawCommand){&sheet, {0, 0, 24, 20}, place, .tint = OPAQUE_WHITE});
        cr_expect_eq(count_differences(&list), 0, "round %zu", round);
    }
    draw_list_free(&list);
    image_free(&sheet);
}

/* Gives the most pixels in a thousand that differ in any picture of a playthrough. */
static double worst_of_playthrough(const char *example, const char *input) {
    static const Option *const tables[] = {player_options, NULL};
    run_ok("cp -R '%s/%s' . && trogc build %s", repository_path("examples"), example, example);
    Arena *arena = scratch_arena();
    const char *words[] = {"--headless", "--save-dir=saves", "--frames=1200", "--input",
                           arena_format(arena, "%s/Tests/%s", example, input)};
    Arguments arguments = {0};
    cr_assert(arguments_parse(arena, tables, COUNT_OF(words), (char *const *)words, &arguments,
                              &(const char *){0}));
    Reporter reporter;
    reporter_open(&reporter, (ReporterStreams){stdin, stdout, stderr}, &arguments);
    atomic_bool interrupted = false;
    Player player = {arena, &arguments, &reporter, arena_format(arena, "%s/Bin/%s_L1.TBF", example, example),
                     .interrupted = &interrupted};
    cr_assert(player_open(&player));
    double worst = 0;
    while (player_step(&player)) {
        if (player.step_count % 13 == 0) {
            const DrawList *list = game_draw(player.game);
            worst =
                fmax(worst, 1000.0 * (double)count_differences(list) / list->size.width / list->size.height);
        }
    }
    cr_expect_eq(player.step_count, 1200);
    player_close(&player);
    reporter_close(&reporter);
    return worst;
}

Test(window_gpu, the_examples_look_as_they_do_in_software, .init = cr_redirect_stdout) {
    open_gpu();
    double quest = worst_of_playthrough("Quest", "playthrough.input");
    double arena = worst_of_playthrough("Arena", "one_player.input");
    cr_expect(quest < 0.1 && arena < 0.1, "%g and %g", quest, arena);
}

Test(window_gpu, a_device_that_is_reset_gets_its_textures_again) {
    open_gpu();
    Input *input = input_open(&(Project){0}, &diagnostics);
    uint64_t seed = 1;
    Image sheet = random_image(&seed, 40, 40);
    DrawList list = {0};
    draw_list_begin(&list, (Size){160, 96}, OPAQUE_BLACK);
    draw_list_add_image(&list, &sheet, (Box){3, 3, 80, 80});
    for (uint64_t round = 1; round < 3; round++) {
        cr_expect(count_differences(&list) == 0 && display.gpu.textures.upload_count == round);
        cr_assert(display_show(&display, window) && window_poll(window, input));
        cr_expect_not(display_recover(&display, window));
        SDL_PushEvent(&(SDL_Event){SDL_RENDER_DEVICE_RESET});
        cr_assert(window_poll(window, input) && display_recover(&display, window));
    }
    draw_list_free(&list);
    image_free(&sheet);
    input_close(input);
}

Test(window_gpu, the_default_is_software_without_a_real_gpu) {
    scratch_copy_sample("Collage");
    run_ok("trogc build");
    const char *play = "trogplay . --frames 5 --stats";
    cr_expect_null(strstr(run_ok("%s 2>&1", play), "gpu_frames"));
    cr_expect_null(strstr(run_ok("%s --renderer software 2>&1", play), "gpu_frames"));
    assert_contains(run_ok("%s --renderer gpu 2>&1", play), "gpu_frames");

    setenv("SDL_VIDEODRIVER", "dummy", 1);
    run_ok("%s", play);
    Run refused = run("%s --renderer gpu", play);
    cr_expect_eq(refused.status, 3);
    assert_contains(refused.errors, "cannot draw on a GPU");
}

/* Xvfb's file ends with its pixels: blue, green, red and a spare byte. The window is in the middle, at twice
 * the screen's size. */
static size_t count_differences_on_screen(const Image *expected) {
    Bytes file = scratch_read("Xvfb_screen0");
    const uint8_t *pixels = file.data + file.size - (size_t)800 * 600 * 4;
    size_t count = 0;
    for (int32_t index = 0; index < 320 * 240; index++) {
        div_t at = div(index, 320);
        const uint8_t *shown = pixels + (size_t)4 * ((60 + 2 * at.quot) * 800 + 80 + 2 * at.rem);
        count += !is_near(expected->pixels[index], (Colour){shown[2], shown[1], shown[0], 255});
    }
    return count;
}

Test(window_gpu, the_window_shows_a_game_as_its_screenshot_does) {
    scratch_copy_sample("Collage");
    run_ok("trogc build && trogplay . --headless --frames 0 --screenshot first.png");
    Image expected = {0};
    cr_assert(image_read_png(scratch_read("first.png"), "first.png", &expected, &diagnostics));
    running_start(&game, (const char *[]){"trogplay", ".", "--renderer=gpu", "--listen=0", "--paused", NULL});
    int64_t deadline_ns = os_monotonic_ns() + RUNNING_PATIENCE_NS;
    for (size_t count; (count = count_differences_on_screen(&expected)) > 320 * 240 / 1000;) {
        cr_assert(os_monotonic_ns() < deadline_ns, "%zu pixels differ", count);
        os_sleep_ns(OS_NS_PER_SECOND / 2);
    }
    image_free(&expected);
}
