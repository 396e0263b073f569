/* An object in play, as the world, its components and drawing see it. */
#ifndef RUNTIME_WORLD_ENTITY_H
#define RUNTIME_WORLD_ENTITY_H

#include "base/limits.h"
#include "base/vector.h"
#include "formats/schema/scene.h"

/* Collision and drawing take every number as no larger than this, which keeps their arithmetic safe. */
#define LARGEST_DISTANCE (10.0 * TROG_MAX_COORDINATE)

typedef struct Entity Entity;

typedef enum {
    AXIS_X,
    AXIS_Y,
    AXIS_VX,
    AXIS_VY,
    AXIS_COUNT
} Axis;

/* Position and velocity, with all else that moving and culling read. A world keeps these side by side, so
 * that those passes touch no entity. Positions are on the unprojected ground in an isometric scene. */
typedef struct {
    union {
        struct {
            double x;
            double y;
            double vx;
            double vy;
        };
        double axes[AXIS_COUNT]; /* finite, and exactly as they were set */
    };
    Entity *owner;
    float last[2];            /* where it was on the map when the camera last moved */
    float reach;              /* how far from its position it draws; NAN until culling has asked */
    uint8_t integers;         /* a bit for each axis that was set to an integer, and so reads back as one */
    bool has_velocity;        /* it has been given one, or a collider */
    bool drifts;              /* the world moves it by its velocity; otherwise a component does, or nothing */
    bool watched : 1;         /* the next change of position lists it in World.moved */
    unsigned with_camera : 2; /* a bit for each axis of the map on which it keeps pace with the camera */
} Motion;

/* Which frame a sprite shows. The frame of an animation follows from the time: see sprite_playback. */
typedef struct {
    const Animation *animation; /* NULL: it stands at `frame` */
    int64_t start;              /* in the world's steps */
    int32_t frame;
} SpritePlayback;

/* Its address never changes. Sprite and collider are scaled, then rotated (clockwise, in degrees), about its
 * position. Flips mirror the picture within its frame and leave the collider alone. */
struct Entity {
    Motion *motion; /* in the world's array, so do not keep it while entities come or go */
    int64_t id;     /* 0: the scene itself, which has sounds but is not among the world's entities */

    /* These flags lie beside the two members above, since every pass reads them together. */
    bool started;
    bool removed; /* it no longer shows or collides, and goes at the end of the step */
    bool gone;    /* it has left the world, and lasts only for whoever still holds it */
    bool cleared; /* since its removal, its holder has let go of its position */

    /* What its holder has handlers for. The physics looks for nothing else. */
    bool hears_contacts;
    bool hears_hits;

    /* Its pose. Call world_reshape after a change. */
    uint8_t layer;
    double rotation;
    double scale_x;
    double scale_y;

    /* Its looks. */
    bool visible;
    bool flip_x;
    bool flip_y;
    Colour tint;
    Colour flash; /* replaces the picture's colours, as far as its alpha says */
    BlendMode blend;
    int32_t order; /* within a layer, lower orders are drawn first */
    double opacity;
    const Vector *parallax; /* NULL: it scrolls with the scene */

    /* Its components: those of its type, or a copy once play has changed them. The built-in ones keep what is
     * read most beside it. Others keep their state in World.component_states. */
    const Object *object;
    const Sprite *sprite; /* may be NULL */
    SpritePlayback playback;
    const Caption *caption;   /* may be NULL */
    const Collider *collider; /* may be NULL; an empty outline means the sprite's frame */
    struct Body *body;        /* belongs to the physics */
    uint32_t source_number;   /* from 1, among those that emit at a rate; or 0 */
    bool on_ground;
    bool has_sounded;

    /* Where it came from. */
    uint8_t placed_layer;
    const Placement *placement; /* NULL if it was spawned. It is shared: see SharedDesign */
    int64_t birth;              /* in the world's steps */

    /* Both are borrowed from whoever sets them, and may be NULL. Change the name with world_rename. */
    const char *state;
    const char *name;
    Entity *next_named; /* see names.c */
    Entity *previous_named;
};

/* Makes an entity as designed, with no motion and in no world. `placement` may be NULL. */
void entity_init(Entity *entity, const Object *type, const Placement *placement, int layer, int64_t step);
/* A copy with the members that the scene and the object file give it, and with its present components. */
Entity entity_as_designed(const Entity *entity, int64_t step);

/* A vector from its origin, as its picture is flipped and turned. */
Vector entity_turned(const Entity *entity, Vector local);
/* The same for a point, which is also scaled. */
Vector entity_offset(const Entity *entity, Vector local);

static inline Vector entity_position(const Entity *entity) {
    return (Vector){within(entity->motion->x, LARGEST_DISTANCE), within(entity->motion->y, LARGEST_DISTANCE)};
}

static inline Vector entity_velocity(const Entity *entity) {
    return (Vector){within(entity->motion->vx, LARGEST_DISTANCE),
                    within(entity->motion->vy, LARGEST_DISTANCE)};
}

/* For what moves an entity in a step. A value that does not change stays as it was set. */
static inline void motion_update(Motion *motion, Axis axis, double value) {
    if (value != within(motion->axes[axis], LARGEST_DISTANCE)) {
        motion->axes[axis] = value;
        motion->integers &= (uint8_t) ~(1U << axis);
    }
}

#endif
