#include "runtime/sandbox/matcher.h"

#include <string.h>

#include "runtime/sandbox/internal.h"

#define MAX_DEPTH 200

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

const char *matcher_match(Matcher *matcher, const char *start) {
    matcher->depth = 0;
    matcher->capture_count = 0;
    return match_rest(matcher, start, matcher->pattern);
}
