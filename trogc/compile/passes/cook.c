/* The resolve and cook passes: a task for each unit whose key the cache does not have. Its chunks stay in the
 * cache until a pack needs them. */
#include "trogc/compile/passes/cook.h"

#include "formats/api/modules.h"
#include "formats/media/image.h"
#include "formats/media/sound.h"
#include "formats/media/video.h"
#include "formats/pack/region.h"
#include "trogc/compile/cache/key.h"
#include "trogc/compile/cache/products.h"
#include "trogc/compile/passes/cook_font.h"
#include "trogc/compile/passes/data.h"
#include "trogc/compile/passes/passes.h"
#include "trogc/compile/passes/read.h"
#include "trogc/compile/passes/resolve.h"
#include "trogc/compile/passes/skip.h"
#include "trogc/image/image_file.h"
#include "trogc/translate/translations.h"

typedef struct {
    const Compilation *compilation;
    Unit *unit;
    Worker *worker;
    Diagnostics diagnostics;
    size_t part_count;
    Bytes bytes; /* the file, unless it is a TOF or TSF */
} Cook;

static bool add_part(void *context, Bytes part, bool compressible) {
    Cook *cook = context;
    Unit *unit = cook->unit;
    cook->part_count++;
    if (compilation_is_interrupted(cook->compilation)) {
        return false;
    }
    if (!cook->compilation->options->write_packs) {
        return true;
    }
    Compressor *compressor = worker_compressor(cook->compilation, cook->worker, &cook->diagnostics);
    Chunk *chunk = compressor ? LIST_PUSH(&unit->arena, &unit->chunks) : NULL;
    return chunk && chunk_compress(compressor, &unit->arena, part, compressible, chunk, &cook->diagnostics);
}

static PartSink sink_of(Cook *cook) {
    return (PartSink){add_part, cook};
}

static void need_pack_version(Unit *unit, uint8_t version) {
    if (unit->chunks.count > 0) {
        unit->chunks.items[unit->chunks.count - 1].pack_version = version;
    }
}

static bool add_record(Cook *cook, const RecordType *type) {
    Buffer bytes = {0};
    uint8_t version = record_encode(&bytes, type, cook->unit->parsed.record);
    bool added = buffer_check(&bytes, &cook->diagnostics) && add_part(cook, buffer_bytes(&bytes), true);
    if (added) {
        need_pack_version(cook->unit, version);
    }
    buffer_free(&bytes);
    return added;
}

static bool add_regions(Cook *cook, Scene *scene) {
    for (size_t number = 0; number < scene->layers.count; number++) {
        const Layer *layer = &scene->layers.items[number];
        for (size_t index = 0; index < layer->tiles.count; index++) {
            Tiles *tiles = &layer->tiles.items[index];
            tiles->first_part = (int32_t)cook->part_count;
            if (!regions_encode(&cook->unit->parsed.arena, tiles, sink_of(cook), &cook->diagnostics)) {
                return false;
            }
        }
    }
    return true;
}

/* A file that has faults is resolved all the same, to find the rest. */
static bool cook_text(Cook *cook) {
    Unit *unit = cook->unit;
    Resolver resolver;
    if (!unit_parse_again(cook->compilation, unit, cook->worker, &cook->diagnostics) ||
        !resolver_open(&resolver, unit, &cook->diagnostics)) {
        return false;
    }
    if (unit->role == FILE_ROLE_OBJECT) {
        resolve_object(&resolver, unit->parsed.record);
    } else {
        resolve_scene(&resolver, unit->parsed.record);
    }
    if (unit->skipped || unit_has_errors(unit)) {
        return false;
    }
    if (unit->role == FILE_ROLE_OBJECT) {
        return add_record(cook, &object_type);
    }
    return add_regions(cook, unit->parsed.record) && add_record(cook, &scene_type);
}

static bool cook_script(Cook *cook) {
    Arena scratch = {.sink = cook->diagnostics.sink};
    const SourceFile *source =
        source_decode(&scratch, cook->unit->path, cook->bytes, NULL, &cook->diagnostics);
    bool added = source && add_part(cook, (Bytes){(const uint8_t *)source->text, source->size}, true);
    if (added && cook->unit->chunks.count > 0 && script_shebang_length(bytes_of_text(source->text)) > 0) {
        cook->unit->chunks.items[0].pack_version = MODULE_SEARCH_PACK_VERSION;
    }
    arena_free(&scratch);
    return added;
}

static bool cook_font(Cook *cook) {
    Arena scratch = {.sink = cook->diagnostics.sink};
    Bytes file = cook->bytes;
    bool added = cook_font_file(cook->compilation, cook->unit, &scratch, &file, &cook->diagnostics) &&
                 add_part(cook, file, true);
    arena_free(&scratch);
    return added;
}

static bool cook_image(Cook *cook) {
    Image image;
    bool cooked = image_file_read(cook->bytes, cook->unit->path, &image, &cook->diagnostics) &&
                  image_cook(&image, sink_of(cook), &cook->diagnostics);
    image_free(&image);
    return cooked;
}

static bool cook_sound(Cook *cook) {
    CookedSound sound = {0};
    bool cooked = sound_cook(cook->bytes, cook->unit->path, sink_of(cook), &sound, &cook->diagnostics);
    cook->unit->frame_count =
        sound.info.frame_count < INT32_MAX ? (int32_t)sound.info.frame_count : INT32_MAX;
    need_pack_version(cook->unit, sound.pack_version);
    return cooked;
}

static bool cook_video(Cook *cook) {
    return video_cook(cook->bytes, cook->unit->path, sink_of(cook), &cook->diagnostics);
}

static bool cook_translations(Cook *cook) {
    Arena scratch = {.sink = cook->diagnostics.sink};
    Translations translations;
    Buffer catalog = {0};
    bool cooked =
        translations_read(&scratch, cook->unit->path, cook->bytes, &translations, &cook->diagnostics);
    if (cooked) {
        translations_encode(&scratch, &translations, &catalog);
        cooked = buffer_check(&catalog, &cook->diagnostics) && add_part(cook, buffer_bytes(&catalog), true);
        need_pack_version(cook->unit, CATALOG_PACK_VERSION);
    }
    buffer_free(&catalog);
    arena_free(&scratch);
    return cooked;
}

static bool cook_data(Cook *cook) {
    const DataFile *file = data_of_unit(cook->compilation, cook->unit, cook->worker, &cook->diagnostics);
    Buffer bytes = {0};
    bool cooked =
        file && data_pack(file, &bytes, &cook->diagnostics) && add_part(cook, buffer_bytes(&bytes), true);
    need_pack_version(cook->unit, DATA_PACK_VERSION);
    buffer_free(&bytes);
    return cooked;
}

#define cook_nothing NULL
#define COOK_OF_ROLE(NAME, load, cook, ...) cook_##cook,
static bool (*const cooks[])(Cook *cook) = {FILE_ROLES(COOK_OF_ROLE)};

static void cook_afresh(const Compilation *compilation, Unit *unit, Worker *worker) {
    diagnostic_list_free(&unit->cook.records);
    unit->chunks.items = NULL;
    unit->chunks.count = 0;
    Cook cook = {compilation, unit, worker,
                 .diagnostics =
                     compilation_scope(compilation, &unit->cook.records, role_info(unit->role)->code)};
    bool is_read = role_info(unit->role)->is_text ||
                   unit_read_bytes(compilation, unit, worker, &cook.bytes, &cook.diagnostics);
    bool cooked = is_read && cooks[unit->role](&cook) && !unit_has_errors(unit) &&
                  !compilation_is_interrupted(compilation);
    unit->compiled = true;
    unit->cook.unstored = cooked;
    unit->has_chunks = cooked && compilation->options->write_packs;
    unit->chunks_unstored = unit->has_chunks;
    /* Resolving has changed the record, so it cannot serve again. */
    parsed_free(&unit->parsed);
}

static void cook_unit(Compilation *compilation, Unit *unit, Worker *worker) {
    diagnostic_list_free(&unit->cook.records);
    unit->cook.unstored = false;
    unit->has_chunks = false;
    unit->chunks_unstored = false;
    if (records_have_errors(&unit->load.records) || !products_find_cooked(compilation, unit, worker)) {
        cook_afresh(compilation, unit, worker);
    }
    parsed_free(&unit->parsed);
}

/* All that a resolver can learn of a file that the record names. */
static Hash key_with_reference(Hash key, const Reference *reference) {
    const Unit *target = reference_is_usable(reference) ? reference->target : NULL;
    key = key_with_text(key, target ? target->name : NULL);
    if (target && target->role == FILE_ROLE_IMAGE) {
        Size size = target->facts.image_size;
        key = key_with_hash(key, (Hash){(uint64_t)size.width, (uint64_t)size.height});
    } else if (target && (target->role == FILE_ROLE_SOUND ||
                          (target->role == FILE_ROLE_OBJECT && reference->holder->role == FILE_ROLE_SCENE))) {
        key = key_with_hash(key, (Hash){(uint64_t)target->frame_count, (uint64_t)target->tile_count});
    }
    return key;
}

static Hash cook_key(Compilation *compilation, const Unit *unit) {
    Hash key = key_with_text(unit->identity, "cook");
    for (size_t index = 0; role_info(unit->role)->is_text && index < unit->facts.references.count; index++) {
        key = key_with_reference(key, &unit->facts.references.items[index]);
    }
    return unit->role == FILE_ROLE_FONT ? cook_font_key(compilation, unit, key) : key;
}

static bool can_be_cooked(const Compilation *compilation, const Unit *unit) {
    if (!cooks[unit->role]) {
        return false;
    }
    if (role_info(unit->role)->is_text) {
        return unit->facts.known;
    }
    return !records_have_errors(&unit->load.records) && !compilation->past_memory_limit;
}

/* A unit's task reads what those of earlier batches write. */
typedef enum {
    BATCH_SOUNDS,
    BATCH_OBJECTS,
    BATCH_OTHERS
} Batch;

static Batch batch_of(const Unit *unit) {
    return unit->role == FILE_ROLE_SOUND    ? BATCH_SOUNDS
           : unit->role == FILE_ROLE_OBJECT ? BATCH_OBJECTS
                                            : BATCH_OTHERS;
}

static bool cook_what_changed(Compilation *compilation, Batch batch, const char *activity) {
    UnitList units = {0};
    for (size_t index = 0; index < compilation->order.count; index++) {
        Unit *unit = compilation->order.items[index];
        if (batch_of(unit) != batch || !can_be_cooked(compilation, unit)) {
            continue;
        }
        Hash key = cook_key(compilation, unit);
        if (!hash_equal(key, unit->cook.key) && LIST_ADD(&compilation->arena, &units, unit)) {
            unit->cook.key = key;
        }
    }
    return compilation_goes_on(compilation) && compilation_run_tasks(compilation, activity, units, cook_unit);
}

bool resolve_pass(Compilation *compilation) {
    if (!cook_what_changed(compilation, BATCH_SOUNDS, "Cooking") ||
        !cook_what_changed(compilation, BATCH_OBJECTS, "Resolving")) {
        return false;
    }
    /* What a faulty object says of its frames and tiles must not be held against its scenes. */
    compilation->resolve_again = skip_faulty_units(compilation);
    return true;
}

bool cook_pass(Compilation *compilation) {
    return cook_what_changed(compilation, BATCH_OTHERS, "Cooking");
}

static void fetch_chunks(Compilation *compilation, Unit *unit, Worker *worker) {
    if (!unit->has_chunks && !products_find_chunks(compilation, unit)) {
        cook_afresh(compilation, unit, worker);
    }
}

static void report_errors(const DiagnosticList *records, const Diagnostics *diagnostics) {
    if (records_have_errors(records)) {
        diagnostic_list_replay(records, diagnostics);
    }
}

static bool fetch_chunks_of(Compilation *compilation, UnitList all, Batch batch) {
    UnitList units = {0};
    for (size_t index = 0; index < all.count; index++) {
        Unit *unit = all.items[index];
        if (!unit->has_chunks && batch_of(unit) == batch && !LIST_ADD(&compilation->arena, &units, unit)) {
            return false;
        }
    }
    if (!compilation_run_tasks(compilation, "Cooking", units, fetch_chunks)) {
        return false;
    }
    for (size_t index = 0; index < units.count; index++) {
        const Unit *unit = units.items[index];
        if (!unit->has_chunks || unit_has_errors(unit)) {
            compilation_show_progress(compilation, NULL, 0, 0);
            report_errors(&unit->load.records, &compilation->diagnostics);
            report_errors(&unit->cook.records, &compilation->diagnostics);
            return false;
        }
    }
    return true;
}

bool cook_fetch_chunks(Compilation *compilation, UnitList units) {
    return fetch_chunks_of(compilation, units, BATCH_SOUNDS) &&
           fetch_chunks_of(compilation, units, BATCH_OBJECTS) &&
           fetch_chunks_of(compilation, units, BATCH_OTHERS);
}
