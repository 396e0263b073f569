/* Whatever is not recognised here gets a larger module, so a new format still plays. */
#include "trogc/export/web_module.h"

#include <limits.h>

#include "base/memory.h"
#include "formats/media/sound_encoding.h"

/* The place of a page's count of segments, which their sizes follow, and then the first packet. */
#define OGG_SEGMENT_COUNT 26
#define FONT_TAG_BYTES 4

typedef enum {
    NEEDS_OTHER_SOUNDS = 1, /* than PCM, Vorbis and Opus */
    NEEDS_OPUS = 2,
    NEEDS_USUAL_FONTS = 4,
    NEEDS_OTHER_FONTS = 8
} Need;

/* The smallest first. */
static const struct {
    const char *name;
    unsigned needs_met;
} modules[] = {
    {"basic.wasm.gz", 0},
    {"sounds.wasm.gz", NEEDS_OTHER_SOUNDS | NEEDS_OPUS},
    {"fonts.wasm.gz", NEEDS_OTHER_SOUNDS | NEEDS_USUAL_FONTS},
    {"full.wasm.gz", UINT_MAX},
};

static bool is_vorbis(Bytes file) {
    Cursor cursor = {.bytes = file};
    cursor_read_bytes(&cursor, OGG_SEGMENT_COUNT);
    cursor_read_bytes(&cursor, cursor_read_u8(&cursor));
    return bytes_start_with(cursor_read_bytes(&cursor, cursor_left(&cursor)), "\x01vorbis") && !cursor.failed;
}

static bool is_usual_font(Bytes file) {
    static const char *const tags[] = {"\0\1\0\0", "true", "OTTO", "ttcf", "wOFF"};
    for (size_t index = 0; index < COUNT_OF(tags) && file.size >= FONT_TAG_BYTES; index++) {
        if (bytes_equal((Bytes){file.data, FONT_TAG_BYTES},
                        (Bytes){(const uint8_t *)tags[index], FONT_TAG_BYTES})) {
            return true;
        }
    }
    return false;
}

static bool add_needs(const Pack *pack, const PackEntry *entry, Buffer *bytes, unsigned *needs,
                      const Diagnostics *diagnostics) {
    SoundHeader header;
    if (entry->kind == ENTRY_FONT) {
        bool is_read = pack_read(pack, entry, 0, bytes, diagnostics);
        *needs |= is_usual_font(buffer_bytes(bytes)) ? NEEDS_USUAL_FONTS : NEEDS_OTHER_FONTS;
        return is_read;
    }
    if (entry->kind != ENTRY_SOUND) {
        return true;
    }
    if (!sound_header_read(pack_parts(pack, entry), &header, diagnostics)) {
        return false;
    }
    if (sound_is_pcm(&header)) {
        return true;
    }
    bool is_read = pack_read(pack, entry, 1, bytes, diagnostics);
    if (header.encoding == SOUND_MP3 || header.encoding == SOUND_FLAC) {
        *needs |= NEEDS_OTHER_SOUNDS;
    } else if (!is_vorbis(buffer_bytes(bytes))) {
        *needs |= NEEDS_OTHER_SOUNDS | NEEDS_OPUS;
    }
    return is_read;
}

const char *web_module_choose(const Pack *const *packs, size_t pack_count, const Diagnostics *diagnostics) {
    unsigned needs = 0;
    Buffer bytes = {0};
    bool is_read = true;
    for (const Pack *const *pack = packs; pack < packs + pack_count; pack++) {
        for (size_t index = 0; is_read && index < pack_entry_count(*pack); index++) {
            is_read = add_needs(*pack, pack_entry_at(*pack, index), &bytes, &needs, diagnostics);
        }
    }
    buffer_free(&bytes);
    size_t chosen = 0;
    while ((needs & ~modules[chosen].needs_met) != 0) {
        chosen++;
    }
    return is_read ? modules[chosen].name : NULL;
}
