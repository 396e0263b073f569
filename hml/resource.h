/* One thing read from a pack, checked and decoded: a scene, object, script, image or region of tiles. */
#ifndef HML_RESOURCE_H
#define HML_RESOURCE_H

#include "formats/media/image.h"
#include "formats/pack/load.h"

typedef struct {
    const PackEntry *entry;
    uint32_t part;        /* of tiles */
    uint32_t transparent; /* of an image: 0, or its colour as 0x01rrggbb */
} ResourceKey;

typedef struct {
    ResourceKey key;
    size_t bytes; /* the memory that it takes */
    Arena arena;
    union { /* by the kind of the entry */
        PackedScene *scene;
        PackedObject *object;
        Buffer script;
        Image image;
        Cell *cells;
    };
} Resource;

ResourceKey resource_key_of_image(const PackEntry *entry, const Colour *transparent);
/* Fills in a resource that is zero but for its key. Call resource_free whatever the result. */
bool resource_load(Resource *resource, const Pack *pack, const Diagnostics *diagnostics);
void resource_free(Resource *resource);

#endif
