/* What F3 shows over a game that is not a release: the time that a frame takes, and the colliders. */
#ifndef RUNTIME_PLAYER_PROFILE_DEBUG_VIEW_H
#define RUNTIME_PLAYER_PROFILE_DEBUG_VIEW_H

#include "runtime/player/player.h"

bool debug_view_attach(Player *player);

#endif
