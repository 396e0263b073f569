/* Letting `boss:hurt()` call `function script:hurt()`.
 *
 * An object does not inherit from its scripts in general, or a function `hurt` would make an unset field
 * `self.hurt` true. Lua does not tell `__index` whether a call follows, so each script's tokens are read for
 * the places that want a method, and only a look-up from such a line finds one:
 *
 * - a call, `boss:hurt()`;
 * - a test for it, `boss.hurt`, in a file that also calls `boss:hurt()`;
 * - any place at all, once some script calls `self:hurt()` or `other:hurt()`, since those are objects.
 *
 * KEPT_METHODS takes a name to true for the last, or else to a set of "file:line". */
#include <string.h>

#include "base/strings.h"
#include "formats/api/lua_lexer.h"
#include "formats/api/lua_thin.h"
#include "runtime/script/api.h"

static bool is_symbol(const Token *token, const char *text) {
    return token->kind == TOKEN_SYMBOL && strcmp(token->text, text) == 0;
}

/* Whether the name at `index` follows the symbol, and is not being defined by a `function` statement. */
static bool is_use(const Token *tokens, size_t index, const char *symbol) {
    if (tokens[index].kind != TOKEN_NAME || !is_symbol(&tokens[index - 1], symbol)) {
        return false;
    }
    size_t first = index - 2;
    while (first >= 2 && tokens[first].kind == TOKEN_NAME && is_symbol(&tokens[first - 1], ".")) {
        first -= 2;
    }
    return first == 0 || !is_symbol(&tokens[first - 1], "function");
}

static void note_place(lua_State *lua, int methods, const Token *name, const char *file) {
    if (lua_getfield(lua, methods, name->text) == LUA_TNIL) {
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, methods, name->text);
    }
    if (lua_istable(lua, -1)) {
        lua_pushfstring(lua, "@%s:%d", file, (int)name->span.line);
        lua_pushboolean(lua, true);
        lua_rawset(lua, -3);
    }
}

static void push_call(lua_State *lua, const Token *name) {
    lua_pushfstring(lua, "%s:%s", name[-2].text, name->text);
}

static void note_tokens(lua_State *lua, const Token *tokens, size_t count, const char *file) {
    stage_push(lua, stage_of(lua), KEPT_METHODS);
    int methods = lua_gettop(lua);
    int calls = methods + 1;
    lua_newtable(lua);
    for (size_t index = 2; index < count; index++) {
        if (!is_use(tokens, index, ":")) {
            continue;
        }
        const Token *receiver = &tokens[index - 2];
        if (receiver->kind == TOKEN_NAME &&
            (string_equal(receiver->text, "self") || string_equal(receiver->text, "other"))) {
            lua_pushboolean(lua, true);
            lua_setfield(lua, methods, tokens[index].text);
        }
        push_call(lua, &tokens[index]);
        lua_pushboolean(lua, true);
        lua_rawset(lua, calls);
        note_place(lua, methods, &tokens[index], file);
        lua_settop(lua, calls);
    }
    for (size_t index = 2; index < count; index++) {
        if (is_use(tokens, index, ".")) {
            push_call(lua, &tokens[index]);
            if (lua_rawget(lua, calls) != LUA_TNIL) {
                /* Lua gives the look-up the line of the operator after it, if there is one. */
                note_place(lua, methods, &tokens[index], file);
                note_place(lua, methods, &(Token){.text = tokens[index].text, .span = tokens[index + 1].span},
                           file);
            }
            lua_settop(lua, calls);
        }
    }
    lua_pop(lua, 2);
}

static bool tokenize(lua_State *lua, Bytes source, bool only_code, LuaTokens *tokens) {
    /* The compiler packs neither a NUL nor a CR, and the lexer would not read them as Lua does. */
    if (source.size == 0 || memchr(source.data, '\0', source.size) ||
        memchr(source.data, '\r', source.size)) {
        return false;
    }
    Arena *arena = stage_scratch(stage_of(lua));
    SourceFile *text = arena_allocate(arena, 1, sizeof *text);
    if (text) {
        *text = (SourceFile){.text = arena_substring(arena, (const char *)source.data, source.size),
                             .size = source.size};
    }
    const SourceFile *wanted = text && text->text ? text : NULL;
    wanted = wanted && only_code ? lua_thin_data(arena, wanted) : wanted;
    if (!wanted || !lua_tokenize(arena, wanted, tokens)) {
        stage_require(lua, !arena->failed);
        stage_out_of_memory(lua);
        return false;
    }
    return true;
}

bool script_tokenize(lua_State *lua, Bytes source, LuaTokens *tokens) {
    return tokenize(lua, source, false, tokens);
}

void methods_note_calls(lua_State *lua, const char *file, Bytes source) {
    LuaTokens tokens;
    if (source.size > 0 && memchr(source.data, ':', source.size) && tokenize(lua, source, true, &tokens)) {
        note_tokens(lua, tokens.tokens.items, tokens.tokens.count, file);
        stage_scratch(stage_of(lua));
    }
}

static bool wants_method(lua_State *lua, int key) {
    stage_push(lua, stage_of(lua), KEPT_METHODS);
    lua_pushvalue(lua, key);
    int type = lua_rawget(lua, -2);
    lua_Debug caller;
    if (type == LUA_TTABLE && lua_getstack(lua, 1, &caller) && lua_getinfo(lua, "Sl", &caller)) {
        lua_pushfstring(lua, "%s:%d", caller.source, caller.currentline);
        type = lua_rawget(lua, -2);
    }
    return type == LUA_TBOOLEAN;
}

int methods_push(lua_State *lua, int object, int key) {
    const Actor *actor = wants_method(lua, key) ? actor_from(lua, object) : NULL;
    /* Scripts that are being followed come before those whose conditions do not hold. */
    for (int following = 1; actor && following >= 0; following--) {
        stage_push(lua, stage_of(lua), KEPT_MODULES);
        int modules = lua_gettop(lua);
        for (uint32_t index = 0; index < actor->follow_count; index++, lua_settop(lua, modules)) {
            const Follow *follow = &actor->follows[index];
            if (follow->script && follow->following == following && follow->behaviour->loaded &&
                lua_getfield(lua, modules, follow->behaviour->file) == LUA_TTABLE) {
                lua_pushvalue(lua, key);
                if (lua_gettable(lua, -2) == LUA_TFUNCTION) {
                    return LUA_TFUNCTION;
                }
            }
        }
    }
    lua_pushnil(lua);
    return LUA_TNIL;
}
