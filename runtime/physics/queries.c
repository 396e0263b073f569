/* Boxes and rays that scripts ask about. */

#include "base/sort.h"
#include "runtime/physics/internal.h"

/* A ray is a box this small, just above and to the left of its line, so that it cannot slip along a seam. */
#define RAY_WIDTH (3 * SKIN)

static int first_layer(int layer) {
    return layer == 0 ? 1 : layer;
}

static int last_layer(int layer) {
    return layer == 0 ? TROG_MAX_LAYERS : layer;
}

static Entity *live_entity(const IndexEntry *entry) {
    Entity *entity = ((const Body *)entry)->entity;
    return entity->collider && !entity->removed ? entity : NULL;
}

static Vector within_reach(Vector point) {
    return (Vector){clamp(point.x, -2 * MAX_POSITION, 2 * MAX_POSITION),
                    clamp(point.y, -2 * MAX_POSITION, 2 * MAX_POSITION)};
}

typedef struct {
    Physics *physics;
    Hull hull;
    Vector position;
    const Entity *asker; /* or NULL */
} OverlapQuery;

static void test_overlap(void *context, IndexEntry *entry) {
    OverlapQuery *query = context;
    Entity *entity = live_entity(entry);
    if (!entity || entity == query->asker) {
        return;
    }
    Hull hull = hull_of_body(entity->body);
    if (hull_pass(&query->hull, query->position, (Vector){0, 0}, &hull, entity_position(entity)) !=
        PASSAGE_CLEAR) {
        PHYSICS_PUSH(query->physics, &query->physics->found, entity);
    }
}

static bool find_overlapping(OverlapQuery *query, int layer, EntityList *found) {
    Physics *physics = query->physics;
    Bounds bounds = bounds_moved(query->hull.bounds, query->position);
    physics_index_bodies(physics);
    physics->found.count = 0;
    for (int number = first_layer(layer); number <= last_layer(layer) && !bounds_are_empty(bounds);
         number++) {
        physics_visit_bodies(physics, number, bounds, test_overlap, query);
    }
    sort_stably(physics->found.items, physics->found.count, sizeof(Entity *), entity_compare_ids);
    *found = (EntityList){physics->found.items, physics->found.count};
    return !physics->failed;
}

bool physics_overlap_entity(Physics *physics, const Entity *entity, EntityList *found) {
    if (!entity->body) {
        *found = (EntityList){0};
        return !physics->failed;
    }
    OverlapQuery query = {physics, hull_of_entity(entity), entity_position(entity), entity};
    return find_overlapping(&query, entity->layer, found);
}

bool physics_overlap(Physics *physics, Box box, int layer, EntityList *found) {
    Vector far = {box.x + box.width, box.y + box.height};
    Bounds bounds = bounds_with_point(bounds_with_point(EMPTY_BOUNDS, within_reach((Vector){box.x, box.y})),
                                      within_reach(far));
    /* A box without width or height is a line or a point. */
    OverlapQuery query = {
        physics,
        .hull = hull_of_box((Box){bounds.left, bounds.top, greater(bounds.right - bounds.left, RAY_WIDTH),
                                  greater(bounds.bottom - bounds.top, RAY_WIDTH)})};
    return find_overlapping(&query, layer, found);
}

typedef struct {
    const Physics *physics;
    Vector from;
    Vector motion;
    SolidSearch search;
    double time;
    RayHit hit;
} Ray;

/* At one distance an object comes before scenery, and a lower id before a higher. */
static bool is_nearer(const Ray *ray, double time, const Entity *entity) {
    if (!ray->hit.hit || time != ray->time) {
        return !ray->hit.hit || time < ray->time;
    }
    return entity && (!ray->hit.entity || entity->id < ray->hit.entity->id);
}

static void cast_at_barrier(void *context, const Barrier *barrier, const Solid *solid) {
    Ray *ray = context;
    Entry entry = {0};
    Passage passage = barrier_pass(barrier, ray->from, ray->motion, &entry);
    if (passage == PASSAGE_CLEAR || !is_nearer(ray, entry.time, solid->entity) ||
        (solid->one_way && !stops_one_way(ray->physics, entry.plane.normal))) {
        return;
    }
    Vector point = ray->from;
    Vector normal = direction_of(scaled(ray->motion, -1));
    if (passage == PASSAGE_ENTERS) {
        normal = entry.plane.normal;
        entry.plane.offset -= RAY_WIDTH * (greater(normal.x, 0) + greater(normal.y, 0));
        point = plane_project(
            entry.plane, advance(ray->from, ray->motion, plane_time(entry.plane, ray->from, ray->motion)));
    }
    ray->time = entry.time;
    ray->hit = (RayHit){true, solid->entity, point, add(normal, (Vector){0, 0})};
}

static void cast_at_body(void *context, IndexEntry *entry) {
    const Ray *ray = context;
    Entity *entity = live_entity(entry);
    if (!entity) {
        return;
    }
    /* The edge counts as holding the start, since an object's origin is often on it. */
    Hull start = hull_of_box((Box){-RAY_WIDTH, -RAY_WIDTH, 2 * RAY_WIDTH, 2 * RAY_WIDTH});
    Hull hull = hull_of_body(entity->body);
    if (hull_pass(&start, ray->from, (Vector){0, 0}, &hull, entity_position(entity)) == PASSAGE_CLEAR) {
        hull_search(&hull, entity_position(entity), entity, &ray->search);
    }
}

RayHit physics_raycast(Physics *physics, Vector from, Vector target, int layer) {
    Ray ray = {physics, .from = within_reach(from)};
    ray.motion = subtract(within_reach(target), ray.from);
    Hull tip = hull_of_box((Box){-RAY_WIDTH, -RAY_WIDTH, RAY_WIDTH, RAY_WIDTH});
    physics_index_bodies(physics);
    double searched = 0;
    while (searched < 1 && !(ray.hit.hit && ray.time <= searched)) {
        double reach = next_stretch(ray.motion, searched);
        Probe probe = {&tip, advance(ray.from, ray.motion, searched), scaled(ray.motion, reach - searched),
                       cast_at_barrier, &ray};
        ray.search = probe_search(&probe);
        for (int number = first_layer(layer); number <= last_layer(layer); number++) {
            scenery_visit(&physics->scenery, number, &ray.search);
            physics_visit_bodies(physics, number, bounds_swept(ray.search.start, probe.motion), cast_at_body,
                                 &ray);
        }
        searched = reach;
    }
    return ray.hit;
}
