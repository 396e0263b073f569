/* Loading a tree, and taking checked values from it. */
#include "trogc/import/common/node.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/strings.h"

/* Leaves room for the offsets of nested groups and a map's shift to be added. */
static const int largest_number = TROG_MAX_COORDINATE / 10;

Node *node_parse(Importer *importer, const SourceFile *source) {
    char first = source->text[strspn(source->text, " \t\n")];
    if (first == '<') {
        return node_parse_xml(importer, source);
    }
    if (first == '{') {
        return node_parse_json(importer, source);
    }
    importer_error(importer, &rule_import_wrong_file, (Span){.file = source},
                   "use the XML or JSON file that the editor saves", "the file is %s",
                   first == '\0' ? "empty" : "neither XML nor JSON");
    return NULL;
}

Node *node_load(Importer *importer, const char *path, Span named_at) {
    if (path == NULL || !importer_add_input(importer, path)) {
        return NULL;
    }
    const SourceFile *source = source_load(importer->arena, importer_shown_path(importer, path),
                                           TROG_MAX_TEXT_BYTES, named_at, NULL, importer->diagnostics);
    if (source == NULL) {
        importer_fail(importer);
        return NULL;
    }
    return node_parse(importer, source);
}

Span line_counter_span(LineCounter *counter, size_t offset, size_t length) {
    assert(offset <= counter->source->size);
    for (; counter->offset < offset; counter->offset++) {
        if (counter->source->text[counter->offset] == '\n') {
            counter->lines_passed++;
            counter->line_start = counter->offset + 1;
        }
    }
    return (Span){counter->source, counter->lines_passed + 1,
                  (uint32_t)(counter->offset - counter->line_start + 1), (uint32_t)length};
}

bool node_report_nesting(Importer *importer, Span span) {
    return importer_error(importer, &rule_import_limit, span, "flatten the groups or properties here",
                          "nested more than %d deep", TROG_MAX_NESTING);
}

static Node *find_from(Node *node, const char *key) {
    while (node != NULL && !string_equal(node->key, key)) {
        node = node->next;
    }
    if (node != NULL) {
        node->was_read = true;
    }
    return node;
}

Node *node_get(Node *node, const char *key) {
    Node *child = node != NULL ? find_from(node->first, key) : NULL;
    return child != NULL && child->kind != NODE_NULL ? child : NULL;
}

Span node_span(Node *node, const char *key) {
    Node *child = node_get(node, key);
    if (child != NULL) {
        return child->span;
    }
    return node != NULL ? node->span : (Span){0};
}

Node *node_items(Node *node, const char *json_key) {
    Node *array = node_get(node, json_key);
    return array != NULL ? array->first : NULL;
}

Node *node_first(Node *node, const char *json_key, const char *xml_name) {
    return node != NULL && node->is_xml ? node_get(node, xml_name) : node_items(node, json_key);
}

Node *node_next(Node *item) {
    return item->is_xml ? find_from(item->next, item->key) : item->next;
}

static void report_expected(Importer *importer, const Node *value, const char *key, const char *expected) {
    importer_error(importer, &rule_import_invalid, value->span, NULL, "'%s' must be %s", key, expected);
}

const char *node_text(Importer *importer, Node *node, const char *key, const char *otherwise) {
    Node *value = node_get(node, key);
    if (value != NULL && value->kind != NODE_STRING) {
        report_expected(importer, value, key, "text");
        return otherwise;
    }
    return value != NULL ? value->text : otherwise;
}

bool node_flag(Importer *importer, Node *node, const char *key, bool otherwise) {
    Node *value = node_get(node, key);
    if (value == NULL) {
        return otherwise;
    }
    if (value->kind == NODE_BOOLEAN || value->kind == NODE_INTEGER) {
        return value->integer != 0;
    }
    const char *text = value->kind == NODE_STRING ? value->text : "";
    if (string_equal(text, "1") || string_equal_ignoring_case(text, "true")) {
        return true;
    }
    if (!string_equal(text, "0") && !string_equal_ignoring_case(text, "false")) {
        report_expected(importer, value, key, "true or false");
    }
    return false;
}

static bool as_number(const Node *value, double *number) {
    if (value->kind == NODE_INTEGER || value->kind == NODE_NUMBER) {
        *number = value->kind == NODE_INTEGER ? (double)value->integer : value->number;
        return true;
    }
    return value->kind == NODE_STRING && number_parse(value->text, strlen(value->text), number);
}

static double checked_number(Importer *importer, const Node *value, const char *key, double otherwise) {
    double number = 0;
    if (!as_number(value, &number)) {
        report_expected(importer, value, key, "a number");
        return otherwise;
    }
    if (fabs(number) > largest_number) {
        importer_error(importer, &rule_import_limit, value->span, NULL, "'%s' must lie within %d of 0", key,
                       largest_number);
        return otherwise;
    }
    return number;
}

double node_number(Importer *importer, Node *node, const char *key, double otherwise) {
    Node *value = node_get(node, key);
    return value != NULL ? checked_number(importer, value, key, otherwise) : otherwise;
}

double node_fraction(Importer *importer, Node *node, const char *key) {
    return fmin(fmax(node_number(importer, node, key, 1), 0), 1);
}

int64_t node_integer(Importer *importer, Node *node, const char *key, int64_t least, int64_t most,
                     int64_t otherwise) {
    Node *value = node_get(node, key);
    if (value == NULL) {
        return otherwise;
    }
    double number = 0;
    if (!as_number(value, &number) || number != floor(number) || number < (double)least ||
        number > (double)most) {
        importer_error(importer, &rule_import_invalid, value->span, NULL,
                       "'%s' must be a whole number from %" PRId64 " to %" PRId64, key, least, most);
        return otherwise;
    }
    return (int64_t)number;
}

int32_t node_required_integer(Importer *importer, Node *node, const char *key, int32_t least, int32_t most) {
    if (node_get(node, key) == NULL) {
        importer_error(importer, &rule_import_invalid, node_span(node, key), NULL, "'%s' is missing", key);
    }
    return (int32_t)node_integer(importer, node, key, least, most, least);
}

Vector node_vector(Importer *importer, Node *node, const char *x_key, const char *y_key, double otherwise) {
    double x = node_number(importer, node, x_key, otherwise);
    return (Vector){x, node_number(importer, node, y_key, otherwise)};
}

void node_numbers(Importer *importer, Node *node, const char *key, double *numbers, size_t count) {
    Node *array = node_get(node, key);
    if (array == NULL) {
        return;
    }
    size_t found = 0;
    for (Node *item = array->first; item != NULL; item = item->next, found++) {
        if (found < count) {
            numbers[found] = checked_number(importer, item, key, numbers[found]);
        }
    }
    if (found != count) {
        importer_error(importer, &rule_import_invalid, array->span, NULL, "'%s' must hold %zu numbers", key,
                       count);
    }
}

bool node_colour(Importer *importer, Node *node, const char *key, Colour *colour) {
    const char *text = node_text(importer, node, key, "");
    if (text[0] == '\0') {
        return false;
    }
    const char *digits = text[0] == '#' ? text + 1 : text;
    size_t length = strlen(digits);
    /* Tiled puts the opacity first, and we put it last. */
    int opacity = length == 8 ? 2 : 0;
    ColourText ours;
    snprintf(ours.text, sizeof ours.text, "#%.6s%.*s", digits + opacity, opacity, digits);
    if ((length != 6 && length != 8) || !colour_parse(ours.text, colour)) {
        report_expected(importer, node_get(node, key), key, "a colour such as #5c94fc");
        return false;
    }
    return true;
}

int node_choice(Importer *importer, Node *node, const char *key, const char *const *words) {
    const char *text = node_text(importer, node, key, words[0]);
    for (int index = 0; words[index] != NULL; index++) {
        if (string_equal(text, words[index])) {
            return index;
        }
    }
    importer_error(importer, &rule_import_invalid, node_span(node, key), NULL, "'%s' is not a known %s", text,
                   key);
    return 0;
}

static bool is_among(const char *key, const char *const *keys) {
    while (*keys != NULL && !string_equal(key, *keys)) {
        keys++;
    }
    return *keys != NULL;
}

void node_warn_unread(Importer *importer, const Node *node, const char *const *harmless) {
    for (const Node *child = node->first; child != NULL; child = child->next) {
        if (child->was_read || child->key == NULL) {
            node_warn_unread(importer, child, harmless);
        } else if (child->kind != NODE_NULL && !is_among(child->key, harmless)) {
            importer_warn(importer, &rule_import_dropped, child->span,
                          "'%s' is not understood here, and is left out", child->key);
        }
    }
}
