/* Every target takes its seeds, and each input that once found a fault, without harm. */
#include "tests/support/scratch.h"

TestSuite(fuzz, .init = scratch_enter, .fini = scratch_leave);

Test(fuzz, kept_inputs_are_harmless) {
    const char *replayed =
        run_ok("for source in \"$TROG_ROOT\"/tests/fuzz/fuzz_*.c; do\n"
               "    name=$(basename \"$source\" .c | cut -c6-)\n"
               "    \"$TROG_BUILD/replay-$name\" \"$TROG_ROOT/tests/fuzz/seeds/$name\"/* || exit 1\n"
               "    echo \"replayed $name\"\n"
               "done");
    assert_contains(replayed, "replayed script\n");
}
