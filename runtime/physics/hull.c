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

Hull hull_of_entity(const Entity *entity) {
    Vector turn = direction_of_degrees(entity->rotation);
    Hull hull;
    hull.figure = figure_of_entity(entity);
    hull.transform = (Transform){.xx = turn.x * entity->scale_x,
                                 .xy = -turn.y * entity->scale_y,
                                 .yx = turn.y * entity->scale_x,
                                 .yy = turn.x * entity->scale_y};
    hull.bounds = figure_bounds(&hull.figure, &hull.transform);
    return hull;
}

Hull hull_of_box(Box box) {
    Hull hull = {.figure = {.is_box = true, .box = box}, .transform = {.xx = 1, .yy = 1}};
    hull.bounds = figure_bounds(&hull.figure, &hull.transform);
    return hull;
}

void hull_search(const Hull *hull, Vector position, Entity *entity, const SolidSearch *search) {
    Transform placed = hull->transform;
    placed.x = position.x;
    placed.y = position.y;
    solid_search_figure(search, &hull->figure, &placed, entity, entity && entity->collider->one_way);
}

static void probe_solid(void *context, const Solid *solid) {
    const Probe *probe = context;
    const Hull *hull = probe->hull;
    Convex piece;
    Barrier barrier;
    for (size_t index = 0; index < figure_piece_count(&hull->figure); index++) {
        if (figure_piece(&hull->figure, index, &hull->transform, &piece) &&
            bounds_meet(bounds_swept(bounds_moved(piece.bounds, probe->position), probe->motion),
                        solid->piece.bounds)) {
            barrier_between(&piece, &solid->piece, &barrier);
            probe->visit(probe->context, &barrier, solid);
        }
    }
}

SolidSearch probe_search(const Probe *probe) {
    return (SolidSearch){bounds_moved(probe->hull->bounds, probe->position), probe->motion, probe_solid,
                         (void *)probe};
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
