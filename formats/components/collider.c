/* The collider's fields, and its convex pieces. */
#include "base/strings.h"
#include "formats/components/list.h"
#include "formats/components/outline_fields.h"
#include "formats/rules/geometry.h"

static bool check_groups(const RecordCheck *check, Origin origin, const char *key, StringList groups) {
    for (size_t index = 0; index < groups.count; index++) {
        const char *group = groups.items[index];
        Report report = {.rule = &rule_bad_group,
                         .span = text_value_span(text_find(origin, key, NULL), index)};
        if (strpbrk(group, " \t,")) {
            report.hint = "write several as `a b` in a file, and as {\"a\", \"b\"} in a script";
            return diagnose_report(check->diagnostics, &report, "a group is one word, and '%s' is not",
                                   group);
        }
        if (string_equal(group, NO_GROUP) && (groups.count > 1 || string_equal(key, "group"))) {
            report.hint = "`meets = " NO_GROUP "` alone keeps a collider from meeting any other";
            return diagnose_report(check->diagnostics, &report, "'%s' cannot be the name of a group", group);
        }
    }
    return true;
}

static bool check_collider(const RecordCheck *check, void *record) {
    Collider *collider = record;
    bool is_sound = check_outline(check, &collider_type, collider->origin, &collider->outline, true);
    is_sound &= check_groups(check, collider->origin, "group", collider->groups);
    return check_groups(check, collider->origin, "meets", collider->meets) && is_sound;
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
    {FIELD(Collider, groups, 9, "group", FIELD_STRINGS), .pack_version = 2,
     .help = "The groups that it is in, for other colliders' `meets`."},
    {FIELD(Collider, meets, 10, "meets", FIELD_STRINGS), .pack_version = 2,
     .help = "The only groups whose colliders it meets, or `none`. Without the key it meets all."},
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
