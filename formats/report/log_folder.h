/* Making an "Error Logs" folder on the disk hold the template and exactly the given logs. */
#ifndef FORMATS_REPORT_LOG_FOLDER_H
#define FORMATS_REPORT_LOG_FOLDER_H

#include "base/arena.h"
#include "base/buffer.h"

typedef struct {
    const char *name; /* within the folder */
    Buffer contents;
} LogFile;
typedef LIST_OF(LogFile *) LogFileList;

/* Named after the extensions; ends with NULL. */
extern const char *const log_kind_folders[];

/* The caller holds the folder's lock. Returns 0 or an errno value. */
int log_folder_write(Arena *arena, const char *folder, LogFileList files);

#endif
