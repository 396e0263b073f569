/* The screen that tells someone who has no terminal why their game has stopped. */
#ifndef RUNTIME_PLAYER_TROGPLAY_FAULT_SCREEN_H
#define RUNTIME_PLAYER_TROGPLAY_FAULT_SCREEN_H

#include "runtime/player/native.h"

/* A FaultShower. It returns when the screen is dismissed, or at once if there is no display. */
void fault_screen_show(GameWindow *window, const Diagnostic *fault, const char *log_folder);

#endif
