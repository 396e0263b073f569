/* A record for a person: the message, the source line, a caret, and what to try. */
#include <string.h>
#include <utf8proc.h>

#include "base/strings.h"
#include "formats/report/render.h"
#include "formats/rules/rules.h"

#define BOLD "\x1b[1m"
#define RED "\x1b[1;31m"
#define YELLOW "\x1b[1;33m"
#define BLUE "\x1b[1;34m"
#define FAINT "\x1b[2m"
#define PLAIN "\x1b[0m"

enum {
    TAB_WIDTH = 4,
    GUTTER_WIDTH = 5
};

typedef struct {
    Buffer *output;
    bool colour;
} Pen;

static void write_styled(const Pen *pen, const char *style, const char *text) {
    buffer_append_text(pen->output, pen->colour ? style : "");
    escape_for_terminal(pen->output, text);
    buffer_append_text(pen->output, pen->colour ? PLAIN : "");
}

static void write_location(const Pen *pen, const Place *place) {
    escape_for_terminal(pen->output, place->path);
    if (place->line > 0) {
        buffer_format(pen->output, ":%u:%u", place->line, place->column ? place->column : 1);
    }
}

/* Writes one character of a source line, and returns how many columns of a terminal it takes. */
static size_t write_source_character(Buffer *output, Bytes line, size_t *position) {
    size_t start = *position;
    int32_t character = utf8_next(line, position);
    if (character == '\t') {
        buffer_append_repeated(output, ' ', TAB_WIDTH);
        return TAB_WIDTH;
    }
    char alone[5] = {0};
    memcpy(alone, line.data + start, *position - start);
    size_t size_before = output->size;
    escape_for_terminal(output, alone);
    size_t written = output->size - size_before;
    return written == *position - start ? (size_t)utf8proc_charwidth(character) : written;
}

static void write_excerpt(const Pen *pen, const Place *place, const char *style) {
    if (!place->excerpt) {
        return;
    }
    buffer_append_text(pen->output, pen->colour ? BLUE : "");
    size_t gutter_start = pen->output->size;
    buffer_format(pen->output, "%*u ", GUTTER_WIDTH, place->line);
    size_t gutter = pen->output->size - gutter_start;
    buffer_append_text(pen->output, pen->colour ? "|" PLAIN : "|");
    Bytes line = bytes_of_text(place->excerpt);
    buffer_append_text(pen->output, line.size ? " " : "");
    size_t before = 0;
    size_t marked = 0;
    for (size_t position = 0; position < line.size;) {
        size_t start = position;
        size_t width = write_source_character(pen->output, line, &position);
        before += start < place->mark_offset ? width : 0;
        marked += start >= place->mark_offset && start - place->mark_offset < place->mark_length ? width : 0;
    }
    buffer_append_char(pen->output, '\n');
    buffer_append_repeated(pen->output, ' ', gutter);
    write_styled(pen, BLUE, "|");
    buffer_append_repeated(pen->output, ' ', before + 1);
    buffer_append_text(pen->output, pen->colour ? style : "");
    buffer_append_repeated(pen->output, '^', marked ? marked : 1);
    buffer_append_text(pen->output, pen->colour ? PLAIN "\n" : "\n");
}

static void start_remark(const Pen *pen, const char *label) {
    buffer_append_repeated(pen->output, ' ', GUTTER_WIDTH + 1);
    write_styled(pen, BLUE, "= ");
    write_styled(pen, BOLD, label);
}

static void write_details(const Pen *pen, const char *details) {
    Bytes text = bytes_of_text(details);
    for (size_t position = 0; position < text.size; position++) {
        buffer_append_repeated(pen->output, ' ', GUTTER_WIDTH + 3);
        while (position < text.size && text.data[position] != '\n') {
            write_source_character(pen->output, text, &position);
        }
        buffer_append_char(pen->output, '\n');
    }
}

static void write_note(const Pen *pen, const DiagnosticNote *note) {
    start_remark(pen, "note: ");
    escape_for_terminal(pen->output, note->message);
    if (note->place.path) {
        buffer_append_text(pen->output, " (");
        write_location(pen, &note->place);
        buffer_append_char(pen->output, ')');
    }
    buffer_append_char(pen->output, '\n');
    if (!note->is_chain) {
        write_excerpt(pen, &note->place, BLUE);
    }
}

static void write_headline(const Pen *pen, const Diagnostic *diagnostic, const char *style) {
    if (diagnostic->place.path) {
        write_location(pen, &diagnostic->place);
        buffer_append_text(pen->output, ": ");
    }
    buffer_append_text(pen->output, pen->colour ? style : "");
    buffer_append_text(pen->output, diagnostic->severity == SEVERITY_WARNING ? "warning" : "error");
    if (diagnostic->code != CODE_OF_SCOPE) {
        buffer_format(pen->output, "[%s]", error_code_info(diagnostic->code)->name);
    }
    buffer_append_text(pen->output, pen->colour ? PLAIN ": " : ": ");
    write_styled(pen, BOLD, diagnostic->message);
    buffer_format(pen->output, " %s[%s]%s\n", pen->colour ? FAINT : "", diagnostic->rule->slug,
                  pen->colour ? PLAIN : "");
}

void render_text(Buffer *output, const Diagnostic *diagnostic, bool colour) {
    Pen pen = {output, colour};
    const char *style = diagnostic->severity == SEVERITY_WARNING ? YELLOW : RED;
    write_headline(&pen, diagnostic, style);
    write_excerpt(&pen, &diagnostic->place, style);
    if (diagnostic->details) {
        write_details(&pen, diagnostic->details);
    }
    if (diagnostic->hint) {
        start_remark(&pen, "hint: ");
        escape_for_terminal(output, diagnostic->hint);
        buffer_append_char(output, '\n');
    }
    for (size_t index = 0; index < diagnostic->note_count; index++) {
        write_note(&pen, &diagnostic->notes[index]);
    }
}
