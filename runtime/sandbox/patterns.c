/* Lua's patterns: string.find, match, gmatch and gsub. The standard matcher can backtrack for years where no
 * hook reaches it; this one answers to the time limit, and its character classes ignore the locale. */
#include <string.h>

#include "base/platform/os.h"
#include "runtime/sandbox/internal.h"

#define MATCHER_MAX_CAPTURES 32
#define MAX_DEPTH 200

typedef struct {
    const char *start;
    const char *end; /* NULL while it is open */
    bool is_position;
} Capture;

typedef struct {
    lua_State *lua;
    const char *subject;
    const char *subject_end;
    const char *pattern;
    const char *pattern_end;
    int depth;
    int capture_count;
    Capture captures[MATCHER_MAX_CAPTURES];
} Matcher;

/* How far a match has come. `text` is NULL once it has failed. */
typedef struct {
    const char *text;
    const char *pattern;
} Progress;

static const char *match_rest(Matcher *matcher, const char *text, const char *pattern);

static void spend(const Matcher *matcher, ptrdiff_t work) {
    guard_spend(sandbox_of(matcher->lua), matcher->lua, (size_t)work);
}

static bool between(int character, int first, int last) {
    return character >= first && character <= last;
}

/* What follows a '%': a class, its complement in upper case, or any other character as itself. */
static bool in_class(int character, int name) {
    bool letter = between(character | 0x20, 'a', 'z');
    bool digit = between(character, '0', '9');
    bool complement = between(name, 'A', 'Z');
    switch (complement ? name | 0x20 : name) {
    case 'a':
        return letter != complement;
    case 'c':
        return (character < ' ' || character == 0x7f) != complement;
    case 'd':
        return digit != complement;
    case 'g':
        return between(character, '!', '~') != complement;
    case 'l':
        return between(character, 'a', 'z') != complement;
    case 'p':
        return (between(character, '!', '~') && !letter && !digit) != complement;
    case 's':
        return (character == ' ' || between(character, '\t', '\r')) != complement;
    case 'u':
        return between(character, 'A', 'Z') != complement;
    case 'w':
        return (letter || digit) != complement;
    case 'x':
        return (digit || between(character | 0x20, 'a', 'f')) != complement;
    case 'z':
        return (character == 0) != complement;
    default:
        return character == name;
    }
}

/* The set runs from its '[' to just past its ']'. */
static bool in_set(int character, const char *set, const char *set_end) {
    const unsigned char *member = (const unsigned char *)set + 1;
    const unsigned char *close = (const unsigned char *)set_end - 1;
    bool complement = *member == '^';
    bool found = false;
    for (member += complement; member < close && !found; member++) {
        if (*member == '%') {
            found = in_class(character, *++member);
        } else if (member[1] == '-' && member + 2 < close) {
            found = between(character, member[0], member[2]);
            member += 2;
        } else {
            found = character == *member;
        }
    }
    return found != complement;
}

/* An item matches one character: a literal, '.', a class or a set. */
static const char *find_item_end(const Matcher *matcher, const char *item) {
    if (*item == '%') {
        if (item + 1 == matcher->pattern_end) {
            luaL_error(matcher->lua, "malformed pattern (ends with '%%')");
        }
        return item + 2;
    }
    if (*item != '[') {
        return item + 1;
    }
    const char *first = item + 1 + (item[1] == '^');
    for (const char *member = first; member < matcher->pattern_end; member++) {
        if (*member == ']' && member > first) {
            return member + 1;
        }
        member += *member == '%';
    }
    luaL_error(matcher->lua, "malformed pattern (missing ']')");
    return matcher->pattern_end;
}

static bool item_matches(const Matcher *matcher, const char *text, const char *item, const char *item_end) {
    spend(matcher, item_end - item);
    if (text >= matcher->subject_end) {
        return false;
    }
    int character = (unsigned char)*text;
    if (*item == '%') {
        return in_class(character, (unsigned char)item[1]);
    }
    return *item == '[' ? in_set(character, item, item_end) : *item == '.' || *item == *text;
}

/* The result of a step that has matched the whole rest of the pattern itself. */
static Progress conclude(const Matcher *matcher, const char *end) {
    return (Progress){end, matcher->pattern_end};
}

static const char *match_longest(Matcher *matcher, const char *text, const char *item, const char *item_end) {
    const char *reach = text;
    while (item_matches(matcher, reach, item, item_end)) {
        reach++;
    }
    const char *end = match_rest(matcher, reach, item_end + 1);
    while (!end && reach > text) {
        end = match_rest(matcher, --reach, item_end + 1);
    }
    return end;
}

static const char *match_shortest(Matcher *matcher, const char *text, const char *item,
                                  const char *item_end) {
    const char *end = match_rest(matcher, text, item_end + 1);
    while (!end && item_matches(matcher, text, item, item_end)) {
        end = match_rest(matcher, ++text, item_end + 1);
    }
    return end;
}

static Progress step_item(Matcher *matcher, const char *text, const char *item) {
    const char *item_end = find_item_end(matcher, item);
    int suffix = item_end < matcher->pattern_end ? *item_end : 0;
    if (!item_matches(matcher, text, item, item_end)) {
        bool optional = suffix == '*' || suffix == '?' || suffix == '-';
        return optional ? (Progress){text, item_end + 1} : conclude(matcher, NULL);
    }
    if (suffix == '?') {
        const char *end = match_rest(matcher, text + 1, item_end + 1);
        return end ? conclude(matcher, end) : (Progress){text, item_end + 1};
    }
    if (suffix == '*' || suffix == '+') {
        return conclude(matcher, match_longest(matcher, text + (suffix == '+'), item, item_end));
    }
    if (suffix == '-') {
        return conclude(matcher, match_shortest(matcher, text, item, item_end));
    }
    return (Progress){text + 1, item_end};
}

static Progress open_capture(Matcher *matcher, const char *text, const char *rest) {
    if (matcher->capture_count == MATCHER_MAX_CAPTURES) {
        luaL_error(matcher->lua, "too many captures");
    }
    bool is_position = *rest == ')';
    matcher->captures[matcher->capture_count++] = (Capture){text, is_position ? text : NULL, is_position};
    const char *end = match_rest(matcher, text, rest + is_position);
    matcher->capture_count -= end == NULL;
    return conclude(matcher, end);
}

static Progress close_capture(Matcher *matcher, const char *text, const char *rest) {
    for (int index = matcher->capture_count - 1; index >= 0; index--) {
        Capture *capture = &matcher->captures[index];
        if (!capture->end) {
            capture->end = text;
            const char *end = match_rest(matcher, text, rest);
            capture->end = end ? text : NULL;
            return conclude(matcher, end);
        }
    }
    luaL_error(matcher->lua, "invalid pattern capture");
    return conclude(matcher, NULL);
}

static Progress step_balanced(const Matcher *matcher, const char *text, const char *pair) {
    if (matcher->pattern_end - pair < 2) {
        luaL_error(matcher->lua, "malformed pattern (missing arguments to '%%b')");
    }
    if (text >= matcher->subject_end || *text != pair[0]) {
        return conclude(matcher, NULL);
    }
    size_t open = 1;
    while (open > 0 && ++text < matcher->subject_end) {
        spend(matcher, 1);
        if (*text == pair[1]) {
            open--;
        } else if (*text == pair[0]) {
            open++;
        }
    }
    return (Progress){open == 0 ? text + 1 : NULL, pair + 2};
}

/* A Lua string ends with a NUL, which stands for the character beyond either end. */
static Progress step_frontier(const Matcher *matcher, const char *text, const char *set) {
    if (*set != '[') {
        luaL_error(matcher->lua, "missing '[' after '%%f' in pattern");
    }
    const char *set_end = find_item_end(matcher, set);
    int before = text > matcher->subject ? (unsigned char)text[-1] : 0;
    spend(matcher, set_end - set);
    bool enters = !in_set(before, set, set_end) && in_set((unsigned char)*text, set, set_end);
    return (Progress){enters ? text : NULL, set_end};
}

static Progress step_repeat(const Matcher *matcher, const char *text, const char *digit) {
    int index = *digit - '1';
    if (index < 0 || index >= matcher->capture_count || !matcher->captures[index].end) {
        luaL_error(matcher->lua, "invalid capture index %%%d in pattern", index + 1);
        return conclude(matcher, NULL);
    }
    const Capture *capture = &matcher->captures[index];
    ptrdiff_t length = capture->end - capture->start;
    spend(matcher, 1 + length / 16);
    bool repeats = !capture->is_position && matcher->subject_end - text >= length &&
                   memcmp(text, capture->start, (size_t)length) == 0;
    return (Progress){repeats ? text + length : NULL, digit + 1};
}

static Progress step(Matcher *matcher, const char *text, const char *pattern) {
    if (*pattern == '(') {
        return open_capture(matcher, text, pattern + 1);
    }
    if (*pattern == ')') {
        return close_capture(matcher, text, pattern + 1);
    }
    if (*pattern == '$' && pattern + 1 == matcher->pattern_end) {
        return conclude(matcher, text == matcher->subject_end ? text : NULL);
    }
    if (*pattern == '%' && pattern[1] == 'b') {
        return step_balanced(matcher, text, pattern + 2);
    }
    if (*pattern == '%' && pattern[1] == 'f') {
        return step_frontier(matcher, text, pattern + 2);
    }
    if (*pattern == '%' && between(pattern[1], '0', '9')) {
        return step_repeat(matcher, text, pattern + 1);
    }
    return step_item(matcher, text, pattern);
}

static const char *match_rest(Matcher *matcher, const char *text, const char *pattern) {
    if (++matcher->depth > MAX_DEPTH) {
        luaL_error(matcher->lua, "pattern too complex");
    }
    spend(matcher, 1);
    Progress progress = {text, pattern};
    while (progress.text && progress.pattern < matcher->pattern_end) {
        progress = step(matcher, progress.text, progress.pattern);
    }
    matcher->depth--;
    return progress.text;
}

/* The end of a match that begins exactly at `start`, or NULL. Raises if the pattern is malformed. */
static const char *matcher_match(Matcher *matcher, const char *start) {
    matcher->depth = 0;
    matcher->capture_count = 0;
    return match_rest(matcher, start, matcher->pattern);
}

/* The functions */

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
