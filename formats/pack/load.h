/* Loading the records of a pack so that they can be trusted. Player and validator share these checks.
 *
 * Beyond what record_decode checks: frames and tile indexes are below their counts, layers ascend, Scene_IDs
 * are distinct and below next_id, placements name a `use`, and regions lie in the grid and have a part. */
#ifndef FORMATS_PACK_LOAD_H
#define FORMATS_PACK_LOAD_H

#include "formats/pack/placed.h"
#include "formats/pack/reader.h"
#include "formats/schema/scene.h"

typedef struct {
    const PackEntry *entry;
    const Colour *transparent; /* may be NULL */
} ImageNeed;

typedef LIST_OF(const PackEntry *) EntryList;

/* The entries that a record names, each once. */
typedef struct {
    LIST_OF(ImageNeed) images;
    EntryList scripts;
    EntryList objects;
    uint64_t image_bytes;       /* as packed, which decoding only enlarges */
    const char *missing_object; /* the first that the pack lacks, or NULL */
    const char *missing_file;   /* the same, for any other kind */
} Needs;

typedef struct {
    Object object;
    Needs needs;
} PackedObject;

typedef struct {
    Scene scene;
    Needs needs;
    const PackEntry *entry;
    const PackEntry *tiles;  /* NULL if it has no regions */
    int32_t *highest_frames; /* for each `use`, among its placements; -1 if none gives a frame */
    PlacedList placed;       /* only from pack_load_scene_for_play */
} PackedScene;

/* What the pack lacks is left to the caller, which may be able to do without the object. */
bool pack_load_object(const Pack *pack, const PackEntry *entry, Arena *arena, PackedObject *object,
                      const Diagnostics *diagnostics);
/* Only missing objects are left to the caller. */
bool pack_load_scene(const Pack *pack, const PackEntry *entry, Arena *arena, PackedScene *scene,
                     const Diagnostics *diagnostics);
/* The same, but the layers have no `objects`: those are in `placed`. */
bool pack_load_scene_for_play(const Pack *pack, const PackEntry *entry, Arena *arena, PackedScene *scene,
                              const Diagnostics *diagnostics);

/* An object that lacks a file (A1) or is not there (A3) may be skipped; one that is too large (A4) may not.
 */
bool pack_check_object_files(const Pack *pack, const PackedObject *object, const Diagnostics *diagnostics);
bool pack_check_object_size(const Pack *pack, const PackedObject *object, const Diagnostics *diagnostics);
bool pack_report_missing_object(const Pack *pack, const char *file, const Diagnostics *diagnostics);
/* B2. The scope names the scene. */
bool pack_check_scene_size(const Pack *pack, uint64_t bytes, const Diagnostics *diagnostics);

/* Gives the object of that name, or NULL if it is to be left out. */
typedef const Object *ObjectFinder(void *context, const char *file);

/* Checks what a scene says about its objects. The time taken does not follow the number of placements. */
bool pack_check_scene_objects(const Pack *pack, const PackedScene *scene, ObjectFinder *find, void *context,
                              const Diagnostics *diagnostics);
bool pack_load_script(const Pack *pack, const PackEntry *entry, Buffer *source,
                      const Diagnostics *diagnostics);
bool pack_load_region(const Pack *pack, const PackEntry *entry, uint32_t part, Cell cells[REGION_CELLS],
                      const Diagnostics *diagnostics);

#endif
