/* Loading and freeing each kind of resource. Any thread may do either. */
#include "hml/resource.h"

#include "base/memory.h"

static uint32_t colour_key(Colour colour) {
    return 1U << 24 | (uint32_t)colour.red << 16 | (uint32_t)colour.green << 8 | colour.blue;
}

ResourceKey resource_key_of_image(const PackEntry *entry, const Colour *transparent) {
    return (ResourceKey){.entry = entry, .transparent = transparent ? colour_key(*transparent) : 0};
}

static bool load_image(Resource *resource, const Pack *pack, const Diagnostics *diagnostics) {
    Image image = {0};
    if (!image_load(pack_parts(pack, resource->key.entry), &image, diagnostics)) {
        return false;
    }
    uint32_t key = resource->key.transparent;
    if (key) {
        image_clear_colour(&image,
                           (Colour){(uint8_t)(key >> 16), (uint8_t)(key >> 8), (uint8_t)key, UINT8_MAX});
    }
    resource->image = image;
    resource->bytes = (size_t)image.width * (size_t)image.height * sizeof *image.pixels;
    return true;
}

static bool load_region(Resource *resource, const Pack *pack, const Diagnostics *diagnostics) {
    resource->bytes = REGION_CELLS * sizeof *resource->cells;
    resource->cells = memory_allocate(resource->bytes);
    if (!resource->cells) {
        return diagnose_out_of_memory(diagnostics);
    }
    return pack_load_region(pack, resource->key.entry, resource->key.part, resource->cells, diagnostics);
}

static bool load_by_kind(Resource *resource, const Pack *pack, const Diagnostics *diagnostics) {
    const PackEntry *entry = resource->key.entry;
    Arena *arena = &resource->arena;
    switch (entry->kind) {
    case ENTRY_SCENE:
        resource->scene = arena_allocate(arena, 1, sizeof *resource->scene);
        return resource->scene && pack_load_scene_for_play(pack, entry, arena, resource->scene, diagnostics);
    case ENTRY_OBJECT:
        resource->object = arena_allocate(arena, 1, sizeof *resource->object);
        return resource->object && pack_load_object(pack, entry, arena, resource->object, diagnostics);
    case ENTRY_SCRIPT:
        resource->bytes = (size_t)entry->size;
        return pack_load_script(pack, entry, &resource->script, diagnostics);
    case ENTRY_IMAGE:
        return load_image(resource, pack, diagnostics);
    default:
        return load_region(resource, pack, diagnostics);
    }
}

bool resource_load(Resource *resource, const Pack *pack, const Diagnostics *diagnostics) {
    resource->arena.sink = diagnostics->sink;
    bool done = load_by_kind(resource, pack, diagnostics);
    resource->arena.sink = NULL; /* it belongs to the loading thread */
    resource->bytes += sizeof *resource + resource->arena.total_bytes;
    return done;
}

void resource_free(Resource *resource) {
    EntryKind kind = resource->key.entry->kind;
    if (kind == ENTRY_SCRIPT) {
        buffer_free(&resource->script);
    } else if (kind == ENTRY_IMAGE) {
        image_free(&resource->image);
    } else if (kind == ENTRY_TILES) {
        memory_free(resource->cells);
    }
    arena_free(&resource->arena);
}
