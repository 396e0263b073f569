/* Routes that add, move, rename, delete and restore the project's files. */
#include <string.h>

#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/sort.h"
#include "base/strings.h"
#include "editor/refactoring.h"
#include "editor/routes/routes.h"
#include "editor/trash.h"
#include "formats/pack/role_extensions.h"
#include "formats/pack/roles.h"
#include "trogc/image/image_file.h"

#define LONGEST_EXCERPT 200

static bool is_set(const Call *call, const char *key) {
    return json_is_true(json_object_get(call->body, key));
}

static bool check_visible(Call *call, const char *name) {
    if (!folder_resolve(&call->workspace->folder, &call->arena, name)) {
        return call_refuse(call, STATUS_FORBIDDEN, "that is not a path within the project");
    }
    return folder_shows(name) ||
           call_refuse(call, STATUS_FORBIDDEN,
                       "the editor leaves alone Bin, Export, Error Logs and names that start with a dot");
}

static bool check_parts(Call *call, const char *name) {
    char *rest = arena_string(&call->arena, name);
    for (const char *part = NULL; rest && (part = string_split(&rest, "/"));) {
        const char *problem = path_name_problem(part);
        if (problem) {
            return call_refuse(call, STATUS_BAD_REQUEST,
                               arena_format(&call->arena, "a file cannot be named %s: %s", part, problem));
        }
    }
    return true;
}

/* The part of an existing file's name that is a folder of `name` in another letter case, or NULL. */
static const char *folder_in_other_case(Arena *arena, const char *name, const char *existing) {
    const char *own = strchr(name, '/');
    const char *other = strchr(existing, '/');
    for (; own && other; own = strchr(own + 1, '/'), other = strchr(other + 1, '/')) {
        if (own - name != other - existing || strncmp(name, existing, (size_t)(own - name)) != 0) {
            const char *first = arena_substring(arena, name, (size_t)(own - name));
            const char *second = arena_substring(arena, existing, (size_t)(other - existing));
            bool are_alike = first && second &&
                             string_equal(locate_fold_name(arena, first), locate_fold_name(arena, second));
            return are_alike ? second : NULL;
        }
    }
    return NULL;
}

/* The project must check out on any system, and some ignore letter case. */
bool call_check_new_name(Call *call, const char *name, const char *leaving) {
    Arena *arena = &call->arena;
    FolderListing listing;
    const char *folded = check_visible(call, name) ? locate_fold_name(arena, name) : NULL;
    if (!folded || !check_parts(call, name) || !folder_list(&call->workspace->folder, arena, &listing)) {
        return false;
    }
    for (size_t index = 0; index < listing.names.count; index++) {
        const char *other = listing.names.items[index];
        const char *other_folded =
            leaving && path_below(leaving, other) ? NULL : locate_fold_name(arena, other);
        if (other_folded && path_below(folded, other_folded)) {
            return call_refuse(call, STATUS_CONFLICT, arena_format(arena, "%s exists already", other));
        }
        if (other_folded && path_below(other_folded, folded)) {
            return call_refuse(call, STATUS_BAD_REQUEST, arena_format(arena, "%s is no folder", other));
        }
        const char *folder = other_folded ? folder_in_other_case(arena, name, other) : NULL;
        if (folder) {
            return call_refuse(call, STATUS_BAD_REQUEST,
                               arena_format(arena, "that folder is spelt %s", folder));
        }
    }
    return true;
}

/* A draft whose file is gone still holds its name. */
static bool check_no_draft_within(Call *call, const char *name) {
    for (const Draft *draft = call->workspace->drafts; draft; draft = draft->next) {
        if (path_below(name, draft->name)) {
            return call_refuse(call, STATUS_CONFLICT,
                               arena_format(&call->arena, "%s is open; close it first", draft->name));
        }
    }
    return true;
}

static void reply_use(Call *call, const Occurrence *use) {
    const ProjectFile *file = use->file;
    uint32_t line = occurrence_span(use).line;
    const char *text = file->source ? file->source->text + project_file_offset(file, line, 1) : "";
    text += strspn(text, " \t");
    size_t length = strcspn(text, "\n");
    Bytes excerpt = {(const uint8_t *)text, length < LONGEST_EXCERPT ? length : LONGEST_EXCERPT};
    JsonWriter *json = call->reply;
    json_begin_object(json);
    json_put_string(json_key(json, "file"),
                    path_relative(&call->arena, call->workspace->folder.path, file->path));
    json_put_integer(json_key(json, "line"), line);
    json_put_bytes(json_key(json, "text"), (Bytes){excerpt.data, utf8_valid_prefix(excerpt)});
    json_end_object(json);
}

/* The paths and modules' names that lead to a file, or into a folder from outside it. */
bool route_uses(Call *call) {
    const char *name = call_text(call, "file");
    if (!check_visible(call, name)) {
        return false;
    }
    const char *path = path_join(&call->arena, call->workspace->folder.path, name);
    editor_hold_compiler(call->editor);
    Symbols *symbols =
        path ? refactoring_open_symbols(call->workspace, &call->arena, &call->diagnostics) : NULL;
    mutex_unlock(&call->editor->compiler_lock);
    LIST_OF(const Occurrence *) uses = {0};
    for (size_t index = 0; symbols && index < symbols->occurrences.count; index++) {
        const Occurrence *each = &symbols->occurrences.items[index];
        if (symbol_is_file(each->kind) && each->target && path_below(path, each->target) &&
            !path_below(path, each->file->path)) {
            LIST_ADD(&call->arena, &uses, each);
        }
    }
    sort_stably(uses.items, uses.count, sizeof(const Occurrence *), occurrence_compare);
    json_begin_object(call->reply);
    json_begin_array(json_key(call->reply, "uses"));
    for (size_t index = 0; index < uses.count; index++) {
        if (index == 0 || occurrence_compare(&uses.items[index - 1], &uses.items[index]) != 0) {
            reply_use(call, uses.items[index]);
        }
    }
    json_end_array(call->reply);
    json_end_object(call->reply);
    symbols_close(symbols);
    return symbols != NULL;
}

static bool read_refactoring(Call *call, Refactoring *change) {
    static const SymbolKind kinds[] = {SYMBOL_PATH, SYMBOL_SCENE, SYMBOL_LEVEL, SYMBOL_TYPE};
    *change = (Refactoring){SYMBOL_NONE, call_text(call, "from"), call_text(call, "to")};
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        if (string_equal(call_text(call, "kind"), symbol_kind_word(kinds[index]))) {
            change->kind = kinds[index];
        }
    }
    if (change->kind == SYMBOL_NONE || !change->from || !change->to) {
        return call_refuse(call, STATUS_BAD_REQUEST, "it needs a kind, and both names");
    }
    return change->kind != SYMBOL_PATH ||
           (check_visible(call, change->from) && call_check_new_name(call, change->to, change->from) &&
            (path_below(change->from, change->to) || check_no_draft_within(call, change->to)));
}

/* With "trial", it only gives the warnings. */
bool route_refactor(Call *call) {
    Refactoring change;
    if (!read_refactoring(call, &change)) {
        return false;
    }
    editor_hold_compiler(call->editor);
    bool applied =
        refactoring_apply(call->workspace, &call->arena, change, is_set(call, "trial"), &call->diagnostics);
    mutex_unlock(&call->editor->compiler_lock);
    json_begin_object(call->reply);
    reply_problems(call);
    json_end_object(call->reply);
    return applied;
}

/* A draft with unsaved changes stays open, as if another program had deleted its file. */
bool route_delete(Call *call) {
    Workspace *workspace = call->workspace;
    const char *name = call_text(call, "file");
    if (string_equal(name, workspace->folder.project_name)) {
        return call_refuse(call, STATUS_BAD_REQUEST, "a project needs its project file");
    }
    if (!check_visible(call, name) ||
        !trash_put(&workspace->folder, &call->arena, name, &call->diagnostics)) {
        return false;
    }
    for (Draft *draft = workspace->drafts, *next = NULL; draft; draft = next) {
        next = draft->next;
        if (path_below(name, draft->name) && !draft_is_dirty(draft) && !draft->in_conflict) {
            workspace_remove(workspace, draft);
        }
    }
    return reply_nothing(call);
}

bool route_trash(Call *call) {
    TrashList items = trash_list(&call->workspace->folder, &call->arena);
    JsonWriter *json = call->reply;
    json_begin_object(json);
    json_begin_array(json_key(json, "items"));
    for (size_t index = 0; index < items.count; index++) {
        json_begin_object(json);
        json_put_string(json_key(json, "id"), items.items[index].id);
        json_put_string(json_key(json, "file"), items.items[index].name);
        json_put_integer(json_key(json, "deleted"), items.items[index].deleted_ns / OS_NS_PER_SECOND);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
    return true;
}

/* With "replace", what has the name now goes to the trash. */
static bool make_room(Call *call, const char *name) {
    const ProjectFolder *folder = &call->workspace->folder;
    bool replaces = is_set(call, "replace");
    if (!call_check_new_name(call, name, replaces ? name : NULL)) {
        return false;
    }
    const char *path = path_join(&call->arena, folder->path, name);
    if (path && os_exists(path) && !replaces) {
        return call_refuse(call, STATUS_CONFLICT, arena_format(&call->arena, "%s exists already", name));
    }
    return path && (!os_exists(path) || trash_put(folder, &call->arena, name, &call->diagnostics));
}

bool route_restore(Call *call) {
    const ProjectFolder *folder = &call->workspace->folder;
    TrashList items = trash_list(folder, &call->arena);
    for (const TrashItem *item = items.items; item && item < items.items + items.count; item++) {
        if (string_equal(item->id, call_text(call, "id"))) {
            return make_room(call, item->name) &&
                   trash_restore(folder, &call->arena, item, &call->diagnostics) && reply_nothing(call);
        }
    }
    return call_refuse(call, STATUS_NOT_FOUND, "that is no longer in the trash");
}

static bool has_role(const char *name, FileRole role) {
    const char *const *extensions = role_extensions(role);
    while (*extensions && !path_has_extension(name, *extensions)) {
        extensions++;
    }
    return *extensions != NULL;
}

/* Source files and maps name other files by their paths, which a copy would break. */
static bool check_upload(Call *call, const char *name) {
    if (has_role(name, FILE_ROLE_IMAGE)) {
        return image_file_measure(call->upload, name, &(Size){0}, &call->diagnostics);
    }
    for (FileRole role = 0; role < FILE_ROLE_COUNT; role++) {
        if (!role_info(role)->is_text && role != FILE_ROLE_MAP && has_role(name, role)) {
            return true;
        }
    }
    return call_refuse(call, STATUS_BAD_REQUEST,
                       has_role(name, FILE_ROLE_MAP) ? "a map needs its tile sets and art; use `trogc import`"
                                                     : "the editor adds images, Aseprite files, sounds, "
                                                       "videos, fonts, scripts, translations and data");
}

bool route_add(Call *call) {
    const char *name = call_text(call, "file");
    if (!check_visible(call, name) || !check_upload(call, name) || !make_room(call, name)) {
        return false;
    }
    const char *path = path_join(&call->arena, call->workspace->folder.path, name);
    return path && file_write(path, call->upload, &call->diagnostics) && reply_nothing(call);
}
