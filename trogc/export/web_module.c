/* Whatever is not recognised here gets a larger module, so a new format still plays. */
#include "trogc/export/web_module.h"

#include "base/memory.h"
#include "formats/media/font.h"
#include "formats/media/sound_encoding.h"

/* The place of a page's count of segments, which their sizes follow, and then the first packet. */
#define OGG_SEGMENT_COUNT 26

typedef enum {
    NEEDS_OTHER_SOUNDS = 1, /* than PCM and Vorbis */
    NEEDS_FONTS = 2,
    NEEDS_SHAPED_FONTS = 4
} Need;

/* The smallest first. */
static const struct {
    const char *name;
    unsigned needs_met;
} modules[] = {
    {"basic.wasm.gz", 0},
    {"sounds.wasm.gz", NEEDS_OTHER_SOUNDS},
    {"fonts.wasm.gz", NEEDS_OTHER_SOUNDS | NEEDS_FONTS},
    {"shaped.wasm.gz", NEEDS_OTHER_SOUNDS | NEEDS_SHAPED_FONTS},
    {"full.wasm.gz", NEEDS_OTHER_SOUNDS | NEEDS_FONTS | NEEDS_SHAPED_FONTS},
};

static bool is_vorbis(Bytes file) {
    Cursor cursor = {.bytes = file};
    cursor_read_bytes(&cursor, OGG_SEGMENT_COUNT);
    cursor_read_bytes(&cursor, cursor_read_u8(&cursor));
    return bytes_start_with(cursor_read_bytes(&cursor, cursor_left(&cursor)), "\x01vorbis") && !cursor.failed;
}

static bool add_needs(const Pack *pack, const PackEntry *entry, Buffer *bytes, unsigned *needs,
                      const Diagnostics *diagnostics) {
    SoundHeader header;
    if (entry->kind == ENTRY_FONT) {
        *needs |=
            pack_manifest(pack)->project->edition >= FONT_SHAPING_EDITION ? NEEDS_SHAPED_FONTS : NEEDS_FONTS;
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
    if (header.encoding == SOUND_MP3 || header.encoding == SOUND_FLAC || !is_vorbis(buffer_bytes(bytes))) {
        *needs |= NEEDS_OTHER_SOUNDS;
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
