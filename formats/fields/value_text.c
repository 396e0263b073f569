/* Reading and writing the values of each type of field. */
#include "formats/fields/value_text.h"

#include <math.h>
#include <stdio.h>

#include "base/number.h"
#include "base/strings.h"
#include "formats/rules/text.h"

#define MOST_FIXED_VALUES 4
#define MOST_QUICK_DIGITS 9

static size_t count_values(TextValues values) {
    size_t count = 0;
    for (TextValue word; text_next_value(&values, &word);) {
        count++;
    }
    return count;
}

/* Nearly every number is a few digits. */
static bool parse_digits(TextValue word, double *number) {
    uint32_t value = 0;
    for (size_t index = 0; index < word.length; index++) {
        unsigned digit = (unsigned)(word.text[index] - '0');
        if (digit > 9 || index == MOST_QUICK_DIGITS) {
            return false;
        }
        value = value * 10 + digit;
    }
    *number = value;
    return true;
}

static bool read_number(const ValueReader *reader, TextValue word, bool must_be_whole, double *number) {
    if (!parse_digits(word, number) &&
        (!number_parse(word.text, word.length, number) || (must_be_whole && *number != floor(*number)))) {
        return value_report_number(reader, word, must_be_whole);
    }
    *number += 0.0; /* -0 is 0, in text as in packs */
    return field_allows(reader->field, *number) || value_report_range(reader, word);
}

static bool read_numbers(const ValueReader *reader, const TextValue *words, size_t count, void *value) {
    FieldType type = reader->field->type;
    double numbers[MOST_FIXED_VALUES] = {0};
    bool is_sound = true;
    for (size_t index = 0; index < count; index++) {
        if (!read_number(reader, words[index], type == FIELD_INTEGER || type == FIELD_SIZE,
                         &numbers[index])) {
            is_sound = false;
        } else if (index >= 2 && numbers[index] <= 0) {
            is_sound = diagnose(reader->diagnostics, &rule_out_of_range,
                                text_span_of(reader->entry, words[index]), "the %s of '%s' must be above 0",
                                index == 2 ? "width" : "height", reader->field->key);
        }
    }
    if (!is_sound) {
        return false;
    }
    if (type == FIELD_INTEGER) {
        *(int32_t *)value = (int32_t)numbers[0];
    } else if (type == FIELD_SIZE) {
        *(Size *)value = (Size){(int32_t)numbers[0], (int32_t)numbers[1]};
    } else {
        memcpy(value, numbers, count * sizeof *numbers);
    }
    return true;
}

static bool read_choice(const ValueReader *reader, TextValue word, const char *const *choices,
                        int32_t *chosen) {
    const char *text = text_value_string(reader->arena, word);
    for (int32_t index = 0; text && choices[index]; index++) {
        if (string_equal_ignoring_case(text, choices[index])) {
            memcpy(chosen, &index, sizeof index);
            return true;
        }
    }
    return text && value_report_choice(reader, word, choices);
}

static bool read_boolean(const ValueReader *reader, TextValue word, bool *value) {
    static const char *const words[] = {"true", "false", NULL};
    int32_t chosen = 0;
    if (!read_choice(reader, word, words, &chosen)) {
        return false;
    }
    *value = chosen == 0;
    return true;
}

static bool read_string(const ValueReader *reader, TextValue word, const char **value) {
    const char *text = text_value_string(reader->arena, word);
    if (!text) {
        return false;
    }
    const char *problem = !text[0] ? "is empty" : NULL;
    if (strchr(text, '\n')) {
        problem = "runs over several lines";
    } else if (strlen(text) > TROG_MAX_PATH_BYTES) {
        problem = "is too long";
    }
    if (problem && !(reader->field->flags & FIELD_PROSE)) {
        return diagnose(reader->diagnostics, &rule_bad_text, text_span_of(reader->entry, word), "this %s %s",
                        reader->field->type == FIELD_FILE || reader->field->type == FIELD_FILES ? "path"
                                                                                                : "name",
                        problem);
    }
    *value = text;
    return true;
}

static bool read_file(const ValueReader *reader, TextValue word, FileReference *file) {
    file->span = text_span_of(reader->entry, word);
    return read_string(reader, word, &file->path);
}

static bool read_colour(const ValueReader *reader, TextValue word, Colour *colour) {
    const char *text = text_value_string(reader->arena, word);
    if (!text || colour_parse(text, colour)) {
        return text != NULL;
    }
    Report report = {.rule = &rule_bad_colour,
                     .span = text_span_of(reader->entry, word),
                     .hint = "write \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\", in hexadecimal"};
    return diagnose_report(reader->diagnostics, &report, "%s is not a colour",
                           value_quote(reader->arena, word));
}

static bool read_list_item(const ValueReader *reader, TextValue word, void *items, size_t index) {
    FieldType type = reader->field->type;
    double number = 0;
    if (type == FIELD_STRINGS) {
        return read_string(reader, word, (const char **)items + index);
    }
    if (!read_number(reader, word, type == FIELD_INTEGERS, &number)) {
        return false;
    }
    if (type == FIELD_INTEGERS) {
        ((int32_t *)items)[index] = (int32_t)number;
    } else {
        Vector *point = (Vector *)items + index / 2;
        *(index % 2 ? &point->y : &point->x) = number;
    }
    return true;
}

static bool read_list(const ValueReader *reader, TextValues values, void *list) {
    FieldType type = reader->field->type;
    size_t count = count_values(values);
    if (type == FIELD_POINTS) {
        if (count % 2) {
            return value_report_count(reader, count, 0);
        }
        if (!value_check_point_commas(reader, values)) {
            return false;
        }
        count /= 2;
    }
    void *items = list_make_room(reader->arena, list, count, field_item_size(reader->field));
    size_t faults = 0;
    TextValue word;
    for (size_t index = 0; items && faults < MOST_VALUE_FAULTS && text_next_value(&values, &word); index++) {
        faults += !read_list_item(reader, word, items, index);
    }
    bool is_sound = items && faults == 0;
    list_set_count(list, is_sound ? count : 0);
    return is_sound;
}

static bool read_single(const ValueReader *reader, TextValue word, void *value) {
    switch (reader->field->type) {
    case FIELD_BOOLEAN:
        return read_boolean(reader, word, value);
    case FIELD_STRING:
    case FIELD_NAMES:
        return read_string(reader, word, value);
    case FIELD_CHOICE:
        return read_choice(reader, word, reader->field->choices, value);
    case FIELD_COLOUR:
        return read_colour(reader, word, value);
    case FIELD_FILE:
    case FIELD_FILES:
        return read_file(reader, word, value);
    case FIELD_VALUE:
        return var_value_read(reader, word, value);
    default:
        return read_numbers(reader, &word, 1, value);
    }
}

bool value_read(const ValueReader *reader, TextValues values, void *value) {
    FieldType type = reader->field->type;
    if (type == FIELD_CELLS) {
        return cells_read(reader, values, value);
    }
    if (type == FIELD_INTEGERS || type == FIELD_POINTS || type == FIELD_STRINGS) {
        return read_list(reader, values, value);
    }
    size_t wanted = type == FIELD_VECTOR || type == FIELD_SIZE ? 2 : 1;
    if (type == FIELD_BOX) {
        wanted = 4;
    }
    TextValue words[MOST_FIXED_VALUES + 1];
    size_t found = 0;
    while (found <= wanted && text_next_value(&values, &words[found])) {
        found++;
    }
    if (found != wanted) {
        return value_report_count(reader, found + count_values(values), wanted);
    }
    return wanted == 1 ? read_single(reader, words[0], value) : read_numbers(reader, words, wanted, value);
}

static void write_vector(TextDocument *document, TextEntry *entry, Vector vector) {
    text_add_number(document, entry, vector.x);
    text_add_number(document, entry, vector.y);
}

void value_write(TextDocument *document, TextEntry *entry, const Field *field, FieldType type,
                 const void *value) {
    switch (type) {
    case FIELD_BOOLEAN:
        text_add_word(document, entry, *(const bool *)value ? "true" : "false");
        break;
    case FIELD_INTEGER:
        text_add_number(document, entry, *(const int32_t *)value);
        break;
    case FIELD_NUMBER:
        text_add_number(document, entry, *(const double *)value);
        break;
    case FIELD_STRING:
        text_add_string(document, entry, *(const char *const *)value);
        break;
    case FIELD_CHOICE:
        text_add_word(document, entry, field->choices[*(const int32_t *)value]);
        break;
    case FIELD_VECTOR:
        write_vector(document, entry, *(const Vector *)value);
        break;
    case FIELD_SIZE:
        write_vector(document, entry, (Vector){((const Size *)value)->width, ((const Size *)value)->height});
        break;
    case FIELD_BOX: {
        const Box *box = value;
        write_vector(document, entry, (Vector){box->x, box->y});
        write_vector(document, entry, (Vector){box->width, box->height});
        break;
    }
    case FIELD_COLOUR:
        text_add_string(document, entry, colour_format(*(const Colour *)value).text);
        break;
    case FIELD_FILE:
        text_add_string(document, entry, ((const FileReference *)value)->path);
        break;
    case FIELD_VALUE:
        var_value_write(document, entry, value);
        break;
    case FIELD_CELL_RUN:
        text_add_word(document, entry, cell_run_format(*(const CellRun *)value).text);
        break;
    default: {
        AnyList list = list_get(value);
        for (size_t index = 0; index < list.count; index++) {
            value_write(document, entry, field, field_type_info(type)->item, field_item(field, list, index));
        }
        break;
    }
    }
}
