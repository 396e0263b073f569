/* Lua's tokens. Any text gives some: an unfinished string ends with its line, and a stray byte is a symbol.
 * Saying what is wrong is left to Lua's own parser. */
#ifndef FORMATS_API_LUA_LEXER_H
#define FORMATS_API_LUA_LEXER_H

#include "base/arena.h"

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_STRING,
    TOKEN_NUMBER,
    TOKEN_SYMBOL /* keywords too */
} TokenKind;

typedef struct {
    TokenKind kind;
    bool has_nul;
    const char *text; /* of a string: its value, up to any NUL */
    Span span;
} Token;

/* A "-- trogc: allow RULE..." comment. It covers its own line or, standing alone, the next. */
typedef struct {
    uint32_t line;
    const char *rules;
} Allowance;

typedef struct {
    LIST_OF(Token) tokens; /* the last is TOKEN_END */
    LIST_OF(Allowance) allowances;
    LIST_OF(Token) annotations; /* LuaLS's "---@param x number" comments; the text follows the "@" */
} LuaTokens;

/* False if memory ran out. */
bool lua_tokenize(Arena *arena, const SourceFile *source, LuaTokens *result);
/* NULL if no comment covers the line. */
const char *lua_allowance(const LuaTokens *tokens, uint32_t line);

#endif
