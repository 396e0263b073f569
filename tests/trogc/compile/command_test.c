/* trogc build among other processes and in other surroundings. */
#include <signal.h>

#include "base/platform/process.h"
#include "tests/support/scratch.h"

static void set_up(void) {
    scratch_enter();
    scratch_copy_sample("Tiny");
}

TestSuite(build_command, .init = set_up, .fini = scratch_leave, .timeout = 120);

Test(build_command, gives_the_same_bytes_anywhere) {
    run_ok("mkdir 'far away' && cp -R Art Audio Levels Objects Scenes Scripts Tiny.TPF 'far away' && trogc "
           "build -j1");
    run_ok("cd 'far away' && sed -i '/\"\\.\\.\\//s|/|\\\\|g' */*.T?F && grep -q '\\\\' Objects/Hero.TOF &&"
           " sed -i 's/$/\\r/; 1s/^/\\xef\\xbb\\xbf/' Tiny.TPF */*.T?F Scripts/*.lua");
    /* A locale that is merely named would silently be C's. */
    require_tool(run("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8").status == 0, "the sources of locales");
    cr_assert_str_eq(run_ok("LOCPATH=$PWD LC_ALL=de_DE.UTF-8 locale decimal_point"), ",\n");
    /* glibc leaks its copy of LOCPATH when any library makes a locale. */
    scratch_write("leaks", "leak:argz_add_sep\n");
    run_ok("cd / && LSAN_OPTIONS=print_suppressions=0:suppressions=$OLDPWD/leaks "
           "LOCPATH=$OLDPWD LC_ALL=de_DE.UTF-8 TZ=Asia/Tokyo "
           "MALLOC_PERTURB_=90 trogc build -j5 "
           "\"$OLDPWD/far away\"");
    run_ok("diff -r Bin 'far away/Bin'");
}

Test(build_command, builds_at_once_take_turns) {
    run_ok("for n in 1 2 3 4; do (trogc build || touch failed) & done; wait; test ! -e failed");
    run_ok("trogc build --no-cache -o clean && diff -r Bin clean/Tiny/Bin");
}

Test(build_command, a_pack_in_use_leaves_every_pack_as_it_was) {
    run_ok("trogc build && cp -R Bin Old && sed -i 's/coins = 0/coins = 1/' Tiny.TPF");
    Run refused = run("flock Bin/Tiny_L2.TBF trogc build");
    cr_assert_eq(refused.status, 3);
    assert_contains(refused.errors, "error[C1]");
    run_ok("diff -r Bin Old");
}

static void read_until(Process *process, const char *text) {
    Buffer output = {0};
    while (!strstr(buffer_text(&output), text)) {
        cr_assert_eq(process_read(process, -1, &output), 0, "no \"%s\" in:\n%s", text, buffer_text(&output));
    }
    buffer_free(&output);
}

Test(build_command, watch_follows_edits_faults_and_new_files) {
    Process watch;
    ProcessOptions options = {.arguments = (const char *[]){"trogc", "build", "--watch", NULL},
                              .capture_output = true,
                              .capture_errors = true};
    cr_assert_eq(process_start(&options, &watch), 0);
    read_until(&watch, "watching");
    run_ok("sed -i 's|../Art/things|../New/things|' Objects/Door.TOF");
    read_until(&watch, "the old packs stay");
    run_ok("mkdir staged && cp Art/things.png staged/ && mv staged New");
    read_until(&watch, "wrote Bin/Tiny_L1.TBF");
    kill(watch.id, SIGTERM);
    process_wait(&watch);
    cr_assert_eq(watch.status, 0);
    run_ok("trogc build --no-cache -o clean && diff -r Bin clean/Tiny/Bin");
}

Test(build_command, asks_about_each_object_on_a_terminal) {
    run_ok("rm Audio/bird.wav Audio/crunch.wav");
    Run aborted = run("printf 's\\nq\\n' | script -qec 'trogc build' /dev/null");
    cr_assert_eq(aborted.status, 1, "%s", aborted.output);
    cr_assert_not(os_exists("Bin"));
    assert_contains(run_ok("printf 's\\ns\\n' | script -qec 'trogc build' /dev/null"), "2 objects skipped");
    run_ok("trogc validate Bin/Tiny_L1.TBF");
}
