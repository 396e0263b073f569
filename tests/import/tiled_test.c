/* Tiled's features, each on a small map. */
#include "tests/import/fixture.h"

TestSuite(import_tiled, .init = enter_with_sheet, .fini = scratch_leave);

#define ROWS "row 0 = 1h 2v row 1 = 0 4d }"
#define JSON_MAP(rest)                                                                           \
    "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":2,\"height\":2,\"tilewidth\":4," \
    "\"tileheight\":4," rest "}"
#define JSON_SHEET \
    "\"tilesets\":[{\"firstgid\":1,\"name\":\"a\",\"image\":\"a.png\",\"tilewidth\":4,\"tileheight\":4}],"

Test(import_tiled, every_encoding_gives_the_same_cells) {
    const char *scene = import_map(
        "", SHEET("") LAYER(
                "name='csv'",
                "\n2147483649,1073741826,\n0,536870916\n") "<layer name='tags'><data><tile "
                                                           "gid='2147483649'/><tile "
                                                           "gid='1073741826'/><tile/><tile "
                                                           "gid='536870916'/></data></layer>"
                                                           "<layer name='plain'><data encoding='base64'>\n  "
                                                           "AQAAgAIAAEAAAAAABAAAIA==\n</data></layer>"
                                                           "<layer name='zlib'><data encoding='base64' "
                                                           "compression='zlib'>"
                                                           "eJxjZGBoYGJgcGAAAhYGBgUACSgA6A==</data></layer>"
                                                           "<layer name='gzip'><data encoding='base64' "
                                                           "compression='gzip'>"
                                                           "H4sIAAAAAAACA2NkYGhgYmBwYAACFgYGBQDU1RxkEAAAAA==<"
                                                           "/data></layer>"
                                                           "<layer name='zstd'><data encoding='base64' "
                                                           "compression='zstd'>KLUv/"
                                                           "SAQgQAAAQAAgAIAAEAAAAAABAAAIA==</data></layer>");
    assert_contains(scene, "tiles csv { " ROWS " tiles tags { " ROWS " tiles plain { " ROWS
                           " tiles zlib { " ROWS " tiles gzip { " ROWS " tiles zstd { " ROWS);
    cr_assert_str_eq(overview(), "RRRWGGGG RRRRGGGG RRRRGGGG RRRRWGGG ....WYYY ....YYYY ....YYYY ....YYYY");
}

Test(import_tiled, json_arrays_and_base64) {
    scratch_write("m.tmj",
                  JSON_MAP(JSON_SHEET
                           "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"list\",\"data\":[2147483649,"
                           "1073741826,0,536870916]},"
                           "{\"type\":\"tilelayer\",\"name\":\"zlib\",\"encoding\":\"base64\","
                           "\"compression\":\"zlib\",\"data\":\"eJxjZGBoYGJgcGAAAhYGBgUACSgA6A==\"}]"));
    import_file("m.tmj");
    assert_contains(game_text("Scenes/m.TSF"), "tiles list { " ROWS " tiles zlib { " ROWS);
}

Test(import_tiled, groups_pass_their_appearance_down) {
    const char *scene =
        import_map("renderorder='left-up' parallaxoriginx='7' backgroundcolor='#80102030'",
                   SHEET("") "<group offsetx='1' opacity='0.5' tintcolor='#808080' parallaxx='0.5'><group "
                             "offsety='2' visible='0'>" LAYER(
                                 "name='t' offsetx='2' opacity='0.5' parallaxx='0.5' tintcolor='#ff8000'",
                                 "1,0,0,0") "</group>"
                                            "<imagelayer name='sky' repeatx='1'><image source='a.png' "
                                            "trans='ff0000'/></imagelayer></group>");
    assert_contains(scene, "background = \"#10203080\" parallax_origin = 7 0");
    assert_contains(scene, "offset = 3 2 parallax = 0.25 1 opacity = 0.25 tint = \"#804000\" visible = false "
                           "draw_order = left_up");
    assert_contains(scene, "image sky { file = \"../Art/a.png\" offset = 1 0 parallax = 0.5 1 opacity = 0.5 "
                           "tint = \"#808080\" repeat_x = true transparent = \"#ff0000\" }");
}

Test(import_tiled, infinite_maps_move_to_the_origin) {
    const char *scene = import_map(
        "infinite='1'",
        SHEET("") "<layer name='t'><data encoding='csv'><chunk x='-2' y='-17' width='2' "
                  "height='1'>1,2</chunk><chunk x='0' y='0' width='1' height='1'>3</chunk></data></layer>"
                  "<imagelayer name='sky' offsetx='1'><image source='a.png'/></imagelayer>"
                  "<layer name='empty'><data encoding='csv'/></layer><objectgroup><object id='1' x='-8' "
                  "y='0'/></objectgroup>");
    assert_contains(scene, "size = 32 48");
    assert_contains(scene, "var map_left = -64 var map_top = -128");
    assert_contains(scene, "row 15 = 0*14 1 2 row 32 = 0*16 3");
    assert_contains(scene, "at = 56 128");
    assert_contains(scene, "at = 64 128 offset = 1 0");
}

Test(import_tiled, tile_sets_keep_their_details) {
    const char *scene =
        import_map("", "<tileset firstgid='1' name='a' tilewidth='3' tileheight='3' margin='1' spacing='1' "
                       "tilerendersize='grid' fillmode='preserve-aspect-fit'>"
                       "<tileoffset x='1' y='-2'/><image source='a.png' trans='ff00ff'/>"
                       "<tile id='0' class='Grass'><animation><frame tileid='0' duration='250'/><frame "
                       "tileid='1' duration='250'/></animation></tile>"
                       "<tile id='1'><animation><frame tileid='2' duration='30'/><frame tileid='3' "
                       "duration='70'/></animation></tile></tileset>"
                       "<tileset firstgid='3' name='loose'><tile id='5' x='4' y='0' width='4' "
                       "height='8'><image source='a.png'/></tile></tileset>" LAYER("", "1,8,0,0"));
    /* The first set has grown past the second's first id. */
    assert_contains(scene, "tileset 5 = \"../Objects/loose.TOF\"");
    assert_contains(scene, "row 0 = 1 10");
    const char *sheet = game_text("Objects/a.TOF");
    assert_contains(sheet, "tile_size = 3 3 margin = 1 spacing = 1 columns = 2 offset = 1 -2 fit = contain "
                           "transparent = \"#ff00ff\"");
    assert_contains(
        sheet,
        "tile 0 { frames = 0 1 fps = 4 var class = \"Grass\" } tile 1 { frames = 2 3 durations = 30 70 }");
    assert_contains(game_text("Objects/loose.TOF"), "tile 5 { image = \"../Art/a.png\" area = 4 0 4 8 }");
}

Test(import_tiled, collision_shapes) {
    import_map("", SHEET(SOLID_TILE "<tile id='1'><objectgroup><object x='1' y='1'><polygon points='0,0 3,0 "
                                    "0,3'/></object></objectgroup></tile>"
                                    "<tile id='2'><objectgroup><object x='4' width='2' height='1' "
                                    "rotation='90'/><object width='2' height='2'><ellipse/></object>"
                                    "<object><polyline points='0,0 4,2'/></object></objectgroup></tile>"
                                    "<tile id='3'><properties><property name='one_way' type='bool' "
                                    "value='true'/></properties></tile>"));
    const char *sheet = game_text("Objects/a.TOF");
    assert_contains(sheet, "tile 0 { solid = true } tile 1 { polygon = 1 1 4 1 1 4 }");
    assert_contains(
        sheet, "shape { box = 3 0 1 2 } shape { ellipse = 0 0 2 2 } shape { polygon = 0 0 4 2 4 3 0 1 }");
    assert_contains(sheet, "tile 3 { solid = true one_way = true");
}

Test(import_tiled, isometric_shapes_lie_on_the_ground) {
    scratch_write(
        "m.tmx",
        "<map orientation='isometric' width='2' height='2' tilewidth='4' tileheight='2'>" SHEET(
            "<grid orientation='isometric' width='4' height='2'/><tile id='0'><objectgroup><object width='2' "
            "height='1'/></objectgroup></tile>") "<objectgroup offsetx='2' offsety='1'><object id='1' "
                                                 "gid='2' x='2' y='2'/></objectgroup></map>");
    import_file("m.tmx");
    assert_contains(game_text("Objects/a.TOF"), "tile 0 { box = 0 0 2 1 }");
    assert_contains(game_text("Objects/a_tile.TOF"), "origin = 2 4");
    assert_contains(game_text("Scenes/m.TSF"), "id = 1 at = 4 2");
}

Test(import_tiled, objects_keep_ids_and_classes_become_files) {
    const char *scene = import_map(
        "nextobjectid='40'",
        SHEET(
            "") "<objectgroup name='things'>"
                "<object id='7' type='Big Door' name='a \"b\"' x='1' y='2' width='3' height='4'/>"
                "<object id='9' class='Big Door' width='6' height='2' rotation='45' "
                "visible='0'><ellipse/></object>"
                "<object id='3' x='5' y='6'><point/></object><object width='2' height='4'><capsule/></object>"
                "<object id='4'><polyline points='0,0 2.5,1'/></object></objectgroup>");
    assert_contains(scene, "next_id = 41");
    assert_contains(scene, "object \"Big Door\" { id = 7 name = \"a \"\"b\"\"\" at = 1 2 }");
    assert_contains(scene, "id = 9 rotation = 45 visible = false collider { ellipse = 0 0 6 2 }");
    assert_contains(scene, "object Marker { id = 3 at = 5 6 } object Area { id = 40 }");
    assert_contains(scene, "var points_count = 2 var points_1_x = 0 var points_1_y = 0 var points_2_x = 2.5");
    assert_contains(game_text("Objects/Big_Door.TOF"), "name = \"Big Door\" collider { box = 0 0 3 4 }");
    assert_contains(game_text("Objects/Area.TOF"), "polygon = 2 3 1.924 3.383");
}

Test(import_tiled, tile_objects_are_drawn_where_and_in_the_order_that_tiled_does) {
    import_map("",
               SHEET("") "<objectgroup draworder='index'><object id='3' gid='3' y='8' width='8' height='4'/>"
                         "<object id='2' gid='2147483649' x='2' y='6'/><object id='1' gid='2' x='4' y='0' "
                         "rotation='90'/></objectgroup>");
    cr_assert_str_eq(overview(), "....GGGW ....GGGG ..RRGGGG ..RRGGGG WWRRRRBB BBRRRRBB BBBBBBBB BBBBBBBB");
}

Test(import_tiled, object_alignment_and_fill_mode) {
    import_map("", "<tileset firstgid='1' name='a' tilewidth='4' tileheight='4' objectalignment='topright' "
                   "fillmode='preserve-aspect-fit'>"
                   "<image source='a.png'/></tileset><objectgroup><object id='1' gid='1' x='8' width='8' "
                   "height='4'/></objectgroup>");
    cr_assert_str_eq(overview(), "..WRRR.. ..RRRR.. ..RRRR.. ..RRRR.. ........ ........ ........ ........");
}

Test(import_tiled, templates_and_tile_sets_in_files_of_either_format) {
    scratch_write(
        "sets/a.tsj",
        "{\"type\":\"tileset\",\"name\":\"a\",\"image\":\"../a.png\",\"tilewidth\":4,\"tileheight\":4,"
        "\"tiles\":[{\"id\":1,\"type\":\"Coin\",\"properties\":[{\"name\":\"worth\",\"type\":\"int\","
        "\"value\":1},{\"name\":\"shiny\",\"type\":\"bool\",\"value\":true}]}]}");
    scratch_write(
        "more/t.tx",
        "<template><tileset firstgid='11' source='../sets/a.tsj'/><object name='gold' gid='12'><properties>"
        "<property name='worth' type='int' value='2'/><property name='kind' "
        "value='old'/></properties></object></template>");
    const char *scene =
        import_map("", "<objectgroup><object id='5' template='more/t.tx' x='4' y='4'><properties>"
                       "<property name='kind' value='new'/></properties></object></objectgroup>");
    assert_contains(
        scene,
        "object Coin { id = 5 name = \"gold\" at = 4 4 var shiny = true var worth = 2 var kind = \"new\" }");
    assert_contains(game_text("Objects/Coin.TOF"), "frame_size = 4 4 frame = 1 origin = 0 4");
}

Test(import_tiled, properties_of_every_type) {
    const char *scene = import_map(
        "", "<objectgroup><object id='1'><properties>"
            "<property name='f' type='float' value='1.5'/><property name='c' type='color' value='#80ff0000'/>"
            "<property name='two words'>one&#13;\ntwo</property><property name='o' type='object' value='9'/>"
            "<property name='x' type='int' value='3'/><property name='x_' value='12'/>"
            "<property name='k' type='class'><properties><property name='m' type='bool' "
            "value='true'/></properties></property>"
            "<property name='l' type='list'><item value='a'/><item type='list'><item type='int' "
            "value='2'/></item></property>"
            "</properties></object></objectgroup>");
    assert_contains(scene, "var f = 1.5 var c = \"#ff000080\" var \"two words\" = \"\"\"");
    assert_contains(scene, "var o = 9 var x__ = 3 var x_ = \"12\" var k_m = true var l_1 = \"a\" var l_2_1 = "
                           "2 var l_2_count = 1 var l_count = 2");
    cr_assert_null(strchr(scene, '\r'));
}

Test(import_tiled, json_from_before_version_1_2) {
    scratch_write(
        "m.json",
        "{\"orientation\":\"orthogonal\",\"width\":1,\"height\":1,\"tilewidth\":4,\"tileheight\":4,"
        "\"layers\":[],"
        "\"properties\":{\"n\":\"3\",\"s\":\"4\"},\"propertytypes\":{\"n\":\"int\"},"
        "\"tilesets\":[{\"firstgid\":1,\"name\":\"a\",\"image\":\"a.png\",\"tilewidth\":4,\"tileheight\":4,"
        "\"tiles\":{\"2\":{\"type\":\"T\"}},\"tileproperties\":{\"2\":{\"p\":\"q\"},\"1\":{\"solid\":"
        "\"true\"}}}]}");
    cr_assert_null(strstr(import_file("m.json"), "warning"));
    assert_contains(game_text("Scenes/m.TSF"), "var n = 3 var s = \"4\"");
    assert_contains(
        game_text("Objects/a.TOF"),
        "tile 1 { solid = true var solid = \"true\" } tile 2 { var class = \"T\" var p = \"q\" }");
}

Test(import_tiled, an_embedded_image_becomes_a_file) {
    const char *png = run_ok("base64 a.png");
    import_map("", arena_format(scratch_arena(),
                                "<imagelayer name='sky'><image format='png'><data "
                                "encoding='base64'>%s</data></image></imagelayer>",
                                png));
    cr_assert(bytes_equal(scratch_read("Game/Art/sky.png"), scratch_read("a.png")));
}

Test(import_tiled, objects_share_a_layer_with_what_stops_them) {
    const char *scene =
        import_map("", SHEET(SOLID_TILE)
                           LAYER("name='floor'",
                                 "2,2,2,2") "<objectgroup name='cast'><object id='1' type='Hero' gid='3' "
                                            "y='4'/></objectgroup>" LAYER(
                                                "name='walls'",
                                                "0,0,1,1") "<objectgroup name='zones'><object id='2' "
                                                           "type='Exit' width='4' "
                                                           "height='4'/></objectgroup>" LAYER("name='"
                                                                                              "Collisions' "
                                                                                              "visible='0'",
                                                                                              "0,4,0,0")
                                                               LAYER("name='far' parallaxx='2'", "1,0,0,0"));
    assert_contains(
        scene,
        "layer 1 { name = \"cast\" tiles floor { row 0 = 2*2 row 1 = 2*2 } tiles Collisions { visible = "
        "false solid = true row 0 = 0 4 } "
        "tiles walls_collision { visible = false row 1 = 1*2 } object Hero { id = 1 at = 0 4 } object Exit { "
        "id = 2 } } "
        "layer 2 { tiles walls { row 1 = 1*2 } tiles far { parallax = 2 1 collide = false row 0 = 1 } }");
}

Test(import_tiled, a_solid_layer_keeps_its_slopes) {
    const char *scene = import_map(
        "",
        SHEET(
            "<tile id='0'><objectgroup><object><polygon points='0,4 4,0 4,4'/></object></objectgroup></tile>")
            LAYER("name='Solid'", "0,0,1,2"));
    assert_contains(
        scene,
        "tiles Solid { row 1 = 1 2 } tiles Solid_collision { visible = false solid = true row 1 = 0 2 }");
}

Test(import_tiled, what_tiled_itself_passes_over) {
    write_map("m.tmx", "",
              SHEET("<tile id='0'><objectgroup><object template='lost.tx'/></objectgroup></tile>")
                  LAYER("name='t' tintcolor='123456'", "1,0,0,0"));
    const char *warnings = import_file("m.tmx");
    assert_contains(warnings, "the template 'lost.tx' are left out");
    assert_contains(warnings, "the tintcolor '123456' is left out");
    assert_contains(game_text("Scenes/m.TSF"), "tiles t { row 0 = 1 }");
}

Test(import_tiled, more_layers_than_a_scene_has) {
    const char *layers = SHEET("");
    for (int index = 1; index <= 40; index++) {
        layers = arena_format(
            scratch_arena(),
            "%s" LAYER("name='same'", "1,0,0,0") "<objectgroup><object id='%d' gid='2'/></objectgroup>",
            layers, index);
    }
    write_map("m.tmx", "", layers);
    assert_contains(import_file("m.tmx"), "a scene has at most 32 layers");
    assert_contains(game_text("Scenes/m.TSF"), "tiles same_40 {");
}

Test(import_tiled, worlds_list_and_match_maps) {
    write_map("first.tmx", "", "");
    write_map("m_1_-2.tmx", "", "");
    scratch_write("w.world", "{\"type\":\"world\",\"maps\":[{\"fileName\":\"first.tmx\",\"x\":5,\"y\":6}],"
                             "\"patterns\":[{\"regexp\":\"m_(\\\\d+)_([-\\\\d]+)\\\\.tmx\",\"multiplierX\":8,"
                             "\"multiplierY\":10,\"offsetX\":1}]}");
    import_file("w.world");
    assert_contains(game_text("Scenes/first.TSF"), "var world_x = 5 var world_y = 6");
    assert_contains(game_text("Scenes/m_1_-2.TSF"), "var world_x = 9 var world_y = -20");
}

static void write_world(const char *pattern) {
    scratch_write(
        "w.world",
        arena_format(scratch_arena(), "{\"type\":\"world\",\"patterns\":[{\"regexp\":\"%s\"}]}", pattern));
}

Test(import_tiled, a_worlds_pattern_is_perls) {
    write_map("Map_12_-3.tmx", "", "");
    write_world("(?i)^(?:map|room)_(\\\\d{1,3})_(-?\\\\d+?)\\\\.tmx$");
    import_file("w.world");
    assert_contains(game_text("Scenes/Map_12_-3.TSF"), "var world_x = 12 var world_y = -3");
}

Test(import_tiled, a_malformed_or_endless_pattern_is_refused) {
    write_map("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.tmx", "", "");
    write_world("(a");
    assert_contains(run("trogc import w.world --into Game").errors,
                    "cannot be used: missing closing parenthesis");
    write_world("^(a+)+$");
    assert_contains(run("trogc import w.world --into Game").errors, "cannot be used: match limit exceeded");
}

Test(import_tiled, text_objects_become_captions_alike_from_xml_and_json) {
    const char *scene =
        import_map("", "<objectgroup><object id='1' width='80' height='19'><text>Hi</text></object>"
                       "<object id='2' y='30' width='40' height='30'><text fontfamily='Serif' pixelsize='9' "
                       "wrap='1' color='#80ff0000' bold='1' "
                       "halign='center' valign='bottom' kerning='0'>Go on</text></object></objectgroup>");
    assert_contains(
        scene, "caption { text = \"Hi\" size = 16 color = \"#000000\" box = 0 0 80 19 } var text = \"Hi\"");
    assert_contains(scene, "caption { text = \"Go on\" size = 9 color = \"#ff000080\" box = "
                           "0 0 40 30 wrap = true align = center vertical_align = bottom bold = true }");
    write_json("m.tmj", "{'type':'map','width':2,'height':2,'tilewidth':4,'tileheight':4,'layers':[{'type':'"
                        "objectgroup','objects':["
                        "{'id':1,'width':80,'height':19,'text':{'text':'Hi'}},{'id':2,'y':30,'width':40,'"
                        "height':30,'text':{'text':'Go on',"
                        "'fontfamily':'Serif','pixelsize':9,'wrap':true,'color':'#80ff0000','bold':true,'"
                        "halign':'center','valign':'bottom','kerning':false}}]}]}");
    assert_contains(import_file("m.tmj"), "text in the font 'Serif' gets the default font");
    cr_assert_str_eq(strstr(game_text("Scenes/m.TSF"), "id = 1"), strstr(scene, "id = 1"));

    run_ok("echo 'font Serif { file = \"s.ttf\" }' | tee -a Game/*.TPF");
    cr_assert_null(strstr(run("trogc import m.tmj --into Game --force").errors, "default font"));
    assert_contains(game_text("Scenes/m.TSF"), "font = \"Serif\"");
}
