/* The message for a MENTION_GLOBAL_READ that no script of the scene satisfies. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/strings.h"
#include "formats/api/script_api.h"
#include "formats/rules/script.h"
#include "trogc/script/check.h"

#define LONGEST_OWNER 32
#define NO_SYSTEM \
    "scripts cannot reach files or the system; game.save keeps data, and game.frame() tells the time"

static const struct {
    const char *name;
    const char *hint;
} absent[] = {
    {"io", NO_SYSTEM},
    {"os", NO_SYSTEM},
    {"debug", "scripts have no debug library"},
    {"package", "require looks beside the script and in the folders above it, and needs no search path"},
    {"dofile", "use require"},
    {"loadfile", "use require"},
    {"loadstring", "Lua 5.4 calls this 'load'"},
    {"unpack", "Lua 5.4 calls this 'table.unpack'"},
    {"math.atan2", "in Lua 5.4, math.atan takes both arguments"},
    {"math.pow", "use the ^ operator"},
    {"table.getn", "use the # operator"},
    {"self", "name it as the function's first parameter"},
};

const char *script_hint_for_absent(const char *name) {
    for (size_t index = 0; index < COUNT_OF(absent); index++) {
        if (strcmp(absent[index].name, name) == 0) {
            return absent[index].hint;
        }
    }
    return NULL;
}

bool script_is_foreign(const char *name) {
    static const char *const names[] = {"arg",         "bit",       "bit32",      "getfenv",    "jit",
                                        "love",        "module",    "newproxy",   "ngx",        "setfenv",
                                        "vim",         "warn",      "math.frexp", "math.ldexp", "math.log10",
                                        "string.dump", "table.maxn"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (strcmp(names[index], name) == 0) {
            return true;
        }
    }
    return script_hint_for_absent(name) && strcmp(name, "self") != 0;
}

bool script_is_defined(const StringMap *globals, const char *name) {
    return string_map_get(globals, name) || (name[0] == ':' && string_map_get(globals, ANY_METHOD));
}

static bool report_member(const Mention *mention, size_t owner_length, const Diagnostics *diagnostics) {
    const char *name = mention->name + owner_length + 1;
    Suggester suggester = {.wanted = name};
    char owner[LONGEST_OWNER];
    (void)snprintf(owner, sizeof owner, "%.*s", (int)owner_length, mention->name);
    script_api_offer(diagnostics->edition, owner_length == 0 ? "object" : owner, &suggester);
    Report report = {
        .rule = &rule_unknown_member, .span = mention->span, .hint = script_hint_for_absent(mention->name)};
    report.suggestion = report.hint ? NULL : suggester.best;
    if (owner_length == 0) {
        return diagnose_report(diagnostics, &report, "objects have no method '%s'", name);
    }
    return diagnose_report(diagnostics, &report, "'%s' has no member '%s'", owner, name);
}

bool script_report_undefined(const Mention *mention, const char *closest_global,
                             const Diagnostics *diagnostics) {
    size_t owner_length = strcspn(mention->name, ".:");
    if (mention->name[owner_length]) {
        return mention_allows(mention, &rule_unknown_member) ||
               report_member(mention, owner_length, diagnostics);
    }
    if (mention_allows(mention, &rule_undefined_global)) {
        return true;
    }
    Suggester suggester = {.wanted = mention->name};
    suggester_offer(&suggester, mention->level);
    suggester_offer(&suggester, closest_global);
    script_api_offer(diagnostics->edition, "_G", &suggester);
    Report report = {
        .rule = &rule_undefined_global, .span = mention->span, .hint = script_hint_for_absent(mention->name)};
    report.suggestion = report.hint ? NULL : suggester.best;
    return diagnose_report(diagnostics, &report, "'%s' is not defined", mention->name);
}
