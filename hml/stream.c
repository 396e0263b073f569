/* Streams: entries that are read a part at a time, past the cache. */
#include "base/memory.h"
#include "formats/rules/pack.h"
#include "hml/swap.h"

struct HmlStream {
    LevelPack *level; /* held */
    const PackEntry *entry;
};

uint64_t hml_entry_checksum(const Hml *hml, EntryKind kind, const char *name) {
    const Pack *pack = level_pack_contents(hml->level);
    const PackEntry *entry = pack_find(pack, kind, name);
    return entry && entry->part_count > 0
               ? (uint64_t)pack_chunk_at(pack, pack_part_chunk(pack, entry, 0))->checksum + 1
               : 0;
}

HmlStream *hml_stream_open(Hml *hml, EntryKind kind, const char *name) {
    const Diagnostics *diagnostics = &hml->session.options.diagnostics;
    const Pack *pack = level_pack_contents(hml->level);
    const PackEntry *entry = pack_find(pack, kind, name);
    HmlStream *stream = entry ? memory_allocate(sizeof *stream) : NULL;
    if (stream) {
        *stream = (HmlStream){level_pack_hold(hml->level), entry};
        return stream;
    }
    if (entry) {
        diagnose_out_of_memory(diagnostics);
    } else {
        diagnose_file(diagnostics, &rule_pack_invalid, pack_file_path(pack), "the pack lacks the %s '%s'",
                      entry_kind_name(kind), name);
    }
    hml->session.failed = true;
    return NULL;
}

PartSource hml_stream_parts(const HmlStream *stream) {
    return pack_parts(level_pack_contents(stream->level), stream->entry);
}

void hml_stream_close(HmlStream *stream) {
    if (stream) {
        level_pack_release(stream->level);
        memory_free(stream);
    }
}
