/* SDL's renderer as a GpuDevice. */
#include <assert.h>
#include <string.h>

#include "base/platform/os.h"
#include "base/strings.h"
#include "runtime/draw/gpu/gpu.h"
#include "runtime/player/window_picture.h"

#define OPENGL_RENDERER_NAME 0x1F01 /* GL_RENDERER */

static_assert(sizeof(GpuVertex) == sizeof(SDL_Vertex) &&
                  offsetof(GpuVertex, tint) == offsetof(SDL_Vertex, color) &&
                  offsetof(GpuVertex, u) == offsetof(SDL_Vertex, tex_coord),
              "vertices go to SDL as they are");

static SDL_BlendMode blend_mode(const Sdl *sdl, bool multiplies) {
    return sdl->ComposeCustomBlendMode(multiplies ? SDL_BLENDFACTOR_DST_COLOR : SDL_BLENDFACTOR_ONE,
                                       SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                       SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
}

/* Every renderer of SDL can draw into ARGB. */
static GpuTexture *create(void *context, Size size, bool is_target) {
    const Presenter *presenter = context;
    SDL_Texture *texture = presenter->sdl->CreateTexture(
        presenter->renderer, is_target ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGBA32,
        is_target ? SDL_TEXTUREACCESS_TARGET : SDL_TEXTUREACCESS_STATIC, size.width, size.height);
    /* The user's environment may ask for smooth scaling, which would mix neighbours in a sheet. */
    if (texture != NULL && !is_target) {
        presenter->sdl->SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    }
    return (GpuTexture *)texture;
}

static void destroy(void *context, GpuTexture *texture) {
    const Presenter *presenter = context;
    presenter->sdl->DestroyTexture((SDL_Texture *)texture);
}

static bool upload(void *context, GpuTexture *texture, Clip place, const Colour *pixels) {
    const Presenter *presenter = context;
    SDL_Rect box = {place.left, place.top, place.right - place.left, place.bottom - place.top};
    return presenter->sdl->UpdateTexture((SDL_Texture *)texture, &box, pixels, box.w * (int)sizeof(Colour)) ==
           0;
}

static bool aim(void *context, GpuTexture *target, Colour filling) {
    const Presenter *presenter = context;
    const Sdl *sdl = presenter->sdl;
    SDL_Renderer *renderer = presenter->renderer;
    sdl->SetRenderDrawColor(renderer, filling.red, filling.green, filling.blue, filling.alpha);
    return sdl->SetRenderTarget(renderer, (SDL_Texture *)target) == 0 &&
           (filling.alpha < UINT8_MAX || sdl->RenderClear(renderer) == 0);
}

static bool draw(void *context, const GpuBatch *batch) {
    const Presenter *presenter = context;
    const Sdl *sdl = presenter->sdl;
    SDL_Texture *texture = (SDL_Texture *)batch->texture;
    return sdl->SetTextureBlendMode(texture, blend_mode(sdl, batch->multiplies)) == 0 &&
           sdl->RenderGeometry(presenter->renderer, texture, (const SDL_Vertex *)batch->vertices,
                               (int)batch->count, NULL, 0) == 0;
}

/* SDL calls a driver accelerated even if it draws on the processor. */
static bool is_emulated(const Sdl *sdl, const SDL_RendererInfo *info) {
    const char *(*get_string)(unsigned name) = NULL;
    void *found = string_starts_with(info->name, "opengl") ? sdl->GL_GetProcAddress("glGetString") : NULL;
    memcpy((void *)&get_string, (const void *)&found, sizeof found);
    Arena arena = {0};
    const char *name = get_string != NULL ? get_string(OPENGL_RENDERER_NAME) : os_display_adapter(&arena);
    bool emulated = name != NULL && gpu_is_emulated(name);
    arena_free(&arena);
    return emulated;
}

bool presenter_find_gpu(Presenter *presenter, bool may_be_emulated, GpuDevice *device) {
    const Sdl *sdl = presenter->sdl;
    const Uint32 needed = SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE;
    SDL_RendererInfo info;
    if (sdl->RenderGeometry == NULL || sdl->GetRendererInfo(presenter->renderer, &info) != 0 ||
        (info.flags & needed) != needed || (!may_be_emulated && is_emulated(sdl, &info))) {
        return false;
    }
    int side =
        info.max_texture_width < info.max_texture_height ? info.max_texture_width : info.max_texture_height;
    /* A renderer that states no limit gives 0. */
    *device = (GpuDevice){create, destroy, upload, aim, draw, presenter, side > 0 ? side : INT32_MAX};
    return true;
}
