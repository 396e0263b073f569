/* Routes that open, change and store one source file. Most give the file as it then is. */
#include <inttypes.h>

#include "base/path.h"
#include "base/strings.h"
#include "base/version.h"
#include "editor/edits.h"
#include "editor/routes/routes.h"
#include "editor/unused_uses.h"
#include "editor/whole_type.h"
#include "formats/document/convert/json.h"
#include "trogc/import/external.h"
#include "trogc/project/locate.h"

/* The Scene_IDs that a build would give, in file order, since some may not be written. */
static void reply_ids(Call *call, Scene *scene) {
    scene_assign_ids(scene, false, UNHEARD);
    json_begin_array(json_key(call->reply, "ids"));
    PlacementWalk walk = {0};
    for (const Placement *placement; (placement = scene_next_placement(scene, &walk));) {
        json_put_integer(call->reply, placement->id);
    }
    json_end_array(call->reply);
}

static void reply_scene(Call *call, const Draft *draft, Scene *scene) {
    ExternalFiles files = {0};
    Diagnostics scope = call->diagnostics;
    scope.code = CODE_B1;
    if (scene->map.path && external_read_map(&call->arena, draft->path, scene, &files, &scope)) {
        reply_record(call, "external", &scene_type, scene, (JsonStyle){.defaults = true});
    }
    reply_ids(call, scene);
}

/* Leaves the object open, for more members. A file with faults has no "record". */
static void begin_document(Call *call, const Draft *draft) {
    json_begin_object(call->reply);
    reply_draft_state(call, draft);
    void *record = draft_read(draft, &call->arena, NULL, &call->diagnostics);
    reply_record(call, "record", file_kind_info(draft->kind)->type, record, (JsonStyle){0});
    if (record && draft->kind == FILE_SCENE) {
        reply_scene(call, draft, record);
    } else if (record && draft->kind == FILE_OBJECT && ((const Object *)record)->base.path) {
        reply_record(call, "whole", &object_type, whole_type_read(call->workspace, &call->arena, draft->name),
                     (JsonStyle){0});
    }
    reply_problems(call);
}

static bool reply_document(Call *call, const Draft *draft) {
    begin_document(call, draft);
    json_end_object(call->reply);
    return true;
}

bool route_open(Call *call) {
    Draft *draft = call_draft(call);
    if (draft) {
        draft_follow_disk(draft);
    }
    return draft && reply_document(call, draft);
}

static TextDocument *document_from_json(Call *call, const char *path, FileKind kind) {
    json_t *record = json_object_get(call->body, "record");
    SourceFile *source = arena_copy(&call->arena, &(SourceFile){.path = path}, sizeof(SourceFile));
    if (!source || !json_is_object(record)) {
        call_refuse(call, STATUS_BAD_REQUEST, "a new file needs a record");
        return NULL;
    }
    DocumentHeader header = {file_kind_info(kind)->word, TROG_SOURCE_VERSION};
    return json_to_document(&call->arena, source, header, record, &call->diagnostics);
}

static bool is_in_project(void *context, FileReference *reference, FileRole role) {
    (void)role;
    Call *call = context;
    const char *name = path_beside(&call->arena, call_text(call, "file"), reference->path);
    return folder_resolve(&call->workspace->folder, &call->arena, name) ||
           call_refuse(call, STATUS_FORBIDDEN, "that file lies outside the project");
}

/* The project must check out on any system, and some ignore letter case. */
static bool check_new_name(Call *call, const char *name) {
    Arena *arena = &call->arena;
    const char *problem = path_name_problem(path_name(name));
    if (problem) {
        return call_refuse(call, STATUS_BAD_REQUEST,
                           arena_format(arena, "a file cannot be named %s: %s", path_name(name), problem));
    }
    FolderListing listing;
    const char *folded = locate_fold_name(arena, name);
    if (!folded || !folder_list(&call->workspace->folder, arena, &listing)) {
        return false;
    }
    for (size_t index = 0; index < listing.names.count; index++) {
        if (string_equal(locate_fold_name(arena, listing.names.items[index]), folded)) {
            return call_refuse(call, STATUS_CONFLICT,
                               arena_format(arena, "%s exists already", listing.names.items[index]));
        }
    }
    return true;
}

/* With "trial", it only tells whether it would. */
bool route_create(Call *call) {
    FileKind kind = FILE_OBJECT;
    const char *path = call_path(call, &kind);
    if (!path) {
        return false;
    }
    if (kind == FILE_PROJECT) {
        return call_refuse(call, STATUS_BAD_REQUEST, "a project has one project file");
    }
    if (!check_new_name(call, call_text(call, "file"))) {
        return false;
    }
    if (os_exists(path) || workspace_find(call->workspace, call_text(call, "file"))) {
        return call_refuse(call, STATUS_CONFLICT, "a file of that name exists already");
    }
    const TextDocument *document = document_from_json(call, path, kind);
    void *record = document ? document_read(&call->arena, document, &call->diagnostics) : NULL;
    return record && record_visit_files(file_kind_info(kind)->type, record, is_in_project, call) &&
           (json_is_true(json_object_get(call->body, "trial"))
                ? reply_nothing(call)
                : document_store(document, path, &call->diagnostics) && route_open(call));
}

/* Addresses mean something only in the text that the page was looking at. */
static bool check_revision(Call *call, const Draft *draft) {
    return string_equal(call_text(call, "revision"),
                        arena_format(&call->arena, "%016" PRIx64, draft->text_hash.low)) ||
           call_refuse(call, STATUS_CONFLICT, "the file has changed since this page read it; try again");
}

bool route_edit(Call *call) {
    Draft *draft = call_draft(call);
    if (!draft || !check_revision(call, draft)) {
        return false;
    }
    Edit edit;
    const char *label = call_text(call, "label");
    if (!edit_apply(&edit, &call->arena, call->workspace, draft, label ? label : "Edit",
                    json_object_get(call->body, "operations"), &call->diagnostics)) {
        return call_refuse(call, STATUS_FAULTY, edit.refusal);
    }
    if (edit.scene) {
        remove_unused_uses(call->editor, &call->arena, draft, edit.scene, edit.edited);
    }
    begin_document(call, draft);
    json_begin_array(json_key(call->reply, "new_ids"));
    for (size_t index = 0; index < edit.new_ids.count; index++) {
        json_put_integer(call->reply, edit.new_ids.items[index]);
    }
    json_end_array(call->reply);
    json_end_object(call->reply);
    return true;
}

bool route_undo(Call *call) {
    Draft *draft = call_draft(call);
    return draft && draft_travel(draft, false, &call->diagnostics) && reply_document(call, draft);
}

bool route_redo(Call *call) {
    Draft *draft = call_draft(call);
    return draft && draft_travel(draft, true, &call->diagnostics) && reply_document(call, draft);
}

bool route_store(Call *call) {
    Draft *draft = call_draft(call);
    if (!draft) {
        return false;
    }
    if (!draft_store(draft, json_is_true(json_object_get(call->body, "overwrite")), &call->diagnostics)) {
        return call_refuse(call, draft->in_conflict ? STATUS_CONFLICT : STATUS_FAULTY, NULL);
    }
    workspace_remove_recovery(call->workspace, draft);
    return reply_document(call, draft);
}

bool route_revert(Call *call) {
    Draft *draft = call_draft(call);
    return draft && draft_revert(draft, &call->diagnostics) && reply_document(call, draft);
}

bool route_close(Call *call) {
    Draft *draft = workspace_find(call->workspace, call_text(call, "file"));
    if (draft && draft_is_dirty(draft) && !json_is_true(json_object_get(call->body, "discard"))) {
        return call_refuse(call, STATUS_CONFLICT, "the file has unsaved changes");
    }
    if (draft) {
        workspace_remove(call->workspace, draft);
    }
    return reply_nothing(call);
}
