/* Packs: opening, verifying, unpacking and loading every scene. Checksums and deflate would turn nearly every
 * change away at the door, so the first byte picks how much of the container is made right for the input:
 *
 *     E      entries, each a kind, a name with a NUL, a part count and sized parts; the writer packs them
 *     T      a sized table of contents, not compressed, then the chunks
 *     else   a whole file, whose header gets the right size and checksums */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/path.h"
#include "formats/pack/layout.h"
#include "formats/pack/verify.h"
#include "formats/pack/writer.h"
#include "hml/hml.h"
#include "trogc/unpack/unpack.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Arena arena;
    Compressor *compressor;
    FileWriter file;
    Diagnostics diagnostics;
} Forge;

static bool write_entries(Forge *forge, Cursor *input) {
    LIST_OF(NewEntry) entries = {0};
    while (!input->failed && cursor_left(input) > 1) {
        NewEntry *entry = LIST_PUSH(&forge->arena, &entries);
        entry->kind = (EntryKind)cursor_read_u8(input);
        const char *name = (const char *)input->bytes.data + input->position;
        size_t length = strnlen(name, cursor_left(input));
        entry->name = arena_substring(&forge->arena, name, length);
        cursor_read_bytes(input, length + 1);
        entry->part_count = cursor_read_u8(input);
        Chunk *parts = arena_allocate(&forge->arena, entry->part_count, sizeof *parts);
        for (size_t part = 0; part < entry->part_count; part++) {
            chunk_compress(forge->compressor, &forge->arena, cursor_read_sized(input), false, &parts[part],
                           &forge->diagnostics);
        }
        entry->parts = parts;
    }
    uint64_t size = 0;
    return pack_write(&forge->file, entries.items, entries.count, &size, &forge->diagnostics);
}

static bool write_sealed(Forge *forge, PackHeader header, Bytes contents, Bytes chunks) {
    header.contents_checksum = pack_checksum(contents);
    header.file_size = PACK_HEADER_SIZE + contents.size + chunks.size;
    Buffer file = {0};
    pack_header_encode(&file, &header);
    buffer_append(&file, contents.data, contents.size);
    buffer_append(&file, chunks.data, chunks.size);
    bool written = file_writer_write(&forge->file, buffer_bytes(&file), &forge->diagnostics);
    buffer_free(&file);
    return written;
}

static bool write_contents(Forge *forge, Cursor *input) {
    Chunk chunk;
    chunk_compress(forge->compressor, &forge->arena, cursor_read_sized(input), false, &chunk,
                   &forge->diagnostics);
    PackHeader header = {
        .version = 1, .contents_stored_size = (uint32_t)chunk.stored.size, .contents_size = chunk.size};
    return write_sealed(forge, header, chunk.stored, cursor_read_bytes(input, cursor_left(input)));
}

static bool write_file(Forge *forge, Bytes bytes) {
    Cursor input = {.bytes = bytes};
    cursor_read_bytes(&input, PACK_MAGIC_SIZE);
    PackHeader header = {.version = cursor_read_u32(&input)};
    header.contents_stored_size = cursor_read_u32(&input);
    header.contents_size = cursor_read_u32(&input);
    cursor_read_bytes(&input, PACK_HEADER_SIZE - input.position);
    Bytes contents = cursor_read_bytes(&input, header.contents_stored_size);
    if (input.failed || !bytes_start_with(bytes, PACK_MAGIC)) {
        return file_writer_write(&forge->file, bytes, &forge->diagnostics);
    }
    return write_sealed(forge, header, contents, cursor_read_bytes(&input, cursor_left(&input)));
}

static void unpack_all(Forge *forge, const Pack *pack) {
    UnpackPlan plan;
    Buffer file = {0};
    unpack_plan(&forge->arena, pack, &plan, &forge->diagnostics);
    unpack_level(&plan, &file, &forge->diagnostics);
    for (size_t index = 0; index < pack_entry_count(pack); index++) {
        if (!plan.entry_paths[index]) {
            continue;
        }
        if (!path_stays_inside(plan.entry_paths[index])) {
            abort();
        }
        file.size = 0;
        unpack_entry(&plan, pack_entry_at(pack, index), &file, &forge->diagnostics);
    }
    buffer_free(&file);
}

static bool ignore_message(GameState *state, StateMessage message) {
    (void)state;
    (void)message;
    return true;
}

static GameState *read_scene(void *state, const StateRequest *request) {
    const Scene *scene = scene_data_scene(request->scene);
    for (const Layer *layer = scene->layers.items; layer && layer < scene->layers.items + scene->layers.count;
         layer++) {
        for (size_t index = 0; index < layer->tiles.count; index++) {
            TileMap *map = scene_data_tiles(request->scene, &layer->tiles.items[index]);
            if (map) {
                tile_map_set(map, tile_map_size(map).width - 1, 0, tile_map_get(map, 0, 0));
            }
        }
        for (size_t index = 0; index < layer->images.count; index++) {
            const LayerImage *image = &layer->images.items[index];
            scene_data_image(request->scene, image->file.path, image->transparent);
        }
    }
    return state;
}

/* If it verifies, it loads. */
static void play_all(Forge *forge, const Pack *pack, bool is_valid) {
    GameState state = {.handle = ignore_message};
    HmlOptions options = {.diagnostics = forge->diagnostics,
                          .factories = {[STATE_SCENE] = read_scene},
                          .host_context = &state,
                          .without_prefetch = true};
    Hml *hml = hml_open(forge->file.path, &options);
    bool playing = hml_start(hml, NULL);
    for (size_t index = 1; playing && index < pack_manifest(pack)->scenes.count; index++) {
        playing = hml_request_go(hml, pack_manifest(pack)->scenes.items[index].name, NULL) && hml_step(hml);
    }
    if (is_valid && !playing) {
        abort();
    }
    hml_close(hml);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DiagnosticSink sink = {0};
    Forge forge = {.diagnostics = {.sink = &sink, .code = CODE_D3},
                   .file = {.file = {memfd_create("pack", 0)}}};
    forge.file.path = arena_format(&forge.arena, "/proc/self/fd/%d", forge.file.file.descriptor);
    forge.compressor = compressor_open(false, &forge.diagnostics);
    Cursor input = {.bytes = {data, size}};
    uint8_t form = cursor_read_u8(&input);
    bool written = form == 'E'   ? write_entries(&forge, &input)
                   : form == 'T' ? write_contents(&forge, &input)
                                 : write_file(&forge, input.bytes);
    Pack *pack = written ? pack_open(forge.file.path, &forge.diagnostics) : NULL;
    if (pack) {
        play_all(&forge, pack, pack_verify(pack, &forge.diagnostics));
        unpack_all(&forge, pack);
    }
    pack_close(pack);
    os_close(&forge.file.file);
    compressor_close(forge.compressor);
    arena_free(&forge.arena);
    return 0;
}
