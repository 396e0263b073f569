/* Which pairs a step lists, and what queries find. */
#include "tests/runtime/physics/yard.h"

TestSuite(contacts, .init = mock_enter, .fini = mock_leave);

Test(contacts, a_fast_body_meets_each_sensor_on_its_way_once) {
    Yard *yard = yard_open(WEIGHTLESS, "shape { box = 500 -50 1 100 }");
    Entity *coin = yard_add(yard, "ellipse = 0 0 4 4", 200, 10);
    yard_add(yard, "box = 0 0 4 4", 200, 30);
    yard_add(yard, "box = 0 0 4 4", 600, 10);
    Entity *hero = yard_add(yard, HERO, 0, 0);
    hero->motion->vx = 1e6;
    yard_step(yard, 1);
    cr_assert(yard->contacts.count == 1 && yard->contacts.items[0].first == coin &&
              yard->contacts.items[0].second == hero);
    yard_step(yard, 1);
    cr_assert_eq(yard->contacts.count, 0);
    physics_close(yard->physics);
}

Test(contacts, bullets_meet_head_on_but_not_in_file) {
    Yard *yard = yard_open(WEIGHTLESS, "");
    yard_add(yard, "box = 0 0 2 2", 0, 0)->motion->vx = 9000;
    yard_add(yard, "box = 0 0 2 2", 100, 0)->motion->vx = -9000;
    yard_add(yard, "box = 0 0 2 2", 0, 50)->motion->vx = 9000;
    yard_add(yard, "box = 0 0 2 2", 100, 50)->motion->vx = 9000;
    yard_step(yard, 1);
    cr_assert(yard->contacts.count == 1 && yard->contacts.items[0].second->id == 2);
    physics_close(yard->physics);
}

Test(contacts, colliders_are_scaled_then_rotated) {
    Yard *yard = yard_open(WEIGHTLESS, "");
    Entity *hook = yard_add(yard, "polygon = 0 0, 20 0, 20 10, 18 10, 18 2, 0 2", 100, 100);
    hook->scale_x = -2;
    hook->rotation = 90;
    cr_assert(physics_update_entity(yard->physics, hook));
    EntityList found;
    cr_assert(physics_overlap(yard->physics, (Box){91, 61, 0, 0}, 0, &found) && found.count == 1);
    cr_assert(physics_overlap(yard->physics, (Box){97, 99, -6, -30}, 1, &found) && found.count == 0);
    physics_close(yard->physics);
}

static Box box_of(const Entity *entity) {
    return (Box){entity->motion->x, entity->motion->y, entity->scale_x, entity->scale_y};
}

static bool overlaps(const Entity *entity, Box box, int layer) {
    return !entity->removed && entity->layer == layer && entity->motion->x < box.x + box.width &&
           box.x < entity->motion->x + entity->scale_x && entity->motion->y < box.y + box.height &&
           box.y < entity->motion->y + entity->scale_y;
}

static void scatter(Entity *entity, uint64_t *seed) {
    double far = random_below(seed, 4) == 0 ? 9e7 : 0;
    uint32_t largest = 4U << random_below(seed, random_below(seed, 20) == 0 ? 26 : 6);
    entity->motion->x = far + random_below(seed, 600) - 300;
    entity->motion->y = random_below(seed, 600) - 300.0 - far;
    entity->scale_x = 1 + random_below(seed, largest);
    entity->scale_y = 1 + random_below(seed, largest);
    entity->layer = (uint8_t)(1 + random_below(seed, 2));
    entity->removed = random_below(seed, 8) == 0;
}

static void assert_contacts_match_brute_force(const Yard *yard) {
    size_t place = 0;
    for (size_t first = 0; first < yard->entities.count; first++) {
        const Entity *one = yard->entities.items[first];
        for (size_t second = first + 1; second < yard->entities.count && !one->removed; second++) {
            const Entity *other = yard->entities.items[second];
            if (overlaps(other, box_of(one), one->layer)) {
                check(place < yard->contacts.count && yard->contacts.items[place].first == one &&
                          yard->contacts.items[place].second == other,
                      "no contact of %zu and %zu", first, second);
                place++;
            }
        }
    }
    cr_assert_eq(place, yard->contacts.count);
}

Test(contacts, the_index_agrees_with_brute_force) {
    Yard *yard = yard_open(WEIGHTLESS, "");
    const Collider *unit = yard_collider("box = 0 0 1 1");
    uint64_t seed = 5;
    for (int step = 0; step < 150; step++) {
        for (int change = 0; change < 3; change++) {
            scatter(yard_place(yard, unit, 0, 0), &seed);
            Entity *entity = yard->entities.items[random_below(&seed, (uint32_t)yard->entities.count)];
            scatter(entity, &seed);
            cr_assert(physics_update_entity(yard->physics, entity));
            yard->entities.items[random_below(&seed, (uint32_t)yard->entities.count)]->motion->x += 40;
        }
        yard_step(yard, 1);
        assert_contacts_match_brute_force(yard);
        Entity area = {.motion = &(Motion){.owner = &area}};
        scatter(&area, &seed);
        EntityList found;
        cr_assert(physics_overlap(yard->physics, box_of(&area), area.layer, &found));
        size_t place = 0;
        for (size_t index = 0; index < yard->entities.count; index++) {
            if (overlaps(yard->entities.items[index], box_of(&area), area.layer)) {
                check(place < found.count && found.items[place++] == yard->entities.items[index], "step %d",
                      step);
            }
        }
        cr_assert_eq(place, found.count);
    }
    physics_close(yard->physics);
}

Test(contacts, a_crowd_that_changes_all_at_once_agrees_with_brute_force) {
    Yard *yard = yard_open(WEIGHTLESS, "");
    const Collider *unit = yard_collider("box = 0 0 1 1");
    uint64_t seed = 9;
    for (int step = 0; step < 3; step++) {
        for (int added = 0; added < 1300; added++) {
            yard_place(yard, unit, 0, 0);
        }
        for (size_t index = 0; index < yard->entities.count; index += 1 + (step == 2)) {
            Entity *entity = yard->entities.items[index];
            scatter(entity, &seed);
            entity->motion->x *= 8;
            cr_assert(physics_update_entity(yard->physics, entity));
        }
        yard_step(yard, 1);
        cr_assert_gt(yard->contacts.count, 500);
        assert_contacts_match_brute_force(yard);
    }
    physics_close(yard->physics);
}

static void assert_hit(RayHit hit, const Entity *entity, Vector point, Vector normal) {
    cr_assert(hit.hit && hit.entity == entity && hit.point.x == point.x && hit.point.y == point.y &&
                  hit.normal.x == normal.x && hit.normal.y == normal.y,
              "hit %d at %.17g %.17g, normal %g %g", hit.hit, hit.point.x, hit.point.y, hit.normal.x,
              hit.normal.y);
}

Test(contacts, rays_find_the_first_thing_in_the_way) {
    Yard *yard = yard_open(PLATFORM, "tiles a { row 2 = 0*9 3; row 7 = 1*64 }");
    yard_add(yard, "box = 0 0 10 10", 64, 100);
    Entity *target = yard_add(yard, "box = 0 0 10 10", 1500, 95);
    yard_step(yard, 1);
    Physics *physics = yard->physics;
    assert_hit(physics_raycast(physics, (Vector){64, 100}, (Vector){64, 1e9}, 1), NULL, (Vector){64, 224},
               (Vector){0, -1});
    assert_hit(physics_raycast(physics, (Vector){64, 100}, (Vector){2112, 100}, 0), target,
               (Vector){1500, 100}, (Vector){-1, 0});
    assert_hit(physics_raycast(physics, (Vector){9, 300}, (Vector){9, 0}, 1), NULL, (Vector){9, 256},
               (Vector){0, 1});
    assert_hit(physics_raycast(physics, (Vector){300, 0}, (Vector){300, 99}, 1), NULL, (Vector){300, 64},
               (Vector){0, -1});
    cr_assert_not(physics_raycast(physics, (Vector){300, 99}, (Vector){300, 0}, 1).hit);
    cr_assert_not(physics_raycast(physics, (Vector){0, 224}, (Vector){900, 224}, 1).hit);
    cr_assert_not(physics_raycast(physics, (Vector){9, 0}, (Vector){9, 900}, 2).hit);
    physics_close(physics);
}
