/* What every reader and the converter share while one import, or the reading of one external file, lasts.
 *
 * A failure is remembered: functions report it, give a harmless result, and let the caller go on, so that
 * one run names several faults. Loops ask importer_going, and the entry points ask importer_succeeded. */
#ifndef TROGC_IMPORT_COMMON_IMPORTER_H
#define TROGC_IMPORT_COMMON_IMPORTER_H

#include "base/hash.h"
#include "formats/fields/values.h"
#include "formats/rules/import.h"
#include "formats/text/tree.h"
#include "trogc/project/locate.h"

typedef struct {
    Arena *arena;
    const Diagnostics *diagnostics;
    bool is_external;           /* for a build: the editor's file stays the source */
    StringList inputs;          /* absolute paths of the files read */
    const char *working_folder; /* may be NULL */
    size_t error_count;
    size_t arena_bytes_at_start;
    TextDocument *origins; /* holds an entry for each position that a record points to */
    Locator locator;
    StringMap warned;
    StringMap images;   /* MapImage by path */
    StringMap tilesets; /* MapTileset by path */
    StringMap templates;
    StringMap tiled_projects;           /* TiledProject by the folder of a map */
    struct TiledProject *tiled_project; /* of the map being read; may be NULL */
} Importer;

void importer_begin(Importer *importer, Arena *arena, bool is_external, const Diagnostics *diagnostics);
/* False once it is pointless to go on: memory ran out or passed its limit, or there are many errors. */
bool importer_going(Importer *importer);
bool importer_succeeded(const Importer *importer);
/* Notes a failure that other code has reported. This and importer_error return false. */
bool importer_fail(Importer *importer);
/* The hint may be NULL. */
bool importer_error(Importer *importer, const Rule *rule, Span span, const char *hint, const char *format,
                    ...) PRINTF_LIKE(5);
/* Each wording is reported once for each file. */
void importer_warn(Importer *importer, const Rule *rule, Span span, const char *format, ...) PRINTF_LIKE(4);

/* An origin that makes later passes report a record's faults at `span`. */
Origin importer_origin(Importer *importer, Span span);
/* The absolute path of the file that `written` names at `span`; NULL if it is missing. */
const char *importer_find_file(Importer *importer, const char *written, Span span);
/* Whether that would find it missing. Reports nothing. */
bool importer_lacks_file(Importer *importer, const char *written, Span span);
const char *importer_find_beside(Importer *importer, const char *file, const char *written, Span span);
/* An absolute path as messages show it: from the working folder, if it lies within that. */
const char *importer_shown_path(const Importer *importer, const char *path);
bool importer_add_input(Importer *importer, const char *path);

/* Adds items to a list that is empty or was built by LIST_PUSH. */
void list_append(Arena *arena, void *list, const void *items, size_t count, size_t item_size);

#endif
