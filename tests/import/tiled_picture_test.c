/* How a Tiled map is framed, and how its tile objects look and collide. */
#include "tests/import/fixture.h"

TestSuite(import_tiled_picture, .init = enter_with_sheet, .fini = scratch_leave);

#define OBJECTS(attributes, objects) "<objectgroup " attributes ">" objects "</objectgroup>"

/* The areas are those of tmxrasterizer 1.8.2. */
Test(import_tiled_picture, the_overview_is_framed_as_tiled_exports_it) {
    assert_contains(import_map("", OBJECTS("offsetx='-1.5' offsety='3'", "")), "overview_area = -2 0 10 11");
    assert_contains(import_map("infinite='1'", ""), "overview_area = 0 0 4 4");
    assert_contains(import_map("infinite='1' orientation='isometric'",
                               SHEET("") "<layer><data encoding='csv'><chunk x='0' y='0' width='1' "
                                         "height='1'>1</chunk></data></layer>"),
                    "overview_area = 28 0 64 64");
    cr_assert_null(strstr(import_map("", ""), "overview_area"));
}

Test(import_tiled_picture, objects_take_the_tint_and_parallax_of_their_layer) {
    const char *scene = import_map(
        "", SHEET("") OBJECTS("tintcolor='#00ffff' parallaxx='0.5'", "<object id='1' gid='4' y='4'/>"));
    assert_contains(scene, "tint = \"#00ffff\" parallax = 0.5 1");
    assert_contains(overview(), "CGGG.... GGGG....");
}

Test(import_tiled_picture, objects_that_scroll_apart_keep_their_order) {
    const char *scene =
        import_map("", SHEET("") OBJECTS("parallaxx='0.5'", "<object id='2' gid='1' x='16' y='8'/>")
                           OBJECTS("", "<object id='1' gid='1' y='4'/>"));
    assert_contains(scene, "parallax = 0.5 1 order = -1");
}

#define TWO_SHAPES                                                                                 \
    SHEET("<tile id='0'><objectgroup><object width='1' height='4'/><object x='3' y='1' width='1' " \
          "height='1'/></objectgroup></tile>")

Test(import_tiled_picture, scenery_keeps_every_collision_shape) {
    const char *scene =
        import_map("", TWO_SHAPES OBJECTS("", "<object id='1' gid='1' x='10' y='12' width='8' height='8'/>"));
    assert_contains(game_text("Objects/a_tile.TOF"), "box = 0 -4 1 4 body = static");
    assert_contains(scene, "shape { box = 16 6 2 2 }");
}

Test(import_tiled_picture, a_class_gets_one_box_around_its_shapes) {
    write_map("m.tmx", "", TWO_SHAPES OBJECTS("", "<object id='1' type='Gate' gid='1'/>"));
    assert_contains(import_file("m.tmx"), "objects of class 'Gate' collide with one box");
    assert_contains(game_text("Objects/Gate.TOF"), "box = 0 -4 4 4");
}

Test(import_tiled_picture, frames_in_separate_images_are_joined) {
    write_sheet("b.png", 4);
    import_map(
        "",
        "<tileset firstgid='1' name='loose'><tile id='0' width='4' height='4'><image source='a.png'/>"
        "<animation><frame tileid='1' duration='100'/><frame tileid='0' duration='100'/></animation></tile>"
        "<tile id='1' x='4' y='4' width='4' height='4'><image source='b.png'/></tile></tileset>" OBJECTS(
            "", "<object id='1' type='Fire' gid='1' y='4'/>"));
    assert_contains(game_text("Objects/Fire.TOF"), "region { area = 0 0 4 4 } region { area = 4 0 4 4 }");
    assert_contains(overview(), "WYYY.... YYYY....");
}

Test(import_tiled_picture, isometric_objects_keep_a_manual_order) {
    const char *scene = import_map(
        "orientation='isometric'",
        SHEET("") OBJECTS("draworder='index'",
                          "<object id='1' gid='1' x='5' y='5'/><object id='2' gid='1' x='4' y='4'/>"));
    assert_contains(scene, "id = 1 at = 5 5 order = -1");
}
