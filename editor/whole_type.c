#include "editor/whole_type.h"

#include "base/path.h"
#include "trogc/project/bases.h"

static const Bytes *unsaved_text(const void *context, Arena *arena, const char *path) {
    const Workspace *workspace = context;
    const char *name = path_relative(arena, workspace->folder.path, path);
    const Draft *draft = name ? workspace_find(workspace, name) : NULL;
    Bytes text = draft ? draft_text(draft) : (Bytes){0};
    return draft ? arena_copy(arena, &text, sizeof text) : NULL;
}

Object *whole_type_read(const Workspace *workspace, Arena *arena, const char *name) {
    TextDocument *document = NULL;
    Object *own = workspace_read(workspace, arena, name, FILE_OBJECT, &document);
    Bases bases = {unsaved_text, .context = workspace};
    Object *whole = own && own->base.path ? bases_read(arena, document, &bases, UNHEARD) : NULL;
    if (!whole) {
        return own;
    }
    bases_flatten(arena, document, &bases, whole);
    return whole;
}
