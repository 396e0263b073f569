/* The run-time state of one scene: its entities, tiles and camera, and the order in which a step changes
 * them. Nothing here knows of scripts, which come in through WorldHandlers.
 *
 * A function that returns false has reported why, and play cannot go on. */
#ifndef RUNTIME_WORLD_WORLD_H
#define RUNTIME_WORLD_WORLD_H

#include "base/array.h"
#include "base/hash.h"
#include "base/int_map.h"
#include "hml/scene_data.h"
#include "runtime/world/component.h"
#include "runtime/world/phase_watcher.h"

#define STEPS_PER_SECOND 60

typedef ARRAY_OF(Entity *) EntityArray;

typedef struct {
    double x; /* the point of the scene at the middle of the screen */
    double y;
    double zoom;
} Camera;

/* How the camera keeps up with what it follows. Distances are in pixels of the map. All zero is at once. */
typedef struct {
    double lag; /* seconds */
    Vector dead_zone;
    Vector offset;
} FollowStyle;

typedef struct {
    double pixels; /* of the screen, at first */
    int32_t steps;
    int32_t steps_left;
} Shake;

typedef struct {
    int32_t first_cell;
    const Tileset *tileset;
    const Tile **tiles; /* by index, tile_count long; NULL where the set says nothing of a tile */
} WorldTileset;

typedef struct {
    Entity *first; /* has the lower id */
    Entity *second;
} Contact;
typedef LIST_OF(Contact) ContactList;

typedef struct {
    const Tiles *tiles; /* NULL: a shape, and no cell */
    int32_t column;
    int32_t row;
    Cell cell;
} PlacedCell;

/* An entity has met a tile or a shape. */
typedef struct {
    Entity *entity;
    Vector point;
    Vector normal;
    Vector velocity; /* as it arrived */
    PlacedCell at;
} Hit;
typedef LIST_OF(Hit) HitList;

struct World {
    /* The caller of world_open fills these in, and zeroes the rest. */
    SceneData *data;
    Size screen;
    struct Mixer *mixer;
    uint32_t state_id; /* of its scene in the HML */
    Diagnostics diagnostics;
    const PhaseWatcher *phases; /* may be NULL */
    struct Fonts *fonts;
    int edition;
    const struct Translator *translator; /* may be NULL */

    const Scene *scene;
    Arena arena;
    int64_t steps; /* since the scene started */

    LIST_OF(WorldTileset) tilesets; /* by ascending first cell */
    StringMap named_tiles;          /* the first Tiles of each name */

    EntityArray entities;     /* in Scene_ID order, removed ones included until the sweep */
    ARRAY_OF(Motion) motions; /* one for each of those, in no order */
    EntityArray leaving;      /* removed since the last sweep */
    EntityArray moved;        /* see Motion.watched */
    IntMap names;             /* see names.c */
    bool names_indexed;
    bool any_drift; /* something that no component moves has had a velocity */
    int64_t next_id;

    void *component_states[COMPONENT_COUNT];
    ContactList contacts; /* of this step, ordered by ids; empty once all have been told */
    size_t contacts_told; /* the one that is being told included */
    HitList hits;         /* of this step, ordered by id */

    Colour ambient; /* white: the scene is not lit */
    Camera camera;
    Entity *followed; /* by the camera; may be NULL */
    FollowStyle follow_style;
    Shake shake;
    Vector last_centre; /* of the camera on the map, when it last settled */
    bool camera_was_moving;
    uint64_t hidden_layers; /* a bit for each layer that is not drawn */
};

/* The world may not move while it is open. Close it even if this fails. */
bool world_open(World *world);
void world_close(World *world);

/* tiles.c */

bool world_open_tiles(World *world);
/* Whether they are the ones that their name means. */
bool world_names_tiles(const World *world, const Tiles *tiles);
typedef void TilesVisitor(void *context, const char *name, const TileMap *map);
/* Visits those, in the scene's order. */
bool world_visit_tiles(World *world, TilesVisitor *visit, void *context);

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

/* How the world calls whatever gives its entities behaviour. A handler may add, change and remove entities.
 * It may also never return, as when a script fails: the world holds nothing that this could leak. */
typedef struct {
    void (*update)(void *context);
    void (*collide)(void *context, Entity *first, Entity *second);
    void (*hit)(void *context, const Hit *hit);
    /* `chained`: it was removed by another's `stop`. */
    void (*stop)(void *context, Entity *entity, bool chained);
    /* The entity leaves the world. Gives memory that lasts as long as it does, for its last motion. */
    Motion *(*release)(void *context, Entity *entity);
    /* Optional. These contacts are about to be told, so what that will read can be fetched together. */
    void (*foresee)(void *context, const Contact *contacts, size_t count);
    void *context;
} WorldHandlers;

/* store.c. The caller owns the entities' memory, since a removed one lasts for as long as a script holds it.
 */

/* Makes room for that many entities in all. */
bool world_reserve(World *world, size_t count);
/* No other entity may have the id. */
bool world_add(World *world, Entity *entity, int64_t id, Vector position);
/* Takes effect at once, but the entity keeps its place until the next sweep. Accepts a removed one. */
bool world_remove(World *world, Entity *entity);
/* Takes back a removal since the last sweep. Call world_forget_revived before anything else is removed. */
bool world_revive(World *world, Entity *entity);
void world_forget_revived(World *world);
/* Call after changing entities' ids. */
void world_sort(World *world);
/* Stops the removed entities, in id order, and lets them go. */
void world_sweep(World *world, const WorldHandlers *handlers);
Entity *world_find(const World *world, int64_t id); /* NULL if there is none or it is removed */
Entity *world_find_even_removed(const World *world, int64_t id);
int entity_compare_ids(const void *first, const void *second); /* for sort_stably, of pointers to entities */
/* Call after a change to an entity's pose or components. */
bool world_reshape(World *world, Entity *entity);
bool world_note_moved(World *world, Motion *motion); /* for world_set_axis */

/* Puts an entity somewhere, or gives it a velocity, between movements. */
static inline bool world_set_axis(World *world, Motion *motion, Axis axis, double value, bool is_integer) {
    motion->axes[axis] = value;
    motion->integers = (uint8_t)((motion->integers & ~(1U << axis)) | (unsigned)is_integer << axis);
    if (axis >= AXIS_VX) {
        motion->has_velocity = true;
        world->any_drift |= motion->drifts;
        return true;
    }
    return !motion->watched || world_note_moved(world, motion);
}

/* names.c */

/* Gives the first entity of that name, or NULL. */
bool world_find_named(World *world, const char *name, Entity **found);
bool world_rename(World *world, Entity *entity, const char *name);
bool names_add(World *world, Entity *entity); /* these two are for the store */
void names_drop(World *world, Entity *entity);

/* step.c */

bool world_start_entity(World *world, Entity *entity);
/* The end of a step, which a scene's start also has: removals, the camera, and what follows the camera. */
bool world_settle(World *world, const WorldHandlers *handlers);
bool world_step(World *world, const WorldHandlers *handlers);

/* culling.c */

static inline bool world_shows_layer(const World *world, int layer) {
    return !(world->hidden_layers >> layer & 1);
}

/* Appends, in no order, the entities that may show in a part of the map. False, with no report, if memory
 * runs out. */
bool world_cull(const World *world, Box extent, EntityArray *found);

#endif
