/* Finding and opening the source files that a command is to rewrite. */
#include "trogc/cli/sources.h"

#include "base/path.h"
#include "base/platform/folder_walk.h"
#include "base/platform/os.h"
#include "base/version.h"
#include "formats/document/scene_edit.h"
#include "formats/fields/field.h"
#include "formats/pack/roles.h"
#include "formats/rules/text.h"
#include "formats/rules/upgrade.h"
#include "trogc/import/external.h"
#include "trogc/project/locate.h"

typedef struct {
    const char *path;
    FileKind kind;
    bool follows; /* brings the files that it names */
} Pending;

typedef struct {
    Invocation *invocation;
    LIST_OF(Pending) queue;
    StringMap seen;
    const char *current_path;
    bool succeeded;
} Walk;

bool source_require_current(const TextDocument *document, const Diagnostics *diagnostics) {
    Report report = {.rule = &rule_needs_upgrade,
                     .span = text_key_span(document->root),
                     .hint = "run `trogc upgrade` on it"};
    return document->version == TROG_SOURCE_VERSION ||
           diagnose_report(diagnostics, &report, "this file is version %d, and the current version is %d",
                           document->version, TROG_SOURCE_VERSION);
}

static void enqueue(Walk *walk, const char *path, FileKind kind, bool follows) {
    Arena *arena = walk->invocation->arena;
    const char *real_path = os_real_path(arena, path);
    /* A file met again on the way from a project must still be followed. */
    const char *key = arena_format(arena, "%d%s", follows, real_path ? real_path : path);
    if (key && !string_map_get(&walk->seen, key) && string_map_put(arena, &walk->seen, key, walk)) {
        LIST_ADD(arena, &walk->queue, (Pending){path, kind, follows});
    }
}

static bool enqueue_entry(void *context, const FolderEntry *entry) {
    FileKind kind;
    if (entry->info.kind != OS_FOLDER && file_kind_of_path(entry->path, &kind)) {
        enqueue(context, entry->path, kind, false);
    }
    return true;
}

static bool enqueue_reference(void *context, FileReference *reference, FileRole role) {
    Walk *walk = context;
    if (!role_info(role)->is_text) {
        return true;
    }
    FileKind kind = role_info(role)->kind;
    Diagnostics scope = walk->invocation->diagnostics;
    scope.code = kind == FILE_OBJECT ? CODE_A3 : file_kind_info(kind)->code;
    Arena *arena = walk->invocation->arena;
    const char *path = path_beside(arena, walk->current_path, reference->path);
    path = path ? locate_file(arena, path, reference->span, &scope) : NULL;
    if (path) {
        enqueue(walk, path, kind, true);
    }
    walk->succeeded = walk->succeeded && path;
    return true;
}

/* Faults in the fields are the visitor's to report, and do not hide the files that are named. */
static void follow(Walk *walk, const TextDocument *document) {
    const RecordType *type = file_kind_info(document->kind)->type;
    void *record = arena_allocate(document->arena, 1, type->size);
    if (record) {
        record_read(document->arena, type, document->root, record, UNHEARD);
        walk->current_path = document->source->path;
        record_visit_files(type, record, enqueue_reference, walk);
    }
}

static void visit_pending(Walk *walk, Pending pending, SourceVisitor *visit) {
    Invocation *invocation = walk->invocation;
    Diagnostics scope = invocation->diagnostics;
    scope.code = file_kind_info(pending.kind)->code;
    Arena arena = {.sink = scope.sink};
    TextDocument *document = document_load_any_version(&arena, pending.path, pending.kind, (Span){0}, &scope);
    if (document && pending.follows) {
        follow(walk, document);
    }
    walk->succeeded = document && !arena.failed && visit(invocation, document, &scope) && walk->succeeded;
    arena_free(&arena);
}

bool sources_visit(Invocation *invocation, bool follow_projects, SourceVisitor *visit) {
    Walk walk = {.invocation = invocation, .succeeded = true};
    const char *operand = NULL;
    for (size_t index = 0; (operand = command_operand(invocation, index)); index++) {
        FileKind kind;
        if (os_is_folder(operand)) {
            walk.succeeded &=
                folder_walk(invocation->arena, operand, enqueue_entry, &walk, &invocation->diagnostics);
        } else if (file_kind_of_path(operand, &kind)) {
            enqueue(&walk, operand, kind, follow_projects && kind == FILE_PROJECT);
        } else {
            walk.succeeded = diagnose_file(
                &invocation->diagnostics, &rule_wrong_file_type, operand,
                "'%s' is not a source file, whose name ends in .TOF, .TSF, .TLF or .TPF", path_name(operand));
        }
    }
    for (size_t index = 0; index < walk.queue.count && !invocation->arena->failed; index++) {
        visit_pending(&walk, walk.queue.items[index], visit);
    }
    return walk.succeeded && !invocation->arena->failed;
}

static bool is_from(const TextDocument *document, Origin origin) {
    return text_parent(text_parent(origin)) == document->root;
}

/* What the map has to warn of is the build's business. */
static Scene *read_with_map(const TextDocument *document, const Diagnostics *scope) {
    DiagnosticList faults;
    diagnostic_list_init(&faults);
    Diagnostics quiet = diagnostic_list_scope(&faults, CODE_B1);
    Scene *complete = document_read(document->arena, document, scope);
    if (complete &&
        !external_read_map(document->arena, document->source->path, complete, &(ExternalFiles){0}, &quiet)) {
        diagnostic_list_replay(&faults, scope);
        complete = NULL;
    }
    diagnostic_list_free(&faults);
    return complete;
}

bool source_view_ids(const TextDocument *document, const Scene *scene, Scene *view,
                     const Diagnostics *scope) {
    *view = *scene;
    if (!scene->map.path) {
        return true;
    }
    const Scene *complete = read_with_map(document, scope);
    Layer *layers =
        complete ? arena_allocate(document->arena, scene->layers.count + 1, sizeof *layers) : NULL;
    if (!layers) {
        return false;
    }
    for (size_t index = 0; index < scene->layers.count; index++) {
        layers[index + 1] = scene->layers.items[index];
    }
    PlacementWalk walk = {0};
    for (const Placement *placement; (placement = scene_next_placement(complete, &walk));) {
        if (!is_from(document, placement->origin)) {
            LIST_ADD(document->arena, &layers[0].objects, *placement);
        }
    }
    view->layers.items = layers;
    view->layers.count++;
    view->next_id = complete->next_id;
    return !document->arena->failed;
}

bool source_open_scene(Invocation *invocation, const char *path, EditedScene *edited) {
    edited->scope = invocation->diagnostics;
    edited->scope.code = CODE_B1;
    edited->document =
        document_load_any_version(invocation->arena, path, FILE_SCENE, (Span){0}, &edited->scope);
    if (!edited->document || !source_require_current(edited->document, &edited->scope)) {
        return false;
    }
    edited->scene = document_read(invocation->arena, edited->document, &edited->scope);
    Scene view;
    if (!edited->scene || !source_view_ids(edited->document, edited->scene, &view, &edited->scope) ||
        !scene_check_duplicates(&view, &edited->scope) ||
        !scene_repair_ids(edited->document, &view, &(IdRepairs){0}, &edited->scope)) {
        return false;
    }
    edited->scene->next_id = view.next_id;
    return true;
}
