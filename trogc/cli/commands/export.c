/* trogc export: a folder that runs on a machine without Troglodyte or its libraries. */
#include "base/path.h"
#include "base/platform/interrupts.h"
#include "base/strings.h"
#include "trogc/cli/run_compiler.h"
#include "trogc/export/local_player.h"
#include "trogc/export/serve.h"
#include "trogc/export/target.h"
#include "trogc/project/locate.h"

#define SERVE_TICK_NS 100000000

static const Option options[] = {
    {"target", 0, TARGET_NAMES, .help = "The system that is to run the game. The default is this one."},
    {"output", 'o', "DIR",
     .help = "The folder to write. The default is Export/TARGET in the project's folder."},
    {"zip", .help = "Also write DIR.zip, with the same files at its top."},
    {"serve", .help = "With --target web: then serve the game to this machine, until Ctrl-C."},
    {"release", .help = "Compress harder, and require written Scene_IDs."},
    {0},
};

typedef struct {
    Invocation *invocation;
    const Target *target;
    const char *project_path;
    const char *folder;
    const char *zip_path; /* NULL: none is wanted */
    bool has_local_player;
    Export export;
} Job;

static bool choose_places(Job *job) {
    Invocation *invocation = job->invocation;
    Arena *arena = invocation->arena;
    const char *chosen = arguments_text(&invocation->arguments, "output");
    const char *exports = path_join(arena, path_folder(arena, job->project_path), "Export");
    job->folder = chosen ? path_normalize(arena, chosen) : path_join(arena, exports, job->target->name);
    if (!job->folder || !bundle_may_use_folder(arena, job->folder, invocation->reporter)) {
        return false;
    }
    if (!arguments_has(&invocation->arguments, "zip")) {
        return true;
    }
    bool has_name = !string_equal(job->folder, ".") && !string_equal(path_name(job->folder), "..");
    const char *stem = has_name ? job->folder : os_absolute_path(arena, job->folder);
    job->zip_path = stem ? arena_format(arena, "%s.zip", stem) : NULL;
    return job->zip_path && bundle_may_use_zip(job->zip_path, invocation->reporter);
}

static bool find_player(Job *job) {
    Bundle *bundle = &job->export.bundle;
    bool may_be_local = job->target == &target_linux && !arguments_has(&job->invocation->arguments, "target");
    const char *folder =
        target_find_player(bundle->arena, job->target, may_be_local ? NULL : bundle->diagnostics);
    job->has_local_player = !folder && may_be_local;
    job->export.player_folder = job->has_local_player ? local_player_add_libraries(bundle) : folder;
    return job->export.player_folder && !reporter_failed(job->invocation->reporter) &&
           (job->has_local_player ||
            bundle_add_folder(bundle, "Licences", path_join(bundle->arena, folder, "Licences")));
}

static void say_summary(const Job *job) {
    const Bundle *bundle = &job->export.bundle;
    const char *start =
        path_join(bundle->arena, job->folder, bundle->files.items[bundle->files.count - 1].name);
    if (job->zip_path) {
        command_say(job->invocation, "wrote %s", job->zip_path);
    }
    command_say(job->invocation, "Exported the game for %s. To play it, %s %s", job->target->name,
                job->target->how_to_play, start ? start : "");
    if (job->has_local_player) {
        command_say(job->invocation,
                    "It needs a Linux as new as this one. For any Linux, use --target linux.");
    }
}

static bool export_packs(Job *job, const CompileResult *result) {
    Export *export = &job->export;
    const Diagnostics *diagnostics = export->bundle.diagnostics;
    for (size_t index = 0; index < result->packs.count; index++) {
        if (!string_list_push(export->bundle.arena, &export->packs, result->packs.items[index].path)) {
            return false;
        }
    }
    Pack *first = pack_open(export->packs.items[0], diagnostics);
    export->project = first ? pack_manifest(first)->project : NULL;
    bool exported = first && pack_load_icon(first, &export->icon, diagnostics) &&
                    job->target->add_game(export) &&
                    bundle_write_folder(&export->bundle, job->folder, job->invocation->reporter) &&
                    (!job->zip_path || bundle_write_zip(&export->bundle, job->zip_path));
    if (exported) {
        say_build_totals(job->invocation, result);
        say_summary(job);
    }
    image_free(&export->icon);
    pack_close(first);
    return exported;
}

/* The packs are built elsewhere, so that a build that fails leaves the last export as it was. */
static bool build_and_export(Job *job) {
    Invocation *invocation = job->invocation;
    CompileOptions settings = {.path = job->project_path,
                               .write_packs = true,
                               .release = arguments_has(&invocation->arguments, "release")};
    int error = os_make_temporary_folder(invocation->arena, &settings.pack_folder);
    if (error) {
        return diagnose_system(&invocation->diagnostics, "make", "a temporary folder", error);
    }
    /* Ctrl-C is put off until the temporary folder is gone. */
    interrupts_catch(INTERRUPTS_CANCEL);
    CompileResult result;
    bool exported = run_compiler(invocation, settings, &result) && export_packs(job, &result);
    compile_result_free(&result);
    os_remove_tree(settings.pack_folder);
    interrupts_release();
    return exported;
}

static bool serve(const Job *job) {
    ExportServer server = {.bundle = &job->export.bundle, .folder = job->folder};
    interrupts_catch(INTERRUPTS_FINISH);
    if (!export_server_start(&server)) {
        return false;
    }
    command_say(job->invocation, "Serving it at http://127.0.0.1:%d/ (Ctrl-C ends it)", server.port);
    (void)fflush(NULL);
    while (!interrupts_requested()) {
        os_sleep_ns(SERVE_TICK_NS);
    }
    export_server_stop(&server);
    return true;
}

static ExitStatus run(Invocation *invocation) {
    bool serves = arguments_has(&invocation->arguments, "serve");
    if (serves && target_named(arguments_text(&invocation->arguments, "target")) != &target_web) {
        return command_wrong_usage(invocation, "--serve needs --target web");
    }
    Job job = {
        .invocation = invocation,
        .target = target_named(arguments_text(&invocation->arguments, "target")),
        .project_path =
            locate_project(invocation->arena, command_operand(invocation, 0), &invocation->diagnostics),
        .export.bundle = {.arena = invocation->arena, .diagnostics = &invocation->diagnostics},
    };
    return command_result(invocation, job.project_path && find_player(&job) && choose_places(&job) &&
                                          build_and_export(&job) && (!serves || serve(&job)));
}

const Command command_export = {
    .name = "export",
    .operands = "[PROJECT]",
    .most_operands = 1,
    .summary = "write a folder that runs the game as it is",
    .description =
        "Builds the project into a folder for players: the target's ready-made player under the game's "
        "name, the packs, and the licence notices. It replaces an earlier export there. Without "
        "--target or a ready-made player, it copies this machine's player and its libraries.",
    .options = options,
    .creates_files = true,
    .run = run,
};
