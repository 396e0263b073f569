/* What a pack says of itself: the record that a player reads first. It has no text form. */
#ifndef FORMATS_SCHEMA_MANIFEST_H
#define FORMATS_SCHEMA_MANIFEST_H

#include "formats/schema/project.h"

typedef struct {
    Origin origin;
    int32_t id;
    const char *name;
    StringList was;
    const char *file;    /* names its ENTRY_SCENE and ENTRY_TILES */
    StringList leads_to; /* names of this level's scenes that its scripts name: worth prefetching */
} ManifestScene;

typedef struct {
    Origin origin;
    Project *project;
    int32_t level_number;          /* from 1 */
    StringList level_names;        /* of the whole project, in order */
    StringList was;                /* this level's */
    LIST_OF(ManifestScene) scenes; /* play starts at the first */
    bool is_release;               /* never in the first edition, whose packs may have to be of version 1 */
} Manifest;

extern const RecordType manifest_type;

static inline const char *manifest_level_name(const Manifest *manifest) {
    return manifest->level_names.items[manifest->level_number - 1];
}

#endif
