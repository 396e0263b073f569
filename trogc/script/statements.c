/* Walking Lua's statements and scopes. */
#include "trogc/script/scan.h"

void scan_function(Scan *scan, const LuaNode *function, Known owner, const Token *name) {
    size_t outer_locals = scan->locals.count;
    scan_check_function_name(scan, owner, name);
    for (const LuaNode *parameter = function->child->child; parameter; parameter = parameter->next) {
        const Token *token = parameter->first == parameter->end ? NULL : parameter->token;
        scan_declare(scan, parameter->local->name, token,
                     scan_parameter(scan, owner, name, parameter->local->slot, token));
    }
    scan->function_depth++;
    scan_block(scan, lua_function_body(function));
    scan->function_depth--;
    scan->locals.count = outer_locals;
}

static void declare_names(Scan *scan, const LuaNode *names, const ArgumentList *values) {
    size_t index = 0;
    for (const LuaNode *name = names->child; name; name = name->next, index++) {
        bool is_kept = index < values->count && index < KEPT_ARGUMENTS;
        scan_declare(scan, name->token->text, name->token, is_kept ? values->values[index] : (Known){0});
    }
}

static void scan_for(Scan *scan, const LuaNode *names) {
    size_t outer_locals = scan->locals.count;
    scan_expression_list(scan, names->next->child);
    declare_names(scan, names, &(ArgumentList){0});
    scan_block(scan, names->next->next);
    scan->locals.count = outer_locals;
}

static void scan_definition(Scan *scan, Target target, Known value, const LuaNode *function) {
    scan_assign(scan, target, value);
    scan_function(scan, function, scan_owner(target), target.key);
}

static void scan_assignment(Scan *scan, const LuaNode *targets, const LuaNode *values) {
    if (targets->next) {
        for (; targets; targets = targets->next) {
            scan_assign(scan, scan_target(scan, targets), (Known){0});
        }
        scan_expression_list(scan, values);
        return;
    }
    Target target = scan_target(scan, targets);
    if (values->kind == LUA_FUNCTION) {
        scan_definition(scan, target, (Known){.kind = KNOWN_FUNCTION}, values);
        scan_expression_list(scan, values->next);
    } else {
        scan_assign(scan, target, scan_expression_list(scan, values).values[0]);
    }
}

static void scan_statement(Scan *scan, const LuaNode *statement);

static void scan_statements(Scan *scan, const LuaNode *first) {
    for (; first; first = first->next) {
        scan_statement(scan, first);
    }
}

/* The condition sees the body's locals. */
static void scan_repeat(Scan *scan, const LuaNode *body) {
    size_t outer_locals = scan->locals.count;
    scan_statements(scan, body->child);
    scan_expression(scan, body->next);
    scan->locals.count = outer_locals;
}

static void scan_statement(Scan *scan, const LuaNode *statement) {
    const LuaNode *first = statement->child;
    ArgumentList values;
    switch (statement->kind) {
    case LUA_BLOCK:
        scan_block(scan, statement);
        break;
    case LUA_LOCAL:
        values = scan_expression_list(scan, first->next->child);
        declare_names(scan, first, &values);
        break;
    case LUA_LOCAL_FUNCTION:
        scan_declare(scan, first->token->text, first->token,
                     (Known){.kind = KNOWN_FUNCTION, .token = first->token});
        scan_function(scan, first->next, (Known){0}, first->token);
        break;
    case LUA_FUNCTION_STATEMENT:
        scan_definition(scan, scan_target(scan, first), (Known){0}, first->next);
        break;
    case LUA_ASSIGNMENT:
        scan_assignment(scan, first->child, first->next->child);
        break;
    case LUA_IF:
    case LUA_WHILE:
        scan_statements(scan, first);
        break;
    case LUA_REPEAT:
        scan_repeat(scan, first);
        break;
    case LUA_NUMERIC_FOR:
    case LUA_GENERIC_FOR:
        scan_for(scan, first);
        break;
    case LUA_RETURN:
        values = scan_expression_list(scan, first);
        if (first && scan->function_depth == 0) {
            scan_note_return(scan, values.values[0]);
        }
        break;
    default:
        scan_expression(scan, statement);
    }
}

void scan_block(Scan *scan, const LuaNode *block) {
    size_t outer_locals = scan->locals.count;
    scan_statements(scan, block->child);
    scan->locals.count = outer_locals;
}
