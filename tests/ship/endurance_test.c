/* Long play, and names that try to be more than text, through the real programs. */
#include <stdlib.h>

#include "base/platform/os.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

static void copy_tiny(void) {
    scratch_enter();
    scratch_copy_sample("Tiny");
}

TestSuite(endurance, .init = copy_tiny, .fini = scratch_leave);

static double peak_mib_after(int steps) {
    Run played = run("trogplay Bin/Tiny_L1.TBF --headless --stats --frames %d 2>&1", steps);
    cr_assert_eq(played.status, 0, "%s", played.output);
    assert_contains(played.output, arena_format(scratch_arena(), "swaps: %d\n", steps));
    return strtod(strstr(played.output, "peak_memory_mib:") + strlen("peak_memory_mib:"), NULL);
}

Test(endurance, ten_thousand_scene_and_level_swaps_leave_memory_flat) {
    if (!string_equal(os_environment("TROG_VARIANT"), "release")) {
        cr_skip_test("a sanitizer holds on to freed memory");
    }
    scratch_write("Scripts/title.lua", "return { update = function() game.go('Meadow') end }");
    scratch_write("Scripts/meadow.lua", "return { update = function() game.next_level() end }");
    scratch_write("Scripts/ending.lua", "return { update = function() game.go('Title', 'Day') end }");
    run_ok("trogc build");
    double early = peak_mib_after(500);
    double late = peak_mib_after(10000);
    cr_expect_lt(late, early + 1.5, "from %.1f to %.1f MiB", early, late);
}

#define ONE_LINE "x'); DROP TABLE t;--\x1b[2J%0A<b>$(touch pwned)"
#define HOSTILE ONE_LINE "\n::error::"

static void expect_only_text(const char *command) {
    Run result = run("%s 2>&1", command);
    assert_contains(result.output, "DROP TABLE");
    cr_expect_null(strchr(result.output, '\x1b'), "%s", command);
    cr_expect_null(strstr(result.output, "\n::error::"), "%s", command);
}

Test(endurance, hostile_names_stay_text) {
    scratch_write("Objects/" ONE_LINE ".TOF",
                  "troglodyte object 2\nsprite { image = \"../Art/things.png\" }\n");
    scratch_write("Loose/" HOSTILE ".TOF", "troglodyte object 2\ncolour = 1\n");
    expect_only_text("trogc validate Loose/*");
    expect_only_text("trogc validate --format github Loose/*");
    expect_only_text("cat 'Error Logs/project.log'");
    scratch_write("more",
                  "use Odd = \"../Objects/" ONE_LINE ".TOF\"\nlayer 9 { object Odd { id = 9; at = 0 0 } }\n");
    run_ok("cat more >> Scenes/Meadow.TSF && trogc build");
    expect_only_text("trogc inspect Bin/Tiny_L1.TBF");
    expect_only_text("trogc why . Art/things.png");
    run_ok("echo 'colour = 1' | tee -a Objects/x* >/dev/null");
    expect_only_text("trogc build");
    expect_only_text("trogc build --format github");
    expect_only_text("trogc build --format json");
    expect_only_text("cat 'Error Logs/project.log'");
    run_ok("python3 -c 'import json, sys; [json.loads(line) for line in sys.stdin]' < 'Error "
           "Logs/project.jsonl'");
    cr_expect_not(os_exists("pwned"));
}
