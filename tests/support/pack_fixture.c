#include "tests/support/pack_fixture.h"

#include <string.h>
#include <zlib.h>

#include "base/strings.h"
#include "formats/document/document.h"
#include "formats/pack/region.h"
#include "formats/pack/writer.h"

static void fail_on_error(void *context, const Diagnostic *diagnostic) {
    (void)context;
    cr_assert_eq(diagnostic->severity, SEVERITY_WARNING, "in a fixture: %s", diagnostic->message);
}

static DiagnosticSink strict_sink = {.receive = fail_on_error};
static const Diagnostics strict = {.sink = &strict_sink, .code = CODE_D3};

static FixtureEntry *add_entry(Fixture *fixture, FixtureEntry entry) {
    FixtureEntry *added = LIST_PUSH(scratch_arena(), &fixture->entries);
    *added = entry;
    return added;
}

static bool add_part(void *context, Bytes part, bool compressible) {
    (void)compressible;
    FixtureEntry *entry = context;
    Bytes copy = {arena_copy(scratch_arena(), part.data, part.size), part.size};
    *(Bytes *)LIST_PUSH(scratch_arena(), &entry->parts) = copy;
    return true;
}

Fixture *fixture_begin(int32_t level_number) {
    static const char *level_names[] = {"One", "Two", "Three"};
    Fixture *fixture = arena_allocate(scratch_arena(), 1, sizeof *fixture);
    Project *project = arena_allocate(scratch_arena(), 1, sizeof *project);
    record_set_defaults(&project_type, project);
    project->name = "Game";
    fixture->manifest =
        (Manifest){.project = project, .level_number = level_number, .level_names = {level_names, 3}};
    add_entry(fixture, (FixtureEntry){.kind = ENTRY_MANIFEST,
                                      .name = MANIFEST_NAME,
                                      .type = &manifest_type,
                                      .record = &fixture->manifest});
    return fixture;
}

FixtureEntry *fixture_add(Fixture *fixture, EntryKind kind, const char *name, Bytes part) {
    FixtureEntry *entry = add_entry(fixture, (FixtureEntry){.kind = kind, .name = name});
    add_part(entry, part, true);
    return entry;
}

FixtureEntry *fixture_find(Fixture *fixture, EntryKind kind, const char *name) {
    for (size_t index = 0; index < fixture->entries.count; index++) {
        FixtureEntry *entry = &fixture->entries.items[index];
        if (entry->kind == kind && string_equal(entry->name, name)) {
            return entry;
        }
    }
    cr_assert_fail("the fixture has no '%s'", name);
    return NULL;
}

void fixture_remove(Fixture *fixture, EntryKind kind, const char *name) {
    FixtureEntry *entry = fixture_find(fixture, kind, name);
    *entry = fixture->entries.items[--fixture->entries.count];
}

void fixture_add_image(Fixture *fixture, const char *name, uint32_t side, uint8_t shade) {
    Buffer bytes = {0};
    buffer_write_u32(&bytes, side);
    buffer_write_u32(&bytes, side);
    buffer_write_u32(&bytes, 2);
    buffer_append(&bytes, (uint8_t[]){shade, 0, 0, 255, 255, 255, 255, 255}, 8);
    for (uint32_t pixel = 0; pixel < side * side; pixel++) {
        buffer_write_u8(&bytes, pixel % 2);
    }
    fixture_add(fixture, ENTRY_IMAGE, name, buffer_bytes(&bytes));
    buffer_free(&bytes);
}

static void *add_record(Fixture *fixture, EntryKind entry_kind, FileKind kind, const char *name,
                        const char *text, size_t size) {
    const FileKindInfo *info = file_kind_info(kind);
    const char *source = arena_format(scratch_arena(), "troglodyte %s 2\n%s\n", info->word, text);
    const char *path = arena_format(scratch_arena(), "fixture.%s", info->extension);
    TextDocument *document = document_parse(scratch_arena(), path, bytes_of_text(source), kind, &strict);
    void *record = arena_allocate(scratch_arena(), 1, size);
    cr_assert(record_read(scratch_arena(), info->type, document->root, record, &strict));
    add_entry(fixture,
              (FixtureEntry){.kind = entry_kind, .name = name, .type = info->type, .record = record});
    return record;
}

Object *fixture_add_object(Fixture *fixture, const char *name, const char *text) {
    Object *object = add_record(fixture, ENTRY_OBJECT, FILE_OBJECT, name, text, sizeof *object);
    if (object->sprite) {
        object->sprite->frame_size = (Size){4, 4};
        object->sprite->columns = 2;
        object->sprite->frame_count = 4;
    }
    if (object->tileset) {
        object->tileset->columns = 2;
        object->tileset->tile_count = 4;
    }
    return object;
}

static void add_regions(Fixture *fixture, const char *file, Scene *scene) {
    FixtureEntry entry = {.kind = ENTRY_TILES, .name = file};
    for (size_t number = 0; number < scene->layers.count; number++) {
        for (size_t index = 0; index < scene->layers.items[number].tiles.count; index++) {
            Tiles *tiles = &scene->layers.items[number].tiles.items[index];
            tiles->first_part = (int32_t)entry.parts.count;
            cr_assert(regions_encode(scratch_arena(), tiles, (PartSink){add_part, &entry}, &strict));
        }
    }
    if (entry.parts.count > 0) {
        add_entry(fixture, entry);
    }
}

Scene *fixture_add_scene(Fixture *fixture, const char *name, const char *leads_to, const char *text) {
    ManifestScene *listing = LIST_PUSH(scratch_arena(), &fixture->manifest.scenes);
    *listing = (ManifestScene){.id = (int32_t)fixture->manifest.scenes.count,
                               .name = name,
                               .file = arena_format(scratch_arena(), "%s.TSF", name)};
    string_list_push(scratch_arena(), &listing->leads_to, leads_to);
    text = arena_format(scratch_arena(), "id = %d; name = \"%s\"; orientation = platform\n%s", listing->id,
                        name, text);
    Scene *scene = add_record(fixture, ENTRY_SCENE, FILE_SCENE, listing->file, text, sizeof *scene);
    cr_assert(scene_assign_ids(scene, false, &strict));
    add_regions(fixture, listing->file, scene);
    return scene;
}

Fixture *fixture_small_game(int32_t level_number) {
    Fixture *fixture = fixture_begin(level_number);
    fixture_add_scene(fixture, "A", "B",
                      "grid = 128; use Hero = \"hero.TOF\"; tileset 1 = \"grass.TOF\"\n"
                      "layer 1 { image sky { file = \"sky.png\"; area = 0 0 8 8 }\n"
                      "  tiles ground { row 1 = 0 1 2h; row 100 = 0*70 4*3 } }\n"
                      "layer 2 { object Hero { id = 1; frame = 3 }; object Hero { id = 2 } }");
    fixture_add_object(fixture, "hero.TOF",
                       "name = \"Hero\"; script \"hero.lua\"\n"
                       "sprite { image = \"hero.png\"; animation run { frames = 0 3 } }");
    fixture_add_object(fixture, "grass.TOF",
                       "name = \"Grass\"\n"
                       "tileset { image = \"grass.png\"; tile_size = 4 4; tile 3 { frames = 2 3 } }");
    fixture_add(fixture, ENTRY_SCRIPT, "hero.lua", bytes_of_text("return {}\n"));
    fixture_add_image(fixture, "hero.png", 8, 1);
    fixture_add_image(fixture, "grass.png", 8, 2);
    fixture_add_image(fixture, "sky.png", 8, 3);
    fixture_add_scene(fixture, "B", NULL, "grid = 8; use Hero = \"hero.TOF\"; use Bat = \"bat.TOF\"");
    fixture_add_object(fixture, "bat.TOF",
                       "name = \"Bat\"; script \"bat.lua\"; sprite { image = \"bat.png\" }");
    fixture_add(fixture, ENTRY_SCRIPT, "bat.lua", bytes_of_text("return {} -- bat\n"));
    fixture_add_image(fixture, "bat.png", 8, 4);
    fixture_add_scene(fixture, "C", NULL, "grid = 8");
    return fixture;
}

static NewEntry compress_entry(Compressor *compressor, FixtureEntry entry) {
    if (entry.type) {
        Buffer bytes = {0};
        record_encode(&bytes, entry.type, entry.record);
        add_part(&entry, buffer_bytes(&bytes), true);
        buffer_free(&bytes);
    }
    Chunk *chunks = arena_allocate(scratch_arena(), entry.parts.count, sizeof *chunks);
    for (size_t part = 0; part < entry.parts.count; part++) {
        if (part > 0 && entry.parts.items[part].data == entry.parts.items[part - 1].data) {
            chunks[part] = chunks[part - 1];
        } else {
            chunk_compress(compressor, scratch_arena(), entry.parts.items[part], entry.kind != ENTRY_VIDEO,
                           &chunks[part], &strict);
        }
    }
    return (NewEntry){entry.kind, entry.name, chunks, entry.parts.count};
}

const char *fixture_write(Fixture *fixture) {
    Compressor *compressor = compressor_open(false, &strict);
    NewEntry *entries = arena_allocate(scratch_arena(), fixture->entries.count, sizeof *entries);
    for (size_t index = 0; index < fixture->entries.count; index++) {
        entries[index] = compress_entry(compressor, fixture->entries.items[index]);
    }
    compressor_close(compressor);
    const char *path = pack_path(scratch_arena(), ".", "Game", fixture->manifest.level_number);
    FileWriter writer;
    uint64_t size = 0;
    cr_assert(file_writer_open(&writer, path, &strict) &&
              pack_write(&writer, entries, fixture->entries.count, &size, &strict) &&
              file_writer_commit(&writer, &strict));
    file_writer_close(&writer);
    return path;
}

void fixture_damage(const char *path, EntryKind kind, const char *name) {
    Pack *pack = pack_open(path, &strict);
    uint64_t offset = pack_chunk_at(pack, pack_part_chunk(pack, pack_find(pack, kind, name), 0))->offset;
    pack_close(pack);
    Bytes bytes = scratch_read(path);
    ((uint8_t *)bytes.data)[offset + 1] ^= 4;
    scratch_write_bytes(path, bytes);
}

void fixture_seal_header(Buffer *pack) {
    size_t size = pack->size;
    pack->size = 24;
    buffer_write_u64(pack, size);
    buffer_write_u32(pack, (uint32_t)crc32(0, pack->data, 32));
    pack->size = size;
}
