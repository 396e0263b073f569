/* Collision with diamonds and hexagons. */
#include "formats/schema/grid.h"
#include "tests/runtime/physics/yard.h"

TestSuite(physics_staggered, .init = mock_enter, .fini = mock_leave);

static const char *const staggers[] = {"stagger_index = odd", "stagger_index = even", "stagger_axis = x",
                                       "stagger_axis = x; stagger_index = even"};

/* A long ray meets each edge of the cell at column 5, row 5. */
static void check_rays(Yard *yard) {
    const Tiles *tiles = &yard->scene.layers.items[0].tiles.items[0];
    Grid grid = grid_of_tiles(&yard->scene, tiles);
    Vector corner = grid_corner(&grid, (GridPlace){5, 5});
    Vector centre = grid_centre(&grid, (GridPlace){5, 5});
    Vector corners[GRID_MOST_SIDES];
    size_t count = grid_outline(&grid, corners);
    for (size_t side = 0; side < count; side++) {
        Vector edge = subtract(corners[(side + 1) % count], corners[side]);
        Vector wanted = advance(add(corner, corners[side]), edge, 0.9);
        RayHit hit = physics_raycast(yard->physics, advance(centre, subtract(wanted, centre), 40), centre, 1);
        cr_assert(hit.hit && length_of(subtract(hit.point, wanted)) < 0.01, "side %zu: %g %g", side,
                  hit.point.x, hit.point.y);
        cr_assert(dot(hit.normal, direction_of((Vector){edge.y, -edge.x})) > 0.9999);
    }
}

Test(physics_staggered, a_solid_cell_is_its_diamond_or_hexagon) {
    static const char *const layers[] = {
        "tiles a { row 5 = 0*5 1 }", "tiles a { row 5 = 0*5 5d }",
        "tiles a { solid = true; block = 20 50; offset = 7 -90; row 5 = 0*5 9 }"};
    for (size_t variant = 0; variant < 2 * 4 * COUNT_OF(layers); variant++) {
        Yard *yard = yard_open_as(
            variant % 2 ? ORIENTATION_HEXAGONAL : ORIENTATION_STAGGERED,
            arena_format(scratch_arena(), "block = 48 28; hex_side = 12; %s", staggers[variant / 2 % 4]),
            layers[variant / 8]);
        check_rays(yard);
        physics_close(yard->physics);
    }
}

Test(physics_staggered, bodies_slide_along_a_wall_of_diamonds_without_catching) {
    const char *wall = "";
    for (int row = 0; row < 60; row++) {
        wall = arena_format(scratch_arena(), "%srow %d = 1*%d\n", wall, row, row / 2 + 1);
    }
    Yard *yard = yard_open_as(ORIENTATION_STAGGERED, "block = 64 32",
                              arena_format(scratch_arena(), "tiles a { %s }", wall));
    /* The wall's face is the line y = (x - 32) / 2, and each body's lower left corner presses down on it. */
    for (int start = 0; start < 64; start++) {
        Entity *body = yard_add(
            yard, start % 2 ? "box = 0 -8 8 8; body = dynamic" : "polygon = 0 0 0 -9 9 -4; body = dynamic",
            96 + start, 32 + start / 2.0);
        for (int step = 0; step < 100; step++) {
            body->motion->vx = 0;
            body->motion->vy = 300;
            yard_step(yard, 1);
        }
        cr_assert(fabs(body->motion->x - (296 + start)) < 0.01 &&
                      fabs(body->motion->y - (132 + start / 2.0)) < 0.01,
                  "from %d to %g %g", start, body->motion->x, body->motion->y);
        body->layer = 2 + start % 8;
        body->motion->vx = body->motion->vy = 0;
    }
    physics_close(yard->physics);
}

Test(physics_staggered, no_ray_slips_between_two_cells) {
    Yard *yard = yard_open_as(ORIENTATION_HEXAGONAL, "block = 32 32", "tiles a { row 2 = 1*8 }");
    RayHit hit = physics_raycast(yard->physics, (Vector){64, 0}, (Vector){64, 200}, 1);
    cr_assert(hit.hit && fabs(hit.point.y - 56) < 0.01, "%g", hit.point.y);
    physics_close(yard->physics);
}

Test(physics_staggered, a_tiles_outline_turns_with_its_picture) {
    /* The slope runs through the picture's centre, at 48 16, and faces up and to the left. */
    Yard *yard = yard_open_as(ORIENTATION_HEXAGONAL, "block = 32 32", "tiles a { row 0 = 0 2d }");
    Vector normal = direction_of_degrees(225 + 60);
    RayHit hit = physics_raycast(yard->physics, advance((Vector){48, 16}, normal, 50), (Vector){48, 30}, 1);
    cr_assert(hit.hit && dot(hit.normal, normal) > 0.9999);
    cr_assert(fabs(dot(subtract(hit.point, (Vector){48, 16}), normal)) < 0.01);
    physics_close(yard->physics);
}
