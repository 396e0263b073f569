/* A sprite's frames and animations from Aseprite's JSON export, in its hash or array form. */
#include "trogc/import/aseprite/sheet.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "formats/fields/record.h"
#include "trogc/import/common/images.h"
#include "trogc/import/common/names.h"
#include "trogc/import/convert/convert.h"

#define LONGEST_FRAME_MS 65535
#define MOST_REPEATS 65535
#define MOST_ANIMATION_FRAMES 65536

typedef struct {
    Importer *importer;
    Sprite *sprite;
    IntegerList durations; /* of each frame */
    size_t own_animation_count;
} SheetReader;

static bool push_integer(Arena *arena, IntegerList *list, int32_t value) {
    int32_t *added = LIST_PUSH(arena, list);
    if (added != NULL) {
        *added = value;
    }
    return added != NULL;
}

static Box read_box(Importer *importer, Node *node) {
    Box box;
    box.x = node_required_integer(importer, node, "x", 0, TROG_MAX_IMAGE_SIDE);
    box.y = node_required_integer(importer, node, "y", 0, TROG_MAX_IMAGE_SIDE);
    box.width = node_required_integer(importer, node, "w", 1, TROG_MAX_IMAGE_SIDE);
    box.height = node_required_integer(importer, node, "h", 1, TROG_MAX_IMAGE_SIDE);
    return box;
}

static bool read_frame(SheetReader *reader, Node *node, const MapImage *image, Size *largest) {
    Importer *importer = reader->importer;
    Node *area = node_get(node, "frame");
    if (area == NULL) {
        return importer_error(importer, &rule_import_invalid, node->span, NULL, "'frame' is missing");
    }
    if (node_flag(importer, node, "rotated", false)) {
        return importer_error(importer, &rule_import_unsupported, node_span(node, "rotated"),
                              "export the sheet without rotation", "a rotated frame cannot be shown");
    }
    FrameRegion *region = LIST_PUSH(importer->arena, &reader->sprite->regions);
    if (region == NULL) {
        return false;
    }
    region->origin = importer_origin(importer, area->span);
    region->area = read_box(importer, area);
    region->offset = node_vector(importer, node_get(node, "spriteSourceSize"), "x", "y", 0);
    if (image != NULL && !map_area_fits(region->area, image)) {
        return importer_error(importer, &rule_import_invalid, area->span,
                              "export the sheet and its JSON again",
                              "frame %zu reaches outside the image, which is %d by %d",
                              reader->sprite->regions.count - 1, image->size.width, image->size.height);
    }
    Node *whole = node_get(node, "sourceSize");
    int64_t width = node_integer(importer, whole, "w", 1, TROG_MAX_IMAGE_SIDE, (int64_t)region->area.width);
    int64_t height = node_integer(importer, whole, "h", 1, TROG_MAX_IMAGE_SIDE, (int64_t)region->area.height);
    largest->width = width > largest->width ? (int32_t)width : largest->width;
    largest->height = height > largest->height ? (int32_t)height : largest->height;
    return push_integer(importer->arena, &reader->durations,
                        (int32_t)node_integer(importer, node, "duration", 1, LONGEST_FRAME_MS, 100));
}

/* The object file's animation of this name, or else a new one. NULL if the object file's lists its frames. */
static Animation *animation_to_fill(SheetReader *reader, const char *name, Span span, bool loops) {
    for (size_t index = 0; index < reader->own_animation_count; index++) {
        Animation *own = &reader->sprite->animations.items[index];
        if (string_equal(own->name, name)) {
            bool says_loop = own->origin != NULL && text_find(own->origin, "loop", NULL) != NULL;
            own->loop = says_loop || own->frames.count > 0 ? own->loop : loops;
            return own->frames.count == 0 ? own : NULL;
        }
    }
    Animation *animation = LIST_PUSH(reader->importer->arena, &reader->sprite->animations);
    if (animation != NULL) {
        *animation = (Animation){
            .origin = importer_origin(reader->importer, span), .name = name, .fps = 10, .loop = loops};
    }
    return animation;
}

typedef struct {
    int32_t from;
    int32_t to;
    bool bounces;
    int32_t repeats; /* 0: for ever. Each way of a ping-pong counts as one. */
} Playback;

static void list_frames(SheetReader *reader, Playback playback, Animation *animation, Span span) {
    Importer *importer = reader->importer;
    int32_t step = playback.to >= playback.from ? 1 : -1;
    int32_t length = (playback.to - playback.from) * step + 1;
    bool bounces = playback.bounces && length > 1;
    int32_t period = bounces ? 2 * (length - 1) : length;
    int64_t count = playback.repeats == 0 ? period
                    : bounces             ? (int64_t)playback.repeats * (length - 1) + 1
                                          : (int64_t)playback.repeats * length;
    if (count > MOST_ANIMATION_FRAMES) {
        importer_error(importer, &rule_import_limit, span, "let it repeat without end",
                       "the animation has more than %d frames", MOST_ANIMATION_FRAMES);
        return;
    }
    bool has_own_speed = animation->durations.count > 0 || text_find(animation->origin, "fps", NULL) != NULL;
    for (int32_t place = 0; place < count && importer_going(importer); place++) {
        int32_t phase = place % period;
        int32_t frame = playback.from + step * (phase < length ? phase : period - phase);
        push_integer(importer->arena, &animation->frames, frame);
        if (!has_own_speed) {
            push_integer(importer->arena, &animation->durations, reader->durations.items[frame]);
        }
    }
}

static void add_animation(SheetReader *reader, const char *name, Playback playback, Span span) {
    Animation *animation = name != NULL ? animation_to_fill(reader, name, span, playback.repeats == 0) : NULL;
    if (animation != NULL && animation->origin != NULL) {
        list_frames(reader, playback, animation, span);
    }
}

static void read_tag(SheetReader *reader, Node *tag, StringMap *names) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse", NULL};
    Importer *importer = reader->importer;
    int32_t last = (int32_t)reader->durations.count - 1;
    int32_t from = node_required_integer(importer, tag, "from", 0, last);
    int32_t to = node_required_integer(importer, tag, "to", from, last);
    int direction = node_choice(importer, tag, "direction", directions);
    bool backwards = direction % 2 == 1;
    Playback playback = {backwards ? to : from, backwards ? from : to, direction >= 2,
                         (int32_t)node_integer(importer, tag, "repeat", 0, MOST_REPEATS, 0)};
    const char *written = node_text(importer, tag, "name", "");
    const char *name = claim_name(importer->arena, names, clean_name(importer->arena, written, "unnamed"));
    if (name != NULL && !string_equal(name, written)) {
        importer_warn(importer, &rule_import_changed, node_span(tag, "name"),
                      "the tag '%s' becomes the animation '%s', because each needs a name of its own",
                      written, name);
    }
    add_animation(reader, name, playback, tag->span);
}

static void read_animations(SheetReader *reader, Node *root) {
    StringMap names = {0};
    Node *tag = node_items(node_get(root, "meta"), "frameTags");
    if (tag == NULL && reader->durations.count > 1) {
        add_animation(reader, "all", (Playback){.to = (int32_t)reader->durations.count - 1}, root->span);
    }
    for (; tag != NULL && importer_going(reader->importer); tag = tag->next) {
        read_tag(reader, tag, &names);
    }
    for (size_t index = 0; index < reader->own_animation_count; index++) {
        const Animation *own = &reader->sprite->animations.items[index];
        if (own->frames.count == 0) {
            importer_error(reader->importer, &rule_import_invalid, text_label_span(own->origin),
                           "give it `frames`, or the name of a tag", "the export has no tag '%s'", own->name);
        }
    }
}

/* NULL if the object file names the image itself. */
static const MapImage *read_image(Importer *importer, Node *root, const char *object_path, Sprite *sprite) {
    if (sprite->image.path != NULL) {
        return NULL;
    }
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
    const MapImage *image = map_image_load(importer, written, span);
    if (image != NULL && image->path == NULL) {
        importer_error(importer, &rule_import_unsupported, span, "export the sheet as a PNG",
                       "the sheet is not a PNG");
    } else if (image != NULL) {
        sprite->image = (FileReference){path_from_file(importer, object_path, image->path), span};
    }
    return image;
}

void aseprite_read_sheet(Importer *importer, Node *root, const char *object_path, Sprite *sprite) {
    Node *frame = root->is_xml ? NULL : node_items(root, "frames");
    if (frame == NULL) {
        importer_error(importer, &rule_import_wrong_file, root->span,
                       "use File > Export Sprite Sheet, with JSON Data",
                       "this is not Aseprite's JSON export: it has no frames");
        return;
    }
    const MapImage *image = read_image(importer, root, object_path, sprite);
    SheetReader reader = {
        .importer = importer, .sprite = sprite, .own_animation_count = sprite->animations.count};
    const Animation *own = sprite->animations.items;
    sprite->animations.items = NULL;
    sprite->animations.count = 0;
    list_append(importer->arena, &sprite->animations, own, reader.own_animation_count, sizeof *own);
    reader.own_animation_count = sprite->animations.count;
    Size largest = {0, 0};
    for (; frame != NULL; frame = frame->next) {
        if (!read_frame(&reader, frame, image, &largest)) {
            return;
        }
    }
    if (sprite->frame_size.width == 0) {
        sprite->frame_size = largest;
    }
    read_animations(&reader, root);
}
