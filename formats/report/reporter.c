#include "formats/report/reporter.h"

#include <string.h>

#include "base/platform/os.h"
#include "base/strings.h"
#include "base/system_rules.h"

const Option reporter_options[] = {
    {.name = "format",
     .values = "text|json|github",
     .help = "Report faults as text, as JSON lines on stdout, or as CI annotations."},
    {.name = "strict", .help = "Make warnings fail."},
    {.name = "ignore-noncritical", .help = "Skip objects with non-critical errors, without asking."},
    {0},
};

/* The same fault may be reached along several chains. If memory is short, repeating one does no harm. */
static bool is_repeat(Reporter *reporter, const Diagnostic *diagnostic) {
    const Place *place = &diagnostic->place;
    char *key =
        arena_format(&reporter->arena, "%s:%u:%u:%d:%s:%s", place->path ? place->path : "", place->line,
                     place->column, (int)diagnostic->severity, diagnostic->rule->slug, diagnostic->message);
    if (key && string_map_get(&reporter->seen, key)) {
        return true;
    }
    string_map_put(&reporter->arena, &reporter->seen, key, key);
    return false;
}

static void print_record(const Reporter *reporter, const Diagnostic *diagnostic) {
    Buffer text = {0};
    FILE *stream = reporter->streams.output;
    if (reporter->format == REPORT_JSON) {
        render_json(&text, diagnostic);
    } else if (reporter->format == REPORT_GITHUB) {
        render_github(&text, diagnostic);
    } else {
        render_text(&text, diagnostic, reporter->colour);
        /* What was printed before the fault should show before it. */
        fflush(stream);
        stream = reporter->streams.errors;
    }
    if (text.failed) {
        fputs("error[C5]: out of memory while reporting a fault [out-of-memory]\n", reporter->streams.errors);
    } else {
        fputs(buffer_text(&text), stream);
        fflush(stream);
    }
    buffer_free(&text);
}

static void receive(void *context, const Diagnostic *diagnostic) {
    Reporter *reporter = context;
    if (!is_repeat(reporter, diagnostic)) {
        print_record(reporter, diagnostic);
        diagnostic_sink_send(&reporter->records.sink, diagnostic);
    }
}

static ReportFormat chosen_format(const Arguments *arguments) {
    const char *format = arguments_text(arguments, "format");
    if (string_equal(format, "json")) {
        return REPORT_JSON;
    }
    return string_equal(format, "github") ? REPORT_GITHUB : REPORT_TEXT;
}

void reporter_open(Reporter *reporter, ReporterStreams streams, const Arguments *arguments) {
    bool on_terminal = os_is_terminal(streams.errors);
    *reporter = (Reporter){
        .sink = {.receive = receive, .context = reporter},
        .streams = streams,
        .format = chosen_format(arguments),
        .colour = on_terminal && !os_environment("NO_COLOR") && !string_equal(os_environment("TERM"), "dumb"),
        .interactive = on_terminal && os_is_terminal(streams.input),
        .strict = arguments_has(arguments, "strict"),
        .skip_all = arguments_has(arguments, "ignore-noncritical"),
        .force = arguments_has(arguments, "force"),
    };
    diagnostic_list_init(&reporter->records);
}

void reporter_close(Reporter *reporter) {
    diagnostic_list_free(&reporter->records);
    arena_free(&reporter->arena);
}

void reporter_reset(Reporter *reporter) {
    reporter_close(reporter);
    reporter->sink = (DiagnosticSink){.receive = receive, .context = reporter};
    reporter->seen = (StringMap){0};
    reporter->skipped_count = 0;
    reporter->aborted = false;
}

Diagnostics reporter_scope(Reporter *reporter, ErrorCode code) {
    return (Diagnostics){.sink = &reporter->sink, .code = code};
}

/* Reads a line, in lower case and without the spaces around it. False at the end of the input. */
static bool ask(const Reporter *reporter, const char *question, const char *subject, const char *choices,
                char *answer, size_t size) {
    Buffer prompt = {0};
    buffer_format(&prompt, "%s '", question);
    escape_for_terminal(&prompt, subject);
    buffer_format(&prompt, "'? %s ", choices);
    fflush(reporter->streams.output);
    fputs(buffer_text(&prompt), reporter->streams.errors);
    fflush(reporter->streams.errors);
    buffer_free(&prompt);
    size_t length = 0;
    int character = fgetc(reporter->streams.input);
    for (; character != '\n' && character != EOF; character = fgetc(reporter->streams.input)) {
        if (length + 1 < size && !strchr(" \t\r", character)) {
            answer[length++] = char_to_lower((char)character);
        }
    }
    answer[length] = 0;
    if (character == EOF) {
        fputc('\n', reporter->streams.errors);
    }
    return character != EOF;
}

static bool is_either(const char *answer, const char *first, const char *second) {
    return strcmp(answer, first) == 0 || strcmp(answer, second) == 0;
}

/* No choice has the letter "a", which could mean "all" or "abort". */
static bool ask_to_skip(Reporter *reporter, const char *object_name) {
    char answer[16];
    while (ask(reporter, "Skip the object", object_name, "skip (s), skip all (l), abort (q):", answer,
               sizeof answer)) {
        if (is_either(answer, "s", "skip")) {
            return true;
        }
        if (is_either(answer, "l", "skipall") || strcmp(answer, "all") == 0) {
            reporter->skip_all = true;
            return true;
        }
        if (is_either(answer, "q", "abort")) {
            break;
        }
    }
    reporter->aborted = true;
    return false;
}

bool reporter_may_skip(Reporter *reporter, const char *object_name) {
    if (reporter->aborted) {
        return false;
    }
    if (!reporter->skip_all && !(reporter->interactive && ask_to_skip(reporter, object_name))) {
        return false;
    }
    reporter->skipped_count = reporter->sink.noncritical_count;
    return true;
}

bool reporter_may_overwrite(Reporter *reporter, const char *path) {
    if (reporter->force || !os_exists(path)) {
        return true;
    }
    char answer[16];
    if (reporter->interactive &&
        ask(reporter, "Overwrite", path, "yes (y), no (N):", answer, sizeof answer) &&
        (is_either(answer, "y", "yes") || is_either(answer, "o", "overwrite"))) {
        return true;
    }
    Diagnostics diagnostics = reporter_scope(reporter, CODE_C4);
    Report report = {.rule = &rule_file_exists, .path = path, .hint = "pass --force to overwrite it"};
    return diagnose_report(&diagnostics, &report, "'%s' already exists", path);
}

bool reporter_failed(const Reporter *reporter) {
    const DiagnosticSink *sink = &reporter->sink;
    return sink->critical_count > 0 || sink->noncritical_count > reporter->skipped_count ||
           reporter->aborted || (reporter->strict && sink->warning_count > 0);
}

ExitStatus reporter_exit_status(const Reporter *reporter) {
    if (reporter->sink.system_refused) {
        return EXIT_SYSTEM_REFUSED;
    }
    return reporter_failed(reporter) ? EXIT_FAULTY_INPUT : EXIT_DONE;
}
