/* The request to load a saved game, whose scenes may since have been renamed or moved to another level. */
#include "formats/rules/pack.h"
#include "hml/swap.h"

static const Manifest *manifest_of(const LevelPack *level) {
    return pack_manifest(level_pack_contents(level));
}

/* `level` is the one that the game was saved in, if that is still there. */
static void report_misfit(Hml *hml, const SavedGame *saved, const Manifest *level) {
    const char *scene = NULL;
    for (size_t index = 0; level && !scene && index < saved->scenes.count; index++) {
        const SavedScene *wanted = &saved->scenes.items[index];
        scene = saved_game_find_scene(saved, wanted, level) ? NULL : wanted->name;
    }
    Report report = {.rule = &rule_save_does_not_fit,
                     .path = pack_file_path(level_pack_contents(hml->level)),
                     .hint = "if it has been renamed, give it a `was` with that name"};
    diagnose_report(&hml->session.options.diagnostics, &report,
                    "the game was saved in the %s '%s', which it no longer has", scene ? "scene" : "level",
                    scene ? scene : saved->level);
}

/* Opens every level's pack, and passes over those that do not open. */
static LevelPack *search_levels(Hml *hml, const SavedGame *saved) {
    Arena arena = {.sink = hml->session.options.diagnostics.sink};
    Diagnostics quiet = {.sink = &(DiagnosticSink){0}, .code = CODE_D3};
    size_t count = hml_manifest(hml)->level_names.count;
    LevelPack **levels = arena_allocate(&arena, count, sizeof(LevelPack *));
    ManifestList manifests = {0};
    const Manifest *own = NULL;
    for (size_t index = 0; levels && index < count; index++) {
        levels[index] = level_open_sibling(hml->level, (int32_t)index + 1, &quiet);
        if (levels[index]) {
            LIST_ADD(&arena, &manifests, manifest_of(levels[index]));
            own =
                saved_game_is_of_level(saved, manifest_of(levels[index])) ? manifest_of(levels[index]) : own;
        }
    }
    const Manifest *found = !levels || arena.failed ? NULL : saved_game_find_level(saved, manifests);
    LevelPack *level = found ? level_pack_hold(levels[found->level_number - 1]) : NULL;
    if (!found && !arena.failed) {
        report_misfit(hml, saved, own);
    }
    for (size_t index = 0; levels && index < count; index++) {
        level_pack_release(levels[index]);
    }
    arena_free(&arena);
    return level;
}

/* Holds it. */
static LevelPack *find_level(Hml *hml, const SavedGame *saved) {
    int32_t number = level_number_of(hml->level, saved->level);
    if (number > 0) {
        LevelPack *level = level_open_sibling(hml->level, number, &hml->session.options.diagnostics);
        if (!level || saved_game_is_in_place(saved, manifest_of(level))) {
            return level;
        }
        level_pack_release(level);
    }
    return search_levels(hml, saved);
}

static bool copy_save(const SavedGame *saved, Swap *swap) {
    for (size_t index = 0; index < saved->scenes.count; index++) {
        const SavedScene *scene = &saved->scenes.items[index];
        swap_add_scene(swap, saved_game_find_scene(saved, scene, manifest_of(swap->level)), scene->state);
    }
    swap->saved_game =
        (Bytes){arena_copy(&swap->arena, saved->game.data, saved->game.size), saved->game.size};
    return !swap->arena.failed;
}

static bool check_depth(const Hml *hml, const SavedGame *saved) {
    return (saved->scenes.count > 0 && saved->scenes.count < TROG_MAX_STATE_DEPTH) ||
           diagnose_file(&hml->session.options.diagnostics, &rule_save_damaged, NULL,
                         "the saved game holds %zu scenes", saved->scenes.count);
}

bool hml_request_load(Hml *hml, const SavedGame *saved, GameRestorer *restore, void *context) {
    LevelPack *level = !hml->session.failed && check_depth(hml, saved) ? find_level(hml, saved) : NULL;
    if (!level) {
        hml->session.failed = true;
        return false;
    }
    Swap swap = swap_begin(hml, SWAP_LOAD, level);
    level_pack_release(level);
    swap.restore = restore;
    swap.restore_context = context;
    if (!copy_save(saved, &swap)) {
        hml->session.failed = true;
        swap_free(&swap);
    } else if (hml->stack.last_id == 0) {
        swap_carry_out(hml, &swap);
    } else {
        swap_request(hml, &swap);
    }
    return !hml->session.failed;
}
