#include "base/platform/file_writer.h"
#include "base/platform/folder_walk.h"
#include "base/strings.h"
#include "base/system_rules.h"
#include "formats/text/source.h"
#include "tests/support/scratch.h"

static DiagnosticList records;
static Diagnostics diagnostics;

static void set_up(void) {
    scratch_enter();
    diagnostic_list_init(&records);
    diagnostics = diagnostic_list_scope(&records, CODE_B1);
}

static void tear_down(void) {
    diagnostic_list_free(&records);
    scratch_leave();
}

TestSuite(files, .init = set_up, .fini = tear_down);

Test(files, text_is_the_same_however_it_was_saved) {
    const char *clean = "name = \"\u00e9\U0001f600\"\n\nend\n";
    for (int encoding = ENCODING_UTF8; encoding <= ENCODING_UTF16_BIG; encoding++) {
        for (int crlf = 0; crlf < 2; crlf++) {
            Buffer saved = {0};
            TextStyle style;
            source_encode(&saved, bytes_of_text(clean), (TextStyle){(TextEncoding)encoding, crlf});
            const SourceFile *source =
                source_decode(scratch_arena(), "a", buffer_bytes(&saved), &style, &diagnostics);
            cr_assert_str_eq(source->text, clean);
            cr_expect((int)style.encoding == encoding && style.crlf == crlf);
            buffer_free(&saved);
        }
    }
    Bytes mixed = bytes_of_text("a\r\rb\r\r\nc\n");
    cr_expect_str_eq(source_decode(scratch_arena(), "a", mixed, NULL, &diagnostics)->text, "a\n\nb\nc\n");
}

Test(files, bad_text_is_reported_at_its_character) {
    cr_expect_null(source_decode(scratch_arena(), "a", bytes_of_text("x\n\u00e9 \xe9"), NULL, &diagnostics));
    assert_contains(records_text(&records), "a:2:3: bad-encoding: byte 0xe9");
}

Test(files, utf16_that_is_damaged_or_unmarked_is_reported_at_its_line) {
    static const uint8_t lone_surrogate[] = {0xff, 0xfe, 'a', 0, '\n', 0, 'b', 0, 0, 0xd8, 'c', 0};
    cr_expect_null(source_decode(scratch_arena(), "a", (Bytes){lone_surrogate, 12}, NULL, &diagnostics));
    cr_expect_null(source_decode(scratch_arena(), "b", (Bytes){lone_surrogate, 7}, NULL, &diagnostics));
    cr_expect_null(source_decode(scratch_arena(), "c", (Bytes){lone_surrogate + 2, 6}, NULL, &diagnostics));
    assert_contains(records_text(&records), "a:2:2: bad-encoding: this UTF-16 file is damaged here");
    assert_contains(records_text(&records), "b:2:1: bad-encoding: this UTF-16 file is damaged here");
    assert_contains(records_text(&records), "c:1:2: bad-encoding: byte 0x00");
}

Test(files, every_character_survives_utf16) {
    Buffer text = {0};
    for (int32_t character = ' '; character <= 0x10ffff;
         character = character == 0xd7ff ? 0xe000 : character + 1) {
        utf8_append(&text, character);
    }
    Buffer saved = {0};
    source_encode(&saved, buffer_bytes(&text), (TextStyle){.encoding = ENCODING_UTF16_BIG});
    cr_expect_arr_eq(saved.data + saved.size - 4, "\xdb\xff\xdf\xff", 4);
    const SourceFile *source = source_decode(scratch_arena(), "a", buffer_bytes(&saved), NULL, &diagnostics);
    cr_expect(source && bytes_equal(bytes_of_text(source->text), buffer_bytes(&text)));
    buffer_free(&saved);
    buffer_free(&text);
}

Test(files, a_second_writer_is_refused_and_the_old_file_stays_until_the_commit) {
    scratch_write("a.txt", "old");
    FileWriter first;
    cr_assert(file_writer_open(&first, "a.txt", &diagnostics));
    cr_assert(file_writer_write(&first, bytes_of_text("new"), &diagnostics));
    cr_expect_not(file_write("a.txt", bytes_of_text("other"), &diagnostics));
    cr_expect(diagnostic_list_has(&records, &rule_file_in_use));
    cr_expect_str_eq(scratch_read_text("a.txt"), "old");
    cr_assert(file_writer_commit(&first, &diagnostics));
    file_writer_close(&first);
    cr_expect_str_eq(run_ok("cat a.txt; ls -A"), "newa.txt\n");
}

Test(files, writing_keeps_links_and_permissions_and_clears_leftovers) {
    run_ok("echo old > real; chmod 640 real; ln -s real link; echo leftover > .real" FILE_WRITER_SUFFIX);
    cr_assert(file_write("link", bytes_of_text("new\n"), &diagnostics));
    cr_expect_str_eq(run_ok("cat real; stat -c %%a real; readlink link; ls -A"),
                     "new\n640\nreal\nlink\nreal\n");
}

static bool note_entry(void *context, const FolderEntry *entry) {
    buffer_format(context, "%d %s %s\n", entry->depth, entry->name, entry->path);
    return strcmp(entry->name, "shut") != 0;
}

Test(files, a_walk_leaves_out_hidden_names_and_enters_no_symlink) {
    run_ok(
        "mkdir -p top/b/c top/.git top/shut && cd top && touch a b/c/d b/.e .git/f shut/g && ln -s .. b/up");
    Buffer seen = {0};
    cr_assert(folder_walk(scratch_arena(), "top", note_entry, &seen, &diagnostics));
    cr_assert_str_eq(buffer_text(&seen), "0 a top/a\n0 b top/b\n1 b/c top/b/c\n2 b/c/d top/b/c/d\n"
                                         "1 b/up top/b/up\n0 shut top/shut\n");
    cr_assert(folder_walk(scratch_arena(), "missing", note_entry, &seen, NULL));
    cr_assert_not(folder_walk(scratch_arena(), "missing", note_entry, &seen, &diagnostics));
    assert_contains(records_text(&records), "cannot list 'missing'");
    buffer_free(&seen);
}
