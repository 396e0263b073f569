/* Scan conversion. For each row, a shape lists where its edges cross the middle of the row, and in which
 * direction; the row is filled wherever the sum of the directions so far is not 0. A thick outline is many
 * convex pieces that each add 1 over their span, and so comes out as their union. */
#include "runtime/draw/shapes.h"

#include "base/sort.h"
#include "base/vector.h"

typedef struct {
    int32_t x;
    int32_t winding;
} Crossing;

typedef struct {
    DrawList *list;
    Colour colour;
    ARRAY_OF(Crossing) crossings; /* of the present row */
} Scan;

/* The first column whose centre is after `x`, within the clip. */
static int32_t column_at(const DrawList *list, double x) {
    return (int32_t)clamp(snap_to_pixel(x), list->clip.left, list->clip.right);
}

static int32_t row_at(const DrawList *list, double y) {
    return (int32_t)clamp(snap_to_pixel(y), list->clip.top, list->clip.bottom);
}

static void fill(DrawList *list, Clip box, Colour colour) {
    draw_list_add_patch(list, NULL, (Box){0}, (Patch){box, colour});
}

static void fill_span(DrawList *list, int32_t y, double from, double to, Colour colour) {
    fill(list, (Clip){column_at(list, from), y, column_at(list, to), y + 1}, colour);
}

void draw_rectangle(DrawList *list, Box box, Ink ink) {
    double left = snap_to_pixel(box.x);
    double top = snap_to_pixel(box.y);
    double width = snap_to_pixel(box.x + box.width) - left;
    double height = snap_to_pixel(box.y + box.height) - top;
    double edge = ink.width;
    if (edge == 0 || 2 * edge >= width || 2 * edge >= height) {
        draw_list_add_box(list, box, ink.colour);
        return;
    }
    draw_list_add_box(list, (Box){left, top, width, edge}, ink.colour);
    draw_list_add_box(list, (Box){left, top + height - edge, width, edge}, ink.colour);
    draw_list_add_box(list, (Box){left, top + edge, edge, height - 2 * edge}, ink.colour);
    draw_list_add_box(list, (Box){left + width - edge, top + edge, edge, height - 2 * edge}, ink.colour);
}

/* Of a circle, that far above or below its centre; 0 outside it. */
static double half_chord(double radius, double height) {
    return radius > fabs(height) ? sqrt(radius * radius - height * height) : 0;
}

/* The square around a circle is put on whole pixels, so that it keeps its shape as it moves. */
void draw_circle(DrawList *list, Vector centre, double radius, Ink ink) {
    radius = snap_to_pixel(2 * radius) / 2;
    centre = (Vector){snap_to_pixel(centre.x - radius) + radius, snap_to_pixel(centre.y - radius) + radius};
    double hole = ink.width > 0 ? radius - ink.width : 0;
    int32_t end = row_at(list, centre.y + radius);
    for (int32_t y = row_at(list, centre.y - radius); y < end; y++) {
        double outer = half_chord(radius, y + 0.5 - centre.y);
        double inner = half_chord(hole, y + 0.5 - centre.y);
        if (inner > 0) {
            fill_span(list, y, centre.x - outer, centre.x - inner, ink.colour);
            fill_span(list, y, centre.x + inner, centre.x + outer, ink.colour);
        } else {
            fill_span(list, y, centre.x - outer, centre.x + outer, ink.colour);
        }
    }
}

static void cross(Scan *scan, double x, int32_t winding) {
    scan->list->failed |= !ARRAY_PUSH(&scan->crossings, (Crossing){column_at(scan->list, x), winding});
}

static void cover(Scan *scan, double from, double to) {
    if (from < to) {
        cross(scan, from, 1);
        cross(scan, to, -1);
    }
}

static int compare_crossings(const void *first, const void *second) {
    return ((const Crossing *)first)->x - ((const Crossing *)second)->x;
}

static void fill_row(Scan *scan, int32_t y) {
    const Crossing *crossings = scan->crossings.items;
    sort_stably(scan->crossings.items, scan->crossings.count, sizeof(Crossing), compare_crossings);
    int32_t winding = 0;
    int32_t start = 0;
    for (size_t index = 0; index < scan->crossings.count; index++) {
        start = winding == 0 ? crossings[index].x : start;
        winding += crossings[index].winding;
        if (winding == 0) {
            fill(scan->list, (Clip){start, y, crossings[index].x, y + 1}, scan->colour);
        }
    }
    scan->crossings.count = 0;
}

static bool edge_crosses(Vector from, Vector to, double y) {
    return (from.y < y) != (to.y < y);
}

/* The same from either end, so that polygons that share an edge leave no seam. */
static double edge_x(Vector from, Vector to, double y) {
    Vector upper = from.y < to.y ? from : to;
    Vector lower = from.y < to.y ? to : from;
    return upper.x + (y - upper.y) * (lower.x - upper.x) / (lower.y - upper.y);
}

static Vector snapped(Vector point) {
    return (Vector){snap_to_pixel(point.x), snap_to_pixel(point.y)};
}

/* The pixels of Bresenham's line, between whole positions: one in each row if it is steep, and otherwise one
 * in each column. */
static void cover_thin_line(Scan *scan, Vector from, Vector to, double y) {
    double left = lesser(from.x, to.x);
    double right = greater(from.x, to.x);
    if (from.y == to.y) {
        cover(scan, left, right + 1);
    } else if (fabs(to.y - from.y) >= right - left) {
        double x = snap_to_pixel(edge_x(from, to, y));
        cover(scan, x, x + 1);
    } else {
        double above = ceil(edge_x(from, to, y - 0.5));
        double below = ceil(edge_x(from, to, y + 0.5));
        cover(scan, greater(lesser(above, below), left), lesser(greater(above, below), right + 1));
    }
}

/* A rectangle that ends half a pixel past each end, as a thin line does. */
static void cover_thick_line(Scan *scan, Vector from, Vector to, double width, double y) {
    Vector along = from.x == to.x && from.y == to.y ? (Vector){1, 0} : direction_of(subtract(to, from));
    Vector side = {-along.y * width / 2, along.x * width / 2};
    from = advance(from, along, -0.5);
    to = advance(to, along, 0.5);
    const Vector corners[] = {add(from, side), add(to, side), subtract(to, side), subtract(from, side)};
    double left = INFINITY;
    double right = -INFINITY;
    for (size_t index = 0; index < 4; index++) {
        if (edge_crosses(corners[index], corners[(index + 1) % 4], y)) {
            double x = edge_x(corners[index], corners[(index + 1) % 4], y);
            left = lesser(left, x);
            right = greater(right, x);
        }
    }
    cover(scan, left, right);
}

static void cover_line(Scan *scan, Vector from, Vector to, double width, bool joins, int32_t y) {
    from = snapped(from);
    to = snapped(to);
    double margin = width > 1 ? width : 0;
    if (y < lesser(from.y, to.y) - margin || y > greater(from.y, to.y) + margin) {
        return;
    }
    if (width == 1) {
        cover_thin_line(scan, from, to, y);
        return;
    }
    /* An odd width is centred on its pixel, and an even one on that pixel's top-left corner. */
    Vector middle = {fmod(width, 2) / 2, fmod(width, 2) / 2};
    from = add(from, middle);
    cover_thick_line(scan, from, add(to, middle), width, y + 0.5);
    double joint = joins ? half_chord(width / 2, y + 0.5 - from.y) : 0;
    cover(scan, from.x - joint, from.x + joint);
}

/* Takes that many edges, each from a point to the next. */
static void scan_edges(DrawList *list, const Vector *points, size_t count, size_t edges, Ink ink) {
    Bounds bounds = EMPTY_BOUNDS;
    for (size_t index = 0; index < count; index++) {
        bounds = bounds_with_point(bounds, points[index]);
    }
    bounds = bounds_grown(bounds, ink.width + 1);
    if (column_at(list, bounds.left) >= column_at(list, bounds.right)) {
        return;
    }
    Scan scan = {list, ink.colour, {0}};
    int32_t end = row_at(list, bounds.bottom);
    for (int32_t y = row_at(list, bounds.top); y < end; y++) {
        for (size_t index = 0; index < edges; index++) {
            Vector from = points[index];
            Vector to = points[index + 1 < count ? index + 1 : 0];
            if (ink.width > 0) {
                cover_line(&scan, from, to, ink.width, edges > 1, y);
            } else if (edge_crosses(from, to, y + 0.5)) {
                cross(&scan, edge_x(from, to, y + 0.5), from.y < to.y ? 1 : -1);
            }
        }
        fill_row(&scan, y);
    }
    ARRAY_FREE(&scan.crossings);
}

void draw_line(DrawList *list, Vector from, Vector to, Ink ink) {
    ink.width = greater(ink.width, 1);
    scan_edges(list, (const Vector[]){from, to}, 2, 1, ink);
}

void draw_polygon(DrawList *list, const Vector *points, size_t count, Ink ink) {
    scan_edges(list, points, count, count, ink);
}
