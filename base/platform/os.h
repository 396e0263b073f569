/* The operating system. Functions that return int give 0 or an errno value; see diagnose_system. */
#ifndef BASE_PLATFORM_OS_H
#define BASE_PLATFORM_OS_H

#include <stdio.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/system.h"

#define OS_NS_PER_SECOND 1000000000

extern const char os_name[]; /* as a target of `trogc export` */

typedef enum {
    OS_FILE,
    OS_FOLDER,
    OS_OTHER
} OsFileKind;

typedef struct {
    OsFileKind kind;
    uint64_t size;
    int64_t modified_ns; /* since 1970 */
    int64_t changed_ns;  /* of the inode; a program cannot set it back */
    uint64_t inode;
    uint64_t device;
    uint32_t permissions;
} OsFileInfo;

typedef struct {
    int descriptor; /* -1: closed */
} OsFile;

int os_file_info(const char *path, OsFileInfo *info); /* follows symlinks */
bool os_exists(const char *path);
bool os_is_folder(const char *path);
bool os_is_symlink(const char *path);
/* Appends a regular file to `contents`. EFBIG if it is larger than `limit`. */
int os_read_file(const char *path, size_t limit, Buffer *contents);

int os_open_for_reading(const char *path, OsFile *file, OsFileInfo *info); /* regular files only */
/* Reads exactly `size` bytes; ENODATA if the file ends first. Threads may share the file. */
int os_read_at(OsFile file, uint64_t offset, void *bytes, size_t size);
/* Creates or empties a file. For a user's file or a pack, use file_writer.h instead. */
int os_open_for_writing(const char *path, OsFile *file);
int os_write(OsFile file, Bytes bytes);
int os_write_at(OsFile file, uint64_t offset, Bytes bytes);
int os_flush(OsFile file);
/* A hint that os_flush will follow: the disk may begin on what has been written, and nothing waits for it. */
void os_begin_flush(OsFile file);
int os_set_modified(OsFile file, int64_t modified_ns); /* ENOTSUP but on POSIX systems */
int os_set_permissions(OsFile file, uint32_t permissions);
int os_close(OsFile *file); /* accepts a closed file */

/* Opens `path`, creating it if need be, empty and under an exclusive lock that ends with os_close or the
 * process. EWOULDBLOCK if another holds it. The holder may rename or remove the file before closing it. */
int os_open_locked(const char *path, OsFile *file);
/* Takes the same lock on a file or folder that exists, and leaves it as it is. */
int os_lock_existing(const char *path, bool wait, OsFile *file);

int os_rename(const char *from, const char *to);
int os_remove(const char *path);      /* a file or an empty folder */
int os_remove_tree(const char *path); /* does not follow symlinks; a missing path is no error */
int os_make_folders(const char *path);
int os_flush_folder(const char *path);
/* Names in byte order, without "." and "..". */
int os_list_folder(Arena *arena, const char *path, StringList *names);
/* Makes a new private folder in the system's place for temporary files. */
int os_make_temporary_folder(Arena *arena, const char **path);

/* These give NULL on failure. */
char *os_working_folder(Arena *arena);
char *os_absolute_path(Arena *arena, const char *path); /* normalized; need not exist; symlinks are kept */
char *os_real_path(Arena *arena, const char *path);     /* symlinks resolved; must exist */
char *os_program_path(Arena *arena);
char *os_library_path(Arena *arena, const char *path); /* absolute, in the system's own form, as for SQLite */
char *os_data_folder(Arena *arena);                    /* $XDG_DATA_HOME or ~/.local/share; %APPDATA% */

bool os_is_terminal(FILE *stream);            /* accepts NULL */
const char *os_environment(const char *name); /* NULL if unset or empty */
const char *os_languages(Arena *arena);       /* the user's, as "fr_CA:en", the best first; may be NULL */
/* The name of what drives the main display. NULL but on Windows. */
const char *os_display_adapter(Arena *arena);
int os_processor_count(void);
size_t os_peak_memory_bytes(void);
void os_prefer_huge_pages(void *block, size_t size); /* a hint, for memory that is about to be filled */
int os_random_bytes(void *bytes, size_t size);
/* Where `wanted` first occurs, or NULL. ISO C has no such search, and scripts need it to take linear time. */
const void *os_find_bytes(const void *bytes, size_t size, const void *wanted, size_t wanted_size);

/* Discards what anything in the process writes to stderr, until the result is given back. */
OsFile os_silence_errors(void);
void os_restore_errors(OsFile errors);

int64_t os_monotonic_ns(void);
int64_t os_wall_clock_ns(void);   /* since 1970 */
int64_t os_process_time_ns(void); /* processor time that all threads have used */
int64_t os_thread_time_ns(void);  /* and the calling one */
void os_sleep_ns(int64_t duration_ns);

#endif
