#include "runtime/player/window_picture.h"

#include "runtime/player/window.h"

bool presenter_open(Presenter *presenter, const Sdl *sdl, SDL_Window *window) {
    *presenter =
        (Presenter){.sdl = sdl, .renderer = sdl->CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC)};
    if (presenter->renderer == NULL) {
        presenter->renderer = sdl->CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    }
    return presenter->renderer != NULL;
}

void presenter_close(Presenter *presenter) {
    if (presenter->renderer != NULL) {
        presenter->sdl->DestroyRenderer(presenter->renderer);
    }
}

void presenter_drop_stream(Presenter *presenter) {
    if (presenter->stream != NULL) {
        presenter->sdl->DestroyTexture(presenter->stream);
        presenter->stream = NULL;
    }
}

GpuTexture *presenter_take(Presenter *presenter, const Image *picture) {
    const Sdl *sdl = presenter->sdl;
    if (picture->width != presenter->stream_size.width || picture->height != presenter->stream_size.height) {
        presenter_drop_stream(presenter);
        presenter->stream_size = (Size){picture->width, picture->height};
    }
    if (presenter->stream == NULL) {
        presenter->stream = sdl->CreateTexture(presenter->renderer, SDL_PIXELFORMAT_RGBA32,
                                               SDL_TEXTUREACCESS_STREAMING, picture->width, picture->height);
    }
    if (presenter->stream != NULL) {
        sdl->UpdateTexture(presenter->stream, NULL, picture->pixels, picture->width * (int)sizeof(Colour));
    }
    return (GpuTexture *)presenter->stream;
}

/* A frame that the display drops, as while it changes mode, is followed by another, so the results go unread.
 */
void presenter_show(Presenter *presenter, GpuTexture *picture, Size size) {
    const Sdl *sdl = presenter->sdl;
    SDL_Renderer *renderer = presenter->renderer;
    Size area = size;
    sdl->SetRenderTarget(renderer, NULL);
    sdl->GetRendererOutputSize(renderer, &area.width, &area.height);
    Box box = window_fit(size, area);
    SDL_Rect target = {(int)box.x, (int)box.y, (int)box.width, (int)box.height};
    sdl->SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    sdl->RenderClear(renderer);
    sdl->SetTextureBlendMode((SDL_Texture *)picture, SDL_BLENDMODE_NONE);
    sdl->RenderCopy(renderer, (SDL_Texture *)picture, NULL, &target);
    sdl->RenderPresent(renderer);
}
