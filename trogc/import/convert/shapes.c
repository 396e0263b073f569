/* The editors' shapes as outlines, under any movement, turn, scale or projection. */
#include <math.h>

#include "base/limits.h"
#include "base/vector.h"
#include "formats/geometry/outline.h"
#include "trogc/import/convert/convert.h"

/* The sides of the polygon that stands for half of a round shape. */
#define HALF_TURN_STEPS 8
#define LINE_THICKNESS 1.0

Transform transform_move(Vector by) {
    return (Transform){.xx = 1, .yy = 1, .x = by.x, .y = by.y};
}

Transform transform_scale(Vector by) {
    return (Transform){.xx = by.x, .yy = by.y};
}

/* Rounded, so that every system's sine gives the same bytes. */
static Vector rounded_direction(double degrees) {
    Vector along = direction_of_degrees(degrees);
    return (Vector){round(along.x * 1e12) / 1e12, round(along.y * 1e12) / 1e12};
}

Transform transform_turn(double degrees) {
    Vector along = rounded_direction(degrees);
    return (Transform){.xx = along.x, .xy = -along.y, .yx = along.y, .yy = along.x};
}

Transform transform_to_ground(const Map *map) {
    double ratio = (double)map->block.height / map->block.width;
    return map->isometric ? (Transform){.xx = ratio, .xy = 1, .yx = -ratio, .yy = 1}
                          : transform_move((Vector){0, 0});
}

Transform transform_to_picture(const MapObject *shape, const MapPicture *picture) {
    Size grid = picture->tileset->isometric_grid;
    if (grid.width == 0) {
        return transform_then(transform_turn(shape->rotation), transform_move(shape->position));
    }
    /* The ground is one diamond at the picture's bottom-left, and a shape turns after it is projected. */
    double ratio = grid.width / 2.0 / grid.height;
    Transform project = {.xx = ratio, .xy = -ratio, .yx = 0.5, .yy = 0.5};
    Vector at = transformed(&project, shape->position);
    at = (Vector){at.x + grid.width / 2.0, at.y + picture->area.height - grid.height};
    return transform_then(transform_then(project, transform_turn(shape->rotation)), transform_move(at));
}

double tidy_number(double number) {
    return round(number * 1000) / 1000 + 0.0;
}

Box transform_bounds(Transform transform, Box box) {
    Vector centre = transformed(&transform, (Vector){box.x + box.width / 2, box.y + box.height / 2});
    double width = fabs(transform.xx * box.width) + fabs(transform.xy * box.height);
    double height = fabs(transform.yx * box.width) + fabs(transform.yy * box.height);
    return (Box){tidy_number(centre.x - width / 2), tidy_number(centre.y - height / 2), tidy_number(width),
                 tidy_number(height)};
}

static bool same_point(Vector first, Vector second) {
    return first.x == second.x && first.y == second.y;
}

static void add_corner(Arena *arena, VectorList *polygon, Transform transform, Vector point) {
    point = transformed(&transform, point);
    point = (Vector){tidy_number(point.x), tidy_number(point.y)};
    if (polygon->count > 0 &&
        (same_point(point, polygon->items[0]) || same_point(point, polygon->items[polygon->count - 1]))) {
        return;
    }
    Vector *added = LIST_PUSH(arena, polygon);
    if (added != NULL) {
        *added = point;
    }
}

/* A box with rounded corners: radii of 0 give a rectangle, and of half its size an ellipse. */
static void add_rounded_box(Arena *arena, VectorList *polygon, Transform transform, Box box, Vector radii) {
    for (int corner = 0; corner < 4; corner++) {
        Vector centre = {corner == 0 || corner == 3 ? box.x + box.width - radii.x : box.x + radii.x,
                         corner < 2 ? box.y + box.height - radii.y : box.y + radii.y};
        for (int step = 0; step <= HALF_TURN_STEPS / 2; step++) {
            Vector along = rounded_direction(corner * 90 + step * 180.0 / HALF_TURN_STEPS);
            add_corner(arena, polygon, transform,
                       (Vector){centre.x + along.x * radii.x, centre.y + along.y * radii.y});
        }
    }
}

static Box bounds_of(VectorList points) {
    Vector low = points.items[0];
    Vector high = low;
    for (size_t index = 1; index < points.count; index++) {
        low = (Vector){fmin(low.x, points.items[index].x), fmin(low.y, points.items[index].y)};
        high = (Vector){fmax(high.x, points.items[index].x), fmax(high.y, points.items[index].y)};
    }
    return (Box){low.x, low.y, tidy_number(high.x - low.x), tidy_number(high.y - low.y)};
}

/* Asks the compiler's own check, so that what is imported builds. */
static bool is_usable(Converter *converter, const Outline *outline) {
    if (outline->polygon.count < 3 || outline->polygon.count > TROG_MAX_POLYGON_POINTS) {
        return false;
    }
    DiagnosticSink silence = {0};
    Arena scratch = {.sink = &silence};
    ConvexPieceList pieces = {0};
    bool splits =
        outline_split(&scratch, outline, NULL, &pieces, &(Diagnostics){.sink = &silence, .code = CODE_B1});
    arena_free(&scratch);
    if (silence.system_refused) {
        diagnose_out_of_memory(converter->importer->diagnostics);
        importer_fail(converter->importer);
    }
    return splits;
}

static bool settle_polygon(Converter *converter, Span span, Outline *outline) {
    if (outline->polygon.count == 0 || is_usable(converter, outline)) {
        return outline->polygon.count > 0;
    }
    Box bounds = bounds_of(outline->polygon);
    importer_warn(
        converter->importer, &rule_import_changed, span,
        "the shape at line %u crosses itself, has no area or has over %d corners; its bounding box is used",
        span.line, TROG_MAX_POLYGON_POINTS);
    bounds.width = fmax(bounds.width, LINE_THICKNESS);
    bounds.height = fmax(bounds.height, LINE_THICKNESS);
    *outline = (Outline){.box = arena_copy(converter->importer->arena, &bounds, sizeof bounds)};
    return outline->box != NULL;
}

static bool is_closed(VectorList points) {
    return points.count > 3 && same_point(points.items[0], points.items[points.count - 1]);
}

bool convert_outline(Converter *converter, const MapObject *shape, Transform transform, Outline *outline) {
    Arena *arena = converter->importer->arena;
    *outline = (Outline){0};
    if (shape->form == FORM_POINT || (shape->form == FORM_POLYLINE && !is_closed(shape->points))) {
        return false;
    }
    if (shape->form >= FORM_POLYGON) {
        for (size_t index = 0; index < shape->points.count; index++) {
            add_corner(arena, &outline->polygon, transform, shape->points.items[index]);
        }
        return settle_polygon(converter, shape->span, outline);
    }
    Box box = {-shape->pivot.x * shape->size.x, -shape->pivot.y * shape->size.y, shape->size.x,
               shape->size.y};
    bool stays_upright = (fabs(transform.xy) < 1e-9 && fabs(transform.yx) < 1e-9) ||
                         (fabs(transform.xx) < 1e-9 && fabs(transform.yy) < 1e-9);
    Box bounds = transform_bounds(transform, box);
    if (stays_upright && shape->form != FORM_CAPSULE) {
        *(shape->form == FORM_ELLIPSE ? &outline->ellipse : &outline->box) =
            arena_copy(arena, &bounds, sizeof bounds);
        return !arena->failed && bounds.width > 0 && bounds.height > 0;
    }
    Vector radii = shape->form == FORM_RECTANGLE ? (Vector){0, 0} : (Vector){box.width / 2, box.height / 2};
    if (shape->form == FORM_CAPSULE) {
        radii.x = fmin(radii.x, radii.y);
        radii.y = radii.x;
    }
    add_rounded_box(arena, &outline->polygon, transform, box, radii);
    return settle_polygon(converter, shape->span, outline);
}

static bool add_shape(Converter *converter, const MapObject *shape, Transform transform, bool one_way,
                      ShapeList *shapes) {
    Outline outline;
    if (!convert_outline(converter, shape, transform, &outline)) {
        return false;
    }
    Shape *added = LIST_PUSH(converter->importer->arena, shapes);
    if (added != NULL) {
        *added = (Shape){.origin = importer_origin(converter->importer, shape->span),
                         .outline = outline,
                         .one_way = one_way};
    }
    return true;
}

void convert_shapes(Converter *converter, const MapObject *shape, Transform transform, bool one_way,
                    ShapeList *shapes) {
    if (add_shape(converter, shape, transform, one_way, shapes)) {
        return;
    }
    for (size_t index = 1; index < shape->points.count && importer_going(converter->importer); index++) {
        Vector from = shape->points.items[index - 1];
        Vector to = shape->points.items[index];
        bool is_steep = fabs(to.y - from.y) > fabs(to.x - from.x);
        Vector depth = {is_steep ? LINE_THICKNESS : 0, is_steep ? 0 : LINE_THICKNESS};
        Vector corners[] = {from, to, {to.x + depth.x, to.y + depth.y}, {from.x + depth.x, from.y + depth.y}};
        MapObject segment = {.span = shape->span, .form = FORM_POLYGON, .points = {corners, 4}};
        if (!same_point(from, to)) {
            add_shape(converter, &segment, transform, one_way, shapes);
        }
    }
}

static bool same_box(const Box *first, const Box *second) {
    if (first == NULL || second == NULL) {
        return first == second;
    }
    return first->x == second->x && first->y == second->y && first->width == second->width &&
           first->height == second->height;
}

bool outline_equal(const Outline *first, const Outline *second) {
    bool equal = same_box(first->box, second->box) && same_box(first->ellipse, second->ellipse) &&
                 first->polygon.count == second->polygon.count;
    for (size_t index = 0; equal && index < first->polygon.count; index++) {
        equal = same_point(first->polygon.items[index], second->polygon.items[index]);
    }
    return equal;
}
