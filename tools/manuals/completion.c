/* Completion scripts for bash and zsh. Each serves both programs. */
#include <string.h>

#include "tools/manuals/manuals.h"

static void write_choices(Buffer *script, const Option *option) {
    for (const char *next = option->values; *next; next++) {
        buffer_append_char(script, *next == '|' ? ' ' : *next);
    }
}

static void write_bash_case(Buffer *script, const char *pattern, const Option *const *tables) {
    buffer_format(script, "    %s)\n        options='", pattern);
    for (const Option *const *table = tables; *table; table++) {
        for (const Option *option = *table; option->name; option++) {
            buffer_format(script, " --%s", option->name);
        }
    }
    buffer_append_text(script, "'\n");
    for (const Option *const *table = tables; *table; table++) {
        for (const Option *option = *table; option->name; option++) {
            if (option_has_choices(option)) {
                buffer_format(script, "        [[ $previous == --%s ]] && words='", option->name);
                write_choices(script, option);
                buffer_append_text(script, "'\n");
            }
        }
    }
    buffer_append_text(script, "        ;;\n");
}

void write_bash_completion(Buffer *script, const Programs *programs) {
    buffer_append_text(script,
                       "_troglodyte() {\n"
                       "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
                       "    local options='--help --version' words=''\n"
                       "    case \"${COMP_WORDS[0]##*/} $COMP_CWORD ${COMP_WORDS[1]}\" in\n"
                       "    'trogc 1 '*) words='");
    for (const Command *const *command = programs->commands; *command; command++) {
        buffer_format(script, " %s", (*command)->name);
    }
    buffer_append_text(script, "' ;;\n");
    write_bash_case(script, "trogplay*", programs->player_tables);
    for (const Command *const *command = programs->commands; *command; command++) {
        Buffer pattern = {0};
        buffer_format(&pattern, "*' %s'", (*command)->name);
        write_bash_case(script, buffer_text(&pattern), command_options(*command).tables);
        buffer_free(&pattern);
    }
    buffer_append_text(script, "    esac\n"
                               "    [[ $current == -* ]] && words=$options\n"
                               "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                               "}\n"
                               "complete -o default -F _troglodyte trogc trogplay\n");
}

/* For text inside a single-quoted specification. */
static void write_zsh_text(Buffer *script, const char *text) {
    for (; *text; text++) {
        if (*text == '\'') {
            buffer_append_text(script, "'\\''");
        } else {
            buffer_format(script, "%s%c", strchr("[]:\\", *text) ? "\\" : "", *text == '\n' ? ' ' : *text);
        }
    }
}

static void write_zsh_option(Buffer *script, const Option *option) {
    buffer_format(script, " \\\n        '--%s[", option->name);
    write_zsh_text(script, option->help);
    buffer_append_char(script, ']');
    if (option_has_choices(option)) {
        buffer_append_text(script, ":choice:(");
        write_choices(script, option);
        buffer_append_char(script, ')');
    } else if (option->values) {
        buffer_format(script, ":%s:_files", option->values);
    }
    buffer_append_char(script, '\'');
}

static void write_zsh_case(Buffer *script, const char *name, const Option *const *tables) {
    buffer_format(script, "%s)\n    _arguments", name);
    for (; *tables; tables++) {
        for (const Option *option = *tables; option->name; option++) {
            write_zsh_option(script, option);
        }
    }
    buffer_append_text(script, " \\\n        '*:file:_files'\n    ;;\n");
}

void write_zsh_completion(Buffer *script, const Programs *programs) {
    buffer_append_text(script, "#compdef trogc trogplay\n\n"
                               "if [[ $service == trogc ]] && (( CURRENT == 2 )); then\n"
                               "    local -a subcommands=(\n");
    for (const Command *const *command = programs->commands; *command; command++) {
        buffer_format(script, "        '%s:", (*command)->name);
        write_zsh_text(script, (*command)->summary);
        buffer_append_text(script, "'\n");
    }
    buffer_append_text(
        script,
        "    )\n    _describe command subcommands\n    return\nfi\n"
        "local chosen=$service\n"
        "if [[ $service == trogc ]]; then\n    shift words\n    (( CURRENT-- ))\n    chosen=$words[1]\nfi\n"
        "case $chosen in\n");
    write_zsh_case(script, "trogplay", programs->player_tables);
    for (const Command *const *command = programs->commands; *command; command++) {
        write_zsh_case(script, (*command)->name, command_options(*command).tables);
    }
    buffer_append_text(script, "esac\n");
}
