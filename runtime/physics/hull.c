/* An entity's collider as pieces, and pieces against pieces. */
#include "runtime/physics/internal.h"

static Figure figure_of_entity(const Entity *entity) {
    const Collider *collider = entity->collider;
    const Sprite *sprite = entity->sprite;
    if (collider->outline.box || collider->pieces.count > 0 || !sprite) {
        return figure_of_outline(&collider->outline, collider->pieces);
    }
    Box frame = {-sprite->pivot.x, -sprite->pivot.y, sprite->frame_size.width, sprite->frame_size.height};
    return (Figure){.is_box = true, .box = frame};
}

Hull hull_unmeasured(const Entity *entity) {
    Vector turn = direction_of_degrees(entity->rotation);
    return (Hull){.figure = figure_of_entity(entity),
                  .transform = {.xx = turn.x * entity->scale_x,
                                .xy = -turn.y * entity->scale_y,
                                .yx = turn.y * entity->scale_x,
                                .yy = turn.x * entity->scale_y}};
}

static void measure(Hull *hull) {
    Convex piece;
    hull->is_box =
        hull->figure.is_box && figure_piece(&hull->figure, 0, &hull->transform, &piece) && piece.count == 0;
    hull->bounds = hull->is_box ? piece.bounds : figure_bounds(&hull->figure, &hull->transform);
}

Hull hull_of_entity(const Entity *entity) {
    Hull hull = hull_unmeasured(entity);
    measure(&hull);
    return hull;
}

Hull hull_of_box(Box box) {
    Hull hull = {.figure = {.is_box = true, .box = box}, .transform = {.xx = 1, .yy = 1}};
    measure(&hull);
    return hull;
}

size_t hull_piece_count(const Hull *hull) {
    return hull->is_box ? 1 : figure_piece_count(&hull->figure);
}

bool hull_piece(const Hull *hull, size_t index, Convex *piece) {
    if (!hull->is_box) {
        return figure_piece(&hull->figure, index, &hull->transform, piece);
    }
    piece->bounds = hull->bounds;
    piece->count = 0;
    return true;
}

void hull_search(const Hull *hull, Vector position, Entity *entity, const SolidSearch *search) {
    bool one_way = entity && entity->collider->one_way;
    if (hull->is_box) {
        solid_search_box(search, bounds_moved(hull->bounds, position), entity, one_way);
        return;
    }
    Transform placed = hull->transform;
    placed.x = position.x;
    placed.y = position.y;
    solid_search_figure(search, &hull->figure, &placed, entity, one_way);
}

static void probe_solid(void *context, const Solid *solid) {
    const Probe *probe = context;
    Convex piece;
    Barrier barrier;
    for (size_t index = 0; index < hull_piece_count(probe->hull); index++) {
        if (hull_piece(probe->hull, index, &piece) &&
            bounds_meet(bounds_swept(bounds_moved(piece.bounds, probe->position), probe->motion),
                        solid->piece.bounds)) {
            barrier_between(&piece, &solid->piece, &barrier);
            probe->visit(probe->context, &barrier, solid);
        }
    }
}

SolidSearch probe_search(const Probe *probe) {
    return (SolidSearch){bounds_moved(probe->hull->bounds, probe->position), probe->motion, probe_solid,
                         (void *)probe, NULL};
}

typedef struct {
    Probe probe;
    Passage passage;
} Passing;

static void note_passage(void *context, const Barrier *barrier, const Solid *solid) {
    (void)solid;
    Passing *passing = context;
    Entry entry;
    Passage passage = barrier_pass(barrier, passing->probe.position, passing->probe.motion, &entry);
    passing->passage = passage > passing->passage ? passage : passing->passage;
}

Passage hull_pass(const Hull *moving, Vector position, Vector motion, const Hull *fixed,
                  Vector fixed_position) {
    Passing passing = {{moving, position, motion, note_passage, &passing}, PASSAGE_CLEAR};
    SolidSearch search = probe_search(&passing.probe);
    hull_search(fixed, fixed_position, NULL, &search);
    return passing.passage;
}
