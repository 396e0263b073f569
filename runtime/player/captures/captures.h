/* What the player writes down of a run: recording, sound, trace, pictures and state. */
#ifndef RUNTIME_PLAYER_CAPTURES_CAPTURES_H
#define RUNTIME_PLAYER_CAPTURES_CAPTURES_H

#include "runtime/player/player.h"

/* Opens the files that the arguments name. */
Attacher captures_attach;
/* For another tool's output: asks before a source or a pack is replaced. */
bool captures_may_write(Player *player, const char *path);

#endif
