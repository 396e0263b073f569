/* What the commands that rewrite source files share. */
#ifndef TROGC_CLI_SOURCES_H
#define TROGC_CLI_SOURCES_H

#include "formats/document/document.h"
#include "trogc/cli/command.h"

/* The document lives until the call returns. The scope has the code of the file's kind. */
typedef bool SourceVisitor(Invocation *invocation, TextDocument *document, const Diagnostics *scope);

/* Visits each source file that the operands mean, once: a file, every source within a folder, and with
 * `follow_projects` all that a TPF leads to. It goes on after a failure, and tells whether there was none. */
bool sources_visit(Invocation *invocation, bool follow_projects, SourceVisitor *visit);

/* Reports a file of an older version. */
bool source_require_current(const TextDocument *document, const Diagnostics *diagnostics);

/* The scene as its Scene_IDs must be judged: with a first layer that holds the objects of its external map,
 * if it has one. The other layers are the scene's own. */
bool source_view_ids(const TextDocument *document, const Scene *scene, Scene *view, const Diagnostics *scope);

typedef struct {
    TextDocument *document;
    Scene *scene;
    Diagnostics scope;
} EditedScene;

/* Opens a scene to add or remove an object. Repeated Scene_IDs are refused, and missing ones written down, so
 * that the edit changes no other object's id. */
bool source_open_scene(Invocation *invocation, const char *path, EditedScene *edited);

#endif
