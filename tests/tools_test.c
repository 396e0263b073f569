/* What becomes of a test that lacks a tool, and of product code that calls the system. */
#include "base/platform/os.h"
#include "tests/support/scratch.h"

TestSuite(tools, .init = scratch_enter, .fini = scratch_leave);

/* The others run this one in a test program of its own. */
Test(tools, needs_a_program) {
    const char *program = os_environment("TROG_NEEDED_PROGRAM");
    require_program(program ? program : "sh");
}

static Run run_needing(const char *program, const char *ci) {
    return run("cd \"$TROG_ROOT\" && CI=%s TROG_NEEDED_PROGRAM=%s '%s' --filter tools/needs_a_program", ci,
               program, os_program_path(scratch_arena()));
}

Test(tools, a_missing_one_skips_the_test_visibly) {
    Run result = run_needing("no-such-tool", "");
    cr_assert_eq(result.status, 0, "%s", result.errors);
    assert_contains(result.errors, "skipped a test: it needs no-such-tool");
}

Test(tools, a_missing_one_fails_the_test_in_ci) {
    Run result = run_needing("no-such-tool", "true");
    cr_assert_eq(result.status, 1, "%s", result.errors);
    assert_contains(result.errors, "CI must run every test, and this one needs no-such-tool");
    cr_assert_eq(run_needing("sh", "true").status, 0);
}

static Run compile_in(const char *folder) {
    scratch_write(arena_format(scratch_arena(), "%s/a.c", folder),
                  "#include <stdio.h>\nint number(void);\nint number(void) { return fileno(stdout); }\n");
    return run("make -s -f \"$TROG_ROOT/Makefile\" -I \"$TROG_ROOT\" VARIANT=release build/release/%s/a.o",
               folder);
}

Test(tools, only_the_platform_sees_posix_in_iso_headers) {
    Run allowed = compile_in("base/platform/posix");
    cr_assert_eq(allowed.status, 0, "%s", allowed.errors);
    Run refused = compile_in("hml");
    cr_assert_neq(refused.status, 0);
    assert_contains(refused.errors, "implicit-function-declaration");
}
