/* The collision workloads in Chipmunk: `chipmunk_peer KIND STEPS < BODIES`. Each line of the input is a box,
 * as "x y width height vx vy"; one without a velocity is static. Prints the processor time of a step, in
 * milliseconds, and the pairs that were found. */
#include <chipmunk/chipmunk.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Cells from 16 to 64 pixels, and from 1 to 10 of them for each body, do no better. */
#define HASH_CELL 32
#define HASH_CELLS_PER_BODY 4
#define GRAVITY 900

static cpBool count_pair(cpArbiter *arbiter, cpSpace *space, cpDataPointer pairs) {
    (void)arbiter;
    (void)space;
    ++*(long *)pairs;
    return cpTrue;
}

static void add_box(cpSpace *space, const char *kind, const double *numbers) {
    cpBB box = cpBBNew(0, 0, numbers[2], numbers[3]);
    cpVect velocity = cpv(numbers[4], numbers[5]);
    bool is_static = cpveql(velocity, cpvzero);
    cpBody *body = cpSpaceAddBody(space, is_static ? cpBodyNewStatic() : cpBodyNew(1, INFINITY));
    cpBodySetPosition(body, cpv(numbers[0], numbers[1]));
    cpBodySetVelocity(body, velocity);
    cpShape *shape = cpSpaceAddShape(space, cpBoxShapeNew2(body, box, 0));
    cpShapeSetSensor(shape, strcmp(kind, "walkers") != 0);
    cpShapeSetElasticity(shape, numbers[3] > numbers[2] || !is_static);
    if (!is_static && strcmp(kind, "movers") != 0) {
        cpShapeSetFilter(shape, cpShapeFilterNew(1, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
    }
}

int main(int count, char **arguments) {
    if (count != 3) {
        return 2;
    }
    const char *kind = arguments[1];
    long steps = strtol(arguments[2], NULL, 10);
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, strcmp(kind, "walkers") == 0 ? GRAVITY : 0));
    int bodies = 0;
    for (char line[256]; fgets(line, sizeof line, stdin); bodies++) {
        double numbers[6];
        char *rest = line;
        for (int index = 0; index < 6; index++) {
            numbers[index] = strtod(rest, &rest);
        }
        add_box(space, kind, numbers);
    }
    cpSpaceUseSpatialHash(space, HASH_CELL, HASH_CELLS_PER_BODY * bodies);
    long pairs = 0;
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(space);
    handler->preSolveFunc = count_pair;
    handler->userData = &pairs;
    cpSpaceStep(space, 1.0 / 60);
    clock_t began = clock();
    for (long step = 0; step < steps; step++) {
        cpSpaceStep(space, 1.0 / 60);
    }
    printf("%f %ld\n", 1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC / (double)steps,
           pairs / (steps + 1));
    return 0;
}
