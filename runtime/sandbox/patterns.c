/* string.find, match, gmatch and gsub, on the matcher that the time limit can stop. */
#include <string.h>

#include "base/platform/os.h"
#include "runtime/sandbox/internal.h"
#include "runtime/sandbox/matcher.h"

static void begin(Matcher *matcher, lua_State *lua, int subject_index, int pattern_index) {
    size_t length = 0;
    matcher->lua = lua;
    matcher->subject = luaL_checklstring(lua, subject_index, &length);
    matcher->subject_end = matcher->subject + length;
    matcher->pattern = luaL_checklstring(lua, pattern_index, &length);
    matcher->pattern_end = matcher->pattern + length;
}

static bool take_anchor(Matcher *matcher) {
    bool anchored = *matcher->pattern == '^';
    matcher->pattern += anchored;
    return anchored;
}

/* The offset that argument 3 names, which may be past the end. */
static lua_Integer check_start(const Matcher *matcher) {
    lua_Integer length = matcher->subject_end - matcher->subject;
    lua_Integer position = luaL_optinteger(matcher->lua, 3, 1);
    if (position > 0) {
        return position - 1;
    }
    return position == 0 || position < -length ? 0 : length + position;
}

/* In a pattern without captures, the first is the whole match. */
static void push_capture(const Matcher *matcher, int index, const char *start, const char *end) {
    Capture capture =
        index < matcher->capture_count ? matcher->captures[index] : (Capture){start, end, false};
    if (!capture.end) {
        luaL_error(matcher->lua, "unfinished capture");
    } else if (capture.is_position) {
        lua_pushinteger(matcher->lua, capture.start - matcher->subject + 1);
    } else {
        lua_pushlstring(matcher->lua, capture.start, (size_t)(capture.end - capture.start));
    }
}

static int push_captures(const Matcher *matcher, const char *start, const char *end) {
    int count = matcher->capture_count > 0 ? matcher->capture_count : 1;
    luaL_checkstack(matcher->lua, count, "too many captures");
    for (int index = 0; index < count; index++) {
        push_capture(matcher, index, start, end);
    }
    return count;
}

static bool is_plain(const Matcher *matcher) {
    for (const char *character = matcher->pattern; character < matcher->pattern_end; character++) {
        if (*character && strchr("^$*+?.([%-", *character)) {
            return false;
        }
    }
    return true;
}

/* The start of the first match at or after argument 3, or NULL. */
static const char *search(Matcher *matcher, bool plain, const char **end) {
    lua_Integer offset = check_start(matcher);
    if (offset > matcher->subject_end - matcher->subject) {
        return NULL;
    }
    const char *start = matcher->subject + offset;
    if (plain) {
        size_t length = (size_t)(matcher->pattern_end - matcher->pattern);
        start = os_find_bytes(start, (size_t)(matcher->subject_end - start), matcher->pattern, length);
        matcher->capture_count = 0;
        *end = start ? start + length : NULL;
        return start;
    }
    bool anchored = take_anchor(matcher);
    *end = matcher_match(matcher, start);
    while (!*end && !anchored && start < matcher->subject_end) {
        *end = matcher_match(matcher, ++start);
    }
    return *end ? start : NULL;
}

static int script_find(lua_State *lua) {
    Matcher matcher;
    begin(&matcher, lua, 1, 2);
    const char *end = NULL;
    const char *start = search(&matcher, lua_toboolean(lua, 4) || is_plain(&matcher), &end);
    if (!start) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, start - matcher.subject + 1);
    lua_pushinteger(lua, end - matcher.subject);
    return 2 + (matcher.capture_count > 0 ? push_captures(&matcher, start, end) : 0);
}

static int script_match(lua_State *lua) {
    Matcher matcher;
    begin(&matcher, lua, 1, 2);
    const char *end = NULL;
    const char *start = search(&matcher, false, &end);
    if (!start) {
        lua_pushnil(lua);
        return 1;
    }
    return push_captures(&matcher, start, end);
}

/* Its upvalues are the subject, the pattern, the offset to go on from, and whether a match ended there. */
static int next_match(lua_State *lua) {
    Matcher matcher;
    begin(&matcher, lua, lua_upvalueindex(1), lua_upvalueindex(2));
    lua_Integer offset = lua_tointeger(lua, lua_upvalueindex(3));
    const char *last_end = lua_toboolean(lua, lua_upvalueindex(4)) ? matcher.subject + offset : NULL;
    for (; offset <= matcher.subject_end - matcher.subject; offset++) {
        const char *end = matcher_match(&matcher, matcher.subject + offset);
        if (end && end != last_end) {
            lua_pushinteger(lua, end - matcher.subject);
            lua_replace(lua, lua_upvalueindex(3));
            lua_pushboolean(lua, true);
            lua_replace(lua, lua_upvalueindex(4));
            return push_captures(&matcher, matcher.subject + offset, end);
        }
    }
    return 0;
}

static int script_gmatch(lua_State *lua) {
    Matcher matcher;
    begin(&matcher, lua, 1, 2);
    lua_Integer offset = check_start(&matcher);
    lua_settop(lua, 2);
    lua_pushinteger(lua, offset);
    lua_pushboolean(lua, false);
    lua_pushcclosure(lua, next_match, 4);
    return 1;
}

enum {
    REPLACEMENT = 3
};

static void add_template(const Matcher *matcher, luaL_Buffer *result, const char *start, const char *end) {
    lua_State *lua = matcher->lua;
    size_t length = 0;
    const char *template = lua_tolstring(lua, REPLACEMENT, &length);
    guard_spend(sandbox_of(lua), lua, length);
    for (size_t index = 0; index < length; index++) {
        if (template[index] != '%' || template[++index] == '%') {
            luaL_addchar(result, template[index]);
            continue;
        }
        int number = template[index] - '0';
        if (number < 0 || number > 9) {
            luaL_error(lua, "invalid use of '%%' in replacement string");
        } else if (number > 1 && number > matcher->capture_count) {
            luaL_error(lua, "invalid capture index %%%d in replacement string", number);
        } else if (number == 0) {
            luaL_addlstring(result, start, (size_t)(end - start));
        } else {
            push_capture(matcher, number - 1, start, end);
            luaL_addvalue(result);
        }
    }
}

static void add_replacement(const Matcher *matcher, luaL_Buffer *result, const char *start, const char *end) {
    lua_State *lua = matcher->lua;
    if (lua_isfunction(lua, REPLACEMENT)) {
        lua_pushvalue(lua, REPLACEMENT);
        lua_call(lua, push_captures(matcher, start, end), 1);
    } else if (lua_istable(lua, REPLACEMENT)) {
        push_capture(matcher, 0, start, end);
        lua_gettable(lua, REPLACEMENT);
    } else {
        add_template(matcher, result, start, end);
        return;
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        luaL_addlstring(result, start, (size_t)(end - start));
    } else if (lua_isstring(lua, -1)) {
        luaL_addvalue(result);
    } else {
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    }
}

static int script_gsub(lua_State *lua) {
    Matcher matcher;
    begin(&matcher, lua, 1, 2);
    luaL_argexpected(lua,
                     lua_isstring(lua, REPLACEMENT) || lua_isfunction(lua, REPLACEMENT) ||
                         lua_istable(lua, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    bool anchored = take_anchor(&matcher);
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    const char *text = matcher.subject;
    const char *last_end = NULL;
    lua_Integer count = 0;
    for (bool more = true; more && count < most; more = !anchored) {
        const char *end = matcher_match(&matcher, text);
        if (end && end != last_end) {
            count++;
            add_replacement(&matcher, &result, text, end);
            text = end;
            last_end = end;
        } else if (text < matcher.subject_end) {
            luaL_addchar(&result, *text++);
        } else {
            break;
        }
    }
    luaL_addlstring(&result, text, (size_t)(matcher.subject_end - text));
    luaL_pushresult(&result);
    lua_pushinteger(lua, count);
    return 2;
}

const luaL_Reg sandbox_pattern_functions[] = {{"find", script_find},
                                              {"match", script_match},
                                              {"gmatch", script_gmatch},
                                              {"gsub", script_gsub},
                                              {NULL, NULL}};
