/* Building a picture in spite of faults. */
#include "editor/leave_out.h"

#include "base/path.h"
#include "base/strings.h"
#include "editor/entry_at.h"

#define BLANK_OBJECT "troglodyte object 2\nname = \"Faulty\"\n"

typedef struct {
    const char *path;
    FileKind kind;
    TextDocument *document; /* NULL if it does not parse */
} FaultyFile;

typedef struct {
    TextDocument *document;
    TextEntry *entry;
} Culprit;

typedef struct {
    Arena *arena;
    const ProjectFolder *folder;
    const CompileOptions *options;
    LIST_OF(FaultyFile) files;
    LIST_OF(Culprit) culprits;
} Survey;

/* As the build saw it. */
static TextDocument *parse(const Survey *survey, const char *path, FileKind kind) {
    for (size_t index = survey->options->override_count; index-- > 0;) {
        const SourceOverride *override = &survey->options->overrides[index];
        if (string_equal(override->path, path)) {
            return document_parse(survey->arena, path, override->bytes, kind, UNHEARD);
        }
    }
    return document_load(survey->arena, path, kind, (Span){0}, UNHEARD);
}

/* NULL unless it is one of the project's objects or scenes. */
static const FaultyFile *faulty_file(Survey *survey, const char *reported) {
    const char *path = reported ? os_absolute_path(survey->arena, reported) : NULL;
    FileKind kind;
    if (!path || !path_lies_within(survey->folder->path, path) || !file_kind_of_path(path, &kind) ||
        (kind != FILE_OBJECT && kind != FILE_SCENE)) {
        return NULL;
    }
    for (size_t index = 0; index < survey->files.count; index++) {
        if (string_equal(survey->files.items[index].path, path)) {
            return &survey->files.items[index];
        }
    }
    return LIST_ADD(survey->arena, &survey->files, (FaultyFile){path, kind, parse(survey, path, kind)})
               ? &survey->files.items[survey->files.count - 1]
               : NULL;
}

/* What can go as a whole and leave its holder valid. */
static bool is_a_part(const TextEntry *entry) {
    const TextEntry *holder = text_parent(entry);
    return !text_parent(holder) || text_key_is(holder, "layer") || text_key_is(entry, "row") ||
           text_key_is(entry, "script") || text_key_is(entry, "tile");
}

static bool blame(Survey *survey, Place place) {
    const FaultyFile *file = faulty_file(survey, place.path);
    TextEntry *entry = file && file->document ? entry_at(file->document, place.line, place.column) : NULL;
    while (entry && !is_a_part(entry)) {
        entry = text_parent(entry);
    }
    if (entry) {
        LIST_ADD(survey->arena, &survey->culprits, (Culprit){file->document, entry});
    }
    return file != NULL;
}

/* A fault within an image or a sound is blamed on the nearest entry that leads to it. */
static void find_culprit(Survey *survey, const Diagnostic *problem) {
    bool found = blame(survey, problem->place);
    for (size_t index = 0; !found && index < problem->note_count; index++) {
        found = blame(survey, problem->notes[index].place);
    }
}

static Bytes text_without_faults(Arena *arena, const FaultyFile *file) {
    if (!file->document) {
        return bytes_of_text(BLANK_OBJECT);
    }
    Buffer text = {0};
    text_write(&text, file->document);
    const char *copy = text.failed ? NULL : arena_string(arena, buffer_text(&text));
    buffer_free(&text);
    return bytes_of_text(copy ? copy : "");
}

bool leave_out_faults(BuildPlan *plan, Arena *arena, const ProjectFolder *folder,
                      const DiagnosticList *problems) {
    Survey survey = {.arena = arena, .folder = folder, .options = &plan->options};
    for (size_t index = 0; index < problems->count; index++) {
        if (problems->items[index].severity != SEVERITY_WARNING) {
            find_culprit(&survey, &problems->items[index]);
        }
    }
    /* Only now, since a place whose entry had gone would lead to the entry before. */
    for (size_t index = 0; index < survey.culprits.count; index++) {
        text_remove(survey.culprits.items[index].document, survey.culprits.items[index].entry);
    }
    LIST_OF(SourceOverride) overrides = {0};
    for (size_t index = 0; index < plan->options.override_count; index++) {
        LIST_ADD(arena, &overrides, plan->options.overrides[index]);
    }
    bool has_changed = survey.culprits.count > 0;
    for (size_t index = 0; index < survey.files.count; index++) {
        const FaultyFile *file = &survey.files.items[index];
        if (file->document || file->kind == FILE_OBJECT) {
            LIST_ADD(arena, &overrides, (SourceOverride){file->path, text_without_faults(arena, file)});
            has_changed = has_changed || !file->document;
        }
    }
    plan->options.overrides = overrides.items;
    plan->options.override_count = overrides.count;
    return has_changed && !arena->failed;
}
