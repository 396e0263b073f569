/* A game's languages, and the translations of the one that it is played in. */
#ifndef RUNTIME_DRAW_TRANSLATOR_H
#define RUNTIME_DRAW_TRANSLATOR_H

#include "formats/translation/catalog.h"
#include "hml/hml.h"

typedef struct {
    const char *code;
    const char *file; /* NULL for a first language that has no PO file */
} GameLanguage;

typedef struct Translator {
    Hml *hml;
    const Diagnostics *diagnostics;
    LIST_OF(GameLanguage) languages; /* the first language first */
    const GameLanguage *current;
    Buffer bytes;
    Catalog catalog;
} Translator;

/* Starts in the first language. Close it whatever the result, or if it is all zero. */
bool translator_open(Translator *translator, Arena *arena, Hml *hml, const Diagnostics *diagnostics);
void translator_close(Translator *translator);
/* These two give NULL if the game has none that will do. `wishes` are codes between colons, the best first.
 */
const GameLanguage *translator_find(const Translator *translator, Bytes code);
const GameLanguage *translator_match(const Translator *translator, const char *wishes);
bool translator_choose(Translator *translator, const GameLanguage *language);
/* For text without a context or a count. It lasts until the language changes. Accepts a NULL translator. */
Bytes translator_text(const Translator *translator, const char *text);

#endif
