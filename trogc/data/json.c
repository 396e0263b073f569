/* JSON, by way of the importers' tree, which has the positions. */
#include <string.h>

#include "trogc/data/readers.h"
#include "trogc/import/common/node.h"

/* Each value but the root follows a comma, or is the first in its brackets. */
static bool has_too_many_values(const char *text) {
    size_t count = 0;
    for (bool in_string = false; *text; text++) {
        in_string ^= *text == '"';
        count += !in_string && strchr(",[{", *text);
        text += in_string && *text == '\\' && text[1];
    }
    return count > TROG_MAX_DATA_VALUES;
}

static void convert(Arena *arena, const Node *node, DataValue *value);

static void convert_items(Arena *arena, const Node *node, DataValue *table) {
    table->count = node->kind == NODE_CELLS ? node->cells->count : 0;
    for (const Node *child = node->first; child; child = child->next) {
        table->count++;
    }
    table->items = arena_allocate(arena, table->count, sizeof *table->items);
    const Node *child = node->first;
    for (size_t index = 0; index < table->count && !arena->failed; index++) {
        if (child) {
            convert(arena, child, &table->items[index]);
            child = child->next;
        } else {
            table->items[index] = (DataValue){DATA_INTEGER, table->line, table->column, table->length,
                                              .integer = node->cells->items[index]};
        }
    }
}

static void convert(Arena *arena, const Node *node, DataValue *value) {
    static const DataKind kinds[] = {
        [NODE_NULL] = DATA_NULL,     [NODE_BOOLEAN] = DATA_FALSE, [NODE_INTEGER] = DATA_INTEGER,
        [NODE_NUMBER] = DATA_NUMBER, [NODE_STRING] = DATA_STRING, [NODE_ARRAY] = DATA_LIST,
        [NODE_OBJECT] = DATA_RECORD, [NODE_CELLS] = DATA_LIST};
    *value = (DataValue){kinds[node->kind], node->span.line, node->span.column, node->span.length,
                         .name = arena_string(arena, node->key)};
    if (node->kind == NODE_BOOLEAN && node->integer) {
        value->kind = DATA_TRUE;
    } else if (value->kind == DATA_INTEGER) {
        value->integer = node->integer;
    } else if (value->kind == DATA_NUMBER) {
        value->number = node->number;
    } else if (value->kind == DATA_STRING) {
        value->text = arena_string(arena, node->text);
    } else if (data_is_table(value->kind)) {
        convert_items(arena, node, value);
    }
}

bool data_read_json(Arena *arena, DataFile *file, const Diagnostics *diagnostics) {
    const char *text = file->source->text;
    size_t start = strspn(text, " \t\n");
    if (text[start] != '[' && text[start] != '{') {
        return diagnose(diagnostics, &rule_data_syntax, span_at_offset(file->source, start, 1),
                        "the JSON must be a list or an object, which begins with '[' or '{'");
    }
    if (has_too_many_values(text)) {
        return data_report_too_many(file->source, diagnostics);
    }
    Arena scratch = {.sink = diagnostics->sink};
    Importer importer = {.arena = &scratch, .diagnostics = diagnostics};
    const Node *root = node_parse_json(&importer, file->source);
    if (root) {
        convert(arena, root, &file->root);
    }
    arena_free(&scratch);
    return root != NULL;
}
