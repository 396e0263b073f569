/* Finding the entries that a record names, and those that the pack lacks. */
#include "formats/pack/needs.h"
#include "formats/pack/roles.h"

typedef struct {
    const Pack *pack;
    Arena *arena;
    Needs *needs;
    Arena scratch;
    bool *listed; /* by entry index */
} Search;

static bool is_new(Search *search, const PackEntry *entry) {
    bool was_listed = search->listed[entry->index];
    search->listed[entry->index] = true;
    return !was_listed;
}

/* The first to name an image decides its transparent colour. */
static bool add_image(void *context, FileReference file, const Colour *transparent, Box area) {
    (void)area;
    Search *search = context;
    const PackEntry *entry = pack_find(search->pack, ENTRY_IMAGE, file.path);
    if (!entry || !is_new(search, entry)) {
        return true;
    }
    search->needs->image_bytes += entry->size;
    return LIST_ADD(search->arena, &search->needs->images, (ImageNeed){entry, transparent});
}

static bool visit_file(void *context, FileReference *reference, FileRole role) {
    Search *search = context;
    Needs *needs = search->needs;
    EntryKind kind = role_info(role)->entry;
    if (!kind) {
        return true;
    }
    const PackEntry *entry = pack_find(search->pack, kind, reference->path);
    if (!entry) {
        const char **missing = kind == ENTRY_OBJECT ? &needs->missing_object : &needs->missing_file;
        *missing = *missing ? *missing : reference->path;
        return true;
    }
    if (kind == ENTRY_OBJECT || kind == ENTRY_SCRIPT) {
        EntryList *list = kind == ENTRY_OBJECT ? &needs->objects : &needs->scripts;
        return !is_new(search, entry) || LIST_ADD(search->arena, list, entry);
    }
    return kind != ENTRY_IMAGE || add_image(search, *reference, NULL, (Box){0});
}

static bool search_begin(Search *search, const Pack *pack, Arena *arena, Needs *needs) {
    *needs = (Needs){0};
    *search = (Search){.pack = pack, .arena = arena, .needs = needs, .scratch = {.sink = arena->sink}};
    search->listed = arena_allocate(&search->scratch, pack_entry_count(pack), sizeof *search->listed);
    return search->listed != NULL;
}

bool needs_of_object(const Pack *pack, Arena *arena, Object *object, Needs *needs) {
    Search search;
    bool done = search_begin(&search, pack, arena, needs) &&
                object_visit_images(object, add_image, &search) &&
                record_visit_files(&object_type, object, visit_file, &search);
    arena_free(&search.scratch);
    return done;
}

bool needs_of_scene(const Pack *pack, Arena *arena, Scene *scene, DesignList designs, Needs *needs) {
    Search search;
    bool done = search_begin(&search, pack, arena, needs);
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; done && index < layer->images.count; index++) {
            const LayerImage *image = &layer->images.items[index];
            done = add_image(&search, image->file, image->transparent, (Box){0});
        }
    }
    done = done && record_visit_files(&scene_type, scene, visit_file, &search);
    for (size_t index = 0; done && index < designs.count; index++) {
        done = record_visit_files(&placement_type, &designs.items[index]->placement, visit_file, &search);
    }
    arena_free(&search.scratch);
    return done;
}
