/* From the PACK operand to the pack to start with. */
#include "runtime/player/find_pack.h"

#include <string.h>

#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "formats/rules/player.h"

#define FIRST_PACK_ENDING "_L1.TBF"

static bool is_first_pack(const char *name) {
    size_t length = strlen(name);
    size_t ending = strlen(FIRST_PACK_ENDING);
    return length > ending && name[0] != '.' &&
           string_equal_ignoring_case(name + length - ending, FIRST_PACK_ENDING);
}

/* A folder that cannot be listed has none. */
static void add_first_packs(Arena *arena, const char *folder, StringList *packs) {
    StringList names = {0};
    if (folder == NULL || os_list_folder(arena, folder, &names) != 0) {
        return;
    }
    for (size_t index = 0; index < names.count; index++) {
        if (is_first_pack(names.items[index])) {
            string_list_push(arena, packs, path_join(arena, folder, names.items[index]));
        }
    }
}

const char *find_pack(Arena *arena, const char *operand, const Diagnostics *diagnostics) {
    bool is_project = path_has_extension(operand, "TPF") && os_exists(operand);
    if (!is_project && !os_is_folder(operand)) {
        return operand;
    }
    const char *folder = is_project ? path_folder(arena, operand) : operand;
    StringList packs = {0};
    add_first_packs(arena, folder, &packs);
    if (packs.count == 0) {
        add_first_packs(arena, path_join(arena, folder, "Bin"), &packs);
    }
    if (arena->failed) {
        return NULL;
    }
    if (packs.count == 1) {
        return packs.items[0];
    }
    Report report = {.rule = &rule_no_pack, .path = operand};
    if (packs.count == 0) {
        report.hint = "'trogc build' makes the packs";
        diagnose_report(diagnostics, &report,
                        "there is no pack named like Game" FIRST_PACK_ENDING " here or in Bin");
    } else {
        report.hint = "name the pack to play";
        diagnose_report(diagnostics, &report, "there are several games here, such as '%s' and '%s'",
                        packs.items[0], packs.items[1]);
    }
    return NULL;
}

const char *find_exported_packs(Arena *arena) {
    const char *folder = path_join(arena, path_folder(arena, os_program_path(arena)), "Bin");
    StringList packs = {0};
    add_first_packs(arena, folder, &packs);
    return packs.count > 0 ? folder : NULL;
}

const char *find_project_name(Arena *arena, const char *pack_path) {
    const char *name = path_name(pack_path);
    const char *ending = strrchr(name, '_');
    if (ending == NULL || ending == name || name[0] == '.' || ending[1] != 'L' ||
        !path_has_extension(name, "TBF")) {
        return NULL;
    }
    return arena_substring(arena, name, (size_t)(ending - name));
}
