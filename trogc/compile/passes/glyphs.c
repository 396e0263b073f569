/* The characters that a game's fonts cannot draw. */
#include <utf8proc.h>

#include "base/strings.h"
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

static void strike_by_files(Compilation *compilation, UnitList fonts, CharacterList *characters) {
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

/* The font's own file and its fallbacks. False if one is missing, which other passes report. */
static bool find_files(Compilation *compilation, const char *font, UnitList *files) {
    const Facts *project = &compilation->project->facts;
    for (size_t index = 0; index < project->of[FACT_FONT_FILE].count; index++) {
        const Fact *file = &project->of[FACT_FONT_FILE].items[index];
        const Reference *reference = fact_reference(project, file);
        if (string_equal(file->name, font) && !(reference && reference_is_usable(reference) &&
                                                LIST_ADD(&compilation->arena, files, reference->target))) {
            return false;
        }
    }
    return true;
}

/* Both lists are in order, and the one is a part of the other. */
static void credit_font(MissingGlyphs *all, CharacterList lacked, FontSet font) {
    for (size_t index = 0, next = 0; index < all->characters.count; index++) {
        bool is_lacked = next < lacked.count && lacked.items[next] == all->characters.items[index];
        next += is_lacked;
        all->drawn_by[index] |= is_lacked ? 0 : font;
    }
}

static void keep_missing(MissingGlyphs *all, FontSet every_font) {
    size_t kept = 0;
    for (size_t index = 0; index < all->characters.count; index++) {
        if (all->drawn_by[index] != every_font) {
            all->characters.items[kept] = all->characters.items[index];
            all->drawn_by[kept++] = all->drawn_by[index];
        }
    }
    all->characters.count = kept;
}

static void strike_needless(CharacterList *characters, bool has_built_in) {
    size_t kept = 0;
    for (size_t index = 0; index < characters->count; index++) {
        int32_t character = characters->items[index];
        if (!needs_no_glyph(character) && !(has_built_in && pixel_font_has(character))) {
            characters->items[kept++] = character;
        }
    }
    characters->count = kept;
}

MissingGlyphs glyphs_find_missing(Compilation *compilation) {
    Arena *arena = &compilation->arena;
    FactList fonts = compilation->project->facts.of[FACT_FONT];
    MissingGlyphs all = {0};
    if (!facts_are_complete(&compilation->project->facts, FACT_FONT) ||
        !characters_of_game(compilation, arena, &all.characters)) {
        return (MissingGlyphs){0};
    }
    /* Where text is shaped, the built-in font is every font's last fallback. */
    strike_needless(&all.characters,
                    fonts.count == 0 || compilation->diagnostics.edition >= FONT_SHAPING_EDITION);
    size_t count = all.characters.count;
    all.drawn_by = arena_allocate(arena, count, sizeof *all.drawn_by);
    FontSet every_font = font_set_of(0);
    for (size_t index = 0; index < fonts.count && count > 0; index++) {
        UnitList files = {0};
        CharacterList lacked = all.characters;
        lacked.items = arena_copy(arena, lacked.items, count * sizeof *lacked.items);
        if (!find_files(compilation, fonts.items[index].name, &files) || arena->failed) {
            return (MissingGlyphs){0};
        }
        strike_by_files(compilation, files, &lacked);
        credit_font(&all, lacked, font_set_of(index));
        every_font |= font_set_of(index);
    }
    if (arena->failed) {
        return (MissingGlyphs){0};
    }
    keep_missing(&all, every_font);
    return all;
}

Hash missing_glyphs_key(const Compilation *compilation, MissingGlyphs missing, Hash key) {
    FactList fonts = compilation->project->facts.of[FACT_FONT];
    for (size_t index = 0; index < fonts.count; index++) {
        key = key_with_text(key, fonts.items[index].name);
    }
    Bytes sets = {(const uint8_t *)missing.drawn_by, missing.characters.count * sizeof(FontSet)};
    return key_with_hash(key_with_hash(key, characters_key(missing.characters)), hash_bytes(sets));
}

static FontSet fonts_that_draw(const MissingGlyphs *missing, int32_t character) {
    CharacterList list = missing->characters;
    size_t low = 0;
    for (size_t high = list.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        bool is_below = list.items[middle] < character;
        low = is_below ? middle + 1 : low;
        high = is_below ? high : middle;
    }
    return low < list.count && list.items[low] == character ? missing->drawn_by[low] : ANY_FONT;
}

static void add_characters(GlyphFaults *faults, Bytes text, FontSet fonts) {
    int32_t letter = 0;
    for (size_t position = 0; position < text.size;) {
        int32_t character = utf8_next(text, &position);
        int32_t composed = character_with_accent(letter, character);
        letter = composed && fonts_that_draw(&faults->missing, composed) & fonts ? composed : character;
        if (!(fonts_that_draw(&faults->missing, letter) & fonts)) {
            faults->fonts_of_first = faults->first ? faults->fonts_of_first : fonts;
            faults->first = faults->first ? faults->first : letter;
            character_set_add(&faults->found, letter);
        }
    }
}

bool glyph_faults_add(GlyphFaults *faults, const char *text, FontSet fonts, bool has_placeholders) {
    bool had_none = !faults->first;
    Bytes rest = bytes_of_text(text && faults->missing.characters.count > 0 ? text : "");
    for (TextPiece piece; has_placeholders && text_next_piece(&rest, &piece);) {
        add_characters(faults, piece.name.size > 0 ? (Bytes){0} : piece.text, fonts);
    }
    add_characters(faults, rest, fonts);
    return had_none && faults->first;
}

static void name_culprit(Buffer *message, FactList fonts, const GlyphFaults *faults) {
    if (fonts.count == 0) {
        buffer_append_text(message, "the built-in font has no");
    } else if (!fonts_that_draw(&faults->missing, faults->first)) {
        buffer_append_text(message, "none of the game's fonts has");
    } else {
        buffer_format(message, "this is drawn in the font '%s', which has no",
                      fonts.items[__builtin_ctzll(faults->fonts_of_first)].name);
    }
}

void glyph_faults_report(Compilation *compilation, GlyphFaults *faults, Span span,
                         const Diagnostics *diagnostics) {
    CharacterList all = character_set_finish(&faults->found, &compilation->arena);
    if (all.count == 0) {
        return;
    }
    bool has_fonts = compilation->project->facts.of[FACT_FONT].count > 0;
    Buffer message = {0};
    name_culprit(&message, compilation->project->facts.of[FACT_FONT], faults);
    buffer_append_text(&message, " '");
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
