/* Bodies that slide along a surface, in the edition in which they enter its gaps. */
#include "tests/runtime/physics/yard.h"

TestSuite(gaps, .init = mock_enter, .fini = mock_leave);

#define BLOCK "box = 0 0 32 32; body = dynamic"

static Yard *open_yard(const char *kind, const char *layer) {
    Yard *yard = yard_open(kind, layer);
    yard->world.edition = 2027;
    return yard;
}

static void steer(Yard *yard, Entity *body, Vector velocity, int steps) {
    for (int step = 0; step < steps; step++) {
        body->motion->vx = velocity.x;
        body->motion->vy = velocity.y != 0 ? velocity.y : body->motion->vy;
        yard_step(yard, 1);
    }
}

static void take_out(Yard *yard, Entity *body) {
    body->removed = true;
    cr_assert(physics_update_entity(yard->physics, body));
}

Test(gaps, a_door_is_entered_from_either_side_at_any_speed) {
    Yard *yard = open_yard(WEIGHTLESS, "tiles a { row 4 = 1*10 0 1*10; row 5 = 1*10 0 1*10 }");
    uint64_t seed = 3;
    for (int trial = 0; trial < 200; trial++) {
        Vector way = {trial % 2 ? 1 : -1, trial / 2 % 2 ? 1 : -1};
        Entity *body =
            yard_add(yard, BLOCK, 320 - way.x * random_between(&seed, 0, 99), way.y > 0 ? 96 : 192);
        double speed = random_between(&seed, 130, trial % 10 ? 600 : 9000);
        steer(yard, body, (Vector){way.x * speed, way.y * 30}, 50);
        check(body->motion->x == 320 && body->motion->y > 96 && body->motion->y < 192, "trial %d: %g %g",
              trial, body->motion->x, body->motion->y);
        take_out(yard, body);
    }
    physics_close(yard->physics);
}

Test(gaps, a_walker_drops_into_a_hole_and_a_faller_into_a_niche) {
    Yard *yard = open_yard(PLATFORM, "tiles a { row 4 = 1 1 1 0 1 1; row 6 = 1*6 }\n"
                                     "shape { box = 500 0 64 200 }\nshape { box = 500 232 64 900 }");
    Entity *walker = yard_add(yard, BLOCK, 0.3, 96);
    steer(yard, walker, (Vector){170, 0}, 45);
    cr_assert(walker->motion->x == 96 && walker->motion->y > 100);
    Entity *faller = yard_add(yard, BLOCK, 468, 0);
    steer(yard, faller, (Vector){60, 0}, 60);
    cr_assert(faller->motion->x > 480 && faller->motion->y == 200 && faller->on_ground);
    physics_close(yard->physics);
}

/* Solid tiles, one-way tiles, both, a gap that is too narrow, and a dip that is no deeper than a lip. */
Test(gaps, what_is_no_gap_does_not_hold_a_walker) {
    Yard *yard = open_yard(PLATFORM, "tiles a { row 4 = 1*30; row 8 = 3*30; row 12 = 1 1 3 1 3 3 1*24 }\n"
                                     "shape { box = 0 512 96 9 }\nshape { box = 127.9 512 900 9 }\n"
                                     "shape { box = 0 640 96 9 }\nshape { box = 96 640.5 32 9 }\n"
                                     "shape { box = 128 640 900 9 }");
    for (int floor = 0; floor < 5; floor++) {
        Entity *walker = yard_add(yard, BLOCK, 0.25, 96 + 128 * floor);
        walker->motion->vx = 180;
        yard_step(yard, 100);
        assert_at(walker, 300.25, 96 + 128 * floor);
    }
    physics_close(yard->physics);
}

Test(gaps, a_body_passes_through_a_static_one_that_it_does_not_meet) {
    Yard *yard = open_yard(WEIGHTLESS, "shape { box = 200 0 9 99 }");
    yard_add(yard, "box = 0 0 9 99; body = static; meets = hero", 100, 0);
    Entity *hero = yard_add(yard, BLOCK "; group = hero", 0, 0);
    Entity *ghost = yard_add(yard, BLOCK "; meets = none", 0, 50);
    hero->motion->vx = ghost->motion->vx = 600;
    yard_step(yard, 30);
    assert_at(hero, 68, 0);
    assert_at(ghost, 168, 50);
    physics_close(yard->physics);
}
