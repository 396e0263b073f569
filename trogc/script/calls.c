/* Calls of the API: how they are written, and the names that their arguments give. */
#include <string.h>

#include "base/memory.h"
#include "base/strings.h"
#include "formats/rules/script.h"
#include "trogc/script/scan.h"

/* Functions whose first argument is a name. */
static const struct {
    const char *owner;
    const char *name;
    MentionKind kind;
} naming_calls[] = {
    {"_G", "require", MENTION_MODULE},     {"scene", "spawn", MENTION_SPAWN},
    {"scene", "all", MENTION_TYPE},        {"gfx", "sprite", MENTION_SPRITE},
    {"scene", "find", MENTION_OBJECT},     {"scene", "tile", MENTION_TILES},
    {"scene", "set_tile", MENTION_TILES},  {"game", "go", MENTION_SCENE},
    {"game", "push", MENTION_SCENE},       {"game", "video", MENTION_VIDEO},
    {"input", "down", MENTION_ACTION},     {"input", "pressed", MENTION_ACTION},
    {"input", "released", MENTION_ACTION}, {"object", "play", MENTION_SOUND},
    {"object", "stop", MENTION_SOUND},     {"object", "animate", MENTION_ANIMATION},
};

static bool is(const ApiMember *member, const char *owner, const char *name) {
    return member && strcmp(member->name, name) == 0 && strcmp(member->owner, owner) == 0;
}

static const char *literal(Known value) {
    return value.kind == KNOWN_STRING ? value.token->text : NULL;
}

static Known field_of(Known table, const char *key) {
    for (const TableField *field = table.fields; field; field = field->next) {
        if (strcmp(field->key, key) == 0) {
            return field->value;
        }
    }
    return (Known){0};
}

static void mention_if_literal(Scan *scan, MentionKind kind, Known value) {
    if (literal(value)) {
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
    Known level = arguments->values[1];
    if (!is(member, "game", "go") || arguments->count < 2 || level.kind == KNOWN_NIL) {
        return NULL;
    }
    return literal(level) ? literal(level) : "";
}

static void mention_first_argument(Scan *scan, const ApiMember *member, const ArgumentList *arguments) {
    Known first = arguments->values[0];
    if (arguments->count == 0 || first.kind == KNOWN_NIL) {
        return;
    }
    for (size_t index = 0; index < COUNT_OF(naming_calls); index++) {
        if (!is(member, naming_calls[index].owner, naming_calls[index].name)) {
            continue;
        }
        MentionKind kind = naming_calls[index].kind;
        const char *level = level_given(member, arguments);
        mention_name(scan, kind, literal(first), first.token->span, level);
        for (const Choice *choice = first.choices; choice; choice = choice->next) {
            mention_name(scan, kind, choice->literal->text, choice->literal->span, level);
        }
    }
}

static void check_component_name(Scan *scan, Known name) {
    static const char *const components[] = {"sprite", "collider", "sound", "script"};
    Suggester suggester = {.wanted = literal(name)};
    for (size_t index = 0; index < COUNT_OF(components); index++) {
        if (!suggester.wanted || strcmp(suggester.wanted, components[index]) == 0) {
            return;
        }
        suggester_offer(&suggester, components[index]);
    }
    Report report = {.rule = &rule_unknown_member,
                     .span = name.token->span,
                     .suggestion = suggester.best,
                     .hint = "the components are sprite, collider, sound and script"};
    scan_report(scan, report, arena_format(scan->arena, "objects have no component '%s'", suggester.wanted));
}

static void mention_component(Scan *scan, const Token *call, const ArgumentList *arguments) {
    const char *component = literal(arguments->values[0]);
    Known fields = arguments->values[1];
    if (string_equal(component, "script")) {
        mention_if_literal(scan, MENTION_SCRIPT_FILE,
                           fields.kind == KNOWN_STRING ? fields : field_of(fields, "file"));
    }
    if (!component || string_equal(component, "sprite")) {
        mention_if_literal(scan, MENTION_IMAGE_FILE, field_of(fields, "image"));
        scan_mention(scan, MENTION_ADDED_ANIMATION, NULL, call->span);
    }
    if (string_equal(component, "sound")) {
        mention_if_literal(scan, MENTION_SOUND_FILE, field_of(fields, "file"));
    }
    if (!component || string_equal(component, "sound")) {
        scan_mention(scan, MENTION_ADDED_SOUND, literal(field_of(fields, "name")), call->span);
    }
}

/* pcall(require, "name") asks for a module that may be absent: it is packed if it is there. */
static void mention_optional_module(Scan *scan, const ArgumentList *arguments) {
    Known module = arguments->values[1];
    if (is(arguments->values[0].member, "_G", "require") && literal(module)) {
        Mention *mention = scan_mention(scan, MENTION_MODULE, literal(module), module.token->span);
        if (mention) {
            mention->allowed = ALLOW_EVERY_RULE;
        }
    }
}

static void follow_raw_access(Scan *scan, const ApiMember *member, const ArgumentList *arguments) {
    Known table = arguments->values[0];
    if (is(member, "_G", "setmetatable") && table.kind == KNOWN_GLOBALS) {
        scan->has_dynamic_globals = true;
    } else if (is(member, "_G", "rawset") && table.kind == KNOWN_GLOBALS) {
        Known key = arguments->values[1];
        scan_assign(scan, (Target){TARGET_INDEX, table, literal(key) ? key.token : NULL}, (Known){0});
    }
}

static Known follow_api_call(Scan *scan, Known callee, const ArgumentList *arguments) {
    const ApiMember *member = callee.member;
    mention_first_argument(scan, member, arguments);
    follow_raw_access(scan, member, arguments);
    if (is(member, "game", "next_level")) {
        scan_mention(scan, MENTION_NEXT_LEVEL, NULL, callee.token->span);
    } else if (is(member, "gfx", "text") || is(member, "gfx", "text_size")) {
        mention_if_literal(scan, MENTION_FONT,
                           field_of(arguments->values[is(member, "gfx", "text") ? 3 : 1], "font"));
    } else if (is(member, "_G", "pcall")) {
        mention_optional_module(scan, arguments);
    } else if (is(member, "_G", "setmetatable") && arguments->values[0].kind == KNOWN_TABLE) {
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

static bool needs_object(const ApiMember *method) {
    return is(method, "object", "add") || is(method, "object", "drop") || is(method, "object", "remove");
}

Known scan_method_call(Scan *scan, Known receiver, const Token *name, const ArgumentList *arguments) {
    if (receiver.kind == KNOWN_LIBRARY) {
        Known callee = scan_read(scan, (Target){TARGET_INDEX, receiver, name});
        bool is_ours = callee.member && callee.member->help;
        return is_ours ? report_wrong_call(scan, name, "is not a method: write a dot in place of the colon")
                       : (Known){0};
    }
    const ApiMember *member = scan_find_member(receiver, name);
    bool names_component = is(member, "object", "add") || is(member, "object", "drop");
    if (names_component && !receiver.guessed && !scan_replaces_method(scan, receiver, member->name)) {
        check_component_name(scan, arguments->values[0]);
    }
    if (needs_object(member) && receiver.kind == KNOWN_SELF && !receiver.guessed &&
        !scan_replaces_method(scan, receiver, member->name)) {
        scan_mention(scan, MENTION_OBJECT_METHOD, member->name, name->span);
    }
    if (strcmp(name->text, "add") == 0 && (member || literal(arguments->values[0]))) {
        mention_component(scan, name, arguments);
    } else if (member && receiver.kind == KNOWN_SELF && !scan_replaces_method(scan, receiver, member->name)) {
        mention_first_argument(scan, member, arguments);
    } else if (!member && (receiver.kind == KNOWN_SELF || receiver.kind == KNOWN_OBJECT) &&
               !(receiver.guessed && script_api_find("string", name->text))) {
        scan_mention_missing_method(scan, name);
    }
    return (Known){0};
}
