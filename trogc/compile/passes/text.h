/* The part of the flow pass that is about the game's text: its translations, and the fonts that draw it. */
#ifndef TROGC_COMPILE_PASSES_TEXT_H
#define TROGC_COMPILE_PASSES_TEXT_H

#include "trogc/compile/state/characters.h"

typedef struct {
    bool is_wanted;        /* whether there is anything to check, or to list */
    CharacterList missing; /* of those that the game has anywhere, the ones that no font can draw */
} TextCheck;

TextCheck text_check_begin(Compilation *compilation);
/* `flow` has the scripts' texts, or is empty if those are not known. */
void text_check_finish(Compilation *compilation, const TextCheck *check, const FlowResult *flow);

/* glyphs.c */

CharacterList glyphs_find_missing(Compilation *compilation);

/* What one file has that no font can draw. Start with the first member. */
typedef struct {
    CharacterList missing;
    CharacterSet found;
    int32_t first;
} GlyphFaults;

/* Whether the text has the file's first such character. */
bool glyph_faults_add(GlyphFaults *faults, const char *text, bool has_placeholders);
/* Reports any, at the span of that text. Frees them. */
void glyph_faults_report(Compilation *compilation, GlyphFaults *faults, Span span,
                         const Diagnostics *diagnostics);

#endif
