/* trogplay's command line. Its man page and shell completion come from here too. */
#ifndef RUNTIME_PLAYER_OPTIONS_H
#define RUNTIME_PLAYER_OPTIONS_H

#include "base/options.h"

extern const Option player_options[];
extern const char player_description[];

#endif
