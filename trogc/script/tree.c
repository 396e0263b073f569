/* Finding one's way in a syntax tree. */
#include "trogc/script/tree.h"

#include "base/strings.h"

const LuaNode *lua_chain_start(const LuaNode *node) {
    while (lua_is_chained(node)) {
        node = node->child;
    }
    return node;
}

const LuaNode *lua_next_node(const LuaNode *node, const LuaNode *within) {
    if (node->child) {
        return node->child;
    }
    while (node != within && !node->next) {
        node = node->parent;
    }
    return node == within ? NULL : node->next;
}

/* The number of tokens that start at or before a place. */
static size_t tokens_up_to(const LuaTree *tree, uint32_t line, uint32_t column) {
    size_t low = 0;
    size_t high = tree->tokens.tokens.count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        Span span = tree->tokens.tokens.items[middle].span;
        if (span.line < line || (span.line == line && span.column <= column)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const LuaNode *lua_node_at(const LuaTree *tree, uint32_t line, uint32_t column) {
    size_t count = tokens_up_to(tree, line, column);
    Span span = count > 0 ? tree->tokens.tokens.items[count - 1].span : (Span){0};
    if (count == 0 || span.line != line || column > span.column + span.length) {
        return NULL;
    }
    const LuaNode *found = tree->root;
    for (const LuaNode *node = found->child; node;) {
        bool holds = node->first < count && count <= node->end;
        found = holds ? node : found;
        node = holds ? node->child : node->next;
    }
    return found;
}

Span lua_node_span(const LuaTree *tree, const LuaNode *node) {
    if (node->first == node->end) {
        return node->token->span;
    }
    Span span = tree->tokens.tokens.items[node->first].span;
    Span last = tree->tokens.tokens.items[node->end - 1].span;
    if (last.line != span.line) {
        /* Where a key is missing, the node's token is the one found in its place. */
        return node->token < tree->tokens.tokens.items + node->end ? node->token->span : span;
    }
    span.length = last.column + last.length - span.column;
    return span;
}

bool lua_is_target(const LuaNode *node) {
    const LuaNode *parent = node->parent;
    if (parent->kind == LUA_FUNCTION_STATEMENT) {
        return parent->child == node;
    }
    return parent->kind == LUA_LIST && parent->parent->kind == LUA_ASSIGNMENT &&
           parent->parent->child == parent;
}

static bool is_copied_to_namesake(const LuaNode *node) {
    const LuaNode *values = node->parent;
    if (values->parent->kind != LUA_LOCAL) {
        return false;
    }
    const LuaNode *name = values->parent->child->child;
    for (const LuaNode *value = values->child; name && value != node; value = value->next) {
        name = name->next;
    }
    return name && string_equal(name->token->text, node->token->text);
}

bool lua_is_probed(const LuaNode *node) {
    const LuaNode *parent = node->parent;
    while (parent->kind == LUA_PARENTHESES ||
           ((parent->kind == LUA_AND || parent->kind == LUA_OR) && parent->child != node)) {
        node = parent;
        parent = node->parent;
    }
    const char *word = parent->token->text;
    switch (parent->kind) {
    case LUA_IF:
    case LUA_WHILE:
    case LUA_REPEAT:
    case LUA_AND:
    case LUA_OR:
        return true;
    case LUA_UNARY:
        return string_equal(word, "not");
    case LUA_BINARY:
        return (string_equal(word, "==") || string_equal(word, "~=")) &&
               (parent->child->kind == LUA_NIL || parent->child->next->kind == LUA_NIL);
    case LUA_CALL:
        return parent->child != node && string_equal(word, "type");
    case LUA_LIST:
        return is_copied_to_namesake(node);
    default:
        return false;
    }
}
