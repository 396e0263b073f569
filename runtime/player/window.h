/* The window, with its keyboard, pointer, gamepads and sound device. */
#ifndef RUNTIME_PLAYER_WINDOW_H
#define RUNTIME_PLAYER_WINDOW_H

#include "runtime/draw/gpu/device.h"
#include "runtime/input/input.h"

typedef struct GameWindow GameWindow;

/* Having no sound device is not a failure. */
GameWindow *window_open(const char *title, Size screen, bool fullscreen, const Diagnostics *diagnostics);
void window_close(GameWindow *window); /* accepts NULL */

/* Tells a game that has yet to start of the keyboard, the gamepads and the window. */
void window_describe(GameWindow *window, Input *input);
/* Passes on what the user has done, and does what scripts have asked. False once they have closed the window.
 */
bool window_poll(GameWindow *window, Input *input);
/* In its place, where no game is playing: whether they have closed it, or pressed Escape or Start. */
bool window_is_dismissed(GameWindow *window);
void window_set_icon(GameWindow *window, const Image *icon);
bool window_show(GameWindow *window, const Image *frame);
/* False if there is none that will do. The device lasts as long as the window. */
bool window_find_gpu(GameWindow *window, bool may_be_emulated, GpuDevice *device);
/* Whether the device has been lost or restored since the last call. */
bool window_has_lost_textures(GameWindow *window);
void window_show_texture(GameWindow *window, GpuTexture *picture, Size size);
bool window_wants_debug_view(const GameWindow *window); /* F3 turns it on and off; not on the web */
bool window_has_sound(const GameWindow *window);
/* One step's samples. */
void window_play(GameWindow *window, const int16_t *samples);

/* Where a screen lies in an area: centred, and scaled by the largest whole number that fits, or shrunk to fit
 * if none does. */
Box window_fit(Size screen, Size area);

#endif
