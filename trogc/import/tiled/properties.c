/* Tiled's custom properties, of every type. */
#include <string.h>

#include "base/number.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/tiled/tiled.h"

static void read_property(Importer *importer, Node *property, const char *name, VarList *list);

/* Tiled writes a path from the folder of the file that holds it, which may be a tile set, a template or the
 * project. Here all start at the folder of the file that was asked for. */
static const char *rebased_path(Importer *importer, const char *written, Span span) {
    Arena *arena = importer->arena;
    const char *holder = os_absolute_path(arena, span.file->path);
    const char *folder = path_folder(arena, os_absolute_path(arena, importer->inputs.items[0]));
    bool is_absolute = written[0] == '/' || written[strcspn(written, ":/")] == ':';
    if (written[0] == '\0' || is_absolute || string_equal(path_folder(arena, holder), folder)) {
        return written;
    }
    return path_relative(arena, folder, path_beside(arena, holder, written));
}

static void read_typed_text(Importer *importer, const char *type, const char *text, Span span,
                            const char *name, VarList *list) {
    bool is_whole = string_equal(type, "int") || string_equal(type, "object");
    Value value = {.kind = VALUE_INTEGER};
    if (string_equal(type, "bool")) {
        value =
            (Value){.kind = VALUE_BOOLEAN, .boolean = string_equal(text, "true") || string_equal(text, "1")};
        properties_add(importer, list, name, value, span);
    } else if (string_equal(type, "file")) {
        properties_add_text(importer, list, name, rebased_path(importer, text, span), span);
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

static void read_list(Importer *importer, Node *holder, const char *key, const char *name, VarList *list) {
    size_t first = list->count;
    size_t count = 0;
    for (Node *item = node_first(holder, key, "item"); item != NULL; item = node_next(item)) {
        read_property(importer, item, property_item_name(importer, name, ++count), list);
    }
    properties_end_list(importer, list, name, first, count, holder->span);
}

void tiled_read_members(Importer *importer, Node *first, const char *outer_name, VarList *list) {
    for (Node *property = first; property != NULL; property = node_next(property)) {
        const char *name = node_text(importer, property, "name", "");
        read_property(importer, property,
                      outer_name != NULL ? property_member_name(importer, outer_name, name) : name, list);
    }
}

/* A project spells the key in one way, and a map in another. */
static const char *class_of(Importer *importer, Node *property) {
    return node_text(importer, property, "propertytype", node_text(importer, property, "propertyType", NULL));
}

/* For a member that no project describes. */
static const char *guess_type(Importer *importer, Node *value, const char *name) {
    if (value->kind == NODE_OBJECT) {
        return "class";
    }
    if (value->kind == NODE_ARRAY && node_get(value->first, "type") != NULL) {
        return "list";
    }
    Colour colour;
    if (value->kind != NODE_STRING || strlen(value->text) != strlen("#aarrggbb") ||
        !colour_parse(value->text, &colour)) {
        return "string";
    }
    importer_warn(importer, &rule_import_incomplete, value->span,
                  "'%s' is taken for a colour: JSON does not give the types of a class's members. Put the "
                  ".tiled-project file beside the map, or save the map as XML",
                  name);
    return "color";
}

static void read_typed(Importer *importer, Node *holder, const char *key, const char *type, const char *class,
                       const char *name, VarList *list);

/* In JSON the value of a class is bare, and only the project knows its members' types. */
static void read_bare_members(Importer *importer, Node *value, const char *class, const char *outer_name,
                              VarList *list) {
    for (Node *member = value->first; member != NULL && importer_going(importer); member = member->next) {
        const char *name = property_member_name(importer, outer_name, member->key);
        if (name == NULL) {
            return;
        }
        Node *declared = tiled_find_member(importer, class, member->key);
        const char *type = declared != NULL ? node_text(importer, declared, "type", "string")
                                            : guess_type(importer, member, name);
        Node holder = {.kind = NODE_OBJECT, .first = member, .span = member->span};
        read_typed(importer, &holder, member->key, type, class_of(importer, declared), name, list);
    }
}

static void read_typed(Importer *importer, Node *holder, const char *key, const char *type, const char *class,
                       const char *name, VarList *list) {
    bool is_class = string_equal(type, "class");
    if (is_class) {
        tiled_add_defaults(importer, class, name, list);
    }
    Node *value = node_get(holder, key);
    if (string_equal(type, "list")) {
        read_list(importer, holder, key, name, list);
    } else if (is_class && holder->is_xml) {
        tiled_read_members(importer, node_get(node_get(holder, "properties"), "property"), name, list);
    } else if (is_class && value != NULL && value->kind == NODE_OBJECT) {
        read_bare_members(importer, value, class, name, list);
    } else {
        read_value(importer, holder, key, type, name, list);
    }
}

static void read_property(Importer *importer, Node *property, const char *name, VarList *list) {
    if (name == NULL || !importer_going(importer)) {
        return;
    }
    const char *type = node_text(importer, property, "type", "string");
    /* An object types file calls the value the default. */
    read_typed(importer, property, node_get(property, "default") != NULL ? "default" : "value", type,
               string_equal(type, "class") ? class_of(importer, property) : NULL, name, list);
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
