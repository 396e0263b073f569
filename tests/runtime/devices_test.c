/* From layouts and gamepads to actions. */
#include "runtime/input/devices.h"

#include "tests/support/scratch.h"

static Input *input;

static void open_input(Project project) {
    static DiagnosticSink sink;
    input_close(input);
    input = input_open(&project, &(Diagnostics){.sink = &sink});
}

static void close_input(void) {
    input_close(input);
}

TestSuite(devices, .fini = close_input);

static ActionState state_of(const char *action, int player) {
    return input_state(input, input_find_action(input, action), player);
}

/* The one action that the key at this place works, as a browser tells of it. */
static const char *action_at(const char *code, const char *typed) {
    int place = input_find_browser_code(code);
    input_learn_layout(input, place, typed);
    input_set_place(input, place, true);
    const char *found = "none";
    for (int action = 0; action < (int)input_action_count(input); action++) {
        found = input_down(input, action) ? input_action_name(input, action) : found;
    }
    input_set_place(input, place, false);
    return found;
}

Test(devices, keys_go_by_label_until_2027_and_then_by_place) {
    open_input((Project){.edition = 2026});
    cr_expect_str_eq(action_at("KeyW", "z"), "jump");
    cr_expect_str_eq(action_at("KeyZ", "w"), "up");
    cr_expect_str_eq(action_at("KeyW", ","), "none");
    cr_expect_str_eq(input_label(input, input_find("W")), "W");
    open_input((Project){.edition = 2027});
    cr_expect_str_eq(action_at("KeyW", "z"), "up");
    cr_expect_str_eq(action_at("KeyZ", "w"), "jump");
    cr_expect_str_eq(action_at("Semicolon", "\xc3\xb6"), "none");
    cr_expect_str_eq(action_at("KeyW", "Dead"), "up");
    cr_expect_str_eq(input_label(input, input_find("W")), "Z");
    cr_expect_str_eq(input_label(input, input_find(";")), "\xc3\x96");
}

Test(devices, w_works_without_latin_letters) {
    const char *const typed[] = {"'", "\xd1\x86", "\xcf\x82"}; /* Hebrew, Russian, Greek */
    for (int trial = 0; trial < 6; trial++) {
        open_input((Project){.edition = 2026 + trial % 2});
        cr_expect_str_eq(action_at("KeyW", typed[trial / 2]), "up");
        cr_expect_str_eq(input_label(input, input_find("W")), "W");
    }
}

Test(devices, a_browsers_codes_lead_to_every_key_and_control) {
    const char *const pairs[][2] = {{"KeyA", "A"},
                                    {"Digit0", "0"},
                                    {"ArrowUp", "Up"},
                                    {"Enter", "Return"},
                                    {"NumpadEnter", "Keypad Enter"},
                                    {"Numpad7", "Keypad 7"},
                                    {"ShiftRight", "Right Shift"},
                                    {"Period", "."},
                                    {"Button0", "pad:a"},
                                    {"Button16", "pad:guide"},
                                    {"Axis3-", "pad:righty-"}};
    for (size_t index = 0; index < sizeof pairs / sizeof pairs[0]; index++) {
        cr_expect_str_eq(input_name((size_t)input_find_browser_code(pairs[index][0])), pairs[index][1]);
    }
    cr_expect_eq(input_find_browser_code("MetaLeft"), -1);
    cr_expect(input_find("pad:a") == INPUT_FIRST_PAD && input_find("pad:leftx-") == INPUT_FIRST_STICK &&
              input_find("pad:lefttrigger") == INPUT_FIRST_TRIGGER);
}

static void lean(int pad, double right, double down) {
    input_set_pad(input, pad, input_find("pad:leftx+"), right);
    input_set_pad(input, pad, input_find("pad:lefty+"), down);
}

Test(devices, the_dead_zone_is_round_and_values_grow_from_its_edge) {
    open_input((Project){.dead_zone = 0.2});
    lean(0, 0.14, 0.14);
    cr_expect_eq(state_of("right", 1).value, 0);
    lean(0, 0.4, 0);
    cr_expect(state_of("right", 1).value == 0.25 && !state_of("right", 1).down);
    lean(0, 0.36, 0.48);
    cr_expect(state_of("right", 1).value == 0.3 && state_of("down", 1).value == 0.4 &&
              state_of("down", 1).down);
    lean(0, 1, 1);
    cr_expect_eq(state_of("right", 1).value, 0.71);
    lean(0, 0.35, 0);
    cr_expect(state_of("right", 1).down && state_of("down", 1).released);
}

Test(devices, a_pad_that_is_pulled_out_lets_go_and_the_others_keep_their_players) {
    open_input((Project){.pads = {(int32_t[]){2, 2}, 2}});
    for (int pad = 0; pad < 3; pad++) {
        input_plug_pad(input, pad, true);
        lean(pad, (pad + 7) / 10.0, 0);
    }
    cr_expect(state_of("right", 2).value == 0.7 && state_of("right", 1).value == 0.8);
    input_plug_pad(input, 0, false);
    cr_expect(state_of("right", 2).released && state_of("right", 3).value == 0.9);
    cr_expect_eq(input_player_count(input), 3);
    input_plug_pad(input, 2, false);
    cr_expect_eq(input_player_count(input), 1);
}
