/* What a game prints, on its way to a terminal. A pack may come from a stranger. */
#ifndef FORMATS_LINK_PRINTED_H
#define FORMATS_LINK_PRINTED_H

#include <stdio.h>

#include "base/buffer.h"

/* Writes the text as it is or, with `harmless`, with controls other than tabs and line ends spelled out. The
 * stream remembers a failure. */
void printed_write(FILE *stream, Bytes text, bool harmless);

#endif
