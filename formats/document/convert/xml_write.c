/* Writing the XML object graph. */
#include "base/number.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/document/convert/json.h"
#include "formats/document/convert/xml.h"
#include "formats/document/document.h"
#include "formats/fields/value_text.h"

typedef struct {
    const RecordType *type;
    json_t *record;
} Node;

typedef struct {
    Arena arena;
    LIST_OF(Node) nodes; /* a node's key is its place here, from 1 */
    LIST_OF(const RecordType *) types;
    Buffer values;
} Graph;

/* XML 1.0 has no way to write most control characters, or U+FFFE and U+FFFF. */
static bool xml_can_hold(const char *text) {
    for (const char *at = text; *at; at++) {
        if ((uint8_t)*at < ' ' && *at != '\n' && *at != '\t') {
            return false;
        }
    }
    return !strstr(text, "\xef\xbf\xbe") && !strstr(text, "\xef\xbf\xbf");
}

static void write_string(Buffer *xml, const char *text) {
    if (xml_can_hold(text)) {
        buffer_append_text(xml, "<string>");
        escape_for_xml(xml, text);
    } else {
        buffer_append_text(xml, "<string encoding=\"hex\">");
        for (const char *at = text; *at; at++) {
            buffer_format(xml, "%02x", (uint8_t)*at);
        }
    }
    buffer_append_text(xml, "</string>");
}

static void write_value(Buffer *xml, json_t *value) {
    if (json_is_array(value)) {
        buffer_append_text(xml, "<list>");
        for (size_t index = 0; index < json_array_size(value); index++) {
            write_value(xml, json_array_get(value, index));
        }
        buffer_append_text(xml, "</list>");
    } else if (json_is_string(value)) {
        write_string(xml, json_string_value(value));
    } else if (json_is_boolean(value)) {
        buffer_format(xml, "<boolean>%s</boolean>", json_is_true(value) ? "true" : "false");
    } else if (json_is_integer(value)) {
        buffer_format(xml, "<integer>%lld</integer>", (long long)json_integer_value(value));
    } else {
        buffer_format(xml, "<number>%s</number>", number_format(json_number_value(value)).text);
    }
}

static void add_node(Graph *graph, const RecordType *type, json_t *record) {
    LIST_ADD(&graph->arena, &graph->nodes, (Node){type, record});
    for (size_t index = 0; index < graph->types.count; index++) {
        if (graph->types.items[index] == type) {
            return;
        }
    }
    LIST_ADD(&graph->arena, &graph->types, type);
}

static void write_references(Graph *graph, const Field *field, json_t *value) {
    bool is_list = json_is_array(value);
    buffer_append_text(&graph->values, is_list ? "<list>" : "");
    for (size_t index = 0; index < (is_list ? json_array_size(value) : 1); index++) {
        add_node(graph, field->record, is_list ? json_array_get(value, index) : value);
        buffer_format(&graph->values, "<ref key=\"%zu\"/>", graph->nodes.count);
    }
    buffer_append_text(&graph->values, is_list ? "</list>" : "");
}

static void write_node(Graph *graph, size_t key, Node node) {
    Buffer *xml = &graph->values;
    buffer_format(xml, "    <node key=\"%zu\">\n", key);
    for (void *member = json_object_iter(node.record); member;
         member = json_object_iter_next(node.record, member)) {
        const char *name = json_object_iter_key(member);
        const Field *field = record_find_field(node.type, name);
        if (!field) {
            continue;
        }
        buffer_format(xml, "      <field name=\"%s\">", name);
        if (field->record) {
            write_references(graph, field, json_object_iter_value(member));
        } else {
            write_value(xml, json_object_iter_value(member));
        }
        buffer_append_text(xml, "</field>\n");
    }
    json_t *comments = json_object_get(node.record, JSON_COMMENTS);
    for (void *member = json_object_iter(comments); member;
         member = json_object_iter_next(comments, member)) {
        buffer_format(xml, "      <comments name=\"%s\">", json_object_iter_key(member));
        write_value(xml, json_object_iter_value(member));
        buffer_append_text(xml, "</comments>\n");
    }
    buffer_append_text(xml, "    </node>\n");
}

static void write_type(Buffer *xml, const RecordType *type) {
    buffer_format(xml, "    <type name=\"%s\">\n", type->name);
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if ((field->flags & FIELD_INTERNAL) && !string_equal(field->key, JSON_ORDER)) {
            continue;
        }
        buffer_format(xml, "      <field name=\"%s\" type=\"%s\"", field->key,
                      field_type_info(field->type)->name);
        if (field->record) {
            buffer_format(xml, " of=\"%s\"", field->record->name);
        }
        buffer_append_text(xml, "/>\n");
    }
    buffer_append_text(xml, "    </type>\n");
}

static void write_graph(Buffer *xml, FileKind kind, const Graph *graph) {
    buffer_format(xml,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<troglodyte kind=\"%s\" version=\"%d\" "
                  "root=\"1\">\n  <nodes>\n",
                  text_kind_word(kind), TROG_SOURCE_VERSION);
    for (size_t index = 0; index < graph->nodes.count; index++) {
        buffer_format(xml, "    <node key=\"%zu\" type=\"%s\"/>\n", index + 1,
                      graph->nodes.items[index].type->name);
    }
    buffer_append_text(xml, "  </nodes>\n  <types>\n");
    for (size_t index = 0; index < graph->types.count; index++) {
        write_type(xml, graph->types.items[index]);
    }
    buffer_append_text(xml, "  </types>\n  <values>\n");
    buffer_append(xml, graph->values.data, graph->values.size);
    buffer_append_text(xml, "  </values>\n</troglodyte>\n");
}

bool xml_write_document(Buffer *xml, FileKind kind, const void *record, const Diagnostics *diagnostics) {
    Buffer json = {0};
    json_write_record(&json, file_kind_info(kind)->type, record, (JsonStyle){.comments = true});
    json_t *root = json.failed ? NULL : json_loadb((const char *)json.data, json.size, 0, NULL);
    buffer_free(&json);
    if (!root) {
        return diagnose_out_of_memory(diagnostics);
    }
    Graph graph = {.arena = {.sink = diagnostics->sink}};
    add_node(&graph, file_kind_info(kind)->type, root);
    for (size_t index = 0; index < graph.nodes.count; index++) {
        write_node(&graph, index + 1, graph.nodes.items[index]);
    }
    write_graph(xml, kind, &graph);
    bool written =
        !graph.arena.failed && buffer_check(&graph.values, diagnostics) && buffer_check(xml, diagnostics);
    buffer_free(&graph.values);
    arena_free(&graph.arena);
    json_decref(root);
    return written;
}
