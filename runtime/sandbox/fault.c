/* Turning an error and the calls that led to it into a ScriptFault. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/sandbox/internal.h"

#define MAX_LEVELS_SEARCHED 220 /* past Lua's limit on nested C calls */
#define MAX_LEVELS_SHOWN 12

static bool read_call(lua_State *lua, int level, lua_Debug *call) {
    return level < MAX_LEVELS_SEARCHED && lua_getstack(lua, level, call) && lua_getinfo(lua, "Sln", call);
}

static bool is_in_file(const lua_Debug *call) {
    return call->source[0] == '@' && call->currentline > 0;
}

static void place_at(ScriptFault *fault, const char *file, int line) {
    snprintf(fault->file, sizeof fault->file, "%s", file);
    fault->line = line;
}

static void trace_call(ScriptFault *fault, const lua_Debug *call) {
    size_t used = strlen(fault->traceback);
    char *end = fault->traceback + used;
    size_t left = sizeof fault->traceback - used;
    const char *separator = used > 0 ? "\n" : "";
    const char *file = is_in_file(call) ? call->source + 1 : call->short_src;
    if (call->currentline <= 0) {
        snprintf(end, left, "%sin built-in '%s'", separator, call->name);
    } else if (call->name) {
        snprintf(end, left, "%s%s:%d: in function '%s'", separator, file, call->currentline, call->name);
    } else if (call->linedefined == 0) {
        snprintf(end, left, "%s%s:%d: in the main chunk", separator, file, call->currentline);
    } else {
        snprintf(end, left, "%s%s:%d: in the function at line %d", separator, file, call->currentline,
                 call->linedefined);
    }
}

void fault_locate(ScriptFault *fault, lua_State *lua, int skipped) {
    place_at(fault, "", 0);
    fault->traceback[0] = '\0';
    int shown = 0;
    lua_Debug call;
    for (int level = skipped; read_call(lua, level, &call); level++) {
        if (fault->line == 0 && is_in_file(&call)) {
            place_at(fault, call.source + 1, call.currentline);
        }
        if (call.currentline <= 0 && !call.name) {
            continue;
        }
        if (shown < MAX_LEVELS_SHOWN) {
            trace_call(fault, &call);
        } else if (shown == MAX_LEVELS_SHOWN) {
            size_t used = strlen(fault->traceback);
            snprintf(fault->traceback + used, sizeof fault->traceback - used, "\n...");
        }
        shown++;
    }
}

/* What follows ":LINE: " at the start of `text`, or NULL. */
static const char *skip_line_number(const char *text, int *line) {
    size_t digits = text[0] == ':' ? strspn(text + 1, "0123456789") : 0;
    if (digits == 0 || digits > 9 || strncmp(text + 1 + digits, ": ", 2) != 0) {
        return NULL;
    }
    *line = (int)strtol(text + 1, NULL, 10);
    return text + digits + 3;
}

/* Lua starts a message with a place, in which a long name is cut. It need not be the innermost, as with
 * error(message, 2), nor still active, as when a caught error is raised again. */
static const char *take_place(ScriptFault *fault, lua_State *lua, const char *message) {
    lua_Debug call;
    int line = 0;
    for (int level = 0; read_call(lua, level, &call); level++) {
        size_t length = strlen(call.short_src);
        if (is_in_file(&call) && strncmp(message, call.short_src, length) == 0) {
            const char *rest = skip_line_number(message + length, &line);
            if (rest) {
                place_at(fault, call.source + 1, line);
                return rest;
            }
        }
    }
    return message;
}

static void set_message(ScriptFault *fault, const char *message) {
    const char *end = memchr(message, '\0', sizeof fault->message);
    size_t length = end ? (size_t)(end - message) : sizeof fault->message - 1;
    while (length > 0 && ((unsigned char)message[length] & 0xc0) == 0x80) {
        length--; /* not in the middle of a character */
    }
    memcpy(fault->message, message, length);
    fault->message[length] = '\0';
}

void fault_describe(ScriptFault *fault, lua_State *lua, int skipped) {
    fault->kind = FAULT_ERROR;
    fault_locate(fault, lua, skipped);
    if (lua_type(lua, -1) == LUA_TSTRING) {
        set_message(fault, take_place(fault, lua, lua_tostring(lua, -1)));
    } else if (lua_isinteger(lua, -1)) {
        snprintf(fault->message, sizeof fault->message, "%lld", (long long)lua_tointeger(lua, -1));
    } else {
        snprintf(fault->message, sizeof fault->message, "the error is a %s value, not a message",
                 luaL_typename(lua, -1));
    }
}

void fault_describe_syntax(ScriptFault *fault, lua_State *lua, const char *file) {
    fault_describe(fault, lua, 0);
    const char *message = lua_tostring(lua, -1);
    int line = 0;
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        const char *rest = skip_line_number(colon, &line);
        if (rest) {
            set_message(fault, rest);
            break;
        }
    }
    place_at(fault, file, line);
}
