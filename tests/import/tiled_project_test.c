/* The files around a Tiled map: its project's classes, and tile sets that cannot be had. */
#include "base/platform/os.h"
#include "tests/import/fixture.h"

TestSuite(import_tiled_project, .init = enter_with_sheet, .fini = scratch_leave);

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
    assert_contains(warnings, "the tiles from 'a.jpg' are left out: it is not a readable image");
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

Test(import_tiled_project, a_tiles_class_counts_only_for_an_object_without_one) {
    write_project(".");
    write_map("maps/m.tmx", "",
              SHEET("<tile id='0' type='Rock'><properties><property name='hp' type='int' "
                    "value='8'/></properties></tile>") "<objectgroup><object id='1' type='Bat' "
                                                       "gid='1'/><object id='2' gid='1'/></objectgroup>");
    import_file("maps/m.tmx");
    assert_contains(game_text("Scenes/m.TSF"),
                    "id = 1 var loot_glow = \"#10203080\" var loot_gold = 2 var hp = 8 }");
    assert_contains(game_text("Scenes/m.TSF"), "object Rock { id = 2 var solid = true var hp = 8 }");
}

static void write_twins(void) {
    write_map("xml/m.tmx", "",
              "<properties><property name='lamp' type='class' propertytype='Lamp'><properties>"
              "<property name='code' value='#1234'/>"
              "<property name='light' type='class' propertytype='Light'><properties>"
              "<property name='colour' type='color' value='#80102030'/><property name='reach' type='float' "
              "value='2'/>"
              "</properties></property>"
              "<property name='steps' type='list'><item type='color' value='#ff0000ff'/><item type='int' "
              "value='4'/></property>"
              "</properties></property></properties>");
    write_json("json/m.tmj",
               "{'type':'map','width':2,'height':2,'tilewidth':4,'tileheight':4,'layers':[],'properties':["
               "{'name':'lamp','type':'class','propertytype':'Lamp','value':{'code':'#1234',"
               "'light':{'colour':'#80102030','reach':2.0},"
               "'steps':[{'type':'color','value':'#ff0000ff'},{'type':'int','value':4}]}}]}");
}

/* Gives the warnings about the JSON. */
static const char *import_twins(const char *expected) {
    import_file("xml/m.tmx");
    assert_contains(game_text("Scenes/m.TSF"), expected);
    const char *from_xml = strstr(game_text("Scenes/m.TSF"), "id = 1");
    const char *warnings = import_file("json/m.tmj");
    cr_assert_str_eq(strstr(game_text("Scenes/m.TSF"), "id = 1"), from_xml);
    return warnings;
}

Test(import_tiled_project, members_of_classes_have_the_same_types_in_json_and_xml) {
    write_twins();
    assert_contains(import_twins("var lamp_light_colour = \"#10203080\" var lamp_light_reach = 2 var "
                                 "lamp_steps_1 = \"#0000ff\" var lamp_steps_2 = 4 var lamp_steps_count = 2"),
                    "'lamp_light_colour' is taken for a colour");
    write_json(
        "p.tiled-project",
        "{'folders':['.'],'propertyTypes':[{'name':'Light','members':[{'name':'colour','type':'color','value'"
        ":''},"
        "{'name':'hum','type':'file','value':'sounds/hum.wav'},{'name':'reach','type':'float','value':1}]},"
        "{'name':'Lamp','members':[{'name':'code','type':'string','value':''},{'name':'steps','type':'list','"
        "value':[]},"
        "{'name':'light','type':'class','propertyType':'Light','value':{'hum':'buzz.wav'}}]}]}");
    run_ok("sed -i s/#1234/#12345678/ xml/m.tmx json/m.tmj");
    const char *warnings = import_twins("var lamp_code = \"#12345678\" var lamp_light_hum = "
                                        "\"../sounds/hum.wav\" var lamp_light_colour = \"#10203080\"");
    cr_assert_null(strstr(warnings, "warning"), "%s", warnings);
}

Test(import_tiled_project, a_shorter_list_replaces_all_of_an_inherited_one) {
    scratch_write("t.tx", "<template><object><properties><property name='way' type='list'><item value='a'/>"
                          "<item value='b'/><item type='list'><item value='c'/></item></property>"
                          "<property name='way_9' value='own'/></properties></object></template>");
    const char *scene = import_map("", "<objectgroup><object id='1' template='t.tx'><properties>"
                                       "<property name='way' type='list'><item value='z'/></property>"
                                       "</properties></object></objectgroup>");
    assert_contains(scene, "var way_9 = \"own\" var way_1 = \"z\" var way_count = 1 }");
    cr_assert(strstr(scene, "way_2") == NULL && strstr(scene, "way_3") == NULL, "%s", scene);
}

#define FILE_PROPERTY(name, path) "<property name='" name "' type='file' value='" path "'/>"

Test(import_tiled_project, file_properties_start_at_the_maps_folder) {
    scratch_write(
        "kit/door.tx",
        "<template><object><properties>" FILE_PROPERTY("creak", "sounds/creak.wav") FILE_PROPERTY("none", "")
            FILE_PROPERTY("site", "https://example.org/a") FILE_PROPERTY(
                "disk", "C:/a.wav") "<property name='word' value='a.wav'/></properties></object></template>");
    write_map("maps/m.tmx", "",
              "<objectgroup><object id='1' template='../kit/door.tx'><properties>" FILE_PROPERTY(
                  "to", "./b.tmx") "</properties></object></objectgroup>");
    import_file("maps/m.tmx");
    assert_contains(
        game_text("Scenes/m.TSF"),
        "var creak = \"../kit/sounds/creak.wav\" var none = \"\" var site = \"https://example.org/a\" var "
        "disk = \"C:/a.wav\" var word = \"a.wav\" var to = \"./b.tmx\"");
}

/* The sheet holds two tiles in a row. */
static const char *import_sheet_saved_as(const char *set_says, const char *image_says) {
    write_map("m.tmx", "",
              arena_format(scratch_arena(),
                           "<tileset firstgid='1' name='a' tilewidth='4' tileheight='4' %s><image "
                           "source='a.png' %s/></tileset>" LAYER("", "2,1,0,0"),
                           set_says, image_says));
    return import_file("m.tmx");
}

Test(import_tiled_project, a_sheet_of_another_width_keeps_its_numbering) {
    assert_contains(import_sheet_saved_as("", "width='4'"),
                    "now holds 2 tiles in a row, but the set was saved with 1");
    assert_contains(overview(), "WBBBWRRR BBBBRRRR");
    import_sheet_saved_as("columns='1'", "");
    assert_contains(overview(), "WBBBWRRR BBBBRRRR");
    cr_assert_null(strstr(import_sheet_saved_as("columns='1'", "width='9'"), "warning"));
    assert_contains(overview(), "WGGGWRRR GGGGRRRR");
    import_sheet_saved_as("columns='3'", "width='12'");
    run_ok("sed -i s/2,1,0,0/4,3,0,0/ m.tmx");
    assert_contains(import_file("m.tmx"), "the lost columns are empty");
    assert_contains(overview(), "WBBB.... BBBB....");
}
