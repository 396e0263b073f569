/* The functions that a script returns: what their parameters are, and whether their names are misspelt. */
#include <string.h>

#include "base/strings.h"
#include "formats/rules/script.h"
#include "trogc/script/scan.h"

enum {
    /* Below this length, ordinary words lie one letter from a handler's name: step, star, drag. */
    DISTINCTIVE_LENGTH = 6
};

bool scan_is_returned(const Scan *scan, Known owner) {
    return owner.kind == KNOWN_TABLE && owner.token && owner.token == scan->handlers;
}

static bool is_made_here(Known table) {
    return table.kind == KNOWN_TABLE && table.token && string_equal(table.token->text, "{");
}

Known scan_owner(Target target) {
    /* Whatever has fields is a table, though perhaps not one of this script's making. */
    if (target.kind == TARGET_INDEX && target.base.kind == KNOWN_NOTHING) {
        return (Known){.kind = KNOWN_TABLE, .token = target.base.token};
    }
    return target.base;
}

/* Of the tables that a script makes, only the one that it returns can give an object a method or handler. */
static void mention_later_name(Scan *scan, Known table, const Token *key) {
    const ApiMember *member = script_api_find("object", key->text);
    member = member || scan_is_object(table) ? member : script_api_find("handler", key->text);
    bool is_other_table =
        table.kind == KNOWN_MEMBER || (is_made_here(table) && !scan_is_returned(scan, table));
    if (member && member->since > scan->diagnostics->edition && !is_other_table) {
        scan_mention(scan, MENTION_LATER_NAME, member->name, key->span);
    }
}

void scan_note_field(Scan *scan, Known table, const Token *key, Known value) {
    if (scan->reporting) {
        mention_later_name(scan, table, key);
        return;
    }
    bool is_index = strcmp(key->text, "__index") == 0;
    bool is_method = scan_built_in(scan, "object", key->text);
    scan->has_classes |= is_index;
    scan->has_unknown_class |= is_index && value.kind != KNOWN_TABLE;
    if (table.kind != KNOWN_TABLE && is_method) {
        string_map_put(scan->arena, &scan->replaced_methods, key->text, scan);
    }
    /* A class is the table that instances look their methods up in. */
    Known owner = is_index && value.kind == KNOWN_TABLE ? value : table;
    if (owner.kind == KNOWN_TABLE && (is_index || is_method || scan_built_in(scan, "handler", key->text))) {
        LIST_ADD(scan->arena, &scan->definitions, (FieldDefinition){owner.token, key, value});
    }
}

static bool is_literal(Known value) {
    return value.kind == KNOWN_STRING || value.kind == KNOWN_CONSTANT;
}

void scan_note_return(Scan *scan, Known value) {
    scan->returns = true;
    if (value.kind == KNOWN_TABLE) {
        scan->handlers = value.token;
    } else if (value.kind == KNOWN_NOTHING) {
        scan->returned_local = value.token;
    }
    /* As `require` has it, true stands for no value. */
    if (value.kind == KNOWN_FUNCTION || (is_literal(value) && strcmp(value.token->text, "true") != 0)) {
        scan->returned_literal = value.token;
    } else {
        scan->may_return_table = true;
    }
}

static bool cannot_be_called(Known value) {
    return is_literal(value) || value.kind == KNOWN_TABLE;
}

void scan_collect_returned_fields(Scan *scan) {
    for (size_t index = 0; index < scan->definitions.count; index++) {
        FieldDefinition *definition = &scan->definitions.items[index];
        const FieldDefinition *earlier = string_map_get(&scan->returned_fields, definition->key->text);
        if (definition->table == scan->handlers && (!earlier || cannot_be_called(earlier->value))) {
            string_map_put(scan->arena, &scan->returned_fields, definition->key->text, definition);
        }
    }
}

bool scan_replaces_method(Scan *scan, Known self, const char *name) {
    /* Every script may define `stop`, as a handler; that does not replace the object's method. */
    if (scan_built_in(scan, "handler", name)) {
        return false;
    }
    return self.guessed ? scan_defines_field(scan, name)
                        : string_map_get(&scan->returned_fields, name) ||
                              string_map_get(&scan->replaced_methods, name);
}

/* The handler that a function serves as, directly or as in `return {update = move}`; or NULL. */
static const ApiMember *handler_of(const Scan *scan, Known owner, const Token *function_name) {
    /* If the returned table is a class, its functions may run on its instances. */
    if (!function_name || scan->has_unknown_class || string_map_get(&scan->returned_fields, "__index")) {
        return NULL;
    }
    if (scan_is_returned(scan, owner)) {
        return scan_built_in(scan, "handler", function_name->text);
    }
    for (size_t index = 0; owner.kind == KNOWN_NOTHING && index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        const FieldDefinition *field = string_equal(member->owner, "handler")
                                           ? string_map_get(&scan->returned_fields, member->name)
                                           : NULL;
        if (field && field->value.kind == KNOWN_FUNCTION && field->value.token == function_name) {
            return member;
        }
    }
    return NULL;
}

/* In a function of any other table, or where the script makes classes, `self` is probably an instance. */
static bool may_guess_self(const Scan *scan, Known owner) {
    if (scan->has_classes || owner.kind == KNOWN_LIBRARY) {
        return false;
    }
    return owner.kind != KNOWN_TABLE || scan_is_returned(scan, owner) ||
           (owner.token && owner.token == scan->returned_local);
}

Known scan_parameter(Scan *scan, Known owner, const Token *function_name, size_t position,
                     const Token *parameter) {
    const ApiMember *handler = handler_of(scan, owner, function_name);
    if (position > 0) {
        bool is_object = handler && position < handler->parameters.count &&
                         handler->parameters.items[position].types == API_OBJECT;
        return (Known){.kind = is_object ? KNOWN_OBJECT : KNOWN_NOTHING};
    }
    if (handler || (parameter && strcmp(parameter->text, "self") == 0 && may_guess_self(scan, owner))) {
        return (Known){.kind = KNOWN_SELF, .guessed = !handler};
    }
    return (Known){0};
}

void scan_check_handlers(Scan *scan) {
    if (!scan->returns && scan->first_handler) {
        Report report = {.rule = &rule_missing_return,
                         .span = scan->first_handler->span,
                         .hint = "end the script with 'return' and the table's name"};
        scan_report(scan, report, "the script does not return its handlers, so the game will not call them");
    } else if (!scan->returns) {
        scan_mention(scan, MENTION_NO_RETURN, NULL, (Span){scan->tree.source, 1, 1, 0});
    }
    if (scan->returned_literal && !scan->may_return_table) {
        scan_mention(scan, MENTION_BAD_HANDLER, NULL, scan->returned_literal->span);
    }
    for (size_t index = 0; index < scan->definitions.count; index++) {
        const FieldDefinition *field = &scan->definitions.items[index];
        if (field == string_map_get(&scan->returned_fields, field->key->text) &&
            scan_built_in(scan, "handler", field->key->text) && cannot_be_called(field->value)) {
            scan_mention(scan, MENTION_BAD_HANDLER, field->key->text, field->key->span);
        }
    }
}

static unsigned letter_sum(const char *word) {
    unsigned sum = 0;
    for (; *word; word++) {
        sum += (unsigned char)char_to_lower(*word);
    }
    return sum;
}

static const char *misspelt_handler(const Scan *scan, const char *name) {
    Suggester suggester = {.wanted = name};
    script_api_offer(scan->diagnostics->edition, "handler", &suggester);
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
    if (scan_built_in(scan, "handler", name->text)) {
        scan->first_handler = scan->first_handler || !is_made_here(owner) ? scan->first_handler : name;
        return;
    }
    const char *handler =
        scan->reporting && scan_is_returned(scan, owner) ? misspelt_handler(scan, name->text) : NULL;
    if (handler && !scan_defines_field(scan, handler)) {
        scan_report(
            scan, (Report){.rule = &rule_misspelt_handler, .span = name->span, .suggestion = handler},
            arena_format(scan->arena, "'%s' is not a handler, so the game will not call it", name->text));
    }
}
