/* Drawing a player's frames for its window: on the GPU where that can be done, and otherwise in software. */
#ifndef RUNTIME_PLAYER_DISPLAY_H
#define RUNTIME_PLAYER_DISPLAY_H

#include "base/options.h"
#include "runtime/draw/gpu/gpu.h"
#include "runtime/player/window.h"

/* All zero draws in software. */
typedef struct {
    Gpu gpu;
    bool has_gpu;
    bool is_on_gpu; /* the last frame is `gpu.picture`, and not `frame` */
    Image frame;
} Display;

/* Follows --renderer and --memory-budget. */
bool display_open(Display *display, GameWindow *window, const Arguments *arguments,
                  const Diagnostics *diagnostics);
/* Before the window. */
void display_close(Display *display);
/* Whether the GPU has lost the last frame since the last call. It must then be drawn again. */
bool display_recover(Display *display, GameWindow *window);
bool display_draw(Display *display, const DrawList *list, const Diagnostics *diagnostics);
/* The last frame, if there is one. */
bool display_show(const Display *display, GameWindow *window);

#endif
