/* The emitter component, and its particles.
 *
 * Particles are not entities. They lie side by side in clouds, one for each emitter and layer, which have
 * their own copy of the emitter and so outlive the object. They move on the map, which is the picture of the
 * scene. Nothing in play can read them, so they are not saved; and their random numbers follow from the step
 * and the object, so a loaded game soon shows the same ones as the game that was saved. */
#include "runtime/components/components.h"
#include "runtime/draw/shapes.h"
#include "runtime/world/view.h"

#define DOT_SIZE 2
#define STEP_SECONDS (1.0 / STEPS_PER_SECOND)

typedef struct {
    Vector position;
    Vector velocity;
    float scale;
    uint16_t age; /* in steps. It is last shown at `life`. */
    uint16_t life;
} Particle;

typedef struct {
    Emitter emitter; /* what it points to lasts as long as the scene */
    int layer;
    Vector parallax;
    ARRAY_OF(Particle) particles; /* the oldest first */
} Cloud;

typedef struct {
    ARRAY_OF(Cloud) clouds;
    EntityArray sources; /* the entities that have had an emitter with a rate, in no order */
    size_t count;        /* of particles */
    uint64_t bursts;     /* in the step of the latest */
    int64_t burst_step;
    uint64_t layers; /* a bit for each that may have a cloud */
} Particles;

static Particles *particles_of(const World *world) {
    return world->component_states[COMPONENT_EMITTER];
}

static bool open_particles(World *world) {
    world->component_states[COMPONENT_EMITTER] = arena_allocate(&world->arena, 1, sizeof(Particles));
    return particles_of(world) != NULL;
}

static void close_particles(World *world) {
    Particles *all = particles_of(world);
    if (all) {
        for (size_t index = 0; index < all->clouds.count; index++) {
            ARRAY_FREE(&all->clouds.items[index].particles);
        }
        ARRAY_FREE(&all->clouds);
        ARRAY_FREE(&all->sources);
    }
}

/* Emitting */

/* From 0 up to 1, by SplitMix64. */
static double next_random(uint64_t *state) {
    uint64_t mixed = *state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return (double)((mixed ^ (mixed >> 31)) >> 11) * 0x1p-53;
}

static double varied(double value, double variation, uint64_t *random) {
    return value * (1 - variation * next_random(random));
}

static Particle new_particle(const Entity *entity, const Emitter *emitter, Vector origin, uint64_t *random) {
    Particle particle = {.position = origin};
    if (emitter->box) {
        Vector local = {emitter->box->x + emitter->box->width * next_random(random), emitter->box->y};
        local.y += emitter->box->height * next_random(random);
        particle.position = add(origin, entity_offset(entity, local));
    }
    double degrees = emitter->direction + emitter->spread * (next_random(random) - 0.5);
    particle.velocity = scaled(entity_turned(entity, direction_of_degrees(degrees)),
                               varied(emitter->speed, emitter->speed_variation, random));
    double life = varied(emitter->life, emitter->life_variation, random) * STEPS_PER_SECOND;
    particle.life = (uint16_t)clamp(snap_to_pixel(life), 1, UINT16_MAX - 1);
    particle.scale = (float)varied(1, emitter->size_variation, random);
    return particle;
}

/* Each record has a name of its own in memory, which its copies share. NULL if memory runs out. */
static Cloud *cloud_for(Particles *all, const Entity *entity, const Emitter *emitter) {
    Vector parallax = entity->parallax ? *entity->parallax : (Vector){1, 1};
    for (size_t index = 0; index < all->clouds.count; index++) {
        Cloud *cloud = &all->clouds.items[index];
        if (cloud->emitter.name == emitter->name && cloud->layer == entity->layer &&
            is_zero(subtract(cloud->parallax, parallax))) {
            return cloud;
        }
    }
    all->layers |= (uint64_t)1 << entity->layer;
    return ARRAY_PUSH(&all->clouds, (Cloud){*emitter, entity->layer, parallax, {0}})
               ? &all->clouds.items[all->clouds.count - 1]
               : NULL;
}

/* `stream` tells apart what one entity emits in one step. */
static bool emit(World *world, const Entity *entity, const Emitter *emitter, size_t count, uint64_t stream) {
    Particles *all = particles_of(world);
    count = count < TROG_MAX_PARTICLES - all->count ? count : TROG_MAX_PARTICLES - all->count;
    if (count == 0) {
        return true;
    }
    Cloud *cloud = cloud_for(all, entity, emitter);
    if (!cloud || !ARRAY_RESERVE(&cloud->particles, cloud->particles.count + count)) {
        return diagnose_out_of_memory(&world->diagnostics);
    }
    const uint64_t recipe[] = {(uint64_t)world->steps, (uint64_t)entity->id, stream};
    uint64_t random = hash_bytes((Bytes){(const uint8_t *)recipe, sizeof recipe}).low;
    Vector origin =
        add(map_from_ground(world->scene, entity_position(entity)), entity_offset(entity, emitter->offset));
    for (size_t index = 0; index < count; index++) {
        cloud->particles.items[cloud->particles.count++] = new_particle(entity, emitter, origin, &random);
    }
    all->count += count;
    return true;
}

bool emitter_emit(World *world, const Entity *entity, const Emitter *emitter, size_t count) {
    Particles *all = particles_of(world);
    all->bursts = all->burst_step == world->steps ? all->bursts + 1 : 0;
    all->burst_step = world->steps;
    return emit(world, entity, emitter, count, ~all->bursts);
}

/* What is due follows from the entity's age, so no remainder is kept. The first particle comes at once. */
static bool emit_at_rates(World *world, const Entity *entity) {
    const EmitterList *emitters = &entity->object->emitters;
    double age = (double)(world->steps - entity->birth);
    for (size_t index = 0; index < emitters->count; index++) {
        double rate = emitters->items[index].rate;
        double due = ceil(rate * (age + 1) / STEPS_PER_SECOND) - ceil(rate * age / STEPS_PER_SECOND);
        if (!emit(world, entity, &emitters->items[index], (size_t)clamp(due, 0, TROG_MAX_PARTICLES), index)) {
            return false;
        }
    }
    return true;
}

static bool reshape(World *world, Entity *entity) {
    const EmitterList *emitters = &entity->object->emitters;
    for (size_t index = 0; index < emitters->count && !entity->source_number && !entity->gone; index++) {
        if (emitters->items[index].rate > 0) {
            EntityArray *sources = &particles_of(world)->sources;
            if (!ARRAY_PUSH(sources, entity)) {
                return diagnose_out_of_memory(&world->diagnostics);
            }
            entity->source_number = (uint32_t)sources->count;
        }
    }
    return true;
}

static void release(World *world, Entity *entity) {
    if (entity->source_number) {
        EntityArray *sources = &particles_of(world)->sources;
        Entity *last = sources->items[--sources->count];
        sources->items[entity->source_number - 1] = last;
        last->source_number = entity->source_number;
        entity->source_number = 0;
    }
}

/* Moving */

static void move_cloud(Cloud *cloud) {
    Vector pull = scaled(cloud->emitter.gravity, STEP_SECONDS);
    double kept_speed = 1 - cloud->emitter.drag * STEP_SECONDS;
    size_t kept = 0;
    for (size_t index = 0; index < cloud->particles.count; index++) {
        Particle particle = cloud->particles.items[index];
        if (particle.age++ < particle.life) {
            particle.velocity = advance(pull, particle.velocity, kept_speed);
            particle.position = advance(particle.position, particle.velocity, STEP_SECONDS);
            cloud->particles.items[kept++] = particle;
        }
    }
    cloud->particles.count = kept;
}

static void move_clouds(Particles *all) {
    size_t kept = 0;
    all->count = 0;
    all->layers = 0;
    for (size_t index = 0; index < all->clouds.count; index++) {
        Cloud *cloud = &all->clouds.items[index];
        move_cloud(cloud);
        if (cloud->particles.count == 0) {
            ARRAY_FREE(&cloud->particles);
            continue;
        }
        all->count += cloud->particles.count;
        all->layers |= (uint64_t)1 << cloud->layer;
        all->clouds.items[kept++] = *cloud;
    }
    all->clouds.count = kept;
}

static bool step(World *world) {
    Particles *all = particles_of(world);
    for (size_t index = 0; index < all->sources.count; index++) {
        const Entity *entity = all->sources.items[index];
        if (entity->visible && !entity->removed && !emit_at_rates(world, entity)) {
            return false;
        }
    }
    move_clouds(all);
    return true;
}

/* Drawing */

/* `part` is from 0 to 256. */
static uint8_t channel_between(uint8_t first, uint8_t last, uint32_t part) {
    return (uint8_t)((first * (256 - part) + last * part + 128) >> 8);
}

static Colour colour_between(Colour first, Colour last, uint32_t part) {
    return (Colour){
        channel_between(first.red, last.red, part), channel_between(first.green, last.green, part),
        channel_between(first.blue, last.blue, part), channel_between(first.alpha, last.alpha, part)};
}

/* The whole pixels of an area, of which there may be none. */
static Box source_of(const Image *image, Box area) {
    double left = clamp(floor(area.x), 0, image->width);
    double top = clamp(floor(area.y), 0, image->height);
    return (Box){left, top, clamp(ceil(area.x + area.width), left, image->width) - left,
                 clamp(ceil(area.y + area.height), top, image->height) - top};
}

/* A particle that has any size at all takes at least a pixel. */
static double whole_length(double length) {
    return length > 0 ? clamp(snap_to_pixel(length), 1, TROG_MAX_COORDINATE) : 0;
}

static void draw_cloud(DrawList *list, const View *view, const Cloud *cloud, const Image *image, Box source) {
    const Emitter *emitter = &cloud->emitter;
    double first_size = emitter->size ? *emitter->size : image ? source.width : DOT_SIZE;
    double growth = emitter->end_size ? *emitter->end_size - first_size : 0;
    double aspect = image ? source.height / source.width : 1;
    Colour last_colour = emitter->end_colour ? *emitter->end_colour : emitter->colour;
    for (size_t index = 0; index < cloud->particles.count; index++) {
        const Particle *particle = &cloud->particles.items[index];
        double part = particle->age > 1 ? (particle->age - 1.0) / particle->life : 0;
        double size = (first_size + growth * part) * particle->scale * view->zoom;
        Vector centre = advance(view->shift, particle->position, view->zoom);
        Box box = {.width = whole_length(size), .height = whole_length(size * aspect)};
        box.x = snap_to_pixel(centre.x - box.width / 2);
        box.y = snap_to_pixel(centre.y - box.height / 2);
        if (!draw_list_shows(list, box)) {
            continue;
        }
        Colour colour = colour_between(emitter->colour, last_colour, (uint32_t)(part * 256));
        if (!image && emitter->shape == PARTICLE_CIRCLE) {
            draw_circle(list, centre, box.width / 2, (Ink){colour, 0});
        } else {
            Clip pixels = {(int32_t)box.x, (int32_t)box.y, (int32_t)(box.x + box.width),
                           (int32_t)(box.y + box.height)};
            draw_list_add_patch(list, image, source, (Patch){pixels, colour});
        }
    }
}

static void draw_pass(DrawList *list, const View *view, int layer, DrawPass pass) {
    static const DrawPass passes[] = {
        [PARTICLES_FRONT] = PASS_FRONT, [PARTICLES_BEHIND] = PASS_BEHIND, [PARTICLES_GLOW] = PASS_GLOW};
    const Particles *all = particles_of(view->world);
    for (size_t index = 0; all->layers >> layer & 1 && index < all->clouds.count; index++) {
        const Cloud *cloud = &all->clouds.items[index];
        const Emitter *emitter = &cloud->emitter;
        if (cloud->layer != layer || passes[emitter->depth] != pass) {
            continue;
        }
        const char *file = emitter->image.path;
        const Image *image = file ? scene_data_image(view->world->data, file, NULL) : NULL;
        Box source = image ? source_of(image, *emitter->area) : (Box){0};
        if (!file || (source.width > 0 && source.height > 0)) {
            bool scrolls_apart = cloud->parallax.x != 1 || cloud->parallax.y != 1;
            View plane = scrolls_apart ? view_with_parallax(view, cloud->parallax) : *view;
            list->brush.blend = emitter->blend;
            draw_cloud(list, &plane, cloud, image, source);
            list->brush.blend = BLEND_NORMAL;
        }
    }
}

const ComponentHooks emitter_hooks = {.open = open_particles,
                                      .close = close_particles,
                                      .reshape = reshape,
                                      .release = release,
                                      .phase = PHASE_MOVEMENT,
                                      .step = step,
                                      .draw_pass = draw_pass};
