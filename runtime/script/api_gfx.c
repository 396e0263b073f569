/* The `gfx` table. */
#include <math.h>
#include <string.h>

#include "base/strings.h"
#include "formats/media/font.h"
#include "runtime/components/components.h"
#include "runtime/script/data.h"
#include "runtime/script/overlay.h"

static void check_style_keys(lua_State *lua, int style) {
    api_check_keys(lua, style, "a style");
}

static int refuse_style(lua_State *lua, const char *key, const char *wanted) {
    return luaL_error(lua, "the style's '%s' must be %s, not %s", key, wanted, api_describe(lua, -1));
}

/* These leave the value as it is if the style does not have the key. */

static void read_number(lua_State *lua, int style, const char *key, double *value) {
    if (lua_getfield(lua, style, key) != LUA_TNIL) {
        if (!api_is_finite(lua, -1)) {
            refuse_style(lua, key, "a finite number");
        }
        *value = api_clamp(lua_tonumber(lua, -1));
    }
    lua_pop(lua, 1);
}

static void read_boolean(lua_State *lua, int style, const char *key, bool *value) {
    if (lua_getfield(lua, style, key) != LUA_TNIL) {
        *value = lua_toboolean(lua, -1);
    }
    lua_pop(lua, 1);
}

static void read_colour(lua_State *lua, int style, const char *key, Colour *value) {
    if (lua_getfield(lua, style, key) != LUA_TNIL && !api_to_colour(lua, -1, value)) {
        refuse_style(lua, key, "a colour such as \"#ff8080\"");
    }
    lua_pop(lua, 1);
}

static void fade(lua_State *lua, int style, Colour *colour) {
    double opacity = 1;
    read_number(lua, style, "opacity", &opacity);
    *colour = colour_faded(*colour, opacity);
}

/* Reads the keys that all styles have, into a mark that is otherwise for the screen. */
static void read_placing(lua_State *lua, int style, Mark *mark) {
    bool in_world = false;
    mark->depth = DEPTH_SCREEN;
    if (!lua_istable(lua, style)) {
        return;
    }
    read_boolean(lua, style, "world", &in_world);
    mark->depth = in_world ? DEPTH_OVER_SCENE : DEPTH_SCREEN;
    if (lua_getfield(lua, style, "layer") != LUA_TNIL) {
        mark->depth = api_to_layer(lua, -1);
        if (mark->depth == 0) {
            refuse_style(lua, "layer", "a layer from 1 to 32");
        }
    }
    if (lua_getfield(lua, style, "blend") != LUA_TNIL) {
        int blend = api_to_word(lua, -1, blend_names);
        if (blend < 0) {
            refuse_style(lua, "blend", "normal, add or multiply");
        }
        mark->brush.blend = (BlendMode)blend;
    }
    lua_pop(lua, 2);
}

/* Gives the project's own copy of the name, which outlives the call. */
static const char *read_font(lua_State *lua, int style) {
    if (lua_getfield(lua, style, "font") == LUA_TNIL) {
        return NULL;
    }
    const char *name = api_to_name(lua, -1);
    if (!name) {
        refuse_style(lua, "font", "a name");
    }
    const Font *font =
        API_FIND(lua, session_project(stage_of(lua)->session)->fonts, name, "the game", "font");
    return font->name;
}

static TextAlign read_align(lua_State *lua, int style) {
    const char *word = lua_getfield(lua, style, "align") == LUA_TNIL ? "left" : api_to_name(lua, -1);
    if (string_equal(word, "center") || string_equal(word, "centre")) {
        return ALIGN_CENTER;
    }
    if (string_equal(word, "right")) {
        return ALIGN_RIGHT;
    }
    if (!string_equal(word, "left")) {
        refuse_style(lua, "align", "left, center or right");
    }
    return ALIGN_LEFT;
}

static Colour optional_colour(lua_State *lua, int index) {
    Colour colour = OPAQUE_WHITE;
    luaL_argcheck(lua, lua_isnoneornil(lua, index) || api_to_colour(lua, index, &colour), index,
                  "a style, or a colour such as \"#ff8080\" expected");
    return colour;
}

static TextLook check_text_look(lua_State *lua, int style) {
    TextLook look = {.colour = OPAQUE_WHITE};
    if (!lua_istable(lua, style)) {
        look.colour = optional_colour(lua, style);
        return look;
    }
    check_style_keys(lua, style);
    double size = 0;
    read_number(lua, style, "size", &size);
    if (size < 0 || size > FONT_MAX_SIZE) {
        luaL_error(lua, "the style's 'size' must be from 1 to %d", FONT_MAX_SIZE);
    }
    look.size = (int32_t)ceil(size);
    read_number(lua, style, "wrap", &look.width);
    read_number(lua, style, "width", &look.width);
    look.width = fmax(look.width, 0);
    double reveal = 1;
    read_number(lua, style, "reveal", &reveal);
    look.hidden = 1 - fmax(0, fmin(reveal, 1));
    read_colour(lua, style, "colour", &look.colour);
    read_colour(lua, style, "color", &look.colour);
    read_colour(lua, style, "outline", &look.outline);
    fade(lua, style, &look.colour);
    fade(lua, style, &look.outline);
    look.font = read_font(lua, style);
    look.align = read_align(lua, style);
    return look;
}

static Bytes check_text(lua_State *lua) {
    size_t size;
    luaL_argexpected(lua, !lua_isnoneornil(lua, 1), 1, "text");
    const char *text = sandbox_to_text(lua, 1, &size);
    lua_replace(lua, 1);
    return (Bytes){(const uint8_t *)text, size};
}

static int gfx_text(lua_State *lua) {
    Bytes text = check_text(lua);
    Vector position = api_check_point(lua, 2);
    Mark mark = {.kind = MARK_TEXT, .box = {position.x, position.y, 0, 0}, .look = check_text_look(lua, 4)};
    read_placing(lua, 4, &mark);
    overlay_add(lua, &mark, text);
    return 0;
}

static int gfx_text_size(lua_State *lua) {
    Bytes text = check_text(lua);
    TextLook look = check_text_look(lua, 2);
    Vector size;
    if (!fonts_measure(stage_of(lua)->session->fonts, text, &look, &size)) {
        return stage_abort(lua);
    }
    lua_pushnumber(lua, size.x);
    lua_pushnumber(lua, size.y);
    return 2;
}

/* An outline or a line that has no width is not drawn. */
static int add_shape(lua_State *lua, MarkKind kind, Box box, Bytes points, int style) {
    Mark mark = {.kind = kind, .box = box, .ink.colour = OPAQUE_WHITE};
    bool fills = kind != MARK_LINE;
    double width = 1;
    if (lua_istable(lua, style)) {
        check_style_keys(lua, style);
        read_colour(lua, style, "colour", &mark.ink.colour);
        read_colour(lua, style, "color", &mark.ink.colour);
        fade(lua, style, &mark.ink.colour);
        read_boolean(lua, style, "fill", &fills);
        read_number(lua, style, "width", &width);
    } else {
        mark.ink.colour = optional_colour(lua, style);
    }
    read_placing(lua, style, &mark);
    mark.ink.width = fills ? 0 : width;
    if (fills || width > 0) {
        overlay_add(lua, &mark, points);
    }
    return 0;
}

static int gfx_rect(lua_State *lua) {
    return add_shape(lua, MARK_BOX, api_check_box(lua, 1), bytes_of_text(""), 5);
}

static int gfx_circle(lua_State *lua) {
    Vector centre = api_check_point(lua, 1);
    double radius = fmax(api_check_number(lua, 3), 0);
    return add_shape(lua, MARK_CIRCLE, (Box){centre.x, centre.y, radius, 0}, bytes_of_text(""), 4);
}

/* The overlay needs that room again when it replays the mark. */
static Vector *room_for_points(lua_State *lua, size_t count) {
    Overlay *overlay = &stage_of(lua)->overlay;
    if (!ARRAY_RESERVE(&overlay->points, count)) {
        stage_out_of_memory(lua);
    }
    return overlay->points.items;
}

static int gfx_line(lua_State *lua) {
    Vector ends[2];
    ends[0] = api_check_point(lua, 1);
    ends[1] = api_check_point(lua, 3);
    room_for_points(lua, 2);
    return add_shape(lua, MARK_LINE, (Box){0}, (Bytes){(const uint8_t *)ends, sizeof ends}, 5);
}

/* Of the point with that number, from 1. A point may be anything that has an `x` and a `y`, even an object.
 */
static double check_coordinate(lua_State *lua, bool is_flat, lua_Integer point, int axis) {
    int top = lua_gettop(lua);
    if (is_flat) {
        lua_rawgeti(lua, 1, 2 * point - 1 + axis);
    } else if (lua_rawgeti(lua, 1, point) == LUA_TTABLE && lua_geti(lua, top + 1, 1 + axis) == LUA_TNIL) {
        lua_getfield(lua, top + 1, axis == 0 ? "x" : "y");
    } else if (lua_gettop(lua) == top + 1) {
        luaL_error(lua, "point %d must be a table, as the first is, not %s", (int)point,
                   api_describe(lua, -1));
    }
    if (!api_is_finite(lua, -1)) {
        luaL_error(lua, "the %s of point %d must be a finite number, not %s", axis == 0 ? "x" : "y",
                   (int)point, api_describe(lua, -1));
    }
    double value = api_clamp(lua_tonumber(lua, -1));
    lua_settop(lua, top);
    return value;
}

static int gfx_polygon(lua_State *lua) {
    luaL_argexpected(lua, lua_istable(lua, 1), 1, "a list of points");
    lua_settop(lua, 2);
    data_see_through(lua, 1);
    bool is_flat = lua_rawgeti(lua, 1, 1) != LUA_TTABLE;
    size_t count = is_flat ? (lua_rawlen(lua, 1) + 1) / 2 : lua_rawlen(lua, 1);
    if (count > TROG_MAX_POLYGON_POINTS) {
        return luaL_error(lua, "a polygon may have %d points at most", TROG_MAX_POLYGON_POINTS);
    }
    Vector points[TROG_MAX_POLYGON_POINTS];
    for (size_t index = 0; index < count; index++) {
        points[index].x = check_coordinate(lua, is_flat, (lua_Integer)index + 1, 0);
        points[index].y = check_coordinate(lua, is_flat, (lua_Integer)index + 1, 1);
    }
    room_for_points(lua, count);
    Bytes bytes = {(const uint8_t *)points, count * sizeof(Vector)};
    return count > 0 ? add_shape(lua, MARK_POLYGON, (Box){0}, bytes, 2) : 0;
}

static int gfx_clip(lua_State *lua) {
    OverlayClip clip = {.applies = !lua_isnoneornil(lua, 1)};
    if (clip.applies) {
        clip.box = api_check_box(lua, 1);
    }
    if (!lua_isnoneornil(lua, 5)) {
        check_style_keys(lua, 5);
        read_boolean(lua, 5, "world", &clip.in_world);
    }
    if (clip.applies && clip.in_world) {
        clip.with_camera = tracks_follow(lua, (Vector){clip.box.x, clip.box.y});
    }
    stage_of(lua)->overlay.clip = clip;
    return 0;
}

static void read_sprite_style(lua_State *lua, int style, Mark *mark) {
    Entity *look = &mark->sprite;
    double frame = look->playback.frame;
    mark->brush = (Brush){look->blend, look->flash};
    if (lua_type(lua, style) == LUA_TNUMBER) {
        frame = api_check_number(lua, style);
    } else if (!lua_isnoneornil(lua, style)) {
        check_style_keys(lua, style);
        read_number(lua, style, "frame", &frame);
        read_number(lua, style, "scale", &look->scale_x);
        read_number(lua, style, "scale", &look->scale_y);
        read_number(lua, style, "rotation", &look->rotation);
        read_number(lua, style, "opacity", &look->opacity);
        read_boolean(lua, style, "flip_x", &look->flip_x);
        read_boolean(lua, style, "flip_y", &look->flip_y);
        read_colour(lua, style, "tint", &look->tint);
        read_colour(lua, style, "flash", &mark->brush.flash);
    }
    read_placing(lua, style, mark);
    if (frame < 0 || frame >= look->sprite->frame_count) {
        luaL_error(lua, "the frame must be from 0 to %d", look->sprite->frame_count - 1);
    }
    look->playback.frame = (int32_t)frame;
    look->opacity = fmin(fmax(look->opacity, 0), 1);
}

/* Of the first argument, an object or a type. False if that type is being skipped. */
static bool check_look(lua_State *lua, Entity *look) {
    const Actor *actor = actor_from(lua, 1);
    if (actor) {
        *look = actor->entity;
    } else {
        const Kind *kind = kind_named(lua, api_check_name(lua, 1));
        if (!kind) {
            return false;
        }
        entity_init(look, kind->object, NULL, 1, 0);
    }
    if (!look->sprite) {
        luaL_error(lua, "%s has no sprite", look->object->name);
        return false;
    }
    look->playback = sprite_playback(look, world_of(lua)->steps);
    return true;
}

static int gfx_sprite(lua_State *lua) {
    Mark mark = {.kind = MARK_SPRITE};
    if (check_look(lua, &mark.sprite)) {
        Vector position = api_check_point(lua, 2);
        mark.box = (Box){position.x, position.y, 0, 0};
        read_sprite_style(lua, 4, &mark);
        overlay_add(lua, &mark, bytes_of_text(""));
    }
    return 0;
}

/* One width for all four edges, or a list of them: left, top, right and bottom. */
static void read_border(lua_State *lua, int style, Bounds *border) {
    double *const edges[] = {&border->left, &border->top, &border->right, &border->bottom};
    int type = lua_getfield(lua, style, "border");
    for (int edge = 0; type != LUA_TNIL && edge < 4; edge++, lua_pop(lua, 1)) {
        if (type == LUA_TTABLE) {
            lua_geti(lua, -1, edge + 1);
        } else {
            lua_pushvalue(lua, -1);
        }
        if (!api_is_finite(lua, -1) || lua_tonumber(lua, -1) < 0) {
            refuse_style(lua, "border", "a width, or four of them (left, top, right, bottom)");
        }
        *edges[edge] = lua_tonumber(lua, -1);
    }
    lua_pop(lua, 1);
}

static int gfx_panel(lua_State *lua) {
    Mark mark = {.kind = MARK_PANEL};
    if (!check_look(lua, &mark.sprite)) {
        return 0;
    }
    Size frame = mark.sprite.sprite->frame_size;
    mark.border = (Bounds){frame.width / 3.0, frame.height / 3.0, frame.width / 3.0, frame.height / 3.0};
    mark.box = api_check_box(lua, 2);
    read_sprite_style(lua, 6, &mark);
    mark.sprite.scale_x = fabs(mark.sprite.scale_x);
    if (lua_istable(lua, 6)) {
        read_border(lua, 6, &mark.border);
    }
    overlay_add(lua, &mark, bytes_of_text(""));
    return 0;
}

void api_open_gfx(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"text", gfx_text},       {"text_size", gfx_text_size},
        {"rect", gfx_rect},       {"sprite", gfx_sprite},
        {"line", gfx_line},       {"circle", gfx_circle},
        {"polygon", gfx_polygon}, {"panel", gfx_panel},
        {"clip", gfx_clip},       {NULL, NULL},
    };
    Size screen = stage_of(lua)->world.screen;
    lua_newtable(lua);
    lua_pushinteger(lua, screen.width);
    lua_setfield(lua, -2, "width");
    lua_pushinteger(lua, screen.height);
    lua_setfield(lua, -2, "height");
    api_define(lua, "gfx", functions, NULL);
}
