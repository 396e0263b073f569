/* The timeline of Aseprite's JSON export, in its hash or array form. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/sort.h"
#include "base/strings.h"
#include "formats/fields/record.h"
#include "trogc/import/common/images.h"
#include "trogc/import/sprite/items.h"

#define LONGEST_FRAME_MS 65535
#define MOST_REPEATS 65535
/* Games of earlier editions place their exported sprites without regard to pivots. */
#define EXPORT_PIVOT_EDITION 2027

/* An item as a part of one of the sprite's frames. */
typedef struct {
    const ExportItem *item;
    size_t frame;
    MixMode mode;
    int32_t z_index;
} Piece;

typedef struct {
    Timeline *timeline;
    Importer *importer;
    Node *meta;
    ExportItemList items;
    int32_t *durations; /* by Aseprite's number; 0 for a frame that the export lacks */
    size_t number_count;
    LIST_OF(Piece) pieces; /* by frame, and in each from the bottom up */
    size_t next_piece;
    Image sheet;
} Export;

static Box read_box(Importer *importer, Node *node) {
    Box box;
    box.x = node_required_integer(importer, node, "x", 0, TROG_MAX_IMAGE_SIDE);
    box.y = node_required_integer(importer, node, "y", 0, TROG_MAX_IMAGE_SIDE);
    box.width = node_required_integer(importer, node, "w", 1, TROG_MAX_IMAGE_SIDE);
    box.height = node_required_integer(importer, node, "h", 1, TROG_MAX_IMAGE_SIDE);
    return box;
}

/* Inner Padding is counted in an item's area, and shows only in that being larger than what it holds. */
static Box without_padding(Box area, Vector held) {
    double padding = (area.width - held.x) / 2;
    bool is_padded = held.x >= 1 && held.y >= 1 && padding > 0 && padding == floor(padding) &&
                     area.height - held.y == 2 * padding;
    return is_padded ? (Box){area.x + padding, area.y + padding, held.x, held.y} : area;
}

static bool read_item(Export *export, Node *node) {
    Importer *importer = export->importer;
    Node *area = node_get(node, "frame");
    if (area == NULL) {
        return importer_error(importer, &rule_import_invalid, node->span, NULL, "'frame' is missing");
    }
    if (node_flag(importer, node, "rotated", false)) {
        return importer_error(importer, &rule_import_unsupported, node_span(node, "rotated"),
                              "export the sheet without rotation", "a rotated frame cannot be shown");
    }
    if (export->items.count == MOST_TIMELINE_FRAMES) {
        return importer_error(importer, &rule_import_limit, node->span, "split it into smaller files",
                              "the export has more than %d frames", MOST_TIMELINE_FRAMES);
    }
    Node *trimmed = node_get(node, "spriteSourceSize");
    ExportItem item = {.span = area->span,
                       .name = node->key != NULL ? node->key : node_text(importer, node, "filename", "")};
    item.area = read_box(importer, area);
    item.area = without_padding(item.area, node_vector(importer, trimmed, "w", "h", 0));
    item.offset = node_vector(importer, trimmed, "x", "y", 0);
    item.duration = (int32_t)node_integer(importer, node, "duration", 1, LONGEST_FRAME_MS, 100);
    Size *canvas = &export->timeline->canvas;
    Node *whole = node_get(node, "sourceSize");
    int64_t width = node_integer(importer, whole, "w", 1, TROG_MAX_IMAGE_SIDE, (int64_t)item.area.width);
    int64_t height = node_integer(importer, whole, "h", 1, TROG_MAX_IMAGE_SIDE, (int64_t)item.area.height);
    canvas->width = width > canvas->width ? (int32_t)width : canvas->width;
    canvas->height = height > canvas->height ? (int32_t)height : canvas->height;
    list_append(importer->arena, &export->items, &item, 1, sizeof item);
    return importer_going(importer);
}

static void read_tag(Export *export, Node *node) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};
    Importer *importer = export->importer;
    AsepriteTag tag = {.name = node_text(importer, node, "name", ""), .span = node_span(node, "name")};
    tag.from = node_required_integer(importer, node, "from", 0, MOST_TIMELINE_FRAMES - 1);
    tag.to = node_required_integer(importer, node, "to", tag.from, MOST_TIMELINE_FRAMES - 1);
    int direction = node_choice(importer, node, "direction", directions);
    tag.backwards = direction % 2 == 1;
    tag.bounces = direction >= 2;
    tag.repeats = (int32_t)node_integer(importer, node, "repeat", 0, MOST_REPEATS, 0);
    list_append(importer->arena, &export->timeline->tags, &tag, 1, sizeof tag);
}

static void read_slice(Export *export, Node *node) {
    Importer *importer = export->importer;
    AsepriteSlice slice = {.name = node_text(importer, node, "name", ""), .span = node_span(node, "name")};
    for (Node *key = node_items(node, "keys"); key != NULL; key = key->next) {
        Node *bounds = node_get(key, "bounds");
        if (node_get(key, "pivot") != NULL && node_number(importer, bounds, "w", 1) != 0) {
            Vector corner = node_vector(importer, bounds, "x", "y", 0);
            Vector pivot = node_vector(importer, node_get(key, "pivot"), "x", "y", 0);
            AsepritePivot added = {node_integer(importer, key, "frame", 0, INT32_MAX, 0),
                                   {corner.x + pivot.x, corner.y + pivot.y}};
            list_append(importer->arena, &slice.pivots, &added, 1, sizeof added);
        }
    }
    list_append(importer->arena, &export->timeline->slices, &slice, 1, sizeof slice);
}

static const MapImage *load_named_image(Importer *importer, Node *root) {
    Node *meta = node_get(root, "meta");
    Span span = meta != NULL ? node_span(meta, "image") : root->span;
    const char *written = node_text(importer, meta, "image", NULL);
    if (written == NULL) {
        importer_error(importer, &rule_import_invalid, span, "add `image` to the sprite",
                       "the export names no image");
        return NULL;
    }
    /* Older versions write the whole path, as it was on the artist's machine. */
    const char *path = path_beside(importer->arena, span.file->path, written);
    bool is_absolute = written[0] == '/' || (written[0] != '\0' && written[1] == ':');
    if (path != NULL && is_absolute && !os_exists(path)) {
        written = path_name(path);
    }
    return map_image_load(importer, written, span);
}

static bool items_fit(const Export *export, const MapImage *image) {
    for (size_t index = 0; image != NULL && index < export->items.count; index++) {
        const ExportItem *item = &export->items.items[index];
        if (!map_area_fits(item->area, image)) {
            return importer_error(export->importer, &rule_import_invalid, item->span,
                                  "export the sheet and its JSON again",
                                  "frame %zu reaches outside the image, which is %d by %d", index,
                                  image->size.width, image->size.height);
        }
    }
    return image != NULL;
}

static bool note_durations(Export *export) {
    const AsepriteTagList *tags = &export->timeline->tags;
    int32_t last = 0;
    for (size_t index = 0; index < export->items.count; index++) {
        last = export->items.items[index].number > last ? export->items.items[index].number : last;
    }
    for (size_t index = 0; index < tags->count; index++) {
        last = tags->items[index].to > last ? tags->items[index].to : last;
    }
    export->number_count = (size_t)last + 1;
    export->durations = arena_allocate(export->importer->arena, export->number_count, sizeof(int32_t));
    for (size_t index = 0; export->durations != NULL && index < export->items.count; index++) {
        export->durations[export->items.items[index].number] = export->items.items[index].duration;
    }
    return export->durations != NULL;
}

/* The first edition builds without a word an export whose tags end within its items. */
static const Rule *rule_for_gaps(const Export *export, const AsepriteTag *tag) {
    bool ends_past = !export->timeline->is_untagged && (size_t)tag->to >= export->items.count;
    return ends_past ? &rule_import_changed : &rule_import_incomplete;
}

/* The first of the tag's frames that is exported; past its last if none is. */
static int32_t first_exported(const Export *export, const AsepriteTag *tag) {
    int32_t number = tag->from;
    while (number <= tag->to && export->durations[number] == 0) {
        number++;
    }
    return number;
}

/* Whether one tag was chosen for Frames, so that the others are not missed. */
static bool is_of_one_tag(const Export *export) {
    const ExportItem *items = export->items.items;
    const AsepriteTagList *tags = &export->timeline->tags;
    for (size_t index = 0; index < tags->count; index++) {
        if (items[0].number == tags->items[index].from &&
            items[export->items.count - 1].number == tags->items[index].to) {
            return true;
        }
    }
    return false;
}

static void keep_exported_tags(Export *export, bool has_numbers) {
    AsepriteTagList *tags = &export->timeline->tags;
    bool is_deliberate = is_of_one_tag(export);
    size_t kept = 0;
    for (size_t index = 0; index < tags->count; index++) {
        AsepriteTag tag = tags->items[index];
        if (!has_numbers && (size_t)tag.to >= export->items.count) {
            importer_error(
                export->importer, &rule_import_invalid, tag.span,
                "export all frames, without Ignore Empty, or with the default Item Filename",
                "the tag '%s' ends at frame %d, but the export has only %zu, and their names do not "
                "say which they are",
                tag.name, tag.to + 1, export->items.count);
        } else if (first_exported(export, &tag) <= tag.to) {
            tags->items[kept++] = tag;
        } else if (!is_deliberate) {
            importer_warn(export->importer, rule_for_gaps(export, &tag), tag.span,
                          "the tag '%s' is left out: the export has none of its frames. Set Frames to all "
                          "frames, and turn off Ignore Empty",
                          tag.name);
        }
    }
    tags->count = kept;
}

/* They come after the exported frames, which so keep their places. */
static void add_empty_frames(Export *export, const AsepriteTag *tag) {
    int32_t duration = export->durations[first_exported(export, tag)];
    for (int32_t number = tag->from; number <= tag->to; number++) {
        if (export->durations[number] == 0) {
            export->durations[number] = duration;
            timeline_add_frame(export->timeline, number, duration);
            importer_warn(export->importer, rule_for_gaps(export, tag), tag->span,
                          "the export lacks frames of '%s', which are shown empty, each for as long as its "
                          "neighbour. Turn off Ignore Empty, and set Frames to all frames",
                          tag->name);
        }
        duration = export->durations[number];
    }
}

static void fill_gaps(Export *export) {
    Timeline *timeline = export->timeline;
    for (size_t index = 0; index < timeline->tags.count; index++) {
        add_empty_frames(export, &timeline->tags.items[index]);
    }
    if (timeline->is_untagged) {
        AsepriteTag all = {
            .name = "all", .to = (int32_t) export->number_count - 1, .span = export->items.items[0].span};
        all.from = first_exported(export, &all);
        add_empty_frames(export, &all);
    }
}

/* The export has applied a layer's opacity, but its mode and its cels' order need the other layers. */
static void read_layer_style(const Export *export, Node *layer, Piece *piece) {
    Importer *importer = export->importer;
    piece->mode = (MixMode)node_choice(importer, layer, "blendMode", aseprite_mode_names);
    for (Node *cel = node_items(layer, "cels"); cel != NULL; cel = cel->next) {
        if (node_integer(importer, cel, "frame", 0, INT32_MAX, 0) == piece->item->number) {
            piece->z_index = (int32_t)node_integer(importer, cel, "zIndex", INT16_MIN, INT16_MAX, 0);
        }
    }
}

/* Whether the layer, or a group around it, has that name. `layers` holds the listed ones by name. */
static bool lies_in(const Export *export, const StringMap *layers, const char *layer, const char *name) {
    for (int depth = 0; layer != NULL && depth < TROG_MAX_NESTING; depth++) {
        if (string_equal(layer, name)) {
            return true;
        }
        layer = node_text(export->importer, string_map_get(layers, layer), "group", NULL);
    }
    return false;
}

static bool is_picked(const Export *export, const StringMap *layers, const ExportItem *item) {
    StringList names = export->timeline->sprite->layers;
    for (size_t index = 0; index < names.count; index++) {
        if (lies_in(export, layers, item->layer_name, names.items[index])) {
            return true;
        }
    }
    return names.count == 0;
}

static void check_picked(const Export *export, const StringMap *layers, const char *name) {
    Suggester suggester = {.wanted = name};
    for (size_t index = 0; index < export->items.count; index++) {
        if (lies_in(export, layers, export->items.items[index].layer_name, name)) {
            return;
        }
        suggester_offer(&suggester, export->items.items[index].layer_name);
    }
    timeline_report_layer(export->timeline, name, suggester.best);
}

static int compare_pieces(const void *first, const void *second) {
    const Piece *one = first;
    const Piece *other = second;
    if (one->frame != other->frame) {
        return one->frame < other->frame ? -1 : 1;
    }
    int order = one->item->layer + one->z_index - other->item->layer - other->z_index;
    return order != 0 ? order : one->z_index - other->z_index;
}

/* The items of one number are the layers of one frame. */
static void stack_layers(Export *export) {
    Importer *importer = export->importer;
    Timeline *timeline = export->timeline;
    StringMap layers = {0};
    for (Node *layer = node_items(export->meta, "layers"); layer != NULL; layer = layer->next) {
        string_map_put(importer->arena, &layers, node_text(importer, layer, "name", ""), layer);
    }
    for (size_t index = 0; index < timeline->sprite->layers.count; index++) {
        check_picked(export, &layers, timeline->sprite->layers.items[index]);
    }
    size_t *frame_of = arena_allocate(importer->arena, export->number_count, sizeof *frame_of);
    for (size_t number = 0; frame_of != NULL && number < export->number_count; number++) {
        frame_of[number] = timeline->frames.count;
        if (export->durations[number] != 0) {
            timeline_add_frame(timeline, (int32_t)number, export->durations[number]);
        }
    }
    for (size_t index = 0; frame_of != NULL && index < export->items.count; index++) {
        const ExportItem *item = &export->items.items[index];
        Piece piece = {.item = item, .frame = frame_of[item->number]};
        if (is_picked(export, &layers, item)) {
            read_layer_style(export, string_map_get(&layers, item->layer_name), &piece);
            list_append(importer->arena, &export->pieces, &piece, 1, sizeof piece);
        }
    }
    sort_stably(export->pieces.items, export->pieces.count, sizeof(Piece), compare_pieces);
}

static void list_frames(Export *export) {
    for (size_t index = 0; index < export->items.count; index++) {
        const ExportItem *item = &export->items.items[index];
        timeline_add_frame(export->timeline, item->number, item->duration);
        list_append(export->importer->arena, &export->pieces, &(Piece){.item = item, .frame = index}, 1,
                    sizeof(Piece));
    }
}

static void paint_piece(const Image *sheet, const Piece *piece, Image *canvas) {
    Box area = piece->item->area;
    for (int64_t row = 0; row < (int64_t)area.height; row++) {
        const Colour *from = sheet->pixels + ((int64_t)area.y + row) * sheet->width + (int64_t)area.x;
        int64_t y = (int64_t)piece->item->offset.y + row;
        for (int64_t column = 0; column < (int64_t)area.width; column++) {
            int64_t x = (int64_t)piece->item->offset.x + column;
            if (x >= 0 && y >= 0 && x < canvas->width && y < canvas->height) {
                Colour *pixel = &canvas->pixels[y * canvas->width + x];
                *pixel = aseprite_blend(*pixel, from[column], piece->mode, 255);
            }
        }
    }
}

static bool paint_frame(void *context, size_t frame, Image *canvas) {
    Export *export = context;
    const Piece *pieces = export->pieces.items;
    int32_t last_layer = -1;
    for (; export->next_piece < export->pieces.count && pieces[export->next_piece].frame == frame;
         export->next_piece++) {
        const Piece *piece = &pieces[export->next_piece];
        /* Tags that overlap export a cel more than once. */
        if (piece->item->layer != last_layer) {
            paint_piece(&export->sheet, piece, canvas);
        }
        last_layer = piece->item->layer;
    }
    return true;
}

static void draw_sheet(Export *export, const MapImage *image) {
    Importer *importer = export->importer;
    double pixel_count = 0;
    for (size_t index = 0; index < export->items.count; index++) {
        pixel_count += export->items.items[index].area.width * export->items.items[index].area.height;
    }
    if (pixel_count > ASEPRITE_MOST_PIXELS_DRAWN) {
        importer_error(importer, &rule_import_limit, export->timeline->span, "split it into smaller files",
                       "the export has too many pixels in its frames and layers");
    } else if (map_image_read_pixels(importer, image, &export->sheet)) {
        if (export->timeline->sprite->transparent != NULL) {
            image_clear_colour(&export->sheet, *export->timeline->sprite->transparent);
        }
        timeline_draw_sheet(export->timeline, paint_frame, export);
        image_free(&export->sheet);
    }
}

static void use_sheet(const Export *export) {
    for (size_t index = 0; index < export->items.count; index++) {
        const ExportItem *item = &export->items.items[index];
        FrameRegion region = {importer_origin(export->importer, item->span), item->area, item->offset};
        list_append(export->importer->arena, &export->timeline->sprite->regions, &region, 1, sizeof region);
    }
}

/* Returns whether the frames need a new sheet: some are empty, or made of several items. */
static bool arrange_frames(Export *export) {
    Timeline *timeline = export->timeline;
    ExportItemList items = export->items;
    timeline->is_untagged = timeline->tags.count == 0;
    bool has_numbers = items_identify(timeline, items, export->meta);
    bool is_picking = timeline->sprite->layers.count > 0;
    if (is_picking && items.items[0].layer_name == NULL) {
        return importer_error(export->importer, &rule_import_unsupported,
                              record_span(timeline->sprite->origin, "layers"),
                              "name the .aseprite file itself, or export with Split Layers",
                              "the export has its layers merged, so none can be picked");
    }
    if (!note_durations(export)) {
        return false;
    }
    keep_exported_tags(export, has_numbers);
    bool is_layered = is_picking;
    for (size_t index = 1; index < items.count; index++) {
        is_layered |= items.items[index].layer != items.items[0].layer;
    }
    if (is_layered) {
        stack_layers(export);
    } else {
        list_frames(export);
    }
    fill_gaps(export);
    return is_layered || timeline->frames.count > items.count;
}

void timeline_read_export(Timeline *timeline, Node *root, const char *object_path) {
    Importer *importer = timeline->importer;
    Export export = {.timeline = timeline, .importer = importer, .meta = node_get(root, "meta")};
    Node *node = root->is_xml ? NULL : node_items(root, "frames");
    if (node == NULL) {
        importer_error(importer, &rule_import_wrong_file, root->span,
                       "use File > Export Sprite Sheet, with JSON Data",
                       "this is not Aseprite's JSON export: it has no frames");
        return;
    }
    timeline->needs_named_slice = importer->diagnostics->edition < EXPORT_PIVOT_EDITION;
    FileReference own_image = timeline->sprite->image;
    timeline->image = own_image.path == NULL ? load_named_image(importer, root) : NULL;
    while (node != NULL && read_item(&export, node)) {
        node = node->next;
    }
    for (node = node_items(export.meta, "frameTags"); node != NULL; node = node->next) {
        read_tag(&export, node);
    }
    for (node = node_items(export.meta, "slices"); node != NULL; node = node->next) {
        read_slice(&export, node);
    }
    bool needs_sheet = importer_succeeded(importer) && arrange_frames(&export);
    if (needs_sheet && own_image.path != NULL) {
        timeline->image = map_image_load_beside(importer, object_path, own_image.path, own_image.span);
    }
    if (!importer_succeeded(importer) || (timeline->image != NULL && !items_fit(&export, timeline->image))) {
        return;
    }
    if (needs_sheet) {
        draw_sheet(&export, timeline->image);
    } else {
        use_sheet(&export);
    }
}
