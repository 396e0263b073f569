/* Prompts and colour, on a real pseudo-terminal. */
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/platform/os.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

#define END_OF_INPUT "\004"

static void break_two_objects(void) {
    scratch_enter();
    scratch_copy_sample("Tiny");
    run_ok("rm Audio/bird.wav Audio/crunch.wav");
}

TestSuite(prompt, .init = break_two_objects, .fini = scratch_leave);

/* The terminal holds what is typed until the command reads it. Its end comes last, so no command can hang. */
static Run run_on_terminal(const char *command, const char *typed) {
    int terminal = -1;
    pid_t child = forkpty(&terminal, NULL, NULL, NULL);
    cr_assert_geq(child, 0);
    if (child == 0) {
        setenv("TERM", "xterm", 1);
        execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(127);
    }
    typed = arena_format(scratch_arena(), "%s" END_OF_INPUT END_OF_INPUT END_OF_INPUT, typed);
    cr_assert_eq(os_write((OsFile){terminal}, bytes_of_text(typed)), 0);
    const char *shown = "";
    char bytes[4096];
    for (ssize_t count = read(terminal, bytes, sizeof bytes); count > 0;
         count = read(terminal, bytes, sizeof bytes)) {
        shown = arena_format(scratch_arena(), "%s%.*s", shown, (int)count, bytes);
    }
    int status = 0;
    waitpid(child, &status, 0);
    close(terminal);
    return (Run){.status = WEXITSTATUS(status), .output = shown};
}

static int count_prompts(Run result) {
    int count = 0;
    for (const char *found = strstr(result.output, "Skip the"); found;
         found = strstr(found + 1, "Skip the")) {
        count++;
    }
    return count;
}

Test(prompt, skip_asks_for_each_object_and_the_pack_still_plays) {
    Run result = run_on_terminal("trogc build", "s\nskip\n");
    cr_assert(result.status == 0 && count_prompts(result) == 2, "%s", result.output);
    assert_contains(run_ok("trogplay Bin/Tiny_L1.TBF --headless --frames 600"), "Meadow: 2 objects\n");
    assert_contains(scratch_read_text("Error Logs/project.log"), "bird.wav");
}

Test(prompt, skip_all_asks_once_and_an_unclear_answer_asks_again) {
    Run result = run_on_terminal("trogc build", "a\n\nSkip All\n");
    cr_assert(result.status == 0 && count_prompts(result) == 3, "%s", result.output);
}

Test(prompt, abort_or_the_end_of_input_writes_nothing) {
    cr_expect_eq(run_on_terminal("trogc build", "s\nabort\n").status, 1);
    cr_expect_eq(run_on_terminal("trogc build", "").status, 1);
    cr_expect_not(os_exists("Bin/Tiny_L1.TBF"));
}

Test(prompt, there_is_none_without_a_terminal_or_with_the_flag) {
    Run piped = run_on_terminal("echo s | trogc build", "s\ns\n");
    cr_expect(piped.status == 1 && count_prompts(piped) == 0, "%s", piped.output);
    Run flagged = run_on_terminal("trogc build --ignore-noncritical", "");
    cr_expect(flagged.status == 0 && count_prompts(flagged) == 0, "%s", flagged.output);
}

Test(prompt, overwriting_needs_a_yes) {
    scratch_write("New/Scripts/gem.lua", "mine");
    Run refused = run_on_terminal("trogc new New", "\n");
    assert_contains(refused.output, "Overwrite 'New/Scripts/gem.lua'?");
    cr_expect_eq(refused.status, 1);
    cr_expect_str_eq(scratch_read_text("New/Scripts/gem.lua"), "mine");
    cr_expect_eq(run_on_terminal("trogc new New", "y\n").status, 0);
    assert_contains(scratch_read_text("New/Scripts/gem.lua"), "return gem");
}

Test(prompt, colour_is_for_terminals_that_want_it) {
    assert_contains(run_on_terminal("trogc build", "").output, "\x1b[1;31merror[A1]");
    cr_expect_null(strstr(run_on_terminal("NO_COLOR=1 trogc build", "").output, "\x1b[1"));
    cr_expect_null(strchr(run("trogc build").errors, '\x1b'));
}
