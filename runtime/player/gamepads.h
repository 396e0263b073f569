/* SDL's gamepads, as they come and go. */
#ifndef RUNTIME_PLAYER_GAMEPADS_H
#define RUNTIME_PLAYER_GAMEPADS_H

#include "runtime/input/devices.h"
#include "runtime/player/sdl.h"

/* All zero has none. SDL_Quit closes them. */
typedef struct {
    SDL_GameController *pads[MOST_GAMEPADS]; /* by number; NULL where there is none */
} Gamepads;

/* Ignores events of other kinds. */
void gamepads_handle(Gamepads *gamepads, const Sdl *sdl, const SDL_Event *event, Input *input);
/* Tells a new game of those that are plugged in already. */
void gamepads_describe(Gamepads *gamepads, const Sdl *sdl, Input *input);

#endif
