/* A record as a GitHub Actions workflow command, which shows as an annotation on the line at fault. */
#include <string.h>

#include "base/strings.h"
#include "formats/report/render.h"
#include "formats/rules/rules.h"

/* The runner decodes these from percent escapes; a property must also hide its separators. */
#define MESSAGE_SPECIALS "%\r\n"
#define PROPERTY_SPECIALS "%\r\n:,"

static void write_escaped(Buffer *output, const char *text, const char *specials) {
    Bytes bytes = bytes_of_text(text);
    for (size_t position = 0; position < bytes.size;) {
        size_t start = position;
        utf8_next(bytes, &position);
        char alone[5] = {0};
        memcpy(alone, text + start, position - start);
        if (strchr(specials, alone[0])) {
            buffer_format(output, "%%%02X", (unsigned)alone[0]);
        } else {
            escape_for_terminal(output, alone);
        }
    }
}

static void write_further_line(Buffer *output, const char *label, const char *text) {
    if (text) {
        buffer_format(output, "%%0A%s", label);
        write_escaped(output, text, MESSAGE_SPECIALS);
    }
}

void render_github(Buffer *output, const Diagnostic *diagnostic) {
    const Place *place = &diagnostic->place;
    buffer_append_text(output, diagnostic->severity == SEVERITY_WARNING ? "::warning " : "::error ");
    if (place->path) {
        buffer_append_text(output, "file=");
        write_escaped(output, place->path, PROPERTY_SPECIALS);
        buffer_append_char(output, ',');
    }
    if (place->path && place->line > 0) {
        buffer_format(output, "line=%u,col=%u,", place->line, place->column ? place->column : 1);
    }
    buffer_format(output, "title=%s %s::", error_code_info(diagnostic->code)->name, diagnostic->rule->slug);
    write_escaped(output, diagnostic->message, MESSAGE_SPECIALS);
    write_further_line(output, "", diagnostic->details);
    write_further_line(output, "hint: ", diagnostic->hint);
    for (size_t index = 0; index < diagnostic->note_count; index++) {
        const DiagnosticNote *note = &diagnostic->notes[index];
        write_further_line(output, "note: ", note->message);
        if (note->place.path) {
            buffer_append_text(output, " (");
            write_escaped(output, note->place.path, MESSAGE_SPECIALS);
            buffer_format(output, ":%u)", note->place.line);
        }
    }
    buffer_append_char(output, '\n');
}
