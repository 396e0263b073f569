/* Fonts through FreeType. The compiler checks a font with the very calls that the player draws it with. */
#include "formats/media/font_face.h"

#include <stdlib.h>

#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H

#include "base/memory.h"
#include "formats/media/file_kind.h"
#include "formats/rules/image.h"

/* No measure of a sound glyph comes near this many pixels. */
#define MAX_EXTENT (4 * FONT_MAX_SIZE)

/* FreeType's own hinter, so that the programs in a stranger's font are never run. Their interpreter also
 * crashes when it is refused memory. */
#define LOAD_FLAGS (FT_LOAD_FORCE_AUTOHINT | FT_LOAD_TARGET_LIGHT)

#define WEIGHT_AXIS FT_MAKE_TAG('w', 'g', 'h', 't')

static void *noted(FT_Memory memory, void *block) {
    FontFace *face = memory->user;
    face->out_of_memory |= block == NULL;
    return block;
}

static void *on_allocate(FT_Memory memory, long size) {
    return noted(memory, memory_allocate((size_t)size));
}

static void *on_resize(FT_Memory memory, long old_size, long size, void *block) {
    (void)old_size;
    return noted(memory, memory_resize(block, (size_t)size));
}

static void on_free(FT_Memory memory, void *block) {
    (void)memory;
    memory_free(block);
}

static bool diagnose_unreadable(Bytes file, const char *path, FT_Error error,
                                const Diagnostics *diagnostics) {
    Report report = {.rule = &rule_bad_font, .path = path, .hint = "use a .ttf or .otf file"};
    const char *kind = file_kind_of(file);
    if (kind != NULL) {
        return diagnose_report(diagnostics, &report, "this file is %s, not a font", kind);
    }
    return diagnose_report(diagnostics, &report,
                           error == FT_Err_Unknown_File_Format ? "this file is not a font"
                                                               : "this font is damaged");
}

/* FreeType passes over a table that ends past the file, and would draw without it. */
static bool is_cut_short(Bytes file) {
    Cursor cursor = {.bytes = file};
    uint32_t version = __builtin_bswap32(cursor_read_u32(&cursor));
    if (version != 0x00010000 && !bytes_start_with(file, "OTTO") && !bytes_start_with(file, "true")) {
        return false;
    }
    uint16_t table_count = __builtin_bswap16(cursor_read_u16(&cursor));
    cursor_read_bytes(&cursor, 6); /* aids to searching */
    for (uint16_t table = 0; table < table_count && !cursor.failed; table++) {
        cursor_read_u64(&cursor); /* its name and checksum */
        uint64_t offset = __builtin_bswap32(cursor_read_u32(&cursor));
        if (offset + __builtin_bswap32(cursor_read_u32(&cursor)) > file.size) {
            return true;
        }
    }
    return cursor.failed;
}

static bool load_face(FontFace *face, Bytes file, const Diagnostics *diagnostics) {
    if (is_cut_short(file)) {
        return diagnose_file(diagnostics, &rule_bad_font, face->path, "this font is cut short");
    }
    face->memory = (struct FT_MemoryRec_){face, on_allocate, on_free, on_resize};
    if (FT_New_Library(&face->memory, &face->library) != 0) {
        return diagnose_out_of_memory(diagnostics);
    }
    FT_Add_Default_Modules(face->library);
    if (face->out_of_memory) {
        return diagnose_out_of_memory(diagnostics);
    }
    FT_Error error = FT_New_Memory_Face(face->library, file.data, (FT_Long)file.size, 0, &face->face);
    if (face->out_of_memory) {
        return diagnose_out_of_memory(diagnostics);
    }
    if (error != 0) {
        return diagnose_unreadable(file, face->path, error, diagnostics);
    }
    if (face->face->charmap == NULL) {
        return diagnose_file(diagnostics, &rule_bad_font, face->path, "this font has no Unicode characters");
    }
    return true;
}

FontFace *font_face_open(Bytes file, const char *path, const Diagnostics *diagnostics) {
    FontFace *face = memory_allocate_zeroed(1, sizeof(*face));
    if (face == NULL) {
        diagnose_out_of_memory(diagnostics);
        return NULL;
    }
    face->path = path;
    if (!load_face(face, file, diagnostics)) {
        font_face_close(face);
        return NULL;
    }
    return face;
}

void font_face_close(FontFace *face) {
    if (face == NULL) {
        return;
    }
    if (face->library != NULL) {
        FT_Done_Library(face->library);
    }
    buffer_free(&face->coverage);
    memory_free(face);
}

/* From FreeType's 64ths of a pixel. */
static int32_t whole_pixels(FT_Pos position) {
    FT_Pos pixels = (position + 32) >> 6;
    return (int32_t)(pixels < -MAX_EXTENT ? -MAX_EXTENT : pixels > MAX_EXTENT ? MAX_EXTENT : pixels);
}

static int nearest_strike(FT_Face face, int size) {
    int best = 0;
    for (int strike = 1; strike < face->num_fixed_sizes; strike++) {
        if (abs(whole_pixels(face->available_sizes[strike].y_ppem) - size) <
            abs(whole_pixels(face->available_sizes[best].y_ppem) - size)) {
            best = strike;
        }
    }
    return best;
}

bool font_face_set_size(FontFace *face, int size, FontMetrics *metrics, const Diagnostics *diagnostics) {
    FT_Error error = FT_Err_Invalid_Pixel_Size;
    if (size >= 1 && size <= FONT_MAX_SIZE) {
        error = FT_IS_SCALABLE(face->face) ? FT_Set_Pixel_Sizes(face->face, 0, (FT_UInt)size)
                                           : FT_Select_Size(face->face, nearest_strike(face->face, size));
    }
    if (face->out_of_memory) {
        return diagnose_out_of_memory(diagnostics);
    }
    if (error != 0) {
        return diagnose_file(diagnostics, &rule_bad_font, face->path, "this font cannot be drawn at size %d",
                             size);
    }
    int32_t line_height = whole_pixels(face->face->size->metrics.height);
    metrics->ascent = whole_pixels(face->face->size->metrics.ascender);
    metrics->line_height = line_height > 0 ? line_height : size;
    return true;
}

bool font_face_set_weight(FontFace *face, int weight, const Diagnostics *diagnostics) {
    FT_MM_Var *space = NULL;
    if (FT_IS_SFNT(face->face) && FT_HAS_MULTIPLE_MASTERS(face->face) &&
        FT_Get_MM_Var(face->face, &space) == 0) {
        FT_Fixed *place = noted(&face->memory, memory_allocate_zeroed(space->num_axis, sizeof(*place)));
        for (FT_UInt axis = 0; place != NULL && axis < space->num_axis; axis++) {
            const FT_Var_Axis *range = &space->axis[axis];
            FT_Fixed wanted = range->tag == WEIGHT_AXIS ? (FT_Fixed)weight << 16 : range->def;
            place[axis] = wanted < range->minimum   ? range->minimum
                          : wanted > range->maximum ? range->maximum
                                                    : wanted;
        }
        if (place != NULL && FT_Set_Var_Design_Coordinates(face->face, space->num_axis, place) == 0) {
            face->axis_count = space->num_axis;
        }
        memory_free(place);
        FT_Done_MM_Var(face->library, space);
    }
    return !face->out_of_memory || diagnose_out_of_memory(diagnostics);
}

uint32_t font_face_find(const FontFace *face, int32_t character) {
    return FT_Get_Char_Index(face->face, (FT_ULong)character);
}

static void copy_coverage(const FT_Bitmap *bitmap, uint8_t *coverage) {
    for (unsigned row = 0; row < bitmap->rows; row++) {
        const uint8_t *line = bitmap->buffer + (ptrdiff_t)row * bitmap->pitch;
        for (unsigned column = 0; column < bitmap->width; column++) {
            if (bitmap->pixel_mode == FT_PIXEL_MODE_MONO) {
                *coverage++ = (line[column / 8] & (0x80 >> column % 8)) ? 255 : 0;
            } else {
                *coverage++ = line[column];
            }
        }
    }
}

static FT_Int32 load_flags(FT_Face face, GlyphForm form) {
    if (form == GLYPH_PLAIN || !FT_IS_SCALABLE(face)) {
        return LOAD_FLAGS;
    }
    return FT_LOAD_NO_BITMAP | (form == GLYPH_HINTED ? LOAD_FLAGS : FT_LOAD_NO_HINTING);
}

/* Measures before it draws, since a false outline could ask for gigabytes. */
static bool render(FT_Face face, GlyphChoice choice) {
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (FT_Load_Glyph(face, choice.index, load_flags(face, choice.form)) != 0 || bitmap->width > MAX_EXTENT ||
        bitmap->rows > MAX_EXTENT) {
        return false;
    }
    if (face->glyph->format == FT_GLYPH_FORMAT_OUTLINE) {
        FT_Outline_Translate(&face->glyph->outline, (FT_Pos)choice.phase * 64 / FONT_PHASES, 0);
    }
    return FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) == 0;
}

bool font_face_glyph(FontFace *face, GlyphChoice choice, FontGlyph *glyph, const Diagnostics *diagnostics) {
    *glyph = (FontGlyph){0};
    bool rendered = render(face->face, choice);
    if (face->out_of_memory) {
        return diagnose_out_of_memory(diagnostics);
    }
    if (!rendered) {
        return true;
    }
    FT_GlyphSlot slot = face->face->glyph;
    const FT_Bitmap *bitmap = &slot->bitmap;
    glyph->advance = whole_pixels(slot->advance.x);
    bool known_form = bitmap->pixel_mode == FT_PIXEL_MODE_MONO || bitmap->pixel_mode == FT_PIXEL_MODE_GRAY;
    if (!known_form || bitmap->pitch <= 0 || bitmap->rows == 0) {
        return true;
    }
    face->coverage.size = 0;
    uint8_t *coverage = buffer_extend(&face->coverage, (size_t)bitmap->width * bitmap->rows);
    if (coverage == NULL) {
        return diagnose_out_of_memory(diagnostics);
    }
    copy_coverage(bitmap, coverage);
    glyph->left = slot->bitmap_left;
    glyph->top = -slot->bitmap_top;
    glyph->width = (int32_t)bitmap->width;
    glyph->height = (int32_t)bitmap->rows;
    glyph->coverage = coverage;
    return true;
}

int32_t font_face_kerning(FontFace *face, uint32_t first, uint32_t second) {
    FT_Vector kerning = {0};
    if (FT_HAS_KERNING(face->face)) {
        FT_Get_Kerning(face->face, first, second, FT_KERNING_DEFAULT, &kerning);
    }
    return whole_pixels(kerning.x);
}

/* A damaged file often still opens, so try its first characters. */
static bool check_glyphs(FontFace *face, const Diagnostics *diagnostics) {
    FT_UInt index = 0;
    FT_ULong character = FT_Get_First_Char(face->face, &index);
    for (int tried = 0; index != 0 && tried < 128; tried++) {
        bool rendered = render(face->face, (GlyphChoice){.index = index});
        if (face->out_of_memory) {
            return diagnose_out_of_memory(diagnostics);
        }
        if (!rendered) {
            return diagnose_file(diagnostics, &rule_bad_font, face->path,
                                 "this font is damaged: its character U+%04lX cannot be drawn", character);
        }
        character = FT_Get_Next_Char(face->face, character, &index);
    }
    return true;
}

bool font_check(Bytes file, const char *path, int size, const Diagnostics *diagnostics) {
    FontFace *face = font_face_open(file, path, diagnostics);
    FontMetrics metrics;
    bool usable = face != NULL && font_face_set_size(face, size, &metrics, diagnostics) &&
                  check_glyphs(face, diagnostics);
    font_face_close(face);
    return usable;
}
