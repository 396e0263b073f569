/* XML into nodes, through expat. */
#include <expat.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "trogc/import/common/node.h"

typedef struct {
    Importer *importer;
    XML_Parser parser;
    LineCounter lines;
    Node document;
    Node *open[TROG_MAX_NESTING + 1];
    Node *last_child[TROG_MAX_NESTING + 1];
    size_t depth;
    Buffer text; /* since the last tag */
    bool stopped;
} XmlReader;

static void stop(XmlReader *reader) {
    reader->stopped = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static size_t current_offset(const XmlReader *reader) {
    XML_Index index = XML_GetCurrentByteIndex(reader->parser);
    return index < 0 ? reader->lines.source->size : (size_t)index;
}

static Node *add_child(XmlReader *reader, NodeKind kind, const char *key, Span span) {
    Node *node = arena_allocate(reader->importer->arena, 1, sizeof *node);
    const char *copy = arena_string(reader->importer->arena, key);
    if (node == NULL || copy == NULL || !importer_going(reader->importer)) {
        stop(reader);
        return NULL;
    }
    *node = (Node){.key = copy, .text = "", .span = span, .kind = kind, .is_xml = true};
    Node *last = reader->last_child[reader->depth];
    *(last != NULL ? &last->next : &reader->open[reader->depth]->first) = node;
    reader->last_child[reader->depth] = node;
    return node;
}

/* Expat gives no positions for attributes, but the tag is well-formed, so they follow from its quotes. */
static Span next_attribute_span(XmlReader *reader, size_t *offset) {
    const char *text = reader->lines.source->text;
    size_t start = *offset + strcspn(text + *offset, "\"'");
    const char *end = text[start] != '\0' ? strchr(text + start + 1, text[start]) : NULL;
    *offset = end != NULL ? (size_t)(end - text) + 1 : start;
    return line_counter_span(&reader->lines, start, *offset - start);
}

static void start_element(void *context, const char *name, const char **attributes) {
    XmlReader *reader = context;
    size_t offset = current_offset(reader);
    Span span = line_counter_span(&reader->lines, offset, strlen(name) + 1);
    if (reader->depth == TROG_MAX_NESTING) {
        node_report_nesting(reader->importer, span);
        stop(reader);
        return;
    }
    Node *element = add_child(reader, NODE_OBJECT, name, span);
    if (element == NULL) {
        return;
    }
    reader->depth++;
    reader->open[reader->depth] = element;
    reader->last_child[reader->depth] = NULL;
    reader->text.size = 0;
    int written_count = XML_GetSpecifiedAttributeCount(reader->parser);
    for (int index = 0; index < written_count && !reader->stopped; index += 2) {
        Node *attribute =
            add_child(reader, NODE_STRING, attributes[index], next_attribute_span(reader, &offset));
        if (attribute != NULL) {
            attribute->text = arena_string(reader->importer->arena, attributes[index + 1]);
        }
    }
}

static void end_element(void *context, const char *name) {
    (void)name;
    XmlReader *reader = context;
    if (reader->stopped) {
        return;
    }
    const Node *last = reader->last_child[reader->depth];
    if (reader->text.size > 0 && (last == NULL || last->kind == NODE_STRING)) {
        reader->open[reader->depth]->text =
            arena_substring(reader->importer->arena, (const char *)reader->text.data, reader->text.size);
    }
    reader->text.size = 0;
    reader->depth--;
}

static void add_text(void *context, const char *text, int length) {
    XmlReader *reader = context;
    buffer_append(&reader->text, text, (size_t)length);
}

/* Entities could make a small file enormous, and Tiled never declares any. */
static void start_document_type(void *context, const char *name, const char *system_id, const char *public_id,
                                int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    XmlReader *reader = context;
    if (has_declarations) {
        importer_error(reader->importer, &rule_import_syntax,
                       line_counter_span(&reader->lines, current_offset(reader), 1), "remove the DOCTYPE",
                       "a DOCTYPE with declarations of its own is not accepted");
        stop(reader);
    }
}

static bool run_parser(XmlReader *reader) {
    const SourceFile *source = reader->lines.source;
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader->parser, add_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, start_document_type);
    if (XML_Parse(reader->parser, source->text, (int)source->size, XML_TRUE) == XML_STATUS_OK) {
        return buffer_check(&reader->text, reader->importer->diagnostics);
    }
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    if (reader->stopped) {
        return false;
    }
    if (error == XML_ERROR_NO_MEMORY) {
        return diagnose_out_of_memory(reader->importer->diagnostics);
    }
    const char *cause = error == XML_ERROR_NO_ELEMENTS ? "it ends too soon" : XML_ErrorString(error);
    return importer_error(reader->importer, &rule_import_syntax,
                          span_at_offset(source, current_offset(reader), 1), NULL, "the XML is damaged: %s",
                          cause);
}

Node *node_parse_xml(Importer *importer, const SourceFile *source) {
    static const XML_Memory_Handling_Suite memory = {memory_allocate, memory_resize, memory_free};
    XmlReader reader = {.importer = importer, .lines = {.source = source}};
    reader.open[0] = &reader.document;
    /* The text is UTF-8 by now, whatever its declaration says. */
    reader.parser = XML_ParserCreate_MM("UTF-8", &memory, NULL);
    bool parsed = reader.parser != NULL ? run_parser(&reader) : diagnose_out_of_memory(importer->diagnostics);
    XML_ParserFree(reader.parser);
    buffer_free(&reader.text);
    if (!parsed || importer->arena->failed) {
        importer_fail(importer);
        return NULL;
    }
    return reader.document.first;
}
