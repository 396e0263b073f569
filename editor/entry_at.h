/* Finding the entry that one of the compiler's messages points at. */
#ifndef EDITOR_ENTRY_AT_H
#define EDITOR_ENTRY_AT_H

#include "formats/text/tree.h"

/* The innermost entry that starts at or before the place, or NULL. The column is a message's, in characters;
 * 0 stands for the line's first word. */
TextEntry *entry_at(const TextDocument *document, uint32_t line, uint32_t column);

#endif
