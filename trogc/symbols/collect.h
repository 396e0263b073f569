/* Filling in the symbol table. A failure is left in its arena. */
#ifndef TROGC_SYMBOLS_COLLECT_H
#define TROGC_SYMBOLS_COLLECT_H

#include "trogc/symbols/symbols.h"

/* Finds or reads a file. NULL if there is none, or it is of no format that can name anything. */
ProjectFile *collect_file(Symbols *symbols, const char *path);
/* The same for a file that is known to be another editor's. */
ProjectFile *collect_foreign_file(Symbols *symbols, const char *path);
/* And for a data file. */
ProjectFile *collect_data_file(Symbols *symbols, const char *path);
void collect_occurrence(Symbols *symbols, Occurrence occurrence);
/* Where a path leads from `base`, as the disk spells it. The file need not exist. */
const char *collect_target(Symbols *symbols, const ProjectFile *base, const char *written);

void collect_in_source(Symbols *symbols, const ProjectFile *file);
void collect_in_input(Symbols *symbols, const ProjectFile *file);
void collect_foreign_paths(Symbols *symbols, const ProjectFile *file);
/* All scripts at once, after the source files, since a name can travel from one of those to any script. */
void collect_in_scripts(Symbols *symbols);
/* Last of all: the strings and keys that are matched against a name. */
void collect_aliases(Symbols *symbols);

#endif
