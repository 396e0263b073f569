/* A scene's placements as play keeps them: small, in one list, and in the order of their ids. */
#ifndef FORMATS_PACK_PLACED_H
#define FORMATS_PACK_PLACED_H

#include "base/array.h"
#include "base/hash.h"
#include "formats/fields/record.h"
#include "formats/schema/scene.h"

/* What placements share if they differ only in id, position and layer. */
typedef struct {
    Placement placement; /* its `id` and `at` are 0 */
    size_t use;          /* the index of the scene's `use` that it names */
} SharedDesign;

typedef struct {
    Vector at;
    const SharedDesign *design;
    int32_t id;
    int32_t layer;
} PlacedObject;

typedef LIST_OF(PlacedObject) PlacedList;
typedef LIST_OF(SharedDesign *) DesignList;

/* Takes the placements of a scene while it is decoded. Set the first three members, and zero the rest. */
typedef struct {
    const Scene *scene;
    Arena *arena;   /* for the results */
    Arena *scratch; /* for the list of designs */
    DesignList designs;
    StringMap last_designs;       /* by type */
    ARRAY_OF(PlacedObject) taken; /* `layer` is still an index into the scene's */
    bool failed;
} PlacedCollector;

RecordTaker placed_taker(PlacedCollector *collector);
/* Call once the scene is whole. It leaves each design's `use` to the caller. */
bool placed_finish(PlacedCollector *collector, PlacedList *list, const Diagnostics *diagnostics);
void placed_collector_free(PlacedCollector *collector);

#endif
