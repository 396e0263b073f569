/* trogc compat: what an update would cost the players of earlier releases. */
#include "formats/rules/compat.h"
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/platform/file_writer.h"
#include "base/platform/folder_walk.h"
#include "base/platform/interrupts.h"
#include "base/strings.h"
#include "formats/text/source.h"
#include "trogc/cli/run_compiler.h"
#include "trogc/compat/compat.h"
#include "trogc/export/web_packs.h"
#include "trogc/project/locate.h"

#define ACCEPTED_FILE "accepted-losses.txt"

static const Option options[] = {
    {"accept", .help = "Note what is found in SHIPPED/" ACCEPTED_FILE ", so that it is not reported again."},
    {0},
};

typedef struct {
    Invocation *invocation;
    Diagnostics diagnostics;
    CompatOptions options;
    const char *accepted_path;
    StringList pages; /* each of which may be a web export's */
} Job;

static bool note_pack(void *context, const FolderEntry *entry) {
    Job *job = context;
    if (entry->info.kind == OS_FILE && path_has_extension(entry->path, "TBF")) {
        string_list_push(job->invocation->arena, &job->options.shipped_packs, entry->path);
    } else if (entry->info.kind == OS_FILE && string_equal(path_name(entry->path), WEB_PAGE_NAME)) {
        string_list_push(job->invocation->arena, &job->pages, entry->path);
    }
    return true;
}

static bool find_shipped(Job *job, const char *shipped, const char *scratch) {
    Arena *arena = job->invocation->arena;
    bool is_folder = os_is_folder(shipped);
    if (is_folder && !folder_walk(arena, shipped, note_pack, job, &job->diagnostics)) {
        return false;
    }
    for (size_t index = 0; index < job->pages.count; index++) {
        if (!web_packs_restore(arena, job->pages.items[index], scratch, &job->options.shipped_packs,
                               &job->diagnostics)) {
            return false;
        }
    }
    if (!is_folder && os_exists(shipped) && path_has_extension(shipped, "TBF")) {
        string_list_push(arena, &job->options.shipped_packs, shipped);
    }
    job->accepted_path = path_join(arena, is_folder ? shipped : path_folder(arena, shipped), ACCEPTED_FILE);
    Report report = {.rule = &rule_no_shipped_packs,
                     .path = shipped,
                     .hint = "give a copy of the Bin folder that players have, or of the whole export"};
    return !arena->failed &&
           (job->options.shipped_packs.count > 0 ||
            diagnose_report(&job->diagnostics, &report,
                            os_exists(shipped) ? "there is no pack (.TBF) here" : "there is no such folder"));
}

static bool read_accepted(Job *job) {
    Arena *arena = job->invocation->arena;
    if (!os_exists(job->accepted_path)) {
        return true;
    }
    const SourceFile *file =
        source_load(arena, job->accepted_path, TROG_MAX_TEXT_BYTES, (Span){0}, NULL, &job->diagnostics);
    char *rest = file ? arena_string(arena, file->text) : NULL;
    for (char *line; rest && (line = string_split(&rest, "\n"));) {
        line += strspn(line, " \t");
        for (size_t length = strlen(line); length > 0 && strchr(" \t", line[length - 1]); length--) {
            line[length - 1] = '\0';
        }
        string_map_put(arena, &job->options.accepted, line, line);
    }
    return file && !arena->failed;
}

static bool write_accepted(const Job *job, StringList losses) {
    Buffer text = {0};
    for (size_t index = 0; index < losses.count; index++) {
        buffer_format(&text, "%s\n", losses.items[index]);
    }
    bool written = buffer_check(&text, &job->diagnostics) &&
                   file_write(job->accepted_path, buffer_bytes(&text), &job->diagnostics);
    buffer_free(&text);
    if (written) {
        command_say(job->invocation, "accepted %zu in %s", losses.count, job->accepted_path);
    }
    return written;
}

/* Not into Bin, which may be what was shipped. */
static bool build(Job *job, const char *folder) {
    Arena *arena = job->invocation->arena;
    CompileOptions settings = {.path = job->options.project_path, .write_packs = true, .pack_folder = folder};
    CompileResult result;
    bool built = run_compiler(job->invocation, settings, &result);
    for (size_t index = 0; built && index < result.packs.count; index++) {
        built = string_list_push(arena, &job->options.new_packs,
                                 arena_string(arena, result.packs.items[index].path));
    }
    compile_result_free(&result);
    return built;
}

static bool compare(Job *job) {
    StringList losses = {0};
    job->options.accepts_all = arguments_has(&job->invocation->arguments, "accept");
    const DiagnosticSink *sink = job->diagnostics.sink;
    size_t errors_before = diagnostic_sink_errors(sink);
    if (!compat_check(job->invocation->arena, &job->options, &losses, &job->diagnostics)) {
        return false;
    }
    if (job->options.accepts_all) {
        return write_accepted(job, losses);
    }
    size_t errors = diagnostic_sink_errors(sink) - errors_before;
    size_t packs = job->options.shipped_packs.count;
    if (errors > 0) {
        command_say(job->invocation,
                    "%zu change%s would cost players something; --accept notes those that you mean", errors,
                    errors == 1 ? "" : "s");
    } else {
        command_say(job->invocation, "compared with %zu shipped pack%s: no %sloss", packs,
                    packs == 1 ? "" : "s", losses.count > 0 ? "other " : "");
    }
    return errors == 0;
}

static ExitStatus run(Invocation *invocation) {
    Job job = {.invocation = invocation, .diagnostics = invocation->diagnostics};
    job.diagnostics.code = CODE_D3;
    job.options.project_path =
        locate_project(invocation->arena, command_operand(invocation, 1), &invocation->diagnostics);
    if (!job.options.project_path) {
        return command_result(invocation, false);
    }
    const char *scratch = NULL;
    int error = os_make_temporary_folder(invocation->arena, &scratch);
    if (error != 0) {
        return command_result(invocation,
                              diagnose_system(&job.diagnostics, "make", "a temporary folder", error));
    }
    /* Ctrl-C is put off until the temporary folder is gone. */
    interrupts_catch(INTERRUPTS_CANCEL);
    bool passed = find_shipped(&job, command_operand(invocation, 0), scratch) && read_accepted(&job) &&
                  build(&job, scratch) && compare(&job);
    os_remove_tree(scratch);
    interrupts_release();
    return command_result(invocation, passed);
}

const Command command_compat = {
    .name = "compat",
    .operands = "SHIPPED [PROJECT]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "find what an update would lose from players' saves",
    .description =
        "Builds the project, leaving Bin as it is, and compares it with the packs in and below the folder "
        "SHIPPED, which may hold several releases. It reports each change that would lose something from "
        "games "
        "saved with those packs, at its line and with the remedy, and then fails.",
    .options = options,
    .run = run,
};
