/* Checking a finished pack, as the player will meet it. */
#ifndef TROGC_COMPILE_CHECK_PACK_H
#define TROGC_COMPILE_CHECK_PACK_H

#include "base/diagnostics.h"

/* Checks every checksum, entry and reference, then each script and the files that it names. */
bool check_pack(const char *path, const Diagnostics *diagnostics);

#endif
