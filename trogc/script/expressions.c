/* Walking Lua's expressions. Of the operators, only `and` and `or` give a result of which anything is known.
 */
#include "trogc/script/scan.h"

enum {
    LONGEST_NAME = 200,
    /* Locals that each choose between the one before and itself would double the list again and again. */
    MOST_CHOICES = 16
};

/* The key of a pair or an index; NULL if it is computed. */
static const Token *scan_key(Scan *scan, const LuaNode *key) {
    if (key->kind == LUA_KEY) {
        return key->token;
    }
    Known value = scan_expression(scan, key);
    return value.kind == KNOWN_STRING ? value.token : NULL;
}

static void scan_item(Scan *scan, Known *table, const LuaNode *item) {
    const Token *key = item->kind == LUA_PAIR ? scan_key(scan, item->child) : NULL;
    const LuaNode *node = item->kind == LUA_PAIR ? item->child->next : item;
    Known value = {0};
    if (key && node->kind == LUA_FUNCTION) {
        scan_function(scan, node, *table, key);
    } else {
        value = scan_expression(scan, node);
    }
    if (key && scan_may_be_method(value)) {
        scan_define_field(scan, key);
    }
    if (key) {
        scan_note_field(scan, *table, key, value);
    }
    bool is_kept = scan->reporting && (key || value.kind == KNOWN_TABLE || value.kind == KNOWN_STRING);
    TableField *field = is_kept ? arena_allocate(scan->arena, 1, sizeof *field) : NULL;
    if (field) {
        *field = (TableField){key ? key->text : NULL, value, table->fields};
        table->fields = field;
    }
}

static Known scan_table(Scan *scan, const LuaNode *node) {
    Known table = {.kind = KNOWN_TABLE, .token = node->token};
    for (const LuaNode *item = node->child; item; item = item->next) {
        scan_item(scan, &table, item);
    }
    return table;
}

static Known scan_operand(Scan *scan, const LuaNode *node) {
    switch (node->kind) {
    case LUA_STRING:
        if (node->token->span.length <= LONGEST_NAME) {
            scan_mention_once(scan, MENTION_STRING, node->token->text, node->token->span);
        }
        scan_version_of_string(scan, node->token);
        return (Known){.kind = KNOWN_STRING, .token = node->token};
    case LUA_NUMERAL:
    case LUA_TRUE:
    case LUA_FALSE:
        return (Known){.kind = KNOWN_CONSTANT, .token = node->token};
    case LUA_NIL:
        return (Known){.kind = KNOWN_NIL, .token = node->token};
    case LUA_TABLE:
        return scan_table(scan, node);
    case LUA_FUNCTION:
        scan_function(scan, node, (Known){0}, NULL);
        return (Known){.kind = KNOWN_FUNCTION, .token = node->token};
    case LUA_NAME:
        return scan_read(scan, scan_target(scan, node));
    case LUA_PARENTHESES:
        return scan_expression(scan, node->child);
    case LUA_UNARY:
        scan_expression(scan, node->child);
        return (Known){0};
    default:
        return (Known){0};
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

/* `a or b` may give either side, and `a and b` a string only on its right. */
static Known scan_choice(Scan *scan, const LuaNode *node, Known left) {
    Known result = {0};
    if (node->kind == LUA_OR && node->child->kind == LUA_OR) {
        result.choices = left.choices;
    } else if (node->kind == LUA_OR) {
        add_choices(scan, &result, left);
    }
    add_choices(scan, &result, scan_expression(scan, node->child->next));
    return result;
}

/* One link of a chain, given the value on its left. */
static Known scan_link(Scan *scan, const LuaNode *node, Known left) {
    const LuaNode *right = node->child->next;
    ArgumentList arguments;
    switch (node->kind) {
    case LUA_INDEX:
        return scan_read(scan, (Target){TARGET_INDEX, left, scan_key(scan, right)});
    case LUA_CALL:
        arguments = scan_expression_list(scan, right);
        return scan_call(scan, left, &arguments);
    case LUA_METHOD_CALL:
        arguments = scan_expression_list(scan, right->next);
        return scan_method_call(scan, left, right->token, &arguments);
    case LUA_BINARY:
        scan_expression(scan, right);
        return (Known){0};
    default:
        return scan_choice(scan, node, left);
    }
}

Known scan_expression(Scan *scan, const LuaNode *node) {
    const LuaNode *link = lua_chain_start(node);
    Known value = scan_operand(scan, link);
    while (link != node) {
        link = link->parent;
        value = scan_link(scan, link, value);
    }
    return value;
}

Target scan_target(Scan *scan, const LuaNode *node) {
    if (node->kind == LUA_NAME) {
        return (Target){.kind = TARGET_NAME, .key = node->token};
    }
    Known base = scan_expression(scan, node->child);
    return (Target){TARGET_INDEX, base, scan_key(scan, node->child->next)};
}

ArgumentList scan_expression_list(Scan *scan, const LuaNode *first) {
    ArgumentList list = {0};
    for (const LuaNode *node = first; node; node = node->next, list.count++) {
        Known value = scan_expression(scan, node);
        value.token = value.token ? value.token : &scan->tree.tokens.tokens.items[node->first];
        if (list.count < KEPT_ARGUMENTS) {
            list.values[list.count] = value;
        }
        list.last = value;
    }
    return list;
}
