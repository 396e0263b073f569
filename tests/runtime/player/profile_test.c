/* --profile. Nothing here depends on how fast the machine is: the slow lines do thousands of times the work
 * of the others. */
#include <jansson.h>

#include "base/strings.h"
#include "tests/runtime/script/small_game.h"

static void enter(void) {
    small_game_enter();
    small_game_scene("layer 1 { object Thing { id = 1 }; object Box { id = 2 }; object Box { id = 3 } }");
    small_game_script("thing", "local function quick() return 1 end\n"
                               "function s.update(self)\n"
                               "  self.worth = quick() + #string.rep('x', 8000000):upper() + math.random(9)\n"
                               "end\n"
                               "function s.start() game.run(function()\n"
                               "  while true do game.wait() end\n"
                               "end) end");
    small_game_script("box", "function s.collide(self)\n"
                             "  pcall(error)\n"
                             "end");
}

TestSuite(profile, .init = enter, .fini = scratch_leave);

static json_int_t number_of(json_t *event, const char *key) {
    return json_integer_value(json_object_get(event, key));
}

static bool has(json_t *event, const char *key, const char *text) {
    return string_equal(json_string_value(json_object_get(event, key)), text);
}

static bool holds(json_t *outer, json_t *inner) {
    return number_of(outer, "ts") <= number_of(inner, "ts") &&
           number_of(inner, "ts") + number_of(inner, "dur") <=
               number_of(outer, "ts") + number_of(outer, "dur");
}

static size_t count_within(json_t *events, const char *name, const char *outer) {
    size_t count = 0;
    for (size_t first = 0; first < json_array_size(events); first++) {
        for (size_t second = 0; second < json_array_size(events); second++) {
            json_t *one = json_array_get(events, first);
            json_t *other = json_array_get(events, second);
            count += has(one, "name", name) && has(other, "name", outer) && holds(other, one);
        }
    }
    return count;
}

static void expect_nested(json_t *events) {
    for (size_t first = 0; first < json_array_size(events); first++) {
        for (size_t second = 0; second < json_array_size(events); second++) {
            json_t *one = json_array_get(events, first);
            json_t *other = json_array_get(events, second);
            bool starts_within = number_of(one, "ts") <= number_of(other, "ts") &&
                                 number_of(other, "ts") < number_of(one, "ts") + number_of(one, "dur");
            cr_assert(!starts_within || holds(one, other) || holds(other, one), "%zu and %zu", first, second);
        }
    }
}

Test(profile, the_time_after_a_call_goes_to_the_calling_line_within_its_script_phase_and_step) {
    Run played = small_game_run("--frames 8 --profile trace.json");
    cr_assert_eq(played.status, 0, "%s", played.errors);
    const char *first_line = strstr(played.errors, "runs  line\n");
    cr_assert_not_null(first_line, "%s", played.errors);
    first_line += strlen("runs  line\n");
    assert_contains(arena_substring(scratch_arena(), first_line, strcspn(first_line, "\n")),
                    " 8  thing.lua:3");
    assert_contains(played.errors, " 16  box.lua:2\n");
    static const char *const phases[] = {"start",  "update", "tasks", "movement",         "collide",
                                         "settle", "draw",   "sound", "saves and scenes", "render"};
    for (size_t index = 0; index < COUNT_OF(phases); index++) {
        assert_contains(played.errors, arena_format(scratch_arena(), "  %s\n", phases[index]));
    }
    json_t *trace = json_load_file("trace.json", 0, NULL);
    json_t *events = json_object_get(trace, "traceEvents");
    expect_nested(events);
    cr_expect_eq(count_within(events, "thing.lua:3", "thing.lua"), 8);
    cr_expect_eq(count_within(events, "thing.lua:3", "update"), 8);
    cr_expect_eq(count_within(events, "thing.lua:3", "step"), 8);
    /* A task that waits is not running. */
    cr_expect_eq(count_within(events, "thing.lua", "sound") + count_within(events, "box.lua", "render"), 0);
    json_decref(trace);
}

Test(profile, the_game_is_the_same_with_it) {
    small_game_expect("--frames 4 --hash plain", "");
    small_game_expect("--frames 4 --hash timed --profile trace.json", "");
    run_ok("cmp plain timed");
}

Test(profile, a_game_that_fails_leaves_a_whole_trace_and_a_source_is_not_overwritten) {
    small_game_script("main", "function s.update() assert(game.frame() < 2) end");
    cr_expect_eq(small_game_run("--frames 4 --profile trace.json").status, 1);
    json_t *trace = json_load_file("trace.json", 0, NULL);
    cr_expect_eq(count_within(json_object_get(trace, "traceEvents"), "thing.lua:3", "step"), 2);
    json_decref(trace);
    cr_expect_neq(small_game_run("--frames 1 --profile box.lua").status, 0);
    assert_contains(scratch_read_text("box.lua"), "collide");
}
