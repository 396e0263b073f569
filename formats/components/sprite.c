/* The sprite's fields, and how its frames follow from its image. */
#include <math.h>

#include "formats/components/list.h"
#include "formats/components/sheet.h"
#include "formats/fields/checks.h"

static bool check_animation(const RecordCheck *check, void *record) {
    Animation *animation = record;
    return (animation->frames.count == 0 ||
            check_durations(check, animation->origin, &animation->frames, &animation->durations));
}

static const Field animation_fields[] = {
    {FIELD(Animation, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL, .help = "For self:animate."},
    {FIELD(Animation, frames, 2, "frames", FIELD_INTEGERS), FRAME_NUMBER,
     .help = "The frames to show, in order. Required, unless an Aseprite tag of the same name gives them."},
    {FIELD(Animation, fps, 3, "fps", FIELD_NUMBER), FRAME_RATE, .help = "Frames a second."},
    {FIELD(Animation, durations, 4, "durations", FIELD_INTEGERS), MILLISECONDS,
     .help = "Milliseconds for each frame, in place of fps."},
    {FIELD(Animation, loop, 5, "loop", FIELD_BOOLEAN), .help = "Starts again after the last frame."},
    {FIELD(Animation, autoplay, 6, "autoplay", FIELD_BOOLEAN),
     .help = "Runs from the start, without a script."},
};

const RecordType animation_type = {RECORD_TYPE(Animation, "animation", animation_fields),
                                   .check = check_animation, .help = "A named run of a sprite's frames."};

static const Field region_fields[] = {
    {FIELD(FrameRegion, area, 1, "area", FIELD_BOX), .flags = FIELD_REQUIRED, IMAGE_SIDE,
     .help = "Its place in the image."},
    {FIELD(FrameRegion, offset, 2, "offset", FIELD_VECTOR), COORDINATES,
     .help = "Of the area within the frame, for a trimmed frame."},
};

static const RecordType region_type = {RECORD_TYPE(FrameRegion, "region", region_fields),
                                       .help = "A frame at a place of its own, as packed sheets have them."};

static bool check_sprite(const RecordCheck *check, void *record) {
    Sprite *sprite = record;
    if (text_find(sprite->origin, "aseprite", NULL)) {
        return true;
    }
    bool is_sound = sprite->image.path || require_key(check, &sprite_type, sprite->origin, "image");
    if (sprite->layers.count > 0 || sprite->origin_slice) {
        is_sound = require_key(check, &sprite_type, sprite->origin, "aseprite");
    }
    for (size_t index = 0; index < sprite->animations.count; index++) {
        const Animation *animation = &sprite->animations.items[index];
        if (animation->frames.count == 0) {
            is_sound = require_key(check, &animation_type, animation->origin, "frames");
        }
    }
    return is_sound;
}

static const Field sprite_fields[] = {
    {FIELD(Sprite, image, 1, "image", FIELD_FILE), .role = FILE_ROLE_IMAGE,
     .help = "A PNG, JPEG or WebP of one frame, or a sheet of them. Required without `aseprite`."},
    {FIELD(Sprite, aseprite, 2, "aseprite", FIELD_FILE), .flags = FIELD_TEXT_ONLY, .role = FILE_ROLE_ASEPRITE,
     .help = "An Aseprite file or its JSON export, which gives the image, regions and animations."},
    {FIELD(Sprite, layers, 13, "layers", FIELD_STRINGS), .flags = FIELD_TEXT_ONLY, .group = "Aseprite",
     .help = "The layers and groups to show, in place of those that are visible in Aseprite."},
    {FIELD(Sprite, origin_slice, 14, "origin_slice", FIELD_STRING), .flags = FIELD_TEXT_ONLY,
     .group = "Aseprite", .help = "The slice whose pivot is the origin."},
    {FIELD(Sprite, frame_size, 3, "frame_size", FIELD_SIZE), RANGE(1, TROG_MAX_IMAGE_SIDE), .step = 1,
     .group = "Sheet", .help = "The whole image if it is not given."},
    {FIELD(Sprite, margin, 4, "margin", FIELD_INTEGER), IMAGE_SIDE, .group = "Sheet",
     .help = "Pixels around all the frames."},
    {FIELD(Sprite, spacing, 5, "spacing", FIELD_INTEGER), IMAGE_SIDE, .group = "Sheet",
     .help = "Pixels between frames."},
    {FIELD(Sprite, frame, 6, "frame", FIELD_INTEGER), FRAME_NUMBER,
     .help = "The frame shown at first, counted from 0 along the rows."},
    {FIELD(Sprite, pivot, 7, "origin", FIELD_VECTOR), COORDINATES,
     .help = "The point of the frame that lies at the object's position."},
    TRANSPARENT_FIELD(Sprite, 8),
    {FIELD(Sprite, regions, 9, "region", FIELD_RECORDS), .record = &region_type, .group = "Sheet",
     .help = "If there are any, these are the frames."},
    {FIELD(Sprite, animations, 10, "animation", FIELD_RECORDS), .record = &animation_type,
     .help = "Its animations."},
    {FIELD(Sprite, columns, 11, "columns", FIELD_INTEGER), .flags = FIELD_INTERNAL, IMAGE_SIDE,
     .help = "Frames in a row of the sheet."},
    {FIELD(Sprite, frame_count, 12, "frame_count", FIELD_INTEGER), .flags = FIELD_INTERNAL, FRAME_NUMBER,
     .help = "Frames in all."},
};

const RecordType sprite_type = {RECORD_TYPE(Sprite, "sprite", sprite_fields), .check = check_sprite,
                                .help = "How an object looks."};

Size sprite_default_frame_size(const Sprite *sprite, Size image) {
    if (sprite->regions.count == 0) {
        return image;
    }
    Vector extent = {1, 1};
    for (size_t index = 0; index < sprite->regions.count; index++) {
        const FrameRegion *region = &sprite->regions.items[index];
        extent.x = fmax(extent.x, region->offset.x + region->area.width);
        extent.y = fmax(extent.y, region->offset.y + region->area.height);
    }
    return (Size){(int32_t)fmin(ceil(extent.x), TROG_MAX_IMAGE_SIDE),
                  (int32_t)fmin(ceil(extent.y), TROG_MAX_IMAGE_SIDE)};
}

/* The count is 0 if no frame fits. */
static void count_frames(Sprite *sprite, Size image) {
    Size grid = sprite->regions.count > 0
                    ? (Size){1, (int32_t)sprite->regions.count}
                    : sheet_grid(image, sprite->frame_size, sprite->margin, sprite->spacing);
    sprite->columns = grid.width;
    sprite->frame_count = grid.width * grid.height;
}

static void resolve(const Resolution *resolution, void *record) {
    Sprite *sprite = record;
    Size whole = resolution_image_size(resolution, sprite->image, sprite->transparent);
    for (size_t index = 0; index < sprite->regions.count; index++) {
        FrameRegion *region = &sprite->regions.items[index];
        Box *area = &region->area;
        resolve_area(resolution, &area, region->origin, sprite->image, sprite->transparent);
    }
    bool is_misread = resolution_lost_key(resolution, "frame_size");
    if (sprite->frame_size.width == 0 && sprite->frame_size.height == 0 && !is_misread) {
        sprite->frame_size = sprite_default_frame_size(sprite, whole);
    }
    Sheet sheet = {sprite->origin, "frame_size",       "frame",        sprite->image,
                   whole,          sprite->frame_size, sprite->margin, sprite->spacing};
    count_frames(sprite, whole);
    if (sprite->frame_count == 0) {
        sheet_report_no_fit(resolution, &sheet);
    }
    sheet_check_number(resolution, &sheet, sprite->frame, sprite->frame_count,
                       record_span(sprite->origin, "frame"));
    for (size_t index = 0; index < sprite->animations.count; index++) {
        const Animation *animation = &sprite->animations.items[index];
        sheet_check_frames(resolution, &sheet, animation->origin, animation->frames, sprite->frame_count);
    }
}

static const char *fault(const void *record) {
    const Sprite *sprite = record;
    bool has_frames = sprite->regions.count > 0 ? (size_t)sprite->frame_count == sprite->regions.count
                                                : sprite->columns > 0 && sprite->frame_size.width > 0 &&
                                                      sprite->frame_size.height > 0;
    if (!has_frames || sprite->frame >= sprite->frame_count) {
        return "has a sprite whose frames do not add up";
    }
    for (size_t index = 0; index < sprite->animations.count; index++) {
        const Animation *animation = &sprite->animations.items[index];
        if (!frames_exist(animation->frames, sprite->frame_count)) {
            return "has an animation with a frame that its sprite lacks";
        }
    }
    return NULL;
}

static bool needs(const void *record, ImageVisitor *visit, void *context) {
    const Sprite *sprite = record;
    for (size_t index = 0; index < sprite->regions.count; index++) {
        if (!visit(context, sprite->image, sprite->transparent, sprite->regions.items[index].area)) {
            return false;
        }
    }
    return sprite->regions.count > 0 || visit(context, sprite->image, sprite->transparent,
                                              sheet_area(sprite->frame_size, sprite->margin, sprite->spacing,
                                                         sprite->columns, sprite->frame_count));
}

const ComponentType sprite_component = {&sprite_type, .resolve = resolve, .fault = fault, .needs = needs};
