/* The files around a Tiled map: its project's classes, and tile sets that cannot be had. */
#include "base/platform/os.h"
#include "tests/import/fixture.h"

TestSuite(import_tiled_project, .init = enter_with_sheet, .fini = scratch_leave);

/* Single quotes stand for double ones. */
static void write_json(const char *path, const char *text) {
    char *json = arena_string(scratch_arena(), text);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    scratch_write(path, json);
}

static void write_project(const char *folder) {
    write_json(
        "p.tiled-project",
        arena_format(scratch_arena(),
                     "{'folders':['%s'],'objectTypesFile':'types.xml','propertyTypes':["
                     "{'name':'Side','type':'enum','values':['a']},"
                     "{'name':'Loot','type':'class','members':[{'name':'gold','type':'int','value':1},"
                     "{'name':'glow','type':'color','value':'#80102030'}]},"
                     "{'name':'Rock','type':'class','members':[{'name':'solid','type':'bool','value':true}]},"
                     "{'name':'Bat','type':'class','members':[{'name':'hp','type':'int','value':3},"
                     "{'name':'loot','type':'class','propertyType':'Loot','value':{'gold':2}}]}]}",
                     folder));
    scratch_write("types.xml", "<objecttypes><objecttype name='Old'>"
                               "<property name='age' type='int' default='9'/></objecttype></objecttypes>");
    write_sheet("maps/a.png", 4);
    write_map("maps/m.tmx", "",
              SHEET("<tile id='0' type='Rock'/>") "<objectgroup><object id='1' type='Bat'/><object id='2' "
                                                  "type='Old'/>"
                                                  "<object id='3' type='Bat'><properties><property name='hp' "
                                                  "type='int' value='7'/></properties>"
                                                  "</object></objectgroup>");
}

Test(import_tiled_project, classes_give_their_defaults) {
    write_project(".");
    import_file("maps/m.tmx");
    const char *scene = game_text("Scenes/m.TSF");
    assert_contains(scene, "id = 1 var hp = 3 var loot_glow = \"#10203080\" var loot_gold = 2 }");
    assert_contains(scene, "id = 2 var age = 9 }");
    assert_contains(scene, "var loot_gold = 2 var hp = 7 }");
    assert_contains(game_text("Objects/a.TOF"), "tile 0 { solid = true");
}

Test(import_tiled_project, a_project_of_other_folders_is_passed_over) {
    write_project("elsewhere");
    import_file("maps/m.tmx");
    assert_contains(game_text("Scenes/m.TSF"), "object Bat { id = 1 }");
}

Test(import_tiled_project, a_class_that_holds_itself_is_refused) {
    write_json("p.tiled-project", "{'propertyTypes':[{'name':'A','members':["
                                  "{'name':'a','type':'class','propertyType':'A','value':{}}]}]}");
    write_map("m.tmx", "class='A'", "");
    assert_contains(run("trogc import m.tmx --into Game").errors, "the class 'A' holds itself");
    cr_assert_not(os_exists("Game"));
}

static void write_map_using(int cell) {
    static const char tilesets[] =
        "<tileset firstgid='1' name='photo' tilewidth='4' tileheight='4'><image source='a.jpg'/></tileset>"
        "<tileset firstgid='10' source='lost.tsx'/>"
        "<tileset firstgid='20' name='loose'><tile id='0'><image source='lost.png'/></tile>"
        "<tile id='1'><image source='a.png'/></tile></tileset>";
    scratch_write("a.jpg", "JFIF");
    write_map("m.tmx", "", arena_format(scratch_arena(), "%s" LAYER("", "0,0,%d,0"), tilesets, cell));
}

Test(import_tiled_project, unusable_files_that_no_tile_needs_only_warn) {
    write_map_using(21);
    const char *warnings = import_file("m.tmx");
    assert_contains(warnings, "the tiles from 'a.jpg' are left out: it is not a readable PNG");
    assert_contains(warnings, "the tiles from 'lost.tsx' are left out: it does not exist");
    assert_contains(warnings, "the tiles from 'lost.png' are left out: it does not exist");
    assert_contains(overview(), "WRRRWGGG RRRRGGGG");
}

Test(import_tiled_project, unusable_files_that_a_tile_needs_refuse_the_map) {
    static const char *const causes[] = {"the image 'a.jpg' is not a PNG", "'lost.tsx' does not exist",
                                         "'lost.png' does not exist"};
    static const int cells[] = {2, 11, 20};
    for (size_t index = 0; index < sizeof cells / sizeof *cells; index++) {
        write_map_using(cells[index]);
        Run refused = run("trogc import m.tmx --into Game");
        cr_assert_eq(refused.status, 1);
        assert_contains(refused.errors, causes[index]);
        cr_assert_not(os_exists("Game"));
    }
}

Test(import_tiled_project, faults_that_change_no_picture_only_warn) {
    write_map("m.tmx", "",
              "<properties><property name='far' type='float' value='inf'/></properties>" SHEET(
                  "") "<imagelayer name='sketch' visible='0'><image source='lost.jpg'/></imagelayer>"
                      "<layer name='blank'><data/></layer>" LAYER("name='old' visible='0'", "99,1,0,0"));
    const char *warnings = import_file("m.tmx");
    assert_contains(warnings, "the image of the hidden layer 'sketch' is left out");
    assert_contains(warnings, "the tiles of the hidden layer 'old' that no tile set holds");
    assert_contains(warnings, "the property 'far' becomes the text 'inf'");
    assert_contains(game_text("Scenes/m.TSF"), "visible = false row 0 = 0 1 }");
}
