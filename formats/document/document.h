/* Whole source files: opening one of any version, and storing one without risk. */
#ifndef FORMATS_DOCUMENT_DOCUMENT_H
#define FORMATS_DOCUMENT_DOCUMENT_H

#include "formats/fields/record.h"
#include "formats/schema/file_kinds.h"
#include "formats/schema/project.h"
#include "formats/schema/scene.h"

/* Parses a file's bytes. Reports a wrong extension or header (B3) and a newer version (B4); upgrades an older
 * one in memory, with warning B4 and spans that point into the old file. Sets the scope's code itself. */
TextDocument *document_parse(Arena *arena, const char *path, Bytes bytes, FileKind kind,
                             const Diagnostics *diagnostics);
/* The same, but after a fault of syntax it gives the `damaged` tree, in which to look for more faults. */
TextDocument *document_parse_recovering(Arena *arena, const char *path, Bytes bytes, FileKind kind,
                                        int thread_count, const Diagnostics *diagnostics);
/* Reads the file first. A missing one is reported at `named_at`, which may be {0}. */
TextDocument *document_load(Arena *arena, const char *path, FileKind kind, Span named_at,
                            const Diagnostics *diagnostics);

/* The same without the warning that the file is of an older version, for callers that deal with that. */
TextDocument *document_load_any_version(Arena *arena, const char *path, FileKind kind, Span named_at,
                                        const Diagnostics *diagnostics);
/* Reads the whole document into a new record of its kind's type: an Object, Scene, Level or Project. NULL if
 * there was a fault. Sets the scope's code itself. */
void *document_read(Arena *arena, const TextDocument *document, const Diagnostics *diagnostics);

/* Takes the lock (C1), checks required data (C2), reads the result back (C3) and renames it into place, in
 * the style in which it was stored before. Refuses if the file has changed since the document was read. */
bool document_store(const TextDocument *document, const char *path, const Diagnostics *diagnostics);

/* The same with the text to store, in whatever layout. Storing over a file of an older version first keeps
 * the original beside it, and gives that path in `backup_path`, which may be NULL. */
bool document_store_text(const TextDocument *document, Bytes text, const char *path, const char **backup_path,
                         const Diagnostics *diagnostics);

/* Gives each placement without a Scene_ID one, in file order, and fills in next_id. Reports ids that are
 * missing (a warning unless `require_written`), repeated, or not below next_id. Changes only the record. */
bool scene_assign_ids(Scene *scene, bool require_written, const Diagnostics *diagnostics);

/* Reports only the repeated ones. */
bool scene_check_duplicates(const Scene *scene, const Diagnostics *diagnostics);

/* The first Scene_ID that was never given out: next_id, or more if an id has passed it. */
int32_t scene_free_id(const Scene *scene);
/* Gives out `*next_id` and raises it. Reports at `span` that none is left. */
bool scene_take_id(int32_t *next_id, int32_t *id, Span span, const Diagnostics *diagnostics);

#endif
