/* The texts that a game has to translate, and bringing a PO file into step with them. */
#ifndef TROGC_TRANSLATE_TEMPLATE_H
#define TROGC_TRANSLATE_TEMPLATE_H

#include "trogc/translate/translations.h"

/* A source file's comment that begins with this, in any letter case, goes to the translators. */
#define TRANSLATORS_MARK "Translators:"

typedef struct {
    const char *text;
    const char *context; /* these two may be NULL */
    const char *plural;
    StringList places; /* "file:line" */
    StringList notes;
    uint64_t fonts;   /* in which it may be drawn, as the checker's FontSet */
    bool is_optional; /* the game may never show it */
} TemplateEntry;

/* All zero is empty. It borrows its strings. */
typedef struct {
    LIST_OF(TemplateEntry *) entries;
    StringMap by_key;
    bool has_gaps;           /* some texts could not be worked out */
    StringList unread_files; /* whose texts are not known, though earlier they may have been */
} Template;

/* Finds or adds an entry, which takes the plural if it has none. NULL if memory ran out. */
TemplateEntry *template_add(Arena *arena, Template *template, const char *text, const char *context,
                            const char *plural);

typedef struct {
    size_t translated;
    size_t fuzzy;
    size_t untranslated; /* with the absent ones */
    size_t absent;       /* the file has no entry, or one without the plural */
    const char *first_absent;
    const PoEntry *first_unfinished;
} Progress;

Progress template_progress(Arena *arena, const Template *template, const PoFile *file);

/* merge.c */

/* Gives the file an entry for each text, in their order, and makes the others obsolete. No translation or
 * translator's comment is dropped. `language` is NULL for a POT file. Check `arena->failed`. */
void template_merge(Arena *arena, const Template *template, const char *project, const char *language,
                    Translations *translations);

/* plural_rules.c */

/* The value for a Plural-Forms header, or NULL if the language's is not known. */
const char *plural_forms_of_language(const char *code);

#endif
