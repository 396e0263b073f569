#include "runtime/physics/scenery.h"

/* One piece of a layer's shape. */
typedef struct {
    IndexEntry entry;
    const Shape *shape;
    size_t piece;
} ShapePiece;

static bool place_piece(const Shape *shape, size_t index, Convex *piece) {
    static const Transform unchanged = {.xx = 1, .yy = 1};
    Figure figure = figure_of_outline(&shape->outline, shape->pieces);
    return figure_piece(&figure, index, &unchanged, piece);
}

static size_t count_pieces(const Shape *shape) {
    Figure figure = figure_of_outline(&shape->outline, shape->pieces);
    return figure_piece_count(&figure);
}

static bool add_shape(Scenery *scenery, Arena *arena, const Shape *shape, int layer) {
    ShapePiece *pieces = arena_allocate(arena, count_pieces(shape), sizeof *pieces);
    for (size_t index = 0; pieces && index < count_pieces(shape); index++) {
        Convex piece;
        pieces[index] = (ShapePiece){.shape = shape, .piece = index};
        if (place_piece(shape, index, &piece)) {
            spatial_index_place(&scenery->shapes, &pieces[index].entry, layer, piece.bounds);
        }
    }
    return pieces != NULL;
}

static bool add_layer(Scenery *scenery, Arena *arena, const World *world, const Layer *layer) {
    if (layer->number < 1 || layer->number > TROG_MAX_LAYERS) {
        return true;
    }
    for (size_t index = 0; index < layer->tiles.count; index++) {
        TileGrid grid;
        if (tile_grid_open(&grid, world, &layer->tiles.items[index]) &&
            !LIST_ADD(arena, &scenery->grids[layer->number], grid)) {
            return false;
        }
    }
    for (size_t index = 0; index < layer->shapes.count; index++) {
        if (!add_shape(scenery, arena, &layer->shapes.items[index], layer->number)) {
            return false;
        }
    }
    return true;
}

bool scenery_open(Scenery *scenery, Arena *arena, const World *world, const Diagnostics *diagnostics) {
    size_t piece_count = 0;
    for (size_t place = 0; place < world->scene->layers.count; place++) {
        const Layer *layer = &world->scene->layers.items[place];
        for (size_t index = 0; index < layer->shapes.count; index++) {
            piece_count += count_pieces(&layer->shapes.items[index]);
        }
        if (!spatial_index_reserve(&scenery->shapes, piece_count)) {
            return diagnose_out_of_memory(diagnostics);
        }
        if (!add_layer(scenery, arena, world, layer)) {
            return false;
        }
    }
    return true;
}

void scenery_close(Scenery *scenery) {
    spatial_index_free(&scenery->shapes);
}

static void visit_shape_piece(void *context, IndexEntry *entry) {
    const SolidSearch *search = context;
    const ShapePiece *found = (const ShapePiece *)entry;
    Solid solid;
    solid.entity = NULL;
    solid.one_way = found->shape->one_way;
    if (search->at) {
        *search->at = (PlacedCell){0};
    }
    if (place_piece(found->shape, found->piece, &solid.piece)) {
        search->visit(search->context, &solid);
    }
}

void scenery_visit(const Scenery *scenery, int layer, const SolidSearch *search) {
    if (layer < 1 || layer > TROG_MAX_LAYERS) {
        return;
    }
    for (size_t index = 0; index < scenery->grids[layer].count; index++) {
        tile_grid_visit(&scenery->grids[layer].items[index], search);
    }
    spatial_index_visit(&scenery->shapes, layer, bounds_swept(search->start, search->motion),
                        visit_shape_piece, (void *)search);
}
