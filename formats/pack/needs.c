/* Finding the entries that a record names, and those that the pack lacks. */
#include "formats/pack/needs.h"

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

static bool add_entry(Search *search, EntryList *list, const PackEntry *entry) {
    if (!is_new(search, entry)) {
        return true;
    }
    const PackEntry **item = arena_push(search->arena, list, sizeof(const PackEntry *));
    if (item) {
        *item = entry;
    }
    return item != NULL;
}

static bool add_image(Search *search, const FileReference *file, const Colour *transparent) {
    const PackEntry *entry = pack_find(search->pack, ENTRY_IMAGE, file->path);
    if (!entry || !is_new(search, entry)) {
        return true;
    }
    ImageNeed *need = LIST_PUSH(search->arena, &search->needs->images);
    if (need) {
        *need = (ImageNeed){entry, transparent};
        search->needs->image_bytes += entry->size;
    }
    return need != NULL;
}

bool entry_kind_of_role(FileRole role, EntryKind *kind) {
    switch (role) {
    case FILE_ROLE_OBJECT:
        *kind = ENTRY_OBJECT;
        return true;
    case FILE_ROLE_SCENE:
        *kind = ENTRY_SCENE;
        return true;
    case FILE_ROLE_FONT:
        *kind = ENTRY_FONT;
        return true;
    case FILE_ROLE_IMAGE:
        *kind = ENTRY_IMAGE;
        return true;
    case FILE_ROLE_SOUND:
        *kind = ENTRY_SOUND;
        return true;
    case FILE_ROLE_VIDEO:
        *kind = ENTRY_VIDEO;
        return true;
    case FILE_ROLE_SCRIPT:
        *kind = ENTRY_SCRIPT;
        return true;
    default:
        return false;
    }
}

static bool visit_file(void *context, FileReference *reference, FileRole role) {
    Search *search = context;
    Needs *needs = search->needs;
    EntryKind kind;
    if (!reference->path || !entry_kind_of_role(role, &kind)) {
        return true;
    }
    const PackEntry *entry = pack_find(search->pack, kind, reference->path);
    if (!entry) {
        const char **missing = kind == ENTRY_OBJECT ? &needs->missing_object : &needs->missing_file;
        *missing = *missing ? *missing : reference->path;
        return true;
    }
    if (kind == ENTRY_OBJECT || kind == ENTRY_SCRIPT) {
        return add_entry(search, kind == ENTRY_OBJECT ? &needs->objects : &needs->scripts, entry);
    }
    return true;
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
                record_visit_files(&object_type, object, visit_file, &search);
    if (done && object->sprite) {
        done = add_image(&search, &object->sprite->image, object->sprite->transparent);
    }
    const Tileset *tileset = object->tileset;
    if (done && tileset) {
        done = add_image(&search, &tileset->image, tileset->transparent);
        for (size_t index = 0; done && index < tileset->tiles.count; index++) {
            done = add_image(&search, &tileset->tiles.items[index].image, tileset->transparent);
        }
    }
    arena_free(&search.scratch);
    return done;
}

bool needs_of_scene(const Pack *pack, Arena *arena, Scene *scene, Needs *needs) {
    Search search;
    bool done = search_begin(&search, pack, arena, needs) &&
                record_visit_files(&scene_type, scene, visit_file, &search);
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; done && index < layer->images.count; index++) {
            const LayerImage *image = &layer->images.items[index];
            done = add_image(&search, &image->file, image->transparent);
        }
    }
    arena_free(&search.scratch);
    return done;
}
