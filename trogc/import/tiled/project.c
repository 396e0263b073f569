/* The classes of a Tiled project. A map holds only the values that differ from their class's defaults, and
 * does not name its project, so that is looked for in the folders above. */
#include <errno.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "trogc/import/tiled/tiled.h"

#define MOST_FOLDERS_SEARCHED 6

typedef struct {
    Node *members; /* the first */
    StringMap by_name;
    bool is_being_added;
} TiledClass;

typedef struct TiledProject {
    StringMap classes; /* TiledClass by name */
    int depth;         /* of the classes being added */
} TiledProject;

static void add_class(Importer *importer, TiledProject *project, Node *node, Node *members) {
    TiledClass *class = arena_copy(importer->arena, &(TiledClass){.members = members}, sizeof *class);
    for (Node *member = members; class != NULL && member != NULL; member = node_next(member)) {
        string_map_put(importer->arena, &class->by_name, node_text(importer, member, "name", ""), member);
    }
    if (class != NULL && members != NULL) {
        string_map_put(importer->arena, &project->classes, node_text(importer, node, "name", ""), class);
    }
}

/* Before Tiled 1.9, the classes of objects were in a file of their own. */
static void read_object_types(Importer *importer, Node *root, TiledProject *project) {
    const char *written = node_text(importer, root, "objectTypesFile", "");
    Span span = node_span(root, "objectTypesFile");
    if (written[0] == '\0' || importer_lacks_file(importer, written, span)) {
        return;
    }
    if (!path_has_extension(written, "xml")) {
        importer_warn(importer, &rule_import_dropped, span,
                      "the defaults in '%s' are left out: object types are read only from XML", written);
        return;
    }
    Node *types = node_load(importer, importer_find_file(importer, written, span), span);
    for (Node *type = node_get(types, "objecttype"); type != NULL; type = node_next(type)) {
        add_class(importer, project, type, node_get(type, "property"));
    }
}

static void read_classes(Importer *importer, Node *root, TiledProject *project) {
    read_object_types(importer, root, project);
    for (Node *type = node_items(root, "propertyTypes"); type != NULL; type = type->next) {
        add_class(importer, project, type, node_items(type, "members"));
    }
}

static bool lists_folder(Importer *importer, Node *root, const char *path, const char *folder) {
    for (Node *entry = node_items(root, "folders"); entry != NULL; entry = entry->next) {
        const char *listed =
            entry->kind == NODE_STRING ? path_beside(importer->arena, path, entry->text) : NULL;
        const char *way = listed != NULL ? path_relative(importer->arena, listed, folder) : NULL;
        if (way != NULL && !string_equal(way, "..") && !string_starts_with(way, "../")) {
            return true;
        }
    }
    return false;
}

static bool names_a_project(const char *name) {
    return name[0] != '.' && path_has_extension(name, "tiled-project");
}

static const char *folder_above(Arena *arena, const char *folder) {
    const char *above = path_folder(arena, folder);
    return string_equal(above, folder) ? NULL : above;
}

bool tiled_list_projects(const char *map_path, Buffer *listing) {
    Arena arena = {0};
    const char *folder = path_folder(&arena, os_absolute_path(&arena, map_path));
    for (int count = 0; folder != NULL && count < MOST_FOLDERS_SEARCHED; count++) {
        StringList names = {0};
        int error = os_list_folder(&arena, folder, &names);
        listing->failed |= error != 0 && error != EACCES;
        for (size_t index = 0; index < names.count; index++) {
            if (names_a_project(names.items[index])) {
                buffer_format(listing, "%d/%s/", count, names.items[index]);
            }
        }
        folder = folder_above(&arena, folder);
    }
    listing->failed |= arena.failed;
    arena_free(&arena);
    return !listing->failed;
}

/* A project in `folder` that lies beside the map or lists a folder that holds it; NULL if there is none. */
static Node *project_in(Importer *importer, const char *folder, const char *map_folder) {
    StringList names = {0};
    int error = os_list_folder(importer->arena, folder, &names);
    if (error != 0 && error != EACCES) {
        diagnose_system(importer->diagnostics, "list", folder, error);
        importer_fail(importer);
    }
    for (size_t index = 0; index < names.count; index++) {
        const char *name = names.items[index];
        if (!names_a_project(name)) {
            continue;
        }
        const char *path = path_join(importer->arena, folder, name);
        Node *root = node_load(importer, path, (Span){0});
        if (root != NULL &&
            (string_equal(folder, map_folder) || lists_folder(importer, root, path, map_folder))) {
            return root;
        }
    }
    return NULL;
}

void tiled_find_project(Importer *importer, Span map_span) {
    const char *path = os_absolute_path(importer->arena, map_span.file->path);
    const char *map_folder = path != NULL ? path_folder(importer->arena, path) : NULL;
    importer->tiled_project =
        map_folder != NULL ? string_map_get(&importer->tiled_projects, map_folder) : NULL;
    if (map_folder == NULL || importer->tiled_project != NULL) {
        return;
    }
    TiledProject *project = arena_allocate(importer->arena, 1, sizeof *project);
    if (project == NULL || !string_map_put(importer->arena, &importer->tiled_projects, map_folder, project)) {
        return;
    }
    Node *root = NULL;
    const char *folder = map_folder;
    for (int count = 0; root == NULL && folder != NULL && count < MOST_FOLDERS_SEARCHED; count++) {
        root = project_in(importer, folder, map_folder);
        folder = folder_above(importer->arena, folder);
    }
    read_classes(importer, root, project);
    importer->tiled_project = project;
}

static TiledClass *find_class(const Importer *importer, const char *class) {
    const TiledProject *project = importer->tiled_project;
    return project != NULL && class != NULL ? string_map_get(&project->classes, class) : NULL;
}

Node *tiled_find_member(const Importer *importer, const char *class, const char *name) {
    const TiledClass *found = find_class(importer, class);
    return found != NULL ? string_map_get(&found->by_name, name) : NULL;
}

void tiled_add_defaults(Importer *importer, const char *class, const char *outer_name, VarList *list) {
    TiledProject *project = importer->tiled_project;
    TiledClass *found = find_class(importer, class);
    if (found == NULL) {
        return;
    }
    if (found->is_being_added || project->depth >= TROG_MAX_NESTING) {
        importer_error(importer, &rule_import_invalid, found->members->span,
                       "correct it in Tiled's Custom Types Editor",
                       "the class '%s' holds itself, or lies within too many others", class);
        return;
    }
    found->is_being_added = true;
    project->depth++;
    tiled_read_members(importer, found->members, outer_name, list);
    project->depth--;
    found->is_being_added = false;
}
