#include "runtime/audio/mixer.h"
#include "runtime/player/window.h"

#include <SDL.h>

#include "tests/runtime/player/running.h"

static Running display;
static Running game;

static void leave(void) {
    running_stop(&game);
    running_stop(&display);
    scratch_leave();
}

TestSuite(window, .init = scratch_enter, .fini = leave);

static void expect_fit(Size area, Box expected) {
    Box box = window_fit((Size){160, 96}, area);
    cr_expect(box.x == expected.x && box.y == expected.y && box.width == expected.width &&
                  box.height == expected.height,
              "%g %g %g %g", box.x, box.y, box.width, box.height);
}

Test(window, the_screen_is_scaled_by_whole_numbers_unless_it_does_not_fit) {
    expect_fit((Size){160, 96}, (Box){0, 0, 160, 96});
    expect_fit((Size){639, 1000}, (Box){79, 356, 480, 288});
    expect_fit((Size){80, 96}, (Box){0, 24, 80, 48});
}

static bool is_down(GameWindow *window, Input *input, const char *action) {
    /* SDL can take one round to notice a change and another to deliver it. */
    cr_assert(window_poll(window, input) && window_poll(window, input));
    return input_down(input, input_find_action(input, action));
}

static SDL_Joystick *plug_in(void) {
    return SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                      SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
}

Test(window, gamepads_work_when_plugged_in_and_let_go_when_pulled_out) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "none-at-all", 1);
    setenv(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1", 1);
    Diagnostics diagnostics = {.sink = &(DiagnosticSink){0}};
    Action fire = {.name = "fire", .inputs = {(const char *[]){"pad:righttrigger"}, 1}};
    Input *input = input_open(&(Project){.actions = {&fire, 1}}, &diagnostics);
    GameWindow *window = window_open("test", (Size){160, 96}, false, &diagnostics);
    cr_assert(window != NULL && !window_has_sound(window));
    SDL_Joystick *first = plug_in();
    SDL_Joystick *second = plug_in();
    cr_assert(first != NULL && second != NULL && !is_down(window, input, "jump"));

    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, 1);
    cr_expect(is_down(window, input, "jump"));
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 0);
    cr_expect(is_down(window, input, "jump"));
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, -5000);
    cr_expect_not(is_down(window, input, "left"));
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    cr_expect(is_down(window, input, "left") && is_down(window, input, "fire") &&
              !is_down(window, input, "right"));
    int left = input_find_action(input, "left");
    cr_expect(input_player_count(input) == 2 && input_state(input, left, 1).value == 0.92 &&
              input_state(input, left, 2).value == 0);
    SDL_JoystickDetachVirtual(1);
    cr_expect(!is_down(window, input, "jump") && is_down(window, input, "left"));
    cr_expect_eq(input_player_count(input), 1);
    SDL_Joystick *third = plug_in();
    cr_expect(!is_down(window, input, "right") && input_player_count(input) == 2);
    SDL_JoystickSetVirtualAxis(third, SDL_CONTROLLER_AXIS_LEFTX, -16384);
    cr_expect(is_down(window, input, "left") && input_state(input, left, 2).value == 0.5);
    cr_expect_str_eq(SDL_GetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS), "0");
    window_close(window);
    input_close(input);
}

Test(window, a_lost_sound_device_is_opened_again) {
    /* SDL gives up a device to which it cannot write. */
    run_ok("ln -s /dev/full device.raw");
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "device.raw", 1);
    Diagnostics diagnostics = {.sink = &(DiagnosticSink){0}};
    Input *input = input_open(&(Project){0}, &diagnostics);
    GameWindow *window = window_open("test", (Size){160, 96}, false, &diagnostics);
    cr_assert(window != NULL && window_has_sound(window));
    run_ok("rm device.raw");
    int16_t samples[2 * MIXER_STEP_FRAMES];
    memset(samples, 'x', sizeof samples);
    int64_t deadline_ns = os_monotonic_ns() + RUNNING_PATIENCE_NS;
    while (run("grep -qs xxxx device.raw").status != 0) {
        cr_assert(os_monotonic_ns() < deadline_ns && window_poll(window, input));
        window_play(window, samples);
        os_sleep_ns(OS_NS_PER_SECOND / 60);
    }
    window_close(window);
    input_close(input);
}

static void start_display(void) {
    running_start_display(&display);
    /* Without a graphics card, OpenGL takes long to start. */
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
}

Test(window, real_keys_and_clicks_reach_the_game_and_their_recording_replays) {
    start_display();
    scratch_copy_sample("Pad");
    run_ok("trogc build");
    /* SDL never frees what D-Bus allocates for it. */
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "device.raw", 1);
    running_start(&game, (const char *[]){"trogplay", ".", "--record", "run.input", "--dump-state",
                                          "first.json", NULL});
    running_await(&game, "ready\n");
    /* The window is four times the screen, in the middle of the display. */
    run_ok("xdotool search --sync --name '^Pad$' windowfocus --sync mousemove 120 188 keydown Right");
    running_await(&game, "pressed right\n");
    run_ok("xdotool keyup Right click 1");
    running_await(&game, "click at 10 20\n");
    run_ok("xdotool click 3 sleep 0.05 key w");
    running_await(&game, "pressed fire\n");
    running_await(&game, "rolled ");
    run_ok("xdotool key s");
    cr_assert_eq(running_status(&game), 0, "%s", buffer_text(&game.output));

    cr_expect_str_eq(run_ok("trogplay . --headless --input run.input --dump-state second.json"),
                     buffer_text(&game.output));
    run_ok("cmp first.json second.json");
    cr_expect_gt(strtol(run_ok("tr -d '\\0' < device.raw | wc -c"), NULL, 10), 1000);
}

/* Starts a game that prints what it is given, on a keyboard of that layout. */
static void start_on_layout(const char *layout, int edition) {
    require_program("setxkbmap");
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    scratch_write("G.TPF",
                  arena_format(scratch_arena(),
                               "troglodyte project 2\nname = G; edition = %d; level = \"A.TLF\"\n", edition));
    scratch_write("A.TLF", "troglodyte level 2\nname = A; scene = \"A.TSF\"\n");
    scratch_write(
        "A.TSF",
        "troglodyte scene 2\nid = 1; name = A; orientation = platform; grid = 8; script \"a.lua\"\n");
    scratch_write("a.lua",
                  "return { update = function()\n"
                  "  if game.frame() == 2 then print('ready') end\n"
                  "  for _, name in ipairs{'up', 'jump'} do\n"
                  "    if input.pressed(name) then print(name .. ' by ' .. input.keys(name)[2]) end\n"
                  "  end\n"
                  "  if input.text() ~= '' then print('typed ' .. input.text()) end\n"
                  "  if input.wheel() ~= 0 then print('wheel ' .. input.wheel()) end\n"
                  "  if input.last_key() == 'F1' then game.fullscreen(true) end\n"
                  "  if input.last_key() == 'F2' then print('full', game.fullscreen()); game.quit() end\n"
                  "end }\n");
    /* The keyboard that xdotool types on takes a layout only once it has been used. */
    run_ok("trogc build && xdotool key Shift_L && setxkbmap %s", layout);
    running_start(&game, (const char *[]){"trogplay", ".", "--record", "run.input", "--force", NULL});
    running_await(&game, "ready\n");
    run_ok("xdotool search --sync --name '^G$' windowfocus --sync mousemove 400 300");
}

static void quit_and_replay(void) {
    run_ok("xdotool key F2");
    cr_assert_eq(running_status(&game), 0, "%s", buffer_text(&game.output));
    cr_expect_str_eq(run_ok("trogplay . --headless --input run.input"), buffer_text(&game.output));
}

Test(window, the_key_at_the_place_of_w_works_by_layout_and_edition) {
    static const struct {
        const char *layout;
        int edition;
        const char *seen;
    } trials[] = {{"fr", 2027, "up by Z\n"}, {"fr", 2026, "jump by Z\n"}, {"us dvorak", 2027, "up by ,\n"},
                  {"il", 2026, "up by W\n"}, {"il", 2027, "up by W\n"},   {"ru", 2026, "up by W\n"},
                  {"gr", 2027, "up by W\n"}};
    start_display();
    for (size_t index = 0; index < sizeof trials / sizeof trials[0]; index++) {
        start_on_layout(trials[index].layout, trials[index].edition);
        run_ok("xdotool key 25");
        running_await(&game, trials[index].seen);
        quit_and_replay();
        running_stop(&game);
    }
}

Test(window, text_the_wheel_a_new_layout_and_full_screen_reach_the_game) {
    start_display();
    start_on_layout("fr", 2027);
    run_ok("xdotool key 11");
    running_await(&game, "typed \xc3\xa9\n");
    run_ok("xdotool click 5");
    running_await(&game, "wheel -1\n");
    run_ok("setxkbmap us dvorak && xdotool sleep 0.3 key 25");
    running_await(&game, "up by ,\n");
    run_ok("xdotool key F1 sleep 1");
    quit_and_replay();
    assert_contains(buffer_text(&game.output), "full\ttrue\n");
}

/* Xvfb keeps its screen in a file, as blue, green, red and a spare byte. */
#define SHOWS_YELLOW "od -An -v -tx4 -w4 Xvfb_screen0 | grep -q '..ffff00$'"

static void play_and_press_f3(void) {
    running_start(&game, (const char *[]){"trogplay", ".", "--screenshot", "last.png", NULL});
    running_await(&game, "ready\n");
    run_ok("xdotool search --sync --name '^G$' windowfocus --sync key F3 sleep 0.1 key space");
    running_await(&game, "later\n");
}

static void quit_game(void) {
    run_ok("xdotool key Left");
    cr_assert_eq(running_status(&game), 0, "%s", buffer_text(&game.output));
    running_stop(&game);
}

Test(window, f3_shows_colliders_in_the_window_alone_and_not_in_a_release) {
    start_display();
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    scratch_write("G.TPF",
                  "troglodyte project 2\nname = G; edition = 2027; screen = 160 96; level = A.TLF\n");
    scratch_write("A.TLF", "troglodyte level 2\nname = A; scene = A.TSF\n");
    scratch_write("Ball.TOF", "troglodyte object 2\ncollider { ellipse = 0 0 20 20; body = dynamic }\n");
    scratch_write("A.TSF",
                  "troglodyte scene 2\nid = 1; name = A; orientation = top_down; grid = 8; next_id = 2\n"
                  "use Ball = Ball.TOF; script a.lua\nlayer 1 { object Ball { id = 1; at = 90 60 } }\n");
    scratch_write(
        "a.lua",
        "return { start = function() print('ready') end, update = function()\n"
        "  if input.pressed('jump') then game.run(function() game.wait(0.5) print('later') end) end\n"
        "  if input.pressed('left') then game.quit() end\n"
        "end }\n");
    run_ok("trogc build && trogplay . --headless --frames 1 --screenshot plain.png");
    play_and_press_f3();
    run_ok(SHOWS_YELLOW);
    quit_game();
    run_ok("cmp plain.png last.png && trogc build --release");
    play_and_press_f3();
    cr_expect_neq(run("%s", SHOWS_YELLOW).status, 0);
    quit_game();
}

Test(window, a_fault_stays_on_the_screen_until_it_is_dismissed_unless_a_script_is_waiting) {
    start_display();
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    scratch_write("G.TPF", "troglodyte project 2\nname = G; title = \"My Game\"; level = \"A.TLF\"\n");
    scratch_write("A.TLF", "troglodyte level 2\nname = A; scene = \"A.TSF\"\n");
    scratch_write(
        "A.TSF",
        "troglodyte scene 2\nid = 1; name = A; orientation = platform; grid = 8; script \"a.lua\"\n");
    scratch_write("a.lua", "return { update = function() error('out of cheese') end }\n");
    run_ok("trogc build");
    cr_expect_eq(run("trogplay . --frames 5").status, 1);

    running_start(&game, (const char *[]){"trogplay", ".", "--save-dir", "saves", NULL});
    running_await(&game, "out of cheese");
    /* The log is written before the screen that points to it is shown. */
    run_ok("for try in $(seq 600); do grep -qs cheese 'saves/Error Logs/project.jsonl' && exit; sleep 0.1; "
           "done; false");
    run_ok("xdotool search --name '^My Game$' windowfocus --sync key space sleep 0.2");
    cr_assert(process_is_running(&game.process));
    run_ok("xdotool key Escape");
    cr_expect_eq(running_status(&game), 1);
}
