/* The link between tools and a running game: docs/reference/link.md. Commands run on the game's thread,
 * between steps.
 */
#ifndef RUNTIME_PLAYER_LINK_LINK_H
#define RUNTIME_PLAYER_LINK_LINK_H

#include "runtime/player/player.h"

/* With --listen: listens once the player is ready, prints where, and runs commands while it is idle. */
Attacher link_attach;

#endif
