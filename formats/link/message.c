/* The messages between tools and a running game. */
#include "formats/link/message.h"

#include <expat.h>
#include <string.h>

#include "base/memory.h"
#include "base/strings.h"

static const char OUT_OF_MEMORY[] = "out of memory";
/* Within quotes, a backslash and a letter of the first stand for that character of the second. */
static const char ESCAPE_LETTERS[] = "\"\\nrt";
static const char ESCAPED[] = "\"\\\n\r\t";

const char *link_message_option(const LinkMessage *message, const char *name) {
    for (size_t index = 0; index < message->options.count; index++) {
        if (strcmp(message->options.items[index].name, name) == 0) {
            return message->options.items[index].value;
        }
    }
    return NULL;
}

static bool is_name(const char *text) {
    bool valid = text != NULL && char_is_letter(text[0]);
    for (; valid && *text != '\0'; text++) {
        valid = char_is_letter(*text) || char_is_digit(*text) || *text == '-' || *text == '_';
    }
    return valid;
}

static bool is_gap(char character) {
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

static const char *add_option(Arena *arena, LinkMessage *message, const char *name) {
    if (!is_name(name)) {
        return "an option's name must be a word";
    }
    if (link_message_option(message, name) != NULL) {
        return "an option is given twice";
    }
    const char *copy = arena_string(arena, name);
    return copy && LIST_ADD(arena, &message->options, (LinkOption){copy, ""}) ? NULL : OUT_OF_MEMORY;
}

/* The text form */

/* Ends the word at `*next` in place, without its quotes, and moves past it. */
static const char *cut_word(char **next) {
    char *source = *next;
    char *target = source;
    bool quoted = *source == '"';
    for (source += quoted; *source != '\0' && (quoted ? *source != '"' : !is_gap(*source)); source++) {
        const char *escape =
            quoted && *source == '\\' && source[1] != '\0' ? strchr(ESCAPE_LETTERS, source[1]) : NULL;
        *target++ = escape != NULL ? ESCAPED[escape - ESCAPE_LETTERS] : *source;
        source += escape != NULL;
    }
    if (quoted && *source != '"') {
        return "a quote is never closed";
    }
    *next = source + (*source != '\0');
    *target = '\0';
    return NULL;
}

static const char *parse_words(Arena *arena, char *next, LinkMessage *message, Buffer *content) {
    bool awaits_value = false;
    bool takes_options = true;
    const char *fault = NULL;
    for (next += strspn(next, " \t\r\n"); *next != '\0' && fault == NULL; next += strspn(next, " \t\r\n")) {
        const char *word = next;
        bool is_dashed = takes_options && word[0] == '-';
        fault = cut_word(&next);
        if (fault != NULL || message->name == NULL) {
            message->name = word;
        } else if (is_dashed && char_is_letter(word[1])) {
            fault = add_option(arena, message, word + 1);
            awaits_value = true;
        } else if (is_dashed && strcmp(word, "--") == 0) {
            takes_options = false;
            awaits_value = false;
        } else if (awaits_value) {
            message->options.items[message->options.count - 1].value = word;
            awaits_value = false;
        } else {
            buffer_append_repeated(content, ' ', content->size > 0);
            buffer_append_text(content, word);
        }
    }
    return fault;
}

static void write_word(Buffer *line, const char *word) {
    buffer_append_char(line, ' ');
    bool is_number = word[0] == '-' && char_is_digit(word[1]);
    if ((word[0] != '-' || is_number) && strpbrk(word, " \t\r\n\"") == NULL) {
        buffer_append_text(line, word);
        return;
    }
    buffer_append_char(line, '"');
    for (; *word != '\0'; word++) {
        const char *escaped = strchr(ESCAPED, *word);
        buffer_append_repeated(line, '\\', escaped != NULL);
        buffer_append(line, escaped != NULL ? &ESCAPE_LETTERS[escaped - ESCAPED] : word, 1);
    }
    buffer_append_char(line, '"');
}

void link_message_write_text(Buffer *line, const LinkMessage *message) {
    buffer_append_text(line, message->name);
    for (size_t index = 0; index < message->options.count; index++) {
        const LinkOption *option = &message->options.items[index];
        buffer_format(line, " -%s", option->name);
        if (option->value[0] != '\0') {
            write_word(line, option->value);
        }
    }
    if (message->content != NULL) {
        buffer_append_text(line, message->options.count > 0 ? " --" : "");
        write_word(line, message->content);
    }
}

/* The XML form */

typedef struct {
    XML_Parser parser;
    Arena *arena;
    LinkMessage *message;
    Buffer *content;
    Buffer value;
    int depth;
    const char *fault;
} XmlReader;

static void stop_reading(XmlReader *reader, const char *fault) {
    if (fault != NULL && reader->fault == NULL) {
        reader->fault = fault;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void start_element(void *context, const char *tag, const char **attributes) {
    XmlReader *reader = context;
    bool is_named = attributes[0] != NULL && strcmp(attributes[0], "name") == 0 && attributes[2] == NULL;
    reader->depth++;
    if (!is_named || reader->depth > 2 || strcmp(tag, reader->depth == 1 ? "command" : "option") != 0) {
        stop_reading(reader, "expected <command name=\"...\"> holding <option name=\"...\"> elements");
    } else if (reader->depth == 1) {
        reader->message->name = arena_string(reader->arena, attributes[1]);
    } else {
        stop_reading(reader, add_option(reader->arena, reader->message, attributes[1]));
        reader->value.size = 0;
    }
}

static void end_element(void *context, const char *tag) {
    XmlReader *reader = context;
    (void)tag;
    if (reader->depth-- == 2 && reader->fault == NULL) {
        const char *value = arena_string(reader->arena, buffer_text(&reader->value));
        reader->message->options.items[reader->message->options.count - 1].value = value;
        stop_reading(reader, value == NULL || reader->value.failed ? OUT_OF_MEMORY : NULL);
    }
}

static void add_text(void *context, const char *text, int length) {
    XmlReader *reader = context;
    buffer_append(reader->depth == 2 ? &reader->value : reader->content, text, (size_t)length);
}

static void refuse_doctype(void *context, const char *name, const char *system_id, const char *public_id,
                           int has_subset) {
    (void)name;
    (void)system_id;
    (void)public_id;
    (void)has_subset;
    stop_reading(context, "a message may not have a DOCTYPE");
}

static const char *parse_xml(Arena *arena, const char *text, LinkMessage *message, Buffer *content) {
    XmlReader reader = {
        .parser = XML_ParserCreate("UTF-8"), .arena = arena, .message = message, .content = content};
    if (reader.parser == NULL) {
        return OUT_OF_MEMORY;
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader.parser, add_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, refuse_doctype);
    if (XML_Parse(reader.parser, text, (int)strlen(text), XML_TRUE) != XML_STATUS_OK &&
        reader.fault == NULL) {
        const char *fault =
            arena_format(arena, "bad XML: %s", XML_ErrorString(XML_GetErrorCode(reader.parser)));
        reader.fault = fault != NULL ? fault : OUT_OF_MEMORY;
    }
    XML_ParserFree(reader.parser);
    buffer_free(&reader.value);
    return reader.fault;
}

static const struct {
    char character;
    const char *entity;
} entities[] = {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'\n', "&#10;"}, {'\r', "&#13;"}};

static bool needs_entity(uint8_t byte) {
    return byte == '&' || byte == '<' || byte == '>' || (byte < ' ' && byte != '\t');
}

/* Quotes stay as they are, which keeps JSON readable. XML has no way to write the other controls. */
static void write_xml_text(Buffer *line, Bytes text) {
    size_t start = 0;
    for (size_t index = 0; index < text.size; index++) {
        if (!needs_entity(text.data[index])) {
            continue;
        }
        const char *entity = "?";
        for (size_t row = 0; row < COUNT_OF(entities); row++) {
            entity = entities[row].character == (char)text.data[index] ? entities[row].entity : entity;
        }
        buffer_append(line, text.data + start, index - start);
        buffer_append_text(line, entity);
        start = index + 1;
    }
    if (start < text.size) {
        buffer_append(line, text.data + start, text.size - start);
    }
}

void link_message_write_xml(Buffer *line, const LinkMessage *message) {
    buffer_format(line, "<command name=\"%s\">", message->name);
    for (size_t index = 0; index < message->options.count; index++) {
        buffer_format(line, "<option name=\"%s\">", message->options.items[index].name);
        write_xml_text(line, bytes_of_text(message->options.items[index].value));
        buffer_append_text(line, "</option>");
    }
    if (message->content != NULL) {
        write_xml_text(line, bytes_of_text(message->content));
    }
    buffer_append_text(line, "</command>");
}

/* Either form */

/* What XML can hold, so that every message has both forms. */
static bool is_plain_text(Bytes line) {
    for (size_t position = 0; position < line.size;) {
        int32_t character = utf8_next(line, &position);
        if (character < 0 || (character < ' ' && !is_gap((char)character)) || character == 0xfffe ||
            character == 0xffff) {
            return false;
        }
    }
    return true;
}

static const char *keep_content(Arena *arena, Buffer *content, LinkMessage *message) {
    const char *text = buffer_text(content);
    if (text[strspn(text, " \t\r\n")] != '\0') {
        message->content = arena_string(arena, text);
    }
    return content->failed || arena->failed ? OUT_OF_MEMORY : NULL;
}

const char *link_message_parse(Arena *arena, Bytes line, LinkMessage *message) {
    *message = (LinkMessage){0};
    if (line.size > LINK_MAX_MESSAGE_BYTES) {
        return "the message is too long";
    }
    if (!is_plain_text(line)) {
        return "a message must be UTF-8 text";
    }
    char *text =
        line.size > 0 ? arena_substring(arena, (const char *)line.data, line.size) : arena_string(arena, "");
    if (text == NULL) {
        return OUT_OF_MEMORY;
    }
    text += string_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    text += strspn(text, " \t");
    Buffer content = {0};
    const char *fault = text[0] == '<' ? parse_xml(arena, text, message, &content)
                                       : parse_words(arena, text, message, &content);
    fault = fault != NULL ? fault : keep_content(arena, &content, message);
    buffer_free(&content);
    return fault != NULL || is_name(message->name) ? fault : "a message begins with the name of a command";
}

void link_reply_write(Buffer *line, bool ok, Bytes content) {
    buffer_append_text(line, ok ? "<ok>" : "<error>");
    write_xml_text(line, content);
    buffer_append_text(line, ok ? "</ok>" : "</error>");
}

/* Takes one character or entity from the front of the text. */
static size_t unescape_one(Bytes text, Buffer *content) {
    for (size_t row = 0; row < COUNT_OF(entities); row++) {
        if (bytes_start_with(text, entities[row].entity)) {
            buffer_append_char(content, entities[row].character);
            return strlen(entities[row].entity);
        }
    }
    buffer_append(content, text.data, 1);
    return 1;
}

bool link_reply_parse(Bytes line, bool *ok, Buffer *content) {
    *ok = bytes_start_with(line, "<ok>");
    const char *opening = *ok ? "<ok>" : "<error>";
    const char *closing = *ok ? "</ok>" : "</error>";
    if (!bytes_start_with(line, opening) || line.size < strlen(opening) + strlen(closing) ||
        memcmp(line.data + line.size - strlen(closing), closing, strlen(closing)) != 0) {
        return false;
    }
    const uint8_t *end = line.data + line.size - strlen(closing);
    for (const uint8_t *next = line.data + strlen(opening); next < end;) {
        const uint8_t *entity = memchr(next, '&', (size_t)(end - next));
        const uint8_t *plain_end = entity != NULL ? entity : end;
        buffer_append(content, next, (size_t)(plain_end - next));
        next =
            plain_end + (entity != NULL ? unescape_one((Bytes){entity, (size_t)(end - entity)}, content) : 0);
    }
    return true;
}
