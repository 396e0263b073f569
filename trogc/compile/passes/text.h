/* The part of the flow pass that is about the game's text: its translations, and the fonts that draw it. */
#ifndef TROGC_COMPILE_PASSES_TEXT_H
#define TROGC_COMPILE_PASSES_TEXT_H

#include "trogc/compile/state/characters.h"

/* Of the characters that the game has anywhere, those that some font cannot draw. */
typedef struct {
    CharacterList characters;
    FontSet *drawn_by; /* for each, the fonts that can */
} MissingGlyphs;

typedef struct {
    bool is_wanted; /* whether there is anything to check, or to list */
    MissingGlyphs missing;
} TextCheck;

TextCheck text_check_begin(Compilation *compilation);
/* `flow` has the scripts' texts, or is empty if those are not known. */
void text_check_finish(Compilation *compilation, const TextCheck *check, const FlowResult *flow);

/* glyphs.c */

MissingGlyphs glyphs_find_missing(Compilation *compilation);
Hash missing_glyphs_key(const Compilation *compilation, MissingGlyphs missing, Hash key);

/* What one file has that its fonts cannot draw. Start with the first member. */
typedef struct {
    MissingGlyphs missing;
    CharacterSet found;
    int32_t first;
    FontSet fonts_of_first;
} GlyphFaults;

/* Whether the text has the file's first such character. */
bool glyph_faults_add(GlyphFaults *faults, const char *text, FontSet fonts, bool has_placeholders);
/* Reports any, at the span of that text. Frees them. */
void glyph_faults_report(Compilation *compilation, GlyphFaults *faults, Span span,
                         const Diagnostics *diagnostics);

#endif
