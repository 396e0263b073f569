/* HarfBuzz keeps the glyphs of the characters that it is given, and all that the font's own rules can make of
 * those. What is added here is the characters that the shaper or the hinter turns to by itself. */
#include "trogc/font/subset.h"

#include <hb-subset.h>

#include "base/memory.h"
#include "formats/rules/image.h"

#define KERN_TABLE HB_TAG('k', 'e', 'r', 'n')
#define BLOCK 128
#define FIRST_JAMO 0x1100
#define LAST_JAMO 0x11ff
#define LICENCE_NAME 13
#define LICENCE_ADDRESS_NAME 14

typedef struct {
    hb_codepoint_t first;
    hb_codepoint_t last;
} Characters;

/* The hyphen that stands in for one that does not break, the dotted circle under a lone accent, the sign for
 * bad UTF-8, the two ideographs by which the hinter measures strokes, and the ligatures that it knows to be
 * Latin only by their characters. */
static const hb_codepoint_t always_kept[] = {0x2010, 0x25cc, 0xfffd, 0x56d7, 0x7530,
                                             0xfb00, 0xfb01, 0xfb02, 0xfb03, 0xfb04};

/* From Greek to Khmer. Their letters are split, joined and measured by others of their block, and are few. */
static const Characters alphabets = {0x380, 0x17ff};

/* Where a font has no rules for Hebrew or Arabic, the shaper looks for the letters' forms among the
 * characters. */
static const struct {
    Characters letters;
    Characters forms;
} presentation_forms[] = {{{0x590, 0x5ff}, {0xfb1d, 0xfb4f}}, {{0x600, 0x6ff}, {0xfb50, 0xfeff}}};

static bool holds(Characters range, hb_codepoint_t character) {
    return character >= range.first && character <= range.last;
}

/* A hyphen between two characters means all from the one to the other. */
static void add_kept(hb_set_t *set, Bytes text) {
    int32_t before_last = -1;
    int32_t last = -1;
    for (size_t position = 0; position < text.size;) {
        int32_t character = utf8_next(text, &position);
        bool ends_range = last == '-' && before_last >= 0 && before_last <= character;
        if (character >= 0) {
            hb_set_add_range(set, (hb_codepoint_t)(ends_range ? before_last : character),
                             (hb_codepoint_t)character);
        }
        before_last = last;
        last = ends_range ? -1 : character;
    }
}

static void add_relatives(hb_set_t *set, hb_codepoint_t character, bool has_rules) {
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_set_add(set, hb_unicode_mirroring(unicode, character));
    if (holds(alphabets, character)) {
        hb_set_add_range(set, character / BLOCK * BLOCK, character / BLOCK * BLOCK + BLOCK - 1);
    }
    for (size_t index = 0; !has_rules && index < COUNT_OF(presentation_forms); index++) {
        if (holds(presentation_forms[index].letters, character)) {
            hb_set_add_range(set, presentation_forms[index].forms.first,
                             presentation_forms[index].forms.last);
        }
    }
    hb_codepoint_t accent;
    while (hb_unicode_decompose(unicode, character, &character, &accent)) {
        hb_set_add(set, character);
        hb_set_add(set, accent != 0 ? accent : character);
    }
}

static bool may_compose(hb_codepoint_t character) {
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           holds((Characters){FIRST_JAMO, LAST_JAMO}, character);
}

/* What a letter and an accent that is written apart from it make together. */
static void add_compositions(hb_set_t *set, const hb_set_t *used) {
    for (hb_codepoint_t accent = HB_SET_VALUE_INVALID; hb_set_next(used, &accent);) {
        for (hb_codepoint_t letter = HB_SET_VALUE_INVALID;
             may_compose(accent) && hb_set_next(set, &letter);) {
            hb_codepoint_t composed;
            if (hb_unicode_compose(hb_unicode_funcs_get_default(), letter, accent, &composed)) {
                hb_set_add(set, composed);
            }
        }
    }
}

static bool has_table(hb_face_t *face, hb_tag_t tag) {
    hb_blob_t *table = hb_face_reference_table(face, tag);
    bool has = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return has;
}

static bool choose_characters(hb_set_t *set, hb_face_t *face, FontSubset subset) {
    hb_set_t *used = hb_set_create();
    for (size_t index = 0; index < subset.count; index++) {
        hb_set_add(used, (hb_codepoint_t)subset.characters[index]);
    }
    for (size_t index = 0; index < subset.keep.count; index++) {
        add_kept(used, bytes_of_text(subset.keep.items[index]));
    }
    hb_set_union(set, used);
    for (size_t index = 0; index < COUNT_OF(always_kept); index++) {
        hb_set_add(set, always_kept[index]);
    }
    /* Twice, for a letter with two accents. */
    add_compositions(set, used);
    add_compositions(set, used);
    bool has_rules = has_table(face, HB_TAG('G', 'S', 'U', 'B'));
    for (hb_codepoint_t character = HB_SET_VALUE_INVALID; hb_set_next(used, &character);) {
        add_relatives(set, character, has_rules);
    }
    bool has_room = hb_set_allocation_successful(used) && hb_set_allocation_successful(set);
    hb_set_destroy(used);
    return has_room;
}

/* A font's own hinting programs are never run. */
static void choose_tables(hb_subset_input_t *input, hb_face_t *face) {
    unsigned flags = HB_SUBSET_FLAGS_NO_HINTING | HB_SUBSET_FLAGS_NOTDEF_OUTLINE;
    /* HarfBuzz cannot cut this table down, so it stays whole, and the glyphs keep their numbers. */
    if (has_table(face, KERN_TABLE)) {
        flags |= HB_SUBSET_FLAGS_RETAIN_GIDS;
        hb_set_del(hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG), KERN_TABLE);
        hb_set_add(hb_subset_input_set(input, HB_SUBSET_SETS_NO_SUBSET_TABLE_TAG), KERN_TABLE);
    }
    hb_subset_input_set_flags(input, flags);
    hb_set_add_range(hb_subset_input_set(input, HB_SUBSET_SETS_NAME_ID), LICENCE_NAME, LICENCE_ADDRESS_NAME);
}

static bool copy_file(Arena *arena, hb_face_t *face, Bytes *file) {
    hb_blob_t *blob = hb_face_reference_blob(face);
    unsigned size = 0;
    const char *bytes = hb_blob_get_data(blob, &size);
    *file = (Bytes){size > 0 ? arena_copy(arena, bytes, size) : NULL, size};
    hb_blob_destroy(blob);
    return file->data != NULL;
}

bool font_subset(Arena *arena, Bytes *file, const char *path, FontSubset subset,
                 const Diagnostics *diagnostics) {
    hb_blob_t *blob =
        hb_blob_create((const char *)file->data, (unsigned)file->size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *whole = hb_face_create(blob, 0);
    hb_subset_input_t *input = hb_subset_input_create_or_fail();
    hb_face_t *part = NULL;
    bool has_room = input != NULL && choose_characters(hb_subset_input_unicode_set(input), whole, subset);
    if (has_room) {
        choose_tables(input, whole);
        part = hb_subset_or_fail(whole, input);
    }
    bool is_cut = part != NULL && copy_file(arena, part, file);
    hb_face_destroy(part);
    hb_subset_input_destroy(input);
    hb_face_destroy(whole);
    hb_blob_destroy(blob);
    if (!has_room || arena->failed) {
        return !arena->failed && diagnose_out_of_memory(diagnostics);
    }
    Report report = {.rule = &rule_bad_font, .path = path, .hint = "take `subset` out of its `font`"};
    return is_cut || diagnose_report(diagnostics, &report, "this font cannot be cut down");
}
