/* Writing JSON straight into a buffer, since a scene may hold millions of values. The writer places commas,
 * colons and quotes; the buffer remembers a failure.
 *
 *     JsonWriter json = {.out = &buffer};
 *     json_begin_object(&json);
 *     json_put_integer(json_key(&json, "id"), 7);
 *     json_end_object(&json);
 *
 * Items are set apart by ", " on one line, unless json_break asks for a new one. The json_put_ prefix keeps
 * clear of Jansson, which reads JSON. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/buffer.h"

typedef struct {
    Buffer *out;
    bool compact;   /* no space follows a comma or a colon */
    size_t indent;  /* spaces for each level, for json_line; 0 keeps to one line */
    int depth;      /* of open objects and arrays */
    bool follows;   /* the next item needs a comma */
    bool breaks;    /* a line break is due, */
    size_t columns; /* indented by this much */
} JsonWriter;

void json_begin_object(JsonWriter *json);
void json_end_object(JsonWriter *json);
void json_begin_array(JsonWriter *json);
void json_end_array(JsonWriter *json);
/* Both give `json`, for the call that writes the value. */
JsonWriter *json_key(JsonWriter *json, const char *key);
JsonWriter *json_key_bytes(JsonWriter *json, Bytes key);
/* Puts the next key, item or closing bracket on a new line, after that many spaces. */
void json_break(JsonWriter *json, size_t columns);
/* The same by depth, if the writer has an indent: for a key or item, and for the closing bracket of an object
 * or array, unless that is empty. Both give `json`. */
JsonWriter *json_line(JsonWriter *json);
JsonWriter *json_last_line(JsonWriter *json);

void json_put_null(JsonWriter *json);
void json_put_boolean(JsonWriter *json, bool value);
void json_put_integer(JsonWriter *json, int64_t value);
void json_put_number(JsonWriter *json, double value);     /* null unless it is finite */
void json_put_string(JsonWriter *json, const char *text); /* NULL gives null */
void json_put_bytes(JsonWriter *json, Bytes text);        /* what is not UTF-8 becomes U+FFFD */
void json_put_format(JsonWriter *json, const char *format, ...) PRINTF_LIKE(2); /* a string */
/* Gives the buffer, ready for one whole value from a function that writes JSON to a buffer. */
Buffer *json_begin_value(JsonWriter *json);
/* A value that is JSON already. */
void json_put_raw(JsonWriter *json, Bytes value);

#endif
