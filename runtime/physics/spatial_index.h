/* Finds the entries whose bounds meet a box, on one layer.
 *
 * Grids of doubling cell sizes share one hash table. An entry lies in a single cell, that of its top-left
 * corner in the finest grid whose cells are three times its size, so it costs the same however large or far
 * off it is. A search looks up and to the left by the size of each grid's largest entry. */
#ifndef RUNTIME_PHYSICS_SPATIAL_INDEX_H
#define RUNTIME_PHYSICS_SPATIAL_INDEX_H

#include "base/limits.h"
#include "base/vector.h"

#define INDEX_LEVELS 32

/* The first member of what is indexed, which may not move while it is in. All zero is out. */
typedef struct IndexEntry {
    struct IndexEntry *next;
    struct IndexEntry **link; /* what points to it, so that leaving a crowded cell takes no search */
    float left;               /* rounded outwards */
    float top;
    float right;
    float bottom;
    uint32_t key;
    uint8_t level;
    uint8_t layer; /* 0 while it is out */
} IndexEntry;

typedef struct {
    uint32_t used_levels; /* a bit for each */
    uint32_t counts[INDEX_LEVELS];
    double largest[INDEX_LEVELS];
} IndexLayer;

/* All zero is empty. */
typedef struct {
    IndexEntry **buckets;
    size_t bucket_count;
    IndexLayer layers[TROG_MAX_LAYERS + 1];
} SpatialIndex;

/* Makes room for this many entries, at least one, before any is placed. False if memory runs out. */
bool spatial_index_reserve(SpatialIndex *index, size_t count);
void spatial_index_free(SpatialIndex *index);
/* Adds or moves an entry. Empty bounds, or a layer that does not exist, take it out. */
void spatial_index_place(SpatialIndex *index, IndexEntry *entry, int layer, Bounds bounds);
void spatial_index_remove(SpatialIndex *index, IndexEntry *entry); /* accepts one that is out */

/* May not change the index. */
typedef void IndexVisitor(void *context, IndexEntry *entry);

/* Visits each match once, in an order that depends on earlier calls but not on addresses. */
void spatial_index_visit(const SpatialIndex *index, int layer, Bounds bounds, IndexVisitor *visit,
                         void *context);

#endif
