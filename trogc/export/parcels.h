/* A game's packs, cut up for download. Not every static server can send a part of a file, so the chunks are
 * regrouped into small files, in the order in which play is likely to need them. The page puts the packs
 * together again, byte for byte. A chunk that several packs hold is sent once. */
#ifndef TROGC_EXPORT_PARCELS_H
#define TROGC_EXPORT_PARCELS_H

#include "formats/pack/reader.h"

/* Where a run of a pack's bytes went. */
typedef struct {
    uint64_t offset; /* in the pack */
    uint64_t size;
    size_t parcel;
    size_t place; /* in the parcel */
} ParcelSpan;

typedef LIST_OF(ParcelSpan) ParcelSpanList;

typedef struct {
    ParcelSpanList *spans; /* for each pack; they ascend, and cover it */
    size_t first_count;    /* of the parcels, those that the first scene needs to start */
    size_t sound_count;    /* and with those, the ones that it needs to be heard */
} ParcelPlan;

/* Takes each parcel in turn. False after reporting a failure. */
typedef bool ParcelSink(void *context, Bytes parcel);

/* The packs are those of the levels, in order, and lie in the file system. */
bool parcels_make(Arena *arena, const Pack *const *packs, size_t pack_count, ParcelSink *sink, void *context,
                  ParcelPlan *plan, const Diagnostics *diagnostics);

#endif
