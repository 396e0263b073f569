/* Reading and replaying input files. */
#include "runtime/input/input_script.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/sort.h"
#include "base/strings.h"
#include "formats/rules/player.h"
#include "runtime/input/devices.h"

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
    if (!parse_coordinate(parser, &event->position.x) || !parse_coordinate(parser, &event->position.y)) {
        return false;
    }
    event->down = word_is(parser, "down");
    event->only_moves = !event->down && !word_is(parser, "up");
    return event->only_moves || advance(parser);
}

static bool parse_key_name(Parser *parser, InputEvent *event) {
    event->number = input_find(parser->word);
    if (at_line_end(parser)) {
        return complain(parser, "a key", NULL);
    }
    Report report = {.rule = &rule_bad_input_line,
                     .span = parser->span,
                     .suggestion = event->number < 0 ? input_suggest(parser->word) : NULL,
                     .hint = "keys are named like Space, A, \"Left Shift\" and pad:a"};
    return event->number >= 0 ? advance(parser)
                              : diagnose_report(parser->diagnostics, &report,
                                                "no key or button is named '%s'", parser->word);
}

/* Without `down` or `up`, it is a tap. */
static bool parse_key(Parser *parser, InputEvent *event) {
    if (!parse_key_name(parser, event)) {
        return false;
    }
    event->down = !word_is(parser, "up");
    if (word_is(parser, "down") || word_is(parser, "up")) {
        return advance(parser);
    }
    if (!LIST_ADD(parser->arena, &parser->script->events, *event)) {
        return false;
    }
    event->down = false;
    return true;
}

static bool parse_number(Parser *parser, InputEvent *event, int least, int most, const char *expected) {
    int64_t number = 0;
    if (!number_parse_integer(parser->word, strlen(parser->word), &number) || number < least ||
        number > most) {
        return complain(parser, arena_format(parser->arena, "%s from %d to %d", expected, least, most), NULL);
    }
    event->number = (int)number;
    return advance(parser);
}

static bool parse_wheel(Parser *parser, InputEvent *event) {
    return parse_number(parser, event, -INPUT_MOST_NOTCHES, INPUT_MOST_NOTCHES, "a number of notches");
}

static bool parse_players(Parser *parser, InputEvent *event) {
    return parse_number(parser, event, 1, TROG_MAX_PLAYERS, "a number of players");
}

static bool parse_words(Parser *parser, InputEvent *event, size_t room) {
    if (at_line_end(parser)) {
        return complain(parser, "some text", "put text that has spaces or # in quotes");
    }
    event->text = parser->word;
    return strlen(parser->word) < room ? advance(parser)
                                       : diagnose(parser->diagnostics, &rule_bad_input_line, parser->span,
                                                  "this text is longer than %zu bytes", room - 1);
}

static bool parse_text(Parser *parser, InputEvent *event) {
    return parse_words(parser, event, INPUT_TEXT_SIZE);
}

static bool parse_label(Parser *parser, InputEvent *event) {
    return parse_key_name(parser, event) && parse_words(parser, event, INPUT_LABEL_SIZE);
}

static bool parse_fullscreen(Parser *parser, InputEvent *event) {
    event->down = word_is(parser, "on");
    return event->down || word_is(parser, "off") ? advance(parser) : complain(parser, "'on' or 'off'", NULL);
}

typedef struct {
    const char *word;
    bool (*parse)(Parser *parser, InputEvent *event);
    InputEventKind kind;
    bool needs_no_frame;
} Keyword;

static const Keyword keywords[] = {
    {"pointer", parse_pointer, EVENT_POINTER, false},
    {"key", parse_key, EVENT_KEY, false},
    {"last_key", parse_key_name, EVENT_LAST_KEY, false},
    {"wheel", parse_wheel, EVENT_WHEEL, false},
    {"text", parse_text, EVENT_TEXT, false},
    {"players", parse_players, EVENT_PLAYERS, true},
    {"fullscreen", parse_fullscreen, EVENT_FULLSCREEN, true},
    {"label", parse_label, EVENT_LABEL, true},
};

static const Keyword *find_keyword(const Parser *parser) {
    for (size_t index = 0; index < COUNT_OF(keywords); index++) {
        if (word_is(parser, keywords[index].word)) {
            return &keywords[index];
        }
    }
    return NULL;
}

static bool parse_action(Parser *parser, InputEvent *event) {
    const char *word = parser->word;
    bool has_sign = (word[0] == '+' || word[0] == '-') && word[1] != '\0';
    ActionWord split = action_word_split(word + has_sign);
    if (!has_sign && (split.value < 0 || split.name_length == 0)) {
        return strchr(word, '=') != NULL
                   ? complain(parser, "an action and a value from 0 to 1",
                              "write it as in '30 right=0.5', or for the second player '30 right@2=0.5'")
                   : complain(parser, "+ACTION, -ACTION, ACTION=VALUE, or a word such as 'pointer' or 'end'",
                              "'30 +right' presses an action at frame 30, and '90 -right' lets it go");
    }
    event->action = arena_substring(parser->arena, word + has_sign, split.name_length);
    event->text = has_sign ? word + 1 : NULL;
    event->number = split.player;
    event->down = has_sign ? word[0] == '+' : input_value_is_down(split.value);
    event->value = split.value >= 0 ? split.value : event->down;
    return event->action != NULL && advance(parser);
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
    const Keyword *keyword = find_keyword(parser);
    InputEvent event = {.frame = frame, .kind = keyword ? keyword->kind : EVENT_ACTION, .span = parser->span};
    bool parsed = keyword ? advance(parser) && keyword->parse(parser, &event) : parse_action(parser, &event);
    return parsed && LIST_ADD(parser->arena, &script->events, event);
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
    if (find_keyword(parser) != NULL && find_keyword(parser)->needs_no_frame) {
        return parse_event(parser, INPUT_BEFORE_START) &&
               (at_line_end(parser) || complain(parser, "the end of the line", NULL));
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
    return (first->frame > second->frame) - (first->frame < second->frame);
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
    bool has_ending = strpbrk(event->action, "@=") != NULL;
    Report report = {.rule = &rule_unknown_input_action,
                     .span = event->span,
                     .suggestion = has_ending ? NULL : suggester.best,
                     .hint = has_ending ? "a player is @1 to @4, and a value =0 to =1, as in 'right@2=0.5'"
                                        : buffer_text(&hint)};
    diagnose_report(diagnostics, &report, "the game has no action named '%s'", event->action);
    buffer_free(&hint);
}

/* An action may itself be named like "slot@2". */
static int whole_action(const InputEvent *event, const Input *input) {
    return event->text != NULL && !string_equal(event->text, event->action)
               ? input_find_action(input, event->text)
               : -1;
}

bool input_script_check(const InputScript *script, const Input *input, const Diagnostics *diagnostics) {
    int fault_count = 0;
    for (size_t index = 0; index < script->events.count && fault_count < MOST_FAULTS; index++) {
        const InputEvent *event = &script->events.items[index];
        if (event->action != NULL && whole_action(event, input) < 0 &&
            input_find_action(input, event->action) < 0) {
            report_unknown_action(event, input, diagnostics);
            fault_count++;
        }
    }
    return fault_count == 0;
}

bool input_events_match(const InputEvent *first, const InputEvent *second) {
    return first->kind == second->kind && first->number == second->number &&
           string_equal(first->action, second->action);
}

static void apply_action(const InputEvent *event, Input *input) {
    int whole = whole_action(event, input);
    int action = input_find_action(input, event->action);
    if (whole >= 0) {
        input_set_action(input, whole, event->down);
    } else if (action >= 0) {
        input_set_state(input, action, event->number, event->down, event->value);
        /* Whoever does something is there. */
        if (event->number > input_player_count(input)) {
            input_set_player_count(input, event->number);
        }
    }
}

static void apply_event(InputScript *script, const InputEvent *event, Input *input) {
    switch (event->kind) {
    case EVENT_ACTION:
        apply_action(event, input);
        break;
    case EVENT_POINTER:
        script->pointer_down = event->only_moves ? script->pointer_down : event->down;
        input_set_pointer(input, event->position, script->pointer_down);
        break;
    case EVENT_KEY:
        input_set_key(input, event->number, event->down);
        break;
    case EVENT_LAST_KEY:
        input_set_last_key(input, event->number);
        break;
    case EVENT_WHEEL:
        input_turn_wheel(input, event->number);
        break;
    case EVENT_TEXT:
        input_type(input, event->text);
        break;
    case EVENT_PLAYERS:
        input_set_player_count(input, event->number);
        break;
    case EVENT_FULLSCREEN:
        input_set_fullscreen(input, event->down);
        break;
    case EVENT_LABEL:
        input_set_label(input, event->number, event->text);
        break;
    }
}

void input_script_apply(InputScript *script, int64_t frame, Input *input) {
    while (script->next_event < script->events.count &&
           script->events.items[script->next_event].frame <= frame) {
        apply_event(script, &script->events.items[script->next_event++], input);
    }
}
