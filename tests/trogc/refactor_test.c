/* Renames and moves leave a real game playing as it did. tests/golden/refactor/ has their messages. */
#include "base/memory.h"
#include "base/platform/file_writer.h"
#include "base/platform/os.h"
#include "tests/support/scratch.h"
#include "trogc/refactor/journal.h"

TestSuite(refactor, .init = scratch_enter, .fini = scratch_leave);

static void copy_quest(void) {
    run_ok("cp -r \"$TROG_ROOT/examples/Quest\" Old && rm -rf Old/Bin Old/.trog && cp -r Old New");
}

static void expect_same_files(void) {
    Run compared = run("diff -r -x .trog -x Bin -x 'Error Logs' Old New");
    cr_expect_eq(compared.status, 0, "%s", compared.output);
}

Test(refactor, quest_plays_after_a_rename_of_each_kind) {
    const char *renames[] = {"project Quest Embers", "level Hearth Home",     "scene Hut \"Potter's hut\"",
                             "scene Meadow Field",   "type Gem 'Blue gem'",   "type Hut Cottage",
                             "placement elder sage", "placement hero player", "placement 'hut door' porch",
                             "var hearts lives",     "var to target",         "var taken collected",
                             "action action use",    "action right east",     "sound hurt ouch",
                             "animation rise lift",  "state lit burning",     "message open unlock",
                             "tiles ground floor",   "animation right east"};
    copy_quest();
    for (size_t index = 0; index < COUNT_OF(renames); index++) {
        assert_contains(run_ok("trogc rename %s New", renames[index]), "changed ");
    }
    run_ok("trogc test --strict New");
    assert_contains(scratch_read_text("New/Tests/playthrough.expected"), "opened the gate in Field\n");
}

Test(refactor, saves_outlast_the_kinds_that_have_was) {
    copy_quest();
    run_ok(
        "trogc build Old && cd New && trogc rename project Quest Embers && trogc rename level Dusk Dawn && "
        "trogc rename scene Meadow Field && trogc rename type Slime Blob && "
        "trogc move Scenes/Meadow.TSF Field.TSF && trogc move Objects Things && trogc compat ../Old/Bin");
}

Test(refactor, quest_plays_after_moves_and_is_the_same_after_moving_back) {
    const char *moves[][2] = {{"Art", "Assets/Art & more"},     {"Scripts/lib", "Shared/lib2"},
                              {"Scripts/hero.lua", "hero.lua"}, {"Objects/Machines", "Machines"},
                              {"Scenes", "Levels/Scenes"},      {"Quest.TPF", "Game.TPF"}};
    copy_quest();
    for (size_t index = 0; index < COUNT_OF(moves); index++) {
        run_ok("cd New && trogc move --strict '%s' '%s'", moves[index][0], moves[index][1]);
    }
    run_ok("trogc test --strict New");
    for (size_t index = COUNT_OF(moves); index-- > 0;) {
        run_ok("cd New && trogc move '%s' '%s'", moves[index][1], moves[index][0]);
    }
    run_ok("rmdir New/Assets New/Shared");
    expect_same_files();
}

Test(refactor, a_dry_run_or_a_failure_changes_nothing) {
    copy_quest();
    run_ok("cd New && trogc rename var hearts lives --dry-run && trogc move Art Pictures --dry-run");
    expect_same_files();

    FileWriter other;
    cr_assert(file_writer_open(&other, "New/Scripts/lib/hero_kit.lua", UNHEARD));
    assert_contains(run("trogc rename var hearts lives New").errors, "another program is writing");
    file_writer_close(&other);
    expect_same_files();

    /* Here the texts have been replaced by the time that the move fails. */
    Run moved = run("cd New && trogc move Art Quest.TPF/Art");
    cr_expect_eq(moved.status, 3, "%s", moved.errors);
    expect_same_files();
}

/* Leaves New as a kill does, when a rename of `hearts` has replaced every file but one. */
static void cut_a_rename_short(void) {
    Symbols *symbols = symbols_open((SymbolOptions){.path = "New/Quest.TPF"}, UNHEARD);
    cr_assert(symbols);
    Plan plan = {.arena = scratch_arena(), .symbols = symbols, .diagnostics = UNHEARD};
    cr_assert(plan_rename(&plan, &(Occurrence){.kind = SYMBOL_VAR, .name = "hearts"}, "lives"));
    cr_assert(plan.rewrites.count > 2 && journal_write(&plan));
    for (size_t index = 1; index < plan.rewrites.count; index++) {
        cr_assert(
            file_write(plan.rewrites.items[index].file->path, plan.rewrites.items[index].bytes, UNHEARD));
    }
    symbols_close(symbols);
}

Test(refactor, a_rename_that_was_killed_is_noticed_and_can_be_run_again) {
    copy_quest();
    cut_a_rename_short();
    assert_contains(run("trogc validate New").errors, "[unfinished-change]");
    assert_contains(run("trogc rename var hearts lives New --dry-run").errors, "[unfinished-change]");
    assert_contains(run_ok("trogc rename var hearts lives New"), "put back");
    run_ok("trogc rename var hearts lives Old");
    expect_same_files();
}

Test(refactor, taking_back_spares_later_edits_and_refuses_a_damaged_journal) {
    copy_quest();
    cut_a_rename_short();
    run_ok("cp New/.trog-undo whole && head -c 100 whole > New/.trog-undo");
    assert_contains(run("trogc rename var gems jewels New").errors, "is damaged");
    run_ok("cp whole New/.trog-undo && echo '-- mine' >> New/Scripts/health.lua");
    assert_contains(run("trogc rename var gems jewels New").errors, "so it stays as it is");
    assert_contains(scratch_read_text("New/Scripts/health.lua"), "-- mine");
}

Test(refactor, a_projects_own_folder_moves_whole) {
    copy_quest();
    scratch_write("Outer.TPF", "troglodyte project 2\nname = {\n");
    run_ok("trogc move --strict New Deep/Down && mv Deep/Down New");
    expect_same_files();
}

Test(refactor, keeps_encodings_and_mixed_line_ends) {
    scratch_write("Game.TPF", "\xef\xbb\xbftroglodyte project 2\r\nname=Game;level=L.TLF\n");
    scratch_write("L.TLF", "troglodyte level 2\nname = L\nscene = S.TSF\n");
    const char *scene =
        "troglodyte scene 2\\r\\n\\tname=%s # \xf0\x9f\x98\x80\\r\\n%sid=1;grid=8\\rorientation=platform\\n"
        "script s.lua";
    const char *write = "{ printf '\\377\\376'; printf '%s' | iconv -f UTF-8 -t UTF-16LE; } > %s";
    run_ok(write, arena_format(scratch_arena(), scene, "S", ""), "S.TSF");
    run_ok(write, arena_format(scratch_arena(), scene, "\"É t\"", "was = \"S\"\\r\\n"), "wanted");
    scratch_write("s.lua",
                  "\xef\xbb\xbf-- S\r\r\nreturn { stop = function() game.go 'S'\ngame.go[[S]] end }\r\n");
    run_ok("trogc rename scene S 'É t' && cmp S.TSF wanted && trogc rename project Game Toy");
    cr_expect_str_eq(
        scratch_read_text("s.lua"),
        "\xef\xbb\xbf-- S\r\r\nreturn { stop = function() game.go 'É t'\ngame.go\"É t\" end }\r\n");
    cr_expect_str_eq(scratch_read_text("Game.TPF"),
                     "\xef\xbb\xbftroglodyte project 2\r\nname=Toy; was = \"Game\";level=L.TLF\n");
}
