/* Each shipped scene is looked for as a game saved in it would look for it, and is then compared with what is
 * found. Packs are compared, and not sources, so that linked maps and generated types count as they play. */
#include "formats/rules/compat.h"
#include "base/path.h"
#include "base/strings.h"
#include "trogc/compat/comparison.h"

void report_loss(Comparison *comparison, Loss loss, const char *message) {
    Arena *arena = comparison->arena;
    Buffer line = {0};
    buffer_format(&line, "%s ", loss.rule->slug);
    escape_for_terminal(&line, loss.subject ? loss.subject : "");
    const char *key =
        buffer_check(&line, comparison->diagnostics) ? arena_string(arena, buffer_text(&line)) : NULL;
    buffer_free(&line);
    if (!key || arena->failed || string_map_get(&comparison->seen, key)) {
        return;
    }
    string_map_put(arena, &comparison->seen, key, comparison);
    string_list_push(arena, comparison->losses, key);
    if (!comparison->options->accepts_all && !string_map_get(&comparison->options->accepted, key)) {
        Report report = {.rule = loss.rule, .span = loss.span, .hint = loss.remedy};
        diagnose_report(comparison->diagnostics, &report, "%s", message);
    }
}

const Object *build_object(Comparison *comparison, Build *build, const char *file) {
    PackedObject *packed = string_map_get(&build->objects, file);
    const PackEntry *entry = packed ? NULL : pack_find(build->pack, ENTRY_OBJECT, file);
    if (entry) {
        packed = arena_allocate(comparison->arena, 1, sizeof *packed);
        if (!packed ||
            !pack_load_object(build->pack, entry, comparison->arena, packed, comparison->diagnostics)) {
            comparison->failed = true;
            return NULL;
        }
        string_map_put(comparison->arena, &build->objects, entry->name, packed);
    }
    return packed ? &packed->object : NULL;
}

bool is_still_named(const Comparison *comparison, const char *word) {
    for (size_t index = 0; index < comparison->manifests.count; index++) {
        if (string_map_get(&comparison->levels[index].words, word)) {
            return true;
        }
    }
    return false;
}

static bool open_build(Comparison *comparison, const char *path, Build *build) {
    *build = (Build){.pack = pack_open(path, comparison->diagnostics)};
    if (build->pack) {
        summarise_scripts(comparison, build);
    }
    comparison->failed |= !build->pack;
    return !comparison->failed;
}

static const char *add_was(Comparison *comparison, const char *name) {
    return arena_format(comparison->arena, "add the line: was = \"%s\"", name);
}

static void compare_project(Comparison *comparison, const Build *old) {
    Arena *arena = comparison->arena;
    const Project *shipped = pack_manifest(old->pack)->project;
    const Project *project = comparison->manifests.items[0]->project;
    if (!string_equal(project->name, shipped->name) && !string_list_has(project->was, shipped->name)) {
        report_loss(comparison,
                    (Loss){&rule_lost_saves, shipped->name, line_in_project(comparison, "name"),
                           add_was(comparison, shipped->name)},
                    arena_format(arena, "players' saves are in the folder of '%s', where '%s' would not look",
                                 shipped->name, project->name));
    }
    compare_vars(
        comparison, old,
        (VarOwner){"game.vars", shipped->vars, project->vars, path_name(comparison->options->project_path)});
}

/* The level that the old one has become, or may have. */
static const Manifest *likely_level(const Comparison *comparison, const SavedGame *saved,
                                    const Manifest *old) {
    const Manifest *unknown = NULL;
    for (size_t index = 0; index < comparison->manifests.count; index++) {
        const Manifest *level = comparison->manifests.items[index];
        if (saved_game_is_of_level(saved, level)) {
            return level;
        }
        if (!string_list_has(old->level_names, manifest_level_name(level)) && level->was.count == 0 &&
            (!unknown || level->level_number == old->level_number)) {
            unknown = level;
        }
    }
    return unknown;
}

/* A scene of the level that no shipped one has become. */
static const ManifestScene *likely_scene(const SavedGame *saved, const Manifest *old, const Manifest *level) {
    for (size_t index = 0; index < level->scenes.count; index++) {
        const ManifestScene *candidate = &level->scenes.items[index];
        bool is_taken = false;
        for (size_t other = 0; !is_taken && other < old->scenes.count; other++) {
            const ManifestScene *listing = &old->scenes.items[other];
            SavedScene scene = {listing->name, .file = listing->file, .id = listing->id};
            is_taken = saved_game_find_scene(saved, &scene, level) == candidate;
        }
        if (!is_taken) {
            return candidate;
        }
    }
    return NULL;
}

static void report_lost_scene(Comparison *comparison, const SavedGame *saved, const Manifest *old) {
    Arena *arena = comparison->arena;
    const SavedScene *scene = saved->scenes.items;
    const Manifest *level = likely_level(comparison, saved, old);
    const ManifestScene *heir = level ? likely_scene(saved, old, level) : NULL;
    Loss loss = {&rule_lost_scene, arena_format(arena, "%s: %s", saved->level, scene->name),
                 level ? line_in_level(comparison, level, "scene") : line_in_project(comparison, "level"),
                 arena_format(arena, "keep '%s', or give the scene that replaces it the line: was = \"%s\"",
                              scene->file, scene->name)};
    if (heir) {
        loss.span = line_of_key(comparison, heir->file, "name", NULL);
        loss.remedy = arena_format(arena, "if this is that scene, add the line: was = \"%s\"", scene->name);
    }
    report_loss(comparison, loss,
                arena_format(arena, "games saved in the scene '%s' of level '%s' would not load", scene->name,
                             saved->level));
}

/* A pack does not tell which player it was shipped with, and players keep their oldest saves. */
static void check_first_format(Comparison *comparison, const SavedGame *saved, const Manifest *level,
                               const ManifestScene *found) {
    SavedScene scene = {.name = saved->scenes.items[0].name};
    SavedGame by_name = {.level = saved->level, .scenes = {&scene, 1}};
    if (saved_game_find_level(&by_name, comparison->manifests) == level &&
        saved_game_find_scene(&by_name, &scene, level) == found) {
        return;
    }
    bool is_renamed = saved_game_find_scene(&by_name, &scene, level) != found;
    bool blames_scene = is_renamed || string_list_has(level->level_names, saved->level);
    const char *name = blames_scene ? scene.name : saved->level;
    bool is_taken = is_renamed && saved_game_find_scene(&by_name, &scene, level);
    Loss loss = {&rule_maybe_lost, arena_format(comparison->arena, "%s: %s", saved->level, name),
                 blames_scene ? line_of_key(comparison, found->file, "name", NULL)
                              : line_in_level(comparison, level, "name"),
                 is_taken ? "give its old name to no other scene" : add_was(comparison, name)};
    report_loss(comparison, loss,
                arena_format(comparison->arena, "saves of format 1 know this %s only as '%s' of level '%s'",
                             blames_scene ? "scene" : "scene's level", scene.name, saved->level));
}

static bool load_side(Comparison *comparison, Arena *arena, SceneSide *side) {
    const PackEntry *entry = pack_find(side->build->pack, ENTRY_SCENE, side->file);
    PackedScene *packed = arena_allocate(arena, 1, sizeof *packed);
    comparison->failed |= !entry || !packed ||
                          !pack_load_scene(side->build->pack, entry, arena, packed, comparison->diagnostics);
    side->scene = packed ? &packed->scene : NULL;
    return !comparison->failed;
}

static void follow_scene(Comparison *comparison, Build *old, const ManifestScene *listing) {
    const Manifest *manifest = pack_manifest(old->pack);
    SavedScene scene = {.name = listing->name};
    SavedGame saved = {.scenes = {&scene, 1}};
    if (!saved_game_note_place(comparison->arena, &saved, manifest)) {
        return;
    }
    const Manifest *level = saved_game_find_level(&saved, comparison->manifests);
    if (!level) {
        report_lost_scene(comparison, &saved, manifest);
        return;
    }
    const ManifestScene *found = saved_game_find_scene(&saved, &scene, level);
    check_first_format(comparison, &saved, level, found);
    Arena arena = {.sink = comparison->diagnostics->sink};
    SceneSide shipped = {old, .file = listing->file};
    SceneSide current = {&comparison->levels[level->level_number - 1], .file = found->file};
    if (load_side(comparison, &arena, &shipped) && load_side(comparison, &arena, &current)) {
        compare_scene(comparison, shipped, current);
        compare_tiles(comparison, shipped, current);
    }
    arena_free(&arena);
}

static bool is_found(Comparison *comparison, const Manifest *old, SavedScene *scenes, size_t count) {
    SavedGame saved = {.scenes = {scenes, count}};
    return saved_game_note_place(comparison->arena, &saved, old) &&
           saved_game_find_level(&saved, comparison->manifests);
}

/* A game that was saved in a pushed scene needs the one beneath in the same level. */
static void follow_pushes(Comparison *comparison, const Build *old, const ManifestScene *listing) {
    Arena *arena = comparison->arena;
    const Manifest *manifest = pack_manifest(old->pack);
    for (size_t index = 0; index < listing->leads_to.count; index++) {
        const char *pushed = listing->leads_to.items[index];
        SavedScene stack[] = {{.name = listing->name}, {.name = pushed}};
        if (string_map_get(&old->pushed, pushed) && !is_found(comparison, manifest, stack, 2) &&
            is_found(comparison, manifest, stack, 1) && is_found(comparison, manifest, stack + 1, 1)) {
            const char *level = manifest_level_name(manifest);
            const Manifest *heir = likely_level(comparison, &(SavedGame){.level = level}, manifest);
            report_loss(
                comparison,
                (Loss){&rule_lost_scene, arena_format(arena, "%s: %s over %s", level, pushed, listing->name),
                       heir ? line_in_level(comparison, heir, "scene") : line_in_project(comparison, "level"),
                       "list both scenes in one level"},
                arena_format(arena, "games saved with '%s' pushed over '%s' would not load", pushed,
                             listing->name));
        }
    }
}

static void compare_pack(Comparison *comparison, const char *path) {
    Build old;
    if (open_build(comparison, path, &old)) {
        compare_project(comparison, &old);
        const Manifest *manifest = pack_manifest(old.pack);
        for (size_t index = 0; index < manifest->scenes.count && !comparison->failed; index++) {
            follow_scene(comparison, &old, &manifest->scenes.items[index]);
            follow_pushes(comparison, &old, &manifest->scenes.items[index]);
        }
        compare_scripts(comparison, &old);
    }
    pack_close(old.pack);
}

bool compat_check(Arena *arena, const CompatOptions *options, StringList *losses,
                  const Diagnostics *diagnostics) {
    DiagnosticSink silence = {0};
    Comparison comparison = {arena, options, diagnostics, {.sink = &silence}, .losses = losses};
    size_t count = options->new_packs.count;
    comparison.levels = arena_allocate(arena, count, sizeof(Build));
    if (!comparison.levels) {
        return false;
    }
    for (size_t index = 0; index < count && !comparison.failed; index++) {
        if (open_build(&comparison, options->new_packs.items[index], &comparison.levels[index])) {
            LIST_ADD(arena, &comparison.manifests, pack_manifest(comparison.levels[index].pack));
        }
    }
    for (size_t index = 0; index < options->shipped_packs.count && !comparison.failed && !arena->failed;
         index++) {
        compare_pack(&comparison, options->shipped_packs.items[index]);
    }
    for (size_t index = 0; index < count; index++) {
        pack_close(comparison.levels[index].pack);
    }
    return !comparison.failed && !arena->failed;
}
