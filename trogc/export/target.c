#include "trogc/export/target.h"

#include <assert.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/platform/process.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/rules/export.h"

static const Target *const targets[] = {&target_linux, &target_windows, &target_web};

/* From trogc's folder: in the zip for Windows, when installed, and in a checkout. */
static const char *const player_places[] = {"players", "../share/troglodyte/players", "../build/players"};

const Target *target_named(const char *name) {
    size_t index = 0;
    while (!string_equal(targets[index]->name, name ? name : os_name)) {
        index++;
        assert(index < COUNT_OF(targets));
    }
    return targets[index];
}

/* A player of another release might not play what this trogc builds. */
static bool holds_player(Arena *arena, const char *folder, const Target *target) {
    const char *program = path_join(arena, folder, target->program);
    const char *notices = path_join(arena, folder, "Licences/NOTICES.txt");
    Buffer text = {0};
    bool holds = program && notices && os_exists(program) &&
                 os_read_file(notices, TROG_MAX_TEXT_BYTES, &text) == 0 &&
                 bytes_start_with(buffer_bytes(&text), "Troglodyte " TROG_VERSION "\n");
    buffer_free(&text);
    return holds;
}

const char *target_find_player(Arena *arena, const Target *target, const Diagnostics *diagnostics) {
    const char *chosen = os_environment("TROG_PLAYERS");
    const char *own_folder = path_folder(arena, os_program_path(arena));
    for (size_t index = 0; index < COUNT_OF(player_places); index++) {
        const char *place = chosen ? chosen : path_join(arena, own_folder, player_places[index]);
        const char *folder = path_join(arena, place, target->name);
        if (holds_player(arena, folder, target)) {
            return folder;
        }
    }
    if (diagnostics && !arena->failed) {
        Report report = {.rule = &rule_no_ready_player,
                         .hint = arena_format(arena,
                                              "run './bootstrap players %s' in Troglodyte's sources, or set "
                                              "TROG_PLAYERS to a folder of players",
                                              target->name)};
        diagnose_report(diagnostics, &report,
                        "there is no ready-made player of version " TROG_VERSION " for %s", target->name);
    }
    return NULL;
}

bool target_player_command(Arena *arena, const Target *target, StringList *words,
                           const Diagnostics *diagnostics) {
    const char *folder = target_find_player(arena, target, diagnostics);
    if (!folder) {
        return false;
    }
    if (target != target_named(NULL)) {
        const char *runner = target->runner ? process_find_sibling(arena, target->runner) : NULL;
        if (!runner) {
            return diagnose(
                diagnostics, &rule_no_runner, (Span){0}, "the player for %s runs only on %s", target->name,
                target->runner ? arena_format(arena, "'%s' here, which is not on PATH", target->runner)
                               : "that system");
        }
        string_list_push(arena, words, runner);
    }
    return string_list_push(arena, words, path_join(arena, folder, target->program));
}

bool export_add_packs(Export *export) {
    Bundle *bundle = &export->bundle;
    bool added = true;
    for (size_t index = 0; added && index < export->packs.count; index++) {
        const char *pack = export->packs.items[index];
        added = bundle_add_copy(bundle, path_join(bundle->arena, "Bin", path_name(pack)), pack);
    }
    return added;
}
