/* Finds what players' saves would lose if the packs that they have gave way to new ones. */
#ifndef TROGC_COMPAT_COMPAT_H
#define TROGC_COMPAT_COMPAT_H

#include "base/hash.h"

typedef struct {
    const char *project_path; /* the sources of the new packs, at whose lines it reports */
    StringList new_packs;     /* all of them, in order */
    StringList shipped_packs; /* of any number of releases */
    StringMap accepted;       /* keys that are not reported */
    bool accepts_all;
} CompatOptions;

/* Reports each loss once. `losses` gets a key for each, accepted or not: one line that names the rule and the
 * shipped thing. False if a pack could not be read. */
bool compat_check(Arena *arena, const CompatOptions *options, StringList *losses,
                  const Diagnostics *diagnostics);

#endif
