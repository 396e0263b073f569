#include "trogc/script/syntax.h"

#include <lua.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/strings.h"
#include "formats/api/modules.h"
#include "formats/rules/script.h"

typedef struct {
    const SourceFile *source;
    size_t position;
    size_t step;
} Feed;

/* What people bring from other languages and from word processors. */
static const struct {
    const char *text;
    const char *hint;
} habits[] = {
    {"!=", "Lua writes \"not equal\" as ~="},
    {"!", "Lua writes this as 'not'"},
    {"&&", "Lua writes this as 'and'"},
    {"||", "Lua writes this as 'or'"},
    {"+=", "Lua has no +=; write x = x + 1"},
    {"-=", "Lua has no -=; write x = x - 1"},
    {"*=", "Lua has no *=; write x = x * 2"},
    {"++", "Lua has no ++; write x = x + 1"},
    {"//", "a Lua comment starts with --"},
    {"\u201c", "this is a typographic quote; type a plain \" in its place"},
    {"\u201d", "this is a typographic quote; type a plain \" in its place"},
    {"\u201e", "this is a typographic quote; type a plain \" in its place"},
    {"\u2018", "this is a typographic quote; type a plain ' in its place"},
    {"\u2019", "this is a typographic quote; type a plain ' in its place"},
    {"\u2013", "this is a typographic dash; type a plain - in its place"},
    {"\u2014", "this is a typographic dash; type a plain - in its place"},
    {"\u2212", "this is a typographic minus; type a plain - in its place"},
    {"\u00a0", "this is a non-breaking space; type a plain space in its place"},
};

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    (void)context;
    (void)old_size;
    if (size == 0) {
        memory_free(block);
        return NULL;
    }
    return memory_resize(block, size);
}

static const char *feed_lua(lua_State *lua, void *context, size_t *size) {
    (void)lua;
    Feed *feed = context;
    size_t left = feed->source->size - feed->position;
    *size = left < feed->step ? left : feed->step;
    feed->position += *size;
    return feed->source->text + feed->position - *size;
}

/* Lua names a line but no column. It has read one byte past the token that it quotes, which places that
 * token. */
static size_t find_quoted_token(const Feed *feed, const char *message, size_t *length) {
    const char *text = feed->source->text;
    size_t end = feed->position;
    const char *near = strstr(message, " near '");
    const char *token = near ? near + strlen(" near '") : "'";
    *length = strlen(token) - (token[0] != 0);
    for (size_t back = 0; *length > 0 && back <= 2; back++) {
        if (end >= back + *length && memcmp(text + end - back - *length, token, *length) == 0) {
            return end - back - *length;
        }
    }
    *length = 1;
    if (string_starts_with(token, "<\\") && end >= 2) {
        return end - 2;
    }
    while (end > 0 && strchr(" \t\n", text[end - 1])) {
        end--;
    }
    return end;
}

static const char *find_hint(const SourceFile *source, size_t offset) {
    for (size_t index = 0; index < COUNT_OF(habits); index++) {
        for (size_t back = 0; back <= 1 && back <= offset; back++) {
            if (string_starts_with(source->text + offset - back, habits[index].text)) {
                return habits[index].hint;
            }
        }
    }
    return NULL;
}

static void report_fault(const Feed *feed, const char *message, const Diagnostics *diagnostics) {
    char *rest = NULL;
    long line = message[0] == ':' ? strtol(message + 1, &rest, 10) : 0;
    if (line > 0 && string_starts_with(rest, ": ")) {
        message = rest + 2;
    }
    size_t length = 0;
    size_t offset = find_quoted_token(feed, message, &length);
    Report report = {.rule = &rule_lua_syntax,
                     .span = span_at_offset(feed->source, offset, length),
                     .hint = find_hint(feed->source, offset)};
    /* A goto without a label is found at the end of its function, and the message alone has its line. */
    const char *earlier = strstr(message, " at line ");
    if (earlier && !strstr(message, "expected")) {
        report.span = (Span){feed->source, (uint32_t)strtol(earlier + strlen(" at line "), NULL, 10), 1, 1};
    }
    if (strstr(message, "stack overflow")) {
        message = "the code is nested too deeply";
    }
    diagnose_report(diagnostics, &report, "%s", message);
}

bool lua_check_syntax(const SourceFile *source, const Diagnostics *diagnostics) {
    lua_State *lua = lua_newstate(allocate, NULL);
    if (!lua) {
        return diagnose_out_of_memory(diagnostics);
    }
    size_t start = script_shebang_length((Bytes){(const uint8_t *)source->text, source->size});
    Feed feed = {.source = source, .position = start, .step = source->size};
    int status = lua_load(lua, feed_lua, &feed, "=", "t");
    if (status != LUA_OK) {
        /* Again, a byte at a time, to see how far it gets. */
        feed = (Feed){.source = source, .position = start, .step = 1};
        status = lua_load(lua, feed_lua, &feed, "=", "t");
    }
    if (status == LUA_ERRMEM) {
        diagnose_out_of_memory(diagnostics);
    } else if (status != LUA_OK) {
        report_fault(&feed, lua_tostring(lua, -1), diagnostics);
    }
    lua_close(lua);
    return status == LUA_OK;
}
