/* What the cache holds of each unit. */
#include "trogc/compile/cache/products.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/loader.h"
#include "base/strings.h"
#include "trogc/compile/cache/cache.h"
#include "trogc/compile/cache/encoding.h"
#include "trogc/compile/cache/key.h"
#include "trogc/import/tiled/tiled.h"

/* How much the cache keeps beyond what this run used. A run that saw only part of the project keeps more. */
#define SPARE_BYTES (64 * TROG_MIB)
#define SPARE_BYTES_AFTER_PART (1024 * TROG_MIB)

static Hash stamps_key(const Compilation *compilation) {
    return key_with_text(compilation->compiler_key, "stamps");
}

static Hash chunks_key(const Unit *unit, bool release) {
    return key_with_text(unit->cook.key, release ? "release chunks" : "chunks");
}

void products_open(Compilation *compilation) {
    const CompileOptions *options = compilation->options;
    if (options->no_cache || compilation->root->role != FILE_ROLE_PROJECT ||
        !path_has_extension(options->path, "TPF") || !os_exists(options->path)) {
        return;
    }
    compilation->cache = build_cache_open(compilation->folder);
    compilation->compiler_key = loader_program_identity();
    Buffer bytes = {0};
    if (build_cache_get(compilation->cache, stamps_key(compilation), &bytes)) {
        stamps_decode(&compilation->stamps, buffer_bytes(&bytes));
    }
    buffer_free(&bytes);
}

/* Warnings hold paths as the run spelt them, so they serve only a run that spells them the same way. */
static Hash spelling_key(const Compilation *compilation, const Unit *unit) {
    return key_with_text(key_with_text((Hash){0}, compilation->absolute_folder), unit->path);
}

static void encode_warnings(Buffer *bytes, const Compilation *compilation, const Unit *unit,
                            const Product *product) {
    encode_records(bytes, &product->records);
    if (product->records.count > 0) {
        buffer_write_u64(bytes, spelling_key(compilation, unit).low);
    }
}

/* They come last in a product, so this also says whether all of it could be read. */
static bool decode_warnings(Cursor *cursor, const Compilation *compilation, const Unit *unit,
                            Product *product) {
    if (cursor->failed || product->records.count > 0) {
        return false;
    }
    decode_records(cursor, &product->records);
    bool fits = product->records.count == 0 || cursor_read_u64(cursor) == spelling_key(compilation, unit).low;
    if (!fits || cursor->failed || product->records.lost_records) {
        diagnostic_list_free(&product->records);
        return false;
    }
    return true;
}

/* A scene's first external input is its map. */
static bool list_surroundings(const Unit *unit, const FileState *inputs, size_t input_count,
                              Buffer *listing) {
    return unit->role != FILE_ROLE_SCENE || input_count == 0 || tiled_list_projects(inputs[0].path, listing);
}

static void encode_loaded(Buffer *bytes, const Compilation *compilation, const Unit *unit) {
    Arena scratch = {0};
    buffer_write_varint(bytes, unit->external_inputs.count);
    for (size_t index = 0; index < unit->external_inputs.count; index++) {
        const FileState *input = &unit->external_inputs.items[index];
        encode_string(bytes, compilation_name_of(compilation, &scratch, input->path));
        buffer_write_u64(bytes, input->hash.low);
        buffer_write_u64(bytes, input->hash.high);
    }
    bytes->failed |= scratch.failed;
    arena_free(&scratch);
    Buffer listing = {0};
    bytes->failed |=
        !list_surroundings(unit, unit->external_inputs.items, unit->external_inputs.count, &listing);
    buffer_write_sized(bytes, listing.data, listing.size);
    buffer_free(&listing);
    encode_facts(bytes, &unit->facts);
    encode_warnings(bytes, compilation, unit, &unit->load);
}

static bool input_is_unchanged(Cursor *cursor, const Compilation *compilation, Arena *arena,
                               FileState *input) {
    const char *path = path_join(arena, compilation->folder, decode_string(cursor, arena));
    Hash hash;
    hash.low = cursor_read_u64(cursor);
    hash.high = cursor_read_u64(cursor);
    if (!path || compilation_override(compilation, arena, path)) {
        return false;
    }
    *input = file_state_take(&compilation->stamps, path);
    (void)file_state_hash(input);
    return hash_equal(input->hash, hash);
}

bool products_find_loaded(const Compilation *compilation, Unit *unit, Worker *worker) {
    if (unit->transient || !build_cache_get(compilation->cache, unit->load.key, &worker->product)) {
        return false;
    }
    Cursor cursor = {.bytes = buffer_bytes(&worker->product)};
    size_t input_count = 0;
    FileState *inputs = decode_list(&cursor, &unit->arena, sizeof *inputs, &input_count);
    for (size_t index = 0; index < input_count; index++) {
        if (!input_is_unchanged(&cursor, compilation, &unit->arena, &inputs[index])) {
            return false;
        }
    }
    Buffer listing = {0};
    bool surroundings_are_unchanged = list_surroundings(unit, inputs, input_count, &listing) &&
                                      bytes_equal(cursor_read_sized(&cursor), buffer_bytes(&listing));
    buffer_free(&listing);
    if (!surroundings_are_unchanged) {
        return false;
    }
    Facts facts = {0};
    decode_facts(&cursor, &unit->arena, &facts);
    if (!decode_warnings(&cursor, compilation, unit, &unit->load)) {
        return false;
    }
    unit->facts = facts;
    unit->external_inputs.items = inputs;
    unit->external_inputs.count = input_count;
    return true;
}

static void encode_cooked(Buffer *bytes, const Compilation *compilation, const Unit *unit) {
    buffer_write_signed(bytes, unit->frame_count);
    buffer_write_signed(bytes, unit->tile_count);
    encode_warnings(bytes, compilation, unit, &unit->cook);
}

bool products_find_cooked(const Compilation *compilation, Unit *unit, Worker *worker) {
    if (unit->transient || !build_cache_get(compilation->cache, unit->cook.key, &worker->product)) {
        return false;
    }
    Cursor cursor = {.bytes = buffer_bytes(&worker->product)};
    unit->frame_count = (int32_t)cursor_read_signed(&cursor);
    unit->tile_count = (int32_t)cursor_read_signed(&cursor);
    return decode_warnings(&cursor, compilation, unit, &unit->cook);
}

static void encode_chunks(Buffer *bytes, const Unit *unit) {
    buffer_write_varint(bytes, unit->chunks.count);
    for (size_t index = 0; index < unit->chunks.count; index++) {
        const Chunk *chunk = &unit->chunks.items[index];
        buffer_write_u32(bytes, chunk->size);
        buffer_write_u32(bytes, chunk->checksum);
        buffer_write_u8(bytes, chunk->pack_version);
        buffer_write_sized(bytes, chunk->stored.data, chunk->stored.size);
    }
}

bool products_find_chunks(const Compilation *compilation, Unit *unit) {
    Hash key = chunks_key(unit, compilation->options->release);
    Cursor cursor = {0};
    if (unit->transient || !build_cache_lend(compilation->cache, key, &cursor.bytes)) {
        return false;
    }
    unit->chunks.items = decode_list(&cursor, &unit->arena, sizeof(Chunk), &unit->chunks.count);
    for (size_t index = 0; index < unit->chunks.count; index++) {
        Chunk *chunk = &unit->chunks.items[index];
        chunk->size = cursor_read_u32(&cursor);
        chunk->checksum = cursor_read_u32(&cursor);
        chunk->pack_version = cursor_read_u8(&cursor);
        chunk->stored = cursor_read_sized(&cursor);
    }
    unit->has_chunks = !cursor.failed;
    return unit->has_chunks;
}

static void put(const Compilation *compilation, Hash key, Buffer *bytes) {
    build_cache_put(compilation->cache, key, bytes);
    bytes->size = 0;
}

static void store_unit(const Compilation *compilation, Unit *unit, Buffer *bytes) {
    if (unit->transient || records_have_errors(&unit->load.records)) {
        return;
    }
    if (unit->load.unstored) {
        encode_loaded(bytes, compilation, unit);
        put(compilation, unit->load.key, bytes);
        unit->load.unstored = false;
    }
    if (unit->cook.unstored) {
        encode_cooked(bytes, compilation, unit);
        put(compilation, unit->cook.key, bytes);
        unit->cook.unstored = false;
    }
    if (unit->chunks_unstored) {
        encode_chunks(bytes, unit);
        put(compilation, chunks_key(unit, compilation->options->release), bytes);
        unit->chunks_unstored = false;
    }
}

void products_store(Compilation *compilation) {
    Buffer bytes = {0};
    for (size_t index = 0; compilation->cache && index < compilation->units.count; index++) {
        store_unit(compilation, compilation->units.items[index], &bytes);
    }
    buffer_free(&bytes);
}

/* True if one of them is news. */
static bool encode_states(Buffer *bytes, const FileState *states, size_t count) {
    bool news = false;
    for (size_t index = 0; index < count; index++) {
        stamps_encode(bytes, &states[index]);
        news |= states[index].settled != states[index].remembered && states[index].hashed;
    }
    return news;
}

static void store_stamps(const Compilation *compilation) {
    Buffer bytes = {0};
    bool news = encode_states(&bytes, compilation->outputs.items, compilation->outputs.count);
    for (size_t index = 0; index < compilation->units.count; index++) {
        const Unit *unit = compilation->units.items[index];
        news |= encode_states(&bytes, &unit->file, 1);
        news |= encode_states(&bytes, unit->external_inputs.items, unit->external_inputs.count);
    }
    if (news) {
        build_cache_put(compilation->cache, stamps_key(compilation), &bytes);
    }
    buffer_free(&bytes);
}

void products_close(Compilation *compilation) {
    if (!compilation->cache) {
        return;
    }
    products_store(compilation);
    store_stamps(compilation);
    for (size_t index = 0; index < compilation->units.count; index++) {
        build_cache_keep(compilation->cache, chunks_key(compilation->units.items[index], false));
        build_cache_keep(compilation->cache, chunks_key(compilation->units.items[index], true));
    }
    bool saw_all = compilation->options->level == 0 && compilation->result->succeeded;
    build_cache_close(compilation->cache, saw_all ? SPARE_BYTES : SPARE_BYTES_AFTER_PART);
    compilation->cache = NULL;
    stamps_free(&compilation->stamps);
}
