/* The container: what is written reads back, and no damage or false number gets through. */
#include <string.h>
#include <zlib.h>

#include "formats/pack/layout.h"
#include "formats/pack/verify.h"
#include "formats/pack/writer.h"
#include "tests/support/mock_host.h"

TestSuite(pack, .init = mock_enter, .fini = mock_leave);

static bool is_accepted(Bytes bytes) {
    diagnostic_list_free(&host.records);
    os_remove("tried.TBF"); /* some file systems flush a file that is emptied and written again */
    scratch_write_bytes("tried.TBF", bytes);
    Pack *pack = pack_open("tried.TBF", &host.options.diagnostics);
    bool accepted = pack && pack_verify(pack, &host.options.diagnostics);
    pack_close(pack);
    return accepted;
}

static void assert_refused(Bytes bytes, const char *words) {
    cr_assert_not(is_accepted(bytes), "expected: %s", words);
    assert_contains(mock_records(), words);
}

Test(pack, every_truncation_is_caught) {
    Bytes whole = scratch_read(fixture_write(fixture_small_game(1)));
    cr_assert(is_accepted(whole), "%s", mock_records());
    for (size_t size = 0; size < whole.size; size++) {
        assert_refused((Bytes){whole.data, size}, "pack-truncated");
    }
    assert_refused((Bytes){whole.data, whole.size + 1}, "the pack ends after");
}

Test(pack, every_flipped_bit_is_caught) {
    Bytes whole = scratch_read(fixture_write(fixture_small_game(1)));
    uint8_t *bytes = (uint8_t *)whole.data;
    for (size_t bit = 0; bit < whole.size * 8; bit++) {
        bytes[bit / 8] ^= 1U << bit % 8;
        if (is_accepted(whole) || host.records.count != 1 || host.records.items[0].code != CODE_D3) {
            cr_assert_fail("bit %zu: %s", bit, mock_records());
        }
        bytes[bit / 8] ^= 1U << bit % 8;
    }
}

Test(pack, parts_of_any_size_read_back_and_equal_ones_are_stored_once) {
    static const size_t sizes[] = {0, 1, 65535, 65536, 300000};
    uint8_t *noise = arena_allocate(scratch_arena(), 300000, 1);
    uint64_t random = 1;
    for (size_t index = 0; index < 300000; index++) {
        noise[index] = (uint8_t)random_below(&random, 256);
    }
    Fixture *fixture = fixture_small_game(1);
    size_t first = fixture->entries.count;
    for (size_t index = 0; index < 10; index++) {
        fixture_add(fixture, index < 5 ? ENTRY_VIDEO : ENTRY_FONT,
                    arena_format(scratch_arena(), "%zu", index % 5), (Bytes){noise, sizes[index % 5]});
    }
    const char *path = fixture_write(fixture);
    Pack *pack = pack_open(path, &host.options.diagnostics);
    Buffer bytes = {0};
    for (size_t index = 0; index < 10; index++) {
        const PackEntry *entry = pack_entry_at(pack, first + index);
        cr_assert_eq(pack_find(pack, entry->kind, entry->name), entry);
        cr_assert(pack_read(pack, entry, 0, &bytes, &host.options.diagnostics));
        cr_assert(bytes_equal(buffer_bytes(&bytes), (Bytes){noise, sizes[index % 5]}));
        cr_assert_not(pack_read(pack, entry, 1, &bytes, &host.options.diagnostics));
    }
    cr_assert_null(pack_find(pack, ENTRY_SOUND, "1"));
    cr_assert_eq(pack_chunk_count(pack), pack_part_count(pack) - 5);
    cr_assert_lt(pack_file_size(pack), 65535 + 65536 + 300000 + 2000);
    buffer_free(&bytes);
    pack_close(pack);
    const char *listing = run_ok("python3 $TROG_ROOT/tests/formats/pack/read_pack.py %s", path);
    assert_contains(listing,
                    arena_format(scratch_arena(), "font 4 1 300000 %08lx\n", crc32(0, noise, 300000)));
}

Test(pack, thousands_of_entries_are_all_found) {
    Fixture *fixture = fixture_small_game(1);
    for (int index = 0; index < 5000; index++) {
        fixture_add(fixture, ENTRY_SCRIPT, arena_format(scratch_arena(), "%d.lua", index), bytes_of_text(""));
    }
    Pack *pack = pack_open(fixture_write(fixture), &host.options.diagnostics);
    for (size_t index = 0; index < pack_entry_count(pack); index++) {
        const PackEntry *entry = pack_entry_at(pack, index);
        cr_assert_eq(pack_find(pack, entry->kind, entry->name), entry);
    }
    cr_assert_eq(pack_reads(pack).chunks, 2);
    pack_close(pack);
}

Test(pack, the_writer_refuses_what_the_reader_would) {
    Compressor *compressor = compressor_open(true, &host.options.diagnostics);
    Chunk chunk;
    Bytes huge = {(const uint8_t *)"", TROG_MAX_INFLATED_BYTES + 1};
    cr_assert_not(chunk_compress(compressor, scratch_arena(), huge, true, &chunk, &host.options.diagnostics));
    compressor_close(compressor);
    uint64_t size;
    NewEntry entry = {.kind = ENTRY_VIDEO, .name = "/home/a.ogv"};
    cr_assert_not(pack_write(&(FileWriter){0}, &entry, 1, &size, &host.options.diagnostics));
    assert_contains(mock_records(), "not named by a relative path");
}

/* A pack with right checksums around any table of contents and any bytes after it. */
static Bytes forge(Bytes contents, Bytes chunks) {
    Compressor *compressor = compressor_open(false, &host.options.diagnostics);
    Chunk stored;
    chunk_compress(compressor, scratch_arena(), contents, true, &stored, &host.options.diagnostics);
    compressor_close(compressor);
    Buffer file = {0};
    pack_header_encode(&file, &(PackHeader){1, (uint32_t)stored.stored.size, stored.size, stored.checksum,
                                            PACK_HEADER_SIZE + stored.stored.size + chunks.size});
    buffer_append(&file, stored.stored.data, stored.stored.size);
    buffer_append(&file, chunks.data, chunks.size);
    Bytes copy = {arena_copy(scratch_arena(), file.data, file.size), file.size};
    buffer_free(&file);
    return copy;
}

#define LITERAL(text) \
    { (const uint8_t *)(text), sizeof(text) - 1 }

Test(pack, false_tables_of_contents_are_refused) {
    static const struct {
        Bytes contents;
        const char *words;
    } cases[] = {
        {LITERAL(""), "false counts"},
        {LITERAL("\xff\xff\xff\xff\x0f\0"), "false counts"},
        {LITERAL("\0\xff\xff\xff\xff\xff\x01"), "false counts"},
        {LITERAL("\1\0\7name"), "is cut short"},
        {LITERAL("\1\0\0x\0\0"), "no known kind"},
        {LITERAL("\1\0\77x\0\0"), "no known kind"},
        {LITERAL("\1\0\7\0\0\0"), "not named by a relative path"},
        {LITERAL("\1\0\7/x\0\0"), "not named by a relative path"},
        {LITERAL("\1\0\2x\0\0"), "exactly one part"},
        {LITERAL("\2\0\7x\0\0\7x\0\0"), "listed twice"},
        {LITERAL("\1\1\7x\0\2"), "more parts than the pack"},
        {LITERAL("\1\1\7x\0\1\1"), "chunk that does not exist"},
        {LITERAL("\1\1\7x\0\1\0\0\0crc!"), "false size"},
        {LITERAL("\1\1\7x\0\1\0\4\xff\xff\3crc!"), "false size"},
        {LITERAL("\1\1\7x\0\1\0\x84\x80\x80\x80\x10\4crc!"), "false size"},
        {LITERAL("\1\1\5x\0\1\0\x80\x80\4\x80\x80\x80\x10zzzz"), "past the size limit"},
        {LITERAL("\1\1\7x\0\1\0\3\4crc!"), "does not add up"},
        {LITERAL("\1\1\7x\0\1\0\5\4crc!"), "does not add up"},
        {LITERAL("\1\2\7x\0\1\0\4\4crc!"), "does not add up"},
        {LITERAL("\1\1\7x\0\1\0\4\4crc!?"), "does not add up"},
        {LITERAL("\1\1\7x\0\1\0\4\4crc!"), "lists no manifest"},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        assert_refused(forge(cases[index].contents, bytes_of_text("four")), cases[index].words);
    }
}

Test(pack, a_chunk_must_inflate_to_its_size_and_use_all_its_bytes) {
    static const Bytes streams[] = {LITERAL("\1\1\0\xfe\xffz"), LITERAL("\1\3\0\xfc\xffzzz"),
                                    LITERAL("\1\2\0\xfd\xffzz?"), LITERAL("\7not deflate")};
    for (size_t index = 0; index < 4; index++) {
        Buffer contents = {0};
        buffer_append(&contents, "\1\1\1manifest\0\1\0", 14);
        buffer_write_varint(&contents, streams[index].size);
        buffer_write_varint(&contents, 2);
        buffer_write_u32(&contents, pack_checksum(streams[index]));
        assert_refused(forge(buffer_bytes(&contents), streams[index]), "does not inflate to its stated size");
        buffer_free(&contents);
    }
}

Test(pack, false_headers_are_refused) {
    static const struct {
        size_t offset;
        uint8_t value;
        const char *words;
    } cases[] = {{8, 3, "pack-too-new"},     {8, 0, "false number"},      {15, 1, "false number"},
                 {19, 0x7f, "false number"}, {16, 1, "does not inflate"}, {12, 1, "checksum is wrong"}};
    Bytes whole = scratch_read(fixture_write(fixture_small_game(1)));
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        Buffer file = {0};
        buffer_append(&file, whole.data, whole.size);
        file.data[cases[index].offset] = cases[index].value;
        fixture_seal_header(&file);
        assert_refused(buffer_bytes(&file), cases[index].words);
        buffer_free(&file);
    }
}

Test(pack, other_files_are_named_as_what_they_are) {
    assert_refused(bytes_of_text("\x89PNG\r\n\x1a\n and the rest of a picture, at length"), "not-a-pack");
    assert_refused(bytes_of_text("version https://git-lfs.github.com/spec/v1\n"), "lfs-pointer");
    assert_refused(bytes_of_text("\x89TBF\n\x1a\n after a transfer that changed its line ends"),
                   "pack-damaged");
    cr_assert_null(pack_open(".", &host.options.diagnostics));
    assert_contains(mock_records(), "a folder, not a pack");
    cr_assert_null(pack_open("absent.TBF", &host.options.diagnostics));
    assert_contains(mock_records(), "missing-file");
}
