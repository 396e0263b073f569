/* trogc build --watch --play: a game that takes in each new build without losing its place. */
#ifndef TROGC_CLI_LIVE_PLAY_H
#define TROGC_CLI_LIVE_PLAY_H

#include "trogc/cli/run_compiler.h"

/* Starts the player after the first build that passes, and watches until it closes or Ctrl-C. Passes on
 * --scene. */
ExitStatus live_play(Invocation *invocation, CompileOptions options);

#endif
