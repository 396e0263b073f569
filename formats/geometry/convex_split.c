/* A vertical line through each point cuts the plane into slabs, within which the edges lie one above another.
 * Each gap between two edges that is inside the polygon is a trapezoid, and trapezoids join from left to
 * right for as long as the result is convex. */
#include "formats/geometry/convex_split.h"

#include <stdlib.h>
#include <string.h>

#include "base/sort.h"
#include "formats/geometry/outline.h"

/* In pixels: above the rounding error at the largest coordinate, and far below anything visible. */
#define SLACK 1e-6

typedef struct {
    Vector left;
    Vector right;
    size_t index; /* in the polygon; breaks ties in sorting */
    int direction;
    /* Where it enters and leaves the current slab. */
    double entry_y;
    double exit_y;
} Edge;

/* A piece that may still grow to the right. */
typedef struct {
    VectorList top;
    VectorList bottom;
    const Edge *top_edge;
    const Edge *bottom_edge;
} Strip;

typedef LIST_OF(Strip *) StripList;

typedef struct {
    Arena *scratch;
    Edge *edges; /* by their left ends; without the vertical ones */
    size_t edge_count;
    size_t edges_entered;
    Edge **active; /* those that span the slab, from the top down */
    size_t active_count;
    Strip **open; /* the pieces that reach the slab's left side, from the top down */
    size_t open_count;
    size_t open_passed;
    Strip **reached; /* the same for its right side */
    StripList strips;
    double left;
    double right;
    int inside; /* the winding number of the inside, once any has been seen */
} Sweep;

static int compare_numbers(const void *first, const void *second) {
    double left = *(const double *)first;
    double right = *(const double *)second;
    return (left > right) - (left < right);
}

static int compare_edges(const void *first, const void *second) {
    const Edge *one = first;
    const Edge *other = second;
    int order = compare_numbers(&one->left.x, &other->left.x);
    return order ? order : (one->index > other->index) - (one->index < other->index);
}

static void collect_edges(Sweep *sweep, VectorList polygon) {
    for (size_t index = 0; index < polygon.count; index++) {
        Vector from = polygon.items[index];
        Vector next = polygon.items[(index + 1) % polygon.count];
        if (from.x < next.x) {
            sweep->edges[sweep->edge_count++] = (Edge){from, next, index, .direction = 1};
        } else if (from.x > next.x) {
            sweep->edges[sweep->edge_count++] = (Edge){next, from, index, .direction = -1};
        }
    }
    sort_stably(sweep->edges, sweep->edge_count, sizeof(Edge), compare_edges);
}

static double height_at(const Edge *edge, double x) {
    if (x == edge->right.x) {
        return edge->right.y;
    }
    return edge->left.y +
           (edge->right.y - edge->left.y) * (x - edge->left.x) / (edge->right.x - edge->left.x);
}

/* The order changes little from slab to slab, so insertion is quick. */
static void enter_slab(Sweep *sweep) {
    while (sweep->edges_entered < sweep->edge_count &&
           sweep->edges[sweep->edges_entered].left.x <= sweep->left) {
        sweep->active[sweep->active_count++] = &sweep->edges[sweep->edges_entered++];
    }
    size_t kept = 0;
    for (size_t index = 0; index < sweep->active_count; index++) {
        Edge *edge = sweep->active[index];
        if (edge->right.x <= sweep->left) {
            continue;
        }
        edge->entry_y = height_at(edge, sweep->left);
        edge->exit_y = height_at(edge, sweep->right);
        size_t place = kept++;
        for (; place > 0; place--) {
            Edge *above = sweep->active[place - 1];
            if (above->entry_y + above->exit_y <= edge->entry_y + edge->exit_y) {
                break;
            }
            sweep->active[place] = above;
        }
        sweep->active[place] = edge;
    }
    sweep->active_count = kept;
}

static Vector last_point(VectorList chain) {
    return chain.items[chain.count - 1];
}

/* Positive where `next` turns down the screen from `edge`; 0 where it runs straight on. */
static double turn_between(const Edge *edge, const Edge *next) {
    return (edge->right.x - edge->left.x) * (next->right.y - next->left.y) -
           (edge->right.y - edge->left.y) * (next->right.x - next->left.x);
}

/* The piece that ends on exactly the left side of the trapezoid and stays convex with it, or NULL. */
static Strip *find_strip_to_extend(Sweep *sweep, const Edge *top, const Edge *bottom) {
    while (sweep->open_passed < sweep->open_count &&
           last_point(sweep->open[sweep->open_passed]->bottom).y < bottom->entry_y) {
        sweep->open_passed++;
    }
    if (sweep->open_passed == sweep->open_count || top->entry_y >= bottom->entry_y) {
        return NULL;
    }
    Strip *strip = sweep->open[sweep->open_passed];
    if (last_point(strip->top).y != top->entry_y || last_point(strip->bottom).y != bottom->entry_y) {
        return NULL;
    }
    double top_turn = turn_between(strip->top_edge, top);
    double bottom_turn = turn_between(strip->bottom_edge, bottom);
    size_t points = strip->top.count + strip->bottom.count + (top_turn != 0) + (bottom_turn != 0);
    points -= strip->top.items[0].y >= strip->bottom.items[0].y;
    points -= top->exit_y >= bottom->exit_y;
    if (top_turn < 0 || bottom_turn > 0 || points > PIECE_MAX_POINTS) {
        return NULL;
    }
    sweep->open_passed++;
    return strip;
}

static bool extend_chain(Arena *scratch, VectorList *chain, Vector point, bool straight_on) {
    if (!straight_on && !LIST_PUSH(scratch, chain)) {
        return false;
    }
    chain->items[chain->count - 1] = point;
    return true;
}

static Strip *begin_strip(Sweep *sweep, const Edge *top, const Edge *bottom) {
    Strip *strip = arena_allocate(sweep->scratch, 1, sizeof *strip);
    if (!strip || !LIST_ADD(sweep->scratch, &sweep->strips, strip) ||
        !extend_chain(sweep->scratch, &strip->top, (Vector){sweep->left, top->entry_y}, false) ||
        !extend_chain(sweep->scratch, &strip->bottom, (Vector){sweep->left, bottom->entry_y}, false)) {
        return NULL;
    }
    return strip;
}

static Strip *add_trapezoid(Sweep *sweep, const Edge *top, const Edge *bottom) {
    Strip *strip = find_strip_to_extend(sweep, top, bottom);
    bool top_straight = strip && turn_between(strip->top_edge, top) == 0;
    bool bottom_straight = strip && turn_between(strip->bottom_edge, bottom) == 0;
    strip = strip ? strip : begin_strip(sweep, top, bottom);
    if (!strip ||
        !extend_chain(sweep->scratch, &strip->top, (Vector){sweep->right, top->exit_y}, top_straight) ||
        !extend_chain(sweep->scratch, &strip->bottom, (Vector){sweep->right, bottom->exit_y},
                      bottom_straight)) {
        return NULL;
    }
    strip->top_edge = top;
    strip->bottom_edge = bottom;
    return strip;
}

/* Edges that cross inside a slab change places. Those that cross on its side leave an area that is wound
 * twice or the other way. */
static SplitStatus fill_slab(Sweep *sweep) {
    size_t reached_count = 0;
    int winding = 0;
    sweep->open_passed = 0;
    for (size_t index = 0; index + 1 < sweep->active_count; index++) {
        const Edge *top = sweep->active[index];
        const Edge *bottom = sweep->active[index + 1];
        double entry_gap = bottom->entry_y - top->entry_y;
        double exit_gap = bottom->exit_y - top->exit_y;
        winding += top->direction;
        if (entry_gap < -SLACK || exit_gap < -SLACK) {
            return SPLIT_CROSSES_ITSELF;
        }
        if (winding == 0 || (entry_gap <= SLACK && exit_gap <= SLACK)) {
            continue;
        }
        if (abs(winding) > 1 || winding == -sweep->inside) {
            return SPLIT_CROSSES_ITSELF;
        }
        sweep->inside = winding;
        Strip *strip = add_trapezoid(sweep, top, bottom);
        if (!strip) {
            return SPLIT_NO_MEMORY;
        }
        sweep->reached[reached_count++] = strip;
    }
    memcpy(sweep->open, sweep->reached, reached_count * sizeof(Strip *));
    sweep->open_count = reached_count;
    return SPLIT_DONE;
}

static bool add_piece(Arena *arena, const Strip *strip, ConvexPieceList *pieces) {
    Vector points[PIECE_MAX_POINTS + 2];
    size_t count = strip->top.count;
    memcpy(points, strip->top.items, count * sizeof *points);
    /* A pointed end is in both chains. */
    size_t first = strip->bottom.items[0].y - points[0].y <= SLACK;
    size_t end = strip->bottom.count - (last_point(strip->bottom).y - points[count - 1].y <= SLACK);
    for (size_t index = end; index > first; index--) {
        points[count++] = strip->bottom.items[index - 1];
    }
    Vector *copy = arena_copy(arena, points, count * sizeof *points);
    return copy && LIST_ADD(arena, pieces, (ConvexPiece){{copy, count}});
}

SplitStatus convex_split(Arena *arena, Arena *scratch, VectorList polygon, ConvexPieceList *pieces) {
    Sweep sweep = {.scratch = scratch};
    double *cuts = arena_allocate(scratch, polygon.count, sizeof *cuts);
    sweep.edges = arena_allocate(scratch, polygon.count, sizeof(Edge));
    sweep.active = arena_allocate(scratch, polygon.count, sizeof(Edge *));
    sweep.open = arena_allocate(scratch, polygon.count, sizeof(Strip *));
    sweep.reached = arena_allocate(scratch, polygon.count, sizeof(Strip *));
    if (!cuts || !sweep.edges || !sweep.active || !sweep.open || !sweep.reached) {
        return SPLIT_NO_MEMORY;
    }
    collect_edges(&sweep, polygon);
    for (size_t index = 0; index < polygon.count; index++) {
        cuts[index] = polygon.items[index].x + 0.0; /* -0 becomes 0, or the sort could give either */
    }
    sort_stably(cuts, polygon.count, sizeof *cuts, compare_numbers);
    for (size_t index = 1; index < polygon.count; index++) {
        if (cuts[index] == cuts[index - 1]) {
            continue;
        }
        sweep.left = cuts[index - 1];
        sweep.right = cuts[index];
        enter_slab(&sweep);
        SplitStatus status = fill_slab(&sweep);
        if (status != SPLIT_DONE) {
            return status;
        }
    }
    for (size_t index = 0; index < sweep.strips.count; index++) {
        if (!add_piece(arena, sweep.strips.items[index], pieces)) {
            return SPLIT_NO_MEMORY;
        }
    }
    return SPLIT_DONE;
}
