#include "trogc/export/libraries.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/platform/process.h"
#include "base/strings.h"
#include "formats/rules/export.h"

/* The player opens this only when it needs a window, so the loader would not list it unasked. */
#define WINDOW_LIBRARY "libSDL2-2.0.so.0"

/* The C library's parts, and the display's, which Debian's Theora brings in through Cairo. */
static const char *const host_libraries[] = {"libc.so.",       "libm.so.",  "libmvec.so.",   "libdl.so.",
                                             "libpthread.so.", "librt.so.", "libresolv.so.", "libutil.so.",
                                             "ld-linux",       "libX",      "libxcb"};

static bool is_left_to_host(const char *name) {
    for (size_t index = 0; index < COUNT_OF(host_libraries); index++) {
        if (string_starts_with(path_name(name), host_libraries[index])) {
            return true;
        }
    }
    return false;
}

/* Gives the program's output as lines. Returns 0 or an errno value. */
static int run_for_lines(Arena *arena, const char *const *arguments, const char *const *variables,
                         StringList *lines) {
    ProcessOptions options = {arguments, variables, .capture_output = true, .capture_errors = true};
    Buffer output = {0};
    int status = 0;
    int error = process_run(&options, &output, &status);
    for (const char *line = buffer_text(&output); *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        string_list_push(arena, lines, arena_substring(arena, line, length));
        line += length;
    }
    buffer_free(&output);
    return arena->failed ? ENOMEM : error;
}

static bool report_missing(const char *name, const Diagnostics *diagnostics) {
    return diagnose(diagnostics, &rule_player_incomplete, (Span){0},
                    "the player needs %s, which is not installed", name);
}

/* The line is "\tNAME => PATH (ADDRESS)". */
static bool add_library(Arena *arena, const char *line, LibraryList *libraries,
                        const Diagnostics *diagnostics) {
    const char *arrow = strstr(line, " => ");
    if (!arrow) {
        return !strstr(line, WINDOW_LIBRARY) || report_missing(WINDOW_LIBRARY, diagnostics);
    }
    line += strspn(line, " \t");
    const char *name = arena_substring(arena, line, (size_t)(arrow - line));
    if (!name || is_left_to_host(name)) {
        return name != NULL;
    }
    const char *path = arrow + strlen(" => ");
    const char *address = strstr(path, " (0x");
    path = address ? os_real_path(arena, arena_substring(arena, path, (size_t)(address - path))) : NULL;
    if (!path) {
        return report_missing(name, diagnostics);
    }
    return LIST_ADD(arena, libraries, (Library){.name = name, .path = path});
}

static bool ask_loader(Arena *arena, const char *player, const char *preloaded, LibraryList *libraries,
                       const Diagnostics *diagnostics) {
    const char *variables[] = {"LD_TRACE_LOADED_OBJECTS=1", preloaded, NULL};
    StringList lines = {0};
    int error = run_for_lines(arena, (const char *[]){player, "--version", NULL}, variables, &lines);
    if (error) {
        return diagnose_system(diagnostics, "run", player, error);
    }
    for (size_t index = 0; index < lines.count; index++) {
        if (!add_library(arena, lines.items[index], libraries, diagnostics)) {
            return false;
        }
    }
    return libraries->count > 0 ||
           report_missing("a loader that lists its libraries, as glibc's does", diagnostics);
}

/* All else that SDL needs belongs to a display or a sound system, and must match the host's. */
bool libraries_find(Arena *arena, const char *player, LibraryList *libraries,
                    const Diagnostics *diagnostics) {
    LibraryList with_window = {0};
    if (!ask_loader(arena, player, "LD_PRELOAD=", libraries, diagnostics) ||
        !ask_loader(arena, player, "LD_PRELOAD=" WINDOW_LIBRARY, &with_window, diagnostics)) {
        return false;
    }
    for (size_t index = 0; index < with_window.count; index++) {
        Library library = with_window.items[index];
        library.is_spare = string_equal(library.name, WINDOW_LIBRARY);
        if (library.is_spare || string_starts_with(library.name, "libsamplerate.")) {
            LIST_ADD(arena, libraries, library);
        }
    }
    return !arena->failed;
}

/* The line is "PACKAGE[:ARCHITECTURE]: PATH". */
static void match_package(Arena *arena, const char *line, Library *library) {
    if (library->notice || string_starts_with(line, "dpkg-query:") || !strstr(line, ": /") ||
        strcmp(path_name(line), path_name(library->path)) != 0) {
        return;
    }
    library->package = arena_substring(arena, line, strcspn(line, ":,"));
    const char *notice =
        library->package ? arena_format(arena, "/usr/share/doc/%s/copyright", library->package) : NULL;
    library->notice = notice && os_exists(notice) ? notice : NULL;
}

/* A package may list a file under /lib while it really lies under /usr/lib, so both are asked for. */
static bool ask_package_manager(Arena *arena, LibraryList libraries, StringList *lines) {
    StringList arguments = {0};
    string_list_push(arena, &arguments, "dpkg-query");
    string_list_push(arena, &arguments, "--search");
    for (size_t index = 0; index < libraries.count; index++) {
        const char *path = libraries.items[index].path;
        string_list_push(arena, &arguments, path);
        if (string_starts_with(path, "/usr/")) {
            string_list_push(arena, &arguments, path + strlen("/usr"));
        }
    }
    if (LIST_PUSH(arena, &arguments) && !arena->failed) {
        /* Without dpkg there are no lines, and each library gets its warning. */
        run_for_lines(arena, arguments.items, NULL, lines);
    }
    return !arena->failed;
}

/* Each line is "PACKAGE<tab>VERSION". */
static void find_versions(Arena *arena, LibraryList libraries) {
    StringList lines = {0};
    run_for_lines(arena,
                  (const char *[]){"dpkg-query", "--show", "--showformat=${Package}\t${Version}\n", "lib*",
                                   "zlib*", NULL},
                  NULL, &lines);
    for (size_t index = 0; index < libraries.count; index++) {
        Library *library = &libraries.items[index];
        const char *start = library->package ? arena_format(arena, "%s\t", library->package) : NULL;
        for (size_t line = 0; start && line < lines.count; line++) {
            if (string_starts_with(lines.items[line], start) && lines.items[line][strlen(start)]) {
                library->version = lines.items[line] + strlen(start);
            }
        }
    }
}

bool libraries_find_notices(Arena *arena, LibraryList libraries, const Diagnostics *diagnostics) {
    StringList lines = {0};
    if (!ask_package_manager(arena, libraries, &lines)) {
        return false;
    }
    for (size_t index = 0; index < libraries.count; index++) {
        Library *library = &libraries.items[index];
        for (size_t line = 0; line < lines.count; line++) {
            match_package(arena, lines.items[line], library);
        }
        if (!library->notice) {
            Report report = {.rule = &rule_no_licence_notice,
                             .hint = "add it to the Licences folder before you distribute the game"};
            diagnose_report(diagnostics, &report, "found no licence notice for %s", library->name);
        }
    }
    find_versions(arena, libraries);
    return !arena->failed;
}
