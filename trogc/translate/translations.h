/* A PO file as one of a game's languages: what must hold of it, and its way into a pack and back. */
#ifndef TROGC_TRANSLATE_TRANSLATIONS_H
#define TROGC_TRANSLATE_TRANSLATIONS_H

#include "formats/text/source.h"
#include "formats/translation/catalog.h"
#include "trogc/translate/po.h"

typedef struct {
    PoFile po;
    TextStyle style;
    const char *rule; /* English's if the header has none */
    size_t form_count;
    bool states_rule;
    size_t numbers_of_form[PLURAL_MAX_FORMS]; /* how many of the first few hundred take each */
} Translations;

/* False if the file, or its Plural-Forms, cannot be read whole. */
bool translations_read(Arena *arena, const char *path, Bytes bytes, Translations *translations,
                       const Diagnostics *diagnostics);
/* The part of that which reads the header, for when it has been changed. */
bool translations_read_rule(Arena *arena, Translations *translations, const Diagnostics *diagnostics);
/* Holds each translation that play will show against its text. */
void translations_check(Arena *arena, const Translations *translations, const Diagnostics *diagnostics);
/* Appends a catalog. The checks must have found no error. */
void translations_encode(Arena *arena, const Translations *translations, Buffer *bytes);
/* Appends a PO file. */
void translations_decode(const Catalog *catalog, Buffer *text);

#endif
