/* The chain of upgrades. A new version of the format adds one function to it. */
#include "base/memory.h"
#include "base/version.h"
#include "formats/document/legacy/steps.h"

/* Step N turns version N into version N + 1. */
static bool (*const steps[])(OldFile *file) = {upgrade_from_version0, upgrade_from_version1};

_Static_assert(COUNT_OF(steps) == TROG_SOURCE_VERSION, "each older version needs its step");

static TextDocument *upgrade(OldFile *file) {
    bool is_sound = old_file_find_folders(file);
    for (int version = file->first_version; is_sound && version < TROG_SOURCE_VERSION; version++) {
        is_sound = steps[version](file) && !file->arena->failed;
    }
    if (!is_sound) {
        return NULL;
    }
    file->document->source = file->source;
    file->document->version = file->first_version;
    return file->document;
}

TextDocument *legacy_read_version0(Arena *arena, const char *path, Bytes bytes,
                                   const Diagnostics *diagnostics) {
    SourceFile *source = arena_allocate(arena, 1, sizeof *source);
    if (!source) {
        return NULL;
    }
    source->path = arena_string(arena, path);
    OldFile file = {
        .arena = arena, .diagnostics = diagnostics, .source = source, .kind = FILE_OBJECT, .bytes = bytes};
    return source->path ? upgrade(&file) : NULL;
}

TextDocument *legacy_read_version1(Arena *arena, const SourceFile *source, DocumentLoader *load,
                                   const Diagnostics *diagnostics) {
    OldFile file = {
        .arena = arena, .diagnostics = diagnostics, .source = source, .load = load, .first_version = 1};
    return legacy_is_version1(source, &file.kind) && flat_parse(&file) ? upgrade(&file) : NULL;
}
