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
        if (command->kind != DRAW_QUAD || command->silhouette ||
            (!support.blend && command->blend != BLEND_NORMAL) ||
            (!support.clip && is_cut(command, list->size))) {
            return false;
        }
    }
    return true;
}

static void add_patch_as_quad(DrawList *quads, const DrawCommand *command, Patch patch) {
    Box box = {patch.box.left, patch.box.top, patch.box.right - patch.box.left,
               patch.box.bottom - patch.box.top};
    Box source = command->image != NULL ? command->source : (Box){0, 0, box.width, box.height};
    draw_list_add(quads, &(DrawCommand){.image = command->image,
                                        .source = source,
                                        .transform = {.xx = box.width / source.width,
                                                      .yy = box.height / source.height,
                                                      .x = box.x,
                                                      .y = box.y},
                                        .tint = patch.tint,
                                        .blend = command->blend});
}

static void turn_patches_into_quads(DrawList *quads, const DrawList *list) {
    draw_list_begin(quads, list->size, list->background);
    for (size_t index = 0; index < list->commands.count && !quads->failed; index++) {
        const DrawCommand *command = &list->commands.items[index];
        quads->clip = command->clip;
        if (command->kind != DRAW_PATCHES) {
            quads->failed = !ARRAY_PUSH(&quads->commands, *command);
            continue;
        }
        for (uint32_t patch = 0; patch < command->patch_count; patch++) {
            add_patch_as_quad(quads, command, list->patches.items[command->first_patch + patch]);
        }
    }
}

const DrawList *fallback_apply(Fallback *fallback, const DrawList *list, RendererSupport support,
                               const Diagnostics *diagnostics) {
    if (can_draw(list, support)) {
        return list;
    }
    turn_patches_into_quads(&fallback->quads, list);
    if (!fallback->quads.failed && can_draw(&fallback->quads, support)) {
        return &fallback->quads;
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
    draw_list_free(&fallback->quads);
    draw_list_free(&fallback->list);
}
