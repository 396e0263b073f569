#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "runtime/player/options.h"
#include "tools/manuals/manuals.h"
#include "trogc/script/definitions.h"

#define COMMAND(name) extern const Command command_##name;
#include "commands.inc"
#undef COMMAND

#define COMMAND(name) &command_##name,
static const Command *const commands[] = {
#include "commands.inc"
    NULL,
};

static void write_definitions(Buffer *text, const Programs *programs) {
    (void)programs;
    script_write_definitions(text);
}

static const struct {
    const char *name;
    void (*write)(Buffer *text, const Programs *programs);
} pages[] = {
    {"trogc.1", write_trogc_man_page},     {"trogplay.1", write_trogplay_man_page},
    {"trogc.bash", write_bash_completion}, {"trogc.zsh", write_zsh_completion},
    {"commands.md", write_commands_page},  {"rules.md", write_rules_page},
    {"lua-reference.md", write_lua_page},  {"troglodyte.lua", write_definitions},
};

int main(int word_count, char **words) {
    Programs programs = {commands, (const Option *[]){player_options, reporter_options, NULL}};
    for (size_t index = 0; word_count == 2 && index < COUNT_OF(pages); index++) {
        if (strcmp(pages[index].name, words[1]) == 0) {
            Buffer text = {0};
            pages[index].write(&text, &programs);
            bool written = !text.failed && fputs(buffer_text(&text), stdout) >= 0;
            buffer_free(&text);
            return written ? EXIT_DONE : EXIT_SYSTEM_REFUSED;
        }
    }
    fputs("usage: write-manuals PAGE\n", stderr);
    return EXIT_WRONG_USAGE;
}
