/* Checking a whole pack: first every chunk, then each kind of entry after the kinds that it refers to. What
 * refers to an entry at fault is not blamed for it. */
#include "formats/pack/verify.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/strings.h"
#include "formats/data/packed.h"
#include "formats/media/font.h"
#include "formats/media/sound.h"
#include "formats/media/video.h"
#include "formats/pack/load.h"
#include "formats/translation/catalog.h"

typedef struct {
    bool is_damaged;
    Size image_size;      /* 0 0 unless it is an image that has passed */
    PackedObject *object; /* NULL unless it is an object that has passed */
    uint32_t counted_for; /* of an image: the last scene to count it, as its entry index plus one */
} Finding;

typedef struct {
    const Pack *pack;
    Diagnostics diagnostics;
    Arena arena;
    Finding *findings; /* by entry index */
    bool *chunk_passed;
    const PackEntry *entry; /* the one being verified */
    Buffer bytes;
} Verifier;

static bool verify_chunks(Verifier *verifier, const PackEntry *entry) {
    for (uint32_t part = 0; part < entry->part_count; part++) {
        bool *passed = &verifier->chunk_passed[pack_part_chunk(verifier->pack, entry, part)];
        *passed = *passed || pack_read(verifier->pack, entry, part, &verifier->bytes, &verifier->diagnostics);
        if (!*passed) {
            return false;
        }
    }
    return true;
}

static Finding *finding_of(const Verifier *verifier, EntryKind kind, const char *name) {
    const PackEntry *entry = pack_find(verifier->pack, kind, name);
    return entry ? &verifier->findings[entry->index] : NULL;
}

static bool verify_manifest(Verifier *verifier, const PackEntry *entry) {
    const Pack *pack = verifier->pack;
    if (!string_equal(entry->name, MANIFEST_NAME)) {
        return pack_report_invalid(pack, entry, &verifier->diagnostics, "has a rival named '%s'",
                                   entry->name);
    }
    for (size_t index = 0; index < pack_manifest(pack)->scenes.count; index++) {
        StringList leads_to = pack_manifest(pack)->scenes.items[index].leads_to;
        for (size_t way = 0; way < leads_to.count; way++) {
            if (!pack_find_scene(pack, leads_to.items[way])) {
                return pack_report_invalid(pack, entry, &verifier->diagnostics,
                                           "leads to the scene '%s', which it does not list",
                                           leads_to.items[way]);
            }
        }
    }
    return true;
}

static bool verify_script(Verifier *verifier, const PackEntry *entry) {
    return pack_load_script(verifier->pack, entry, &verifier->bytes, &verifier->diagnostics);
}

static bool verify_image(Verifier *verifier, const PackEntry *entry) {
    Image image = {0};
    if (!image_load(pack_parts(verifier->pack, entry), &image, &verifier->diagnostics)) {
        return false;
    }
    verifier->findings[entry->index].image_size = (Size){image.width, image.height};
    image_free(&image);
    return true;
}

static bool verify_sound(Verifier *verifier, const PackEntry *entry) {
    return sound_verify(pack_parts(verifier->pack, entry), &verifier->diagnostics);
}

static bool verify_video(Verifier *verifier, const PackEntry *entry) {
    return video_verify(pack_parts(verifier->pack, entry), &verifier->diagnostics);
}

static bool font_has_file(const Font *font, const char *path) {
    for (size_t index = 0; index < font_file_count(font); index++) {
        if (string_equal(font_file_at(font, index).path, path)) {
            return true;
        }
    }
    return false;
}

/* The font's own messages would blame a source file, so they are counted and not shown. */
static bool verify_data(Verifier *verifier, const PackEntry *entry) {
    PackedData data;
    return pack_read(verifier->pack, entry, 0, &verifier->bytes, &verifier->diagnostics) &&
           (packed_open(buffer_bytes(&verifier->bytes), &data) ||
            pack_report_invalid(verifier->pack, entry, &verifier->diagnostics, "is not well formed"));
}

static bool verify_font(Verifier *verifier, const PackEntry *entry) {
    const Project *project = pack_manifest(verifier->pack)->project;
    DiagnosticSink sink = {0};
    if (!pack_read(verifier->pack, entry, 0, &verifier->bytes, &verifier->diagnostics)) {
        return false;
    }
    for (size_t index = 0; index < project->fonts.count; index++) {
        const Font *font = &project->fonts.items[index];
        if (font_has_file(font, entry->name) && !font_check(buffer_bytes(&verifier->bytes), entry->name,
                                                            font->size, &(Diagnostics){.sink = &sink})) {
            return sink.system_refused ? diagnose_out_of_memory(&verifier->diagnostics)
                                       : pack_report_invalid(verifier->pack, entry, &verifier->diagnostics,
                                                             "cannot be drawn at size %" PRId32, font->size);
        }
    }
    return true;
}

static bool verify_catalog(Verifier *verifier, const PackEntry *entry) {
    Catalog catalog;
    return pack_read(verifier->pack, entry, 0, &verifier->bytes, &verifier->diagnostics) &&
           ((catalog_open(buffer_bytes(&verifier->bytes), &catalog) && catalog_is_sound(&catalog)) ||
            pack_report_invalid(verifier->pack, entry, &verifier->diagnostics, "is damaged"));
}

static bool check_area(void *context, FileReference image, const Colour *transparent, Box area) {
    (void)transparent;
    const Verifier *verifier = context;
    const Finding *finding = finding_of(verifier, ENTRY_IMAGE, image.path);
    Size size = finding ? finding->image_size : (Size){0};
    return size.width == 0 ||
           (area.x >= 0 && area.y >= 0 && area.x + area.width <= size.width &&
            area.y + area.height <= size.height) ||
           pack_report_invalid(verifier->pack, verifier->entry, &verifier->diagnostics,
                               "shows an area outside '%s'", image.path);
}

static bool check_objects_exist(const Verifier *verifier, const Needs *needs) {
    return !needs->missing_object ||
           pack_report_missing_object(verifier->pack, needs->missing_object, &verifier->diagnostics);
}

static bool verify_object(Verifier *verifier, const PackEntry *entry) {
    const Pack *pack = verifier->pack;
    PackedObject *packed = arena_allocate(&verifier->arena, 1, sizeof *packed);
    if (!packed || !pack_load_object(pack, entry, &verifier->arena, packed, &verifier->diagnostics) ||
        !pack_check_object_size(pack, packed, &verifier->diagnostics)) {
        return false;
    }
    verifier->findings[entry->index].object = packed;
    return object_visit_images(&packed->object, check_area, verifier) &&
           pack_check_object_files(pack, packed, &verifier->diagnostics) &&
           check_objects_exist(verifier, &packed->needs);
}

static const Object *find_object(void *verifier, const char *file) {
    const Finding *finding = finding_of(verifier, ENTRY_OBJECT, file);
    return finding && finding->object ? &finding->object->object : NULL;
}

static uint64_t count_images(Verifier *verifier, const PackEntry *scene, const Needs *needs) {
    uint64_t bytes = 0;
    for (size_t index = 0; index < needs->images.count; index++) {
        const PackEntry *image = needs->images.items[index].entry;
        Finding *finding = &verifier->findings[image->index];
        bytes += finding->counted_for == scene->index + 1 ? 0 : image->size;
        finding->counted_for = scene->index + 1;
    }
    return bytes;
}

static bool check_scene_size(Verifier *verifier, const PackedScene *packed) {
    uint64_t bytes = count_images(verifier, packed->entry, &packed->needs);
    for (size_t index = 0; index < packed->needs.objects.count; index++) {
        const PackedObject *object = verifier->findings[packed->needs.objects.items[index]->index].object;
        bytes += object ? count_images(verifier, packed->entry, &object->needs) : 0;
    }
    Diagnostics scope = verifier->diagnostics;
    scope.scene = packed->scene.name;
    return pack_check_scene_size(verifier->pack, bytes, &scope);
}

typedef struct {
    int64_t first;
    int64_t end;
} CellRange;

/* The range of the tile set that holds the number; an empty one if none does. */
static CellRange find_cell_range(Verifier *verifier, const Scene *scene, int64_t number) {
    for (size_t index = 0; index < scene->tilesets.count; index++) {
        const TilesetUse *use = &scene->tilesets.items[index];
        const Object *object = number >= use->first_cell ? find_object(verifier, use->file.path) : NULL;
        CellRange range = {use->first_cell,
                           object ? (int64_t)use->first_cell + object->tileset->tile_count : INT64_MAX};
        if (number >= range.first && number < range.end) {
            return range;
        }
    }
    return (CellRange){0};
}

static bool verify_regions(Verifier *verifier, const PackedScene *packed) {
    const PackEntry *tiles = packed->tiles;
    if (!tiles || verifier->findings[tiles->index].is_damaged) {
        return true;
    }
    Cell cells[REGION_CELLS];
    CellRange range = {0};
    for (uint32_t part = 0; part < tiles->part_count; part++) {
        if (!pack_load_region(verifier->pack, tiles, part, cells, &verifier->diagnostics)) {
            return false;
        }
        for (size_t place = 0; place < REGION_CELLS; place++) {
            int64_t number = cells[place] & CELL_NUMBER_MASK;
            if (number == 0 || (number >= range.first && number < range.end)) {
                continue;
            }
            range = find_cell_range(verifier, &packed->scene, number);
            if (range.end == 0) {
                return pack_report_invalid(verifier->pack, packed->entry, &verifier->diagnostics,
                                           "has the cell %" PRId64 ", which is in none of its tile sets",
                                           number);
            }
        }
    }
    return true;
}

static bool check_layer_areas(Verifier *verifier, const PackedScene *packed) {
    for (size_t number = 0; number < packed->scene.layers.count; number++) {
        const Layer *layer = &packed->scene.layers.items[number];
        for (size_t index = 0; index < layer->images.count; index++) {
            const LayerImage *image = &layer->images.items[index];
            if (!check_area(verifier, image->file, NULL, *image->area)) {
                return false;
            }
        }
    }
    return true;
}

static bool verify_scene(Verifier *verifier, const PackEntry *entry) {
    Arena arena = {.sink = verifier->diagnostics.sink};
    PackedScene packed;
    bool passed =
        pack_load_scene_for_play(verifier->pack, entry, &arena, &packed, &verifier->diagnostics) &&
        pack_check_scene_objects(verifier->pack, &packed, find_object, verifier, &verifier->diagnostics) &&
        check_scene_size(verifier, &packed) && check_layer_areas(verifier, &packed) &&
        verify_regions(verifier, &packed) && check_objects_exist(verifier, &packed.needs);
    arena_free(&arena);
    return passed;
}

/* Its regions are checked with its scene. */
static bool verify_tiles(Verifier *verifier, const PackEntry *entry) {
    return pack_find(verifier->pack, ENTRY_SCENE, entry->name) ||
           pack_report_invalid(verifier->pack, entry, &verifier->diagnostics, "belong to no scene");
}

static const struct {
    EntryKind kind;
    bool (*verify)(Verifier *verifier, const PackEntry *entry);
} passes[] = {
    {ENTRY_MANIFEST, verify_manifest}, {ENTRY_SCRIPT, verify_script}, {ENTRY_IMAGE, verify_image},
    {ENTRY_SOUND, verify_sound},       {ENTRY_VIDEO, verify_video},   {ENTRY_FONT, verify_font},
    {ENTRY_OBJECT, verify_object},     {ENTRY_SCENE, verify_scene},   {ENTRY_TILES, verify_tiles},
    {ENTRY_CATALOG, verify_catalog},   {ENTRY_DATA, verify_data},
};

static bool verify_entries(Verifier *verifier) {
    size_t count = pack_entry_count(verifier->pack);
    bool passed = true;
    for (size_t index = 0; index < count; index++) {
        verifier->findings[index].is_damaged = !verify_chunks(verifier, pack_entry_at(verifier->pack, index));
        passed &= !verifier->findings[index].is_damaged;
    }
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        for (size_t index = 0; index < count && !verifier->arena.failed; index++) {
            const PackEntry *entry = pack_entry_at(verifier->pack, index);
            if (entry->kind == passes[pass].kind && !verifier->findings[index].is_damaged) {
                verifier->entry = entry;
                passed &= passes[pass].verify(verifier, entry);
            }
        }
    }
    return passed;
}

bool pack_verify(const Pack *pack, const Diagnostics *diagnostics) {
    Verifier verifier = {.pack = pack, .diagnostics = *diagnostics, .arena = {.sink = diagnostics->sink}};
    verifier.diagnostics.code = CODE_D3;
    verifier.findings = arena_allocate(&verifier.arena, pack_entry_count(pack), sizeof *verifier.findings);
    verifier.chunk_passed =
        arena_allocate(&verifier.arena, pack_chunk_count(pack), sizeof *verifier.chunk_passed);
    bool passed = !verifier.arena.failed && verify_entries(&verifier);
    buffer_free(&verifier.bytes);
    arena_free(&verifier.arena);
    return passed;
}
