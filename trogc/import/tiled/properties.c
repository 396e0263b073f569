/* Tiled's custom properties, of every type. */
#include <string.h>

#include "base/number.h"
#include "base/strings.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/tiled/tiled.h"

static void read_property(Importer *importer, Node *property, const char *name, VarList *list);

static void read_typed_text(Importer *importer, const char *type, const char *text, Span span,
                            const char *name, VarList *list) {
    bool is_whole = string_equal(type, "int") || string_equal(type, "object");
    Value value = {.kind = VALUE_INTEGER};
    if (string_equal(type, "bool")) {
        value =
            (Value){.kind = VALUE_BOOLEAN, .boolean = string_equal(text, "true") || string_equal(text, "1")};
        properties_add(importer, list, name, value, span);
    } else if (!is_whole && !string_equal(type, "float")) {
        properties_add_text(importer, list, name, text, span);
    } else if (text[0] == '\0' || number_parse_integer(text, strlen(text), &value.integer)) {
        properties_add(importer, list, name, value, span);
    } else if (number_parse(text, strlen(text), &value.number)) {
        properties_add_number(importer, list, name, value.number, span);
    } else if (string_equal(text + (text[0] == '-'), "inf") || string_equal(text, "nan")) {
        importer_warn(importer, &rule_import_changed, span,
                      "the property '%s' becomes the text '%s', because a var's number is finite", name,
                      text);
        properties_add_text(importer, list, name, text, span);
    } else {
        importer_error(importer, &rule_import_invalid, span, NULL, "the property '%s' must be a number",
                       name);
    }
}

/* The value is `key` of `holder`, or else the text within an XML element. */
static void read_value(Importer *importer, Node *holder, const char *key, const char *type, const char *name,
                       VarList *list) {
    Node *value = node_get(holder, key);
    Colour colour;
    if (string_equal(type, "color") && node_colour(importer, holder, key, &colour)) {
        properties_add_colour(importer, list, name, colour, value->span);
    } else if (value != NULL && value->kind != NODE_STRING) {
        properties_add_json(importer, list, name, value);
    } else if (value != NULL || holder->is_xml) {
        const Node *text = value != NULL ? value : holder;
        read_typed_text(importer, type, text->text, text->span, name, list);
    }
}

static void read_list(Importer *importer, Node *property, const char *name, VarList *list) {
    size_t count = 0;
    for (Node *item = node_first(property, "value", "item"); item != NULL; item = node_next(item)) {
        read_property(importer, item, property_item_name(importer, name, ++count), list);
    }
    properties_add_number(importer, list, property_member_name(importer, name, "count"), (double)count,
                          property->span);
}

void tiled_read_members(Importer *importer, Node *first, const char *outer_name, VarList *list) {
    for (Node *property = first; property != NULL; property = node_next(property)) {
        const char *name = node_text(importer, property, "name", "");
        read_property(importer, property,
                      outer_name != NULL ? property_member_name(importer, outer_name, name) : name, list);
    }
}

static void read_property(Importer *importer, Node *property, const char *name, VarList *list) {
    if (name == NULL || !importer_going(importer)) {
        return;
    }
    const char *type = node_text(importer, property, "type", "string");
    if (string_equal(type, "class")) {
        /* A project spells the key in one way, and a map in another. */
        const char *class = node_text(importer, property, "propertytype",
                                      node_text(importer, property, "propertyType", NULL));
        tiled_add_defaults(importer, class, name, list);
    }
    if (string_equal(type, "list")) {
        read_list(importer, property, name, list);
    } else if (string_equal(type, "class") && property->is_xml) {
        tiled_read_members(importer, node_get(node_get(property, "properties"), "property"), name, list);
    } else {
        /* An object types file calls the value the default. */
        read_value(importer, property, node_get(property, "default") != NULL ? "default" : "value", type,
                   name, list);
    }
}

void tiled_read_old_properties(Importer *importer, Node *values, Node *types, VarList *list) {
    for (Node *value = values->first; value != NULL && value->key != NULL; value = value->next) {
        /* A holder of this value alone spares a search through those before it. */
        Node holder = {.kind = NODE_OBJECT, .first = value, .span = value->span};
        read_value(importer, &holder, value->key, node_text(importer, types, value->key, ""), value->key,
                   list);
    }
}

void tiled_read_properties(Importer *importer, Node *owner, VarList *list) {
    Node *properties = node_get(owner, "properties");
    if (properties == NULL) {
        return;
    }
    if (properties->is_xml) {
        for (; properties != NULL; properties = node_next(properties)) {
            tiled_read_members(importer, node_get(properties, "property"), NULL, list);
        }
    } else if (properties->kind == NODE_OBJECT) {
        tiled_read_old_properties(importer, properties, node_get(owner, "propertytypes"), list);
    } else {
        tiled_read_members(importer, properties->first, NULL, list);
    }
}

void tiled_read_class(Importer *importer, Node *owner, VarList *list) {
    const char *class = node_text(importer, owner, "class", "");
    if (class[0] != '\0') {
        properties_add_text(importer, list, "class", class, node_span(owner, "class"));
        tiled_add_defaults(importer, class, NULL, list);
    }
}
