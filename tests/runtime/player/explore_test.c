/* Faults that are planted in Quest, where neither the build nor its playthroughs meet them. */
#include "base/memory.h"
#include "tests/support/scratch.h"

TestSuite(explore, .init = scratch_enter, .fini = scratch_leave);

Test(explore, finds_faults_planted_in_quest) {
    static const struct {
        const char *file;
        const char *before;
        const char *fault;
    } plants[] = {
        {"hero.lua", "self:send(\"fell\")", "in the water"},
        {"scenes/pause.lua", "game.volume(\"music\", ", "in a menu"},
        {"walker.lua", "self:send(\"hit\")", "in the second level"},
    };
    run_ok("cp -r '%s'/* .", repository_path("examples/Quest"));
    for (size_t index = 0; index < COUNT_OF(plants); index++) {
        run_ok("sed -i 's/%s/assert(game.frame() < 0, \"%s\") &/' Scripts/%s", plants[index].before,
               plants[index].fault, plants[index].file);
    }
    run_ok("trogc test --strict");
    Run found = run("trogc test --explore 40000");
    cr_assert_eq(found.status, 1, "%s", found.output);
    Run replayed = run("trogc test");
    for (size_t index = 0; index < COUNT_OF(plants); index++) {
        const char *message = arena_format(scratch_arena(), ": %s (", plants[index].fault);
        assert_contains(found.errors, message);
        assert_contains(replayed.errors, message);
    }
    assert_contains(replayed.output, "3 passed, 3 failed");
    cr_expect_str_eq(run_ok("awk 'FNR == 30' Tests/found-*.input"), "");
}
