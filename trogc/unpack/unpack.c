/* The contents of unpacked files. Records become source text whose paths lead to the other unpacked files. */
#include "trogc/unpack/unpack.h"

#include "base/path.h"
#include "formats/document/document.h"
#include "formats/media/image.h"
#include "formats/media/sound.h"
#include "formats/pack/load.h"
#include "formats/pack/region.h"
#include "formats/pack/roles.h"
#include "trogc/data/data.h"
#include "trogc/translate/translations.h"

typedef struct {
    const UnpackPlan *plan;
    Arena arena;
    const char *path; /* of the file being written */
    const Diagnostics *diagnostics;
} RecordFile;

static const char *rooted(Arena *arena, const char *path) {
    return path_join(arena, "/", path);
}

static bool redirect(void *context, FileReference *reference, FileRole role) {
    RecordFile *file = context;
    const UnpackPlan *plan = file->plan;
    EntryKind kind = role_info(role)->entry;
    if (!kind) {
        return true;
    }
    const PackEntry *entry = pack_find(plan->pack, kind, reference->path);
    const char *target = rooted(&file->arena, entry ? plan->entry_paths[entry->index] : reference->path);
    reference->path =
        path_relative(&file->arena, path_folder(&file->arena, rooted(&file->arena, file->path)), target);
    return !file->arena.failed;
}

static bool write_record(RecordFile *file, FileKind kind, void *record, Buffer *text) {
    const RecordType *type = file_kind_info(kind)->type;
    TextDocument *document = text_new_document(&file->arena, kind);
    if (!document || !record_visit_files(type, record, redirect, file)) {
        return false;
    }
    record_write(document, document->root, type, record);
    if (file->arena.failed) {
        return false;
    }
    text_write_canonical(text, document);
    return true;
}

static bool add_cells(Arena *arena, TileRow *row, Cell cell, uint32_t count) {
    CellRun *run = row->runs.count > 0 ? &row->runs.items[row->runs.count - 1] : NULL;
    if (!run || run->cell != cell) {
        run = LIST_PUSH(arena, &row->runs);
    }
    if (run) {
        *run = (CellRun){cell, run->count + count};
    }
    return run != NULL;
}

/* Regions come from left to right, so each row only grows. `lengths` holds how far each has got. */
static bool add_region(Arena *arena, TileRow *rows, uint32_t *lengths, int32_t key, const Cell *cells) {
    for (uint32_t place = 0; place < REGION_CELLS; place++) {
        if (cells[place] == 0) {
            continue;
        }
        uint32_t row = (uint32_t)key / REGION_KEY(0, 1) * REGION_SIDE + place / REGION_SIDE;
        uint32_t column = (uint32_t)key % REGION_KEY(0, 1) * REGION_SIDE + place % REGION_SIDE;
        if ((column > lengths[row] && !add_cells(arena, &rows[row], 0, column - lengths[row])) ||
            !add_cells(arena, &rows[row], cells[place], 1)) {
            return false;
        }
        lengths[row] = column + 1;
    }
    return true;
}

static bool restore_rows(RecordFile *file, const PackedScene *packed, Tiles *tiles) {
    if (tiles->regions.count == 0) {
        return true;
    }
    size_t row_count = (size_t)regions_across(tiles_grid(&packed->scene, tiles)).height * REGION_SIDE;
    TileRow *rows = arena_allocate(&file->arena, row_count, sizeof *rows);
    uint32_t *lengths = arena_allocate(&file->arena, row_count, sizeof *lengths);
    if (!rows || !lengths) {
        return false;
    }
    for (uint32_t index = 0; index < tiles->regions.count; index++) {
        Cell cells[REGION_CELLS];
        if (!pack_load_region(file->plan->pack, packed->tiles, (uint32_t)tiles->first_part + index, cells,
                              file->diagnostics) ||
            !add_region(&file->arena, rows, lengths, tiles->regions.items[index], cells)) {
            return false;
        }
    }
    tiles->rows.items = rows;
    tiles->rows.count = 0;
    for (size_t index = 0; index < row_count; index++) {
        if (lengths[index] > 0) {
            rows[index].index = (int32_t)index;
            rows[tiles->rows.count++] = rows[index];
        }
    }
    return true;
}

static bool unpack_scene(RecordFile *file, const PackEntry *entry, Buffer *text) {
    PackedScene packed;
    if (!pack_load_scene(file->plan->pack, entry, &file->arena, &packed, file->diagnostics)) {
        return false;
    }
    for (size_t number = 0; number < packed.scene.layers.count; number++) {
        Layer *layer = &packed.scene.layers.items[number];
        for (size_t index = 0; index < layer->tiles.count; index++) {
            if (!restore_rows(file, &packed, &layer->tiles.items[index])) {
                return false;
            }
        }
    }
    return write_record(file, FILE_SCENE, &packed.scene, text);
}

static bool unpack_object(RecordFile *file, const PackEntry *entry, Buffer *text) {
    PackedObject packed;
    return pack_load_object(file->plan->pack, entry, &file->arena, &packed, file->diagnostics) &&
           write_record(file, FILE_OBJECT, &packed.object, text);
}

/* The pack knows of its own level's files alone, so the project lists only that level. */
static bool unpack_project(RecordFile *file, Buffer *text) {
    Project project = *pack_manifest(file->plan->pack)->project;
    FileReference level = {.path = file->plan->level_path};
    project.levels = (FileList){&level, 1};
    project.fonts.items = arena_copy(&file->arena, project.fonts.items, project.fonts.count * sizeof(Font));
    project.languages.items =
        arena_copy(&file->arena, project.languages.items, project.languages.count * sizeof(Language));
    project.data = (DataSourceList){0};
    const DataSourceList *all = &pack_manifest(file->plan->pack)->project->data;
    for (size_t index = 0; index < all->count; index++) {
        if (pack_find(file->plan->pack, ENTRY_DATA, all->items[index].file.path)) {
            LIST_ADD(&file->arena, &project.data, all->items[index]);
        }
    }
    return !file->arena.failed && write_record(file, FILE_PROJECT, &project, text);
}

bool unpack_level(const UnpackPlan *plan, Buffer *file, const Diagnostics *diagnostics) {
    RecordFile record = {plan, {.sink = diagnostics->sink}, plan->level_path, diagnostics};
    const Manifest *manifest = pack_manifest(plan->pack);
    Level level = {.name = pack_level_name(plan->pack), .was = manifest->was};
    for (size_t index = 0; index < manifest->scenes.count; index++) {
        LIST_ADD(&record.arena, &level.scenes, (FileReference){.path = manifest->scenes.items[index].file});
    }
    bool done = !record.arena.failed && write_record(&record, FILE_LEVEL, &level, file);
    arena_free(&record.arena);
    return done && buffer_check(file, diagnostics);
}

static bool unpack_image(PartSource parts, Buffer *file, const Diagnostics *diagnostics) {
    Image image = {0};
    bool done = image_load(parts, &image, diagnostics) && image_write_png(file, &image, diagnostics);
    image_free(&image);
    return done;
}

static bool join_parts(const Pack *pack, const PackEntry *entry, Buffer *file,
                       const Diagnostics *diagnostics) {
    Buffer piece = {0};
    bool done = true;
    for (uint32_t part = 0; done && part < entry->part_count; part++) {
        done = pack_read(pack, entry, part, &piece, diagnostics);
        buffer_append(file, piece.data, piece.size);
    }
    buffer_free(&piece);
    return done;
}

static bool unpack_catalog(const Pack *pack, const PackEntry *entry, Buffer *text,
                           const Diagnostics *diagnostics) {
    Buffer bytes = {0};
    Catalog catalog;
    bool done = pack_read(pack, entry, 0, &bytes, diagnostics) &&
                ((catalog_open(buffer_bytes(&bytes), &catalog) && catalog_is_sound(&catalog)) ||
                 pack_report_invalid(pack, entry, diagnostics, "is damaged"));
    if (done) {
        translations_decode(&catalog, text);
    }
    buffer_free(&bytes);
    return done;
}

static bool unpack_data(const RecordFile *file, const PackEntry *entry, Buffer *text) {
    const Pack *pack = file->plan->pack;
    Buffer bytes = {0};
    PackedData data;
    bool done = pack_read(pack, entry, 0, &bytes, file->diagnostics) &&
                (packed_open(buffer_bytes(&bytes), &data) ||
                 pack_report_invalid(pack, entry, file->diagnostics, "is not well formed"));
    if (done) {
        data_unpack(&data, file->path, text);
    }
    buffer_free(&bytes);
    return done;
}

static bool unpack_by_kind(RecordFile *record, const PackEntry *entry, Buffer *file) {
    const Pack *pack = record->plan->pack;
    const char *extension = NULL;
    switch (entry->kind) {
    case ENTRY_MANIFEST:
        return unpack_project(record, file);
    case ENTRY_SCENE:
        return unpack_scene(record, entry, file);
    case ENTRY_OBJECT:
        return unpack_object(record, entry, file);
    case ENTRY_DATA:
        return unpack_data(record, entry, file);
    case ENTRY_IMAGE:
        return unpack_image(pack_parts(pack, entry), file, record->diagnostics);
    case ENTRY_SOUND:
        return sound_extract(pack_parts(pack, entry), file, &extension, record->diagnostics);
    case ENTRY_CATALOG:
        return unpack_catalog(pack, entry, file, record->diagnostics);
    default:
        return join_parts(pack, entry, file, record->diagnostics);
    }
}

bool unpack_entry(const UnpackPlan *plan, const PackEntry *entry, Buffer *file,
                  const Diagnostics *diagnostics) {
    RecordFile record = {plan, {.sink = diagnostics->sink}, plan->entry_paths[entry->index], diagnostics};
    bool done = unpack_by_kind(&record, entry, file);
    arena_free(&record.arena);
    return done && buffer_check(file, diagnostics);
}
