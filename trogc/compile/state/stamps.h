/* Knowing a file's content hash without reading it again.
 *
 * A stamp is a file's size, times and inode. It stands for the content only once the file is settled: old
 * enough that a further edit could not fall within the same tick of the file system's clock. */
#ifndef TROGC_COMPILE_STATE_STAMPS_H
#define TROGC_COMPILE_STATE_STAMPS_H

#include "base/hash.h"
#include "base/int_map.h"
#include "base/platform/os.h"

typedef struct {
    const char *path;
    bool exists;
    bool settled;
    bool hashed;
    bool remembered; /* the hash came from an earlier run */
    OsFileInfo info;
    Hash hash; /* zero unless hashed */
} FileState;

/* What an earlier run knew. All zero is empty. It does not change once decoded, so threads may share it. */
typedef struct {
    Arena arena;
    IntMap states;
} Stamps;

/* Looks at a file without reading it, and takes its hash from `stamps` (may be NULL) if they have it. */
FileState file_state_take(const Stamps *stamps, const char *path);
/* For a file that this program has just finished writing. Sets its time back by the least step, which settles
 * it at once: any further edit gives it a later time. A file whose times are coarse is left to settle as any
 * other does. */
FileState file_state_take_written(OsFile file, const char *path);
/* The state of the file that was renamed to `path`. What was known of it is kept, if it is otherwise
 * unchanged. */
FileState file_state_follow_rename(FileState state, const char *path);
/* Reads the file for its hash, unless that is known. Gives 0 or an errno value. */
int file_state_hash(FileState *state);
/* Whether the file had stopped changing by that time of day. */
bool file_state_settled_by(const FileState *state, int64_t wall_clock_ns);
/* Whether the disk now differs from the state. Settles the state if it can, so later calls cost less. */
bool file_state_changed(FileState *state);

/* Adds a state to the encoded form of Stamps, if it is fit to remember. */
void stamps_encode(Buffer *bytes, const FileState *state);
void stamps_decode(Stamps *stamps, Bytes bytes); /* keeps what it can */
void stamps_free(Stamps *stamps);

#endif
