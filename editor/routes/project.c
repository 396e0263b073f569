/* Routes about the project as a whole. */
#include "formats/schema/project.h"
#include "base/path.h"
#include "editor/build_plan.h"
#include "editor/routes/routes.h"
#include "editor/whole_type.h"
#include "formats/document/convert/json.h"
#include "formats/document/convert/schema.h"
#include "trogc/compile/index.h"

static void reply_level(Call *call, const char *name) {
    const Level *level = workspace_read(call->workspace, &call->arena, name, FILE_LEVEL, NULL);
    JsonWriter *json = call->reply;
    json_begin_object(json);
    json_put_string(json_key(json, "file"), name);
    json_put_string(json_key(json, "name"), level ? level->name : NULL);
    json_begin_array(json_key(json, "scenes"));
    for (size_t index = 0; level && index < level->scenes.count; index++) {
        json_put_string(json, path_beside(&call->arena, name, level->scenes.items[index].path));
    }
    json_end_array(json);
    json_end_object(json);
}

static void reply_scene(Call *call, const char *name) {
    Arena arena = {0};
    const Scene *scene = workspace_read(call->workspace, &arena, name, FILE_SCENE, NULL);
    json_begin_object(call->reply);
    json_put_string(json_key(call->reply, "file"), name);
    json_put_string(json_key(call->reply, "name"), scene ? scene->name : NULL);
    json_put_integer(json_key(call->reply, "id"), scene ? scene->id : 0);
    json_end_object(call->reply);
    arena_free(&arena);
}

static void reply_each(Call *call, const char *key, const FolderListing *listing, FileKind wanted,
                       void (*reply)(Call *call, const char *name)) {
    json_begin_array(json_key(call->reply, key));
    for (size_t index = 0; index < listing->names.count; index++) {
        FileKind kind;
        if (file_kind_of_path(listing->names.items[index], &kind) && kind == wanted) {
            reply(call, listing->names.items[index]);
        }
    }
    json_end_array(call->reply);
}

/* Scenes can be large, so their names and ids are given only with "scenes". */
bool route_project(Call *call) {
    const ProjectFolder *folder = &call->workspace->folder;
    FolderListing listing;
    if (!folder_list(folder, &call->arena, &listing)) {
        return false;
    }
    JsonWriter *json = call->reply;
    json_begin_object(json);
    json_put_integer(json_key(json, "object_scene_blocks"), OBJECT_SCENE_BLOCKS);
    json_begin_array(json_key(json, "files"));
    for (size_t index = 0; index < listing.names.count; index++) {
        json_put_string(json, listing.names.items[index]);
    }
    json_end_array(json);
    reply_each(call, "levels", &listing, FILE_LEVEL, reply_level);
    if (json_is_true(json_object_get(call->body, "scenes"))) {
        reply_each(call, "scenes", &listing, FILE_SCENE, reply_scene);
    }
    json_put_string(json_key(json, "folder"), folder->path);
    json_put_string(json_key(json, "file"), folder->project_name);
    json_end_object(json);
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
    json_begin_object(call->reply);
    json_begin_array(json_key(call->reply, "drafts"));
    for (Draft *draft = workspace->drafts; draft; draft = draft->next) {
        if ((has_changed || draft->in_conflict) &&
            folder_resolve(&workspace->folder, &call->arena, draft->name)) {
            draft_follow_disk(draft);
        }
        json_begin_object(call->reply);
        reply_draft_state(call, draft);
        json_end_object(call->reply);
    }
    json_end_array(call->reply);
    reply_hash(call, "disk", listing.stamp);
    json_end_object(call->reply);
    return true;
}

bool route_schema(Call *call) {
    schema_write_json(&call->arena, call->reply->out);
    return true;
}

/* With what the page needs for thumbnails, drag previews and the tile palette. */
static void reply_type(Call *call, const IndexedType *type) {
    Arena arena = {0};
    const Object *object = whole_type_read(call->workspace, &arena, type->file);
    json_begin_object(call->reply);
    json_put_string(json_key(call->reply, "file"), type->file);
    json_put_string(json_key(call->reply, "name"), type->name);
    json_put_string(json_key(call->reply, "category"), type->category);
    reply_record(call, "sprite", &sprite_type, object ? object->sprite : NULL, (JsonStyle){0});
    reply_record(call, "tileset", &tileset_type, object ? object->tileset : NULL, (JsonStyle){0});
    json_end_object(call->reply);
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
    json_begin_object(call->reply);
    json_begin_array(json_key(call->reply, "types"));
    for (size_t index = 0; index < types.count; index++) {
        reply_type(call, &types.items[index]);
    }
    json_end_array(call->reply);
    json_end_object(call->reply);
    return true;
}
