/* The player without its tools, and a frame at a time. */
#include "base/platform/interrupts.h"
#include "base/platform/os.h"
#include "runtime/player/options.h"
#include "runtime/player/player.h"
#include "tests/support/scratch.h"

#define STEP_NS (1000000000 / 60)

static void build_tiny(void) {
    scratch_enter();
    scratch_copy_sample("Tiny");
    run_ok("trogc build");
}

TestSuite(player_core, .init = build_tiny, .fini = scratch_leave);

Test(player_core, plays_without_the_link_and_the_captures) {
    const char *printed = run_ok("\"$TROG_BUILD/bare-player\" Bin --headless --frames 600");
    assert_contains(printed, "the end, with");
    cr_assert_str_eq(printed, run_ok("trogplay Bin --headless --frames 600"));
    Run refused = run("\"$TROG_BUILD/bare-player\" Bin --headless --screenshot a.png");
    cr_assert_eq(refused.status, 2);
    assert_contains(refused.errors, "built without --screenshot");
}

static char events[64];

static bool note_event(void *context, const PlayerEvent *event) {
    static const char letters[] = {
        [PLAYER_READY] = 'r', [PLAYER_STARTED] = 's', [PLAYER_BEFORE_STEP] = '(', [PLAYER_AFTER_STEP] = ')',
        [PLAYER_IDLE] = 'i',  [PLAYER_ENDING] = 'e',  [PLAYER_ENDED] = 'd',       [PLAYER_CLOSED] = 'c'};
    (void)context;
    events[strlen(events)] = letters[event->kind];
    return true;
}

static bool attach_driver(Player *player) {
    player->is_driven = true;
    return player_attach(player, (Attachment){note_event, NULL});
}

Test(player_core, a_frame_takes_the_steps_that_are_due_and_says_how_long_to_wait) {
    const Option *const tables[] = {player_options, reporter_options, NULL};
    Arguments arguments = {0};
    const char *complaint = NULL;
    cr_assert(arguments_parse(scratch_arena(), tables, 2, (char *[]){"--headless", "--frames=6"}, &arguments,
                              &complaint));
    Reporter reporter;
    reporter_open(&reporter, (ReporterStreams){stdin, stdout, stderr}, &arguments);
    Player player = {.arena = scratch_arena(),
                     .arguments = &arguments,
                     .reporter = &reporter,
                     .pack_path = "Bin/Tiny_L1.TBF",
                     .interrupted = interrupts_flag(),
                     .attach = attach_driver};
    cr_assert(freopen("printed", "w", stdout) != NULL && player_open(&player));
    const int64_t hour_ns = (int64_t)STEP_NS * 60 * 3600;
    int64_t wait_ns = 0;

    player.due_ns = os_monotonic_ns() + hour_ns;
    cr_assert(player_play_frame(&player, &wait_ns));
    cr_assert(player.step_count == 0 && wait_ns > hour_ns / 2 && wait_ns <= hour_ns);

    player.due_ns = os_monotonic_ns() - hour_ns;
    cr_assert(player_play_frame(&player, &wait_ns));
    cr_assert(player.step_count == 5 && wait_ns >= 0 && wait_ns <= STEP_NS, "it catches up only so far");

    player.due_ns = os_monotonic_ns() - hour_ns;
    cr_assert(player_play_frame(&player, &wait_ns));
    cr_assert_not(player_play_frame(&player, &wait_ns));
    player_close(&player);
    reporter_close(&reporter);
    cr_assert_str_eq(events, "rs()()()()()()edc");
}
