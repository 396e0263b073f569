/* What the JavaScript around the module does for it, in a browser or in Node: runtime/player/web/page/wasm.js
 * has the other side. A negative result is an errno value. Sizes of files cross as doubles. */
#ifndef BASE_PLATFORM_WEB_HOST_H
#define BASE_PLATFORM_WEB_HOST_H

#include <stdbool.h>
#include <stddef.h>

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name)))

/* Gives an OsFileKind. */
FROM_HOST(stat) int host_stat(const char *path, double *size);
/* Gives a descriptor. Opening for writing creates or empties the file. */
FROM_HOST(open) int host_open(const char *path, bool for_writing);
/* Both give the number of bytes moved. A negative offset writes after what was written last. */
FROM_HOST(read) int host_read(int descriptor, double offset, void *bytes, size_t size);
FROM_HOST(write) int host_write(int descriptor, double offset, const void *bytes, size_t size);
FROM_HOST(close) int host_close(int descriptor);
FROM_HOST(rename) int host_rename(const char *from, const char *to);
FROM_HOST(remove) int host_remove(const char *path);
FROM_HOST(makeFolders) int host_make_folders(const char *path);
/* Gives the size of the names, each ended by a NUL, and copies them if they fit. */
FROM_HOST(list) int host_list(const char *path, char *names, size_t room);

/* Whether the host itself ends a step that takes too long. */
FROM_HOST(watchesForHangs) bool host_watches_for_hangs(void);

/* All in milliseconds. */
FROM_HOST(playTime) double host_play_time(void);
FROM_HOST(busyTime) double host_busy_time(void);
FROM_HOST(date) double host_date(void);

#endif
