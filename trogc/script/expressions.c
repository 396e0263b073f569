/* Lua's expressions. Precedence hardly matters here: only `and` and `or` give a result of which anything is
 * known. */
#include <string.h>

#include "base/memory.h"
#include "trogc/script/scan.h"

enum {
    LONGEST_NAME = 200,
    /* Locals that each choose between the one before and itself would double the list again and again. */
    MOST_CHOICES = 16
};

static const char *const binary_operators[] = {"+", "-",  "*",  "/",  "//", "%", "^", "..", "==",  "~=", "<",
                                               ">", "<=", ">=", "<<", ">>", "&", "|", "~",  "and", "or"};

static bool accept_binary_operator(Scan *scan) {
    for (size_t index = 0; index < COUNT_OF(binary_operators); index++) {
        if (scan_accept(scan, binary_operators[index])) {
            return true;
        }
    }
    return false;
}

static Known take_string(Scan *scan) {
    const Token *token = scan_take(scan);
    if (token->span.length <= LONGEST_NAME) {
        scan_mention_once(scan, MENTION_STRING, token->text, token->span);
    }
    return (Known){.kind = KNOWN_STRING, .token = token};
}

/* The key of "name =" or "[expression] ="; NULL if it is computed or there is none. */
static const Token *scan_field_key(Scan *scan) {
    const Token *key = NULL;
    if (scan_accept(scan, "[")) {
        Known value = scan_expression(scan);
        key = value.kind == KNOWN_STRING ? value.token : NULL;
        scan_accept(scan, "]");
    } else if (scan->next->kind == TOKEN_NAME && scan->next[1].kind == TOKEN_SYMBOL &&
               strcmp(scan->next[1].text, "=") == 0) {
        key = scan_take(scan);
    }
    scan_accept(scan, "=");
    return key;
}

static void scan_operators(Scan *scan);

static void scan_field(Scan *scan, Known *table) {
    const Token *key = scan_field_key(scan);
    Known value = {0};
    if (key && scan_accept(scan, "function")) {
        scan_function_body(scan, *table, key, false);
        scan_operators(scan);
    } else {
        value = scan_expression(scan);
    }
    if (key && scan_may_be_method(value)) {
        scan_define_field(scan, key->text);
    }
    if (key) {
        scan_note_field(scan, *table, key, value);
    }
    bool is_kept = scan->reporting && (key || value.kind == KNOWN_TABLE);
    TableField *field = is_kept ? arena_allocate(scan->arena, 1, sizeof *field) : NULL;
    if (field) {
        *field = (TableField){key ? key->text : NULL, value, table->fields};
        table->fields = field;
    }
}

static Known scan_table(Scan *scan) {
    Known table = {.kind = KNOWN_TABLE, .token = scan_take(scan)};
    while (!scan_at(scan, "}")) {
        scan_field(scan, &table);
        if (!scan_accept(scan, ",") && !scan_accept(scan, ";")) {
            break;
        }
    }
    scan_accept(scan, "}");
    return table;
}

static bool at_arguments(const Scan *scan) {
    return scan_at(scan, "(") || scan_at(scan, "{") || scan->next->kind == TOKEN_STRING;
}

static ArgumentList scan_arguments(Scan *scan) {
    if (!scan_accept(scan, "(")) {
        return (ArgumentList){.values = {scan_at(scan, "{") ? scan_table(scan) : take_string(scan)},
                              .count = 1};
    }
    ArgumentList arguments = scan_at(scan, ")") ? (ArgumentList){0} : scan_expression_list(scan);
    scan_accept(scan, ")");
    return arguments;
}

/* Applies one of ".name", "[key]", ":name(...)" and "(...)", if one follows. */
static bool scan_suffix(Scan *scan, Target *target) {
    if (scan_accept(scan, ".")) {
        Known base = scan_read(scan, *target);
        *target = (Target){.kind = TARGET_INDEX, .base = base, .key = scan_take(scan)};
    } else if (scan_accept(scan, "[")) {
        Known base = scan_read(scan, *target);
        Known key = scan_expression(scan);
        scan_accept(scan, "]");
        *target =
            (Target){.kind = TARGET_INDEX, .base = base, .key = key.kind == KNOWN_STRING ? key.token : NULL};
    } else if (scan_accept(scan, ":")) {
        Known receiver = scan_read(scan, *target);
        const Token *name = scan_take(scan);
        ArgumentList arguments = scan_arguments(scan);
        *target = (Target){.base = scan_method_call(scan, receiver, name, &arguments)};
    } else if (at_arguments(scan)) {
        Known callee = scan_read(scan, *target);
        ArgumentList arguments = scan_arguments(scan);
        *target = (Target){.base = scan_call(scan, callee, &arguments)};
    } else {
        return false;
    }
    return true;
}

Target scan_target(Scan *scan) {
    Target target = {0};
    if (scan->next->kind == TOKEN_NAME) {
        target = (Target){.kind = TARGET_NAME, .key = scan_take(scan)};
    } else if (scan_accept(scan, "(")) {
        target.base = scan_expression(scan);
        scan_accept(scan, ")");
    } else {
        return target;
    }
    while (scan_suffix(scan, &target)) {
    }
    return target;
}

static Known scan_simple(Scan *scan) {
    if (scan->next->kind == TOKEN_STRING) {
        return take_string(scan);
    }
    if (scan->next->kind == TOKEN_NUMBER || scan_at(scan, "true") || scan_at(scan, "false")) {
        return (Known){.kind = KNOWN_CONSTANT, .token = scan_take(scan)};
    }
    if (scan_at(scan, "nil")) {
        return (Known){.kind = KNOWN_NIL, .token = scan_take(scan)};
    }
    if (scan_at(scan, "{")) {
        return scan_table(scan);
    }
    if (scan_at(scan, "function")) {
        const Token *keyword = scan_take(scan);
        scan_function_body(scan, (Known){0}, NULL, false);
        return (Known){.kind = KNOWN_FUNCTION, .token = keyword};
    }
    if (scan_accept(scan, "...")) {
        return (Known){0};
    }
    return scan_read(scan, scan_target(scan));
}

static Known scan_operand(Scan *scan) {
    bool has_operator = false;
    while (scan_accept(scan, "not") || scan_accept(scan, "-") || scan_accept(scan, "#") ||
           scan_accept(scan, "~")) {
        has_operator = true;
    }
    Known value = scan_simple(scan);
    return has_operator ? (Known){0} : value;
}

static void scan_operators(Scan *scan) {
    while (accept_binary_operator(scan)) {
        scan_operand(scan);
    }
}

static void add_choice(Scan *scan, Known *result, const Token *literal) {
    Choice *choice = scan->reporting ? arena_allocate(scan->arena, 1, sizeof *choice) : NULL;
    if (choice) {
        *choice = (Choice){literal, result->choices};
        result->choices = choice;
    }
}

static void add_choices(Scan *scan, Known *result, Known value) {
    if (value.kind == KNOWN_STRING) {
        add_choice(scan, result, value.token);
    }
    size_t count = 0;
    for (const Choice *choice = value.choices; choice && count++ < MOST_CHOICES; choice = choice->next) {
        add_choice(scan, result, choice->literal);
    }
}

/* `and` and `or` bind least, so an operand may be the result if one of them comes before it, or nothing does,
 * and only `or` follows. */
Known scan_expression(Scan *scan) {
    Known result = {0};
    bool stands_alone = true;
    for (bool is_first = true;; is_first = false) {
        Known value = scan_operand(scan);
        bool before_or = scan_at(scan, "or");
        bool before_and = scan_at(scan, "and");
        bool goes_on = accept_binary_operator(scan);
        if (is_first && !goes_on) {
            return value;
        }
        if (stands_alone && (before_or || !goes_on)) {
            add_choices(scan, &result, value);
        }
        if (!goes_on) {
            return result;
        }
        stands_alone = before_or || before_and;
    }
}

ArgumentList scan_expression_list(Scan *scan) {
    ArgumentList list = {0};
    do {
        const Token *start = scan->next;
        Known value = scan_expression(scan);
        value.token = value.token ? value.token : start;
        if (list.count < KEPT_ARGUMENTS) {
            list.values[list.count] = value;
        }
        list.count++;
    } while (scan_accept(scan, ","));
    return list;
}

void scan_rest_of_list(Scan *scan) {
    scan_operators(scan);
    if (scan_accept(scan, ",")) {
        scan_expression_list(scan);
    }
}
