/* A scene, written as text, with bodies that a test adds and steps. */
#ifndef TESTS_RUNTIME_PHYSICS_YARD_H
#define TESTS_RUNTIME_PHYSICS_YARD_H

#include <math.h>

#include "base/memory.h"
#include "formats/geometry/outline.h"
#include "runtime/physics/physics.h"
#include "tests/support/mock_host.h"

#define PLATFORM "gravity = 0 900"
#define WEIGHTLESS "gravity = 0 0"
#define HERO "box = 0 0 20 30; body = dynamic"
#define BALL "ellipse = 0 0 20 30; body = dynamic"

typedef struct {
    World world;
    Scene scene; /* a copy, which a test may change before it opens the physics again */
    LIST_OF(Entity *) entities;
    Physics *physics;
    ContactList contacts;
    Diagnostics scope;
} Yard;

static inline Object *yard_read_object(const char *text) {
    Object *object = fixture_add_object(fixture_begin(1), "thing.TOF", text);
    Diagnostics unheard = {.sink = &(DiagnosticSink){0}};
    cr_assert(!object->collider || collider_split(scratch_arena(), object->collider, &unheard));
    cr_assert(!object->tileset || tileset_split(scratch_arena(), object->tileset, &unheard));
    return object;
}

/* Cells: 1 solid, 2 a slope up to the right, 3 one-way, 4 the top-left quarter, 5 a solid twice as large. */
static inline WorldTileset *yard_tileset(void) {
    Tileset *set = yard_read_object("tileset { image = \"t.png\"; tile_size = 32 32\n"
                                    "tile 0 { solid = true }\ntile 1 { polygon = 0 32 32 0 32 32 }\n"
                                    "tile 2 { one_way = true }\ntile 3 { quadrants = 1 0 0 0 }\n"
                                    "tile 4 { solid = true; area = 0 0 64 64 } }")
                       ->tileset;
    set->tile_count = 5;
    const Tile **tiles = arena_allocate(scratch_arena(), 5, sizeof(Tile *));
    for (size_t index = 0; index < 5; index++) {
        tiles[index] = &set->tiles.items[index];
    }
    return arena_copy(scratch_arena(), &(WorldTileset){1, set, tiles}, sizeof(WorldTileset));
}

/* `layer` is the inside of layer 1. */
static inline Yard *yard_open(const char *kind, const char *layer) {
    Yard *yard = arena_allocate(scratch_arena(), 1, sizeof *yard);
    Fixture *fixture = fixture_begin(1);
    fixture_add_image(fixture, "t.png", 8, 1);
    fixture_add_object(fixture, "t.TOF", "name = \"T\"; tileset { image = \"t.png\"; tile_size = 2 2 }")
        ->tileset->tile_count = 16;
    Scene *scene = fixture_add_scene(fixture, "Yard", NULL,
                                     arena_format(scratch_arena(),
                                                  "%s\ngrid = 64\ntileset 1 = \"t.TOF\"\nlayer 1 {\n%s\n}\n",
                                                  kind, layer));
    cr_assert(scene_split_outlines(scratch_arena(), scene, &(Diagnostics){.sink = &(DiagnosticSink){0}}));
    mock_start(fixture_write(fixture));
    yard->world.data = mock_top()->request.scene;
    yard->scene = *scene_data_scene(yard->world.data);
    yard->world.scene = &yard->scene;
    yard->world.tilesets.items = yard_tileset();
    yard->world.tilesets.count = 1;
    yard->scope = diagnostic_list_scope(&host.records, CODE_S2);
    yard->physics = physics_open(&yard->world, &yard->scope);
    cr_assert_not_null(yard->physics);
    return yard;
}

/* As yard_open, for any orientation. */
static inline Yard *yard_open_as(Orientation orientation, const char *kind, const char *layer) {
    Yard *yard = yard_open(kind, layer);
    physics_close(yard->physics);
    yard->scene.orientation = orientation;
    yard->physics = physics_open(&yard->world, &yard->scope);
    return yard;
}

static inline const Collider *yard_collider(const char *fields) {
    return yard_read_object(arena_format(scratch_arena(), "collider { %s }", fields))->collider;
}

static inline Entity *yard_place(Yard *yard, const Collider *collider, double x, double y) {
    Entity *entity = arena_allocate(scratch_arena(), 1, sizeof *entity);
    *(Entity **)LIST_PUSH(scratch_arena(), &yard->entities) = entity;
    *entity = (Entity){.id = (int64_t)yard->entities.count,
                       .collider = collider,
                       .scale_x = 1,
                       .scale_y = 1,
                       .layer = 1,
                       .hears_contacts = true};
    entity->motion = arena_copy(scratch_arena(), &(Motion){.x = x, .y = y, .owner = entity}, sizeof(Motion));
    cr_assert(physics_update_entity(yard->physics, entity));
    return entity;
}

static inline Entity *yard_add(Yard *yard, const char *collider, double x, double y) {
    return yard_place(yard, yard_collider(collider), x, y);
}

/* Criterion's assertions are slow, so the ones in long loops are made only on failure. */
#define check(condition, ...)            \
    do {                                 \
        if (!(condition)) {              \
            cr_assert_fail(__VA_ARGS__); \
        }                                \
    } while (0)

static inline void yard_step(Yard *yard, int count) {
    for (int step = 0; step < count; step++) {
        check(physics_step(yard->physics, &yard->contacts), "%s", mock_records());
    }
}

static inline double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * random_below(seed, 1000000) / 1000000;
}

#define assert_at(entity, left, top)                                                           \
    cr_assert((entity)->motion->x == (left) && (entity)->motion->y == (top), "at %.17g %.17g", \
              (entity)->motion->x, (entity)->motion->y)

#endif
