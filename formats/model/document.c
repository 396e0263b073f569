/* Opening a source file of any kind and version. */
#include "formats/model/document.h"

#include "formats/model/field.h"
#include "formats/model/rules/text.h"
#include "formats/support/path.h"

static const FileKindInfo file_kinds[FILE_KIND_COUNT] = {
    [FILE_OBJECT] = {"object", "TOF", CODE_A2, &object_type},
    [FILE_SCENE] = {"scene", "TSF", CODE_B1, &scene_type},
    [FILE_LEVEL] = {"level", "TLF", CODE_D1, &level_type},
    [FILE_PROJECT] = {"project", "TPF", CODE_D2, &project_type},
};

const FileKindInfo *file_kind_info(FileKind kind) {
    return &file_kinds[kind];
}

bool file_kind_of_path(const char *path, FileKind *kind) {
    for (FileKind candidate = FILE_OBJECT; candidate < FILE_KIND_COUNT; candidate++) {
        if (path_has_extension(path, file_kinds[candidate].extension)) {
            *kind = candidate;
            return true;
        }
    }
    return false;
}

static Diagnostics scope_for(FileKind kind, const Diagnostics *diagnostics) {
    Diagnostics scope = *diagnostics;
    scope.code = file_kinds[kind].code;
    return scope;
}

static const char *article(FileKind kind) {
    return kind == FILE_OBJECT ? "an" : "a";
}

static bool check_extension(const char *path, FileKind kind, Span named_at, const Diagnostics *diagnostics) {
    const FileKindInfo *info = &file_kinds[kind];
    Report report = {.rule = &rule_wrong_file_type, .span = named_at, .path = named_at.file ? NULL : path};
    return path_has_extension(path, info->extension) ||
           diagnose_report(diagnostics, &report, "'%s' is not %s %s file, whose name ends in .%s",
                           path_name(path), article(kind), info->word, info->extension);
}

static bool check_kind(const TextDocument *document, FileKind kind, const Diagnostics *diagnostics) {
    return document->kind == kind ||
           diagnose(diagnostics, &rule_wrong_file_type, text_key_span(document->root),
                    "this is %s %s file, but a .%s must be %s %s file", article(document->kind),
                    file_kinds[document->kind].word, file_kinds[kind].extension, article(kind),
                    file_kinds[kind].word);
}

void *document_read(Arena *arena, const TextDocument *document, const Diagnostics *diagnostics) {
    Diagnostics scope = scope_for(document->kind, diagnostics);
    const RecordType *type = file_kinds[document->kind].type;
    void *record = arena_allocate(arena, 1, type->size);
    return record && record_read(arena, type, document->root, record, &scope) ? record : NULL;
}

static TextDocument *parse_text(Arena *arena, const char *path, Bytes bytes, const Diagnostics *diagnostics) {
    TextStyle style = {0};
    const SourceFile *source = source_decode(arena, path, bytes, &style, diagnostics);
    TextDocument *document = source ? text_parse_recovering(arena, source, diagnostics) : NULL;
    if (document) {
        document->style = style;
    }
    return document;
}

TextDocument *document_parse(Arena *arena, const char *path, Bytes bytes, FileKind kind,
                             const Diagnostics *diagnostics) {
    Diagnostics scope = scope_for(kind, diagnostics);
    if (!check_extension(path, kind, (Span){0}, &scope)) {
        return NULL;
    }
    TextDocument *document = parse_text(arena, path, bytes, &scope);
    if (!document || !check_kind(document, kind, &scope)) {
        return NULL;
    }
    if (document->damaged) {
        /* The caller will not look at the fields, so their faults are reported here. */
        document_read(arena, document, &scope);
        return NULL;
    }
    document->was_read = true;
    document->hash_of_file = hash_bytes(bytes);
    return document;
}

TextDocument *document_load(Arena *arena, const char *path, FileKind kind, Span named_at,
                            const Diagnostics *diagnostics) {
    Diagnostics scope = scope_for(kind, diagnostics);
    if (kind == FILE_OBJECT) {
        scope.code = CODE_A3;
    }
    Buffer contents = {0};
    TextDocument *document = NULL;
    if (check_extension(path, kind, named_at, &scope) &&
        source_read_bytes(path, TROG_MAX_TEXT_BYTES, named_at, &contents, &scope)) {
        document = document_parse(arena, path, buffer_bytes(&contents), kind, diagnostics);
    }
    buffer_free(&contents);
    return document;
}
