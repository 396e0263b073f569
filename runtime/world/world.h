/* The run-time state of one scene, as collision and drawing see it. The script layer owns it, and brings the
 * entities up to date before either looks. Positions are on the unprojected ground in an isometric scene. */
#ifndef RUNTIME_WORLD_WORLD_H
#define RUNTIME_WORLD_WORLD_H

#include "hml/scene_data.h"

#define STEPS_PER_SECOND 60

/* An object in play. Its address never changes. Sprite and collider are scaled, then rotated (clockwise, in
 * degrees), about its position. Flips mirror the picture within its frame and leave the collider alone. */
typedef struct Entity {
    double x;
    double y;
    double vx;
    double vy;
    int64_t id;
    const Sprite *sprite;     /* may be NULL */
    const Collider *collider; /* may be NULL; an empty outline means the sprite's frame */
    struct Body *body;        /* belongs to the physics */
    double rotation;
    double scale_x;
    double scale_y;
    double opacity;
    const Vector *parallax; /* NULL: it scrolls with the scene */
    Colour tint;
    int32_t frame;
    int32_t order; /* within a layer, lower orders are drawn first */
    uint8_t layer;
    bool flip_x;
    bool flip_y;
    bool visible;
    bool on_ground;
    bool removed; /* it no longer shows or collides, and goes at the end of the step */
} Entity;

typedef struct {
    double x; /* the point of the scene at the middle of the screen */
    double y;
    double zoom;
} Camera;

typedef struct {
    int32_t first_cell;
    const Tileset *tileset;
    const Tile **tiles; /* by index, tile_count long; NULL where the set says nothing of a tile */
} WorldTileset;

typedef struct {
    SceneData *data;
    const Scene *scene;
    LIST_OF(WorldTileset) tilesets; /* by ascending first cell */
    Entity **entities;              /* in Scene_ID order */
    size_t entity_count;
    Camera camera;
    Size screen;
    int64_t steps; /* since the scene started; drives animated tiles */
} World;

/* The set that a cell belongs to and the tile's index in it; NULL for an empty or unknown cell. */
static inline const WorldTileset *world_find_tileset(const World *world, Cell cell, int32_t *index) {
    int32_t number = (int32_t)(cell & CELL_NUMBER_MASK);
    for (size_t place = world->tilesets.count; place > 0; place--) {
        const WorldTileset *set = &world->tilesets.items[place - 1];
        if (number >= set->first_cell) {
            *index = number - set->first_cell;
            return *index < set->tileset->tile_count ? set : NULL;
        }
    }
    return NULL;
}

#endif
