/* Reading and editing the project and level files that an import adds its scenes to. */
#include "trogc/import/project_levels.h"

#include "base/number.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/system_rules.h"
#include "base/version.h"
#include "formats/document/document.h"
#include "formats/schema/project.h"
#include "trogc/import/common/names.h"
#include "trogc/import/convert/convert.h"
#include "trogc/project/locate.h"

#define CURRENT_VERSION 2

static const char *first_value(Arena *arena, const TextDocument *document, const char *key) {
    const TextEntry *entry = text_find(document->root, key, NULL);
    TextValues values = entry != NULL ? text_values(entry) : (TextValues){0};
    TextValue value;
    return entry != NULL && text_next_value(&values, &value) ? text_value_string(arena, value) : NULL;
}

/* A scene with faults is the build's to report; here it only closes its level. */
static void note_scene(ImportProject *project, ImportLevel *level, FileReference reference) {
    Importer *importer = project->output->importer;
    Arena *arena = importer->arena;
    DiagnosticSink silence = {0};
    Diagnostics quiet = {.sink = &silence, .code = CODE_B1};
    Arena scratch = {.sink = importer->diagnostics->sink};
    const char *path = path_beside(arena, level->path, reference.path);
    const char *found = path != NULL ? locate_file(arena, path, reference.span, &quiet) : NULL;
    const TextDocument *scene =
        found != NULL ? document_load(&scratch, found, FILE_SCENE, reference.span, &quiet) : NULL;
    const char *id_text = scene != NULL ? first_value(arena, scene, "id") : NULL;
    const char *name = scene != NULL ? first_value(arena, scene, "name") : NULL;
    if (silence.system_refused || scratch.failed) {
        diagnose_file(importer->diagnostics, &rule_system_refused, path, "cannot read this scene");
        importer_fail(importer);
    }
    arena_free(&scratch);
    int64_t id = 0;
    SceneSlot slot = {.level = level};
    if (id_text != NULL && name != NULL && number_parse_integer(id_text, bytes_of_text(id_text).size, &id) &&
        id >= 1 && id <= TROG_MAX_SCENES) {
        slot = (SceneSlot){.level = level, .id = (int32_t)id, .name = name};
        level->id_is_taken[id] = true;
        claim_name(arena, &level->scene_names, name);
    } else {
        level->is_closed = true;
    }
    if (path != NULL) {
        string_map_put(arena, &project->slots, found != NULL ? found : path,
                       arena_copy(arena, &slot, sizeof slot));
    }
}

static ImportLevel *add_level(ImportProject *project, const char *path, TextDocument *document) {
    Arena *arena = project->output->importer->arena;
    ImportLevel *level = arena_copy(arena, &(ImportLevel){.path = path, .document = document}, sizeof *level);
    ImportLevel **added =
        level != NULL && path != NULL && document != NULL ? LIST_PUSH(arena, &project->levels) : NULL;
    if (added == NULL) {
        return NULL;
    }
    *added = level;
    return level;
}

static void read_level(ImportProject *project, FileReference reference) {
    Importer *importer = project->output->importer;
    const char *path = importer_find_beside(importer, project->path, reference.path, reference.span);
    TextDocument *document =
        path != NULL ? document_load(importer->arena, path, FILE_LEVEL, reference.span, importer->diagnostics)
                     : NULL;
    const Level *record =
        document != NULL ? document_read(importer->arena, document, importer->diagnostics) : NULL;
    ImportLevel *level = record != NULL ? add_level(project, path, document) : NULL;
    if (level == NULL) {
        importer_fail(importer);
        return;
    }
    level->scene_count = record->scenes.count;
    level->is_closed = document->version < CURRENT_VERSION || !output_holds(project->output, path);
    level->name = record->name != NULL ? record->name : path_stem(importer->arena, path);
    claim_name(importer->arena, &project->level_names, level->name);
    for (size_t index = 0; index < record->scenes.count; index++) {
        note_scene(project, level, record->scenes.items[index]);
    }
}

/* The edition says which names the imported vars must keep clear of. */
static void take_edition(Importer *importer, int edition) {
    Diagnostics *scope = arena_copy(importer->arena, importer->diagnostics, sizeof *scope);
    if (scope != NULL) {
        scope->edition = edition;
        importer->diagnostics = scope;
    }
}

static bool read_project(ImportProject *project) {
    Importer *importer = project->output->importer;
    project->path = locate_project(importer->arena, project->output->folder, importer->diagnostics);
    project->path = project->path != NULL ? os_absolute_path(importer->arena, project->path) : NULL;
    if (project->path != NULL) {
        project->document =
            document_load(importer->arena, project->path, FILE_PROJECT, (Span){0}, importer->diagnostics);
    }
    if (project->document != NULL && project->document->version < CURRENT_VERSION) {
        return importer_error(importer, &rule_import_unsupported, (Span){.file = project->document->source},
                              "run `trogc upgrade` on it first",
                              "a project in an older format cannot be extended");
    }
    const Project *record = project->document != NULL
                                ? document_read(importer->arena, project->document, importer->diagnostics)
                                : NULL;
    if (record == NULL) {
        return importer_fail(importer);
    }
    project->name = record->name;
    take_edition(importer, record->edition);
    for (size_t index = 0; index < record->levels.count; index++) {
        read_level(project, record->levels.items[index]);
    }
    project->current = project->levels.count > 0 ? project->levels.items[project->levels.count - 1] : NULL;
    return importer_succeeded(importer);
}

static bool start_project(ImportProject *project) {
    Output *output = project->output;
    Arena *arena = output->importer->arena;
    project->is_new = true;
    project->name = portable_name(arena, path_name(output->folder), "Game");
    if (project->name != NULL && project_name_problem(project->name) != NULL) {
        project->name = "Game";
    }
    project->path = output_path(output, ".", project->name, "TPF");
    project->document = text_new_document(arena, FILE_PROJECT);
    if (project->path == NULL || project->document == NULL) {
        return false;
    }
    text_add_string(project->document,
                    text_add_entry(project->document, project->document->root, "name", NULL), project->name);
    text_add_number(project->document,
                    text_add_entry(project->document, project->document->root, "edition", NULL),
                    TROG_NEWEST_EDITION);
    take_edition(output->importer, TROG_NEWEST_EDITION);
    return importer_succeeded(output->importer);
}

bool import_project_open(ImportProject *project, Output *output) {
    *project = (ImportProject){.output = output};
    StringList names = {0};
    int error =
        os_exists(output->folder) ? os_list_folder(output->importer->arena, output->folder, &names) : 0;
    if (error != 0) {
        diagnose_system(output->importer->diagnostics, "import into", output->folder, error);
        return importer_fail(output->importer);
    }
    for (size_t index = 0; index < names.count; index++) {
        if (names.items[index][0] != '.' && path_has_extension(names.items[index], "TPF")) {
            return read_project(project);
        }
    }
    return start_project(project);
}

/* After the last entry with the same key, so that the list stays together. */
static void list_file(Importer *importer, TextDocument *document, const char *key, const char *file,
                      const char *target) {
    TextEntry *last = NULL;
    for (TextEntry *entry = text_first_child(document->root); entry != NULL; entry = text_next(entry)) {
        last = text_key_is(entry, key) ? entry : last;
    }
    TextEntry *added = last != NULL ? text_insert_entry(document, document->root, last, key, NULL)
                                    : text_add_entry(document, document->root, key, NULL);
    const char *path = path_from_file(importer, file, target);
    if (path != NULL) {
        text_add_string(document, added, path);
    }
}

static ImportLevel *start_level(ImportProject *project, const char *wanted_name) {
    Output *output = project->output;
    Importer *importer = output->importer;
    wanted_name = portable_name(importer->arena, wanted_name, "Level");
    const char *name = NULL;
    const char *path = NULL;
    do {
        name = claim_name(importer->arena, &project->level_names, wanted_name);
        path = output_path(output, "Levels", name, "TLF");
    } while (path != NULL && (os_exists(path) || os_is_symlink(path)));
    ImportLevel *level = add_level(project, path, text_new_document(importer->arena, FILE_LEVEL));
    if (level != NULL) {
        text_add_string(level->document, text_add_entry(level->document, level->document->root, "name", NULL),
                        name);
        list_file(importer, project->document, "level", project->path, path);
        level->name = name;
        project->is_changed = true;
    }
    return level;
}

static void take_id_and_name(Arena *arena, SceneSlot *slot, const Map *map) {
    slot->id = 1;
    while (slot->id < TROG_MAX_SCENES && slot->level->id_is_taken[slot->id]) {
        slot->id++;
    }
    slot->level->id_is_taken[slot->id] = true;
    slot->name = claim_name(arena, &slot->level->scene_names, clean_name(arena, map->name, "Map"));
}

const SceneSlot *import_project_place(ImportProject *project, const Map *map, const char *scene_path) {
    Importer *importer = project->output->importer;
    if (map->world != project->world) {
        project->world = map->world;
        project->current = NULL;
    }
    SceneSlot *slot = string_map_get(&project->slots, scene_path);
    if (slot == NULL) {
        ImportLevel *level = project->current;
        if (level == NULL || level->is_closed || level->scene_count >= TROG_MAX_SCENES) {
            level = start_level(project, map->world != NULL ? map->world : map->name);
        }
        slot = level != NULL ? arena_copy(importer->arena, &(SceneSlot){.level = level}, sizeof *slot) : NULL;
        if (slot == NULL) {
            return NULL;
        }
        list_file(importer, level->document, "scene", level->path, scene_path);
        level->scene_count++;
        level->is_changed = true;
    }
    if (slot->id == 0) {
        take_id_and_name(importer->arena, slot, map);
    }
    slot->path = scene_path;
    project->current = slot->level;
    return importer_succeeded(importer) ? slot : NULL;
}

size_t import_project_level_number(const ImportProject *project, const ImportLevel *level) {
    size_t number = 1;
    while (project->levels.items[number - 1] != level) {
        number++;
    }
    return number;
}

static void add_edit(Output *output, const TextDocument *document, const char *path) {
    OutputFile *file = output_add(output, path, output_text(output, document, path));
    if (file != NULL) {
        file->is_edit = true;
    }
}

void import_project_finish(ImportProject *project) {
    for (size_t index = 0; index < project->levels.count; index++) {
        const ImportLevel *level = project->levels.items[index];
        if (level->is_changed) {
            add_edit(project->output, level->document, level->path);
        }
    }
    if (project->is_changed) {
        add_edit(project->output, project->document, project->path);
    }
}
