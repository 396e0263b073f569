/* The operations that an edit is made of, on a file's comment-keeping tree. docs/manual/editor.md lists them.
 */
#ifndef EDITOR_EDITS_H
#define EDITOR_EDITS_H

#include <jansson.h>

#include "editor/workspace.h"
#include "formats/fields/field.h"

/* A record, as it was before any operation of the edit. */
typedef struct {
    const RecordType *type;
    void *record;
    TextEntry *entry;
} Target;

typedef struct {
    const Workspace *workspace;
    const Draft *draft;
    TextDocument *document;
    Target root;
    Scene *scene; /* NULL in other kinds of file */
    void *edited; /* the file's record after the edit */
    bool ids_are_repaired;
    LIST_OF(int32_t) new_ids;
    const char *refusal;
    const Diagnostics *diagnostics;
} Edit;

/* Applies an array of operations as one step of the draft's history, or none of them. A failure is reported,
 * or else explained by `edit->refusal`. */
bool edit_apply(Edit *edit, Arena *arena, const Workspace *workspace, Draft *draft, const char *label,
                json_t *operations, const Diagnostics *diagnostics);

/* For the files that hold operations. */
bool edit_refuse(Edit *edit, const char *reason);
bool edit_find(Edit *edit, json_t *address, Target *target);
/* Adds a record of the field's type among its like. */
TextEntry *edit_add_record(Edit *edit, Target parent, const Field *field, json_t *value);
/* Writes down every Scene_ID and next_id, so that no id depends on what is added or removed. */
bool edit_repair_ids(Edit *edit);

bool edit_place(Edit *edit, Target layer, json_t *operation);
bool edit_transfer(Edit *edit, Target moved, json_t *operation);
bool edit_paint(Edit *edit, Target tiles, json_t *operation);

#endif
