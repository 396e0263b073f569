#include "runtime/draw/fallback.h"

/* What the screen's edge cuts off does not count. */
static bool is_cut(const DrawCommand *command, Size screen) {
    Box box = picture_bounds(&command->transform, command->source.width, command->source.height);
    Clip clip = command->clip;
    return fmax(box.x, 0) < clip.left || fmin(box.x + box.width, screen.width) > clip.right ||
           fmax(box.y, 0) < clip.top || fmin(box.y + box.height, screen.height) > clip.bottom;
}

static bool can_draw(const DrawList *list, RendererSupport support) {
    for (size_t index = 0; index < list->commands.count; index++) {
        const DrawCommand *command = &list->commands.items[index];
        if ((!support.blend && command->blend != BLEND_NORMAL) ||
            (!support.clip && is_cut(command, list->size))) {
            return false;
        }
    }
    return true;
}

const DrawList *fallback_apply(Fallback *fallback, const DrawList *list, RendererSupport support,
                               const Diagnostics *diagnostics) {
    if (can_draw(list, support)) {
        return list;
    }
    if (!draw_list_render(list, &fallback->picture, diagnostics)) {
        return NULL;
    }
    image_identify(&fallback->picture);
    /* The picture holds the background, which must not show twice if it is translucent. */
    draw_list_begin(&fallback->list, list->size,
                    list->background.alpha == 255 ? list->background : (Colour){0});
    draw_list_add_image(&fallback->list, &fallback->picture,
                        (Box){0, 0, list->size.width, list->size.height});
    return !fallback->list.failed || diagnose_out_of_memory(diagnostics) ? &fallback->list : NULL;
}

void fallback_free(Fallback *fallback) {
    image_free(&fallback->picture);
    draw_list_free(&fallback->list);
}
