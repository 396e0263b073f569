/* The public library, used as its header says. */
#include "runtime/troglodyte.h"

#include <stdio.h>

#include "tests/runtime/draw/stage.h"

#define PACK "Bin/Stage_L1.TBF"

TestSuite(library, .init = scratch_enter, .fini = scratch_leave);

static char heard[512];

static void on_report(void *context, const TrogDiagnostic *fault) {
    (void)snprintf(context, sizeof(heard), "%s %s %u: %s", fault->severity, fault->code, fault->line,
                   fault->message);
}

static void on_print(void *context, const char *line, size_t length) {
    (void)snprintf(context, sizeof(heard), "%.*s", (int)length, line);
}

static const TrogOptions options = {
    .size = sizeof(options), .report = on_report, .print = on_print, .context = heard};

static TrogGame *open_stage(const char *lua) {
    stage_art("a.png", "rg");
    stage_object("A.TOF", "sprite { image = \"a.png\"; frame_size = 1 1; frame = 1 }");
    stage_build("screen = 4 2",
                "orientation = platform; grid = 8; background = \"#0000ff\"; use A = \"A.TOF\"\n"
                "layer 1 { object A { id = 7; at = 2 1 } }",
                lua);
    TrogGame *game = trog_open(PACK, &options);
    cr_assert_not_null(game, "%s", heard);
    return game;
}

static const char *screen_of(TrogGame *game) {
    const TrogImage *screen = trog_render(game);
    cr_assert_not_null(screen, "%s", heard);
    return stage_text(
        (Image){.width = screen->width, .height = screen->height, .pixels = (Colour *)screen->pixels});
}

Test(library, lists_and_renders_a_frame) {
    TrogGame *game = open_stage("function s.draw() gfx.rect(0, 0, 2, 1, '#ffff00') end");
    cr_assert(trog_step(game, NULL));
    const TrogFrame *frame = trog_draw(game);
    cr_assert(frame->width == 4 && frame->height == 2 && frame->background[2] == 255 &&
              frame->command_count == 2);
    const TrogCommand *command = trog_command(game, 0);
    cr_assert(command->image->width == 2 && command->source_x == 1 && command->x == 2 && command->y == 1);
    uint64_t identity = command->image->identity;
    command = trog_command(game, 1);
    cr_assert(command->image == NULL && command->source_width == 2 && command->tint[2] == 0);
    cr_assert_null(trog_command(game, 2));
    cr_assert_str_eq(screen_of(game), "yybb|bbgb");

    cr_assert(trog_step(game, NULL));
    cr_assert_null(trog_command(game, 0));
    cr_assert_not_null(trog_draw(game));
    cr_assert_eq(trog_command(game, 0)->image->identity, identity);
    trog_close(game);
}

Test(library, passes_input_in_and_the_exit_code_out) {
    TrogGame *game = open_stage(
        "function s.update() print(input.down('left'), input.down('jump'), (input.pointer()) == 3)\n"
        "if game.frame() >= 2 then game.quit(5) end end");
    cr_assert(trog_set_action(game, "left", true) && trog_set_key(game, "Space", true));
    cr_assert_not(trog_set_action(game, "fly", true) || trog_set_key(game, "Hyperspace", true));
    trog_set_pointer(game, 3, 1, false);
    for (int step = 0; trog_step(game, NULL); step++) {
        cr_assert_lt(step, 5);
    }
    cr_assert_str_eq(heard, "true\ttrue\ttrue");
    cr_assert(!trog_failed(game) && trog_exit_code(game) == 5);
    trog_close(game);
}

Test(library, gives_the_sound) {
    run_ok("cp \"$TROG_ROOT/tests/samples/Tiny/Audio/bird.wav\" .");
    stage_build("", "orientation = platform; grid = 8; sound a { file = \"bird.wav\"; autoplay = true }", "");
    TrogGame *game = trog_open(PACK, NULL);
    int16_t samples[TROG_SAMPLES_PER_STEP];
    int loudest = 0;
    for (int step = 0; step < 10 && trog_step(game, samples); step++) {
        for (int index = 0; index < TROG_SAMPLES_PER_STEP; index++) {
            loudest = samples[index] > loudest ? samples[index] : loudest;
        }
    }
    cr_assert_gt(loudest, 1000);
    trog_close(game);
}

Test(library, drops_and_adds_components) {
    TrogGame *game = open_stage("");
    cr_assert(trog_drop_component(game, 7, "sprite", NULL), "%s", trog_problem(game));
    cr_assert_str_eq(screen_of(game), "bbbb|bbbb");
    cr_assert(trog_add_component(game, 7, "sprite { image = \"a.png\" }"), "%s", trog_problem(game));
    cr_assert_str_eq(screen_of(game), "bbbb|bbrg");
    cr_assert_not(trog_add_component(game, 99, "collider { box = 0 0 1 1 }"));
    assert_contains(trog_problem(game), "99");
    cr_assert(trog_step(game, NULL));
    trog_close(game);
}

Test(library, reports_faults_through_the_callback) {
    cr_assert_null(trog_open("absent.TBF", &options));
    assert_contains(heard, "critical D3");
    TrogGame *game = open_stage("function s.update() error('spilt') end");
    cr_assert(!trog_step(game, NULL) && trog_failed(game));
    assert_contains(heard, "critical S2 2: ");
    assert_contains(heard, "spilt");
    trog_close(game);
}

Test(library, reads_no_option_past_the_size_given) {
    trog_close(open_stage(""));
    TrogOptions older = {.size = offsetof(TrogOptions, scene), .scene = "Absent"};
    TrogGame *game = trog_open(PACK, &older);
    cr_assert_not_null(game);
    trog_close(game);
    older.size = sizeof(older);
    cr_assert_null(trog_open(PACK, &older));
}
