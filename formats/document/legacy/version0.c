/* The step from version 0, the original engine's binary object, to the lines of version 1.
 * docs/manual/upgrading.md has the layout. What version 1 had no key for travels in lines that only this step
 * can make. */
#include <math.h>
#include <string.h>

#include "base/encodings.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "base/vector.h"
#include "formats/document/legacy/steps.h"
#include "formats/fields/values.h"
#include "formats/rules/upgrade.h"
#include "formats/text/source.h"

#define FRAME_SLOTS 64
#define CORNERS 4
#define TEXTURE_PNG 1
#define LAST_TEXTURE_TYPE 3
#define AUDIO_MIDI 2
#define IMAGE_HEADER_BYTES 26

typedef struct {
    bool has_texture;
    bool animated;
    bool changeable;
    bool uses_dialog;
    bool uses_scripts;
    int32_t scene_id;
    Bytes texture;
    int32_t texture_type;
    Bytes audio;
    float audio_position[3];
    float audio_velocity[3];
    int32_t audio_type;
    bool loop;
    bool play;
    bool ambient;
    Bytes frame_names[FRAME_SLOTS];
    Bounds frames[FRAME_SLOTS];
    Bytes animation_name;
    int32_t frame_count;
    Bytes name;
    Bounds shown; /* texture coordinates */
    Bounds quad;  /* world units */
    float rotate_angle;
    float rotation[3];
    float position[3];
    Bounds box;
} OldObject;

static bool read_flag(Cursor *cursor) {
    uint8_t byte = cursor_read_u8(cursor);
    cursor->failed = cursor->failed || byte > 1;
    return byte == 1;
}

static int32_t read_integer(Cursor *cursor) {
    return (int32_t)cursor_read_u32(cursor);
}

static Bytes read_string(Cursor *cursor) {
    return cursor_read_bytes(cursor, cursor_read_u32(cursor));
}

static void read_floats(Cursor *cursor, float *values, size_t count) {
    for (size_t index = 0; index < count; index++) {
        uint32_t bits = cursor_read_u32(cursor);
        memcpy(&values[index], &bits, sizeof bits);
    }
}

static Bounds extent_of(const float *x, const float *y, size_t stride) {
    Bounds extent = {x[0], y[0], x[0], y[0]};
    for (size_t at = stride; at < CORNERS * stride; at += stride) {
        extent = (Bounds){fmin(extent.left, x[at]), fmin(extent.top, y[at]), fmax(extent.right, x[at]),
                          fmax(extent.bottom, y[at])};
    }
    return extent;
}

static void read_animation(Cursor *cursor, OldObject *object) {
    for (size_t index = 0; index < FRAME_SLOTS; index++) {
        float corners[2 * CORNERS];
        object->frame_names[index] = read_string(cursor);
        read_floats(cursor, corners, COUNT_OF(corners));
        object->frames[index] = extent_of(corners, corners + CORNERS, 1);
    }
    object->animation_name = read_string(cursor);
    object->frame_count = read_integer(cursor);
}

static void read_sprite(Cursor *cursor, OldObject *object) {
    float values[13];
    object->name = read_string(cursor);
    read_floats(cursor, values, 9);
    object->shown = extent_of(values, values + 1, 2);
    read_floats(cursor, values, 13);
    object->quad = extent_of(values, values + 1, 3);
    /* The animation count and four flags, then the move unit: the state of the editor that saved it. */
    cursor_read_bytes(cursor, 4 + 4 + 4);
    read_floats(cursor, &object->rotate_angle, 1);
    cursor_read_bytes(cursor, 4 + 4); /* the rotate unit and the spawn count */
    for (size_t axis = 0; axis < 3; axis++) {
        read_floats(cursor, &object->rotation[axis], 1);
        read_floats(cursor, &object->position[axis], 1);
    }
    read_floats(cursor, values, 5);
    object->box = (Bounds){values[0], values[1], values[2], values[3]};
}

static bool parse(Bytes bytes, OldObject *object) {
    Cursor *cursor = &(Cursor){.bytes = bytes};
    *object = (OldObject){0};
    object->has_texture = read_flag(cursor);
    object->animated = read_flag(cursor);
    object->changeable = read_flag(cursor);
    object->uses_dialog = read_flag(cursor);
    object->uses_scripts = read_flag(cursor);
    object->scene_id = read_integer(cursor);
    if (object->has_texture) {
        object->texture = read_string(cursor);
        object->texture_type = read_integer(cursor);
    }
    object->audio = read_string(cursor);
    read_floats(cursor, object->audio_position, 3);
    read_floats(cursor, object->audio_velocity, 3);
    /* Without a sound these are whatever the memory held. */
    object->audio_type = read_integer(cursor);
    object->loop = cursor_read_u8(cursor) != 0;
    object->play = cursor_read_u8(cursor) != 0;
    object->ambient = cursor_read_u8(cursor) != 0;
    if (object->animated) {
        read_animation(cursor, object);
    }
    read_sprite(cursor, object);
    return !cursor->failed && cursor_left(cursor) == 0 && object->frame_count >= 0 &&
           object->frame_count <= FRAME_SLOTS && object->texture_type >= 0 &&
           object->texture_type <= LAST_TEXTURE_TYPE;
}

bool legacy_is_version0(Bytes bytes) {
    OldObject object;
    return bytes.size > 0 && bytes.data[0] <= 1 && parse(bytes, &object);
}

/* Windows-1252, up to the NUL that a C string may have left. */
static const char *decode_text(Arena *arena, Bytes bytes) {
    Buffer text = {0};
    utf8_from_cp1252(&text, bytes);
    const char *kept = arena_string(arena, buffer_text(&text));
    if (!buffer_check(&text, &(Diagnostics){.sink = arena->sink})) {
        arena->failed = true;
    }
    buffer_free(&text);
    return kept ? kept : "";
}

static void add_line(OldFile *file, const char *key, const char *value, bool is_known) {
    Span whole = {.file = file->source};
    if (key && value) {
        LIST_ADD(file->arena, &file->lines, (FlatLine){key, value, whole, whole, .is_known = is_known});
    }
}

static void carry(OldFile *file, const char *key, const char *value) {
    add_line(file, key, value, true);
}

static void leave_behind(OldFile *file, const char *key, const char *value) {
    add_line(file, key, value, false);
}

static NumberText short_number(double value) {
    return isfinite(value) ? number_format(round(value * 1e6) / 1e6) : (NumberText){"?"};
}

static void leave_triple(OldFile *file, const char *key, const float *values) {
    if (values[0] != 0 || values[1] != 0 || values[2] != 0) {
        leave_behind(file, key,
                     arena_format(file->arena, "%s,%s,%s", short_number(values[0]).text,
                                  short_number(values[1]).text, short_number(values[2]).text));
    }
}

static const char *box_text(OldFile *file, Box box) {
    return arena_format(file->arena, "%s,%s,%s,%s", short_number(box.x).text, short_number(box.y).text,
                        short_number(box.width).text, short_number(box.height).text);
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* From the header of a PNG, BMP or TGA. */
static bool read_image_size(OldFile *file, const char *written, Size *size) {
    const char *path = old_path_on_disk(file, written);
    uint8_t header[IMAGE_HEADER_BYTES] = {0};
    OsFile image = {-1};
    OsFileInfo info;
    int error = path ? os_open_for_reading(path, &image, &info) : 0;
    error = error || !path ? error : os_read_at(image, 0, header, sizeof header);
    os_close(&image);
    Cursor cursor = {.bytes = {header, sizeof header}};
    int64_t width = big_endian(header + 16);
    int64_t height = big_endian(header + 20);
    if (!memcmp(header, "BM", 2)) {
        cursor.position = 18;
        width = read_integer(&cursor);
        height = read_integer(&cursor);
        height = height < 0 ? -height : height;
    } else if (memcmp(header, "\x89PNG", 4) != 0) {
        cursor.position = 12;
        width = header[1] <= 1 ? cursor_read_u16(&cursor) : 0;
        height = cursor_read_u16(&cursor);
    }
    if (error || width < 1 || height < 1 || width > TROG_MAX_IMAGE_SIDE || height > TROG_MAX_IMAGE_SIDE) {
        Report report = {
            .rule = &rule_upgrade_needs_image,
            .path = file->source->path,
            .hint = "old paths start at the project's folder, or at the file's own if no TPF is above it"};
        return path && diagnose_report(file->diagnostics, &report,
                                       "the frames need the size of the image '%s', which is %s", written,
                                       os_exists(path) ? "unreadable" : "missing");
    }
    *size = (Size){(int32_t)width, (int32_t)height};
    return true;
}

static bool to_pixels(Bounds extent, Size image, Box *box) {
    double left = round(extent.left * image.width);
    double top = round(extent.top * image.height);
    double right = round(extent.right * image.width);
    double bottom = round(extent.bottom * image.height);
    *box = (Box){left + 0.0, top + 0.0, right - left, bottom - top};
    return left >= 0 && top >= 0 && right > left && bottom > top && right <= image.width &&
           bottom <= image.height;
}

/* Frames on a regular grid get their numbers in it, and others become regions. The last frame is the one
 * shown at rest. */
static void carry_frames(OldFile *file, const OldObject *object, Size image, const Box *frames,
                         size_t count) {
    bool on_grid = true;
    for (size_t index = 0; index < count; index++) {
        Box frame = frames[index];
        on_grid = on_grid && frame.width == frames[0].width && frame.height == frames[0].height &&
                  fmod(frame.x, frame.width) == 0 && fmod(frame.y, frame.height) == 0;
    }
    int columns = (int)(image.width / frames[0].width);
    carry(file, "Frame_Size",
          arena_format(file->arena, "%dX%d", (int)frames[0].width, (int)frames[0].height));
    const char *numbers = "";
    for (size_t index = 0; index < count && numbers; index++) {
        int number = on_grid ? (int)(frames[index].y / frames[0].height) * columns +
                                   (int)(frames[index].x / frames[0].width)
                             : (int)index;
        if (!on_grid) {
            carry(file, arena_format(file->arena, "Region%zu", index + 1), box_text(file, frames[index]));
        }
        if (index + 1 < count) {
            numbers = arena_format(file->arena, "%s %d", numbers, number);
        } else if (number != 0) {
            carry(file, "Frame", arena_format(file->arena, "%d", number));
        }
    }
    if (count > 1) {
        const char *name = decode_text(file->arena, object->animation_name);
        carry(file, "Animation_Name", name[0] ? name : "default");
        carry(file, "Animation_Frames", numbers);
    }
}

/* World units depended on the window, but the box can be measured against the quad that showed the frame. */
static void carry_box(OldFile *file, const OldObject *object, Box frame) {
    Bounds box = object->box;
    Bounds quad = object->quad;
    if (!(box.right > box.left && box.bottom > box.top)) {
        return;
    }
    double width = quad.right - quad.left;
    double height = quad.bottom - quad.top;
    Bounds part = {(box.left - quad.left) / width, (box.top - quad.top) / height,
                   (box.right - quad.left) / width, (box.bottom - quad.top) / height};
    Box pixels;
    if (to_pixels(part, (Size){(int32_t)frame.width, (int32_t)frame.height}, &pixels)) {
        carry(file, "Collider", box_text(file, pixels));
    } else {
        leave_behind(file, "Box_In_World_Units",
                     box_text(file, (Box){box.left, box.top, box.right - box.left, box.bottom - box.top}));
    }
}

static bool carry_texture(OldFile *file, const OldObject *object, const char *path) {
    Size image = {0};
    Box frames[FRAME_SLOTS + 1];
    size_t count = (size_t)object->frame_count;
    if (!read_image_size(file, path, &image)) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        if (!to_pixels(object->frames[index], image, &frames[index])) {
            return diagnose_file(file->diagnostics, &rule_corrupt_old_file, file->source->path,
                                 "frame %zu of the animation is empty or outside the image", index);
        }
        if (object->frame_names[index].size > 0) {
            leave_behind(file, arena_format(file->arena, "Frame%zu_Name", index),
                         decode_text(file->arena, object->frame_names[index]));
        }
    }
    /* An animation hides the sprite's own coordinates, which may then be the whole sheet. */
    bool is_shown = to_pixels(object->shown, image, &frames[count]);
    if (count > 0 &&
        (!is_shown || frames[count].width != frames[0].width || frames[count].height != frames[0].height)) {
        frames[count] = frames[0];
    } else if (!is_shown) {
        frames[0] = (Box){0, 0, image.width, image.height};
    }
    if (object->texture_type != TEXTURE_PNG) {
        static const char *const types[] = {"BMP (save the image as a PNG)", "PNG",
                                            "TGA (save the image as a PNG)", "framebuffer"};
        leave_behind(file, "Texture_Type", types[object->texture_type]);
    }
    carry(file, "Texture", path);
    carry_frames(file, object, image, frames, count + 1);
    carry_box(file, object, frames[0]);
    return true;
}

static void carry_audio(OldFile *file, const OldObject *object, const char *path) {
    leave_triple(file, "Sound_Position", object->audio_position);
    leave_triple(file, "Sound_Velocity", object->audio_velocity);
    if (!object->ambient) {
        leave_behind(file, "Sound_Ambient", "0 (give the sound a radius to hear it by distance)");
    }
    if (object->audio_type == AUDIO_MIDI) {
        leave_behind(file, "Sound_Type", "MIDI (record it as WAV or Ogg)");
    }
    carry(file, "Sound", path);
    carry(file, "Sound_Loop", object->loop ? "1" : NULL);
    carry(file, "Sound_Waits", object->play ? NULL : "1");
}

static void leave_the_rest(OldFile *file, const OldObject *object) {
    leave_behind(file, "Scene_ID",
                 object->scene_id ? arena_format(file->arena, "%d", object->scene_id) : NULL);
    leave_behind(file, "Changeable", object->changeable ? "1" : NULL);
    leave_behind(file, "Uses_Dialog", object->uses_dialog ? "1" : NULL);
    leave_behind(file, "Uses_Scripts", object->uses_scripts ? "1" : NULL);
    leave_triple(file, "Position_In_World_Units", object->position);
    leave_triple(file, "Rotation", object->rotation);
    leave_behind(file, "Rotate_Angle",
                 object->rotate_angle != 0
                     ? arena_string(file->arena, short_number(object->rotate_angle).text)
                     : NULL);
}

bool upgrade_from_version0(OldFile *file) {
    OldObject object;
    if (!parse(file->bytes, &object)) {
        return diagnose_file(file->diagnostics, &rule_corrupt_old_file, file->source->path,
                             "this starts like a version 0 object, but is cut short or damaged");
    }
    carry(file, "Object_Name", decode_text(file->arena, object.name));
    const char *texture = decode_text(file->arena, object.texture);
    if (texture[0] && !carry_texture(file, &object, texture)) {
        return false;
    }
    if (!texture[0] && object.frame_count > 0) {
        leave_behind(file, "Animation_Without_Image", decode_text(file->arena, object.animation_name));
    }
    const char *audio = decode_text(file->arena, object.audio);
    if (audio[0]) {
        carry_audio(file, &object, audio);
    }
    leave_the_rest(file, &object);
    return true;
}
