/* The timeline of an Aseprite file. */
#include <string.h>

#include "base/path.h"
#include "base/strings.h"
#include "formats/fields/record.h"
#include "trogc/import/sprite/sprite.h"

/* By its name alone, or with those of the groups around it: "body/arm". */
static bool is_named(const AsepriteDocument *document, const AsepriteLayer *layer, const char *name,
                     size_t length) {
    size_t own = strlen(layer->name);
    if (own > length || memcmp(name + length - own, layer->name, own) != 0) {
        return false;
    }
    return own == length ||
           (layer->parent >= 0 && name[length - own - 1] == '/' &&
            is_named(document, &document->layers.items[layer->parent], name, length - own - 1));
}

static void mark_layers(const Timeline *timeline, AsepriteDocument *document, const char *name) {
    Suggester suggester = {.wanted = name};
    bool found = false;
    for (size_t index = 0; index < document->layers.count; index++) {
        AsepriteLayer *layer = &document->layers.items[index];
        if (is_named(document, layer, name, strlen(name))) {
            layer->is_shown = true;
            found = true;
        }
        suggester_offer(&suggester, layer->name);
    }
    if (!found) {
        timeline_report_layer(timeline, name, suggester.best);
    }
}

/* A named layer is shown even if it is hidden. A named group shows its visible members. */
static void pick_layers(const Timeline *timeline, AsepriteDocument *document) {
    StringList names = timeline->sprite->layers;
    AsepriteLayer *layers = document->layers.items;
    for (size_t index = 0; index < document->layers.count; index++) {
        layers[index].is_shown = false;
    }
    for (size_t index = 0; index < names.count; index++) {
        mark_layers(timeline, document, names.items[index]);
    }
    for (size_t index = 0; index < document->layers.count; index++) {
        AsepriteLayer *layer = &layers[index];
        layer->is_shown |= layer->is_visible && layer->parent >= 0 && layers[layer->parent].is_shown;
    }
    for (size_t index = document->layers.count; index-- > 0;) {
        if (layers[index].is_shown && layers[index].parent >= 0) {
            layers[layers[index].parent].is_shown = true;
        }
    }
}

/* Aseprite lets a tag reach past the last frame. */
static void take_tags(Timeline *timeline, const AsepriteDocument *document) {
    int32_t last = (int32_t)document->frames.count - 1;
    for (size_t index = 0; index < document->tags.count; index++) {
        AsepriteTag tag = document->tags.items[index];
        tag.to = tag.to < last ? tag.to : last;
        if (tag.from <= tag.to) {
            list_append(timeline->importer->arena, &timeline->tags, &tag, 1, sizeof tag);
        } else {
            importer_warn(timeline->importer, &rule_import_dropped, tag.span,
                          "the tag '%s' is left out: it holds no frames", tag.name);
        }
    }
    timeline->is_untagged = timeline->tags.count == 0;
}

static void warn_of_losses(const Timeline *timeline, const AsepriteDocument *document) {
    const char *name = path_name(document->path);
    if (document->has_user_data) {
        importer_warn(timeline->importer, &rule_import_dropped, timeline->span,
                      "the user data in '%s' is left out; write what scripts need as vars", name);
    }
    if (document->has_oblong_pixels) {
        importer_warn(timeline->importer, &rule_import_changed, timeline->span,
                      "the pixels of '%s' are shown square; give the object a `scale` to stretch them", name);
    }
}

static bool paint_frame(void *document, size_t frame, Image *canvas) {
    return aseprite_draw(document, frame, canvas);
}

void timeline_read_document(Timeline *timeline, const char *path, Bytes file) {
    Importer *importer = timeline->importer;
    const Sprite *sprite = timeline->sprite;
    AsepriteDocument document = {
        .arena = importer->arena, .diagnostics = importer->diagnostics, .path = path, .span = timeline->span};
    if (sprite->image.path != NULL) {
        importer_error(importer, &rule_map_conflict, sprite->image.span, "remove `image`",
                       "the sprite takes its picture from both `aseprite` and `image`");
        return;
    }
    if (!aseprite_read(&document, file)) {
        importer_fail(importer);
        return;
    }
    if (sprite->layers.count > 0) {
        pick_layers(timeline, &document);
    }
    for (size_t index = 0; index < document.frames.count; index++) {
        timeline_add_frame(timeline, (int32_t)index, document.frames.items[index].duration);
    }
    timeline->canvas = document.size;
    timeline->slices = document.slices;
    take_tags(timeline, &document);
    warn_of_losses(timeline, &document);
    if (importer_succeeded(importer)) {
        timeline_draw_sheet(timeline, paint_frame, &document);
    }
}
