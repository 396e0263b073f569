/* Running the compiler for a command. */
#include "trogc/cli/run_compiler.h"

#include "base/memory.h"
#include "base/platform/interrupts.h"
#include "base/strings.h"

enum {
    PROGRESS_INTERVAL_NS = 100 * 1000 * 1000,
    WATCH_INTERVAL_NS = 50 * 1000 * 1000,
    WATCH_RETRY_NS = 1000 * 1000 * 1000,
    /* An editor may write a file in several steps, or several files at once. */
    WATCH_SETTLING_NS = 60 * 1000 * 1000
};

typedef struct {
    Reporter *reporter;
    int64_t next_progress_ns;
    bool progress_is_shown;
} Terminal;

static bool may_skip(void *context, const char *object_name) {
    const Terminal *terminal = context;
    return reporter_may_skip(terminal->reporter, object_name);
}

static void show_progress(void *context, const char *activity, size_t done, size_t total) {
    Terminal *terminal = context;
    FILE *stream = terminal->reporter->streams.errors;
    int64_t now_ns = os_monotonic_ns();
    if (activity ? now_ns < terminal->next_progress_ns : !terminal->progress_is_shown) {
        return;
    }
    (void)fprintf(stream, "\r\033[K%s", activity ? activity : "");
    if (total > 0) {
        (void)fprintf(stream, " %zu/%zu", done + 1, total);
    }
    (void)fflush(stream);
    terminal->progress_is_shown = activity != NULL;
    terminal->next_progress_ns = now_ns + PROGRESS_INTERVAL_NS;
}

static void keep_and_pass_on(void *context, const Diagnostic *diagnostic) {
    LoggedRun *run = context;
    diagnostic_sink_send(&run->records.sink, diagnostic);
    diagnostic_sink_send(run->invocation->diagnostics.sink, diagnostic);
}

void logged_run_open(LoggedRun *run, const Invocation *invocation) {
    *run = (LoggedRun){.invocation = invocation, .sink = {.receive = keep_and_pass_on, .context = run}};
    diagnostic_list_init(&run->records);
    run->diagnostics = invocation->diagnostics;
    run->diagnostics.sink = &run->sink;
}

void logged_run_close(LoggedRun *run, ErrorLogUpdate update) {
    update.records = &run->records;
    if (update.folder) {
        error_logs_update(&update, &run->invocation->diagnostics);
    }
    diagnostic_list_free(&run->records);
}

static bool compile_on_terminal(Invocation *invocation, CompileOptions options, CompileResult *result) {
    Reporter *reporter = invocation->reporter;
    Terminal terminal = {.reporter = reporter, .next_progress_ns = os_monotonic_ns() + PROGRESS_INTERVAL_NS};
    bool has_screen =
        os_is_terminal(reporter->streams.errors) && !string_equal(os_environment("TERM"), "dumb");
    options.strict = reporter->strict;
    options.interrupt = interrupts_flag();
    options.may_skip = may_skip;
    options.progress = has_screen ? show_progress : NULL;
    options.context = &terminal;
    LoggedRun run;
    logged_run_open(&run, invocation);
    bool succeeded = compile(&options, result, &run.diagnostics);
    if (!succeeded && !result->interrupted && diagnostic_sink_errors(&run.sink) == 0 && options.strict) {
        command_say(invocation, "failed, because --strict allows no warning");
    }
    logged_run_close(&run, (ErrorLogUpdate){.folder = result->interrupted ? NULL : result->project_folder,
                                            .checked = result->checked,
                                            .checked_everything = result->checked_everything});
    return succeeded;
}

bool run_compiler(Invocation *invocation, CompileOptions options, CompileResult *result) {
    interrupts_catch(INTERRUPTS_CANCEL);
    bool succeeded = compile_on_terminal(invocation, options, result);
    interrupts_release();
    return succeeded;
}

typedef struct {
    char text[32];
} SizeText;

static SizeText size_text(uint64_t bytes) {
    static const char *const units[] = {"kB", "MB", "GB"};
    size_t unit = 0;
    uint64_t tenths = (bytes + 50) / 100;
    while (tenths >= 10000 && unit + 1 < COUNT_OF(units)) {
        tenths = (tenths + 500) / 1000;
        unit++;
    }
    SizeText size;
    (void)snprintf(size.text, sizeof size.text, "%llu.%u %s", (unsigned long long)(tenths / 10),
                   (unsigned)(tenths % 10), units[unit]);
    return size;
}

void say_build_summary(const Invocation *invocation, const CompileResult *result) {
    for (size_t index = 0; index < result->packs.count; index++) {
        const BuiltPack *pack = &result->packs.items[index];
        command_say(invocation, "%s %s (%s)", pack->rewritten ? "wrote" : "up to date:", pack->path,
                    size_text(pack->size).text);
    }
    say_build_totals(invocation, result);
}

void say_build_totals(const Invocation *invocation, const CompileResult *result) {
    uint64_t total = 0;
    for (size_t index = 0; index < result->packs.count; index++) {
        total += result->packs.items[index].size;
    }
    char skipped[64] = "";
    if (result->skipped_count > 0) {
        (void)snprintf(skipped, sizeof skipped, ", %zu object%s skipped", result->skipped_count,
                       result->skipped_count == 1 ? "" : "s");
    }
    command_say(invocation, "built %s in %lld ms: %zu pack%s, %s; %zu of %zu files compiled%s",
                result->project_name, (long long)(result->elapsed_ns / 1000000), result->packs.count,
                result->packs.count == 1 ? "" : "s", size_text(total).text, result->compiled_count,
                result->checked.count, skipped);
}

static bool inputs_have_changed(CompileResult *result) {
    for (size_t index = 0; index < result->inputs.count; index++) {
        if (file_state_changed(&result->inputs.items[index])) {
            return true;
        }
    }
    return false;
}

/* Polling works on every file system, and needs no limit raised for a large project. It takes at most a tenth
 * of one core. False if the hook ends the watch. */
static bool wait_for_change(CompileResult *result, WatchHook *hook, void *context) {
    /* A run that could not even name its inputs is tried again after a while. */
    bool is_blind = result->inputs.count == 0;
    int64_t next_look_ns = os_monotonic_ns() + (is_blind ? WATCH_RETRY_NS : 0);
    while (!interrupts_requested()) {
        os_sleep_ns(WATCH_INTERVAL_NS);
        if (hook && !hook(context, NULL)) {
            return false;
        }
        int64_t start_ns = os_monotonic_ns();
        if (start_ns < next_look_ns) {
            continue;
        }
        if (is_blind || inputs_have_changed(result)) {
            os_sleep_ns(WATCH_SETTLING_NS);
            break;
        }
        next_look_ns = start_ns + 10 * (os_monotonic_ns() - start_ns);
    }
    return true;
}

void watch_project(Invocation *invocation, CompileOptions options, WatchHook *after_build, void *context) {
    /* They are never released, since one is how a watch ends in success. */
    interrupts_catch(INTERRUPTS_CANCEL);
    /* A question would stop the watch until someone answers it. */
    invocation->reporter->interactive = false;
    bool goes_on = true;
    while (goes_on && !interrupts_requested()) {
        reporter_reset(invocation->reporter);
        CompileResult result;
        if (compile_on_terminal(invocation, options, &result)) {
            say_build_summary(invocation, &result);
        }
        goes_on = !interrupts_requested() && (!after_build || after_build(context, &result));
        if (goes_on) {
            command_say(invocation, "%swatching for changes; Ctrl-C stops",
                        result.succeeded ? "" : "the build failed and the old packs stay; ");
            (void)fflush(NULL);
            goes_on = wait_for_change(&result, after_build, context);
        }
        compile_result_free(&result);
    }
    reporter_reset(invocation->reporter);
}
