/* Calls of the API: how they are written, and the names that their arguments give. */
#include <string.h>

#include "base/strings.h"
#include "formats/fields/field.h"
#include "formats/fields/value_text.h"
#include "formats/pack/roles.h"
#include "formats/rules/script.h"
#include "formats/schema/object.h"
#include "trogc/script/scan.h"

/* The names that the compiler holds against the project. */
static const MentionKind mention_kinds[NAMES_COUNT] = {
    [NAMES_SCENE] = MENTION_SCENE,         [NAMES_NEXT_LEVEL] = MENTION_NEXT_LEVEL,
    [NAMES_TYPE] = MENTION_TYPE,           [NAMES_USED_TYPE] = MENTION_USED_TYPE,
    [NAMES_PLACEMENT] = MENTION_OBJECT,    [NAMES_SOUND] = MENTION_SOUND,
    [NAMES_ANIMATION] = MENTION_ANIMATION, [NAMES_ACTION] = MENTION_ACTION,
    [NAMES_VIDEO] = MENTION_VIDEO,         [NAMES_TILES] = MENTION_TILES,
    [NAMES_FONT] = MENTION_FONT,           [NAMES_MODULE] = MENTION_MODULE,
    [NAMES_DATA] = MENTION_DATA,
};

/* For the few functions of standard Lua that bear on what names mean. */
static bool is_global(const ApiMember *member, const char *name) {
    return member && strcmp(member->name, name) == 0 && strcmp(member->owner, "_G") == 0;
}

static ApiNaming naming_of(const ApiMember *member, size_t position) {
    return member && position < member->parameters.count ? member->parameters.items[position].names
                                                         : NAMES_NOTHING;
}

static bool is_given(const ArgumentList *arguments, size_t position) {
    return position < arguments->count && arguments->values[position].kind != KNOWN_NIL;
}

static const char *literal(Known value) {
    return value.kind == KNOWN_STRING ? value.token->text : NULL;
}

static Known field_of(Known table, const char *key) {
    for (const TableField *field = table.fields; field; field = field->next) {
        if (string_equal(field->key, key)) {
            return field->value;
        }
    }
    return (Known){0};
}

static void mention_if_literal(Scan *scan, MentionKind kind, Known value) {
    if (value.kind == KNOWN_STRING) {
        scan_mention(scan, kind, literal(value), value.token->span);
    }
    for (const Choice *choice = value.choices; choice; choice = choice->next) {
        scan_mention(scan, kind, choice->literal->text, choice->literal->span);
    }
}

static void mention_name(Scan *scan, MentionKind kind, const char *name, Span span, const char *level) {
    Mention *mention = scan_mention(scan, kind, name, span);
    if (mention) {
        mention->level = arena_string(scan->lasting, level);
    }
}

/* As in a Mention. */
static const char *level_given(const ApiMember *member, const ArgumentList *arguments) {
    for (size_t position = 0; position < KEPT_ARGUMENTS; position++) {
        if (naming_of(member, position) == NAMES_LEVEL && is_given(arguments, position)) {
            return literal(arguments->values[position]) ? literal(arguments->values[position]) : "";
        }
    }
    return NULL;
}

static void mention_keys(Scan *scan, const ApiRecord *record, Known table) {
    for (size_t index = 0; record && index < record->keys.count; index++) {
        const ApiValue *key = &record->keys.items[index];
        if (mention_kinds[key->names]) {
            mention_if_literal(scan, mention_kinds[key->names], field_of(table, key->name));
        }
    }
}

static void mention_arguments(Scan *scan, const ApiMember *member, const ArgumentList *arguments) {
    const char *level = level_given(member, arguments);
    for (size_t position = 0; position < member->parameters.count && position < KEPT_ARGUMENTS; position++) {
        Known value = arguments->values[position];
        MentionKind kind = mention_kinds[naming_of(member, position)];
        mention_keys(scan, member->parameters.items[position].record, value);
        if (!kind || !is_given(arguments, position)) {
            continue;
        }
        mention_name(scan, kind, literal(value), value.token->span, level);
        for (const Choice *choice = value.choices; choice; choice = choice->next) {
            mention_name(scan, kind, choice->literal->text, choice->literal->span, level);
        }
    }
}

static void check_component_name(Scan *scan, const char *const *components, Known name) {
    Suggester suggester = {.wanted = literal(name)};
    for (size_t index = 0; components[index]; index++) {
        if (!suggester.wanted || strcmp(suggester.wanted, components[index]) == 0) {
            return;
        }
        suggester_offer(&suggester, components[index]);
    }
    const char *list = words_describe(scan->arena, components, " and ");
    Report report = {.rule = &rule_unknown_member,
                     .span = name.token->span,
                     .suggestion = suggester.best,
                     .hint = arena_format(scan->arena, "the components are %s", list)};
    scan_report(scan, report, arena_format(scan->arena, "objects have no component '%s'", suggester.wanted));
}

/* The files that a table names, as the fields of a record. */
static void mention_files(Scan *scan, const RecordType *type, Known table, bool only_images) {
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        Known value = field_of(table, field->key);
        if (field->type == FIELD_RECORD) {
            mention_files(scan, field->record, value, only_images);
        } else if (field->type == FIELD_RECORDS) {
            for (const TableField *item = value.fields; item; item = item->next) {
                mention_files(scan, field->record, item->value, only_images);
            }
        } else if (field->type == FIELD_FILE &&
                   (only_images ? field->role == FILE_ROLE_IMAGE : !role_info(field->role)->is_external)) {
            mention_if_literal(scan, (MentionKind)(MENTION_FIRST_FILE + field->role), value);
        }
    }
}

static void mention_groups(Scan *scan, MentionKind kind, Known groups) {
    mention_if_literal(scan, kind, groups);
    for (const TableField *item = groups.fields; item; item = item->next) {
        mention_if_literal(scan, kind, item->value);
    }
}

static void mention_component(Scan *scan, const Token *call, const ArgumentList *arguments) {
    const char *component = literal(arguments->values[0]);
    Known fields = arguments->values[1];
    if (string_equal(component, "script")) {
        mention_if_literal(scan, MENTION_SCRIPT_FILE, fields);
        mention_files(scan, &script_type, fields, false);
    }
    /* If the component's name is computed, only images are certain: a `file` may be a sound or a script. */
    for (ComponentKind kind = 0; kind < COMPONENT_COUNT; kind++) {
        if (!component || string_equal(component, component_info(kind)->name)) {
            mention_files(scan, component_info(kind)->type->record, fields, !component);
        }
    }
    if (string_equal(component, "collider")) {
        Known groups = field_of(fields, "group");
        if (fields.kind != KNOWN_TABLE || (groups.token && !literal(groups) && !groups.fields)) {
            scan_mention(scan, MENTION_GROUP, NULL, call->span);
        }
        mention_groups(scan, MENTION_GROUP, groups);
        mention_groups(scan, MENTION_MEETS, field_of(fields, "meets"));
    }
    if (!component || string_equal(component, "sprite")) {
        scan_mention(scan, MENTION_ADDED_ANIMATION, NULL, call->span);
    }
    if (!component || string_equal(component, "sound")) {
        scan_mention(scan, MENTION_ADDED_SOUND, literal(field_of(fields, "name")), call->span);
    }
}

/* pcall(require, "name") asks for a module that may be absent: it is packed if it is there. */
static void mention_optional_module(Scan *scan, const ArgumentList *arguments) {
    Known module = arguments->values[1];
    if (is_global(arguments->values[0].member, "require") && is_given(arguments, 1)) {
        Mention *mention = scan_mention(scan, MENTION_MODULE, literal(module), module.token->span);
        if (mention) {
            mention->allowed = ALLOW_EVERY_RULE;
        }
    }
}

static void follow_raw_access(Scan *scan, const ApiMember *member, const ArgumentList *arguments) {
    Known table = arguments->values[0];
    if (is_global(member, "setmetatable") && table.kind == KNOWN_GLOBALS) {
        scan->has_dynamic_globals = true;
    } else if (is_global(member, "rawset") && table.kind == KNOWN_GLOBALS) {
        Known key = arguments->values[1];
        scan_assign(scan, (Target){TARGET_INDEX, table, literal(key) ? key.token : NULL}, (Known){0});
    }
}

static Known follow_api_call(Scan *scan, Known callee, const ArgumentList *arguments) {
    const ApiMember *member = callee.member;
    mention_arguments(scan, member, arguments);
    follow_raw_access(scan, member, arguments);
    scan_version_of_arguments(scan, member, callee.token, arguments);
    if (mention_kinds[member->implies]) {
        scan_mention(scan, mention_kinds[member->implies], NULL, callee.token->span);
    } else if (is_global(member, "pcall")) {
        mention_optional_module(scan, arguments);
    } else if (is_global(member, "setmetatable") && arguments->values[0].kind == KNOWN_TABLE) {
        return arguments->values[0];
    }
    bool gives_object = script_api_value(member->results, API_OBJECT);
    return (Known){.kind = gives_object ? KNOWN_OBJECT : KNOWN_NOTHING};
}

static Known report_wrong_call(Scan *scan, const Token *name, const char *problem) {
    scan_report(scan, (Report){.rule = &rule_wrong_call, .span = name->span},
                arena_format(scan->arena, "'%s' %s", name->text, problem));
    return (Known){0};
}

/* self.play(self, "name") */
static Known call_with_explicit_self(Scan *scan, const Token *name, const ArgumentList *arguments) {
    ArgumentList rest = {.count = arguments->count - 1};
    memcpy(rest.values, arguments->values + 1, (KEPT_ARGUMENTS - 1) * sizeof(Known));
    return scan_method_call(scan, arguments->values[0], name, &rest);
}

Known scan_call(Scan *scan, Known callee, const ArgumentList *arguments) {
    if (callee.kind != KNOWN_MEMBER) {
        return (Known){0};
    }
    const ApiMember *member = callee.member;
    if (strcmp(member->owner, "object") == 0) {
        bool lacks_object = arguments->count == 0 || arguments->values[0].kind == KNOWN_STRING;
        if (member->kind == API_METHOD && lacks_object && !scan_defines_field(scan, member->name)) {
            report_wrong_call(scan, callee.token, "is a method: call it with a colon in place of the dot");
        } else if (member->kind == API_METHOD && arguments->values[0].kind == KNOWN_SELF) {
            return call_with_explicit_self(scan, callee.token, arguments);
        }
        return (Known){0};
    }
    if (member->kind != API_FUNCTION) {
        return report_wrong_call(scan, callee.token, "is a value, not a function: leave out the parentheses");
    }
    return follow_api_call(scan, callee, arguments);
}

/* Where a scene's self is given an animation, the fault reported is that it has none of that name. */
static bool needs_object(const ApiMember *member) {
    return member->kind == API_METHOD && !member->on_scene && naming_of(member, 0) != NAMES_ANIMATION;
}

static void follow_object_method(Scan *scan, Known receiver, const Token *name, const ApiMember *member,
                                 const ArgumentList *arguments) {
    ApiNaming first = naming_of(member, 0);
    if ((first == NAMES_COMPONENT || first == NAMES_NEW_COMPONENT) && !receiver.guessed) {
        check_component_name(scan, member->parameters.items[0].words, arguments->values[0]);
    }
    if (receiver.kind == KNOWN_SELF) {
        if (needs_object(member) && !receiver.guessed) {
            scan_mention(scan, MENTION_OBJECT_METHOD, member->name, name->span);
        }
        mention_arguments(scan, member, arguments);
    }
}

Known scan_method_call(Scan *scan, Known receiver, const Token *name, const ArgumentList *arguments) {
    if (receiver.kind == KNOWN_LIBRARY) {
        Known callee = scan_read(scan, (Target){TARGET_INDEX, receiver, name});
        bool is_ours = callee.member && callee.member->help;
        return is_ours ? report_wrong_call(scan, name, "is not a method: write a dot in place of the colon")
                       : (Known){0};
    }
    const ApiMember *member = scan_built_in(scan, "object", name->text);
    bool is_object = scan_is_object(receiver);
    if (member && is_object && !scan_replaces_method(scan, receiver, member->name)) {
        follow_object_method(scan, receiver, name, member, arguments);
    } else if (!member && is_object && !(receiver.guessed && script_api_find("string", name->text))) {
        scan_mention_missing_method(scan, name);
    }
    if (member) {
        scan_version_of_arguments(scan, member, name, arguments);
    }
    /* The component's files must be packed even if the receiver is not known to be an object. */
    if (naming_of(member, 0) == NAMES_NEW_COMPONENT && (is_object || literal(arguments->values[0]))) {
        mention_component(scan, name, arguments);
    }
    return (Known){0};
}
