/* A* with a bucket queue. Costs are small integers and the estimate is consistent, so the totals that wait
 * lie close together, and fit a ring of buckets. A node with only one way on is not queued but passed
 * through, which is most of the work in a maze.
 *
 * A node's `mark` is its search's top mark less the cost of reaching it. Each search takes a range of marks
 * above all earlier ones, so a higher mark is better and nothing needs clearing.
 *
 * A search that fails has been round an *island*, whose nodes it then numbers. Later searches between that
 * island and any other node then fail at once. */
#include "runtime/physics/path_search.h"

#include <stdlib.h>

#include "base/memory.h"

#define BUCKET_COUNT 2048
#define MAX_CORRIDOR_STEPS 40
_Static_assert(2 * MAX_STEP_COST * MAX_CORRIDOR_STEPS < BUCKET_COUNT - 64, "the ring is too small");

/* After this many nodes a search tries the other way round, in case the goal is shut in. */
#define FIRST_BUDGET 32768

struct QueuedNode {
    int32_t node;
    uint32_t mark;
    uint32_t next; /* in its bucket; 0 at the end */
};

/* The cost of the way if nothing were in it. */
static inline uint32_t estimate(const WalkMap *map, int32_t node, int32_t goal) {
    int32_t columns = abs(walk_map_column(map, node) - walk_map_column(map, goal));
    int32_t rows = abs((node >> map->row_shift) - (goal >> map->row_shift));
    int32_t diagonal_saving = map->column_cost + map->row_cost - map->directions[1].cost;
    return (uint32_t)(columns * map->column_cost + rows * map->row_cost -
                      (columns < rows ? columns : rows) * diagonal_saving);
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

/* False if memory runs out. */
static bool number_island(WalkMap *map, SearchQueue *stack, int32_t start) {
    if (map->last_island == UINT16_MAX - 1) {
        for (size_t node = 0; node < walk_map_node_count(map); node++) {
            map->nodes[node].island = 0;
        }
        map->last_island = 0;
        map->first_island = 1;
    }
    uint16_t island = ++map->last_island;
    map->nodes[start].island = island;
    stack->items[0].node = start;
    for (stack->count = 1; stack->count > 0;) {
        int32_t node = stack->items[--stack->count].node;
        if (!ARRAY_RESERVE(stack, stack->count + DIRECTION_COUNT)) {
            return false;
        }
        for (unsigned steps = walk_map_steps(map, node); steps != 0; steps &= steps - 1) {
            int32_t next = node + map->directions[__builtin_ctz(steps)].offset;
            stack->items[stack->count].node = next;
            stack->count += map->nodes[next].island != island;
            map->nodes[next].island = island;
        }
    }
    return true;
}

static uint16_t island_of(const WalkMap *map, int32_t node) {
    return map->nodes[node].island >= map->first_island ? map->nodes[node].island : 0;
}

/* The queue's items by their totals, which are the cost so far and the estimate of the rest. Within a bucket
 * the last to come goes first, which favours the nodes that are furthest on. */
typedef struct {
    uint32_t firsts[BUCKET_COUNT]; /* 0 in an empty one */
    uint64_t filled[BUCKET_COUNT / 64];
    uint32_t word; /* of `filled`, where the least total is */
    size_t count;
} Ring;

static inline void ring_put(Ring *ring, SearchQueue *queue, uint32_t total, int32_t node, uint32_t mark) {
    uint32_t bucket = total % BUCKET_COUNT;
    uint64_t *word = &ring->filled[bucket / 64];
    queue->items[queue->count] = (struct QueuedNode){node, mark, ring->firsts[bucket]};
    ring->firsts[bucket] = (uint32_t)queue->count++;
    *word |= UINT64_C(1) << bucket % 64;
    ring->count++;
}

static inline struct QueuedNode ring_take(Ring *ring, const SearchQueue *queue) {
    while (ring->filled[ring->word] == 0) {
        ring->word = (ring->word + 1) % COUNT_OF(ring->filled);
    }
    int bit = __builtin_ctzll(ring->filled[ring->word]);
    uint32_t *first = &ring->firsts[ring->word * 64 + (uint32_t)bit];
    struct QueuedNode taken = queue->items[*first];
    *first = taken.next;
    ring->filled[ring->word] ^= (uint64_t)(taken.next == 0) << bit;
    ring->count--;
    return taken;
}

/* Takes a step from a node, and goes on for as long as there is no choice. False if that ends where there is
 * no way on, or on a node that has a better way already. */
static inline bool follow_corridor(WalkMap *map, struct QueuedNode *at, unsigned direction, int32_t goal) {
    for (int count = 1;; count++) {
        at->node += map->directions[direction].offset;
        at->mark -= (uint32_t)map->directions[direction].cost;
        WalkNode *node = &map->nodes[at->node];
        if (at->mark <= node->mark) {
            return false;
        }
        unsigned onwards = walk_map_steps(map, at->node) & ~(1U << (direction ^ DIRECTION_COUNT / 2));
        node->mark = at->mark;
        node->arrival = direction % DIRECTION_COUNT;
        if (at->node == goal || (onwards & (onwards - 1)) != 0 || count == MAX_CORRIDOR_STEPS) {
            return true;
        }
        if (onwards == 0) {
            return false;
        }
        direction = (unsigned)__builtin_ctz(onwards);
    }
}

static SearchResult search(WalkMap *map, SearchQueue *queue, int32_t start, int32_t goal, size_t budget) {
    if (!ARRAY_RESERVE(queue, 2)) {
        return SEARCH_OUT_OF_MEMORY;
    }
    uint32_t top_mark = take_marks(map);
    uint32_t first_total = estimate(map, start, goal);
    map->nodes[start].mark = top_mark;
    Ring ring = {.word = first_total % BUCKET_COUNT / 64};
    queue->count = 1;
    ring_put(&ring, queue, first_total, start, top_mark);
    while (ring.count > 0) {
        struct QueuedNode taken = ring_take(&ring, queue);
        if (taken.mark != map->nodes[taken.node].mark) {
            continue;
        }
        if (taken.node == goal || budget-- == 0) {
            return taken.node == goal ? SEARCH_FOUND : SEARCH_GAVE_UP;
        }
        if (!ARRAY_RESERVE(queue, queue->count + DIRECTION_COUNT)) {
            return SEARCH_OUT_OF_MEMORY;
        }
        for (unsigned steps = walk_map_steps(map, taken.node); steps != 0; steps &= steps - 1) {
            struct QueuedNode next = taken;
            if (follow_corridor(map, &next, (unsigned)__builtin_ctz(steps), goal)) {
                ring_put(&ring, queue, top_mark - next.mark + estimate(map, next.node, goal), next.node,
                         next.mark);
            }
        }
    }
    return number_island(map, queue, start) ? SEARCH_NO_WAY : SEARCH_OUT_OF_MEMORY;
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
