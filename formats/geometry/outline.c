#include "formats/geometry/outline.h"

#include <math.h>

#include "base/number.h"
#include "formats/fields/record.h"
#include "formats/geometry/convex_split.h"
#include "formats/geometry/flatten.h"
#include "formats/rules/geometry.h"

static const char *outline_key(const Outline *outline) {
    if (outline->ellipse) {
        return "ellipse";
    }
    return outline->polygon.count > 0 ? "polygon" : "curve";
}

static double side_of(Vector from, Vector target, Vector point) {
    return (target.x - from.x) * (point.y - from.y) - (target.y - from.y) * (point.x - from.x);
}

/* Finds no place where the outline passes through itself exactly at one of its points. */
static bool find_crossing(VectorList polygon, Vector *place) {
    for (size_t first = 0; first + 1 < polygon.count; first++) {
        Vector start = polygon.items[first];
        Vector end = polygon.items[first + 1];
        for (size_t second = first + 2; second < polygon.count; second++) {
            Vector from = polygon.items[second];
            Vector target = polygon.items[(second + 1) % polygon.count];
            double before = side_of(from, target, start);
            double after = side_of(from, target, end);
            if (before * after < 0 && side_of(start, end, from) * side_of(start, end, target) < 0) {
                double part = before / (before - after);
                *place = (Vector){start.x + (end.x - start.x) * part, start.y + (end.y - start.y) * part};
                return true;
            }
        }
    }
    return false;
}

static NumberText format_coordinate(double value) {
    return number_format(round(value * 10) / 10 + 0.0);
}

static bool report_crossing(const Outline *outline, VectorList polygon, Origin origin,
                            const Diagnostics *diagnostics) {
    const char *key = outline_key(outline);
    Report report = {.rule = &rule_self_crossing_outline, .span = record_span(origin, key)};
    report.hint =
        outline->polygon.count > 0
            ? "list the points in order around the edge, or split it into several shapes"
            : "a curve is solid down to its lowest point, so it may not loop or pass beneath its ends";
    Vector place;
    if (!find_crossing(polygon, &place)) {
        return diagnose_report(diagnostics, &report, "the %s crosses itself", key);
    }
    return diagnose_report(diagnostics, &report, "the %s crosses itself at %s %s", key,
                           format_coordinate(place.x).text, format_coordinate(place.y).text);
}

static bool report_no_area(const Outline *outline, Origin origin, const Diagnostics *diagnostics) {
    const char *key = outline_key(outline);
    Report report = {.rule = &rule_empty_outline, .span = record_span(origin, key)};
    if (outline->ellipse) {
        report.hint = "give it a width and a height above 0";
    } else if (outline->polygon.count > 0) {
        report.hint = "give it at least three points that are not on one line";
    } else {
        report.hint =
            "a curve takes 4, 7, 10... points and is solid down to its lowest; use a box for level ground";
    }
    return diagnose_report(diagnostics, &report, "the %s has no area", key);
}

/* Leaves the polygon empty for an outline that cannot enclose anything. */
static bool flatten(Arena *scratch, const Outline *outline, VectorList *polygon) {
    if (outline->ellipse) {
        Box bounds = *outline->ellipse;
        return !(bounds.width > 0 && bounds.height > 0) || flatten_ellipse(scratch, bounds, polygon);
    }
    if (outline->polygon.count > 0) {
        *polygon = outline->polygon;
        return true;
    }
    return outline->curve.count % 3 != 1 || flatten_curve(scratch, outline->curve, polygon);
}

bool outline_split(Arena *arena, const Outline *outline, Origin origin, ConvexPieceList *pieces,
                   const Diagnostics *diagnostics) {
    *pieces = (ConvexPieceList){0};
    if (outline->box || (!outline->ellipse && outline->polygon.count == 0 && outline->curve.count == 0)) {
        return true;
    }
    Arena scratch = {.sink = diagnostics->sink};
    VectorList polygon = {0};
    SplitStatus status = flatten(&scratch, outline, &polygon) ? SPLIT_DONE : SPLIT_NO_MEMORY;
    if (polygon.count >= 3) {
        status = convex_split(arena, &scratch, polygon, pieces);
    }
    if (status == SPLIT_CROSSES_ITSELF) {
        report_crossing(outline, polygon, origin, diagnostics);
    } else if (status == SPLIT_DONE && pieces->count == 0) {
        report_no_area(outline, origin, diagnostics);
    }
    arena_free(&scratch);
    return status == SPLIT_DONE && pieces->count > 0;
}
