/* Reading the XML object graph into JSON. The lists of nodes and types are for other readers: here a node's
 * type follows from the field that refers to it. */
#include <expat.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/strings.h"
#include "formats/document/convert/json.h"
#include "formats/document/convert/xml.h"
#include "formats/rules/upgrade.h"

#define MOST_DEPTH 8
#define FIELD_DEPTH 4 /* troglodyte, values, node, field */
#define LONGEST_NAME 64

typedef struct {
    XML_Parser parser;
    const SourceFile *source;
    const Diagnostics *diagnostics;
    Arena *arena;
    DocumentHeader header;
    json_t *root;
    json_t *nodes;                /* every node, by key, from its first mention */
    json_t *defined;              /* the keys of those whose values were given */
    json_t *referred;             /* the keys of those that something refers to */
    json_t *open[MOST_DEPTH + 1]; /* borrowed: the object or list that each open element fills */
    char field[LONGEST_NAME + 1];
    Buffer text;
    size_t depth;
    bool in_values;
    bool is_hex;
    bool failed;
} Reader;

static void refuse(Reader *reader, const char *message, const char *name) {
    if (!reader->failed) {
        XML_Index offset = XML_GetCurrentByteIndex(reader->parser);
        diagnose(reader->diagnostics, &rule_bad_conversion,
                 span_at_offset(reader->source, offset > 0 ? (size_t)offset : 0, 1), "%s%s", message, name);
    }
    reader->failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static bool check_memory(Reader *reader, bool succeeded) {
    if (!succeeded && !reader->failed) {
        reader->failed = true;
        diagnose_out_of_memory(reader->diagnostics);
        XML_StopParser(reader->parser, XML_FALSE);
    }
    return succeeded;
}

static const char *attribute(const XML_Char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (string_equal(attributes[0], name)) {
            return attributes[1];
        }
    }
    return "";
}

/* Gives the object under a key, which is made at its first mention. */
static json_t *object_within(Reader *reader, json_t *outer, const char *key) {
    if (!json_object_get(outer, key)) {
        check_memory(reader, json_object_set_new(outer, key, json_object()) == 0);
    }
    return json_object_get(outer, key);
}

/* A node comes after the one reference to it, so the graph is a tree, and cannot loop or multiply. */
static json_t *mention_node(Reader *reader, const char *key, bool is_reference) {
    json_t *seen = is_reference ? reader->referred : reader->defined;
    if (json_object_get(seen, key) || (!is_reference && !json_object_get(reader->referred, key))) {
        refuse(reader,
               "each node is referred to once, and its values are given once after that; not so for node ",
               key);
        return NULL;
    }
    return check_memory(reader, json_object_set(seen, key, json_true()) == 0)
               ? object_within(reader, reader->nodes, key)
               : NULL;
}

/* Takes the value, and puts it in the open field or list. */
static void store(Reader *reader, json_t *value) {
    json_t *outer = reader->open[reader->depth - 1];
    if (json_is_array(outer)) {
        check_memory(reader, json_array_append_new(outer, value) == 0);
    } else if (outer && !json_object_get(outer, reader->field)) {
        check_memory(reader, json_object_set_new(outer, reader->field, value) == 0);
    } else {
        json_decref(value);
        refuse(reader, "there is more than one value for ", reader->field);
    }
}

static void start_document(Reader *reader, const char *name, const XML_Char **attributes) {
    const char *version = attribute(attributes, "version");
    int64_t number = 0;
    number_parse_integer(version, strlen(version), &number);
    if (!string_equal(name, "troglodyte")) {
        refuse(reader, "expected <troglodyte>, found the element ", name);
        return;
    }
    reader->root = mention_node(reader, attribute(attributes, "root"), true);
    reader->header =
        (DocumentHeader){arena_string(reader->arena, attribute(attributes, "kind")), (double)number};
}

static json_t *start_field(Reader *reader, const char *name, const XML_Char **attributes) {
    const char *key = attribute(attributes, "name");
    bool is_comments = string_equal(name, "comments");
    if ((!is_comments && !string_equal(name, "field")) || strlen(key) > LONGEST_NAME ||
        string_equal(key, JSON_COMMENTS)) {
        refuse(reader, "expected a <field> with a name, found the element ", name);
        return NULL;
    }
    memcpy(reader->field, key, strlen(key) + 1);
    json_t *node = reader->open[reader->depth - 1];
    return is_comments ? object_within(reader, node, JSON_COMMENTS) : node;
}

static json_t *start_value(Reader *reader, const char *name, const XML_Char **attributes) {
    reader->text.size = 0;
    reader->is_hex = string_equal(attribute(attributes, "encoding"), "hex");
    json_t *value = NULL;
    if (string_equal(name, "list")) {
        value = json_array();
        store(reader, value);
    } else if (string_equal(name, "ref")) {
        store(reader, json_incref(mention_node(reader, attribute(attributes, "key"), true)));
    }
    return value;
}

static void XMLCALL start_element(void *context, const XML_Char *name, const XML_Char **attributes) {
    Reader *reader = context;
    if (reader->failed || reader->depth == MOST_DEPTH) {
        refuse(reader, "elements are nested too deeply at ", name);
        return;
    }
    json_t *opened = NULL;
    if (++reader->depth == 1) {
        start_document(reader, name, attributes);
    } else if (reader->depth == 2) {
        reader->in_values = string_equal(name, "values");
    } else if (reader->in_values && reader->depth < FIELD_DEPTH) {
        opened = mention_node(reader, attribute(attributes, "key"), false);
    } else if (reader->in_values) {
        opened = reader->depth == FIELD_DEPTH ? start_field(reader, name, attributes)
                                              : start_value(reader, name, attributes);
    }
    reader->open[reader->depth] = opened;
}

static json_t *string_from_hex(char *text, size_t length) {
    if (length % 2 || strspn(text, "0123456789abcdefABCDEF") != length) {
        return NULL;
    }
    for (size_t index = 0; index < length / 2; index++) {
        text[index] = (char)strtoul((char[]){text[2 * index], text[2 * index + 1], '\0'}, NULL, 16);
    }
    return memchr(text, '\0', length / 2) ? NULL : json_stringn(text, length / 2);
}

static json_t *parse_scalar(Reader *reader, const char *name) {
    const char *text = buffer_text(&reader->text);
    size_t length = reader->text.size;
    int64_t integer = 0;
    double number = 0;
    if (!check_memory(reader, !reader->text.failed)) {
        return NULL;
    }
    if (string_equal(name, "string")) {
        return reader->is_hex && length ? string_from_hex((char *)reader->text.data, length)
                                        : json_string(text);
    }
    if (string_equal(name, "integer") && number_parse_integer(text, length, &integer)) {
        return json_integer(integer);
    }
    if (string_equal(name, "number") && number_parse(text, length, &number)) {
        return json_real(number);
    }
    bool is_boolean =
        string_equal(name, "boolean") && (string_equal(text, "true") || string_equal(text, "false"));
    return is_boolean ? json_boolean(text[0] == 't') : NULL;
}

static void XMLCALL end_element(void *context, const XML_Char *name) {
    Reader *reader = context;
    if (reader->failed) {
        return;
    }
    if (reader->in_values && reader->depth > FIELD_DEPTH && !string_equal(name, "list") &&
        !string_equal(name, "ref")) {
        json_t *value = parse_scalar(reader, name);
        if (value) {
            store(reader, value);
        } else {
            refuse(reader, "this is not a valid ", name);
        }
    }
    reader->depth--;
}

static void XMLCALL take_text(void *context, const XML_Char *text, int length) {
    Reader *reader = context;
    buffer_append(&reader->text, text, (size_t)length);
    for (int index = 0; reader->in_values && reader->open[reader->depth] && index < length; index++) {
        if (!strchr(" \t\n", text[index])) {
            refuse(reader, "a value goes in an element that names its type, such as ", "<integer>");
        }
    }
}

static void XMLCALL refuse_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                                   const XML_Char *public_id, int has_subset) {
    (void)name;
    (void)system_id;
    (void)public_id;
    (void)has_subset;
    refuse(context, "a DOCTYPE is not allowed", "");
}

static void parse(Reader *reader) {
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader->parser, take_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, refuse_doctype);
    if (XML_Parse(reader->parser, reader->source->text, (int)reader->source->size, XML_TRUE) !=
        XML_STATUS_OK) {
        enum XML_Error error = XML_GetErrorCode(reader->parser);
        check_memory(reader, error != XML_ERROR_NO_MEMORY);
        refuse(reader, "this is not valid XML: ", XML_ErrorString(error));
    } else if (json_object_size(reader->defined) != json_object_size(reader->referred)) {
        refuse(reader, "a node that is referred to has no values", "");
    }
}

/* Nodes may form a chain of any length, which Jansson would free by recursion. So each is emptied while the
 * table still holds them all. */
static void free_nodes(json_t *nodes) {
    for (void *member = json_object_iter(nodes); member; member = json_object_iter_next(nodes, member)) {
        json_object_clear(json_object_iter_value(member));
    }
    json_decref(nodes);
}

TextDocument *xml_read_document(Arena *arena, const SourceFile *source, const Diagnostics *diagnostics) {
    Reader reader = {.parser = XML_ParserCreate("UTF-8"),
                     .arena = arena,
                     .source = source,
                     .diagnostics = diagnostics,
                     .nodes = json_object(),
                     .defined = json_object(),
                     .referred = json_object()};
    TextDocument *document = NULL;
    if (reader.parser && reader.nodes && reader.defined && reader.referred) {
        parse(&reader);
        document = reader.failed || arena->failed
                       ? NULL
                       : json_to_document(arena, source, reader.header, reader.root, diagnostics);
    } else {
        diagnose_out_of_memory(diagnostics);
    }
    XML_ParserFree(reader.parser);
    buffer_free(&reader.text);
    free_nodes(reader.nodes);
    json_decref(reader.defined);
    json_decref(reader.referred);
    return document;
}
