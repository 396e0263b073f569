/* Which of the web player's modules a game needs. packaging/players/web.mk says what each holds. */
#ifndef TROGC_EXPORT_WEB_MODULE_H
#define TROGC_EXPORT_WEB_MODULE_H

#include "formats/pack/reader.h"

/* The file name of the smallest that plays every sound and font in the packs. NULL after reporting a fault.
 */
const char *web_module_choose(const Pack *const *packs, size_t pack_count, const Diagnostics *diagnostics);

#endif
