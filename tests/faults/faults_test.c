/* A seeded sample of what `make faults` and `make kills` try in full. */
#include "tests/support/scratch.h"

TestSuite(faults, .init = scratch_enter, .fini = scratch_leave);

static void interrupt(const char *arguments) {
    run_ok("PATH=\"$TROG_BUILD/failing:$PATH\" python3 -B \"$TROG_ROOT/tests/faults/interrupt.py\" %s",
           arguments);
}

Test(faults, a_build_survives_failing_calls) {
    interrupt("fail build cold-build --most 5");
}

Test(faults, rewriting_sources_survives_failing_calls) {
    interrupt("fail upgrade fix --most 5");
}

Test(faults, playing_and_saving_survive_failing_calls) {
    interrupt("fail play save --most 5");
}

Test(faults, killed_programs_leave_whole_files) {
    interrupt("kill --most 10");
}

Test(faults, imports_survive_failing_calls) {
    interrupt("fail import-tiled import-ldtk linked-build --most 3");
}
