/* Whole projects, from sources to what they print. */
#include "tests/support/scratch.h"

TestSuite(samples, .init = scratch_enter, .fini = scratch_leave);

Test(samples, tiny_plays_from_its_packs_alone) {
    scratch_copy_sample("Tiny");
    const char *expected = scratch_read_text("expected.txt");
    run_ok("trogc build --strict && find . -mindepth 1 -maxdepth 1 ! -name Bin -exec rm -r {} +");
    cr_expect_str_eq(run_ok("trogplay Bin/Tiny_L1.TBF --headless --frames 600"), expected);
}

static void copy_quest(void) {
    run_ok("cp -R \"$TROG_ROOT/examples/Quest\" . && rm -rf Quest/Bin Quest/.trog");
}

Test(samples, quest_is_tidy_and_can_be_finished) {
    copy_quest();
    run_ok("trogc fmt --check Quest && trogc build Quest -o out --strict && trogc validate --strict "
           "out/Quest/Bin/Quest_L[12].TBF");
    assert_contains(scratch_read_text("Quest/Tests/playthrough.expected"), "the end");
    run_ok("trogc test Quest");
}

Test(samples, arena_is_tidy_and_can_be_finished) {
    run_ok("cp -R \"$TROG_ROOT/examples/Arena\" . && rm -rf Arena/Bin Arena/.trog");
    run_ok("trogc fmt --check Arena && trogc build Arena --strict && ! grep -rI 'trogc: allow' Arena");
    run_ok("trogc strings Arena && diff -r Arena/Text \"$TROG_ROOT/examples/Arena/Text\"");
    assert_contains(scratch_read_text("Arena/Tests/one_player.expected"), "won");
    assert_contains(scratch_read_text("Arena/Tests/two_players.expected"), "won");
    assert_contains(scratch_read_text("Arena/Tests/options.expected"), "high score\t1\tZoé");
    run_ok("trogc test Arena");
}

Test(samples, twenty_playthroughs_end_in_one_state_and_change_no_file) {
    copy_quest();
    const char *listing = "find Quest -type f -exec cksum {} + | sort";
    run_ok("trogc build Quest");
    const char *before = run_ok("%s", listing);
    run_ok("for round in $(seq 20); do\n"
           "    MALLOC_PERTURB_=$round trogplay Quest/Bin/Quest_L1.TBF --headless --input "
           "Quest/Tests/playthrough.input "
           "--frames $(tail -n 1 Quest/Tests/playthrough.input | cut -d ' ' -f 1) --save-dir saves$round "
           "--dump-state $round.json || exit 1\n"
           "    cmp 1.json $round.json || exit 1\n"
           "done");
    assert_contains(scratch_read_text("20.json"), "\"Ending\"");
    cr_expect_str_eq(run_ok("%s", listing), before);
}
