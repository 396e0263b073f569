/* Reading other editors' files during a build, for `map = ...` and `aseprite = ...`. Threads may call these
 * at once. Spans in the results point into the files that were read. */
#ifndef TROGC_IMPORT_EXTERNAL_H
#define TROGC_IMPORT_EXTERNAL_H

#include "formats/schema/scene.h"
#include "formats/text/tree.h"

/* A TOF that exists only in memory, such as a map's tile set. */
typedef struct {
    const char *path; /* as if it could be opened; the same path always has the same content */
    TextDocument *document;
} GeneratedObject;

/* A PNG that exists only in memory: one embedded in a map, the colours of an LDtk IntGrid, or a flattened
 * Aseprite file. Generated objects and the scene may name it. */
typedef struct {
    const char *path; /* as for a generated object */
    Bytes png;
} GeneratedImage;

typedef struct {
    LIST_OF(GeneratedObject) objects;
    LIST_OF(GeneratedImage) images;
    StringList inputs; /* every file that was read, for the cache, `trogc why` and --watch */
} ExternalFiles;

/* Completes a scene that was read from `scene_path` and has a `map`. The paths that it adds are relative to
 * the scene's file, like those written there, and may lead to generated objects. */
bool external_read_map(Arena *arena, const char *scene_path, Scene *scene, ExternalFiles *files,
                       const Diagnostics *diagnostics);
/* The same for a sprite that has `aseprite`. */
bool external_read_aseprite(Arena *arena, const char *object_path, Sprite *sprite, ExternalFiles *files,
                            const Diagnostics *diagnostics);

#endif
