#include "trogc/project/bases.h"

#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "formats/document/document.h"
#include "formats/document/inherit.h"
#include "formats/rules/bases.h"
#include "trogc/project/locate.h"

static const char *value_of(Arena *arena, const TextDocument *document, const char *key) {
    TextValues values = text_values(text_find(document->root, key, NULL));
    TextValue value;
    return text_next_value(&values, &value) ? text_value_string(arena, value) : NULL;
}

static const char *name_of(Arena *arena, const TextDocument *document) {
    const char *name = value_of(arena, document, "name");
    return name ? name : path_stem(arena, document->source->path);
}

static bool is_same_file(Arena *arena, const TextDocument *document, const char *path) {
    const char *absolute = os_absolute_path(arena, path);
    return absolute && string_equal(absolute, os_absolute_path(arena, document->source->path));
}

static bool check_not_circular(Arena *arena, const TextDocument *first, const Bases *bases, const char *path,
                               Span named_at, const Diagnostics *diagnostics) {
    const char *circle = NULL;
    const char *start = NULL;
    for (size_t index = 0; index <= bases->documents.count; index++) {
        const TextDocument *each = index == 0 ? first : bases->documents.items[index - 1];
        const char *name = path_name(each->source->path);
        if (circle) {
            circle = arena_format(arena, "%s -> %s", circle, name);
        } else if (is_same_file(arena, each, path)) {
            circle = start = name;
        }
    }
    Report report = {.rule = &rule_cyclic_base,
                     .span = named_at,
                     .hint = "move what they share to a type of its own, and make that the base of each"};
    return !circle ||
           diagnose_report(diagnostics, &report, "this `base` closes a circle: %s -> %s", circle, start);
}

static const TextDocument *open_base(Arena *arena, const TextDocument *first, Bases *bases, const char *path,
                                     Span named_at, const Diagnostics *diagnostics) {
    const Bytes *unsaved = bases->unsaved ? bases->unsaved(bases->context, arena, path) : NULL;
    Diagnostics of_absence = *diagnostics;
    of_absence.code = CODE_A3;
    Locator locator = {.arena = arena, .origin = first->source->path};
    const char *found = unsaved ? path : locator_report(&locator, arena, path, named_at, &of_absence);
    if (found && !check_not_circular(arena, first, bases, found, named_at, diagnostics)) {
        return NULL;
    }
    if (!string_list_push(arena, &bases->paths, found ? found : path) || !found) {
        return NULL;
    }
    return unsaved ? document_parse(arena, path, *unsaved, FILE_OBJECT, diagnostics)
                   : document_load(arena, found, FILE_OBJECT, named_at, diagnostics);
}

static bool open_bases(Arena *arena, const TextDocument *first, Bases *bases,
                       const Diagnostics *diagnostics) {
    for (const TextDocument *last = first; text_find(last->root, "base", NULL);) {
        Span span = record_span(last->root, "base");
        const char *written = value_of(arena, last, "base");
        if (!written || !written[0]) {
            /* Reading a file reports such a line, and the caller reads the first. */
            if (last != first) {
                document_read(arena, last, diagnostics);
            }
            return false;
        }
        if (bases->documents.count == MOST_BASES) {
            return diagnose(diagnostics, &rule_too_many_bases, span, "'%s' has more than %d bases above it",
                            path_name(first->source->path), MOST_BASES);
        }
        const char *path = path_beside(arena, last->source->path, written);
        last = path ? open_base(arena, first, bases, path, span, diagnostics) : NULL;
        if (!last || !LIST_ADD(arena, &bases->documents, last)) {
            return false;
        }
    }
    return true;
}

const TextEntry *bases_merge(Arena *arena, const TextDocument *document, Bases *bases,
                             const Diagnostics *diagnostics) {
    bases->is_broken = !open_bases(arena, document, bases, diagnostics);
    size_t count = bases->documents.count;
    if (bases->is_broken || count == 0) {
        return document->root;
    }
    const TextEntry *root = bases->documents.items[--count]->root;
    while (root && count > 0) {
        root = inherit_entries(arena, root, bases->documents.items[--count]->root);
    }
    root = root ? inherit_entries(arena, root, document->root) : NULL;
    return root ? root : document->root;
}

typedef struct {
    Arena *arena;
    const char *own_path;
} Rebasing;

static bool rebase_path(void *context, FileReference *file, FileRole role) {
    (void)role;
    const Rebasing *rebasing = context;
    Arena *arena = rebasing->arena;
    const SourceFile *holder = file->span.file;
    if (holder && !string_equal(holder->path, rebasing->own_path) && !path_is_absolute(file->path)) {
        const char *folder = path_folder(arena, os_absolute_path(arena, rebasing->own_path));
        const char *target = path_beside(arena, os_absolute_path(arena, holder->path), file->path);
        file->path = path_relative(arena, folder, target);
    }
    return !arena->failed;
}

void bases_flatten(Arena *arena, const TextDocument *document, const Bases *bases, Object *object) {
    object->base = (FileReference){0};
    if (bases->documents.count == 0) {
        return;
    }
    record_visit_files(&object_type, object, rebase_path, &(Rebasing){arena, document->source->path});
    for (size_t index = 0; index < bases->documents.count; index++) {
        const char *name = name_of(arena, bases->documents.items[index]);
        if (name && name[0] && !string_list_has(object->is, name)) {
            string_list_push(arena, &object->is, name);
        }
    }
}

Object *bases_read(Arena *arena, const TextDocument *document, Bases *bases, const Diagnostics *diagnostics) {
    TextDocument whole = *document;
    whole.root = (TextEntry *)bases_merge(arena, document, bases, diagnostics);
    Object *object = document_read(arena, &whole, diagnostics);
    return bases->is_broken ? NULL : object;
}
