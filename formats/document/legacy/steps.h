/* What the steps of an upgrade pass to each other. */
#ifndef FORMATS_DOCUMENT_LEGACY_STEPS_H
#define FORMATS_DOCUMENT_LEGACY_STEPS_H

#include "formats/document/legacy/legacy.h"

/* A line of version 1: `Key=Value`, or a comment, which has no key. */
typedef struct {
    const char *key;
    const char *value;
    Span span;
    Span value_span;
    bool is_known;
    bool is_written;
} FlatLine;

/* A file on its way up. Each version has its own form of the contents. */
typedef struct {
    Arena *arena;
    const Diagnostics *diagnostics;
    const SourceFile *source;
    DocumentLoader *load; /* NULL for version 0, which has only objects */
    FileKind kind;
    int first_version;
    const char *own_folder;     /* absolute */
    const char *project_folder; /* absolute; old paths start here */
    Bytes bytes;                /* version 0 */
    LIST_OF(FlatLine) lines;    /* version 1 */
    TextDocument *document;     /* version 2 */
} OldFile;

bool upgrade_from_version0(OldFile *file);
bool upgrade_from_version1(OldFile *file);

bool flat_parse(OldFile *file);

/* The file that an old path means, in whatever letter case the disk has it. */
const char *old_path_on_disk(const OldFile *file, const char *written);
/* The same path as version 2 writes it: from the file's own folder. */
const char *old_path_rewritten(const OldFile *file, const char *written);
bool old_file_find_folders(OldFile *file);

#endif
