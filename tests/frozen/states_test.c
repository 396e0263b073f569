/* The frozen games pass through the very states that they did when they were released. */
#include <inttypes.h>

#include "base/hash.h"
#include "formats/text/source.h"
#include "runtime/game/game.h"
#include "runtime/input/input_script.h"
#include "tests/support/scratch.h"

TestSuite(frozen_states, .init = scratch_enter, .fini = scratch_leave);

static void note_printed(void *context, Bytes line) {
    buffer_append(context, line.data, line.size);
}

static InputScript read_input(const char *path, const Diagnostics *diagnostics) {
    InputScript script = {0};
    const SourceFile *file = source_load(scratch_arena(), path, SIZE_MAX, (Span){0}, NULL, diagnostics);
    cr_assert(file && input_script_parse(scratch_arena(), file, &script, diagnostics) && script.has_end);
    return script;
}

/* Line N of RUN.hashes is the hash of what step N printed, followed by the state that it left. */
static void expect_states(const char *pack, const char *run_name) {
    DiagnosticSink sink = {0};
    Buffer state = {0};
    GameOptions options = {
        .diagnostics = {.sink = &sink}, .save_folder = "save-1", .print = note_printed, .context = &state};
    InputScript script =
        read_input(arena_format(scratch_arena(), "%s.input", run_name), &options.diagnostics);
    options.seed = (uint64_t)script.start.seed;
    Game *game = game_open(pack, &options);
    cr_assert(game &&
              (script.start.slot ? game_start_from_save(game, script.start.slot) : game_start(game, NULL)));
    const char *expected = scratch_read_text(arena_format(scratch_arena(), "%s.hashes", run_name));
    for (int64_t step = 0; step < script.end_frame; step++) {
        input_script_apply(&script, step, game_input(game));
        game_step(game, NULL);
        cr_assert(!game_failed(game) && game_dump_state(game, &state));
        const char *line =
            arena_format(scratch_arena(), "%08" PRIx32 "\n", (uint32_t)hash_bytes(buffer_bytes(&state)).low);
        cr_assert(strncmp(expected, line, strlen(line)) == 0, "%s differs at step %" PRId64, run_name,
                  step + 1);
        expected += strlen(line);
        state.size = 0;
    }
    cr_expect_str_empty(expected);
    game_close(game);
    buffer_free(&state);
}

static void expect_game(const char *folder, const char *pack) {
    run_ok("cp -R \"$TROG_ROOT/tests/frozen/%s/.\" .", folder);
    if (strstr(pack, "/Bin/")) {
        run_ok("trogc build --strict source-2");
    }
    /* Playing from the start writes over the save. */
    expect_states(pack, "loaded");
    expect_states(pack, "played");
}

Test(frozen_states, quest_from_its_packs) {
    expect_game("quest", "pack-1/Quest_L1.TBF");
}

Test(frozen_states, quest_from_its_sources) {
    expect_game("quest", "source-2/Bin/Quest_L1.TBF");
}

Test(frozen_states, works_from_its_pack) {
    expect_game("works", "pack-1/Works_L1.TBF");
}

Test(frozen_states, works_from_its_sources) {
    expect_game("works", "source-2/Bin/Works_L1.TBF");
}
