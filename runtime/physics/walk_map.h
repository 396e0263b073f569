/* The graph in which paths are found: where a box of one size can go, on one layer.
 *
 * Its nodes are the centres of the scene's cells, or their corners for a box that is an even number of cells
 * wide. Two neighbours are joined by a *step* if the box can slide straight from one to the other. A node's
 * steps are worked out when a search first reaches it, and forgotten when a tile near it changes.
 *
 * Nodes lie on a lattice of columns and rows. That of a staggered scene is twice as fine as its cells along
 * one axis, and only every other point of it is a node, so a step is the same wherever it is taken. */
#ifndef RUNTIME_PHYSICS_WALK_MAP_H
#define RUNTIME_PHYSICS_WALK_MAP_H

#include "runtime/physics/scenery.h"

/* They go round clockwise, so the opposite of one is half their number away. */
#define DIRECTION_COUNT 8

typedef struct {
    uint32_t mark; /* this and the next two belong to path_search.c */
    uint16_t island;
    uint8_t arrival : 3;
    uint8_t is_known : 1;
    uint8_t steps; /* a bit for each direction, if it is known */
} WalkNode;

typedef struct {
    int32_t columns;
    int32_t rows;
    int32_t offset; /* between the nodes' numbers */
    int32_t cost;   /* 0 if the lattice has no such direction */
} Direction;

/* The most that one step costs. Costs are lengths, rounded. */
#define MAX_STEP_COST 24

typedef struct {
    const Scenery *scenery;
    const World *world;
    int layer; /* 0: all of them */
    Vector size;

    Vector origin;
    Vector pitch;
    int32_t columns;
    int32_t rows;
    int row_shift; /* a node's number is its row, shifted by this, plus its column */
    bool is_staggered;
    int parity; /* in that case, of column + row at a node */
    Direction directions[DIRECTION_COUNT];
    int32_t column_cost; /* at least, for each column that is crossed */
    int32_t row_cost;
    WalkNode *nodes;
    uint64_t tile_changes; /* that it has taken in */

    /* See path_search.c. */
    uint32_t last_mark;
    uint16_t first_island;
    uint16_t last_island;
} WalkMap;

/* False, with no report, if memory runs out. */
bool walk_map_open(WalkMap *map, const Scenery *scenery, const World *world, int layer, Vector size);
void walk_map_close(WalkMap *map); /* accepts one that is all zero */
/* Forgets what tiles that have been set may have changed. True if there were any. */
bool walk_map_take_changes(WalkMap *map);
void walk_map_find_steps(WalkMap *map, int32_t node);
/* Whether a box of any size can slide from one centre to another. */
bool walk_map_is_clear(const WalkMap *map, Vector size, Vector from, Vector target);

static inline size_t walk_map_node_count(const WalkMap *map) {
    return (size_t)map->rows << map->row_shift;
}

static inline int32_t walk_map_column(const WalkMap *map, int32_t node) {
    return node & ((1 << map->row_shift) - 1);
}

static inline Vector walk_map_position(const WalkMap *map, int32_t node) {
    return (Vector){map->origin.x + walk_map_column(map, node) * map->pitch.x,
                    map->origin.y + (node >> map->row_shift) * map->pitch.y};
}

static inline unsigned walk_map_steps(WalkMap *map, int32_t node) {
    if (!map->nodes[node].is_known) {
        walk_map_find_steps(map, node);
    }
    return map->nodes[node].steps;
}

#endif
