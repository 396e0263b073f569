/* Routes that open, change and store one source file. Most give the file as it then is. */
#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "base/strings.h"
#include "base/version.h"
#include "editor/edits.h"
#include "editor/routes/routes.h"
#include "editor/unused_uses.h"
#include "editor/whole_type.h"
#include "formats/document/convert/json.h"
#include "trogc/import/external.h"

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

/* A linked map's tile sets, which are no files of the project. */
static void reply_generated(Call *call, const ExternalFiles *files) {
    json_begin_array(json_key(call->reply, "generated"));
    for (size_t index = 0; index < files->objects.count; index++) {
        const GeneratedObject *generated = &files->objects.items[index];
        const Object *object = document_read(&call->arena, generated->document, UNHEARD);
        if (object && object->tileset) {
            json_begin_object(call->reply);
            json_put_string(json_key(call->reply, "file"),
                            path_relative(&call->arena, call->workspace->folder.path, generated->path));
            reply_record(call, "tileset", &tileset_type, object->tileset, (JsonStyle){0});
            json_end_object(call->reply);
        }
    }
    json_end_array(call->reply);
}

static void reply_scene(Call *call, const Draft *draft, Scene *scene) {
    ExternalFiles files = {0};
    Diagnostics scope = call->diagnostics;
    scope.code = CODE_B1;
    if (scene->map.path && external_read_map(&call->arena, draft->path, scene, &files, &scope)) {
        reply_record(call, "external", &scene_type, scene, (JsonStyle){.defaults = true});
        reply_generated(call, &files);
    }
    reply_ids(call, scene);
}

/* The page gets the bytes as they are, line ends and all, and so they must be UTF-8. */
static void reply_script(Call *call, const Draft *draft) {
    Bytes text = draft_text(draft);
    if (text.size == 0 || (utf8_valid_prefix(text) == text.size && !memchr(text.data, 0, text.size))) {
        json_put_bytes(json_key(call->reply, "text"), text);
    }
}

/* Those of an Aseprite sprite are not in the object's file. */
static void reply_animations(Call *call, const Draft *draft) {
    const Object *object = whole_type_read(call->workspace, &call->arena, draft->name);
    Sprite *sprite = object ? object->sprite : NULL;
    if (sprite && sprite->aseprite.path &&
        external_read_aseprite(&call->arena, draft->path, sprite, &(ExternalFiles){0}, UNHEARD)) {
        json_begin_array(json_key(call->reply, "animations"));
        for (size_t index = 0; index < sprite->animations.count; index++) {
            json_put_string(call->reply, sprite->animations.items[index].name);
        }
        json_end_array(call->reply);
    }
}

static void reply_source(Call *call, const Draft *draft) {
    void *record = draft_read(draft, &call->arena, NULL, &call->diagnostics);
    reply_record(call, "record", file_kind_info(draft->kind)->type, record, (JsonStyle){0});
    if (record && draft->kind == FILE_SCENE) {
        reply_scene(call, draft, record);
    } else if (record && draft->kind == FILE_OBJECT && ((const Object *)record)->base.path) {
        reply_record(call, "whole", &object_type, whole_type_read(call->workspace, &call->arena, draft->name),
                     (JsonStyle){0});
    }
    if (record && draft->kind == FILE_OBJECT) {
        reply_animations(call, draft);
    }
}

/* Leaves the object open, for more members. A file with faults has no "record". */
static void begin_document(Call *call, const Draft *draft) {
    json_begin_object(call->reply);
    reply_draft_state(call, draft);
    json_put_string(json_key(call->reply, "undo_refactoring"), history_refactoring(&draft->history, false));
    json_put_string(json_key(call->reply, "redo_refactoring"), history_refactoring(&draft->history, true));
    if (draft->kind == DRAFT_SCRIPT) {
        reply_script(call, draft);
    } else {
        reply_source(call, draft);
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

/* With "trial", it only tells whether it would. */
bool route_create(Call *call) {
    FileKind kind = FILE_OBJECT;
    const char *path = call_path(call, &kind);
    if (!path) {
        return false;
    }
    if (kind == FILE_PROJECT || kind == DRAFT_SCRIPT) {
        return call_refuse(call, STATUS_BAD_REQUEST,
                           kind == FILE_PROJECT ? "a project has one project file"
                                                : "a script has no record");
    }
    if (!call_check_new_name(call, call_text(call, "file"), NULL)) {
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

static bool is_current(Call *call, const Draft *draft) {
    return string_equal(call_text(call, "revision"),
                        arena_format(&call->arena, "%016" PRIx64, draft->text_hash.low));
}

bool route_type(Call *call) {
    Draft *draft = call_draft(call);
    const char *text = call_text(call, "text");
    if (draft && (draft->kind != DRAFT_SCRIPT || !text)) {
        return call_refuse(call, STATUS_BAD_REQUEST, "it needs a script and its text");
    }
    return draft &&
           draft_type(draft, bytes_of_text(text), json_is_true(json_object_get(call->body, "continues")),
                      !is_current(call, draft), &call->diagnostics) &&
           reply_document(call, draft);
}

/* Addresses mean something only in the text that the page was looking at. */
static bool check_revision(Call *call, const Draft *draft) {
    if (draft->kind == DRAFT_SCRIPT) {
        return call_refuse(call, STATUS_BAD_REQUEST, "a script has no records");
    }
    return is_current(call, draft) ||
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
