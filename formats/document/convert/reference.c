/* The field tables as the manual's reference page. */
#include "base/number.h"
#include "formats/document/convert/schema.h"
#include "formats/fields/value_text.h"

static const char introduction[] =
    "# File reference\n\n"
    "Every key of [objects](#object), [scenes](#scene), [levels](#level) and [projects](#project).\n"
    "[Source files](../manual/files.md) explains the syntax. `trogc schema --markdown` writes this page from "
    "the field\n"
    "tables, and `trogc schema` gives the same as JSON.\n\n"
    "A *label* follows the key of the block, and an *inline value* follows its `=`: `use LABEL = VALUE`. "
    "Coordinates\n"
    "lie within 100,000,000 pixels of 0. The id stands for the field in a pack; *internal* fields exist only "
    "there.\n";

static void write_form(Arena *arena, Buffer *page, const Field *field) {
    if (field->record) {
        buffer_format(page, "[%s](#%s)", field->record->name, field->record->name);
    } else {
        buffer_append_text(page, field->choices ? words_describe(arena, field->choices, " or ")
                                                : field_type_info(field->type)->form);
    }
    if (field_is_repeated(field)) {
        buffer_append_text(page, ", repeatable");
    }
    if (!field->choices && field->maximum > field->minimum && field->minimum > -TROG_MAX_COORDINATE) {
        buffer_format(page, ", %s to %s", number_format(field->minimum).text,
                      number_format(field->maximum).text);
    }
}

static void write_default(Arena *arena, Buffer *page, const Field *field, const void *defaults) {
    if (field->flags & FIELD_REQUIRED) {
        buffer_append_text(page, "required");
    }
    TextDocument *document = field_has_default(field) ? text_new_document(arena, FILE_OBJECT) : NULL;
    if (!document) {
        return;
    }
    TextEntry *entry = text_add_entry(document, document->root, field->key, NULL);
    value_write(document, entry, field, field->type, field_value(field, defaults));
    TextValues values = text_values(entry);
    if (values.at) {
        buffer_format(page, "`%.*s`", (int)(values.end - values.at), values.at);
    }
}

static void write_field(Arena *arena, Buffer *page, const Field *field, const void *defaults) {
    const char *place = field->flags & FIELD_LABEL ? "label" : NULL;
    place = field->flags & FIELD_INLINE ? "inline value" : place;
    place = field->flags & FIELD_INTERNAL ? "internal" : place;
    if (place) {
        buffer_format(page, "| %s (*%s*) | ", field->key, place);
    } else {
        buffer_format(page, "| `%s` | ", field->key);
    }
    write_form(arena, page, field);
    buffer_append_text(page, " | ");
    write_default(arena, page, field, defaults);
    buffer_format(page, " | %s | ", field->help);
    if (!(field->flags & FIELD_TEXT_ONLY)) {
        buffer_format(page, "%d", field->id);
    }
    buffer_append_text(page, " |\n");
}

void schema_write_markdown(Arena *arena, Buffer *page) {
    buffer_append_text(page, introduction);
    TypeList types = {0};
    schema_list_types(arena, &types);
    for (size_t index = 0; index < types.count; index++) {
        const RecordType *type = types.items[index];
        const void *defaults = schema_defaults(arena, type);
        buffer_format(page,
                      "\n## %s\n\n%s\n\n| Key | Value | Default | Meaning | Id |\n|---|---|---|---|---|\n",
                      type->name, type->help);
        for (size_t field = 0; defaults && field < type->field_count; field++) {
            write_field(arena, page, &type->fields[field], defaults);
        }
    }
}
