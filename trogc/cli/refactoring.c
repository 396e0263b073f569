#include "trogc/cli/refactoring.h"

#include <string.h>

#include "base/path.h"
#include "base/platform/interrupts.h"
#include "trogc/refactor/journal.h"

static const char *shown_path(const Invocation *invocation, const char *path) {
    const char *folder = os_working_folder(invocation->arena);
    const char *relative = folder ? path_relative(invocation->arena, folder, path) : NULL;
    return relative ? relative : path;
}

/* The symbol table has absolute paths, and people read them from where they are. */
static void report_from_here(void *context, const Diagnostic *diagnostic) {
    const Invocation *invocation = context;
    Diagnostic record = *diagnostic;
    record.place.path = record.place.path ? shown_path(invocation, record.place.path) : NULL;
    record.note_count = 0;
    diagnostic_sink_send(invocation->diagnostics.sink, &record);
}

static void show_lines(const Invocation *invocation, char sign, const char *text) {
    char *rest = arena_string(invocation->arena, text);
    for (const char *line = NULL; (line = string_split(&rest, "\n"));) {
        command_say(invocation, "  %c %s", sign, line + strspn(line, " \t"));
    }
}

/* Shows the line of an edit, before and after. Gives the first edit on a later line. */
static const Edit *show_change(const Invocation *invocation, const Edit *edit, const Edit *end) {
    const ProjectFile *file = edit->file;
    const char *text = file->source->text;
    uint32_t line = project_file_span(file, edit->offset, 0).line;
    size_t start = project_file_offset(file, line, 1);
    size_t done = start;
    Buffer after = {0};
    for (; edit < end && edit->offset <= done + strcspn(text + done, "\n"); edit++) {
        buffer_format(&after, "%.*s%s", (int)(edit->offset - done), text + done, edit->text);
        done = edit->offset + edit->length;
    }
    size_t rest = strcspn(text + done, "\n");
    buffer_append(&after, text + done, rest);
    command_say(invocation, "%s:%u", shown_path(invocation, file->path), line);
    show_lines(invocation, '-', arena_substring(invocation->arena, text + start, done + rest - start));
    show_lines(invocation, '+', buffer_text(&after));
    buffer_free(&after);
    return edit;
}

static void show_plan(const Invocation *invocation, const Plan *plan, bool is_dry) {
    for (size_t index = 0; index < plan->rewrites.count; index++) {
        const Rewrite *rewrite = &plan->rewrites.items[index];
        const Edit *end = rewrite->edits + rewrite->count;
        for (const Edit *edit = rewrite->edits; is_dry && edit < end;) {
            edit = show_change(invocation, edit, end);
        }
        if (!is_dry) {
            command_say(invocation, "changed %s", shown_path(invocation, rewrite->file->path));
        }
    }
    for (size_t index = 0; index < plan->remarks.count; index++) {
        command_say(invocation, "%s", plan->remarks.items[index]);
    }
    for (size_t index = 0; index < plan->moves.count; index++) {
        command_say(invocation, "%s %s to %s", is_dry ? "would move" : "moved",
                    shown_path(invocation, plan->moves.items[index].from),
                    shown_path(invocation, plan->moves.items[index].to));
    }
    command_say(invocation, "%zu file%s %s", plan->rewrites.count, plan->rewrites.count == 1 ? "" : "s",
                is_dry ? "would change" : "changed");
}

static bool undo_unfinished_change(const Invocation *invocation, const char *folder,
                                   const Diagnostics *scope) {
    size_t count = 0;
    bool undone = journal_undo(invocation->arena, folder, &count, scope);
    if (undone && count > 0) {
        command_say(invocation, "put back %zu file%s of a rename or move that was cut short", count,
                    count == 1 ? "" : "s");
    }
    return undone;
}

static bool plan_and_store(const Invocation *invocation, SymbolOptions options, Planner *make_plan,
                           const void *context, const Diagnostics *scope) {
    Symbols *symbols = symbols_open(options, &invocation->diagnostics);
    if (!symbols) {
        return false;
    }
    Plan plan = {invocation->arena, symbols, scope,
                 .is_forced = arguments_has(&invocation->arguments, "force")};
    bool is_dry = arguments_has(&invocation->arguments, "dry-run");
    bool succeeded = make_plan(invocation, &plan, context) &&
                     !(arguments_has(&invocation->arguments, "strict") && scope->sink->warning_count > 0);
    if (succeeded && !is_dry) {
        /* Ctrl-C must not leave half of the files changed. */
        interrupts_catch(INTERRUPTS_FINISH);
        succeeded = plan_store(&plan);
        interrupts_release();
    }
    if (succeeded) {
        show_plan(invocation, &plan, is_dry);
    }
    symbols_close(symbols);
    return succeeded;
}

ExitStatus refactoring_run(const Invocation *invocation, SymbolOptions options, Planner *make_plan,
                           const void *context) {
    Arena *arena = invocation->arena;
    const char *folder = options.path ? path_folder(arena, os_absolute_path(arena, options.path)) : NULL;
    DiagnosticSink sink = {.receive = report_from_here, .context = (void *)invocation};
    Diagnostics scope = {.sink = &sink, .code = CODE_D2};
    FileWriter lock = {0};
    bool is_ready = folder != NULL;
    if (is_ready && arguments_has(&invocation->arguments, "dry-run")) {
        locate_report_journal(arena, folder, &scope);
    } else if (is_ready) {
        is_ready =
            journal_lock(&lock, arena, folder, &scope) && undo_unfinished_change(invocation, folder, &scope);
    }
    bool succeeded = is_ready && plan_and_store(invocation, options, make_plan, context, &scope);
    file_writer_close(&lock);
    return command_result(invocation, succeeded);
}
