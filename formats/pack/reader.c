/* Opening a pack and reading its chunks. The file is read, not mapped, so that a pack which is cut short or
 * lies on a failing disk gives an error and not a signal. */
#include "formats/pack/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/pack/contents.h"
#include "formats/pack/layout.h"
#include "formats/rules/pack.h"

typedef struct {
    atomic_uint_fast64_t chunks;
    atomic_uint_fast64_t bytes;
} ReadCounters;

struct Pack {
    Arena arena;
    const char *path;
    PackSource source;
    OsFile file; /* if that is the file system */
    PackHeader header;
    Buffer contents_bytes; /* holds the entries' names */
    Contents contents;
    Manifest manifest;
    ReadCounters *reads;
};

/* A NULL entry stands for the table of contents. */
static bool report_chunk(const Pack *pack, const PackEntry *entry, const Rule *rule, const char *fault,
                         const Diagnostics *diagnostics) {
    Report report = {.rule = rule, .path = pack->path, .hint = "build or download the pack again"};
    if (!entry) {
        return diagnose_report(diagnostics, &report, "the table of contents %s", fault);
    }
    if (entry->kind == ENTRY_MANIFEST) {
        return diagnose_report(diagnostics, &report, "the manifest %s", fault);
    }
    return diagnose_report(diagnostics, &report, "the %s '%s' %s", entry_kind_name(entry->kind), entry->name,
                           fault);
}

bool pack_report_invalid(const Pack *pack, const PackEntry *entry, const Diagnostics *diagnostics,
                         const char *format, ...) {
    char fault[512];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    return report_chunk(pack, entry, &rule_pack_invalid, length < 0 ? "is invalid" : fault, diagnostics);
}

/* Gives 0 or an errno. */
static int read_at(const Pack *pack, uint64_t offset, void *bytes, size_t size) {
    if (!pack->source.read) {
        return os_read_at(pack->file, offset, bytes, size);
    }
    return size == 0 || pack->source.read(pack->source.context, pack->path, offset, bytes, size) ? 0 : EIO;
}

static bool read_stored(const Pack *pack, const PackEntry *entry, const PackChunk *chunk, uint8_t *stored,
                        const Diagnostics *diagnostics) {
    int error = read_at(pack, chunk->offset, stored, chunk->stored_size);
    if (error == ENODATA) {
        return report_chunk(pack, entry, &rule_pack_truncated, "is gone: the pack was cut short while in use",
                            diagnostics);
    }
    if (error) {
        return diagnose_system(diagnostics, "read", pack->path, error);
    }
    atomic_fetch_add_explicit(&pack->reads->chunks, 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&pack->reads->bytes, chunk->stored_size, memory_order_relaxed);
    if (pack_checksum((Bytes){stored, chunk->stored_size}) != chunk->checksum) {
        return report_chunk(pack, entry, &rule_pack_damaged, "is damaged: its checksum is wrong",
                            diagnostics);
    }
    return true;
}

static bool inflate_stored(const Pack *pack, const PackEntry *entry, const PackChunk *chunk,
                           const uint8_t *stored, Buffer *bytes, const Diagnostics *diagnostics) {
    /* The spare byte gives an empty part an address, and lets buffer_text add its NUL in place. */
    uint8_t *room = buffer_extend(bytes, (size_t)chunk->size + 1);
    struct libdeflate_decompressor *inflater = room ? libdeflate_alloc_decompressor() : NULL;
    bytes->size = 0;
    if (!inflater) {
        return diagnose_out_of_memory(diagnostics);
    }
    size_t used = 0;
    enum libdeflate_result result = libdeflate_deflate_decompress_ex(inflater, stored, chunk->stored_size,
                                                                     room, chunk->size, &used, NULL);
    libdeflate_free_decompressor(inflater);
    if (result != LIBDEFLATE_SUCCESS || used != chunk->stored_size) {
        return report_chunk(pack, entry, &rule_pack_invalid, "does not inflate to its stated size",
                            diagnostics);
    }
    bytes->size = chunk->size;
    return true;
}

static bool read_chunk(const Pack *pack, const PackEntry *entry, const PackChunk *chunk, Buffer *bytes,
                       const Diagnostics *diagnostics) {
    if (bytes->failed) {
        buffer_free(bytes);
    }
    bytes->size = 0;
    uint8_t *stored = memory_allocate(chunk->stored_size);
    if (!stored) {
        return diagnose_out_of_memory(diagnostics);
    }
    bool done = read_stored(pack, entry, chunk, stored, diagnostics) &&
                inflate_stored(pack, entry, chunk, stored, bytes, diagnostics);
    memory_free(stored);
    return done;
}

static int open_source(Pack *pack, OsFileInfo *info) {
    if (!pack->source.read) {
        return os_open_for_reading(pack->path, &pack->file, info);
    }
    int64_t size = pack->source.size(pack->source.context, pack->path);
    *info = (OsFileInfo){.kind = OS_FILE, .size = (uint64_t)size};
    return size < 0 ? ENOENT : 0;
}

static bool read_header(Pack *pack, const Diagnostics *diagnostics) {
    OsFileInfo info;
    int error = open_source(pack, &info);
    if (error == ENOENT || error == ENOTDIR) {
        return diagnose_file(diagnostics, &rule_missing_file, pack->path, "the pack does not exist");
    }
    if (error && os_file_info(pack->path, &info) == 0 && info.kind != OS_FILE) {
        return diagnose_file(diagnostics, &rule_not_a_pack, pack->path, "this is %s, not a pack",
                             info.kind == OS_FOLDER ? "a folder" : "a device or pipe");
    }
    if (error) {
        return diagnose_system(diagnostics, "open", pack->path, error);
    }
    uint8_t start[PACK_HEADER_SIZE] = {0};
    size_t size = info.size < sizeof start ? (size_t)info.size : sizeof start;
    error = read_at(pack, 0, start, size);
    if (error) {
        return diagnose_system(diagnostics, "read", pack->path, error);
    }
    return pack_header_decode((Bytes){start, size}, info.size, pack->path, &pack->header, diagnostics);
}

static bool read_contents(Pack *pack, const Diagnostics *diagnostics) {
    PackChunk chunk = {.offset = PACK_HEADER_SIZE,
                       .stored_size = pack->header.contents_stored_size,
                       .size = pack->header.contents_size,
                       .checksum = pack->header.contents_checksum};
    return read_chunk(pack, NULL, &chunk, &pack->contents_bytes, diagnostics) &&
           contents_decode(&pack->arena, buffer_bytes(&pack->contents_bytes),
                           chunk.offset + chunk.stored_size, pack->header.file_size, pack->path,
                           &pack->contents, diagnostics);
}

static const char *listed_scene_fault(const Pack *pack, const ManifestScene *scene) {
    if (!pack_find(pack, ENTRY_SCENE, scene->file)) {
        return "lists a scene that the pack lacks";
    }
    for (const ManifestScene *other = pack->manifest.scenes.items; other < scene; other++) {
        if (other->id == scene->id || string_equal(other->name, scene->name) ||
            string_equal(other->file, scene->file)) {
            return "lists a scene twice";
        }
    }
    return NULL;
}

/* What is wrong with it, as the end of a sentence, or NULL. */
static const char *manifest_fault(const Pack *pack) {
    const Manifest *manifest = &pack->manifest;
    const Project *project = manifest->project;
    if ((size_t)manifest->level_number > manifest->level_names.count) {
        return "has a level number that the project lacks";
    }
    for (size_t index = 0; index < project->fonts.count; index++) {
        const Font *font = &project->fonts.items[index];
        for (size_t file = 0; file < font_file_count(font); file++) {
            if (!pack_find(pack, ENTRY_FONT, font_file_at(font, file).path)) {
                return "lists a font that the pack lacks";
            }
        }
    }
    for (size_t index = 0; index < project->languages.count; index++) {
        if (!pack_find(pack, ENTRY_CATALOG, project->languages.items[index].file.path)) {
            return "lists a language that the pack lacks";
        }
    }
    const char *fault = NULL;
    for (size_t index = 0; !fault && index < manifest->scenes.count; index++) {
        fault = listed_scene_fault(pack, &manifest->scenes.items[index]);
    }
    return fault;
}

static bool read_manifest(Pack *pack, const Diagnostics *diagnostics) {
    const PackEntry *entry = pack_find(pack, ENTRY_MANIFEST, MANIFEST_NAME);
    if (!entry) {
        return pack_report_invalid(pack, NULL, diagnostics, "lists no manifest");
    }
    if (!pack_read_record(pack, entry, &pack->arena, &manifest_type, &pack->manifest, diagnostics)) {
        return false;
    }
    const char *fault = manifest_fault(pack);
    return !fault || pack_report_invalid(pack, entry, diagnostics, "%s", fault);
}

bool pack_exists(PackSource source, const char *path) {
    return source.read ? source.size(source.context, path) >= 0 : os_exists(path);
}

Pack *pack_open(const char *path, const Diagnostics *diagnostics) {
    return pack_open_from((PackSource){0}, path, diagnostics);
}

Pack *pack_open_from(PackSource source, const char *path, const Diagnostics *diagnostics) {
    Diagnostics scope = *diagnostics;
    scope.code = CODE_D3;
    Pack *pack = memory_allocate(sizeof *pack);
    if (!pack) {
        diagnose_out_of_memory(&scope);
        return NULL;
    }
    *pack = (Pack){.arena = {.sink = scope.sink}, .source = source, .file = {.descriptor = -1}};
    pack->path = arena_string(&pack->arena, path);
    pack->reads = arena_allocate(&pack->arena, 1, sizeof *pack->reads);
    if (!pack->path || !pack->reads || !read_header(pack, &scope) || !read_contents(pack, &scope) ||
        !read_manifest(pack, &scope)) {
        pack_close(pack);
        return NULL;
    }
    pack->arena.sink = NULL; /* the pack may outlive it */
    return pack;
}

void pack_close(Pack *pack) {
    if (pack) {
        os_close(&pack->file);
        buffer_free(&pack->contents_bytes);
        arena_free(&pack->arena);
        memory_free(pack);
    }
}

PackSource pack_source(const Pack *pack) {
    return pack->source;
}

const char *pack_file_path(const Pack *pack) {
    return pack->path;
}

uint64_t pack_file_size(const Pack *pack) {
    return pack->header.file_size;
}

uint32_t pack_contents_checksum(const Pack *pack) {
    return pack->header.contents_checksum;
}

uint32_t pack_version(const Pack *pack) {
    return pack->header.version;
}

const Manifest *pack_manifest(const Pack *pack) {
    return &pack->manifest;
}

const ManifestScene *pack_find_scene(const Pack *pack, const char *name) {
    for (size_t index = 0; index < pack->manifest.scenes.count; index++) {
        if (string_equal(pack->manifest.scenes.items[index].name, name)) {
            return &pack->manifest.scenes.items[index];
        }
    }
    return NULL;
}

const char *pack_level_name(const Pack *pack) {
    return manifest_level_name(&pack->manifest);
}

size_t pack_part_count(const Pack *pack) {
    return pack->contents.part_count;
}

size_t pack_entry_count(const Pack *pack) {
    return pack->contents.entry_count;
}

const PackEntry *pack_entry_at(const Pack *pack, size_t index) {
    return &pack->contents.entries[index];
}

const PackEntry *pack_find(const Pack *pack, EntryKind kind, const char *name) {
    return name ? string_map_get(&pack->contents.by_name[kind], name) : NULL;
}

size_t pack_chunk_count(const Pack *pack) {
    return pack->contents.chunk_count;
}

const PackChunk *pack_chunk_at(const Pack *pack, size_t number) {
    return &pack->contents.chunks[number];
}

uint32_t pack_part_chunk(const Pack *pack, const PackEntry *entry, uint32_t part) {
    return pack->contents.parts[entry->first_part + part];
}

PackReads pack_reads(const Pack *pack) {
    return (PackReads){atomic_load(&pack->reads->chunks), atomic_load(&pack->reads->bytes)};
}

bool pack_read(const Pack *pack, const PackEntry *entry, uint32_t part, Buffer *bytes,
               const Diagnostics *diagnostics) {
    if (part >= entry->part_count) {
        return pack_report_invalid(pack, entry, diagnostics, "has no part %" PRIu32, part);
    }
    return read_chunk(pack, entry, pack_chunk_at(pack, pack_part_chunk(pack, entry, part)), bytes,
                      diagnostics);
}

static bool read_part(const void *pack, const void *entry, uint32_t part, Buffer *bytes,
                      const Diagnostics *diagnostics) {
    return pack_read(pack, entry, part, bytes, diagnostics);
}

PartSource pack_parts(const Pack *pack, const PackEntry *entry) {
    return (PartSource){.read = read_part,
                        .context = pack,
                        .entry = entry,
                        .part_count = entry->part_count,
                        .path = pack->path,
                        .name = entry->name};
}

bool pack_read_record(const Pack *pack, const PackEntry *entry, Arena *arena, const RecordType *type,
                      void *record, const Diagnostics *diagnostics) {
    return pack_read_record_taking(pack, entry, arena, type, record, (RecordTaker){0}, diagnostics);
}

bool pack_read_record_taking(const Pack *pack, const PackEntry *entry, Arena *arena, const RecordType *type,
                             void *record, RecordTaker taker, const Diagnostics *diagnostics) {
    Buffer bytes = {0};
    bool done = pack_read(pack, entry, 0, &bytes, diagnostics);
    if (done && !record_decode_taking(arena, type, buffer_bytes(&bytes), record, taker)) {
        done = false;
        if (!arena->failed) {
            pack_report_invalid(pack, entry, diagnostics, "is not a valid record");
        }
    }
    buffer_free(&bytes);
    return done;
}

bool pack_load_icon(const Pack *pack, Image *icon, const Diagnostics *diagnostics) {
    const char *name = pack_manifest(pack)->project->icon.path;
    const PackEntry *entry = name ? pack_find(pack, ENTRY_IMAGE, name) : NULL;
    return !entry || image_load(pack_parts(pack, entry), icon, diagnostics);
}
