#include "runtime/physics/walk_map.h"

#include <string.h>

#include "base/memory.h"

/* What it costs to cross a column or a row, whichever is longer. 12 and 17 are nearly as 1 and the root of 2.
 */
#define LINE_COST 12

static double hypotenuse(double first, double second) {
    return length_of((Vector){first, second});
}

static bool is_even(double size, double pitch) {
    return (int64_t)ceil(size / pitch) % 2 == 0;
}

static void lay_out_squares(WalkMap *map, const Grid *grid) {
    Size cells = map->world->scene->size;
    bool on_column_edges = cells.width > 1 && is_even(map->size.x, grid->pitch.x);
    bool on_row_edges = cells.height > 1 && is_even(map->size.y, grid->pitch.y);
    map->pitch = grid->pitch;
    map->origin =
        (Vector){grid->pitch.x * (on_column_edges ? 1 : 0.5), grid->pitch.y * (on_row_edges ? 1 : 0.5)};
    map->columns = cells.width - on_column_edges;
    map->rows = cells.height - on_row_edges;
}

static void lay_out_staggered(WalkMap *map, const Grid *grid) {
    Size cells = map->world->scene->size;
    bool shifts_rows = grid->shift.x > 0;
    map->pitch = subtract(grid->pitch, grid->shift);
    map->origin = scaled(grid->cell, 0.5);
    map->columns = cells.width * (shifts_rows ? 2 : 1);
    map->rows = cells.height * (shifts_rows ? 1 : 2);
    map->is_staggered = true;
    map->parity = grid_line_is_shifted(grid, 0);
}

/* Diamonds are joined across their corners too. Hexagons have an edge between the two that lie across the
 * shifted lines, so those are not. */
static void choose_directions(WalkMap *map, const Grid *grid) {
    static const int8_t ways[DIRECTION_COUNT][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                    {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    double longer = greater(map->pitch.x, map->pitch.y);
    map->column_cost = (int32_t)greater(floor(LINE_COST * map->pitch.x / longer + 0.5), 1);
    map->row_cost = (int32_t)greater(floor(LINE_COST * map->pitch.y / longer + 0.5), 1);
    int32_t diagonal_cost = (int32_t)floor(hypotenuse(map->column_cost, map->row_cost) + 0.5);
    bool lacks_vertical = grid->shift.x > 0 && 2 * grid->pitch.y > grid->cell.y;
    bool lacks_horizontal = grid->shift.y > 0 && 2 * grid->pitch.x > grid->cell.x;
    for (int index = 0; index < DIRECTION_COUNT; index++) {
        int32_t length = map->is_staggered && index % 2 == 0 ? 2 : 1;
        Direction *direction = &map->directions[index];
        direction->columns = ways[index][0] * length;
        direction->rows = ways[index][1] * length;
        direction->offset = direction->rows * (1 << map->row_shift) + direction->columns;
        if (index % 2 == 1) {
            direction->cost = diagonal_cost;
        } else if (direction->rows == 0) {
            direction->cost = lacks_horizontal ? 0 : length * map->column_cost;
        } else {
            direction->cost = lacks_vertical ? 0 : length * map->row_cost;
        }
    }
    map->column_cost = lacks_horizontal ? diagonal_cost : map->column_cost;
    map->row_cost = lacks_vertical ? diagonal_cost : map->row_cost;
}

bool walk_map_open(WalkMap *map, const Scenery *scenery, const World *world, int layer, Vector size) {
    *map = (WalkMap){
        scenery,          world, layer, size, .tile_changes = scene_data_tile_change_count(world->data),
        .first_island = 1};
    Grid grid = grid_of_scene(world->scene);
    if (is_zero(grid.shift)) {
        lay_out_squares(map, &grid);
    } else {
        lay_out_staggered(map, &grid);
    }
    while (1 << map->row_shift < map->columns) {
        map->row_shift++;
    }
    choose_directions(map, &grid);
    map->nodes = memory_allocate_zeroed(walk_map_node_count(map), sizeof *map->nodes);
    return map->nodes != NULL;
}

void walk_map_close(WalkMap *map) {
    memory_free(map->nodes);
    *map = (WalkMap){0};
}

static void visit_layers(const WalkMap *map, const SolidSearch *search) {
    if (map->layer != 0) {
        scenery_visit(map->scenery, map->layer, search);
    }
    for (size_t index = 0; map->layer == 0 && index < map->world->scene->layers.count; index++) {
        scenery_visit(map->scenery, map->world->scene->layers.items[index].number, search);
    }
}

static Bounds box_of_size(Vector size) {
    return (Bounds){-size.x / 2, -size.y / 2, size.x / 2, size.y / 2};
}

/* Straight slides of one box, to be tried against the same solids. */
typedef struct {
    Convex box;
    Vector starts[DIRECTION_COUNT];
    Vector motions[DIRECTION_COUNT];
    unsigned clear; /* a bit for each that nothing has blocked yet */
} Slides;

static void block_slides(void *context, const Solid *solid) {
    Slides *slides = context;
    if (solid->one_way || slides->clear == 0) {
        return;
    }
    Barrier barrier;
    barrier_between(&slides->box, &solid->piece, &barrier);
    for (unsigned left = slides->clear; left != 0; left &= left - 1) {
        int index = __builtin_ctz(left);
        Entry entry;
        if (barrier_pass(&barrier, slides->starts[index], slides->motions[index], &entry) != PASSAGE_CLEAR) {
            slides->clear &= ~(1U << index);
        }
    }
}

static void begin_slides(Slides *slides, Vector size) {
    slides->box.bounds = box_of_size(size);
    slides->box.count = 0;
    slides->clear = 0;
}

/* A step is always tried from the same end, so that rounding cannot make it go one way only. */
void walk_map_find_steps(WalkMap *map, int32_t node) {
    Slides slides;
    begin_slides(&slides, map->size);
    Vector position = walk_map_position(map, node);
    Bounds area = bounds_moved(slides.box.bounds, position);
    for (int index = 0; index < DIRECTION_COUNT; index++) {
        const Direction *direction = &map->directions[index];
        int32_t column = walk_map_column(map, node) + direction->columns;
        int32_t row = (node >> map->row_shift) + direction->rows;
        if (direction->cost > 0 && column >= 0 && column < map->columns && row >= 0 && row < map->rows) {
            Vector other = walk_map_position(map, node + direction->offset);
            bool is_forwards = index < DIRECTION_COUNT / 2;
            slides.starts[index] = is_forwards ? position : other;
            slides.motions[index] = is_forwards ? subtract(other, position) : subtract(position, other);
            slides.clear |= 1U << index;
            area = bounds_union(area, bounds_moved(slides.box.bounds, other));
        }
    }
    visit_layers(map,
                 &(SolidSearch){bounds_grown(area, -SKIN / 2), .visit = block_slides, .context = &slides});
    map->nodes[node].steps = (uint8_t)slides.clear;
    map->nodes[node].is_known = true;
}

/* In stretches that double, since most long ways are blocked early. */
bool walk_map_is_clear(const WalkMap *map, Vector size, Vector from, Vector target) {
    Slides slides;
    begin_slides(&slides, size);
    Vector motion = subtract(target, from);
    slides.starts[0] = from;
    slides.motions[0] = motion;
    slides.clear = 1;
    double first_stretch = 2 * (map->pitch.x + map->pitch.y) / greater(length_of(motion), SKIN);
    double searched = 0;
    while (searched < 1 && slides.clear) {
        double reach = lesser(2 * searched + first_stretch, 1);
        visit_layers(map, &(SolidSearch){bounds_moved(slides.box.bounds, advance(from, motion, searched)),
                                         scaled(motion, reach - searched), block_slides, &slides, NULL});
        searched = reach;
    }
    return slides.clear;
}

/* Of the nodes from which a step may come into the area. */
static void forget_steps(WalkMap *map, Bounds area) {
    Vector margin = advance(scaled(map->size, 0.5), map->pitch, 2);
    int32_t first_column =
        (int32_t)clamp((area.left - margin.x - map->origin.x) / map->pitch.x, 0, map->columns);
    int32_t end_column =
        (int32_t)clamp((area.right + margin.x - map->origin.x) / map->pitch.x + 1, 0, map->columns);
    int32_t first_row = (int32_t)clamp((area.top - margin.y - map->origin.y) / map->pitch.y, 0, map->rows);
    int32_t end_row =
        (int32_t)clamp((area.bottom + margin.y - map->origin.y) / map->pitch.y + 1, 0, map->rows);
    for (int32_t row = first_row; row < end_row; row++) {
        for (int32_t column = first_column; column < end_column; column++) {
            map->nodes[(row << map->row_shift) + column].is_known = false;
        }
    }
}

static const TileGrid *find_grid(const WalkMap *map, const Tiles *tiles) {
    for (int layer = map->layer ? map->layer : 1; layer <= (map->layer ? map->layer : TROG_MAX_LAYERS);
         layer++) {
        for (size_t index = 0; index < map->scenery->grids[layer].count; index++) {
            if (map->scenery->grids[layer].items[index].tiles == tiles) {
                return &map->scenery->grids[layer].items[index];
            }
        }
    }
    return NULL;
}

bool walk_map_take_changes(WalkMap *map) {
    uint64_t first = map->tile_changes;
    map->tile_changes = scene_data_tile_change_count(map->world->data);
    bool has_changed = false;
    for (uint64_t number = first; number < map->tile_changes; number++) {
        const TileChange *change = scene_data_tile_change(map->world->data, number);
        if (!change) {
            memset(map->nodes, 0, walk_map_node_count(map) * sizeof *map->nodes);
            return true;
        }
        const TileGrid *grid = find_grid(map, change->tiles);
        if (grid) {
            Vector corner = {change->column * grid->cells.pitch.x, change->row * grid->cells.pitch.y};
            forget_steps(map, bounds_moved(grid->reach, add(grid->cells.origin, corner)));
            has_changed = true;
        }
    }
    return has_changed;
}
