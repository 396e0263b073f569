/* A language's translations as a pack holds them: sorted, so that they are searched where they lie.
 * docs/reference/pack-format.md gives the bytes. */
#ifndef FORMATS_TRANSLATION_CATALOG_H
#define FORMATS_TRANSLATION_CATALOG_H

#include "formats/translation/plural.h"

#define CATALOG_PACK_VERSION 2
/* The one text of the runtime's own that players read. */
#define PAUSE_TEXT "Paused"

/* The context and the text name it. An empty context or plural is none. */
typedef struct {
    Bytes context;
    Bytes text;
    Bytes plural;
    size_t form_count;
    Bytes forms[PLURAL_MAX_FORMS];
} CatalogEntry;

/* All zero is empty. */
typedef struct {
    Bytes rule;
    size_t form_count;
    size_t count;
    Bytes offsets;
    Bytes entries;
} Catalog;

int catalog_compare(const CatalogEntry *first, const CatalogEntry *second);
/* Start with a writer that is all zero, and add the entries in their order. */
typedef struct {
    Buffer offsets;
    Buffer entries;
} CatalogWriter;

void catalog_add(CatalogWriter *writer, const CatalogEntry *entry);
void catalog_finish(CatalogWriter *writer, Bytes rule, size_t form_count,
                    Buffer *bytes); /* frees the writer */

/* Borrows the bytes, and looks only at their start. Whatever the rest holds, the others stay within it. */
bool catalog_open(Bytes bytes, Catalog *catalog);
bool catalog_entry(const Catalog *catalog, size_t index, CatalogEntry *entry);
bool catalog_is_sound(const Catalog *catalog);
/* Replaces the text with its translation for that count, if there is one. */
bool catalog_translate(const Catalog *catalog, Bytes context, Bytes *text, uint64_t count);

#endif
