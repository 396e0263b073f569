#include "trogc/font/font_file.h"

#include "formats/media/font_face.h"
#include "formats/rules/image.h"

#include FT_TRUETYPE_TABLES_H

#define WHOLE_FILE 0 /* as a table's tag */

static bool copy_unpacked(Arena *arena, const FontFace *face, Bytes *file, const Diagnostics *diagnostics) {
    FT_ULong size = 0;
    bool is_read = FT_Load_Sfnt_Table(face->face, WHOLE_FILE, 0, NULL, &size) == 0;
    uint8_t *bytes = arena_allocate(arena, size + 1, 1);
    if (bytes == NULL) {
        return false;
    }
    *file = (Bytes){bytes, size};
    return (is_read && FT_Load_Sfnt_Table(face->face, WHOLE_FILE, 0, bytes, &size) == 0) ||
           diagnose_file(diagnostics, &rule_bad_font, face->path, "this font is damaged");
}

bool font_file_unpack(Arena *arena, Bytes *file, const char *path, const Diagnostics *diagnostics) {
    if (!bytes_start_with(*file, "wOFF") && !bytes_start_with(*file, "wOF2")) {
        return true;
    }
    FontFace *face = font_face_open(*file, path, diagnostics);
    bool is_unpacked = face != NULL && copy_unpacked(arena, face, file, diagnostics);
    font_face_close(face);
    return is_unpacked;
}

/* As the end of a sentence, or NULL. It goes with runtime/player/web/usual_fonts.c. */
static const char *obstacle_to_shaping(FT_Face face, Bytes file) {
    if (bytes_start_with(file, "\x1f")) {
        return "is compressed with gzip or compress";
    }
    if (!FT_IS_SFNT(face)) {
        return FT_IS_SCALABLE(face) || bytes_start_with(file, "PFR0")
                   ? "has outlines of an older kind, such as Type 1"
                   : NULL;
    }
    if (FT_HAS_COLOR(face) && !FT_IS_SCALABLE(face)) {
        return "holds pictures in colour, and no outlines";
    }
    return FT_Get_CMap_Format(face->charmap) < 0 ? "has no map of Unicode characters" : NULL;
}

bool font_file_check_for_shaping(Bytes file, const char *path, const Diagnostics *diagnostics) {
    FontFace *face = font_face_open(file, path, diagnostics);
    if (face == NULL) {
        return false;
    }
    const char *obstacle = obstacle_to_shaping(face->face, file);
    font_face_close(face);
    Report report = {.rule = &rule_unshapable_font,
                     .path = path,
                     .hint = "use a .ttf or .otf file; FontForge can convert most fonts"};
    return obstacle == NULL ||
           diagnose_report(diagnostics, &report, "text cannot be shaped with this font, which %s", obstacle);
}

bool font_file_kind(Bytes file, const char *path, FontFileKind *kind, const Diagnostics *diagnostics) {
    FontFace *face = font_face_open(file, path, diagnostics);
    if (face == NULL) {
        return false;
    }
    *kind = (FontFileKind){FT_IS_SFNT(face->face) && FT_IS_SCALABLE(face->face),
                           FT_IS_SFNT(face->face) && FT_HAS_MULTIPLE_MASTERS(face->face)};
    font_face_close(face);
    return true;
}
