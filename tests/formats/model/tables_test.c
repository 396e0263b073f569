/* The field tables keep their own rules, and the reference page is current. */
#include "formats/convert/json.h"
#include "formats/convert/schema.h"
#include "formats/model/scene.h"
#include "formats/support/strings.h"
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
        cr_assert_eq(schema_find_type(scratch_arena(), type->name), type);
        for (size_t field = 0; field < type->field_count; field++) {
            check_field(type, field);
        }
    }
}

Test(tables, the_reference_page_is_current) {
    Buffer page = {0};
    schema_write_markdown(scratch_arena(), &page);
    cr_assert(string_equal(buffer_text(&page), scratch_read_text(repository_path("docs/file-reference.md"))),
              "run: trogc schema --markdown > docs/file-reference.md");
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
