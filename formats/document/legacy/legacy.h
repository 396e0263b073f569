/* Source files of older versions, which reach the current one through a chain of single steps. */
#ifndef FORMATS_DOCUMENT_LEGACY_LEGACY_H
#define FORMATS_DOCUMENT_LEGACY_LEGACY_H

#include "formats/text/tree.h"

/* Version 0 has no magic: these are bytes that parse strictly, and end exactly, as such an object. */
bool legacy_is_version0(Bytes bytes);
/* Whether the text has a version 1 header, and of which kind. */
bool legacy_is_version1(const SourceFile *source, FileKind *kind);

/* Opens another file, of any version: an old scene names its objects by path, and a new one by their names.
 */
typedef TextDocument *DocumentLoader(Arena *arena, const char *path, FileKind kind, Span named_at,
                                     const Diagnostics *diagnostics);

/* Each gives the file as a tree of the current version, with spans that point into the old file. */
TextDocument *legacy_read_version0(Arena *arena, const char *path, Bytes bytes,
                                   const Diagnostics *diagnostics);
TextDocument *legacy_read_version1(Arena *arena, const SourceFile *source, DocumentLoader *load,
                                   const Diagnostics *diagnostics);

#endif
