/* The pairs of a step. Only bodies that changed are searched; an overlap of two that did not is kept. */

#include "base/sort.h"
#include "formats/rules/geometry.h"
#include "runtime/physics/internal.h"

static void refuse_crowd(Physics *physics, const Entity *example) {
    Diagnostics scope = physics->diagnostics;
    scope.object_id = example->id;
    physics->failed = true;
    diagnose_report(&scope,
                    &(Report){.rule = &rule_too_many_contacts,
                              .hint = "spread the objects out, or drop the colliders that nothing needs"},
                    "more than %d pairs of objects overlap at once, some near %.0f %.0f (in scene '%s')",
                    TROG_MAX_CONTACTS, example->motion->x, example->motion->y, physics->world->scene->name);
}

void contacts_add(Physics *physics, Body *one, Body *other, bool lasting) {
    if (physics->failed) {
        return;
    }
    if (physics->new_pairs.count + physics->pairs.count >= TROG_MAX_CONTACTS) {
        refuse_crowd(physics, one->entity);
        return;
    }
    bool in_order = one->entity->id < other->entity->id;
    Body *first = in_order ? one : other;
    Body *second = in_order ? other : one;
    PHYSICS_PUSH(physics, &physics->new_pairs,
                 (Pair){first, second, first->entity->id, second->entity->id, lasting});
}

/* A body, with what is needed to test it. */
typedef struct {
    Physics *physics;
    Body *body;
    const Vector *points;
    size_t point_count;
    bool has_hull;
    Hull hull;
} Traveller;

static void describe(Traveller *traveller, Physics *physics, Body *body) {
    const Path *path = path_of(physics, body);
    traveller->physics = physics;
    traveller->body = body;
    traveller->point_count = path ? path->point_count : 0;
    traveller->points = traveller->point_count > 0 ? &physics->points.items[path->first_point] : NULL;
    traveller->has_hull = false;
}

static const Hull *hull_of(Traveller *traveller) {
    if (!traveller->has_hull) {
        traveller->hull = hull_of_entity(traveller->body->entity);
        traveller->has_hull = true;
    }
    return &traveller->hull;
}

static Vector point_at(const Traveller *traveller, size_t index) {
    return index < traveller->point_count ? traveller->points[index]
                                          : entity_position(traveller->body->entity);
}

/* Whether two bodies that began apart met on the way. The second is taken to have moved evenly in a line. */
static bool met_on_the_way(Traveller *winding, Traveller *straight) {
    double length = 0;
    for (size_t index = 0; index < winding->point_count; index++) {
        length += length_of(subtract(point_at(winding, index + 1), point_at(winding, index)));
    }
    Vector other = point_at(straight, 0);
    Vector other_motion = displacement_of(straight->physics, straight->body);
    for (size_t index = 0; index < winding->point_count && length > 0; index++) {
        Vector motion = subtract(point_at(winding, index + 1), point_at(winding, index));
        Vector share = scaled(other_motion, length_of(motion) / length);
        Passage passage = hull_pass(hull_of(winding), point_at(winding, index), subtract(motion, share),
                                    hull_of(straight), other);
        if (passage != PASSAGE_CLEAR) {
            return passage == PASSAGE_ENTERS || index > 0;
        }
        other = add(other, share);
    }
    return false;
}

static void test_pair(Physics *physics, Body *changed, Body *body) {
    Traveller one;
    Traveller other;
    describe(&one, physics, changed);
    describe(&other, physics, body);
    if (hull_pass(hull_of(&one), entity_position(changed->entity), (Vector){0, 0}, hull_of(&other),
                  entity_position(body->entity)) == PASSAGE_STARTS_INSIDE) {
        contacts_add(physics, changed, body, true);
    } else if (one.point_count >= other.point_count ? met_on_the_way(&one, &other)
                                                    : met_on_the_way(&other, &one)) {
        contacts_add(physics, changed, body, false);
    }
}

static int compare_ids(int64_t first, int64_t second) {
    return (first > second) - (first < second);
}

static int compare_pairs(const void *first, const void *second) {
    const Pair *one = first;
    const Pair *other = second;
    return one->first_id != other->first_id ? compare_ids(one->first_id, other->first_id)
                                            : compare_ids(one->second_id, other->second_id);
}

static void forget_changed(Physics *physics) {
    size_t kept = 0;
    for (size_t index = 0; index < physics->pairs.count; index++) {
        Pair pair = physics->pairs.items[index];
        if (pair.lasting && !pair.first->changed && !pair.second->changed) {
            physics->pairs.items[kept++] = pair;
        }
    }
    physics->pairs.count = kept;
}

/* From the back, so that it needs no second array. */
static void merge_new_pairs(Physics *physics) {
    size_t old_left = physics->pairs.count;
    size_t new_left = physics->new_pairs.count;
    if (new_left == 0 || !PHYSICS_RESERVE(physics, &physics->pairs, old_left + new_left)) {
        return;
    }
    Pair *pairs = physics->pairs.items;
    Pair *added = physics->new_pairs.items;
    sort_stably(added, new_left, sizeof *added, compare_pairs);
    physics->pairs.count += new_left;
    while (new_left > 0) {
        Pair *place = &pairs[old_left + new_left - 1];
        bool take_old = old_left > 0 && compare_pairs(&pairs[old_left - 1], &added[new_left - 1]) > 0;
        *place = take_old ? pairs[--old_left] : added[--new_left];
    }
}

static void list_contacts(Physics *physics) {
    if (!PHYSICS_RESERVE(physics, &physics->contacts, physics->pairs.count)) {
        return;
    }
    for (size_t index = 0; index < physics->pairs.count; index++) {
        const Pair *pair = &physics->pairs.items[index];
        if (index == 0 || pair->first != pair[-1].first || pair->second != pair[-1].second) {
            physics->contacts.items[physics->contacts.count++] =
                (Contact){pair->first->entity, pair->second->entity};
        }
    }
}

void contacts_finish(Physics *physics) {
    forget_changed(physics);
    neighbours_visit(physics, test_pair);
    if (!physics->failed) {
        merge_new_pairs(physics);
        list_contacts(physics);
    }
}
