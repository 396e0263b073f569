#include "trogc/export/local_player.h"

#include <lua.h>

#include "base/embedded.h"
#include "base/path.h"
#include "base/platform/process.h"
#include "base/version.h"
#include "formats/rules/export.h"
#include "trogc/export/libraries.h"

/* Debian's notices refer to the full texts of the common licences, which it keeps here. */
#define COMMON_LICENCES "/usr/share/common-licenses"

static bool add_library(Bundle *bundle, const Library *library, StringMap *noticed, Buffer *index) {
    Arena *arena = bundle->arena;
    const char *name = path_join(arena, library->is_spare ? "lib/spare" : "lib", library->name);
    if (!bundle_add_copy(bundle, name, library->path)) {
        return false;
    }
    if (!library->notice) {
        buffer_format(index, "%-28s (no notice was found)\n", library->name);
        return true;
    }
    buffer_format(index, "%-28s %-28s %s.txt\n", library->name, library->version ? library->version : "",
                  library->package);
    return string_map_get(noticed, library->package) ||
           (string_map_put(arena, noticed, library->package, bundle) &&
            bundle_add_copy(bundle, arena_format(arena, "Licences/%s.txt", library->package),
                            library->notice));
}

/* These two are linked into the player. */
static bool add_linked_notice(Bundle *bundle, const char *name, const char *notice) {
    return !os_exists(notice) || bundle_add_copy(bundle, name, notice);
}

static bool add_libraries(Bundle *bundle, LibraryList libraries) {
    Buffer index = {0};
    buffer_append_text(
        &index,
        "The game's executable is Troglodyte's player, version " TROG_VERSION ": see troglodyte.txt.\n"
        "It holds " LUA_RELEASE " and the mathematics of musl: see lua.txt and musl.txt.\n"
        "The libraries in lib/ are unchanged copies of system packages, and may be replaced.\n\n");
    StringMap noticed = {0};
    bool added = true;
    for (size_t place = 0; added && place < libraries.count; place++) {
        added = add_library(bundle, &libraries.items[place], &noticed, &index);
    }
    return bundle_add_buffer(bundle, "Licences/README.txt", &index, false) && added &&
           bundle_add(bundle, (BundleFile){"Licences/troglodyte.txt", .bytes = embedded_licence[0].bytes}) &&
           add_linked_notice(bundle, "Licences/lua.txt", "/usr/share/doc/liblua5.4-dev/copyright") &&
           add_linked_notice(bundle, "Licences/musl.txt", "/usr/share/doc/musl-dev/copyright") &&
           (!os_is_folder(COMMON_LICENCES) ||
            bundle_add_folder(bundle, "Licences/common-licenses", COMMON_LICENCES));
}

const char *local_player_add_libraries(Bundle *bundle) {
    Arena *arena = bundle->arena;
    const char *player = process_find_sibling(arena, "trogplay");
    if (!player) {
        diagnose(bundle->diagnostics, &rule_player_incomplete, (Span){0},
                 "there is no trogplay beside trogc or on PATH");
        return NULL;
    }
    LibraryList libraries = {0};
    bool added = libraries_find(arena, player, &libraries, bundle->diagnostics) &&
                 libraries_find_notices(arena, libraries, bundle->diagnostics) &&
                 add_libraries(bundle, libraries);
    return added ? path_folder(arena, player) : NULL;
}
