/* The header of a pack, and what the writer and the reader both demand of an entry. */
#include "formats/pack/layout.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <string.h>

#include "base/system_rules.h"
#include "base/version.h"
#include "formats/rules/pack.h"

#define CHECKED_HEADER_SIZE (PACK_HEADER_SIZE - 4)
#define BEST_DEFLATE_RATIO 1032

static const struct {
    const char *name;
    bool has_one_part;
    uint64_t size_limit;
} kinds[ENTRY_KIND_END] = {
    [ENTRY_MANIFEST] = {"manifest", true, TROG_MAX_INFLATED_BYTES},
    [ENTRY_SCENE] = {"scene", true, TROG_MAX_INFLATED_BYTES},
    [ENTRY_TILES] = {"tiles", false, TROG_MAX_SCENE_BYTES},
    [ENTRY_OBJECT] = {"object", true, TROG_MAX_INFLATED_BYTES},
    /* A script saved as UTF-16 can grow by half on its way to UTF-8. */
    [ENTRY_SCRIPT] = {"script", true, TROG_MAX_SCRIPT_BYTES * 3 / 2},
    [ENTRY_IMAGE] = {"image", false, TROG_MAX_SCENE_BYTES},
    [ENTRY_SOUND] = {"sound", false, TROG_MAX_SCENE_BYTES},
    [ENTRY_VIDEO] = {"video", false, TROG_MAX_SCENE_BYTES},
    [ENTRY_FONT] = {"font", true, TROG_MAX_INFLATED_BYTES},
    [ENTRY_CATALOG] = {"catalog", true, TROG_MAX_PO_BYTES * 2},
    [ENTRY_DATA] = {"data", true, TROG_MAX_PACKED_DATA_BYTES},
};

const char *entry_kind_name(EntryKind kind) {
    return kinds[kind].name;
}

const char *entry_fault(EntryKind kind, const char *name, uint64_t part_count, uint64_t size) {
    if (kind < ENTRY_MANIFEST || kind >= ENTRY_KIND_END) {
        return "is of no known kind";
    }
    if (name[0] == '\0' || name[0] == '/' || strlen(name) > TROG_MAX_PATH_BYTES) {
        return "is not named by a relative path";
    }
    if (kinds[kind].has_one_part && part_count != 1) {
        return "must have exactly one part";
    }
    return size > kinds[kind].size_limit ? "is past the size limit" : NULL;
}

bool chunk_sizes_are_possible(uint64_t stored_size, uint64_t size) {
    return stored_size > 0 && stored_size <= 2 * TROG_MAX_INFLATED_BYTES && size <= TROG_MAX_INFLATED_BYTES &&
           size <= stored_size * BEST_DEFLATE_RATIO;
}

uint32_t pack_checksum(Bytes bytes) {
    return libdeflate_crc32(0, bytes.data, bytes.size);
}

/* Of the header as it would be with the right magic, which tells a damaged magic from another kind of file.
 */
static uint32_t header_checksum(const uint8_t *header) {
    uint32_t of_magic = libdeflate_crc32(0, PACK_MAGIC, PACK_MAGIC_SIZE);
    return libdeflate_crc32(of_magic, header + PACK_MAGIC_SIZE, CHECKED_HEADER_SIZE - PACK_MAGIC_SIZE);
}

void pack_header_encode(Buffer *bytes, const PackHeader *header) {
    size_t start = bytes->size;
    buffer_append(bytes, PACK_MAGIC, PACK_MAGIC_SIZE);
    buffer_write_u32(bytes, header->version);
    buffer_write_u32(bytes, header->contents_stored_size);
    buffer_write_u32(bytes, header->contents_size);
    buffer_write_u32(bytes, header->contents_checksum);
    buffer_write_u64(bytes, header->file_size);
    if (!bytes->failed) {
        buffer_write_u32(bytes, header_checksum(bytes->data + start));
    }
}

static bool report_bad_header(Bytes start, bool checksum_is_right, const char *path,
                              const Diagnostics *diagnostics) {
    size_t compared = start.size < 4 ? start.size : 4;
    if (checksum_is_right || memcmp(start.data, PACK_MAGIC, compared) == 0) {
        if (start.size < PACK_HEADER_SIZE) {
            return diagnose_file(diagnostics, &rule_pack_truncated, path,
                                 "the pack is cut short: it ends within its header");
        }
        return diagnose_file(diagnostics, &rule_pack_damaged, path, "the pack's header is damaged");
    }
    if (bytes_start_with(start, "version https://git-lfs")) {
        Report report = {.rule = &rule_lfs_pointer, .path = path, .hint = "run `git lfs pull`"};
        return diagnose_report(diagnostics, &report, "this is a Git LFS pointer, not the pack itself");
    }
    Report report = {.rule = &rule_not_a_pack, .path = path};
    if (bytes_start_with(start, "troglodyte ")) {
        report.hint = "it is a source file; `trogc build` makes the packs, in the project's Bin folder";
    }
    return diagnose_report(diagnostics, &report, "this is not a Troglodyte pack");
}

static bool check_header(const PackHeader *header, uint64_t file_size, const char *path,
                         const Diagnostics *diagnostics) {
    if (header->version > TROG_PACK_VERSION) {
        Report report = {.rule = &rule_pack_too_new, .path = path, .hint = "update trogc and trogplay"};
        return diagnose_report(diagnostics, &report,
                               "the pack is of format version %" PRIu32 ", and this program reads up to %d",
                               header->version, TROG_PACK_VERSION);
    }
    if (file_size < header->file_size) {
        return diagnose_file(diagnostics, &rule_pack_truncated, path,
                             "the pack is cut short: it has %" PRIu64 " of its %" PRIu64 " bytes", file_size,
                             header->file_size);
    }
    if (file_size > header->file_size) {
        return diagnose_file(diagnostics, &rule_pack_damaged, path,
                             "the file has %" PRIu64 " bytes, but the pack ends after %" PRIu64, file_size,
                             header->file_size);
    }
    if (header->version == 0 || header->contents_stored_size > file_size - PACK_HEADER_SIZE ||
        header->contents_size > PACK_MAX_CONTENTS_BYTES ||
        !chunk_sizes_are_possible(header->contents_stored_size, header->contents_size)) {
        return diagnose_file(diagnostics, &rule_pack_invalid, path, "the pack's header holds a false number");
    }
    return true;
}

bool pack_header_decode(Bytes start, uint64_t file_size, const char *path, PackHeader *header,
                        const Diagnostics *diagnostics) {
    Cursor cursor = {.bytes = start};
    cursor_read_bytes(&cursor, PACK_MAGIC_SIZE);
    header->version = cursor_read_u32(&cursor);
    header->contents_stored_size = cursor_read_u32(&cursor);
    header->contents_size = cursor_read_u32(&cursor);
    header->contents_checksum = cursor_read_u32(&cursor);
    header->file_size = cursor_read_u64(&cursor);
    uint32_t checksum = cursor_read_u32(&cursor);
    bool checksum_is_right = !cursor.failed && checksum == header_checksum(start.data);
    if (!checksum_is_right || !bytes_start_with(start, PACK_MAGIC)) {
        return report_bad_header(start, checksum_is_right, path, diagnostics);
    }
    return check_header(header, file_size, path, diagnostics);
}
