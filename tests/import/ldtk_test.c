/* LDtk's features, each on a small project. The JSON is written with single quotes, to be legible here. */
#include "base/limits.h"
#include "tests/import/fixture.h"

TestSuite(import_ldtk, .init = enter_with_sheet, .fini = scratch_leave);

#define DEFINITIONS(image)                                                                                   \
    "'defs':{'tilesets':[{'uid':1,'identifier':'T','relPath':'" image "','tileGridSize':4,"                  \
    "'enumTags':[{'enumValueId':'Solid','tileIds':[3]}],'customData':[{'tileId':3,'data':'note'}]}],"        \
    "'entities':[{'uid':2,'tileRenderMode':'FitInside'}],'layers':[{'uid':3,'identifier':'Map','"            \
    "intGridValues':["                                                                                       \
    "{'value':1,'identifier':'walls','color':'#ff00ff'},{'value':5,'identifier':'water','color':'#00ffff'}]" \
    "}]}"
#define TILES(tiles) \
    "{'__identifier':'Art','__type':'Tiles','__gridSize':4,'__tilesetDefUid':1,'gridTiles':[" tiles "]}"
#define ENTITIES(entities) \
    "{'__identifier':'Cast','__type':'Entities','__gridSize':4,'entityInstances':[" entities "]}"
#define LEVEL(name, rest) "{'identifier':'" name "','iid':'" name "','pxWid':8,'pxHei':4," rest "}"

static const char *import_levels(const char *levels) {
    write_json("p.ldtk", arena_format(scratch_arena(), "{" DEFINITIONS("a.png") ",'levels':[%s]}", levels));
    import_file("p.ldtk");
    return game_text("Scenes/L.TSF");
}

Test(import_ldtk, stacked_shifted_and_translucent_tiles) {
    import_levels(LEVEL("L", "'layerInstances':[" TILES(
                                 "{'px':[0,0],'src':[0,0]},{'px':[0,0],'src':[4,0],'f':3},"
                                 "{'px':[4,0],'src':[4,4],'a':0.5},{'px':[1,0],'src':[0,4],'f':1}") "]"));
    cr_assert_str_eq(overview(), "GBBBWyyy GBBBByyy GBBBByyy GBBBByyy");
    assert_contains(game_text("Objects/T.TOF"),
                    "tile 3 { solid = true var Solid = true var data = \"note\" }");
}

Test(import_ldtk, a_tile_cut_short_by_its_image) {
    write_sheet("a.png", 3);
    import_levels(LEVEL("L", "'layerInstances':[" TILES("{'px':[4,0],'src':[4,0]}") "]"));
    cr_assert_str_eq(overview(), "....GG.. ....GG.. ....GG.. ....YY..");
}

Test(import_ldtk, int_grid_on_a_finer_grid_under_tiles) {
    const char *scene =
        import_levels(LEVEL("L", "'layerInstances':[" TILES("{'px':[4,0],'src':[0,0]}") "," TILES(
                                     "") ",{'__identifier':'Map','__type':'IntGrid','layerDefUid':3,'__"
                                         "gridSize':2,'__cWid':4,'intGridCsv':[1,0,1,0,0,5,0,0]}]"));
    assert_contains(scene, "block = 4 4 size = 2 1");
    assert_contains(game_text("Objects/Map_values.TOF"),
                    "tile 0 { solid = true var value = 1 var name = \"walls\" } tile 1 { var value = 5");
    cr_assert_str_eq(overview(), "MM..WRRR MM..RRRR ..CCRRRR ..CCRRRR");
}

Test(import_ldtk, backgrounds) {
    const char *scene =
        import_levels(LEVEL("L", "'layerInstances':[" TILES(
                                     "") "],'__bgColor':'#102030','bgRelPath':'a.png','bgPos':'Cover',"
                                         "'__bgPos':{'topLeftPx':[0,0],'scale':[2,2],'cropRect':[2,4,4,2]}"));
    assert_contains(scene, "background = \"#102030\"");
    cr_assert_str_eq(overview(), "BBBBWWYY BBBBWWYY BBBBYYYY BBBBYYYY");
    assert_contains(import_levels(LEVEL("L", "'bgRelPath':'a.png','bgPos':'Repeat'")),
                    "repeat_x = true repeat_y = true");
}

Test(import_ldtk, a_contained_background_stays_within_the_level) {
    import_levels(
        LEVEL("L", "'layerInstances':[" TILES("") "],'bgRelPath':'a.png','bgPos':'Contain','__bgPos':{'"
                                                  "topLeftPx':[2,0],'scale':[1,1],'cropRect':[4,0,4,4]}"));
    cr_assert_str_eq(overview(), "..WGGG.. ..GGGG.. ..GGGG.. ..GGGG..");
}

Test(import_ldtk, entities_fields_and_separate_level_files) {
    write_json(
        "p/M.ldtkl",
        LEVEL("M", "'bgRelPath':'a.png','layerInstances':[" ENTITIES(
                       "{'__identifier':'Door','iid':'one'},{'__identifier':'Door','iid':'two'}") "]"));
    const char *scene = import_levels(LEVEL(
        "L", "'worldX':16,'worldY':0,'__neighbours':[{'levelIid':'M','dir':'e'}],"
             "'fieldInstances':[{'__identifier':'song','__value':'calm'}],'layerInstances':[" ENTITIES(
                 "{'__identifier':'Key','iid':'key','defUid':2,'px':[4,4],'__pivot':[0.5,1],'width':8,'"
                 "height':4,'__tags':['loot'],"
                 "'__tile':{'tilesetUid':1,'x':4,'y':0,'w':4,'h':4},'fieldInstances':[{'__identifier':'none',"
                 "'__value':null},"
                 "{'__identifier':'opens','__value':{'entityIid':'two','levelIid':'M'}},"
                 "{'__identifier':'path','__value':[{'cx':1,'cy':0}]},{'__identifier':'type','__value':'Gold'"
                 "}]}") "]") "," LEVEL("M", "'externalRelPath':'p/M.ldtkl','layerInstances':null"));
    assert_contains(scene, "var world_x = 16 var world_y = 0 var neighbour_e = \"M\" var song = \"calm\"");
    assert_contains(scene,
                    "object Key { id = 1 at = 4 4 var tag_loot = true var opens = 2 var opens_scene = \"M\" "
                    "var path_1_x = 6 var path_1_y = 2 var path_count = 1 var type_ = \"Gold\" }");
    assert_contains(game_text("Objects/Key.TOF"), "collider { box = -4 -4 8 4 }");
    assert_contains(game_text("Scenes/M.TSF"), "object Door { id = 2 }");
    cr_assert_str_eq(overview(), "..WGGG.. ..GGGG.. ..GGGG.. ..GGGG..");
}

Test(import_ldtk, worlds_get_levels_and_spill_past_the_limit) {
    const char *levels = LEVEL("L", "'uid':0");
    for (int index = 1; index <= TROG_MAX_SCENES; index++) {
        levels = arena_format(scratch_arena(), "%s," LEVEL("L%d", "'uid':0"), levels, index, index);
    }
    write_json("p.ldtk", arena_format(scratch_arena(),
                                      "{'defs':{},'levels':[],'worlds':[{'identifier':'Big','levels':[%s]},"
                                      "{'identifier':'Small','levels':[" LEVEL("L", "'uid':0") "]}]}",
                                      levels));
    import_file("p.ldtk");
    assert_contains(game_text("Game.TPF"),
                    "level = \"Levels/Big.TLF\" level = \"Levels/Big_2.TLF\" level = \"Levels/Small.TLF\"");
    assert_contains(game_text("Levels/Small.TLF"), "Scenes/L_2.TSF");
    assert_contains(game_text("Scenes/L_2.TSF"), "var next_scene = \"L\" var next_level = \"Big\"");
    scratch_write("tour.input", "1 +action\n2 -action\n");
    run_ok("trogplay Game/Bin/Game_L3.TBF --headless --frames 9 --input tour.input --trace trace");
    assert_contains(scratch_read_text("trace"), "\"Big\"");
    assert_contains(game_text(arena_format(scratch_arena(), "Scenes/L%d.TSF", TROG_MAX_SCENES)), "id = 1 ");
}

Test(import_ldtk, an_aseprite_atlas_is_flattened) {
    scratch_write_bytes("a.aseprite",
                        scratch_read(repository_path("tests/fuzz/seeds/aseprite/layers.aseprite")));
    write_json("p.ldtk", "{" DEFINITIONS("a.aseprite") ",'levels':[" LEVEL(
                             "L", "'layerInstances':[" TILES("{'px':[0,0],'src':[0,0]}") "]") "]}");
    import_file("p.ldtk");
    assert_contains(overview(), "RB...... R....... ........");
}

Test(import_ldtk, whole_numbers_may_be_written_with_a_point) {
    import_levels(LEVEL(
        "L", "'layerInstances':[" TILES(
                 "{'px':[0,0],'src':[4,4],'f':1}") ","
                                                   "{'__identifier':'Map','__type':'IntGrid','layerDefUid':3,"
                                                   "'__gridSize':4,'__cWid':2,'intGridCsv':[0,5]}]"));
    const char *picture = overview();
    assert_contains(picture, "YYYWCCCC");
    run_ok("mv Game Plain && sed -i -E 's/([:,[][0-9]+)/\\1.0/g; s/5\\.0/0.5e1/g' p.ldtk && grep -q "
           "'\"uid\":1.0' p.ldtk");
    import_file("p.ldtk");
    run_ok("diff -r Plain/Scenes Game/Scenes && diff -r Plain/Objects Game/Objects");
}

Test(import_ldtk, tags_stay_with_their_tiles_when_the_image_is_widened) {
    write_json("p.ldtk", "{" DEFINITIONS("a.png") ",'levels':[" LEVEL(
                             "L", "'layerInstances':[" TILES("{'px':[0,0],'src':[0,0]}") "]") "]}");
    run_ok("sed -i 's/\"tileGridSize\"/\"pxWid\":8,&/' p.ldtk");
    write_sheet("a.png", 8);
    import_file("p.ldtk");
    assert_contains(game_text("Objects/T.TOF"), "tile 5 { solid = true");
}
