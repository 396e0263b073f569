#include "runtime/draw/gpu/gpu.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "runtime/draw/gpu/triangles.h"
#include "runtime/draw/render.h"

/* Bounds the memory that a very long list takes. */
#define MOST_BATCH_VERTICES ((size_t)6 * 32768)
/* Neighbouring pixels of the falloff then differ by less than 2 in 255. */
#define FALLOFF_SIDE 512

/* Boxes are this, stretched, so that they share batches with pictures. Any constant does as its identity. */
static const Image white = {1, 1, (Colour[]){{255, 255, 255, 255}}, 1};

static void flush(Gpu *gpu) {
    const GpuDevice *device = &gpu->textures.device;
    if (gpu->vertices.count > 0) {
        gpu->batch.vertices = gpu->vertices.items;
        gpu->batch.count = gpu->vertices.count;
        gpu->failed |= !device->draw(device->context, &gpu->batch);
        gpu->call_count++;
        gpu->vertices.count = 0;
    }
}

static void aim(Gpu *gpu, GpuTexture *target, Colour filling) {
    flush(gpu);
    gpu->failed |= !gpu->textures.device.aim(gpu->textures.device.context, target, filling);
}

/* `origin` is the pixel of the sheet from which the vertices count. */
static void add_vertices(Gpu *gpu, const DrawCommand *quad, const Sheet *sheet, Vector origin,
                         const GpuVertex *vertices, size_t count) {
    bool multiplies = quad->blend == BLEND_MULTIPLY;
    if (gpu->batch.texture != sheet->texture || gpu->batch.multiplies != multiplies ||
        gpu->vertices.count >= MOST_BATCH_VERTICES) {
        flush(gpu);
        gpu->batch = (GpuBatch){.texture = sheet->texture, .multiplies = multiplies};
    }
    gpu->failed |= !ARRAY_RESERVE(&gpu->vertices, gpu->vertices.count + count);
    Colour tint = colour_premultiplied(quad->tint);
    tint.alpha = quad->blend == BLEND_ADD ? 0 : tint.alpha;
    Vector scale = {1.0 / sheet->size.width, 1.0 / sheet->size.height};
    for (const GpuVertex *vertex = vertices; vertex < vertices + count && !gpu->failed; vertex++) {
        gpu->vertices.items[gpu->vertices.count++] =
            (GpuVertex){vertex->x, vertex->y, tint, (float)((origin.x + vertex->u) * scale.x),
                        (float)((origin.y + vertex->v) * scale.y)};
    }
}

/* What a quad takes from one piece of its image. */
static void add_piece(Gpu *gpu, const DrawCommand *quad, Clip source, Clip piece) {
    Clip part = clip_intersection(source, piece);
    Transform transform = quad->transform;
    transform.x += transform.xx * (part.left - source.left) + transform.xy * (part.top - source.top);
    transform.y += transform.yx * (part.left - source.left) + transform.yy * (part.top - source.top);
    GpuVertex vertices[MOST_PICTURE_VERTICES];
    Vector size = {part.right - part.left, part.bottom - part.top};
    size_t count = picture_triangles(&transform, size, quad->clip, vertices);
    if (count == 0 || gpu->failed) {
        return;
    }
    const Spot *spot = textures_find(&gpu->textures, quad->image, piece, quad->silhouette);
    gpu->failed = spot == NULL;
    if (spot != NULL) {
        Vector origin = {spot->left + part.left - piece.left, spot->top + part.top - piece.top};
        add_vertices(gpu, quad, spot->sheet, origin, vertices, count);
    }
}

static void add_quad(Gpu *gpu, DrawCommand quad) {
    Box box = quad.source;
    if (quad.image == NULL) {
        Transform *to = &quad.transform;
        to->xx *= box.width;
        to->yx *= box.width;
        to->xy *= box.height;
        to->yy *= box.height;
        quad.image = &white;
        box = (Box){0, 0, 1, 1};
    }
    Clip source = {(int32_t)box.x, (int32_t)box.y, (int32_t)(box.x + box.width),
                   (int32_t)(box.y + box.height)};
    Clip whole = {0, 0, quad.image->width, quad.image->height};
    int32_t side = textures_piece_side(&gpu->textures);
    for (int32_t top = source.top / side * side; top < source.bottom; top += side) {
        for (int32_t left = source.left / side * side; left < source.right; left += side) {
            add_piece(gpu, &quad, source,
                      clip_intersection(whole, (Clip){left, top, left + side, top + side}));
        }
    }
}

static bool continues_down(const Patch *above, const Patch *below) {
    return below->box.top == above->box.bottom && below->box.left == above->box.left &&
           below->box.right == above->box.right && memcmp(&below->tint, &above->tint, sizeof(Colour)) == 0;
}

/* Shapes and particles come as very many of these, often a row each, and need no sampling worked out. */
static void add_plain_patches(Gpu *gpu, DrawCommand quad, const DrawList *list) {
    const Spot *spot = textures_find(&gpu->textures, &white, (Clip){0, 0, 1, 1}, false);
    gpu->failed |= spot == NULL;
    const Patch *next = list->patches.items + quad.first_patch;
    const Patch *end = next + quad.patch_count;
    while (spot != NULL && next < end) {
        Patch patch = *next++;
        while (next < end && continues_down(&patch, next)) {
            patch.box.bottom = next++->box.bottom;
        }
        Clip box = clip_intersection(patch.box, quad.clip);
        float left = (float)box.left;
        float top = (float)box.top;
        float right = (float)box.right;
        float bottom = (float)box.bottom;
        const GpuVertex vertices[] = {{.x = left, .y = top},     {.x = right, .y = top},
                                      {.x = right, .y = bottom}, {.x = left, .y = top},
                                      {.x = right, .y = bottom}, {.x = left, .y = bottom}};
        quad.tint = patch.tint;
        add_vertices(gpu, &quad, spot->sheet, (Vector){spot->left + 0.5, spot->top + 0.5}, vertices,
                     clip_is_empty(box) ? 0 : COUNT_OF(vertices));
    }
}

static void add_patches(Gpu *gpu, DrawCommand quad, const DrawList *list) {
    for (uint32_t index = 0; index < quad.patch_count; index++) {
        const Patch *patch = &list->patches.items[quad.first_patch + index];
        quad.tint = patch->tint;
        quad.transform = (Transform){.xx = ((double)patch->box.right - patch->box.left) / quad.source.width,
                                     .yy = ((double)patch->box.bottom - patch->box.top) / quad.source.height,
                                     .x = patch->box.left,
                                     .y = patch->box.top};
        add_quad(gpu, quad);
    }
}

/* A white light on black, as the software renderer draws it. */
static bool prepare_falloff(Image *falloff) {
    const Clip whole = {0, 0, FALLOFF_SIDE, FALLOFF_SIDE};
    const size_t count = (size_t)FALLOFF_SIDE * FALLOFF_SIDE;
    if (falloff->pixels != NULL) {
        return true;
    }
    *falloff = (Image){FALLOFF_SIDE, FALLOFF_SIDE, memory_allocate(count * sizeof(Colour)), 0};
    if (falloff->pixels != NULL) {
        pixels_set(falloff->pixels, count, OPAQUE_WHITE);
        render_light(&(DrawCommand){.patch_count = 1}, whole, &(Patch){whole, OPAQUE_WHITE}, falloff);
        image_identify(falloff);
    }
    return falloff->pixels != NULL;
}

static bool prepare_target(Gpu *gpu, GpuTexture **target) {
    const GpuDevice *device = &gpu->textures.device;
    if (*target == NULL && gpu->size.width <= device->longest_side &&
        gpu->size.height <= device->longest_side) {
        *target = device->create(device->context, gpu->size, true);
    }
    return *target != NULL;
}

/* The lights are summed in a target of their own, which then multiplies the picture. */
static void add_light(Gpu *gpu, DrawCommand command, const DrawList *list) {
    if (!prepare_target(gpu, &gpu->light) || !prepare_falloff(&gpu->falloff)) {
        gpu->failed = true;
        return;
    }
    aim(gpu, gpu->light, (Colour){command.tint.red, command.tint.green, command.tint.blue, UINT8_MAX});
    command.image = &gpu->falloff;
    command.source = (Box){0, 0, FALLOFF_SIDE, FALLOFF_SIDE};
    command.blend = BLEND_ADD;
    add_patches(gpu, command, list);

    aim(gpu, gpu->picture, (Colour){0});
    GpuVertex vertices[MOST_PICTURE_VERTICES];
    Vector size = {gpu->size.width, gpu->size.height};
    size_t count = picture_triangles(&(Transform){.xx = 1, .yy = 1}, size, command.clip, vertices);
    add_vertices(gpu, &(DrawCommand){.tint = OPAQUE_WHITE, .blend = BLEND_MULTIPLY},
                 &(Sheet){.texture = gpu->light, .size = gpu->size}, (Vector){0, 0}, vertices, count);
}

static void add_commands(Gpu *gpu, const DrawList *list) {
    for (size_t index = 0; index < list->commands.count && !gpu->failed; index++) {
        const DrawCommand *command = &list->commands.items[index];
        switch (command->kind) {
        case DRAW_QUAD:
            add_quad(gpu, *command);
            break;
        case DRAW_PATCHES:
            (command->image != NULL ? add_patches : add_plain_patches)(gpu, *command, list);
            break;
        case DRAW_LIGHT:
            add_light(gpu, *command, list);
            break;
        }
    }
    flush(gpu);
}

bool gpu_draw(Gpu *gpu, const DrawList *list) {
    bool is_new_frame = list->background.alpha == UINT8_MAX;
    assert(is_new_frame || list->background.alpha == 0);
    if (list->size.width != gpu->size.width || list->size.height != gpu->size.height) {
        gpu_reset(gpu);
        gpu->size = list->size;
    }
    if (!gpu->failed && prepare_target(gpu, &gpu->picture)) {
        if (is_new_frame) {
            textures_begin_frame(&gpu->textures);
        }
        aim(gpu, gpu->picture, list->background);
        add_commands(gpu, list);
    }
    if (gpu->failed || gpu->picture == NULL || list->failed) {
        gpu_reset(gpu);
        gpu->failed = true;
        return false;
    }
    gpu->frame_count += is_new_frame;
    return true;
}

static void drop_target(const GpuDevice *device, GpuTexture **target) {
    if (*target != NULL) {
        device->destroy(device->context, *target);
        *target = NULL;
    }
}

void gpu_reset(Gpu *gpu) {
    drop_target(&gpu->textures.device, &gpu->picture);
    drop_target(&gpu->textures.device, &gpu->light);
    textures_clear(&gpu->textures);
    image_free(&gpu->falloff);
    ARRAY_FREE(&gpu->vertices);
    gpu->failed = false;
}

bool gpu_is_emulated(const char *name) {
    static const char *const marks[] = {"llvmpipe",    "softpipe",        "SwiftShader",      "Software R",
                                        "GDI Generic", "Microsoft Basic", "Microsoft Hyper-V"};
    for (size_t index = 0; index < COUNT_OF(marks); index++) {
        if (strstr(name, marks[index]) != NULL) {
            return true;
        }
    }
    return false;
}
