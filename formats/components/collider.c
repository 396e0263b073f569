/* The collider's fields, and its convex pieces. */
#include "formats/components/list.h"
#include "formats/components/outline_fields.h"

static bool check_collider(const RecordCheck *check, void *record) {
    Collider *collider = record;
    return check_outline(check, &collider_type, collider->origin, &collider->outline, true);
}

static const char *const body_kinds[] = {"sensor", "static", "dynamic", NULL};

static const Field collider_fields[] = {
    OUTLINE_FIELDS(Collider),
    {FIELD(Collider, body, 6, "body", FIELD_CHOICE), .choices = body_kinds,
     .help =
         "A sensor only notices overlaps, a static body is solid, and a dynamic one falls and is stopped."},
    {FIELD(Collider, one_way, 7, "one_way", FIELD_BOOLEAN), .help = ONE_WAY_HELP},
    {FIELD(Collider, gravity_scale, 8, "gravity_scale", FIELD_NUMBER), RANGE(-1000, 1000), .step = 0.1,
     .initial = {1}, .help = "Multiplies the scene's gravity for a dynamic body."},
};

const RecordType collider_type = {RECORD_TYPE(Collider, "collider", collider_fields), .check = check_collider,
                                  .help =
                                      "How an object meets others: one outline, measured from its origin."};

bool collider_split(Arena *arena, Collider *collider, const Diagnostics *diagnostics) {
    return outline_split(arena, &collider->outline, collider->origin, &collider->pieces, diagnostics);
}

/* An outline that was misread would give a second message for the one fault. */
static void resolve(const Resolution *resolution, void *record) {
    if (!resolution->has_faults) {
        collider_split(resolution->arena, record, resolution->diagnostics);
    }
}

const ComponentType collider_component = {&collider_type, .resolve = resolve};
