/* The part of window.h that leads to the GPU, in a browser. page/webgl.js has the other side. */
#include "runtime/draw/gpu/gpu.h"
#include "runtime/player/window.h"

#define FROM_WEBGL(name) __attribute__((import_module("webgl"), import_name(#name)))
#define LONGEST_NAME 255

/* Gives the longest side of a texture, or 0 if there is no WebGL. */
FROM_WEBGL(open) int32_t webgl_open(bool may_be_slow, char *name, size_t room);
FROM_WEBGL(hasLostTextures) bool webgl_has_lost_textures(void);
FROM_WEBGL(create) GpuTexture *webgl_create(int32_t width, int32_t height, bool is_target);
FROM_WEBGL(destroy) void webgl_destroy(GpuTexture *texture);
FROM_WEBGL(upload)
bool webgl_upload(GpuTexture *texture, int32_t left, int32_t top, int32_t width, int32_t height,
                  const Colour *pixels);
FROM_WEBGL(aim) bool webgl_aim(GpuTexture *target, const Colour *filling);
FROM_WEBGL(draw)
bool webgl_draw(GpuTexture *texture, bool multiplies, const GpuVertex *vertices, size_t count);
FROM_WEBGL(show) void webgl_show(GpuTexture *picture);

static GpuTexture *create(void *context, Size size, bool is_target) {
    (void)context;
    return webgl_create(size.width, size.height, is_target);
}

static void destroy(void *context, GpuTexture *texture) {
    (void)context;
    webgl_destroy(texture);
}

static bool upload(void *context, GpuTexture *texture, Clip place, const Colour *pixels) {
    (void)context;
    return webgl_upload(texture, place.left, place.top, place.right - place.left, place.bottom - place.top,
                        pixels);
}

static bool aim(void *context, GpuTexture *target, Colour filling) {
    (void)context;
    return webgl_aim(target, &filling);
}

static bool draw(void *context, const GpuBatch *batch) {
    (void)context;
    return webgl_draw(batch->texture, batch->multiplies, batch->vertices, batch->count);
}

bool window_find_gpu(GameWindow *window, bool may_be_emulated, GpuDevice *device) {
    char name[LONGEST_NAME + 1] = "";
    *device = (GpuDevice){
        create, destroy, upload, aim, draw, window, webgl_open(may_be_emulated, name, LONGEST_NAME)};
    return device->longest_side > 0 && (may_be_emulated || !gpu_is_emulated(name));
}

bool window_has_lost_textures(GameWindow *window) {
    (void)window;
    return webgl_has_lost_textures();
}

void window_show_texture(GameWindow *window, GpuTexture *picture, Size size) {
    (void)window;
    (void)size;
    webgl_show(picture);
}
