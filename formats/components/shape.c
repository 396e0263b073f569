/* The field tables of outlines and shapes. */
#include "formats/components/shape.h"

#include "formats/components/outline_fields.h"
#include "formats/fields/checks.h"
#include "formats/rules/text.h"

static bool check_points(const RecordCheck *check, Origin origin, const char *key, VectorList *points,
                         const char *need) {
    size_t count = points->count;
    if (count > TROG_MAX_POLYGON_POINTS) {
        points->count = 0;
        return diagnose(check->diagnostics, &rule_value_count, record_span(origin, key),
                        "'%s' has %zu points, and the limit is %d", key, count, TROG_MAX_POLYGON_POINTS);
    }
    if (count > 0 && need) {
        points->count = 0;
        return diagnose(check->diagnostics, &rule_value_count, record_span(origin, key),
                        "'%s' needs %s points, but has %zu", key, need, count);
    }
    return true;
}

bool check_outline(const RecordCheck *check, const RecordType *type, Origin origin, Outline *outline,
                   bool is_required) {
    static const char *const keys[] = {"box", "ellipse", "polygon", "curve"};
    const bool given[] = {outline->box, outline->ellipse, outline->polygon.count, outline->curve.count};
    const char *first = NULL;
    bool is_sound = true;
    for (size_t index = 0; index < COUNT_OF(keys); index++) {
        if (given[index] && first) {
            is_sound = report_conflict(check, origin, first, keys[index], "a block has one outline");
        } else if (given[index]) {
            first = keys[index];
        }
    }
    if (!first && is_required) {
        for (size_t index = 0; index < COUNT_OF(keys); index++) {
            if (key_may_have_failed(check, type, origin, keys[index])) {
                return false;
            }
        }
        Report report = {.rule = &rule_missing_key,
                         .span = text_key_span(origin),
                         .hint = "add a box, ellipse, polygon or curve"};
        return diagnose_report(check->diagnostics, &report, "this %s has no outline", type->name);
    }
    bool is_curve = outline->curve.count >= 4 && outline->curve.count % 3 == 1;
    is_sound = check_points(check, origin, "polygon", &outline->polygon,
                            outline->polygon.count < 3 ? "at least 3" : NULL) &&
               is_sound;
    return check_points(check, origin, "curve", &outline->curve, is_curve ? NULL : "4, 7, 10, ...") &&
           is_sound;
}

static bool check_piece(const RecordCheck *check, void *record) {
    (void)check;
    return ((const ConvexPiece *)record)->points.count >= 3;
}

static const Field piece_fields[] = {
    {FIELD(ConvexPiece, points, 1, "points", FIELD_POINTS), .flags = FIELD_REQUIRED,
     RANGE(-4.0 * TROG_MAX_COORDINATE, 4.0 * TROG_MAX_COORDINATE), .help = "Its corners."},
};

const RecordType piece_type = {RECORD_TYPE(ConvexPiece, "piece", piece_fields), .check = check_piece,
                               .help = "A convex part of an outline."};

static bool check_shape(const RecordCheck *check, void *record) {
    Shape *shape = record;
    return check_outline(check, &shape_type, shape->origin, &shape->outline, true);
}

static const Field shape_fields[] = {
    OUTLINE_FIELDS(Shape),
    {FIELD(Shape, one_way, 6, "one_way", FIELD_BOOLEAN), .help = ONE_WAY_HELP},
};

const RecordType shape_type = {RECORD_TYPE(Shape, "shape", shape_fields), .check = check_shape,
                               .help = "A solid, invisible part of a layer or a tile, with one outline."};

bool shapes_split(Arena *arena, ShapeList shapes, const Diagnostics *diagnostics) {
    bool sound = true;
    for (size_t index = 0; index < shapes.count; index++) {
        Shape *shape = &shapes.items[index];
        sound &= outline_split(arena, &shape->outline, shape->origin, &shape->pieces, diagnostics);
    }
    return sound;
}
