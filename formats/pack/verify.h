/* Checking a whole pack, as `trogc validate` does. */
#ifndef FORMATS_PACK_VERIFY_H
#define FORMATS_PACK_VERIFY_H

#include "formats/pack/reader.h"

/* Checks every checksum, decodes every entry and follows every reference, and reports each entry at fault.
 * Scripts are checked to be text; their Lua is for the caller to check. */
bool pack_verify(const Pack *pack, const Diagnostics *diagnostics);

#endif
