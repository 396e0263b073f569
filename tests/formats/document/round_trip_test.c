/* Seeded properties of every form of a record. The files are made from the field tables, so a new field is
 * covered as soon as it has its row. */
#include "base/number.h"
#include "base/strings.h"
#include "formats/document/convert/json.h"
#include "formats/document/convert/schema.h"
#include "formats/document/convert/xml.h"
#include "formats/document/document.h"
#include "tests/support/scratch.h"

#define ROUNDS 120

TestSuite(round_trip, .init = scratch_enter, .fini = scratch_leave);

typedef struct {
    uint64_t random;
    Buffer text;
    size_t comment_count;
} Author;

static uint32_t pick(Author *author, size_t bound) {
    return random_below(&author->random, (uint32_t)bound);
}

#define ONE_OF(author, ...) \
    ((const char *[]){__VA_ARGS__}[pick((author), COUNT_OF(((const char *[]){__VA_ARGS__})))])

static void put(Author *author, const char *text) {
    buffer_append_text(&author->text, text);
}

static void put_comment(Author *author) {
    buffer_format(&author->text, " # note %zu \"{;\n", ++author->comment_count);
}

static void put_numbers(Author *author, const Field *field, int count, bool whole) {
    /* Every terrain has a first material. */
    bool is_mark = string_equal(field->key, "corners") || string_equal(field->key, "edges");
    for (int index = 0; index < count; index++) {
        double number = field->maximum <= 1 || is_mark
                            ? 1
                            : 1 + pick(author, field->maximum < 7 ? (size_t)field->maximum : 7);
        number = field->maximum > 0 && number > field->maximum ? field->maximum : number;
        number = whole ? number : number / (1 + pick(author, 3));
        put(author,
            number_format(field->minimum < 0 && index < 2 && pick(author, 2) ? -number : number).text);
        if (index + 1 < count && pick(author, 12) == 0) {
            put(author, ",");
            put_comment(author);
        } else if (index + 1 < count) {
            put(author, ONE_OF(author, " ", "\t ", ", "));
        }
    }
}

static size_t count_choices(const Field *field) {
    size_t count = 0;
    while (field->choices[count]) {
        count++;
    }
    return count;
}

static void put_values(Author *author, const Field *field) {
    static const int counts[FIELD_TYPE_COUNT] = {
        [FIELD_INTEGER] = 1, [FIELD_NUMBER] = 1,   [FIELD_VECTOR] = 2, [FIELD_SIZE] = 2,
        [FIELD_BOX] = 4,     [FIELD_INTEGERS] = 4, [FIELD_POINTS] = 8};
    FieldType type = field->type;
    if (field->choices) {
        put(author, field->choices[pick(author, count_choices(field))]);
    } else if (counts[type]) {
        put_numbers(author, field, counts[type],
                    type == FIELD_INTEGER || type == FIELD_SIZE || type == FIELD_INTEGERS);
    } else if (type == FIELD_BOOLEAN) {
        put(author, ONE_OF(author, "true", "FALSE"));
    } else if (type == FIELD_COLOUR) {
        put(author, ONE_OF(author, "\"#A0b1c2\"", "\"#00000080\""));
    } else if (type == FIELD_VALUE) {
        put(author, ONE_OF(author, "-9223372036854775808", "1.0", "1e300", "true", "\"\"",
                           "\"\"\"a\n\t# b\"\"\"", "\"\x01<&\"\"\""));
    } else if (type == FIELD_CELLS) {
        put(author, ONE_OF(author, "0*2 7", "268435455hvd*3", "1,2H"));
    } else {
        put(author, type == FIELD_STRINGS ? "Space \"pad:a\""
                                          : ONE_OF(author, "word", "\"two words # é\"", "\"007\""));
    }
}

/* Leaves out what would break a rule between fields. */
static int times_to_write(Author *author, const RecordType *type, const Field *field, const char *outline) {
    const char *key = field->key;
    if (string_equal(field->group, "Outline") && !field->record) {
        return string_equal(key, outline);
    }
    if (strstr(" first_language base before map_level aseprite layers origin_slice loop_end ",
               arena_format(scratch_arena(), " %s ", key)) ||
        (type == &scene_type && string_equal(key, "size")) ||
        (type != &project_type && string_equal(key, "action")) ||
        (field->type == FIELD_SIZE && string_equal(key, "block")) || string_equal(key, "map")) {
        return 0;
    }
    if ((field->flags & FIELD_REQUIRED) ||
        strstr(" image frames tile_size orientation grid ", arena_format(scratch_arena(), " %s ", key))) {
        return 1;
    }
    return (int)pick(author, field->type == FIELD_RECORDS ? 3 : 2);
}

static void put_entries(Author *author, const RecordType *type);

static void put_entry(Author *author, const Field *field, int index) {
    put(author, field->key);
    author->text.data[author->text.size - strlen(field->key)] -= pick(author, 8) ? 0 : 'a' - 'A';
    const Field *label = field->record ? record_field_with(field->record, FIELD_LABEL) : NULL;
    const Field *value = field->record ? record_field_with(field->record, FIELD_INLINE) : field;
    if (label) {
        buffer_format(&author->text,
                      label->type == FIELD_INTEGER       ? " %d"
                      : string_equal(label->key, "code") ? " x_%d"
                                                         : " \"label %d\"",
                      index + 1);
    }
    if (value) {
        put(author, ONE_OF(author, "=", " = ", "\t=  "));
        put_values(author, value);
    } else {
        put(author, ONE_OF(author, "{", " { ", " {\n", "\n{"));
        put_entries(author, field->record);
        put(author, "}");
    }
    if (pick(author, 10) == 0) {
        put_comment(author);
    }
    put(author, ONE_OF(author, ";", " ; ", "\n", "\n\n\n   "));
    if (pick(author, 20) == 0) {
        put_comment(author);
    }
}

static void put_entries(Author *author, const RecordType *type) {
    const char *outline = ONE_OF(author, "box", "ellipse", "polygon", "curve");
    size_t first = pick(author, type->field_count);
    for (size_t step = 0; step < type->field_count; step++) {
        const Field *field = &type->fields[(first + step) % type->field_count];
        int times =
            field->flags & (FIELD_LABEL | FIELD_INTERNAL) ? 0 : times_to_write(author, type, field, outline);
        for (int index = 0; index < times; index++) {
            put_entry(author, field, index);
        }
    }
}

static const char *keep(Buffer *buffer) {
    const char *text = arena_string(scratch_arena(), buffer_text(buffer));
    buffer_free(buffer);
    return text;
}

static const char *random_file(uint64_t seed, size_t *comment_count) {
    Author author = {.random = seed + 1};
    FileKind kind = (FileKind)(seed % FILE_KIND_COUNT);
    if (pick(&author, 2)) {
        put_comment(&author);
    }
    buffer_format(&author.text, "troglodyte %s 2\n", text_kind_word(kind));
    put_entries(&author, file_kind_info(kind)->type);
    *comment_count = author.comment_count;
    return keep(&author.text);
}

typedef TextDocument *Parser(Arena *arena, const SourceFile *source, const Diagnostics *diagnostics);

typedef struct {
    TextDocument *document;
    const RecordType *type;
    void *record;
    Bytes encoded;
    const char *as_json; /* with what packs leave out */
    const char *canonical;
} Loaded;

static Loaded load(Parser *parse, const char *text) {
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics diagnostics = diagnostic_list_scope(&faults, CODE_B1);
    SourceFile source = {.path = "random", .text = text, .size = strlen(text)};
    Loaded loaded = {.document = parse(scratch_arena(), arena_copy(scratch_arena(), &source, sizeof source),
                                       &diagnostics)};
    loaded.record = loaded.document ? document_read(scratch_arena(), loaded.document, &diagnostics) : NULL;
    cr_assert_not_null(loaded.record, "%s", records_text(&faults));
    diagnostic_list_free(&faults);
    loaded.type = file_kind_info(loaded.document->kind)->type;
    Buffer buffer = {0};
    record_encode(&buffer, loaded.type, loaded.record);
    loaded.encoded = (Bytes){arena_copy(scratch_arena(), buffer.data, buffer.size), buffer.size};
    buffer_free(&buffer);
    json_write_record(&buffer, loaded.type, loaded.record, (JsonStyle){.defaults = true});
    loaded.as_json = keep(&buffer);
    text_write_canonical(&buffer, loaded.document);
    loaded.canonical = keep(&buffer);
    return loaded;
}

static void assert_same_data(Loaded first, Loaded second) {
    cr_assert_str_eq(first.as_json, second.as_json);
    cr_assert(bytes_equal(first.encoded, second.encoded));
}

static void assert_comments(const char *text, size_t count) {
    for (size_t number = 1; number <= count; number++) {
        cr_assert_not_null(strstr(text, arena_format(scratch_arena(), "# note %zu \"{;\n", number)),
                           "comment %zu is lost", number);
    }
}

Test(round_trip, fmt_is_idempotent_and_keeps_every_comment_and_all_data) {
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        size_t comment_count = 0;
        const char *text = random_file(seed, &comment_count);
        Loaded original = load(text_parse, text);
        Loaded formatted = load(text_parse, original.canonical);
        cr_assert_str_eq(formatted.canonical, original.canonical);
        assert_comments(original.canonical, comment_count);
        assert_same_data(original, formatted);
        Buffer exact = {0};
        text_write(&exact, original.document);
        cr_assert_str_eq(keep(&exact), text);
    }
}

Test(round_trip, records_survive_writing_as_text) {
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        Loaded original = load(text_parse, random_file(seed, &(size_t){0}));
        TextDocument *document = text_new_document(scratch_arena(), original.document->kind);
        record_write(document, document->root, original.type, original.record);
        Buffer text = {0};
        text_write(&text, document);
        assert_same_data(original, load(text_parse, keep(&text)));
    }
}

Test(round_trip, json_and_xml_keep_all_data_and_every_comment) {
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        size_t comment_count = 0;
        Loaded original = load(text_parse, random_file(seed, &comment_count));
        Buffer text = {0};
        json_write_document(&text, original.document->kind, original.record);
        Loaded from_json = load(json_read_document, keep(&text));
        cr_assert(xml_write_document(&text, original.document->kind, original.record,
                                     &(Diagnostics){.sink = &(DiagnosticSink){0}}));
        Loaded from_xml = load(xml_read_document, keep(&text));
        cr_assert_str_eq(from_xml.canonical, from_json.canonical);
        assert_same_data(original, load(text_parse, from_json.canonical));
        assert_comments(from_json.canonical, comment_count);
    }
}

Test(round_trip, packs_give_back_what_was_encoded_and_refuse_every_truncation) {
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        Loaded original = load(text_parse, random_file(seed, &(size_t){0}));
        Arena arena = {0};
        void *record = schema_defaults(&arena, original.type);
        cr_assert(record_decode(&arena, original.type, original.encoded, record));
        Buffer again = {0};
        record_encode(&again, original.type, record);
        cr_assert(bytes_equal(buffer_bytes(&again), original.encoded));
        buffer_free(&again);
        if (original.type == &object_type) {
            Tileset *tileset = ((Object *)original.record)->tileset;
            if (tileset) {
                tileset->terrains.count = 0; /* packs leave them out */
            }
            json_write_record(&again, original.type, original.record, (JsonStyle){.defaults = true});
            const char *packed = keep(&again);
            json_write_record(&again, original.type, record, (JsonStyle){.defaults = true});
            cr_assert_str_eq(keep(&again), packed);
        }
        size_t accepted = 0;
        for (size_t size = 0; seed < 12 && size < original.encoded.size; size++) {
            accepted += record_decode(&arena, original.type, (Bytes){original.encoded.data, size}, record);
        }
        cr_assert_eq(accepted, 0);
        arena_free(&arena);
    }
}
