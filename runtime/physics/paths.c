/* Paths between any two points: the ends are joined to the nodes of a walk map, and the way between those is
 * cut down to its corners. */
#include "runtime/physics/paths.h"

#include "base/memory.h"
#include "runtime/physics/internal.h"
#include "runtime/physics/path_search.h"

/* One for each size and layer. The one that was used longest ago makes room. */
#define MAX_WALK_MAPS 16
/* How far from an end, in columns and rows, a node is looked for at most. */
#define MAX_END_REACH 8
/* A point is a box too large to slip between two solids that touch. It sets off a little way on, since it may
 * lie on a surface. */
#define POINT_SIZE ((Vector){4 * SKIN, 4 * SKIN})
#define POINT_LEAD (1.0 / 64)
#define NO_NODE (-1)

struct Paths {
    WalkMap maps[MAX_WALK_MAPS];
    uint64_t last_uses[MAX_WALK_MAPS];
    uint64_t uses;
    SearchQueue queue;
    ARRAY_OF(Vector) points;
};

/* Who is to go. Positions here are those of its centre. */
typedef struct {
    int layer;
    Vector size;
    Vector wide_size; /* what must be clear for it to leave the steps of the map */
    Vector centre;    /* from the point that the caller speaks of */
    bool is_point;    /* it goes right to the goal, even if its size does not fit there */
} Walker;

void paths_close(Paths *paths) {
    if (paths) {
        for (size_t index = 0; index < MAX_WALK_MAPS; index++) {
            walk_map_close(&paths->maps[index]);
        }
        ARRAY_FREE(&paths->queue);
        ARRAY_FREE(&paths->points);
        memory_free(paths);
    }
}

/* NULL if memory runs out. Sizes are rounded up to whole pixels, so that one that turns needs few maps. */
static WalkMap *map_for(Physics *physics, const Walker *walker) {
    Paths *paths = physics->paths;
    Vector size = {greater(ceil(walker->size.x - SKIN), 1), greater(ceil(walker->size.y - SKIN), 1)};
    size_t oldest = 0;
    for (size_t index = 0; index < MAX_WALK_MAPS; index++) {
        WalkMap *map = &paths->maps[index];
        if (map->nodes && map->layer == walker->layer && is_zero(subtract(map->size, size))) {
            paths->last_uses[index] = ++paths->uses;
            if (walk_map_take_changes(map)) {
                path_search_forget_islands(map);
            }
            return map;
        }
        oldest = paths->last_uses[index] < paths->last_uses[oldest] ? index : oldest;
    }
    WalkMap *map = &paths->maps[oldest];
    paths->last_uses[oldest] = ++paths->uses;
    walk_map_close(map);
    return walk_map_open(map, &physics->scenery, physics->world, walker->layer, size) ? map : NULL;
}

typedef struct {
    WalkMap *map;
    Vector size;
    double lead;
    Vector point;
    int32_t best;
    double best_distance; /* squared */
} NodeSearch;

static void try_node(NodeSearch *search, int32_t column, int32_t row) {
    WalkMap *map = search->map;
    if (column < 0 || column >= map->columns || row < 0 || row >= map->rows ||
        (map->is_staggered && (column + row) % 2 != map->parity)) {
        return;
    }
    int32_t node = (row << map->row_shift) + column;
    Vector way = subtract(walk_map_position(map, node), search->point);
    if (dot(way, way) < search->best_distance && walk_map_steps(map, node) != 0 &&
        walk_map_is_clear(map, search->size, advance(search->point, direction_of(way), search->lead),
                          walk_map_position(map, node))) {
        search->best = node;
        search->best_distance = dot(way, way);
    }
}

/* The nearest that has a step, and to which a box of that size can slide. */
static int32_t nearest_node(WalkMap *map, Vector size, double lead, Vector point) {
    NodeSearch search = {map, size, lead, point, NO_NODE, INFINITY};
    int32_t column = (int32_t)clamp((point.x - map->origin.x) / map->pitch.x + 0.5, 0, map->columns - 1);
    int32_t row = (int32_t)clamp((point.y - map->origin.y) / map->pitch.y + 0.5, 0, map->rows - 1);
    int32_t reach =
        (int32_t)lesser(2 + greater(map->size.x / map->pitch.x, map->size.y / map->pitch.y), MAX_END_REACH);
    try_node(&search, column, row);
    if (search.best != NO_NODE && !map->is_staggered) {
        return search.best;
    }
    for (int32_t down = -reach; down <= reach; down++) {
        for (int32_t across = -reach; across <= reach; across++) {
            try_node(&search, column + across, row + down);
        }
    }
    return search.best;
}

/* An end of the path. Where the walker does not fit, it is enough that a point can go from there to the node.
 */
typedef struct {
    Vector position;
    int32_t node;
    bool fits;
} End;

static End join_end(WalkMap *map, const Walker *walker, Vector position, bool is_start) {
    End end = {position, NO_NODE, false};
    if (walk_map_is_clear(map, walker->size, position, position)) {
        end.node = nearest_node(map, walker->size, 0, position);
        end.fits = end.node != NO_NODE;
        if (is_start && !walker->is_point) {
            return end; /* it may be shut in, behind an opening that only a point can pass */
        }
    }
    if (end.node == NO_NODE) {
        end.node = nearest_node(map, POINT_SIZE, POINT_LEAD, subtract(position, walker->centre));
    }
    if (end.node == NO_NODE && !is_zero(walker->centre)) {
        end.node = nearest_node(map, POINT_SIZE, POINT_LEAD, position);
    }
    return end;
}

/* Lists the corners of the way that a search has found, from the goal back to the start. */
static bool list_corners(Paths *paths, const WalkMap *map, int32_t start, int32_t goal) {
    unsigned leaving = DIRECTION_COUNT;
    for (int32_t node = goal; node != start; node -= map->directions[leaving].offset) {
        if (map->nodes[node].arrival != leaving &&
            !ARRAY_PUSH(&paths->points, walk_map_position(map, node))) {
            return false;
        }
        leaving = map->nodes[node].arrival;
    }
    return ARRAY_PUSH(&paths->points, walk_map_position(map, start));
}

static double sign_of(double value) {
    return fabs(value) < SKIN ? 0 : value / fabs(value);
}

/* The node beside an end may lie the wrong way, and a walker that asks again in each step would keep turning
 * back to it. So that corner moves on towards its neighbour: all the way, or else by one step. */
static void cut_corner(const WalkMap *map, const Walker *walker, Vector end, Vector *corner,
                       Vector neighbour) {
    Vector way = {sign_of(neighbour.x - corner->x), sign_of(neighbour.y - corner->y)};
    double length = map->is_staggered && way.x * way.y == 0 ? 2 : 1;
    Vector next = {corner->x + way.x * length * map->pitch.x, corner->y + way.y * length * map->pitch.y};
    if (is_zero(subtract(end, *corner)) || walk_map_is_clear(map, walker->wide_size, end, neighbour)) {
        *corner = neighbour;
    } else if (walk_map_is_clear(map, walker->size, end, next)) {
        *corner = next;
    }
}

/* Turns the list round, and leaves out the start and any point that repeats the one before it. */
static void finish_points(Paths *paths, const Walker *walker, Vector start) {
    Vector *points = paths->points.items;
    size_t count = paths->points.count;
    for (size_t index = 0; index < count / 2; index++) {
        Vector swapped = points[index];
        points[index] = points[count - 1 - index];
        points[count - 1 - index] = swapped;
    }
    paths->points.count = 0;
    Vector last = start;
    for (size_t index = 0; index < count; index++) {
        Vector point = points[index];
        if (!is_zero(subtract(point, last)) || (index + 1 == count && paths->points.count == 0)) {
            points[paths->points.count++] = subtract(point, walker->centre);
        }
        last = point;
    }
}

static bool can_go_straight(const WalkMap *map, const Walker *walker, Vector from, Vector target) {
    bool is_near = fabs(target.x - from.x) <= map->pitch.x && fabs(target.y - from.y) <= map->pitch.y;
    return walk_map_is_clear(map, is_near ? walker->size : walker->wide_size, from, target);
}

static SearchResult find_points(Paths *paths, WalkMap *map, const Walker *walker, Vector from,
                                Vector target) {
    Vector start_position = add(from, walker->centre);
    Vector goal_position = add(target, walker->centre);
    if (can_go_straight(map, walker, start_position, goal_position)) {
        return ARRAY_PUSH(&paths->points, target) ? SEARCH_FOUND : SEARCH_OUT_OF_MEMORY;
    }
    End start = join_end(map, walker, start_position, true);
    End goal = join_end(map, walker, goal_position, false);
    SearchResult result = start.node == NO_NODE || goal.node == NO_NODE
                              ? SEARCH_NO_WAY
                              : path_search(map, &paths->queue, start.node, goal.node);
    if (result != SEARCH_FOUND) {
        return result;
    }
    bool ends_at_goal = goal.fits || walker->is_point;
    if ((ends_at_goal && !ARRAY_PUSH(&paths->points, goal_position)) ||
        !list_corners(paths, map, start.node, goal.node)) {
        return SEARCH_OUT_OF_MEMORY;
    }
    Vector *corners = paths->points.items + ends_at_goal;
    size_t count = paths->points.count - ends_at_goal;
    if (count > 1) {
        cut_corner(map, walker, start_position, &corners[count - 1], corners[count - 2]);
    }
    if (count > 1 && goal.fits) {
        cut_corner(map, walker, goal_position, &corners[0], corners[1]);
    }
    finish_points(paths, walker, start_position);
    if (ends_at_goal) {
        paths->points.items[paths->points.count - 1] = target;
    }
    return SEARCH_FOUND;
}

static bool find_path(Physics *physics, const Walker *walker, Vector from, Vector target,
                      VectorList *points) {
    *points = (VectorList){0};
    if (!physics->paths) {
        physics->paths = memory_allocate_zeroed(1, sizeof *physics->paths);
    }
    Paths *paths = physics->paths;
    WalkMap *map = paths ? map_for(physics, walker) : NULL;
    if (!map) {
        return physics_run_out_of_memory(physics);
    }
    paths->points.count = 0;
    SearchResult result = find_points(paths, map, walker, from, target);
    if (result == SEARCH_FOUND) {
        *points = (VectorList){paths->points.items, paths->points.count};
    }
    return result != SEARCH_OUT_OF_MEMORY || physics_run_out_of_memory(physics);
}

/* Half a cell keeps a path clear of shapes, and still passes between two that are a cell and a half apart.
 * Hexagons may leave too narrow an opening for that. */
bool path_for_point(Physics *physics, Vector from, Vector target, int layer, VectorList *points) {
    Grid grid = grid_of_scene(physics->world->scene);
    Walker walker = {layer, scaled(grid.cell, 0.5), grid.cell, .is_point = true};
    if (!is_zero(grid.shift)) {
        walker.wide_size = walker.size;
        walker.size = (Vector){1, 1};
    }
    return find_path(physics, &walker, from, target, points);
}

bool path_for_entity(Physics *physics, const Entity *entity, Vector target, VectorList *points) {
    Bounds bounds = entity->collider ? hull_of_entity(entity).bounds : EMPTY_BOUNDS;
    if (bounds_are_empty(bounds)) {
        return path_for_point(physics, entity_position(entity), target, entity->layer, points);
    }
    Vector size = {bounds.right - bounds.left, bounds.bottom - bounds.top};
    Walker walker = {entity->layer, size, size, advance((Vector){bounds.left, bounds.top}, size, 0.5), false};
    return find_path(physics, &walker, entity_position(entity), target, points);
}
