/* A step's pairs, against a test of every body with every other. */
#include "base/strings.h"
#include "runtime/physics/internal.h"
#include "tests/runtime/physics/yard.h"

TestSuite(pairs_property, .init = mock_enter, .fini = mock_leave);

#define BODY_COUNT 500

static const char *random_groups(uint64_t *seed, const char *key, uint32_t group_count) {
    uint32_t first = random_below(seed, group_count);
    uint32_t second = random_below(seed, group_count);
    return random_below(seed, 3) == 0 ? ""
                                      : arena_format(scratch_arena(), "; %s = g%u g%u", key, first, second);
}

static const Collider *random_collider(uint64_t *seed, uint32_t group_count) {
    static const char *const outlines[] = {"box = -3 -5 8 8", "box = 0 0 20 3", "ellipse = 0 0 12 9",
                                           "polygon = 0 0 9 2 3 3 2 9"};
    const char *outline = outlines[random_below(seed, COUNT_OF(outlines))];
    const char *groups = random_groups(seed, "group", group_count);
    return yard_collider(
        arena_format(scratch_arena(), "%s%s%s", outline, groups, random_groups(seed, "meets", group_count)));
}

static bool admits(const Collider *collider, const Collider *other) {
    bool found = collider->meets.count == 0;
    for (size_t index = 0; index < 4 && !found && other->groups.count > 0; index++) {
        found = string_equal(collider->meets.items[index / 2], other->groups.items[index % 2]);
    }
    return found;
}

/* Piece by piece, as if it were no box. */
static Hull plain_hull(const Entity *entity) {
    Hull hull = hull_of_entity(entity);
    hull.is_box = false;
    return hull;
}

static bool should_meet(const Entity *one, const Entity *other, const Hull *hulls, const Vector *starts) {
    if (one->removed || other->removed || one->layer != other->layer ||
        !(one->hears_contacts || other->hears_contacts) || !admits(one->collider, other->collider) ||
        !admits(other->collider, one->collider)) {
        return false;
    }
    const Hull *own = &hulls[one->id - 1];
    const Hull *others = &hulls[other->id - 1];
    Vector start = starts[one->id - 1];
    Vector other_start = starts[other->id - 1];
    Vector relative =
        subtract(subtract(entity_position(one), start), subtract(entity_position(other), other_start));
    return hull_pass(own, entity_position(one), (Vector){0, 0}, others, entity_position(other)) ==
               PASSAGE_STARTS_INSIDE ||
           hull_pass(own, start, relative, others, other_start) == PASSAGE_ENTERS;
}

static void change(Yard *yard, Entity *entity, uint64_t *seed, uint32_t moving_percent) {
    double far = random_below(seed, 10) == 0 ? -9e7 : 0;
    double speed = random_below(seed, 100) < moving_percent ? 60 << random_below(seed, 8) : 0;
    entity->motion->x = far + random_between(seed, -150, 150);
    entity->motion->y = random_between(seed, -150, 150);
    entity->motion->vx = random_between(seed, -speed, speed);
    entity->motion->vy = random_between(seed, -speed, speed);
    entity->scale_x = random_below(seed, 30) == 0 ? 1 << random_below(seed, 12) : 1;
    entity->rotation = random_below(seed, 4) == 0 ? 15 * random_below(seed, 24) : 0;
    entity->layer = random_below(seed, 9) == 0 ? 2 : 1;
    entity->removed = random_below(seed, 12) == 0;
    check(physics_update_entity(yard->physics, entity), "%s", mock_records());
}

static size_t step_and_compare(Yard *yard) {
    static Hull hulls[BODY_COUNT];
    static Vector starts[BODY_COUNT];
    Entity **entities = yard->entities.items;
    for (size_t index = 0; index < BODY_COUNT; index++) {
        hulls[index] = plain_hull(entities[index]);
        starts[index] = entity_position(entities[index]);
    }
    yard_step(yard, 1);
    const Contact *contacts = yard->contacts.items;
    size_t place = 0;
    for (size_t first = 0; first < BODY_COUNT; first++) {
        for (size_t second = first + 1; second < BODY_COUNT; second++) {
            bool is_listed = place < yard->contacts.count && contacts[place].first == entities[first] &&
                             contacts[place].second == entities[second];
            check(is_listed == should_meet(entities[first], entities[second], hulls, starts),
                  "%zu and %zu: %d", first, second, is_listed);
            place += is_listed;
        }
    }
    check(place == yard->contacts.count, "%zu of %zu", place, yard->contacts.count);
    return place;
}

static void check_crowd(uint32_t group_count, uint32_t moving_percent) {
    Yard *yard = yard_open(WEIGHTLESS, "");
    uint64_t seed = group_count + moving_percent;
    for (int index = 0; index < BODY_COUNT; index++) {
        Entity *entity = yard_place(yard, random_collider(&seed, group_count), 0, 0);
        entity->hears_contacts = random_below(&seed, 2);
        change(yard, entity, &seed, moving_percent);
    }
    size_t pairs = 0;
    for (int step = 0; step < 16; step++) {
        pairs += step_and_compare(yard);
        for (int count = 0; count < 12; count++) {
            change(yard, yard->entities.items[random_below(&seed, BODY_COUNT)], &seed, moving_percent);
            yard->entities.items[random_below(&seed, BODY_COUNT)]->hears_contacts ^= true;
        }
        EntityList found;
        cr_assert(step % 3 != 0 || physics_overlap(yard->physics, (Box){0, 0, 9, 9}, 0, &found));
    }
    cr_assert_gt(pairs, 500);
    physics_close(yard->physics);
}

Test(pairs_property, where_most_move) {
    check_crowd(1, 90);
}

Test(pairs_property, where_most_rest) {
    check_crowd(2, 3);
}

Test(pairs_property, with_more_sorts_of_collider_than_there_are_filters) {
    check_crowd(9, 50);
}

/* The same body goes the general way as a polygon, and must end each step in the very same place. */
Test(pairs_property, a_box_moves_as_the_same_polygon_does) {
    Yard *yard = yard_open(PLATFORM, "tiles a { row 2 = 1 0 3 3 0 0 1 0 0 1; row 3 = 1 0 0 4 0 0 0 0 2 1; "
                                     "row 4 = 1 1h 1 0 1*6; row 6 = 1*10 }");
    yard->world.edition = 2027;
    yard_add(yard, "box = 0 0 30 9; body = static", 170, 100);
    Entity *box = yard_add(yard, "box = 0 0 12 20; body = dynamic", 0, 0);
    Entity *polygon = yard_add(yard, "polygon = 0 0 12 0 12 20 0 20; body = dynamic", 0, 0);
    uint64_t seed = 2;
    for (int step = 0; step < 20000; step++) {
        if (step % 200 == 0) {
            box->motion->x = polygon->motion->x = random_between(&seed, 30, 280);
            box->motion->y = polygon->motion->y = random_between(&seed, 0, 150);
        }
        if (step % 20 == 0) {
            box->motion->vx = polygon->motion->vx = random_between(&seed, -300, 300);
            box->motion->vy = polygon->motion->vy = random_below(&seed, 3) ? 0 : -250;
        }
        yard_step(yard, 1);
        check(box->motion->x == polygon->motion->x && box->motion->y == polygon->motion->y &&
                  box->on_ground == polygon->on_ground,
              "step %d", step);
    }
    physics_close(yard->physics);
}
