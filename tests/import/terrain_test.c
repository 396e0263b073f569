/* Tiled's Wang sets as terrains, and terrains in a build. */
#include "tests/import/fixture.h"

TestSuite(import_terrain, .init = enter_with_sheet, .fini = scratch_leave);

#define COLOURS "<wangcolor name='sand' color='#ff0000' tile='-1' probability='1'/><wangcolor name='sea'/>"
#define WANG_SET(name, tiles) "<wangset name='" name "' type='mixed' tile='-1'>" COLOURS tiles "</wangset>"
#define CELLS LAYER("", "1,2,3,4")

static const char *import_sheet(const char *inside) {
    write_map("m.tmx", "", arena_format(scratch_arena(), SHEET("%s") CELLS, inside));
    return import_file("m.tmx");
}

Test(import_terrain, corners_edges_weights_and_flips) {
    const char *warnings = import_sheet(
        "<transformations hflip='1' vflip='0' rotate='0' preferuntransformed='0'/><tile id='1' "
        "probability='0.25'/><wangsets>" WANG_SET(
            "Shore",
            "<wangtile tileid='1' wangid='0,2,0,1,0,0,0,1'/><wangtile tileid='9' wangid='0,1,0,1,0,1,0,1'/>")
            WANG_SET("Shore", "<wangtile tileid='2' wangid='1,0,2,0,0,0,0,0'/>") "</wangsets>");
    cr_assert_null(strstr(warnings, "left out"), "%s", warnings);
    const char *set = game_text("Objects/a.TOF");
    assert_contains(set, "terrain Shore { materials = \"sand\" \"sea\" flip_x = true tile 1 { corners = 1 2 "
                         "0 1 weight = 0.25 } }");
    assert_contains(
        set, "terrain Shore_2 { materials = \"sand\" \"sea\" flip_x = true tile 2 { edges = 1 2 0 0 } }");
}

Test(import_terrain, terrains_from_before_wang_sets) {
    import_sheet("<terraintypes><terrain name='sand' tile='0'/><terrain name='sea' "
                 "tile='1'/></terraintypes><tile id='3' terrain='0,,1,'/>");
    assert_contains(game_text("Objects/a.TOF"), "tile 3 { corners = 1 0 2 0 }");
}

Test(import_terrain, a_set_that_cannot_be_read_does_not_stop_the_import) {
    static const char *const ids[] = {"0x10101010", "1,1", "0,3,0,0,0,0,0,0", "1,1,1,1,1,1,1,1,1,1", ""};
    for (size_t index = 0; index < sizeof ids / sizeof *ids; index++) {
        const char *sets = arena_format(
            scratch_arena(), "<wangsets>" WANG_SET("Old", "<wangtile tileid='0' wangid='%s'/>") "</wangsets>",
            ids[index]);
        assert_contains(import_sheet(sets), "the terrain 'Old' of 'a' is left out");
        cr_assert_null(strstr(game_text("Objects/a.TOF"), "terrain"));
    }
}

Test(import_terrain, a_terrain_is_checked_and_stays_out_of_the_pack) {
    static const char *const faults[][2] = {{"tile 0 { corners = 1 1 1 }", "takes 4 values"},
                                            {"tile 0 { edges = 1 1 2 1 }", "there is no material 2"},
                                            {"tile 4 { corners = 1 1 1 1 }", "there is no tile 4"}};
    import_sheet("");
    const char *pack = run_ok("cat Game/Bin/*.TBF | cksum");
    run_ok("cp Game/Objects/a.TOF plain");
    const char *build =
        "sed 's/^tileset {/& terrain t { %s };/' plain > Game/Objects/a.TOF && trogc build Game";
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++) {
        assert_contains(run(build, faults[index][0]).errors, faults[index][1]);
    }
    run_ok(build, "tile 3 { corners = 1 1 0 0 }");
    cr_assert_str_eq(run_ok("cat Game/Bin/*.TBF | cksum"), pack);
}

Test(import_terrain, those_of_tileds_examples) {
    import_file(outside_data_path("tiled/tiled-examples/examples/desert.tmx"));
    const char *set = game_text("Objects/Desert.TOF");
    assert_contains(set,
                    "materials = \"Desert\" \"Brick\" \"Cobblestone\" \"Dirt\" tile 0 { corners = 1 1 1 2 }");
    run_ok("rm -r Game && trogc import '%s' --into Game",
           outside_data_path("tiled/excalibur/example/formats/test-gzip.json"));
    assert_contains(run_ok("cat Game/Objects/*"), "tile 4 { corners = 0 1 1 0 }");
}
