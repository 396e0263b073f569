/* Puts the packs of a web export together again, from its page and its parcels. */
#ifndef TROGC_EXPORT_WEB_PACKS_H
#define TROGC_EXPORT_WEB_PACKS_H

#include "base/arena.h"
#include "base/diagnostics.h"

#define WEB_PAGE_NAME "index.html"

/* Writes them into `folder` and adds their paths to `packs`. A page that is not a game's has none. */
bool web_packs_restore(Arena *arena, const char *page, const char *folder, StringList *packs,
                       const Diagnostics *diagnostics);

#endif
