/* What names mean: locals, globals and members, as they are read and assigned. */
#include <string.h>

#include "base/strings.h"
#include "formats/rules/script.h"
#include "trogc/script/scan.h"

static size_t index_of(const Scan *scan, const Token *token) {
    return (size_t)(token - scan->tree.tokens.tokens.items);
}

void scan_declare(Scan *scan, const char *name, const Token *declaration, Known value) {
    if (declaration && scan->reassigned[index_of(scan, declaration)]) {
        value = (Known){0};
    }
    value.token = value.kind == KNOWN_NOTHING ? declaration : value.token;
    LIST_ADD(scan->arena, &scan->locals, (Local){name, declaration, value});
}

static Local *find_local(const Scan *scan, const char *name) {
    for (size_t index = scan->locals.count; index > 0; index--) {
        if (strcmp(scan->locals.items[index - 1].name, name) == 0) {
            return &scan->locals.items[index - 1];
        }
    }
    return NULL;
}

static bool is_defined(const Scan *scan, const char *name) {
    return name && string_map_get(&scan->defined, name);
}

static void define(Scan *scan, const char *name, Span span) {
    string_map_put(scan->arena, &scan->defined, name, scan);
    scan_mention_once(scan, MENTION_GLOBAL_SET, name, span);
}

bool scan_defines_field(Scan *scan, const char *name) {
    return is_defined(scan, arena_format(scan->arena, ":%s", name));
}

bool scan_may_be_method(Known value) {
    return value.kind != KNOWN_NIL && value.kind != KNOWN_CONSTANT && value.kind != KNOWN_STRING;
}

void scan_define_field(Scan *scan, const Token *key) {
    define(scan, arena_format(scan->arena, ":%s", key->text), key->span);
}

static bool is_symbol(const Token *token, const char *symbol) {
    return token->kind == TOKEN_SYMBOL && strcmp(token->text, symbol) == 0;
}

/* Whether the tokens spell a standard function, as "load" or "table.unpack". */
static bool spells_standard_function(const Token *token) {
    if (token->kind != TOKEN_NAME) {
        return false;
    }
    bool is_dotted = is_symbol(token + 1, ".");
    const ApiMember *member =
        is_dotted ? script_api_find(token->text, token[2].text) : script_api_find("_G", token->text);
    return member && member->kind == API_FUNCTION;
}

/* `unpack or table.unpack`, either way round, is how portable Lua asks for another version's name. */
static bool only_probes(const Scan *scan, const Token *last) {
    if (is_symbol(last + 1, "or") && spells_standard_function(last + 2)) {
        return true;
    }
    const Token *first = index_of(scan, last) >= 2 && is_symbol(last - 1, ".") ? last - 2 : last;
    size_t index = index_of(scan, first);
    if (index < 2 || !is_symbol(first - 1, "or")) {
        return false;
    }
    return spells_standard_function(index >= 4 && is_symbol(first - 3, ".") ? first - 4 : first - 2);
}

/* Another script of the scene may define it, so the verdict is left to the check of the whole project. */
static void mention_undefined(Scan *scan, const char *name, const Token *token) {
    if (scan->reporting && name && !is_defined(scan, name) && !only_probes(scan, token)) {
        Mention *mention = scan_mention(scan, MENTION_GLOBAL_READ, name, token->span);
        Suggester suggester = {.wanted = token->text};
        for (size_t index = 0; name == token->text && index < scan->locals.count; index++) {
            suggester_offer(&suggester, scan->locals.items[index].name);
        }
        if (mention) {
            mention->level = arena_string(scan->lasting, suggester.best);
            mention->probed =
                string_map_get(&scan->probed, name[0] == ':' ? name : token->text) || script_is_foreign(name);
        }
    }
}

void scan_mention_missing_method(Scan *scan, const Token *name) {
    mention_undefined(scan, arena_format(scan->arena, ":%s", name->text), name);
}

static Known known_global(const Scan *scan, const Token *name) {
    const ApiMember *member = is_defined(scan, name->text) ? NULL : script_api_find("_G", name->text);
    if (strcmp(name->text, "_G") == 0 || strcmp(name->text, "_ENV") == 0) {
        return (Known){.kind = KNOWN_GLOBALS, .token = name};
    }
    if (member && script_api_value(member->results, API_LIBRARY)) {
        return (Known){.kind = KNOWN_LIBRARY, .token = name, .member = member};
    }
    return member ? (Known){.kind = KNOWN_MEMBER, .token = name, .member = member} : (Known){0};
}

static Known read_name(Scan *scan, const Token *name) {
    const Local *local = find_local(scan, name->text);
    if (local) {
        return local->value;
    }
    if (find_local(scan, "_ENV")) {
        return (Known){0};
    }
    const Known *own = string_map_get(&scan->global_values, name->text);
    Known value = own && own->kind == KNOWN_TABLE ? *own : known_global(scan, name);
    if (value.kind == KNOWN_NOTHING && !scan->has_dynamic_globals) {
        mention_undefined(scan, name->text, name);
    }
    return value;
}

bool scan_is_object(Known value) {
    return value.kind == KNOWN_SELF || value.kind == KNOWN_OBJECT;
}

const ApiMember *scan_find_member(const Scan *scan, Known base, const Token *key) {
    if (base.kind == KNOWN_LIBRARY) {
        return scan_built_in(scan, base.member->name, key->text);
    }
    return scan_is_object(base) ? scan_built_in(scan, "object", key->text) : NULL;
}

static const char *qualified_name(Scan *scan, Known library, const Token *key) {
    return arena_format(scan->arena, "%s.%s", library.member->name, key->text);
}

/* game.data, where it is not called on the spot, may be called with any name. */
static void mention_loose_function(Scan *scan, const ApiMember *member, const Token *key) {
    bool is_called = key[1].kind == TOKEN_STRING || string_equal(key[1].text, "(");
    if (member->parameters.count > 0 && member->parameters.items[0].names == NAMES_DATA && !is_called) {
        scan_mention(scan, MENTION_DATA, NULL, key->span);
    }
}

Known scan_read(Scan *scan, Target target) {
    if (!target.key) {
        return (Known){0};
    }
    if (target.kind == TARGET_NAME) {
        return read_name(scan, target.key);
    }
    if (target.base.kind == KNOWN_GLOBALS) {
        return known_global(scan, target.key);
    }
    const ApiMember *member = scan_find_member(scan, target.base, target.key);
    if (member) {
        mention_loose_function(scan, member, target.key);
        scan_version_of_member(scan, member, target.key);
    } else if (target.base.kind == KNOWN_LIBRARY) {
        mention_undefined(scan, qualified_name(scan, target.base, target.key), target.key);
    }
    return member ? (Known){.kind = KNOWN_MEMBER, .token = target.key, .member = member} : (Known){0};
}

/* A global that is given a table once, as the script loads, is taken to stay that table. */
static void note_global_value(Scan *scan, const Token *name, Known value) {
    if (scan->reporting) {
        return;
    }
    bool varies = scan->function_depth > 0 || string_map_get(&scan->global_values, name->text);
    Known *kept = arena_copy(scan->arena, varies ? &(Known){0} : &value, sizeof value);
    if (kept) {
        string_map_put(scan->arena, &scan->global_values, name->text, kept);
    }
}

static void assign_name(Scan *scan, const Token *name, Known value) {
    Local *local = find_local(scan, name->text);
    if (local && local->declaration) {
        scan->reassigned[index_of(scan, local->declaration)] = true;
    } else if (local) {
        local->value = (Known){0};
    } else if (strcmp(name->text, "_ENV") == 0) {
        scan->has_dynamic_globals = true;
    } else if (!find_local(scan, "_ENV")) {
        define(scan, name->text, name->span);
        note_global_value(scan, name, value);
    }
}

static void report_read_only(Scan *scan, const Token *key) {
    scan_report(scan, (Report){.rule = &rule_read_only_member, .span = key->span},
                arena_format(scan->arena, "'%s' can only be read", key->text));
}

static bool is_nearly_a_field(Known library, const char *name) {
    Suggester suggester = {.wanted = name};
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        if (member->kind == API_FIELD && strcmp(member->owner, library.member->name) == 0) {
            suggester_offer(&suggester, member->name);
        }
    }
    return suggester.best && suggester.best_distance <= 1;
}

/* Scripts may extend a library and wrap its functions, but `camera.zom = 2` is a slip. */
static void assign_in_library(Scan *scan, Target target) {
    const ApiMember *member = scan_find_member(scan, target.base, target.key);
    const char *name = qualified_name(scan, target.base, target.key);
    bool is_ours = target.base.member->help;
    if (is_ours && !member && is_nearly_a_field(target.base, target.key->text)) {
        mention_undefined(scan, name, target.key);
    } else if (is_ours && member && member->kind == API_READ_ONLY_FIELD) {
        report_read_only(scan, target.key);
    } else {
        define(scan, name, target.key->span);
    }
}

static void assign_member(Scan *scan, Target target, const ApiMember *member, Known value) {
    /* A scene's self is a plain table, and a scan cannot tell whose script this is. */
    bool is_self = target.base.kind == KNOWN_SELF && !target.base.guessed;
    bool is_read_only = member->kind == API_READ_ONLY_FIELD;
    if (is_read_only && target.base.kind == KNOWN_OBJECT) {
        report_read_only(scan, target.key);
    } else if (is_self && (is_read_only || (member->kind == API_METHOD && !scan_may_be_method(value)))) {
        scan_mention(scan, MENTION_MEMBER_SET, member->name, target.key->span);
    }
    ApiNaming names = member->kind == API_FIELD ? member->results.items[0].names : NAMES_NOTHING;
    const char *literal = value.kind == KNOWN_STRING ? value.token->text : NULL;
    if (names == NAMES_PLACEMENT) {
        scan_mention(scan, MENTION_NAME_SET, literal, target.key->span);
    } else if (names == NAMES_ANIMATION && literal && is_self) {
        scan_mention(scan, MENTION_ANIMATION_SET, literal, value.token->span);
    }
}

static void assign_field(Scan *scan, Target target, Known value) {
    const ApiMember *member = scan_built_in(scan, "object", target.key->text);
    if (member) {
        assign_member(scan, target, member, value);
    }
    scan_note_field(scan, target.base, target.key, value);
    if (scan_may_be_method(value)) {
        scan_define_field(scan, target.key);
    }
}

void scan_assign(Scan *scan, Target target, Known value) {
    if (!target.key) {
        scan->has_dynamic_globals |= target.base.kind == KNOWN_GLOBALS;
        if (value.kind == KNOWN_FUNCTION && scan_is_returned(scan, target.base)) {
            define(scan, ANY_METHOD, target.base.token->span);
        }
    } else if (target.kind == TARGET_NAME) {
        assign_name(scan, target.key, value);
    } else if (target.base.kind == KNOWN_GLOBALS) {
        define(scan, target.key->text, target.key->span);
    } else if (target.base.kind == KNOWN_LIBRARY) {
        assign_in_library(scan, target);
    } else {
        assign_field(scan, target, value);
    }
}
