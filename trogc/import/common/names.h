/* Making other editors' names and text fit for source files and file systems. A NULL argument or result
 * means that memory ran out. */
#ifndef TROGC_IMPORT_COMMON_NAMES_H
#define TROGC_IMPORT_COMMON_NAMES_H

#include "trogc/import/common/importer.h"

/* Line ends become "\n"; other controls but tabs become spaces, with a warning. */
const char *clean_text(Importer *importer, const char *text, Span span);
/* On one line; `otherwise` if it is empty. */
const char *clean_name(Arena *arena, const char *name, const char *otherwise);
/* A short name that every file system takes, and that is never a path. */
const char *portable_name(Arena *arena, const char *name, const char *otherwise);
/* "name" for 1, then "name_2", ... */
const char *numbered_name(Arena *arena, const char *name, int number);
const char *lower_case_name(Arena *arena, const char *name);
/* The first numbered name that is not in `taken`, to which it is added. Letter case is ignored. */
const char *claim_name(Arena *arena, StringMap *taken, const char *name);

/* These take NULL-ended lower-case words, and ignore letter case. */
bool name_is_among(const char *name, const char *const *words);
/* Whether one of the name's words, or its plural, is listed: "StoneWalls_2" has "stone" and "wall". */
bool name_has_word(const char *name, const char *const *words);

#endif
