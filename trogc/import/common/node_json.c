/* JSON into nodes. Jansson checks the text and gives the values but keeps no positions, so its tree, whose
 * keys stay in file order, is walked in step with the text. */
#include <jansson.h>
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/strings.h"
#include "trogc/import/common/node.h"

typedef struct {
    Importer *importer;
    LineCounter lines;
    size_t offset;
} JsonReader;

/* Passes over one scalar, key or bracket, and gives where it starts. */
static size_t pass_token(JsonReader *reader) {
    const char *text = reader->lines.source->text;
    size_t start = reader->offset + strspn(text + reader->offset, " \t\n,:");
    size_t end = start + 1;
    if (text[start] == '"') {
        while (text[end] != '"') {
            end += text[end] == '\\' ? 2 : 1;
        }
        end++;
    } else if (strchr("[]{}", text[start]) == NULL) {
        end = start + strcspn(text + start, " \t\n,]}");
    }
    reader->offset = end;
    return start;
}

/* JSON has one kind of number, and scripts that rewrite a file may spell 3 as 3.0 or 3e0. */
static bool is_whole(const json_t *value) {
    double number = json_real_value(value);
    return json_is_integer(value) ||
           (json_is_real(value) && number == floor(number) && fabs(number) <= LARGEST_EXACT_INTEGER);
}

static bool is_cell_array(const char *key, const json_t *array) {
    if (!string_equal(key, "data") && !string_equal(key, "intGridCsv")) {
        return false;
    }
    for (size_t index = 0; index < json_array_size(array); index++) {
        const json_t *item = json_array_get(array, index);
        if (!is_whole(item) || json_number_value(item) < 0 || json_number_value(item) > UINT32_MAX) {
            return false;
        }
    }
    return true;
}

static bool read_cells(JsonReader *reader, const json_t *array, Node *node) {
    size_t count = json_array_size(array);
    NodeCells *cells = arena_allocate(reader->importer->arena, 1, sizeof *cells);
    uint32_t *items = arena_allocate(reader->importer->arena, count, sizeof *items);
    if (cells == NULL || items == NULL) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        items[index] = (uint32_t)json_number_value(json_array_get(array, index));
    }
    *cells = (NodeCells){items, count};
    node->kind = NODE_CELLS;
    node->cells = cells;
    reader->offset += strcspn(reader->lines.source->text + reader->offset, "]") + 1;
    return true;
}

static Node *read_value(JsonReader *reader, const char *key, json_t *value, int depth);

static bool read_children(JsonReader *reader, json_t *value, Node *node, int depth) {
    if (depth == TROG_MAX_NESTING) {
        return node_report_nesting(reader->importer, node->span);
    }
    Node **tail = &node->first;
    for (size_t index = 0; index < json_array_size(value); index++) {
        *tail = read_value(reader, NULL, json_array_get(value, index), depth + 1);
        if (*tail == NULL) {
            return false;
        }
        tail = &(*tail)->next;
    }
    for (void *member = json_object_iter(value); member != NULL;
         member = json_object_iter_next(value, member)) {
        pass_token(reader);
        const char *key = arena_string(reader->importer->arena, json_object_iter_key(member));
        *tail = key != NULL ? read_value(reader, key, json_object_iter_value(member), depth + 1) : NULL;
        if (*tail == NULL) {
            return false;
        }
        tail = &(*tail)->next;
    }
    pass_token(reader);
    node->kind = json_is_array(value) ? NODE_ARRAY : NODE_OBJECT;
    return importer_going(reader->importer);
}

static Node *read_value(JsonReader *reader, const char *key, json_t *value, int depth) {
    Node *node = arena_allocate(reader->importer->arena, 1, sizeof *node);
    if (node == NULL) {
        return NULL;
    }
    size_t start = pass_token(reader);
    node->key = key;
    node->span = line_counter_span(&reader->lines, start, reader->offset - start);
    if (json_is_array(value) && is_cell_array(key, value)) {
        return read_cells(reader, value, node) ? node : NULL;
    }
    if (json_is_array(value) || json_is_object(value)) {
        return read_children(reader, value, node, depth) ? node : NULL;
    }
    if (json_is_string(value)) {
        node->kind = NODE_STRING;
        node->text = arena_string(reader->importer->arena, json_string_value(value));
    } else if (is_whole(value)) {
        node->kind = NODE_INTEGER;
        node->integer = json_is_integer(value) ? json_integer_value(value) : (int64_t)json_real_value(value);
    } else if (json_is_real(value)) {
        node->kind = NODE_NUMBER;
        node->number = json_real_value(value);
    } else if (json_is_boolean(value)) {
        node->kind = NODE_BOOLEAN;
        node->integer = json_is_true(value);
    }
    return node;
}

static void report_error(Importer *importer, const SourceFile *source, const json_error_t *error) {
    Span span = span_at_offset(source, error->position > 0 ? (size_t)error->position - 1 : 0, 1);
    if (error->text[0] == '\0' || json_error_code(error) == json_error_out_of_memory) {
        diagnose_out_of_memory(importer->diagnostics);
        importer_fail(importer);
    } else if (json_error_code(error) == json_error_stack_overflow) {
        node_report_nesting(importer, span);
    } else {
        importer_error(importer, &rule_import_syntax, span, NULL, "the JSON is damaged: %s", error->text);
    }
}

Node *node_parse_json(Importer *importer, const SourceFile *source) {
    json_error_t error;
    json_t *root = json_loadb(source->text, source->size, JSON_REJECT_DUPLICATES, &error);
    if (root == NULL) {
        report_error(importer, source, &error);
        return NULL;
    }
    JsonReader reader = {.importer = importer, .lines = {.source = source}};
    Node *node = read_value(&reader, NULL, root, 0);
    json_decref(root);
    return importer->arena->failed ? NULL : node;
}
