/* For each scene, nearest to the start first, the order is: all that it needs to start; the first and last
 * pieces of its sounds and videos, which opening them reads; and the rest of the previous scene's, so that a
 * long tune does not hold the next scene up. */
#include "trogc/export/parcels.h"

#include <errno.h>
#include <inttypes.h>

#include "base/hash.h"
#include "base/platform/os.h"
#include "base/sort.h"
#include "formats/fields/field.h"
#include "formats/pack/load.h"
#include "formats/pack/roles.h"

/* About a second on a slow line, which is the longest that play waits for one. */
#define USUAL_PARCEL_BYTES ((uint64_t)256 * 1024)
/* itch.io takes at most 1,000 files. */
#define MOST_PARCELS 800
#define OPENING_PARTS 3

typedef struct {
    Arena *arena;
    const Diagnostics *diagnostics;
    ParcelSink *sink;
    void *context;
    uint64_t parcel_bytes; /* at which one is full */
    Buffer parcel;
    size_t parcel_count; /* without that one */
    StringMap sent;      /* from the hash of a run's bytes to its ParcelSpan */
    ParcelPlan *plan;
} Packer;

/* The packing of one pack. */
typedef struct {
    Packer *packer;
    const Pack *pack;
    OsFile file;
    ParcelSpanList *spans;
    bool *chunks_placed;
    bool *entries_seen;
    EntryList records; /* seen, and yet to be searched for the files that they name */
    EntryList streams; /* of the scene in hand */
} Packing;

static bool end_parcel(Packer *packer) {
    if (packer->parcel.size == 0) {
        return true;
    }
    bool taken = packer->sink(packer->context, buffer_bytes(&packer->parcel));
    packer->parcel.size = 0;
    packer->parcel_count++;
    return taken;
}

static bool place_bytes(Packing *packing, uint64_t offset, size_t size) {
    Packer *packer = packing->packer;
    Arena *arena = packer->arena;
    ParcelSpan span = {offset, size, packer->parcel_count, packer->parcel.size};
    uint8_t *bytes = buffer_extend(&packer->parcel, size);
    int error = bytes ? os_read_at(packing->file, offset, bytes, size) : ENOMEM;
    if (error) {
        return diagnose_system(packer->diagnostics, "read", pack_file_path(packing->pack), error);
    }
    Hash hash = hash_bytes((Bytes){bytes, size});
    const char *key = arena_format(arena, "%" PRIx64 " %" PRIx64, hash.high, hash.low);
    const ParcelSpan *earlier = key ? string_map_get(&packer->sent, key) : NULL;
    if (earlier) {
        packer->parcel.size -= size;
        span = (ParcelSpan){offset, size, earlier->parcel, earlier->place};
    } else if (key) {
        string_map_put(arena, &packer->sent, key, arena_copy(arena, &span, sizeof span));
    }
    LIST_ADD(arena, packing->spans, span);
    return !arena->failed && (packer->parcel.size < packer->parcel_bytes || end_parcel(packer));
}

/* From `first`, as many of `count` as there are. */
static bool place_parts(Packing *packing, const PackEntry *entry, uint32_t first, uint32_t count) {
    bool placed = true;
    for (uint32_t part = first; placed && part < entry->part_count && part - first < count; part++) {
        uint32_t number = pack_part_chunk(packing->pack, entry, part);
        const PackChunk *chunk = pack_chunk_at(packing->pack, number);
        placed = packing->chunks_placed[number] || place_bytes(packing, chunk->offset, chunk->stored_size);
        packing->chunks_placed[number] = true;
    }
    return placed;
}

static bool place_whole(Packing *packing, const PackEntry *entry) {
    return !entry || place_parts(packing, entry, 0, entry->part_count);
}

/* A sound's first part gives its length, which play needs even while nothing is heard. */
static bool need_entry(Packing *packing, const PackEntry *entry) {
    if (!entry || packing->entries_seen[entry->index]) {
        return true;
    }
    Arena *arena = packing->packer->arena;
    packing->entries_seen[entry->index] = true;
    if (entry->kind == ENTRY_SOUND || entry->kind == ENTRY_VIDEO) {
        return LIST_ADD(arena, &packing->streams, entry) &&
               (entry->kind == ENTRY_VIDEO || place_parts(packing, entry, 0, 1));
    }
    bool is_record =
        entry->kind == ENTRY_MANIFEST || entry->kind == ENTRY_SCENE || entry->kind == ENTRY_OBJECT;
    return place_whole(packing, entry) && (!is_record || LIST_ADD(arena, &packing->records, entry));
}

static bool need_file(void *context, FileReference *reference, FileRole role) {
    Packing *packing = context;
    EntryKind kind = role_info(role)->entry;
    return !kind || kind == ENTRY_SCENE ||
           need_entry(packing, pack_find(packing->pack, kind, reference->path));
}

static bool need_named_files(Packing *packing, const PackEntry *entry) {
    const Diagnostics *diagnostics = packing->packer->diagnostics;
    const RecordType *type = entry->kind == ENTRY_MANIFEST ? &manifest_type
                             : entry->kind == ENTRY_SCENE  ? &scene_type
                                                           : &object_type;
    Arena scratch = {.sink = diagnostics->sink};
    void *record = arena_allocate(&scratch, 1, type->size);
    bool done = record && pack_read_record(packing->pack, entry, &scratch, type, record, diagnostics) &&
                record_visit_files(type, record, need_file, packing);
    arena_free(&scratch);
    return done;
}

/* No record names the modules that scripts require. They are small. */
static bool place_scripts(Packing *packing) {
    bool placed = true;
    for (size_t index = 0; placed && index < pack_entry_count(packing->pack); index++) {
        const PackEntry *entry = pack_entry_at(packing->pack, index);
        placed = entry->kind != ENTRY_SCRIPT || place_whole(packing, entry);
    }
    return placed;
}

static bool place_start_of_scene(Packing *packing, const ManifestScene *scene) {
    bool placed = need_entry(packing, pack_find(packing->pack, ENTRY_SCENE, scene->file)) &&
                  place_whole(packing, pack_find(packing->pack, ENTRY_TILES, scene->file));
    for (size_t index = 0; placed && index < packing->records.count; index++) {
        placed = need_named_files(packing, packing->records.items[index]);
    }
    packing->records = (EntryList){0};
    Packer *packer = packing->packer;
    if (placed && packer->plan->first_count == 0) {
        placed = end_parcel(packer);
        packer->plan->first_count = packer->parcel_count;
    }
    return placed;
}

static bool place_scene(Packing *packing, const ManifestScene *scene) {
    EntryList earlier = packing->streams;
    packing->streams = (EntryList){0};
    bool placed = place_start_of_scene(packing, scene);
    for (size_t index = 0; placed && index < packing->streams.count; index++) {
        const PackEntry *entry = packing->streams.items[index];
        placed = place_parts(packing, entry, 0, OPENING_PARTS) &&
                 place_parts(packing, entry, entry->part_count - 1, 1);
    }
    Packer *packer = packing->packer;
    if (packer->plan->sound_count == 0) {
        packer->plan->sound_count = packer->parcel_count + (packer->parcel.size > 0);
    }
    for (size_t index = 0; placed && index < earlier.count; index++) {
        placed = place_whole(packing, earlier.items[index]);
    }
    return placed;
}

/* Breadth first along the scenes that scripts name, and then those that none does. */
static bool place_scenes(Packing *packing) {
    Arena *arena = packing->packer->arena;
    const Manifest *manifest = pack_manifest(packing->pack);
    const ManifestScene *scenes = manifest->scenes.items;
    bool *is_queued = arena_allocate(arena, manifest->scenes.count, sizeof *is_queued);
    size_t *queue = arena_allocate(arena, manifest->scenes.count, sizeof *queue);
    size_t queued = 0;
    size_t unqueued = 0;
    bool placed = is_queued && queue;
    for (size_t done = 0; placed && done < manifest->scenes.count; done++) {
        for (; done == queued; unqueued++) {
            if (!is_queued[unqueued]) {
                is_queued[queue[queued++] = unqueued] = true;
            }
        }
        const ManifestScene *scene = &scenes[queue[done]];
        for (size_t index = 0; index < scene->leads_to.count; index++) {
            const ManifestScene *next = pack_find_scene(packing->pack, scene->leads_to.items[index]);
            if (next && !is_queued[next - scenes]) {
                is_queued[queue[queued++] = (size_t)(next - scenes)] = true;
            }
        }
        placed = place_scene(packing, scene);
    }
    return placed;
}

static int compare_spans(const void *first, const void *second) {
    uint64_t one = ((const ParcelSpan *)first)->offset;
    uint64_t other = ((const ParcelSpan *)second)->offset;
    return (one > other) - (one < other);
}

static void sort_and_join(ParcelSpanList *spans) {
    sort_stably(spans->items, spans->count, sizeof *spans->items, compare_spans);
    ParcelSpan *last = spans->items;
    for (const ParcelSpan *span = last + 1; span < spans->items + spans->count; span++) {
        if (span->parcel == last->parcel && span->place == last->place + last->size) {
            last->size += span->size;
        } else {
            *++last = *span;
        }
    }
    spans->count = (size_t)(last - spans->items) + 1;
}

static bool place_pack(Packer *packer, const Pack *pack, ParcelSpanList *spans) {
    Packing packing = {.packer = packer,
                       .pack = pack,
                       .spans = spans,
                       .chunks_placed = arena_allocate(packer->arena, pack_chunk_count(pack), sizeof(bool)),
                       .entries_seen = arena_allocate(packer->arena, pack_entry_count(pack), sizeof(bool))};
    OsFileInfo info;
    int error = os_open_for_reading(pack_file_path(pack), &packing.file, &info);
    if (error) {
        return diagnose_system(packer->diagnostics, "read", pack_file_path(pack), error);
    }
    /* The header and the table of contents lie before the first chunk. */
    bool placed = !packer->arena->failed &&
                  place_bytes(&packing, 0, (size_t)pack_chunk_at(pack, 0)->offset) &&
                  need_entry(&packing, pack_find(pack, ENTRY_MANIFEST, MANIFEST_NAME)) &&
                  place_scripts(&packing) && place_scenes(&packing);
    for (size_t index = 0; placed && index < pack_entry_count(pack); index++) {
        placed = place_whole(&packing, pack_entry_at(pack, index));
    }
    os_close(&packing.file);
    if (placed) {
        sort_and_join(spans);
    }
    return placed;
}

bool parcels_make(Arena *arena, const Pack *const *packs, size_t pack_count, ParcelSink *sink, void *context,
                  ParcelPlan *plan, const Diagnostics *diagnostics) {
    uint64_t total = 0;
    for (size_t index = 0; index < pack_count; index++) {
        total += pack_file_size(packs[index]);
    }
    uint64_t share = total / MOST_PARCELS;
    *plan = (ParcelPlan){.spans = arena_allocate(arena, pack_count, sizeof *plan->spans)};
    Packer packer = {.arena = arena,
                     .diagnostics = diagnostics,
                     .sink = sink,
                     .context = context,
                     .parcel_bytes = share > USUAL_PARCEL_BYTES ? share : USUAL_PARCEL_BYTES,
                     .plan = plan};
    bool made = plan->spans != NULL;
    for (size_t index = 0; made && index < pack_count; index++) {
        made = place_pack(&packer, packs[index], &plan->spans[index]);
    }
    made = made && end_parcel(&packer);
    buffer_free(&packer.parcel);
    return made;
}
