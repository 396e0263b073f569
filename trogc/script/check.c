#include "trogc/script/check.h"

#include <assert.h>
#include <string.h>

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

static bool scan_source(Scan *scan, const SourceFile *source) {
    if (!lua_parse(scan->arena, source, &scan->tree)) {
        return diagnose_out_of_memory(scan->diagnostics);
    }
    assert(scan->tree.faults.count == 0); /* Lua has accepted the text */
    scan->reassigned = arena_allocate(scan->arena, scan->tree.tokens.tokens.count, sizeof *scan->reassigned);
    if (!scan->reassigned) {
        return false;
    }
    walk(scan, false);
    scan_collect_returned_fields(scan);
    walk(scan, true);
    scan_check_handlers(scan);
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
