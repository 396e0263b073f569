/* The window's SDL renderer: it shows a picture, and serves the GPU renderer as its device. */
#ifndef RUNTIME_PLAYER_WINDOW_PICTURE_H
#define RUNTIME_PLAYER_WINDOW_PICTURE_H

#include "runtime/draw/gpu/device.h"
#include "runtime/player/sdl.h"

typedef struct {
    const Sdl *sdl;
    SDL_Renderer *renderer;
    SDL_Texture *stream; /* takes the pictures that are drawn in software */
    Size stream_size;
} Presenter;

/* After a failure, SDL has the cause. */
bool presenter_open(Presenter *presenter, const Sdl *sdl, SDL_Window *window);
void presenter_close(Presenter *presenter); /* accepts one that is all zero */
/* The texture that now holds the picture, or NULL. */
GpuTexture *presenter_take(Presenter *presenter, const Image *picture);
/* For when the device has been reset. */
void presenter_drop_stream(Presenter *presenter);
/* On black, where window_fit puts it. */
void presenter_show(Presenter *presenter, GpuTexture *picture, Size size);

/* In window_gpu.c. As window_find_gpu. */
bool presenter_find_gpu(Presenter *presenter, bool may_be_emulated, GpuDevice *device);

#endif
