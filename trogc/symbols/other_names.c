/* The names in playthroughs, and the paths in other editors' files. */
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "formats/schema/keys.h"
#include "trogc/symbols/collect.h"

enum {
    LONGEST_PATH = 1024
};

#define NO_BREAK_SPACE "\xc2\xa0"

static size_t gap_size(const char *text) {
    return string_starts_with(text, NO_BREAK_SPACE) ? strlen(NO_BREAK_SPACE) : *text == ' ' || *text == '\t';
}

static const char *word_end(const char *at) {
    for (bool quoted = false; *at && *at != '\n' && (quoted || (*at != '#' && gap_size(at) == 0)); at++) {
        quoted = quoted != (*at == '"');
    }
    return at;
}

static const char *unquote(Arena *arena, const char *start, const char *end) {
    char *word = arena_substring(arena, start, (size_t)(end - start));
    size_t kept = 0;
    bool quoted = false;
    for (const char *at = start; word && at < end; at++) {
        if (*at == '"' && !(quoted && at[1] == '"')) {
            quoted = !quoted;
        } else {
            at += *at == '"';
            word[kept++] = *at;
        }
    }
    if (word) {
        word[kept] = '\0';
    }
    return word;
}

/* An action's occurrence includes its sign, but not its player or value. */
static void find_action(Symbols *symbols, Occurrence *found) {
    const char *word = found->name;
    bool has_sign = (word[0] == '+' || word[0] == '-') && word[1];
    ActionWord split = action_word_split(word + has_sign);
    if (!has_sign && split.value < 0) {
        return;
    }
    size_t ending = strlen(word + has_sign) - split.name_length;
    bool is_quoted = found->file->source->text[found->offset + found->length - 1] == '"';
    ending = is_quoted ? 0 : ending;
    found->name = arena_substring(&symbols->arena, word + has_sign, strlen(word + has_sign) - ending);
    found->kind = found->name ? SYMBOL_ACTION : SYMBOL_NONE;
    found->length -= (uint32_t)ending;
}

/* How many of the words after it could be taken for actions. */
static size_t argument_count(const char *word) {
    static const char *const one[] = {"key", "last_key", "wheel", "text", "load"};
    for (size_t index = 0; index < COUNT_OF(one); index++) {
        if (string_equal_ignoring_case(word, one[index])) {
            return 1;
        }
    }
    return string_equal_ignoring_case(word, "pointer") || string_equal_ignoring_case(word, "label") ? 2 : 0;
}

void collect_in_input(Symbols *symbols, const ProjectFile *file) {
    const char *text = file->source->text;
    for (size_t line = 0; line < file->line_starts.count; line++) {
        const char *at = text + file->line_starts.items[line];
        bool follows_scene = false;
        size_t first_event = 0; /* the words before it belong to the last */
        for (size_t number = 0;; number++) {
            while (gap_size(at) > 0) {
                at += gap_size(at);
            }
            const char *end = word_end(at);
            const char *word = end > at ? unquote(&symbols->arena, at, end) : NULL;
            if (!word) {
                break;
            }
            Occurrence found = {
                .file = file, .offset = (uint32_t)(at - text), .length = (uint32_t)(end - at)};
            found.kind = follows_scene ? SYMBOL_SCENE : SYMBOL_NONE;
            found.name = word;
            if (!follows_scene && number >= first_event) {
                find_action(symbols, &found);
                first_event = number + 1 + argument_count(word);
            }
            collect_occurrence(symbols, found);
            follows_scene = number == 0 && string_equal_ignoring_case(word, "scene");
            at = end;
        }
    }
}

/* Undoes the escapes that Tiled, LDtk and Aseprite write in paths. */
static const char *unescape(Arena *arena, const char *start, const char *end, bool is_xml) {
    static const char *const escapes[][2] = {{"\\/", "/"},  {"\\\\", "\\"},   {"&amp;", "&"}, {"&lt;", "<"},
                                             {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}};
    char *text = arena_allocate(arena, (size_t)(end - start) + 1, 1);
    for (size_t kept = 0; text && start < end; kept++) {
        size_t index = 0;
        while (index < COUNT_OF(escapes) &&
               ((*start == '&') != is_xml || !string_starts_with(start, escapes[index][0]))) {
            index++;
        }
        text[kept] = *(index < COUNT_OF(escapes) ? escapes[index][1] : start);
        start += index < COUNT_OF(escapes) ? strlen(escapes[index][0]) : 1;
    }
    return text;
}

/* These formats hold paths under many keys, and in the user's own properties. So a path is any string with an
 * extension that leads to a file. */
void collect_foreign_paths(Symbols *symbols, const ProjectFile *file) {
    const char *text = file->source->text;
    bool is_xml = text[strspn(text, " \t\n")] == '<';
    for (const char *start = strchr(text, '"'); start;) {
        const char *end = start + 1;
        while (*end && *end != '"' && *end != '\n') {
            end += !is_xml && *end == '\\' && end[1] ? 2 : 1;
        }
        size_t length = (size_t)(end - start);
        const char *dot = *end == '"' && length < LONGEST_PATH ? string_find_last(start, length, '.') : NULL;
        const char *name =
            dot && char_is_letter(dot[1]) ? unescape(&symbols->arena, start + 1, end, is_xml) : NULL;
        const char *target = path_beside(&symbols->arena, file->path, name);
        if (target && os_exists(target)) {
            collect_file(symbols, target);
            collect_occurrence(symbols, (Occurrence){SYMBOL_PATH, name, .file = file, .base = file,
                                                     .offset = (uint32_t)(start - text),
                                                     .length = (uint32_t)length + 1, .target = target});
        }
        start = *end ? strchr(end + 1, '"') : NULL;
    }
}
