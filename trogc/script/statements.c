/* Lua's statements and scopes. */
#include <string.h>

#include "trogc/script/scan.h"

bool scan_at(const Scan *scan, const char *symbol) {
    const Token *token = scan->next;
    return token->kind == TOKEN_SYMBOL && token->text[0] == symbol[0] && strcmp(token->text, symbol) == 0;
}

const Token *scan_take(Scan *scan) {
    return scan->next->kind == TOKEN_END ? scan->next : scan->next++;
}

bool scan_accept(Scan *scan, const char *symbol) {
    return scan_at(scan, symbol) && scan_take(scan);
}

static bool at_block_end(const Scan *scan) {
    return scan->next->kind == TOKEN_END || scan_at(scan, "end") || scan_at(scan, "else") ||
           scan_at(scan, "elseif") || scan_at(scan, "until");
}

static Known value_at(const ArgumentList *values, size_t index) {
    return index < values->count && index < KEPT_ARGUMENTS ? values->values[index] : (Known){0};
}

/* body = "(" [names] ["..."] ")" block "end" */
void scan_function_body(Scan *scan, Known owner, const Token *name, bool is_method) {
    size_t outer_locals = scan->locals.count;
    size_t position = 0;
    scan_check_function_name(scan, owner, name);
    if (is_method) {
        scan_declare(scan, "self", NULL, scan_parameter(scan, owner, name, position++, NULL));
    }
    scan_accept(scan, "(");
    while (!scan_accept(scan, ")") && scan->next->kind != TOKEN_END) {
        const Token *token = scan_take(scan);
        if (token->kind == TOKEN_NAME) {
            scan_declare(scan, token->text, token, scan_parameter(scan, owner, name, position++, token));
        }
    }
    scan->function_depth++;
    scan_block(scan);
    scan->function_depth--;
    scan_accept(scan, "end");
    scan->locals.count = outer_locals;
}

/* "function" name {"." name} [":" name] body */
static void scan_function_statement(Scan *scan) {
    Target target = {.kind = TARGET_NAME, .key = scan_take(scan)};
    bool is_method = false;
    while (scan_at(scan, ".") || scan_at(scan, ":")) {
        is_method = scan_at(scan, ":");
        scan_take(scan);
        Known base = scan_read(scan, target);
        target = (Target){.kind = TARGET_INDEX, .base = base, .key = scan_take(scan)};
    }
    scan_assign(scan, target, (Known){0});
    scan_function_body(scan, scan_owner(target), target.key, is_method);
}

/* Skips name ["<" attribute ">"] {"," name ...}; declare_names then declares them, once their values are
 * read. */
static void skip_names(Scan *scan) {
    do {
        scan_take(scan);
        if (scan_accept(scan, "<")) {
            scan_take(scan);
            scan_take(scan);
        }
    } while (scan_accept(scan, ","));
}

static void declare_names(Scan *scan, const Token *first, const Token *end, const ArgumentList *values) {
    size_t index = 0;
    for (const Token *token = first; token < end; token++) {
        if (token == first || strcmp(token[-1].text, ",") == 0) {
            scan_declare(scan, token->text, token, value_at(values, index++));
        }
    }
}

static void scan_local(Scan *scan) {
    if (scan_accept(scan, "function")) {
        const Token *name = scan_take(scan);
        scan_declare(scan, name->text, name, (Known){.kind = KNOWN_FUNCTION, .token = name});
        scan_function_body(scan, (Known){0}, name, false);
        return;
    }
    const Token *first = scan->next;
    skip_names(scan);
    const Token *end = scan->next;
    ArgumentList values = scan_accept(scan, "=") ? scan_expression_list(scan) : (ArgumentList){0};
    declare_names(scan, first, end, &values);
}

/* "for" names ("=" | "in") expressions "do" block "end" */
static void scan_for(Scan *scan) {
    size_t outer_locals = scan->locals.count;
    const Token *first = scan->next;
    skip_names(scan);
    const Token *end = scan_take(scan);
    scan_expression_list(scan);
    declare_names(scan, first, end, &(ArgumentList){0});
    scan_accept(scan, "do");
    scan_block(scan);
    scan_accept(scan, "end");
    scan->locals.count = outer_locals;
}

static void scan_if(Scan *scan) {
    do {
        scan_expression(scan);
        scan_accept(scan, "then");
        scan_block(scan);
    } while (scan_accept(scan, "elseif"));
    if (scan_accept(scan, "else")) {
        scan_block(scan);
    }
    scan_accept(scan, "end");
}

static void scan_do(Scan *scan) {
    scan_block(scan);
    scan_accept(scan, "end");
}

static void scan_while(Scan *scan) {
    scan_expression(scan);
    scan_accept(scan, "do");
    scan_do(scan);
}

static void scan_statements(Scan *scan);

/* The condition of a repeat loop sees the body's locals. */
static void scan_repeat(Scan *scan) {
    size_t outer_locals = scan->locals.count;
    scan_statements(scan);
    scan_accept(scan, "until");
    scan_expression(scan);
    scan->locals.count = outer_locals;
}

static void scan_return(Scan *scan) {
    if (at_block_end(scan) || scan_at(scan, ";")) {
        return;
    }
    Known value = scan_expression_list(scan).values[0];
    if (scan->function_depth == 0) {
        scan_note_return(scan, value);
    }
}

static void scan_label(Scan *scan) {
    scan_take(scan);
    scan_take(scan);
}

static void scan_goto(Scan *scan) {
    scan_take(scan);
}

static void scan_assignment_or_call(Scan *scan) {
    const Token *start = scan->next;
    Target target = scan_target(scan);
    if (scan_at(scan, ",")) {
        scan_assign(scan, target, (Known){0});
        while (scan_accept(scan, ",")) {
            scan_assign(scan, scan_target(scan), (Known){0});
        }
        scan_accept(scan, "=");
        scan_expression_list(scan);
    } else if (scan_accept(scan, "=")) {
        if (scan_accept(scan, "function")) {
            scan_assign(scan, target, (Known){.kind = KNOWN_FUNCTION});
            scan_function_body(scan, scan_owner(target), target.key, false);
            scan_rest_of_list(scan);
        } else {
            scan_assign(scan, target, scan_expression_list(scan).values[0]);
        }
    } else if (scan->next == start) {
        scan_take(scan); /* ";" or "break" */
    }
}

static const struct {
    const char *keyword;
    void (*scan)(Scan *scan);
} statements[] = {
    {"local", scan_local},   {"if", scan_if},         {"function", scan_function_statement},
    {"return", scan_return}, {"for", scan_for},       {"while", scan_while},
    {"do", scan_do},         {"repeat", scan_repeat}, {"::", scan_label},
    {"goto", scan_goto},
};

static void scan_statement(Scan *scan) {
    for (size_t index = 0; index < sizeof statements / sizeof statements[0]; index++) {
        if (scan_accept(scan, statements[index].keyword)) {
            statements[index].scan(scan);
            return;
        }
    }
    scan_assignment_or_call(scan);
}

static void scan_statements(Scan *scan) {
    while (!at_block_end(scan)) {
        scan_statement(scan);
    }
}

void scan_block(Scan *scan) {
    size_t outer_locals = scan->locals.count;
    scan_statements(scan);
    scan->locals.count = outer_locals;
}
