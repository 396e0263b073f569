/* The link between tools and a running game: docs/link.md. Commands run on the game's thread, between steps.
 */
#ifndef RUNTIME_PLAYER_LINK_LINK_H
#define RUNTIME_PLAYER_LINK_LINK_H

#include "runtime/player/player.h"

typedef struct Link Link;

/* Starts listening, and prints where. */
Link *link_open(Player *player, int port);
void link_close(Link *link); /* accepts NULL */

/* Runs commands as they come until os_monotonic_ns reaches the deadline, or the player is leaving. */
void link_serve(Link *link, int64_t deadline_ns);
/* Keeps what a script printed, for the `output` command. */
void link_note_print(Link *link, Bytes line);

#endif
