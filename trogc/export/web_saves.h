/* Giving the web player a desktop player's saved games, for a playthrough that starts from them. */
#ifndef TROGC_EXPORT_WEB_SAVES_H
#define TROGC_EXPORT_WEB_SAVES_H

#include "base/arena.h"

/* Writes a slot file beside the folder's database for each of its slots. A folder without one stays as it is.
 */
bool web_saves_convert(Arena *arena, const char *folder, const Diagnostics *diagnostics);

#endif
