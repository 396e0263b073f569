/* The inside of a SceneData, and what it shares with the rest of the HML. */
#ifndef HML_LOADING_H
#define HML_LOADING_H

#include "base/hash.h"
#include "hml/prefetch.h"

/* What all the scenes of one run share. It belongs to the stepping thread. */
typedef struct {
    HmlOptions options;
    Prefetcher *prefetcher; /* may be NULL */
    uint64_t step;
    bool failed;
    uint64_t drawn_step; /* the last in which an image was asked for */
    bool host_draws;     /* it has asked for an image; until then none is prefetched */
    Arena arena;
    StringMap skipped; /* the files of objects that the host has let go, so that it is asked once */
} Session;

/* A resource held for as long as it keeps being used. */
typedef struct Lease {
    const Resource *resource; /* NULL: not held now */
    uint64_t used_at;         /* the step */
    struct Lease *next;       /* among those that are held */
} Lease;

#define REMEMBERED_TILE_CHANGES 256

struct SceneData {
    Session *session;
    LevelPack *level; /* held */
    const Pack *pack;
    const ManifestScene *listing;
    const PackedScene *packed;
    Diagnostics diagnostics;
    Arena arena;
    LIST_OF(const Resource *) held; /* for the scene's whole life */
    StringMap objects;
    StringMap scripts;
    StringMap images;
    StringMap counted_images;
    uint64_t packed_image_bytes;
    uint64_t live_bytes; /* leased resources and changed regions */
    Lease *leases;
    TileMap *maps; /* one for each `tiles` block, in the scene's order */
    size_t map_count;
    TileChange tile_changes[REMEMBERED_TILE_CHANGES]; /* a ring */
    uint64_t tile_change_count;
    Box focus;
    bool has_focus;
    bool focus_has_moved;
};

/* Loads the scene's record and the objects that it names. A failure is reported, and ends play. */
SceneData *scene_data_open(Session *session, LevelPack *level, const ManifestScene *listing);
void scene_data_close(SceneData *data); /* accepts NULL */
/* Gives up the leases that were last used before that step. */
void scene_data_expire(SceneData *data, uint64_t step);

/* These end play if they fail. */
bool scene_data_lease(SceneData *data, Lease *lease, ResourceKey key);
bool scene_data_add_live_bytes(SceneData *data, size_t bytes);
void *scene_data_allocate(SceneData *data, size_t count, size_t size);

bool tile_maps_prepare(SceneData *data);
/* Keeps the regions around the focus, and asks for those that are not there. */
void tile_maps_follow_focus(SceneData *data);

#endif
