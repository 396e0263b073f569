/* Reading and replaying input files. */
#include "runtime/input/input_script.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/sort.h"
#include "base/strings.h"
#include "formats/rules/player.h"

/* A file with more faults than this is probably not an input file at all. */
#define MOST_FAULTS 20

typedef struct {
    Arena *arena;
    InputScript *script;
    const Diagnostics *diagnostics;
    const char *line;
    const char *next;
    const char *word; /* without its quotes; "" at the end of the line */
    Span span;        /* of the word */
} Parser;

static bool complain(const Parser *parser, const char *expected, const char *hint) {
    Report report = {.rule = &rule_bad_input_line, .span = parser->span, .hint = hint};
    if (parser->word[0] == '\0') {
        return diagnose_report(parser->diagnostics, &report, "expected %s before the end of the line",
                               expected);
    }
    return diagnose_report(parser->diagnostics, &report, "expected %s, found '%s'", expected, parser->word);
}

/* Spaces, tabs, and the no-break spaces that come with text copied from a web page. */
static size_t gap_size(const char *text) {
    if (string_starts_with(text, "\xc2\xa0")) {
        return 2;
    }
    return *text == ' ' || *text == '\t';
}

/* Drops the quotes, and makes one of "" within them. */
static void unquote(char *word) {
    char *target = word;
    bool quoted = false;
    for (const char *source = word; *source != '\0'; source++) {
        if (*source == '"' && !(quoted && source[1] == '"')) {
            quoted = !quoted;
        } else {
            source += *source == '"';
            *target++ = *source;
        }
    }
    *target = '\0';
}

static bool advance(Parser *parser) {
    const char *start = parser->next;
    while (gap_size(start) > 0) {
        start += gap_size(start);
    }
    const char *end = start;
    bool quoted = false;
    while (*end != '\0' && *end != '\n' && (quoted || (*end != '#' && gap_size(end) == 0))) {
        quoted = quoted != (*end++ == '"');
    }
    parser->next = end;
    parser->span.column = (uint32_t)(start - parser->line) + 1;
    parser->span.length = (uint32_t)(end - start);
    char *word = arena_substring(parser->arena, start, (size_t)(end - start));
    if (word == NULL) {
        return false;
    }
    unquote(word);
    parser->word = word;
    return !quoted ||
           diagnose(parser->diagnostics, &rule_bad_input_line, parser->span, "this quote is never closed");
}

static bool word_is(const Parser *parser, const char *keyword) {
    return string_equal_ignoring_case(parser->word, keyword);
}

static bool at_line_end(const Parser *parser) {
    return parser->span.length == 0;
}

static bool parse_count(Parser *parser, int64_t *count, const char *expected, const char *hint) {
    if (!number_parse_integer(parser->word, strlen(parser->word), count) || *count < 0) {
        return complain(parser, expected, hint);
    }
    return advance(parser);
}

static bool parse_coordinate(Parser *parser, double *value) {
    if (!number_parse(parser->word, strlen(parser->word), value) || fabs(*value) > TROG_MAX_COORDINATE) {
        return complain(parser, "a position in pixels", "write it as in '30 pointer 64 32 down'");
    }
    return advance(parser);
}

static bool parse_pointer(Parser *parser, InputEvent *event) {
    if (!advance(parser) || !parse_coordinate(parser, &event->position.x) ||
        !parse_coordinate(parser, &event->position.y)) {
        return false;
    }
    event->down = word_is(parser, "down");
    event->only_moves = !event->down && !word_is(parser, "up");
    return event->only_moves || advance(parser);
}

static bool parse_event(Parser *parser, int64_t frame) {
    InputScript *script = parser->script;
    if (word_is(parser, "end")) {
        if (script->has_end) {
            return diagnose(parser->diagnostics, &rule_bad_input_line, parser->span, "'end' is given twice");
        }
        script->has_end = true;
        script->end_frame = frame;
        return advance(parser);
    }
    bool is_action = (parser->word[0] == '+' || parser->word[0] == '-') && parser->word[1] != '\0';
    if (!is_action && !word_is(parser, "pointer")) {
        return complain(parser, "+ACTION, -ACTION, 'pointer' or 'end'",
                        "'30 +right' presses an action at frame 30, and '90 -right' lets it go");
    }
    InputEvent *event = LIST_PUSH(parser->arena, &script->events);
    if (event == NULL) {
        return false;
    }
    *event = (InputEvent){.frame = frame, .span = parser->span};
    if (!is_action) {
        return parse_pointer(parser, event);
    }
    event->action = parser->word + 1;
    event->down = parser->word[0] == '+';
    return advance(parser);
}

static bool parse_setting(Parser *parser) {
    InputStart *start = &parser->script->start;
    bool is_seed = word_is(parser, "seed");
    const char **name = word_is(parser, "scene") ? &start->scene : &start->slot;
    if (is_seed ? start->has_seed : start->scene != NULL || start->slot != NULL) {
        return diagnose(parser->diagnostics, &rule_bad_input_line, parser->span, "%s is given twice",
                        is_seed ? "the seed" : "where to start");
    }
    if (!advance(parser)) {
        return false;
    }
    if (is_seed) {
        start->has_seed = true;
        return parse_count(parser, &start->seed, "a whole number", NULL);
    }
    *name = parser->word;
    return at_line_end(parser) ? complain(parser, "a name", NULL) : advance(parser);
}

static bool parse_level(Parser *parser) {
    int64_t *level = &parser->script->start.level;
    if (*level != 0) {
        return diagnose(parser->diagnostics, &rule_bad_input_line, parser->span, "the level is given twice");
    }
    if (!advance(parser)) {
        return false;
    }
    if (!number_parse_integer(parser->word, strlen(parser->word), level) || *level < 1 ||
        *level > INT32_MAX) {
        return complain(parser, "a level's number", "levels count from 1, in the project's order");
    }
    return advance(parser) && (at_line_end(parser) || complain(parser, "the end of the line", NULL));
}

static bool parse_language(Parser *parser) {
    const char **language = &parser->script->start.language;
    if (*language != NULL) {
        return diagnose(parser->diagnostics, &rule_bad_input_line, parser->span,
                        "the language is given twice");
    }
    if (!advance(parser) || (at_line_end(parser) && !complain(parser, "a language's code", NULL))) {
        return false;
    }
    *language = parser->word;
    return advance(parser) && (at_line_end(parser) || complain(parser, "the end of the line", NULL));
}

static bool parse_line(Parser *parser) {
    if (!advance(parser)) {
        return false;
    }
    if (at_line_end(parser)) {
        return true;
    }
    if (word_is(parser, "language")) {
        return parse_language(parser);
    }
    if (word_is(parser, "level")) {
        return parse_level(parser);
    }
    if (word_is(parser, "seed") || word_is(parser, "scene") || word_is(parser, "load")) {
        return parse_setting(parser) &&
               (at_line_end(parser) ||
                complain(parser, "the end of the line", "put a name that has spaces in quotes"));
    }
    int64_t frame = 0;
    bool parsed =
        parse_count(parser, &frame, "a frame number", "a line looks like '30 +right'; a second is 60 frames");
    do {
        parsed = parsed && parse_event(parser, frame);
    } while (parsed && !at_line_end(parser));
    return parsed;
}

static int compare_events(const void *first_item, const void *second_item) {
    const InputEvent *first = first_item;
    const InputEvent *second = second_item;
    if (first->frame != second->frame) {
        return first->frame < second->frame ? -1 : 1;
    }
    if (first->span.line != second->span.line) {
        return first->span.line < second->span.line ? -1 : 1;
    }
    return first->span.column < second->span.column ? -1 : 1;
}

bool input_script_parse(Arena *arena, const SourceFile *file, InputScript *script,
                        const Diagnostics *diagnostics) {
    *script = (InputScript){0};
    Parser parser = {.arena = arena, .script = script, .diagnostics = diagnostics, .span = {.file = file}};
    int fault_count = 0;
    for (const char *line = file->text; line != NULL && fault_count < MOST_FAULTS && !arena->failed;) {
        parser.line = line;
        parser.next = line;
        parser.span.line++;
        fault_count += !parse_line(&parser);
        line = strchr(line, '\n');
        line = line != NULL ? line + 1 : NULL;
    }
    sort_stably(script->events.items, script->events.count, sizeof(InputEvent), compare_events);
    return fault_count == 0;
}

static void report_unknown_action(const InputEvent *event, const Input *input,
                                  const Diagnostics *diagnostics) {
    Suggester suggester = {.wanted = event->action};
    Buffer hint = {0};
    buffer_append_text(&hint, "its actions are:");
    for (int action = 0; action < (int)input_action_count(input); action++) {
        suggester_offer(&suggester, input_action_name(input, action));
        buffer_format(&hint, " %s", input_action_name(input, action));
    }
    Report report = {.rule = &rule_unknown_input_action,
                     .span = event->span,
                     .suggestion = suggester.best,
                     .hint = buffer_text(&hint)};
    diagnose_report(diagnostics, &report, "the game has no action named '%s'", event->action);
    buffer_free(&hint);
}

bool input_script_check(const InputScript *script, const Input *input, const Diagnostics *diagnostics) {
    int fault_count = 0;
    for (size_t index = 0; index < script->events.count && fault_count < MOST_FAULTS; index++) {
        const InputEvent *event = &script->events.items[index];
        if (event->action != NULL && input_find_action(input, event->action) < 0) {
            report_unknown_action(event, input, diagnostics);
            fault_count++;
        }
    }
    return fault_count == 0;
}

void input_script_apply(InputScript *script, int64_t frame, Input *input) {
    while (script->next_event < script->events.count &&
           script->events.items[script->next_event].frame <= frame) {
        const InputEvent *event = &script->events.items[script->next_event++];
        if (event->action == NULL) {
            script->pointer_down = event->only_moves ? script->pointer_down : event->down;
            input_set_pointer(input, event->position, script->pointer_down);
            continue;
        }
        int action = input_find_action(input, event->action);
        if (action >= 0) {
            input_set_action(input, action, event->down);
        }
    }
}
