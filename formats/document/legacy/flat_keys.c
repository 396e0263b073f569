/* The keys of version 1. */
#include "formats/document/legacy/flat_keys.h"

#include <string.h>

#include "base/number.h"
#include "base/strings.h"
#include "formats/rules/upgrade.h"
#include "formats/text/lexer.h"

/* "#" stands for a number from 1. */
static const char *const known_keys[FILE_KIND_COUNT][16] = {
    [FILE_OBJECT] = {"object_name", "texture", "frame_size", "frame", "script", "sound", "sound_loop"},
    [FILE_SCENE] = {"scene_name", "scene_number", "scene_orientation", "area_size", "last_scene_id",
                    "object_count", "object#_file", "object#_scene_id", "object#_position", "object#_layer",
                    "script_count", "script#_file", "script#_object", "script#_start_frame"},
    [FILE_LEVEL] = {"level_name", "scene_count", "scene#"},
    [FILE_PROJECT] = {"project_name", "level_count", "level#"},
};

static bool key_matches(const char *key, const char *pattern) {
    for (; *pattern; pattern++) {
        if (*pattern == '#' && char_is_digit(*key)) {
            key += strspn(key, "0123456789");
        } else if (*pattern == '#' || char_to_lower(*key++) != *pattern) {
            return false;
        }
    }
    return *key == '\0';
}

void flat_index_line(Upgrade *upgrade, FlatLine *line) {
    for (const char *const *pattern = known_keys[upgrade->file->kind]; *pattern; pattern++) {
        line->is_known = line->is_known || key_matches(line->key, *pattern);
    }
    char *key = line->is_known ? arena_string(upgrade->arena, line->key) : NULL;
    if (!key) {
        return;
    }
    for (char *at = key; *at; at++) {
        *at = char_to_lower(*at);
    }
    const FlatLine *first = string_map_get(&upgrade->lines, key);
    if (first) {
        Report report = {.rule = &rule_corrupt_old_file,
                         .span = line->span,
                         .other_span = first->span,
                         .other_message = "first given here"};
        upgrade->is_sound =
            diagnose_report(upgrade->file->diagnostics, &report, "'%s' is given twice", line->key);
    }
    string_map_put(upgrade->arena, &upgrade->lines, key, line);
}

FlatLine *flat_find(Upgrade *upgrade, const char *key) {
    return key ? string_map_get(&upgrade->lines, key) : NULL;
}

FlatLine *flat_find_numbered(Upgrade *upgrade, const char *prefix, size_t number, const char *suffix) {
    return flat_find(upgrade, arena_format(upgrade->arena, "%s%zu%s", prefix, number, suffix));
}

void flat_write_as_comment(Upgrade *upgrade, FlatLine *line, TextEntry *parent) {
    line->is_written = true;
    if (!line->key) {
        text_add_comment(upgrade->document, parent, line->value);
        return;
    }
    text_add_comment(upgrade->document, parent,
                     arena_format(upgrade->arena, "%s=%s", line->key, line->value));
    diagnose(upgrade->file->diagnostics, &rule_not_carried_over, line->span,
             "'%s' %s, so it becomes a comment", line->key,
             line->is_known ? "applies to nothing here" : "has no place in version 2");
}

FlatLine *flat_take(Upgrade *upgrade, FlatLine *line, TextEntry *parent) {
    if (!line) {
        return NULL;
    }
    FlatLine *above = line;
    while (above > upgrade->file->lines.items && !above[-1].is_known && !above[-1].is_written) {
        above--;
    }
    for (; above < line; above++) {
        flat_write_as_comment(upgrade, above, parent);
    }
    line->is_written = true;
    return line;
}

TextEntry *flat_add_entry(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key,
                          const char *label) {
    if (!line) {
        return NULL;
    }
    flat_take(upgrade, line, parent);
    TextEntry *entry = text_add_entry(upgrade->document, parent, key, label);
    text_set_span(entry, line->value_span);
    return entry;
}

void flat_carry_string(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key) {
    text_add_string(upgrade->document, flat_add_entry(upgrade, line, parent, key, NULL),
                    line ? line->value : NULL);
}

const char *flat_path(Upgrade *upgrade, const FlatLine *line) {
    return line ? old_path_rewritten(upgrade->file, line->value) : NULL;
}

void flat_carry_path(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key) {
    text_add_string(upgrade->document, flat_add_entry(upgrade, line, parent, key, NULL),
                    flat_path(upgrade, line));
}

void flat_carry_numbers(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key) {
    TextEntry *entry = flat_add_entry(upgrade, line, parent, key, NULL);
    char *rest = line && entry ? arena_string(upgrade->arena, line->value) : NULL;
    for (const char *word; (word = string_split(&rest, ",Xx \t"));) {
        if (lexer_is_word(word)) {
            text_add_word(upgrade->document, entry, word);
        } else if (word[0]) {
            text_add_string(upgrade->document, entry, word);
        }
    }
}

void flat_carry_boolean(Upgrade *upgrade, FlatLine *line, TextEntry *parent, const char *key) {
    if (line && (string_equal(line->value, "0") || string_equal(line->value, "1"))) {
        line->value = line->value[0] == '1' ? "true" : "false";
    }
    flat_carry_numbers(upgrade, line, parent, key);
}

bool flat_read_integer(Upgrade *upgrade, const FlatLine *line, int64_t least, int64_t most, int64_t *value) {
    int64_t number = 0;
    if (!number_parse_integer(line->value, strlen(line->value), &number) || number < least || number > most) {
        upgrade->is_sound = diagnose(upgrade->file->diagnostics, &rule_corrupt_old_file, line->value_span,
                                     "'%s' must be a whole number from %lld to %lld", line->key,
                                     (long long)least, (long long)most);
        return false;
    }
    *value = number;
    return true;
}

size_t flat_count_entries(Upgrade *upgrade, const char *prefix, const char *suffix) {
    size_t count = 0;
    while (flat_find_numbered(upgrade, prefix, count + 1, suffix)) {
        count++;
    }
    const char *pattern = arena_format(upgrade->arena, "%s#%s", prefix, suffix);
    size_t listed = 0;
    const FlatLine *last = NULL;
    for (size_t index = 0; pattern && index < upgrade->file->lines.count; index++) {
        const FlatLine *line = &upgrade->file->lines.items[index];
        if (line->key && key_matches(line->key, pattern)) {
            listed++;
            last = line;
        }
    }
    FlatLine *line = flat_take(upgrade, flat_find(upgrade, arena_format(upgrade->arena, "%s_count", prefix)),
                               upgrade->document->root);
    int64_t stated = 0;
    const Diagnostics *diagnostics = upgrade->file->diagnostics;
    if (upgrade->arena->failed) {
        return 0;
    }
    if (line && flat_read_integer(upgrade, line, 0, INT32_MAX, &stated) && (size_t)stated != listed) {
        upgrade->is_sound =
            diagnose(diagnostics, &rule_corrupt_old_file, line->value_span,
                     "'%s' is %lld, but the file lists %zu", line->key, (long long)stated, listed);
    } else if (last && listed != count) {
        upgrade->is_sound = diagnose(diagnostics, &rule_corrupt_old_file, last->span,
                                     "%ss are numbered from 1 without gaps, but %s %zu is missing", prefix,
                                     prefix, count + 1);
    }
    return count;
}

FlatLine *flat_find_filled(Upgrade *upgrade, const char *key) {
    FlatLine *line = flat_find(upgrade, key);
    return line && !line->value[0] && flat_take(upgrade, line, upgrade->document->root) ? NULL : line;
}
