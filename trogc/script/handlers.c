/* The functions that a script returns: what their parameters are, and whether their names are misspelt. */
#include <string.h>

#include "formats/model/rules/script.h"
#include "formats/support/strings.h"
#include "trogc/script/scan.h"

enum {
    /* Below this length, ordinary words lie one letter from a handler's name: step, star, drag. */
    DISTINCTIVE_LENGTH = 6
};

static bool is_returned(const Scan *scan, Known owner) {
    return owner.kind == KNOWN_TABLE && owner.token == scan->handlers;
}

Known scan_parameter(Scan *scan, Known owner, const Token *function_name, size_t position,
                     const Token *parameter) {
    /* Where a script makes classes of its own, `self` may be one of their instances. */
    if (scan->has_classes) {
        return (Known){0};
    }
    bool is_handler =
        function_name && is_returned(scan, owner) && script_api_find("handler", function_name->text);
    bool is_helper = parameter && strcmp(parameter->text, "self") == 0 &&
                     (owner.kind != KNOWN_TABLE || is_returned(scan, owner));
    if (position == 0 && (is_handler || is_helper)) {
        return (Known){.kind = KNOWN_SELF};
    }
    bool is_other = position == 1 && is_handler && strcmp(function_name->text, "collide") == 0;
    return (Known){.kind = is_other ? KNOWN_OBJECT : KNOWN_NOTHING};
}

static unsigned letter_sum(const char *word) {
    unsigned sum = 0;
    for (; *word; word++) {
        sum += (unsigned char)char_to_lower(*word);
    }
    return sum;
}

static const char *misspelt_handler(const char *name) {
    Suggester suggester = {.wanted = name};
    for (size_t index = 0; index < script_api_count(); index++) {
        if (strcmp(script_api_at(index)->owner, "handler") == 0) {
            suggester_offer(&suggester, script_api_at(index)->name);
        }
    }
    const char *handler = suggester.best;
    if (!handler || suggester.best_distance > 1 || string_starts_with(name, handler)) {
        return NULL;
    }
    bool has_same_letters = letter_sum(name) == letter_sum(handler);
    return has_same_letters || strlen(handler) >= DISTINCTIVE_LENGTH ? handler : NULL;
}

void scan_check_function_name(Scan *scan, Known owner, const Token *name) {
    if (!name || scan->function_depth > 0) {
        return;
    }
    if (script_api_find("handler", name->text)) {
        scan->first_handler = scan->first_handler || owner.kind != KNOWN_TABLE ? scan->first_handler : name;
        return;
    }
    const char *handler = scan->reporting && is_returned(scan, owner) ? misspelt_handler(name->text) : NULL;
    if (handler && !scan_defines_field(scan, handler)) {
        scan_report(
            scan, (Report){.rule = &rule_misspelt_handler, .span = name->span, .suggestion = handler},
            arena_format(scan->arena, "'%s' is not a handler, so the game will not call it", name->text));
    }
}
