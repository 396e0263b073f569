/* Faults as data. Code reports to a Diagnostics, which passes each record to a sink that the program
 * supplies, so compiler, player, editor and tests all see the same message for the same fault.
 *
 * Throughout the project, a function that takes a Diagnostics and returns false or NULL has reported why. */
#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/rule.h"

/* To GCC, `printf` means the system's own, which on Windows is not the ISO one that we call. */
#ifdef __clang__
#define PRINTF_STYLE printf
#else
#define PRINTF_STYLE gnu_printf
#endif
#define PRINTF_LIKE(format_index) __attribute__((format(PRINTF_STYLE, format_index, (format_index) + 1)))

typedef struct {
    const char *path; /* as the programs can open it: absolute, or relative to the working folder */
    const char *text; /* UTF-8 with "\n" line ends and a final NUL; NULL for a binary or unread file */
    size_t size;
    /* Optional: the offset of every SOURCE_MARK_LINES-th line, so that thousands of reports on one large file
     * do not each scan it from the top. */
    const size_t *marks;
    size_t mark_count;
} SourceFile;

#define SOURCE_MARK_LINES 128

/* Lines and columns count from 1, columns and lengths in bytes. Line 0 means the file as a whole, and a
 * NULL file means nowhere. */
typedef struct {
    const SourceFile *file;
    uint32_t line;
    uint32_t column;
    uint32_t length;
} Span;

typedef enum {
    SEVERITY_WARNING,
    SEVERITY_NONCRITICAL,
    SEVERITY_CRITICAL
} Severity;

/* A place as it is shown: it stands without the SourceFile. */
typedef struct {
    const char *path; /* may be NULL */
    uint32_t line;
    uint32_t column; /* in characters, within the whole line */
    /* The source line, or a part of a very long one; may be NULL. */
    const char *excerpt;
    uint32_t mark_offset; /* the bytes of the excerpt to underline */
    uint32_t mark_length;
} Place;

typedef struct {
    Place place;
    const char *message;
    bool is_chain; /* a step of the way from the project to the fault, not a second place at fault */
} DiagnosticNote;

/* One record. A sink borrows it for the call. Strings other than the message may be NULL. */
typedef struct {
    const Rule *rule;
    ErrorCode code;
    Severity severity;
    Place place;
    const char *message;
    const char *hint;
    const char *details; /* lines shown below the message, such as a traceback */
    const char *level;
    const char *scene;
    const char *object;
    int64_t object_id; /* 0: none */
    const DiagnosticNote *notes;
    size_t note_count;
} Diagnostic;

/* Not safe to share between threads: give each task a DiagnosticList, and replay those in a fixed order. */
typedef struct {
    void (*receive)(void *context, const Diagnostic *diagnostic); /* NULL only counts */
    void *context;
    size_t warning_count;
    size_t noncritical_count;
    size_t critical_count;
    bool system_refused; /* a C1 or C5 was among them, which makes the exit status 3 */
} DiagnosticSink;

/* One step of the way to a file, such as "scene 'Meadow' uses it here", linked towards the project. */
typedef struct DiagnosticChain {
    Span span;
    const char *message;
    const struct DiagnosticChain *outer;
} DiagnosticChain;

/* A sink and the scope of what is being read. Copy one and change members to narrow the scope. */
typedef struct {
    DiagnosticSink *sink;
    ErrorCode code; /* for rules whose code is CODE_OF_SCOPE */
    const char *level;
    const char *scene;
    const char *object;
    int64_t object_id;
    const DiagnosticChain *chain;
    int edition; /* of the project that is being read; 0 serves for the first */
} Diagnostics;

/* The long form of a report. Only the rule is required. */
typedef struct {
    const Rule *rule;
    Span span;
    const char *path;       /* names a file for which there is no SourceFile, in place of the span */
    const char *suggestion; /* becomes the hint "did you mean '...'?" */
    const char *hint;       /* used if there is no suggestion */
    const char *details;
    Span other_span; /* a second place, shown with other_message */
    const char *other_message;
} Report;

/* These all return false, for `return diagnose(...)`; but a rule of a later edition than the scope's is no
 * fault, so they report nothing and return true. They never allocate; a huge message is cut. */
bool diagnose(const Diagnostics *diagnostics, const Rule *rule, Span span, const char *format, ...)
    PRINTF_LIKE(4);
bool diagnose_file(const Diagnostics *diagnostics, const Rule *rule, const char *path, const char *format,
                   ...) PRINTF_LIKE(4);
bool diagnose_report(const Diagnostics *diagnostics, const Report *report, const char *format, ...)
    PRINTF_LIKE(3);
bool diagnose_out_of_memory(const Diagnostics *diagnostics);
/* "cannot <action> '<path>': <the system's words for error>", as C5. */
bool diagnose_system(const Diagnostics *diagnostics, const char *action, const char *path, int error);

/* Counts a finished record and hands it to the sink: for replaying kept records. */
void diagnostic_sink_send(DiagnosticSink *sink, const Diagnostic *diagnostic);
size_t diagnostic_sink_errors(const DiagnosticSink *sink);
/* Sends a kept record. If it has no level, scene, object or chain of its own, it takes the scope's. */
void diagnostics_forward(const Diagnostics *diagnostics, const Diagnostic *kept);
Severity diagnostic_severity(const Rule *rule, ErrorCode code);
const char *severity_name(Severity severity); /* as in an error record */

/* The span of `length` bytes at `offset`. It scans the text, so keep it for the moment of reporting. */
Span span_at_offset(const SourceFile *file, size_t offset, size_t length);

/* A scope whose reports nobody hears. It lasts until the end of the enclosing block. */
#define UNHEARD (&(Diagnostics){.sink = &(DiagnosticSink){0}})

#endif
