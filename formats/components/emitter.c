/* The emitter's fields. */
#include "formats/components/list.h"
#include "formats/fields/checks.h"

#define LONGEST_LIFE_SECONDS 600
#define FASTEST 100000
#define VARIATION RANGE(0, 1), .step = 0.05
#define PARTICLE_SIZE .flags = FIELD_OPTIONAL, RANGE(0, TROG_MAX_BLOCK_SIDE), .step = 1, .group = "Appearance"

static const char *const shapes[] = {"square", "circle", NULL};
static const char *const depths[] = {"front", "behind", "glow", NULL};

static const Field emitter_fields[] = {
    {FIELD(Emitter, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL, .help = "For `emit`."},
    {FIELD(Emitter, rate, 2, "rate", FIELD_NUMBER), RANGE(0, 1000000), .step = 1,
     .help = "Particles a second, for as long as the object is visible."},
    {FIELD(Emitter, count, 3, "count", FIELD_INTEGER), RANGE(1, TROG_MAX_PARTICLES), .step = 1,
     .initial = {1}, .help = "The particles of an `emit` that gives no number."},
    {FIELD(Emitter, offset, 23, "offset", FIELD_VECTOR), COORDINATES,
     .help = "Where they start, from the object's origin."},
    {FIELD(Emitter, box, 4, "box", FIELD_BOX), .flags = FIELD_OPTIONAL, COORDINATES,
     .help = "Each starts anywhere in this box, which is measured from that point."},
    {FIELD(Emitter, life, 5, "life", FIELD_NUMBER), RANGE(0.01, LONGEST_LIFE_SECONDS), .step = 0.1,
     .initial = {1}, .help = "Seconds."},
    {FIELD(Emitter, life_variation, 6, "life_variation", FIELD_NUMBER), VARIATION,
     .help = "Each life is shorter by up to this part."},
    {FIELD(Emitter, speed, 7, "speed", FIELD_NUMBER), RANGE(0, FASTEST), .step = 10, .group = "Motion",
     .help = "Pixels a second, at the start."},
    {FIELD(Emitter, speed_variation, 8, "speed_variation", FIELD_NUMBER), VARIATION, .group = "Motion",
     .help = "Each is slower by up to this part."},
    {FIELD(Emitter, direction, 9, "direction", FIELD_NUMBER), RANGE(-360, 360), .step = 15, .group = "Motion",
     .help = "Degrees, clockwise from the right: -90 is up. It turns and flips with the object."},
    {FIELD(Emitter, spread, 10, "spread", FIELD_NUMBER), RANGE(0, 360), .step = 15, .initial = {360},
     .group = "Motion", .help = "The width of the fan around `direction`, in degrees."},
    {FIELD(Emitter, gravity, 11, "gravity", FIELD_VECTOR), RANGE(-FASTEST, FASTEST), .step = 10,
     .group = "Motion", .help = "Pixels a second squared; y points down the screen."},
    {FIELD(Emitter, drag, 12, "drag", FIELD_NUMBER), RANGE(0, 60), .step = 0.5, .group = "Motion",
     .help = "Slows them: each step takes away this many sixtieths of the speed."},
    {FIELD(Emitter, image, 13, "image", FIELD_FILE), .role = FILE_ROLE_IMAGE, .group = "Appearance",
     .help = "A PNG, JPEG or WebP for each particle."},
    {FIELD(Emitter, area, 14, "area", FIELD_BOX), .flags = FIELD_OPTIONAL, RANGE(0, TROG_MAX_IMAGE_SIDE),
     .step = 1, .group = "Appearance", .help = "The part of the image to show."},
    {FIELD(Emitter, shape, 15, "shape", FIELD_CHOICE), .choices = shapes, .group = "Appearance",
     .help = "Of a particle without an image."},
    {FIELD(Emitter, size, 16, "size", FIELD_NUMBER), PARTICLE_SIZE,
     .help = "The width at the start, in pixels; the image's, or else 2, if it is not given."},
    {FIELD(Emitter, end_size, 17, "end_size", FIELD_NUMBER), PARTICLE_SIZE,
     .help = "The width at the end of a life, if it changes."},
    {FIELD(Emitter, size_variation, 18, "size_variation", FIELD_NUMBER), VARIATION, .group = "Appearance",
     .help = "Each is smaller by up to this part."},
    {FIELD(Emitter, colour, 19, "color", FIELD_COLOUR), .initial = {0xffffffff}, .group = "Appearance",
     .help = "At the start. It multiplies an image."},
    {FIELD(Emitter, end_colour, 20, "end_color", FIELD_COLOUR), .flags = FIELD_OPTIONAL,
     .group = "Appearance", .help = "At the end of a life, if it changes. With no opacity, they fade out."},
    {BLEND_FIELD(Emitter, blend, 21), .group = "Appearance"},
    {FIELD(Emitter, depth, 22, "depth", FIELD_CHOICE), .choices = depths, .group = "Appearance",
     .help = "In front of the objects of their layer, behind them, or over the scene and never darkened."},
};

static bool check_emitter(const RecordCheck *check, void *record) {
    const Emitter *emitter = record;
    return !emitter->area || emitter->image.path ||
           require_key(check, &emitter_type, emitter->origin, "image");
}

const RecordType emitter_type = {RECORD_TYPE(Emitter, "emitter", emitter_fields), .check = check_emitter,
                                 .help = "A source of particles, which are only for show."};

static void resolve(const Resolution *resolution, void *record) {
    Emitter *emitter = record;
    resolve_area(resolution, &emitter->area, emitter->origin, emitter->image, NULL);
}

static const char *fault(const void *record) {
    const Emitter *emitter = record;
    return emitter->image.path && !emitter->area ? "has an emitter whose image has no area" : NULL;
}

static bool needs(const void *record, ImageVisitor *visit, void *context) {
    const Emitter *emitter = record;
    return !emitter->image.path || visit(context, emitter->image, NULL, *emitter->area);
}

const ComponentType emitter_component = {&emitter_type, .resolve = resolve, .fault = fault, .needs = needs};
