/* --explore: looks for faults by playing at random, in place of one run of the game. */
#ifndef RUNTIME_PLAYER_EXPLORE_EXPLORE_H
#define RUNTIME_PLAYER_EXPLORE_EXPLORE_H

#include "runtime/player/player.h"

Attacher explore_attach;

#endif
