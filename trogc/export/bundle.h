/* The files of an export, gathered before any is written, and the two forms in which they leave. */
#ifndef TROGC_EXPORT_BUNDLE_H
#define TROGC_EXPORT_BUNDLE_H

#include "formats/report/reporter.h"

typedef struct {
    const char *name;   /* its path within the export */
    const char *source; /* the file to copy, or NULL for `bytes` */
    Bytes bytes;
    bool is_program;
} BundleFile;

/* Files are written in their order, so the one that starts the game comes last: a folder that has it is
 * complete. */
typedef struct {
    Arena *arena;
    const Diagnostics *diagnostics;
    LIST_OF(BundleFile) files;
} Bundle;

/* These borrow strings, and fail on a NULL one, which an arena has reported. */
bool bundle_add(Bundle *bundle, BundleFile file);
bool bundle_add_copy(Bundle *bundle, const char *name, const char *source);
/* Takes the buffer's contents, and frees it. */
bool bundle_add_buffer(Bundle *bundle, const char *name, Buffer *contents, bool is_program);
/* Every file within `source`, under the folder `name`. */
bool bundle_add_folder(Bundle *bundle, const char *name, const char *source);

/* Hands a file's contents over in pieces, since a pack may be larger than memory. */
typedef bool BundleReceiver(void *context, Bytes piece);
bool bundle_read(const Bundle *bundle, const BundleFile *file, BundleReceiver *receive, void *context);

/* folder.c. Whether the folder is new, empty or an earlier export; otherwise the user is asked. */
bool bundle_may_use_folder(Arena *arena, const char *folder, Reporter *reporter);
/* Replaces the earlier export in the folder, and leaves the user's own files. */
bool bundle_write_folder(const Bundle *bundle, const char *folder, Reporter *reporter);

/* zip.c. The same files give the same bytes. It replaces only a zip of ours unasked. */
bool bundle_may_use_zip(const char *path, Reporter *reporter);
bool bundle_write_zip(const Bundle *bundle, const char *path);

#endif
