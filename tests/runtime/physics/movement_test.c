/* Falling, walking, sliding, riding and getting unstuck. */
#include "tests/runtime/physics/yard.h"

TestSuite(movement, .init = mock_enter, .fini = mock_leave);

#define FLOOR "tiles ground { row 7 = 1*64 }\n"

Test(movement, lands_exactly_and_only_on_its_own_layer) {
    Yard *yard = yard_open(PLATFORM, FLOOR);
    Entity *hero = yard_add(yard, "box = 0 0 32 32; body = dynamic", 32, 128);
    Entity *ghost = yard_add(yard, HERO, 32, 128);
    ghost->layer = 2;
    yard_step(yard, 60);
    assert_at(hero, 32, 192);
    cr_assert(hero->on_ground && hero->motion->vy == 0 && ghost->motion->y > 500 && !ghost->on_ground);
    hero->motion->vy = -300;
    yard_step(yard, 1);
    cr_assert(!hero->on_ground && hero->motion->y == 187.25);
    physics_close(yard->physics);
}

Test(movement, tiles_follow_flips_size_offset_and_block) {
    Yard *yard =
        yard_open(PLATFORM, "tiles a { row 4 = 4 4h 4v 2h 5 0 2d 2v }\n"
                            "tiles b { block = 16 16; offset = 3 5; solid = true; row 100 = 0*100 9 }\n"
                            "tiles c { collide = false; row 2 = 1*64 }");
    static const double tops[][2] = {{4, 128},  {20, NAN}, {36, NAN},  {52, 128},  {68, 144},   {104, 136},
                                     {130, 96}, {188, 96}, {199, 152}, {226, 128}, {1617, 1605}};
    const Collider *pebble = yard_collider("box = 0 -1 1 1; body = dynamic");
    for (size_t index = 0; index < COUNT_OF(tops); index++) {
        Entity *entity = yard_place(yard, pebble, tops[index][0], 0);
        yard_step(yard, 150);
        cr_assert(isnan(tops[index][1]) ? !entity->on_ground
                                        : fabs(entity->motion->y - tops[index][1]) < 1e-9,
                  "from x=%g to y=%g", tops[index][0], entity->motion->y);
    }
    physics_close(yard->physics);
}

Test(movement, isometric_blocks_are_squares_on_the_ground) {
    Yard *yard = yard_open("block = 64 32", "tiles a { row 1 = 0*3 5 }");
    physics_close(yard->physics);
    yard->scene.orientation = ORIENTATION_ISOMETRIC;
    yard->physics = physics_open(&yard->world, &yard->scope);
    Entity *hero = yard_add(yard, HERO, 0, 32);
    hero->motion->vx = 6000;
    yard_step(yard, 1);
    assert_at(hero, 76, 32);
    physics_close(yard->physics);
}

Test(movement, one_way_platforms_stop_only_a_fall) {
    Yard *yard = yard_open(PLATFORM, "tiles a { row 5 = 3*3; row 6 = 0*4 3; row 7 = 1*64 }");
    Entity *jumper = yard_add(yard, HERO, 20, 194);
    Entity *walker = yard_add(yard, HERO, 100, 194);
    jumper->motion->vy = -400;
    walker->motion->vx = 60;
    yard_step(yard, 100);
    assert_at(jumper, 20, 130);
    assert_at(walker, 200, 194);
    physics_close(yard->physics);
}

Test(movement, walks_over_hills_at_an_even_speed_without_leaving_the_ground) {
    Yard *yard = yard_open(PLATFORM,
                           "tiles a { row 5 = 0*4 2 1 2h; row 6 = 0*3 2 1*3 2h 2 2h; row 7 = 1*64 }\n"
                           "shape { curve = 400 224, 460 224, 460 160, 520 160, 580 160, 580 224, 640 224 }\n"
                           "shape { polygon = 700 224, 760 190, 790 210, 830 180, 900 224 }\n"
                           "shape { box = 940 223.6 30 9 }");
    const Collider *colliders[] = {yard_collider(HERO), yard_collider(BALL)};
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        double speed = random_between(&seed, 40, 900) * (round % 4 < 2 ? 1 : -1);
        Entity *hero = yard_place(yard, colliders[round % 2], speed > 0 ? 20 : 1010, 194);
        hero->motion->vx = speed;
        while (hero->motion->x >= 20 && hero->motion->x <= 1010) {
            double before = hero->motion->x;
            yard_step(yard, 1);
            check(hero->on_ground && hero->motion->vx == speed &&
                      fabs(hero->motion->x - before - speed / 60) < 1e-3,
                  "round %d at %.9g %.9g, vx %g, moved %g", round, hero->motion->x, hero->motion->y,
                  hero->motion->vx, hero->motion->x - before);
        }
        cr_assert_eq(hero->motion->y, 194);
        hero->removed = true;
    }
    physics_close(yard->physics);
}

Test(movement, rests_on_a_slope_and_cannot_climb_a_steep_one) {
    Yard *yard = yard_open(PLATFORM, "tiles a { row 6 = 0 2; row 7 = 1*64 }\n"
                                     "shape { polygon = 300 224, 330 100, 330 224 }");
    Entity *idler = yard_add(yard, HERO, 25, 0);
    Entity *climber = yard_add(yard, HERO, 250, 194);
    Entity *faller = yard_add(yard, HERO, 300, 0);
    for (int step = 0; step < 300; step++) {
        climber->motion->vx = step < 200 ? 200 : 5;
        yard_step(yard, 1);
    }
    cr_assert(idler->motion->x == 25 && fabs(idler->motion->y - 181) < 1e-9 && idler->on_ground);
    cr_assert(fabs(climber->motion->x - 280) < 0.3 && climber->motion->y > 193 && climber->on_ground, "%g %g",
              climber->motion->x, climber->motion->y);
    cr_assert(fabs(faller->motion->x - 280) < 1e-4 && faller->on_ground && faller->motion->vx == 0, "%g %g",
              faller->motion->x, faller->motion->y);
    physics_close(yard->physics);
}

#define ROOM                                                                                      \
    "tiles a { row 0 = 1*8; row 1 = 1 0*6 1; row 2 = 1 0*6 1; row 3 = 1 0*6 1; row 4 = 1 0*6 1\n" \
    "row 5 = 1 0*6 1; row 6 = 1 0*6 1; row 7 = 1*8 }\n"

Test(movement, never_catches_on_a_seam) {
    Yard *yard = yard_open(WEIGHTLESS, ROOM);
    const Collider *colliders[] = {yard_collider(HERO), yard_collider(BALL)};
    uint64_t seed = 2;
    for (int round = 0; round < 400; round++) {
        /* Whole numbers put its corners exactly on the seams. */
        double along = round % 3 ? 60 * (1 + random_below(&seed, 3)) : random_between(&seed, 1, 180);
        double into = pow(10, random_between(&seed, -3, 5)) * (round & 4 ? 1 : -1);
        bool level = round & 2;
        Entity *hero = yard_place(yard, colliders[round % 2], !level && into > 0 ? 204 : 32,
                                  level && into > 0 ? 194 : 32);
        for (int step = 1; step <= 50; step++) {
            hero->motion->vx = level ? along : into;
            hero->motion->vy = level ? into : along;
            yard_step(yard, 1);
            check(fabs((level ? hero->motion->x : hero->motion->y) - 32 - along * step / 60) < 1e-3,
                  "round %d step %d at %.9g %.9g", round, step, hero->motion->x, hero->motion->y);
        }
        hero->removed = true;
    }
    physics_close(yard->physics);
}

static void assert_stays_inside(const char *kind) {
    Yard *yard =
        yard_open(kind, "shape { polygon = 0 0, 200 -30, 400 0, 380 150, 400 300, 200 260, 0 300, 0 0,\n"
                        "  -0.1 -0.1, -0.1 300.1, 200 260.1, 400.1 300.1, 380.1 150, 400.1 -0.1, 200 -30.1,\n"
                        "  -0.1 -0.1 }\nshape { ellipse = 250 100 60 40 }\n"
                        "tiles a { row 2 = 0 0 2 2hv 4; row 6 = 0 2 0 2h }");
    static const char *const outlines[] = {HERO, BALL, "polygon = 0 0 20 0 10 5 10 20; body = dynamic",
                                           "box = 0 0 1 1; body = dynamic"};
    for (size_t index = 0; index < 8; index++) {
        yard_add(yard, outlines[index % 4], 180, 150)->rotation = index < 4 ? 0 : 37;
    }
    uint64_t seed = 3;
    for (int step = 0; step < 1500; step++) {
        for (size_t index = 0; index < 8; index++) {
            double speed = pow(10, random_between(&seed, 1, step % 8 ? 4 : 13));
            yard->entities.items[index]->motion->vx = speed * random_between(&seed, -1, 1);
            yard->entities.items[index]->motion->vy = speed * random_between(&seed, -1, 1);
        }
        yard_step(yard, 1);
        for (size_t index = 0; index < 8; index++) {
            const Entity *entity = yard->entities.items[index];
            check(entity->motion->x > -25 && entity->motion->x < 420 && entity->motion->y > -60 &&
                      entity->motion->y < 320,
                  "step %d: body %zu is at %g %g", step, index, entity->motion->x, entity->motion->y);
        }
    }
    physics_close(yard->physics);
}

Test(movement, never_tunnels_through_thin_walls) {
    assert_stays_inside(WEIGHTLESS);
    assert_stays_inside(PLATFORM);
}

Test(movement, rides_platforms_that_velocity_or_a_script_moves) {
    Yard *yard = yard_open(PLATFORM, "");
    Entity *left = yard_add(yard, "box = 0 0 32 8; body = static", 0, 100);
    Entity *right = yard_add(yard, "box = 0 0 32 8; body = static; one_way = true", 32, 100);
    Entity *hero = yard_add(yard, HERO, 22, 70);
    yard_step(yard, 1);
    uint64_t seed = 4;
    for (int step = 0; step < 500; step++) {
        left->motion->vx = random_between(&seed, -900, 900);
        left->motion->vy = random_between(&seed, -900, 900);
        right->motion->x += left->motion->vx / 60;
        right->motion->y += left->motion->vy / 60;
        yard_step(yard, 1);
        check(hero->on_ground && fabs(hero->motion->x - left->motion->x - 22) < 1e-6 &&
                  fabs(hero->motion->y - left->motion->y + 30) < 1e-6,
              "step %d: %g %g", step, hero->motion->x - left->motion->x, hero->motion->y - left->motion->y);
        check(yard->contacts.count == 2, "step %d: %zu contacts", step, yard->contacts.count);
    }
    physics_close(yard->physics);
}

Test(movement, is_pushed_at_any_speed_but_not_through_a_wall) {
    Yard *yard = yard_open(PLATFORM, FLOOR "shape { box = 600 0 1 224 }");
    Entity *ram = yard_add(yard, "box = 0 0 40 60; body = static", 0, 164);
    Entity *hero = yard_add(yard, HERO, 100, 194);
    ram->motion->vx = 18000;
    yard_step(yard, 1);
    assert_at(hero, 340, 194);
    ram->motion->vx = 600;
    yard_step(yard, 26);
    assert_at(hero, 580, 194);
    cr_assert_eq(yard->contacts.count, 1);
    physics_close(yard->physics);
}

Test(movement, gets_out_of_solids_the_short_way) {
    Yard *yard = yard_open(PLATFORM, ROOM "tiles b { row 20 = 1*20; row 21 = 1*20; row 22 = 1*20 }");
    Entity *sunk = yard_add(yard, HERO, 77, 204);
    Entity *cornered = yard_add(yard, HERO, 29, 197);
    Entity *buried = yard_add(yard, HERO, 300, 680);
    yard_step(yard, 1);
    assert_at(sunk, 77, 194);
    assert_at(cornered, 32, 194);
    assert_at(buried, 300, 610);
    physics_close(yard->physics);
}

Test(movement, survives_numbers_that_are_not) {
    Yard *yard = yard_open(PLATFORM, FLOOR);
    static const double odd[] = {NAN, INFINITY, -1e300, 0};
    const Collider *colliders[] = {yard_collider(BALL), yard_collider("box = 0 0 9 9; body = static")};
    for (size_t index = 0; index < 48; index++) {
        Entity *entity = yard_place(yard, colliders[index / 24], 9, 9);
        double *members[] = {&entity->motion->x,  &entity->motion->y, &entity->motion->vx,
                             &entity->motion->vy, &entity->rotation,  &entity->scale_x};
        *members[index % 6] = odd[index / 6 % 4];
    }
    yard_step(yard, 3);
    for (size_t index = 0; index < 48; index++) {
        Vector position = entity_position(yard->entities.items[index]);
        cr_assert(isfinite(position.x + position.y));
    }
    physics_close(yard->physics);
}
