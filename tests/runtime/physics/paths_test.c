/* Paths, against a plain search of the cells and against bodies that follow them. */
#include "formats/schema/grid.h"
#include "runtime/physics/paths.h"
#include "tests/runtime/physics/yard.h"

TestSuite(paths, .init = mock_enter, .fini = mock_leave);

#define SIDE 20
#define SMALL "gravity = 0 0; size = 20 20"
#define FREE_TILES "tiles a { row 0 = 0 }"

static TileMap *tiles_of(const Yard *yard) {
    return scene_data_tiles(yard->world.data, &yard->scene.layers.items[0].tiles.items[0]);
}

static VectorList point_path(Yard *yard, Vector from, Vector target) {
    VectorList points;
    check(path_for_point(yard->physics, from, target, 1, &points), "%s", mock_records());
    return points;
}

static VectorList body_path(Yard *yard, const Entity *body, Vector target) {
    VectorList points;
    check(path_for_entity(yard->physics, body, target, &points), "%s", mock_records());
    return points;
}

static double length_of_path(Vector from, VectorList points) {
    double length = 0;
    for (size_t index = 0; index < points.count; from = points.items[index++]) {
        length += length_of(subtract(points.items[index], from));
    }
    return length;
}

static bool is_free(TileMap *map, GridPlace place) {
    return place.column >= 0 && place.column < SIDE && place.row >= 0 && place.row < SIDE &&
           tile_map_get(map, place.column, place.row) == 0;
}

static bool relax(double distances[SIDE][SIDE], const Grid *grid, GridPlace from, GridPlace next) {
    double distance = distances[from.row][from.column] +
                      length_of(subtract(grid_centre(grid, next), grid_centre(grid, from)));
    bool is_shorter = distance < distances[next.row][next.column];
    distances[next.row][next.column] = lesser(distance, distances[next.row][next.column]);
    return is_shorter;
}

/* A step crosses an edge, or a corner of four free cells. */
static bool relax_around(double distances[SIDE][SIDE], const Grid *grid, TileMap *map, GridPlace place) {
    GridPlace around[GRID_MOST_SIDES];
    size_t count = grid_neighbours(grid, place, around);
    bool changed = false;
    for (size_t side = 0; side < count; side++) {
        GridPlace other = around[(side + 1) % count];
        GridPlace across =
            grid_place_at(grid, subtract(add(grid_centre(grid, around[side]), grid_centre(grid, other)),
                                         grid_centre(grid, place)));
        bool is_open = tile_map_get(map, around[side].column, around[side].row) == 0 &&
                       tile_map_get(map, other.column, other.row) == 0;
        changed |= is_free(map, around[side]) && relax(distances, grid, place, around[side]);
        changed |= count == 4 && is_open && is_free(map, across) && relax(distances, grid, place, across);
    }
    return changed;
}

static void measure_distances(double distances[SIDE][SIDE], const Grid *grid, TileMap *map, GridPlace start) {
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        distances[cell / SIDE][cell % SIDE] = INFINITY;
    }
    distances[start.row][start.column] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            changed |= distances[cell / SIDE][cell % SIDE] < INFINITY &&
                       relax_around(distances, grid, map, (GridPlace){cell % SIDE, cell / SIDE});
        }
    }
}

static GridPlace random_place(uint64_t *seed) {
    int32_t column = (int32_t)random_below(seed, SIDE);
    return (GridPlace){column, (int32_t)random_below(seed, SIDE)};
}

static void change_cells(TileMap *map, uint64_t *seed, int count, uint32_t solid_percent) {
    for (int change = 0; change < count; change++) {
        GridPlace place = random_place(seed);
        check(tile_map_set(map, place.column, place.row, random_below(seed, 100) < solid_percent),
              "no change");
    }
}

static void check_against_reference(Yard *yard, Vector from, Vector target, double distance, int round) {
    VectorList points = point_path(yard, from, target);
    check((points.count > 0) == (distance < INFINITY), "round %d: %zu points for %g", round, points.count,
          distance);
    check(points.count == 0 || is_zero(subtract(points.items[points.count - 1], target)), "round %d", round);
    check(length_of_path(from, points) <= distance * 1.03, "round %d: %g for %g", round,
          length_of_path(from, points), distance);
    for (size_t index = 0; index < points.count; from = points.items[index++]) {
        check(!physics_raycast(yard->physics, from, points.items[index], 1).hit, "round %d", round);
    }
}

/* The map keeps changing, by a few cells or by more than are remembered. */
static void check_orientation(Orientation orientation, const char *keys) {
    Yard *yard = yard_open_as(orientation, arena_format(scratch_arena(), SMALL "; %s", keys), FREE_TILES);
    TileMap *map = tiles_of(yard);
    Grid grid = grid_of_scene(&yard->scene);
    uint64_t seed = 11;
    int found = 0;
    for (int round = 0; round < 60; round++) {
        change_cells(map, &seed, round % 20 == 0 ? 1200 : 12, orientation == ORIENTATION_HEXAGONAL ? 45 : 35);
        GridPlace start = random_place(&seed);
        cr_assert(tile_map_set(map, start.column, start.row, 0));
        double distances[SIDE][SIDE];
        measure_distances(distances, &grid, map, start);
        for (int trial = 0; trial < 25; trial++) {
            GridPlace goal = random_place(&seed);
            found += distances[goal.row][goal.column] < INFINITY;
            check_against_reference(yard, grid_centre(&grid, start), grid_centre(&grid, goal),
                                    distances[goal.row][goal.column], round);
        }
    }
    cr_assert(found > 300 && found < 1200, "%d", found);
    physics_close(yard->physics);
}

Test(paths, agree_with_a_plain_search_among_squares) {
    check_orientation(ORIENTATION_TOP_DOWN, "");
}

Test(paths, agree_with_a_plain_search_on_isometric_ground) {
    check_orientation(ORIENTATION_ISOMETRIC, "block = 64 32");
}

Test(paths, agree_with_a_plain_search_among_diamonds) {
    check_orientation(ORIENTATION_STAGGERED, "block = 64 32; stagger_index = even");
}

Test(paths, agree_with_a_plain_search_among_diamonds_in_columns) {
    check_orientation(ORIENTATION_STAGGERED, "block = 48 32; stagger_axis = x");
}

Test(paths, agree_with_a_plain_search_among_hexagons) {
    check_orientation(ORIENTATION_HEXAGONAL, "block = 28 32; hex_side = 16");
}

Test(paths, agree_with_a_plain_search_among_hexagons_in_columns) {
    check_orientation(ORIENTATION_HEXAGONAL,
                      "block = 32 28; hex_side = 16; stagger_axis = x; stagger_index = even");
}

/* Steers as the manual's chaser does. False if there is no way, or if it has arrived. */
static bool chase(Yard *yard, Entity *body, Vector target) {
    VectorList points = body_path(yard, body, target);
    Vector way = points.count > 0 ? subtract(points.items[0], entity_position(body)) : (Vector){0, 0};
    double seconds = greater(length_of(way) / 400, 1.0 / STEPS_PER_SECOND);
    body->motion->vx = way.x / seconds;
    body->motion->vy = way.y / seconds;
    yard_step(yard, 1);
    return points.count > 1 || length_of(way) > 1e-6;
}

Test(paths, a_body_of_any_size_arrives_and_nothing_stops_it) {
    Yard *yard =
        yard_open(SMALL, FREE_TILES
                  "\nshape { ellipse = 200 200 90 50 }\nshape { polygon = 400 90, 520 300, 410 130 }");
    uint64_t seed = 4;
    int arrivals = 0;
    for (int round = 0; round < 150; round++) {
        change_cells(tiles_of(yard), &seed, round == 0 ? 1200 : 9, 12);
        GridPlace slope = random_place(&seed);
        cr_assert(tile_map_set(tiles_of(yard), slope.column, slope.row, round % 2 ? 2 : 4));
        const char *outline = round % 3 ? "box" : "ellipse";
        uint32_t size = round % 5 ? 4 + random_below(&seed, 56) : 32;
        Entity *body = yard_add(
            yard, arena_format(scratch_arena(), "%s = 0 -5 %u %u; body = dynamic", outline, size, size),
            random_between(&seed, 40, 560), random_between(&seed, 40, 560));
        Vector target = {random_between(&seed, 40, 560), random_between(&seed, 40, 560)};
        yard_step(yard, 2);
        body->hears_hits = round % 3 != 0;
        VectorList points = body_path(yard, body, target);
        Vector end = points.count > 0 ? points.items[points.count - 1] : entity_position(body);
        arrivals += points.count > 1 && is_zero(subtract(end, target));
        for (int step = 0; chase(yard, body, target); step++) {
            check(physics_hits(yard->physics).count == 0, "round %d, step %d: it was stopped", round, step);
            check(step < 600, "round %d: it is at %g %g", round, body->motion->x, body->motion->y);
        }
        check(length_of(subtract(entity_position(body), end)) < 1e-5, "round %d", round);
        body->removed = true;
    }
    cr_assert_gt(arrivals, 30);
    physics_close(yard->physics);
}

Test(paths, a_wide_body_takes_the_wide_door) {
    Yard *yard = yard_open(SMALL, "tiles a { row 5 = 1 1 0 1*9 0 0 1*6 }");
    Vector target = {80, 400};
    VectorList points = body_path(yard, yard_add(yard, "box = -16 -16 32 32", 80, 80), target);
    cr_assert_eq(points.count, 1);
    points = body_path(yard, yard_add(yard, "box = -20 -20 40 40", 80, 80), target);
    double length = length_of_path((Vector){80, 80}, points);
    cr_assert(length > 2 * (416 - 80) && length < 900, "%g", length);
    cr_assert_eq(body_path(yard, yard_add(yard, "box = -33 -9 66 18", 80, 80), target).count, 0);
    physics_close(yard->physics);
}

Test(paths, a_body_that_does_not_fit_at_the_goal_ends_beside_it) {
    Yard *yard = yard_open(SMALL, "tiles a { row 5 = 1*20 }");
    VectorList points = body_path(yard, yard_add(yard, "box = -14 -14 28 28", 16, 16), (Vector){210, 158});
    cr_assert(points.count > 0 && points.items[points.count - 1].x == 208 &&
              points.items[points.count - 1].y == 144);
    cr_assert_eq(point_path(yard, (Vector){16, 16}, (Vector){210, 170}).count, 0);
    cr_assert_eq(point_path(yard, (Vector){16, 16}, (Vector){224, 170}).count, 0, "on a seam");
    physics_close(yard->physics);
}

Test(paths, a_thin_shape_blocks_and_a_one_way_tile_does_not) {
    Yard *yard = yard_open(SMALL, "tiles a { row 2 = 3*20 }\nshape { box = -9 319 500 1 }");
    Vector from = {16, 16};
    cr_assert_eq(point_path(yard, from, (Vector){16, 200}).count, 1);
    cr_assert_gt(length_of_path(from, point_path(yard, from, (Vector){16, 400})), 1000);
    cr_assert_gt(point_path(yard, (Vector){-1e9, -50}, (Vector){16, 1e9}).count, 0);
    physics_close(yard->physics);
}
