/* A scene's hold on its records, scripts and images, and the policy for objects that cannot be loaded. */
#include "base/memory.h"
#include "base/path.h"
#include "hml/loading.h"

/* One image, with one transparent colour or none. */
typedef struct ImageLease {
    Lease lease;
    ResourceKey key;
    struct ImageLease *other_colour;
} ImageLease;

static bool fail(SceneData *data) {
    data->session->failed = true;
    return false;
}

void *scene_data_allocate(SceneData *data, size_t count, size_t size) {
    void *block = arena_allocate(&data->arena, count, size);
    if (!block) {
        fail(data);
    }
    return block;
}

static bool remember(SceneData *data, StringMap *map, const PackEntry *entry, const void *value) {
    return string_map_put(&data->arena, map, entry->name, (void *)value) || fail(data);
}

/* Once play has failed nothing more is read, so that one fault is not reported at every call. */
static const Resource *acquire(SceneData *data, ResourceKey key) {
    const Resource *resource =
        data->session->failed ? NULL : cache_acquire(data->level, key, FOR_PLAY, &data->diagnostics);
    if (!resource) {
        fail(data);
    }
    return resource;
}

static const Resource *hold(SceneData *data, const PackEntry *entry) {
    const Resource *resource = acquire(data, (ResourceKey){.entry = entry});
    const Resource **place =
        resource ? arena_push(&data->arena, &data->held, sizeof(const Resource *)) : NULL;
    if (!place) {
        cache_release(resource);
        fail(data);
        return NULL;
    }
    *place = resource;
    return resource;
}

static bool check_scene_bytes(SceneData *data, uint64_t bytes) {
    return pack_check_scene_size(data->pack, bytes, &data->diagnostics) || fail(data);
}

bool scene_data_add_live_bytes(SceneData *data, size_t bytes) {
    data->live_bytes += bytes;
    return check_scene_bytes(data, data->live_bytes);
}

/* From the table of contents alone, so that the refusal is quick and does not depend on what is drawn. */
static bool count_images(SceneData *data, const Needs *needs) {
    for (size_t index = 0; index < needs->images.count; index++) {
        const PackEntry *entry = needs->images.items[index].entry;
        if (!string_map_get(&data->counted_images, entry->name)) {
            data->packed_image_bytes += entry->size;
            if (!remember(data, &data->counted_images, entry, entry)) {
                return false;
            }
        }
    }
    return check_scene_bytes(data, data->packed_image_bytes);
}

static void skip_or_fail(SceneData *data, const char *file, const char *object_name) {
    Session *session = data->session;
    const HmlOptions *options = &session->options;
    char *kept = options->may_skip && options->may_skip(options->host_context, object_name)
                     ? arena_string(&session->arena, file)
                     : NULL;
    if (!kept || !string_map_put(&session->arena, &session->skipped, kept, kept)) {
        fail(data);
    }
}

static bool admit_object(SceneData *data, const char *file, const PackedObject *packed) {
    if (!pack_check_object_files(data->pack, packed, &data->diagnostics)) {
        skip_or_fail(data, file, packed->object.name);
        return false;
    }
    if (!pack_check_object_size(data->pack, packed, &data->diagnostics)) {
        return fail(data);
    }
    return count_images(data, &packed->needs);
}

const Object *scene_data_object(SceneData *data, const char *file) {
    const Object *known = string_map_get(&data->objects, file);
    if (known || data->session->failed || string_map_get(&data->session->skipped, file)) {
        return known;
    }
    const PackEntry *entry = pack_find(data->pack, ENTRY_OBJECT, file);
    if (!entry) {
        Diagnostics scope = data->diagnostics;
        scope.object = path_name(file);
        pack_report_missing_object(data->pack, file, &scope);
        skip_or_fail(data, file, scope.object);
        return NULL;
    }
    const Resource *resource = hold(data, entry);
    if (!resource || !admit_object(data, file, resource->object) ||
        !remember(data, &data->objects, entry, &resource->object->object)) {
        return NULL;
    }
    return &resource->object->object;
}

static const Object *find_object(void *data, const char *file) {
    return scene_data_object(data, file);
}

static bool load_records(SceneData *data) {
    const Resource *resource = hold(data, pack_find(data->pack, ENTRY_SCENE, data->listing->file));
    if (!resource) {
        return false;
    }
    data->packed = resource->scene;
    return count_images(data, &data->packed->needs) && tile_maps_prepare(data) &&
           pack_check_scene_objects(data->pack, data->packed, find_object, data, &data->diagnostics) &&
           !data->session->failed;
}

SceneData *scene_data_open(Session *session, LevelPack *level, const ManifestScene *listing) {
    SceneData *data = memory_allocate(sizeof *data);
    if (!data) {
        diagnose_out_of_memory(&session->options.diagnostics);
        session->failed = true;
        return NULL;
    }
    *data = (SceneData){.session = session,
                        .level = level_pack_hold(level),
                        .pack = level_pack_contents(level),
                        .listing = listing,
                        .diagnostics = session->options.diagnostics,
                        .arena = {.sink = session->options.diagnostics.sink}};
    data->diagnostics.level = pack_level_name(data->pack);
    data->diagnostics.scene = listing->name;
    if (!load_records(data)) {
        fail(data);
        scene_data_close(data);
        return NULL;
    }
    return data;
}

void scene_data_close(SceneData *data) {
    if (!data) {
        return;
    }
    scene_data_expire(data, UINT64_MAX);
    for (size_t index = 0; index < data->held.count; index++) {
        cache_release(data->held.items[index]);
    }
    level_pack_release(data->level);
    arena_free(&data->arena);
    memory_free(data);
}

uint32_t scene_data_build(const SceneData *data) {
    return pack_contents_checksum(data->pack);
}

const Scene *scene_data_scene(const SceneData *data) {
    return &data->packed->scene;
}

PlacedList scene_data_placed(const SceneData *data) {
    return data->packed->placed;
}

static const PackEntry *find_needed(SceneData *data, EntryKind kind, const char *file) {
    const PackEntry *entry = pack_find(data->pack, kind, file);
    if (!entry && !data->session->failed) {
        pack_report_invalid(data->pack, data->packed->entry, &data->diagnostics,
                            "needs the %s '%s', which the pack lacks", entry_kind_name(kind), file);
        fail(data);
    }
    return entry;
}

bool scene_data_has_file(const SceneData *data, EntryKind kind, const char *file) {
    return pack_find(data->pack, kind, file) != NULL;
}

bool scene_data_has_script(const SceneData *data, const char *file) {
    return scene_data_has_file(data, ENTRY_SCRIPT, file);
}

bool scene_data_script(SceneData *data, const char *file, Bytes *source) {
    const Resource *resource = string_map_get(&data->scripts, file);
    if (!resource) {
        const PackEntry *entry = find_needed(data, ENTRY_SCRIPT, file);
        resource = entry ? hold(data, entry) : NULL;
        if (!resource || !remember(data, &data->scripts, entry, resource)) {
            return false;
        }
    }
    *source = buffer_bytes(&resource->script);
    return true;
}

bool scene_data_lease(SceneData *data, Lease *lease, ResourceKey key) {
    lease->used_at = data->session->step;
    if (lease->resource) {
        return true;
    }
    lease->resource = acquire(data, key);
    if (!lease->resource) {
        return false;
    }
    lease->next = data->leases;
    data->leases = lease;
    return scene_data_add_live_bytes(data, lease->resource->bytes);
}

void scene_data_expire(SceneData *data, uint64_t step) {
    Lease **link = &data->leases;
    while (*link) {
        Lease *lease = *link;
        if (lease->used_at >= step) {
            link = &lease->next;
            continue;
        }
        *link = lease->next;
        data->live_bytes -= lease->resource->bytes;
        cache_release(lease->resource);
        lease->resource = NULL;
    }
}

static ImageLease *find_image_lease(SceneData *data, const char *file, const Colour *transparent) {
    ImageLease *first = string_map_get(&data->images, file);
    const PackEntry *entry = first ? first->key.entry : find_needed(data, ENTRY_IMAGE, file);
    ResourceKey key = resource_key_of_image(entry, transparent);
    for (ImageLease *image = first; image; image = image->other_colour) {
        if (image->key.transparent == key.transparent) {
            return image;
        }
    }
    ImageLease *image = entry ? scene_data_allocate(data, 1, sizeof *image) : NULL;
    if (!image || !remember(data, &data->images, entry, image)) {
        return NULL;
    }
    *image = (ImageLease){.key = key, .other_colour = first};
    return image;
}

const Image *scene_data_image(SceneData *data, const char *file, const Colour *transparent) {
    data->session->host_draws = true;
    data->session->drawn_step = data->session->step;
    ImageLease *image = find_image_lease(data, file, transparent);
    return image && scene_data_lease(data, &image->lease, image->key) ? &image->lease.resource->image : NULL;
}
