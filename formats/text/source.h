/* Reading users' files, however they were saved. */
#ifndef FORMATS_TEXT_SOURCE_H
#define FORMATS_TEXT_SOURCE_H

#include "base/arena.h"
#include "base/buffer.h"

typedef enum {
    ENCODING_UTF8,
    ENCODING_UTF8_WITH_BOM,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG
} TextEncoding;

/* How a text file was saved, so that an edit can save it the same way. */
typedef struct {
    TextEncoding encoding;
    bool crlf;
} TextStyle;

/* Reads any file that a user supplies, and reports one that is missing, a folder, past `limit` or a Git LFS
 * pointer. `named_at` is where the path was written, or {0} for a command line. */
bool source_read_bytes(const char *path, size_t limit, Span named_at, Buffer *contents,
                       const Diagnostics *diagnostics);

/* Makes clean text of a file's bytes: drops a BOM, converts UTF-16, and turns CRLF and CR into LF. Reports
 * NULs, bad UTF-8 and conflict markers. The path is copied. `style` may be NULL. */
const SourceFile *source_decode(Arena *arena, const char *path, Bytes bytes, TextStyle *style,
                                const Diagnostics *diagnostics);
/* Both of the above. */
const SourceFile *source_load(Arena *arena, const char *path, size_t limit, Span named_at, TextStyle *style,
                              const Diagnostics *diagnostics);
/* The reverse of source_decode. */
void source_encode(Buffer *bytes, Bytes text, TextStyle style);

#endif
