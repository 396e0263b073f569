/* --profile: where the time of a run goes. */
#ifndef RUNTIME_PLAYER_PROFILE_PROFILE_H
#define RUNTIME_PLAYER_PROFILE_PROFILE_H

#include "runtime/player/player.h"

/* Does nothing without the option. */
bool profile_attach(Player *player);

#endif
