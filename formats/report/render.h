/* A record as text for a person, as a line of JSON, or as a CI annotation. */
#ifndef FORMATS_REPORT_RENDER_H
#define FORMATS_REPORT_RENDER_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/diagnostics.h"

typedef enum {
    REPORT_TEXT,
    REPORT_JSON,
    REPORT_GITHUB
} ReportFormat;

/* Each ends with a line end. */
void render_text(Buffer *output, const Diagnostic *diagnostic, bool colour);
void render_json(Buffer *output, const Diagnostic *diagnostic);
void render_github(Buffer *output, const Diagnostic *diagnostic);

/* The reverse of render_json. False if the line is not such a record, or memory ran out. */
bool parse_json_record(Arena *arena, Bytes line, Diagnostic *diagnostic);

#endif
