#include "trogc/cli/line_diff.h"

#include "tests/support/scratch.h"

TestSuite(line_diff, .init = scratch_enter, .fini = scratch_leave);

static size_t first_difference;

static const char *diff_of(const char *old_command, const char *new_command) {
    Buffer diff = {0};
    first_difference = line_diff(scratch_arena(), bytes_of_text(run_ok("%s", old_command)),
                                 bytes_of_text(run_ok("%s", new_command)), &diff);
    const char *text = arena_string(scratch_arena(), buffer_text(&diff));
    buffer_free(&diff);
    return text;
}

Test(line_diff, shows_each_change_with_a_little_around_it) {
    cr_expect_str_eq(
        diff_of("seq 9000", "seq 9000 | sed '5000d; 5020s/.*/new/'"),
        "  4998\n  4999\n- 5000\n  5001\n  5002\n  ...\n  5018\n  5019\n- 5020\n+ new\n  5021\n  5022\n");
    cr_expect_eq(first_difference, 5000);
}

Test(line_diff, a_long_difference_is_cut_short) {
    const char *diff = diff_of("true", "seq 5000");
    cr_expect_str_eq(strstr(diff, "+ 40\n"), "+ 40\n  ...\n");
}

Test(line_diff, a_missing_last_line_end_is_no_difference) {
    cr_expect_str_empty(diff_of("echo a", "printf a"));
    cr_expect_eq(first_difference, 0);
}
