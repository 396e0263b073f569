/* Editing a scene's tree by the rules of Scene_IDs. Each edit changes as few lines as it can.
 *
 * The Scene is the record read from the document. It is kept in step only as to ids. */
#ifndef FORMATS_DOCUMENT_SCENE_EDIT_H
#define FORMATS_DOCUMENT_SCENE_EDIT_H

#include "formats/document/document.h"

typedef struct {
    const Placement *placement; /* has its new id */
    int32_t old_id;             /* 0: it had none */
} IdChange;

typedef struct {
    LIST_OF(IdChange) changes;
    bool next_id_changed;
} IdRepairs;

/* A merge that kept both branches' next_id leaves the key twice. Keeps the higher, and tells whether there
 * was anything to do. Call it before reading the scene. */
bool scene_merge_next_ids(TextDocument *document);
/* Writes down the missing ids, as a build would give them, renumbers the later of two objects with one id,
 * and writes next_id. */
bool scene_repair_ids(TextDocument *document, Scene *scene, IdRepairs *repairs,
                      const Diagnostics *diagnostics);

/* The name of the scene's `use` for an object file, which is added if there is none. `path` is relative to
 * the scene's file, and `name` is taken with a number after it if another use has it. */
const char *scene_use_object(TextDocument *document, const Scene *scene, const char *path, const char *name);
/* Gives the placement the next id and adds it to the layer, which is made if need be. Call scene_repair_ids
 * first, so that no other object's id depends on next_id. */
TextEntry *scene_add_placement(TextDocument *document, Scene *scene, int32_t layer, Placement *placement,
                               const Diagnostics *diagnostics);

#endif
