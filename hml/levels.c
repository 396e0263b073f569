/* Finding the packs of a game's other levels. */

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "base/strings.h"
#include "formats/pack/writer.h"
#include "formats/rules/pack.h"
#include "hml/cache.h"

int32_t level_number_of(const LevelPack *known, const char *name) {
    StringList names = pack_manifest(level_pack_contents(known))->level_names;
    for (size_t index = 0; index < names.count; index++) {
        if (string_equal(names.items[index], name)) {
            return (int32_t)index + 1;
        }
    }
    return 0;
}

/* Packs that were all renamed alike, as from Quest_L1.TBF to demo_l1.tbf, still find each other. */
static const char *renamed_path(Arena *arena, const Pack *known, int32_t number) {
    const char *path = pack_file_path(known);
    const char *ending = strrchr(path_name(path), '_');
    const char *usual = arena_format(arena, "_L%" PRId32 ".TBF", pack_manifest(known)->level_number);
    if (!ending || !usual || !string_equal_ignoring_case(ending, usual)) {
        return NULL;
    }
    return arena_format(arena, "%.*s%" PRId32 "%s", (int)(ending - path) + 2, path, number,
                        strrchr(ending, '.'));
}

static const char *sibling_path(Arena *arena, const Pack *known, int32_t number) {
    const char *renamed = renamed_path(arena, known, number);
    if (renamed && pack_exists(pack_source(known), renamed)) {
        return renamed;
    }
    const char *path = pack_path(arena, path_folder(arena, pack_file_path(known)),
                                 pack_manifest(known)->project->name, number);
    return arena->failed ? NULL : path;
}

static bool check_belongs(const Pack *pack, const Manifest *known, int32_t number,
                          const Diagnostics *diagnostics) {
    const Manifest *manifest = pack_manifest(pack);
    const char *name = known->level_names.items[number - 1];
    if (string_equal(manifest->project->name, known->project->name) && manifest->level_number == number &&
        string_equal(pack_level_name(pack), name)) {
        return true;
    }
    Report report = {
        .rule = &rule_foreign_pack, .path = pack_file_path(pack), .hint = "build all levels again"};
    return diagnose_report(diagnostics, &report,
                           "this pack holds level %" PRId32 " ('%s') of '%s', not level %" PRId32
                           " ('%s') of '%s'",
                           manifest->level_number, pack_level_name(pack), manifest->project->name, number,
                           name, known->project->name);
}

static Pack *open_checked(const char *path, const Pack *sibling, int32_t number,
                          const Diagnostics *diagnostics) {
    const Manifest *known = pack_manifest(sibling);
    if (!pack_exists(pack_source(sibling), path)) {
        Report report = {.rule = &rule_missing_level_pack,
                         .path = path,
                         .hint = "keep all of a game's packs in one folder"};
        diagnose_report(diagnostics, &report, "the pack of level '%s' is missing",
                        known->level_names.items[number - 1]);
        return NULL;
    }
    Pack *pack = pack_open_from(pack_source(sibling), path, diagnostics);
    if (pack && !check_belongs(pack, known, number, diagnostics)) {
        pack_close(pack);
        return NULL;
    }
    return pack;
}

LevelPack *level_open_sibling(LevelPack *known, int32_t number, const Diagnostics *diagnostics) {
    const Manifest *manifest = pack_manifest(level_pack_contents(known));
    assert(number >= 1 && (size_t)number <= manifest->level_names.count);
    if (number == manifest->level_number) {
        return level_pack_hold(known);
    }
    Cache *cache = level_pack_cache(known);
    LevelPack *level = cache_find_pack(cache, number, manifest->level_names.items[number - 1]);
    if (level) {
        return level;
    }
    Arena arena = {.sink = diagnostics->sink};
    const char *path = sibling_path(&arena, level_pack_contents(known), number);
    Pack *pack = path ? open_checked(path, level_pack_contents(known), number, diagnostics) : NULL;
    arena_free(&arena);
    return pack ? cache_add_pack(cache, pack, diagnostics) : NULL;
}
