/* Directions come from FriBidi (Unicode's annex 9), and the places where a line may break from libunistring
 * (annex 14). */
#include "runtime/draw/paragraph.h"

#include <fribidi.h>
#include <unilbrk.h>

#include "base/strings.h"
#include "formats/media/pixel_font.h"

/* Of a letter's accents, those past this many have no say in the choice of its font. */
#define MOST_ACCENTS 7

static bool decode(Arena *arena, Bytes text, Paragraph *paragraph) {
    size_t room = text.size + 1;
    for (size_t index = 0; index < text.size; index++) {
        room += text.data[index] == '\t' ? SPACES_PER_TAB : 0;
    }
    *paragraph = (Paragraph){.characters = arena_allocate(arena, room, sizeof(uint32_t)),
                             .traits = arena_allocate(arena, room, sizeof(Traits))};
    for (size_t position = 0; !arena->failed && position < text.size;) {
        int32_t character = utf8_next(text, &position);
        int copies = character == '\t' ? SPACES_PER_TAB : character == '\r' ? 0 : 1;
        while (copies-- > 0) {
            paragraph->characters[paragraph->count++] = character < 0       ? REPLACEMENT_CHARACTER
                                                        : character == '\t' ? ' '
                                                                            : (uint32_t)character;
        }
    }
    return !arena->failed;
}

/* French puts spaces inside its quotation marks, and the library would leave a mark alone at a line's end or
 * start. German and Danish turn the marks round, and have no spaces inside them. */
static bool is_beside_spaced_quote(const Paragraph *paragraph, size_t index) {
    const uint32_t *text = paragraph->characters;
    if (index < 2 || text[index - 1] != ' ') {
        return false;
    }
    bool opens = text[index - 2] == U'«' && (index == 2 || text[index - 3] == ' ');
    return opens || (text[index] == U'»' && (index + 1 == paragraph->count || text[index + 1] < '0'));
}

static bool find_breaks(Arena *arena, Paragraph *paragraph) {
    char *breaks = arena_allocate(arena, paragraph->count, 1);
    if (breaks == NULL) {
        return false;
    }
    u32_possible_linebreaks(paragraph->characters, paragraph->count, "UTF-8", breaks);
    for (size_t index = 0; index < paragraph->count; index++) {
        if (breaks[index] == UC_BREAK_POSSIBLE && !is_beside_spaced_quote(paragraph, index)) {
            paragraph->traits[index].break_before = BREAK_ALLOWED;
        } else if (breaks[index] == UC_BREAK_MANDATORY) {
            paragraph->characters[index] = ZERO_WIDTH_SPACE; /* a line separator, which few fonts have */
            paragraph->traits[index + 1].break_before = BREAK_REQUIRED;
        }
    }
    return true;
}

/* The paragraph runs the way of its first letter. */
static bool find_levels(Arena *arena, Paragraph *paragraph, const Diagnostics *diagnostics) {
    FriBidiStrIndex count = (FriBidiStrIndex)paragraph->count;
    FriBidiCharType *types = arena_allocate(arena, paragraph->count, sizeof(*types));
    FriBidiBracketType *brackets = arena_allocate(arena, paragraph->count, sizeof(*brackets));
    FriBidiLevel *levels = arena_allocate(arena, paragraph->count, sizeof(*levels));
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (arena->failed) {
        return false;
    }
    fribidi_get_bidi_types(paragraph->characters, count, types);
    fribidi_get_bracket_types(paragraph->characters, count, types, brackets);
    if (fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels) == 0) {
        return diagnose_out_of_memory(diagnostics);
    }
    paragraph->is_right_to_left = FRIBIDI_IS_RTL(direction);
    for (size_t index = 0; index < paragraph->count; index++) {
        paragraph->traits[index].level = levels[index];
    }
    return true;
}

/* Within a stretch of one direction, a character without a writing system takes the one before it, or at the
 * start the one after it. */
static void find_writing_systems(Paragraph *paragraph) {
    Traits *traits = paragraph->traits;
    for (size_t index = 0; index < paragraph->count; index++) {
        traits[index].system = writing_system_of(paragraph->characters[index]);
        if (traits[index].system == 0 && index > 0 && traits[index - 1].level == traits[index].level) {
            traits[index].system = traits[index - 1].system;
        }
    }
    for (size_t index = paragraph->count - 1; index-- > 0;) {
        if (traits[index].system == 0 && traits[index + 1].level == traits[index].level) {
            traits[index].system = traits[index + 1].system;
        }
    }
}

/* Gives the built-in font's number if no file covers them. */
static bool first_face_with(const Layout *layout, const uint32_t *characters, size_t count, uint32_t *face) {
    for (*face = 0; *face < layout->style.built_in_face; ++*face) {
        const Shaper *shaper = glyphs_shaper(layout->fonts, *face);
        if (shaper == NULL || shaper_covers(shaper, characters, count)) {
            return shaper != NULL;
        }
    }
    return true;
}

/* The first that has a letter and its accents, or else the letter alone, or else the font's own for its box.
 */
static bool choose_face(const Layout *layout, const uint32_t *characters, size_t count, uint32_t *face) {
    uint32_t built_in = layout->style.built_in_face;
    if (!first_face_with(layout, characters, count, face) ||
        (*face == built_in && count > 1 && !first_face_with(layout, characters, 1, face))) {
        return false;
    }
    if (*face == built_in && !pixel_font_has((int32_t)characters[0])) {
        *face = 0;
    }
    return true;
}

static bool is_accent(uint32_t character) {
    return fribidi_get_bidi_type(character) == FRIBIDI_TYPE_NSM;
}

/* Accents and invisible characters stay in the font of the letter before them, to be shaped with it. */
static bool find_faces(const Layout *layout, Paragraph *paragraph) {
    const uint32_t *characters = paragraph->characters;
    for (size_t start = 0, end = 0; start < paragraph->count; start = end) {
        uint32_t visible[1 + MOST_ACCENTS];
        size_t count = 0;
        uint32_t face = 0;
        for (; end < paragraph->count; end++) {
            if (character_is_invisible((int32_t)characters[end])) {
                continue;
            }
            if (count > 0 && !is_accent(characters[end])) {
                break;
            }
            if (count < COUNT_OF(visible)) {
                visible[count++] = characters[end];
            }
        }
        if (count > 0 && !choose_face(layout, visible, count, &face)) {
            return false;
        }
        for (size_t index = start; index < end; index++) {
            paragraph->traits[index].face = face;
        }
    }
    return true;
}

bool paragraph_read(Arena *arena, const Layout *layout, Bytes text, Paragraph *paragraph) {
    if (!decode(arena, text, paragraph)) {
        return false;
    }
    if (paragraph->count == 0) {
        return true;
    }
    if (!find_breaks(arena, paragraph) || !find_levels(arena, paragraph, layout->diagnostics)) {
        return false;
    }
    /* The built-in font alone needs no HarfBuzz, which the web player of such a game is without. */
    if (layout->style.built_in_face == 0) {
        return true;
    }
    find_writing_systems(paragraph);
    return find_faces(layout, paragraph);
}

size_t paragraph_run_end(const Paragraph *paragraph, size_t start, size_t end) {
    const Traits *first = &paragraph->traits[start];
    for (size_t index = start + 1; index < end; index++) {
        const Traits *traits = &paragraph->traits[index];
        if (traits->face != first->face || traits->system != first->system || traits->level != first->level) {
            return index;
        }
    }
    return end;
}
