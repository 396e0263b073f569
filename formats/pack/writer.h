/* Writing packs. The same entries in the same order give the same bytes. */
#ifndef FORMATS_PACK_WRITER_H
#define FORMATS_PACK_WRITER_H

#include "base/arena.h"
#include "base/platform/file_writer.h"
#include "formats/pack/pack.h"

/* One for each thread. */
typedef struct Compressor Compressor;

Compressor *compressor_open(bool release, const Diagnostics *diagnostics);
void compressor_close(Compressor *compressor); /* accepts NULL */
/* The stored bytes go into the arena. */
bool chunk_compress(Compressor *compressor, Arena *arena, Bytes part, bool compressible, Chunk *chunk,
                    const Diagnostics *diagnostics);

typedef struct {
    EntryKind kind;
    const char *name;
    const Chunk *parts;
    size_t part_count;
} NewEntry;

/* Writes a whole pack, chunks in the order of the entries, and leaves the commit to the caller. */
bool pack_write(FileWriter *file, const NewEntry *entries, size_t entry_count, uint64_t *size,
                const Diagnostics *diagnostics);

/* "<folder>/<project>_L<level>.TBF" */
char *pack_path(Arena *arena, const char *folder, const char *project_name, int level_number);

#endif
