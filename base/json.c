#include "base/json.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

#include "base/number.h"
#include "base/strings.h"

void json_break(JsonWriter *json, size_t columns) {
    json->breaks = true;
    json->columns = columns;
}

JsonWriter *json_line(JsonWriter *json) {
    if (json->indent > 0) {
        json_break(json, (size_t)json->depth * json->indent);
    }
    return json;
}

JsonWriter *json_last_line(JsonWriter *json) {
    if (json->indent > 0 && json->follows) {
        json_break(json, (size_t)(json->depth - 1) * json->indent);
    }
    return json;
}

static void take_break(JsonWriter *json) {
    if (json->breaks) {
        buffer_append_char(json->out, '\n');
        buffer_append_repeated(json->out, ' ', json->columns);
        json->breaks = false;
    }
}

Buffer *json_begin_value(JsonWriter *json) {
    assert(json->depth > 0 || !json->follows);
    if (json->follows) {
        buffer_append_text(json->out, json->breaks || json->compact ? "," : ", ");
    }
    take_break(json);
    json->follows = true;
    return json->out;
}

static void open_with(JsonWriter *json, char bracket) {
    buffer_append_char(json_begin_value(json), bracket);
    json->depth++;
    json->follows = false;
}

static void close_with(JsonWriter *json, char bracket) {
    assert(json->depth > 0);
    take_break(json);
    buffer_append_char(json->out, bracket);
    json->depth--;
    json->follows = true;
}

void json_begin_object(JsonWriter *json) {
    open_with(json, '{');
}

void json_end_object(JsonWriter *json) {
    close_with(json, '}');
}

void json_begin_array(JsonWriter *json) {
    open_with(json, '[');
}

void json_end_array(JsonWriter *json) {
    close_with(json, ']');
}

JsonWriter *json_key_bytes(JsonWriter *json, Bytes key) {
    assert(json->depth > 0);
    json_put_bytes(json, key);
    buffer_append_text(json->out, json->compact ? ":" : ": ");
    json->follows = false;
    return json;
}

JsonWriter *json_key(JsonWriter *json, const char *key) {
    return json_key_bytes(json, bytes_of_text(key));
}

void json_put_raw(JsonWriter *json, Bytes value) {
    buffer_append(json_begin_value(json), value.data, value.size);
}

void json_put_null(JsonWriter *json) {
    buffer_append_text(json_begin_value(json), "null");
}

void json_put_boolean(JsonWriter *json, bool value) {
    buffer_append_text(json_begin_value(json), value ? "true" : "false");
}

void json_put_integer(JsonWriter *json, int64_t value) {
    buffer_format(json_begin_value(json), "%" PRId64, value);
}

void json_put_number(JsonWriter *json, double value) {
    if (isfinite(value)) {
        buffer_append_text(json_begin_value(json), number_format(value).text);
    } else {
        json_put_null(json);
    }
}

void json_put_bytes(JsonWriter *json, Bytes text) {
    escape_for_json(json_begin_value(json), text);
}

void json_put_string(JsonWriter *json, const char *text) {
    if (text) {
        json_put_bytes(json, bytes_of_text(text));
    } else {
        json_put_null(json);
    }
}

void json_put_format(JsonWriter *json, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    json_put_bytes(json, buffer_bytes(&text));
    json->out->failed |= text.failed;
    buffer_free(&text);
}
