/* The characters that none of a game's fonts can draw. Which font a text is drawn in is not worked out. */
#include <utf8proc.h>

#include "formats/media/font.h"
#include "formats/media/pixel_font.h"
#include "formats/rules/translation.h"
#include "formats/translation/placeholders.h"
#include "trogc/compile/cache/cache.h"
#include "trogc/compile/cache/key.h"
#include "trogc/compile/passes/read.h"
#include "trogc/compile/passes/text.h"

enum {
    MOST_NAMED = 24,
    MOST_PARTS = 8
};

static bool needs_no_glyph(int32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property(character);
    return property->ignorable || property->category == UTF8PROC_CATEGORY_ZS ||
           property->category == UTF8PROC_CATEGORY_ZL || property->category == UTF8PROC_CATEGORY_ZP;
}

/* Shaped text makes a letter of its parts, if the font has those. */
static bool face_draws(const FontFace *face, int32_t character, bool is_shaped) {
    int32_t parts[MOST_PARTS];
    utf8proc_ssize_t count =
        is_shaped ? utf8proc_decompose_char(character, parts, MOST_PARTS, UTF8PROC_DECOMPOSE, NULL) : 0;
    bool has_parts = count > 0 && count <= MOST_PARTS;
    for (utf8proc_ssize_t index = 0; has_parts && index < count; index++) {
        has_parts = font_face_find(face, parts[index]) != 0;
    }
    return has_parts || font_face_find(face, character) != 0;
}

/* False if the font cannot be read, which other passes report. */
static bool strike_drawn(Compilation *compilation, Unit *font, CharacterList *characters) {
    Bytes bytes;
    FontFace *face = unit_read_bytes(compilation, font, &compilation->workers[0], &bytes, UNHEARD)
                         ? font_face_open(bytes, font->path, UNHEARD)
                         : NULL;
    bool is_shaped = compilation->diagnostics.edition >= FONT_SHAPING_EDITION;
    size_t kept = 0;
    for (size_t index = 0; face && index < characters->count; index++) {
        if (!face_draws(face, characters->items[index], is_shaped)) {
            characters->items[kept++] = characters->items[index];
        }
    }
    characters->count = kept;
    font_face_close(face);
    return face != NULL;
}

static void strike_by_fonts(Compilation *compilation, UnitList fonts, CharacterList *characters) {
    Hash key = key_with_hash(key_with_text(compilation->compiler_key, "glyphs"), characters_key(*characters));
    for (size_t index = 0; index < fonts.count; index++) {
        key = key_with_hash(key, fonts.items[index]->identity);
    }
    Buffer bytes = {0};
    if (build_cache_get(compilation->cache, key, &bytes)) {
        size_t room = characters->count;
        characters->count = 0;
        for (Cursor cursor = {.bytes = buffer_bytes(&bytes)};
             cursor_left(&cursor) > 0 && characters->count < room;) {
            characters->items[characters->count++] = (int32_t)cursor_read_varint(&cursor);
        }
    } else {
        bytes.size = 0;
        for (size_t index = 0; index < fonts.count && characters->count > 0; index++) {
            bytes.failed |= !strike_drawn(compilation, fonts.items[index], characters);
        }
        for (size_t index = 0; index < characters->count; index++) {
            buffer_write_varint(&bytes, (uint64_t)characters->items[index]);
        }
        build_cache_put(compilation->cache, key, &bytes);
    }
    buffer_free(&bytes);
}

CharacterList glyphs_find_missing(Compilation *compilation) {
    const Facts *project = &compilation->project->facts;
    UnitList fonts = {0};
    for (size_t index = 0; index < project->references.count; index++) {
        const Reference *reference = &project->references.items[index];
        if (reference->role == FILE_ROLE_FONT &&
            (!reference_is_usable(reference) || !LIST_ADD(&compilation->arena, &fonts, reference->target))) {
            return (CharacterList){0};
        }
    }
    CharacterList characters;
    if (!facts_are_complete(project, FACT_FONT) ||
        !characters_of_game(compilation, &compilation->arena, &characters)) {
        return (CharacterList){0};
    }
    /* Where text is shaped, the built-in font is every font's last fallback. */
    bool has_built_in = fonts.count == 0 || compilation->diagnostics.edition >= FONT_SHAPING_EDITION;
    size_t kept = 0;
    for (size_t index = 0; index < characters.count; index++) {
        int32_t character = characters.items[index];
        if (!needs_no_glyph(character) && !(has_built_in && pixel_font_has(character))) {
            characters.items[kept++] = character;
        }
    }
    characters.count = kept;
    if (fonts.count > 0) {
        strike_by_fonts(compilation, fonts, &characters);
    }
    return characters;
}

static bool is_missing(const GlyphFaults *faults, int32_t character) {
    size_t low = 0;
    for (size_t high = faults->missing.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        bool is_below = faults->missing.items[middle] < character;
        low = is_below ? middle + 1 : low;
        high = is_below ? high : middle;
    }
    return low < faults->missing.count && faults->missing.items[low] == character;
}

static void add_characters(GlyphFaults *faults, Bytes text) {
    int32_t letter = 0;
    for (size_t position = 0; position < text.size;) {
        int32_t character = utf8_next(text, &position);
        int32_t composed = character_with_accent(letter, character);
        letter = composed && !is_missing(faults, composed) ? composed : character;
        if (is_missing(faults, letter)) {
            faults->first = faults->first ? faults->first : letter;
            character_set_add(&faults->found, letter);
        }
    }
}

bool glyph_faults_add(GlyphFaults *faults, const char *text, bool has_placeholders) {
    bool had_none = !faults->first;
    Bytes rest = bytes_of_text(text && faults->missing.count > 0 ? text : "");
    for (TextPiece piece; has_placeholders && text_next_piece(&rest, &piece);) {
        add_characters(faults, piece.name.size > 0 ? (Bytes){0} : piece.text);
    }
    add_characters(faults, rest);
    return had_none && faults->first;
}

void glyph_faults_report(Compilation *compilation, GlyphFaults *faults, Span span,
                         const Diagnostics *diagnostics) {
    CharacterList all = character_set_finish(&faults->found, &compilation->arena);
    if (all.count == 0) {
        return;
    }
    bool has_fonts = compilation->project->facts.of[FACT_FONT].count > 0;
    Buffer message = {0};
    buffer_append_text(&message, has_fonts ? "none of the game's fonts has '" : "the built-in font has no '");
    utf8_append(&message, faults->first);
    buffer_format(&message, "' (U+%04X)", (unsigned)faults->first);
    if (all.count > 1) {
        buffer_format(&message, ", nor %zu more of this file's characters:", all.count - 1);
    }
    for (size_t index = 0; index < all.count && index < MOST_NAMED; index++) {
        if (all.items[index] != faults->first) {
            buffer_append_char(&message, ' ');
            utf8_append(&message, all.items[index]);
        }
    }
    buffer_append_text(&message, all.count > MOST_NAMED ? " ..." : "");
    Report report = {.rule = &rule_missing_glyph,
                     .span = span,
                     .hint = has_fonts ? "players would see a box; give a font a `fallback` that has it"
                                       : "players would see a box; give the project a `font` that has it"};
    if (buffer_check(&message, diagnostics)) {
        diagnose_report(diagnostics, &report, "%s", buffer_text(&message));
    }
    buffer_free(&message);
}
