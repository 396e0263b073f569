/* What the compiler is given for each of the editor's builds. */
#include "editor/build_plan.h"

#include "base/path.h"
#include "base/strings.h"
#include "base/version.h"
#include "editor/whole_type.h"
#include "formats/fields/field.h"
#include "formats/schema/project.h"

/* In the project's own folder, so that they can name other files as the page does. */
#define MADE_UP_LEVEL ".editor.TLF"
#define MADE_UP_SCENE ".editor.TSF"
#define MADE_UP_NAME "(editor)"
#define BLOCK_PIXELS 32
/* Where the light does not reach, these two give the usual background. */
#define GROUND_UNDER_A_LIGHT "#acbce8"
#define AMBIENT_AROUND_A_LIGHT "#404040"

typedef struct {
    Arena *arena;
    const Workspace *workspace;
    LIST_OF(SourceOverride) overrides;
} Planner;

static void override(Planner *planner, const char *name, Bytes bytes) {
    const char *path = path_join(planner->arena, planner->workspace->folder.path, name);
    const char *copy =
        arena_substring(planner->arena, bytes.size ? (const char *)bytes.data : "", bytes.size);
    if (path && copy) {
        LIST_ADD(planner->arena, &planner->overrides,
                 (SourceOverride){path, {(const uint8_t *)copy, bytes.size}});
    }
}

/* Of two overrides of one file, the compiler takes the later. */
static void override_with_tree(Planner *planner, const char *name, const TextDocument *document) {
    Buffer text = {0};
    text_write(&text, document);
    override(planner, name, buffer_bytes(&text));
    planner->arena->failed = planner->arena->failed || text.failed;
    buffer_free(&text);
}

static Planner start_plan(Arena *arena, const Workspace *workspace) {
    Planner planner = {.arena = arena, .workspace = workspace};
    for (const Draft *draft = workspace->drafts; draft; draft = draft->next) {
        /* The others are left to the disk even if they have changed or gone there, as Build leaves them. */
        if (draft_is_dirty(draft)) {
            override(&planner, draft->name, draft_text(draft));
        }
    }
    return planner;
}

static bool skip_always(void *context, const char *object_name) {
    (void)context;
    (void)object_name;
    return true;
}

static bool finish_plan(const Planner *planner, BuildPlan *plan, int level) {
    const ProjectFolder *folder = &planner->workspace->folder;
    plan->options = (CompileOptions){.path = path_join(planner->arena, folder->path, folder->project_name),
                                     .is_project = true,
                                     .level = level,
                                     .overrides = planner->overrides.items,
                                     .override_count = planner->overrides.count,
                                     .may_skip = skip_always};
    return !planner->arena->failed;
}

static void add_text(TextDocument *document, TextEntry *parent, const char *key, const char *label,
                     const char *text) {
    text_add_string(document, text_add_entry(document, parent, key, label), text);
}

static void add_words(TextDocument *document, TextEntry *parent, const char *key, const char *words) {
    text_add_word(document, text_add_entry(document, parent, key, NULL), words);
}

static void add_level_for(Planner *planner, TextDocument *project, const char *scene_file) {
    TextDocument *level = text_new_document(planner->arena, FILE_LEVEL);
    if (level) {
        add_text(level, level->root, "name", NULL, MADE_UP_NAME);
        add_text(level, level->root, "scene", NULL, scene_file);
        override_with_tree(planner, MADE_UP_LEVEL, level);
        add_text(project, project->root, "level", NULL, MADE_UP_LEVEL);
        override_with_tree(planner, planner->workspace->folder.project_name, project);
    }
}

/* A tile set has no sprite, so its sheet is shown. */
static void add_scene_for(Planner *planner, const Draft *draft) {
    Arena *arena = planner->arena;
    const Object *object = whole_type_read(planner->workspace, arena, draft->name);
    TextDocument *scene = text_new_document(arena, FILE_SCENE);
    if (!scene) {
        return;
    }
    int middle = OBJECT_SCENE_BLOCKS * BLOCK_PIXELS / 2;
    const char *position = arena_format(arena, "%d %d", middle, middle);
    add_words(scene, scene->root, "id", "1");
    add_text(scene, scene->root, "name", NULL, MADE_UP_NAME);
    add_words(scene, scene->root, "orientation", "platform");
    add_words(scene, scene->root, "grid", arena_format(arena, "%d", OBJECT_SCENE_BLOCKS));
    add_text(scene, scene->root, "background", NULL,
             object && object->light ? GROUND_UNDER_A_LIGHT : "#2b2f3a");
    if (object && object->light) {
        add_text(scene, scene->root, "ambient", NULL, AMBIENT_AROUND_A_LIGHT);
    }
    add_text(scene, scene->root, "use", "Shown", draft->name);
    TextEntry *layer = text_add_entry(scene, scene->root, "layer", "1");
    if (object && object->tileset && object->tileset->image.path) {
        TextEntry *image = text_add_entry(scene, layer, "image", NULL);
        add_text(scene, image, "file", NULL, path_beside(arena, draft->name, object->tileset->image.path));
        add_words(scene, image, "offset", position);
    }
    TextEntry *placement = text_add_entry(scene, layer, "object", "Shown");
    add_words(scene, placement, "id", "1");
    add_words(scene, placement, "at", position);
    override_with_tree(planner, MADE_UP_SCENE, scene);
}

/* Parallax suits the game's camera. With the editor's it would carry tiles away from the pointer. */
static void hold_planes_still(Planner *planner, const Draft *draft) {
    TextDocument *scene = draft_parse(draft, planner->arena, UNHEARD);
    bool has_parallax = false;
    for (TextEntry *layer = scene ? text_first_child(scene->root) : NULL; layer; layer = text_next(layer)) {
        for (TextEntry *plane = text_first_child(layer); plane; plane = text_next(plane)) {
            TextEntry *parallax = text_find(plane, "parallax", NULL);
            has_parallax = has_parallax || parallax;
            text_remove(scene, parallax);
        }
    }
    if (has_parallax) {
        override_with_tree(planner, draft->name, scene);
    }
}

bool build_plan_view(BuildPlan *plan, Arena *arena, const Workspace *workspace, const Draft *draft) {
    *plan = (BuildPlan){0};
    Planner planner = start_plan(arena, workspace);
    FolderListing listing;
    TextDocument *project = text_new_document(arena, FILE_PROJECT);
    if (!project || !folder_list(&workspace->folder, arena, &listing)) {
        return false;
    }
    for (size_t index = 0; index < listing.names.count; index++) {
        if (path_has_extension(listing.names.items[index], "lua")) {
            override(&planner, listing.names.items[index], bytes_of_text("return {}\n"));
        }
    }
    if (draft->in_conflict) {
        override(&planner, draft->name, draft_text(draft));
    }
    if (draft->kind == FILE_OBJECT) {
        add_scene_for(&planner, draft);
    } else {
        hold_planes_still(&planner, draft);
    }
    add_text(project, project->root, "name", NULL, "View");
    const Project *own = workspace_read(workspace, arena, workspace->folder.project_name, FILE_PROJECT, NULL);
    add_words(project, project->root, "edition",
              arena_format(arena, "%d", own ? own->edition : TROG_FIRST_EDITION));
    add_level_for(&planner, project, draft->kind == FILE_OBJECT ? MADE_UP_SCENE : draft->name);
    return finish_plan(&planner, plan, 1);
}

/* From 1; 0 if no level has the scene. */
static int level_holding(const Planner *planner, const Project *project, const char *scene_file) {
    Arena *arena = planner->arena;
    for (size_t number = 0; number < project->levels.count; number++) {
        const char *name =
            path_beside(arena, planner->workspace->folder.project_name, project->levels.items[number].path);
        const Level *level = name ? workspace_read(planner->workspace, arena, name, FILE_LEVEL, NULL) : NULL;
        for (size_t index = 0; level && index < level->scenes.count; index++) {
            const char *file = path_beside(arena, name, level->scenes.items[index].path);
            if (file && string_equal_ignoring_case(file, scene_file)) {
                return (int)number + 1;
            }
        }
    }
    return 0;
}

/* From 1. A level that the project lacks is added to it. */
static int number_of_level(Planner *planner, const Project *project, TextDocument *document,
                           const char *file) {
    const char *project_name = planner->workspace->folder.project_name;
    for (size_t index = 0; index < project->levels.count; index++) {
        const char *name = path_beside(planner->arena, project_name, project->levels.items[index].path);
        if (name && string_equal_ignoring_case(name, file)) {
            return (int)index + 1;
        }
    }
    add_text(document, document->root, "level", NULL, file);
    override_with_tree(planner, project_name, document);
    return (int)project->levels.count + 1;
}

bool build_plan_project(BuildPlan *plan, Arena *arena, const Workspace *workspace, const Draft *draft) {
    *plan = (BuildPlan){0};
    Planner planner = start_plan(arena, workspace);
    TextDocument *document = NULL;
    const Project *project =
        draft && (draft->kind == FILE_SCENE || draft->kind == FILE_LEVEL)
            ? workspace_read(workspace, arena, workspace->folder.project_name, FILE_PROJECT, &document)
            : NULL;
    if (!project) {
        return finish_plan(&planner, plan, 0);
    }
    if (draft->kind == FILE_LEVEL) {
        return finish_plan(&planner, plan, number_of_level(&planner, project, document, draft->name));
    }
    const Scene *scene = workspace_read(workspace, arena, draft->name, FILE_SCENE, NULL);
    plan->scene_name = scene ? scene->name : NULL;
    int level = level_holding(&planner, project, draft->name);
    if (level == 0) {
        add_level_for(&planner, document, draft->name);
        level = (int)project->levels.count + 1;
    }
    return finish_plan(&planner, plan, level);
}
