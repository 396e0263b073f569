/* The `gfx` table. */
#include <math.h>
#include <string.h>

#include "base/strings.h"
#include "formats/media/font.h"
#include "runtime/components/components.h"
#include "runtime/script/api.h"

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
    TextLook look = check_text_look(lua, 4);
    overlay_add_text(lua, text, position, &look);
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

static int gfx_rect(lua_State *lua) {
    Box box = api_check_box(lua, 1);
    Colour colour = OPAQUE_WHITE;
    if (lua_istable(lua, 5)) {
        check_style_keys(lua, 5);
        read_colour(lua, 5, "colour", &colour);
        read_colour(lua, 5, "color", &colour);
        fade(lua, 5, &colour);
    } else {
        colour = optional_colour(lua, 5);
    }
    overlay_add_box(lua, box, colour);
    return 0;
}

static void read_sprite_style(lua_State *lua, int style, Entity *look) {
    double frame = look->playback.frame;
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
    }
    if (frame < 0 || frame >= look->sprite->frame_count) {
        luaL_error(lua, "the frame must be from 0 to %d", look->sprite->frame_count - 1);
    }
    look->playback.frame = (int32_t)frame;
    look->opacity = fmin(fmax(look->opacity, 0), 1);
}

static int gfx_sprite(lua_State *lua) {
    const Actor *actor = actor_from(lua, 1);
    int64_t step = world_of(lua)->steps;
    Entity look;
    if (actor) {
        look = actor->entity;
    } else {
        const Kind *kind = kind_named(lua, api_check_name(lua, 1));
        if (!kind) {
            return 0;
        }
        entity_init(&look, kind->object, NULL, 1, 0);
    }
    if (!look.sprite) {
        return luaL_error(lua, "%s has no sprite", look.object->name);
    }
    look.playback = sprite_playback(&look, step);
    Vector position = api_check_point(lua, 2);
    read_sprite_style(lua, 4, &look);
    overlay_add_sprite(lua, &look, position);
    return 0;
}

void api_open_gfx(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"text", gfx_text}, {"text_size", gfx_text_size}, {"rect", gfx_rect}, {"sprite", gfx_sprite},
        {NULL, NULL},
    };
    Size screen = stage_of(lua)->world.screen;
    lua_newtable(lua);
    lua_pushinteger(lua, screen.width);
    lua_setfield(lua, -2, "width");
    lua_pushinteger(lua, screen.height);
    lua_setfield(lua, -2, "height");
    api_define(lua, "gfx", functions, NULL);
}
