#include "runtime/input/input_script.h"

#include "formats/schema/keys.h"
#include "formats/text/source.h"
#include "runtime/input/devices.h"
#include "tests/support/scratch.h"

TestSuite(input, .init = scratch_enter, .fini = scratch_leave);

static DiagnosticSink counts;
static const Diagnostics quiet = {.sink = &counts, .code = CODE_D2};

static Input *open_input(void) {
    static const char *jump_keys[] = {"J"};
    static const char *odd_keys[] = {"mouse:left"};
    static Action actions[] = {{.name = "jump", .inputs = {jump_keys, 1}},
                               {.name = "say \"#1\"", .inputs = {odd_keys, 1}}};
    return input_open(&(Project){.actions = {actions, 2}}, &quiet);
}

static InputScript parse(const char *text) {
    InputScript script;
    const SourceFile *file = source_decode(scratch_arena(), "a.input", bytes_of_text(text), NULL, &quiet);
    cr_assert(file != NULL && input_script_parse(scratch_arena(), file, &script, &quiet), "%s", text);
    return script;
}

Test(input, every_key_is_found_by_its_name_and_by_other_spellings) {
    for (size_t key = 0; key < input_count(); key++) {
        cr_expect_eq(input_find(input_name(key)), (int)key);
    }
    for (const DefaultAction *action = default_actions; action->name != NULL; action++) {
        for (const char *const *name = action->inputs; *name != NULL; name++) {
            cr_expect_geq(input_find(*name), 0, "%s", *name);
        }
    }
    cr_expect_eq(input_find("ENTER"), input_find("Return"));
    cr_expect_eq(input_find("left_shift"), input_find("Left Shift"));
    cr_expect_eq(input_find("Spcae"), -1);
    cr_expect_eq(input_find(""), -1);
}

Test(input, an_action_is_held_while_any_of_its_keys_is) {
    Input *input = open_input();
    int left = input_find_action(input, "left");
    input_set_key(input, input_find("Left"), true);
    cr_expect(input_pressed(input, left));
    input_end_step(input);
    input_set_key(input, input_find("A"), true);
    input_set_key(input, input_find("Left"), false);
    cr_expect(input_down(input, left) && !input_pressed(input, left) && !input_released(input, left));

    Input *heir = open_input();
    input_take_over(heir, input);
    cr_expect(input_down(heir, left) && !input_pressed(heir, left));
    input_set_key(heir, input_find("A"), false);
    cr_expect(!input_down(heir, left) && input_released(heir, left));
    input_close(heir);
    input_close(input);
}

Test(input, a_projects_action_replaces_the_default_and_a_tap_counts) {
    Input *input = open_input();
    int jump = input_find_action(input, "jump");
    input_set_key(input, input_find("Space"), true);
    cr_expect_not(input_pressed(input, jump));
    input_set_key(input, input_find("J"), true);
    input_set_key(input, input_find("J"), false);
    cr_expect(input_pressed(input, jump) && input_released(input, jump) && !input_down(input, jump));
    input_close(input);
}

Test(input, lines_may_come_in_any_order_and_as_people_type_them) {
    InputScript script = parse("\xef\xbb\xbf# walk\r\n 90\t-right # stop\r\n\r\nSEED 7\r\n030 +right "
                               "+jump\r\n30\xc2\xa0-jump\r\n99 End");
    cr_expect(script.start.seed == 7 && script.end_frame == 99);
    cr_assert_eq(script.events.count, 4);
    const InputEvent *events = script.events.items;
    cr_expect(events[0].frame == 30 && events[1].down && !events[2].down && events[3].frame == 90);
    cr_expect_str_eq(events[2].action, "jump");
}

static void describe(Buffer *text, const Input *input) {
    for (int action = 0; action < (int)input_action_count(input); action++) {
        for (int player = ANY_PLAYER; player <= TROG_MAX_PLAYERS; player++) {
            ActionState state = input_state(input, action, player);
            buffer_format(text, "%d%d%d%g ", state.down, state.pressed, state.released, state.value);
        }
    }
    bool down = false;
    Vector pointer = input_pointer(input, &down);
    buffer_format(text, "%a %a %d %d %d %d %d %s %s\n", pointer.x, pointer.y, down, input_wheel(input),
                  input_last_key(input), input_player_count(input), input_is_fullscreen(input),
                  input_label(input, input_find("A")), input_text(input));
}

static void do_something(Input *input, uint64_t *random) {
    static const char *const keys[] = {"J", "A", "Left", "mouse:left"};
    static const char *const controls[] = {"pad:leftx-", "pad:leftx+", "pad:lefty+", "pad:dpleft"};
    static const char *const texts[] = {"\"", " #", "\xc2\xa0\n\xff", "end"};
    uint32_t choice = random_below(random, 4);
    bool on = random_below(random, 2);
    int pad = (int)random_below(random, 6);
    switch (random_below(random, 9)) {
    case 0:
        input_set_pointer(input, (Vector){choice / 3.0, -1.0 * (pad % 2)}, on);
        break;
    case 1:
        input_plug_pad(input, pad, on);
        break;
    case 2:
        input_type(input, texts[choice]);
        input_set_label(input, input_find("A"), on ? texts[choice] : "");
        break;
    case 3:
        input_turn_wheel(input, pad - 3);
        input_set_fullscreen(input, on);
        break;
    case 4:
    case 5:
        input_set_pad(input, pad, input_find(controls[choice]), on * random_below(random, 8) / 7.0);
        break;
    default:
        input_set_key(input, input_find(keys[choice]), on);
    }
}

Test(input, a_recording_shows_every_step_what_it_first_saw) {
    Buffer recording = {0};
    Buffer first = {0};
    Buffer second = {0};
    InputRecorder recorder = {0};
    Input *input = open_input();
    uint64_t random = 5;
    input_record_start(&recording, &(InputStart){.seed = 3, .scene = "Old Mill"});
    for (int64_t frame = 0; frame < 2000; frame++) {
        for (uint32_t count = random_below(&random, 12); count > 0; count--) {
            do_something(input, &random);
        }
        input_record_step(&recorder, &recording, frame, input);
        describe(&first, input);
        input_end_step(input);
    }
    input_close(input);

    input = open_input();
    InputScript script = parse(buffer_text(&recording));
    cr_expect_str_eq(script.start.scene, "Old Mill");
    cr_assert(input_script_check(&script, input, &quiet));
    for (int64_t frame = 0; frame < 2000; frame++) {
        input_script_apply(&script, frame, input);
        describe(&second, input);
        input_end_step(input);
    }
    scratch_write_bytes("first", buffer_bytes(&first));
    scratch_write_bytes("second", buffer_bytes(&second));
    run_ok("cmp first second");
    input_close(input);
    input_recorder_free(&recorder);
    buffer_free(&recording);
    buffer_free(&first);
    buffer_free(&second);
}
