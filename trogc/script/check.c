#include "trogc/script/check.h"

#include <assert.h>
#include <string.h>

#include "formats/rules/flow.h"
#include "formats/rules/script.h"
#include "trogc/script/scan.h"
#include "trogc/script/syntax.h"

#define RULE_SEPARATORS " \t,"

static bool names_rule(const char *allowed, const Rule *rule) {
    if (allowed && strcmp(allowed, ALLOW_EVERY_RULE) == 0) {
        return true;
    }
    while (allowed && *allowed) {
        size_t length = strcspn(allowed, RULE_SEPARATORS);
        if (length == strlen(rule->slug) && strncmp(allowed, rule->slug, length) == 0) {
            return true;
        }
        allowed += length + strspn(allowed + length, RULE_SEPARATORS);
    }
    return false;
}

bool mention_allows(const Mention *mention, const Rule *rule) {
    return names_rule(mention->allowed, rule);
}

const ApiMember *scan_built_in(const Scan *scan, const char *owner, const char *name) {
    return script_api_built_in(scan->diagnostics->edition, owner, name);
}

Mention *scan_mention(Scan *scan, MentionKind kind, const char *name, Span span) {
    Mention *mention = scan->reporting ? LIST_PUSH(scan->lasting, &scan->facts->mentions) : NULL;
    if (mention) {
        *mention =
            (Mention){.kind = kind,
                      .name = arena_string(scan->lasting, name),
                      .span = span,
                      .deferred = scan->function_depth > 0,
                      .allowed = arena_string(scan->lasting, lua_allowance(&scan->tree.tokens, span.line))};
    }
    return mention;
}

void scan_mention_once(Scan *scan, MentionKind kind, const char *name, Span span) {
    StringMap *seen = kind == MENTION_STRING ? &scan->mentioned_strings : &scan->mentioned_sets;
    if (scan->reporting && name && !string_map_get(seen, name) &&
        string_map_put(scan->arena, seen, name, scan)) {
        scan_mention(scan, kind, name, span);
    }
}

void scan_report(Scan *scan, Report report, const char *message) {
    if (scan->reporting && message &&
        !names_rule(lua_allowance(&scan->tree.tokens, report.span.line), report.rule)) {
        scan->failed |=
            !diagnose_report(scan->diagnostics, &report, "%s", message) && report.rule->class == RULE_ERROR;
    }
}

static void walk(Scan *scan, bool reporting) {
    scan->reporting = reporting;
    scan_block(scan, lua_function_body(scan->tree.root));
}

bool script_names_engine(const LuaTree *tree) {
    for (const LuaNode *node = tree->root; node; node = lua_next_node(node, tree->root)) {
        const ApiMember *member =
            node->kind == LUA_NAME && !node->local ? script_api_find("_G", node->token->text) : NULL;
        if (member && member->help && script_api_value(member->results, API_LIBRARY)) {
            return true;
        }
    }
    return false;
}

static bool returns_a_handler(const Scan *scan) {
    for (size_t index = 0; index < scan->definitions.count; index++) {
        if (scan_built_in(scan, "handler", scan->definitions.items[index].key->text)) {
            return true;
        }
    }
    return false;
}

static bool is_conditional(const LuaNode *node) {
    for (; node && node->parent; node = node->parent) {
        if (node->kind == LUA_FUNCTION || node->kind == LUA_IF || node->kind == LUA_OR ||
            node->kind == LUA_AND) {
            return true;
        }
    }
    return false;
}

/* A portable library asks for modules that it can do without. The flow pass reports one that it cannot. */
static void excuse_optional_modules(Scan *scan) {
    if (rule_nil_value.since > scan->diagnostics->edition || returns_a_handler(scan) ||
        script_names_engine(&scan->tree)) {
        return;
    }
    for (size_t index = 0; index < scan->facts->mentions.count; index++) {
        Mention *mention = &scan->facts->mentions.items[index];
        if (mention->kind == MENTION_MODULE && mention->name &&
            is_conditional(lua_node_at(&scan->tree, mention->span.line, mention->span.column))) {
            mention->allowed = ALLOW_EVERY_RULE;
        }
    }
}

static void collect_probes(Scan *scan) {
    for (const LuaNode *node = scan->tree.root; node; node = lua_next_node(node, scan->tree.root)) {
        const LuaNode *name = node->kind == LUA_INDEX ? node->child : node;
        if (name->kind == LUA_NAME && !name->local && lua_is_probed(node)) {
            string_map_put(scan->arena, &scan->probed, node->token->text, scan);
        }
        const char *method = node->kind == LUA_INDEX && lua_is_probed(node)
                                 ? arena_format(scan->arena, ":%s", node->token->text)
                                 : NULL;
        if (method) {
            string_map_put(scan->arena, &scan->probed, method, scan);
        }
    }
}

static bool scan_source(Scan *scan, const SourceFile *source) {
    if (!lua_parse(scan->arena, source, &scan->tree)) {
        return diagnose_out_of_memory(scan->diagnostics);
    }
    assert(scan->tree.faults.count == 0); /* Lua has accepted the text */
    scan->reassigned = arena_allocate(scan->arena, scan->tree.tokens.tokens.count, sizeof *scan->reassigned);
    if (!scan->reassigned) {
        return false;
    }
    collect_probes(scan);
    walk(scan, false);
    scan_collect_returned_fields(scan);
    walk(scan, true);
    scan_check_handlers(scan);
    excuse_optional_modules(scan);
    return !scan->failed && !scan->arena->failed && !scan->lasting->failed;
}

bool script_scan(Arena *arena, const SourceFile *source, ScriptFacts *facts, const Diagnostics *diagnostics) {
    *facts = (ScriptFacts){0};
    Diagnostics scope = *diagnostics;
    scope.code = CODE_S1;
    if (!lua_check_syntax(source, &scope)) {
        return false;
    }
    Arena scratch = {.sink = scope.sink};
    Scan scan = {.arena = &scratch, .lasting = arena, .diagnostics = &scope, .facts = facts};
    bool passed = scan_source(&scan, source);
    arena_free(&scratch);
    return passed;
}
