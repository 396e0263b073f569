/* The caption component: text that is drawn at an entity, upright on the map like a sprite. */
#include <string.h>

#include "formats/media/pixel_font.h"
#include "runtime/draw/text.h"
#include "runtime/draw/translator.h"
#include "runtime/world/view.h"

/* No glyph of a usual font is wider, nor a line higher, in ems. */
#define MOST_EMS_PER_LETTER 2

static void reset(Entity *entity, int64_t step) {
    (void)step;
    const Placement *placement = entity->placement;
    entity->caption = placement && placement->caption ? placement->caption : entity->object->caption;
}

static bool attach(World *world, Entity *entity, const void *dropped, const void *added) {
    (void)dropped;
    entity->caption = added;
    return world_reshape(world, entity);
}

static Box room_of(const Caption *caption) {
    return caption->box ? *caption->box : (Box){0};
}

/* Measuring needs the font, so this allows for every byte to be a wide letter on a line that leaves the box.
 * That is far more than a translation takes. */
static double bounds(const Entity *entity) {
    const Caption *caption = entity->caption;
    if (!caption || !caption->text) {
        return -1;
    }
    Box room = room_of(caption);
    double em = fmax(caption->size > 0 ? caption->size : FONT_MAX_SIZE, PIXEL_FONT_SIZE);
    double reach = fabs(room.x) + fabs(room.y) + room.width + room.height +
                   MOST_EMS_PER_LETTER * em * (double)(strlen(caption->text) + 1);
    return reach * fmax(fabs(entity->scale_x), fabs(entity->scale_y));
}

static Transform pose_on_screen(const View *view, const Entity *entity) {
    View plane = entity->parallax ? view_with_parallax(view, *entity->parallax) : *view;
    Vector at = map_from_ground(view->world->scene, entity_position(entity));
    Box anchor = view_place_box(&plane, (Box){at.x, at.y, 0, 0});
    Vector turn = direction_of_degrees(entity->rotation);
    Vector scale = {entity->scale_x * plane.zoom, entity->scale_y * plane.zoom};
    return (Transform){.xx = turn.x * scale.x,
                       .xy = -turn.y * scale.y,
                       .x = anchor.x,
                       .yx = turn.y * scale.x,
                       .yy = turn.x * scale.y,
                       .y = anchor.y};
}

/* The built-in font's lines have half an em of air, which may stand out of a box. */
static double air_of(const TextLook *look) {
    return look->size / 2.0;
}

/* A box from a map's editor was measured in a font that the game may not have. Gives the size of the text. */
static bool shrink_to_fit(Fonts *fonts, const Caption *caption, Bytes text, TextLook *look, Vector *extent) {
    Box room = room_of(caption);
    int32_t least = (look->size + 1) / 2;
    while (fonts_measure(fonts, text, look, extent)) {
        bool fits = (room.width <= 0 || extent->x <= room.width) &&
                    (room.height <= 0 || extent->y <= room.height + air_of(look));
        if (fits || look->size <= least) {
            return true;
        }
        int32_t smaller = look->size * 7 / 8;
        look->size = smaller > least ? smaller : least;
    }
    return false;
}

static void draw(DrawList *list, const View *view, const Entity *entity) {
    const Caption *caption = entity->caption;
    if (!caption || !caption->text) {
        return;
    }
    Fonts *fonts = view->world->fonts;
    Box room = room_of(caption);
    Transform pose = pose_on_screen(view, entity);
    TextLook look = {.font = fonts_has(fonts, caption->font) ? caption->font : NULL,
                     .colour = colour_tinted(caption->colour, colour_faded(entity->tint, entity->opacity)),
                     .width = caption->wrap ? room.width : 0,
                     .align = (TextAlign)caption->align,
                     .bold = caption->bold,
                     .italic = caption->italic,
                     .underline = caption->underline,
                     .strikeout = caption->strikeout,
                     .pose = &pose};
    look.size = caption->size > 0 ? caption->size : fonts_own_size(fonts, look.font);
    Vector extent;
    Bytes text = translator_text(view->world->translator, caption->text);
    if (shrink_to_fit(fonts, caption, text, &look, &extent)) {
        double spare = room.height - extent.y;
        bool is_snug = room.height > 0 && spare < 0 && -spare <= air_of(&look);
        Vector start = {room.x + (look.width > 0 ? 0 : room.width * caption->align / 2),
                        room.y + (is_snug ? floor(spare / 2) : spare * caption->vertical_align / 2)};
        fonts_draw(fonts, list, text, start, &look);
    }
}

const ComponentHooks caption_hooks = {.reset = reset, .attach = attach, .bounds = bounds, .draw = draw};
