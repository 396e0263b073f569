/* The emitter component: a source of particles. */
#ifndef FORMATS_COMPONENTS_EMITTER_H
#define FORMATS_COMPONENTS_EMITTER_H

#include "formats/components/component.h"

typedef enum {
    PARTICLE_SQUARE,
    PARTICLE_CIRCLE
} ParticleShape;

typedef enum {
    PARTICLES_FRONT,  /* of the objects of their layer */
    PARTICLES_BEHIND, /* those */
    PARTICLES_GLOW    /* over the lit layers, and so never darkened */
} ParticleDepth;

typedef struct {
    Origin origin;
    const char *name;
    double rate;
    int32_t count;
    Vector offset;
    Box *box; /* from there; may be NULL */
    double life;
    double life_variation;

    double speed;
    double speed_variation;
    double direction;
    double spread;
    Vector gravity;
    double drag;

    FileReference image; /* its path may be NULL */
    Box *area;           /* the compiler fills it in if there is an image */
    ParticleShape shape;
    double *size; /* NULL: the area's width, or a small dot */
    double *end_size;
    double size_variation;
    Colour colour;
    Colour *end_colour;
    BlendMode blend;
    ParticleDepth depth;
} Emitter;
typedef LIST_OF(Emitter) EmitterList;

#endif
