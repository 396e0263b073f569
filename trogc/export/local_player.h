/* Exporting without a ready-made player: this machine's own trogplay, with the libraries that it needs. */
#ifndef TROGC_EXPORT_LOCAL_PLAYER_H
#define TROGC_EXPORT_LOCAL_PLAYER_H

#include "trogc/export/bundle.h"

/* Adds the libraries and all the notices, and gives the player's folder. */
const char *local_player_add_libraries(Bundle *bundle);

#endif
