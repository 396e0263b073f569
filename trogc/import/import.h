/* Working out everything that `trogc import` will write. Nothing reaches the disk until output_commit. */
#ifndef TROGC_IMPORT_IMPORT_H
#define TROGC_IMPORT_IMPORT_H

#include "trogc/import/output.h"

typedef struct {
    const char *map_path;
    const char *scene_name; /* NULL: the map's */
    bool is_platform;
} ImportOptions;

typedef struct {
    size_t scene_count;
    const char *project_name;
    size_t level_number; /* of the first scene */
    const char *scene_name;
    int scene_id;
} ImportSummary;

bool import_prepare(Output *output, const ImportOptions *options, ImportSummary *summary);

#endif
