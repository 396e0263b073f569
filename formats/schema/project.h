/* Level files (TLF) and project files (TPF). See the field tables in project.c. */
#ifndef FORMATS_SCHEMA_PROJECT_H
#define FORMATS_SCHEMA_PROJECT_H

#include "formats/fields/values.h"

typedef LIST_OF(FileReference) FileList;

typedef struct {
    Origin origin;
    const char *name;
    StringList was;
    FileList scenes;
} Level;

typedef struct {
    Origin origin;
    const char *name;
    StringList inputs; /* see keys.h */
} Action;
typedef LIST_OF(Action) ActionList;

typedef struct {
    Origin origin;
    int32_t number;
    ActionList actions;
} PlayerKeys;

typedef struct {
    Origin origin;
    const char *name;
    FileReference file;
    int32_t size;
    FileList fallbacks;
    int32_t weight; /* 0: not given */
    bool subset;
    const char *keep; /* may be NULL */
} Font;

/* Its own file, and then its fallbacks. */
static inline size_t font_file_count(const Font *font) {
    return 1 + font->fallbacks.count;
}

static inline FileReference font_file_at(const Font *font, size_t index) {
    return index == 0 ? font->file : font->fallbacks.items[index - 1];
}

typedef struct {
    Origin origin;
    const char *code;
    FileReference file;
} Language;

typedef struct {
    Origin origin;
    const char *name;
    FileReference file;
} DataSource;
typedef LIST_OF(DataSource) DataSourceList;

typedef struct {
    Origin origin;
    const char *name;
    StringList was;
    const char *title;   /* NULL if not given; see project_title */
    const char *version; /* NULL if not given */
    FileReference icon;
    int32_t edition;
    Size screen;
    FileList levels;
    ActionList actions; /* those written; keys.h has the defaults */
    LIST_OF(PlayerKeys) players;
    IntegerList pads;
    double dead_zone;
    VarList vars;
    LIST_OF(Font) fonts;
    const char *first_language;
    LIST_OF(Language) languages;
    DataSourceList data; /* a pack has the files of those that its level uses */
} Project;

/* What players see the game called. */
const char *project_title(const Project *project);
/* Why the name cannot be a file name on every system, or NULL if it can. */
const char *project_name_problem(const char *name);

extern const RecordType level_type;
extern const RecordType project_type;

#endif
