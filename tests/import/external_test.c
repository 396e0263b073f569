/* Maps and Aseprite sheets that are read on each build. */
#include "formats/document/document.h"
#include "tests/import/fixture.h"
#include "trogc/import/external.h"

static void enter_with_project(void) {
    enter_with_sheet();
    scratch_write("Game/G.TPF", "troglodyte project 2\nname = \"G\"\nlevel = \"L.TLF\"\n");
    scratch_write("Game/L.TLF", "troglodyte level 2\nname = \"L\"\nscene = \"S.TSF\"\n");
}

TestSuite(import_external, .init = enter_with_project, .fini = scratch_leave);

#define SCENE "troglodyte scene 2\nid = 1\nname = \"S\"\n"

Test(import_external, each_build_reads_the_map_and_its_tile_sets) {
    scratch_write("Game/S.TSF", SCENE "map = \"../m.tmx\"\n");
    scratch_write("a.tsx", SHEET(""));
    run_ok("sed -i \"s/firstgid='1'//\" a.tsx");
    write_map("m.tmx", "", "<tileset firstgid='1' source='a.tsx'/>" LAYER("", "1,0,0,0"));
    run_ok("trogc build Game --strict");
    assert_contains(overview(), "WRRR.... RRRR....");
    run_ok("sed -i s/1,0,0,0/0,3,0,0/ m.tmx && trogc build Game");
    assert_contains(overview(), "....WBBB ....BBBB");
    run_ok("sed -i \"s/a.png'/& trans='ffffff'/\" a.tsx && trogc build Game");
    assert_contains(overview(), ".....BBB ....BBBB");
}

Test(import_external, a_comment_accepts_the_warnings_of_ldtks_own_sample) {
    run_ok("ln -s '%s' Game/samples", outside_data_path("ldtk/app/extraFiles/samples"));
    scratch_write("Game/T.TOF", "troglodyte object 2\n");
    scratch_write("Game/S.TSF",
                  SCENE "map = \"samples/Typical_TopDown_example.ldtk\"\nmap_level = World_Level_0\n"
                        "use Player = T.TOF; use Item = T.TOF; use Door = T.TOF; use Button = T.TOF\n");
    assert_contains(run("trogc build Game --strict").errors, "[import-changed]");
    run_ok("sed -i '/^map =/s/$/ # trogc: allow import-changed/' Game/S.TSF && trogc build Game --strict");
}

Test(import_external, classes_name_uses_and_the_scenes_own_parts_count) {
    scratch_write(
        "Game/Coin.TOF",
        "troglodyte object 2\nsprite { image = \"../a.png\"; frame_size = 4 4; frame = 3; origin = 2 2 }\n");
    scratch_write("Game/s.lua", "return { start = function(self) print(self.song, self.mood, "
                                "scene.get(7).worth, scene.spawn(\"Coin\", 0, 0).id) end }\n");
    scratch_write("Game/S.TSF", SCENE
                  "map = \"../m.tmx\"\nuse Coin = \"Coin.TOF\"\nscript \"s.lua\"\nvar song = \"mine\"\n"
                  "layer 1 { tiles own { row 1 = 2 } }\nlayer 5 { object Coin { id = 100; at = 6 6 } }\n");
    write_map(
        "m.tmx", "",
        "<properties><property name='song' value='map'/><property name='mood' "
        "value='calm'/></properties>" SHEET("") LAYER(
            "",
            "1,1,1,1") "<objectgroup><object id='7' type='Coin' gid='3' x='4' y='4'><properties><property "
                       "name='worth' type='int' value='5'/></properties></object></objectgroup>");
    run_ok("trogc build Game --strict");
    cr_assert_str_eq(run_ok("trogplay Game/Bin/G_L1.TBF --headless --frames 1"), "mine\tcalm\t5\t101\n");
    run_ok("sed -i /^script/d Game/S.TSF && trogc build Game");
    cr_assert_str_eq(overview(), "WRRRWYYY RRRRYYYY RRRRYYYY RRRRYYYY WGGGWYYY GGGGYYYY GGGGYYYY GGGGYYYY");
}

Test(import_external, an_ldtk_level_with_images_made_in_memory) {
    scratch_write("Game/S.TSF", SCENE "map = \"../p.ldtk\"\nmap_level = \"B\"\n");
    scratch_write("p.ldtk",
                  "{\"defs\":{\"layers\":[{\"uid\":1,\"intGridValues\":[{\"value\":1,\"color\":\"#ff00ff\"}]}"
                  "]},\"levels\":[{\"identifier\":\"A\"},"
                  "{\"identifier\":\"B\",\"pxWid\":4,\"pxHei\":2,\"layerInstances\":[{\"__type\":\"IntGrid\","
                  "\"layerDefUid\":1,\"__gridSize\":2,\"__cWid\":2,\"intGridCsv\":[0,1]}]}]}");
    run_ok("trogc build Game --strict");
    cr_assert_str_eq(overview(), "..MM ..MM");
}

#define FRAME(x, duration)                                                                      \
    "{\"frame\":{\"x\":" #x ",\"y\":0,\"w\":2,\"h\":2},\"spriteSourceSize\":{\"x\":1,\"y\":2}," \
    "\"sourceSize\":{\"w\":4,\"h\":4},\"duration\":" #duration "}"
#define TAG(name, direction, more) \
    "{\"name\":\"" name "\",\"from\":0,\"to\":2,\"direction\":\"" direction "\"" more "}"

/* Each animation as "name(frame:duration ...)", with "*" if it loops and "!" if it plays by itself. */
static const char *external_animations(const char *own) {
    Arena *arena = scratch_arena();
    Diagnostics diagnostics = {.sink = &(DiagnosticSink){0}, .code = CODE_A2};
    scratch_write("O.TOF",
                  arena_format(arena, "troglodyte object 2\nsprite {\naseprite = \"s.json\"\n%s\n}\n", own));
    Object *object = document_read(arena, document_load(arena, "O.TOF", FILE_OBJECT, (Span){0}, &diagnostics),
                                   &diagnostics);
    cr_assert(external_read_aseprite(arena, "O.TOF", object->sprite, &(ExternalFiles){0}, &diagnostics));
    const char *text = "";
    for (size_t index = 0; index < object->sprite->animations.count; index++) {
        const Animation *animation = &object->sprite->animations.items[index];
        text = arena_format(arena, "%s%s%s%s(", text, animation->name, animation->loop ? "*" : "",
                            animation->autoplay ? "!" : "");
        for (size_t place = 0; place < animation->frames.count; place++) {
            text =
                arena_format(arena, "%s%s%d:%d", text, place > 0 ? " " : "", animation->frames.items[place],
                             animation->durations.count > 0 ? animation->durations.items[place] : 0);
        }
        text = arena_format(arena, "%s)", text);
    }
    return text;
}

Test(import_external, aseprite_tags_in_every_direction) {
    scratch_write("s.json",
                  "{\"frames\":[" FRAME(0, 5) "," FRAME(2, 6) "," FRAME(
                      4, 7) "],\"meta\":{\"image\":\"C:\\\\art\\\\a.png\",\"frameTags\":"
                            "[" TAG("f", "forward", ",\"repeat\":\"2\"") "," TAG("r", "reverse", "") "," TAG(
                                "p", "pingpong", "") "," TAG("q",
                                                             "pin"
                                                             "gpo"
                                                             "ng_"
                                                             "rev"
                                                             "ers"
                                                             "e",
                                                             ",\""
                                                             "rep"
                                                             "eat"
                                                             "\":"
                                                             "\"2"
                                                             "\"") "]}}");
    cr_assert_str_eq(external_animations(""),
                     "f(0:5 1:6 2:7 0:5 1:6 2:7)r*(2:7 1:6 0:5)p*(0:5 1:6 2:7 1:6)q(2:7 1:6 0:5 1:6 2:7)");
    assert_contains(external_animations("animation r { autoplay = true }\nanimation f { frames = 1 }"),
                    "r*!(2:7 1:6 0:5)f(1:0)p*");
}

Test(import_external, aseprite_hash_with_trimmed_frames) {
    scratch_write("s.json", "{\"frames\":{\"z\":" FRAME(4, 5) ",\"a\":" FRAME(
                                0, 6) "},\"meta\":{\"image\":\"a.png\"}}");
    cr_assert_str_eq(external_animations(""), "all*(0:5 1:6)");
    scratch_write("Game/S.TSF", SCENE "orientation = platform\ngrid = 8\nblock = 4 4\nsize = 1 1\nuse O = "
                                      "\"../O.TOF\"\nlayer 1 { object O { id = 1 } }\n");
    run_ok("trogc build Game --strict");
    cr_assert_str_eq(overview(), ".... .... .WG. .GG.");
}

Test(import_external, the_overview_is_the_editors_unless_the_scene_frames_it) {
    write_map("m.tmx", "", SHEET("") LAYER("offsetx='-1'", "1,0,0,0"));
    scratch_write("Game/S.TSF", SCENE "map = \"../m.tmx\"\n");
    run_ok("trogc build Game --strict");
    assert_contains(overview(), "WRRR..... RRRR.....");
    run_ok("echo 'overview_area = 0 0 4 1' >> Game/S.TSF && trogc build Game --strict");
    cr_assert_str_eq(overview(), "RRR.");
}

Test(import_external, a_build_notices_changed_class_defaults) {
    write_map("m.tmx", "class='Cave'", "");
    scratch_write("p.tiled-project", "{\"propertyTypes\":[{\"name\":\"Cave\",\"members\":"
                                     "[{\"name\":\"depth\",\"type\":\"int\",\"value\":3}]}]}");
    scratch_write("Game/s.lua", "return { start = function(self) print(self.depth) end }\n");
    scratch_write("Game/S.TSF", SCENE "map = \"../m.tmx\"\nscript \"s.lua\"\n");
    const char *play = "trogc build Game >/dev/null 2>&1 && trogplay Game/Bin/G_L1.TBF --headless --frames 1";
    cr_assert_str_eq(run_ok("%s", play), "3\n");
    cr_assert_str_eq(run_ok("sed -i s/3/4/ p.tiled-project && %s", play), "4\n");
}

/* Gives each object's place and scale. */
static const char *poses_in(const char *map, const char *type) {
    scratch_write("Game/Box.TOF",
                  arena_format(scratch_arena(), "troglodyte object 2\nscript \"s.lua\"\n%s\n", type));
    scratch_write(
        "Game/s.lua",
        "return { start = function(o) print(('%g %g %gx%g'):format(o.x, o.y, o.scale_x, o.scale_y)) end }\n");
    scratch_write("Game/S.TSF",
                  arena_format(scratch_arena(), SCENE "map = \"../%s\"\nuse Box = \"Box.TOF\"\n", map));
    run_ok("trogc build Game --strict");
    return run_ok("trogplay Game/Bin/G_L1.TBF --headless --frames 1 | sort | tr '\\n' ,");
}

#define BOX_SPRITE "sprite { image = \"../a.png\" }\n"

Test(import_external, a_shape_resized_in_tiled_scales_its_sprite) {
    scratch_write("box.tx", "<template><object type='Box' width='6' height='6'/></template>");
    write_map("m.tmx", "",
              "<objectgroup><object id='1' type='Box' width='16' height='4'/><object id='2' type='Box' x='1' "
              "width='4' height='4'/>"
              "<object id='3' template='box.tx' x='2'/><object id='4' template='box.tx' x='3' width='12' "
              "height='24'/><object id='5' type='Box' x='4'/></objectgroup>");
    cr_assert_str_eq(poses_in("m.tmx", BOX_SPRITE), "0 0 2x0.5,1 0 1x1,2 0 1x1,3 0 1.5x3,4 0 1x1,");
    cr_assert_str_eq(poses_in("m.tmx", BOX_SPRITE "collider { box = 1 1 6 6; body = dynamic }"),
                     "0 0 1x1,1 0 1x1,2 0 1x1,3 0 2x4,4 0 1x1,");
    assert_contains(poses_in("m.tmx", "sprite { image = \"../a.png\"; frame_size = 4 4; origin = 2 4 }"),
                    ",8 4 4x1,");
    poses_in("m.tmx", BOX_SPRITE);
    write_sheet("a.png", 2);
    run_ok("trogc build Game");
    assert_contains(run_ok("trogplay Game/Bin/G_L1.TBF --headless --frames 1"), "0 0 4x1\n");
    run_ok(
        "sed -i s/Box.TOF/Objects\\\\/Box.TOF/ Game/S.TSF && mkdir Game/Objects && sed 's/\"..\\//&..\\//; "
        "/script/d' Game/Box.TOF > Game/Objects/Box.TOF && trogc import m.tmx --into Game");
    assert_contains(game_text("Scenes/m.TSF"), "object Box { id = 1 scale = 4 1 ");
}

Test(import_external, an_entity_resized_in_ldtk_scales_its_sprite) {
    write_json("p.ldtk", "{'defs':{'entities':[{'uid':2,'width':4,'height':4}]},'levels':[{'identifier':'L','"
                         "pxWid':8,'pxHei':8,'layerInstances':["
                         "{'__type':'Entities','__gridSize':4,'entityInstances':[{'__identifier':'Box','iid':"
                         "'a','defUid':2,'px':[0,0],'width':4,'height':4},"
                         "{'__identifier':'Box','iid':'b','defUid':2,'px':[20,8],'__pivot':[0.5,1],'width':"
                         "16,'height':8}]}]}]}");
    cr_assert_str_eq(poses_in("p.ldtk", BOX_SPRITE), "0 0 1x1,12 0 2x1,");
    write_json("s.json", "{'frames':[{'frame':{'x':0,'y':0,'w':2,'h':2}}],'meta':{'image':'a.png','slices':[{"
                         "'name':'feet','keys':[{'pivot':{'x':1,'y':2}}]}]}}");
    cr_assert_str_eq(poses_in("p.ldtk", "sprite { aseprite = \"../s.json\"; origin_slice = \"feet\" }"),
                     "0 0 1x1,20 8 8x4,");
}
