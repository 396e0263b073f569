/* JSON as entries of a tree. */
#include "base/number.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/document/convert/json.h"
#include "formats/document/document.h"
#include "formats/fields/value_text.h"
#include "formats/rules/text.h"
#include "formats/rules/upgrade.h"
#include "formats/text/lexer.h"

#define NO_INDEX SIZE_MAX

/* A step of the way from the top of the JSON. */
typedef struct Way {
    const struct Way *outer;
    const char *key;
    size_t index;
} Way;

typedef struct {
    TextDocument *document;
    const Diagnostics *diagnostics;
    Span span;
    bool is_sound;
} Reader;

static const char *describe_way(Arena *arena, const Way *way) {
    if (!way) {
        return "";
    }
    const char *outer = describe_way(arena, way->outer);
    const char *text = way->index == NO_INDEX ? arena_format(arena, "%s/%s", outer, way->key)
                                              : arena_format(arena, "%s/%s/%zu", outer, way->key, way->index);
    return text ? text : "";
}

static bool report_shape(Reader *reader, const Way *way, const char *expected) {
    reader->is_sound = diagnose(reader->diagnostics, &rule_bad_conversion, reader->span, "%s must be %s",
                                way ? describe_way(reader->document->arena, way) : "the record", expected);
    return false;
}

static bool is_text_field(const Field *field) {
    FieldType type = field->type;
    return type == FIELD_STRING || type == FIELD_STRINGS || type == FIELD_NAMES || type == FIELD_FILE ||
           type == FIELD_FILES || type == FIELD_COLOUR || type == FIELD_VALUE;
}

/* Arrays may nest, as points do: the text syntax has only a run of values. */
static bool add_values(Reader *reader, TextEntry *entry, const Field *field, json_t *value) {
    TextDocument *document = reader->document;
    const char *text = json_string_value(value);
    if (json_is_array(value)) {
        for (size_t index = 0; index < json_array_size(value); index++) {
            if (!add_values(reader, entry, field, json_array_get(value, index))) {
                return false;
            }
        }
        return json_array_size(value) > 0;
    }
    if (text && (is_text_field(field) || !lexer_is_word(text))) {
        text_add_string(document, entry, text);
    } else if (text) {
        text_add_word(document, entry, text);
    } else if (json_is_boolean(value)) {
        text_add_word(document, entry, json_is_true(value) ? "true" : "false");
    } else if (json_is_integer(value)) {
        text_add_word(
            document, entry,
            var_value_format(&(Value){.kind = VALUE_INTEGER, .integer = json_integer_value(value)}).text);
    } else if (json_is_real(value) && field->type == FIELD_VALUE) {
        text_add_word(
            document, entry,
            var_value_format(&(Value){.kind = VALUE_NUMBER, .number = json_real_value(value)}).text);
    } else if (json_is_real(value)) {
        text_add_number(document, entry, json_real_value(value));
    } else {
        return false;
    }
    return true;
}

static void read_values(Reader *reader, TextEntry *entry, const Field *field, json_t *value, const Way *way) {
    if (!add_values(reader, entry, field, value)) {
        report_shape(reader, way, field_type_info(field->type)->form);
    }
}

static void read_comments(Reader *reader, TextEntry *parent, json_t *record, const char *key) {
    json_t *comments = json_object_get(json_object_get(record, JSON_COMMENTS), key);
    for (size_t index = 0; index < json_array_size(comments); index++) {
        text_add_comment(reader->document, parent, json_string_value(json_array_get(comments, index)));
    }
}

static bool is_absent(json_t *value) {
    return !value || json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0);
}

static const char *read_label(Reader *reader, json_t *value, const Way *way) {
    if (json_is_number(value)) {
        return arena_string(reader->document->arena, number_format(json_number_value(value)).text);
    }
    if (!is_absent(value) && !json_is_string(value)) {
        report_shape(reader, way, "a string or a number");
    }
    return json_string_length(value) > 0 ? json_string_value(value) : NULL;
}

static void read_members(Reader *reader, TextEntry *entry, const RecordType *type, json_t *record,
                         const Way *way);

/* With `in_place_within`, the parent's type, the entry goes where its table has it; otherwise at the end. */
static TextEntry *add_entry(Reader *reader, TextEntry *parent, const RecordType *in_place_within,
                            const char *key, const char *label) {
    return in_place_within ? record_insert_entry(reader->document, parent, in_place_within, key, label)
                           : text_add_entry(reader->document, parent, key, label);
}

static TextEntry *read_record(Reader *reader, TextEntry *parent, const RecordType *in_place_within,
                              const Field *field, json_t *record, const Way *way) {
    if (!json_is_object(record)) {
        report_shape(reader, way, "an object");
        return NULL;
    }
    const Field *label = record_field_with(field->record, FIELD_LABEL);
    if (!in_place_within) {
        read_comments(reader, parent, record, JSON_OWN_COMMENTS);
    }
    TextEntry *entry = add_entry(
        reader, parent, in_place_within, field->key,
        label ? read_label(reader, json_object_get(record, label->key), &(Way){way, label->key, NO_INDEX})
              : NULL);
    read_members(reader, entry, field->record, record, way);
    return entry;
}

static void read_field(Reader *reader, TextEntry *parent, const RecordType *in_place_within,
                       const Field *field, json_t *value, const Way *outer) {
    Way way = {outer, field->key, NO_INDEX};
    if (field_is_repeated(field) && !json_is_array(value)) {
        report_shape(reader, &way, "an array");
        return;
    }
    for (size_t index = 0; index < (field_is_repeated(field) ? json_array_size(value) : 1); index++) {
        json_t *item = field_is_repeated(field) ? json_array_get(value, index) : value;
        way.index = field_is_repeated(field) ? index : NO_INDEX;
        if (!in_place_within) {
            record_separate(reader->document, parent, file_kind_info(reader->document->kind)->type, field);
        }
        if (field->record) {
            read_record(reader, parent, in_place_within, field, item, &way);
        } else {
            read_values(reader,
                        field->flags & FIELD_INLINE
                            ? parent
                            : add_entry(reader, parent, in_place_within, field->key, NULL),
                        field, item, &way);
        }
    }
}

/* Merges the arrays whose records share one order, such as a layer's tiles and images. */
static void read_ordered(Reader *reader, TextEntry *entry, const RecordType *type, json_t *record,
                         const Way *way) {
    size_t done[MOST_FIELDS] = {0};
    for (;;) {
        size_t best = 0;
        json_t *first = NULL;
        for (size_t index = 0; index < type->field_count; index++) {
            const Field *field = &type->fields[index];
            json_t *item = field_is_ordered(field)
                               ? json_array_get(json_object_get(record, field->key), done[index])
                               : NULL;
            if (item && (!first || json_number_value(json_object_get(item, JSON_ORDER)) <
                                       json_number_value(json_object_get(first, JSON_ORDER)))) {
                first = item;
                best = index;
            }
        }
        if (!first) {
            return;
        }
        read_record(reader, entry, NULL, &type->fields[best], first,
                    &(Way){way, type->fields[best].key, done[best]});
        done[best]++;
    }
}

static const Field *find_member(Reader *reader, const RecordType *type, const char *key, const Way *way) {
    Suggester suggester = {.wanted = key};
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->flags & FIELD_INTERNAL) {
            continue;
        }
        if (string_equal(field->key, key)) {
            return field;
        }
        suggester_offer(&suggester, field->key);
    }
    Report report = {.rule = &rule_unknown_key, .span = reader->span, .suggestion = suggester.best};
    reader->is_sound =
        diagnose_report(reader->diagnostics, &report, "unknown key '%s' in %s%s%s", key, type->name,
                        way ? ", at " : "", describe_way(reader->document->arena, way));
    return NULL;
}

static void read_members(Reader *reader, TextEntry *entry, const RecordType *type, json_t *record,
                         const Way *way) {
    for (void *member = json_object_iter(record); member; member = json_object_iter_next(record, member)) {
        const char *key = json_object_iter_key(member);
        if (!string_equal(key, JSON_COMMENTS) && !(type->order_offset && string_equal(key, JSON_ORDER))) {
            find_member(reader, type, key, way);
        }
    }
    bool did_ordered = false;
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        json_t *value = json_object_get(record, field->key);
        if (is_absent(value) || (field->flags & (FIELD_LABEL | FIELD_INTERNAL))) {
            continue;
        }
        if (!field_is_ordered(field) || !json_is_array(value)) {
            read_comments(reader, entry, field->flags & FIELD_INLINE ? NULL : record, field->key);
            read_field(reader, entry, NULL, field, value, way);
        } else if (!did_ordered) {
            read_ordered(reader, entry, type, record, way);
            did_ordered = true;
        }
    }
}

static Reader reader_at(TextDocument *document, const TextEntry *entry, const Diagnostics *diagnostics) {
    return (Reader){
        .document = document, .diagnostics = diagnostics, .span = text_key_span(entry), .is_sound = true};
}

TextEntry *json_add_record(TextDocument *document, TextEntry *parent, const Field *field, json_t *record,
                           const Diagnostics *diagnostics) {
    Reader reader = reader_at(document, parent, diagnostics);
    TextEntry *entry = read_record(&reader, parent, NULL, field, record, NULL);
    return reader.is_sound && !document->arena->failed ? entry : NULL;
}

bool json_set_field(TextDocument *document, TextEntry *entry, const RecordType *type, const char *key,
                    json_t *value, const Diagnostics *diagnostics) {
    Reader reader = reader_at(document, entry, diagnostics);
    Way way = {NULL, key, NO_INDEX};
    const Field *field = find_member(&reader, type, key, NULL);
    if (!field) {
        return false;
    }
    if (field->flags & FIELD_LABEL) {
        text_set_label(document, entry, read_label(&reader, value, &way));
    } else if (field->flags & FIELD_INLINE) {
        text_clear_values(document, entry);
        read_values(&reader, entry, field, value, &way);
    } else if (!field->record && !field_is_repeated(field) && !is_absent(value)) {
        read_values(&reader, record_set_entry(document, entry, type, key), field, value, &way);
    } else {
        for (TextEntry *child = text_first_child(entry); child; child = text_next(child)) {
            text_remove(document, text_key_is(child, key) ? child : NULL);
        }
        if (!is_absent(value)) {
            read_field(&reader, entry, type, field, value, NULL);
        }
    }
    return reader.is_sound && !document->arena->failed;
}

TextDocument *json_to_document(Arena *arena, const SourceFile *source, DocumentHeader header, json_t *root,
                               const Diagnostics *diagnostics) {
    Span whole = {.file = source};
    FileKind kind = FILE_OBJECT;
    while (kind < FILE_KIND_COUNT && !string_equal(header.kind, text_kind_word(kind))) {
        kind++;
    }
    if (kind < FILE_KIND_COUNT && header.version > TROG_SOURCE_VERSION) {
        diagnose_report(diagnostics,
                        &(Report){.rule = &rule_newer_version, .span = whole, .hint = "update trogc"},
                        "this file is version %s, and this program reads up to version %d",
                        number_format(header.version).text, TROG_SOURCE_VERSION);
        return NULL;
    }
    if (kind == FILE_KIND_COUNT || header.version != TROG_SOURCE_VERSION) {
        diagnose(
            diagnostics, &rule_wrong_file_type, whole,
            "this does not state a kind of Troglodyte file and version %d, as `trogc convert` writes them",
            TROG_SOURCE_VERSION);
        return NULL;
    }
    TextDocument *document = text_new_document(arena, kind);
    if (!document) {
        return NULL;
    }
    text_set_span(document->root, whole);
    Diagnostics scope = *diagnostics;
    scope.code = file_kind_info(kind)->code;
    Reader reader = reader_at(document, document->root, &scope);
    read_comments(&reader, document->root, root, JSON_OWN_COMMENTS);
    read_members(&reader, document->root, file_kind_info(kind)->type, root, NULL);
    return reader.is_sound && !arena->failed ? document : NULL;
}

/* Leaves only the record. */
static bool take_header(Arena *arena, json_t *root, DocumentHeader *header, const Diagnostics *diagnostics) {
    *header = (DocumentHeader){arena_string(arena, json_string_value(json_object_get(root, JSON_KIND))),
                               json_number_value(json_object_get(root, JSON_VERSION))};
    json_object_del(root, JSON_KIND);
    json_object_del(root, JSON_VERSION);
    json_t *game_version = json_object_get(root, JSON_GAME_VERSION);
    if (game_version && json_object_set(root, JSON_VERSION, game_version) != 0) {
        return diagnose_out_of_memory(diagnostics);
    }
    json_object_del(root, JSON_GAME_VERSION);
    return !arena->failed;
}

TextDocument *json_read_document(Arena *arena, const SourceFile *source, const Diagnostics *diagnostics) {
    json_error_t error;
    json_t *root = json_loadb(source->text, source->size, JSON_REJECT_DUPLICATES, &error);
    if (!root && json_error_code(&error) == json_error_out_of_memory) {
        diagnose_out_of_memory(diagnostics);
    } else if (!root) {
        diagnose(diagnostics, &rule_bad_conversion,
                 span_at_offset(source, error.position > 0 ? (size_t)error.position - 1 : 0, 1),
                 "this is not valid JSON: %s", error.text);
    }
    DocumentHeader header;
    TextDocument *document = root && take_header(arena, root, &header, diagnostics)
                                 ? json_to_document(arena, source, header, root, diagnostics)
                                 : NULL;
    json_decref(root);
    return document;
}
