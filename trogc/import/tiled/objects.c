/* Tiled's objects, and the templates that they may start from. */
#include <string.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "formats/media/font.h"
#include "trogc/import/common/names.h"
#include "trogc/import/common/properties.h"
#include "trogc/import/tiled/tiled.h"

#define USUAL_TEXT_SIZE 16

typedef struct {
    Node *object;
    TiledReader reader; /* numbers tiles in its own way */
} Template;

static const Template *load_template(Importer *importer, const char *written, Span span) {
    const char *path = importer_find_file(importer, written, span);
    Template *template = path != NULL ? string_map_get(&importer->templates, path) : NULL;
    Node *root = template == NULL ? node_load(importer, path, span) : NULL;
    if (root == NULL) {
        return template;
    }
    if (!tiled_is(root, "template") || node_get(root, "object") == NULL) {
        importer_error(importer, &rule_import_wrong_file, span, NULL, "'%s' is not a template", written);
        return NULL;
    }
    template = arena_allocate(importer->arena, 1, sizeof *template);
    if (template == NULL) {
        return NULL;
    }
    *template = (Template){.object = node_get(root, "object"), .reader = {.importer = importer}};
    /* Stored first, so that a tile set whose shapes use this template does not load it again without end. */
    if (!string_map_put(importer->arena, &importer->templates, path, template)) {
        return NULL;
    }
    if (node_get(root, "tileset") != NULL) {
        tiled_read_range(&template->reader, node_get(root, "tileset"));
    }
    return template;
}

static bool add_point(Importer *importer, MapObject *object, Vector point) {
    Vector *added = LIST_PUSH(importer->arena, &object->points);
    if (added != NULL) {
        *added = point;
    }
    return added != NULL;
}

static bool read_coordinate(const char **text, double *coordinate) {
    size_t length = strcspn(*text, ", ");
    bool is_number = number_parse(*text, length, coordinate);
    *text += length + strspn(*text + length, ", ");
    return is_number && *coordinate >= -TROG_MAX_COORDINATE && *coordinate <= TROG_MAX_COORDINATE;
}

static void read_points(Importer *importer, Node *node, MapObject *object) {
    object->points = (VectorList){0};
    for (Node *point = node->is_xml ? NULL : node->first; point != NULL; point = point->next) {
        add_point(importer, object, node_vector(importer, point, "x", "y", 0));
    }
    const char *text = node->is_xml ? node_text(importer, node, "points", "") : "";
    for (text += strspn(text, " "); *text != '\0';) {
        Vector point;
        if (!read_coordinate(&text, &point.x) || !read_coordinate(&text, &point.y)) {
            importer_error(importer, &rule_import_invalid, node_span(node, "points"), NULL,
                           "'points' must be pairs of numbers, such as \"0,0 16,8\"");
            return;
        }
        if (!add_point(importer, object, point)) {
            return;
        }
    }
}

static void read_form(Importer *importer, Node *node, MapObject *object) {
    static const char *const keys[] = {
        [FORM_POINT] = "point",     [FORM_RECTANGLE] = "rectangle", [FORM_ELLIPSE] = "ellipse",
        [FORM_CAPSULE] = "capsule", [FORM_POLYGON] = "polygon",     [FORM_POLYLINE] = "polyline"};
    for (MapForm form = FORM_POINT; form <= FORM_POLYLINE; form++) {
        Node *mark = node_get(node, keys[form]);
        if (mark == NULL || (mark->kind == NODE_BOOLEAN && mark->integer == 0)) {
            continue;
        }
        object->form = form;
        if (form >= FORM_POLYGON) {
            read_points(importer, mark, object);
        }
    }
}

static CaptionAlign read_alignment(Importer *importer, Node *text, const char *key,
                                   const char *const *words) {
    int place = node_choice(importer, text, key, words);
    if (place > CAPTION_AT_END) {
        importer_warn(importer, &rule_import_changed, node_span(text, key),
                      "justified text is set flush left");
        return CAPTION_AT_START;
    }
    return (CaptionAlign)place;
}

static void read_text(Importer *importer, Node *text, MapObject *object) {
    static const char *const across[] = {"left", "center", "right", "justify", NULL};
    static const char *const down[] = {"top", "center", "bottom", NULL};
    if (text == NULL || text->kind != NODE_OBJECT) {
        return;
    }
    const char *words = text->is_xml ? text->text : node_text(importer, text, "text", "");
    properties_add_text(importer, &object->properties, "text", words, text->span);
    Caption caption = {.origin = importer_origin(importer, text->span),
                       .text = clean_text(importer, words, text->span),
                       .colour = OPAQUE_BLACK};
    caption.font = clean_name(importer->arena, node_text(importer, text, "fontfamily", ""), NULL);
    /* A font that was chosen in points has a size of -1. */
    int64_t size = node_integer(importer, text, "pixelsize", -1, INT32_MAX, 0);
    caption.size = size <= 0 ? USUAL_TEXT_SIZE : size < FONT_MAX_SIZE ? (int32_t)size : FONT_MAX_SIZE;
    node_colour(importer, text, "color", &caption.colour);
    caption.wrap = node_flag(importer, text, "wrap", false);
    caption.align = read_alignment(importer, text, "halign", across);
    caption.vertical_align = read_alignment(importer, text, "valign", down);
    caption.bold = node_flag(importer, text, "bold", false);
    caption.italic = node_flag(importer, text, "italic", false);
    caption.underline = node_flag(importer, text, "underline", false);
    caption.strikeout = node_flag(importer, text, "strikeout", false);
    node_get(text, "kerning");
    object->caption = arena_copy(importer->arena, &caption, sizeof caption);
}

static void read_tile(const TiledReader *reader, Node *node, MapObject *object) {
    uint32_t gid = (uint32_t)node_integer(reader->importer, node, "gid", 0, UINT32_MAX, 0);
    if ((gid & CELL_NUMBER_MASK) == 0 || reader->within_tile) {
        return;
    }
    const TiledRange *range = tiled_find_range(reader, gid);
    if (range == NULL && tiled_report_unusable(reader, gid)) {
        return;
    }
    if (range == NULL) {
        importer_error(reader->importer, &rule_import_invalid, node_span(node, "gid"),
                       "give the object another tile in Tiled", "no tile set holds tile %u",
                       gid & CELL_NUMBER_MASK);
        return;
    }
    object->picture =
        map_tileset_picture(range->tileset, (int32_t)(gid & CELL_NUMBER_MASK) - range->first_gid);
    object->flip_x = (gid & CELL_FLIP_HORIZONTAL) != 0;
    object->flip_y = (gid & CELL_FLIP_VERTICAL) != 0;
    if ((gid & CELL_FLIP_DIAGONAL) != 0) {
        importer_warn(reader->importer, &rule_import_dropped, node_span(node, "gid"),
                      "the diagonal flip of a tile object is left out; rotate the object instead");
    }
}

static void read_word(Importer *importer, Node *node, const char *key, const char **word, Span *span) {
    const char *text = node_text(importer, node, key, "");
    if (text[0] != '\0') {
        *word = text;
        *span = node_span(node, key);
    }
}

/* Changes only what the node says, so that an object can be laid over its template. */
static void read_over(const TiledReader *reader, Node *node, MapObject *object) {
    Importer *importer = reader->importer;
    Span name_span;
    read_word(importer, node, "name", &object->name, &name_span);
    read_word(importer, node, "type", &object->class, &object->class_span);
    read_word(importer, node, "class", &object->class, &object->class_span);
    object->size.x = node_number(importer, node, "width", object->size.x);
    object->size.y = node_number(importer, node, "height", object->size.y);
    object->rotation = node_number(importer, node, "rotation", object->rotation);
    object->visible = node_flag(importer, node, "visible", object->visible);
    if (node_get(node, "opacity") != NULL) {
        object->opacity = node_fraction(importer, node, "opacity");
    }
    read_form(importer, node, object);
    read_tile(reader, node, object);
    read_text(importer, node_get(node, "text"), object);
    tiled_read_properties(importer, node, &object->properties);
}

static void fit_to_tile(const TiledReader *reader, MapObject *object) {
    const MapPicture *picture = &object->picture;
    const Vector *pivot = picture->tileset->object_pivot;
    object->pivot = pivot != NULL ? *pivot : (Vector){reader->isometric ? 0.5 : 0, 1};
    object->size.x = object->size.x != 0 ? object->size.x : picture->area.width;
    object->size.y = object->size.y != 0 ? object->size.y : picture->area.height;
}

/* A tile's class, with its defaults, counts only for an object that has none. */
static void inherit_properties(Importer *importer, VarList from_layer, MapObject *object) {
    const MapTile *tile = map_tileset_find(object->picture.tileset, object->picture.index);
    if (tile != NULL && object->class == NULL) {
        object->class = tile->class;
        object->class_span = object->span;
    }
    VarList properties = {0};
    properties_append(importer, &properties, from_layer);
    tiled_add_defaults(importer, object->class, NULL, &properties);
    if (tile != NULL && tile->properties.count > tile->default_count) {
        properties_append(importer, &properties,
                          (VarList){tile->properties.items + tile->default_count,
                                    tile->properties.count - tile->default_count});
    }
    properties_append(importer, &properties, object->properties);
    object->properties = properties;
}

static void read_object(const TiledReader *reader, Node *node, VarList from_layer, MapObject *object) {
    Importer *importer = reader->importer;
    *object = (MapObject){.span = node->span, .form = FORM_RECTANGLE, .visible = true, .opacity = 1};
    const char *written = node_text(importer, node, "template", NULL);
    const Template *template =
        written != NULL ? load_template(importer, written, node_span(node, "template")) : NULL;
    if (template != NULL) {
        TiledReader template_reader = template->reader;
        template_reader.within_tile = reader->within_tile;
        read_over(&template_reader, template->object, object);
        object->usual_size = object->size;
    }
    read_over(reader, node, object);
    object->id = (int32_t)node_integer(importer, node, "id", 0, TROG_MAX_SCENE_ID - 1, 0);
    object->position = node_vector(importer, node, "x", "y", 0);

    if (object->picture.image != NULL) {
        fit_to_tile(reader, object);
    }
    inherit_properties(importer, from_layer, object);
    if (object->form < FORM_POLYGON && (object->size.x == 0 || object->size.y == 0)) {
        bool is_line = object->form == FORM_RECTANGLE && (object->size.x != 0 || object->size.y != 0);
        object->form = is_line ? FORM_POLYLINE : FORM_POINT;
        if (is_line) {
            add_point(importer, object, (Vector){0, 0});
            add_point(importer, object, object->size);
        }
    }
}

/* A collision shape changes no picture, so the map is still of use without it. */
static bool lacks_template(Importer *importer, Node *node) {
    const char *written = node_text(importer, node, "template", NULL);
    const char *path = written != NULL ? path_beside(importer->arena, node->span.file->path, written) : NULL;
    if (path == NULL || !importer_lacks_file(importer, written, node->span)) {
        return false;
    }
    importer_add_input(importer, os_absolute_path(importer->arena, path));
    importer_warn(importer, &rule_import_dropped, node_span(node, "template"),
                  "collision shapes from the template '%s' are left out: it does not exist", written);
    for (Node *child = node->first; child != NULL; child = child->next) {
        child->was_read = true;
    }
    return true;
}

void tiled_read_objects(TiledReader *reader, Node *group, VarList inherited, MapObjectList *objects) {
    Node *node = node_first(group, "objects", "object");
    for (; node != NULL && importer_going(reader->importer); node = node_next(node)) {
        if (reader->within_tile && lacks_template(reader->importer, node)) {
            continue;
        }
        MapObject *object = LIST_PUSH(reader->importer->arena, objects);
        if (object != NULL) {
            read_object(reader, node, inherited, object);
        }
    }
}
