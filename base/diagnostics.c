#include "base/diagnostics.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/system.h"
#include "base/system_rules.h"

enum {
    LONGEST_MESSAGE = 2048,
    LONGEST_EXCERPT = 160,
    EXCERPT_LEAD = 60,
    MOST_NOTES = 8
};

typedef struct {
    char text[LONGEST_EXCERPT + sizeof "......"];
} Excerpt;

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xc0) == 0x80;
}

static const char *find_line(const SourceFile *file, uint32_t line) {
    size_t mark = (line - 1) / SOURCE_MARK_LINES;
    mark = mark < file->mark_count ? mark : 0;
    const char *start = file->text + (mark ? file->marks[mark] : 0);
    const char *end = file->text + file->size;
    for (size_t number = 1 + mark * SOURCE_MARK_LINES; number < line; number++) {
        start = memchr(start, '\n', (size_t)(end - start));
        if (!start) {
            return NULL;
        }
        start++;
    }
    return start;
}

/* A row of tiles or a minified map can be far wider than a terminal, so only the part around the mark is
 * kept. */
static void cut_excerpt(Place *place, Excerpt *excerpt, const char *line, size_t length, size_t mark) {
    size_t start = length > LONGEST_EXCERPT && mark > EXCERPT_LEAD ? mark - EXCERPT_LEAD : 0;
    size_t end = length - start > LONGEST_EXCERPT ? start + LONGEST_EXCERPT : length;
    while (start > 0 && start < mark && continues_character(line[start])) {
        start++;
    }
    while (end > mark && end < length && continues_character(line[end])) {
        end--;
    }
    const char *lead = start > 0 ? "..." : "";
    snprintf(excerpt->text, sizeof excerpt->text, "%s%.*s%s", lead, (int)(end - start), line + start,
             end < length ? "..." : "");
    place->excerpt = excerpt->text;
    place->mark_offset = (uint32_t)(mark - start + strlen(lead));
    if (place->mark_length > end - mark) {
        place->mark_length = (uint32_t)(end - mark);
    }
}

static Place place_of_span(Span span, Excerpt *excerpt) {
    if (!span.file) {
        return (Place){0};
    }
    Place place = {
        .path = span.file->path, .line = span.line, .column = span.column, .mark_length = span.length};
    const char *line = span.file->text && span.line > 0 ? find_line(span.file, span.line) : NULL;
    if (!line) {
        return place;
    }
    size_t length = strcspn(line, "\n");
    size_t mark = span.column > 0 ? span.column - 1 : 0;
    mark = mark > length ? length : mark;
    place.column = 1;
    for (size_t index = 0; index < mark; index++) {
        place.column += !continues_character(line[index]);
    }
    cut_excerpt(&place, excerpt, line, length, mark);
    return place;
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {[SEVERITY_WARNING] = "warning",
                                        [SEVERITY_NONCRITICAL] = "noncritical",
                                        [SEVERITY_CRITICAL] = "critical"};
    return names[severity];
}

Severity diagnostic_severity(const Rule *rule, ErrorCode code) {
    if (rule->class == RULE_WARNING) {
        return SEVERITY_WARNING;
    }
    return code == CODE_A1 || code == CODE_A2 || code == CODE_A3 ? SEVERITY_NONCRITICAL : SEVERITY_CRITICAL;
}

/* `text` has room for the excerpt of each note. */
static size_t collect_notes(const Diagnostics *diagnostics, const Report *report, DiagnosticNote *notes,
                            Excerpt *text) {
    size_t count = 0;
    if (report->other_message) {
        notes[count] =
            (DiagnosticNote){place_of_span(report->other_span, &text[count]), report->other_message, false};
        count++;
    }
    for (const DiagnosticChain *step = diagnostics->chain; step && count < MOST_NOTES; step = step->outer) {
        notes[count] = (DiagnosticNote){place_of_span(step->span, &text[count]), step->message, true};
        count++;
    }
    return count;
}

static Diagnostic start_record(const Diagnostics *diagnostics, const Rule *rule) {
    ErrorCode code = rule->code == CODE_OF_SCOPE ? diagnostics->code : rule->code;
    return (Diagnostic){.rule = rule,
                        .code = code,
                        .severity = diagnostic_severity(rule, code),
                        .level = diagnostics->level,
                        .scene = diagnostics->scene,
                        .object = diagnostics->object,
                        .object_id = diagnostics->object_id};
}

__attribute__((format(printf, 3, 0))) static bool
send_report(const Diagnostics *diagnostics, const Report *report, const char *format, va_list arguments) {
    if (report->rule->since > diagnostics->edition) {
        return true;
    }
    char message[LONGEST_MESSAGE];
    char hint[LONGEST_MESSAGE];
    Excerpt excerpts[MOST_NOTES + 1];
    DiagnosticNote notes[MOST_NOTES];
    Diagnostic diagnostic = start_record(diagnostics, report->rule);
    vsnprintf(message, sizeof message, format, arguments);
    diagnostic.message = message;
    diagnostic.hint = report->hint;
    if (report->suggestion) {
        snprintf(hint, sizeof hint, "did you mean '%s'?", report->suggestion);
        diagnostic.hint = hint;
    }
    diagnostic.details = report->details;
    diagnostic.place = report->span.file ? place_of_span(report->span, &excerpts[MOST_NOTES])
                                         : (Place){.path = report->path};
    diagnostic.notes = notes;
    diagnostic.note_count = collect_notes(diagnostics, report, notes, excerpts);
    diagnostic_sink_send(diagnostics->sink, &diagnostic);
    return false;
}

bool diagnose(const Diagnostics *diagnostics, const Rule *rule, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool passes = send_report(diagnostics, &(Report){.rule = rule, .span = span}, format, arguments);
    va_end(arguments);
    return passes;
}

bool diagnose_file(const Diagnostics *diagnostics, const Rule *rule, const char *path, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    bool passes = send_report(diagnostics, &(Report){.rule = rule, .path = path}, format, arguments);
    va_end(arguments);
    return passes;
}

bool diagnose_report(const Diagnostics *diagnostics, const Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool passes = send_report(diagnostics, report, format, arguments);
    va_end(arguments);
    return passes;
}

bool diagnose_out_of_memory(const Diagnostics *diagnostics) {
    return diagnose(diagnostics, &rule_out_of_memory, (Span){0}, "out of memory");
}

bool diagnose_system(const Diagnostics *diagnostics, const char *action, const char *path, int error) {
    if (error == ENOMEM) {
        return diagnose_out_of_memory(diagnostics);
    }
    return diagnose_file(diagnostics, &rule_system_refused, path, "cannot %s '%s': %s", action, path,
                         os_error_text(error));
}

void diagnostic_sink_send(DiagnosticSink *sink, const Diagnostic *diagnostic) {
    sink->warning_count += diagnostic->severity == SEVERITY_WARNING;
    sink->noncritical_count += diagnostic->severity == SEVERITY_NONCRITICAL;
    sink->critical_count += diagnostic->severity == SEVERITY_CRITICAL;
    if (diagnostic->severity != SEVERITY_WARNING &&
        (diagnostic->code == CODE_C1 || diagnostic->code == CODE_C5)) {
        sink->system_refused = true;
    }
    if (sink->receive) {
        sink->receive(sink->context, diagnostic);
    }
}

size_t diagnostic_sink_errors(const DiagnosticSink *sink) {
    return sink->noncritical_count + sink->critical_count;
}

static size_t last_mark_before(const SourceFile *file, size_t offset) {
    size_t low = 0;
    size_t high = file->mark_count;
    while (low + 1 < high) {
        size_t middle = (low + high) / 2;
        if (file->marks[middle] <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

Span span_at_offset(const SourceFile *file, size_t offset, size_t length) {
    Span span = {.file = file, .length = (uint32_t)length};
    if (!file->text) {
        return span;
    }
    size_t mark = last_mark_before(file, offset);
    const char *start = file->text + (mark ? file->marks[mark] : 0);
    const char *target = file->text + (offset < file->size ? offset : file->size);
    span.line = (uint32_t)(1 + mark * SOURCE_MARK_LINES);
    for (const char *end = memchr(start, '\n', (size_t)(target - start)); end;
         end = memchr(start, '\n', (size_t)(target - start))) {
        start = end + 1;
        span.line++;
    }
    span.column = (uint32_t)(target - start) + 1;
    return span;
}

void diagnostics_forward(const Diagnostics *diagnostics, const Diagnostic *kept) {
    Diagnostic diagnostic = *kept;
    diagnostic.level = kept->level ? kept->level : diagnostics->level;
    diagnostic.scene = kept->scene ? kept->scene : diagnostics->scene;
    diagnostic.object = kept->object ? kept->object : diagnostics->object;
    diagnostic.object_id = kept->object_id ? kept->object_id : diagnostics->object_id;
    Excerpt excerpts[MOST_NOTES];
    DiagnosticNote notes[MOST_NOTES + 1];
    bool has_chain = kept->note_count > 1 || (kept->note_count == 1 && kept->notes[0].is_chain);
    if (!has_chain) {
        if (kept->note_count == 1) {
            notes[0] = kept->notes[0];
        }
        diagnostic.notes = notes;
        diagnostic.note_count += collect_notes(diagnostics, &(Report){0}, notes + kept->note_count, excerpts);
    }
    diagnostic_sink_send(diagnostics->sink, &diagnostic);
}
