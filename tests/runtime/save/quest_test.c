/* Quest, saved all along its playthrough, loads to the state that was saved. */
#include "formats/text/source.h"
#include "runtime/input/input_script.h"
#include "tests/runtime/save/playing.h"

TestSuite(saves_quest, .init = scratch_enter, .fini = scratch_leave);

#define POINTS 100

static Game *open_quest(const char *pack, DiagnosticSink *sink) {
    Game *game = game_open(pack, &(GameOptions){.diagnostics = {.sink = sink}, .save_folder = "saves"});
    cr_assert(game);
    return game;
}

/* Its scenes and vars: a pause screen or a video is not saved. */
static const char *saved_state(Game *game) {
    const char *dump = play_dump(game);
    const char *vars = strstr(dump, "\"vars\"");
    cr_assert(vars, "%s", dump);
    return vars;
}

static void expect_loads(const char *pack, const SavedGame *saved, const char *state, int64_t step) {
    DiagnosticSink sink = {0};
    Game *game = open_quest(pack, &sink);
    const char *occasion = arena_format(scratch_arena(), "%s, step %d", pack, (int)step);
    cr_assert(game_request_restore(game, saved) && !game_failed(game), "%s", occasion);
    assert_same_text(saved_state(game), state, occasion);
    game->session.failed = true; /* so that no `stop` handler saves */
    game_close(game);
}

Test(saves_quest, loads_to_the_saved_state_also_after_comments_are_added) {
    run_ok("cp -R \"$TROG_ROOT/examples/Quest\" plain && rm -rf plain/Bin && cp -R plain commented && "
           "find commented -name '*.lua' -exec sed -i '1i -- A comment.' {} + && "
           "trogc build plain && trogc build commented");
    DiagnosticSink sink = {0};
    Diagnostics diagnostics = {.sink = &sink};
    InputScript script = {0};
    const SourceFile *file = source_load(scratch_arena(), "plain/Tests/playthrough.input", SIZE_MAX,
                                         (Span){0}, NULL, &diagnostics);
    cr_assert(file && input_script_parse(scratch_arena(), file, &script, &diagnostics) && script.has_end);
    Game *game = open_quest("plain/Bin/Quest_L1.TBF", &sink);
    cr_assert(game_start(game, NULL));
    int points = 0;
    for (int64_t step = 0; points < POINTS; step++) {
        input_script_apply(&script, step, game_input(game));
        cr_assert(game_step(game, NULL), "it ended at step %d, after %d points", (int)step, points);
        if (step >= points * script.end_frame / (POINTS + 2)) {
            SavedGame saved;
            cr_assert(game_capture(game, scratch_arena(), &saved));
            expect_loads("plain/Bin/Quest_L1.TBF", &saved, saved_state(game), step);
            expect_loads("commented/Bin/Quest_L1.TBF", &saved, saved_state(game), step);
            points++;
        }
    }
    game_close(game);
}
