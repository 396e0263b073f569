/* The field tables of an object file and its components. */
#include "formats/fields/checks.h"
#include "formats/rules/text.h"

#define MOST_FRAMES 268435455
#define LONGEST_SECONDS 1e9
#define NAME_LABEL (FIELD_LABEL | FIELD_UNIQUE | FIELD_REQUIRED)
#define IMAGE_SIDE RANGE(0, TROG_MAX_IMAGE_SIDE), .step = 1
#define FRAME_NUMBER RANGE(0, MOST_FRAMES), .step = 1
#define FRAME_RATE RANGE(0.001, 1000), .step = 1, .initial = {10}
#define MILLISECONDS RANGE(1, 3600000), .step = 10

/* Ids 1 to 5 of each record that embeds an Outline. */
#define OUTLINE_FIELDS(Struct)                                                                          \
    {FIELD(Struct, outline.box, 1, "box", FIELD_BOX), .flags = FIELD_OPTIONAL, COORDINATES,             \
     .group = "Outline", .help = "A rectangle."},                                                       \
        {FIELD(Struct, outline.ellipse, 2, "ellipse", FIELD_BOX), .flags = FIELD_OPTIONAL, COORDINATES, \
         .group = "Outline", .help = "The ellipse that fills this box."},                               \
        {FIELD(Struct, outline.polygon, 3, "polygon", FIELD_POINTS), COORDINATES, .group = "Outline",   \
         .help = "Three or more corners; it may be concave."},                                          \
        {FIELD(Struct, outline.curve, 4, "curve", FIELD_POINTS), COORDINATES, .group = "Outline",       \
         .help = "Cubic Bezier segments (4, 7, 10, ... points), solid down to their lowest point."},    \
    {                                                                                                   \
        FIELD(Struct, pieces, 5, "piece", FIELD_RECORDS),                                               \
            .flags = FIELD_INTERNAL, .record = &piece_type,                                             \
            .help = "The convex parts of any outline but a box."                                        \
    }

#define ONE_WAY_HELP "Stops only what falls onto it from above."

static bool check_points(const RecordCheck *check, Origin origin, const char *key, VectorList *points,
                         const char *need) {
    size_t count = points->count;
    if (count > TROG_MAX_POLYGON_POINTS) {
        points->count = 0;
        return diagnose(check->diagnostics, &rule_value_count, record_span(origin, key),
                        "'%s' has %zu points, and the limit is %d", key, count, TROG_MAX_POLYGON_POINTS);
    }
    if (count > 0 && need) {
        points->count = 0;
        return diagnose(check->diagnostics, &rule_value_count, record_span(origin, key),
                        "'%s' needs %s points, but has %zu", key, need, count);
    }
    return true;
}

static bool check_outline(const RecordCheck *check, const RecordType *type, Origin origin, Outline *outline,
                          bool is_required) {
    static const char *const keys[] = {"box", "ellipse", "polygon", "curve"};
    const bool given[] = {outline->box, outline->ellipse, outline->polygon.count, outline->curve.count};
    const char *first = NULL;
    bool is_sound = true;
    for (size_t index = 0; index < COUNT_OF(keys); index++) {
        if (given[index] && first) {
            is_sound = report_conflict(check, origin, first, keys[index], "a block has one outline");
        } else if (given[index]) {
            first = keys[index];
        }
    }
    if (!first && is_required) {
        for (size_t index = 0; index < COUNT_OF(keys); index++) {
            if (key_may_have_failed(check, type, origin, keys[index])) {
                return false;
            }
        }
        Report report = {.rule = &rule_missing_key,
                         .span = text_key_span(origin),
                         .hint = "add a box, ellipse, polygon or curve"};
        return diagnose_report(check->diagnostics, &report, "this %s has no outline", type->name);
    }
    bool is_curve = outline->curve.count >= 4 && outline->curve.count % 3 == 1;
    is_sound = check_points(check, origin, "polygon", &outline->polygon,
                            outline->polygon.count < 3 ? "at least 3" : NULL) &&
               is_sound;
    return check_points(check, origin, "curve", &outline->curve, is_curve ? NULL : "4, 7, 10, ...") &&
           is_sound;
}

static bool check_durations(const RecordCheck *check, Origin origin, const IntegerList *frames,
                            IntegerList *durations) {
    size_t count = durations->count;
    if (count == 0 || count == frames->count) {
        return true;
    }
    durations->count = 0;
    return !(frames->count == 0 && text_find(origin, "frames", NULL)) &&
           diagnose(check->diagnostics, &rule_value_count, record_span(origin, "durations"),
                    "'durations' needs a value for each of the %zu frames, but has %zu", frames->count,
                    count);
}

static bool check_piece(const RecordCheck *check, void *record) {
    (void)check;
    return ((const ConvexPiece *)record)->points.count >= 3;
}

static const Field piece_fields[] = {
    {FIELD(ConvexPiece, points, 1, "points", FIELD_POINTS), .flags = FIELD_REQUIRED,
     RANGE(-4.0 * TROG_MAX_COORDINATE, 4.0 * TROG_MAX_COORDINATE), .help = "Its corners."},
};

static const RecordType piece_type = {RECORD_TYPE(ConvexPiece, "piece", piece_fields), .check = check_piece,
                                      .help = "A convex part of an outline."};

static bool check_shape(const RecordCheck *check, void *record) {
    Shape *shape = record;
    return check_outline(check, &shape_type, shape->origin, &shape->outline, true);
}

static const Field shape_fields[] = {
    OUTLINE_FIELDS(Shape),
    {FIELD(Shape, one_way, 6, "one_way", FIELD_BOOLEAN), .help = ONE_WAY_HELP},
};

const RecordType shape_type = {RECORD_TYPE(Shape, "shape", shape_fields), .check = check_shape,
                               .help = "A solid, invisible part of a layer or a tile, with one outline."};

static bool check_collider(const RecordCheck *check, void *record) {
    Collider *collider = record;
    return check_outline(check, &collider_type, collider->origin, &collider->outline, true);
}

static const char *const body_kinds[] = {"sensor", "static", "dynamic", NULL};

static const Field collider_fields[] = {
    OUTLINE_FIELDS(Collider),
    {FIELD(Collider, body, 6, "body", FIELD_CHOICE), .choices = body_kinds,
     .help =
         "A sensor only notices overlaps, a static body is solid, and a dynamic one falls and is stopped."},
    {FIELD(Collider, one_way, 7, "one_way", FIELD_BOOLEAN), .help = ONE_WAY_HELP},
    {FIELD(Collider, gravity_scale, 8, "gravity_scale", FIELD_NUMBER), RANGE(-1000, 1000), .step = 0.1,
     .initial = {1}, .help = "Multiplies the scene's gravity for a dynamic body."},
};

const RecordType collider_type = {RECORD_TYPE(Collider, "collider", collider_fields), .check = check_collider,
                                  .help =
                                      "How an object meets others: one outline, measured from its origin."};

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
    for (size_t index = 0; index < sprite->animations.count; index++) {
        const Animation *animation = &sprite->animations.items[index];
        if (animation->frames.count == 0) {
            is_sound = require_key(check, &animation_type, animation->origin, "frames");
        }
    }
    return is_sound;
}

#define TRANSPARENT_FIELD(Struct, wire_id)                                                            \
    {                                                                                                 \
        FIELD(Struct, transparent, wire_id, "transparent", FIELD_COLOUR),                             \
            .flags = FIELD_OPTIONAL, .group = "Sheet", .help = "Pixels of this colour are not drawn." \
    }

static const Field sprite_fields[] = {
    {FIELD(Sprite, image, 1, "image", FIELD_FILE), .role = FILE_ROLE_IMAGE,
     .help = "A PNG of one frame, or a sheet of them. Required without `aseprite`."},
    {FIELD(Sprite, aseprite, 2, "aseprite", FIELD_FILE), .flags = FIELD_TEXT_ONLY, .role = FILE_ROLE_ASEPRITE,
     .help = "An Aseprite JSON export, which gives the image, regions and animations."},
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

static const Field sound_fields[] = {
    {FIELD(Sound, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL, .help = "For `play`."},
    {FIELD(Sound, file, 2, "file", FIELD_FILE), .flags = FIELD_REQUIRED, .role = FILE_ROLE_SOUND,
     .help = "WAV, Ogg, FLAC or another format that libsndfile reads."},
    {FIELD(Sound, volume, 3, "volume", FIELD_NUMBER), RANGE(0, 1), .step = 0.05, .initial = {1},
     .help = "1 is as recorded."},
    {FIELD(Sound, loop, 4, "loop", FIELD_BOOLEAN), .help = "Starts again at its end."},
    {FIELD(Sound, autoplay, 5, "autoplay", FIELD_BOOLEAN), .help = "Plays from the start, without a script."},
    {FIELD(Sound, music, 6, "music", FIELD_BOOLEAN), .help = "Carries on into a scene that also plays it."},
    {FIELD(Sound, radius, 7, "radius", FIELD_NUMBER), RANGE(0, TROG_MAX_COORDINATE), .step = 1,
     .help = "The distance at which it has faded out; 0 is heard everywhere."},
    {FIELD(Sound, group, 8, "group", FIELD_STRING),
     .help = "For game.volume; \"music\" or \"effects\" if it is not given."},
};

const RecordType sound_type = {RECORD_TYPE(Sound, "sound", sound_fields),
                               .help = "A sound or a piece of music."};

static bool check_script(const RecordCheck *check, void *record) {
    const Script *script = record;
    return !script->after || !script->before || *script->after < *script->before ||
           report_conflict(check, script->origin, "after", "before",
                           "the script would never run: 'before' must be later than 'after'");
}

static const Field script_fields[] = {
    {FIELD(Script, file, 1, "file", FIELD_FILE), .flags = FIELD_LABEL | FIELD_REQUIRED,
     .role = FILE_ROLE_SCRIPT, .help = "A Lua file."},
    {FIELD(Script, state, 2, "state", FIELD_STRING), .group = "Conditions",
     .help = "While the object is in this state."},
    {FIELD(Script, flag, 3, "flag", FIELD_STRING), .group = "Conditions",
     .help = "While this game var is true."},
    {FIELD(Script, after, 4, "after", FIELD_NUMBER), .flags = FIELD_OPTIONAL, RANGE(0, LONGEST_SECONDS),
     .step = 0.1, .group = "Conditions", .help = "From this many seconds after the scene's start."},
    {FIELD(Script, before, 5, "before", FIELD_NUMBER), .flags = FIELD_OPTIONAL, RANGE(0, LONGEST_SECONDS),
     .step = 0.1, .group = "Conditions", .help = "Until this many seconds after the scene's start."},
    {FIELD(Script, on_screen, 6, "on_screen", FIELD_BOOLEAN), .flags = FIELD_OPTIONAL, .group = "Conditions",
     .help = "While the object is on the screen, or if false, off it."},
};

const RecordType script_type = {RECORD_TYPE(Script, "script", script_fields), .check = check_script,
                                .help = "A script, followed while every condition given holds."};

static const Field use_fields[] = {
    {FIELD(Use, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL,
     .help = "The name by which it is placed and spawned."},
    {FIELD(Use, file, 2, "file", FIELD_FILE), .flags = FIELD_INLINE | FIELD_REQUIRED,
     .role = FILE_ROLE_OBJECT, .help = "Its TOF."},
};

const RecordType use_type = {RECORD_TYPE(Use, "use", use_fields),
                             .help = "A type of object that may be placed or spawned."};

static bool check_tile(const RecordCheck *check, void *record) {
    Tile *tile = record;
    bool is_sound = check_outline(check, &tile_type, tile->origin, &tile->outline, false);
    if (tile->quadrants.count != 0 && tile->quadrants.count != 4) {
        is_sound = diagnose(check->diagnostics, &rule_value_count, record_span(tile->origin, "quadrants"),
                            "'quadrants' takes 4 values, but has %zu", tile->quadrants.count);
        tile->quadrants.count = 0;
    }
    return check_durations(check, tile->origin, &tile->frames, &tile->durations) && is_sound;
}

static const Field tile_fields[] = {
    {FIELD(Tile, index, 6, "index", FIELD_INTEGER), .flags = NAME_LABEL, FRAME_NUMBER,
     .help = "Counted from 0 along the rows."},
    {FIELD(Tile, solid, 7, "solid", FIELD_BOOLEAN), .help = "The whole block is solid."},
    {FIELD(Tile, one_way, 8, "one_way", FIELD_BOOLEAN), .help = ONE_WAY_HELP},
    {FIELD(Tile, quadrants, 9, "quadrants", FIELD_INTEGERS), RANGE(0, 1), .step = 1,
     .help = "1 for each solid quarter: top-left, top-right, bottom-left, bottom-right."},
    OUTLINE_FIELDS(Tile),
    {FIELD(Tile, shapes, 10, "shape", FIELD_RECORDS), .record = &shape_type, .group = "Outline",
     .help = "For a tile with several outlines."},
    {FIELD(Tile, frames, 11, "frames", FIELD_INTEGERS), FRAME_NUMBER, .group = "Animation",
     .help = "The tiles to show in its place, in turn."},
    {FIELD(Tile, fps, 12, "fps", FIELD_NUMBER), FRAME_RATE, .group = "Animation", .help = "Frames a second."},
    {FIELD(Tile, durations, 13, "durations", FIELD_INTEGERS), MILLISECONDS, .group = "Animation",
     .help = "Milliseconds for each frame, in place of fps."},
    {FIELD(Tile, image, 14, "image", FIELD_FILE), .role = FILE_ROLE_IMAGE, .help = "An image of its own."},
    {FIELD(Tile, area, 15, "area", FIELD_BOX), .flags = FIELD_OPTIONAL, IMAGE_SIDE,
     .help = "The part of its own image to show."},
    {FIELD(Tile, vars, 16, "var", FIELD_RECORDS), .record = &var_type, .help = "For scripts."},
};

const RecordType tile_type = {RECORD_TYPE(Tile, "tile", tile_fields), .check = check_tile,
                              .help =
                                  "What is special about one tile. Tiles are not solid unless they say so."};

static bool check_tileset(const RecordCheck *check, void *record) {
    const Tileset *tileset = record;
    if (tileset->image.path) {
        return tileset->tile_size.width > 0 ||
               require_key(check, &tileset_type, tileset->origin, "tile_size");
    }
    for (size_t index = 0; index < tileset->tiles.count; index++) {
        const Tile *tile = &tileset->tiles.items[index];
        if (tile->image.path || text_find(tile->origin, "image", NULL)) {
            return true;
        }
    }
    return require_key(check, &tileset_type, tileset->origin, "image");
}

static const char *const tile_fits[] = {"none", "stretch", "contain", NULL};

static const Field tileset_fields[] = {
    {FIELD(Tileset, image, 1, "image", FIELD_FILE), .role = FILE_ROLE_IMAGE,
     .help = "The sheet. Required unless the tiles have images of their own."},
    {FIELD(Tileset, tile_size, 2, "tile_size", FIELD_SIZE), RANGE(1, TROG_MAX_IMAGE_SIDE), .step = 1,
     .group = "Sheet", .help = "Required with `image`."},
    {FIELD(Tileset, margin, 3, "margin", FIELD_INTEGER), IMAGE_SIDE, .group = "Sheet",
     .help = "Pixels around all the tiles."},
    {FIELD(Tileset, spacing, 4, "spacing", FIELD_INTEGER), IMAGE_SIDE, .group = "Sheet",
     .help = "Pixels between tiles."},
    {FIELD(Tileset, columns, 5, "columns", FIELD_INTEGER), RANGE(1, TROG_MAX_IMAGE_SIDE), .step = 1,
     .group = "Sheet",
     .help =
         "Tiles in a row. If it is given, widening the image is an error instead of a silent renumbering."},
    {FIELD(Tileset, offset, 6, "offset", FIELD_VECTOR), COORDINATES,
     .help = "Moves every tile when it is drawn."},
    {FIELD(Tileset, fit, 7, "fit", FIELD_CHOICE), .choices = tile_fits,
     .help = "A tile stands on its block's bottom-left corner at its own size, or is scaled to the block, or "
             "into it."},
    TRANSPARENT_FIELD(Tileset, 8),
    {FIELD(Tileset, tiles, 9, "tile", FIELD_RECORDS), .record = &tile_type,
     .help = "The tiles that are solid, animated or otherwise special."},
    {FIELD(Tileset, tile_count, 10, "tile_count", FIELD_INTEGER), .flags = FIELD_INTERNAL,
     RANGE(0, MOST_FRAMES + 1), .help = "The cell numbers that the set takes up."},
};

const RecordType tileset_type = {RECORD_TYPE(Tileset, "tileset", tileset_fields), .check = check_tileset,
                                 .help = "Makes the object a tile set."};

static bool check_object(const RecordCheck *check, void *record) {
    return check_object_vars(check, &((const Object *)record)->vars);
}

static const Field object_fields[] = {
    {FIELD(Object, name, 1, "name", FIELD_STRING),
     .help = "self.type in scripts; the file's name if it is not given."},
    {FIELD(Object, category, 2, "category", FIELD_STRING), .help = "Groups it in the editor's palette."},
    {FIELD(Object, uses, 3, "use", FIELD_RECORDS), .record = &use_type,
     .help = "The types that its scripts spawn."},
    {FIELD(Object, vars, 4, "var", FIELD_RECORDS), .record = &var_type,
     .help = "Fields of `self`; a placement may override them."},
    {FIELD(Object, sprite, 5, "sprite", FIELD_RECORD), .record = &sprite_type, .group = "Components",
     .help = "How it looks."},
    {FIELD(Object, collider, 6, "collider", FIELD_RECORD), .record = &collider_type, .group = "Components",
     .help = "How it meets others."},
    {FIELD(Object, tileset, 7, "tileset", FIELD_RECORD), .record = &tileset_type, .group = "Components",
     .help = "Makes it a tile set."},
    {FIELD(Object, sounds, 8, "sound", FIELD_RECORDS), .record = &sound_type, .group = "Components",
     .help = "Its sounds."},
    {FIELD(Object, scripts, 9, "script", FIELD_RECORDS), .record = &script_type, .group = "Components",
     .help = "Its scripts, followed in order."},
};

const RecordType object_type = {RECORD_TYPE(Object, "object", object_fields), .check = check_object,
                                .help = "An object file (TOF): a set of components, each optional."};
