/* A change to many files, worked out before any is touched. */
#ifndef TROGC_REFACTOR_PLAN_H
#define TROGC_REFACTOR_PLAN_H

#include "trogc/symbols/symbols.h"

typedef struct {
    const ProjectFile *file;
    uint32_t offset; /* in its source */
    uint32_t length;
    const char *text;
} Edit;

/* The edits of one file. */
typedef struct {
    const ProjectFile *file;
    const Edit *edits; /* in order */
    size_t count;
    Bytes bytes; /* to store */
} Rewrite;

/* Of a file or folder. Both paths are absolute. */
typedef struct {
    const char *from;
    const char *to;
} Move;
typedef LIST_OF(Move) MoveList;

/* Give it the first four members. It borrows from the symbols. */
typedef struct {
    Arena *arena;
    const Symbols *symbols;
    const Diagnostics *diagnostics;
    bool is_forced; /* what cannot be changed is only warned of */

    bool is_refused;
    LIST_OF(Edit) edits;
    LIST_OF(Rewrite) rewrites;
    StringMap reported;
    StringList remarks; /* on what is done beyond what was asked */
    MoveList moves;     /* they follow the edits */
} Plan;

/* These two fill in a plan, warn of what they cannot follow, and give false if it must not be carried out. */

/* Renames the symbols that match `symbol`, of which the kind, name and scope are read. */
bool plan_rename(Plan *plan, const Occurrence *symbol, const char *new_name);
/* The symbols must list foreign paths. */
bool plan_move(Plan *plan, MoveList moves);

/* Changes all the files or, after a failure, none. It makes at most one move. The caller holds
 * journal_lock. */
bool plan_store(const Plan *plan);

/* The rest is for those who make plans. */

void plan_edit(Plan *plan, const ProjectFile *file, size_t offset, size_t length, const char *text);
/* Writes another name or path in an occurrence's place, quoted as its file needs and as the old one was. */
void plan_respell(Plan *plan, const Occurrence *occurrence, const char *name);
/* Adds an entry to the top level of a source file, after another or, for the root, after the header. */
void plan_add_entry(Plan *plan, const ProjectFile *file, const TextEntry *previous, const char *text);
/* A string in the quotes of source files. */
const char *plan_quote(Plan *plan, const char *text);
/* Each place is reported once, and an error refuses the plan. The hint may be NULL. */
void plan_report(Plan *plan, const Rule *rule, const Occurrence *place, const char *hint, const char *format,
                 ...) PRINTF_LIKE(5);
/* Reports the files in which a name could go unseen. */
void plan_check_files(Plan *plan);
/* Makes the rewrites. False if the plan is refused, or memory ran out. */
bool plan_finish(Plan *plan);
/* Updates the lines of playthroughs that scripts print with this name in them. */
void plan_rename_in_output(Plan *plan, const char *old_name, const char *new_name);

#endif
