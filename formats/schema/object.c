/* The field tables of an object file, and the table of its components. */
#include "formats/schema/object.h"

#include <assert.h>

#include "formats/api/script_api.h"
#include "formats/fields/checks.h"
#include "formats/rules/text.h"

#define LONGEST_SECONDS 1e9

static const Field var_fields[] = {
    {FIELD(Var, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL, .help = "Its name in scripts."},
    {FIELD(Var, value, 2, "value", FIELD_VALUE), .flags = FIELD_INLINE | FIELD_REQUIRED,
     .help = "A number without a point or exponent is a Lua integer."},
};

const RecordType var_type = {RECORD_TYPE(Var, "var", var_fields),
                             .help = "A value of the game's own, for scripts."};

bool check_object_vars(const RecordCheck *check, const VarList *vars) {
    bool is_sound = true;
    for (size_t index = 0; index < vars->count; index++) {
        const Var *var = &vars->items[index];
        if (script_api_built_in(check->diagnostics->edition, "object", var->name)) {
            Report report = {.rule = &rule_reserved_var,
                             .span = text_label_span(var->origin),
                             .hint = "give the var another name"};
            is_sound = diagnose_report(check->diagnostics, &report,
                                       "every object already has a member named '%s'", var->name);
        }
    }
    return is_sound;
}

static bool check_script(const RecordCheck *check, void *record) {
    const Script *script = record;
    return !script->after || !script->before || *script->after < *script->before ||
           report_conflict(check, script->origin, "after", "before",
                           "the script would never run: 'before' must be later than 'after'");
}

static const Field script_fields[] = {
    {FIELD(Script, file, 1, "file", FIELD_FILE), .flags = FIELD_LABEL | FIELD_REQUIRED,
     .role = FILE_ROLE_SCRIPT, .help = "A Lua file."},
    {FIELD(Script, state, 2, "state", FIELD_STRING), .group = "Conditions",
     .help = "While the object is in this state."},
    {FIELD(Script, flag, 3, "flag", FIELD_STRING), .group = "Conditions",
     .help = "While this game var is true."},
    {FIELD(Script, after, 4, "after", FIELD_NUMBER), .flags = FIELD_OPTIONAL, RANGE(0, LONGEST_SECONDS),
     .step = 0.1, .group = "Conditions", .help = "From this many seconds after the scene's start."},
    {FIELD(Script, before, 5, "before", FIELD_NUMBER), .flags = FIELD_OPTIONAL, RANGE(0, LONGEST_SECONDS),
     .step = 0.1, .group = "Conditions", .help = "Until this many seconds after the scene's start."},
    {FIELD(Script, on_screen, 6, "on_screen", FIELD_BOOLEAN), .flags = FIELD_OPTIONAL, .group = "Conditions",
     .help = "While the object is on the screen, or if false, off it."},
};

const RecordType script_type = {RECORD_TYPE(Script, "script", script_fields), .check = check_script,
                                .help = "A script, followed while every condition given holds."};

static const Field use_fields[] = {
    {FIELD(Use, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL,
     .help = "The name by which it is placed and spawned."},
    {FIELD(Use, file, 2, "file", FIELD_FILE), .flags = FIELD_INLINE | FIELD_REQUIRED,
     .role = FILE_ROLE_OBJECT, .help = "Its TOF."},
};

const RecordType use_type = {RECORD_TYPE(Use, "use", use_fields), .leads_on = true,
                             .help = "A type of object that may be placed or spawned."};

static bool check_object(const RecordCheck *check, void *record) {
    return check_object_vars(check, &((const Object *)record)->vars);
}

#define FIELD_TYPE_ONE FIELD_RECORD
#define FIELD_TYPE_LIST FIELD_RECORDS
#define COMPONENT_FIELD(name, NAME, Struct, member, number, wire_id, version, text)      \
    {FIELD(Object, member, wire_id, #name, FIELD_TYPE_##number), .record = &name##_type, \
     .pack_version = (version), .group = "Components", .help = (text)},

static const Field object_fields[] = {
    {FIELD(Object, name, 1, "name", FIELD_STRING),
     .help = "self.type in scripts; the file's name if it is not given."},
    {FIELD(Object, base, 14, "base", FIELD_FILE), .flags = FIELD_TEXT_ONLY, .role = FILE_ROLE_OBJECT,
     .help = "A TOF whose components, vars and scripts it takes, and overrides by key or label."},
    {FIELD(Object, is, 21, "is", FIELD_NAMES), .pack_version = 2,
     .help = "A further name to which it answers in `is` and `scene.all`, as it does to its bases' names."},
    {FIELD(Object, category, 2, "category", FIELD_STRING), .help = "Groups it in the editor's palette."},
    {FIELD(Object, uses, 3, "use", FIELD_RECORDS), .record = &use_type,
     .help = "The types that its scripts spawn."},
    {FIELD(Object, vars, 4, "var", FIELD_RECORDS), .record = &var_type,
     .help = "Fields of `self`; a placement may override them."},
    {BLEND_FIELD(Object, blend, 15), .group = "Appearance"},
    {FIELD(Object, order, 16, "order", FIELD_INTEGER), RANGE(-TROG_MAX_ORDER, TROG_MAX_ORDER), .step = 1,
     .pack_version = 2, .group = "Appearance", .help = "Within a layer, lower orders are drawn first."},
    COMPONENT_TYPES(COMPONENT_FIELD)
    /* These two are components as well, but have no hooks. */
    {FIELD(Object, tileset, 7, "tileset", FIELD_RECORD), .record = &tileset_type, .group = "Components",
     .help = "Makes it a tile set."},
    {FIELD(Object, scripts, 9, "script", FIELD_RECORDS), .record = &script_type, .group = "Components",
     .help = "Its scripts, followed in order."},
    {WAS_FIELD(Object, 10), .help = "An earlier name. Objects saved under it are of this type."},
};

const RecordType object_type = {RECORD_TYPE(Object, "object", object_fields), .check = check_object,
                                .help = "An object file (TOF): a set of components, each optional."};

#define COMPONENT_INFO(name, NAME, Struct, member, number, ...) \
    {#name, &name##_component, FIELD_TYPE_##number == FIELD_TYPE_LIST, offsetof(Object, member)},

/* The tile set follows the components, for the walks below. */
static const ComponentInfo parts[] = {
    COMPONENT_TYPES(COMPONENT_INFO){"tileset", &tileset_component, false, offsetof(Object, tileset)},
};

const ComponentInfo *component_info(ComponentKind kind) {
    assert(kind < COMPONENT_COUNT);
    return &parts[kind];
}

const char *component_label(ComponentKind kind, const void *record) {
    const ComponentInfo *info = component_info(kind);
    return info->is_list ? pointer_get(field_member(&info->type->record->fields[0], record)) : NULL;
}

static AnyList records_of(const Object *object, const ComponentInfo *part) {
    const void *member = (const char *)object + part->offset;
    return part->is_list ? list_get(member) : (AnyList){pointer_get(member), pointer_get(member) != NULL};
}

/* NULL past the last. */
static void *record_at(const Object *object, const ComponentInfo *part, size_t index) {
    AnyList records = records_of(object, part);
    return index < records.count ? (char *)records.items + index * part->type->record->size : NULL;
}

size_t object_component_count(const Object *object, ComponentKind kind) {
    return records_of(object, component_info(kind)).count;
}

void *object_component(const Object *object, ComponentKind kind, size_t index) {
    return record_at(object, component_info(kind), index);
}

typedef struct {
    size_t part;
    size_t index;
    const ComponentType *type; /* of the record that was given last */
} PartWalk;

static void *next_part(const Object *object, PartWalk *walk) {
    for (; walk->part < COUNT_OF(parts); walk->part++, walk->index = 0) {
        void *record = record_at(object, &parts[walk->part], walk->index++);
        if (record) {
            walk->type = parts[walk->part].type;
            return record;
        }
    }
    return NULL;
}

bool object_resolve(Object *object, const Resolution *resolution) {
    size_t earlier_errors = diagnostic_sink_errors(resolution->diagnostics->sink);
    PartWalk walk = {0};
    for (void *record; (record = next_part(object, &walk));) {
        if (walk.type->resolve) {
            walk.type->resolve(resolution, record);
        }
    }
    return !resolution->arena->failed &&
           diagnostic_sink_errors(resolution->diagnostics->sink) == earlier_errors;
}

const char *object_fault(const Object *object) {
    const char *fault = object->name ? NULL : "has no name";
    PartWalk walk = {0};
    for (const void *record; !fault && (record = next_part(object, &walk));) {
        fault = walk.type->fault ? walk.type->fault(record) : NULL;
    }
    return fault;
}

bool object_visit_images(const Object *object, ImageVisitor *visit, void *context) {
    PartWalk walk = {0};
    for (const void *record; (record = next_part(object, &walk));) {
        if (walk.type->needs && !walk.type->needs(record, visit, context)) {
            return false;
        }
    }
    return true;
}
