/* Shaped text, a paragraph at a time. Most text is the same from frame to frame, so paragraphs are cached. */
#include <string.h>

#include "base/hash.h"
#include "base/limits.h"
#include "runtime/draw/typesetter.h"

#define CACHE_BYTES (4 * TROG_MIB)
/* A longer paragraph goes on on a new line, which bounds the work for what is on the screen. */
#define MOST_PARAGRAPH_BYTES 65536

typedef struct CachedParagraph {
    Hash key;
    SetParagraph set;
    struct CachedParagraph *older;
} CachedParagraph;

void paragraph_cache_free(ParagraphCache *cache) {
    while (cache->newest != NULL) {
        CachedParagraph *paragraph = cache->newest;
        cache->newest = paragraph->older;
        set_paragraph_free(&paragraph->set);
        memory_free(paragraph);
    }
    int_map_free(&cache->by_key);
    cache->bytes = 0;
}

static Hash key_of(const Layout *layout, Bytes text) {
    const char *language = layout->style.language;
    Hash of_text = hash_bytes(text);
    uint64_t parts[] = {of_text.low,
                        of_text.high,
                        glyphs_id(layout->fonts, 0, (GlyphChoice){0}),
                        (uint64_t)layout->style.scale,
                        language ? hash_bytes(bytes_of_text(language)).low : 0,
                        0};
    memcpy(&parts[COUNT_OF(parts) - 1], &layout->look->width, sizeof(double));
    return hash_bytes((Bytes){(const uint8_t *)parts, sizeof(parts)});
}

/* Valid until the next call. */
static const CachedParagraph *find_paragraph(const Layout *layout, Bytes text) {
    ParagraphCache *cache = glyphs_paragraph_cache(layout->fonts);
    Hash key = key_of(layout, text);
    CachedParagraph *paragraph = int_map_get(&cache->by_key, key.low);
    if (paragraph != NULL && hash_equal(paragraph->key, key)) {
        return paragraph;
    }
    if (cache->bytes > CACHE_BYTES) {
        paragraph_cache_free(cache);
    }
    paragraph = memory_allocate(sizeof(*paragraph));
    if (paragraph == NULL) {
        diagnose_out_of_memory(layout->diagnostics);
        return NULL;
    }
    *paragraph = (CachedParagraph){.key = key, .older = cache->newest};
    cache->newest = paragraph;
    bool is_set = typeset_paragraph(layout, text, &paragraph->set);
    cache->bytes += sizeof(*paragraph) + paragraph->set.letters.capacity * sizeof(Letter) +
                    paragraph->set.lines.capacity * sizeof(SetLine);
    if (is_set && !int_map_put(&cache->by_key, key.low, paragraph)) {
        is_set = diagnose_out_of_memory(layout->diagnostics);
    }
    return is_set ? paragraph : NULL;
}

/* Of a paragraph that is too long: after the last space that fits, or else before a character. */
static size_t place_to_cut(const uint8_t *text) {
    size_t size = MOST_PARAGRAPH_BYTES;
    while (size > MOST_PARAGRAPH_BYTES / 2 && text[size - 1] != ' ') {
        size--;
    }
    if (text[size - 1] == ' ') {
        return size;
    }
    size = MOST_PARAGRAPH_BYTES;
    while (size > MOST_PARAGRAPH_BYTES / 2 && (text[size] & 0xc0) == 0x80) {
        size--;
    }
    return size;
}

/* Leaves the position past the text's end after the last one. */
static Bytes next_paragraph(Layout *layout) {
    size_t left = layout->text.size - layout->position;
    const uint8_t *start = left > 0 ? layout->text.data + layout->position : (const uint8_t *)"";
    const uint8_t *line_feed =
        memchr(start, '\n', left <= MOST_PARAGRAPH_BYTES ? left : MOST_PARAGRAPH_BYTES + 1);
    bool is_cut = line_feed == NULL && left > MOST_PARAGRAPH_BYTES;
    size_t size = is_cut ? place_to_cut(start) : line_feed != NULL ? (size_t)(line_feed - start) : left;
    layout->position += is_cut ? size : size + 1;
    return (Bytes){start, size};
}

bool shaped_next_line(Layout *layout, Line *line) {
    if (layout->paragraph == NULL) {
        layout->paragraph = find_paragraph(layout, next_paragraph(layout));
        layout->line_number = 0;
    }
    if (layout->paragraph == NULL) {
        return false;
    }
    const SetParagraph *set = &layout->paragraph->set;
    const SetLine *found = &set->lines.items[layout->line_number++];
    if (layout->line_number == set->lines.count) {
        layout->paragraph = NULL;
    }
    *line = (Line){found->count > 0 ? set->letters.items + found->first : NULL, found->count, found->width,
                   layout->paragraph == NULL && layout->position > layout->text.size, set->is_right_to_left};
    return true;
}
