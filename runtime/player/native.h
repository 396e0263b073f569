/* The player as a program of its own. */
#ifndef RUNTIME_PLAYER_NATIVE_H
#define RUNTIME_PLAYER_NATIVE_H

#include "runtime/player/player.h"

/* Takes main's arguments, plays to the end, and gives the exit status. With a NULL `attach`, the options of
 * the captures and the link are refused. */
int player_main(int word_count, char **words, Attacher *attach);

/* Shows the error that ended play to someone who is playing by hand. The window and the folder may be NULL.
 */
typedef void FaultShower(GameWindow *window, const Diagnostic *fault, const char *log_folder);
int player_main_on_desktop(int word_count, char **words, Attacher *attach, FaultShower *show_fault);

#endif
