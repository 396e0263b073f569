/* Replacing a file so that, whatever happens, it is whole: old or new.
 *
 * The new contents go to ".NAME.trog-new" beside the file, which is flushed and then renamed over it. That
 * temporary file is also the lock (C1), and the next writer reuses one that a killed writer left. A symlink
 * is followed, and the old file's permissions are kept. */
#ifndef BASE_PLATFORM_FILE_WRITER_H
#define BASE_PLATFORM_FILE_WRITER_H

#include "base/platform/os.h"

#define FILE_WRITER_SUFFIX ".trog-new"

typedef struct {
    Arena arena;
    const char *path;
    const char *temporary_path; /* may be read back before the commit */
    OsFile file;
    OsFile old_file;      /* locked too, for other programs that lock what they edit */
    uint32_t permissions; /* of the old file; 0 if there is none */
    size_t waiting_bytes; /* written since the disk was last asked to begin */
    bool flushed;
    bool parked;
} FileWriter;

/* Makes missing folders and takes the lock. Call file_writer_close whatever the result. */
bool file_writer_open(FileWriter *writer, const char *path, const Diagnostics *diagnostics);
bool file_writer_write(FileWriter *writer, Bytes bytes, const Diagnostics *diagnostics);
/* Optional: lets a set of files all reach the disk before the first is renamed. */
bool file_writer_flush(FileWriter *writer, const Diagnostics *diagnostics);
/* After a flush, gives up the descriptors, and so the locks, until the commit. For a set of more files than a
 * program may have open, whose folder the caller has locked. */
void file_writer_park(FileWriter *writer);
bool file_writer_commit(FileWriter *writer, const Diagnostics *diagnostics);
/* Discards what was not committed. Accepts a writer that is all zero. */
void file_writer_close(FileWriter *writer);

/* Open, write, commit and close. */
bool file_write(const char *path, Bytes bytes, const Diagnostics *diagnostics);

#endif
