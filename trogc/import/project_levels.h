/* The project that an import creates or extends, and finding each scene a level in it. */
#ifndef TROGC_IMPORT_PROJECT_LEVELS_H
#define TROGC_IMPORT_PROJECT_LEVELS_H

#include "base/limits.h"
#include "trogc/import/common/map.h"
#include "trogc/import/output.h"

typedef struct {
    const char *path;
    const char *name;
    TextDocument *document;
    size_t scene_count;
    bool id_is_taken[TROG_MAX_SCENES + 1];
    StringMap scene_names;
    bool is_closed; /* it cannot be changed, or its scenes' ids cannot be told */
    bool is_changed;
} ImportLevel;

/* A scene's place in its level. */
typedef struct {
    ImportLevel *level;
    int32_t id;
    const char *name;
    const char *path;
} SceneSlot;

typedef struct {
    Output *output;
    const char *path;
    const char *name;
    TextDocument *document;
    bool is_new;
    bool is_changed;
    LIST_OF(ImportLevel *) levels;
    StringMap level_names;
    StringMap slots;      /* SceneSlot by the scene's path */
    ImportLevel *current; /* takes the next scene if it has room */
    const char *world;    /* of the last map */
} ImportProject;

/* Reads the project in the output's folder, or starts one. */
bool import_project_open(ImportProject *project, Output *output);
/* A scene that a level lists already keeps its place. A map by itself joins the last level, and a world gets
 * a level of its own; a full level is followed by a new one. NULL on failure. */
const SceneSlot *import_project_place(ImportProject *project, const Map *map, const char *scene_path);
/* The level's number, counted from 1. */
size_t import_project_level_number(const ImportProject *project, const ImportLevel *level);
/* Adds the levels that changed, and then the project, to the output. */
void import_project_finish(ImportProject *project);

#endif
