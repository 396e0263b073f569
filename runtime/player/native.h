/* The player as a program of its own. */
#ifndef RUNTIME_PLAYER_NATIVE_H
#define RUNTIME_PLAYER_NATIVE_H

#include "runtime/player/player.h"

/* Takes main's arguments, plays to the end, and gives the exit status. With a NULL `attach`, the options of
 * the captures and the link are refused. */
int player_main(int word_count, char **words, Attacher *attach);

#endif
