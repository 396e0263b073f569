/* JSON, by way of the importers' tree, which has the positions. */
#include <string.h>

#include "trogc/data/readers.h"
#include "trogc/import/common/node.h"

static bool report_habit(const SourceFile *source, const char *at, const char *what,
                         const Diagnostics *diagnostics) {
    return diagnose(diagnostics, &rule_data_syntax, span_at_offset(source, (size_t)(at - source->text), 1),
                    "JSON does not allow %s", what);
}

/* Counts the values before they cost memory: each follows a comma, or is the first in its brackets. It also
 * names the two slips for which the parser has only "unexpected token". */
static bool survey(const SourceFile *source, const Diagnostics *diagnostics) {
    size_t count = 0;
    bool in_string = false;
    for (const char *at = source->text; *at; at++) {
        in_string = (in_string != (*at == '"')) && *at != '\n';
        if (in_string) {
            at += at[0] == '\\' && at[1];
        } else if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            return report_habit(source, at, "comments", diagnostics);
        } else if (*at == ',' || *at == '[' || *at == '{') {
            char next = at[1 + strspn(at + 1, " \t\n")];
            if (*at == ',' && (next == ']' || next == '}')) {
                return report_habit(source, at, "a comma after the last item", diagnostics);
            }
            count++;
        }
    }
    return count <= TROG_MAX_DATA_VALUES || data_report_too_many(source, diagnostics);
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
    if (!survey(file->source, diagnostics)) {
        return false;
    }
    const char *text = file->source->text;
    size_t start = strspn(text, " \t\n");
    if (text[start] != '[' && text[start] != '{') {
        return diagnose(diagnostics, &rule_data_syntax, span_at_offset(file->source, start, 1),
                        "the JSON must be a list or an object, which begins with '[' or '{'");
    }
    Arena scratch = {.sink = diagnostics->sink};
    Importer importer = {.arena = &scratch, .diagnostics = diagnostics};
    const Node *root = node_parse_json(&importer, file->source);
    if (root) {
        convert(arena, root, &file->root);
    }
    arena_free(&scratch);
    return root && !arena->failed && data_check_odd_values(file, diagnostics);
}
