#include "formats/geometry/outline.h"

#include <math.h>

#include "base/memory.h"
#include "formats/rules/geometry.h"
#include "tests/support/scratch.h"

TestSuite(outline, .init = scratch_enter, .fini = scratch_leave);

#define POINTS(...) \
    { (Vector[]){__VA_ARGS__}, sizeof((Vector[]){__VA_ARGS__}) / sizeof(Vector) }

static double side_of(Vector from, Vector target, Vector point) {
    return (target.x - from.x) * (point.y - from.y) - (target.y - from.y) * (point.x - from.x);
}

static Vector point_at(VectorList polygon, size_t index) {
    return polygon.items[index % polygon.count];
}

static int winding_at(VectorList polygon, Vector point) {
    int winding = 0;
    for (size_t index = 0; index < polygon.count; index++) {
        Vector from = point_at(polygon, index);
        Vector next = point_at(polygon, index + 1);
        winding += from.y <= point.y && next.y > point.y && side_of(from, next, point) > 0;
        winding -= from.y > point.y && next.y <= point.y && side_of(from, next, point) < 0;
    }
    return winding;
}

/* Also checks that every piece is convex, clockwise and small enough. */
static double area_of(ConvexPieceList pieces) {
    double area = 0;
    for (size_t piece = 0; piece < pieces.count; piece++) {
        VectorList points = pieces.items[piece].points;
        bool convex = points.count >= 3 && points.count <= PIECE_MAX_POINTS;
        for (size_t index = 0; index < points.count; index++) {
            convex &= side_of(points.items[index], point_at(points, index + 1), point_at(points, index + 2)) >
                      -1e-9;
            area += side_of(points.items[0], points.items[index], point_at(points, index + 1)) / 2;
        }
        if (!convex) {
            cr_assert_fail("piece %zu is not convex", piece);
        }
    }
    return area;
}

/* The rule that was broken, or NULL. */
static const Rule *split(Outline outline, ConvexPieceList *pieces) {
    DiagnosticList list;
    diagnostic_list_init(&list);
    Diagnostics scope = diagnostic_list_scope(&list, CODE_A2);
    const Rule *rule =
        outline_split(scratch_arena(), &outline, NULL, pieces, &scope) ? NULL : list.items[0].rule;
    diagnostic_list_free(&list);
    return rule;
}

static void assert_splits(Outline outline, size_t count, double area, double tolerance) {
    ConvexPieceList pieces;
    cr_assert_null(split(outline, &pieces));
    cr_assert_eq(pieces.count, count, "%zu pieces", pieces.count);
    cr_assert_float_eq(area_of(pieces), area, tolerance, "area %f", area_of(pieces));
}

Test(outline, splits_each_kind) {
    assert_splits((Outline){.box = &(Box){0, 0, 4, 4}}, 0, 0, 0);
    assert_splits(
        (Outline){.polygon = POINTS({0, 0}, {0, 0}, {0, 2}, {0, 4}, {2, 4}, {4, 4}, {4, 0}, {0, 0})}, 1, 16,
        0);
    assert_splits((Outline){.polygon = POINTS({0, 0}, {2, 0}, {2, 2}, {4, 2}, {4, 4}, {0, 4})}, 2, 12, 0);
    /* A frame, whose hole is reached along a cut. */
    assert_splits((Outline){.polygon = POINTS({0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4},
                                              {4, 2}, {2, 2})},
                  4, 32, 0);
    assert_splits((Outline){.ellipse = &(Box){1, 2, 40, 20}}, 1, M_PI * 200, 5);
    assert_splits((Outline){.ellipse = &(Box){0, 0, 400, 400}}, 3, M_PI * 40000, 300);
    assert_splits((Outline){.curve = POINTS({0, 30}, {10, 0}, {20, 0}, {30, 30})}, 1, 450, 6);
}

Test(outline, refuses_what_has_no_inside) {
    ConvexPieceList pieces;
    const Rule *crossing = &rule_self_crossing_outline;
    cr_assert_eq(split((Outline){.polygon = POINTS({0, 0}, {4, 4}, {4, 0}, {0, 4})}, &pieces), crossing);
    cr_assert_eq(split((Outline){.polygon = POINTS({0, 0}, {2, 2}, {4, 4}, {4, 0}, {2, 2}, {0, 4})}, &pieces),
                 crossing);
    cr_assert_eq(split((Outline){.curve = POINTS({0, 50}, {90, 0}, {-40, 0}, {50, 50})}, &pieces), crossing);
    cr_assert_eq(split((Outline){.polygon = POINTS({0, 0}, {0.1, 0.3}, {0.3, 0.9})}, &pieces),
                 &rule_empty_outline);
    cr_assert_eq(split((Outline){.curve = POINTS({0, 5}, {1, 5}, {2, 5}, {3, 5})}, &pieces),
                 &rule_empty_outline);
    cr_assert_eq(split((Outline){.ellipse = &(Box){0, 0, 0, 4}}, &pieces), &rule_empty_outline);
}

static bool edges_meet(VectorList polygon) {
    for (size_t first = 0; first < polygon.count; first++) {
        for (size_t second = first + 2; second < polygon.count - (first == 0); second++) {
            Vector ends[] = {point_at(polygon, first), point_at(polygon, first + 1),
                             point_at(polygon, second), point_at(polygon, second + 1)};
            if (side_of(ends[0], ends[1], ends[2]) * side_of(ends[0], ends[1], ends[3]) <= 0 &&
                side_of(ends[2], ends[3], ends[0]) * side_of(ends[2], ends[3], ends[1]) <= 0) {
                return true;
            }
        }
    }
    return false;
}

/* A coarse lattice makes repeated points, shared lines and touching edges common. */
Test(outline, pieces_cover_exactly_the_inside_of_random_polygons) {
    uint64_t seed = 1;
    size_t accepted = 0;
    for (int round = 0; round < 4000; round++) {
        Vector points[8];
        VectorList polygon = {points, 3 + random_below(&seed, 6)};
        double unit = round % 2 ? 1 : 0.7;
        for (size_t index = 0; index < polygon.count; index++) {
            points[index].x = random_below(&seed, 6) * unit;
            points[index].y = random_below(&seed, 6) * unit;
        }
        ConvexPieceList pieces;
        const Rule *rule = split((Outline){.polygon = polygon}, &pieces);
        if (rule) {
            cr_assert(unit != 1 || rule == &rule_empty_outline || edges_meet(polygon), "round %d", round);
            continue;
        }
        accepted++;
        bool agrees = area_of(pieces) > 0;
        for (int sample = 0; sample < 40; sample++) {
            Vector point = {random_below(&seed, 5000) / 1000.0 + 1e-4 * M_PI, 0};
            point.y = random_below(&seed, 5000) / 1000.0 + 1e-4 * M_E;
            int covering = 0;
            for (size_t piece = 0; piece < pieces.count; piece++) {
                covering += abs(winding_at(pieces.items[piece].points, point));
            }
            agrees &= covering == abs(winding_at(polygon, point));
        }
        cr_assert(agrees, "round %d", round);
    }
    cr_assert_gt(accepted, 1000);
}
