/* Opening a source file of any kind and version. */
#include "formats/document/document.h"

#include "base/path.h"
#include "base/platform/os.h"
#include "base/version.h"
#include "formats/document/legacy/legacy.h"
#include "formats/fields/field.h"
#include "formats/pack/layout.h"
#include "formats/rules/text.h"
#include "formats/rules/upgrade.h"

/* A version 0 object opens with this many booleans, which no text does. */
#define VERSION0_FLAGS 5

static Diagnostics scope_for(FileKind kind, const Diagnostics *diagnostics) {
    Diagnostics scope = *diagnostics;
    scope.code = file_kind_info(kind)->code;
    return scope;
}

static const char *article(FileKind kind) {
    return kind == FILE_OBJECT ? "an" : "a";
}

static bool check_extension(const char *path, FileKind kind, Span named_at, const Diagnostics *diagnostics) {
    const FileKindInfo *info = file_kind_info(kind);
    Report report = {.rule = &rule_wrong_file_type, .span = named_at, .path = named_at.file ? NULL : path};
    return path_has_extension(path, info->extension) ||
           diagnose_report(diagnostics, &report, "'%s' is not %s %s file, whose name ends in .%s",
                           path_name(path), article(kind), info->word, info->extension);
}

static bool check_kind(FileKind found, FileKind kind, Report *place, const Diagnostics *diagnostics) {
    place->rule = &rule_wrong_file_type;
    return found == kind ||
           diagnose_report(diagnostics, place, "this is %s %s file, but a .%s must be %s %s file",
                           article(found), file_kind_info(found)->word, file_kind_info(kind)->extension,
                           article(kind), file_kind_info(kind)->word);
}

void *document_read(Arena *arena, const TextDocument *document, const Diagnostics *diagnostics) {
    Diagnostics scope = scope_for(document->kind, diagnostics);
    const RecordType *type = file_kind_info(document->kind)->type;
    void *record = arena_allocate(arena, 1, type->size);
    return record && record_read(arena, type, document->root, record, &scope) ? record : NULL;
}

/* Another kind of file under a source's extension is a wrong type, not a damaged source. */
static bool check_not_media(const char *path, Bytes bytes, const Diagnostics *diagnostics) {
    static const char *const signatures[][2] = {
        {"\x89PNG", "a PNG image"},
        {"\xff\xd8\xff", "a JPEG image"},
        {"GIF8", "a GIF image"},
        {"RIFF", "a WAV or other RIFF file"},
        {"OggS", "an Ogg file"},
        {"fLaC", "a FLAC file"},
        {"PK\x03\x04", "a zip archive"},
        {"\x7f"
         "ELF",
         "a program"},
        {"<?xml", "an XML file"},
        {"SQLite format", "a database"},
        {PACK_MAGIC, "a compiled pack"},
    };
    for (size_t index = 0; index < COUNT_OF(signatures); index++) {
        if (bytes_start_with(bytes, signatures[index][0])) {
            return diagnose_file(diagnostics, &rule_wrong_file_type, path,
                                 "this is %s, not a Troglodyte source file", signatures[index][1]);
        }
    }
    return true;
}

static bool starts_like_version0(Bytes bytes) {
    size_t flags = 0;
    while (flags < bytes.size && flags < VERSION0_FLAGS && bytes.data[flags] <= 1) {
        flags++;
    }
    return flags == VERSION0_FLAGS;
}

static TextDocument *parse_any_version(Arena *arena, const char *path, Bytes bytes, FileKind kind,
                                       int thread_count, const Diagnostics *diagnostics) {
    if (kind == FILE_OBJECT ? starts_like_version0(bytes) : legacy_is_version0(bytes)) {
        return check_kind(FILE_OBJECT, kind, &(Report){.path = path}, diagnostics)
                   ? legacy_read_version0(arena, path, bytes, diagnostics)
                   : NULL;
    }
    TextStyle style = {0};
    const SourceFile *source = check_not_media(path, bytes, diagnostics)
                                   ? source_decode(arena, path, bytes, &style, diagnostics)
                                   : NULL;
    if (!source) {
        return NULL;
    }
    FileKind found = kind;
    TextDocument *document = NULL;
    if (legacy_is_version1(source, &found)) {
        Report header = {.span = {source, 1, 1, 0}};
        document = check_kind(found, kind, &header, diagnostics)
                       ? legacy_read_version1(arena, source, document_load, diagnostics)
                       : NULL;
    } else {
        document = text_parse_recovering(arena, source, thread_count, diagnostics);
    }
    if (!document ||
        !check_kind(document->kind, kind, &(Report){.span = text_key_span(document->root)}, diagnostics)) {
        return NULL;
    }
    document->style = style;
    return document;
}

static TextDocument *parse_recovering(Arena *arena, const char *path, Bytes bytes, FileKind kind,
                                      int thread_count, const Diagnostics *diagnostics) {
    Diagnostics scope = scope_for(kind, diagnostics);
    TextDocument *document = parse_any_version(arena, path, bytes, kind, thread_count, &scope);
    if (!document || arena->failed) {
        return NULL;
    }
    document->was_read = true;
    document->hash_of_file = hash_bytes(bytes);
    return document;
}

/* The caller will not look at a damaged document's fields, so their faults are reported here. */
static TextDocument *refuse_if_damaged(TextDocument *document, const Diagnostics *diagnostics) {
    if (!document || !document->damaged) {
        return document;
    }
    if (!document->nesting_in_doubt) {
        document_read(document->arena, document, diagnostics);
    }
    return NULL;
}

static TextDocument *warn_if_older(TextDocument *document, const Diagnostics *diagnostics) {
    if (document && document->version < TROG_SOURCE_VERSION) {
        Report report = {.rule = &rule_older_version,
                         .span = text_key_span(document->root),
                         .hint = "`trogc upgrade` rewrites it, and keeps the original"};
        diagnose_report(diagnostics, &report, "this file is version %d, and was upgraded in memory",
                        document->version);
    }
    return document;
}

TextDocument *document_parse_recovering(Arena *arena, const char *path, Bytes bytes, FileKind kind,
                                        int thread_count, const Diagnostics *diagnostics) {
    return check_extension(path, kind, (Span){0}, diagnostics)
               ? warn_if_older(parse_recovering(arena, path, bytes, kind, thread_count, diagnostics),
                               diagnostics)
               : NULL;
}

TextDocument *document_parse(Arena *arena, const char *path, Bytes bytes, FileKind kind,
                             const Diagnostics *diagnostics) {
    return refuse_if_damaged(document_parse_recovering(arena, path, bytes, kind, 1, diagnostics),
                             diagnostics);
}

TextDocument *document_load_any_version(Arena *arena, const char *path, FileKind kind, Span named_at,
                                        const Diagnostics *diagnostics) {
    Diagnostics scope = scope_for(kind, diagnostics);
    if (kind == FILE_OBJECT && !os_exists(path)) {
        scope.code = CODE_A3;
    }
    Buffer contents = {0};
    TextDocument *document = NULL;
    if (check_extension(path, kind, named_at, &scope) &&
        source_read_bytes(path, TROG_MAX_TEXT_BYTES, named_at, &contents, &scope)) {
        document = parse_recovering(arena, path, buffer_bytes(&contents), kind, 1, diagnostics);
    }
    buffer_free(&contents);
    return refuse_if_damaged(document, diagnostics);
}

TextDocument *document_load(Arena *arena, const char *path, FileKind kind, Span named_at,
                            const Diagnostics *diagnostics) {
    return warn_if_older(document_load_any_version(arena, path, kind, named_at, diagnostics), diagnostics);
}
