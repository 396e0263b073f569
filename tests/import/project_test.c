/* What an import does to a project's folder, and the steps of the manual. */
#include "base/platform/os.h"
#include "tests/import/fixture.h"

TestSuite(import_project, .init = enter_with_sheet, .fini = scratch_leave);

#define DOOR "<objectgroup><object id='1' type='Door' width='4' height='4'/></objectgroup>"

static const char *snapshot(void) {
    return run_ok("find Game -type f | sort | xargs cksum; find Game | sort");
}

Test(import_project, extends_a_project_and_keeps_its_comments) {
    scratch_write("Game/Mine.TPF",
                  "troglodyte project 2\r\n# Mine.\r\nname = \"Mine\"\r\nlevel = \"One.TLF\" # first\r\n");
    scratch_write("Game/One.TLF",
                  "troglodyte level 2\nname = \"One\"\nscene = \"S.TSF\" # start\n# The end.\n");
    scratch_write("Game/S.TSF",
                  "troglodyte scene 2\nid = 1\nname = \"m\"\norientation = platform\ngrid = 8\n");
    write_map("m.tmx", "", "");
    scratch_write("w.world", "{\"maps\":[{\"fileName\":\"m.tmx\"}]}");
    run_ok("trogc import m.tmx --into Game && trogc import w.world --into Game --name far && trogc build "
           "Game");
    cr_assert_str_eq(scratch_read_text("Game/One.TLF"),
                     "troglodyte level 2\nname = \"One\"\nscene = \"S.TSF\" # start\nscene = "
                     "\"Scenes/m.TSF\"\n# The end.\n");
    cr_assert_str_eq(scratch_read_text("Game/Mine.TPF"),
                     "troglodyte project 2\r\n# Mine.\r\nname = \"Mine\"\r\nlevel = \"One.TLF\" # "
                     "first\r\nlevel = \"Levels/w.TLF\"\r\n");
    assert_contains(game_text("Scenes/m.TSF"), "id = 2 name = \"m_2\"");
}

Test(import_project, a_second_import_needs_force_and_keeps_edited_classes) {
    import_map("", SHEET("") DOOR);
    const char *door = "troglodyte object 2\nname = \"Door\"\nvar locked = true\ncollider { box = 0 0 9 9; "
                       "body = static }\n";
    scratch_write("Game/Objects/Door.TOF", door);
    write_map("m.tmx", "", SHEET(SOLID_TILE) DOOR);
    const char *before = snapshot();
    Run refused = run("trogc import m.tmx --into Game");
    cr_assert_eq(refused.status, 1);
    assert_contains(refused.errors, "C4");
    cr_assert_str_eq(snapshot(), before);

    run_ok("trogc import m.tmx --into Game --force && trogc build Game --strict");
    cr_assert_str_eq(scratch_read_text("Game/Objects/Door.TOF"), door);
    assert_contains(game_text("Objects/a.TOF"), "solid = true");
    assert_contains(game_text("Scenes/m.TSF"), "collider { box = 0 0 4 4 body = static }");
}

Test(import_project, equal_files_are_shared_and_others_take_new_names) {
    import_map("", SHEET(""));
    write_map("same.tmx", "", SHEET(""));
    write_sheet("other/a.png", 8);
    write_map("other/unlike.tmx", "", SHEET(""));
    run_ok("trogc import same.tmx --into Game && trogc import other/unlike.tmx --into Game");
    cr_assert_str_eq(run_ok("cd Game; LC_ALL=C ls Art Objects"),
                     "Art:\na.png\na_2.png\n\nObjects:\na.TOF\na_2.TOF\n");
    cr_assert(bytes_equal(scratch_read("Game/Art/a.png"), scratch_read("a.png")));
}

Test(import_project, a_class_with_several_pictures_keeps_its_name_and_builds_strictly) {
    write_map(
        "m.tmx", "",
        SHEET("") "<objectgroup><object id='1' type='Coin' gid='1'/><object id='2' type='Coin' gid='2'/>"
                  "<object id='3' type='coin'/><object id='4' type='Coin_2'/></objectgroup>");
    import_file("m.tmx");
    assert_contains(game_text("Game.TPF"), "edition = 2027");
    assert_contains(game_text("Scenes/m.TSF"), "use Coin_2 = \"../Objects/Coin_2.TOF\"");
    assert_contains(game_text("Objects/Coin_2.TOF"), "name = \"Coin\"");
    assert_contains(run("sed -i 's/Coin_2 =/Coin_two =/' Game/Scenes/m.TSF; trogc build Game").errors,
                    "type-with-two-names");
}

Test(import_project, names_are_never_paths) {
    import_map(
        "",
        "<objectgroup><object id='1' type='../../up'/><object id='2' type='UP'/><object id='3' type='con'/>"
        "<object id='4' type='/'/><object id='5' type='a&#10;b'/></objectgroup>");
    cr_assert_str_eq(run_ok("LC_ALL=C ls Game/Objects"), "Object.TOF\nUP_2.TOF\na_b.TOF\ncon_.TOF\nup.TOF\n");
}

Test(import_project, a_failed_write_undoes_the_others) {
    write_map("m.tmx", "", SHEET("") DOOR);
    scratch_write("Game/Levels", "a file where a folder is needed");
    const char *before = snapshot();
    cr_assert_eq(run("trogc import m.tmx --into Game").status, 3);
    cr_assert_str_eq(snapshot(), before);
}

Test(import_project, strict_writes_nothing_after_a_warning) {
    write_map("m.tmx", "novelty='1'", "");
    cr_assert_eq(run("trogc import m.tmx --into Game --strict").status, 1);
    cr_assert_not(os_exists("Game"));
}

Test(import_project, its_text_is_in_the_canonical_layout) {
    scratch_write_bytes("m.tmx", scratch_read(repository_path("tests/fuzz/seeds/map/everything.tmx")));
    import_file("m.tmx");
    run_ok("trogc fmt --check Game/*.TPF Game/Levels/* Game/Scenes/* Game/Objects/*");
}

/* A block after "`PATH`:" or "`PATH`. ...:" is that file; a shell block is run, with the player holding
 * right. */
static const char *follow_block(const char *lead, const char *block, const char *language) {
    if (strncmp(language, "sh", 2) == 0) {
        return run_ok(
            "set -e; trogplay() { command trogplay \"$@\" --headless --frames 120 --input right.input; }\n%s",
            block);
    }
    const char *start = lead;
    for (const char *at = lead; (at = strstr(at, "`Town/")) != NULL && at < language; at++) {
        start = at + 1;
    }
    scratch_write(arena_substring(scratch_arena(), start, strcspn(start, "`")), block);
    return "";
}

Test(import_project, the_manual_leads_from_a_map_to_a_game) {
    write_sheet("a.png", 16);
    write_sheet("Town/Art/player.png", 8);
    scratch_write("right.input", "30 +right\n");
    scratch_write("town.tmx", "<map width='12' height='3' tilewidth='16' tileheight='16'>"
                              "<tileset firstgid='1' name='a' tilewidth='16' tileheight='16'><image "
                              "source='a.png'/>"
                              "<tile id='0'><properties><property name='solid' type='bool' "
                              "value='true'/></properties></tile></tileset>" LAYER(
                                  "", "0,0,0,0,0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0,0,0,0,0, "
                                      "1,1,1,1,1,1,1,1,1,1,1,1") "<objectgroup><object id='1' class='Player' "
                                                                 "width='16' height='16'/><object id='2' "
                                                                 "class='Coin' gid='4' x='48' y='32'/>"
                                                                 "<object id='3' class='Coin' gid='4' x='96' "
                                                                 "y='32'><properties><property name='worth' "
                                                                 "type='int' "
                                                                 "value='5'/></properties></object></"
                                                                 "objectgroup></map>");
    const char *text = strstr(scratch_read_text(repository_path("docs/manual/importing.md")),
                              "## From a Tiled map to a game");
    const char *end = strstr(text, "\n## Importing");
    int games_won = 0;
    for (const char *fence; (fence = strstr(text, "```")) != NULL && fence < end;) {
        const char *block = strchr(fence, '\n') + 1;
        const char *after = strstr(block, "```");
        const char *said =
            follow_block(text, arena_substring(scratch_arena(), block, after - block), fence + 3);
        games_won += strstr(said, "coins: 1\ncoins: 6\n") != NULL;
        text = after + 3;
    }
    cr_assert_eq(games_won, 2);
}
