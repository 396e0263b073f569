/* Gamepads, as they come and go. All of them drive the same actions. */
#ifndef RUNTIME_PLAYER_GAMEPADS_H
#define RUNTIME_PLAYER_GAMEPADS_H

#include "runtime/input/input.h"
#include "runtime/player/sdl.h"

#define MOST_GAMEPADS 16

typedef struct {
    SDL_GameController *controller; /* NULL: a free place */
    uint64_t held;                  /* a bit for each button, then two for each axis */
} Gamepad;

/* All zero has none. SDL_Quit closes them. */
typedef struct {
    Gamepad pads[MOST_GAMEPADS];
} Gamepads;

/* Ignores events of other kinds. */
void gamepads_handle(Gamepads *gamepads, const Sdl *sdl, const SDL_Event *event, Input *input);

#endif
