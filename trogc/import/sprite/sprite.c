/* A sprite's animations and origin, from its timeline. */
#include "trogc/import/sprite/sprite.h"

#include <assert.h>
#include <math.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/fields/record.h"
#include "trogc/import/common/images.h"
#include "trogc/import/common/names.h"

#define MOST_ANIMATION_FRAMES 65536

typedef struct {
    Timeline *timeline;
    int32_t *frame_of; /* the sprite's frame, by Aseprite's number */
    size_t own_count;  /* the animations that the object file has */
} Animator;

void timeline_add_frame(Timeline *timeline, int32_t number, int32_t duration) {
    assert(number >= 0 && number < MOST_TIMELINE_FRAMES);
    list_append(timeline->importer->arena, &timeline->frames, &(TimelineFrame){number, duration}, 1,
                sizeof(TimelineFrame));
}

static void report_unknown(const Timeline *timeline, const char *key, const char *kind, const char *name,
                           const char *suggestion) {
    Report report = {.rule = &rule_import_invalid,
                     .span = record_span(timeline->sprite->origin, key),
                     .suggestion = suggestion};
    diagnose_report(timeline->importer->diagnostics, &report, "'%s' has no %s named '%s'",
                    path_name(timeline->sprite->aseprite.path), kind, name);
    importer_fail(timeline->importer);
}

void timeline_report_layer(const Timeline *timeline, const char *name, const char *suggestion) {
    report_unknown(timeline, "layers", "layer", name, suggestion);
}

/* The object file's animation of the tag's name, or else a new one. NULL if that lists its own frames. */
static Animation *animation_to_fill(const Animator *animator, const AsepriteTag *tag) {
    Importer *importer = animator->timeline->importer;
    Sprite *sprite = animator->timeline->sprite;
    for (size_t index = 0; index < animator->own_count; index++) {
        Animation *own = &sprite->animations.items[index];
        if (string_equal(own->name, tag->name)) {
            bool says_loop = own->origin != NULL && text_find(own->origin, "loop", NULL) != NULL;
            own->loop = says_loop || own->frames.count > 0 ? own->loop : tag->repeats == 0;
            return own->frames.count == 0 ? own : NULL;
        }
    }
    Animation *animation = LIST_PUSH(importer->arena, &sprite->animations);
    if (animation != NULL) {
        *animation = (Animation){.origin = importer_origin(importer, tag->span),
                                 .name = tag->name,
                                 .fps = 10,
                                 .loop = tag->repeats == 0};
    }
    return animation;
}

static void add_animation(const Animator *animator, const AsepriteTag *tag) {
    Importer *importer = animator->timeline->importer;
    Animation *animation = tag->name != NULL ? animation_to_fill(animator, tag) : NULL;
    if (animation == NULL || animation->origin == NULL) {
        return;
    }
    int32_t length = tag->to - tag->from + 1;
    bool bounces = tag->bounces && length > 1;
    int32_t period = bounces ? 2 * (length - 1) : length;
    int64_t count = tag->repeats == 0 ? period
                    : bounces         ? (int64_t)tag->repeats * (length - 1) + 1
                                      : (int64_t)tag->repeats * length;
    if (count > MOST_ANIMATION_FRAMES) {
        importer_error(importer, &rule_import_limit, tag->span, "let it repeat without end",
                       "the animation '%s' has more than %d frames", tag->name, MOST_ANIMATION_FRAMES);
        return;
    }
    bool has_own_speed = animation->durations.count > 0 || text_find(animation->origin, "fps", NULL) != NULL;
    for (int32_t place = 0; place < count && importer_going(importer); place++) {
        int32_t phase = place % period < length ? place % period : period - place % period;
        int32_t frame = animator->frame_of[tag->backwards ? tag->to - phase : tag->from + phase];
        list_append(importer->arena, &animation->frames, &frame, 1, sizeof frame);
        if (!has_own_speed) {
            list_append(importer->arena, &animation->durations,
                        &animator->timeline->frames.items[frame].duration, 1, sizeof(int32_t));
        }
    }
}

static void add_tags(const Animator *animator) {
    Importer *importer = animator->timeline->importer;
    StringMap names = {0};
    for (size_t index = 0; index < animator->timeline->tags.count && importer_going(importer); index++) {
        AsepriteTag tag = animator->timeline->tags.items[index];
        const char *written = tag.name;
        tag.name = claim_name(importer->arena, &names, clean_name(importer->arena, written, "unnamed"));
        if (tag.name != NULL && !string_equal(tag.name, written)) {
            importer_warn(importer, &rule_import_changed, tag.span,
                          "the tag '%s' becomes the animation '%s', because each needs a name of its own",
                          written, tag.name);
        }
        add_animation(animator, &tag);
    }
}

static void add_animations(Timeline *timeline) {
    Importer *importer = timeline->importer;
    Sprite *sprite = timeline->sprite;
    AsepriteTag all = {.name = "all", .from = MOST_TIMELINE_FRAMES, .span = timeline->span};
    for (size_t index = 0; index < timeline->frames.count; index++) {
        int32_t number = timeline->frames.items[index].number;
        all.from = number < all.from ? number : all.from;
        all.to = number > all.to ? number : all.to;
    }
    Animator animator = {timeline, arena_allocate(importer->arena, (size_t)all.to + 1, sizeof(int32_t)),
                         sprite->animations.count};
    const Animation *own = sprite->animations.items;
    sprite->animations.items = NULL;
    sprite->animations.count = 0;
    list_append(importer->arena, &sprite->animations, own, animator.own_count, sizeof *own);
    if (importer->arena->failed) {
        return;
    }
    for (size_t index = timeline->frames.count; index-- > 0;) {
        animator.frame_of[timeline->frames.items[index].number] = (int32_t)index;
    }
    if (timeline->is_untagged && all.to > all.from) {
        add_animation(&animator, &all);
    }
    add_tags(&animator);
    for (size_t index = 0; index < animator.own_count; index++) {
        own = &sprite->animations.items[index];
        if (own->frames.count == 0) {
            importer_error(importer, &rule_import_invalid, text_label_span(own->origin),
                           "give it `frames`, or the name of a tag", "'%s' has no tag '%s'",
                           path_name(sprite->aseprite.path), own->name);
        }
    }
}

/* The one that the sprite names, or else the first with a pivot. NULL if there is none. */
static const AsepriteSlice *origin_slice(const Timeline *timeline) {
    const char *wanted = timeline->sprite->origin_slice;
    Suggester suggester = {.wanted = wanted != NULL ? wanted : ""};
    for (size_t index = 0; index < timeline->slices.count; index++) {
        const AsepriteSlice *slice = &timeline->slices.items[index];
        if (slice->pivots.count > 0) {
            if (wanted == NULL || string_equal(slice->name, wanted)) {
                return slice;
            }
            suggester_offer(&suggester, slice->name);
        }
    }
    if (wanted != NULL) {
        report_unknown(timeline, "origin_slice", "slice with a pivot", wanted, suggester.best);
    }
    return NULL;
}

/* The keys are in the order of their frames, and the first also serves before its own. */
static Vector pivot_at(const AsepriteSlice *slice, int32_t number) {
    size_t low = 0;
    size_t high = slice->pivots.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(slice->pivots.items[middle].frame <= number ? &low : &high) = middle;
    }
    return slice->pivots.items[low].pivot;
}

/* A sprite has one origin, so where the pivot moves, the picture moves the other way. */
static void follow_pivot(Timeline *timeline, const AsepriteSlice *slice) {
    Sprite *sprite = timeline->sprite;
    assert(sprite->regions.count == timeline->frames.count || timeline->only_measures);
    sprite->pivot = pivot_at(slice, timeline->frames.items[0].number);
    for (size_t index = 0; index < sprite->regions.count; index++) {
        Vector pivot = pivot_at(slice, timeline->frames.items[index].number);
        if (fmax(fabs(pivot.x), fabs(pivot.y)) > TROG_MAX_IMAGE_SIDE) {
            importer_error(timeline->importer, &rule_import_invalid, slice->span, "move it in Aseprite",
                           "the pivot of the slice '%s' is more than %d pixels from the canvas's corner",
                           slice->name, TROG_MAX_IMAGE_SIDE);
            return;
        }
        sprite->regions.items[index].offset.x += sprite->pivot.x - pivot.x;
        sprite->regions.items[index].offset.y += sprite->pivot.y - pivot.y;
    }
}

static void take_origin(Timeline *timeline) {
    const Sprite *sprite = timeline->sprite;
    if (text_find(sprite->origin, "origin", NULL) != NULL) {
        if (sprite->origin_slice != NULL) {
            importer_error(timeline->importer, &rule_map_conflict,
                           record_span(sprite->origin, "origin_slice"), "remove one of them",
                           "the sprite has both `origin` and `origin_slice`");
        }
        return;
    }
    if (timeline->needs_named_slice && sprite->origin_slice == NULL) {
        return;
    }
    const AsepriteSlice *used = origin_slice(timeline);
    if (used != NULL) {
        follow_pivot(timeline, used);
    }
    for (size_t index = 0; index < timeline->slices.count && sprite->origin_slice == NULL; index++) {
        const AsepriteSlice *slice = &timeline->slices.items[index];
        if (slice != used) {
            importer_warn(timeline->importer, &rule_import_dropped, slice->span,
                          "the slice '%s' is left out: only one slice's pivot is used, as the origin. State "
                          "`origin` or `origin_slice` if that is as meant",
                          slice->name);
        }
    }
}

static void read_timeline(Timeline *timeline, const char *path, const char *object_path) {
    Importer *importer = timeline->importer;
    Buffer file = {0};
    if (!source_read_bytes(path, TROG_MAX_MEDIA_BYTES, timeline->span, &file, importer->diagnostics)) {
        importer_fail(importer);
    } else if (aseprite_is_document(buffer_bytes(&file))) {
        importer_add_input(importer, path);
        timeline_read_document(timeline, path, buffer_bytes(&file));
    } else if (path_has_extension(path, "aseprite") || path_has_extension(path, "ase")) {
        importer_error(importer, &rule_import_wrong_file, timeline->span, "save it again from Aseprite",
                       "'%s' is not an Aseprite file", path_name(path));
    } else {
        Node *root = node_load(importer, path, timeline->span);
        if (root != NULL) {
            timeline_read_export(timeline, root, object_path);
        }
    }
    buffer_free(&file);
}

static const MapImage *complete_sprite(Importer *importer, const char *object_path, Sprite *sprite,
                                       bool only_measures) {
    Timeline timeline = {.importer = importer,
                         .sprite = sprite,
                         .span = sprite->aseprite.span,
                         .only_measures = only_measures};
    if (sprite->regions.count > 0) {
        importer_error(importer, &rule_map_conflict, timeline.span, "remove the regions",
                       "the sprite takes its frames from both `aseprite` and `region`");
        return NULL;
    }
    const char *path = importer_find_beside(importer, object_path, sprite->aseprite.path, timeline.span);
    if (path != NULL) {
        read_timeline(&timeline, path, object_path);
    }
    if (!importer_succeeded(importer)) {
        return NULL;
    }
    if (sprite->frame_size.width == 0) {
        sprite->frame_size = timeline.canvas;
    }
    add_animations(&timeline);
    take_origin(&timeline);
    return timeline.image;
}

const MapImage *sprite_read_aseprite(Importer *importer, const char *object_path, Sprite *sprite) {
    return complete_sprite(importer, object_path, sprite, false);
}

Sprite sprite_measure(Importer *importer, const Sprite *sprite) {
    DiagnosticSink silence = {0};
    Diagnostics scope = {.sink = &silence, .code = CODE_A2, .edition = importer->diagnostics->edition};
    Importer quiet;
    importer_begin(&quiet, importer->arena, true, &scope);
    Sprite measured = *sprite;
    FileReference file = sprite->aseprite.path != NULL ? sprite->aseprite : sprite->image;
    if (sprite->aseprite.path != NULL) {
        complete_sprite(&quiet, file.span.file->path, &measured, true);
    } else if (sprite->frame_size.width == 0 && file.path != NULL) {
        const MapImage *image = map_image_load(&quiet, file.path, file.span);
        measured.frame_size = image != NULL ? sprite_default_frame_size(sprite, image->size) : (Size){0, 0};
    }
    /* If the file is missing, a build must notice when it appears. */
    if (quiet.inputs.count == 0 && !importer_succeeded(&quiet)) {
        importer_add_input(
            importer,
            os_absolute_path(importer->arena, path_beside(importer->arena, file.span.file->path, file.path)));
    }
    list_append(importer->arena, &importer->inputs, quiet.inputs.items, quiet.inputs.count,
                sizeof *quiet.inputs.items);
    if (silence.system_refused) {
        importer_error(importer, &rule_system_refused, file.span, NULL, "cannot read '%s'", file.path);
    }
    return measured;
}
