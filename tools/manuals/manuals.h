/* write-manuals prints the pages that are made from the programs' own tables. It is run by the Makefile, and
 * is not installed. */
#ifndef TOOLS_MANUALS_MANUALS_H
#define TOOLS_MANUALS_MANUALS_H

#include "trogc/cli/command.h"

typedef struct {
    const Command *const *commands; /* ends with NULL */
    const Option *const *player_tables;
} Programs;

#define GENERATED_NOTICE "<!-- `make docs` writes this page from the programs' own tables. -->\n\n"

void write_trogc_man_page(Buffer *page, const Programs *programs);
void write_trogplay_man_page(Buffer *page, const Programs *programs);
void write_bash_completion(Buffer *script, const Programs *programs);
void write_zsh_completion(Buffer *script, const Programs *programs);
void write_commands_page(Buffer *page, const Programs *programs);
void write_rules_page(Buffer *page, const Programs *programs);
void write_lua_page(Buffer *page, const Programs *programs);

#endif
