/* trogc export: a folder that runs on a machine without Troglodyte or its libraries. */
#include "formats/rules/export.h"
#include "base/embedded.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/platform/process.h"
#include "trogc/cli/run_compiler.h"
#include "trogc/export/libraries.h"
#include "trogc/project/locate.h"

/* Debian's notices refer to the full texts of the common licences, which it keeps here. */
#define COMMON_LICENCES "/usr/share/common-licenses"

enum {
    PROGRAM_PERMISSIONS = 0755,
    DATA_PERMISSIONS = 0644
};

typedef struct {
    Arena *arena;
    const Diagnostics *diagnostics;
    const char *folder;
    const char *player;
    LibraryList libraries;
} Export;

static const Option options[] = {
    {"output", 'o', "DIR", "The folder to write.", .required = true},
    {"release", .help = "Compress harder, and require written Scene_IDs."},
    {0},
};

static bool write_file(const Export *export, const char *name, Bytes bytes, uint32_t permissions) {
    const char *path = path_join(export->arena, export->folder, name);
    FileWriter writer = {0};
    bool written = path && file_writer_open(&writer, path, export->diagnostics);
    writer.permissions = permissions;
    written = written && file_writer_write(&writer, bytes, export->diagnostics) &&
              file_writer_commit(&writer, export->diagnostics);
    file_writer_close(&writer);
    return written;
}

static bool copy_file(const Export *export, const char *from, const char *name, uint32_t permissions) {
    Buffer contents = {0};
    int error = os_read_file(from, TROG_MAX_MEDIA_BYTES, &contents);
    bool copied = error ? diagnose_system(export->diagnostics, "read", from, error)
                        : write_file(export, name, buffer_bytes(&contents), permissions);
    buffer_free(&contents);
    return copied;
}

static bool copy_library(const Export *export, const Library *library, Buffer *index) {
    Arena *arena = export->arena;
    if (!copy_file(export, library->path, path_join(arena, "lib", library->name), DATA_PERMISSIONS)) {
        return false;
    }
    if (!library->notice) {
        buffer_format(index, "%-28s (no notice was found)\n", library->name);
        return true;
    }
    buffer_format(index, "%-28s %s.txt\n", library->name, library->package);
    return copy_file(export, library->notice, arena_format(arena, "Licences/%s.txt", library->package),
                     DATA_PERMISSIONS);
}

static bool copy_common_licences(const Export *export) {
    Arena *arena = export->arena;
    StringList names = {0};
    int error = os_is_folder(COMMON_LICENCES) ? os_list_folder(arena, COMMON_LICENCES, &names) : 0;
    bool copied = !error || diagnose_system(export->diagnostics, "read", COMMON_LICENCES, error);
    for (size_t index = 0; copied && index < names.count; index++) {
        const char *from = path_join(arena, COMMON_LICENCES, names.items[index]);
        copied =
            from && copy_file(export, from, path_join(arena, "Licences/common-licenses", names.items[index]),
                              DATA_PERMISSIONS);
    }
    return copied;
}

static bool copy_libraries(const Export *export) {
    Buffer index = {0};
    buffer_append_text(
        &index, "The game's executable is Troglodyte's player: see troglodyte.txt.\n"
                "The libraries in lib/ are unchanged copies of system packages, and may be replaced.\n\n");
    bool copied = true;
    for (size_t place = 0; copied && place < export->libraries.count; place++) {
        copied = copy_library(export, &export->libraries.items[place], &index);
    }
    copied = copied && buffer_check(&index, export->diagnostics) &&
             write_file(export, "Licences/README.txt", buffer_bytes(&index), DATA_PERMISSIONS) &&
             write_file(export, "Licences/troglodyte.txt", embedded_licence[0].bytes, DATA_PERMISSIONS) &&
             copy_common_licences(export);
    buffer_free(&index);
    return copied;
}

static bool find_player(Export *export) {
    export->player = process_find_sibling(export->arena, "trogplay");
    if (!export->player) {
        return diagnose(export->diagnostics, &rule_player_incomplete, (Span){0},
                        "there is no trogplay beside trogc or on PATH");
    }
    return libraries_find(export->arena, export->player, &export->libraries, export->diagnostics) &&
           libraries_find_notices(export->arena, export->libraries, export->diagnostics);
}

static bool may_write_into(Invocation *invocation, const char *folder) {
    StringList names = {0};
    bool is_empty = os_list_folder(invocation->arena, folder, &names) == 0 && names.count == 0;
    return is_empty || reporter_may_overwrite(invocation->reporter, folder);
}

static ExitStatus run(Invocation *invocation) {
    Export export = {.arena = invocation->arena,
                     .diagnostics = &invocation->diagnostics,
                     .folder = arguments_text(&invocation->arguments, "output")};
    CompileOptions settings = {
        .path = locate_project(export.arena, command_operand(invocation, 0), export.diagnostics),
        .write_packs = true,
        .pack_folder = path_join(export.arena, export.folder, "Bin"),
        .release = arguments_has(&invocation->arguments, "release"),
    };
    if (!settings.path || !settings.pack_folder || !find_player(&export) ||
        reporter_failed(invocation->reporter) || !may_write_into(invocation, export.folder)) {
        return command_result(invocation, false);
    }
    CompileResult result;
    /* The executable comes last, so a folder that has one is complete. */
    bool exported = run_compiler(invocation, settings, &result) && copy_libraries(&export) &&
                    copy_file(&export, export.player, result.project_name, PROGRAM_PERMISSIONS);
    if (exported) {
        say_build_summary(invocation, &result);
        command_say(invocation, "Exported the game with %zu libraries. To play it, run %s/%s",
                    export.libraries.count, export.folder, result.project_name);
    }
    compile_result_free(&result);
    return command_result(invocation, exported);
}

const Command command_export = {
    .name = "export",
    .operands = "[PROJECT]",
    .most_operands = 1,
    .summary = "write a folder that runs the game as it is",
    .description =
        "Builds the project into a folder for players: an executable named after the game, the packs, and "
        "the libraries that it needs with their licence notices.",
    .options = options,
    .creates_files = true,
    .run = run,
};
