/* A saved game as a file of its own, which is how the web player keeps it: a byte for this layout's version,
 * a varint that grows with each save, the slot's name with its size before it, and then the record. */
#ifndef FORMATS_PACK_SLOT_FILE_H
#define FORMATS_PACK_SLOT_FILE_H

#include "base/arena.h"
#include "base/buffer.h"

/* A browser keeps the files that end so. */
#define SLOT_FILE_ENDING ".save"
#define SLOT_FILE_VERSION 1

typedef struct {
    uint8_t version; /* when read */
    uint64_t order;
    Bytes slot;
    Bytes record;
} SlotFile;

/* A slot's name is data and never a path, so the file is named by its hash. */
char *slot_file_path(Arena *arena, const char *folder, Bytes slot);
bool slot_file_write(const char *folder, SlotFile file, const Diagnostics *diagnostics);
/* Borrows the bytes. False if they are cut short or of another version. */
bool slot_file_decode(Bytes bytes, SlotFile *file);

#endif
