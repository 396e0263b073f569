/* An open source file: its bytes as edited, their history, and how they stand to the disk. */
#ifndef EDITOR_DRAFT_H
#define EDITOR_DRAFT_H

#include "editor/history.h"
#include "formats/document/document.h"

/* The kind of a draft that is Lua, and so has neither tree nor record. */
#define DRAFT_SCRIPT FILE_KIND_COUNT

typedef struct Draft {
    struct Draft *next;
    char *name;
    char *path;
    FileKind kind;
    History history;
    Hash text_hash;
    Hash stored_hash;            /* of the text when it was last read or stored */
    Hash disk_hash;              /* of the file at that time */
    Hash kept_hash;              /* of the text in its recovery file; all zero if it has none */
    bool in_conflict;            /* the file is gone, or saving would erase what another program wrote */
    size_t foreign_steps_undone; /* since the last reading or storing */
    /* Undo lowers a scene's next_id, but an id that was given out is not given again, and the next_id in the
     * file never falls. */
    int32_t least_free_id;
    int32_t stored_next_id;
} Draft;

/* False for a file that cannot be a draft. */
bool draft_kind_of_name(const char *name, FileKind *kind);
/* The file need not parse. With `may_be_missing` it need not exist, and the draft is then empty. */
Draft *draft_open(const char *name, const char *path, FileKind kind, bool may_be_missing,
                  const Diagnostics *diagnostics);
void draft_free(Draft *draft); /* accepts NULL */

Bytes draft_text(const Draft *draft);
bool draft_is_dirty(const Draft *draft);
TextDocument *draft_parse(const Draft *draft, Arena *arena, const Diagnostics *diagnostics);
/* The same with its record; NULL if either has a fault. `document` may be NULL. */
void *draft_read(const Draft *draft, Arena *arena, TextDocument **document, const Diagnostics *diagnostics);

/* Makes these bytes the text, as a step that can be undone. */
bool draft_replace(Draft *draft, const char *label, Bytes text, const Diagnostics *diagnostics);
/* The same with an edited tree, which is refused unless what it writes is a valid file. */
bool draft_commit(Draft *draft, const char *label, const TextDocument *document,
                  const Diagnostics *diagnostics);
/* The same for a script as it is typed. If it `continues`, it joins the last step of typing. What is typed is
 * never refused: with `is_stale`, it was typed into an older text, and if a reload came between, saving will
 * ask first. */
bool draft_type(Draft *draft, Bytes text, bool continues, bool is_stale, const Diagnostics *diagnostics);
/* Does nothing at either end of the history. */
bool draft_travel(Draft *draft, bool forwards, const Diagnostics *diagnostics);

/* The hash of the file that saving may replace unasked. Once a reload has been undone, there is none. */
Hash draft_known_disk(const Draft *draft);
/* Takes in a file that has changed, if no edit would be lost, undone ones included; otherwise sets
 * `in_conflict`. */
void draft_follow_disk(Draft *draft);
/* Takes in the file whatever the edits, as a step that can be undone. */
bool draft_revert(Draft *draft, const Diagnostics *diagnostics);
/* Writes nothing if nothing has changed. Without `overwrite`, refuses if the file has. */
bool draft_store(Draft *draft, bool overwrite, const Diagnostics *diagnostics);

/* The bytes of the file that a tree stands for, in the encoding that it was read in. */
bool draft_encode(Buffer *bytes, const TextDocument *document, const Diagnostics *diagnostics);

#endif
