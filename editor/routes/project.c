/* Routes about the project as a whole. */
#include "base/path.h"
#include "base/strings.h"
#include "editor/build_plan.h"
#include "editor/routes/routes.h"
#include "formats/document/convert/json.h"
#include "formats/document/convert/schema.h"
#include "trogc/compile/index.h"

static void write_names(Buffer *json, StringList names) {
    buffer_append_char(json, '[');
    for (size_t index = 0; index < names.count; index++) {
        buffer_append_text(json, index ? ", " : "");
        escape_for_json(json, bytes_of_text(names.items[index]));
    }
    buffer_append_char(json, ']');
}

bool route_project(Call *call) {
    const ProjectFolder *folder = &call->workspace->folder;
    FolderListing listing;
    if (!folder_list(folder, &call->arena, &listing)) {
        return false;
    }
    buffer_format(call->reply, "{\"object_scene_blocks\": %d, \"files\": ", OBJECT_SCENE_BLOCKS);
    write_names(call->reply, listing.names);
    reply_text(call, "folder", folder->path);
    reply_text(call, "file", folder->project_name);
    buffer_append_char(call->reply, '}');
    return true;
}

bool route_status(Call *call) {
    Workspace *workspace = call->workspace;
    FolderListing listing;
    if (!folder_list(&workspace->folder, &call->arena, &listing)) {
        return false;
    }
    bool has_changed = !hash_equal(listing.stamp, workspace->disk_stamp);
    workspace->disk_stamp = listing.stamp;
    buffer_append_text(call->reply, "{\"drafts\": [");
    for (Draft *draft = workspace->drafts; draft; draft = draft->next) {
        if ((has_changed || draft->in_conflict) &&
            folder_resolve(&workspace->folder, &call->arena, draft->name)) {
            draft_follow_disk(draft);
        }
        buffer_append_char(call->reply, '{');
        reply_draft_state(call, draft);
        buffer_append_text(call->reply, draft->next ? "}, " : "}");
    }
    buffer_append_char(call->reply, ']');
    reply_hash(call, "disk", listing.stamp);
    buffer_append_char(call->reply, '}');
    return true;
}

bool route_schema(Call *call) {
    schema_write_json(&call->arena, call->reply);
    return true;
}

static void reply_component(Call *call, const char *key, const RecordType *type, const void *record) {
    if (record) {
        buffer_format(call->reply, ", \"%s\": ", key);
        json_write_record(call->reply, type, record, (JsonStyle){0});
    }
}

/* With what the page needs for thumbnails, drag previews and the tile palette. */
static void reply_type(Call *call, const IndexedType *type) {
    Arena arena = {0};
    const Object *object = workspace_read(call->workspace, &arena, type->file, FILE_OBJECT, NULL);
    buffer_append_text(call->reply, "{\"file\": ");
    escape_for_json(call->reply, bytes_of_text(type->file));
    reply_text(call, "name", type->name);
    reply_text(call, "category", type->category);
    reply_component(call, "sprite", &sprite_type, object ? object->sprite : NULL);
    reply_component(call, "tileset", &tileset_type, object ? object->tileset : NULL);
    buffer_append_char(call->reply, '}');
    arena_free(&arena);
}

/* It runs the compiler's first pass, which may take a while, so the lock is let go meanwhile. */
static bool search_index(Call *call, IndexedTypeList *types) {
    Editor *editor = call->editor;
    const ProjectFolder *folder = &call->workspace->folder;
    const char *path = path_join(&call->arena, folder->path, folder->project_name);
    mutex_unlock(&editor->lock);
    mutex_lock(&editor->compiler_lock);
    ProjectIndex *index = path ? project_index_open(path, &call->diagnostics) : NULL;
    bool found = index && project_index_types(index, &call->arena, call_text(call, "search"), types,
                                              &call->diagnostics);
    project_index_close(index);
    mutex_unlock(&editor->compiler_lock);
    mutex_lock(&editor->lock);
    return found;
}

bool route_types(Call *call) {
    IndexedTypeList types = {0};
    if (!search_index(call, &types)) {
        return false;
    }
    buffer_append_text(call->reply, "{\"types\": [");
    for (size_t index = 0; index < types.count; index++) {
        buffer_append_text(call->reply, index ? ", " : "");
        reply_type(call, &types.items[index]);
    }
    buffer_append_text(call->reply, "]}");
    return true;
}
