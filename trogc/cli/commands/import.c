/* trogc import: a Tiled or LDtk map, with its art, as scenes of a project. */
#include "trogc/import/import.h"
#include "base/path.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "trogc/cli/command.h"

static const Option options[] = {
    {.name = "into",
     .values = "DIR",
     .help = "The project's folder; a project is made if it has none.",
     .required = true},
    {.name = "orientation",
     .values = "top_down|platform",
     .help = "How an orthogonal map is played; platform adds gravity. The default is top_down."},
    {.name = "name",
     .values = "NAME",
     .help = "The scene's name, in place of the map's. With several scenes, it goes before each name."},
    {0},
};

static bool may_overwrite(Invocation *invocation, const Output *output) {
    bool allowed = true;
    for (size_t index = 0; index < output->files.count && !invocation->reporter->aborted; index++) {
        const OutputFile *file = output->files.items[index];
        allowed =
            (file->is_edit || reporter_may_overwrite(invocation->reporter,
                                                     importer_shown_path(output->importer, file->path))) &&
            allowed;
    }
    return allowed;
}

static void say_what_next(const Invocation *invocation, const char *folder, const ImportSummary *summary) {
    if (summary->scene_count == 1) {
        command_say(invocation, "Imported the scene '%s' into %s. To play it:", summary->scene_name, folder);
    } else {
        command_say(invocation, "Imported %zu scenes into %s. To play the first:", summary->scene_count,
                    folder);
    }
    command_say_how_to_play(invocation, folder, summary->project_name, summary->level_number,
                            summary->scene_id);
}

static ExitStatus run(Invocation *invocation) {
    const Arguments *arguments = &invocation->arguments;
    const char *name = arguments_text(arguments, "name");
    if (arguments_text(arguments, "into")[0] == '\0' || string_equal(name, "")) {
        return command_wrong_usage(invocation, "--into and --name cannot be empty");
    }
    Diagnostics diagnostics = invocation->diagnostics;
    diagnostics.code = CODE_B1;
    Importer importer;
    importer_begin(&importer, invocation->arena, false, &diagnostics);
    const char *folder = path_normalize(invocation->arena, arguments_text(arguments, "into"));
    Output output = {.importer = &importer,
                     .folder = folder != NULL ? os_absolute_path(invocation->arena, folder) : NULL};
    if (output.folder == NULL) {
        return command_result(invocation, importer_error(&importer, &rule_import_invalid, (Span){0}, NULL,
                                                         "cannot tell where the project's folder is"));
    }
    ImportOptions wanted = {.map_path = command_operand(invocation, 0),
                            .scene_name = name,
                            .is_platform =
                                string_equal(arguments_text(arguments, "orientation"), "platform")};
    ImportSummary summary = {0};
    bool imported = import_prepare(&output, &wanted, &summary) && !reporter_failed(invocation->reporter) &&
                    may_overwrite(invocation, &output) && output_commit(&output);
    if (imported) {
        say_what_next(invocation, folder, &summary);
    }
    return command_result(invocation, imported);
}

const Command command_import = {
    .name = "import",
    .operands = "MAP",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "make scenes from a Tiled or LDtk file",
    .description =
        "Turns a Tiled map or world, or an LDtk project, into scenes, object files and copies of its art. "
        "What cannot be carried over is named in a warning. If anything fails, nothing is written. To go "
        "on editing the map in its own editor, name it in a scene with `map` instead.",
    .options = options,
    .creates_files = true,
    .run = run,
};
