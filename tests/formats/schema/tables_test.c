/* The field tables keep their own rules, and the reference page is current. */
#include "base/strings.h"
#include "formats/document/convert/json.h"
#include "formats/document/convert/schema.h"
#include "formats/document/document.h"
#include "formats/fields/value_text.h"
#include "tests/support/scratch.h"

TestSuite(tables, .init = scratch_enter, .fini = scratch_leave);

static void check_field(const RecordType *type, size_t index) {
    const Field *field = &type->fields[index];
    bool is_numeric = field->type == FIELD_INTEGER || field->type == FIELD_NUMBER ||
                      field->type == FIELD_VECTOR || field->type == FIELD_SIZE || field->type == FIELD_BOX ||
                      field->type == FIELD_INTEGERS || field->type == FIELD_POINTS;
    cr_assert(field->id > 0 && field->id < 128 && field->help, "%s.%s", type->name, field->key);
    cr_assert_eq(is_numeric, field->maximum > field->minimum, "%s.%s", type->name, field->key);
    cr_assert(!(field->flags & FIELD_LABEL) || index == 0, "%s.%s", type->name, field->key);
    cr_assert(!(field->flags & FIELD_INLINE) || index + 1 == type->field_count, "%s.%s", type->name,
              field->key);
    for (size_t other = 0; other < index; other++) {
        cr_assert_neq(type->fields[other].id, field->id, "%s.%s", type->name, field->key);
        cr_assert_str_neq(type->fields[other].key, field->key);
    }
}

Test(tables, every_field_has_its_own_id_a_range_and_help) {
    TypeList types = {0};
    cr_assert(schema_list_types(scratch_arena(), &types));
    for (size_t index = 0; index < types.count; index++) {
        const RecordType *type = types.items[index];
        cr_assert_leq(type->field_count, MOST_FIELDS);
        for (size_t earlier = 0; earlier < index; earlier++) {
            cr_assert_str_neq(types.items[earlier]->name, type->name);
        }
        for (size_t field = 0; field < type->field_count; field++) {
            check_field(type, field);
        }
    }
}

Test(tables, the_reference_page_is_current) {
    Buffer page = {0};
    schema_write_markdown(scratch_arena(), &page);
    cr_assert(string_equal(buffer_text(&page),
                           scratch_read_text(repository_path("docs/reference/file-reference.md"))),
              "run: trogc schema --markdown > docs/reference/file-reference.md");
    buffer_free(&page);
}

Test(tables, the_schema_is_json_with_every_column) {
    Buffer text = {0};
    schema_write_json(scratch_arena(), &text);
    json_t *schema = json_loads(buffer_text(&text), JSON_REJECT_DUPLICATES, NULL);
    json_t *volume = json_array_get(
        json_object_get(json_object_get(json_object_get(schema, "types"), "sound"), "fields"), 2);
    json_t *wanted = json_loads("{\"key\": \"volume\", \"id\": 3, \"type\": \"number\", \"default\": 1, "
                                "\"minimum\": 0, \"maximum\": 1, \"step\": 0.05, \"read_only\": false}",
                                0, NULL);
    for (void *member = json_object_iter(wanted); member; member = json_object_iter_next(wanted, member)) {
        const char *column = json_object_iter_key(member);
        cr_assert(json_equal(json_object_get(volume, column), json_object_iter_value(member)), "%s", column);
    }
    json_decref(wanted);
    json_decref(schema);
    buffer_free(&text);
}

Test(tables, a_placement_has_a_fixed_encoding) {
    Placement placement;
    record_set_defaults(&placement_type, &placement);
    placement.type = "A";
    placement.id = 25;
    placement.at = (Vector){-1, 0.5};
    Buffer bytes = {0};
    record_encode(&bytes, &placement_type, &placement);
    const uint8_t wanted[] = {1, 1, 'A', 2, 50, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0xe0, 0x3f, 0};
    cr_assert(bytes_equal(buffer_bytes(&bytes), (Bytes){wanted, sizeof wanted}));
    buffer_free(&bytes);
}

Test(tables, decoding_refuses_what_text_would) {
    static const char *const faulty[] = {
        "\x02\x02",                      /* no type */
        "\x01\x01Z\x02\x01",             /* id -1 */
        "\x01\x01Z\x01\x01Z",            /* a field twice */
        "\x01\x01Z\x0b\x08",             /* opacity 2 */
        "\x01\x01Z\x0c\x02",             /* neither true nor false */
        "\x01\x01Z\x7f\x01",             /* no such field */
        "\x01\x01Z\x0e\xff\xff\xff\x7f", /* more vars than bytes */
    };
    Placement placement;
    cr_assert(record_decode(scratch_arena(), &placement_type, (Bytes){(const uint8_t *)"\x01\x01Z", 4},
                            &placement));
    for (size_t index = 0; index < COUNT_OF(faulty); index++) {
        Bytes bytes = {(const uint8_t *)faulty[index], strlen(faulty[index]) + 1};
        cr_assert_not(record_decode(scratch_arena(), &placement_type, bytes, &placement), "case %zu", index);
    }
}

Test(tables, the_examples_in_the_manual_are_valid_and_canonical) {
    const char *at = scratch_read_text(repository_path("docs/manual/files.md"));
    int count = 0;
    while ((at = strstr(at, "```\ntroglodyte "))) {
        at += strlen("```\n");
        FileKind kind = FILE_OBJECT;
        while (!string_starts_with(at + strlen("troglodyte "), text_kind_word(kind))) {
            kind++;
        }
        scratch_write_bytes(arena_format(scratch_arena(), "%d.%s", ++count, file_kind_info(kind)->extension),
                            (Bytes){(const uint8_t *)at, (size_t)(strstr(at, "```") - at)});
    }
    cr_assert_eq(count, 5);
    run_ok("trogc fmt --check .");
}

Test(tables, cells_of_every_length_and_separator_are_read) {
    uint64_t random = 3;
    Buffer text = {0};
    CellRun wanted[1000];
    buffer_append_text(&text, "troglodyte scene 2\nrow 0 = ");
    for (size_t index = 0; index < COUNT_OF(wanted); index++) {
        static const char *const gaps[] = {" ", " ", " ", "  ", "\t", ",", ", # 1 2\n"};
        wanted[index] = (CellRun){random_below(&random, 1U << (1 + index % 27)), index % 11 ? 1 : 12};
        wanted[index].cell |= index % 7 ? 0 : CELL_FLIP_VERTICAL;
        buffer_format(&text, "%s%s", index ? gaps[random_below(&random, COUNT_OF(gaps))] : "",
                      cell_run_format(wanted[index]).text);
    }
    Diagnostics diagnostics = {.sink = &(DiagnosticSink){0}, .code = CODE_B1};
    const TextDocument *document =
        document_parse(scratch_arena(), "A.TSF", buffer_bytes(&text), FILE_SCENE, &diagnostics);
    TileRow row;
    cr_assert(record_read(scratch_arena(), &row_type, text_first_child(document->root), &row, &diagnostics));
    cr_assert_eq(row.runs.count, COUNT_OF(wanted));
    cr_assert_arr_eq(row.runs.items, wanted, sizeof wanted);
    buffer_free(&text);
}
