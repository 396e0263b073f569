/* HarfBuzz reads only the tables of OpenType layout, and asks FreeType for all else. So the ready-made
 * players need only a part of it, and shape as a build with the system's whole HarfBuzz does. It works in the
 * font's own units, or in 64ths of a pixel for a font of bitmaps. */
#include "formats/media/shaper.h"

#include <hb.h>

#include "formats/media/font_face.h"

#include FT_ADVANCES_H
#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H

#define KERN_TABLE HB_TAG('k', 'e', 'r', 'n')
#define NO_BREAK_HYPHEN 0x2011
#define HYPHEN 0x2010

struct Shaper {
    FontFace *face;
    hb_font_t *font;
    hb_buffer_t *buffer;
};

WritingSystem writing_system_of(uint32_t character) {
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN
               ? 0
               : script;
}

bool writing_system_suits_hinting(WritingSystem system) {
    static const hb_script_t scripts[] = {HB_SCRIPT_INVALID,  HB_SCRIPT_LATIN,    HB_SCRIPT_GREEK,
                                          HB_SCRIPT_CYRILLIC, HB_SCRIPT_ARMENIAN, HB_SCRIPT_GEORGIAN,
                                          HB_SCRIPT_HEBREW,   HB_SCRIPT_HAN,      HB_SCRIPT_HIRAGANA,
                                          HB_SCRIPT_KATAKANA, HB_SCRIPT_BOPOMOFO, HB_SCRIPT_HANGUL};
    for (size_t index = 0; index < COUNT_OF(scripts); index++) {
        if (system == (WritingSystem)scripts[index]) {
            return true;
        }
    }
    return false;
}

static bool is_layout_table(hb_tag_t tag) {
    return tag == HB_TAG('G', 'D', 'E', 'F') || tag == HB_TAG('G', 'S', 'U', 'B') ||
           tag == HB_TAG('G', 'P', 'O', 'S') || tag == KERN_TABLE;
}

static hb_blob_t *on_table(hb_face_t *tables, hb_tag_t tag, void *context) {
    (void)tables;
    FontFace *face = context;
    FT_ULong size = 0;
    if (!is_layout_table(tag) || FT_Load_Sfnt_Table(face->face, tag, 0, NULL, &size) != 0 || size < 2) {
        return NULL;
    }
    uint8_t *bytes = memory_allocate(size);
    face->out_of_memory |= bytes == NULL;
    /* Apple's form of the kern table has version 1. */
    if (bytes == NULL || FT_Load_Sfnt_Table(face->face, tag, 0, bytes, &size) != 0 ||
        (tag == KERN_TABLE && bytes[1] != 0)) {
        memory_free(bytes);
        return NULL;
    }
    return hb_blob_create((const char *)bytes, (unsigned)size, HB_MEMORY_MODE_WRITABLE, bytes, memory_free);
}

static FT_Int32 unscaled(FT_Face face) {
    return FT_IS_SCALABLE(face) ? FT_LOAD_NO_SCALE : FT_LOAD_DEFAULT;
}

/* NOLINTBEGIN(misc-unused-parameters): the parameters are HarfBuzz's */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

static hb_bool_t on_glyph(hb_font_t *font, void *face, hb_codepoint_t character, hb_codepoint_t *index,
                          void *context) {
    *index = FT_Get_Char_Index(face, character);
    return *index != 0;
}

static hb_bool_t on_variant(hb_font_t *font, void *face, hb_codepoint_t character, hb_codepoint_t selector,
                            hb_codepoint_t *index, void *context) {
    *index = FT_Face_GetCharVariantIndex(face, character, selector);
    return *index != 0;
}

static hb_position_t on_advance(hb_font_t *font, void *data, hb_codepoint_t index, void *context) {
    FT_Face face = data;
    FT_Fixed advance = 0;
    if (FT_IS_SCALABLE(face)) {
        return FT_Get_Advance(face, index, FT_LOAD_NO_SCALE, &advance) == 0 ? (hb_position_t)advance : 0;
    }
    return FT_Load_Glyph(face, index, FT_LOAD_DEFAULT) == 0 ? (hb_position_t)face->glyph->advance.x : 0;
}

/* For placing accents in a font that does not say where they go. */
static hb_bool_t on_extents(hb_font_t *font, void *data, hb_codepoint_t index, hb_glyph_extents_t *extents,
                            void *context) {
    FT_Face face = data;
    if (FT_Load_Glyph(face, index, unscaled(face)) != 0) {
        return false;
    }
    const FT_Glyph_Metrics *metrics = &face->glyph->metrics;
    *extents =
        (hb_glyph_extents_t){(hb_position_t)metrics->horiBearingX, (hb_position_t)metrics->horiBearingY,
                             (hb_position_t)metrics->width, (hb_position_t)-metrics->height};
    return true;
}

#pragma GCC diagnostic pop
/* NOLINTEND(misc-unused-parameters) */

/* Kerning and the choice of glyphs may vary with the weight. */
static bool copy_weight(const FontFace *face, hb_font_t *font) {
    if (face->axis_count == 0) {
        return true;
    }
    FT_Fixed *theirs = memory_allocate_zeroed(face->axis_count, sizeof(*theirs));
    int *ours = memory_allocate_zeroed(face->axis_count, sizeof(*ours));
    bool has_room = theirs != NULL && ours != NULL;
    if (has_room && FT_Get_Var_Blend_Coordinates(face->face, face->axis_count, theirs) == 0) {
        for (FT_UInt axis = 0; axis < face->axis_count; axis++) {
            ours[axis] = (int)((theirs[axis] + 2) >> 2); /* from 16 bits of fraction to 14 */
        }
        hb_font_set_var_coords_normalized(font, ours, face->axis_count);
    }
    memory_free(theirs);
    memory_free(ours);
    return has_room;
}

/* HarfBuzz answers a lack of memory with an empty object, which ignores what is done to it. */
static bool make_font(Shaper *shaper) {
    FT_Face face = shaper->face->face;
    hb_face_t *tables = hb_face_create_for_tables(on_table, shaper->face, NULL);
    hb_face_set_upem(tables, face->units_per_EM);
    hb_face_set_glyph_count(tables, (unsigned)face->num_glyphs);
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, on_glyph, NULL, NULL);
    hb_font_funcs_set_variation_glyph_func(functions, on_variant, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, on_advance, NULL, NULL);
    hb_font_funcs_set_glyph_extents_func(functions, on_extents, NULL, NULL);
    shaper->font = hb_font_create(tables);
    hb_font_set_funcs(shaper->font, functions, face, NULL);
    bool is_made = tables != hb_face_get_empty() && functions != hb_font_funcs_get_empty() &&
                   shaper->font != hb_font_get_empty();
    hb_font_funcs_destroy(functions);
    hb_face_destroy(tables);
    return is_made && copy_weight(shaper->face, shaper->font);
}

Shaper *shaper_open(FontFace *face, const Diagnostics *diagnostics) {
    Shaper *shaper = memory_allocate(sizeof(*shaper));
    if (shaper != NULL) {
        *shaper = (Shaper){.face = face, .buffer = hb_buffer_create()};
    }
    if (shaper == NULL || !make_font(shaper) || face->out_of_memory) {
        shaper_close(shaper);
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    return shaper;
}

void shaper_close(Shaper *shaper) {
    if (shaper != NULL) {
        hb_buffer_destroy(shaper->buffer);
        hb_font_destroy(shaper->font);
        memory_free(shaper);
    }
}

/* HarfBuzz makes up for the lack of the same characters. */
static bool covers_character(FT_Face face, uint32_t character) {
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_codepoint_t letter;
    hb_codepoint_t accent;
    while (FT_Get_Char_Index(face, character) == 0) {
        if (hb_unicode_general_category(unicode, character) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR) {
            return FT_Get_Char_Index(face, ' ') != 0;
        }
        if (character == NO_BREAK_HYPHEN) {
            return FT_Get_Char_Index(face, HYPHEN) != 0;
        }
        if (!hb_unicode_decompose(unicode, character, &letter, &accent) ||
            (accent != 0 && FT_Get_Char_Index(face, accent) == 0)) {
            return false;
        }
        character = letter;
    }
    return true;
}

bool shaper_covers(const Shaper *shaper, const uint32_t *characters, size_t count) {
    FT_Face face = shaper->face->face;
    hb_codepoint_t letter = characters[0];
    for (size_t index = 1; index < count; index++) {
        hb_codepoint_t composed;
        if (hb_unicode_compose(hb_unicode_funcs_get_default(), letter, characters[index], &composed)) {
            letter = composed;
        } else if (!covers_character(face, characters[index])) {
            return false;
        }
    }
    return covers_character(face, letter);
}

/* Gives the pixels in one of HarfBuzz's units. */
static double set_scale(Shaper *shaper) {
    FT_Face face = shaper->face->face;
    int size = face->size->metrics.y_ppem;
    int units = FT_IS_SCALABLE(face) ? face->units_per_EM : 64 * size;
    hb_font_set_scale(shaper->font, units, units);
    return units > 0 ? (double)size / units : 1.0 / 64;
}

bool shaper_shape(Shaper *shaper, const TextRun *run, ShapedGlyphs *glyphs, const Diagnostics *diagnostics) {
    hb_buffer_t *buffer = shaper->buffer;
    double scale = set_scale(shaper);
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_codepoints(buffer, run->line, (int)run->line_length, (unsigned)run->start,
                             (int)run->length);
    hb_buffer_set_direction(buffer, run->is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, (hb_script_t)run->system);
    hb_buffer_set_language(buffer, hb_language_from_string(run->language, -1));
    if (!hb_buffer_allocation_successful(buffer)) {
        return diagnose_out_of_memory(diagnostics);
    }
    /* A font whose rules never end makes this fail, and its text is then left out. */
    bool is_shaped =
        hb_shape_full(shaper->font, buffer, NULL, 0, NULL) && hb_buffer_allocation_successful(buffer);
    unsigned count = is_shaped ? hb_buffer_get_length(buffer) : 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, NULL);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    if (shaper->face->out_of_memory || !ARRAY_RESERVE(glyphs, count)) {
        return diagnose_out_of_memory(diagnostics);
    }
    for (unsigned index = 0; index < count; index++) {
        glyphs->items[index] =
            (ShapedGlyph){infos[index].codepoint, infos[index].cluster, places[index].x_advance * scale,
                          places[index].x_offset * scale, places[index].y_offset * -scale};
    }
    glyphs->count = count;
    return true;
}
