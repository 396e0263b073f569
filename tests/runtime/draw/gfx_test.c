/* What scripts draw, and the looks that they give to objects, on a screen of 5 by 4. */
#include "tests/runtime/draw/stage.h"

TestSuite(draw_gfx, .init = scratch_enter, .fini = scratch_leave);

static void build(const char *scene, const char *lua) {
    stage_art("dot.png", "r.|rr");
    stage_art("frame.png", "rgb|ywc|mgr");
    stage_object("Dot.TOF", "sprite { image = \"dot.png\" }");
    stage_object("Glow.TOF", "blend = add; order = -1; sprite { image = \"dot.png\" }");
    stage_object("Frame.TOF", "sprite { image = \"frame.png\" }");
    stage_build("screen = 5 4; edition = 2027",
                arena_format(scratch_arena(),
                             "orientation = platform; grid = 8; block = 5 4\nuse Dot = \"Dot.TOF\"\n"
                             "use Glow = \"Glow.TOF\"\nuse Frame = \"Frame.TOF\"\n%s",
                             scene),
                lua);
}

#define assert_drawn(calls, expected)                 \
    do {                                              \
        build("", "function s.draw() " calls " end"); \
        assert_screen(1, expected);                   \
    } while (0)

Test(draw_gfx, shapes) {
    assert_drawn("gfx.line(0, 0, 3, 3, '#f00') gfx.line(4, 0, 4, 1)", "rkkkw|krkkw|kkrkk|kkkrk");
    assert_drawn("gfx.line(1, 1, 3, 1, {width = 3, color = '#0F0'})", "kgggk|kgggk|kgggk|kkkkk");
    assert_drawn("gfx.circle(2, 2, 2, '#00f')", "kbbkk|bbbbk|bbbbk|kbbkk");
    assert_drawn("gfx.circle(2, 2, 2, {fill = false})", "kwwkk|wkkwk|wkkwk|kwwkk");
    assert_drawn("gfx.rect(0, 0, 5, 4, {fill = false})", "wwwww|wkkkw|wkkkw|wwwww");
    assert_drawn("gfx.polygon({0, 0, 4, 0, 0, 4}, '#ff0')", "yyyyk|yyykk|yykkk|ykkkk");
    assert_drawn("gfx.polygon({{0, 0}, {x = 3, y = 0}, {0, 3}}, {fill = false})", "wwwwk|wkwkk|wwkkk|wkkkk");
    assert_drawn("gfx.polygon({}) gfx.circle(2, 2, -1) gfx.line(0, 0, 4, 0, {width = 0})",
                 "kkkkk|kkkkk|kkkkk|kkkkk");
}

Test(draw_gfx, panels_keep_their_corners) {
    assert_drawn("gfx.panel('Frame', 0, 0, 5, 4)", "rgggb|ywwwc|ywwwc|mgggr");
    assert_drawn("gfx.panel('Frame', 0, 0, 5, 4, {scale = 2})", "rrgbb|rrgbb|mmgrr|mmgrr");
    assert_drawn("gfx.panel('Frame', 0, 0, 5, 3, {border = {2, 0, 0, 0}})", "rgbbb|ywccc|mgrrr|kkkkk");
    assert_drawn("gfx.panel('Frame', 1, 1, 2, 2, {scale = 9})", "kkkkk|krbkk|kmrkk|kkkkk");
}

Test(draw_gfx, blending_and_clipping) {
    assert_drawn("gfx.rect(0, 0, 2, 4, '#f00') gfx.line(0, 0, 4, 0, {color = '#0f0', blend = 'add'})"
                 "gfx.rect(1, 0, 9, 2, {color = '#0ff', blend = 'multiply'})",
                 "ygggg|rkkkk|rrkkk|rrkkk");
    assert_drawn("gfx.clip(1, 1, 2, 2) gfx.circle(0, 0, 99) gfx.sprite('Dot', 0, 0) gfx.clip() "
                 "gfx.rect(4, 3, 1, 1)",
                 "kkkkk|krwkk|kwwkk|kkkkw");
    scratch_write("o.lua", "return {draw = function() gfx.rect(0, 3, 5, 1) end}");
    build("layer 1 { object Dot { id = 1; script \"o.lua\" } }",
          "function s.draw() gfx.clip(0, 0, 1, 1) end");
    assert_screen(1, "rkkkk|rrkkk|kkkkk|wwwww");
}

Test(draw_gfx, the_scene_is_beneath_the_screen_and_follows_the_camera) {
    build("layer 2 { object Dot { id = 1; at = 10 10 } }",
          "function s.start() camera.x, camera.y = 12, 12 end\n"
          "function s.draw()\n"
          "  gfx.rect(4, 0, 1, 4, '#00f')\n"
          "  gfx.line(0, 11, 30, 11, {world = true})\n"
          "  gfx.rect(10, 10, 3, 1, {layer = 1, color = '#0f0'})\n"
          "  gfx.clip(11, 12, 9, 9, {world = true})\n"
          "  gfx.sprite('Dot', 10, 12, {world = true, flash = '#ff0'})\n"
          "end");
    assert_screen(1, "rggkb|wwwwb|kkkkb|kykkb");
    build("", "function s.start() camera.x, camera.y, camera.zoom = 11, 11, 2 end\n"
              "function s.draw() gfx.circle(11, 11, 1, {world = true}) end");
    assert_screen(1, "kwwkk|wwwwk|wwwwk|kwwkk");
}

Test(draw_gfx, the_largest_numbers_draw_what_is_on_the_screen) {
    build("", "function s.start() camera.zoom = 100 end\n"
              "function s.draw()\n"
              "  local far, style = 1e99, {world = true, width = 1e99, fill = false}\n"
              "  gfx.clip(-far, -far, far, far, {world = true})\n"
              "  gfx.polygon({-far, -far, far, 0, 0, far}, style) gfx.circle(far, 0, far, style)\n"
              "  gfx.clip()\n"
              "  gfx.panel('Frame', 0, 0, far, far, {world = true, scale = far, border = far})\n"
              "  gfx.circle(0, 0, far, {world = true, color = '#00f'})\n"
              "  gfx.line(-far, 1, far, 1)\n"
              "end");
    assert_screen(1, "bbbbb|wwwww|bbbbb|bbbbb");
}

Test(draw_gfx, an_isometric_scene_projects_points) {
    stage_build("screen = 8 4", "orientation = isometric; grid = 8; block = 8 4; size = 1 1",
                "function s.draw() gfx.polygon({0, 0, 4, 0, 4, 4, 0, 4}, {world = true}) end");
    assert_screen(1, "kkkwwkkk|kwwwwwwk|kwwwwwwk|kkkwwkkk");
}

Test(draw_gfx, layers_types_and_placements_blend) {
    build("background = \"#0f0\"\nlayer 1 { image { file = \"dot.png\"; blend = add }\n"
          "object Glow { id = 1; at = 3 0 }\nobject Dot { id = 2; at = 0 2; blend = multiply }\n"
          "object Dot { id = 3; at = 3 2 }\nobject Glow { id = 4; at = 3 2; flip_x = true } }",
          "");
    assert_screen(1, "yggyg|yygyy|kggry|kkgrr");
}

Test(draw_gfx, flash_blend_and_order_are_members_and_are_saved) {
    build("layer 1 { object Dot { id = 1 }; object Dot { id = 2 }; object Dot { id = 3; at = 3 0 } }",
          "function s.update()\n"
          "  local a, c = scene.get(1), scene.get(3)\n"
          "  if game.frame() == 1 then\n"
          "    assert(a.flash == nil and a.blend == 'normal' and a.order == 0)\n"
          "    a.flash, a.blend, a.order, c.flash = '#00f', 'add', 1.5, '#ffffff80'\n"
          "    assert(a.flash == '#0000ff' and a.blend == 'add' and a.order == 1)\n"
          "    game.save()\n"
          "  elseif game.frame() == 2 then a.flash, c.flash = nil, true\n"
          "  elseif game.frame() == 3 then c.flash = false end\n"
          "end");
    assert_picture("--save-dir saves --frames 2 --screenshot", "mkk?k|mmk??|kkkkk|kkkkk");
    assert_picture("--save-dir saves --frames 3 --screenshot", "rkkwk|rrkww|kkkkk|kkkkk");
    assert_picture("--save-dir saves --frames 4 --screenshot", "rkkrk|rrkrr|kkkkk|kkkkk");
    Image loaded = stage_picture("--save-dir saves --load 1 --frames 1 --screenshot");
    cr_assert_str_eq(stage_text(loaded), "mkk?k|mmk??|kkkkk|kkkkk");
    cr_assert(loaded.pixels[3].red == 255 && loaded.pixels[3].green == 128);
}

Test(draw_gfx, the_names_are_the_games_own_in_edition_2026) {
    stage_art("dot.png", "r");
    stage_object("Dot.TOF", "sprite { image = \"dot.png\" }; var order = \"first\"");
    stage_build("screen = 1 1",
                "orientation = platform; grid = 8; use Dot = \"Dot.TOF\"; layer 1 { object Dot { id = 1 } }",
                "function s.start() local o = scene.get(1) o.flash, o.blend, scene.ambient = 3, {}, 0.5\n"
                "assert(o.order == 'first' and o.flash == 3 and scene.ambient == 0.5) end");
    run_ok("trogc build --strict");
    assert_screen(1, "r");
}

Test(draw_gfx, a_wrong_call_names_its_cause) {
    static const char *const cases[][2] = {
        {"gfx.polygon(hide{0, 0, 1})", "the y of point 2 must be a finite number, not nil"},
        {"gfx.polygon(hide{{0, 0}, 5})", "point 2 must be a table"},
        {"local p = {} for i = 1, 2050 do p[i] = i end gfx.polygon(p)", "1024 points at most"},
        {"gfx.line(0, 0, 1, 1, {blend = hide'screen'})", "must be normal, add or multiply"},
        {"gfx.circle(0, 0, 1, {layer = hide(33)})", "a layer from 1 to 32"},
        {"gfx.panel('Frame', 0, 0, 1, 1, {border = hide{1, 2}})", "a width, or four of them"},
        {"game.transition(hide'fdae')", "did you mean 'fade'"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        build("", arena_format(scratch_arena(),
                               "local function hide(value) return game.stored('none', value) end\n"
                               "function s.%s() %s end",
                               strstr(cases[index][0], "gfx") ? "draw" : "update", cases[index][0]));
        Run played = run("trogplay Bin/Stage_L1.TBF --headless --save-dir saves --frames 1");
        cr_expect(played.status != 0 && strstr(played.errors, cases[index][1]), "%s", played.errors);
    }
}

Test(draw_gfx, a_linked_map_keeps_its_blend_modes) {
    stage_art("dot.png", "r");
    scratch_write(
        "m.tmx",
        "<map width='4' height='1' tilewidth='1' tileheight='1' backgroundcolor='#00ff00'>"
        "<tileset firstgid='1' name='t' tilewidth='1' tileheight='1'><image source='dot.png'/></tileset>"
        "<layer name='a' width='4' height='1' mode='add'><data encoding='csv'>1,0,0,0</data></layer>"
        "<group mode='multiply'><imagelayer name='b' offsetx='1'><image source='dot.png'/></imagelayer>"
        "</group><objectgroup name='c' mode='add'><object id='1' gid='1' x='2' y='1' width='1' height='1'/>"
        "</objectgroup></map>");
    stage_build("screen = 4 1", "map = \"m.tmx\"", "");
    assert_screen(1, "ykyg");
    run_ok("trogc import m.tmx --into Game && grep -c blend Game/Scenes/m.TSF | grep -x 3");
}
