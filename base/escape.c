/* The escaping half of strings.h. */
#include "base/strings.h"

enum {
    REPLACEMENT_CHARACTER = 0xfffd
};

static bool is_control(int32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

/* These break a line or reverse its direction without being controls. */
static bool rearranges_text(int32_t character) {
    return (character >= 0x2028 && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
}

void escape_for_terminal(Buffer *buffer, const char *text) {
    Bytes bytes = bytes_of_text(text);
    size_t position = 0;
    while (position < bytes.size) {
        int32_t character = utf8_next(bytes, &position);
        if (is_control(character)) {
            buffer_format(buffer, "\\x%02x", character < 0 ? bytes.data[position - 1] : (unsigned)character);
        } else if (rearranges_text(character)) {
            buffer_format(buffer, "\\u%04x", (unsigned)character);
        } else {
            utf8_append(buffer, character);
        }
    }
}

void escape_for_json(Buffer *buffer, Bytes text) {
    buffer_append_char(buffer, '"');
    size_t position = 0;
    while (position < text.size) {
        int32_t character = utf8_next(text, &position);
        if (character < 0) {
            utf8_append(buffer, REPLACEMENT_CHARACTER);
        } else if (character == '"' || character == '\\') {
            buffer_format(buffer, "\\%c", (char)character);
        } else if (character == '\n') {
            buffer_append_text(buffer, "\\n");
        } else if (is_control(character) || rearranges_text(character)) {
            buffer_format(buffer, "\\u%04x", (unsigned)character);
        } else {
            utf8_append(buffer, character);
        }
    }
    buffer_append_char(buffer, '"');
}

static const char *xml_entity(int32_t character) {
    switch (character) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '"':
        return "&quot;";
    case '\'':
        return "&apos;";
    default:
        return NULL;
    }
}

/* XML 1.0 has no way to write the other controls, even as references. */
static bool xml_allows(int32_t character) {
    if (character < 0x20) {
        return character == '\t' || character == '\n' || character == '\r';
    }
    return character != 0xfffe && character != 0xffff;
}

void escape_for_xml(Buffer *buffer, const char *text) {
    Bytes bytes = bytes_of_text(text);
    size_t position = 0;
    while (position < bytes.size) {
        int32_t character = utf8_next(bytes, &position);
        if (xml_entity(character)) {
            buffer_append_text(buffer, xml_entity(character));
        } else if (!xml_allows(character)) {
            utf8_append(buffer, REPLACEMENT_CHARACTER);
        } else if (is_control(character) || rearranges_text(character)) {
            buffer_format(buffer, "&#%d;", character);
        } else {
            utf8_append(buffer, character);
        }
    }
}
