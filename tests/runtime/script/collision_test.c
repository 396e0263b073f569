/* Groups, `hit` and gaps, as scripts see them. */
#include "tests/runtime/script/small_game.h"

TestSuite(script_collision, .init = small_game_enter, .fini = scratch_leave);

#define TELL_OF_HITS                                                                                        \
    "function s.hit(self, c) print(('%d: %g %g, %g %g, %g %g'):format(game.frame(), c.x, c.y, c.normal_x, " \
    "c.normal_y, c.vx, c.vy), c.tiles, c.column, c.row, c.tile, c.vars.hurt) end\n"

static void use_edition_2027(void) {
    run_ok("echo 'edition = 2027' >> Small.TPF");
}

/* Cells are 32 pixels. */
static void write_layer(const char *gravity, const char *inside) {
    small_game_scene(arena_format(
        scratch_arena(), "gravity = %s\ntileset 1 = \"Ground.TOF\"\nlayer 1 {\n%s\n}", gravity, inside));
}

Test(script_collision, a_landing_is_one_hit_on_the_tile_that_bears_most) {
    use_edition_2027();
    write_layer("0 0", "tiles floor { row 2 = 1 1 1 }\nobject Box { at = 28 40; collider { box = 0 0 16 16; "
                       "body = dynamic } }");
    small_game_script("box", "function s.start(self) self.vy = 300 end\n" TELL_OF_HITS);
    small_game_expect("--frames 4", "1: 38 64, 0 -1, 0 300\tfloor\t1\t2\t1\t3\n");
}

Test(script_collision, a_corner_is_a_hit_for_each_surface_and_a_shape_has_no_tile) {
    use_edition_2027();
    write_layer("0 600", "tiles floor { row 2 = 1 1 1 }\nshape { box = 50 0 4 64 }\n"
                         "object Box { at = 33 48; collider { box = 0 0 16 16; body = dynamic } }");
    small_game_script("box", "function s.start(self) self.vx = 120 end\n" TELL_OF_HITS);
    small_game_expect("--frames 1", "0: 41 64, 0 -1, 120 10\tfloor\t1\t2\t1\t3\n"
                                    "0: 50 56, -1 0, 120 0\tnil\tnil\tnil\tnil\tnil\n");
}

Test(script_collision, a_sensor_hits_the_first_wall_that_it_passes_through) {
    use_edition_2027();
    write_layer(
        "0 0",
        "shape { box = 300 0 1 64 }\nshape { polygon = 100 64, 164 0, 164 64 }\nobject Box { at = 0 8 }");
    small_game_script("box", "function s.start(self) self.vx = 60000 end\n" TELL_OF_HITS);
    small_game_expect("--frames 3", "0: 140 24, -0.707107 -0.707107, 60000 0\tnil\tnil\tnil\tnil\tnil\n");
}

Test(script_collision, a_sensor_that_bounces_is_not_hit_again_on_its_way_out) {
    use_edition_2027();
    write_layer("0 0", "tiles floor { row 2 = 1*8 }\nobject Box { at = 12 47 }");
    small_game_script("box", "function s.start(self) self.vx, self.vy = 180, 180 end\n"
                             "function s.hit(self, c) self.vy = -self.vy print(c.normal_y) end");
    small_game_expect("--frames 9", "-1.0\n");
}

Test(script_collision, a_sensor_inside_a_tile_hits_it_in_each_step) {
    use_edition_2027();
    write_layer("0 0", "tiles floor { row 2 = 1 }\nobject Box { at = 8 50 }");
    small_game_script("box", "function s.hit(self, c) print(c.y, c.normal_y, c.row) end");
    small_game_expect("--frames 2", "64.0\t-1.0\t2\n64.0\t-1.0\t2\n");
}

Test(script_collision, hits_follow_collisions_and_pass_over_the_removed) {
    use_edition_2027();
    write_layer("0 0", "tiles floor { row 0 = 1*8 }\nobject Box { at = 90 8 }\nobject Box { at = 8 8 "
                       "}\nobject Box { at = 9 9 }");
    small_game_script(
        "box",
        "function s.collide(self) print('collide', self.id) if self.id == 2 then self:remove() end end\n"
        "function s.hit(self) print('hit', self.id) end");
    small_game_expect("--frames 1", "collide\t2\ncollide\t3\nhit\t1\nhit\t3\n");
}

Test(script_collision, hit_is_the_games_own_name_in_edition_2026) {
    write_layer("0 0", "tiles floor { row 0 = 1 }\nobject Box { at = 8 8 }");
    small_game_script(
        "box", "function s.hit(self, damage) print(damage) end function s.start(self) s.hit(self, 5) end");
    small_game_expect("--frames 2", "5\n");
}

Test(script_collision, both_must_meet_the_others_group) {
    write_layer(
        "0 0", "object Box { name = \"shot\"; collider { box = 0 0 9 9; group = shot; meets = foe crate } }\n"
               "object Box { name = \"twin\"; collider { box = 0 0 9 9; group = shot; meets = foe crate } }\n"
               "object Box { name = \"foe\"; collider { box = 0 0 9 9; group = flier foe } }\n"
               "object Box { name = \"crate\"; collider { box = 0 0 9 9; group = crate; meets = flier } }\n"
               "object Box { name = \"ghost\"; collider { box = 0 0 9 9; group = foe; meets = none } }\n"
               "object Box { name = \"plain\" }");
    small_game_script(
        "box",
        "function s.collide(self, other) if self.id < other.id then print(self.name, other.name) end end");
    small_game_expect("--frames 1", "shot\tfoe\ntwin\tfoe\nfoe\tcrate\nfoe\tplain\n");
}

Test(script_collision, groups_that_a_script_gives_take_effect_and_are_saved) {
    write_layer(
        "0 0",
        "object Box { name = \"a\" }\nobject Box { name = \"b\"; collider { box = 0 0 9 9; group = foe } }\n"
        "object Box { name = \"c\" }");
    small_game_script("box",
                      "function s.update(self) if self.name == 'a' and game.frame() == 1 then\n"
                      "  self:add('collider', {box = {0, 0, 9, 9}, meets = {'foe'}}) game.save() end end\n"
                      "function s.collide(self, other) if self.name == 'a' then print(other.name) end end");
    small_game_expect("--frames 2", "b\nc\nb\n");
    small_game_expect("--frames 1 --load 1", "b\n");
}

/* Nobody hears of 3 and 4 when the step looks for pairs, and by the time of the first pair both have left. */
Test(script_collision, a_script_that_a_handler_adds_hears_the_rest_of_the_step) {
    run_ok("sed -i /script/d Box.TOF");
    write_layer("0 0", "object Box { at = 0 0; script \"thing.lua\" }\nobject Box { at = 8 0 }\n"
                       "object Box { at = 100 0 }\nobject Box { at = 108 0 }\n"
                       "object Box { at = 100 -17; collider { box = 0 0 4 16; body = dynamic } }\n"
                       "object Box { at = 200 0; collider { box = 0 0 16 16; body = static } }\n"
                       "object Box { at = 200 -16; collider { box = 0 0 16 16; body = dynamic } }");
    small_game_script("thing", "function s.start() scene.get(5).vy = 600 scene.get(7).vy = 60 end\n"
                               "function s.collide() for id = 2, 6 do scene.get(id).x = 999 * id\n"
                               "  if id ~= 5 then scene.get(id):add('script', 'box.lua') end end end");
    small_game_script("box", "function s.collide(self, other) print(self.id, other.id) end");
    small_game_expect("--frames 1", "2\t1\n3\t4\n4\t3\n3\t5\n6\t7\n");
}

Test(script_collision, a_body_enters_a_gap_of_its_own_width_from_edition_2027_on) {
    write_layer("0 0", "tiles wall { row 2 = 1 1 1 0 1*60 }\nobject Box { at = 1 32; collider { box = 0 0 32 "
                       "32; body = dynamic } }");
    small_game_script("box", "function s.update(self) self.vx, self.vy = 170, 170\n"
                             "  if game.frame() == 45 then print(self.x == 96, self.y > 32) end end");
    small_game_expect("--frames 46", "false\tfalse\n");
    use_edition_2027();
    small_game_expect("--frames 46", "true\ttrue\n");
}

Test(script_collision, an_object_given_its_first_handler_hears_of_the_step_as_it_was) {
    static const struct {
        const char *change;
        int third_x;
        const char *heard;
    } trials[] = {
        {"", 16, "1\n3\n"},
        {"other:drop('collider')", 16, "1\n3\n"},
        {"scene.get(3):drop('collider')", 16, "1\n3\n"},
        {"other.rotation = 180", 16, "1\n3\n"},
        {"other.layer = 2 scene.overlap(self)", 16, "1\n3\n"},
        {"other.scale_x = 5 scene.overlap(self)", 30, "1\n"},
        {"scene.get(3).scale_x = -5 scene.overlap(self)", 30, "1\n"},
    };
    scratch_write("Egg.TOF", "troglodyte object 2\ncollider { ellipse = 0 0 10 10 }\n");
    scratch_write("late.lua", "return { collide = function(self, other) print(other.id) end }");
    for (size_t index = 0; index < COUNT_OF(trials); index++) {
        small_game_scene(arena_format(scratch_arena(),
                                      "use Egg = Egg.TOF\nlayer 1 {\n"
                                      "object Box { at = 0 0; collider { box = 0 0 10 10 } }\n"
                                      "object Egg { at = 8 0 }\nobject Egg { at = %d 0 }\n}",
                                      trials[index].third_x));
        small_game_script(
            "box", arena_format(scratch_arena(),
                                "function s.collide(self, other) %s other:add('script', 'late.lua') end",
                                trials[index].change));
        small_game_expect("--frames 1", trials[index].heard);
    }
}

/* The heap has more pairs than a step may hold, so this passes only if turning an object finds none. */
Test(script_collision, turning_a_heap_that_does_not_hear_costs_a_late_listener_nothing) {
    scratch_write("Egg.TOF", "troglodyte object 2\ncollider { box = 0 0 10 10 }\n");
    scratch_write("late.lua", "local heard = 0\n"
                              "return { collide = function() heard = heard + 1 end,\n"
                              "         draw = function() if heard > 0 then print(heard) end end }");
    small_game_scene("use Egg = Egg.TOF\nlayer 1 { object Box { at = 0 0; collider { box = 0 0 10 10 } } }");
    small_game_script("main", "function s.start() for _ = 1, 2100 do scene.spawn('Egg', 1, 1) end end");
    small_game_script("box", "function s.collide(self, other)\n"
                             "  other.rotation = 180\n"
                             "  if other.id == 2101 then other:add('script', 'late.lua') end\n"
                             "end");
    small_game_expect("--frames 1", "2100\n");
}
