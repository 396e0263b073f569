/* The order of messages, through every kind of swap and every failure. */
#include <malloc.h>

#include "base/limits.h"
#include "base/platform/os.h"
#include "hml/saves.h"
#include "tests/support/mock_host.h"

#define assert_trace(expected) assert_same_text(mock_trace(), expected)

static void assert_same_text(const char *text, const char *expected) {
    cr_assert_str_eq(text, expected, "got:      %s\nexpected: %s", text, expected);
}

static void set_up(void) {
    mock_enter();
    fixture_write(fixture_small_game(1));
    fixture_write(fixture_small_game(2));
}

TestSuite(states, .init = set_up, .fini = mock_leave);

Test(states, start_step_and_finish) {
    mock_open("Game_L1.TBF");
    cr_assert_not(hml_step(host.hml));
    cr_assert(hml_start(host.hml, NULL));
    mock_steps(1);
    hml_finish(host.hml);
    hml_finish(host.hml);
    assert_trace("One#1 init, One#1 start, A#2 init, A#2 start, A#2 update, A#2 stop, A#2 cleanup, "
                 "One#1 stop, One#1 cleanup");
    cr_assert_not(hml_step(host.hml));
    cr_assert_not(hml_failed(host.hml));
    cr_assert_str_eq(state_kind_name(STATE_LOADING), "loading");
}

Test(states, starts_at_a_name_or_an_id) {
    Fixture *fixture = fixture_small_game(1);
    fixture_add_scene(fixture, "2", NULL, "grid = 8");
    const char *path = fixture_write(fixture);
    const char *cases[][2] = {{"B", "B"}, {"3", "C"}, {"2", "2"}};
    for (size_t index = 0; index < 3; index++) {
        mock_open(path);
        cr_assert(hml_start(host.hml, cases[index][0]));
        cr_assert_str_eq(mock_top()->state.name, cases[index][1]);
    }
    mock_open(path);
    cr_assert_not(hml_start(host.hml, "9"));
    assert_contains(mock_records(), "no-such-start-scene");
    assert_trace("");
}

Test(states, the_last_request_wins_and_go_starts_afresh) {
    mock_start("Game_L1.TBF");
    cr_assert(hml_request_push(host.hml, "B"));
    cr_assert(hml_request_go(host.hml, "A", "One"));
    cr_assert_not(hml_request_go(host.hml, "Z", NULL));
    cr_assert_not(hml_request_go(host.hml, "A", "Nowhere"));
    cr_assert_not(hml_request_go(host.hml, "Z", "Two"));
    cr_assert_not(hml_request_push(host.hml, "Z"));
    cr_assert_not(hml_request_pop(host.hml));
    mock_steps(1);
    assert_trace("A#2 update, A#2 stop, A#2 cleanup, A#3 init, A#3 start");
    cr_assert_str_empty(mock_records());
}

Test(states, push_pause_video_and_pop_keep_what_is_beneath) {
    mock_start("Game_L1.TBF");
    hml_request_push(host.hml, "B");
    mock_steps(1);
    assert_trace("A#2 update, A#2 pause, B#3 init, B#3 start");
    for (int twice = 0; twice < 2; twice++) {
        hml_request_pause(host.hml);
        mock_steps(1);
    }
    assert_trace("B#3 update, B#3 pause, pause#4 init, pause#4 start, pause#4 update");
    cr_assert(hml_request_pop(host.hml));
    mock_steps(1);
    assert_trace("pause#4 update, pause#4 stop, pause#4 cleanup, B#3 resume");
    hml_request_video(host.hml, &(Video){.name = "intro", .file = {.path = "a.ogv"}, .skippable = true});
    mock_steps(1);
    assert_trace("B#3 update, B#3 pause, intro#5 init, intro#5 start");
    cr_assert(mock_top()->state.kind == STATE_VIDEO && mock_top()->request.skippable);
    hml_request_go(host.hml, "C", NULL);
    mock_steps(1);
    assert_trace(
        "intro#5 update, intro#5 stop, intro#5 cleanup, B#3 stop, B#3 cleanup, A#2 stop, A#2 cleanup, "
        "C#6 init, C#6 start");
}

static void go_on_from_b(MockState *state, StateMessage message) {
    if (message == MESSAGE_START && state->state.name[0] == 'B') {
        hml_request_go(host.hml, "C", NULL);
    }
}

Test(states, a_request_made_in_start_waits_for_the_next_step) {
    mock_start("Game_L1.TBF");
    host.on_message = go_on_from_b;
    hml_request_go(host.hml, "B", NULL);
    mock_steps(1);
    cr_assert_str_eq(mock_top()->state.name, "B");
    mock_steps(1);
    cr_assert_str_eq(mock_top()->state.name, "C");
}

Test(states, quit_does_not_wait) {
    mock_start("Game_L1.TBF");
    hml_request_go(host.hml, "B", NULL);
    hml_request_quit(host.hml);
    cr_assert_not(hml_step(host.hml));
    cr_assert_not(hml_failed(host.hml));
    assert_trace("");
}

Test(states, a_level_swap_loads_behind_a_loading_screen) {
    mock_start("Game_L1.TBF");
    cr_assert(hml_request_next_level(host.hml));
    mock_steps(1);
    assert_trace("A#2 update, loading Two#3 init, loading Two#3 start, loading Two#3 stop, "
                 "loading Two#3 cleanup, A#2 stop, A#2 cleanup, One#1 stop, One#1 cleanup, Two#4 init, "
                 "Two#4 start, A#5 init, A#5 start");
    cr_assert_eq(hml_manifest(host.hml)->level_number, 2);
    mock_start(fixture_write(fixture_small_game(3)));
    cr_assert_not(hml_request_next_level(host.hml));
}

Test(states, renamed_packs_find_each_other) {
    run_ok("mkdir demo && mv Game_L1.TBF demo/my_demo_l1.tbf && mv Game_L2.TBF demo/my_demo_l2.tbf");
    mock_start("demo/my_demo_l1.tbf");
    hml_request_go(host.hml, "B", "Two");
    mock_steps(1);
    cr_assert_eq(hml_manifest(host.hml)->level_number, 2);
}

static void assert_next_level_fails(const char *slug) {
    mock_start("Game_L1.TBF");
    hml_wait_for_prefetch(host.hml);
    mock_steps(2);
    cr_assert_str_empty(mock_records());
    cr_assert(hml_request_next_level(host.hml));
    cr_assert_not(hml_step(host.hml));
    cr_assert(hml_failed(host.hml));
    cr_assert_eq(host.records.count, 1);
    assert_contains(mock_records(), slug);
    cr_assert_eq(hml_state_count(host.hml), 2);
}

Test(states, the_next_pack_must_be_the_next_level_of_this_game) {
    fixture_damage("Game_L2.TBF", ENTRY_SCENE, "A.TSF");
    assert_next_level_fails("pack-damaged");
    Fixture *other = fixture_small_game(2);
    other->manifest.project->name = "Other";
    fixture_write(other);
    assert_next_level_fails("foreign-pack");
    run_ok("cp Game_L1.TBF Game_L2.TBF");
    assert_next_level_fails("foreign-pack");
    os_remove("Game_L2.TBF");
    assert_next_level_fails("missing-level-pack");
}

Test(states, the_stack_has_a_limit) {
    mock_start("Game_L1.TBF");
    while (hml_request_push(host.hml, "C") && hml_step(host.hml)) {
    }
    cr_assert_eq(hml_state_count(host.hml), TROG_MAX_STATE_DEPTH);
    assert_contains(mock_records(), "too-many-states");
}

static const SavedGame *two_scene_save(const char *level, const char *top) {
    static SavedScene scenes[2];
    static SavedGame saved;
    scenes[0] = (SavedScene){"B", .state = bytes_of_text("of B")};
    scenes[1] = (SavedScene){top, .state = bytes_of_text("of C")};
    saved = (SavedGame){level, bytes_of_text("vars"), .scenes = {scenes, 2}};
    return &saved;
}

static bool restore(void *context, Bytes game) {
    (void)context;
    buffer_format(&host.trace, " [%.*s]", (int)game.size, game.data);
    return true;
}

static void note_saved(MockState *state, StateMessage message) {
    if (message == MESSAGE_START && state->request.saved.size > 0) {
        restore(NULL, state->request.saved);
    }
}

Test(states, loading_a_save_rebuilds_the_stack) {
    mock_open("Game_L1.TBF");
    host.on_message = note_saved;
    cr_assert(hml_request_load(host.hml, two_scene_save("Two", "C"), restore, NULL));
    assert_trace(" [vars], Two#1 init, Two#1 start, B#2 init, B#2 start [of B], B#2 pause, C#3 init, "
                 "C#3 start [of C]");
    cr_assert(hml_request_load(host.hml, two_scene_save("Two", "C"), restore, NULL));
    assert_trace("");
    mock_steps(1);
    const char *trace = mock_trace();
    assert_contains(trace, "Two#1 cleanup [vars], Two#5 init");
}

Test(states, a_save_that_no_longer_fits_is_refused) {
    const char *cases[][2] = {{"Gone", "Lost"}, {"One", "Gone"}};
    for (size_t index = 0; index < 2; index++) {
        mock_start("Game_L1.TBF");
        cr_assert_not(
            hml_request_load(host.hml, two_scene_save(cases[index][0], cases[index][1]), restore, NULL));
        assert_contains(mock_records(), "'Gone', which it no longer has");
        cr_assert_eq(host.records.items[0].code, CODE_D4);
        assert_trace("");
    }
    mock_open("Game_L1.TBF");
    cr_assert_not(hml_request_load(host.hml, &(SavedGame){.level = "One"}, restore, NULL));
    assert_contains(mock_records(), "save-damaged");
}

static void request_swap(int number) {
    switch (number % 8) {
    case 0:
        hml_request_push(host.hml, "B");
        break;
    case 1:
        hml_request_pause(host.hml);
        break;
    case 2:
        hml_request_pop(host.hml);
        break;
    case 3:
        hml_request_go(host.hml, "A", NULL);
        break;
    case 4:
        hml_request_next_level(host.hml);
        break;
    case 5:
        hml_request_go(host.hml, "B", NULL);
        break;
    case 6:
        hml_request_load(host.hml, two_scene_save("Two", "C"), NULL, NULL);
        break;
    default:
        hml_request_go(host.hml, "A", "One");
    }
}

static unsigned seen[32]; /* by State_ID, a bit for each message */

static void check_order(MockState *mock, StateMessage message) {
    unsigned *bits = &seen[mock->state.id];
    cr_assert_eq(*bits == 0, message == MESSAGE_INIT);
    cr_assert_not(*bits & 1U << MESSAGE_CLEANUP);
    bool needs_start = message > MESSAGE_START && message != MESSAGE_CLEANUP;
    cr_assert(!needs_start || (*bits & 1U << MESSAGE_START));
    bool has_failed = host.message_count >= host.failing_message;
    cr_assert(!has_failed || message == MESSAGE_STOP || message == MESSAGE_CLEANUP);
    *bits |= 1U << message;
}

Test(states, whichever_message_fails_each_state_gets_one_cleanup) {
    host.on_message = check_order;
    for (host.failing_message = 1;; host.failing_message++) {
        memset(seen, 0, sizeof seen);
        mock_open("Game_L1.TBF");
        bool playing = hml_start(host.hml, NULL);
        for (int number = 0; playing && number < 8; number++) {
            request_swap(number);
            playing = hml_step(host.hml);
        }
        hml_finish(host.hml);
        cr_assert_eq(host.live_states, 0);
        bool was_reached = host.message_count >= host.failing_message;
        cr_assert_eq(hml_failed(host.hml), was_reached);
        if (!was_reached) {
            break;
        }
    }
    cr_assert_gt(host.failing_message, 50);
}

Test(states, a_state_that_fails_to_start_is_cleaned_up_at_once) {
    mock_open("Game_L1.TBF");
    host.failing_message = 4;
    cr_assert_not(hml_start(host.hml, NULL));
    assert_trace("One#1 init, One#1 start, A#2 init, A#2 start, A#2 cleanup");
}

static void use_resources(MockState *state, StateMessage message) {
    Bytes source;
    if (message == MESSAGE_START && state->request.scene) {
        scene_data_image(state->request.scene, "hero.png", NULL);
        scene_data_script(state->request.scene, "hero.lua", &source);
    }
}

static size_t memory_after_swaps(int count) {
    for (int number = 0; number < count; number++) {
        request_swap(number);
        mock_steps(1);
    }
    hml_wait_for_prefetch(host.hml);
    return mallinfo2().uordblks;
}

Test(states, ten_thousand_swaps_leave_memory_flat) {
    host.options.observe = NULL;
    host.on_message = use_resources;
    mock_start("Game_L1.TBF");
    size_t heap = memory_after_swaps(800);
    size_t cache_bytes = hml_stats(host.hml).cache_bytes;
    /* The slack is for the allocator's own caches: less than 16 bytes for each swap. */
    cr_assert_leq(memory_after_swaps(10000), heap + 150000);
    cr_assert_eq(hml_stats(host.hml).cache_bytes, cache_bytes);
    cr_assert_eq(mock_top()->state.id, 2 + 10800 / 8 * 14);
}
