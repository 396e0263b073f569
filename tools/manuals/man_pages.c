/* Man pages, in roff. */
#include "base/version.h"
#include "tools/manuals/manuals.h"

static void write_roff(Buffer *page, const char *text) {
    /* The zero-width character keeps a leading dot or quote from being read as a request. */
    buffer_append_text(page, "\\&");
    for (; *text; text++) {
        if (*text == '\n') {
            buffer_append_text(page, "\n.br\n\\&");
        } else if (*text == '\\') {
            buffer_append_text(page, "\\e");
        } else if (*text == '-') {
            buffer_append_text(page, "\\-");
        } else {
            buffer_append_char(page, *text);
        }
    }
}

static void write_options(Buffer *page, const Option *table) {
    for (const Option *option = table; option && option->name; option++) {
        buffer_append_text(page, "\n.TP\n\\fB");
        if (option->letter) {
            buffer_format(page, "\\-%c, ", option->letter);
        }
        buffer_append_text(page, "\\-\\-");
        write_roff(page, option->name);
        buffer_format(page, "\\fR \\fI%s\\fR\n", option->values ? option->values : "");
        write_roff(page, option->help);
    }
}

static void write_opening(Buffer *page, const char *name, const char *summary, const char *synopsis) {
    buffer_format(
        page, ".TH %s 1 \"\" \"Troglodyte " TROG_VERSION "\"\n.SH NAME\n%s \\- %s\n.SH SYNOPSIS\n.B %s\n%s",
        name, name, summary, name, synopsis);
}

static void write_closing(Buffer *page, const char *other_program) {
    buffer_format(
        page,
        "\n.SH EXIT STATUS\n0 done, 1 faulty input or failed test, 2 wrong usage, 3 the system refused.\n"
        ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf set, messages have no colour.\n"
        ".SH SEE ALSO\n.BR %s (1),\nand the manual in share/doc/troglodyte.\n",
        other_program);
}

void write_trogc_man_page(Buffer *page, const Programs *programs) {
    write_opening(page, "trogc", "compile a 2D game's project into packs",
                  "COMMAND [OPERAND]... [OPTION]...");
    buffer_append_text(page, "\n.SH OPTIONS OF EVERY COMMAND");
    write_options(page, reporter_options);
    buffer_append_text(page, "\n.SH COMMANDS");
    for (const Command *const *command = programs->commands; *command; command++) {
        Buffer usage = {0};
        command_write_usage(&usage, *command);
        buffer_append_text(page, "\n.SS ");
        write_roff(page, buffer_text(&usage));
        buffer_free(&usage);
        buffer_append_char(page, '\n');
        write_roff(page, (*command)->description);
        CommandOptions options = command_options(*command);
        for (const Option *const *table = options.tables; *table != reporter_options; table++) {
            write_options(page, *table);
        }
    }
    write_closing(page, "trogplay");
}

void write_trogplay_man_page(Buffer *page, const Programs *programs) {
    write_opening(page, "trogplay", "play a Troglodyte pack", "PACK [OPTION]...");
    buffer_append_text(page, "\n.SH OPTIONS");
    for (const Option *const *table = programs->player_tables; *table; table++) {
        write_options(page, *table);
    }
    write_closing(page, "trogc");
}
