/* The syntax tree of a Lua 5.4 script, with each name resolved to its local.
 *
 * Any text gives a tree in which every node has the children listed below, so that a script can be understood
 * while it is being typed. A LUA_MISSING stands in for an absent name or expression. */
#ifndef TROGC_SCRIPT_TREE_H
#define TROGC_SCRIPT_TREE_H

#include "formats/api/lua_lexer.h"

/* Beside each kind are its children. */
typedef enum {
    LUA_MISSING,
    LUA_LIST,        /* any number of declarations or expressions */
    LUA_DECLARATION, /* of a local or a parameter */
    LUA_KEY,         /* the name in `a.name`, `a:name()` or `{name = 1}` */
    LUA_PAIR,        /* in a table: a key or an expression, then the value */

    LUA_NIL,
    LUA_TRUE,
    LUA_FALSE,
    LUA_NUMERAL,
    LUA_STRING,
    LUA_VARARG,
    LUA_NAME,
    LUA_FUNCTION,    /* a list of parameters, which includes a method's `self`; a block */
    LUA_TABLE,       /* pairs and expressions */
    LUA_PARENTHESES, /* an expression */
    LUA_UNARY,       /* an expression */
    /* These chain to the left without limit, as in `a + b + c` and `a.b().c`: see lua_chain_start. */
    LUA_BINARY,      /* two expressions */
    LUA_AND,         /* likewise */
    LUA_OR,          /* likewise */
    LUA_INDEX,       /* an expression; a key or an expression */
    LUA_CALL,        /* the function; the arguments */
    LUA_METHOD_CALL, /* the receiver; a key; the arguments */

    LUA_BLOCK,              /* statements, which include blocks, calls and, after a fault, any expression */
    LUA_LOCAL,              /* a list of declarations; a list of values */
    LUA_LOCAL_FUNCTION,     /* a declaration; a function */
    LUA_FUNCTION_STATEMENT, /* a name or an index; a function */
    LUA_ASSIGNMENT,         /* a list of targets; a list of values */
    LUA_IF,                 /* a condition and a block, any number of times; perhaps a last block */
    LUA_WHILE,              /* a condition; a block */
    LUA_REPEAT,             /* a block; a condition */
    LUA_NUMERIC_FOR,        /* a list of declarations; a list of values; a block */
    LUA_GENERIC_FOR,        /* likewise */
    LUA_RETURN,             /* the values */
    LUA_BREAK,
    LUA_GOTO,
    LUA_LABEL
} LuaNodeKind;

typedef struct LuaNode {
    LuaNodeKind kind;
    uint32_t index; /* below the tree's node_count */
    /* Its first token, and the one after its last, as indexes. They are equal if it has no text. */
    uint32_t first;
    uint32_t end;
    const Token *token; /* its name, literal or operator; otherwise its first */
    struct LuaNode *parent;
    struct LuaNode *child; /* the first */
    struct LuaNode *next;  /* sibling */
    union {
        struct LuaLocal *local;       /* of a name or declaration; NULL for a global */
        struct LuaFunction *function; /* of a function */
    };
} LuaNode;

typedef struct LuaLocal {
    const char *name;
    const LuaNode *declaration; /* has no text for a method's `self` */
    const struct LuaFunction *owner;
    uint32_t slot; /* below the owner's local_count; parameters come first */
    bool reassigned;
    bool is_used;
    bool indexed; /* as in `name.key`, `name[key]` or `name:method()` */
} LuaLocal;

typedef struct LuaFunction {
    const LuaNode *node;
    const struct LuaFunction *outer; /* NULL for the script itself */
    uint32_t parameter_count;
    uint32_t local_count;
    uint32_t node_count; /* without those of the functions within it */
    bool is_method;      /* defined with a colon */
    bool is_vararg;
} LuaFunction;

/* A place where the text leaves the grammar. */
typedef struct {
    const Token *found;
    const char *expected;
} LuaFault;

typedef struct {
    const SourceFile *source;
    LuaTokens tokens;
    const LuaNode *root; /* a function */
    uint32_t node_count;
    LIST_OF(LuaFault) faults;
} LuaTree;

/* False only if memory ran out. The tree lives in the arena and borrows the source. */
bool lua_parse(Arena *arena, const SourceFile *source, LuaTree *tree);

static inline const LuaNode *lua_function_body(const LuaNode *function) {
    return function->child->next;
}

static inline bool lua_is_chained(const LuaNode *node) {
    return node->kind >= LUA_BINARY && node->kind <= LUA_METHOD_CALL;
}

/* The leftmost operand of a chain. Every other kind of nesting is shallow enough for recursion; a chain is
 * walked from here, up through the parents. */
const LuaNode *lua_chain_start(const LuaNode *node);
/* The node after this one, parents before children, or NULL at the end of `within`. */
const LuaNode *lua_next_node(const LuaNode *node, const LuaNode *within);
/* The innermost node with a token that holds this byte or ends just before it; NULL if there is none. */
const LuaNode *lua_node_at(const LuaTree *tree, uint32_t line, uint32_t column);
/* All of a node's text or, if that takes several lines, its own token. */
Span lua_node_span(const LuaTree *tree, const LuaNode *node);
/* Whether a name or index is being assigned to. */
bool lua_is_target(const LuaNode *node);
/* Whether the code only asks if a name or index is there, as `if love then`, `type(jit)` and `x or 0` do, or
 * copies it to a local of the same name, to ask later. */
bool lua_is_probed(const LuaNode *node);

#endif
