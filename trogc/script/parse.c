/* Lua's grammar, by recursive descent. Where a token is not the one expected, the fault is noted and parsing
 * goes on as if it had been there; a token that can start no statement is skipped. */
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "trogc/script/tree.h"

enum {
    DEEPEST_NESTING = 220, /* Lua itself stops at 200 */
    UNARY_PRIORITY = 12
};

/* A local that is in scope. */
typedef struct Binding {
    LuaLocal *local;
    struct Binding *earlier;
    struct Binding **innermost; /* of this name */
    struct Binding *shadowed;
} Binding;

typedef struct {
    Arena *arena;
    LuaTree *tree;
    const Token *next;
    LuaFunction *function;
    Binding *scope;  /* the latest */
    StringMap names; /* to a pointer to the innermost Binding */
    int depth;
    /* They stand in for what could not be allocated. */
    LuaNode spare_node;
    LuaFunction spare_function;
} Parser;

/* A node whose children are being added. */
typedef struct {
    LuaNode *node;
    LuaNode *last;
} Builder;

static const struct {
    const char *symbol;
    int left;
    int right;
} priorities[] = {
    {"or", 1, 1},  {"and", 2, 2}, {"<", 3, 3},   {">", 3, 3},   {"<=", 3, 3},   {">=", 3, 3},  {"~=", 3, 3},
    {"==", 3, 3},  {"|", 4, 4},   {"~", 5, 5},   {"&", 6, 6},   {"<<", 7, 7},   {">>", 7, 7},  {"..", 9, 8},
    {"+", 10, 10}, {"-", 10, 10}, {"*", 11, 11}, {"/", 11, 11}, {"//", 11, 11}, {"%", 11, 11}, {"^", 14, 13},
};

static bool is_symbol(const Token *token, const char *symbol) {
    return token->kind == TOKEN_SYMBOL && token->text[0] == symbol[0] && strcmp(token->text, symbol) == 0;
}

static bool at(const Parser *parser, const char *symbol) {
    return is_symbol(parser->next, symbol);
}

static const Token *take(Parser *parser) {
    return parser->next->kind == TOKEN_END ? parser->next : parser->next++;
}

static bool accept(Parser *parser, const char *symbol) {
    return at(parser, symbol) && take(parser);
}

static void fault(Parser *parser, const char *expected) {
    size_t count = parser->tree->faults.count;
    if (count == 0 || parser->tree->faults.items[count - 1].found != parser->next) {
        LIST_ADD(parser->arena, &parser->tree->faults, (LuaFault){parser->next, expected});
    }
}

static void expect(Parser *parser, const char *symbol) {
    if (!accept(parser, symbol)) {
        fault(parser, symbol);
    }
}

static uint32_t position(const Parser *parser) {
    return (uint32_t)(parser->next - parser->tree->tokens.tokens.items);
}

static Builder begin(Parser *parser, LuaNodeKind kind) {
    LuaNode *node = arena_allocate(parser->arena, 1, sizeof *node);
    node = node ? node : &parser->spare_node;
    *node = (LuaNode){kind, parser->tree->node_count++, position(parser), .token = parser->next};
    parser->function->node_count++;
    return (Builder){node, NULL};
}

static void add(Builder *builder, LuaNode *child) {
    *(builder->last ? &builder->last->next : &builder->node->child) = child;
    child->parent = builder->node;
    builder->last = child;
}

static LuaNode *finish(const Parser *parser, Builder builder) {
    builder.node->end = position(parser);
    return builder.node;
}

/* Begins a node whose first child has been read already. */
static Builder wrap(Parser *parser, LuaNodeKind kind, LuaNode *first) {
    Builder builder = begin(parser, kind);
    builder.node->first = first->first;
    add(&builder, first);
    return builder;
}

static LuaNode *leaf(Parser *parser, LuaNodeKind kind) {
    Builder builder = begin(parser, kind);
    take(parser);
    return finish(parser, builder);
}

static LuaNode *missing(Parser *parser, const char *expected) {
    fault(parser, expected);
    return finish(parser, begin(parser, LUA_MISSING));
}

static LuaNode *parse_name(Parser *parser, LuaNodeKind kind) {
    return parser->next->kind == TOKEN_NAME ? leaf(parser, kind) : missing(parser, "a name");
}

static void declare(Parser *parser, LuaNode *declaration, const char *name) {
    Binding **innermost = string_map_get(&parser->names, name);
    if (!innermost) {
        innermost = arena_allocate(parser->arena, 1, sizeof(Binding *));
        string_map_put(parser->arena, &parser->names, name, (void *)innermost);
    }
    LuaLocal *local = arena_allocate(parser->arena, 1, sizeof *local);
    Binding *binding = arena_allocate(parser->arena, 1, sizeof *binding);
    if (innermost && local && binding && declaration->kind == LUA_DECLARATION) {
        *local = (LuaLocal){name, declaration, parser->function, .slot = parser->function->local_count++};
        *binding = (Binding){local, parser->scope, innermost, *innermost};
        declaration->local = local;
        parser->scope = binding;
        *innermost = binding;
    }
}

static void declare_all(Parser *parser, LuaNode *list) {
    for (LuaNode *name = list->child; name && !parser->arena->failed; name = name->next) {
        declare(parser, name, name->token->text);
    }
}

static void close_scope(Parser *parser, const Binding *outer) {
    for (; parser->scope != outer; parser->scope = parser->scope->earlier) {
        *parser->scope->innermost = parser->scope->shadowed;
    }
}

static LuaNode *parse_variable(Parser *parser) {
    Binding **innermost = string_map_get(&parser->names, parser->next->text);
    LuaNode *node = parse_name(parser, LUA_NAME);
    node->local = node->kind == LUA_NAME && innermost && *innermost ? (*innermost)->local : NULL;
    if (node->local) {
        node->local->is_used = true;
    }
    return node;
}

static LuaNode *parse_expression(Parser *parser);
static LuaNode *parse_block(Parser *parser);

static void add_expressions(Parser *parser, Builder *builder) {
    do {
        add(builder, parse_expression(parser));
    } while (accept(parser, ","));
}

static LuaNode *parse_values(Parser *parser, bool are_given) {
    Builder list = begin(parser, LUA_LIST);
    if (are_given) {
        add_expressions(parser, &list);
    }
    return finish(parser, list);
}

/* parameters = "(" [names] ["..."] ")" */
static LuaNode *parse_parameters(Parser *parser) {
    LuaFunction *function = parser->function;
    Builder list = begin(parser, LUA_LIST);
    if (function->is_method) {
        add(&list, finish(parser, begin(parser, LUA_DECLARATION)));
        declare(parser, list.last, "self");
    }
    expect(parser, "(");
    for (bool more = !at(parser, ")"); more; more = !function->is_vararg && accept(parser, ",")) {
        function->is_vararg = accept(parser, "...");
        if (!function->is_vararg) {
            add(&list, parse_name(parser, LUA_DECLARATION));
            declare(parser, list.last, list.last->token->text);
        }
    }
    expect(parser, ")");
    function->parameter_count = function->local_count;
    return finish(parser, list);
}

static void enter_function(Parser *parser, LuaNode *node, LuaFunction settings) {
    LuaFunction *function = arena_allocate(parser->arena, 1, sizeof *function);
    parser->function = function ? function : &parser->spare_function;
    *parser->function = settings;
    parser->function->node = node;
    node->function = parser->function;
}

/* function = parameters block "end" */
static LuaNode *parse_function(Parser *parser, Builder builder, bool is_method) {
    LuaFunction *outer = parser->function;
    const Binding *scope = parser->scope;
    enter_function(parser, builder.node, (LuaFunction){.outer = outer, .is_method = is_method});
    add(&builder, parse_parameters(parser));
    add(&builder, parse_block(parser));
    expect(parser, "end");
    close_scope(parser, scope);
    parser->function = outer;
    return finish(parser, builder);
}

/* item = "[" expression "]" "=" expression | name "=" expression | expression */
static LuaNode *parse_item(Parser *parser) {
    bool is_named = parser->next->kind == TOKEN_NAME && is_symbol(parser->next + 1, "=");
    if (!is_named && !at(parser, "[")) {
        return parse_expression(parser);
    }
    Builder pair = begin(parser, LUA_PAIR);
    if (accept(parser, "[")) {
        add(&pair, parse_expression(parser));
        expect(parser, "]");
    } else {
        add(&pair, leaf(parser, LUA_KEY));
    }
    expect(parser, "=");
    add(&pair, parse_expression(parser));
    return finish(parser, pair);
}

static LuaNode *parse_table(Parser *parser) {
    Builder table = begin(parser, LUA_TABLE);
    take(parser);
    for (bool more = true; more && !at(parser, "}"); more = accept(parser, ",") || accept(parser, ";")) {
        add(&table, parse_item(parser));
    }
    expect(parser, "}");
    return finish(parser, table);
}

/* arguments = "(" [expressions] ")" | table | string */
static LuaNode *parse_arguments(Parser *parser, Builder call) {
    if (at(parser, "{")) {
        add(&call, parse_table(parser));
    } else if (parser->next->kind == TOKEN_STRING) {
        add(&call, leaf(parser, LUA_STRING));
    } else if (accept(parser, "(")) {
        if (!at(parser, ")")) {
            add_expressions(parser, &call);
        }
        expect(parser, ")");
    } else {
        fault(parser, "arguments");
    }
    return finish(parser, call);
}

/* Takes the ".", ":" or "[" and the key after it. */
static Builder begin_index(Parser *parser, LuaNodeKind kind, LuaNode *base) {
    if (base->kind == LUA_NAME && base->local) {
        base->local->indexed = true;
    }
    Builder index = wrap(parser, kind, base);
    if (is_symbol(take(parser), "[")) {
        add(&index, parse_expression(parser));
        expect(parser, "]");
    } else {
        add(&index, parse_name(parser, LUA_KEY));
    }
    index.node->token = index.last->token;
    return index;
}

static LuaNode *parse_primary(Parser *parser) {
    if (!at(parser, "(")) {
        return parser->next->kind == TOKEN_NAME ? parse_variable(parser) : missing(parser, "an expression");
    }
    Builder builder = begin(parser, LUA_PARENTHESES);
    take(parser);
    add(&builder, parse_expression(parser));
    expect(parser, ")");
    return finish(parser, builder);
}

/* suffixed = primary {"." name | "[" expression "]" | ":" name arguments | arguments} */
static LuaNode *parse_suffixed(Parser *parser) {
    LuaNode *node = parse_primary(parser);
    while (node->kind != LUA_MISSING) {
        if (at(parser, ".") || at(parser, "[")) {
            node = finish(parser, begin_index(parser, LUA_INDEX, node));
        } else if (at(parser, ":")) {
            node = parse_arguments(parser, begin_index(parser, LUA_METHOD_CALL, node));
        } else if (at(parser, "(") || at(parser, "{") || parser->next->kind == TOKEN_STRING) {
            Builder call = wrap(parser, LUA_CALL, node);
            call.node->token = node->token;
            node = parse_arguments(parser, call);
        } else {
            break;
        }
    }
    return node;
}

static LuaNode *parse_simple(Parser *parser) {
    static const struct {
        const char *symbol;
        LuaNodeKind kind;
    } words[] = {{"nil", LUA_NIL}, {"true", LUA_TRUE}, {"false", LUA_FALSE}, {"...", LUA_VARARG}};
    if (parser->next->kind == TOKEN_STRING || parser->next->kind == TOKEN_NUMBER) {
        return leaf(parser, parser->next->kind == TOKEN_STRING ? LUA_STRING : LUA_NUMERAL);
    }
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        if (at(parser, words[index].symbol)) {
            return leaf(parser, words[index].kind);
        }
    }
    if (at(parser, "function")) {
        Builder function = begin(parser, LUA_FUNCTION);
        take(parser);
        return parse_function(parser, function, false);
    }
    return at(parser, "{") ? parse_table(parser) : parse_suffixed(parser);
}

/* The priority on the right of the next token, if it is an operator that binds more than `limit`; or 0. */
static int priority_after(const Parser *parser, int limit) {
    for (size_t index = 0; parser->next->kind == TOKEN_SYMBOL && index < COUNT_OF(priorities); index++) {
        if (at(parser, priorities[index].symbol)) {
            return priorities[index].left > limit ? priorities[index].right : 0;
        }
    }
    return 0;
}

/* operation = (simple | unary operation) {binary operation} */
static LuaNode *parse_operation(Parser *parser, int limit) {
    if (parser->depth >= DEEPEST_NESTING) {
        return missing(parser, "less nesting");
    }
    parser->depth++;
    LuaNode *node = NULL;
    if (at(parser, "not") || at(parser, "-") || at(parser, "#") || at(parser, "~")) {
        Builder unary = begin(parser, LUA_UNARY);
        take(parser);
        add(&unary, parse_operation(parser, UNARY_PRIORITY));
        node = finish(parser, unary);
    } else {
        node = parse_simple(parser);
    }
    for (int right = priority_after(parser, limit); right > 0; right = priority_after(parser, limit)) {
        LuaNodeKind logical = at(parser, "and") ? LUA_AND : LUA_OR;
        Builder binary = wrap(parser, at(parser, "and") || at(parser, "or") ? logical : LUA_BINARY, node);
        take(parser);
        add(&binary, parse_operation(parser, right));
        node = finish(parser, binary);
    }
    parser->depth--;
    return node;
}

static LuaNode *parse_expression(Parser *parser) {
    return parse_operation(parser, 0);
}

static bool at_block_end(const Parser *parser) {
    return parser->next->kind == TOKEN_END || at(parser, "end") || at(parser, "else") ||
           at(parser, "elseif") || at(parser, "until");
}

static void note_assigned(Parser *parser, const LuaNode *target) {
    if (target->kind == LUA_NAME && target->local) {
        target->local->reassigned = true;
    } else if (target->kind != LUA_NAME && target->kind != LUA_INDEX) {
        fault(parser, "something to assign to");
    }
}

/* names = name ["<" name ">"] {"," name ["<" name ">"]} */
static LuaNode *parse_declarations(Parser *parser) {
    Builder list = begin(parser, LUA_LIST);
    do {
        add(&list, parse_name(parser, LUA_DECLARATION));
        if (accept(parser, "<")) {
            take(parser);
            expect(parser, ">");
        }
    } while (accept(parser, ","));
    return finish(parser, list);
}

/* The functions below are called after their statement's keyword. */

static void parse_local(Parser *parser, Builder *statement) {
    if (accept(parser, "function")) {
        statement->node->kind = LUA_LOCAL_FUNCTION;
        add(statement, parse_name(parser, LUA_DECLARATION));
        declare(parser, statement->last, statement->last->token->text);
        add(statement, parse_function(parser, begin(parser, LUA_FUNCTION), false));
        return;
    }
    LuaNode *names = parse_declarations(parser);
    add(statement, names);
    add(statement, parse_values(parser, accept(parser, "=")));
    declare_all(parser, names);
}

/* "function" name {"." name} [":" name] function */
static void parse_function_statement(Parser *parser, Builder *statement) {
    LuaNode *target = parse_variable(parser);
    bool is_method = false;
    while (!is_method && (at(parser, ".") || at(parser, ":"))) {
        is_method = at(parser, ":");
        target = finish(parser, begin_index(parser, LUA_INDEX, target));
    }
    note_assigned(parser, target);
    add(statement, target);
    add(statement, parse_function(parser, begin(parser, LUA_FUNCTION), is_method));
}

static void parse_if(Parser *parser, Builder *statement) {
    do {
        add(statement, parse_expression(parser));
        expect(parser, "then");
        add(statement, parse_block(parser));
    } while (accept(parser, "elseif"));
    if (accept(parser, "else")) {
        add(statement, parse_block(parser));
    }
    expect(parser, "end");
}

static void add_loop_body(Parser *parser, Builder *statement) {
    expect(parser, "do");
    add(statement, parse_block(parser));
    expect(parser, "end");
}

static void parse_while(Parser *parser, Builder *statement) {
    add(statement, parse_expression(parser));
    add_loop_body(parser, statement);
}

/* "for" names ("=" | "in") expressions "do" block "end" */
static void parse_for(Parser *parser, Builder *statement) {
    const Binding *scope = parser->scope;
    LuaNode *names = parse_declarations(parser);
    add(statement, names);
    if (accept(parser, "=")) {
        statement->node->kind = LUA_NUMERIC_FOR;
    } else {
        expect(parser, "in");
    }
    add(statement, parse_values(parser, true));
    declare_all(parser, names);
    add_loop_body(parser, statement);
    close_scope(parser, scope);
}

static void add_statements(Parser *parser, Builder *block);

/* The condition sees the body's locals. */
static void parse_repeat(Parser *parser, Builder *statement) {
    const Binding *scope = parser->scope;
    Builder body = begin(parser, LUA_BLOCK);
    add_statements(parser, &body);
    add(statement, finish(parser, body));
    expect(parser, "until");
    add(statement, parse_expression(parser));
    close_scope(parser, scope);
}

static void parse_do(Parser *parser, Builder *statement) {
    const Binding *scope = parser->scope;
    add_statements(parser, statement);
    expect(parser, "end");
    close_scope(parser, scope);
}

static void parse_return(Parser *parser, Builder *statement) {
    if (!at_block_end(parser) && !at(parser, ";")) {
        add_expressions(parser, statement);
    }
    accept(parser, ";");
    if (!at_block_end(parser)) {
        fault(parser, "end");
    }
}

static void parse_goto(Parser *parser, Builder *statement) {
    if (parser->next->kind == TOKEN_NAME) {
        statement->node->token = take(parser);
    } else {
        fault(parser, "a name");
    }
}

static void parse_label(Parser *parser, Builder *statement) {
    parse_goto(parser, statement);
    expect(parser, "::");
}

static LuaNode *parse_assignment_or_call(Parser *parser) {
    LuaNode *first = parse_suffixed(parser);
    if (!at(parser, "=") && !at(parser, ",")) {
        if (first->kind != LUA_CALL && first->kind != LUA_METHOD_CALL) {
            fault(parser, "=");
        }
        return first;
    }
    Builder targets = wrap(parser, LUA_LIST, first);
    note_assigned(parser, first);
    while (accept(parser, ",")) {
        add(&targets, parse_suffixed(parser));
        note_assigned(parser, targets.last);
    }
    Builder statement = wrap(parser, LUA_ASSIGNMENT, finish(parser, targets));
    expect(parser, "=");
    add(&statement, parse_values(parser, true));
    return finish(parser, statement);
}

static const struct {
    const char *keyword;
    LuaNodeKind kind;
    void (*parse)(Parser *parser, Builder *statement);
} statements[] = {
    {"local", LUA_LOCAL, parse_local},
    {"if", LUA_IF, parse_if},
    {"function", LUA_FUNCTION_STATEMENT, parse_function_statement},
    {"return", LUA_RETURN, parse_return},
    {"for", LUA_GENERIC_FOR, parse_for},
    {"while", LUA_WHILE, parse_while},
    {"do", LUA_BLOCK, parse_do},
    {"repeat", LUA_REPEAT, parse_repeat},
    {"::", LUA_LABEL, parse_label},
    {"goto", LUA_GOTO, parse_goto},
    {"break", LUA_BREAK, NULL},
};

/* NULL if no statement starts here. */
static LuaNode *parse_statement(Parser *parser) {
    if (parser->next->kind == TOKEN_NAME || at(parser, "(")) {
        return parse_assignment_or_call(parser);
    }
    for (size_t index = 0; index < COUNT_OF(statements); index++) {
        if (at(parser, statements[index].keyword)) {
            Builder statement = begin(parser, statements[index].kind);
            take(parser);
            if (statements[index].parse) {
                statements[index].parse(parser, &statement);
            }
            return finish(parser, statement);
        }
    }
    return NULL;
}

static void add_statements(Parser *parser, Builder *block) {
    parser->depth++;
    while (!at_block_end(parser)) {
        LuaNode *statement = parser->depth < DEEPEST_NESTING ? parse_statement(parser) : NULL;
        if (statement) {
            add(block, statement);
        } else if (!accept(parser, ";")) {
            fault(parser, "a statement");
            take(parser);
        }
    }
    parser->depth--;
}

static LuaNode *parse_block(Parser *parser) {
    const Binding *scope = parser->scope;
    Builder block = begin(parser, LUA_BLOCK);
    add_statements(parser, &block);
    close_scope(parser, scope);
    return finish(parser, block);
}

bool lua_parse(Arena *arena, const SourceFile *source, LuaTree *tree) {
    *tree = (LuaTree){.source = source};
    if (!lua_tokenize(arena, source, &tree->tokens)) {
        return false;
    }
    Parser parser = {arena, tree, .next = tree->tokens.tokens.items};
    parser.function = &parser.spare_function;
    Builder root = begin(&parser, LUA_FUNCTION);
    enter_function(&parser, root.node, (LuaFunction){.is_vararg = true});
    add(&root, parse_values(&parser, false));
    Builder body = begin(&parser, LUA_BLOCK);
    for (add_statements(&parser, &body); parser.next->kind != TOKEN_END; add_statements(&parser, &body)) {
        fault(&parser, "a statement");
        take(&parser);
    }
    add(&root, finish(&parser, body));
    const LuaNode *whole = finish(&parser, root);
    tree->root = arena->failed ? NULL : whole;
    return !arena->failed;
}
