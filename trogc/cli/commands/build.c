/* trogc build: compiles a project into one pack for each level. */
#include "trogc/cli/live_play.h"
#include "trogc/cli/run_compiler.h"
#include "trogc/project/locate.h"

static const Option options[] = {
    {"output", 'o', "DIR", .help = "Write the packs to DIR/<Name>/Bin, not the project's Bin."},
    {"jobs", 'j', "N", "Use N threads. The default is one for each core.", .minimum = 1, .maximum = 1024},
    {"level", 0, "N", "Build only the Nth level.", .minimum = 1, .maximum = 1000000},
    {"release", .help = "Compress harder, and require written Scene_IDs."},
    {"no-cache", .help = "Neither read nor write the cache in .trog."},
    {"watch", .help = "Build again whenever a file changes, until Ctrl-C."},
    {"play", .help = "Watch, and play the game in a window that takes in each new build."},
    {"scene", 0, "SCENE", .help = "With --play: start at this scene."},
    {0},
};

static ExitStatus run(Invocation *invocation) {
    const Arguments *arguments = &invocation->arguments;
    if (arguments_has(arguments, "scene") && !arguments_has(arguments, "play")) {
        return command_wrong_usage(invocation, "--scene needs --play");
    }
    CompileOptions settings = {
        .path = locate_project(invocation->arena, command_operand(invocation, 0), &invocation->diagnostics),
        .write_packs = true,
        .output_root = arguments_text(arguments, "output"),
        .level = (int)arguments_integer(arguments, "level", 0),
        .thread_count = (int)arguments_integer(arguments, "jobs", 0),
        .release = arguments_has(arguments, "release"),
        .no_cache = arguments_has(arguments, "no-cache"),
    };
    if (!settings.path) {
        return command_result(invocation, false);
    }
    if (arguments_has(arguments, "play")) {
        return live_play(invocation, settings);
    }
    if (arguments_has(arguments, "watch")) {
        watch_project(invocation, settings, NULL, NULL);
        return EXIT_DONE;
    }
    CompileResult result;
    bool succeeded = run_compiler(invocation, settings, &result);
    if (succeeded) {
        say_build_summary(invocation, &result);
    }
    compile_result_free(&result);
    return command_result(invocation, succeeded);
}

const Command command_build = {
    .name = "build",
    .operands = "[PROJECT]",
    .most_operands = 1,
    .summary = "compile a project into one pack for each level",
    .description =
        "Checks every file of the project and writes <Name>_L1.TBF, <Name>_L2.TBF and so on. Only what "
        "has changed is compiled again, and a build that fails leaves the old packs as they are. "
        "PROJECT is a project file (.TPF) or its folder; the default is the nearest one upward.",
    .options = options,
    .creates_files = true,
    .run = run,
};
