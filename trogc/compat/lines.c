/* Packs hold no positions, so a loss is placed by reading the project's sources again. */
#include "base/path.h"
#include "formats/document/document.h"
#include "trogc/compat/comparison.h"
#include "trogc/project/bases.h"

typedef struct {
    const TextDocument *document; /* NULL for a file that a linked map makes in memory */
    void *record;
    StringMap placements; /* by id */
} Source;

static const char *id_text(Comparison *comparison, int32_t id) {
    return arena_format(comparison->arena, "%d", (int)id);
}

static void index_placements(Comparison *comparison, Source *source) {
    scene_assign_ids(source->record, false, &comparison->quiet);
    PlacementWalk walk = {0};
    for (Placement *placement; (placement = scene_next_placement(source->record, &walk));) {
        const char *id = id_text(comparison, placement->id);
        if (id) {
            string_map_put(comparison->arena, &source->placements, id, placement);
        }
    }
}

static FileKind kind_of(const char *path) {
    return path_has_extension(path, "TSF")   ? FILE_SCENE
           : path_has_extension(path, "TLF") ? FILE_LEVEL
           : path_has_extension(path, "TPF") ? FILE_PROJECT
                                             : FILE_OBJECT;
}

static const Source *read_source(Comparison *comparison, const char *path) {
    static const Source none = {0};
    Arena *arena = comparison->arena;
    Source *source = path ? string_map_get(&comparison->documents, path) : NULL;
    if (source || !path || !(source = arena_allocate(arena, 1, sizeof *source))) {
        return source ? source : &none;
    }
    string_map_put(arena, &comparison->documents, path, source);
    source->document = document_load_any_version(arena, path, kind_of(path), (Span){0}, &comparison->quiet);
    source->record = source->document ? document_read(arena, source->document, &comparison->quiet) : NULL;
    if (source->record && kind_of(path) == FILE_SCENE) {
        index_placements(comparison, source);
    }
    return source;
}

const char *source_path(Comparison *comparison, const char *file) {
    return path_beside(comparison->arena, comparison->options->project_path, file);
}

static Span line_at(Comparison *comparison, const char *path, const char *key, const char *label) {
    const TextDocument *document = read_source(comparison, path)->document;
    if (!document) {
        SourceFile file = {.path = path};
        return (Span){.file = arena_copy(comparison->arena, &file, sizeof file)};
    }
    const TextEntry *root = document->kind == FILE_OBJECT
                                ? bases_merge(comparison->arena, document, &(Bases){0}, &comparison->quiet)
                                : document->root;
    const TextEntry *entry = text_find(root, key, label);
    entry = entry ? entry : text_find(document->root, "name", NULL);
    return entry ? text_values_span(entry) : (Span){document->source, 1, 1, 0};
}

Span line_of_key(Comparison *comparison, const char *file, const char *key, const char *label) {
    return line_at(comparison, source_path(comparison, file), key, label);
}

Span line_in_project(Comparison *comparison, const char *key) {
    return line_at(comparison, comparison->options->project_path, key, NULL);
}

Span line_in_level(Comparison *comparison, const Manifest *level, const char *key) {
    const Project *project = read_source(comparison, comparison->options->project_path)->record;
    if (!project || (size_t)level->level_number > project->levels.count) {
        return line_in_project(comparison, "level");
    }
    return line_of_key(comparison, project->levels.items[level->level_number - 1].path, key, NULL);
}

Span line_of_placement(Comparison *comparison, const char *scene_file, int32_t id) {
    const Source *source = read_source(comparison, source_path(comparison, scene_file));
    const char *key = id_text(comparison, id);
    const Placement *placement = key ? string_map_get(&source->placements, key) : NULL;
    return placement ? record_span(placement->origin, "id")
                     : line_of_key(comparison, scene_file, "map", NULL);
}

Span line_of_layer(Comparison *comparison, const char *scene_file, int32_t number, const char *tiles) {
    const Scene *scene = read_source(comparison, source_path(comparison, scene_file))->record;
    for (size_t index = 0; scene && index < scene->layers.count; index++) {
        Origin layer = scene->layers.items[index].origin;
        if (scene->layers.items[index].number == number) {
            const TextEntry *entry = tiles ? text_find(layer, "tiles", NULL) : NULL;
            const TextEntry *named = tiles ? text_find(layer, "tiles", tiles) : NULL;
            return text_key_span(named ? named : entry ? entry : layer);
        }
    }
    return line_of_key(comparison, scene_file, "map", NULL);
}
