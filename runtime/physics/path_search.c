/* A* with a bucket queue. Costs are small integers and the estimate is consistent, so the totals that wait
 * lie within two steps' cost of each other, and fit a ring of buckets.
 *
 * A node's `mark` is its search's top mark less the cost of reaching it. Each search takes a range of marks
 * above all earlier ones, so a higher mark is better and nothing needs clearing.
 *
 * A search that fails has reached every node of an *island*, and numbers them. Later searches between that
 * island and any other node then fail at once. */
#include "runtime/physics/path_search.h"

#include <stdlib.h>

#define BUCKET_COUNT 64
_Static_assert(2 * MAX_STEP_COST < BUCKET_COUNT, "the ring is too small");

/* After this many nodes a search tries the other way round, in case the goal is shut in. */
#define FIRST_BUDGET 32768

struct QueuedNode {
    int32_t node;
    uint32_t mark;
    uint32_t next; /* in its bucket; 0 at the end */
};

/* The cost of the way if nothing were in it. */
typedef struct {
    int32_t column_cost;
    int32_t row_cost;
    int32_t diagonal_saving;
} Estimator;

static inline uint32_t estimate(Estimator estimator, int32_t columns, int32_t rows) {
    columns = abs(columns);
    rows = abs(rows);
    return (uint32_t)(columns * estimator.column_cost + rows * estimator.row_cost -
                      (columns < rows ? columns : rows) * estimator.diagonal_saving);
}

static uint32_t take_marks(WalkMap *map) {
    uint32_t range = (uint32_t)walk_map_node_count(map) * MAX_STEP_COST;
    if (map->last_mark > UINT32_MAX - range) {
        for (size_t node = 0; node < walk_map_node_count(map); node++) {
            map->nodes[node].mark = 0;
        }
        map->last_mark = 0;
    }
    map->last_mark += range;
    return map->last_mark;
}

void path_search_forget_islands(WalkMap *map) {
    map->first_island = map->last_island + 1;
}

static void number_island(WalkMap *map, const SearchQueue *queue) {
    if (map->last_island == UINT16_MAX - 1) {
        for (size_t node = 0; node < walk_map_node_count(map); node++) {
            map->nodes[node].island = 0;
        }
        map->last_island = 0;
        map->first_island = 1;
    }
    map->last_island++;
    for (size_t index = 1; index < queue->count; index++) {
        map->nodes[queue->items[index].node].island = map->last_island;
    }
}

static uint16_t island_of(const WalkMap *map, int32_t node) {
    return map->nodes[node].island >= map->first_island ? map->nodes[node].island : 0;
}

/* Within a bucket the last to come goes first, which favours the nodes that are furthest on. */
static SearchResult search(WalkMap *map, SearchQueue *queue, int32_t start, int32_t goal, size_t budget) {
    if (!ARRAY_RESERVE(queue, 2)) {
        return SEARCH_OUT_OF_MEMORY;
    }
    Estimator estimator = {map->column_cost, map->row_cost,
                           map->column_cost + map->row_cost - map->directions[1].cost};
    int32_t goal_column = walk_map_column(map, goal);
    int32_t goal_row = goal >> map->row_shift;
    WalkNode *nodes = map->nodes;
    nodes[start].mark = take_marks(map);
    queue->items[1] = (struct QueuedNode){start, nodes[start].mark, 0};
    queue->count = 2;
    uint32_t buckets[BUCKET_COUNT] = {1};
    uint64_t filled = 1; /* a bit for each bucket, from the present one on */
    uint32_t present = 0;
    while (filled != 0) {
        int passed = __builtin_ctzll(filled);
        present = (present + (uint32_t)passed) % BUCKET_COUNT;
        struct QueuedNode taken = queue->items[buckets[present]];
        buckets[present] = taken.next;
        filled = filled >> passed ^ (taken.next == 0);
        if (taken.mark != nodes[taken.node].mark) {
            continue;
        }
        if (taken.node == goal || budget-- == 0) {
            return taken.node == goal ? SEARCH_FOUND : SEARCH_GAVE_UP;
        }
        if (!ARRAY_RESERVE(queue, queue->count + DIRECTION_COUNT)) {
            return SEARCH_OUT_OF_MEMORY;
        }
        int32_t columns = walk_map_column(map, taken.node) - goal_column;
        int32_t rows = (taken.node >> map->row_shift) - goal_row;
        uint32_t remaining = estimate(estimator, columns, rows);
        for (unsigned steps = walk_map_steps(map, taken.node); steps != 0; steps &= steps - 1) {
            unsigned index = (unsigned)__builtin_ctz(steps);
            const Direction *direction = &map->directions[index];
            int32_t next = taken.node + direction->offset;
            uint32_t mark = taken.mark - (uint32_t)direction->cost;
            if (mark > nodes[next].mark) {
                nodes[next].mark = mark;
                nodes[next].arrival = index % DIRECTION_COUNT;
                uint32_t detour = (uint32_t)direction->cost - remaining +
                                  estimate(estimator, columns + direction->columns, rows + direction->rows);
                uint32_t *bucket = &buckets[(present + detour) % BUCKET_COUNT];
                queue->items[queue->count] = (struct QueuedNode){next, mark, *bucket};
                *bucket = (uint32_t)queue->count++;
                filled |= UINT64_C(1) << detour;
            }
        }
    }
    number_island(map, queue);
    return SEARCH_NO_WAY;
}

SearchResult path_search(WalkMap *map, SearchQueue *queue, int32_t start, int32_t goal) {
    if (island_of(map, start) != island_of(map, goal)) {
        return SEARCH_NO_WAY;
    }
    SearchResult result = search(map, queue, start, goal, FIRST_BUDGET);
    if (result == SEARCH_GAVE_UP) {
        result = search(map, queue, goal, start, FIRST_BUDGET);
        if (result == SEARCH_FOUND || result == SEARCH_GAVE_UP) {
            result = search(map, queue, start, goal, SIZE_MAX);
        }
    }
    return result;
}
