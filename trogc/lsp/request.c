#include "trogc/lsp/request.h"

enum {
    FIRST_OF_TWO_UNITS = 0x10000
};

static Bytes text_of(const ProjectFile *file) {
    return (Bytes){(const uint8_t *)file->source->text, file->source->size};
}

uint32_t offset_of_position(const ProjectFile *file, const json_t *position) {
    json_int_t line = json_integer_value(json_object_get(position, "line"));
    json_int_t units = json_integer_value(json_object_get(position, "character"));
    uint32_t number = line >= 0 && line < UINT32_MAX ? (uint32_t)line + 1 : UINT32_MAX;
    size_t offset = project_file_offset(file, number, 1);
    size_t end = project_file_offset(file, number, UINT32_MAX);
    while (units > 0 && offset < end) {
        units -= utf8_next(text_of(file), &offset) >= FIRST_OF_TWO_UNITS ? 2 : 1;
    }
    return (uint32_t)offset;
}

static json_t *position_json(const ProjectFile *file, size_t offset) {
    if (!file || !file->source) {
        return json_pack("{sisi}", "line", 0, "character", 0);
    }
    offset = offset < file->source->size ? offset : file->source->size;
    Span span = project_file_span(file, offset, 0);
    int units = 0;
    for (size_t at = offset - (span.column - 1); at < offset;) {
        units += utf8_next(text_of(file), &at) >= FIRST_OF_TWO_UNITS ? 2 : 1;
    }
    return json_pack("{sisi}", "line", (int)span.line - 1, "character", units);
}

json_t *range_json(const ProjectFile *file, size_t offset, size_t length) {
    return json_pack("{soso}", "start", position_json(file, offset), "end",
                     position_json(file, offset + length));
}

json_t *text_edit_json(const ProjectFile *file, size_t offset, size_t length, const char *text) {
    return json_pack("{soso}", "range", range_json(file, offset, length), "newText", text_json(text));
}

json_t *text_json(const char *text) {
    return text ? json_stringn(text, utf8_valid_prefix(bytes_of_text(text))) : NULL;
}

json_t *list_under(json_t *object, const char *key) {
    if (!json_object_get(object, key)) {
        json_object_set_new(object, key, json_array());
    }
    return json_object_get(object, key);
}
